//! Token text is refused or else prints, reads as rules text and runs.

#![no_main]

use cardscript::content::Window;
use cardscript::script::Place;
use cardscript::{Action, Context, Game, Setup};
use cardscript_fuzz::{CONTENT, play, show};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for place in [Place::Card, Place::Status(Window::IncomingGain), Place::Host] {
        match CONTENT.parse_for(place, text) {
            Err(mistakes) => show(&mistakes),
            Ok(script) => {
                let again = CONTENT.parse_for(place, &script.to_string()).unwrap();
                assert_eq!((again.text(), &again), (script.text(), &script));
            }
        }
    }
    if let Ok(script) = CONTENT.parse(text) {
        let mut game = Game::new(&CONTENT, Setup::encounter("shore"), 0).unwrap();
        game.act(Action::Start).unwrap();
        if let Ok(ready) = script.bind(&game, Context::new(game.player().unwrap())) {
            let _ = (game.preview(&ready), game.act(ready));
            play(game);
        }
    }
});
