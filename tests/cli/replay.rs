//! `replay`.

use crate::support::Desk;

const PACK: &str = include_str!("../fixtures/pack.hex");

fn desk() -> Desk {
    let changed = PACK.replace("[APPLY: 2 rust]", "[APPLY: 3 rust]");
    Desk::with(&[("pack.hex", PACK), ("changed.hex", &changed), ("game.hex", include_str!("../fixtures/replay.hex"))])
}

#[test]
fn it_prints_each_change_under_its_cause() {
    let ran = desk().run(&["replay", "game.hex", "--content", "pack.hex"]).exits(0);
    let wanted = "
4. warden plays brine at crab
  warden: card `brine`
    warden: energy 6 → 5
    brine: hand → play
  warden: card `brine` [APPLY: 2 rust]
    crab: rust 0 → 2
  warden: card `brine` [GAIN: 1 notches THIS]
    brine: notches 0 → 1
  warden: card `brine` [GAIN: 2 gold]
    warden: gold 0 → 2
";
    assert!(ran.out.starts_with("warden: side 1, health 40 of 40\n") && ran.out.contains(wanted), "{}", ran.out);
    assert!(ran.out.contains("3. warden plays gild, answering [poke, brine]\n"));
    assert_eq!(ran.err, "");

    let json = desk().run(&["replay", "game.hex", "--content", "pack.hex", "--json"]).exits(0).json();
    assert_eq!(json["actions"][3]["effects"][1]["changes"][0], "crab: rust 0 → 2");
}

#[test]
fn it_is_watched_but_not_verified_with_changed_rules() {
    let desk = desk();
    assert_eq!(
        desk.run(&["replay", "game.hex", "--content", "pack.hex", "--verify"]).exits(0).out,
        "verified: 14 actions as recorded\n"
    );

    let watched = desk.run(&["replay", "game.hex", "--content", "changed.hex"]).exits(0);
    assert!(watched.out.contains("crab: rust 0 → 2") && !watched.out.contains("[APPLY: 3 rust]"));
    assert_eq!(watched.err, "note: this replay was recorded with other content than changed.hex is now\n");

    let verify = ["replay", "game.hex", "--content", "changed.hex", "--verify"];
    assert_eq!(
        desk.run(&verify).exits(1).out,
        "not verified: action 4 (warden plays brine at crab) differs: \
         change 3 was crab: rust 0 → 2, and is now crab: rust 0 → 3\n"
    );
    assert_eq!(desk.run(&[&verify[..], &["--json"]].concat()).exits(1).json()["difference"]["number"], 4);
}

#[test]
fn the_wrong_pack_or_file_is_explained() {
    let desk = desk();
    let ran = desk.run(&["replay", "game.hex"]).exits(1);
    assert!(ran.err.contains("name its pack with --content"), "{}", ran.err);
    assert!(ran.err.contains("game.hex: State.Entities.0.Kind: the content has no entity `warden`"), "{}", ran.err);

    desk.write("save.hex", include_str!("../fixtures/save.hex"));
    let ran = desk.run(&["replay", "save.hex"]).exits(1);
    assert!(ran.err.contains("save.hex:1:1: `Save` is not a kind of replay file"), "{}", ran.err);
}

#[test]
fn a_picked_card_that_is_transformed_has_both_its_names() {
    let desk = desk();
    let script = "[CARDTARGET: deck(IT IS NOT poke)][CHOOSECARDS: 1][TRANSFORM: poke]";
    let ran = desk.run(&["run", script, "--content", "pack.hex", "--replay", "new.hex"]).exits(0);
    assert!(ran.out.contains(" becomes poke") && !ran.out.contains("→ poke"), "{}", ran.out);
    let ran = desk.run(&["replay", "new.hex", "--content", "pack.hex"]).exits(0);
    assert!(ran.out.contains(" → poke]") && !ran.out.contains("answering [poke"), "{}", ran.out);
}
