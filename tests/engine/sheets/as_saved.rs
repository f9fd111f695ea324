//! Sheets as people save them read like clean ones.

use cardscript::Content;
use rust_xlsxwriter::{Format, Formula};

use super::{definitions, load, reads_as, workbook};

const CARDS: &str = "Card(jab, {Name: 'Jab, é', Cost: {energy: 6}, Script: '[DRAW: 1]\n[DRAW: 2]'}); Card(wait)";
const CLEAN: &str = "Id,Name,Cost.energy,Script\njab,\"Jab, é\",6,\"[DRAW: 1]\n[DRAW: 2]\"\nwait,,,\n";

#[test]
fn a_csv_file_reads_the_same_however_it_is_saved() {
    let with = |delimiter: &str| CLEAN.replace(',', delimiter).replace(&format!("Jab{delimiter}"), "Jab,");
    let header = |new: &str| CLEAN.replace("Id,Name,Cost.energy,Script", new);
    for sheet in [
        CLEAN.to_owned(),
        with(";"),
        with("\t"),
        format!("sep=~\r\n{}", with("~")),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.trim_end().into(),
        header(" ID , name\u{a0},COST . energy,\"script\" "),
        format!("Our cards, and more, and more, and more;;\nId;4471\n\n;;;\n{}", with(";")),
        CLEAN.replace("\nwait", "\n\n,,,\n , ,\n# Skills\n,# to do,\nId,Name,Cost.energy,Script\n,,,FALSE\nwait"),
        CLEAN.replace("\nwait,,,", "\nId,Tags\nwait"),
        CLEAN.replace("Id,", ",Id,,").replace("jab,", ",jab,,").replace("wait", ",wait"),
        CLEAN.replace(",6,", ", 6.0\u{a0},"),
        CLEAN.replace("DRAW: 1", "DRAW:\u{a0}1"),
        with(";").replace(";6;", ";6,00;"),
        header("Id,Name,Cost.energy,Script,# Sum").replace("wait,,,", "wait,,,,#REF!"),
    ] {
        println!("{sheet}");
        reads_as("cards.csv", sheet, CARDS);
    }
    let wide: Vec<_> = format!("\u{feff}{}", with("\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    reads_as("cards.TSV", wide, CARDS);
}

#[test]
fn a_number_may_be_in_any_notation_that_leaves_no_doubt() {
    for (cell, plain) in [
        ("1,5", "1.5"),
        ("0,125", "0.125"),
        ("1.5", "1.5"),
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("1\u{202f}234", "1234"),
        ("1'234", "1234"),
        ("−3", "-3"),
    ] {
        let hex = format!("Card(a, {{Numbers: {{n: {plain}}}, Data: {{n: {plain}}}}})");
        reads_as("a.csv", format!("Id;Numbers.n;Data.n\na;{cell};{cell}"), &hex);
    }
    let sheet = "Kind;Id;Health;Player\nEntity;a;1.200.000;WAHR";
    reads_as("a.csv", sheet, "Entity(a, {Health: 1200000, Player})");
}

#[test]
fn curly_quotes_are_straight_ones_outside_text() {
    let sheet = "Id\tName\tScript\tTriggers\n\
        a\t\"Ow\" said “he”\t[PROMPT: “Pick”][CARDTARGET: hand][CHOOSECARDS: 1]\t\
        On: CardMoved, Script: „[DRAW: 1]“";
    let hex = r#"Card(a, {Name: '"Ow" said “he”', Script: '[PROMPT: "Pick"][CARDTARGET: hand][CHOOSECARDS: 1]',
        Triggers: [{On: CardMoved, Script: "[DRAW: 1]"}]})"#;
    reads_as("a.tsv", sheet, hex);
}

#[test]
fn a_workbook_gives_stored_values_from_every_tab_with_an_id() {
    let tabs = [
        ("Attacks", "\n\n|Id|Name|Cost.energy|NotRandom|Data.odds\n|jab"),
        ("Notes", "Ask about the art|tomorrow"),
        ("# Cut", "Id|Nonsense\ngone"),
        ("Skills", "Name|Id\nWait|wait"),
    ];
    let book = workbook(&tabs, |tab| {
        tab.merge_range(0, 0, 0, 4, "Our cards", &Format::new())?.write(3, 2, 12)?.write(3, 4, true)?;
        tab.write(3, 3, Formula::new("=0.1*30").set_result("3.0000000000000004"))?.write(3, 5, 0.1 + 0.2)
    });
    let hex = "Card(jab, {Name: '12', Cost: {energy: 3}, NotRandom, Data: {odds: 0.3}}); Card(wait, {Name: Wait})";
    reads_as("a.xlsx", book, hex);
}

#[test]
fn a_hidden_tab_is_read_with_a_note() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write_column(0, 0, ["Id", "jab"]).unwrap();
    book.add_worksheet().write_column(0, 0, ["Id", "kick"]).unwrap().set_hidden(true);
    let content = load("a.xlsx", book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(content.all::<cardscript::CardKind>().len(), 2);
    let [note, ..] = content.warnings() else { panic!("{:?}", content.warnings()) };
    assert_eq!(note.location().unwrap().tab(), Some("Sheet2"));
}

#[test]
fn what_libreoffice_has_saved_again_reads_the_same() {
    let original = Content::builder().load("tests/sheets/pack.hex").unwrap();
    for name in ["libreoffice.xlsx", "libreoffice.csv"] {
        let game = format!("Resource(energy); IncludeResource('{name}')").into_bytes();
        let files = [("game.hex", game), (name, std::fs::read(format!("tests/sheets/{name}")).unwrap())];
        let saved = Content::builder().load_from(&files[..]).unwrap();
        assert_eq!(definitions(&saved), definitions(&original));
        assert_eq!(saved.fingerprint(), original.fingerprint());
    }
}
