//! The menu's rows: one under the other with their texts, or in columns without.

use std::ops::Range;

use cardscript::QuestionKind;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, put, section, solid, window, wrap};
use crate::cli::play::app::App;
use crate::cli::play::menu::{Menu, Pick, Row};
use crate::cli::play::piles;
use crate::cli::play::words::{self, BAD, KEY, RESOURCE};

/// How many rows too many a menu has before it goes into columns.
const SCROLLED: usize = 2;
/// Columns are no shorter than this.
const SHORTEST: usize = 5;
const NARROWEST: usize = 12;
/// Of the lines under columns that say why rows are refused.
const MOST_REASONS: usize = 2;

/// A menu, laid out for some width and height.
pub(super) struct List {
    lines: Vec<Line<'static>>,
    /// They stay under the lines, however those scroll.
    reasons: Vec<Line<'static>>,
    /// The cursor's line.
    focus: usize,
    /// The rows in each column, if it is in columns.
    columns: Vec<Range<usize>>,
    /// Whether the chosen row's text is not all shown.
    pub is_cut: bool,
}

struct Painter<'a> {
    app: &'a App<'a>,
    rows: &'a [Row],
    numbered: Vec<usize>,
    is_waiting: bool,
    room: usize,
}

impl List {
    /// It takes more than `height` only if it has to scroll.
    pub fn new(app: &App<'_>, menu: &Menu, room: usize, height: usize) -> Self {
        let is_waiting = app.session.is_paused() || app.session.waits_for_bot();
        let painter = Painter { app, rows: &menu.rows, numbered: menu.numbered().collect(), is_waiting, room };
        let mut cards = menu.rows.iter().filter_map(|row| row.card).peekable();
        let has_suits = cards.peek().is_some() && cards.all(|card| piles::has_a_suit(app.shown(), card));
        let is_long = menu.rows.len() > height + SCROLLED;
        let in_columns = (has_suits || is_long).then(|| painter.in_columns(if has_suits { SHORTEST } else { height }));
        in_columns.filter(|it| has_suits || it.columns.len() > 1).unwrap_or_else(|| painter.in_rows(height))
    }

    pub fn height(&self) -> usize {
        self.lines.len() + self.reasons.len()
    }

    pub fn draw(mut self, frame: &mut Frame<'_>, area: Rect, app: &App<'_>, title: &str) {
        app.columns.replace(self.columns);
        self.reasons.truncate(usize::from(area.height) / 3);
        let height = area.height.saturating_sub(1 + self.reasons.len() as u16);
        let (first, more) = window(self.lines.len(), self.focus, height);
        let area = section(frame, area, title, &more);
        put(frame, area, self.lines.into_iter().skip(first).take(height.into()).chain(self.reasons));
    }
}

impl Painter<'_> {
    /// Texts are wrapped if all then fit.
    fn in_rows(&self, height: usize) -> List {
        let cells = self.cells(0..self.rows.len(), 2);
        let hang = cells.first().map_or(0, Line::width);
        let lines = cells.into_iter().zip(self.rows).map(|(mut line, row)| {
            let lead = (!row.obstacle.is_empty()).then(|| Span::styled(format!("{}. ", capital(&row.obstacle)), BAD));
            line.extend(lead.into_iter().chain(row.text.iter().cloned()));
            line
        });
        let (lines, cursor): (Vec<_>, _) = (lines.collect(), self.app.cursor);
        let wrapped: Vec<_> = lines.iter().take(height + 1).map(|line| wrap(line, self.room, hang)).collect();
        let (reasons, columns) = Default::default();
        if hang <= self.room / 2 && wrapped.iter().map(Vec::len).sum::<usize>() <= height {
            return List { lines: wrapped.concat(), reasons, focus: 0, columns, is_cut: false };
        }
        let is_cut = lines.get(cursor).is_some_and(|line| line.width() > self.room);
        List { lines, reasons, focus: cursor, columns, is_cut }
    }

    /// In as many columns as fit, but no more than that height needs. Abilities have their own if there is room.
    fn in_columns(&self, height: usize) -> List {
        let (count, cards) = (self.rows.len(), self.rows.iter().take_while(|row| row.card.is_some()).count());
        let split = |rows: Range<usize>, tall| rows.clone().step_by(tall).map(move |top| top..rows.end.min(top + tall));
        let most = count.div_ceil(height.max(1)).min(self.room / NARROWEST).max(1);
        let layouts = (1..=most).rev().map(|across| count.div_ceil(across).max(SHORTEST)).flat_map(|tall| {
            [
                split(0..cards, tall).chain(split(cards..count, tall)).collect::<Vec<_>>(),
                split(0..count, tall).collect(),
            ]
        });
        let mut layouts =
            layouts.map(|columns| (columns.iter().map(|it| self.cells(it.clone(), 1)).collect::<Vec<_>>(), columns));
        let fits = |cells: &[Vec<Line<'_>>]| {
            cells.len() < 2 || cells.iter().map(|it| it[0].width()).sum::<usize>() <= self.room
        };
        let (cells, columns) = layouts.find(|(cells, _)| fits(cells)).unwrap_or_default();
        let line =
            |row| cells.iter().flat_map(|it| it.get(row).map_or_else(|| fit("", it[0].width()), solid)).collect();
        let lines = (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect();
        let focus = columns.iter().find(|it| it.contains(&self.app.cursor)).map_or(0, |it| self.app.cursor - it.start);
        List { lines, reasons: self.reasons(), focus, columns, is_cut: true }
    }

    /// Each obstacle once. It names its row unless several have it.
    fn reasons(&self) -> Vec<Line<'static>> {
        let mut reasons = indexmap::IndexMap::<_, Vec<_>>::new();
        let refused = self.rows.iter().filter(|row| !row.obstacle.is_empty());
        refused.for_each(|row| reasons.entry(capital(&row.obstacle)).or_default().push(&row.name));
        let reasons = reasons.into_iter().map(|(why, rows)| match rows[..] {
            [only] => format!("✗\u{a0}{}.", words::about(self.app.shown(), only, &why)),
            _ => format!("✗\u{a0}{why}."),
        });
        let text = reasons.collect::<Vec<_>>().join("  ");
        let lines = wrap(&Line::styled(format!("    {text}"), BAD), self.room, 4);
        lines.into_iter().take(if text.is_empty() { 0 } else { MOST_REASONS }).collect()
    }

    /// The key, mark, name and cost of those rows, all as wide, with a gap after them.
    fn cells(&self, numbers: Range<usize>, gap: usize) -> Vec<Line<'static>> {
        let widest =
            |text: fn(&Row) -> &str| self.rows[numbers.clone()].iter().map(|row| columns(text(row))).max().unwrap_or(0);
        let (names, costs) = (widest(|row| &row.name).min(self.room / 2), widest(|row| &row.cost).min(self.room / 4));
        // Where no card can be played, they are still there to be read.
        let has_a_choice = self.rows.iter().any(|row| row.card.is_some() && row.is_open());
        let cell = |number: usize| {
            let (row, is_chosen) = (&self.rows[number], number == self.app.cursor && !self.is_waiting);
            let digit = self
                .numbered
                .iter()
                .position(|it| *it == number)
                .filter(|_| !self.is_waiting && !self.app.takes_typing());
            let key = digit.map_or(" ".to_owned(), |it| (it + 1).to_string());
            let mut line = Line::from(Span::styled(format!("{}{key}", if is_chosen { "▸ " } else { "  " }), KEY));
            line.push_span(self.mark(row));
            let name = if is_chosen && names > 0 { row.tint.bold().reversed() } else { row.tint };
            let padded = [" ".into()].into_iter().chain(fit(row.name.as_str(), names)).chain([" ".into()]);
            line.extend(padded.take(if names > 0 { usize::MAX } else { 0 }).map(|span| span.patch_style(name)));
            line.push_span(" ");
            line.extend(fit(Span::styled(&row.cost, RESOURCE), if costs > 0 { costs + gap } else { 0 }));
            if row.obstacle.is_empty() || row.card.is_some() && !has_a_choice { line } else { line.dim() }
        };
        numbers.clone().map(cell).collect()
    }

    fn mark(&self, row: &Row) -> Span<'static> {
        match &row.pick {
            Ok(Pick::Choose(choice)) if self.app.marks() => match self.app.marked.iter().position(|it| it == choice) {
                Some(place) if self.app.is_asked(QuestionKind::Order) => {
                    Span::styled(format!("{:>4}", format!("[{}]", place + 1)), KEY)
                }
                Some(_) => Span::styled(" [x]", KEY),
                None => " [ ]".into(),
            },
            _ if row.obstacle.is_empty() => Span::styled("  ", Style::new()),
            _ => Span::styled(" ✗", BAD),
        }
    }
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
