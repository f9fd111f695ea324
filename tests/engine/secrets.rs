//! Whatever a player is sent, or a bot decides, depends only on what that player may know.

use cardscript::formats::Format;
use cardscript::script::Place;
use cardscript::view::{self, Viewer};
use cardscript::{Action, Bot, Content, Context, EntityId, Game, Outcome, PlayError, Setup, Stop, ZoneId, bots, fuzz};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::properties::{cases, seed};
use crate::save_support::through;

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
    let hidden = ["EVERYONE.deck", "ALLFOES.hand", "ALLFOES.play(IT IS NOT jab)"];
    let script = hidden.map(|cards| format!("<[CARDTARGET: {cards}]{alter}>")).concat();
    let mut scripts = vec![(script, Context::new(me))];
    let face_down = game.state().cards().find(|(id, it)| it.zone() == Some(ZoneId::PLAY) && !game.can_see(me, *id));
    if let Some((card, it)) = face_down {
        let delay = format!("[DELAY: {}][GAIN: 1 gold ALLFOES]", ["OwnerStartsTurn", "DamageTaken"][way]);
        scripts.push((delay, Context::new(it.owner()).card(card)));
    }
    for (script, context) in scripts {
        let script = game.content().parse_for(Place::Card, &script).unwrap().bind(&game, context).unwrap();
        game.act(script).ok().filter(|_| !game.is_busy())?;
    }
    Some(game)
}

/// Says how many of the actions were legal in both.
fn are_told_the_same(games: [&Game; 2], me: EntityId) -> Result<usize, TestCaseError> {
    let offers = games.map(|game| game.offers(me));
    let mut compared = 0;
    for offer in &offers[0] {
        let Some(other) = offers[1].iter().find(|it| it.action == offer.action) else { continue };
        prop_assert_eq!((&offer.name, &offer.text, &offer.reminders), (&other.name, &other.text, &other.reminders));
        let [one, two] = games.map(|game| game.preview_as(me, &offer.action));
        prop_assert_eq!(one, two);
        let [one, two] = games.map(|game| {
            let mut game = game.clone();
            game.begin_as(me, &offer.action).ok()?;
            game.resolve().ok()?;
            let mut question = game.view_question(me);
            let prompt = question.as_mut().map(|it| std::mem::take(&mut it.prompt));
            let seen = (game.view_delta(me), question, game.is_busy());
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
    let [one, two] = games.map(|game| game.imagine(me, 5).view(Viewer::Host));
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
            && one.state().entities().all(|(_, it)| !it.is_alive() || it.health() > 0)
        {
            prop_assert_eq!(one.view(me), two.view(me));
            compared.set(compared.get() + are_told_the_same([&one, &two], me)?);
        }
    });
    assert!(compared.get() > 200, "only {} actions were compared", compared.get());
}

/// The hero's one card has that script, in which `BET(a, b)` lets it pick which of two conditions shall win the game.
fn wager(script: &str, hero: &str, foe: &str) -> String {
    let bet = |(before, bet): (&str, &str)| {
        let (one, other) = bet.strip_suffix(')').unwrap().split_once(", ").unwrap();
        format!("{before}[CHOOSEONE]<[DAMAGE: ({one}) ALLFOES]><[DAMAGE: ({other}) ALLFOES]>")
    };
    let script = script.split_once("BET(").map_or(script.to_owned(), bet);
    format!(
        r#"Settings({{RoundLimit: 1}}); Resource(pick); Resource(notch); Event(knock)
        Card(oak, {{Tags: [tree], Script: "[DAMAGE: (pick = 1) ALLFOES]"}})
        Card(elm, {{Tags: [tree], Script: "[DAMAGE: (pick = 2) ALLFOES]"}})
        Card(stump)
        Card(owl, {{Triggers: [{{On: knock, In: [deck], Queued, Script: "[DAMAGE: (pick = 1) ALLFOES]"}}]}})
        Card(bat, {{Triggers: [{{On: knock, In: [deck], Queued, Script: "[DAMAGE: (pick = 2) ALLFOES]"}}]}})
        Card(knot, {{FaceDown, Triggers: [{{On: EncounterStart, In: [play], Script: "
            <[CHANCE: 50][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 1) SELF]>
            <[ELSE][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 2) SELF]>"}}]}})
        Card(riddle, {{FaceDown, Triggers: [{{On: knock, Of: Foes, In: [play], Script: "
            [LET: answer 1~2][BY: ALLFOES][CHOOSENUMBER: 1 2][DAMAGE: (RESULT = answer) ALLFOES]"}}]}})
        Card(wager, {{Destination: exile, Script: "{script}"}})
        Entity(hero, {{Player, Health: 1, Zones: {{hand: [wager], {hero}}}}})
        Entity(rival, {{Health: 1, {foe}}})
        Encounter(fight, {{Sides: [[hero], [rival]]}})"#
    )
}

/// Of 200 games, each saved and loaded before every decision.
fn wins(pack: &str) -> usize {
    let content = Content::builder().load_text(pack).unwrap();
    let is_won = |&seed: &u64| {
        let (mut game, mut bot) =
            (Game::new(&content, Setup::encounter("fight"), seed).unwrap(), bots::Greedy::new(!seed));
        while let Some(decision) = bot.decide(&game) {
            // It would not always trouble to bet.
            let bet = game
                .legal_actions()
                .into_iter()
                .next()
                .filter(|_| game.state().zone(me(&game), ZoneId::EXILE).is_empty());
            game.decide(&bet.filter(|_| pack.contains("hand: [wager]")).map_or(decision, cardscript::Decision::Act))
                .unwrap();
            game = Game::load(&content, &game.save()).unwrap().0;
        }
        game.outcome() == Some(Outcome::Won(1))
    };
    (0..200).filter(is_won).count()
}

fn me(game: &Game) -> EntityId {
    game.state().entities().next().unwrap().0
}

#[test]
fn a_bot_wins_half_of_its_even_bets() {
    const PICK: &str = "[CHOOSEONE]<[SET: 1 pick]><[SET: 2 pick]>";
    let (trees, in_hand) = ("deck: [oak, elm]", "BET(ALLFOES.hand IS oak, ALLFOES.hand IS elm)");
    let starts =
        |zones, script| format!("Zones: {{{zones}}}, Triggers: [{{On: EncounterStart, Script: \"{script}\"}}]");
    let bets = [
        ("selected", wager("[CARDTARGET: deck 1]BET(CARDS IS oak, CARDS IS elm)", trees, "")),
        ("named", wager("[CARDTARGET: deck 1][LET: is_oak (CARDS IS oak)]BET(is_oak, NOT is_oak)", trees, "")),
        (
            "filtered",
            wager("[CARDTARGET: deck 1][CARDTARGET: CARDS(IT IS oak)]BET(COUNT(CARDS), NOT COUNT(CARDS))", trees, ""),
        ),
        ("rolled after an open roll", wager("[GAIN: 1d100 notch][LET: coin 0~1]BET(coin, NOT coin)", "", "")),
        (
            "named after an open roll",
            wager(
                "[GAIN: 1d100 notch][CARDTARGET: deck 1][LET: is_oak (CARDS IS oak)]BET(is_oak, NOT is_oak)",
                trees,
                "",
            ),
        ),
        (
            "made in a branch",
            wager(
                in_hand,
                "",
                &starts("", "<[CHANCE: 50][GENERATECARD: oak][MOVE: hand]><[ELSE][GENERATECARD: elm][MOVE: hand]>"),
            ),
        ),
        (
            "copied at random",
            wager(
                in_hand,
                "",
                &starts("discard: [oak, elm]", "[CARDTARGET: discard][CHOOSERANDOMLY][COPYCARDS][MOVE: hand]"),
            ),
        ),
        (
            "delayed in a branch",
            wager(
                PICK,
                "",
                &starts(
                    "deck: [oak, elm]",
                    "[CARDTARGET: deck 1]\
                     <[REQUIRES: CARDS IS oak][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 1) SELF]>\
                     <[ELSE][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = 2) SELF]>",
                ),
            ),
        ),
        ("rolled", wager("[LET: coin 0~1]BET(coin, NOT coin)", "", "")),
        ("replayed", wager(&format!("[CARDTARGET: deck 1][REPLAY]{PICK}"), trees, "")),
        (
            "queued",
            wager(&format!("[CARDTARGET: deck 1][MOVE: vault][EMIT: knock 1 SELF]{PICK}"), "deck: [owl, bat]", "")
                + "\nZone(vault, {Visible: Nobody})",
        ),
        (
            "searched",
            wager(
                "[CARDTARGET: deck][CHOOSECARDS: 1][MOVE: exile][CARDTARGET: deck 1][DAMAGE: (CARDS IS oak) ALLFOES]",
                "deck: [oak, elm, stump]",
                "",
            ),
        ),
        ("generated", wager(in_hand, "", &starts("", "[GENERATERANDOM: tree][MOVE: hand]"))),
        ("transformed", wager(in_hand, "", &starts("hand: [oak]", "[CHANCE: 50][CARDTARGET: hand][TRANSFORM: elm]"))),
        ("removed", wager(in_hand, "", &starts("hand: [oak, elm]", "[CARDTARGET: hand][CHOOSERANDOMLY][REMOVE]"))),
        ("taken", wager(in_hand, trees, &starts("", "[CARDTARGET: ALLFOES.deck 1][MOVE: hand SELF]"))),
        ("copied", wager(in_hand, trees, &starts("", "[CARDTARGET: ALLFOES.deck 1][COPYCARDS][MOVE: hand]"))),
        (
            "counted",
            wager(
                "BET(ALLFOES.hand.notch, NOT ALLFOES.hand.notch)",
                "",
                &starts("hand: [oak]", "[CARDTARGET: hand][SET: 0~1 notch CARDS]"),
            ),
        ),
        ("delayed", wager(PICK, "", "Zones: {play: [knot]}")),
        (
            "delayed in the open",
            wager(PICK, "", &starts("", "[LET: n 1~2][DELAY: RoundEnd][LOSEHEALTH: (ALLFOES.pick = n) SELF]")),
        ),
        ("asked by a trap", wager("[EMIT: knock 1 SELF]", "", "Zones: {play: [riddle]}")),
        (
            "blind",
            wager("[DAMAGE: 1 ALLFOES]", "", "").replace(
                "hand: [wager], ",
                "deck: [wager, bane]}, Triggers: [{On: EncounterStart, Script: \"[DRAW: 2]\"}], Counters: {",
            ) + "\nZone(hand, {Visible: Nobody}); Card(bane, {Script: \"[KILL: SELF]\"})",
        ),
    ];
    let uneven: Vec<_> =
        bets.iter().map(|(name, pack)| (name, wins(pack))).filter(|(_, wins)| !(75..=125).contains(wins)).collect();
    assert_eq!(uneven, []);
}

#[test]
fn a_bot_uses_what_it_may_know() {
    let peeks = "[CARDTARGET: deck 1][CHOOSEUPTO: 1][MOVE: exile][CARDTARGET: deck 1][DAMAGE: (CARDS IS oak) ALLFOES]";
    assert_eq!(wins(&wager(peeks, "deck: [oak, elm]", "")), 200);
    assert_eq!(wins(&wager("[DRAW: 1]BET(DRAWN IS oak, DRAWN IS elm)", "deck: [oak, elm]", "")), 200);
    assert_eq!(wins(&wager("[GENERATECARD: elm][MOVE: deck]BET(deck IS oak, deck IS elm)", "", "")), 200);
    assert_eq!(
        wins(&wager("[GENERATERANDOM: tree][MOVE: hand][MOVE: deck]BET(deck IS oak, deck IS elm)", "", "")),
        200
    );
}

#[test]
fn what_was_done_unseen_is_saved_in_every_format_and_comes_back_with_an_undo() {
    let foe = r#"Zones: {hand: [oak, elm], play: [knot]}, Triggers: [{On: EncounterStart, Script: "
        <[CARDTARGET: hand 1][GAIN: 1 notch CARDS][REMOVE]> [GENERATERANDOM: tree][MOVE: hand]"}]"#;
    let mut game = started(&wager("[CARDTARGET: ALLFOES.hand][MOVE: discard]", "", foe), 1);
    let save = game.save();
    for format in [Format::Hex, Format::Json, Format::Xml, Format::Bits] {
        assert_eq!(Game::load(game.content(), &through(format, &save)).unwrap().0.save(), save);
    }
    game.act(game.legal_actions().remove(0)).unwrap();
    game.undo().unwrap();
    assert_eq!(game.save(), save);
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
