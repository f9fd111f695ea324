//! Spreadsheets as resource files.
#![cfg(feature = "sheets")]

mod as_saved;
mod limits;
mod mistakes;
mod written;

use cardscript::formats::{self, Value};
use cardscript::{Content, Diagnostics};
use rust_xlsxwriter::{Workbook, Worksheet, XlsxError};

const GAME: &str = "Resource(energy); Resource(suit, {Values: [red, blue]}); Status(burn)";

fn load(name: &str, sheet: impl AsRef<[u8]>) -> Result<Content, Diagnostics> {
    let game = format!("{GAME}; IncludeResource('{name}')");
    Content::builder().load_from(&[("game.hex", game.as_bytes()), (name, sheet.as_ref())][..])
}

fn definitions(content: &Content) -> Value {
    formats::to_value(&content.definitions()).unwrap()
}

#[track_caller]
fn reads_as(name: &str, sheet: impl AsRef<[u8]>, hex: &str) {
    assert_eq!(definitions(&load(name, sheet).unwrap()), definitions(&load("more.hex", hex).unwrap()));
}

/// Each as its cell, what is underlined, and the message with its hint.
#[track_caller]
fn mistakes(name: &str, sheet: impl AsRef<[u8]>) -> Vec<String> {
    let all = load(name, sheet).unwrap_err();
    let said = all.iter().map(|it| {
        let at = it.location().unwrap();
        format!(
            "{} {} | {} | {}",
            at.cell().unwrap_or_default(),
            at.text(),
            it.message(),
            it.hint().unwrap_or_default()
        )
    });
    said.collect()
}

/// Tabs of text, with `|` between cells. `finish` may write more on the first.
fn workbook(
    tabs: &[(&str, &str)],
    finish: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>,
) -> Vec<u8> {
    let mut workbook = Workbook::new();
    for (name, rows) in tabs {
        let tab = workbook.add_worksheet().set_name(*name).unwrap();
        (0..).zip(rows.lines()).for_each(|(at, row)| _ = tab.write_row(at, 0, row.split('|')).unwrap());
    }
    finish(workbook.worksheet_from_index(0).unwrap()).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn rows_and_cells_that_look_like_something_else_are_read_as_meant() {
    reads_as("a.csv", "Id,Name\nx,X\nName,Id\nY,y", "Card(x, {Name: X}); Card(y, {Name: Y})");
    reads_as("a.csv", "Id,Name,Tags\nego,Id,mind", "Card(ego, {Name: Id, Tags: mind})");
    reads_as("a.csv", "Id,Name\nWound\nJab,Jab", "Card(Wound); Card(Jab, {Name: Jab})");
    reads_as("a.csv", "Id,Data\nx,Slash (new)\ny,Rare(3)", "Card(x, {Data: 'Slash (new)'}); Card(y, {Data: Rare(3)})");
    reads_as(
        "a.csv",
        "Kind,Id,Text,Tags\n,x,(),a\n,y,Old,a\nPatch Card,y,(),()",
        "Card(x, {Text: '()', Tags: a}); Card(y)",
    );
    let blank = load("a.hex", "Card(Wound); Card(jab)").unwrap().card_sheet(formats::SheetFormat::Csv).unwrap();
    reads_as("a.csv", blank, "Card(Wound); Card(jab)");
}

#[test]
fn a_row_is_a_card_and_a_column_a_property() {
    let sheet = r#"
Id,Name,Tags,Cost.energy,Numbers.damage,Script,Each.suit,Response.On,Triggers,NotRandom,# Notes,FormerIds
jab,Jab,"attack, common fast",1,6,[DAMAGE: damage],,,,TRUE,too strong?,poke
pip,,,,,,red blue,,,,,
duck,,,,,[CANCEL],,IncomingDamage,"{On: CardMoved, Script: '[DRAW: 1]'}",x,,
"#;
    let hex = "Card(jab, {Name: Jab, Tags: [attack, common, fast], Cost: {energy: 1}, Numbers: {damage: 6},
            Script: '[DAMAGE: damage]', NotRandom, FormerIds: [poke]})
        Card(pip, {Each: {suit: [red, blue]}})
        Card(duck, {Script: '[CANCEL]', Response: {On: IncomingDamage}, NotRandom,
            Triggers: [{On: CardMoved, Script: '[DRAW: 1]'}]})";
    reads_as("cards.csv", sheet, hex);
}

#[test]
fn every_kind_of_definition_can_be_a_row() {
    let sheet = "Kind\tId\tParameters\tScript\tZones.deck\tSides\tSteps\tTieBreaks\t\
        Score\tHealth\tPlayer\tTable.Counters.pot\tShared
Alias\tTWICE\tn\t[DAMAGE: $n][DAMAGE: $n]\t\t\t\t\t\t\tFALSE
alias\tREST\t\t[DRAW: 1]
\tjab\t\t[TWICE: 2][REST]
Entity\thero\t\t\tjab jab, jab\t\t\t\t\t9\tyes
Entity\trat\t\t\tjab: 7\t\t\t\t\t3
Resource\tpot\t\t\t\t\t\t\t\t\t\t\tTRUE
Encounter\tduel\t\t\t\t[hero], [rat, rat]\t\t\t\t\t\t4
Settings\t\t\t\t\t\t\tenergy + 1, MAX(energy, 2)\tenergy
Test\tit starts\t\t\t\t\tPlayer(me), Start
Zone\taside\nEvent\tBell\nTag\trare\nLink\tbond\nRule\tnone\nStatus\trot\nIncludeIfResourceExists\tmore.hex
";
    let hex = "Alias(TWICE, [n], '[DAMAGE: $n][DAMAGE: $n]'); Alias(REST, [], '[DRAW: 1]')
        Card(jab, {Script: '[TWICE: 2][REST]'})
        Entity(hero, {Zones: {deck: [jab, jab, jab]}, Health: 9, Player})
        Entity(rat, {Zones: {deck: {jab: 7}}, Health: 3}); Resource(pot, {Shared})
        Encounter(duel, {Sides: [[hero], [rat, rat]], Table: {Counters: {pot: 4}}})
        Settings({TieBreaks: ['energy + 1', 'MAX(energy, 2)'], Score: energy})
        Test('it starts', [Player(me), Start])
        Zone(aside); Event(Bell); Tag(rare); Link(bond); Rule(none); Status(rot)";
    reads_as("all.tsv", sheet, hex);
}

#[test]
fn a_row_can_be_a_patch_and_a_sheet_a_mod() {
    let pack = "Card(jab, {Tags: [a], Numbers: {n: 1}, Script: '[DRAW: n]', Destination: exile})
        Entity(hero, {Health: 5, Zones: {deck: [jab]}})";
    let sheet = "Kind,Id,Numbers.n,Replace.Tags,Add.Zones.deck,Replace\n\
        Patch Card,jab,7,b,,Destination: ()\npatch entity,hero,,,jab jab\n";
    let modded = Content::builder().with_mod_from("balance", vec![("balance.csv", sheet)]).load_text(pack).unwrap();
    let hex = "Card(jab, {Tags: [b], Numbers: {n: 7}, Script: '[DRAW: n]'})
        Entity(hero, {Health: 5, Zones: {deck: [jab, jab, jab]}})";
    assert_eq!(definitions(&modded), definitions(&Content::builder().load_text(hex).unwrap()));
}

#[test]
fn data_has_the_type_that_its_cell_shows() {
    for (cell, hex) in [
        ("6", "6"),
        ("-0.5", "-0.5"),
        ("TRUE", "true"),
        ("007", "'007'"),
        ("'6", "'6'"),
        ("'TRUE", "TRUE"),
        ("f", "'f'"),
        ("inf", "'inf'"),
        ("1.2.10", "'1.2.10'"),
        ("2024-01-02", "'2024-01-02'"),
        ("a b", "'a b'"),
        ("'Tis “so”", "\"'Tis “so”\""),
        ("\"[1, {a: b}]\"", "[1, {a: b}]"),
        ("'[static]", "'[static]'"),
        ("'\" x \"", "' x '"),
        ("１２", "12"),
    ] {
        reads_as("a.csv", format!("Id,Data.a.b\njab,{cell}"), &format!("Card(jab, {{Data: {{a: {{b: {hex}}}}}}})"));
    }
    reads_as("a.csv", "Id,Data.a.b,Data,Data.a.c\njab,1,{z: 2},3", "Card(jab, {Data: {a: {b: 1, c: 3}, z: 2}})");
}

#[test]
fn only_a_sheet_that_may_be_the_packs_is_noted() {
    let files = [
        ("a.hex", &b"IncludeResource('in.csv')"[..]),
        ("in.csv", b"Id\njab"),
        ("out.csv", b"Title\n\nName;ID\nKick;kick"),
        ("out.xlsx", &workbook(&[("Notes", "a"), ("Cards", "Id\nkick")], |it| Ok(it))),
        ("budget.csv", b"Month,Spent\nMay,3"),
        ("budget.xlsx", &workbook(&[("Sums", "Month|Spent"), ("# Old", "Id\nkick")], |it| Ok(it))),
        ("old.ods", b""),
    ];
    let content = Content::builder().load_from(&files[..]).unwrap();
    let notes: Vec<_> = content.warnings().iter().map(|it| it.message()).collect();
    let unincluded = |name| format!("passed over `{name}`: it has an `Id` column, but nothing includes it");
    let unread = "passed over `old.ods`: this kind of spreadsheet is not read";
    assert_eq!(notes, [&unincluded("out.csv"), &unincluded("out.xlsx"), unread]);
    assert!(mistakes("old.ods", "")[0].contains("save it as `.xlsx`"));
}
