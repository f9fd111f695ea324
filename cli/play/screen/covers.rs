//! What is drawn in place of the table: a page, the inspector, or the curtain between two people's turns.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::log;
use super::text::{beyond, complaint, put, section, window, wrap_all};
use crate::cli::play::app::App;
use crate::cli::play::inspector::Inspector;
use crate::cli::play::pages::{self, Page, Topic};
use crate::cli::play::piles;
use crate::cli::play::words::{self, FAINT, KEY, RESOURCE};

/// How far back the log's page goes.
const LOG_LINES: usize = 5_000;

pub(super) fn page(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, page: &Page) {
    let (room, height) = (usize::from(area.width) - 2, usize::from(area.height).saturating_sub(1));
    let (title, lines) = match page.topic {
        Topic::Keys => ("Keys".to_owned(), wrap_all(&pages::keys(), room)),
        Topic::Log => (app.shown().say("log", &[]), log::story(&app.session, room, LOG_LINES)),
        Topic::Trace => (app.shown().say("trace", &[]), log::trace(&app.session, room, LOG_LINES)),
        Topic::Zones => {
            let lines = app
                .session
                .viewer()
                .map(|viewer| pages::zones(app.shown(), viewer, &piles::price_list(&app.session)))
                .unwrap_or_default();
            (app.shown().say("zones", &[]), wrap_all(&lines, room))
        }
        Topic::Diagnostics => {
            let title = if app.fault.is_some() { "Not reloaded: the game is as it was" } else { "Diagnostics" };
            (title.to_owned(), complaint(&pages::diagnostics(app), room))
        }
    };
    let first = page.scroll.get().min(lines.len().saturating_sub(height));
    page.scroll.set(first);
    let area = section(frame, area, &title, &beyond(lines.len(), first, height));
    put(frame, area, lines.into_iter().skip(first));
}

pub(super) fn inspector(frame: &mut Frame<'_>, area: Rect, inspector: &Inspector) {
    let nodes = inspector.nodes();
    let (first, more) = window(nodes.len(), inspector.cursor, area.height.saturating_sub(1));
    let lines = nodes.iter().enumerate().skip(first).map(|(row, node)| {
        let (fold, value) = match node.is_open {
            Some(true) => ("▾", Span::styled(node.value.as_term().map_or("", |(name, _)| name).to_owned(), FAINT)),
            Some(false) => ("▸", Span::styled(node.value.to_string(), FAINT)),
            None => (" ", Span::styled(node.value.to_string(), RESOURCE)),
        };
        let (mark, style) = if row == inspector.cursor { (">", Style::new().reversed()) } else { (" ", Style::new()) };
        let step = Span::styled(node.path.last().cloned().unwrap_or_default(), style);
        let indent = format!("{}{fold} ", "  ".repeat(node.path.len() - 1));
        Line::from(vec![Span::styled(mark, KEY), indent.into(), step, " ".into(), value])
    });
    let area = section(frame, area, "Inspector", &more);
    put(frame, area, lines);
}

pub(super) fn curtain(frame: &mut Frame<'_>, area: Rect, app: &App<'_>) {
    let next = app.session.viewer().map(|viewer| words::entity(app.shown(), viewer)).unwrap_or_default();
    let line = Line::from(app.shown().say("pass", &[("who", &next)]).bold());
    let margin = usize::from(area.width).saturating_sub(line.width()) / 2;
    let centred = [" ".repeat(margin).into()].into_iter().chain(line).collect();
    put(frame, area, std::iter::repeat_n(Line::default(), usize::from(area.height / 2)).chain([centred]));
}
