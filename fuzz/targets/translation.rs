//! No translation stops a pack from loading, from being described or from being told as it is played.

#![no_main]

use cardscript::bots::Random;
use cardscript::{Bot, Content, Game, Setup};
use cardscript_fuzz::{TABLE_PACK, describe, show};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let content = Content::builder().load_from(&[("pack.hex", TABLE_PACK.as_bytes()), ("de.ftl", bytes)][..]).unwrap();
    show(content.warnings());
    show(&content.translation_mistakes());
    let language = content.language("de").unwrap();
    describe(&content, &language);

    let (mut game, mut bot) = (Game::new(&content, Setup::encounter("fair"), 0).unwrap(), Random::new(0));
    for _ in 0..6 {
        let Some(decision) = bot.decide(&game) else { break };
        game.decide(&decision).unwrap();
        let words = game.in_language(&language);
        words.narrator().lines(game.changes()).for_each(drop);
        drop(words.question_text());
    }
});
