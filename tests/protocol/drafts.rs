//! What an editor asks about the files that it has open.

use base64::prelude::{BASE64_STANDARD, Engine};
use cardscript::Content;
use cardscript::formats::{self, Format, SheetFormat};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{Client, SAMPLES};

const CARDS: &str = r#"Resource(energy); Status(rust, {Text: "It eats iron."})
Card(jab, {Name: "🗡 Jab", Cost: {energy: 1}, Script: "[DAMAGE: 3][APPLY: 1 rust FOE]", Data: {art: "jab.png"}})
Card(slip, {Name: "🗡", Script: "[DAMGE: 1]"})
"#;

impl Client {
    pub fn drafting(text: &str) -> Self {
        let mut client = Self::new();
        client.ok(json!({"Draft": {"a.hex": text}}));
        client
    }
}

fn place(of: &Value) -> [u64; 4] {
    ["line", "column", "end_line", "end_column"].map(|key| of[key].as_u64().unwrap())
}

#[test]
fn a_suggestion_is_at_just_the_word_that_it_replaces_and_counts_in_characters() {
    let mut client = Client::drafting(&format!("{CARDS}Card(other, {{Upgrade: \"jabb\"}})"));
    let problems = client.ok(json!("CheckDraft"))["Diagnostics"].take();
    let found: Vec<_> = problems.as_array().unwrap().iter().map(|it| (place(it), it["suggestion"].as_str())).collect();
    assert_eq!(found, [([3, 34, 3, 39], Some("DAMAGE")), ([4, 24, 4, 28], Some("jab"))]);
    client.fails("Mistakes", json!("LoadDraft"));
    client.fails("NoPack", json!("Print"));
}

#[test]
fn colours_completion_and_hover_reach_inside_scripts() {
    let mut client = Client::drafting(CARDS);
    let colours = client.ok(json!({"Highlight": ["a.hex", 2, 2]}))["Colours"].take();
    let colours = colours.as_array().unwrap();
    assert!(colours.iter().all(|it| it[0] == 2));
    for wanted in [json!([2, 18, 7, "Text"]), json!([2, 56, 6, "Command"]), json!([2, 76, 4, "Counter"])] {
        assert!(colours.contains(&wanted), "{wanted} in {colours:?}");
    }
    let offered = client.ok(json!({"Complete": ["a.hex", 3, 37]}))["Completions"].take();
    assert_eq!(place(&offered["region"]), [3, 34, 3, 37]);
    assert!(offered["words"].as_array().unwrap().iter().any(|it| it["label"] == "DAMAGE" && it["kind"] == "Command"));
    let help = client.ok(json!({"Hover": ["a.hex", 2, 77]}))["Help"].take();
    assert_eq!([&help["heading"], &help["kind"], &help["lines"][0]], ["Rust", "status", "It eats iron."]);
    assert_eq!(place(&client.ok(json!({"Locate": ["status", "RUST"]}))["Located"]), [1, 26, 1, 30]);
    assert_eq!(client.ok(json!({"Locate": ["card", "rust"]}))["Located"], Value::Null);
}

#[test]
fn a_sound_card_is_printed_although_another_has_a_mistake() {
    let mut client = Client::drafting(CARDS);
    let jab = client.ok(json!({"Enclosing": ["a.hex", 2, 77]}))["Help"].take();
    assert_eq!(jab["lines"], json!(["Deal 3 damage. Apply 1 Rust."]));
    assert_eq!(jab["printed"]["card"]["cost"], json!({"energy": 1}));
    assert_eq!(jab["printed"]["data"], json!({"art": "jab.png"}));
    let slip = client.ok(json!({"Enclosing": ["a.hex", 3, 1]}))["Help"].take();
    assert_eq!([&slip["kind"], &slip["printed"]], [&json!("card"), &Value::Null]);
}

#[test]
fn a_printed_card_is_what_a_change_shows_of_it() {
    for name in SAMPLES {
        let mut client = Client::sample(name);
        let set = client.ok(json!({"In": ["de", "Print"]}))["CardSet"].take();
        let view = client.ok(json!({"In": ["de", {"New": [null, 1]}]}))["View"].take();
        assert_eq!(set["glossary"], view["glossary"]);
        let piles = view["entities"].as_array().unwrap().iter().filter_map(|it| it["zones"].as_object()).flatten();
        for card in piles.flat_map(|(_, pile)| pile["Open"].as_array().unwrap()) {
            let printed =
                set["cards"].as_array().unwrap().iter().find(|it| it["card"]["kind"] == card["kind"]).unwrap();
            for key in ["name", "counters", "values"] {
                assert_eq!(printed["card"][key], card[key], "{name}: {card}");
            }
        }
    }
}

#[test]
fn a_draft_is_read_as_a_folder_is() {
    let mut client = Client::new();
    let files =
        json!({"a.hex": "IncludeResource('more.txt')", "more.txt": "Card(jab)", "notes.md": "(", ".b.hex": "("});
    client.ok(json!({"Draft": [files, {"jab.png": "/w=="}]}));
    assert_eq!(client.ok(json!({"With": ["mine", "LoadDraft"]}))["Diagnostics"], json!([]));
    assert_eq!(client.ok(json!({"With": ["mine", "Print"]}))["CardSet"]["cards"][0]["card"]["kind"], "jab");
    client.fails("Invalid", json!({"Draft": [{}, {"a.xlsx": "not Base64"}]}));
    client.fails("Invalid", json!({"Draft": [{"a.hex": ""}, {"a.hex": ""}]}));
    client.fails("Invalid", json!({"Highlight": "notes.md"}));
    client.fails("Invalid", json!({"Format": "b.hex"}));
}

#[test]
fn a_file_is_laid_out_unless_it_does_not_parse() {
    assert_eq!(Client::drafting("Card( jab ,{ } )").ok(json!({"Format": "a.hex"}))["Written"], "Card(jab, {})\n");
    Client::drafting("Card(jab").fails("Invalid", json!({"Format": "a.hex"}));
}

fn transcribed(path: &str, bytes: &[u8]) -> Value {
    let mut client = Client::new();
    client.ok(json!({"Draft": [{}, {path: BASE64_STANDARD.encode(bytes)}]}));
    client.ask(json!({"Transcribe": path}))
}

#[test]
fn a_sheet_or_bits_as_hex_define_the_same() {
    for name in SAMPLES {
        let content = Content::builder().load(format!("content/{name}")).unwrap();
        let all = formats::to_value(&content.definitions()).unwrap();
        let is_card = |message: &&formats::Value| message.as_term().is_some_and(|(kind, _)| kind == "Card");
        let others = all.as_list().unwrap().iter().filter(|it| !is_card(it)).map(formats::hex::to_line);
        let others = others.collect::<Vec<_>>().join("\n");
        let fingerprint = |path: &str, bytes: &[u8]| {
            let rest = format!("{others}\nIncludeResource('{path}')");
            Content::builder().load_from(&[("a.hex", rest.as_bytes()), (path, bytes)][..]).unwrap().fingerprint()
        };
        for (path, format) in [("cards.xlsx", SheetFormat::Xlsx), ("cards.csv", SheetFormat::Csv)] {
            let sheet = content.card_sheet(format).unwrap();
            let hex = transcribed(path, &sheet)["Written"].take();
            assert_eq!(fingerprint("cards.hex", hex.as_str().unwrap().as_bytes()), fingerprint(path, &sheet), "{name}");
        }
        let hex = transcribed("a.bits", &Format::Bits.write(&all).unwrap())["Written"].take();
        assert_eq!(Content::builder().load_text(hex.as_str().unwrap()).unwrap().fingerprint(), content.fingerprint());
    }
}

#[test]
fn a_sheet_with_a_faulty_cell_is_not_transcribed_without_it() {
    assert_eq!(transcribed("a.csv", b"Id,Scrpt\njab,[DAMAGE: 1]")["Failed"]["code"], "Invalid");
}

#[test]
fn a_failed_test_says_which_step_failed() {
    let mut client = Client::of("Test(sound, [Player(me)])\nTest(faulty, [Player(me),\nExpect(me, 'HEALTH = 1')])");
    let tested = client.ok(json!("Test"))["Tested"].take();
    assert_eq!(tested[0]["diagnostics"], json!([]));
    assert_eq!([&tested[1]["region"]["line"], &tested[1]["diagnostics"][0]["line"]], [2, 3]);
}

proptest! {
    #![proptest_config(crate::sizes::seeded(48))]

    #[test]
    fn any_place_of_any_half_typed_text_is_answered(
        at in 0..CARDS.len(),
        typed in "[\\[\\](){}\"'#\\\\\r\n\u{feff}é🗡 a-z]{0,6}",
        line in 0..6usize,
        column in 0..130usize,
    ) {
        let (before, after) = CARDS.split_at(CARDS.floor_char_boundary(at));
        let mut client = Client::drafting(&format!("{before}{typed}{after}"));
        client.ok(json!("CheckDraft"));
        client.ok(json!({"Highlight": "a.hex"}));
        for request in ["Complete", "Hover", "Enclosing"] {
            client.ok(json!({request: ["a.hex", line, column]}));
        }
    }
}
