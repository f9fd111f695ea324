//! Experiments that several servers share.

use cardscript::Content;
use cardscript::simulation::Experiment;
use serde_json::{Value, json};

use crate::support::Client;

const PACK: &str = r#"
    Card(jab, {Numbers: {damage: 2}, Script: "[DAMAGE: damage + 1d3]"}); Card(gem)
    Status(jab_marks, {Numbers: {most: 3}}); Strategy(eager, {Tactics: [{Play: jab}]})
    Rule(turn, {For: Players, Triggers: [{On: OwnerStartsTurn, Script: "[DRAW: 1]"}]})
    Entity(hero, {Player, Health: 9, Zones: {deck: [jab, jab, gem]}})
    Entity(rat, {Health: 11, Intents: [{Script: "[DAMAGE: 3]"}]})
    Encounter(cellar, {Sides: [[hero], [rat]]})
"#;

fn report(plan: &Value) -> Value {
    let mut clients = [(); 3].map(|()| Client::drafting(PACK));
    let [mut progress, ..] = clients.each_mut().map(|it| it.ok(json!({"Experiment": plan}))["Progress"].take());
    while let Some(next) = progress["next"].as_object().cloned() {
        let [start, end] = ["start", "end"].map(|it| next["games"][it].as_u64().unwrap());
        for (client, [start, end]) in [(1, [start + 1, end]), (2, [start, start + 1])] {
            let batch = json!({"games": {"start": start, "end": end}, "versions": next["versions"]});
            let results = clients[client].ok(json!({"Simulate": batch}))["Simulated"].take();
            progress = clients[0].ok(json!({"Merge": [results]}))["Progress"].take();
        }
    }
    progress["report"].take()
}

#[test]
fn the_report_is_that_of_one_process() {
    let sweep = json!({"games": 9, "sweep": "jab.damage=1..3"});
    for plan in [json!({"games": 1}), json!({"games": 30, "seed": 4}), json!({"games": 30, "rank": true}), sweep] {
        let read = serde_json::from_value(plan.clone()).unwrap();
        let alone = Experiment::new(read, Content::builder(), |it| it.load_text(PACK)).unwrap().run().unwrap();
        // By way of text, so that both have lost the same digits.
        let alone: Value = serde_json::from_str(&serde_json::to_string(&alone).unwrap()).unwrap();
        assert_eq!(report(&plan), alone, "{plan}");
    }
}

#[test]
fn each_variable_can_be_swept() {
    let mut client = Client::drafting(PACK);
    client.ok(json!("LoadDraft"));
    let named = client.ok(json!("PlanNames"))["PlanNames"].take();
    assert_eq!(named["strategies"], json!(["eager"]));
    let names: Vec<_> = named["numbers"].as_array().unwrap().iter().map(|it| it[0].as_str().unwrap()).collect();
    assert_eq!(names, ["jab.damage", "status.jab_marks.most"]);
    names.iter().for_each(|name| drop(client.ok(json!({"Experiment": {"sweep": format!("{name}=1..2")}}))));
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let batch = |end: u64| json!({"Simulate": {"games": {"start": 0, "end": end}, "versions": []}});
    let (mut client, mut other) = (Client::drafting(PACK), Client::drafting(PACK));
    client.fails("Invalid", batch(1));
    client.fails("Invalid", json!({"Experiment": {"time": 5, "bots": ["search"]}}));
    client.fails("Invalid", json!({"Experiment": {"encounter": "attic"}}));
    Client::drafting("Card(").fails("Mistakes", json!({"Experiment": {}}));

    client.ok(json!({"Experiment": {"seed": 1}}));
    other.ok(json!({"Experiment": {"seed": 2}}));
    client.fails("TooLarge", batch(10_001));
    let (own, foreign) = (client.ok(batch(2))["Simulated"].take(), other.ok(batch(2))["Simulated"].take());
    for parts in [json!([foreign]), json!([own, foreign]), json!([own, "{"])] {
        client.fails("Invalid", json!({"Merge": parts}));
    }
    assert_eq!(client.ok(json!({"Merge": [own]}))["Progress"]["report"]["games"], 2);
}
