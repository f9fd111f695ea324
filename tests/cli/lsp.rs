//! The language server, through its protocol.

mod families;
mod mods;
mod rename;
mod wire;

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use crate::support::Desk;

struct Editor {
    desk: Desk,
    server: Child,
    out: BufReader<ChildStdout>,
}

impl Editor {
    fn with(files: &[(&str, &str)]) -> Self {
        Self::able_to(json!({}), files)
    }

    fn able_to(capabilities: Value, files: &[(&str, &str)]) -> Self {
        Self::started(&[], json!({"capabilities": capabilities}), files)
    }

    /// With those arguments after `lsp`, and those parameters of `initialize`.
    fn started(arguments: &[&str], mut params: Value, files: &[(&str, &str)]) -> Self {
        let desk = Desk::with(files);
        let mut server =
            desk.command(&["lsp"]).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut editor = Self { desk, out: BufReader::new(server.stdout.take().unwrap()), server };
        params["rootUri"] = editor.uri("").into();
        editor.request("initialize", params).unwrap();
        editor
    }

    fn uri(&self, file: &str) -> String {
        format!("file://{}", self.desk.path(file).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    fn send(&mut self, message: impl Into<Message>) {
        message.into().write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn post(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.server.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    /// The server's next message of those that are wanted.
    fn hear(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let header: Vec<_> = self.out.by_ref().lines().take(2).map(Result::unwrap).collect();
            let mut body = vec![0; header[0].strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
            self.out.read_exact(&mut body).unwrap();
            if let Some(message) = Some(serde_json::from_slice(&body).unwrap()).filter(&wanted) {
                return message;
            }
        }
    }

    fn request(&mut self, method: &str, params: Value) -> Result<Value, String> {
        self.send(Request::new(7.into(), method.into(), params));
        let response = self.hear(|it| it["id"] == 7);
        response.get("result").cloned().ok_or_else(|| response["error"]["message"].as_str().unwrap().to_owned())
    }

    /// Opens a file with that text, and gives its diagnostics.
    fn open(&mut self, file: &str, text: &str) -> Value {
        self.open_uri(&self.uri(file), text)
    }

    fn open_uri(&mut self, uri: &str, text: &str) -> Value {
        let document = json!({"textDocument": {"uri": uri, "languageId": "", "version": 1, "text": text}});
        self.send(Notification::new("textDocument/didOpen".into(), document));
        self.hear(|it| it["params"]["uri"] == uri)["params"]["diagnostics"].clone()
    }

    fn ask(&mut self, method: &str, file: &str, line: u32, character: u32, name: &str) -> Result<Value, String> {
        let at = json!({"line": line, "character": character});
        let range = json!({"start": at, "end": at});
        let params = json!({"textDocument": {"uri": self.uri(file)}, "position": at, "range": range, "newName": name});
        self.request(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        self.server.wait().unwrap();
    }
}

const STATUS: (&str, &str) = ("mon é/statuses/a.hex", "Status(rot, {Text: \"<b>Rots</b>\"})");
const CARD: (&str, &str) =
    ("mon é/cards/b.bauble", "jab = cardscript::Card { script: #{ [DAMAGE: COUNTSTACKSSELF_rot FOE] } }");

#[test]
fn a_mistake_in_unsaved_text_has_its_place_and_its_fix() {
    let mut editor = Editor::with(&[("a.hex", "")]);
    let found = editor.open("a.hex", "\u{feff}Tag(a)\r\nCard(c, {Name: '😀', Script: '[DAMGE: 1]'})");
    assert_eq!(found[0]["range"]["start"], json!({"line": 1, "character": 31}));
    let fixes = editor.ask("codeAction", "a.hex", 1, 32, "").unwrap();
    assert_eq!(fixes[0]["edit"]["changes"][editor.uri("a.hex")][0]["newText"], "DAMAGE");
}

#[test]
fn names_are_followed_and_renamed_across_a_pack_but_not_into_another() {
    let mut editor = Editor::with(&[STATUS, CARD, ("other/a.hex", "Status(rot); Card(jab)")]);
    assert_eq!(editor.open(CARD.0, CARD.1), json!([]));
    let mut ask = |method, character, name| editor.ask(method, CARD.0, 0, character, name);
    assert_eq!(ask("hover", 62, "").unwrap()["contents"]["value"], "**Rot** (status)\n\n\\<b\\>Rots\\</b\\>");
    assert!(ask("hover", 38, "").unwrap().to_string().contains("[DAMAGE: n [who]]"));
    assert!(ask("definition", 62, "").unwrap()["uri"].as_str().unwrap().ends_with("mon%20%C3%A9/statuses/a.hex"));
    assert_eq!(ask("references", 62, "").unwrap()[0]["range"]["start"]["character"], 61);
    assert_eq!(ask("documentSymbol", 0, "").unwrap()[0]["name"], "jab");
    assert_eq!(ask("rename", 62, "mould").unwrap()["changes"].as_object().unwrap().len(), 2);
    assert!(ask("rename", 62, "hand").unwrap_err().contains("taken"));
    assert!(ask("rename", 62, "TARGET").unwrap_err().contains("word of the language"));
}

#[test]
fn a_folder_of_packs_is_told_from_a_pack() {
    let text = "Card(jab); Card(bash)";
    assert_eq!(Editor::with(&[("a.hex", text), ("b.hex", text)]).open("b.hex", text), json!([]));
}

#[test]
fn half_typed_text_is_completed() {
    let mut editor = Editor::with(&[("a.hex", "Status(rot); Tag(fire)")]);
    for (file, text, wanted) in [
        ("b.hex", "Card(c, {Script: \"[DA", "DAMAGE"),
        ("c.hex", "Card(c, {Script: \"[APPLY: 1 ", "rot"),
        ("d.hex", "Card(c, {Tags: [", "fire"),
        ("e.hex", "Status(s, {Triggers: [{On: ", "Hit"),
        ("h.hex", "Patch(", "Status"),
        ("i.hex", "Patch(Status, ", "rot"),
        ("j.hex", "Patch(Entity, e, {Add: {", "Intents"),
        ("k.hex", "Patch(Card, c, {Script: \"[DA", "DAMAGE"),
        ("f.bauble", "e = Entity { health: 1, ", "max_health"),
        ("g.bauble", "c = Card { script: #{ [DAMAGE: COUNTSTACKS_", "rot"),
    ] {
        editor.open(file, text);
        let items = editor.ask("completion", file, 0, 999, "").unwrap();
        assert!(items.as_array().unwrap().iter().any(|item| item["label"] == wanted), "{text}");
    }
}

#[test]
fn files_are_formatted_and_coloured_and_bad_requests_survived() {
    let mut editor = Editor::with(&[]);
    editor.post(b"{{{");
    assert!(editor.request("nonsense", json!(1)).is_err() && editor.request("textDocument/hover", json!([])).is_err());
    editor.open("a.hex", "Tag( a )");
    assert_eq!(editor.ask("formatting", "a.hex", 0, 0, "").unwrap()[0]["newText"], "Tag(a)\n");
    assert_eq!(
        editor.ask("semanticTokens/full", "a.hex", 0, 0, "").unwrap()["data"],
        json!([0, 0, 3, 3, 0, 0, 5, 1, 9, 0])
    );
    editor.open("b.bauble", "c = Card {  \ntext: \"a\n b\",\n  }\n");
    assert_eq!(
        editor.ask("formatting", "b.bauble", 0, 0, "").unwrap()[0]["newText"],
        "c = Card {\n    text: \"a\n b\",\n}\n"
    );
}
