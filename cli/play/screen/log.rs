//! The log's lines, as the person at the table may read them.

use ratatui::style::Style;
use ratatui::text::Line;

use super::text::wrap;
use crate::cli::play::log::Kind;
use crate::cli::play::session::Session;
use crate::cli::play::words::FAINT;

/// The last `most` lines, oldest first.
pub(super) fn latest(session: &Session, room: usize, most: usize) -> Vec<Line<'static>> {
    let viewer = session.viewer();
    let lines = session.entries().rev().flat_map(|entry| {
        let (lead, style) = match entry.kind {
            Kind::Turn => ("· ", Style::new().cyan()),
            Kind::Headline => ("", Style::new().bold()),
            Kind::Cause => (" ", FAINT),
            Kind::Token => ("  ", Style::new().yellow()),
            Kind::Change => ("   ", Style::new()),
            Kind::Cut => (&*session.shown().say("too-long-to-log", &[]), Style::new().bold()),
        };
        wrap(&Line::styled(format!("{lead}{}", entry.read_by(viewer)), style), room, 5).into_iter().rev()
    });
    let mut lines: Vec<_> = lines.take(most).collect();
    lines.reverse();
    lines
}
