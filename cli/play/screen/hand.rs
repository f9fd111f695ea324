//! The menu, and under it what its chosen row would do.

use cardscript::QuestionKind;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::{columns, fit, put, section, window, wrap};
use super::{log, verdict};
use crate::cli::play::app::App;
use crate::cli::play::menu::{self, Menu, Pick, Row};
use crate::cli::play::preview::Outlook;
use crate::cli::play::words::{self, BAD, FAINT, KEY, RESOURCE};

/// The height of the part under the menu.
pub(super) const DETAIL: u16 = 4;

/// How many rows too many a menu has before it goes into columns, without its texts.
const SCROLLED: usize = 3;
/// Up to so many candidates, the menu shows all that are marked.
const FEW: usize = 5;
/// What a row takes besides its name and its cost.
const MARGINS: usize = 11;

/// Gives whether the chosen row's text is not all shown.
pub(super) fn list(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, menu: &Menu) -> bool {
    let (room, height) = (usize::from(area.width).saturating_sub(2), usize::from(area.height).saturating_sub(1).max(1));
    let widest = |text: fn(&Row) -> &str| menu.rows.iter().map(|row| columns(text(row))).max().unwrap_or(0);
    let (names, costs) = (widest(|row| &row.name).min(room / 3), widest(|row| &row.cost).min(room / 4));
    let (marks, is_waiting) = (app.marks(), app.session.is_paused() || app.session.waits_for_bot());
    let line = |number: usize, with_text: bool| {
        let (row, is_chosen) = (&menu.rows[number], number == app.cursor && !is_waiting);
        let key = if number < 9 { (number + 1).to_string() } else { " ".to_owned() };
        let mut line = Line::from(Span::styled(format!("{}{key}", if is_chosen { "▸ " } else { "  " }), KEY));
        line.push_span(match &row.pick {
            Ok(Pick::Choose(choice)) if marks => match app.marked.iter().position(|it| it == choice) {
                Some(place) if app.is_asked(QuestionKind::Order) => format!(" [{}]", place + 1).into(),
                marked => Span::raw(if marked.is_some() { " [x]" } else { " [ ]" }),
            },
            Err(_) if !is_waiting => Span::styled(" ✗", BAD),
            _ => "  ".into(),
        });
        let name = if is_chosen { Style::new().bold().reversed() } else { Style::new() };
        let padded = [" ".into()].into_iter().chain(fit(row.name.as_str(), names)).chain([" ".into()]);
        line.extend(padded.map(|span| span.patch_style(name)));
        line.push_span(" ");
        line.extend(fit(Span::styled(&row.cost, RESOURCE), costs + if costs > 0 && with_text { 2 } else { 0 }));
        line.extend(row.text.iter().filter(|_| with_text).cloned());
        if row.pick.is_ok() { line } else { line.dim() }
    };
    let (count, width) = (menu.rows.len(), names + costs + MARGINS - if marks { 0 } else { 2 });
    let across = if count > height + SCROLLED { (room / width).clamp(1, count.div_ceil(height)) } else { 1 };
    let tall = count.div_ceil(across).max(1);
    app.column.set(if across > 1 { tall } else { 0 });
    let (first, more) = window(tall.min(count), app.cursor % tall, area.height.saturating_sub(1));
    let area = section(frame, area, &menu.title, &more);
    let lines = (first..tall.min(count)).map(|top| {
        (top..count).step_by(tall).flat_map(|number| fit(line(number, across == 1), room / across)).collect()
    });
    put(frame, area, lines);
    app.cursor < count && (across > 1 || line(app.cursor, true).width() > room)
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
            let scores = app.session.viewer().map(|viewer| game.scores(viewer)).unwrap_or_default();
            let scores =
                scores.iter().map(|(it, score)| words::about(game, &words::entity(game, *it), &score.to_string()));
            let scores = scores.map(|it| words::unbroken(&it)).collect::<Vec<_>>().join("   ");
            (game.say("the-end", &[]), [vec![verdict.bold().into()], wrap(&scores.into(), room, 0)].concat())
        }
        _ if app.session.waits_for_bot() => {
            (game.say("waiting", &[]), vec![Line::styled(game.say("bot-plays", &[]), FAINT)])
        }
        (_, Some((row, is_cut))) => {
            let (title, outcome) = match (&row.pick, outlook) {
                (Err(why), _) => {
                    let is_card = app.opened.is_empty() && app.cursor < menu::stacks_in_hand(game).len();
                    let id = if is_card { "cannot-play" } else { "cannot-use" };
                    (row.name.clone(), Line::styled(game.say(id, &[("why", why)]), BAD))
                }
                (Ok(_), Some(outlook)) => {
                    let action = row.action().map(|action| words::action(game, action)).unwrap_or_default();
                    let on = row.target().map(|target| words::entity(game, target));
                    (game.say_on("preview", "", &action, on), outlook.summary.clone())
                }
                (Ok(_), None) if app.marks() => (row.name.clone(), marked(app).into()),
                // The title may have been cut.
                (Ok(Pick::Pass), None) => {
                    (row.name.clone(), game.text().question_text().unwrap_or_default().to_string().into())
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

/// It names them where the menu may not show them all, or not in their order.
fn marked(app: &App<'_>) -> String {
    let (game, count) = (app.shown(), app.marked.len().to_string());
    let text_of = game.text().choice_texts();
    let what = app.answer().into_iter().map(|pick| text_of(pick).to_string()).collect::<Vec<_>>().join(", ");
    match game.question().map_or(0, |question| question.candidates().len()) {
        _ if app.is_asked(QuestionKind::Order) => game.say("order", &[("what", &what)]),
        ..=FEW => game.say("marked", &[("n", &count)]),
        _ => game.say(if what.is_empty() { "marked" } else { "marked-these" }, &[("n", &count), ("what", &what)]),
    }
}
