//! The bots, and the imagined games that keep them honest.

use cardscript::{Action, Bot, Content, Decision, EntityId, Game, Outcome, Position, Setup, ZoneId, bots};

const DUEL: &str = r#"
    Card(jab, {Script: "[DAMAGE: 3]"}); Card(slip, {Script: "[DAMAGE: 4 SELF]"}); Card(snare, {FaceDown})
    Card(pick, {Script: "[CHOOSEONE]<[DAMAGE: 9 SELF]><[DAMAGE: 9]>"})
    Rule(draw, {For: Players, Triggers: [{On: OwnerStartsTurn, Script: "[DRAW: 1]"}]})
    Entity(mage, {Player, Health: 20, Zones: {hand: [pick, slip, jab], deck: [jab, slip, snare, jab], play: [snare]}})
    Encounter(duel, {Sides: [[mage], [mage]]})
"#;

fn duel(seed: u64) -> (Game, [EntityId; 2]) {
    let mut game = Game::new(&Content::builder().load_text(DUEL).unwrap(), Setup::encounter("duel"), seed).unwrap();
    game.act(Action::Start).unwrap();
    let ids: Vec<_> = game.state().entities().map(|(id, _)| id).collect();
    (game, [ids[0], ids[1]])
}

#[test]
fn an_imagined_game_does_not_depend_on_what_is_hidden() {
    let (game, [me, rival]) = duel(1);
    let mut other = game.clone();
    let (held, top) = (game.state().zone(rival, ZoneId::HAND)[0], game.state().zone(rival, ZoneId::DECK)[0]);
    let mine = game.state().zone(me, ZoneId::DECK)[0];
    let swaps = [(held, rival, ZoneId::DECK), (top, rival, ZoneId::HAND), (mine, me, ZoneId::DECK)];
    other
        .edit(|edit| {
            swaps.into_iter().try_for_each(|(card, owner, zone)| edit.move_card(card, owner, zone, Position::Random))
        })
        .unwrap();
    assert_ne!(game.state(), other.state());
    for seed in 0..20 {
        let imagined = game.imagine(me, seed);
        assert_eq!(imagined.state(), other.imagine(me, seed).state());
        assert_eq!(imagined.state().zone(me, ZoneId::HAND), game.state().zone(me, ZoneId::HAND));
        assert_eq!(imagined.evaluate(rival, "play IS snare AND COUNT(hand) = 3").unwrap(), true.into());
    }
    assert_ne!(
        game.imagine(me, 0).state().zone(rival, ZoneId::HAND),
        game.imagine(me, 1).state().zone(rival, ZoneId::HAND)
    );
}

#[test]
fn reseeding_gives_the_game_that_the_seed_would_have() {
    let content = Content::builder().load("benches/battle.hex").unwrap();
    let new = |seed| Game::new(&content, Setup::encounter("battle"), seed).unwrap();
    let mut game = new(0);
    for seed in 1..20 {
        game.reseed(seed).unwrap();
        assert_eq!(game.state(), new(seed).state());
    }
    game.act(Action::Start).unwrap();
    assert!(game.reseed(0).is_err());
}

/// The games of twelve that the second player wins against the random bot.
fn wins(bot: impl Fn(u64) -> Box<dyn Bot>) -> usize {
    let won = (0..12).filter(|&seed| {
        let (mut game, [first, _]) = duel(seed);
        let mut bots: [Box<dyn Bot>; 2] = [Box::new(bots::Random::new(seed)), bot(seed)];
        while let Some(decision) = bots[usize::from(game.decider() != Some(first))].decide(&game) {
            game.decide(&decision).unwrap();
        }
        game.outcome() == Some(Outcome::Won(2))
    });
    won.count()
}

#[test]
fn bots_that_look_ahead_answer_well_and_beat_the_random_one() {
    assert!(wins(|seed| Box::new(bots::Greedy::new(seed))) >= 10);
    assert!(wins(|seed| Box::new(bots::Search::new(seed).iterations(30))) >= 10);
}

#[test]
fn a_free_action_does_not_keep_a_bot_busy_for_ever() {
    let pack = r#"Settings({RoundLimit: 2}); Status(hum, {Triggers: [{On: Activated, Script: ""}]})
        Entity(monk, {Player, Health: 1, Counters: {hum: 1}}); Encounter(cell, {Sides: [[monk]]})"#;
    let mut game = Game::new(&Content::builder().load_text(pack).unwrap(), Setup::encounter("cell"), 0).unwrap();
    let mut bot = bots::Greedy::new(0);
    while let Some(decision) = bot.decide(&game) {
        game.decide(&decision).unwrap();
    }
    assert_eq!(game.outcome(), Some(Outcome::Draw));
}

fn every_bot(seed: u64) -> [Box<dyn Bot>; 3] {
    let search = bots::Search::new(seed).iterations(4);
    [Box::new(bots::Random::new(seed)), Box::new(bots::Greedy::new(seed)), Box::new(search)]
}

/// The game at its end, and the decisions on the way.
fn played(pack: &str, seed: u64, bot: &mut dyn Bot) -> (Game, Vec<Decision>) {
    let content = Content::builder().load_text(pack).unwrap();
    let (mut game, mut decisions) = (Game::new(&content, Setup::encounter("game"), seed).unwrap(), Vec::new());
    while let Some(decision) = bot.decide(&game) {
        game.decide(&decision).unwrap();
        decisions.push(decision);
        assert!(decisions.len() < 5000, "the game does not end");
    }
    assert_eq!(game.stuck(), None);
    (game, decisions)
}

const FAIR: &str = r#"
    Settings({Score: "points", RoundLimit: 3})
    Resource(points); Resource(coins, {Resets: Turn, ResetsTo: 2}); Resource(suit, {Values: [red, blue]})
    Zone(stall, {Shared, Stacked})
    Card(sort, {Script: "[TOPCARDS: 3][ARRANGE][MOVE: deck TOP][CHOOSEVALUE: suit][GAIN: RESULT points]"})
    Card(pick, {Script: "[CHOOSEONE: 2]<[GAIN: 1 points]><[DRAW: 1]><[SETTARGET: ALLPLAYERS][CHOOSETARGETS: 0 2]>"})
    Card(veto, {Response: {On: IncomingPlay, Of: Foes}, Script: "[CANCEL]"})
    Rule(trade, {For: Game, Abilities: [{Id: buy, In: [stall], Cost: {coins: 1}, Script: "[MOVE: hand]"}]})
    Entity(trader, {Player, Zones: {hand: [sort, pick], deck: [sort, pick, veto, veto]}})
    Encounter(game, {Sides: [[trader], [trader]], Table: {Zones: {stall: {sort: 3, pick: 3, veto: 2}}}})
"#;

#[test]
fn every_bot_buys_arranges_responds_and_ends_on_the_score() {
    for place in 0..3 {
        let games: Vec<_> = (0..4).map(|seed| played(FAIR, seed, &mut *every_bot(seed)[place])).collect();
        assert!(games.iter().any(|(game, _)| matches!(game.outcome(), Some(Outcome::Won(1 | 2)))));
        let mut decisions = games.iter().flat_map(|(_, decisions)| decisions);
        assert!(decisions.clone().any(|it| matches!(it, Decision::Act(Action::Use { .. }))));
        assert!(decisions.any(|it| matches!(it, Decision::Answer(picks) if picks.len() == 3)));
    }
}

#[test]
fn formalities_change_no_game_of_the_random_bots() {
    for seed in 0..10 {
        let [asked, unasked] = [FAIR, &FAIR.replace("RoundLimit", "AskOnlyHolders, RoundLimit")]
            .map(|pack| played(pack, seed, &mut bots::Random::new(seed)).0);
        assert_eq!(asked.state(), unasked.state());
    }
}

#[test]
fn a_bot_does_what_hurts_if_nothing_else_ends_the_turn() {
    let pack = r#"Settings({RoundLimit: 1}); Card(chore, {Script: "[DAMAGE: 5 SELF]"})
        Entity(monk, {Player, Health: 9, Zones: {hand: [chore]}, Abilities: [{Id: hum, Script: ""}],
            Modifiers: [{Value: CanEndTurn, Becomes: "COUNT(hand) = 0"}]})
        Encounter(game, {Sides: [[monk]]})"#;
    for mut bot in every_bot(0) {
        let (game, _) = played(pack, 0, &mut *bot);
        assert_eq!(game.state().entities().map(|(_, it)| it.health()).max(), Some(4));
    }
}

#[test]
fn a_bot_stops_repeating_a_free_response() {
    let pack = r#"Settings({RoundLimit: 2})
        Entity(monk, {Player, Health: 1, MaxHealth: 60000,
            Abilities: [{Id: hum, Response: {On: OwnerEndsTurn}, Script: "[HEAL: 1 SELF]"}]})
        Encounter(game, {Sides: [[monk]]})"#;
    let (_, decisions) = played(pack, 0, &mut bots::Greedy::new(0));
    assert_eq!(decisions.iter().position(|it| *it == Decision::Answer(Vec::new())), Some(101));
}

#[test]
fn a_draw_is_better_than_a_defeat() {
    let pack = r#"Card(quit, {Script: "[LOSE]"}); Card(stop, {Script: "[ENDGAME]"})
        Entity(monk, {Player, Zones: {hand: [quit, stop]}, Modifiers: [{Value: CanEndTurn, Becomes: 0}]})
        Encounter(game, {Sides: [[monk]]})"#;
    for seed in 0..8 {
        assert_eq!(played(pack, seed, &mut bots::Greedy::new(seed)).0.outcome(), Some(Outcome::Draw));
    }
}
