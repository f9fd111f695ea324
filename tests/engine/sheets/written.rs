//! Including a pack's cards as a sheet gives the same cards.

use cardscript::Content;
use cardscript::formats::{self, Format, SheetFormat, Value};
use proptest::prelude::*;

use super::definitions;

const FORMATS: [(&str, SheetFormat); 3] =
    [("a.csv", SheetFormat::Csv), ("a.tsv", SheetFormat::Tsv), ("a.xlsx", SheetFormat::Xlsx)];

/// Says whether it has any cards.
#[track_caller]
fn survives(content: &Content, formats: &[(&str, SheetFormat)]) -> bool {
    let all = definitions(content);
    let is_card = |it: &&Value| it.as_term().unwrap().0 == "Card";
    let (cards, rest): (Vec<_>, Vec<_>) = all.as_list().unwrap().iter().partition(is_card);
    // The order of definitions counts, and a sheet has the cards together.
    let in_hex = formats::to_bytes(Format::Hex, &[&cards[..], &rest[..]].concat()).unwrap();
    let in_hex = Content::builder().load_from(&[("game.hex", in_hex)][..]).unwrap();
    for &(name, format) in formats.iter().filter(|_| !cards.is_empty()) {
        let include = Value::term("IncludeResource", vec![Value::text(name)]);
        let game = formats::to_bytes(Format::Hex, &[&[&include], &rest[..]].concat()).unwrap();
        let files = [("game.hex", game), (name, content.card_sheet(format).unwrap())];
        let again = Content::builder().load_from(&files[..]).unwrap();
        assert_eq!(definitions(&again), definitions(&in_hex));
        assert_eq!(again.fingerprint(), in_hex.fingerprint());
    }
    !cards.is_empty()
}

fn csv(pack: &str) -> String {
    let content = Content::builder().load_text(pack).unwrap();
    survives(&content, &FORMATS);
    formats::decode(&content.card_sheet(SheetFormat::Csv).unwrap()).unwrap()
}

#[test]
fn the_sample_games_and_the_cases_survive() {
    let packs =
        |folder| std::fs::read_dir(folder).unwrap().map(|it| Content::builder().load(it.unwrap().path()).unwrap());
    assert_eq!(packs("content").filter(|game| survives(game, &FORMATS)).count(), 5);
    assert!(packs("tests/cases").filter(|case| survives(case, &[FORMATS[0], FORMATS[2]])).count() > 20);
}

#[test]
fn the_sheet_has_rules_text_and_a_column_for_each_key() {
    let pack = "Card(jab, {Name: Jab, Tags: [a, b], Numbers: {n: 3}, Script: '[DRAW: n]', Data: {art: {small: j}}})";
    let sheet =
        "Id,Name,# Rules text,Tags,Script,Numbers.n,Data.art.small\njab,Jab,Draw 3 cards.,\"a, b\",[DRAW: n],3,j\n";
    assert_eq!(csv(pack), sheet);
}

#[test]
fn keys_keep_their_order_where_cards_disagree_about_it() {
    let pack = "Card(a, {Data: {x: 1, y: 2}}); Card(b, {Data: {y: 3, x: 4}}); Card(c, {Data: {'a.b': 5, X: (1, 2)}})";
    let sheet = "Id,# Rules text,Data,Data.x,Data.y\na,,,1,2\nb,,{y: 3},4,\nc,,\"{\"\"a.b\"\": 5, X: (1, 2)}\",,\n";
    assert_eq!(csv(pack), sheet);
    csv("Card(e, {Data: (1, 2)})");
    csv("Card(a, {Data: Art(1)}); Card(b, {Data: '(x)'}); Card(c, {Data: {}}); Card(d, {Data: {n: 007, m: 1.500}})");
}

#[test]
fn what_a_spreadsheet_would_change_stays_text() {
    for name in ["=1+1", "+1", "-x", "@x", "1-2", "007", "1e5", "TRUE", "2-Jan", "50%", "#REF!", "'=x"] {
        let sheet = csv(&format!("Card(a, {{Name: \"{name}\", Text: \"{name}\", Data: {{x: \"{name}\"}}}})"));
        assert!(sheet.contains(&format!("\na,'{name},")) && sheet.ends_with(&format!(",'{name},'{name}\n")), "{sheet}");
    }
}

#[test]
fn what_no_cell_can_hold_is_refused() {
    let refusal = |pack: &str| Content::builder().load_text(pack).unwrap().card_sheet(SheetFormat::Xlsx).unwrap_err();
    let long = format!("Card(a); Card(b, {{Data: {{lore: '{}'}}}})", "😀".repeat(17_000));
    assert_eq!(refusal(&long).message(), "the `Data.lore` of `b` does not fit in cell C3");
    assert_eq!(refusal("Status(burn)").message(), "the pack has no cards");
}

#[test]
fn a_number_in_quotes_keeps_them() {
    survives(&Content::builder().load_text(r#"Card(a, {Name: '"1"', Data: '"12+"'})"#).unwrap(), &FORMATS);
}

fn odd_text() -> impl Strategy<Value = String> {
    let pieces = "' \" , ; = - + @ # [ ] { } ( ) \\ . / : 0 1 12 2024 000 \
        e E+ Jan TRUE Id x é “ ” _x000D_ & < 😀 １";
    let blanks = [" ", "\n", "\r", "\t", "\0", "\u{a0}", "\u{feff}", "\u{2028}", "\u{ffff}"];
    let piece = proptest::sample::select(pieces.split(' ').chain(blanks).collect::<Vec<_>>());
    proptest::collection::vec(piece, 0..6).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(crate::save_support::seeded(8))]

    #[test]
    fn any_text_survives(texts in proptest::collection::vec((odd_text(), odd_text()), 50)) {
        let cards = texts.iter().enumerate().map(|(n, (one, other))| {
            let script = Value::text(format!("[DRAW: 1] # {}", one.replace(['\r', '\n'], "")));
            let (one, other) = (Value::text(one), Value::text(other));
            let data = format!("{{text: {one}, list: [{other}], deep: {{{one}: {other}}}}}");
            format!("Card(a{n}, {{Name: {one}, Script: {script}, Data: {data}}})\nCard(b{n}, {{Data: {other}}})\n")
        });
        survives(&Content::builder().load_text(&cards.collect::<String>()).unwrap(), &FORMATS);
    }

    #[test]
    fn any_cells_load_or_are_refused(cells in proptest::collection::vec(odd_text(), 400)) {
        for row in cells.chunks(5) {
            let sheet = format!("Id,Tags,Script,Triggers,Data.x,Cost\na,{}", row.join(","));
            let said = super::load("a.csv", sheet).err().map(|it| it.to_string()).unwrap_or_default();
            prop_assert!(!said.contains(|c: char| c.is_control() && c != '\n'), "{said:?}");
        }
    }
}
