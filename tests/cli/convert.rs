//! `convert`.

use std::fs;
use std::path::{Path, absolute};

use cardscript::Content;

use crate::support::Desk;

mod sheets;

const EXTENSIONS: [&str; 4] = ["hex", "json", "xml", "bits"];

fn whole(path: impl AsRef<Path>) -> String {
    absolute(path).unwrap().display().to_string()
}

#[test]
fn every_pack_is_the_same_in_every_format() {
    let desk = Desk::with(&[]);
    let cases = fs::read_dir("tests/cases").unwrap().map(|file| whole(file.unwrap().path()));
    for pack in cases.chain([whole("content/starter")]) {
        let original = Content::builder().load(&pack).unwrap();
        // Each is made from the one before, so every format is read as well as written.
        let mut from = pack.clone();
        for out in ["json", "xml", "bits", "hex"].map(|extension| format!("pack.{extension}")) {
            desk.run(&["convert", &from, &out, "--force"]).exits(0);
            let converted = Content::builder().load(desk.path(&out)).unwrap();
            assert_eq!(converted.fingerprint(), original.fingerprint(), "{pack} as {out}");
            assert!(converted.tests().map(|test| test.name()).eq(original.tests().map(|test| test.name())));
            converted
                .tests()
                .for_each(|test| test.run().unwrap_or_else(|failure| panic!("{pack} as {out}: {failure}")));
            from = out;
        }
    }
}

#[test]
fn saves_replays_and_entities_are_known_by_their_content() {
    let desk = Desk::with(&[]);
    for (name, kind) in [("save", "save"), ("replay", "replay"), ("entity", "saved entity")] {
        desk.run(&["convert", &whole(format!("tests/fixtures/{name}.hex")), "wanted.bits"]).exits(0);
        for extension in EXTENSIONS {
            let input = format!("in.{extension}");
            desk.write(&input, fs::read(format!("tests/fixtures/{name}.{extension}")).unwrap());
            assert_eq!(desk.run(&["convert", &input, "out.bits", "--json"]).exits(0).json()["kind"], kind);
            assert_eq!(fs::read(desk.path("out.bits")).unwrap(), fs::read(desk.path("wanted.bits")).unwrap());
        }
    }
}

#[test]
fn whole_costs_are_numbers_and_wide_seeds_are_text() {
    let pack = "Resource(a); Resource(b); Card(jab, {Cost: {a: 2, b: X}})
        Test(wide, [Seed(18446744073709551615), Player(hero)])";
    let desk = Desk::with(&[("pack.hex", pack)]);
    assert_eq!(desk.run(&["convert", "pack.hex", "pack.json"]).exits(0).out, "wrote the pack to pack.json\n");
    let json: serde_json::Value = serde_json::from_str(&desk.read("pack.json")).unwrap();
    assert_eq!(json[2]["Card"][1]["Cost"], serde_json::json!({"a": 2, "b": "X"}));
    assert_eq!(json[3]["Test"][1][0]["Seed"], "18446744073709551615");
    desk.run(&["test", "pack.json"]).exits(0);
}

#[test]
fn bauble_is_converted() {
    let desk = Desk::with(&[("pack.bauble", "use cardscript::Card;\njab = Card { script: #{ [DAMAGE: 3] } }")]);
    desk.run(&["convert", "pack.bauble", "pack.hex"]).exits(0);
    assert_eq!(desk.read("pack.hex"), "Card(jab, {Script: \"[DAMAGE: 3]\"})\n");
}

#[test]
fn a_refused_conversion_leaves_the_files_alone() {
    let files =
        [("game/cards.hex", "Card(jab) # mine"), ("bad.hex", "Card(jab, {Script: '[DAMAG: 1]'})"), ("old.json", "[]")];
    let desk = Desk::with(&files);
    desk.write("cut.hex", &fs::read("tests/fixtures/save.hex").unwrap()[..300]);
    for (input, output, code, message) in [
        ("game", "game/all.json", 2, "inside the pack's folder"),
        ("game/cards.hex", "game/../game/cards.hex", 2, "part of the pack"),
        ("game", "all.bauble", 2, "must end in .hex, .json, .xml or .bits"),
        ("bad.hex", "old.json", 1, "DAMAG"),
        ("cut.hex", "old.json", 1, "cut.hex:"),
        ("missing.hex", "old.json", 1, "there is no such file"),
    ] {
        let ran = desk.run(&["convert", input, output]).exits(code);
        assert!(ran.err.contains(message), "{}", ran.err);
    }
    files.iter().for_each(|(name, text)| assert_eq!(desk.read(name), *text));
    assert!(!desk.path("game/all.json").exists());
}
