//! Shares the screen between the table, the log, the menu and what is under it.

use cardscript::{Choice, QuestionKind, ZoneId};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::entities::Density::{Plain, Roomy, Short, Tight};
use super::entities::{Board, Table};
use super::list::List;
use super::text::{put, section};
use super::{detail, ending, log};
use crate::cli::play::app::App;
use crate::cli::play::menu::Pick;
use crate::cli::play::{guesses, piles};

/// From this width on, the log has the whole height.
const WIDE: u16 = 110;
/// Of the menu, however crowded the table is.
const FEWEST_ROWS: usize = 4;
/// What the log keeps beside the table, before the menu wraps its texts.
const LOG_ROWS: usize = 9;

/// `detail` is the height of the part under the menu.
pub(super) fn draw(frame: &mut Frame<'_>, area: Rect, app: &App<'_>, detail: u16) {
    let (game, session, menu) = (app.shown(), &app.session, app.menu());
    let Some(viewer) = session.viewer() else { return };
    let row = menu.rows.get(app.cursor);
    let outlook = row.and_then(|row| detail::outlook(app, row));
    let table = Table {
        game,
        session,
        viewer,
        scores: guesses::scores(game),
        prices: piles::price_list(session),
        lists_hand: covers_hand(app),
        target: row.and_then(|row| row.target()),
        outlook: outlook.as_ref(),
    };
    let is_wide = area.width >= WIDE;
    let left = if is_wide { area.width / 8 * 5 + 4 } else { area.width };
    let room = usize::from(left) - 2;
    let ending = game.outcome().filter(|_| !game.is_busy()).map(|outcome| ending::lines(game, outcome, room));
    let detail = if ending.is_some() { 0 } else { detail };
    let spare = usize::from(area.height.saturating_sub(detail + 2));

    // The menu asks for a line a row, the table makes do with the rest if it can, and the menu then gets what is left.
    let list = |height| List::new(app, &menu, room, height);
    let height = |list: &List| ending.as_ref().map_or(list.height(), Vec::len).max(FEWEST_ROWS + 1);
    let wanted = height(&list(menu.rows.len().min(spare * 3 / 5))).min(spare * 2 / 3);
    let (width, board) = board(&table, left, is_wide, spare, wanted);
    let free = spare.saturating_sub(board.lines.len());
    let has_strip = !is_wide && width == left;
    let for_log = match () {
        () if is_wide => 0,
        () if has_strip => free,
        () => LOG_ROWS.saturating_sub(board.lines.len()),
    };
    // A list of piles is all that matters while it is open, so the table scrolls in its place.
    let fewest = if matches!(app.opened.last(), Some((Pick::Cards(_), _))) { wanted } else { FEWEST_ROWS };
    let most = free.saturating_sub(for_log).max(if has_strip { 0 } else { wanted.min(free) }).max(fewest);
    let list = list(most);
    let rows = height(&list).min(most) as u16;

    let beside = |area| Layout::horizontal([Length(width), Fill(1)]).spacing(1).areas::<2>(area);
    let stacked = |area| Layout::vertical([Fill(1), Length(rows + 1), Length(detail)]).areas::<3>(area);
    let [top, below, under] = stacked(if is_wide { beside(area)[0] } else { area });
    let [top, log] = match () {
        () if is_wide => [top, beside(area)[1]],
        () if has_strip => {
            let strip = top.height.saturating_sub(board.lines.len() as u16 + 1);
            Layout::vertical([Fill(1), Length(if strip > 1 { strip } else { 0 })]).areas(top)
        }
        () => beside(top),
    };
    board.draw(frame, top, &game.say("table", &[]));
    draw_log(frame, log, app);
    if let Some(lines) = ending {
        let area = section(frame, below, &game.say("the-end", &[]), "");
        return put(frame, area, lines);
    }
    detail::draw(frame, under, app, row.map(|row| (row, list.is_cut)), outlook.as_ref());
    list.draw(frame, below, app, &menu.title);
}

/// A crowded table is drawn closer, then takes width from the log, then height from the menu, and at last the whole
/// width, with the log under it.
fn board(table: &Table<'_>, whole: u16, is_wide: bool, spare: usize, wanted: usize) -> (u16, Board) {
    let (half, most) = if is_wide { (whole, whole) } else { (whole / 2 + 4, whole / 3 * 2) };
    let ways =
        [(half, Roomy), (half, Plain), (most, Plain), (half, Short), (half, Tight), (most, Short), (most, Tight)];
    let mut crowded = None;
    for (width, density) in ways {
        let board = table.board(width, density);
        if board.lines.len() + wanted <= spare {
            return (width, board);
        } else if crowded.as_ref().is_none_or(|(_, it): &(_, Board)| board.lines.len() < it.lines.len()) {
            crowded = Some((width, board));
        }
    }
    let whole = (whole, table.board(whole, Tight));
    crowded
        .filter(|(_, it)| it.lines.len() + FEWEST_ROWS <= spare || it.lines.len() <= whole.1.lines.len())
        .unwrap_or(whole)
}

/// Whether the viewer has to answer a question that offers none of the hand.
fn covers_hand(app: &App<'_>) -> bool {
    let is_in_hand =
        |it: &Choice| matches!(*it, Choice::Card(card) if app.game().state()[card].zone() == Some(ZoneId::HAND));
    let question = app.game().question().filter(|it| it.kind() != QuestionKind::Response && app.is_asked(it.kind()));
    question.is_some_and(|it| !it.candidates().iter().any(is_in_hand))
}

fn draw_log(frame: &mut Frame<'_>, area: Rect, app: &App<'_>) {
    let (game, room, height) =
        (app.shown(), usize::from(area.width.saturating_sub(2)), usize::from(area.height.saturating_sub(1)));
    let (title, (lines, is_brief)) = match app.session.stepping {
        true => ("trace", (log::trace(&app.session, room, height), false)),
        false => ("log", log::news(&app.session, room, height)),
    };
    let note = if is_brief { game.say("in-brief", &[]) } else { String::new() };
    let area = section(frame, area, &game.say(title, &[]), &note);
    put(frame, area, lines);
}
