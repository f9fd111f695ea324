//! The lines of the story and of the trace, as the person at the table may read them.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::text::wrap;
use crate::cli::play::session::Session;
use crate::cli::play::words::{self, FAINT, Shown};
use crate::story::log::{self, Log};
use crate::story::passage::{Kind, Passage, Tally, Weight};

/// The trace's last `most` lines, oldest first.
pub(super) fn trace(session: &Session, room: usize, most: usize) -> Vec<Line<'static>> {
    let (viewer, entries) = (session.viewer(), session.logs().flat_map(Log::entries));
    let entries = entries.rev().filter_map(|entry| Some((entry.kind, entry.words.read_by(viewer)?)));
    let lines = entries.flat_map(|(kind, text)| {
        let (lead, style) = match kind {
            log::Kind::Turn => ("· ", Style::new().cyan()),
            log::Kind::Headline => ("", Style::new().bold()),
            log::Kind::Cause => (" ", FAINT),
            log::Kind::Token => ("  ", Style::new().yellow()),
            log::Kind::Change => ("   ", Style::new()),
            log::Kind::Cut => (&*session.shown().say("too-long-to-log", &[]), Style::new().bold()),
        };
        wrap(&Line::styled(format!("{lead}{text}"), style), room, 5).into_iter().rev()
    });
    last(lines, most)
}

/// The story's last `most` lines, oldest first.
pub(super) fn story(session: &Session, room: usize, most: usize) -> Vec<Line<'static>> {
    Teller { game: session.shown(), room, least: Weight::Detail }.lines(session.logs(), most)
}

/// The same, with no more detail than lets all fit since the viewer's latest action, and with what is older dimmed.
/// Gives whether it is told in brief.
pub(super) fn news(session: &Session, room: usize, most: usize) -> (Vec<Line<'static>>, bool) {
    let tellers =
        [Weight::Detail, Weight::News, Weight::Event].map(|least| Teller { game: session.shown(), room, least });
    let length = |teller: &Teller<'_>| teller.lines(session.news(), most + 1).len();
    let teller = tellers.iter().find(|it| length(it) <= most).unwrap_or(&tellers[2]);
    let news = teller.lines(session.news(), most);
    let older = teller.lines(
        session.logs().rev().skip(session.news().count()).take(most * 8).collect::<Vec<_>>().into_iter().rev(),
        most - news.len(),
    );
    (older.into_iter().map(Stylize::dim).chain(news).collect(), teller.least != Weight::Detail)
}

fn last(newest_first: impl Iterator<Item = Line<'static>>, most: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<_> = newest_first.take(most).collect();
    lines.reverse();
    lines
}

struct Teller<'a> {
    game: Shown<'a>,
    room: usize,
    /// What a part must weigh.
    least: Weight,
}

impl Teller<'_> {
    fn lines<'a>(&self, logs: impl DoubleEndedIterator<Item = &'a Log>, most: usize) -> Vec<Line<'static>> {
        if self.least == Weight::Detail {
            let lines = logs.rev().flat_map(|log| {
                let cut = log.is_full().then(|| Line::from(self.game.say("too-long-to-log", &[]).bold()));
                let passages = log.story.passages.iter().rev().flat_map(|it| self.in_full(it).into_iter().rev());
                cut.into_iter().flat_map(|it| wrap(&it, self.room, 0).into_iter().rev()).chain(passages)
            });
            return last(lines, most);
        }
        // No passage is shorter than a word, so no more than these can be seen.
        let mut passages: Vec<_> = logs.flat_map(|log| &log.story.passages).rev().take(most * self.room).collect();
        passages.reverse();
        let turns = passages.chunk_by(|_, next| next.kind != Kind::Turn);
        last(turns.rev().flat_map(|turn| self.in_brief(turn).into_iter().rev()), most)
    }

    /// The head, and under it a line for each subject.
    fn in_full(&self, passage: &Passage) -> Vec<Line<'static>> {
        let parts = self.by_subject(self.parts(passage).collect(), &passage.who);
        let head = self.head(passage).filter(|_| passage.kind != Kind::Turn || !parts.is_empty());
        let head = head.into_iter().flat_map(|head| wrap(&head.bold().into(), self.room, 4));
        head.chain(parts.into_iter().flat_map(|part| self.indented(part))).collect()
    }

    /// A turn's decisions in one paragraph, and under it what they come to in all.
    fn in_brief(&self, turn: &[&Passage]) -> Vec<Line<'static>> {
        let mut parts: Vec<Said<'_>> = Vec::new();
        for said in turn.iter().flat_map(|passage| self.parts(passage)) {
            let is_the_same = |other: &&mut Said<'_>| other.subject == said.subject && other.adds_up_with(&said);
            match (parts.iter_mut().find(is_the_same), said.tally) {
                (Some(Said { text, tally: Some(first), .. }), Some(last)) => {
                    *text = words::from_to(&last.label, first.old, &last.new.to_string());
                }
                _ => parts.push(Said { by: Vec::new(), ..said }),
            }
        }
        let mut told: Vec<_> = turn.iter().filter(|passage| passage.kind == Kind::Decision).collect();
        if told.is_empty() && !parts.is_empty() {
            told.extend(turn.first());
        }
        let heads: Vec<_> = told.iter().filter_map(|passage| Some((&passage.who, self.head(passage)?))).collect();
        // Who decides is named only where that changes.
        let mut latest = None;
        let heads = heads.chunk_by(PartialEq::eq).map(|run| {
            let (who, head) = &run[0];
            let rest = head.strip_prefix(*who).filter(|rest| latest == Some(*who) && rest.starts_with(' '));
            latest = Some(who);
            vec![words::times(rest.map_or(&**head, str::trim_start).to_owned(), run.len()).bold()]
        });
        let (gap, who) = (Span::styled(" · ", FAINT), told.first().map_or("", |passage| &passage.who));
        let [heads, parts] = [heads.collect(), self.by_subject(parts, who)].map(|it| it.join(&gap));
        let heads = (!heads.is_empty()).then(|| wrap(&heads.into(), self.room, 4));
        heads.into_iter().chain((!parts.is_empty()).then(|| self.indented(parts))).flatten().collect()
    }

    fn indented(&self, spans: Vec<Span<'static>>) -> Vec<Line<'static>> {
        wrap(&[Span::raw("  ")].into_iter().chain(spans).collect(), self.room, 4)
    }

    fn head(&self, passage: &Passage) -> Option<String> {
        passage.head.as_ref()?.read_by(self.game.viewer).map(str::to_owned)
    }

    /// Those that weigh enough, and that the viewer may know of.
    fn parts<'a>(&self, passage: &'a Passage) -> impl Iterator<Item = Said<'a>> {
        // Without its news, a foe's turn would say nothing.
        let is_lenient = passage.kind == Kind::Turn && self.least == Weight::Event;
        let (least, viewer) = (if is_lenient { Weight::News } else { self.least }, self.game.viewer);
        passage.parts.iter().filter(move |part| part.weight >= least).filter_map(move |part| {
            let (text, by) = (part.words.read_by(viewer)?, part.by.iter().filter_map(|it| it.read_by(viewer)));
            Some(Said { subject: &part.subject, text: text.to_owned(), by: by.collect(), tally: part.tally.as_ref() })
        })
    }

    /// The subject goes without saying if it is always `who`.
    fn by_subject(&self, parts: Vec<Said<'_>>, who: &str) -> Vec<Vec<Span<'static>>> {
        let is_all_its_own = parts.iter().all(|it| it.subject.is_empty() || it.subject == who);
        let mut groups = indexmap::IndexMap::new();
        for (place, said) in parts.into_iter().enumerate() {
            let lead = Some(said.subject).filter(|it| !it.is_empty() && !is_all_its_own);
            let spans: &mut Vec<_> =
                groups.entry((said.subject, said.subject.is_empty().then_some(place))).or_default();
            spans.push(match lead {
                _ if !spans.is_empty() => Span::raw(", "),
                Some(subject) => words::about(self.game, subject, "").into(),
                None => Span::default(),
            });
            spans.push(said.text.replace(" → ", "\u{a0}→\u{a0}").into());
            spans.extend((!said.by.is_empty()).then(|| Span::styled(format!(" ({})", said.by.join(", ")), FAINT)));
        }
        groups.into_values().collect()
    }
}

/// A part, as the viewer reads it.
struct Said<'a> {
    subject: &'a str,
    text: String,
    by: Vec<&'a str>,
    tally: Option<&'a Tally>,
}

impl Said<'_> {
    fn adds_up_with(&self, other: &Self) -> bool {
        self.tally.zip(other.tally).is_some_and(|(one, other)| one.label == other.label)
    }
}
