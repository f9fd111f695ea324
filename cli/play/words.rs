//! What the table calls things, and in which colours.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use cardscript::state::Origin;
use cardscript::text::{PieceKind, RulesText};
use cardscript::{Action, CardId, CounterId, EntityId, Game, Price};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub(super) const KEY: Style = Style::new().cyan().bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const GOOD: Style = Style::new().green();
pub(super) const BAD: Style = Style::new().red();
pub(super) const RESOURCE: Style = Style::new().yellow();
const STATUS: Style = Style::new().magenta();

/// Its name, with the number that it has in the log.
pub(super) fn entity(game: &Game, entity: EntityId) -> String {
    let name = game.state().entity(entity).map_or("", |it| game.content().about(it.kind()).name());
    match game.narrator().entity(entity).split_once('#') {
        Some((_, number)) => format!("{name} #{number}"),
        None => name.to_owned(),
    }
}

/// Its name, with its own counters.
pub(super) fn card(game: &Game, card: CardId) -> String {
    let (content, it) = (game.content(), &game.state()[card]);
    let counter = |(counter, _)| format!("{} {}", content.about(counter).name(), game.counter(card, counter));
    let (name, counters) = (content.about(it.kind()).name(), it.counters().map(counter).collect::<Vec<_>>());
    if counters.is_empty() { name.to_owned() } else { format!("{name} ({})", counters.join(", ")) }
}

pub(super) fn times(name: String, count: usize) -> String {
    if count == 1 { name } else { format!("{name} ×{count}") }
}

pub(super) fn cost(game: &Game, card: CardId) -> String {
    let parts = game.cost(card).into_iter().map(|(resource, price)| {
        let amount = if let Price::Amount(amount) = price { amount.to_string() } else { "X".to_owned() };
        format!("{amount} {}", game.content().about(resource).name())
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// The card or the ability that an action uses.
pub(super) fn action(game: &Game, action: &Action) -> String {
    match *action {
        Action::Play { card: it, .. } => card(game, it),
        Action::Activate { status, .. } => game.content().about(status).name().to_owned(),
        Action::EndTurn => "End turn".to_owned(),
        _ => "Start".to_owned(),
    }
}

pub(super) fn origin(game: &Game, origin: Origin) -> String {
    let content = game.content();
    match origin {
        Origin::Card(card) => content.about(card).name(),
        Origin::Status(status) => content.about(status).name(),
        Origin::Rule(rule) => content.about(rule).name(),
        Origin::Entity(entity) | Origin::Intent(entity, _) => content.about(entity).name(),
        _ => "The script",
    }
    .to_owned()
}

/// An entity's counters as scripts read them. Of those at 0, only what is stored or what its cards cost is listed.
pub(super) fn held(game: &Game, entity: EntityId) -> impl Iterator<Item = (CounterId, i32)> {
    let cards = game.state().zones(entity).flat_map(|(_, cards)| cards);
    let spent: BTreeSet<_> = cards.flat_map(|&card| game.cost(card)).map(|(resource, _)| resource).collect();
    let counters = game.content().all::<CounterId>().into_iter();
    counters
        .filter(|counter| ![CounterId::HEALTH, CounterId::MAX_HEALTH].contains(counter))
        .map(move |counter| (counter, game.counter(entity, counter)))
        .filter(move |&(counter, value)| {
            value != 0 || game.state().stored(entity, counter) != 0 || spent.contains(&counter)
        })
}

pub(super) fn counter(game: &Game, counter: CounterId, value: i32) -> Span<'static> {
    let style = if game.content().is_status(counter) { STATUS } else { RESOURCE };
    // A no-break space keeps the number with its name.
    Span::styled(format!("{} {value}", game.content().about(counter).name()).replace(' ', "\u{a0}"), style)
}

pub(super) fn counters(game: &Game, entity: EntityId) -> Line<'static> {
    held(game, entity).flat_map(|(id, value)| [counter(game, id, value), "  ".into()]).collect()
}

pub(super) fn rules(text: &RulesText) -> Line<'static> {
    let style = |kind| match kind {
        PieceKind::Amount(Ordering::Greater) => GOOD.bold(),
        PieceKind::Amount(Ordering::Less) => BAD.bold(),
        PieceKind::Amount(_) => Style::new().bold(),
        PieceKind::Status(_) => STATUS,
        PieceKind::Resource(_) => RESOURCE,
        _ => Style::new(),
    };
    text.pieces().map(|piece| Span::styled(piece.text().to_owned(), style(piece.kind()))).collect()
}
