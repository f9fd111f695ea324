//! A save, a replay or a saved entity is refused, or else can be played on.

#![no_main]

use cardscript::formats::{Format, from_value};
use cardscript::save::Replay;
use cardscript::{EntitySetup, Game, Setup};
use cardscript_fuzz::{CONTENT, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let format = match bytes.first() {
        Some(b'{') => Format::Json,
        Some(b'<') => Format::Xml,
        _ => Format::Hex,
    };
    let Ok(value) = format.read(bytes) else { return };
    if let Ok(save) = from_value(&value)
        && let Ok((game, _)) = Game::load(&CONTENT, &save)
    {
        play(game);
    }
    if let Ok(replay) = from_value::<Replay>(&value) {
        replay.watch(&CONTENT).into_iter().flatten().flatten().for_each(|action| drop(action.to_string()));
        replay.verify(&CONTENT).into_iter().for_each(play);
    }
    if let Ok(saved) = from_value(&value)
        && let Ok(entity) = EntitySetup::load(&CONTENT, &saved)
    {
        Game::new(&CONTENT, Setup::encounter("shore").led_by(1, entity), 0).into_iter().for_each(play);
    }
});
