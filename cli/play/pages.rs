//! The pages that cover the table: the keys, the zones, the whole log and the pack's diagnostics.

use std::cell::Cell;

use cardscript::{CardKind, EntityId, Game, ZoneId};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::app::App;
use super::words::{self, FAINT, KEY, RESOURCE, Shown};
use super::{guesses, piles};

pub(super) struct Page {
    pub topic: Topic,
    /// The first line shown. Drawing holds it to the page's length, which depends on the screen.
    pub scroll: Cell<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    Keys,
    Zones,
    Log,
    Trace,
    Diagnostics,
}

const KEYS: &[(&str, &str)] = &[
    ("↑ ↓ ← →", "choose a card, a target or an answer, and preview it"),
    ("enter, 1-9", "pick it; space marks it, where a question takes several"),
    ("esc", "cancel the action, or pass when asked for a response"),
    ("e", "end the turn"),
    ("h", "a hint, which enter then takes"),
    ("u, r", "undo, redo"),
    ("s", "step token by token, on or off"),
    (":", "run token text, such as [DRAW: 2] or [APPLY: 3 poison FOE]"),
    ("i", "inspect and edit the whole state, hidden cards too"),
    ("z", "every entity's statuses and zones, with their rules text"),
    ("l, L", "the whole log; the trace, with every change under its cause"),
    ("t", "write your latest action as a card test"),
    ("w, o", "save, load"),
    ("p", "write a replay"),
    ("n, N", "start again, with the same seed or the next"),
    ("d", "the pack's mistakes and warnings"),
    ("q, ctrl-c", "quit"),
];

impl Page {
    pub fn new(topic: Topic) -> Self {
        Self { topic, scroll: Cell::new(if matches!(topic, Topic::Log | Topic::Trace) { usize::MAX } else { 0 }) }
    }
}

pub(super) fn keys() -> Vec<Line<'static>> {
    let keys = KEYS.iter().map(|&(key, what)| Line::from(vec![Span::styled(format!("{key:12}"), KEY), what.into()]));
    keys.chain(["".into(), "Saving a file of the pack updates the running game.".into()]).collect()
}

pub(super) fn diagnostics(app: &App<'_>) -> String {
    let warnings: Vec<_> = app.latest.warnings().iter().map(ToString::to_string).collect();
    match &app.fault {
        Some(fault) => fault.clone(),
        None if warnings.is_empty() => "The pack has no mistakes and no warnings.".to_owned(),
        None => warnings.join("\n\n"),
    }
}

pub(super) fn zones(game: Shown<'_>, viewer: EntityId, prices: &piles::PriceList) -> Vec<Line<'static>> {
    let (mut lines, guesses) = (Vec::new(), guesses::games(game));
    let explained = |mut head: Vec<Span<'static>>, text: Line<'static>| {
        head.push("  ".into());
        head.into_iter().chain(text).collect::<Line<'_>>()
    };
    for (id, entity) in game.state().entities().filter(|(_, entity)| entity.is_alive()) {
        let side = game.say("side", &[("n", &entity.side().to_string())]);
        let health = words::health(game, id).map(|(now, most)| format!("{now}/{most}"));
        let facts = health.into_iter().chain((!entity.is_table()).then_some(side)).chain(words::notes(game, id.into()));
        let facts = format!("  {}", facts.collect::<Vec<_>>().join(", "));
        let text = words::explained(game, &game.text().entity_text(id));
        lines.push(explained(vec![words::entity(game, id).bold(), facts.into()], text));
        for (counter, value) in words::held(game, id) {
            let text = words::explained(game, &game.text().status_text(id, counter, None));
            lines.push(explained(vec!["  ".into(), words::counter(game, counter, value)], text));
        }
        let own: Vec<_> = game.state().zones(id).collect();
        for zone in game.content().all::<ZoneId>() {
            let (cards, emptied) =
                (own.iter().find(|it| it.0 == zone).map_or(&[][..], |it| it.1), piles::emptied(game, id, zone));
            if cards.is_empty() && emptied.is_empty() {
                continue;
            }
            let seen: Vec<_> = cards.iter().copied().filter(|&card| game.can_see(viewer, card)).collect();
            let (name, hidden) = (game.name(zone), cards.len() - seen.len());
            // Players mostly know what is in their own deck, but not in which order.
            let is_own = id == viewer && hidden > 0;
            let known = is_own.then(|| guesses::agreed(&guesses, |guess| by_name(game, guess, id, zone))).flatten();
            let (listed, note) = match hidden {
                0 => (seen, String::new()),
                _ if known.is_some() => (Vec::new(), format!(", {}", game.say("by-name", &[]))),
                _ => (seen, format!(", {}", game.say("hidden", &[("n", &hidden.to_string())]))),
            };
            lines.push(Line::from(vec![format!("  {name} {}", cards.len()).into(), Span::styled(note, FAINT)]));
            for stack in known.unwrap_or_default().chunk_by(PartialEq::eq) {
                let (printed, name) = (game.text().content(), words::times(game.name(stack[0]), stack.len()));
                let cost = Span::styled(printed.cost_text(stack[0]).to_string(), RESOURCE);
                let text = words::explained(game, &printed.card_text(stack[0]));
                lines.push(explained(vec![format!("    {name}  ").into(), cost], text));
            }
            for (card, count) in piles::stacks(game, zone, &listed) {
                let name = format!("    {}  ", words::times(words::card(game, card), count));
                let price = prices.get(&(zone, game.state()[card].kind())).filter(|it| !it.is_empty()).cloned();
                let cost = Span::styled(words::cost(game, price.unwrap_or_else(|| game.cost(card))), RESOURCE);
                let text = words::explained(game, &game.text().card_text(card, None));
                lines.push(explained(vec![name.into(), cost], text));
            }
            lines.extend(emptied.into_iter().map(|kind| Line::styled(format!("    {} ×0", game.name(kind)), FAINT)));
        }
        lines.push(Line::default());
    }
    lines
}

/// The kinds of a zone's cards in a guess.
fn by_name(game: Shown<'_>, guess: &Game, owner: EntityId, zone: ZoneId) -> Vec<CardKind> {
    let mut kinds: Vec<_> = guess.state().zone(owner, zone).iter().map(|&card| guess.state()[card].kind()).collect();
    kinds.sort_by_cached_key(|&kind| (game.name(kind), kind));
    kinds
}
