//! Fits styled text to the screen. Everything drawn goes through here, and comes out [`printable`].

use cardscript::text::printable;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span, StyledGrapheme};
use ratatui::widgets::Paragraph;

use crate::cli::play::words::{BAD, FAINT};

fn escaped(line: &Line<'_>) -> Line<'static> {
    let span = |span: &Span<'_>| Span::styled(printable(&span.content.replace('\n', " ")).into_owned(), span.style);
    line.iter().map(span).collect::<Line<'_>>().style(line.style)
}

fn width(letters: &[StyledGrapheme<'_>]) -> usize {
    letters.iter().map(|letter| Span::raw(letter.symbol).width()).sum()
}

/// How many of the letters fit.
fn fitting(letters: &[StyledGrapheme<'_>], room: usize) -> usize {
    let mut used = 0;
    let fits = |letter: &&StyledGrapheme<'_>| {
        used += Span::raw(letter.symbol).width();
        used <= room
    };
    letters.iter().take_while(fits).count()
}

fn spans(letters: &[StyledGrapheme<'_>]) -> impl Iterator<Item = Span<'static>> {
    let runs = letters.chunk_by(|one, other| one.style == other.style);
    runs.map(|run| Span::styled(run.iter().map(|letter| letter.symbol).collect::<String>(), run[0].style))
}

/// The line in exactly that many columns: padded, or cut with an ellipsis.
pub(super) fn fit<'a>(line: impl Into<Line<'a>>, room: usize) -> Vec<Span<'static>> {
    let line = escaped(&line.into());
    let mut letters: Vec<_> = line.styled_graphemes(Style::new()).collect();
    if width(&letters) > room {
        letters.truncate(fitting(&letters, room.saturating_sub(1)));
        letters.extend((room > 0).then(|| StyledGrapheme::new("…", FAINT)));
    }
    spans(&letters).chain([" ".repeat(room.saturating_sub(width(&letters))).into()]).collect()
}

pub(super) fn columns(text: &str) -> usize {
    escaped(&text.into()).width()
}

/// Breaks a line at spaces, or anywhere in a word that is too long. The later lines are indented by `hang`.
/// Ratatui's own wrapping cannot indent, nor say how many lines it makes.
pub(super) fn wrap(line: &Line<'_>, room: usize, hang: usize) -> Vec<Line<'static>> {
    let line = escaped(line);
    let letters: Vec<_> = line.styled_graphemes(Style::new()).collect();
    let (mut rest, mut indent, mut lines) = (&letters[..], 0, Vec::new());
    let is_space = |letter: &StyledGrapheme<'_>| letter.symbol == " ";
    loop {
        let most = fitting(rest, room.saturating_sub(indent)).max(1).min(rest.len());
        let first_word = rest.iter().take_while(|letter| is_space(letter)).count();
        let space = rest.get(..=most).and_then(|head| head.iter().rposition(is_space));
        let (head, tail) = rest.split_at(space.filter(|&space| space > first_word).unwrap_or(most));
        lines.push([" ".repeat(indent).into()].into_iter().chain(spans(head)).collect());
        (rest, indent) = (&tail[tail.iter().take_while(|letter| is_space(letter)).count()..], hang.min(room / 2));
        if rest.is_empty() {
            return lines;
        }
    }
}

/// Puts cells side by side, as many on each indented line as fit. Only one that is too long for a line is broken.
pub(super) fn flow(
    cells: impl IntoIterator<Item = Line<'static>>,
    gap: &str,
    room: usize,
    indent: usize,
) -> Vec<Line<'static>> {
    let mut cells = cells.into_iter();
    let first = cells.next().map(|cell| [" ".repeat(indent).into()].into_iter().chain(solid(&cell)).collect());
    first.map(|first| flow_on(first, cells, gap, room, indent)).unwrap_or_default()
}

/// A line's spans, each with the line's own style too.
pub(super) fn solid(line: &Line<'_>) -> Vec<Span<'static>> {
    fit(line.clone(), escaped(line).width())
}

/// The same, after a line that has its own indentation.
pub(super) fn flow_on(
    first: Line<'static>,
    cells: impl IntoIterator<Item = Line<'static>>,
    gap: &str,
    room: usize,
    indent: usize,
) -> Vec<Line<'static>> {
    let mut lines = wrap(&first, room, indent + 2);
    for cell in cells {
        let cell = Line::from(solid(&cell));
        match lines.last_mut() {
            Some(line) if line.width() + gap.len() + cell.width() <= room => {
                line.extend([gap.to_owned().into()].into_iter().chain(cell))
            }
            last => {
                last.into_iter().filter(|it| it.width() < room).for_each(|it| it.push_span(gap.trim_end().to_owned()));
                lines.extend(wrap(&[" ".repeat(indent).into()].into_iter().chain(cell).collect(), room, indent + 2));
            }
        }
    }
    lines
}

/// Wraps lines, each hanging under its own indentation.
pub(super) fn wrap_all(lines: &[Line<'_>], room: usize) -> Vec<Line<'static>> {
    let indentation = |line: &Line<'_>| line.to_string().chars().take_while(|letter| *letter == ' ').count();
    lines.iter().flat_map(|line| wrap(line, room, indentation(line) + 2)).collect()
}

/// Diagnostics, or a refusal, with what is wrong picked out.
pub(super) fn complaint(text: &str, room: usize) -> Vec<Line<'static>> {
    let lines = text.lines().enumerate().map(|(number, line)| match line.split(':').next() {
        Some("warning") => Line::styled(line, Style::new().yellow()),
        start if number == 0 || start == Some("error") => Line::styled(line, BAD),
        _ => Line::raw(line),
    });
    wrap_all(&lines.collect::<Vec<_>>(), room)
}

/// Draws lines from the top of an area, each cut to its width.
pub(super) fn put(frame: &mut Frame<'_>, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
    let lines = lines.into_iter().take(area.height.into()).map(|line| Line::from(fit(line, area.width.into())));
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()), area);
}

/// Draws a rule with a title, and a note at its right end. Gives the area under it.
pub(super) fn section(frame: &mut Frame<'_>, area: Rect, title: &str, note: &str) -> Rect {
    let note = if note.is_empty() { String::new() } else { format!(" {note} ─") };
    let rule = "─".repeat(usize::from(area.width).saturating_sub(columns(title) + columns(&note) + 3));
    let title = Span::styled(format!(" {title} "), Style::new().bold());
    put(frame, area, [Line::from(vec![Span::styled("─", FAINT), title, Span::styled(rule + &note, FAINT)])]);
    Rect::new(area.x + 1, area.y + 1, area.width.saturating_sub(2), area.height.saturating_sub(1)).intersection(area)
}

/// The first of `length` lines to show in that height so that `focus` is among them, and a note of what is left out.
pub(super) fn window(length: usize, focus: usize, height: u16) -> (usize, String) {
    let height = usize::from(height);
    let first = focus.saturating_sub(height / 2).min(length.saturating_sub(height));
    (first, beyond(length, first, height))
}

pub(super) fn beyond(length: usize, first: usize, height: usize) -> String {
    match (first > 0, first + height < length) {
        (true, true) => "more ↑↓",
        (true, false) => "more ↑",
        (false, true) => "more ↓",
        (false, false) => "",
    }
    .to_owned()
}
