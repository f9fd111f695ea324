//! The pages that cover the table: the keys, the zones, the whole log and the pack's diagnostics.

use std::cell::Cell;

use cardscript::{CardId, EntityId, ZoneId};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::app::App;
use super::piles;
use super::words::{self, FAINT, KEY, RESOURCE, Shown};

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
    Diagnostics,
}

const KEYS: &[(&str, &str)] = &[
    ("↑ ↓ ← →", "choose a card, a target or an answer, and preview it"),
    ("enter, 1-9", "pick it; space marks it, where a question takes several"),
    ("esc", "cancel the action, or pass when asked for a response"),
    ("e", "end the turn"),
    ("u, r", "undo, redo"),
    ("s", "step token by token, on or off"),
    (":", "run token text, such as [DRAW: 2] or [APPLY: 3 poison FOE]"),
    ("i", "inspect and edit the whole state, hidden cards too"),
    ("z", "every entity's statuses and zones, with their rules text"),
    ("l", "the whole log"),
    ("t", "write your latest action as a card test"),
    ("w, o", "save, load"),
    ("p", "write a replay"),
    ("n, N", "start again, with the same seed or the next"),
    ("d", "the pack's mistakes and warnings"),
    ("q, ctrl-c", "quit"),
];

impl Page {
    pub fn new(topic: Topic) -> Self {
        Self { topic, scroll: Cell::new(if topic == Topic::Log { usize::MAX } else { 0 }) }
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

pub(super) fn zones(game: Shown<'_>, viewer: EntityId) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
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
            // Players know what is in their own deck, but not in which order.
            let (listed, note) = match hidden {
                0 => (seen, String::new()),
                _ if id == viewer => (by_name(game, cards), format!(", {}", game.say("by-name", &[]))),
                _ => (seen, format!(", {}", game.say("hidden", &[("n", &hidden.to_string())]))),
            };
            lines.push(Line::from(vec![format!("  {name} {}", cards.len()).into(), Span::styled(note, FAINT)]));
            for (card, count) in piles::stacks(game, zone, &listed) {
                let name = format!("    {}  ", words::times(words::card(game, card), count));
                let cost = Span::styled(words::cost(game, game.cost(card)), RESOURCE);
                let text = words::explained(game, &game.text().card_text(card, None));
                lines.push(explained(vec![name.into(), cost], text));
            }
            lines.extend(emptied.into_iter().map(|kind| Line::styled(format!("    {} ×0", game.name(kind)), FAINT)));
        }
        lines.push(Line::default());
    }
    lines
}

fn by_name(game: Shown<'_>, cards: &[CardId]) -> Vec<CardId> {
    let mut cards = cards.to_vec();
    cards.sort_by_cached_key(|&card| (words::card(game, card), card));
    cards
}
