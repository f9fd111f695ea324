//! A game's own data, and its commands' questions and failures.

use cardscript::Content;
use cardscript::command::{CommandError, GameData, Next, Op, Spec};
use cardscript::protocol::Server;
use serde_json::{Value, json};

use crate::support::{Client, PACK};

/// In Ann's first turn. `map` is open, and `vault` is not.
fn dungeon(data: Value) -> Client {
    let walk = Spec::new("WALK").handler(|cx| match cx.stage() {
        0 => Next::Call(Op::choose_option(cx.me(), ["Left", "Right"]).prompt("Which way?")),
        _ => Next::Last(Op::set_data(("map", "room"), cx.last())),
    });
    let builder = Content::builder()
        .data(GameData::new("map", "{room: 0}".parse::<cardscript::state::Data>().unwrap()).open())
        .data(GameData::new("vault", 9))
        .command(walk)
        .command(Spec::new("WALL").handler(|_| Next::Fail(CommandError::new("walled", "there is a wall").open())))
        .command(Spec::new("TRAP").handler(|_| Next::Fail(CommandError::new("trapped", "the vault is trapped"))))
        .command(Spec::new("BUG").handler(|_| -> Next { panic!("oh") }));
    let mut client = Client(Server::new(builder, || 1));
    let cards = r#"Card(wall, {Script: "[WALL]"}); Card(trap, {Script: "[TRAP]"}); Card(bug, {Script: "[BUG]"})"#;
    let pack = format!("{} {cards}", PACK.replace("[jab, dig, dear]", "[wall, trap, bug]"));
    for request in [json!({"Codes": true}), json!({"Pack": ["main", {"pack.hex": pack}]})] {
        client.ok(request);
    }
    client.ok(json!({"SetUp": {"encounter": "duel", "data": data}}));
    client.ok(json!({"Act": "Start"}));
    client
}

fn seen_by(client: &mut Client, request: Value) -> Value {
    client.ok(request)["View"]["data"].take()
}

#[test]
fn a_host_sets_up_reads_and_edits_the_data_and_a_player_sees_only_what_is_open() {
    let mut client = dungeon(json!({"notes": {"scale": 1.5, "trail": [1, 2]}}));
    let edits = json!([
        {"SetData": [["notes", "trail", 2], null]},
        {"RemoveData": ["notes", "trail", 0]},
        {"SetData": [["map", "room"], 7]},
    ]);
    client.ok(json!({"As": [1, "View"]}));
    client.ok(json!({"Edit": edits}));
    let told = client.ok(json!({"As": [1, "Poll"]}))["Delta"].take();
    assert_eq!(told[0]["changes"], json!([{"DataSet": [["map", "room"], 7]}]));
    let all = json!({"map": {"room": 7}, "notes": {"scale": 1.5, "trail": [2, null]}, "vault": 9});
    assert_eq!(seen_by(&mut client, json!("View")), all);
    assert_eq!(seen_by(&mut client, json!({"As": [1, "View"]})), json!({"map": {"room": 7}}));
    assert_eq!(client.ok(json!({"Inspect": "Data"}))["Inspected"], all);

    let save = client.save();
    client.ok(json!({"EditInspected": [{"Set": ["Data.notes.scale", 0.25]}]}));
    assert_eq!(client.ok(json!({"Inspect": "Data.notes.scale"}))["Inspected"], 0.25);
    client.fails("Invalid", json!({"Edit": [{"RemoveData": ["map"]}, {"SetData": [["vault", "gold"], 1]}]}));
    client.fails("NotYours", json!({"As": [1, {"Edit": [{"RemoveData": ["map"]}]}]}));
    client.ok(json!("Undo"));
    assert_eq!(seen_by(&mut client, json!("View")), all);
    assert_eq!(seen_by(&mut client, json!({"Load": save})), all);
}

#[test]
fn a_handlers_question_has_its_words() {
    let mut client = dungeon(json!({}));
    let question = client.ok(json!({"Act": {"Run": [1, "[WALK]"]}}))["Question"].take();
    assert_eq!((&question["prompt"], &question["options"]), (&json!("Which way?"), &json!(["Left", "Right"])));
    client.ok(json!({"Answer": [1]}));
    assert_eq!(seen_by(&mut client, json!("View"))["map"], json!({"room": 2}));
}

#[test]
fn a_failed_command_has_its_code_as_far_as_the_sender_may_know_it() {
    let mut client = dungeon(json!({}));
    let before = client.save()["Save"][1]["State"].take();
    for (card, name, code, is_open) in
        [(0, "WALL", "walled", true), (1, "TRAP", "trapped", false), (2, "BUG", "panic", false)]
    {
        let (play, whole) = (json!({"Act": {"Play": [card]}}), json!({"name": name, "code": code}));
        assert_eq!(client.fails("Command", play.clone())["command"], whole);
        let heard = client.fails("Command", json!({"As": [1, play]}));
        assert_eq!(heard["command"], if is_open { whole } else { json!({"name": "", "code": "hidden"}) });
        assert_eq!(heard["message"], if is_open { "there is a wall" } else { "the action could not be carried out" });
    }
    assert!(before.is_object() && client.save()["Save"][1]["State"] == before);
}
