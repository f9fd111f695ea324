//! Draws the table. It changes nothing but a page's scrolling.

mod covers;
mod detail;
mod ending;
mod entities;
mod layout;
mod list;
mod log;
mod text;
mod zones;

use cardscript::content::EncounterId;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};

use self::text::{columns, complaint, fit, flow, put, section, wrap};
use super::app::App;
use super::bots::Thought;
use super::keys::Key;
use super::prompt::Prompt;
use super::words::{self, BAD, FAINT, GOOD, KEY};

const SMALLEST: (u16, u16) = (40, 14);
/// From this height on, the keys have two lines.
const TALL: u16 = 28;
const SPINNER: [char; 10] = ['⠋', '⠙', '⠹', '⠸', '⠼', '⠴', '⠦', '⠧', '⠇', '⠏'];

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
        (Some(_), Ok(news)) if !news.is_empty() => wrap(&Line::styled(news, GOOD), room, 0),
        (Some(prompt), _) => vec![Line::styled(app.label(&prompt.purpose).1, FAINT)],
        (None, Ok(news)) => wrap(&Line::styled(news, GOOD), room, 0),
        (None, Err(why)) => wrap(&Line::styled(why, BAD), room, 0),
    };
    let asking = if prompt.is_some() { 2 } else { 0 };
    let telling = message.len().min(usize::from(area.height) / 2 - 2) as u16;
    let telling = if message.iter().all(|line| line.width() == 0) { 0 } else { telling };
    // A line of news takes its place from the detail, so that nothing else moves.
    let (detail, keys) =
        (if prompt.is_some() { 0 } else { detail::HEIGHT - telling.min(1) }, 1 + u16::from(area.height >= TALL));
    let [title, body, asking, telling, keys] =
        Layout::vertical([Length(1), Fill(1), Length(asking), Length(telling), Length(keys)]).areas(area);

    draw_title(frame, title, app);
    match (&app.page, &app.inspector) {
        (Some(page), _) => covers::page(frame, body, app, page),
        (None, Some(inspector)) => covers::inspector(frame, body, inspector),
        (None, None) if app.is_covered() => covers::curtain(frame, body, app),
        (None, None) => layout::draw(frame, body, app, detail),
    }
    if let Some(prompt) = prompt {
        draw_prompt(frame, asking, app, prompt);
    }
    put(frame, telling.inner(Margin::new(1, 0)), message);
    draw_keys(frame, keys, app.keys());
    // Left to crossterm, leaving out a colour would also reset bold and reverse.
    if !colour {
        frame.buffer_mut().content.iter_mut().for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
    }
}

/// It turns ten times a second.
pub(super) fn spinner(thought: &Thought) -> char {
    SPINNER[(thought.age().as_millis() / 100) as usize % SPINNER.len()]
}

/// As many as fit, and the last.
fn draw_keys(frame: &mut Frame<'_>, area: Rect, mut keys: Vec<Key>) {
    let cell = |&(key, what): &Key| Line::from(vec![Span::styled(key, KEY), format!(" {what}").into()]);
    let lines = |keys: &[Key]| flow(keys.iter().map(cell), "  ", area.width.into(), 1);
    while keys.len() > 1 && lines(&keys).len() > area.height.into() {
        keys.remove(keys.len() - 2);
    }
    put(frame, area, lines(&keys));
}

fn draw_title(frame: &mut Frame<'_>, area: Rect, app: &App<'_>) {
    let (game, turn) = (app.shown(), app.game().state().turn());
    let name = game.content().find::<EncounterId>(&app.home.encounter).map(|it| game.name(it)).unwrap_or_default();
    let now = match (game.outcome(), turn.entity) {
        (Some(outcome), _) => words::verdict(game, outcome),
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

fn draw_prompt(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, prompt: &Prompt) {
    let line = section(frame, area, &app.label(&prompt.purpose).0, "");
    let letters: Vec<char> = prompt.input.value().chars().collect();
    let (cursor, room) = (prompt.input.cursor(), usize::from(line.width).saturating_sub(4));
    let width = |from: usize| columns(&letters[from..cursor].iter().collect::<String>());
    let first = (cursor.saturating_sub(room)..cursor).find(|&from| width(from) <= room).unwrap_or(cursor);
    put(frame, line, [Line::from(vec![Span::styled("> ", KEY), letters[first..].iter().collect::<String>().into()])]);
    frame.set_cursor_position((line.x + 2 + width(first) as u16, line.y));
}
