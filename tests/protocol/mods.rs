use serde_json::{Value, json};

use super::support::{Client, PACK};

fn modded() -> (Client, Value) {
    let (mut client, mods) =
        (Client::new(), json!([["heavy", {"a.hex": "Patch(Card, jab, {Script: '[DAMAGE: 5]'})"}]]));
    client.ok(json!({"Pack": ["main", {"a.hex": PACK}, mods]}));
    client.ok(json!({"New": []}));
    client.ok(json!({"Record": true}));
    client.ok(json!({"Act": "Start"}));
    (client, mods)
}

#[test]
fn a_pack_is_loaded_and_checked_with_mods() {
    let (mut client, mods) = modded();
    assert_eq!(client.ok(json!("Legal"))["Legal"][0]["text"], "Deal 5 damage.");
    assert_eq!(client.ok(json!("Packs"))["Packs"][0]["mods"], json!(["heavy"]));
    let found = client.ok(json!({"Check": [{"a.hex": "Card(jag)"}, mods]}))["Diagnostics"].take();
    assert!(found[0].to_string().contains("heavy") && found[0]["suggestion"] == "jag", "{found}");
    client.fails("Mistakes", json!({"Pack": ["main", {"b.hex": ""}, [["m", {"a.hex": "IncludeResource('b.hex')"}]]]}));
    client.fails("TooLarge", json!({"Pack": ["main", {"a.hex": ""}, vec![json!(["m", {}]); 5000]]}));
}

#[test]
fn a_file_fails_with_its_missing_mods_unless_they_are_given_up() {
    let (mut client, _) = modded();
    let (save, replay) = (client.save(), client.ok(json!("Replay"))["Recorded"].take());
    let hero = json!({"saved": client.ok(json!({"Export": [1]}))["Exported"]});
    client.ok(json!({"Pack": ["main", {"a.hex": PACK}]}));
    for request in [
        json!({"Load": save}),
        json!({"Watch": replay}),
        json!({"Verify": replay}),
        json!({"Edit": [{"AddEntity": [3, hero]}]}),
        json!({"SetUp": {"between_fights": hero}}),
    ] {
        assert_eq!(client.fails("MissingMods", request.clone())["missing_mods"], json!(["heavy"]));
        client.fails("MissingMods", json!({"Without": [["other"], request]}));
        client.ok(json!({"Without": [["Heavy"], request]}));
    }
    client.fails("BadRequest", json!({"Without": [[], {"Without": [[], "Poll"]}]}));
}
