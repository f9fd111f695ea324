//! Accounts of an action: its story, its steps, and a test of it.

use cardscript::Content;
use serde_json::{Value, json};

use crate::support::{Client, SAMPLES};

const PACK: &str = r#"Alias(HIT, [], "[DAMAGE: 3]")
Card(jab, {Script: "[GAIN: 1 thorns] [HIT]"}); Card(gem)
Card(dig, {Script: "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: hand]"})
Status(thorns, {Triggers: [{On: DamageTaken, Script: "[LOSEHEALTH: STACKS SOURCE]"}]})
Entity(ann, {Player, Health: 9, Zones: {hand: [jab, dig], deck: [gem, jab]}})
Entity(bob, {Player, Health: 9, Counters: {thorns: 2}})
Encounter(duel, {Sides: [[ann], [bob]]})
"#;

fn jab() -> Value {
    json!({"Act": {"Play": [0, 1]}})
}

#[test]
fn each_step_says_where_it_is_written_and_what_led_to_it() {
    let mut client = Client::playing(PACK);
    let (before, moments) = (client.save(), client.ok(json!({"Explain": [jab()]}))["Explained"].take());
    let written = |moment: &Value| {
        let [line, from, to] =
            ["line", "column", "end_column"].map(|it| moment["region"][it].as_u64().unwrap() as usize);
        &PACK.lines().nth(line - 1).unwrap()[from - 1..to - 1]
    };
    let mut moment = moments.as_array().unwrap().iter().find(|it| it["text"] == "Ann: Health 9 → 7").unwrap();
    let mut chain = vec![written(moment)];
    while let Some(outer) = moment["within"].as_u64() {
        moment = &moments[outer as usize];
        chain.push(written(moment));
    }
    assert_eq!(chain, ["[LOSEHEALTH: STACKS SOURCE]", "[LOSEHEALTH: STACKS SOURCE]", "thorns", "[HIT]", "jab"]);
    assert!(moments.as_array().unwrap().iter().any(|it| it["window"] == "DamageTaken"));
    assert_eq!(client.save(), before);
}

#[test]
fn a_story_names_causes_and_keeps_secrets() {
    let mut client = Client::playing(PACK);
    let story = client.ok(json!({"Narrate": [[jab()], 1]}))["Story"].take();
    assert_eq!(story["passages"][0]["head"], "Ann plays Jab on Bob");
    let thorns = json!({"subject": "Ann", "text": "Health 9 → 7", "by": ["Thorns"]});
    assert!(story["passages"][0]["parts"].as_array().unwrap().contains(&thorns), "{story}");

    let dig = json!([{"Act": {"Play": [1]}}, {"Answer": [1]}]);
    let mut read_by = |reader| client.ok(json!({"Narrate": [dig, reader]}))["Story"].to_string();
    assert!(read_by(0).contains("Gem") || read_by(0).contains("Jab"));
    assert!(!read_by(1).contains("Gem") && !read_by(1).contains("Jab"), "{}", read_by(1));
}

#[test]
fn no_player_may_look_ahead_and_decisions_must_be_sound() {
    let mut client = Client::playing(PACK);
    for request in [json!({"Narrate": [[jab()], 0]}), json!({"Explain": [jab()]}), json!({"WriteTest": [jab()]})] {
        client.fails("NotYours", json!({"As": [0, request]}));
    }
    client.fails("Invalid", json!({"Explain": []}));
    client.fails("NotInHand", json!({"Explain": [{"Act": {"Play": [7]}}]}));
    client.fails("NoQuestion", json!({"Narrate": [[jab(), {"Answer": [0]}]]}));
    client.fails("Invalid", json!({"Narrate": [[jab()], 9]}));
    client.fails("TooLarge", json!({"Explain": vec![json!({"Act": "EndTurn"}); 5001]}));
}

#[test]
fn a_long_action_is_explained_by_its_beginning() {
    let pack = PACK.replace("[GAIN: 1 thorns] [HIT]", "<[REPEAT: 900][GAIN: 1 thorns][GAIN: 1 thorns]>[HIT]");
    let moments = Client::playing(&pack).ok(json!({"Explain": [jab()]}))["Explained"].take();
    assert_eq!((moments.as_array().unwrap().len(), &moments[2000]["kind"]), (2001, &json!("Cut")));
}

#[test]
fn a_written_test_passes_and_has_a_name_of_its_own() {
    let mut pack = PACK.to_owned();
    for _ in 0..2 {
        pack += Client::playing(&pack).ok(json!({"WriteTest": [jab()]}))["Written"].as_str().unwrap();
    }
    let content = Content::builder().load_text(&pack).unwrap();
    let tests: Vec<_> = content.tests().map(|test| (test.name(), test.run().is_ok())).collect();
    assert_eq!(tests, [("jab as played", true), ("jab as played 2", true)]);
}

#[test]
fn each_action_of_each_sample_has_its_story_and_its_steps() {
    for name in SAMPLES {
        let mut client = Client::sample(name);
        client.ok(json!({"New": [null, 2]}));
        let (mut decisions, mut next, mut player) = (Vec::new(), json!({"Act": "Start"}), Value::Null);
        for _ in 0..25 {
            if next.get("Act").is_some() {
                client.ok(json!({"Copy": "before"}));
                decisions.clear();
            }
            decisions.push(next.clone());
            let status = client.ok(if player.is_null() { next } else { json!({"As": [player, next]}) })["Done"].take();
            let story = client.ok(json!({"On": ["before", {"Narrate": [decisions, player]}]}))["Story"].take();
            assert_eq!(story["verdict"].is_string(), status == "Over", "{name}");
            let moments = client.ok(json!({"On": ["before", {"Explain": decisions}]}))["Explained"].take();
            for statement in moments.as_array().unwrap().iter().filter(|it| it["kind"] == "Statement") {
                assert!(statement["region"]["file"].as_str().is_some_and(|it| it.ends_with(".hex")), "{statement}");
            }
            let Some(waited_for) = status.get("Turn").or(status.get("Answer")) else { break };
            player = waited_for.clone();
            next = client.ok(json!({"As": [player, {"Advise": ["Random", 5]}]}))["Advice"].take();
        }
    }
}
