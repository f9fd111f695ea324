//! A pack's cards to a sheet, and what the other subcommands make of one.

use cardscript::Content;
use serde_json::json;

use crate::support::Desk;

const GAME: &str = "Resource(ink); Card(pen, {Cost: {ink: 1}}); Card(quill); Entity(me, {Counters: {ink: 1}})";

#[test]
fn a_game_moves_its_cards_to_a_sheet() {
    let desk = Desk::with(&[("old.hex", GAME), ("new/sheets/.keep", "")]);
    let alone = desk.run(&["convert", "old.hex", "cards.csv"]).exits(0);
    assert_eq!(alone.out, "wrote 2 cards to cards.csv\n");
    assert!(alone.err.contains("leaves out 2 other definitions"), "{}", alone.err);
    assert_eq!(desk.read("cards.csv"), "\u{feff}Id,# Rules text,Cost.ink\npen,,1\nquill,,\n");

    let moved = desk.run(&["convert", "old.hex", "new/sheets/cards.xlsx", "--rest", "new/game.hex", "--json"]).exits(0);
    assert_eq!((&moved.json()["cards"], &moved.json()["others"]), (&json!(2), &json!(2)));
    assert!(desk.read("new/game.hex").contains("IncludeResource(\"sheets/cards.xlsx\")"));
    let fingerprint = |pack| Content::builder().load(desk.path(pack)).unwrap().fingerprint();
    assert_eq!(fingerprint("new"), fingerprint("old.hex"));
    let described = |pack| desk.run(&["describe", pack]).exits(0).out;
    assert_eq!(described("new"), described("old.hex"));
}

#[test]
fn nothing_is_written_where_it_would_do_harm() {
    let desk = Desk::with(&[("old/a.hex", GAME), ("mine.csv", "Id\nnib"), ("new/.keep", "")]);
    for (arguments, code, why) in [
        (&["convert", "old", "mine.csv"][..], 1, "`--force` replaces it"),
        (&["convert", "old", "old/cards.csv", "--rest", "old/rest.hex"], 2, "would be read as part of"),
        (&["convert", "old", "cards.csv", "--rest", "new/rest.hex"], 2, "cannot leave its folder"),
        (&["convert", "old", "new/all.hex", "--rest", "new/rest.hex"], 2, "goes with a sheet"),
        (&["convert", "old", "cards.ods"], 2, ".xlsx"),
        (&["simulate", "--games", "1", "--csv", "mine.csv"], 1, "`--force` replaces it"),
        (&["fmt", "mine.csv"], 1, "not a Hex file"),
    ] {
        let ran = desk.run(arguments).exits(code);
        assert!(ran.err.contains(why), "{arguments:?}: {}", ran.err);
    }
    assert_eq!(desk.read("mine.csv"), "Id\nnib");
    assert!(["old/cards.csv", "cards.csv", "new/rest.hex"].iter().all(|name| !desk.path(name).exists()));
}

#[test]
fn a_sheet_is_a_pack_and_its_mistakes_have_their_cells_in_json() {
    let desk = Desk::with(&[("good.csv", "Id\nnib"), ("bad.csv", "Id,Script\n\nnib,[DRWA: 1]")]);
    assert_eq!(desk.run(&["check", "good.csv"]).exits(0).out, "good.csv: ok (1 card)\n");
    let said = desk.run(&["check", "bad.csv", "--json"]).exits(1).out;
    assert!(said.contains(r#""cell":"B3""#) && said.contains(r#""column":2"#), "{said}");
}
