//! Saved games and entities.

use cardscript::bots::Random;
use cardscript::content::EncounterId;
use cardscript::formats::{self, Format};
use cardscript::save::{Opened, Save};
use cardscript::{Action, Bot, Choice, Content, CounterId, EntitySetup, Game, Setup, ZoneId};
use proptest::prelude::*;

use crate::save_support::*;

fn edited_save(game: &Game, edits: &[(&str, &str)]) -> Save {
    let edits: Vec<_> = edits.iter().map(|(path, new)| (format!("1.{path}"), *new)).collect();
    let edits: Vec<_> = edits.iter().map(|(path, new)| (path.as_str(), *new)).collect();
    formats::from_value(&edited(formats::to_value(&game.save()).unwrap(), &edits)).unwrap()
}

fn stored(game: &Game, number: usize, counter: &str) -> i32 {
    game.state().stored(entity(game, number), game.content().find(counter).unwrap())
}

/// Saves a game after that many things, and plays on with it and with what is loaded.
fn goes_on_alike(mut game: Game, mut host: Host, things: usize, format: Format) {
    (0..things).for_each(|_| drop(host.go(&mut game)));
    let save = game.save();
    assert_eq!(through(format, &save), save);
    let (mut loaded, opened) = Game::load(game.content(), &save).unwrap();
    assert_eq!((opened, loaded.save()), (Opened::Exactly, save));
    let mut twin = host.clone();
    for _ in 0..120 {
        assert_eq!(loaded.state(), game.state());
        assert_eq!(twin.go(&mut loaded), host.go(&mut game));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_game_saved_at_any_step_goes_on_alike(seed: u64, things in 0..250usize, format in 0..FORMATS.len()) {
        let mut host = Host::new(seed);
        let game = host.any_game();
        goes_on_alike(game, host, things, FORMATS[format]);
    }

    #[test]
    #[cfg(feature = "proptest")]
    fn so_does_a_generated_game(
        pack in cardscript::fuzz::packs(&Content::builder()).unwrap(), seed: u64, things in 0..40usize,
    ) {
        let game = Game::new(&Content::builder().load_text(&pack).unwrap(), Setup::encounter("fight"), seed).unwrap();
        goes_on_alike(game, Host::new(seed), things, Format::Bits);
    }

    #[test]
    fn a_damaged_save_is_refused_or_plays_on(seed: u64, things in 0..200usize) {
        let mut host = Host::new(seed);
        let mut game = host.any_game();
        (0..things).for_each(|_| drop(host.go(&mut game)));
        let whole = formats::to_value(&game.save()).unwrap();
        for _ in 0..12 {
            let mut tree = whole.clone();
            (0..=host.below(2)).for_each(|_| host.damage(&mut tree));
            let Ok(save) = formats::from_value::<Save>(&tree) else { continue };
            let Ok((mut loaded, _)) = Game::load(game.content(), &save) else { continue };
            (0..60).for_each(|_| drop(host.go(&mut loaded)));
            match Game::load(game.content(), &loaded.save()) {
                Ok((again, _)) => prop_assert_eq!(again.state(), loaded.state()),
                // It was put right at a limit, and has played past it.
                Err(error) => prop_assert!(["State.Clock", "State.Drawn"].contains(&error.place()), "{}", error),
            }
        }
    }
}

#[test]
fn a_cut_file_is_an_error() {
    for &format in FORMATS {
        let bytes = formats::to_bytes(format, &shore().save()).unwrap();
        for length in (0..bytes.len() - 1).step_by(13) {
            assert!(formats::from_bytes::<Save>(format, &bytes[..length]).is_err(), "{format:?} {length}");
        }
    }
}

#[test]
fn a_newer_version_is_named_before_what_it_adds() {
    let tree = edited(formats::to_value(&shore().save()).unwrap(), &[("0", "2"), ("1.Weather", "rain")]);
    for &format in FORMATS {
        let error = formats::from_bytes::<Save>(format, &format.write(&tree).unwrap()).unwrap_err();
        assert_eq!(
            error.message(),
            "a newer release wrote this: its format version is 2, and this release reads up to 1"
        );
    }
}

#[test]
fn what_no_game_could_hold_is_refused_with_its_place() {
    let mut game = shore();
    play(&mut game, "omen", true);
    for (path, value, message) in [
        ("Turn", "9", "there is no entity 9"),
        ("Turn", "1", "between actions, it is the turn of a living player"),
        ("Outcome", "Won(5)", "there is no side 5"),
        ("Clock", "4294967295", "it is at most 4000000000"),
        ("Entities", "[]", "a game has 1 to 10000 entities"),
        ("Entities.0.Health", "41", "41 is not from 0 to 40"),
        ("Entities.0.Counters.energy", "10", "10 is not from 0 to 9"),
        ("Entities.0.Counters", "{HEALTH: 3}", "`HEALTH` does not belong here"),
        ("Entities.0.Counters", "{gold: 1, Gold: 2}", "`Gold` is given twice"),
        ("Entities.1.Kind", "crap", "the content has no entity `crap` (did you mean `crab`?)"),
        ("Entities.1.Side", "0", "sides are numbered from 1"),
        ("Entities.1.Intent", "2", "it has 2 intents, which count from 0"),
        ("Entities.1.FelledBy", "3", "there is no entity 3"),
        ("Entities.1.Age", "1", "something else has the age 1 (leave it out to get a new one)"),
        ("Delays.0.Target", "[7]", "there is no entity 7"),
        ("Delays.0.Origin", "Game", "the game itself runs no DELAY"),
        ("Delays.0.Body.Statement", "0", "statement 0 of the script is not a DELAY"),
        ("Delays.0.Lets.0", "'1/0'", "`1/0` is not a whole number or a fraction such as `7/2`"),
    ] {
        let path = format!("State.{path}");
        let error = Game::load(&SHORE, &edited_save(&game, &[(&path, value)])).unwrap_err();
        assert_eq!((error.place(), error.message()), (path.as_str(), message));
    }
    let error = Game::load(&SHORE, &edited_save(&game, &[("State.Entities.0.Zones.hand", "[]")])).unwrap_err();
    assert!(error.message().starts_with("card 0 is missing"), "{error}");
}

#[test]
fn a_lost_id_is_named_with_its_place() {
    let mut game = shore();
    play(&mut game, "brine", true);
    let error = Game::load(&shore_with(&[("rust", "tarnish")]), &game.save()).unwrap_err();
    assert_eq!(error.place(), "State.Entities.1.Counters");
    assert!(error.message().starts_with("the content has no resource or status `rust`"), "{error}");
}

#[test]
fn a_save_between_actions_is_brought_into_line_with_changed_content() {
    let mut game = shore();
    play(&mut game, "brine", true);
    run(&mut game, "[GAIN: 3 gold]");
    let save = edited_save(&game, &[("State.Entities.1.Intent", "1")]);
    let content = shore_with(&[
        ("Resource(energy, {Max: 9})", "Resource(luck, {Min: 2}); Card(first); Resource(energy, {Max: 4})"),
        ("Resource(gold)", "Status(gold, {Triggers: [{On: OwnerEndsTurn, Script: '[GAIN: STACKS luck]'}]})"),
        (", {Script: \"[SETTARGET: FOE][APPLY: 1 rust]\"}", ""),
    ]);
    let (mut game, opened) = Game::load(&content, &save).unwrap();
    assert_eq!(opened, Opened::WithChangedContent);
    assert_eq!((stored(&game, 0, "energy"), stored(&game, 0, "luck"), stored(&game, 1, "rust")), (4, 2, 2));
    assert_eq!(game.state()[entity(&game, 1)].intent(), Some(0));
    game.act(Action::EndTurn).unwrap();
    assert_eq!(stored(&game, 0, "luck"), 5);
    assert_eq!(Game::load(&content, &game.save()).unwrap().0.state(), game.state());
}

#[test]
fn a_delay_keeps_the_script_that_made_it() {
    let mut game = shore();
    play(&mut game, "omen", true);
    let (mut game, _) = Game::load(&shore_with(&[("[DAMAGE: half+X]", "[HEAL: 1]")]), &game.save()).unwrap();
    game.act(Action::EndTurn).unwrap();
    assert_eq!(stored(&game, 1, "HEALTH"), 18 - 9);
}

#[test]
fn an_action_that_cannot_be_resumed_opens_at_its_start() {
    let mut game = shore();
    let before = game.inspect();
    play(&mut game, "gild", false);
    assert!(game.question().is_some());
    let changed = (shore_with(&[("Health: 18", "Health: 19")]), game.save());
    let gone_another_way = (SHORE.clone(), edited_save(&game, &[("UnderWay.Reached.Entities.1.Health", "3")]));
    let endless = (SHORE.clone(), edited_save(&game, &[("UnderWay.Steps", "4294967295")]));
    for (content, save) in [changed, gone_another_way, endless] {
        let (loaded, opened) = Game::load(&content, &save).unwrap();
        assert_eq!((opened, loaded.is_busy(), &loaded.inspect()), (Opened::AtActionStart, false, &before));
    }
}

#[test]
fn a_wide_seed_is_written_as_text() {
    let game = Game::new(&SHORE, Setup::encounter("shore"), u64::MAX - 1).unwrap();
    assert!(game.inspect().to_string().starts_with("{Seed: \"18446744073709551614\""));
    for &format in FORMATS {
        assert_eq!(Game::load(&SHORE, &through(format, &game.save())).unwrap().0.state(), game.state());
    }
}

#[test]
fn the_size_of_a_starter_save_is_at_most_a_kibibyte() {
    for encounter in STARTER.all::<EncounterId>() {
        let id = STARTER.about(encounter).id();
        let (mut game, mut bot) = (Game::new(&STARTER, Setup::encounter(id), 1).unwrap(), Random::new(1));
        let mut saves = Vec::new();
        while let Some(decision) = bot.decide(&game) {
            game.decide(&decision).unwrap();
            saves.extend((!game.is_busy()).then(|| game.save()));
        }
        let largest = saves.iter().max_by_key(|save| size(Format::Bits, save)).unwrap();
        println!("{id}: {:?}", FORMATS.iter().map(|&format| (format, size(format, largest))).collect::<Vec<_>>());
        assert!(size(Format::Bits, largest) <= 1024, "{id}");
    }
}

#[test]
fn an_entity_is_saved_for_the_next_encounter() {
    let mut game = Game::new(&SHORE, Setup::between_fights(EntitySetup::named(&SHORE, "warden").unwrap()), 7).unwrap();
    crate::save_support::run(&mut game, "[DRAW: 7][GAIN: 5 energy][GAIN: 1 notches hand]");
    play(&mut game, "gild", false);
    game.answer(&[Choice::Card(card(&game, "poke"))]).unwrap();
    game.resolve().unwrap();
    let hero = game.export(entity(&game, 0)).unwrap().counter(CounterId::HEALTH, 12);
    for &format in FORMATS {
        assert_eq!(EntitySetup::load(&SHORE, &through(format, &hero.save())).unwrap(), hero);
    }

    let sequel: Content = shore_with(&[("[GAIN: 2 gold]", "[GAIN: 50 gold]")]);
    let mut hero = EntitySetup::load(&sequel, &hero.save()).unwrap();
    hero.cards_mut().iter_mut().for_each(|(zone, _)| *zone = ZoneId::HAND);
    let mut next = Game::new(&sequel, Setup::encounter("shore").led_by(1, hero.clone()), 1).unwrap();
    next.act(Action::Start).unwrap();
    play(&mut next, "poke", true);
    assert_eq!((stored(&next, 0, "HEALTH"), stored(&next, 0, "gold")), (12, 2));

    let error = EntitySetup::load(&shore_with(&[("warden", "keeper")]), &hero.save()).unwrap_err();
    assert_eq!(error.to_string(), "Kind: the content has no entity `warden`");
}

#[test]
fn a_save_keeps_whether_the_host_was_stepping() {
    let [step, resolve] = [Game::step, Game::resolve];
    for (to_the_question, at_it, is_stepping) in
        [(step, None, true), (resolve, None, false), (step, Some(resolve), false), (resolve, Some(step), true)]
    {
        let mut game = shore();
        game.begin(Action::Play { card: card(&game, "whim"), target: None }).unwrap();
        game.step().unwrap();
        while game.question().is_none() {
            to_the_question(&mut game).unwrap();
        }
        at_it.into_iter().for_each(|go| drop(go(&mut game)));
        let (loaded, _) = Game::load(&SHORE, &through(Format::Bits, &game.save())).unwrap();
        assert_eq!((game.is_stepping(), loaded.is_stepping()), (is_stepping, is_stepping));
        assert_eq!(loaded.save(), game.save());
    }
}
