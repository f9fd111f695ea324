//! The menu, and under it what its chosen row would do.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, put, section, window, wrap};
use super::{log, verdict};
use crate::cli::play::app::App;
use crate::cli::play::menu::{Menu, Pick, Row};
use crate::cli::play::preview::Outlook;
use crate::cli::play::words::{self, BAD, FAINT, KEY, RESOURCE};

/// The height of the part under the menu.
pub(super) const DETAIL: u16 = 4;

/// Gives whether the chosen row was too long for its line.
pub(super) fn list(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, menu: &Menu) -> bool {
    let (first, more) = window(menu.rows.len(), app.cursor, area.height.saturating_sub(1));
    let area = section(frame, area, &menu.title, &more);
    let room = usize::from(area.width);
    let widest = |text: fn(&Row) -> &str| menu.rows.iter().map(|row| columns(text(row))).max().unwrap_or(0);
    let (names, costs) = (widest(|row| &row.name).min(room / 3), widest(|row| &row.cost).min(room / 4));
    let (marks, is_waiting) = (app.marks(), app.session.is_paused() || app.session.waits_for_bot());
    let line = |number: usize, row: &Row| {
        let is_chosen = number == app.cursor && !is_waiting;
        let key = if number < 9 { (number + 1).to_string() } else { " ".to_owned() };
        let mut line = Line::from(Span::styled(format!("{}{key}", if is_chosen { "▸ " } else { "  " }), KEY));
        line.push_span(match &row.pick {
            Ok(Pick::Choose(choice)) if marks => Span::raw(if app.marked.contains(choice) { " [x]" } else { " [ ]" }),
            Err(_) if !is_waiting => Span::styled(" ✗", BAD),
            _ => "  ".into(),
        });
        let name = if is_chosen { Style::new().bold().reversed() } else { Style::new() };
        let padded = [" ".into()].into_iter().chain(fit(row.name.as_str(), names)).chain([" ".into()]);
        line.extend(padded.map(|span| span.patch_style(name)));
        line.push_span(" ");
        line.extend(fit(Span::styled(&row.cost, RESOURCE), costs + if costs > 0 { 2 } else { 0 }));
        line.extend(row.text.iter().cloned());
        if row.pick.is_ok() { line } else { line.dim() }
    };
    put(frame, area, menu.rows.iter().enumerate().skip(first).map(|(number, row)| line(number, row)));
    menu.rows.get(app.cursor).is_some_and(|row| line(app.cursor, row).width() > room)
}

pub(super) fn detail(
    frame: &mut Frame<'_>,
    area: Rect,
    app: &App<'_>,
    row: Option<(&Row, bool)>,
    outlook: Option<&Outlook>,
) {
    let (game, room) = (app.shown(), usize::from(area.width).saturating_sub(2));
    let (title, lines) = match (game.outcome(), row) {
        _ if app.session.is_paused() => ("Stepping".to_owned(), log::latest(&app.session, room, 3)),
        (Some(outcome), _) if !game.is_busy() => {
            let verdict =
                game.say("verdict", &[("what", &verdict(app, outcome)), ("n", &game.state().turn().round.to_string())]);
            (game.say("the-end", &[]), vec![verdict.bold().into()])
        }
        _ if app.session.waits_for_bot() => {
            (game.say("waiting", &[]), vec![Line::styled(game.say("bot-plays", &[]), FAINT)])
        }
        (_, Some((row, is_cut))) => {
            let (title, outcome) = match (&row.pick, outlook) {
                (Err(why), _) => (row.name.clone(), Line::styled(game.say("cannot-play", &[("why", why)]), BAD)),
                (Ok(_), Some(outlook)) => {
                    let action = row.action().map(|action| words::action(game, action)).unwrap_or_default();
                    let on = row.target().map(|target| words::entity(game, target));
                    (game.say_on("preview", "", &action, on), outlook.summary.clone())
                }
                (Ok(_), None) if app.marks() => {
                    (row.name.clone(), game.say("marked", &[("n", &app.marked.len().to_string())]).into())
                }
                (Ok(_), None) => (row.name.clone(), Line::default()),
            };
            let mut lines = if is_cut { wrap(&row.text, room, 0) } else { Vec::new() };
            lines.truncate(usize::from(DETAIL) - 1 - usize::from(outcome.width() > 0));
            lines.extend(wrap(&outcome, room, 0));
            (title, lines)
        }
        (_, None) => return,
    };
    let area = section(frame, area, &title, if lines.len() >= DETAIL.into() { "and more" } else { "" });
    put(frame, area, lines);
}
