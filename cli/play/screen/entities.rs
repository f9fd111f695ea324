//! Each entity with its health, counters, intent and zones.

use cardscript::{EntityId, ZoneId};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, put, section, window, wrap};
use crate::cli::play::preview::Outlook;
use crate::cli::play::words::{self, BAD, FAINT, GOOD, KEY, Shown};

const BAR: i64 = 8;

/// The entities, laid out for some width.
pub(super) struct Board {
    pub lines: Vec<Line<'static>>,
    /// The line of the target, or else of the viewer.
    focus: usize,
}

pub(super) struct Table<'a> {
    pub game: Shown<'a>,
    pub viewer: EntityId,
    pub target: Option<EntityId>,
    pub outlook: Option<&'a Outlook>,
}

impl Board {
    pub fn draw(self, frame: &mut Frame<'_>, area: Rect, title: &str) {
        let (first, more) = window(self.lines.len(), self.focus, area.height.saturating_sub(1));
        let area = section(frame, area, title, &if more.is_empty() { more } else { more + ", z shows all" });
        put(frame, area, self.lines.into_iter().skip(first));
    }
}

impl Table<'_> {
    /// Unless it is `roomy`, it goes without health bars and spacing, to save lines.
    pub fn board(&self, width: u16, roomy: bool) -> Board {
        let (state, room) = (self.game.state(), usize::from(width).saturating_sub(2));
        // The fallen leave the table, but for those who lead a side. The viewer's side is nearest to the hand.
        let mut shown: Vec<_> = state.entities().filter(|(id, it)| it.is_alive() || it.leader() == *id).collect();
        shown.sort_by_key(|(_, it)| (it.side() == state[self.viewer].side(), it.side()));
        let names = shown.iter().map(|(id, _)| columns(&words::entity(self.game, *id))).max().unwrap_or(0);
        let mut board = Board { lines: Vec::new(), focus: 0 };
        for side in shown.chunk_by(|(_, one), (_, other)| one.side() == other.side()) {
            board.lines.extend((roomy && !board.lines.is_empty()).then(Line::default));
            for &(id, _) in side {
                board.focus = if id == self.target.unwrap_or(self.viewer) { board.lines.len() } else { board.focus };
                board.lines.extend(self.entity(id, names.min(room / 3), room, roomy));
            }
        }
        board
    }

    fn entity(&self, id: EntityId, names: usize, room: usize, roomy: bool) -> Vec<Line<'static>> {
        let (game, entity) = (self.game, &self.game.state()[id]);
        let mark = Span::styled(if self.target == Some(id) { "▸ " } else { "  " }, KEY);
        let name = Span::raw(words::entity(game, id));
        let name = if entity.is_minion() { name } else { name.bold() };
        let name = if entity.side() == game.state()[self.viewer].side() { name } else { name.light_red() };
        let mut head = Line::from(mark);
        // With no gap between the sides, a branch shows whose a minion is.
        head.extend((!roomy && entity.is_minion()).then(|| Span::styled("└ ", FAINT)));
        let width = if roomy { names } else { columns(&name.content).min(room / 2) };
        head.extend(fit(if entity.is_alive() { name } else { name.dim() }, width));
        if !entity.is_alive() {
            return vec![head + Span::styled(format!(" {}", game.say("dead", &[])), FAINT)];
        }
        head.extend(self.health(id, roomy));
        head.push_span("  ");
        head.extend(words::counters(game, id));
        let zones = game.state().zones(id).filter(|(zone, _)| id != self.viewer || *zone != ZoneId::HAND);
        let zones = zones.map(|(zone, cards)| {
            let name = game.text().narrator().name(zone);
            let known = |&card| if game.can_see(self.viewer, card) { words::card(game, card) } else { "?".to_owned() };
            match zone {
                ZoneId::PLAY => format!("{name}: {}", cards.iter().map(known).collect::<Vec<_>>().join(", ")),
                _ => format!("{name}\u{a0}{}", cards.len()),
            }
        });
        let zones = zones.collect::<Vec<_>>().join("  ");
        let mut zones = (!zones.is_empty()).then(|| Span::styled(zones, FAINT));
        head.extend(zones.take_if(|_| !roomy));
        let mut lines = wrap(&head, room, 4);
        if let Some(intent) = game.text().intent_text(id) {
            let next = format!("    {} ", game.say("next", &[]));
            let line = [Span::styled(next, BAD)].into_iter().chain(words::rules(&intent)).collect();
            lines.extend(wrap(&line, room, 6));
        }
        lines.extend(zones.into_iter().flat_map(|zones| wrap(&(Line::from("    ") + zones), room, 4)));
        lines
    }

    /// A bar whose shaded part is what the preview would take.
    fn health(&self, id: EntityId, with_bar: bool) -> Vec<Span<'static>> {
        let entity = &self.game.state()[id];
        let (now, most) = (entity.health(), entity.max_health());
        let then = self.outlook.map_or(now, |outlook| outlook.after[id].health());
        let cells =
            |health: i32| ((i64::from(health) * BAR + i64::from(most) - 1) / i64::from(most.max(1))).max(0) as usize;
        let (kept, full) = (cells(now.min(then)), cells(now));
        let colour = if entity.side() == self.game.state()[self.viewer].side() { GOOD } else { BAD };
        let bar = [
            " ".into(),
            Span::styled("█".repeat(kept), colour),
            Span::styled("▒".repeat(full - kept), colour),
            Span::styled("·".repeat((BAR as usize).saturating_sub(full)), FAINT),
        ];
        let change = (then != now).then(|| Span::styled(format!("\u{a0}→\u{a0}{then}"), Style::new().yellow().bold()));
        bar.into_iter().filter(|_| with_bar).chain([format!(" {now}/{most}").into()]).chain(change).collect()
    }
}
