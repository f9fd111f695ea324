//! A rename edits files as they are now, and all of them or none.

use serde_json::{Value, json};

use super::Editor;

const INK: &str = "Resource(ink)";

fn rename(editor: &mut Editor) -> Result<Value, String> {
    editor.ask("rename", "ink.hex", 0, 10, "dye")
}

fn beside(file: &str, text: impl AsRef<[u8]>) -> Editor {
    let mut editor = Editor::with(&[("ink.hex", INK)]);
    editor.desk.write(file, text);
    editor.open("ink.hex", INK);
    editor
}

#[test]
fn closed_files_are_read_again() {
    let mut editor = beside("pen.hex", "Card(pen, {Cost: {ink: 1}})");
    editor.desk.write("pen.hex", "\nCard(pen, {Cost: {ink: 1}})");
    assert_eq!(editor.ask("references", "ink.hex", 0, 10, "").unwrap()[0]["range"]["start"]["line"], 1);
    editor.desk.write("pen.hex", "\n\nCard(pen, {Cost: {ink: 1}})");
    editor.desk.write("quill.hex", "Card(quill, {Cost: {ink: 2}})");
    let changes = &rename(&mut editor).unwrap()["changes"];
    assert_eq!(changes[editor.uri("pen.hex")][0]["range"]["start"], json!({"line": 2, "character": 18}));
    assert_eq!(changes[editor.uri("quill.hex")][0]["range"]["start"], json!({"line": 0, "character": 20}));
}

#[test]
fn an_error_that_may_hide_a_use_refuses_it() {
    for (file, text) in [
        ("pen.hex", "\nCard(pen, {Cost: {INK: 1} Name: 'Pen'})"),
        ("pen.hex", "\nCard(pen, {Scirpt: '[GAIN: 1 ink]'})"),
        ("pen.hex", "\nCard(pen, {Script: '[DAMAGE: (COUNTSTACKS_ink]'})"),
        ("pen.hex", "\nCard(pen, {Name: 'Pen, Cost: {ink: 1}, Script: '[DRAW: 1]'})"),
        ("pen.hex", "Card(pen, {Cost: {oil: 1}})\nTest(t, [Player(me), Expect(me, 'ink = (')])"),
        ("pen.bauble", "\npen = Card { cost: { ink: 1 } name }"),
        ("pen.xml", "<Pack>\n<Card><Cost ink='1'></Card>"),
    ] {
        let why = rename(&mut beside(file, text)).expect_err(text);
        assert!(why.contains(&format!("{file}:2")), "{text}: {why}");
    }
    assert!(rename(&mut beside("pen.hex", b"Card(p\xe9n, {Cost: {ink: 1}})")).unwrap_err().contains("unread"));
}

#[test]
fn a_template_is_renamed_where_its_own_file_pastes_it_and_else_refuses() {
    let template = "copy cheap = { ink: 1 }";
    assert!(rename(&mut beside("pen.bauble", template)).unwrap_err().contains("pen.bauble:1"));
    let pasted = format!("{template}\nink = cardscript::Card {{ cost: $cheap, script: #{{ [SIGNAL: ink] }} }}");
    assert_eq!(rename(&mut beside("pen.bauble", pasted)).unwrap()["changes"].as_object().unwrap().len(), 2);
}

#[test]
fn an_error_elsewhere_does_not() {
    let text = "# Uses ink.\nCard(pen, {Name: 'Ink pen', Cost: {ink: 1}})\nCard(blot, {Name 'inky'})";
    assert_eq!(rename(&mut beside("pen.hex", text)).unwrap()["changes"].as_object().unwrap().len(), 2);
}

#[test]
fn a_file_that_cannot_be_edited_refuses_it() {
    let mut editor = beside("pen.hex", "Card(pen, {Cost: {ink: 1}})");
    let mut permissions = editor.desk.path("pen.hex").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(editor.desk.path("pen.hex"), permissions).unwrap();
    assert!(rename(&mut editor).unwrap_err().contains("cannot be edited"));
}

#[test]
fn a_tag_that_would_be_left_behind_refuses_it() {
    let card = "Card(pen, {Tags: [wet]})";
    let escaped = r#"[{"Card": ["mop", {"Tags": ["w\u0065t"]}]}]"#;
    let mut editor = Editor::with(&[("a.hex", card), ("b.json", escaped)]);
    assert_eq!(editor.open("a.hex", card), json!([]));
    assert!(editor.ask("rename", "a.hex", 0, 19, "damp").unwrap_err().contains("cannot be renamed"));
}

#[test]
fn edits_name_their_versions_for_an_editor_that_checks_them() {
    let capabilities = json!({"workspace": {"workspaceEdit": {"documentChanges": true}}});
    let mut editor = Editor::able_to(capabilities, &[("ink.hex", INK), ("pen.hex", "Card(pen, {Cost: {ink: 1}})")]);
    editor.open("ink.hex", INK);
    let changes = &rename(&mut editor).unwrap()["documentChanges"];
    assert_eq!(changes[0]["textDocument"], json!({"uri": editor.uri("ink.hex"), "version": 1}));
    assert_eq!(changes[1]["textDocument"], json!({"uri": editor.uri("pen.hex"), "version": null}));
}

#[test]
fn a_translation_follows_its_definition() {
    let mut editor = beside("de.ftl", "card-ink = Klecks\nresource-ink = Tinte");
    let edits = &rename(&mut editor).unwrap()["changes"][editor.uri("de.ftl")];
    assert_eq!((edits.as_array().unwrap().len(), &edits[0]["range"]["start"]["line"]), (1, &json!(1)));
    assert!(edits[0]["newText"].as_str().unwrap().ends_with("dye"), "{edits}");
}

#[test]
fn a_sheet_is_never_edited_and_never_left_behind() {
    let game = "Resource(ink); IncludeResource('cards.csv')";
    for (sheet, place) in [
        ("Id,Cost.ink\npen,1", "cards.csv, cell B2"),
        ("Id,Script\n\npen,[GAIN: 1 ink]", "cards.csv, cell B3"),
        ("Id,Abstract,Script\npen,TRUE,[GAIN: 1 ink]", "cards.csv"),
        ("Id,Scirpt\npen,[GAIN: 1 ink]", "cards.csv"),
    ] {
        let mut editor = Editor::with(&[("ink.hex", game), ("cards.csv", sheet)]);
        editor.open("ink.hex", game);
        let why = rename(&mut editor).expect_err(sheet);
        assert!(why.contains(place), "{sheet}: {why}");
    }
    let mut editor = Editor::with(&[("ink.hex", game), ("cards.csv", "Id\npen")]);
    editor.open("ink.hex", game);
    assert_eq!(rename(&mut editor).unwrap()["changes"].as_object().unwrap().len(), 1);

    editor.desk.write("cards.csv", "Id,Script\n\npen,[DRWA: 1]");
    editor.send(lsp_server::Notification::new("workspace/didChangeWatchedFiles".into(), json!({})));
    let uri = editor.uri("cards.csv");
    let found = &editor.hear(|it| it["params"]["uri"] == uri)["params"]["diagnostics"][0];
    assert_eq!(found["range"]["start"], json!({"line": 2, "character": 0}));
    assert!(found["message"].as_str().unwrap().contains("cell B3: there is no command `DRWA`"), "{found}");
}
