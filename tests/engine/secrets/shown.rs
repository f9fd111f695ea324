//! What `imagine` keeps of the cards that a player has been shown, and what responses give away.

use std::collections::BTreeSet;

use cardscript::content::EncounterId;
use cardscript::formats::Format;
use cardscript::view::{self, Pile, Viewer};
use cardscript::{Action, Bot, Choice, Content, Context, EntityId, Game, PlayError, Setup, Stop, ZoneId, bots};

use super::started;
use crate::save_support::through;
use crate::view::stored::Stored;

fn players(game: &Game) -> Vec<EntityId> {
    game.state().entities().filter(|(_, it)| it.is_player()).map(|(id, _)| id).collect()
}

/// Each question gets its first answer.
fn run(game: &mut Game, me: EntityId, script: &str) {
    let script = game.content().parse(script).unwrap().bind(game, Context::new(me)).unwrap();
    game.act(script).unwrap();
    while let Some(question) = game.question() {
        game.answer(&question.first_answer()).unwrap();
        game.resolve().unwrap();
    }
}

fn kinds(game: &Game, owner: EntityId, zone: &str) -> Vec<String> {
    let cards = game.state().zone(owner, game.content().find(zone).unwrap());
    cards.iter().map(|&card| game.content().about(game.state()[card].kind()).id().to_owned()).collect()
}

const WOOD: &str = "
    Card(ash); Card(elm); Card(fir); Card(oak); Card(yew); Card(gem)
    Zone(stock, {Shared, Shuffled, Visible: Nobody})
    Entity(hero, {Player, Health: 9, Zones: {hand: [ash, elm], deck: [fir, oak, yew, ash, elm], discard: [gem]}})
    Encounter(fight, {Sides: [[hero], [hero], [hero]], Table: {Zones: {stock: [gem, fir, oak, yew]}}})";

/// Bob runs a script. This says, for each player, whether every game that it imagines has the true card first in that
/// zone of Bob's, and whether it has the true last card anywhere there.
fn known_after(script: &str, zone: &str) -> [[bool; 2]; 3] {
    let mut game = started(WOOD, 3);
    let players = players(&game);
    run(&mut game, players[1], script);
    let game = Game::load(game.content(), &through(Format::Hex, &game.save())).unwrap().0;
    let real = kinds(&game, players[1], zone);
    [0, 1, 2].map(|viewer| {
        let all: Vec<_> = (0..40).map(|seed| kinds(&game.imagine(players[viewer], seed), players[1], zone)).collect();
        [all.iter().all(|it| it[0] == real[0]), all.iter().all(|it| it.contains(real.last().unwrap()))]
    })
}

#[test]
fn a_card_that_was_shown_on_a_deck_stays_there_until_it_is_shuffled_or_may_have_moved() {
    for (script, zone, knows) in [
        ("[TOPCARDS: 1]", "deck", [false; 3]),
        ("[TOPCARDS: 1][REVEAL]", "deck", [true; 3]),
        ("[TOPCARDS: 1][REVEAL: SELF]", "deck", [false, true, false]),
        ("[CARDTARGET: stock 1][REVEAL: NEXTPLAYER]", "stock", [false, false, true]),
        ("[TOPCARDS: 2][REVEAL][DRAW: 1]", "deck", [true; 3]),
        ("[TOPCARDS: 1][REVEAL][SHUFFLE: deck]", "deck", [false; 3]),
        ("[TOPCARDS: 1][REVEAL][CARDTARGET: hand 1][MOVE: deck RANDOM]", "deck", [false; 3]),
        ("[TOPCARDS: 1][REVEAL][CARDTARGET: deck][CHOOSERANDOMLY][MOVE: stock]", "deck", [false; 3]),
        ("[TOPCARDS: 3][REVEAL][ARRANGE][MOVE: deck TOP]", "deck", [false, true, false]),
        ("[CARDTARGET: hand][CHOOSECARDS: 1][MOVE: deck TOP]", "deck", [false, true, false]),
        ("[CARDTARGET: discard][MOVE: deck TOP]", "deck", [true; 3]),
    ] {
        assert_eq!(known_after(script, zone).map(|it| it[0]), knows, "{script}");
    }
}

#[test]
fn a_card_that_was_shown_is_followed_into_a_hand_until_one_leaves_that_unseen() {
    let found = "[CARDTARGET: deck(IT IS yew)]";
    for (script, knows) in [
        (format!("{found}[MOVE: hand]"), [false, true, false]),
        (format!("{found}[REVEAL][MOVE: hand]"), [true; 3]),
        (format!("{found}[REVEAL][MOVE: hand][CARDTARGET: hand(IT IS ash)][MOVE: discard]"), [true; 3]),
        (format!("{found}[REVEAL][MOVE: hand][CARDTARGET: hand(IT IS ash)][MOVE: deck]"), [false, true, false]),
        (format!("{found}[MOVE: hand][CARDTARGET: hand][CHOOSEUPTO: 1 NEXTPLAYER]"), [false, true, true]),
        ("[CARDTARGET: stock(IT IS yew)][MOVE: hand NEXTPLAYER][MOVE: hand SELF]".to_owned(), [false, true, true]),
    ] {
        assert_eq!(known_after(&script, "hand").map(|it| it[1]), knows, "{script}");
    }
}

#[test]
fn a_shared_deck_is_dealt_afresh_among_the_hands_that_were_dealt_from_it() {
    let pack = "Card(ash); Card(elm); Card(fir); Card(oak); Card(own); Zone(deck, {Shared, Visible: Nobody})
        Entity(hero, {Player, Health: 9}); Entity(miser, {Player, Health: 9, Zones: {hand: [own]}})
        Encounter(fight, {Sides: [[hero], [hero], [miser]], Table: {Zones: {deck: [ash, elm, fir, oak]}}})";
    let mut game = started(pack, 0);
    let [ann, bob, cat] = players(&game)[..] else { unreachable!() };
    run(&mut game, ann, "[DRAW: 1][DRAW: 1 NEXTPLAYER]");
    let imagined: Vec<_> = (0..40).map(|seed| game.imagine(ann, seed)).collect();
    let ever = |owner, zone| imagined.iter().flat_map(|it| kinds(it, owner, zone)).collect::<BTreeSet<_>>();
    let unseen: BTreeSet<_> = [kinds(&game, bob, "hand"), kinds(&game, ann, "deck")].concat().into_iter().collect();
    assert_eq!((ever(bob, "hand"), ever(ann, "deck"), unseen.len()), (unseen.clone(), unseen, 3));
    assert_eq!(ever(cat, "hand"), ["own".to_owned()].into());
}

#[test]
fn in_hearts_a_passed_card_stays_with_its_taker_and_a_played_one_is_in_no_hand() {
    let content = Content::builder().load(format!("{}/content/hearts", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let encounter = content.about(content.all::<EncounterId>()[0]).id();
    let (mut game, mut bot) = (Game::new(&content, Setup::encounter(encounter), 1).unwrap(), bots::Random::new(1));
    let (players, mut passed) = (players(&game), Vec::new());
    let hands =
        |game: &Game| players.iter().map(|&it| BTreeSet::from_iter(kinds(game, it, "hand"))).collect::<Vec<_>>();
    game.act(Action::Start).unwrap();
    while game.is_busy() {
        let mine = game.question().filter(|it| it.asked() == players[0]).map(|_| hands(&game).remove(0));
        game.decide(&bot.decide(&game).unwrap()).unwrap();
        passed.extend(mine.iter().flatten().filter(|it| !hands(&game)[0].contains(*it)).cloned());
    }
    assert_eq!(passed.len(), 3);
    for seed in 0..30 {
        let (real, imagined) = (hands(&game), hands(&game.imagine(players[0], seed)));
        assert_eq!(BTreeSet::from_iter(real.iter().flatten()), BTreeSet::from_iter(imagined.iter().flatten()));
        assert!(passed.iter().all(|card| real[1].contains(card) == imagined[1].contains(card)));
        assert!(real[0] == imagined[0] && real[2] != imagined[2]);
        game.decide(&bot.decide(&game).unwrap()).unwrap();
    }
}

/// Ann attacks Bob, who has that hand and that deck.
fn attacked(zones: &str, more: &str) -> Game {
    let pack = format!(
        r#"Card(jab, {{Script: "[DAMAGE: 2 ALLFOES]"}}); Card(pebble); Card(cover, {{FaceDown}})
        Card(dodge, {{Response: {{On: IncomingDamage, If: "THIS IS dodge"}}, Script: "[REDUCE: 1]"}})
        Card(wall, {{Response: {{On: IncomingDamage, Script: "[REDUCE: 1]"}}}})
        Entity(ann, {{Player, Health: 9, Zones: {{hand: [jab]}}}})
        Entity(bob, {{Player, Health: 9, Zones: {{{zones}}}}})
        Encounter(fight, {{Sides: [[ann], [bob]]}}); {more}"#
    );
    started(&pack, 0)
}

/// All that Ann learns of her attack while Bob passes.
fn told_of_attack(mut game: Game) -> (Stop, Vec<Result<(), PlayError>>, view::Delta) {
    let (ann, jab) = (players(&game)[0], view::Action::Play(0, None));
    let (stop, mut taken_back) = (game.preview_as(ann, &jab).unwrap().stop, Vec::new());
    game.begin_as(ann, &jab).unwrap();
    game.resolve().unwrap();
    while game.is_busy() {
        assert_eq!(game.view_question(ann), None);
        taken_back.push(game.clone().cancel_as(ann));
        game.answer(&[]).unwrap();
        game.resolve().unwrap();
    }
    taken_back.push(game.clone().undo_as(ann));
    (stop, taken_back, game.view_delta(ann))
}

#[test]
fn being_asked_for_a_response_gives_nothing_away() {
    let snare = r#"Card(snare, {FaceDown, Abilities: [{Id: spring, In: [play], Response: {On: IncomingDamage},
        Script: "[CANCEL]"}]})"#;
    for (hidden, more) in [
        (["hand: [pebble, pebble]", "hand: [dodge, pebble]", "hand: [wall, dodge]"], ""),
        (["play: [cover, cover]", "play: [snare, cover]", "play: [snare, snare]"], snare),
    ] {
        let told = hidden.map(|zones| told_of_attack(attacked(zones, more)));
        assert!(told.iter().all(|it| *it == told[0] && it.0 == Stop::Question && it.1.len() == 2), "{told:?}");
    }
    let unasked = told_of_attack(attacked("hand: [pebble]", "Settings({AskOnlyHolders})"));
    assert_eq!((unasked.0, unasked.1), (Stop::Finished, vec![Err(PlayError::Revealed)]), "not being asked told her");
}

#[test]
fn another_is_asked_about_the_hand_that_is_imagined_for_it() {
    let hands_for = |zones| {
        let mut game = attacked(zones, "");
        let [ann, bob] = players(&game)[..] else { unreachable!() };
        game.act(game.legal_actions().remove(0)).unwrap();
        let mut hands = Vec::new();
        for mut imagined in (0..20).map(|seed| game.imagine(ann, seed)) {
            let (hand, card) = (kinds(&imagined, bob, "hand").remove(0), imagined.state().zone(bob, ZoneId::HAND)[0]);
            let offered = Vec::from_iter((hand != "pebble").then_some(Choice::Card(card)));
            assert_eq!(imagined.question().unwrap().candidates(), offered);
            imagined.answer(&offered).unwrap();
            while imagined.resolve().unwrap() == cardscript::Step::Asks {
                imagined.answer(&[]).unwrap();
            }
            assert_eq!(imagined.state()[bob].health(), 7 + offered.len() as i32);
            hands.push(hand);
        }
        assert_eq!(game.imagine(bob, 0).question(), game.question());
        hands
    };
    let [one, other] = ["hand: [dodge], deck: [pebble, wall]", "hand: [pebble], deck: [dodge, wall]"].map(hands_for);
    assert_eq!((BTreeSet::from_iter(&one).len(), &one), (3, &other));
}

#[test]
fn everyone_knows_the_script_of_a_response_that_is_shown() {
    let mut game = attacked("hand: [flag]", r#"Card(flag, {Response: {On: IncomingDamage, Script: "[SIGNAL: up]"}})"#);
    game.act(game.legal_actions().remove(0)).unwrap();
    game.answer(&game.question().unwrap().first_answer()).unwrap();
    game.resolve().unwrap();
    let ann = players(&game)[0];
    assert_eq!(game.view_delta(ann).stored(), {
        let mut delta = game.view_delta(Viewer::Host).stored();
        let view::Change::Revealed(Some(place), ..) = &mut delta.effects[0].changes[0] else { panic!("{delta:?}") };
        place.2 = None;
        delta
    });
    assert_eq!(game.view(ann).entities[1].zones["hand"], Pile::Hidden(1));
}

#[test]
fn a_hidden_counter_is_imagined_as_its_holder_started() {
    let pack = r#"Resource(plan, {Visible: Owner}); Status(jinx, {Visible: Nobody})
        Entity(hero, {Player, Health: 9, Counters: {plan: 2}}); Encounter(fight, {Sides: [[hero], [hero]]})"#;
    let mut game = started(pack, 0);
    let [ann, bob] = players(&game)[..] else { unreachable!() };
    run(&mut game, ann, "[SET: 7 plan EVERYONE][APPLY: 1 jinx EVERYONE]");
    let imagined = game.imagine(ann, 0);
    let of = |player, counter| imagined.counter(player, game.content().find(counter).unwrap());
    assert_eq!([of(ann, "plan"), of(bob, "plan"), of(ann, "jinx"), of(bob, "jinx")], [7, 2, 0, 0]);
    assert_eq!(imagined.legal_actions(), [Action::EndTurn]);
}
