//! Each entity with its health, score, counters, links, intent and zones.

use cardscript::state::Entity;
use cardscript::{CounterId, EntityId};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, flow, flow_on, put, section, window};
use crate::cli::play::guesses::Score;
use crate::cli::play::piles::PriceList;
use crate::cli::play::preview::Outlook;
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
    pub scores: Vec<Score>,
    pub prices: PriceList,
    /// Whether a question has taken the place of the viewer's hand.
    pub lists_hand: bool,
    pub target: Option<EntityId>,
    pub outlook: Option<&'a Outlook>,
}

/// Each saves lines over the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Density {
    Roomy,
    /// Without health bars and spacing.
    Plain,
    /// Of many piles, only the lowest.
    Short,
    /// Minions stand side by side, and an intent beside its foe.
    Tight,
}

impl Board {
    pub fn draw(self, frame: &mut Frame<'_>, area: Rect, title: &str) {
        let (first, more) = window(self.lines.len(), self.focus, area.height.saturating_sub(1));
        let area = section(frame, area, title, &if more.is_empty() { more } else { more + ", z shows all" });
        put(frame, area, self.lines.into_iter().skip(first));
    }
}

impl Table<'_> {
    pub fn board(&self, width: u16, density: Density) -> Board {
        let (state, room) = (self.game.state(), usize::from(width).saturating_sub(2));
        // The fallen leave the table, but for players and the leader of a beaten side.
        // The viewer's side is nearest to the hand.
        let is_beaten = |side| state.entities().all(|(_, it)| it.side() != side || !it.is_alive());
        let stays = |id, it: &Entity| it.is_alive() || it.is_player() || it.leader() == id && is_beaten(it.side());
        let mut shown: Vec<_> = state.entities().filter(|&(id, it)| stays(id, it)).collect();
        shown.sort_by_key(|(_, it)| (it.side() == state[self.viewer].side(), it.side()));
        for side in shown.chunk_by_mut(|(_, one), (_, other)| one.side() == other.side()) {
            let row = state.row(side[0].1.side());
            let minions = side.iter_mut().filter(|(_, it)| it.is_minion() && it.is_alive());
            minions.zip(row).for_each(|(place, id)| *place = (id, &state[id]));
        }
        // Names line up, but not at the price of a line.
        let aligned = shown.iter().filter(|(_, it)| density == Density::Roomy || !it.is_minion() && !it.is_table());
        let names = aligned.map(|(id, _)| columns(&words::entity(self.game, *id))).max().unwrap_or(0).min(room / 3);
        let mut board = Board { lines: Vec::new(), focus: 0 };
        for side in shown.chunk_by(|(_, one), (_, other)| one.side() == other.side()) {
            board.lines.extend((density == Density::Roomy && !board.lines.is_empty()).then(Line::default));
            for group in
                side.chunk_by(|one, other| density == Density::Tight && one.1.is_minion() && other.1.is_minion())
            {
                if group.iter().any(|(id, _)| *id == self.target.unwrap_or(self.viewer)) {
                    board.focus = board.lines.len();
                }
                board.lines.extend(match group {
                    [(id, _)] => self.entity(*id, names, room, density),
                    row => flow(row.iter().map(|(id, _)| self.minion(*id)), "", room, 0),
                });
            }
        }
        board
    }

    /// Its mark, name and health.
    fn head(&self, id: EntityId, names: usize, density: Density) -> Line<'static> {
        let (game, entity) = (self.game, &self.game.state()[id]);
        let mut head = Line::from(Span::styled(if self.target == Some(id) { "▸ " } else { "  " }, KEY));
        let name = Span::raw(words::entity(game, id));
        let name = if entity.is_minion() { name } else { name.bold() };
        let is_foe = entity.side() != game.state()[self.viewer].side() && !entity.is_table();
        let name = if is_foe { name.light_red() } else { name };
        let name = if game.player() == Some(id) && game.outcome().is_none() { name.underlined() } else { name };
        // With no gap between the sides, a branch shows whose a minion is.
        let is_aligned = density == Density::Roomy || !entity.is_minion();
        head.extend((!is_aligned).then(|| Span::styled("└ ", FAINT)));
        let width = if is_aligned && names > 0 {
            names.max(columns(&name.content).min(names * 2))
        } else {
            columns(&name.content)
        };
        head.extend(fit(if entity.is_alive() { name } else { name.dim() }, width));
        if entity.is_alive() {
            head.extend(self.health(id, density == Density::Roomy));
        } else {
            let fate = game.say(if words::health(game, id).is_some() { "dead" } else { "out" }, &[]);
            head.push_span(Span::styled(format!(" {fate}"), FAINT));
        }
        head
    }

    /// Its score, counters and links.
    fn facts(&self, id: EntityId) -> Vec<Line<'static>> {
        let (game, score) = (self.game, self.scores.iter().find(|it| it.player == id));
        let is_the_score = |counter| score.is_some() && game.content().scored_counter() == Some(counter);
        let score = score.map(|it| format!("{}{}", if it.is_guessed { "≈" } else { "" }, it.value));
        let counters = words::held(game, id).filter(|it| !is_the_score(it.0));
        let facts = score.map(|it| words::score(game, &it).bold()).into_iter();
        let facts = facts.chain(counters.map(|(counter, value)| words::counter(game, counter, value)));
        facts.chain(words::notes(game, id.into()).map(|note| Span::styled(note, FAINT))).map(Line::from).collect()
    }

    fn intent(&self, id: EntityId) -> Option<Line<'static>> {
        let intent = self.game.text().intent_text(id).filter(|_| self.game.outcome().is_none())?;
        let next = format!("{} ", self.game.say("next", &[]));
        Some([Span::styled(next, BAD)].into_iter().chain(words::rules(&intent)).collect())
    }

    /// In one piece, to stand beside others.
    fn minion(&self, id: EntityId) -> Line<'static> {
        let facts = self.facts(id).into_iter().chain(self.intent(id)).flat_map(|it| [" ".into()].into_iter().chain(it));
        self.head(id, 0, Density::Tight).into_iter().chain(facts).collect()
    }

    fn entity(&self, id: EntityId, names: usize, room: usize, density: Density) -> Vec<Line<'static>> {
        let (game, entity, head) = (self.game, &self.game.state()[id], self.head(id, names, density));
        if !entity.is_alive() {
            return vec![head];
        }
        let (mut facts, mut intent, mut zones) = (self.facts(id), self.intent(id), self.zones(id, room, density));
        if entity.is_table() && facts.is_empty() && zones.counted.is_empty() && zones.listed.is_empty() {
            return Vec::new();
        }
        facts.extend(intent.take_if(|_| density == Density::Tight));
        if density > Density::Roomy {
            facts.append(&mut zones.counted);
        }
        let mut lines = flow_on(head, facts, "  ", room, 4);
        lines.extend(
            flow(intent, "", room, 4).into_iter().chain(flow(zones.counted, "  ", room, 4)).chain(zones.listed),
        );
        let revealed = self.session.news().flat_map(|log| log.revealed(id, self.viewer));
        let revealed: Vec<_> = revealed.map(|kind| game.name(kind)).collect();
        let revealed = (!revealed.is_empty()).then(|| game.say("revealed", &[("what", &revealed.join(", "))]));
        lines.extend(flow(revealed.map(Line::from), "", room, 4));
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
            (then != [now; 2]).then(|| format!("\u{a0}→\u{a0}{}", words::range(self.game, CounterId::HEALTH, then)));
        let change = change.map(|it| Span::styled(it, Style::new().yellow().bold()));
        bar.into_iter().filter(|_| with_bar).chain([format!(" {now}/{most}").into()]).chain(change).collect()
    }
}
