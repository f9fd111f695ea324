//! The log's lines, as the person at the table may read them.

use ratatui::style::Style;
use ratatui::text::Line;

use super::text::wrap;
use crate::cli::play::log::{Entry, Kind, Log};
use crate::cli::play::session::Session;
use crate::cli::play::words::FAINT;

/// The last `most` lines, oldest first.
pub(super) fn latest(session: &Session, room: usize, most: usize) -> Vec<Line<'static>> {
    lines(session, session.entries(), room, most)
}

/// Only the headlines, if other players have done more since the viewer's latest action than `most` lines can tell.
pub(super) fn in_brief(session: &Session, room: usize, most: usize) -> Option<Vec<Line<'static>>> {
    let of_others = session.news().skip_while(|log| log.actor().is_none() || log.actor() == session.viewer());
    let entries: Vec<_> = of_others.flat_map(Log::entries).collect();
    let is_too_long = !session.stepping && lines(session, entries.into_iter(), room, most + 1).len() > most;
    let headlines = session.entries().filter(|entry| matches!(entry.kind, Kind::Headline | Kind::Notable));
    is_too_long.then(|| lines(session, headlines, room, most))
}

fn lines<'a>(
    session: &Session,
    entries: impl DoubleEndedIterator<Item = &'a Entry>,
    room: usize,
    most: usize,
) -> Vec<Line<'static>> {
    let viewer = session.viewer();
    let lines =
        entries.rev().filter_map(|entry| Some((entry.kind, entry.read_by(viewer)?))).flat_map(|(kind, text)| {
            let (lead, style) = match kind {
                Kind::Turn => ("· ", Style::new().cyan()),
                Kind::Headline => ("", Style::new().bold()),
                Kind::Cause => (" ", FAINT),
                Kind::Token => ("  ", Style::new().yellow()),
                Kind::Change | Kind::Notable => ("   ", Style::new()),
                Kind::Cut => (&*session.shown().say("too-long-to-log", &[]), Style::new().bold()),
            };
            wrap(&Line::styled(format!("{lead}{text}"), style), room, 5).into_iter().rev()
        });
    let mut lines: Vec<_> = lines.take(most).collect();
    lines.reverse();
    lines
}
