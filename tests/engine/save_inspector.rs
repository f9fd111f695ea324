//! Editing a live game as a tree.

use cardscript::formats::Format;
use cardscript::save::Replay;
use cardscript::{Action, Game, Outcome, PlayError, Setup};
use proptest::prelude::*;

use crate::save_support::*;

fn lines(game: &Game) -> Vec<String> {
    game.changes().iter().filter_map(|change| game.narrator().change(change)).collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_edit_is_refused_or_can_be_undone_and_played_on(seed: u64, things in 0..150usize) {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        host.record(&mut game, things);
        game.edit_inspected(&game.inspect()).unwrap();
        prop_assert!(game.changes().is_empty());
        for _ in 0..12 {
            let (mut copy, mut tree) = (game.clone(), game.inspect());
            host.damage(&mut tree);
            if copy.edit_inspected(&tree).is_ok() {
                let mut played = copy.clone();
                (0..30).for_each(|_| drop(host.go(&mut played)));
                let (loaded, _) = Game::load(copy.content(), &copy.save()).unwrap();
                prop_assert_eq!(loaded.state(), copy.state());
                copy.undo().unwrap();
            }
            prop_assert_eq!(copy.state(), game.state());
        }
    }
}

#[test]
fn an_edit_makes_just_the_difference() {
    let mut game = shore();
    game.keep_history(1);
    let (before, mut tree) = (game.state().clone(), game.inspect());
    let hand = |place| ["Entities", "0", "Zones", "hand", place];
    let (top, next) = (tree.remove(hand("0")).unwrap(), tree.remove(hand("0")).unwrap());
    let name = |card: &cardscript::formats::Value| card.get(["Kind"]).unwrap().to_string();
    let tree = edited(
        tree,
        &[
            ("Entities.0.Zones.vault", &format!("[{top}, {{Kind: mail}}]")),
            ("Entities.1.Counters.rust", "5"),
            ("Entities.2.Health", "1"),
            ("Entities.3", "{Kind: moth, Side: 1, Minion, Health: 2, MaxHealth: 2}"),
        ],
    );
    game.edit_inspected(&tree).unwrap();
    let mut wanted = [
        "crab: rust 0 → 5",
        "crab#2: HEALTH 18 → 1",
        "moth enters on side 1",
        "moth: MAXHEALTH 0 → 2",
        "moth: HEALTH 0 → 2",
        "mail is made for warden",
        "mail: notches 0 → 1",
        &format!("{}: hand → vault", name(&top)),
        &format!("{}: hand → out of the game", name(&next)),
        "mail: no zone → vault",
    ]
    .map(str::to_owned);
    let mut made = lines(&game);
    made.sort();
    wanted.sort();
    assert_eq!(made, wanted);

    let mut played = game.clone();
    played.act(Action::EndTurn).unwrap();
    assert!(lines(&played).contains(&"crab: rust 5 → 4".to_owned()));
    game.undo().unwrap();
    assert_eq!(game.state(), &before);
}

#[test]
fn an_entity_can_be_given_another_kind_and_side() {
    let content = shore_with(&[(
        "Entity(moth,",
        r#"Entity(eel, {Health: 9, Triggers: [{On: RoundStart, Script: "[GAIN: 1 gold]"}]})
        Entity(moth,"#,
    )]);
    let mut game = Game::new(&content, Setup::encounter("shore"), 7).unwrap();
    game.act(Action::Start).unwrap();
    run(&mut game, "[BY: ALLFOES][SUMMON: moth]");
    game.keep_history(1);
    let [warden, eel, crab, moth] = [0, 1, 2, 3].map(|number| entity(&game, number));
    let (before, mut tree) = (game.clone(), game.inspect());
    let mut replay = Replay::new(&game);
    tree.remove(["Entities", "1", "Intent"]).unwrap();
    game.edit_inspected(&edited(tree, &[("Entities.1.Kind", "eel"), ("Entities.1.Side", "1")])).unwrap();
    replay.record(&game);
    assert_eq!(lines(&game), ["crab becomes eel", "eel goes over to side 1"]);
    // The first entity of a side leads it.
    assert_eq!([eel, crab, moth].map(|it| game.state()[it].leader()), [warden, crab, crab]);

    let mut played = game.clone();
    let (mut loaded, _) = Game::load(&content, &through(Format::Bits, &game.save())).unwrap();
    assert_eq!(loaded.state(), game.state());
    played.act(Action::EndTurn).unwrap();
    loaded.act(Action::EndTurn).unwrap();
    assert!(lines(&played).contains(&"eel: gold 0 → 1".to_owned()));
    assert_eq!(played.delta(), loaded.delta());
    replay.record(&played);
    assert_eq!(through(Format::Hex, &replay).verify(&content).unwrap().state(), played.state());

    game.undo().unwrap();
    assert_eq!(game.state(), before.state());
    let next_turn = |mut game: Game| game.act(Action::EndTurn).map(|_| game.delta()).unwrap();
    assert_eq!(next_turn(game), next_turn(before));
}

#[test]
fn an_edit_that_leaves_a_side_only_its_dead_ends_the_encounter_at_the_next_action() {
    let mut game = shore();
    let edits = [("Entities.1.Side", "1"), ("Entities.2.Health", "0"), ("Entities.2.Dead", "t")];
    game.edit_inspected(&edited(game.inspect(), &edits)).unwrap();
    assert_eq!(game.outcome(), None);
    game.act(Action::EndTurn).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Won(1)));
}

#[test]
fn a_pile_can_be_put_in_another_order() {
    let mut game = shore();
    let (mut tree, hand) = (game.inspect(), ["Entities", "0", "Zones", "hand"]);
    let cards: Vec<_> = tree.get(hand).unwrap().as_list().unwrap().iter().rev().map(ToString::to_string).collect();
    tree.set(hand, format!("[{}]", cards.join(", ")).parse().unwrap()).unwrap();
    game.edit_inspected(&tree).unwrap();
    assert_eq!(game.inspect(), tree);
}

#[test]
fn what_cannot_be_edited_is_refused() {
    let mut game = shore();
    let before = game.inspect();
    for (path, value, message) in [
        ("Seed", "8", "Seed: it cannot be edited, but `Drawn` can"),
        ("Clock", "99", "Clock: it cannot be edited"),
        ("Entities", "[]", "Entities: an entity cannot be removed, but it can be made `Dead`"),
        ("Entities.1.Player", "t", "Entities.1: an entity's `Player` and `Minion` cannot be edited"),
        ("Entities.1.Minion", "t", "Entities.1: an entity's `Player` and `Minion` cannot be edited"),
        ("Entities.1.Side", "0", "Entities.1.Side: sides are numbered from 1"),
        ("Entities.1.Kind", "warden", "Entities.1.Intent: it has 0 intents, which count from 0"),
        ("Entities.1.Health", "99", "Entities.1.Health: 99 is not from 0 to 18"),
        ("Entities.1.Health", "lots", "expected a whole number, found `lots`"),
    ] {
        let error = game.edit_inspected(&edited(before.clone(), &[(path, value)])).unwrap_err();
        assert_eq!((error.to_string().as_str(), &game.inspect()), (message, &before));
    }
    play(&mut game, "whim", false);
    assert_eq!(game.edit_inspected(&before), Err(PlayError::Busy));
}

#[test]
fn an_entity_that_is_given_a_kind_without_health_keeps_its_own_and_can_be_saved() {
    let mut game = Game::new(&FAIR, cardscript::Setup::encounter("fair"), 0).unwrap();
    game.edit_inspected(&edited(game.inspect(), &[("Entities.3.Kind", "wisp")])).unwrap();
    game.act(cardscript::Action::Start).unwrap();
    let (loaded, _) = Game::load(&FAIR, &game.save()).unwrap();
    assert_eq!(loaded.state()[entity(&loaded, 3)].health(), 2);
}
