//! Whatever a player is sent, or a bot decides, depends only on what that player may know.

mod bets;
mod shown;
mod worlds;

use cardscript::script::Place;
use cardscript::state::Fact;
use cardscript::view::{self, Viewer};
use cardscript::{Action, Bot, Content, Context, EntityId, Game, PlayError, Setup, Stop, ZoneId, bots, fuzz};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::sizes::{cases, seed};

fn started(pack: &str, seed: u64) -> Game {
    let mut game = Game::new(&Content::builder().load_text(pack).unwrap(), Setup::encounter("fight"), seed).unwrap();
    game.keep_history(9);
    game.act(Action::Start).unwrap();
    game
}

/// A generated pack, as a duel in which two kinds of card lie face down.
fn as_duel(pack: &str) -> String {
    pack.replace("[[hero, pet], [rat, rat]]", "[[hero, pet], [hero, rat]]")
        .replace("Destination: exile", "FaceDown, Destination: play")
        .replace("discard: [bolt]", "discard: [bolt], play: [trap]")
}

/// The game with all that is hidden from the player made into something else, which depends on `way`.
fn with_other_secrets(game: &Game, me: EntityId, way: usize) -> Option<Game> {
    let (mut game, kind) = (game.clone(), ["trap", "bolt"][way]);
    let alter =
        format!("[TRANSFORM: {kind}][SET: {way} gold CARDS][SET: 1-{way} hex CARDS][GRANT][DAMAGE: {way} ALLFOES]");
    let hidden = ["EVERYONE.deck", "ALLFOES.hand", "ALLFOES.play(IT IS trap OR IT IS bolt)"];
    let script = hidden.map(|cards| format!("<[CARDTARGET: {cards}]{alter}>")).concat();
    let facts = ["[SILENCE: ALLFOES.deck]", "[LINK: kit ALLFOES.deck ALLFOES.hand][LINK: rival SELF deck]"][way];
    let at_a_table = game.content().find::<ZoneId>("stock").map(|_| format!("<[CARDTARGET: stock]{alter}>"));
    let mut scripts = vec![(script + facts + &at_a_table.unwrap_or_default(), Context::new(me))];
    let face_down = game.state().cards().find(|(id, it)| it.zone() == Some(ZoneId::PLAY) && !game.can_see(me, *id));
    if let Some((card, it)) = face_down {
        let delay = format!("[DELAY: {}][GAIN: 1 gold ALLFOES]", ["OwnerStartsTurn", "DamageTaken"][way]);
        scripts.push((delay, Context::new(it.owner()).card(card)));
    }
    for (script, context) in scripts {
        let script = game.content().parse_for(Place::Card, &script).unwrap().bind(&game, context).unwrap();
        game.act(script).ok().filter(|_| !game.is_busy())?;
    }
    // An edit sets off no trigger.
    if let Some(bid) = game.content().find("bid") {
        let others: Vec<_> =
            game.state().entities().map(|(id, _)| id).filter(|&it| !game.can_see_counter(me, it, bid)).collect();
        game.edit(|edit| others.into_iter().try_for_each(|it| edit.set_counter(it, bid, 5 * way as i32))).ok()?;
    }
    Some(game)
}

fn most_health(game: &Game) -> Vec<[i32; 2]> {
    game.state()
        .entities()
        .map(|(id, it)| [it.health(), game.state().fact(Fact::Share { entity: id }) as i32])
        .collect()
}

/// Says how many of the actions were legal in both.
fn are_told_the_same(games: [&Game; 2], me: EntityId) -> Result<usize, TestCaseError> {
    let offers = games.map(|game| game.offers(me));
    let mut compared = 0;
    for offer in &offers[0] {
        let Some(other) = offers[1].iter().find(|it| (&it.action, &it.ability) == (&offer.action, &offer.ability))
        else {
            continue;
        };
        prop_assert_eq!((&offer.name, &offer.text, &offer.reminders), (&other.name, &other.text, &other.reminders));
        let [one, two] = games.map(|game| game.preview_as(me, &offer.action));
        prop_assert_eq!(one, two);
        let [one, two] = games.map(|game| {
            let mut game = game.clone();
            game.begin_as(me, &offer.action).ok()?;
            game.resolve().ok()?;
            let mut question = game.view_question(me);
            let prompt = question.as_mut().map(|it| std::mem::take(&mut it.prompt));
            let seen = (game.view_changes(me), question, game.is_busy());
            Some((seen, (prompt, if game.is_busy() { game.cancel_as(me) } else { game.undo_as(me) })))
        });
        if let Some((one, two)) = one.zip(two).filter(|(one, two)| one.0 == two.0) {
            prop_assert_eq!(one.1, two.1, "what {:?} asks, or whether it can be taken back", offer.action);
        }
        compared += 1;
    }
    for (index, &card) in (0..).zip(games[0].state().zone(me, ZoneId::HAND)) {
        let [one, two] = games.map(|game| game.clone().begin_as(me, &view::Action::Play(index, None)));
        if one.is_err() && two.is_err() && games[0].cost(card) == games[1].cost(card) {
            prop_assert_eq!(one, two);
        }
    }
    let [one, two] = games.map(|game| {
        let entities = || game.state().entities().map(|(id, _)| id);
        let tooltips = |it| game.content().all().into_iter().map(move |status| game.status_text(it, status, None));
        entities().flat_map(tooltips).chain(entities().map(|it| game.entity_text(it))).collect::<Vec<_>>()
    });
    prop_assert_eq!(one, two);
    let [one, two] = games.map(|game| game.imagine(me, 5).bare_view(Viewer::Host));
    prop_assert_eq!(one, two);
    if games[0].legal_actions() == games[1].legal_actions() {
        let [one, two] = games.map(|game| bots::Greedy::new(5).decide(game));
        prop_assert_eq!(one, two);
    }
    Ok(compared)
}

#[test]
fn generated_games_that_differ_only_in_secrets_tell_a_player_the_same() {
    let config = ProptestConfig { cases: cases(100), rng_seed: RngSeed::Fixed(seed()), ..Default::default() };
    let compared = std::cell::Cell::new(0);
    proptest!(config, |(pack in fuzz::packs(&Content::builder()).unwrap(), seed: u64, decisions in 0..8)| {
        let content = Content::builder().load_text(&as_duel(&pack)).unwrap();
        let mut game = Game::new(&content, Setup::encounter("fight"), seed).unwrap();
        let mut bot = bots::Random::new(seed);
        game.keep_history(1);
        for turn in 0..40 {
            let decision = bot.decide(&game).filter(|_| turn <= decisions || game.is_busy());
            decision.map(|decision| game.decide(&decision));
        }
        let Some(me) = game.player().filter(|_| !game.is_busy() && game.outcome().is_none()) else { return Ok(()) };
        if let [Some(one), Some(two)] = [0, 1].map(|way| with_other_secrets(&game, me, way))
            // Someone who is spared at 0 health sets triggers off with every statement, even with those.
            && one.state().entities().all(|(_, it)| !it.is_alive() || it.health() > 0 || !content.has_health(it.kind()))
        // Health follows a hidden card's modifier, for all to see.
            && most_health(&one) == most_health(&two)
        {
            prop_assert_eq!(one.view(me), two.view(me));
            compared.set(compared.get() + are_told_the_same([&one, &two], me)?);
        }
    });
    assert!(compared.get() > 200, "only {} actions were compared", compared.get());
}

fn me(game: &Game) -> EntityId {
    game.state().entities().next().unwrap().0
}

const TRAPS: &str = r#"
    Resource(coin); Card(jab, {Script: "[DAMAGE: 2+coin]"}); Card(pebble); Card(gem, {Cost: {coin: 4}})
    Card(match, {Script: "[SPEND: ALLFOES.hand.COST coin][DAMAGE: 1]"})
    Card(pit, {FaceDown, Triggers: [{On: Healed, In: [play], Script: "[MOVE: discard]"}]})
    Card(dodge, {Triggers: [{On: IncomingDamage, In: [hand], Script: "[REDUCE: 1]"}]})
    Card(rest, {Script: "[GAIN: 1 coin]"})
    Entity(ann, {Player, Health: 9, Zones: {hand: [jab, match, rest]}})
    Entity(bob, {Player, Health: 9, Zones: {ZONES}})
    Encounter(fight, {Sides: [[ann], [bob]]})
"#;

fn takes_back(bobs_zones: &str, card: u32) -> Result<(), PlayError> {
    let mut game = started(&TRAPS.replace("ZONES", bobs_zones), 0);
    let (ann, action) = (me(&game), view::Action::Play(card, None));
    game.begin_as(ann, &action).unwrap();
    assert_eq!(game.cancel_as(ann), Ok(()), "nothing has happened yet");
    game.begin_as(ann, &action).unwrap();
    game.resolve().unwrap();
    game.undo_as(ann)
}

#[test]
fn a_player_cannot_take_back_what_a_hidden_card_might_have_answered() {
    assert_eq!(takes_back("play: [pit]", 0), Err(PlayError::Revealed));
    assert_eq!(takes_back("hand: [pebble]", 0), Err(PlayError::Revealed), "it might have been a dodge");
    assert_eq!(takes_back("hand: [dodge]", 2), Ok(()), "no card answers a gain from the hand");
    assert_eq!(takes_back("deck: [dodge, pit], discard: [pit]", 0), Ok(()));
}

#[test]
fn an_opening_that_reads_a_hidden_card_stops_the_preview_and_the_text_and_says_no_amount() {
    let mut game = started(&TRAPS.replace("ZONES", "hand: [dodge]"), 0);
    let (ann, play) = (me(&game), view::Action::Play(1, None));
    let preview = game.preview_as(ann, &play).unwrap();
    assert_eq!((preview.stop, preview.delta.effects.len()), (Stop::HiddenCard, 0));
    assert_eq!(game.preview_as(ann, &view::Action::Play(0, None)).unwrap().stop, Stop::Finished);
    game.begin_as(ann, &play).unwrap();
    assert_eq!(game.cancel_as(ann), Err(PlayError::Revealed));

    let mut game = started(&TRAPS.replace("ZONES", "hand: [gem]"), 0);
    assert_eq!(game.begin_as(ann, &play), Err(PlayError::Hidden));
    assert!(matches!(game.begin_as(Viewer::Host, &play), Err(PlayError::CannotAfford { needed: 4, .. })));
}

/// Ann plays her one card, which has that script. Bob has two different cards in his deck, and Ann has too.
fn after_playing(script: &str, seed: u64) -> Game {
    let pack = format!(
        r#"Resource(notch); Card(oak, {{Tags: [tree]}}); Card(elm, {{Tags: [tree]}}); Card(own, {{Script: "{script}"}})
        Entity(ann, {{Player, Health: 9, Zones: {{hand: [own], deck: [oak, elm]}}}})
        Entity(bob, {{Player, Health: 9, Zones: {{deck: [oak, elm]}}}}); Encounter(fight, {{Sides: [[ann], [bob]]}})"#
    );
    let mut game = started(&pack, seed);
    game.act(game.legal_actions().remove(0)).unwrap();
    game
}

#[test]
fn a_preview_tells_nothing_of_a_secret_that_an_open_script_has_left_behind() {
    let top = "[CARDTARGET: ALLFOES.deck 1]";
    let later = "[DELAY: OwnerEndsTurn]";
    for script in [
        format!("{top}[REQUIRES: CARDS IS oak]{later}[GAIN: 1 notch]"),
        format!("[CHANCE: 50]{later}[GAIN: 1 notch]"),
        format!("{top}[CARDTARGET: CARDS(IT IS oak)]{later}[GAIN: COUNT(CARDS) notch]"),
        format!("{top}[CARDTARGET: CARDS(IT IS oak)][LET: n RESULT][CARDTARGET: THIS]{later}[GAIN: n notch]"),
        format!("[GENERATERANDOM: tree]{later}[MOVE: discard]"),
        format!("{top}[COPYCARDS]{later}[MOVE: discard]"),
        format!("[CARDTARGET: deck 1][REMOVE]{later}[GAIN: (CARDS IS oak) notch]"),
    ] {
        let preview = |seed| {
            let game = after_playing(&script, seed);
            game.preview_as(me(&game), &view::Action::EndTurn).unwrap()
        };
        assert!((1..8).all(|seed| preview(seed) == preview(0)), "{script}");
    }
    let game = after_playing(&format!("[GAIN: 1d6 notch]{later}[GAIN: 1 notch]"), 0);
    let preview = game.preview_as(me(&game), &view::Action::EndTurn).unwrap();
    assert!(preview.stop == Stop::Finished && format!("{preview:?}").contains("notch"), "that DELAY is no secret");
}

#[test]
fn everyone_hears_the_signal_of_a_card_played_in_the_open_wherever_it_goes() {
    for goes in ["[REMOVE]", "[MOVE: hand]", "[MOVE: deck]", "[TRANSFORM: oak]", "[MOVE: deck][DELAY: OwnerEndsTurn]"] {
        let mut game = after_playing(&format!("{goes}[SIGNAL: boom]"), 0);
        if goes.contains("DELAY") {
            game.act(Action::EndTurn).unwrap();
        }
        let hears = |(player, _)| format!("{:?}", game.view_delta(player)).contains("boom");
        assert!(game.state().entities().all(hears), "{goes}");
    }
}

#[test]
fn no_token_tells_which_way_a_secret_sent_a_script() {
    let tokens = |seed| {
        let mut game = after_playing("[CARDTARGET: ALLFOES.deck 1][REQUIRES: CARDS IS oak][GAIN: 1 notch CARDS]", seed);
        game.undo().unwrap();
        game.begin(game.legal_actions().remove(0)).unwrap();
        let mut tokens = Vec::new();
        while game.is_busy() {
            let is_fired = game.step().unwrap() == cardscript::Step::Fired;
            tokens.extend(game.view_token(me(&game)).filter(|_| is_fired));
        }
        tokens
    };
    assert!((1..8).all(|seed| tokens(seed) == tokens(0)) && tokens(0).len() == 1);
}
