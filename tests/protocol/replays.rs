use serde_json::json;

use super::support::{Client, PACK};

#[test]
fn a_recording_is_watched_and_verified() {
    let mut client = Client::of(PACK);
    client.ok(json!("New"));
    client.fails("Invalid", json!("Replay"));
    for request in [
        json!({"Record": true}),
        json!({"Act": "Start"}),
        json!({"Edit": [{"SetCounter": [{"Entity": 1}, "gold", 5]}]}),
        json!({"Begin": {"Play": [0, 2]}}),
        json!("Step"),
        json!("Resolve"),
        json!({"Act": {"Play": [0]}}),
        json!("Cancel"),
        json!({"Act": {"Play": [0]}}),
        json!({"Answer": [1]}),
        json!("Undo"),
    ] {
        client.ok(request);
    }
    let replay = client.ok(json!("Replay"))["Recorded"].take();
    let watched = client.ok(json!({"Watch": replay}))["Watched"].take();
    let actions: Vec<_> = watched.as_array().unwrap().iter().map(|told| told["action"].as_str().unwrap()).collect();
    let (start, edit, undo) = ("the encounter starts", "the host changes the game", "the host undoes an action");
    assert_eq!(actions, [start, edit, "ann plays jab at bob", "ann plays dig", undo]);
    assert_eq!(watched[3]["answers"], json!([["jab"]]));
    let verdict = json!({"ok": true, "same_content": true, "actions": 5, "difference": null});
    assert_eq!(client.ok(json!({"Verify": replay}))["Verified"], verdict);

    client.ok(json!({"Pack": ["harder", {"a.hex": PACK.replace("DAMAGE: 3", "DAMAGE: 4")}]}));
    let verdict = client.ok(json!({"With": ["harder", {"Verify": replay}]}))["Verified"].take();
    assert_eq!((&verdict["ok"], &verdict["difference"]["number"]), (&json!(false), &json!(3)));
    client.ok(json!({"Pack": ["empty", {"a.hex": ""}]}));
    client.fails("Unreadable", json!({"With": ["empty", {"Watch": replay}]}));
}

#[test]
fn a_recording_stops_while_it_can_still_be_sent() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Record": true}));
    for _ in 0..3 {
        client.0.handle(cardscript::protocol::Request::Act(cardscript::view::Action::Run(
            1,
            "[REPEAT: 10000][APPLY: 1 rust SELF][GAIN: -1 rust]".into(),
            None,
        )));
    }
    let replies = client.ok(json!("Replay"));
    assert!(replies["Warning"].as_str().unwrap().contains("stopped") && replies["Recorded"].is_object());
}
