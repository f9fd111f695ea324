//! What the table calls things, and in which colours.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Deref;

use cardscript::content::Defined;
use cardscript::state::Origin;
use cardscript::text::{InLanguage, Language, PieceKind, RulesText};
use cardscript::{Action, CardId, CounterId, EntityId, Game, PlayError, Price};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub(super) const KEY: Style = Style::new().cyan().bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const GOOD: Style = Style::new().green();
pub(super) const BAD: Style = Style::new().red();
pub(super) const RESOURCE: Style = Style::new().yellow();
const STATUS: Style = Style::new().magenta();

/// A game, with the language in which the table speaks of it.
#[derive(Clone, Copy)]
pub(super) struct Shown<'a> {
    pub game: &'a Game,
    pub language: &'a Language,
}

impl Deref for Shown<'_> {
    type Target = Game;

    fn deref(&self) -> &Game {
        self.game
    }
}

impl<'a> Shown<'a> {
    pub fn text(self) -> InLanguage<'a, Game> {
        self.game.in_language(self.language)
    }

    pub fn name(self, id: impl Defined) -> String {
        self.text().content().name(id)
    }

    pub fn refusal(self, error: &PlayError) -> String {
        self.text().content().refusal(error)
    }

    /// One of the messages that start with `table-`.
    pub fn say(self, id: &str, slots: &[(&str, &str)]) -> String {
        self.language.message(&format!("table-{id}"), slots)
    }

    /// The same, in its form with `-on` if there is a target.
    pub fn say_on(self, id: &str, who: &str, what: &str, target: Option<String>) -> String {
        let id = if target.is_some() { format!("{id}-on") } else { id.to_owned() };
        self.say(&id, &[("who", who), ("what", what), ("target", &target.unwrap_or_default())])
    }
}

/// Its name, with the number that it has in the log.
pub(super) fn entity(game: Shown<'_>, entity: EntityId) -> String {
    let name = game.state().entity(entity).map(|it| game.name(it.kind())).unwrap_or_default();
    match game.narrator().number(entity) {
        1 => name,
        number => format!("{name} #{number}"),
    }
}

/// Its name, with its own counters.
pub(super) fn card(game: Shown<'_>, card: CardId) -> String {
    let it = &game.state()[card];
    let is_its_own = |&(counter, count): &(CounterId, i32)| count != game.content().starting_value(counter);
    let counter = |(counter, _)| format!("{} {}", game.name(counter), game.counter(card, counter));
    let (name, counters) = (game.name(it.kind()), it.counters().filter(is_its_own).map(counter).collect::<Vec<_>>());
    if counters.is_empty() { name.to_owned() } else { format!("{name} ({})", counters.join(", ")) }
}

pub(super) fn times(name: String, count: usize) -> String {
    if count == 1 { name } else { format!("{name} ×{count}") }
}

pub(super) fn cost(game: Shown<'_>, card: CardId) -> String {
    let parts = game.cost(card).into_iter().map(|(resource, price)| {
        let amount = if let Price::Amount(amount) = price { amount.to_string() } else { "X".to_owned() };
        format!("{amount} {}", game.name(resource))
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// The card or the ability that an action uses.
pub(super) fn action(game: Shown<'_>, action: &Action) -> String {
    match *action {
        Action::Play { card: it, .. } => card(game, it),
        Action::Activate { status, .. } => game.name(status),
        Action::EndTurn => game.say("end-turn", &[]),
        _ => game.say("start", &[]),
    }
}

pub(super) fn origin(game: Shown<'_>, origin: Origin) -> String {
    match origin {
        Origin::Card(card) => game.name(card),
        Origin::Status(status) => game.name(status),
        Origin::Rule(rule) => game.name(rule),
        Origin::Entity(entity) | Origin::Intent(entity, _) => game.name(entity),
        _ => game.say("script-asker", &[]),
    }
}

/// An entity's counters as scripts read them. Of those at 0, only what is stored or what its cards cost is listed.
pub(super) fn held(game: Shown<'_>, entity: EntityId) -> impl Iterator<Item = (CounterId, i32)> {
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

pub(super) fn counter(game: Shown<'_>, counter: CounterId, value: i32) -> Span<'static> {
    let style = if game.content().is_status(counter) { STATUS } else { RESOURCE };
    // A no-break space keeps the number with its name.
    Span::styled(format!("{} {value}", game.name(counter)).replace(' ', "\u{a0}"), style)
}

pub(super) fn counters(game: Shown<'_>, entity: EntityId) -> Line<'static> {
    held(game, entity).flat_map(|(id, value)| [counter(game, id, value), "  ".into()]).collect()
}

pub(super) fn rules(text: &RulesText) -> Line<'static> {
    let style = |kind| match kind {
        PieceKind::Amount(Ordering::Greater) => GOOD.bold(),
        PieceKind::Amount(Ordering::Less) => BAD.bold(),
        PieceKind::Amount(_) => Style::new().bold(),
        PieceKind::Status(_) => STATUS,
        PieceKind::Resource(_) => RESOURCE,
        PieceKind::Keyword(_) => Style::new().italic(),
        _ => Style::new(),
    };
    text.pieces().map(|piece| Span::styled(piece.text().to_owned(), style(piece.kind()))).collect()
}

/// With its reminders after it.
pub(super) fn explained(game: Shown<'_>, text: &RulesText) -> Line<'static> {
    let reminders = text.reminders().iter().map(|it| {
        let slots = [("term", it.term().as_str()), ("text", it.text().as_str())];
        Span::styled(format!(" {}", game.language.message("reminder", &slots)), FAINT)
    });
    rules(text).into_iter().chain(reminders).collect()
}
