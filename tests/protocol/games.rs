use cardscript::protocol::{Reply, Request, Waiting};
use serde_json::{Value, json};

use super::support::{Client, PACK};

fn on(game: &str, request: Value) -> Value {
    json!({"On": [game, request]})
}

#[test]
fn games_of_several_packs_run_side_by_side() {
    let mut client = Client::playing(PACK);
    let other = "Entity(hero, {Player, Health: 5}); Encounter(camp, {Sides: hero})";
    client.ok(json!({"Pack": ["small", {"a.hex": other}]}));
    client.ok(on("b", json!({"With": ["small", "New"]})));
    client.ok(json!({"As": [1, {"Act": {"Play": [0, 2]}}]}));
    // Nothing of the other game waits, and a game is set up again from its own pack.
    assert_eq!(client.ok(on("b", json!("Poll"))), json!({"Done": "Start"}));
    assert_eq!(client.ok(on("b", json!("New")))["View"]["entities"][0]["kind"], "hero");
    let games = json!([
        {"name": "b", "pack": "small", "waiting": "Start"},
        {"name": "main", "pack": "main", "waiting": {"Turn": 1}},
    ]);
    assert_eq!(client.ok(json!("Games"))["Games"], games);
    assert_eq!(client.ok(on("b", json!("Close")))["Done"], "NoGame");
    client.fails("NoGame", on("b", json!("Poll")));
    client.fails("NoGame", on("b", json!("Close")));
    assert_eq!(client.evaluate(2, "HEALTH"), "6");
}

#[test]
fn a_copy_goes_its_own_way_from_a_question_and_can_undo() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Act": {"Play": [0, 2]}}));
    client.ok(json!({"Act": {"Play": [0]}}));
    let before = client.save();
    client.ok(json!({"Copy": "try"}));
    assert_eq!(client.ok(on("try", json!("Save")))["Saved"], before);
    for request in [json!({"Answer": [0]}), json!("Undo"), json!("Undo")] {
        client.ok(on("try", request));
    }
    assert_eq!(client.ok(on("try", json!({"Evaluate": [2, "HEALTH"]})))["Evaluated"], "9");
    assert_eq!(client.save(), before);
}

#[test]
fn a_seed_that_is_left_out_comes_from_the_host() {
    let mut client = Client::of(PACK);
    let mut seed = |request| {
        client.ok(request);
        client.ok(json!({"Inspect": "Seed"}))["Inspected"].take()
    };
    let widest = u64::MAX.to_string();
    let seeds = [json!("New"), json!({"New": [null, widest]}), json!({"SetUp": {"encounter": "duel"}})].map(&mut seed);
    assert_eq!(json!(seeds), json!([1, widest, 2]));
}

#[test]
fn a_game_is_set_up_with_the_hosts_own_decks_counters_and_sides() {
    let mut client = Client::of(PACK);
    let deck = json!([{"kind": "gem", "count": 2}, {"kind": "jab", "script": "[DAMAGE: 8]", "counters": {"rust": 1}}]);
    let hero = json!({"kind": "bob", "counters": {"gold": 7, "HEALTH": 5}, "zones": {"deck": deck}});
    let setup = json!({"encounter": "duel", "leaders": [[1, hero]], "entities": [[3, {"kind": "rat"}]]});
    let entities = client.ok(json!({"SetUp": setup}))["View"]["entities"].take();
    assert_eq!(
        (client.zone(1, "deck"), client.zone(1, "hand")),
        (vec!["gem".into(), "gem".into(), "jab".into()], vec!["jab".into()])
    );
    assert_eq!(entities[1]["counters"], json!({"HEALTH": 5, "MAXHEALTH": 9, "gold": 7}));
    let jab = &entities[1]["zones"]["deck"]["Open"][2];
    assert_eq!((&jab["script"], &jab["counters"]), (&json!("[DAMAGE: 8]"), &json!({"rust": 1})));
    assert_eq!((&entities[3]["kind"], &entities[3]["side"]), (&json!("rat"), &json!(3)));
}

#[test]
fn a_faulty_setup_says_why_and_keeps_the_game() {
    let mut client = Client::playing(PACK);
    let before = client.save();
    let with = |card: Value| json!({"kind": "bob", "zones": {"deck": [card]}});
    for (code, entity, says) in [
        ("Invalid", json!({}), "either a `kind`"),
        ("Invalid", json!({"kind": "bob", "counters": {"glod": 1}}), "did you mean `gold`?"),
        ("Invalid", json!({"kind": "bob", "zones": {"dek": []}}), "did you mean `deck`?"),
        ("BadRequest", json!({"kind": "bob", "zone": {}}), "did you mean `zones`?"),
        ("Mistakes", with(json!({"kind": "jab", "script": "[DAMAG: 1]"})), "DAMAG"),
        ("TooLarge", with(json!({"kind": "jab", "count": u32::MAX})), "110000"),
    ] {
        let failure = client.fails(code, json!({"SetUp": {"entities": [[1, entity]]}}));
        assert!(failure["message"].as_str().unwrap().contains(says), "{failure}");
    }
    assert_eq!(client.save(), before);
}

#[test]
fn games_are_limited() {
    let mut client = Client::of("Entity(hero, {Player}); Encounter(camp, {Sides: hero})");
    client.ok(json!("New"));
    for name in 1..10_000 {
        assert!(matches!(client.0.handle(Request::Copy(name.to_string()))[..], [Reply::Done(Waiting::Start)]));
    }
    client.fails("TooLarge", on("more", json!("New")));
    client.ok(on("7", json!("New")));
}

#[test]
fn a_preview_says_what_it_leaves_untold() {
    let mut client = Client::playing(
        r#"Card(quick, {Script: "[DRAW: 1][DAMAGE: 6][SUMMON: imp]"})
        Card(peek, {Script: "[DRAW: 1][DAMAGE: DRAWN.COST]"})
        Entity(ann, {Player, Health: 30, Zones: {hand: [quick, peek], deck: [peek]}}); Entity(imp, {Minion, Health: 1})
        Entity(rat, {Health: 9, Intents: [{Script: "[DAMAGE: 1d4]"}]}); Encounter(pit, {Sides: [[ann], [rat, rat]]})"#,
    );
    let mut preview = |action: Value| client.ok(json!({"As": [0, {"Preview": action}]}))["Preview"].take();
    let drawn = json!([
        {"Zone": {"owner": 0, "zone": "deck", "least": 0, "most": 0}},
        {"Zone": {"owner": 0, "zone": "hand", "least": 2, "most": 2}},
    ]);
    let quick = preview(json!({"Play": [0, 1]}));
    let changes = quick["delta"].to_string();
    assert!(changes.contains(r#"{"Counter":[1,"HEALTH",3]}"#) && changes.contains(r#""Imp""#), "{changes}");
    assert_eq!((&quick["untold"], &quick["stop"], quick.get("stops_short")), (&drawn, &json!("HiddenCard"), None));
    let peek = preview(json!({"Play": [1, 1]}));
    assert_eq!((&peek["untold"], &peek["stops_short"]), (&drawn, &json!(true)));
    let health = json!([{"Counter": {"entity": 0, "counter": "HEALTH", "least": 22, "most": 28}}]);
    assert_eq!(preview(json!("EndTurn"))["untold"], health);
}
