use serde_json::json;

use super::support::{Client, PACK, SAMPLES};

#[test]
fn edits_are_made_in_order_heard_by_players_and_undone_as_one() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"As": [2, "Poll"]}));
    let before = client.ok(json!("Inspect"))["Inspected"].take();
    client.ok(json!({"Edit": [
        {"AddEntity": [2, {"kind": "rat"}]},
        {"SetCounter": [{"Entity": 3}, "gold", 500]},
        {"AddCard": [2, "hand", {"kind": "gem", "count": 2}]},
        {"RemoveCard": [2, "hand", 0]},
        {"MoveCard": [[1, "hand", 0], 2, "hand", "Top"]},
        {"SetScript": [[2, "hand", 0], "[DAMAGE: 7]"]},
        {"SetCounter": [{"Card": [2, "hand", 0]}, "rust", 2]},
    ]}));
    assert!(client.ok(json!({"As": [2, "Poll"]}))["Delta"].to_string().contains("Entered"));
    assert_eq!(client.zone(2, "hand"), ["jab", "gem", "gem"]);
    let jab = client.ok(json!("View"))["View"]["entities"][2]["zones"]["hand"]["Open"][0].take();
    assert_eq!((&jab["script"], &jab["counters"]), (&json!("[DAMAGE: 7]"), &json!({"rust": 2})));
    assert_eq!((client.evaluate(3, "gold / 2"), client.evaluate(3, "gold = 99")), (json!("49.5"), json!("1")));
    client.ok(json!("Undo"));
    assert_eq!(client.ok(json!("Inspect"))["Inspected"], before);
}

#[test]
fn a_place_in_a_stacked_zone_is_a_pile() {
    let mut client = Client::playing(PACK);
    let add = |kind| json!({"AddCard": [0, "shop", {"kind": kind, "count": 2}]});
    let buy = json!({"MoveCard": [[0, "shop", 1], 2, "discard"]});
    client.ok(json!({"Edit": [add("gem"), add("jab"), buy, buy]}));
    assert_eq!((client.zone(0, "shop"), client.zone(2, "discard")), (vec!["jab".into()], vec!["gem".to_owned(); 2]));
}

#[test]
fn one_faulty_edit_undoes_those_before_it() {
    let mut client = Client::playing(PACK);
    let before = client.save();
    for (code, edit) in [
        ("Invalid", json!({"RemoveCard": [2, "hand", 1]})),
        ("Invalid", json!({"RemoveCard": [2, "hand"]})),
        ("Invalid", json!({"RemoveCard": [9, "hand", 0]})),
        ("Invalid", json!({"AddEntity": [0, {"kind": "rat"}]})),
        ("Mistakes", json!({"SetScript": [[2, "hand", 0], "[OOPS]"]})),
    ] {
        client.fails(code, json!({"Edit": [{"SetCounter": [{"Entity": 1}, "gold", 5]}, edit]}));
        assert_eq!(client.ok(json!("Save")), json!({"Saved": before, "Done": {"Turn": 1}}));
    }
}

#[test]
fn the_inspectors_tree_is_patched_by_path() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"EditInspected": [
        {"Set": ["Entities.2.Counters.rust", 3]},
        {"Set": ["Entities.2.Zones.exile", [{"Kind": "gem"}]]},
        {"Remove": "Entities.1.Zones.hand.0"},
        {"Set": ["Entities.2.Kind", "rat"]},
    ]}));
    assert_eq!(client.ok(json!({"Inspect": "entities.2.counters"}))["Inspected"], json!({"rust": 3}));
    assert_eq!(client.zone(1, "hand"), ["dig", "dear"]);
    assert_eq!(client.evaluate(2, "COUNT(exile) = 1 AND SELF IS rat"), "1");
    client.fails("Invalid", json!({"EditInspected": [{"Set": ["Seed", 4]}]}));
    client.fails("Invalid", json!({"Inspect": "Entities.9"}));
}

#[test]
fn a_whole_tree_that_is_handed_back_changes_nothing() {
    for name in SAMPLES {
        let mut client = Client::sample(name);
        client.ok(json!("New"));
        client.ok(json!({"Act": "Start"}));
        for _ in 0..6 {
            if client.play(&json!("Random"), 7).get("Turn").is_some() {
                let tree = client.ok(json!("Inspect"))["Inspected"].take();
                client.ok(json!({"EditInspected": [{"Set": ["", tree]}]}));
                assert_eq!(client.ok(json!("Inspect"))["Inspected"], tree, "{name}");
            }
        }
    }
}
