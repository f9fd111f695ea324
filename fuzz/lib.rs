//! What the targets share: a host that uses whatever has loaded, so that nothing is accepted only to panic later.

use std::sync::LazyLock;

use cardscript::bots::Random;
use cardscript::content::{EncounterId, RuleId};
use cardscript::formats::{self, Format, Value};
use cardscript::{Bot, CardKind, Content, CounterId, Diagnostic, EntityKind, Game, Setup};

/// The content of the stored fixtures.
pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| Content::builder().load_text(include_str!("../tests/fixtures/pack.hex")).unwrap());

/// Nothing that is shown may command a terminal.
pub fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let shown = diagnostic.to_string();
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}

/// What was read can be written, and then reads as the same.
pub fn rewrite(format: Format, value: &Value) {
    if let Ok(bytes) = format.write(value) {
        assert_eq!(&format.read(&bytes).unwrap(), value);
    }
}

/// Loads a pack of one file, describes it, runs its card tests and plays its encounters.
pub fn use_pack(name: &str, bytes: &[u8]) {
    let files = [(name, bytes)];
    let Ok(content) = Content::builder().load_from(&files[..]) else {
        return show(Content::builder().index(&files[..]).diagnostics());
    };
    show(content.warnings());
    content.all::<CardKind>().into_iter().for_each(|card| drop((content.card_text(card), content.cost_text(card))));
    content.all::<CounterId>().into_iter().for_each(|status| drop(content.status_text(status)));
    content.all::<RuleId>().into_iter().for_each(|rule| drop(content.rule_text(rule)));
    content.all::<EntityKind>().into_iter().for_each(|kind| drop((content.entity_text(kind), content.intents(kind))));
    content.tests().take(8).filter_map(|test| test.run().err()).for_each(|failure| show(failure.diagnostics()));
    for encounter in content.all::<EncounterId>().into_iter().take(2) {
        if let Ok(game) = Game::new(&content, Setup::encounter(content.about(encounter).id()), 0) {
            play(game);
        }
    }
}

/// Plays at random as a player's client would follow it, and then saves and loads.
pub fn play(mut game: Game) {
    let (mut bot, viewer) = (Random::new(0), game.state().entities().next().map(|(id, _)| id));
    let _ = game.resolve();
    for _ in 0..20 {
        let Some(decision) = bot.decide(&game) else { break };
        let (mut state, view) = (game.state().clone(), viewer.map(|viewer| (viewer, game.view(viewer))));
        let refused = game.decide(&decision).is_err();
        if refused {
            break;
        }
        game.delta().apply(&mut state).unwrap();
        assert!(state == *game.state());
        if let Some((viewer, mut view)) = view {
            view.apply(&game.view_delta(viewer)).unwrap();
            assert_eq!(view, game.view(viewer));
            drop((game.offers(viewer), game.question_text()));
        }
    }
    game.state().entities().take(4).for_each(|(entity, _)| drop(game.intent_text(entity)));
    if let Ok(bytes) = formats::to_bytes(Format::Bits, &game.save()) {
        let (loaded, _) = Game::load(game.content(), &formats::from_bytes(Format::Bits, &bytes).unwrap()).unwrap();
        assert!(loaded.state() == game.state());
    }
}
