//! What the bots that look ahead find, and what they leave alone.

use std::time::Duration;

use cardscript::bots::{Recipe, Search};
use cardscript::{Action, Bot, Choice, Content, Decision, Game, Outcome, Setup};

fn started(pack: &str, seed: u64) -> Game {
    let content = Content::builder().load_text(pack).unwrap_or_else(|errors| panic!("{errors}"));
    let mut game = Game::new(&content, Setup::encounter("game"), seed).unwrap();
    game.act(Action::Start).unwrap();
    game
}

/// The game at its end, how many decisions that took, and how many turns were cut short.
fn played(pack: &str, name: &str) -> (Game, usize, u32) {
    let mut game = started(pack, 1);
    let (mut bot, mut decisions) = (Recipe::named(game.content(), name).unwrap().bot(2), 0);
    while let Some(decision) = bot.decide(&game) {
        game.decide(&decision).unwrap();
        decisions += 1;
    }
    (game, decisions, bot.turns_cut_short())
}

fn score(game: &Game) -> i32 {
    game.score(game.state().entities().find(|(_, it)| it.is_player()).unwrap().0).unwrap().floor()
}

/// One turn, in which a player has to play a card with that script.
fn puzzle(script: &str, more: &str) -> String {
    format!(
        r#"Settings({{Score: "points", RoundLimit: 1}}); Resource(points, {{Min: -9999999}}); Resource(worth); Zone(row)
        Card(gem, {{Each: {{worth: [7, 19, 2, 13, 5, 17, 11, 3, 1, 20, 4, 18, 6, 16, 8, 15, 9, 14, 10, 12]}}}})
        Card(task, {{Script: "{script}"}}); Encounter(game, {{Sides: [[solver]]}}); {more}
        Entity(solver, {{Player, Zones: {{hand: [task], row: [gem]}},
            Modifiers: [{{Value: CanEndTurn, Becomes: 0}}]}})"#
    )
}

#[test]
fn they_play_for_the_best_score_whether_that_is_high_or_low() {
    let script = "[CHOOSEONE]<[GAIN: 2 points]><[GAIN: 5 points]><[GAIN: -3 points]>";
    for name in ["greedy", "search"] {
        assert_eq!(score(&played(&puzzle(script, ""), name).0), 5);
        assert_eq!(score(&played(&puzzle(script, "Settings({Best: Lowest})"), name).0), -3);
    }
}

#[test]
fn they_find_the_best_of_answers_that_are_too_many_to_list() {
    let puzzles = [
        ("[CARDTARGET: row][CHOOSECARDS: 5][GAIN: CARDS.worth points]", 20 + 19 + 18 + 17 + 16),
        ("[CARDTARGET: row][CHOOSEUPTO: 20][GAIN: SUM(CARDS, IT.worth - 17) points]", 3 + 2 + 1),
        ("[CHOOSENUMBER: 0 1000000][GAIN: -ABS(RESULT - 123456) points]", 0),
        // In order of worth: 2, 5, 7, 13, 17, 19.
        ("[CARDTARGET: row 6][ARRANGE][MOVE: play][GAIN: SUM(play, IT.worth * (IT.INDEX - 1)) points]", 284),
    ];
    for ((script, best), name) in puzzles.into_iter().flat_map(|it| [(it, "greedy"), (it, "search")]) {
        assert_eq!(score(&played(&puzzle(script, ""), name).0), best, "{name}: {script}");
    }
}

#[test]
fn they_take_an_action_for_the_best_answer_to_its_question() {
    let pack = r#"Card(dare, {Script: "[CHOOSEONE]<[LOSE]><[LOSE]><[WIN]><[LOSE]>"}); Settings({RoundLimit: 1})
        Entity(monk, {Player, Zones: {hand: [dare]}}); Encounter(game, {Sides: [[monk]]})"#;
    for name in ["greedy", "search"] {
        assert_eq!(played(pack, name).0.outcome(), Some(Outcome::Won(1)));
    }
}

#[test]
fn search_gives_up_a_point_now_for_more_later() {
    let pack = r#"Settings({Score: "points", RoundLimit: 6}); Resource(points)
        Resource(acts, {Resets: Turn, ResetsTo: 1})
        Status(orchard, {Triggers: [{On: OwnerStartsTurn, Script: "[GAIN: STACKS points]"}]})
        Entity(farmer, {Player, Abilities: [{Id: pick, Cost: {acts: 1}, Script: "[GAIN: 2 points]"},
            {Id: plant, Cost: {acts: 1}, Script: "[APPLY: 1 orchard SELF]"}]})
        Encounter(game, {Sides: [[farmer]]})"#;
    assert_eq!(score(&played(pack, "greedy").0), 12);
    assert!(score(&played(pack, "search").0) >= 16);
}

#[test]
fn search_does_not_die_for_the_health_of_its_allies() {
    let pack = r#"Settings({RoundLimit: 20}); Resource(acts, {Resets: Turn, ResetsTo: 1}); Entity(dummy, {Health: 30})
        Entity(hero, {Player, Health: 30, Abilities: [{Id: jab, Cost: {acts: 1}, Script: "[DAMAGE: 10]"},
            {Id: prop, Cost: {acts: 1}, Script: "[SUMMON: dummy]"}]})
        Entity(ogre, {Health: 40, Intents: [{Script: "[DAMAGE: 8 ALLFOES(IT IS PLAYER)]"}]})
        Encounter(game, {Sides: [[hero], [ogre]]})"#;
    assert_eq!(played(pack, "search").0.outcome(), Some(Outcome::Won(1)));
}

const MONK: &str = r#"Settings({RoundLimit: 1}); Resource(mood); Encounter(game, {Sides: [[monk]]})
    Strategy(busy, {Tactics: [{Play: ANY}, {Use: ANY}]})"#;

#[test]
fn they_do_not_repeat_what_changes_nothing() {
    let idle = [
        r#"Card(spin, {Destination: hand}); Entity(monk, {Player, Zones: {hand: [spin, spin]}})"#,
        r#"Entity(monk, {Player, Abilities: [{Id: flip, Script: "[SET: 1 - mood mood]"}]})"#,
        r#"Card(page); Entity(monk, {Player, Zones: {deck: {page: 3}}, Abilities: [{Id: mix, Script: "[SHUFFLE]"}]})"#,
        r#"Entity(monk, {Player, Abilities: [{Id: dither, Script: "[MAY][SET: 0 mood]"}]})"#,
    ];
    for (more, name) in idle.into_iter().flat_map(|it| [(it, "greedy"), (it, "search"), (it, "busy")]) {
        let (_, decisions, cut_short) = played(&format!("{MONK}; {more}"), name);
        assert!(decisions <= if name == "busy" { 3 } else { 2 } && cut_short == 0, "{name}: {more}: {decisions}");
    }
}

#[test]
fn a_turn_that_never_runs_out_of_gains_is_cut_short_and_counted() {
    let more = r#"Settings({Score: "mood"}); Entity(monk, {Player, Abilities: [{Id: hum, Script: "[GAIN: 1 mood]"}]})"#;
    for name in ["greedy", "busy"] {
        let (game, _, cut_short) = played(&format!("{}; {more}", MONK.replace("Limit: 1", "Limit: 2")), name);
        assert_eq!((score(&game), cut_short), (200, 2));
    }
}

#[test]
fn asking_twice_or_after_an_undo_rules_nothing_out() {
    let more = r#"Settings({Score: "mood"})
        Entity(monk, {Player, Abilities: [{Id: hum, Script: "[GAIN: 1 mood]"}]})"#;
    for name in ["greedy", "busy"] {
        let start = started(&format!("{MONK}; {more}"), 0);
        let (mut bot, mut game) = (Recipe::named(start.content(), name).unwrap().bot(0), start.clone());
        let hum = bot.decide(&game).unwrap();
        game.decide(&hum).unwrap();
        assert_ne!(hum, Decision::Act(Action::EndTurn));
        assert!([&game, &game, &start].iter().all(|it| bot.decide(it).as_ref() == Some(&hum)));
    }
}

fn hand_of_hearts(seed: u64) -> Game {
    let content = Content::builder().load("content/hearts").unwrap();
    let mut game = Game::new(&content, Setup::encounter("one_hand"), seed).unwrap();
    game.decide(&Decision::Act(Action::Start)).unwrap();
    while let Some(answer) = game.question().map(|it| it.first_answer()) {
        game.decide(&Decision::Answer(answer)).unwrap();
    }
    game
}

#[test]
fn threads_change_no_decision() {
    let mut game = hand_of_hearts(3);
    let mut bots = [1, 5].map(|threads| Search::new(4).iterations(24).playout_strategy(None).threads(threads));
    for _ in 0..12 {
        let [alone, together] = bots.each_mut().map(|bot| bot.decide(&game).unwrap());
        assert_eq!(alone, together);
        game.decide(&alone).unwrap();
    }
}

#[test]
fn with_no_time_search_still_gives_what_looks_best() {
    let mut game = started(&puzzle("[CHOOSEONE]<[GAIN: 2 points]><[GAIN: 5 points]>", ""), 0);
    game.decide(&Decision::Act(game.legal_actions().remove(0))).unwrap();
    let answer = Search::new(0).time(Duration::ZERO).threads(2).decide(&game);
    assert_eq!(answer, Some(Decision::Answer(vec![Choice::Option(2)])));
}

#[test]
fn a_recipe_is_named_as_people_type() {
    let content = hand_of_hearts(0).content().clone();
    let named = |name| Recipe::named(&content, name).map_or_else(|error| error.to_string(), |it| it.to_string());
    assert_eq!([" Greedy", "DUCKER", "Search: Ducker"].map(named), ["greedy", "ducker", "search:ducker"]);
    assert_eq!(named("duker"), "there is no bot `duker`. Did you mean `ducker`?");
    assert_eq!(named("search:zzz"), "there is no bot `search:zzz`. Write one of search:random, search:ducker");
}

#[test]
fn every_sample_strategy_plays_each_encounter_to_its_end() {
    use cardscript::content::{EncounterId, StrategyId};
    for name in ["starter", "duel", "market", "hearts", "wager"] {
        let content = Content::builder().load(format!("content/{name}")).unwrap();
        assert!(!content.all::<StrategyId>().is_empty());
        for (strategy, encounter) in content
            .all::<StrategyId>()
            .into_iter()
            .flat_map(|it| content.all::<EncounterId>().into_iter().map(move |of| (it, of)))
        {
            let mut game = Game::new(&content, Setup::encounter(content.about(encounter).id()), 5).unwrap();
            let mut bot = cardscript::bots::Strategy::new(strategy, 6);
            while let Some(decision) = bot.decide(&game) {
                game.decide(&decision).unwrap();
            }
            assert!(game.outcome().is_some() && game.stuck().is_none() && bot.turns_cut_short() == 0, "{name}");
            assert!(game.state().turn().round < 1000, "{name}");
        }
    }
}
