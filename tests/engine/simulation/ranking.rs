//! What each card is worth.

use cardscript::simulation::{Plan, Report, Results};

use super::{FIGHT, experiment, plan, ranked, refusal, run, words};

/// Two piles that run out close the shop, and so does the lack of a `bell`.
const SHOP: &str = r#"
    Resource(acres)
    Zone(market, {Shared, Stacked})
    Settings({Score: "OWNED.acres", RoundLimit: 20})
    Rule(trade, {For: Game,
        Abilities: [{Id: buy, In: [market], PerTurn: 1, Script: "[MOVE: discard][ENDTURN]"}],
        Triggers: [{On: OwnerEndsTurn, If: "EMPTYPILES(market) >= 1 OR market IS NOT bell", Script: "[ENDGAME]"}],
    })
    Card(bell)
    Card(hut, {Tags: [land], Counters: {acres: 1}})
    Card(farm, {Tags: [land], Counters: {acres: 5}})
    Card(manor, {Tags: [land], Counters: {acres: 9}})
    Card(purse)
    Entity(buyer, {Player, Zones: {deck: [purse]}})
    Encounter(fair, {Sides: [[buyer], [buyer]], Table: {Zones: {market: {bell: 3, hut: 9, farm: 3}}}})
    Strategy(rich, {Tactics: [{Use: buy, Card: land, Prefer: "THIS.acres"}]})
    Strategy(poor, {Tactics: [{Use: buy, Card: hut}]})
"#;

fn ranking(bots: &[&str], games: u64) -> Plan {
    Plan { rank: true, ..plan(bots, games) }
}

fn order(report: &Report) -> Vec<&str> {
    report.rank.iter().flatten().map(|it| it.card.as_str()).collect()
}

fn unranked(report: &Report) -> Vec<String> {
    report.unranked.iter().map(|it| format!("{}: {}", it.card, it.why)).collect()
}

#[test]
fn a_card_that_is_too_strong_comes_first_and_a_curse_last() {
    let report = run(FIGHT, ranking(&["eager"], 480));
    let [venom, pebble, hex] = ["venom", "pebble", "hex"].map(|card| ranked(&report, card));
    assert_eq!([order(&report)[0], order(&report)[3]], ["venom", "hex"]);
    assert!(venom.low > 0.2 && hex.high < -0.1, "{venom:?}\n{hex:?}");
    assert!(hex.health_left.unwrap().high < 0.0 && venom.foes_health_left.unwrap().high < 0.0);
    assert!(pebble.effect == 0.0 && (-0.02..0.0).contains(&pebble.low) && pebble.high > 0.0);
    assert!(pebble.health_left.is_some_and(|it| it.value == 0.0 && it.low < 0.0));
    // Games go where the order is in doubt.
    assert_eq!([hex.games, pebble.games, report.games], [120, 480, 480]);
}

#[test]
fn an_effect_is_the_difference_from_a_run_with_that_deck() {
    let wins = |plan| run(FIGHT, plan).wins as f64 / 50.0;
    let (plain, rank) = (plan(&["eager"], 50), run(FIGHT, ranking(&["eager"], 50)));
    let without = wins(Plan { remove: words(&["jab", "jab"]), ..plain.clone() });
    assert!((ranked(&rank, "jab").effect - (wins(plain.clone()) - without)).abs() < 1e-9);

    let adding = run(FIGHT, Plan { rank_adding: Some("loot".into()), ..plain.clone() });
    let with = wins(Plan { add: words(&["hex"]), ..plain.clone() });
    assert!((ranked(&adding, "hex").effect - (with - wins(plain))).abs() < 1e-9);
    assert_eq!(order(&adding), ["venom", "jab", "hex"]);
}

#[test]
fn where_every_game_goes_one_way_the_order_is_by_health() {
    for (old, new) in [("Health: 24", "Health: 240"), ("Health: 26", "Health: 260")] {
        let report = run(&FIGHT.replace(old, new), ranking(&["eager"], 30));
        assert!(report.rank.iter().flatten().all(|it| it.effect == 0.0));
        assert_eq!([order(&report)[0], order(&report)[3]], ["venom", "hex"]);
    }
}

#[test]
fn a_pile_that_is_taken_away_is_not_an_empty_one() {
    let report = run(SHOP, ranking(&["rich", "poor"], 4));
    // The farms run out in round 3. Without them the huts do in round 5, with 5 for side 1.
    let farm = ranked(&report, "farm");
    assert_eq!([farm.rounds, farm.score].map(|it| it.unwrap().value), [3.0 - 5.0, 15.0 - 5.0]);
    assert_eq!(order(&report), ["farm", "hut"]);
    assert_eq!(unranked(&report), ["bell: without it, every game ends in its first round"]);
    assert_eq!(order(&run(SHOP, Plan { rank_in: words(&["deck"]), ..ranking(&["rich"], 1) })), ["purse"]);
}

#[test]
fn a_market_gains_a_whole_pile() {
    let report = run(SHOP, Plan { rank_adding: Some("land".into()), ..plan(&["rich", "poor"], 4) });
    assert_eq!(["manor", "farm"].map(|card| ranked(&report, card).score.unwrap().value), [27.0 - 15.0, 15.0 - 5.0]);
    assert!(report.notes.is_empty() && run(SHOP, ranking(&["rich"], 1)).notes[0].contains("every side plays alike"));
}

#[test]
fn a_card_without_which_games_do_not_end_has_no_figure() {
    let endless = experiment(SHOP, ranking(&["poor"], 1000)).unwrap();
    let trial = endless.next(&Results::default()).unwrap().unwrap();
    let results = endless.play(&trial, trial.games.clone());
    let why = unranked(&endless.report(&results).unwrap());
    assert!(why.contains(&"hut: without it, most games run to the RoundLimit".to_owned()), "{why:?}");
    // Only a few games are spent on finding that out.
    assert_eq!(trial.games, 0..12);
    assert_eq!(Vec::from_iter(endless.next(&results).unwrap().unwrap().versions), ["farm"]);

    let pack = r#"Zone(pocket, {Limit: 1})
        Settings({StepLimit: 50})
        Rule(maze, {Triggers: [{On: OwnerEndsTurn, Script: "[REPEAT: 99][DRAW: 1]"}]})
        Card(key, {Tags: [tool], Script: "[WIN]"})
        Entity(hero, {Player, Zones: {hand: [key], pocket: [key]}})
        Encounter(cell, {Sides: [[hero]]})"#;
    let stuck = run(pack, ranking(&["greedy"], 2));
    assert!(order(&stuck).is_empty());
    assert!(unranked(&stuck)[0].starts_with("key: without it, 2 of 2 games failed: the game was stuck"));
    let full =
        run(pack, Plan { rank_adding: Some("tool".into()), rank_in: words(&["pocket"]), ..plan(&["greedy"], 2) });
    assert!(unranked(&full)[0].starts_with("key: with it, the game cannot be set up"), "{:?}", full.rank);
}

#[test]
fn a_ranking_that_could_mean_nothing_is_refused() {
    let own_deck = Plan { rotate: true, rank_in: words(&["deck"]), ..ranking(&["rich", "poor"], 1) };
    let cases = [
        (own_deck, "without --rotate"),
        (Plan { rank_adding: Some("lnad".into()), ..Plan::default() }, "did you mean `land`?"),
        (Plan { rank_in: words(&["markt"]), ..ranking(&["rich"], 1) }, "did you mean `market`?"),
        (Plan { rank_in: words(&["hand"]), ..ranking(&["rich"], 1) }, "no card to rank"),
        (Plan { rank_in: words(&["deck"]), ..Plan::default() }, "needs --rank"),
        (Plan { sweep: Some("a.b=1..2".into()), ..ranking(&["rich"], 1) }, "one question"),
    ];
    for (plan, words) in cases {
        let message = refusal(SHOP, plan);
        assert!(message.contains(words), "{message}");
    }
}
