//! What the packages for other languages use of a server, besides its requests.

use cardscript::content::Folder;
use cardscript::protocol::{Code, Dialect, PackFile};
use serde_json::json;

use crate::support::{Client, PACK};

#[test]
fn a_response_has_the_code_of_a_refusal_whether_or_not_its_text_has() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Codes": false}));
    let mut code = |request: &str| client.0.respond(Dialect::Hex, request.as_bytes()).code;
    assert_eq!(code("Id(1, Act(Play(2)))"), Some(Code::CannotAfford));
    assert_eq!([code("Poll"), code("# a comment"), code("(")], [None, None, Some(Code::BadRequest)]);
}

#[test]
fn a_copy_of_a_server_has_its_packs_and_its_games_with_their_history() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Act": {"Play": [0]}}));
    client.ok(json!({"Begin": {"Play": [0]}}));
    let mut copy = Client(client.0.copy(|| 9));
    assert_eq!(copy.save(), client.save());
    assert_eq!(copy.ok(json!("Poll"))["Done"], "Step");
    copy.ok(json!("Cancel"));
    copy.ok(json!("Undo"));
    assert_eq!((copy.evaluate(2, "HEALTH"), client.evaluate(2, "HEALTH")), (json!("9"), json!("6")));
    copy.fails("NoGame", json!({"On": ["other", "Poll"]}));
    copy.ok(json!({"On": ["other", "New"]}));
    assert!(copy.0.pack("main").is_some() && copy.0.pack("other").is_none());
}

#[test]
fn stored_files_load_with_their_mods_in_order() {
    let file = |mod_name: Option<&str>, path: &str, text: &str| {
        let bytes = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        PackFile { mod_name: mod_name.map(Into::into), path: path.into(), bytes }
    };
    let mut client = Client::new();
    let files = [(Some("z"), "a.hex", "Card(b)"), (None, "a.hex", "Card(a)"), (Some("y"), "a.hex", "Card(c)")];
    let mut files = Vec::from(files.map(|(mod_name, path, text)| file(mod_name, path, text)));
    assert_eq!(client.0.load_files(Dialect::Json, "main", files.clone()).code, None);
    files.push(file(Some("z"), "b.hex", "Card("));
    assert_eq!(client.0.load_files(Dialect::Json, "main", files).code, Some(Code::Mistakes));
    assert_eq!(client.ok(json!("Packs"))["Packs"][0]["mods"], json!(["z", "y"]));

    let missing = client.0.load_pack(Dialect::Json, "main", |builder| builder.load("content/nowhere"));
    assert!(missing.code == Some(Code::Mistakes) && missing.text.contains("nowhere"), "{missing:?}");
}

#[test]
fn a_folder_says_which_of_its_files_it_loads() {
    for path in ["a.hex", "cards/A.JSON", "de.ftl", "cards.csv"] {
        assert!(Folder::loads(path), "{path}");
    }
    for path in ["README.md", "art/a.png", "a.hex~", "~$cards.xlsx", ".git/a.hex", "cards/#a.hex", "a.hex.meta"] {
        assert!(!Folder::loads(path), "{path}");
    }
}
