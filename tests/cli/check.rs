//! `check`.

use serde_json::json;

use crate::support::Desk;

const UNUSED: &str = "Status(chill)\nCard(jab, {Script: \"[DAMAGE: 1]\"})\n";

#[test]
fn every_mistake_of_every_pack_comes_at_once() {
    let faulty = "Card(a, {Script: \"[DAMAEG: 1]\"})\nCard(b, {Script: \"[GAIN: 1 gold]\"})\n";
    let desk = Desk::with(&[("faulty.hex", faulty), ("sound/a.hex", "Card(a)")]);
    let ran = desk.run(&["check", "faulty.hex", "missing", "sound"]).exits(1);
    assert_eq!(ran.out, "faulty.hex: 2 errors\nmissing: 1 error\nsound: ok (1 card)\n");
    for part in ["faulty.hex:1:20", "did you mean `DAMAGE`?", "faulty.hex:2:28", "`missing`"] {
        assert!(ran.err.contains(part), "{part} is not in {}", ran.err);
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let desk = Desk::with(&[("a.hex", UNUSED)]);
    let allowed = desk.run(&["check", "a.hex"]).exits(0);
    assert_eq!(allowed.out, "a.hex: ok, with 1 warning (1 card, 1 status)\n");
    assert!(allowed.err.starts_with("warning: nothing uses the status `chill`\n --> a.hex:1:8\n"), "{}", allowed.err);
    assert_eq!(desk.run(&["check", "a.hex", "--deny-warnings"]).exits(1).out, "a.hex: 1 warning\n");
}

#[test]
fn a_mistake_in_a_card_test_is_an_error() {
    let desk = Desk::with(&[("a.hex", "Card(jab)\nTest(t, [Player(me), Play(jabb)])")]);
    let ran = desk.run(&["check", "a.hex", "--json"]).exits(1);
    let mistake = json!({
        "severity": "error", "message": "there is no card `jabb`", "hint": "did you mean `jab`?",
        "file": "a.hex", "line": 2, "column": 27, "end_line": 2, "end_column": 31, "suggestion": "jab",
    });
    let pack = json!({"pack": "a.hex", "ok": false, "errors": 1, "warnings": 0, "diagnostics": [mistake]});
    assert_eq!(ran.json(), json!({"ok": false, "packs": [pack]}));
    assert_eq!(ran.err, "");
}

#[test]
fn without_a_pack_it_checks_the_embedded_game() {
    assert!(Desk::with(&[]).run(&["check", "--deny-warnings"]).exits(0).out.starts_with("starter: ok ("));
}

#[test]
fn a_note_fails_no_check() {
    let desk = Desk::with(&[("p/a.hex", "Card(jab)"), ("p/prices.csv", "Id,Price\njab,3")]);
    let result = desk.run(&["check", "p", "--deny-warnings", "--json"]).exits(0).json();
    assert_eq!(result["packs"][0]["diagnostics"][0]["severity"], "note");
}

#[test]
fn an_encounter_that_can_never_start_is_refused() {
    let pack = format!("Entity(ant, {{Health: 1}}); Encounter(nest, {{Sides: [[{}]]}})", "ant,".repeat(10_001));
    let ran = Desk::with(&[("a.hex", &pack)]).run(&["check", "a.hex"]).exits(1);
    assert!(ran.err.starts_with("error: the encounter `nest` can never start"), "{}", ran.err);
}
