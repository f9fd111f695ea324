use cardscript::bots::{Greedy, Search};
use cardscript::{Action, Bot, Content, Decision, Game, Setup};
use serde_json::json;

use super::support::{Client, PACK, SAMPLES};

#[test]
fn advice_that_is_sent_back_plays_the_game_that_the_bot_would() {
    for name in SAMPLES {
        let mut client = Client::sample(name);
        client.ok(json!({"New": [null, 3]}));
        client.ok(json!({"Act": "Start"}));
        let content = Content::builder().load(format!("content/{name}")).unwrap();
        let save = |client: &mut Client| cardscript::formats::json::parse(&client.save().to_string()).unwrap();
        let (mut game, _) =
            Game::load(&content, &cardscript::formats::from_value(&save(&mut client)).unwrap()).unwrap();
        let mut bots = std::collections::BTreeMap::new();
        for _ in 0..40 {
            let bot = bots.entry(game.decider()).or_insert_with(|| Greedy::new(5));
            let Some(decision) = bot.decide(&game) else { break };
            game.decide(&decision).unwrap();
        }
        client.play(&json!("Greedy"), 40);
        let (played, _) = Game::load(&content, &cardscript::formats::from_value(&save(&mut client)).unwrap()).unwrap();
        assert_eq!(played.state(), game.state(), "{name}");
    }
}

#[test]
fn a_number_is_advised_as_its_index() {
    let mut client = Client::playing(PACK);
    client.ok(json!({"Act": {"Run": [1, "[CHOOSENUMBER: 3 6][DAMAGE: RESULT ALLFOES]"]}}));
    assert_eq!(client.ok(json!({"Advise": ["Greedy"]}))["Advice"], json!({"Answer": [3]}));
}

#[test]
fn a_bot_ends_a_turn_in_which_it_could_go_on_for_ever() {
    let mut client = Client::playing(
        "Resource(calm); Entity(hero, {Player, Health: 5, Abilities: [{Id: hum, Script: '[GAIN: 1 calm]'}]})
        Encounter(camp, {Sides: [[hero], [hero]]})",
    );
    assert_eq!(client.play(&json!("Greedy"), 101), json!({"Turn": 1}));
}

#[test]
fn a_player_is_advised_only_on_its_own_decision() {
    let mut client = Client::playing(PACK);
    client.fails("NotYours", json!({"As": [2, {"Advise": ["Random"]}]}));
    client.fails("TooLarge", json!({"As": [1, {"Advise": [{"Search": 10_001}]}]}));
    client.ok(json!({"As": [1, {"Advise": [{"Search": 20}]}]}));
    client.ok(json!({"Begin": "EndTurn"}));
    client.fails("Busy", json!({"Advise": ["Random"]}));
}

#[test]
fn a_strategy_of_the_pack_advises() {
    let mut client = Client::playing(&format!("{PACK}\nStrategy(idle, {{Tactics: [{{EndTurn}}]}})"));
    assert_eq!(client.ok(json!({"Advise": [{"Strategy": "idle"}]}))["Advice"], json!({"Act": "EndTurn"}));
    client.fails("Invalid", json!({"Advise": [{"Strategy": "idol"}]}));
}

#[test]
fn a_bot_decides_once_its_effort_is_spent() {
    let pack = "Resource(gold); Card(toil, {Script: '[REPEAT: 500][GAIN: 1 gold]'}); Card(jab, {Script: '[DAMAGE: 9]'})
        Entity(hero, {Player, Health: 5, Zones: {hand: [toil, jab]}}); Encounter(camp, {Sides: [[hero], [hero]]})";
    let mut game = Game::new(&Content::builder().load_text(pack).unwrap(), Setup::encounter("camp"), 1).unwrap();
    game.act(Action::Start).unwrap();
    let wins = Decision::Act(game.legal_actions().remove(1));
    assert_eq!(Search::new(1).iterations(u32::MAX).effort(50_000).decide(&game), Some(wins.clone()));
    assert_eq!(Greedy::new(1).decide(&game), Some(wins));
    // It has tried only the first of its options.
    assert_eq!(Greedy::new(1).effort(1).decide(&game), Some(Decision::Act(Action::EndTurn)));
}
