//! Each entity with its health, score, counters, links, intent and zones.

use cardscript::{CounterId, EntityId, Fraction};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, put, section, window, wrap};
use super::zones;
use crate::cli::play::preview::{Outlook, range_text};
use crate::cli::play::session::Session;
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
    pub session: &'a Session,
    pub viewer: EntityId,
    pub scores: Vec<(EntityId, Fraction)>,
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
        shown.retain(|(id, it)| {
            !it.is_table()
                || !words::counters(self.game, *id).spans.is_empty()
                || !zones::of(self.game, *id, roomy).is_empty()
        });
        shown.sort_by_key(|(_, it)| (it.side() == state[self.viewer].side(), it.side()));
        for side in shown.chunk_by_mut(|(_, one), (_, other)| one.side() == other.side()) {
            let row = state.row(side[0].1.side());
            let minions = side.iter_mut().filter(|(_, it)| it.is_minion() && it.is_alive());
            minions.zip(row).for_each(|(place, id)| *place = (id, &state[id]));
        }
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
        let is_foe = entity.side() != game.state()[self.viewer].side() && !entity.is_table();
        let name = if is_foe { name.light_red() } else { name };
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
        for (_, score) in self.scores.iter().filter(|(player, _)| *player == id) {
            head.extend([words::unbroken(&game.say("score", &[("n", &score.to_string())])).bold(), "  ".into()]);
        }
        head.extend(words::counters(game, id));
        head.extend(words::notes(game, id.into()).map(|note| Span::styled(note + "  ", FAINT)));
        // What is shared is what the game is played for, so each such zone has a line.
        let (shared, zones) = match zones::of(game, id, roomy) {
            zones if entity.is_table() => (zones, String::new()),
            zones => (Vec::new(), zones.join("  ")),
        };
        let mut zones = (!zones.is_empty()).then(|| Span::styled(zones, FAINT));
        head.extend(zones.take_if(|_| !roomy));
        let mut lines = wrap(&head, room, 4);
        if let Some(intent) = game.text().intent_text(id) {
            let next = format!("    {} ", game.say("next", &[]));
            let line = [Span::styled(next, BAD)].into_iter().chain(words::rules(&intent)).collect();
            lines.extend(wrap(&line, room, 6));
        }
        lines.extend(zones.into_iter().flat_map(|zones| wrap(&(Line::from("    ") + zones), room, 4)));
        let revealed = self.session.news().flat_map(|log| log.revealed(id, self.viewer));
        let revealed: Vec<_> = revealed.map(|kind| game.name(kind)).collect();
        let revealed = (!revealed.is_empty()).then(|| game.say("revealed", &[("what", &revealed.join(", "))]));
        lines.extend(shared.into_iter().chain(revealed).flat_map(|line| wrap(&format!("    {line}").into(), room, 6)));
        lines
    }

    /// A bar whose shaded part is what the preview may take.
    fn health(&self, id: EntityId, with_bar: bool) -> Vec<Span<'static>> {
        let (entity, Some((now, most))) = (&self.game.state()[id], words::health(self.game, id)) else {
            return Vec::new();
        };
        let then = self.outlook.and_then(|outlook| outlook.health(id)).unwrap_or([now; 2]);
        let cells =
            |health: i32| ((i64::from(health) * BAR + i64::from(most) - 1) / i64::from(most.max(1))).max(0) as usize;
        let (kept, full) = (cells(now.min(then[0])), cells(now));
        let colour = if entity.side() == self.game.state()[self.viewer].side() { GOOD } else { BAD };
        let bar = [
            " ".into(),
            Span::styled("█".repeat(kept), colour),
            Span::styled("▒".repeat(full - kept), colour),
            Span::styled("·".repeat((BAR as usize).saturating_sub(full)), FAINT),
        ];
        let change =
            (then != [now; 2]).then(|| format!("\u{a0}→\u{a0}{}", range_text(self.game, CounterId::HEALTH, then)));
        let change = change.map(|it| Span::styled(it, Style::new().yellow().bold()));
        bar.into_iter().filter(|_| with_bar).chain([format!(" {now}/{most}").into()]).chain(change).collect()
    }
}
