//! What the targets share: a host that uses whatever has loaded, so that nothing is accepted only to panic later.

use std::sync::LazyLock;

use cardscript::bots::{Random, Strategy};
use cardscript::content::{EncounterId, RuleId, StrategyId};
use cardscript::formats::{self, Format, Value};
use cardscript::protocol::{Dialect, Server};
use cardscript::text::Language;
use cardscript::{Bot, CardKind, Content, CounterId, Diagnostic, EntityKind, Game, Setup};

/// The content of the stored fixtures.
pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| Content::builder().load_text(include_str!("../tests/fixtures/pack.hex")).unwrap());
static TABLE: LazyLock<Content> = LazyLock::new(|| Content::builder().load_text(TABLE_PACK).unwrap());
/// The fixtures' pack that has a table, and asks every kind of question.
pub const TABLE_PACK: &str = include_str!("../tests/fixtures/table-pack.hex");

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
    describe(&content, &content.english());
    content.tests().take(8).filter_map(|test| test.run().err()).for_each(|failure| show(failure.diagnostics()));
    for encounter in content.all::<EncounterId>().into_iter().take(2) {
        if let Ok(game) = Game::new(&content, Setup::encounter(content.about(encounter).id()), 0) {
            content.all::<StrategyId>().into_iter().take(1).for_each(|strategy| follow(strategy, game.clone()));
            play(game);
        }
    }
}

/// Words every definition.
pub fn describe(content: &Content, language: &Language) {
    let words = content.in_language(language);
    content.all::<CardKind>().into_iter().for_each(|card| drop((words.card_text(card), words.cost_text(card))));
    content.all::<CounterId>().into_iter().for_each(|status| drop(words.status_text(status)));
    content.all::<RuleId>().into_iter().for_each(|rule| drop(words.rule_text(rule)));
    content.all::<EntityKind>().into_iter().for_each(|kind| drop((words.entity_text(kind), words.intents(kind))));
}

fn follow(strategy: StrategyId, mut game: Game) {
    let mut bot = Strategy::new(strategy, 0);
    for _ in 0..6 {
        let Some(decision) = bot.decide(&game) else { break };
        let _ = game.decide(&decision);
    }
}

/// A server with the fixtures' packs as `main` and `table`, and a started game of each under the same name.
pub static SERVER: LazyLock<Server> = LazyLock::new(|| {
    let mut server = Server::new(Content::builder(), || 0);
    server.add_pack("main", CONTENT.clone()).unwrap();
    server.add_pack("table", TABLE.clone()).unwrap();
    for request in ["New", "Act(Start)", "On(table, With(table, New))", "On(table, Act(Start))"] {
        assert_eq!(server.respond(Dialect::Hex, request.as_bytes()).code, None);
    }
    server
});

/// Sends a request. Each reply must be one line that reads back, and the last must end the exchange.
pub fn ask(server: &mut Server, request: &[u8]) {
    let is_json = matches!(request.first(), Some(b'{' | b'"'));
    let (dialect, format) = if is_json { (Dialect::Json, Format::Json) } else { (Dialect::Hex, Format::Hex) };
    let replies = server.handle_text(dialect, request);
    replies.lines().for_each(|reply| drop(format.read(reply.as_bytes()).expect(reply)));
    if let Some(last) = replies.lines().last() {
        assert!(["Done", "Error", "Failed"].iter().any(|ending| last.contains(ending)), "{last}");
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
