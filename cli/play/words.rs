//! What the table calls things, and in which colours.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use cardscript::state::Fact;
use cardscript::text::{PieceKind, RulesText};
use cardscript::{Action, CardId, Choice, CounterId, EntityId, LinkId, Price, Thing, Use};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

pub(super) use crate::story::words::*;

pub(super) const KEY: Style = Style::new().cyan().bold();
pub(super) const FAINT: Style = Style::new().dim();
pub(super) const GOOD: Style = Style::new().green();
pub(super) const BAD: Style = Style::new().red();
pub(super) const RESOURCE: Style = Style::new().yellow();
const STATUS: Style = Style::new().magenta();
/// One for each value of a resource that has few, such as a suit.
const TINTS: [Color; 6] = [Color::Green, Color::LightBlue, Color::Yellow, Color::LightRed, Color::Magenta, Color::Cyan];

/// Its name, with its own counters and links.
pub(super) fn card(game: Shown<'_>, card: CardId) -> String {
    let (it, content) = (&game.state()[card], game.content());
    // Where cards are shared, most have a printed rank or price, which their text tells.
    let is_printed = |counter, value| {
        (game.state().table().is_some() || !content.values(counter).is_empty())
            && value == content.printed_counter(it.kind(), counter)
    };
    // A hidden card is named only where a question offers it.
    let is_offered = game
        .question()
        .is_some_and(|it| Some(it.asked()) == game.viewer && it.candidates().contains(&Choice::Card(card)));
    if !game.sees(card) && !is_offered {
        return cards(game, 1);
    }
    let counters = it.counters().filter(|&(counter, count)| count != content.starting_counter(counter));
    let counters = counters.filter_map(|(counter, stored)| {
        let value = game.known(card, counter).or(game.sees_counter(it.owner(), counter).then_some(stored))?;
        (!is_printed(counter, value)).then(|| amount(game, counter, value))
    });
    let (name, notes) = (game.name(it.kind()), counters.chain(notes(game, card.into())).collect::<Vec<_>>());
    if notes.is_empty() { name } else { format!("{name} ({})", notes.join(", ")) }
}

/// The colour of its suit: the named value of which there are fewest.
pub(super) fn tint(game: Shown<'_>, card: CardId) -> Style {
    let values = |counter| game.content().values(counter).len();
    let counters = game.state()[card].counters().filter(|it| (2..=TINTS.len()).contains(&values(it.0)));
    let suit = counters.filter(|it| game.sees_counter(card, it.0)).min_by_key(|it| values(it.0));
    let tint = suit.and_then(|(_, value)| TINTS.get(usize::try_from(value).ok()?.checked_sub(1)?));
    tint.map_or(Style::new(), |&tint| Style::new().fg(tint))
}

/// Its links as far as they can be seen, and whether it is silenced.
pub(super) fn notes(game: Shown<'_>, holder: Thing) -> impl Iterator<Item = String> {
    let links = game.content().all::<LinkId>().into_iter().filter_map(move |link| {
        let members = game.state().linked(holder, link).into_iter().filter(|&it| game.sees(holder) && game.sees(it));
        let members: Vec<_> = members.map(|member| thing(game, member)).collect();
        (!members.is_empty()).then(|| about(game, &game.name(link), &members.join(", ")))
    });
    links.chain((game.state().fact(Fact::Silenced { holder }) != 0).then(|| game.say("silenced", &[])))
}

/// Just its name.
pub(super) fn thing(game: Shown<'_>, thing: Thing) -> String {
    match thing {
        Thing::Entity(it) => entity(game, it),
        Thing::Card(card) if game.sees(card) => game.name(game.state()[card].kind()),
        Thing::Card(_) => cards(game, 1),
    }
}

pub(super) fn cost(game: Shown<'_>, prices: Vec<(CounterId, Price)>) -> String {
    let parts = prices.into_iter().map(|(resource, price)| match price {
        Price::Amount(amount) => game.text().content().count_text(amount, resource),
        _ => format!("X {}", label(game, resource)),
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// The card or the ability that an action uses.
pub(super) fn action(game: Shown<'_>, action: &Action) -> String {
    match *action {
        Action::Play { card: it, .. } => card(game, it),
        Action::Activate { status, .. } => game.name(status),
        Action::Use { what, .. } => ability(game, what),
        Action::EndTurn => game.say("end-turn", &[]),
        _ => game.say("start", &[]),
    }
}

/// With its card, or else with its holder if that is one of the viewer's allies.
pub(super) fn ability(game: Shown<'_>, what: Use) -> String {
    let name = game.name(what.ability);
    match (what.card, what.holder) {
        (Some(card), _) => game.say("uses-with", &[("what", &name), ("card", &thing(game, card.into()))]),
        (None, Thing::Entity(it)) if Some(it) != game.viewer && Some(it) != game.state().table() => {
            about(game, &entity(game, it), &name)
        }
        (None, _) => name,
    }
}

/// An entity's counters as the viewer may know them. Of those at 0, only what is stored or what its cards and abilities
/// cost is listed. For a player's hidden cards, the viewer's own stand in.
pub(super) fn held(game: Shown<'_>, entity: EntityId) -> impl Iterator<Item = (CounterId, i32)> {
    let (state, it) = (game.state(), &game.state()[entity]);
    let owner = game.viewer.filter(|_| it.is_player()).unwrap_or(entity);
    let kinds = state
        .zones(owner)
        .flat_map(|(_, cards)| cards)
        .filter(|&&card| !it.is_table() && (Some(owner) == game.viewer || game.sees(card)));
    let abilities = if game.player() == Some(entity) { game.abilities() } else { Vec::new() };
    let abilities = abilities.into_iter().filter(|&it| {
        (it.holder == entity.into() || state.table().map(Thing::Entity) == Some(it.holder))
            && game.viewer.is_some_and(|viewer| game.knows_ability(viewer, it))
    });
    let costs = kinds.flat_map(|&card| game.cost(card)).chain(abilities.flat_map(|it| game.ability_cost(it)));
    let spent: BTreeSet<_> = costs.map(|(resource, _)| resource).collect();
    let counters = game.game.content().all::<CounterId>().into_iter().filter(|&counter| {
        ![CounterId::HEALTH, CounterId::MAX_HEALTH].contains(&counter) && is_its_own(game, entity, counter)
    });
    let counters = counters.filter_map(|counter| Some((counter, game.known(entity, counter)?)));
    let counters = counters
        .filter(|&(counter, value)| value != 0 || state.stored(entity, counter) != 0 || spent.contains(&counter));
    counters.collect::<Vec<_>>().into_iter()
}

/// A counter's name, and a number or the name that it has there.
pub(super) fn amount(game: Shown<'_>, counter: CounterId, value: i32) -> String {
    let (name, text) = (label(game, counter), range(game, counter, [value; 2]));
    if game.content().values(counter).is_empty() { format!("{name} {text}") } else { about(game, &name, &text) }
}

/// A score that is one counter goes by its name.
pub(super) fn score(game: Shown<'_>, value: &str) -> String {
    match game.content().scored_counter() {
        Some(counter) => format!("{} {value}", label(game, counter)),
        None => game.say("score", &[("n", value)]),
    }
}

/// No-break spaces keep a number with its name.
pub(super) fn unbroken(text: &str) -> String {
    text.replace(' ', "\u{a0}")
}

pub(super) fn counter(game: Shown<'_>, counter: CounterId, value: i32) -> Span<'static> {
    let style = if game.content().is_status(counter) { STATUS } else { RESOURCE };
    Span::styled(unbroken(&amount(game, counter, value)), style)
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
