//! The same cards in Hex and in sheets.

use cardscript::Content;
use cardscript::formats::SheetFormat;

use crate::workloads::{EFFECTS, load, race};

/// A file's name and bytes. Each card has what a real one has: a name, tags, a cost, a number, a script and art.
pub fn cards_as(extension: &str, count: usize) -> (String, Vec<u8>) {
    let card = |n: usize| {
        let words = format!("Name: \"Card {n}\", Tags: [attack, set_{}], Data: {{art: \"art/{n}.png\"}}", n % 9);
        let numbers = format!("Cost: {{gold: {}}}, Numbers: {{draws: {}}}", n % 4, 1 + n % 3);
        format!("Card(card_{n}, {{{words}, {numbers}, Script: \"{}[DRAW: draws]\"}})\n", EFFECTS[n % 4])
    };
    let (name, hex) = (format!("cards.{extension}"), (0..count).map(card).collect::<String>());
    let sheet = SheetFormat::of_path(name.as_ref()).map(|format| load(&hex).card_sheet(format).unwrap());
    (name, sheet.unwrap_or(hex.into_bytes()))
}

pub fn include((name, bytes): &(String, Vec<u8>)) -> Content {
    let game = format!("{}\nIncludeResource('{name}')", include_str!("effects.hex"));
    Content::builder().load_from(&[("a.hex", game.as_bytes()), (name, bytes)][..]).unwrap()
}

pub fn time() {
    let [hex, csv, xlsx] = ["hex", "csv", "xlsx"].map(|extension| cards_as(extension, 10_000));
    let [hex, csv, xlsx] =
        race(15, [&mut || drop(include(&hex)), &mut || drop(include(&csv)), &mut || drop(include(&xlsx))]);
    let (csv, xlsx) = (csv / hex, xlsx / hex);
    println!("10,000 full cards in Hex: {:.0} ms; in CSV: {csv:.2} times that; in XLSX: {xlsx:.2}", hex * 1e3);
}
