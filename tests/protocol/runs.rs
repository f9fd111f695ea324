use serde_json::{Value, json};

use super::support::Client;

const PACK: &str = r#"
    Resource(gold, {Lasting}); Resource(edge, {Lasting}); Status(rage); Card(wound); Card(gem)
    Card(axe, {Script: "[GAIN: 1 edge THIS][GAIN: 1 rage][GENERATECARD: wound][MOVE: hand][DAMAGE: 9]"})
    Card(pick, {Script: "[SETTARGET: FOE][MAY][DAMAGE: 1]"})
    Status(idol, {Lasting, Triggers: [{On: CardMoved, To: deck, Script: "[GAIN: 5 gold]"}]})
    Rule(power, {For: Players, Abilities: [{Id: rest, Script: "[HEAL: 1]"}, {Id: pray, Script: "[MAY][HEAL: 2]"}]})
    Entity(hero, {Player, Health: 30, Counters: {idol: 1}}); Entity(rat, {Health: 9})
    Encounter(cellar, {Sides: [[hero], [rat]]}); Encounter(nest, {Sides: [[hero], [rat, rat]]})
"#;

fn fight(encounter: &str) -> Client {
    let mut client = Client::of(PACK);
    let hand = json!([{"kind": "axe", "key": "father's", "count": 2}, {"kind": "pick"}]);
    client.ok(json!({"SetUp": {"encounter": encounter, "leaders": [[1, {"kind": "hero", "zones": {"hand": hand}}]]}}));
    client.ok(json!({"Act": "Start"}));
    client
}

fn export(client: &mut Client, counters: Value) -> Value {
    client.ok(json!({"Export": [0, counters]}))["Exported"].take()
}

/// Patches the pack, and opens the game with it.
fn reload(client: &mut Client) -> Value {
    let save = client.save();
    client.ok(json!({"Pack": ["main", {"pack.hex": format!("{PACK}\nCard(new)")}]}));
    client.ok(json!({"Load": save}))
}

#[test]
fn a_hero_goes_from_a_fight_through_a_reward_to_the_next() {
    let mut client = fight("cellar");
    assert_eq!(client.ok(json!({"Act": {"Play": [0]}}))["Done"], "Over");
    assert_eq!(export(&mut client, json!(["rage"]))["SavedEntity"][1]["Counters"], json!([["rage", 1]]));

    let hero = export(&mut client, Value::Null);
    assert_eq!(client.ok(json!({"SetUp": {"between_fights": {"saved": hero}}}))["Done"], json!({"Turn": 0}));
    client.fails("NoTurn", json!({"Act": "Start"}));
    client.ok(json!({"Act": {"Run": [0, "[MAY][GENERATECARD: gem][MOVE: deck]"]}}));
    let dropped = reload(&mut client)["Dropped"].take();
    assert_eq!(client.ok(json!({"Act": dropped}))["Done"], json!({"Answer": 0}));
    client.ok(json!({"As": [0, {"Answer": [0]}]}));

    let hero = export(&mut client, Value::Null);
    client.ok(json!({"SetUp": {"encounter": "cellar", "leaders": [[1, {"saved": hero}]]}}));
    assert_eq!([client.zone(0, "hand"), client.zone(0, "deck")].concat(), ["axe", "axe", "pick", "gem"]);
    assert_eq!(client.evaluate(0, "gold = 5 AND rage = 0 AND hand.edge = 1"), "1");
    assert_eq!(client.ok(json!({"Find": [0, "father's"]}))["Found"], json!([0, "hand", 0]));
}

#[test]
fn keys_are_the_hosts_alone_and_follow_their_cards() {
    let mut client = fight("cellar");
    client.ok(json!({"Edit": [{"SetKey": [[0, "hand", 2], "mother's"]}]}));
    client.fails("Invalid", json!({"Edit": [{"SetKey": [[0, "hand", 1], "mother's"]}]}));
    client.ok(json!({"Act": {"Run": [0, "[CARDTARGET: hand 1][MOVE: hand FOE]"]}}));
    let keys = json!([[[0, "hand", 0], "#2"], [[0, "hand", 1], "mother's"], [[1, "hand", 0], "father's"]]);
    assert_eq!(client.ok(json!("Keys"))["Keys"], keys);
    let found = [0, 1].map(|owner| client.ok(json!({"Find": [owner, "father's"]}))["Found"].take());
    assert_eq!(found, [json!([1, "hand", 0]), Value::Null]);

    for request in [json!("Keys"), json!({"Find": [0, "#2"]}), json!({"Export": [0]})] {
        client.fails("NotYours", json!({"As": [0, request]}));
    }
    for request in ["View", "Legal"] {
        assert!(!client.ok(json!({"As": [0, request]})).to_string().contains("ther's"));
    }
}

#[test]
fn each_kind_of_action_that_a_save_drops_comes_back_as_it_was_sent() {
    for action in
        [json!({"Play": [2]}), json!({"Play": [2, 2]}), json!({"Use": [1]}), json!({"Run": [1, "[DAMAGE: 1]", 0]})]
    {
        let mut client = fight("nest");
        client.ok(json!({"Begin": action}));
        assert_eq!(reload(&mut client)["Dropped"], action);
        assert_eq!(reload(&mut client).get("Dropped"), None);
    }
}

#[test]
fn a_setup_that_cannot_be_is_refused() {
    let mut client = fight("cellar");
    client.fails("Invalid", json!({"Export": [0, ["golf"]]}));
    client.fails("Invalid", json!({"SetUp": {"encounter": "cellar", "between_fights": {"kind": "hero"}}}));
    client.fails("Invalid", json!({"SetUp": {"between_fights": {"kind": "hero"}, "leaders": [[1, {"kind": "rat"}]]}}));
    client.fails("Invalid", json!({"Edit": [{"AddCard": [0, "deck", {"kind": "gem", "key": "#x"}]}]}));

    client.ok(json!({"Act": {"Run": [0, "[KILL: SELF]"]}}));
    let dead = export(&mut client, Value::Null);
    assert_eq!(dead["SavedEntity"][1]["Dead"], true);
    client.fails("Invalid", json!({"SetUp": {"between_fights": {"saved": dead}}}));
    client.ok(json!({"SetUp": {"between_fights": {"saved": dead, "counters": {"HEALTH": 1}}}}));
    assert_eq!(client.ok(json!({"SetUp": {"between_fights": {"kind": "rat"}}}))["Done"], "Run");
}
