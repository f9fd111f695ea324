//! What `imagine` makes of hidden cards that have changed, or changed hands, unseen.

use std::collections::BTreeMap;

use cardscript::formats::Format;
use cardscript::view::Viewer;
use cardscript::{Action, Content, Context, EntityId, Game, Setup, ZoneId};

use crate::save_support::through;

fn started(pack: &str) -> Game {
    let mut game = Game::new(&Content::builder().load_text(pack).unwrap(), Setup::encounter("fight"), 0).unwrap();
    game.act(Action::Start).unwrap();
    game
}

/// The first player runs a script. Gives both.
fn run(game: &mut Game, script: &str) -> [EntityId; 2] {
    let players: [_; 2] = game.state().entities().map(|(id, _)| id).collect::<Vec<_>>().try_into().unwrap();
    game.act(game.content().parse(script).unwrap().bind(game, Context::new(players[0])).unwrap()).unwrap();
    players
}

#[test]
fn a_card_that_comes_to_light_does_not_tell_whether_it_was_the_one_that_was_changed_or_made_unseen() {
    let pack = "Card(oak, {Upgrade: elm, Tags: [tree]}); Card(elm); Card(fir, {Upgrade: elm}); Card(gem)
        Entity(hero, {Player, Health: 9, Zones: {deck: [oak, elm, fir, gem]}})
        Encounter(fight, {Sides: [[hero], [hero]]})";
    let unseen = ["[TOPCARDS: 1][UPGRADE]", "[TOPCARDS: 1][TRANSFORM: gem]", "[GENERATERANDOM: tree][MOVE: deck TOP]"];
    let shown = [
        "[DRAW: 1]",
        "[DRAW: 2]",
        "[TOPCARDS: 1][MOVE: discard]",
        "[TOPCARDS: 1][REVEAL: SELF]",
        "[TOPCARDS: 2][REVEAL]",
    ];
    let start = started(pack);
    for script in unseen.iter().flat_map(|unseen| shown.map(|shown| format!("<{unseen}>[SHUFFLE: deck]<{shown}>"))) {
        let mut known = BTreeMap::new();
        for seed in 0..24 {
            let mut game = start.imagine(start.player().unwrap(), seed);
            for viewer in run(&mut game, &script) {
                let imagined = game.imagine(viewer, 1);
                let decks = imagined.state().entities().map(|(id, _)| deck(&imagined, id)).collect::<Vec<_>>();
                let seen = format!("{viewer:?} {:?}", game.view_delta(Viewer::Player(viewer)));
                assert_eq!(*known.entry(seen).or_insert(decks.clone()), decks, "{script} with the seed {seed}");
            }
        }
        assert!(known.len() < 28, "{script}");
    }
}

#[test]
fn a_delay_keeps_its_own_card_through_a_shuffle_and_others_while_their_places_are_known() {
    let pack = r#"Card(oak); Card(elm, {Destination: deck, Script: "[DELAY: OwnerEndsTurn][MOVE: exile]"})
        Entity(ann, {Player, Health: 9, Zones: {hand: [elm], deck: {oak: 5}}})
        Entity(bob, {Player, Health: 9, Zones: {deck: {oak: 5}}}); Encounter(fight, {Sides: [[ann], [bob]]})"#;
    for (then, oaks) in [("[DRAW: 1 ALLFOES]", 0), ("[CARDTARGET: ALLFOES.deck 1][MOVE: discard]", 2)] {
        let mut game = started(pack);
        game.act(game.legal_actions().remove(0)).unwrap();
        run(&mut game, "[SHUFFLE: deck][CARDTARGET: ALLFOES.deck 2][DELAY: OwnerEndsTurn][MOVE: exile]");
        let [ann, bob] = run(&mut game, then);
        for seed in 0..12 {
            let mut imagined = game.imagine(ann, seed);
            imagined.act(Action::EndTurn).unwrap();
            assert_eq!(deck(&imagined, ann), ["oak"; 5]);
            assert_eq!(imagined.state().zone(bob, ZoneId::EXILE).len(), oaks, "{then}");
        }
    }
}

fn deck(game: &Game, owner: EntityId) -> Vec<String> {
    let cards = game.state().zone(owner, ZoneId::DECK).iter();
    cards.map(|&card| game.content().about(game.state()[card].kind()).id().to_owned()).collect()
}

#[test]
fn a_deck_that_has_taken_one_card_unseen_is_imagined_with_one_of_the_givers() {
    let pack = "Card(oak); Card(gem); Entity(ann, {Player, Health: 9, Zones: {deck: [oak, oak, oak]}})
        Entity(bob, {Player, Health: 9, Zones: {deck: [gem, gem, gem]}}); Encounter(fight, {Sides: [[ann], [bob]]})";
    let mut game = started(pack);
    let [ann, bob] = run(&mut game, "[CARDTARGET: ALLFOES.deck 1][MOVE: deck RANDOM SELF]");
    let game = Game::load(game.content(), &through(Format::Hex, &game.save())).unwrap().0;
    for imagined in (0..10).map(|seed| game.imagine(ann, seed)) {
        assert_eq!(deck(&imagined, bob), ["gem", "gem"]);
        assert_eq!(deck(&imagined, ann).iter().filter(|it| *it == "oak").count(), 3);
    }
}
