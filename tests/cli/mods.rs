//! `--mod` and `--without-mod`.

use serde_json::json;

use crate::support::Desk;

const GAME: &str = r#"Card(jab, {Numbers: {harm: 3}, Script: "[DAMAGE: harm FOE]"})
    Entity(hero, {Player, Health: 9, Zones: {hand: [jab]}})
    Entity(rat, {Health: 7, Intents: [{Script: "[DAMAGE: 3]"}]})
    Encounter(pit, {Sides: [[hero], [rat]]})"#;

const HEAVY: &str = r#"Patch(Card, jab, {Numbers: {harm: 7}}); Card(club)
    Test(fells, [Player(me, {Zones: {hand: [jab]}}), Foe(it, {Health: 9}),
        Start, Play(jab), Expect(it, "HEALTH = 2")])"#;

fn desk() -> Desk {
    Desk::with(&[("game/a.hex", GAME), ("mods/heavy/a.hex", HEAVY), ("my pet.hex", "Entity(pet)")])
}

/// Runs the program with the mod `heavy`.
fn heavy(desk: &Desk, arguments: &str) -> crate::support::Ran {
    desk.run(&Vec::from_iter(arguments.split(' ').chain(["--mod", "mods/heavy"])))
}

#[test]
fn just_the_subcommands_that_load_a_pack_take_it() {
    let takes = |name: &&str| Desk::with(&[]).run(&[name, "--help"]).exits(0).out.contains("--mod <PACK>");
    assert!("run play check test describe translate lsp convert replay serve simulate".split(' ').all(|it| takes(&it)));
    assert!(!["new", "commands", "fmt", "import", "completions"].iter().any(takes));
}

#[test]
fn each_subcommand_loads_it_and_reports_name_it() {
    let desk = desk();
    let out = |arguments| heavy(&desk, arguments).exits(0).out;
    assert!(out("check game").starts_with("game + mods/heavy: ok (2 cards"));
    assert_eq!(heavy(&desk, "check game --json").json()["packs"][0]["mods"], json!(["mods/heavy"]));
    assert_eq!(out("test game"), "game + mods/heavy\nok    fells\n\n1 passed, 0 failed\n");
    assert!(out("describe game --id jab").contains("Deal 7 damage"));
    assert!(out("run [GENERATECARD:club] --content game").contains("Club"));
    assert!(out("simulate game --games 5").contains("Mods          heavy\nWin rate      100"));
    let served = desk.run_with(&["serve", "game", "--mod", "mods/heavy"], "Packs\n").exits(0).out;
    assert!(served.contains("mods: [heavy]"), "{served}");
    assert!(desk.run(&["check", "--mod", "my pet.hex"]).exits(0).out.starts_with("starter + my pet.hex: ok"));
    assert!(desk.run(&["check", "--mod", "absent"]).exits(1).err.contains("absent"));
}

#[test]
fn a_comparison_has_the_mods_on_both_sides_and_its_own_on_one() {
    let desk = desk();
    let both = heavy(&desk, "simulate game --games 5 --json --compare game").exits(0).json();
    assert_eq!([&both["wins"], &both["compared"]["other"]["wins"]], [5, 5]);
    let one = desk.run(&["simulate", "game", "--games", "5", "--json", "--compare-mod", "mods/heavy"]).exits(0).json();
    assert_eq!([&one["wins"], &one["compared"]["other"]["wins"]], [0, 5]);
    assert_eq!(one["compared"]["other"]["mods"], json!(["heavy"]));
}

#[test]
fn a_file_says_which_mods_are_missing_and_what_to_type() {
    let desk = desk();
    let run = ["run", "[HEAL: 1]", "--content", "game", "--mod", "mods/heavy", "--mod", "my pet.hex"];
    desk.run(&[&run[..], &["--save", "s.hex", "--replay", "r.hex"]].concat()).exits(0);
    assert_eq!(
        desk.run(&["replay", "r.hex", "--content", "game"]).exits(1).err,
        "error: r.hex: it was made with the mods `heavy`, `my pet`, which are missing. Give `--mod` \
         with the path of each, or `--without-mod heavy --without-mod='my pet'` to go on without them\n"
    );
    let replay = ["replay", "r.hex", "--verify", "--content", "game", "--mod", "my pet.hex"];
    desk.run(&[&replay[..], &["--without-mod", "Heavy"]].concat()).exits(0);
    assert_eq!(
        desk.run(&[&replay[..], &["--mod", "mods/heavy"]].concat()).exits(0).out,
        "verified: 2 actions as recorded\n"
    );

    assert!(heavy(&desk, "play game --load s.hex").exits(1).err.contains("the mod `my pet`, which is missing"));
    let opened = desk.run(&["play", "game", "--load", "s.hex", "--without-mod", "heavy", "--without-mod", "my pet"]);
    assert!(opened.err.contains("needs a terminal"), "{opened:?}");
}

#[test]
fn convert_makes_the_mods_a_part_of_the_pack() {
    let desk = desk();
    heavy(&desk, "run [HEAL:1] --content game --replay r.hex").exits(0);
    heavy(&desk, "convert game whole.json").exits(0);
    assert_eq!(desk.run(&["replay", "r.hex", "--content", "whole.json", "--verify"]).exits(0).err, "");
    assert!(heavy(&desk, "convert r.hex r.json").exits(2).err.contains("only a pack"));
}

#[test]
fn its_folder_is_guarded_and_takes_its_translation() {
    let desk = desk();
    for arguments in [
        "run [HEAL:1] --content game --save mods/heavy/s.hex",
        "run [HEAL:1] --content game --save mods/heavy/a.hex",
        "simulate game --games 1 --replay mods/heavy/r.hex",
        "convert game mods/heavy/whole.hex",
    ] {
        assert!(heavy(&desk, arguments).exits(2).err.contains("`mods/heavy`"), "{arguments}");
    }
    desk.run(&["translate", "game", "--language", "de"]).exits(0);
    heavy(&desk, "translate game --language de").exits(0);
    let written = desk.read("mods/heavy/de.ftl");
    assert!(written.contains("card-club") && !written.contains("card-jab"), "{written}");
    heavy(&desk, "check game --language de --deny-warnings").exits(0);
}
