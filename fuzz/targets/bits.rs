//! Bits, as a file and as a delta from the network.

#![no_main]

use cardscript::formats::Format;
use cardscript::text::Narrator;
use cardscript::{Action, Game, GameStateDelta, Setup};
use cardscript_fuzz::{CONTENT, rewrite};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    // A fuzzer cannot guess the checksum, but a forger can.
    let file = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    if let Ok(value) = Format::Bits.read(&file) {
        rewrite(Format::Bits, &value);
        cardscript_fuzz::use_pack("pack.bits", &file);
    }
    if let Ok(delta) = GameStateDelta::from_bits(&CONTENT, body) {
        assert_eq!(GameStateDelta::from_bits(&CONTENT, &delta.to_bits(&CONTENT)).unwrap(), delta);
        let mut game = Game::new(&CONTENT, Setup::encounter("shore"), 0).unwrap();
        game.act(Action::Start).unwrap();
        let mut state = game.state().clone();
        if delta.apply(&mut state).is_ok() {
            delta.changes().iter().for_each(|change| drop(Narrator::new(&CONTENT, &state).change(change)));
            delta.revert(&mut state).unwrap();
        }
        assert!(state == *game.state());
    }
});
