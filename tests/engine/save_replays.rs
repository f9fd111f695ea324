//! Replays, and deltas as bits.

use cardscript::formats::{self, bits};
use cardscript::save::{Replay, VerifyError};
use cardscript::{Action, Choice, Game, GameStateDelta, Setup};
use proptest::prelude::*;

use crate::save_support::*;

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_replay_can_be_watched_and_verified(seed: u64, things in 0..250usize, format in 0..FORMATS.len()) {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        let replay = host.record(&mut game, things);
        prop_assert_eq!(&through(FORMATS[format], &replay), &replay);
        let mut playback = replay.watch(game.content()).unwrap();
        prop_assert!(playback.all(|recorded| recorded.unwrap().jump().is_none()));
        prop_assert_eq!(playback.state(), game.state());
        let verified = replay.verify(game.content()).unwrap();
        prop_assert_eq!(verified.state(), game.state());
    }

    #[test]
    fn a_damaged_replay_is_refused_or_plays_on(seed: u64) {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        let whole = formats::to_value(&host.record(&mut game, 70)).unwrap();
        for _ in 0..12 {
            let mut tree = whole.clone();
            host.damage(&mut tree);
            let Ok(replay) = formats::from_value::<Replay>(&tree) else { continue };
            prop_assert!(replay.watch(game.content()).map_or(0, Iterator::count) <= replay.len());
            if let Ok(mut verified) = replay.verify(game.content()) {
                (0..40).for_each(|_| drop(host.go(&mut verified)));
            }
        }
    }

    #[test]
    fn a_delta_comes_back_from_bits_and_damage_is_safe(seed: u64) {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        let (content, mut mirror) = (game.content().clone(), game.state().clone());
        for _ in 0..25 {
            host.go(&mut game);
            host.finish(&mut game);
            let delta = game.action_delta();
            let mut bytes = delta.to_bits(&content);
            prop_assert_eq!(&GameStateDelta::from_bits(&content, &bytes).unwrap(), &delta);
            prop_assert!(GameStateDelta::from_bits(&content, &bytes[..bytes.len() - 1]).is_err());

            let at = host.below(bytes.len());
            bytes[at] ^= 1 << host.below(8);
            if let Ok(damaged) = GameStateDelta::from_bits(&content, &bytes) {
                let mut state = mirror.clone();
                prop_assert!(damaged.apply(&mut state).is_ok() || state == mirror, "{:?}", damaged);
            }
            // A cancelled action, or none at all, leaves the game where it was.
            if mirror != *game.state() {
                delta.apply(&mut mirror).unwrap();
            }
            prop_assert_eq!(&mirror, game.state());
        }
    }
}

#[test]
fn the_size_of_a_plain_attack_is_at_most_32_bytes() {
    let mut game = Game::new(&STARTER, Setup::encounter("cave"), 1).unwrap();
    game.act(Action::Start).unwrap();
    run(&mut game, "[DRAW: 10]");
    let (before, mut replay) = (Replay::new(&game), Replay::new(&game));
    play(&mut game, "cut", true);
    replay.record(&game);
    let bytes = game.delta().to_bits(&STARTER).len();
    let added = FORMATS.iter().map(|&format| (format, size(format, &replay) - size(format, &before)));
    println!("a plain attack: {bytes}, and in a replay {:?}", added.collect::<Vec<_>>());
    assert_eq!(game.changes().len(), 4);
    assert!(bytes <= 32);
}

#[test]
fn bits_are_checked_against_the_content() {
    let mut game = shore();
    play(&mut game, "mail", false);
    let small = cardscript::Content::builder().load_text("Card(only)").unwrap();
    let error = GameStateDelta::from_bits(&small, &game.delta().to_bits(&SHORE)).unwrap_err();
    assert_eq!(error.message(), "the data is damaged at byte 1: the content has no card with the number 6");

    let mut newer = bits::Writer::new();
    newer.var_uint(1);
    newer.bit(true);
    newer.var_uint(99);
    let error = GameStateDelta::from_bits(&SHORE, &newer.into_bytes()).unwrap_err();
    assert!(error.message().ends_with("this release knows no kind of change with the tag 99"));
}

/// Brine, then a whim that is declined, then the turn's end.
fn short_replay() -> (Game, Replay) {
    let mut game = shore();
    let mut replay = Replay::new(&game);
    play(&mut game, "brine", true);
    replay.record(&game);
    play(&mut game, "whim", false);
    game.answer(&[Choice::No]).unwrap();
    game.resolve().unwrap();
    replay.record(&game);
    game.act(Action::EndTurn).unwrap();
    replay.record(&game);
    (game, replay)
}

#[test]
fn a_replay_is_watched_after_the_rules_have_changed() {
    let (game, replay) = short_replay();
    let content =
        shore_with(&[("Max: 9", "Max: 2"), ("Resource(notches)", "Status(notches)"), ("Rule(turns", "Rule(goes")]);
    let mut playback = replay.watch(&content).unwrap();
    let lines: Vec<_> = playback.by_ref().map(|recorded| recorded.unwrap().to_string()).collect();
    assert_eq!(lines, ["warden plays brine at crab", "warden plays whim", "warden ends the turn"]);
    assert_eq!(playback.state(), game.state());
}

#[test]
fn verifying_names_the_first_difference() {
    let (_, replay) = short_replay();
    for (old, new, wanted_number, wanted) in [
        ("[APPLY: 2 rust]", "[APPLY: 3 rust]", 1, "change 3 was crab: rust 0 → 2, and is now crab: rust 0 → 3"),
        (
            "brine, {Cost: {energy: 1}",
            "brine, {Cost: {energy: 8}",
            1,
            "it is refused now: it takes 8 Energy, and there is 6",
        ),
        ("<[MAY]", "<[REQUIRES: gold > 0]", 2, "question 1 is no longer asked"),
        ("[ELSE]", "[ELSE][MAY]", 2, "it now asks a question that it did not"),
    ] {
        match replay.verify(&shore_with(&[(old, new)])) {
            Err(VerifyError::Differs { number, difference, .. }) => {
                assert_eq!((number, &*difference), (wanted_number, wanted))
            }
            other => panic!("{other:?}"),
        }
    }
    assert!(replay.verify(&shore_with(&[("[DAMAGE: 1d4]", "[DAMAGE: 9]")])).is_ok());
}

#[test]
fn a_replay_jumps_over_what_was_not_recorded_and_goes_on_after_loading() {
    let (mut game, replay) = short_replay();
    let mut replay = through(formats::Format::Hex, &replay);
    for recorded in [true, false, true] {
        game.act(Action::EndTurn).unwrap();
        (0..2).filter(|_| recorded).for_each(|_| replay.record(&game));
    }
    let jumps: Vec<_> = replay.watch(&SHORE).unwrap().map(|recorded| recorded.unwrap().jump().is_some()).collect();
    assert_eq!(jumps, [false, false, false, false, true]);
    assert_eq!(replay.verify(&SHORE).unwrap().state(), game.state());
}

#[test]
fn a_change_that_does_not_fit_is_named() {
    for (change, why) in [
        ("Counter(Entity(0), energy, 4, 5)", "this change does not fit the state before it"),
        ("Counter(Entity(0), HEALTH, 40, 5, 3)", "health has no age"),
    ] {
        let tree = edited(formats::to_value(&short_replay().1).unwrap(), &[("1.Actions.0.Changes.1", change)]);
        let replay: Replay = formats::from_value(&tree).unwrap();
        let played: Vec<_> = replay.watch(&SHORE).unwrap().map(|played| played.unwrap_err().to_string()).collect();
        assert_eq!(played, [format!("Actions.0.Changes.1: {why}")]);
    }
}

#[test]
fn an_action_that_only_signals_is_recorded_once() {
    let mut game = shore();
    run(&mut game, "[SIGNAL: before]");
    let mut replay = Replay::new(&game);
    for expected in 0..3 {
        (0..3).for_each(|_| replay.record(&game));
        assert_eq!(replay.len(), expected);
        run(&mut game, "[SIGNAL: again]");
    }
}

#[test]
fn a_save_and_a_replay_fit_in_a_tagged_type_of_the_hosts() {
    #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
    #[serde(tag = "kind")]
    enum Slot {
        Fight { save: cardscript::save::Save, replay: Replay },
    }
    for seed in 0..20 {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        let slot = Slot::Fight { replay: host.record(&mut game, 40), save: game.save() };
        FORMATS.iter().for_each(|&format| assert_eq!(through(format, &slot), slot));
    }
}
