//! Mods over their pack, and the ids that a rename leaves behind.

use serde_json::{Value, json};

use super::Editor;

const GAME: (&str, &str) = ("game/a.hex", "Resource(ink)\nCard(pen, {Script: '[GAIN: 1 ink]'})");
const WET: (&str, &str) =
    ("mods/wet/a.hex", "Card(mop, {Cost: {ink: 1}})\nPatch(Card, pen, {Script: '[GAIN: 2 ink]'})");
const DRY: (&str, &str) = ("dry.hex", "Card(rag, {Base: mop})");

fn stacked() -> Editor {
    let options = json!({"modsOver": "game", "mods": ["mods/wet", "./dry.hex"]});
    Editor::started(&[], json!({"initializationOptions": options}), &[GAME, WET, DRY])
}

/// Each of those files after the edits, which come last first.
fn edited<const N: usize>(editor: &Editor, renamed: &Value, files: [(&str, &str); N]) -> [String; N] {
    files.map(|(file, text)| {
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        for edit in renamed["changes"][editor.uri(file)].as_array().into_iter().flatten() {
            let [line, start, end] = [("start", "line"), ("start", "character"), ("end", "character")]
                .map(|(end, unit)| edit["range"][end][unit].as_u64().unwrap() as usize);
            lines[line].replace_range(start..end, edit["newText"].as_str().unwrap());
        }
        lines.join("\n")
    })
}

#[test]
fn a_mod_knows_the_names_beneath_it_and_none_above() {
    let mut editor = stacked();
    assert_eq!([editor.open(DRY.0, DRY.1), editor.open(WET.0, WET.1)], [json!([]), json!([])]);
    assert_eq!(editor.ask("definition", WET.0, 0, 19, "").unwrap()["uri"], editor.uri(GAME.0));
    let found = editor.open(GAME.0, &format!("{}\nCard(quill, {{Base: mop}})", GAME.1));
    assert_eq!(Vec::from_iter(found.as_array().unwrap().iter().map(|it| &it["range"]["start"]["line"])), [2]);
}

#[test]
fn the_arguments_name_a_mod_of_the_starter_game() {
    let text = "Card(venom_x, {Cost: {energy: 1}, Script: '[APPLY: 1 poison FOE]'})";
    let mut editor = Editor::started(&["--mod", "mine"], json!({}), &[("mine/a.hex", text)]);
    assert_eq!(editor.open("mine/a.hex", text), json!([]));
    assert!(editor.ask("rename", "mine/a.hex", 0, 23, "zest").unwrap_err().contains("lies over"));
    assert!(editor.ask("rename", "mine/a.hex", 0, 6, "venom_y").is_ok());
}

#[test]
fn a_rename_reaches_up_into_mods_and_never_down() {
    let mut editor = stacked();
    editor.open(GAME.0, GAME.1);
    editor.open(WET.0, WET.1);
    for (file, line, column, old) in [(GAME.0, 0, 10, "ink"), (GAME.0, 1, 6, "pen"), (WET.0, 0, 6, "mop")] {
        let renamed = editor.ask("rename", file, line, column, "new").unwrap();
        assert_eq!(edited(&editor, &renamed, [GAME, WET, DRY]), [GAME, WET, DRY].map(|it| it.1.replace(old, "new")));
    }
    assert!(editor.ask("rename", WET.0, 0, 19, "dye").unwrap_err().contains("lies over"));
    assert!(editor.ask("rename", GAME.0, 1, 6, "rag").unwrap_err().contains("taken"));
}

#[test]
fn a_rename_keeps_the_old_id() {
    for (always, before, after) in [
        (true, "Card(@)", "Card(new, {FormerIds: [old]})"),
        (true, "Card(@,)", "Card(new, {FormerIds: [old]},)"),
        (true, "Zone(@, {})", "Zone(new, {FormerIds: [old]})"),
        (true, "Entity(@, {Player,}) # é", "Entity(new, {Player, FormerIds: [old],}) # é"),
        (true, "Card(@, {Upgrade: old})", "Card(new, {Upgrade: new, FormerIds: [old]})"),
        (true, "Alias(@, [], '')", "Alias(new, [], '', {FormerIds: [old]})"),
        (
            true,
            "Rule(r, {Abilities: [{Id: @, Script: ''}]})",
            "Rule(r, {Abilities: [{Id: new, Script: '', FormerIds: [old]}]})",
        ),
        (true, "Resource(r, {Values: [@]})", "Resource(r, {Values: [new]})"),
        (false, "Card(@)", "Card(new)"),
        (false, "Card(@, {FormerIds: []})", "Card(new, {FormerIds: [old]})"),
        (false, "Card(@, {former_ids: first})", "Card(new, {former_ids: [first, old]})"),
        (false, "Card(@, {FormerIds: [first]})", "Card(new, {FormerIds: [first, old]})"),
        (false, "Card(@, {FormerIds: [NEW, first]})", "Card(new, {FormerIds: [old, first]})"),
        (false, "Card(@); Zone(z, {FormerIds: [old]})", "Card(new); Zone(z, {FormerIds: [old]})"),
    ] {
        let file = ("a.hex", &*before.replace('@', "old"));
        let mut editor = Editor::started(&[], json!({"initializationOptions": {"formerIds": always}}), &[file]);
        editor.open(file.0, file.1);
        let renamed = editor.ask("rename", file.0, 0, before.find('@').unwrap() as u32, "new").expect(before);
        assert_eq!(edited(&editor, &renamed, [file]), [after]);
    }
}

#[test]
fn where_it_cannot_the_editor_is_told() {
    let file = ("a.hex", "Card(pen, {Tags: [wet]})");
    let mut editor = Editor::started(&[], json!({"initializationOptions": {"formerIds": true}}), &[file]);
    editor.open(file.0, file.1);
    let at = json!({"line": 0, "character": 19});
    let params = json!({"textDocument": {"uri": editor.uri(file.0)}, "position": at, "newName": "damp"});
    editor.send(lsp_server::Request::new(7.into(), "textDocument/rename".into(), params));
    let told = editor.hear(|it| it["method"] == "window/showMessage" || it["id"] == 7);
    assert!(told["params"]["message"].as_str().unwrap().starts_with("Add `wet` to the `FormerIds` of `damp`"));
}
