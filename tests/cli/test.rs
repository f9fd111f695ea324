//! `test`.

use serde_json::json;

use crate::support::Desk;

const PACK: &str = r#"Test("Damage hurts", [Player(me), Foe(rat), Run(me, "[DAMAGE: 3]"), Expect(rat, "HEALTH = 97")])
Test("healing helps", [
    Player(me, {Health: 5, MaxHealth: 9}),
    Run(me, "[HEAL: 2]"),
    Expect(me, "HEALTH = 8"),
])
"#;

#[test]
fn a_failure_shows_the_step_the_values_and_the_log() {
    let ran = Desk::with(&[("a.hex", PACK)]).run(&["test", "a.hex"]).exits(1);
    let expected = r#"ok    Damage hurts
FAIL  healing helps

--- healing helps
error: this does not hold for me
 --> a.hex:5:5
  |
5 |     Expect(me, "HEALTH = 8"),
  |     ^^^^^^^^^^^^^^^^^^^^^^^^
  |
  = help: HEALTH is 7
what happened up to there:
  me: script
    me: HEALTH 5 → 7

1 passed, 1 failed
"#;
    assert_eq!(ran.out, expected);
}

#[test]
fn a_filter_takes_any_letter_case_and_must_match() {
    let desk = Desk::with(&[("a.hex", PACK)]);
    assert_eq!(
        desk.run(&["test", "a.hex", "--filter", "dAMage"]).exits(0).out,
        "ok    Damage hurts\n\n1 passed, 0 failed\n"
    );
    let none = desk.run(&["test", "a.hex", "--filter", "frost"]).exits(1);
    assert_eq!((&*none.out, &*none.err), ("0 passed, 0 failed\n", "error: no test has `frost` in its name\n"));
}

#[test]
fn each_pack_is_loaded_by_itself() {
    let pack = "Card(jab)\nTest(t, [Player(me)])";
    let desk = Desk::with(&[("a.hex", pack), ("b.hex", pack), ("c.hex", "Crad(jab)")]);
    assert_eq!(
        desk.run(&["test", "a.hex", "b.hex"]).exits(0).out,
        "a.hex\nok    t\n\nb.hex\nok    t\n\n2 passed, 0 failed\n"
    );
    let ran = desk.run(&["test", "c.hex", "a.hex"]).exits(1);
    assert_eq!(ran.out, "c.hex does not load\n\na.hex\nok    t\n\n1 passed, 0 failed\n");
    assert!(ran.err.contains("c.hex:1:1"), "{}", ran.err);
}

#[test]
fn json_holds_each_test() {
    let results = Desk::with(&[("a.hex", PACK)]).run(&["test", "a.hex", "--json"]).exits(1).json();
    assert_eq!((&results["passed"], &results["failed"], &results["ok"]), (&json!(1), &json!(1), &json!(false)));
    let failed = &results["packs"][0]["tests"][1];
    assert_eq!((&failed["name"], &failed["line"]), (&json!("healing helps"), &json!(2)));
    assert_eq!(failed["diagnostics"][0]["hint"], "HEALTH is 7");
    assert_eq!(failed["log"], json!(["me: script", "  me: HEALTH 5 → 7"]));
}

#[test]
fn control_characters_in_a_name_stay_text() {
    let desk = Desk::with(&[("a.hex", "Test(\"a\u{1b}[2Jb\", [Player(me)])")]);
    assert_eq!(desk.run(&["test", "a.hex"]).exits(0).out, "ok    a\\u{1b}[2Jb\n\n1 passed, 0 failed\n");
}
