//! Saves, replays and saved entities know their mods.

use cardscript::formats;
use cardscript::save::{Opened, Replay, VerifyError};
use cardscript::{Action, Content, EntitySetup, Game, Setup};

use crate::save_support::*;

const PACK: &str = "Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})";

/// Each mod adds a card of its own.
fn with(mods: &[&str]) -> Content {
    let over = |builder: cardscript::ContentBuilder, (place, name): (usize, &&str)| {
        builder.with_mod_from(*name, vec![("a.hex", format!("Card({name}_{place})"))])
    };
    mods.iter().enumerate().fold(Content::builder(), over).load_text(PACK).unwrap()
}

fn started(content: &Content) -> (Game, Replay) {
    let mut game = Game::new(content, Setup::encounter("camp"), 0).unwrap();
    let mut replay = Replay::new(&game);
    game.act(Action::Start).unwrap();
    replay.record(&game);
    (game, replay)
}

#[test]
fn each_file_names_its_missing_mods_until_they_are_given_up() {
    let (game, replay) = started(&with(&["frost", "gold"]));
    let (bare, hero) = (with(&[]), game.export(entity(&game, 0)).unwrap().save());
    for &format in FORMATS {
        let (mut save, mut replay, mut hero) =
            (through(format, &game.save()), through(format, &replay), through(format, &hero));
        assert_eq!([save.mods(), replay.mods(), hero.mods()], [["frost", "gold"]; 3]);
        let error = Game::load(&bare, &save).unwrap_err();
        assert_eq!(error.to_string(), "it was made with the mods `frost`, `gold`, which are missing");
        assert_eq!(error.missing_mods(), ["frost", "gold"]);
        assert_eq!(replay.watch(&bare).unwrap_err(), error);
        assert_eq!(EntitySetup::load(&bare, &hero).unwrap_err(), error);
        assert_eq!(replay.verify(&bare).unwrap_err(), VerifyError::Unreadable(error));

        for name in ["FROST", "gold"] {
            assert!(Game::load(&bare, &save).is_err());
            save.give_up_mods(&[name]);
            replay.give_up_mods(&[name]);
            hero.give_up_mods(&[name]);
        }
        let (opened, how) = Game::load(&bare, &save).unwrap();
        assert_eq!((how, opened.save().mods()), (Opened::WithChangedContent, &[][..]));
        assert_eq!(replay.verify(&bare).unwrap().state(), opened.state());
        assert!(EntitySetup::load(&bare, &hero).is_ok());
    }
}

#[test]
fn only_a_mod_that_is_missing_refuses_it() {
    let content = with(&["frost", "gold", "gold"]);
    let save = started(&content).0.save();
    let opened =
        |content: &Content| Game::load(content, &save).map(|it| it.1).map_err(|it| it.missing_mods().join(" "));
    assert_eq!(opened(&with(&["frost", "gold", "gold"])), Ok(Opened::Exactly));
    assert_eq!(opened(&with(&["Gold", "more", "GOLD", "frost"])), Ok(Opened::WithChangedContent));
    assert_eq!(opened(&with(&["frost", "gold"])), Err("gold".into()));

    let baked = formats::to_bytes(formats::Format::Hex, &content.definitions()).unwrap();
    assert_eq!(opened(&Content::builder().load_from(&[("all.hex", baked)][..]).unwrap()), Ok(Opened::Exactly));
}

#[test]
fn a_file_without_mods_says_nothing_of_them() {
    let (game, replay) = started(&with(&[]));
    let hero = game.export(entity(&game, 0)).unwrap().save();
    assert!(!formats::hex::line(&(game.save(), replay, hero)).unwrap().contains("Mods"));
}
