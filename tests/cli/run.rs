//! `run`.

use cardscript::save::Replay;
use cardscript::{Content, Game, formats};
use serde_json::json;

use crate::support::{Desk, Ran};

const PACK: &str = r#"
    Resource(gold, {Max: 99})
    Status(shell, {Triggers: [{On: IncomingDamage, Script: "[REDUCE: STACKS]"}]})
    Card(ace); Card(two); Card(three)
    Entity(hero, {Player, Health: 30, Zones: {hand: [ace, two, three]}})
    Entity(rat, {Health: 10})
    Entity(crab, {Health: 10, Counters: {shell: 2}})
    Encounter(pier, {Sides: [[hero], [rat, crab]]})
    Encounter(hold, {Sides: [[hero], [rat]]})
"#;

fn run(script: &str, flags: &[&str]) -> Ran {
    Desk::with(&[("a.hex", PACK)]).run(&[&["run", script, "--content", "a.hex"], flags].concat())
}

fn delta(script: &str, flags: &[&str]) -> Vec<String> {
    let result = run(script, &[flags, &["--json"]].concat()).exits(0).json();
    result["delta"].as_array().unwrap().iter().map(|change| change["text"].as_str().unwrap().into()).collect()
}

#[test]
fn it_shows_rules_text_tokens_and_the_delta() {
    let ran = run("[SETTARGET:FOE][DAMAGE:5][APPLY: 1 shell]", &["--target", "2"]).exits(0);
    let expected = "Deal 5 damage. Apply 1 Shell.
run by hero in pier, seed 0

Tokens
  [SETTARGET: FOE] → crab
  [REDUCE: STACKS] → 3          crab: status `shell`
  [DAMAGE: 5] → crab (5)
  [APPLY: 1 shell] → crab (1)

Delta
  crab: HEALTH 10 → 7   [DAMAGE: 5]
  crab: shell 2 → 3     [APPLY: 1 shell]
";
    assert_eq!((&*ran.out, &*ran.err), (expected, ""));
}

#[test]
fn the_readmes_first_command_works_in_an_empty_folder() {
    let ran = Desk::with(&[]).run(&["run", "[SETTARGET:FOE][DAMAGE:10][APPLYSTATUSEFFECTSTACKS: 1 POISON]"]).exits(0);
    assert!(ran.out.starts_with("Deal 10 damage. Apply 1 Poison.\n"), "{}", ran.out);
    assert!(ran.out.contains(": poison 0 → 1 "), "{}", ran.out);
    assert_eq!(ran.err, "");
}

#[test]
fn an_open_question_gets_its_first_candidates_and_a_note() {
    let ran = run("[DAMAGE: 1][CARDTARGET: hand][CHOOSECARDS: 2][MOVE: exile]", &[]).exits(0);
    let notes = "note: hero takes the first of: rat, crab (`--target N` takes another)
note: hero takes the first 2 of: ace, two, three
";
    assert_eq!(ran.err, notes);
    assert!(
        ran.out.ends_with("ace: hand → exile    [MOVE: exile]\n  two: hand → exile    [MOVE: exile]\n"),
        "{}",
        ran.out
    );
    assert_eq!(delta("[MAY][GAIN: 1 gold]", &[]), ["hero: gold 0 → 1"]);
}

#[test]
fn the_target_also_answers_a_later_question() {
    let script = "[GAIN: 1 gold][REQUIRES: gold >= 10][SETTARGET: FOE][DAMAGE: 3]";
    assert_eq!(delta(script, &["--set", "GOLD = 9", "--target", "2"]), ["hero: gold 9 → 10", "crab: HEALTH 10 → 9"]);
    let unused = run(script, &["--target", "2"]).exits(0);
    assert_eq!(unused.err, "note: `--target` was not needed: the script had no choice of target\n");
}

#[test]
fn wrong_flags_say_what_would_be_right() {
    let error = |flags| run("[DAMAGE: 1]", flags).exits(2).err;
    assert_eq!(error(&["--target", "3"]), "error: `--target 3` is too high: the script has 2 candidates: rat, crab\n");
    assert_eq!(
        error(&["--encounter", "hold", "--target", "2"]),
        "error: `--target 2` is too high: the script has 1 candidate: rat\n"
    );
    assert_eq!(error(&["--set", "glod=1"]), "error: there is no counter `glod` to set: did you mean `gold`?\n");
    assert!(error(&["--set", "gold"]).contains("as in `gold=10`"));
    assert!(error(&["--save", "game.txt"]).contains("must end in .hex, .json, .xml or .bits"));
    assert_eq!(run("", &["--set", "gold=500"]).exits(0).err, "note: gold cannot be 500, so it is 99\n");
}

#[test]
fn the_seed_decides_the_dice() {
    let roll = |seed| delta("[GAIN: 1~99 gold]", &["--seed", seed]);
    assert_eq!(roll("1"), roll("1"));
    assert_ne!(roll("1"), roll("2"));
}

#[test]
fn json_gives_a_counters_change_as_numbers() {
    let result = run("[GAIN: 4 gold]", &["--json"]).exits(0).json();
    let change = json!({
        "text": "hero: gold 0 → 4", "holder": "hero", "counter": "gold", "old": 0, "new": 4,
        "statement": "[GAIN: 4 gold]", "source": null,
    });
    assert_eq!(result["delta"], json!([change]));
    assert_eq!(result["tokens"][0]["recipients"], json!(["hero"]));
}

#[test]
fn a_faulty_script_or_an_error_in_play_names_the_statement() {
    let typo = run("[GAIN: 1 glod]", &[]).exits(1);
    assert!(typo.err.contains("script:1:10") && typo.err.contains("did you mean `gold`?"), "{}", typo.err);
    let endless = run("[REPEAT: 1000000][GAIN: 1 gold]", &[]).exits(1);
    assert!(endless.err.contains("StepLimit") && endless.err.contains("`[GAIN: 1 gold]`"), "{}", endless.err);
    assert_eq!((&*typo.out, &*endless.out), ("", ""));
}

#[test]
fn a_very_long_run_is_finished_but_not_all_shown() {
    let desk = Desk::with(&[("a.hex", &format!("{PACK} Settings({{StepLimit: 1000000}})"))]);
    let script = "<[REPEAT: 100000][LOGINT: 1]>[GAIN: 7 gold]";
    let ran = desk.run(&["run", script, "--content", "a.hex", "--json", "--save", "game.hex"]).exits(0);
    assert!(ran.err.contains("only its first tokens and changes"), "{}", ran.err);
    assert_eq!(ran.json()["cut_short"], true);
    assert!(!ran.out.contains("gold 0 → 7") && desk.read("game.hex").contains("gold: 7"));
}

#[test]
fn a_pack_without_an_encounter_gets_a_plain_one() {
    let desk = Desk::with(&[("pack/a.hex", "Status(chill); Entity(dummy, {Health: 1})")]);
    for pack in ["pack", "pack/a.hex"] {
        let ran = desk.run(&["run", "[APPLY: 2 chill FOE]", "--content", pack]).exits(0);
        assert_eq!(ran.err, "note: the pack has no encounter, so `you` and `dummy_` stand in, with 100 health each\n");
        assert!(ran.out.contains("dummy_: chill 0 → 2"), "{}", ran.out);
    }
    desk.run(&["run", "", "--content", "pack", "--save", "game.hex"]).exits(1);
}

#[test]
fn its_save_and_its_replay_hold_the_same_game() {
    let desk = Desk::with(&[("a.hex", PACK)]);
    let flags = ["--content", "a.hex", "--set", "gold=7", "--save", "game.json", "--replay", "replay.hex"];
    desk.run(&[&["run", "[DAMAGE: gold]"], &flags[..]].concat()).exits(0);
    let content = Content::builder().load_text(PACK).unwrap();
    let (saved, _) = Game::load(&content, &formats::load(desk.path("game.json")).unwrap()).unwrap();
    let replay: Replay = formats::load(desk.path("replay.hex")).unwrap();
    assert_eq!(saved.state().entities().map(|(_, it)| it.health()).collect::<Vec<_>>(), [30, 3, 10]);
    assert_eq!((replay.len(), replay.verify(&content).unwrap().state()), (3, saved.state()));
}

#[test]
fn it_says_which_way_each_condition_went() {
    let script = "<[REQUIRES: gold][HEAL: 1]><[ELSE][HEAL: 2]><[REQUIRES: NOT gold][HEAL: 3]><[ELSE][HEAL: 4]>";
    let out = run(script, &[]).exits(0).out;
    let ways = out.lines().filter(|line| !line.contains("HEAL")).filter_map(|line| Some(line.split_once(" → ")?.1));
    assert_eq!(ways.collect::<Vec<_>>(), ["fails", "runs", "holds", "skipped"]);
}

#[test]
fn nobody_responds_and_values_go_by_name() {
    let pack = r#"Resource(trump, {Shared, Values: [cups, coins]}); Card(ant); Card(bee)
        Card(ward, {Response: {On: IncomingDamage}, Script: "[CANCEL]"})
        Entity(ann, {Player, Zones: {hand: [ant, bee]}}); Entity(bob, {Player, Health: 9, Zones: {hand: [ward]}})
        Encounter(den, {Sides: [[ann], [bob]]})"#;
    let desk = Desk::with(&[("pack.hex", pack)]);
    let script = "[DAMAGE: trump FOE][CHOOSEVALUE: trump][SET: RESULT trump][CARDTARGET: hand][ARRANGE]";
    let ran =
        desk.run(&["run", script, "--content", "pack.hex", "--set", "trump=Coins", "--replay", "r.json"]).exits(0);
    assert!(ran.out.contains("bob: HEALTH 9 → 7") && ran.out.contains("trump coins → cups"), "{}", ran.out);
    for note in ["bob could respond with ward, and passes", "first of: cups, coins", "keeps the order of: ant, bee"] {
        assert!(ran.err.contains(note), "{}", ran.err);
    }
    let log = desk.run(&["replay", "r.json", "--content", "pack.hex"]).exits(0).out;
    assert!(log.starts_with("ann: side 1\nbob: side 2, health 9 of 9\n"), "{log}");
    assert!(desk.run(&["run", "", "--content", "pack.hex", "--set", "trump=cops"]).exits(2).err.contains("or `cups`"));
}
