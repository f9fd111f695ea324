//! A run in saves, replays and deltas.

use cardscript::save::{Opened, Replay, Save};
use cardscript::{GameStateDelta, formats};

use super::*;
use crate::save_support::{FORMATS, SHORE, edited, through};

/// A fight with every kind of thing that is kept, its replay, and all its changes.
fn eventful() -> (Game, Replay, GameStateDelta) {
    let mut game = Game::new(&CONTENT, Setup::encounter("cellar").led_by(1, export(&fight())), 3).unwrap();
    let (mut replay, mut delta, jab) = (Replay::new(&game), GameStateDelta::default(), card(&game, "jab"));
    let hot = CONTENT.parse("[GAIN: 2 heat]").unwrap();
    let mut note = |game: &Game| {
        replay.record(game);
        delta.extend(game.action_delta());
    };
    game.act(Action::Start).unwrap();
    note(&game);
    game.edit(|edit| edit.set_key(jab, "left").and(edit.set_script(jab, hot)).and(edit.add_entity(1, &defined("dog"))))
        .unwrap();
    note(&game);
    for done in [
        "[FORTHERUN]<[GENERATECARD: wound][MOVE: belt]><[CARDTARGET: hand][REMOVE]>[CARDTARGET: deck][GRANT][GAIN: 1 heat]",
        "[GAIN: 3 gold][CARDTARGET: deck][GAIN: 2 level CARDS][TRANSFORM: sheep]",
    ] {
        run(&mut game, done);
        note(&game);
    }
    (game, replay, delta)
}

#[test]
fn it_survives_saves_replays_and_bits() {
    let (game, replay, delta) = eventful();
    assert_eq!((deck(&game), heat_from_jabs(export(&game))), ("jab guard jab belt:wound".into(), 4));
    let imagined = game.imagine(entity(&game, "hero"), 1);
    for &format in FORMATS {
        for game in [&game, &imagined] {
            assert_eq!(export(&Game::load(&CONTENT, &through(format, &game.save())).unwrap().0), export(game));
        }
        assert_eq!(export(&through(format, &replay).verify(&CONTENT).unwrap()), export(&game));
        assert_eq!(EntitySetup::load(&CONTENT, &through(format, &export(&game).save())).unwrap(), export(&game));
    }
    assert_eq!(GameStateDelta::from_bits(&CONTENT, &delta.to_bits(&CONTENT)).unwrap(), delta);
}

#[test]
fn the_fixtures_of_a_run_open() {
    let content = load(include_str!("../../fixtures/run-pack.hex"));
    let hero = EntitySetup::load(&content, &formats::load("tests/fixtures/run-entity.hex").unwrap()).unwrap();
    let (game, opened) = Game::load(&content, &formats::load("tests/fixtures/run-save.hex").unwrap()).unwrap();
    let replay: Replay = formats::load("tests/fixtures/run-replay.hex").unwrap();
    assert_eq!((opened, &export(&game), &export(&replay.verify(&content).unwrap())), (Opened::Exactly, &hero, &hero));
    assert_eq!(
        (deck(&game), hero.card_with_key("left").unwrap().stored(counter("level"))),
        ("jab guard jab belt:wound".into(), 3)
    );

    let mut state = replay.watch(&content).unwrap().state().clone();
    let bytes = std::fs::read("tests/fixtures/run-delta.bits").unwrap();
    GameStateDelta::from_bits(&content, &bytes).unwrap().apply(&mut state).unwrap();
    assert_eq!(&state, game.state());

    let (camp, _) = Game::load(&content, &formats::load("tests/fixtures/run-between.hex").unwrap()).unwrap();
    assert_eq!((camp.state().is_between_fights(), export(&camp).cards()), (true, hero.cards()));
}

#[test]
fn changed_content_keeps_what_was_brought_as_far_as_it_still_exists() {
    let mut game = fight();
    run(&mut game, "[CARDTARGET: OWNED(IT IS NOT jab)][TRANSFORM: sheep]");
    let hero = export(&game).save();
    let sequel = load(&PACK.replace("deck: [jab, guard, jab]", "deck: [bone]").replace("Card(guard);", ""));
    assert_eq!(deck(&Game::load(&sequel, &game.save()).unwrap().0), "jab jab hand:tonic");
    assert!(EntitySetup::load(&load(&PACK.replace("block", "armour")), &hero).is_ok());
}

#[test]
fn in_a_save_of_an_earlier_release_everyone_brought_what_it_had_when_it_was_saved() {
    let (mut game, _) = Game::load(&SHORE, &formats::load("tests/fixtures/save.hex").unwrap()).unwrap();
    game.cancel().unwrap();
    let saved = "hand:poke hand:brine hand:whim hand:gild discard:mail discard:omen";
    game.act(script(&game, "warden", "[CARDTARGET: hand][REMOVE][GENERATECARD: poke][MOVE: hand]")).unwrap();
    assert_eq!(cards_of(&Game::load(&SHORE, &game.save()).unwrap().0, "warden"), saved);
}

#[test]
fn a_save_that_names_what_is_not_there_is_refused() {
    let tree = formats::to_value(&eventful().0.save()).unwrap();
    for (path, value, why) in [
        ("Brought.Cards.0.0", "99", "there is no card 99"),
        ("Brought.Cards.0.0", "1", "card 1 is there twice"),
        ("Brought.Cards.0.1.Owner", "9", "there is no entity 9"),
        ("Brought.Cards.0.1.Kind", "jib", "no card `jib`"),
        ("Brought.Cards.0.1.Key", "'#0'", "cannot be a key"),
        ("Brought.Entities.1.Keys", "9007199254740992", "it is at most"),
    ] {
        let save: Save = formats::from_value(&edited(tree.clone(), &[(&format!("1.State.{path}"), value)])).unwrap();
        let error = Game::load(&CONTENT, &save).unwrap_err().to_string();
        assert!(error.starts_with("State.Brought") && error.contains(why), "{error}");
    }
}

#[test]
fn a_save_that_cannot_go_on_hands_back_its_action() {
    let mut game = fight();
    let mut replay = Replay::new(&game);
    run(&mut game, "[CARDTARGET: deck][CHOOSECARDS: 1][FORTHERUN][TRANSFORM: sheep]");
    assert_eq!(Game::load(&CONTENT, &game.save()).unwrap().0.dropped_action(), None);

    let patched = load(&PACK.replace("Health: 50", "Health: 51"));
    let (mut loaded, opened) = Game::load(&patched, &game.save()).unwrap();
    replay.record(&loaded);
    assert_eq!((opened, loaded.is_busy(), replay.len()), (Opened::AtActionStart, false, 0));
    assert_eq!(loaded.act(loaded.dropped_action().unwrap()), Ok(Step::Asks));
    loaded.answer(&loaded.question().unwrap().first_answer()).and(loaded.resolve()).unwrap();
    assert_eq!((deck(&loaded).contains("sheep"), loaded.dropped_action()), (true, None));

    let without_sheep = load(&PACK.replace("Card(sheep);", ""));
    assert_eq!(Game::load(&without_sheep, &game.save()).unwrap().0.dropped_action(), None);

    let corrected = Content::builder().load("tests/fixtures/corrected-pack.hex").unwrap();
    let (mut old, opened) = Game::load(&corrected, &formats::load("tests/fixtures/rules-0-save.hex").unwrap()).unwrap();
    assert_eq!((opened, old.act(old.dropped_action().unwrap())), (Opened::WithCorrectedRules, Ok(Step::Asks)));
}
