//! The keys by which a host knows cards.

use std::collections::BTreeSet;

use super::*;

fn keys(hero: &EntitySetup) -> Vec<String> {
    hero.cards().iter().map(|(_, card)| card.key().unwrap().to_owned()).collect()
}

fn keyed(id: &str, key: &str) -> CardSetup {
    let mut card = new_card(id);
    card.set_key(key);
    card
}

#[test]
fn a_key_lasts_through_fights_and_saves_and_a_copy_gets_its_own() {
    let mut hero = defined("hero").card(ZoneId::DECK, keyed("sheep", "dolly"));
    let mut used = BTreeSet::from(["dolly".to_owned()]);
    for round in 0..4 {
        let mut game = fight_in(&CONTENT, EntitySetup::load(&CONTENT, &hero.save()).unwrap());
        let (me, before) = (entity(&game, "hero"), keys(&export(&game)));
        assert!(round == 0 || before == keys(&hero));
        let dolly = game.card_with_key(me, "dolly").unwrap();
        run(&mut game, "[CARDTARGET: OWNED(IT IS sheep)]<[FORTHERUN][COPYCARDS][MOVE: hand]>[TRANSFORM: bone][REMOVE]");
        let game = Game::load(&CONTENT, &game.save()).unwrap().0;
        assert_eq!((game.card_with_key(me, "dolly"), game.key(dolly).as_deref()), (Some(dolly), Some("dolly")));

        hero = export(&game);
        // The copy had the highest key, which must not be given out again.
        let copy = hero.cards_mut().pop().unwrap().1;
        let in_game = game.state().zone(me, ZoneId::HAND).last().copied();
        assert_eq!((game.card_with_key(me, copy.key().unwrap()), keys(&hero)), (in_game, before.clone()));
        used.extend(before);
        assert!(used.insert(copy.key().unwrap().to_owned()));
    }
    assert_eq!(hero.card_with_key("dolly").unwrap().kind(), new_card("sheep").kind());
}

#[test]
fn a_second_card_with_a_key_is_a_copy_but_another_entity_may_have_the_same() {
    let hero = export(&fight()).card(ZoneId::DECK, keyed("sheep", "a")).card(ZoneId::DECK, keyed("bone", "a"));
    let mut game = Game::new(&CONTENT, Setup::new().with(1, hero.clone()).with(2, hero.clone()), 0).unwrap();
    let me = entity(&game, "hero");
    game.edit(|edit| edit.add_card(me, ZoneId::HAND, &hero.cards()[0].1)).unwrap();
    game.edit(|edit| edit.add_card(me, ZoneId::HAND, &keyed("bone", "#9"))).unwrap();
    let (mine, twins) = (keys(&export(&game)), keys(&game.export(game.state().entities().last().unwrap().0).unwrap()));
    assert_eq!((&mine[..5], &twins[..5]), (&keys(&hero)[..5], &keys(&hero)[..5]));
    assert_eq!(mine.iter().collect::<BTreeSet<_>>().len(), 8);
}

#[test]
fn an_edit_sets_a_key_that_is_free() {
    let mut game = fight();
    let (me, jab, guard) = (entity(&game, "hero"), card(&game, "jab"), card(&game, "guard"));
    game.edit(|edit| edit.set_key(jab, "left")).unwrap();
    assert_eq!((game.card_with_key(me, "left"), game.card_with_key(me, "#1")), (Some(jab), None));
    for bad in ["left", "", "#x", "#3", "#999", &"k".repeat(201)] {
        assert!(game.edit(|edit| edit.set_key(guard, bad)).is_err(), "{bad}");
    }
    assert!(
        Game::new(&CONTENT, Setup::between_fights(defined("hero").card(ZoneId::DECK, keyed("jab", "#"))), 0).is_err()
    );

    let new = game.edit(|edit| edit.remove_card(jab).and(edit.add_card(me, ZoneId::DECK, &keyed("hook", "left"))));
    assert_eq!((game.card_with_key(me, "left"), keys(&export(&game)).join(" ")), (new.ok(), "#2 #3 #4 left".into()));
    game.undo().and(game.undo()).unwrap();
    assert_eq!((game.card_with_key(me, "left"), game.card_with_key(me, "#1")), (None, Some(jab)));
}

#[test]
fn a_key_that_is_used_again_is_taken_from_the_card_that_has_gone() {
    let mut game = fight();
    let me = entity(&game, "hero");
    let [old, new] = [(); 2].map(|()| {
        let card = game.edit(|edit| edit.add_card(me, ZoneId::DECK, &keyed("bone", "k"))).unwrap();
        game.edit(|edit| edit.remove_card(card)).map(|()| card).unwrap()
    });
    assert_eq!([old, new].map(|card| game.key(card).unwrap()), ["#6", "k"]);
}

#[test]
fn a_card_that_changes_hands_takes_the_hosts_key_along_but_not_a_number() {
    let mut thief = export(&fight());
    thief.cards_mut().clear();
    let victim = export(&fight()).card(ZoneId::DECK, keyed("sheep", "dolly"));
    for setup in [Setup::new().with(1, thief.clone()), Setup::between_fights(thief)] {
        let mut game = Game::new(&CONTENT, setup.with(2, victim.clone()), 0).unwrap();
        run(&mut game, "[FORTHERUN][CARDTARGET: ALLFOES.deck][MOVE: deck BOTTOM SELF]");
        assert_eq!(keys(&export(&game)), ["#6", "#7", "#8", "dolly"]);
    }
}

#[test]
fn no_player_or_bot_learns_a_key_or_what_is_kept() {
    // The two differ in their keys, and in whether the hero's last card lasts.
    let [one, other] = [("one", "[FORTHERUN]"), ("other", "[HEAL: 0]")].map(|(key, word)| {
        let mut game = fight_in(&CONTENT, defined("hero").card(ZoneId::DECK, keyed("sheep", key)));
        run(&mut game, &format!("{word}[GENERATECARD: bone][MOVE: deck]"));
        game
    });
    assert_ne!(deck(&one), deck(&other));
    for viewer in ["hero", "rat"].map(|id| entity(&one, id)) {
        assert_eq!(one.view(viewer), other.view(viewer));
        assert_eq!(one.imagine(viewer, 5).save(), other.imagine(viewer, 5).save());
    }
}
