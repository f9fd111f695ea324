//! Draws the table. It changes nothing but a page's scrolling.

mod covers;
mod entities;
mod hand;
mod log;
mod text;
mod zones;

use cardscript::Outcome;
use cardscript::content::EncounterId;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use self::text::{columns, complaint, fit, put, section, wrap};
use super::app::App;
use super::preview::Outlook;
use super::prompt::Prompt;
use super::words::{self, BAD, FAINT, GOOD, KEY};

const SMALLEST: (u16, u16) = (40, 14);
/// From this width on, the log has the whole height.
const WIDE: u16 = 110;
/// Of the menu, however crowded the table is.
const FEWEST_ROWS: usize = 4;

pub(super) fn draw(frame: &mut Frame<'_>, app: &App<'_>, colour: bool) {
    let area = frame.area();
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let plea = format!("The table needs {}×{}. q quits.", SMALLEST.0, SMALLEST.1);
        return put(frame, area, wrap(&plea.into(), area.width.into(), 0));
    }
    let room = usize::from(area.width) - 2;
    let prompt = app.prompt.as_ref().filter(|_| app.page.is_none());
    let message = match (prompt, &app.notice) {
        (Some(prompt), _) if !prompt.refusal.is_empty() => complaint(&prompt.refusal, room),
        (Some(prompt), _) => vec![Line::styled(app.label(&prompt.purpose).1, FAINT)],
        (None, Ok(news)) => wrap(&Line::styled(news, GOOD), room, 0),
        (None, Err(why)) => wrap(&Line::styled(why, BAD), room, 0),
    };
    let asking = if prompt.is_some() { 2 } else { 0 };
    let telling = message.len().min(usize::from(area.height) / 2 - 2) as u16;
    let [title, body, asking, telling, keys] =
        Layout::vertical([Length(1), Fill(1), Length(asking), Length(telling), Length(2)]).areas(area);

    draw_title(frame, title, app);
    match (&app.page, &app.inspector) {
        (Some(page), _) => covers::page(frame, body, app, page),
        (None, Some(inspector)) => covers::inspector(frame, body, inspector),
        (None, None) if app.is_covered() => covers::curtain(frame, body, app),
        (None, None) => draw_table(frame, body, app),
    }
    if let Some(prompt) = prompt {
        draw_prompt(frame, asking, app, prompt);
    }
    put(frame, telling.inner(Margin::new(1, 0)), message);
    let hint = |(key, what)| [Span::styled(format!(" {key}"), KEY), format!(" {what} ").into()];
    put(frame, keys, app.hints().map(|hints| hints.into_iter().flat_map(hint).collect()));
    // Left to crossterm, leaving out a colour would also reset bold and reverse.
    if !colour {
        frame.buffer_mut().content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
    }
}

fn draw_table(frame: &mut Frame<'_>, area: Rect, app: &App<'_>) {
    let menu = app.menu();
    let row = menu.rows.get(app.cursor);
    let outlook = row.and_then(|row| Some(Outlook::of(app.shown(), row.action()?)));
    let Some(viewer) = app.session.viewer() else { return };
    let target = row.and_then(|row| row.target());
    let (session, scores) = (&app.session, app.game().scores(viewer));
    let entities = entities::Table { game: app.shown(), session, viewer, scores, target, outlook: outlook.as_ref() };

    // A crowded table takes width from the log, then height from the menu, and at last the log's whole place.
    let (is_wide, detail) = (area.width >= WIDE, if app.prompt.is_some() { 0 } else { hand::DETAIL });
    let spare = usize::from(area.height.saturating_sub(detail + 2));
    let rows = menu.rows.len().max(FEWEST_ROWS + 1).min(spare * 3 / 5);
    let mut width = area.width / 8 * if is_wide { 5 } else { 4 } + 4;
    let mut board = entities.board(width, true);
    if board.lines.len() + rows > spare {
        width = area.width / 3 * 2;
        board = entities.board(width, false);
    }
    if !is_wide && board.lines.len() + FEWEST_ROWS > spare && app.prompt.is_none() {
        let whole = entities.board(area.width, false);
        if whole.lines.len() < board.lines.len() {
            (width, board) = (area.width, whole);
        }
    }
    let rows = rows.min(spare.saturating_sub(board.lines.len()).max(FEWEST_ROWS)) as u16;
    let gap = u16::from(width < area.width);
    let beside = |area| Layout::horizontal([Length(width), Fill(1)]).spacing(gap).areas::<2>(area);
    let stacked = |area| Layout::vertical([Fill(1), Length(rows + 1), Length(detail)]).areas::<3>(area);
    let [table, log, list, detail] = if is_wide {
        let [left, log] = beside(area);
        let [table, list, detail] = stacked(left);
        [table, log, list, detail]
    } else {
        let [top, list, detail] = stacked(area);
        let [table, log] = beside(top);
        [table, log, list, detail]
    };
    board.draw(frame, table, &app.shown().say("table", &[]));
    let (room, height) = (usize::from(log.width.saturating_sub(2)), usize::from(log.height.saturating_sub(1)));
    let brief = log::in_brief(session, room, height);
    let note = if brief.is_some() { app.shown().say("in-brief", &[]) } else { String::new() };
    let log = section(frame, log, &app.shown().say("log", &[]), &note);
    put(frame, log, brief.unwrap_or_else(|| log::latest(session, room, height)));
    let is_cut = hand::list(frame, list, app, &menu);
    hand::detail(frame, detail, app, row.map(|row| (row, is_cut)), outlook.as_ref());
}

fn draw_title(frame: &mut Frame<'_>, area: Rect, app: &App<'_>) {
    let (game, turn) = (app.shown(), app.game().state().turn());
    let name = game.content().find::<EncounterId>(&app.home.encounter).map(|it| game.name(it)).unwrap_or_default();
    let now = match (game.outcome(), turn.entity) {
        (Some(outcome), _) => verdict(app, outcome),
        (None, Some(entity)) => game.say("turn-of", &[("who", &words::entity(game, entity))]),
        (None, None) => String::new(),
    };
    let stepping = if app.session.stepping { "stepping   " } else { "" };
    let right = match app.fault {
        Some(_) => Span::styled("pack not reloaded: d shows why ", BAD.bold()),
        None => format!("{stepping}seed {} ", game.seed()).into(),
    };
    let round = game.say("round", &[("n", &turn.round.to_string())]);
    let left = Line::from(vec![format!(" {name}").bold(), format!("   {round}   {now}").into()]);
    let left = fit(left, usize::from(area.width).saturating_sub(right.width()));
    put(frame, area, [left.into_iter().chain([right]).collect::<Line<'_>>().reversed()]);
}

fn verdict(app: &App<'_>, outcome: Outcome) -> String {
    let Outcome::Won(side) = outcome else {
        return app.shown().say(if outcome == Outcome::Defeat { "defeat" } else { "draw" }, &[]);
    };
    let leader = app.game().state().entities().find(|(_, entity)| entity.side() == side);
    app.shown()
        .say("wins", &[("who", &leader.map(|(leader, _)| words::entity(app.shown(), leader)).unwrap_or_default())])
}

fn draw_prompt(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, prompt: &Prompt) {
    let line = section(frame, area, &app.label(&prompt.purpose).0, "");
    let letters: Vec<char> = prompt.input.value().chars().collect();
    let (cursor, room) = (prompt.input.cursor(), usize::from(line.width).saturating_sub(4));
    let width = |from: usize| columns(&letters[from..cursor].iter().collect::<String>());
    let first = (cursor.saturating_sub(room)..cursor).find(|&from| width(from) <= room).unwrap_or(cursor);
    put(frame, line, [Line::from(vec![Span::styled("> ", KEY), letters[first..].iter().collect::<String>().into()])]);
    frame.set_cursor_position((line.x + 2 + width(first) as u16, line.y));
}
