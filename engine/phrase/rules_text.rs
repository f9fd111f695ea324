//! Rules text, as a string and as typed pieces.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use crate::engine::base::{CardKind, CounterId, EntityKind, ZoneId};

/// What a card, a status or a script says to a player. It prints as one paragraph.
///
/// ```
/// use cardscript::text::PieceKind;
/// use cardscript::Content;
///
/// let content = Content::builder().load_text("Status(poison)")?;
/// let text = content.parse("[APPLY: 2 poison ALLFOES]")?.text();
/// assert_eq!(text.to_string(), "Apply 2 Poison to all foes.");
/// assert!(text.pieces().any(|piece| piece.text() == "Poison" && matches!(piece.kind(), PieceKind::Status(_))));
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RulesText {
    text: String,
    /// The pieces that are not plain, in order.
    marks: Vec<(Range<usize>, PieceKind)>,
    reminders: Vec<Reminder>,
}

/// Explains a term of a [`RulesText`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reminder {
    term: RulesText,
    text: RulesText,
}

/// A stretch of [`RulesText`], for a host to colour or to give a tooltip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece<'a> {
    text: &'a str,
    kind: PieceKind,
}

/// What a [`Piece`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PieceKind {
    /// Words and punctuation.
    Plain,
    /// A number. A live one is `Greater` or `Less` where triggers have raised or lowered it.
    Amount(Ordering),
    /// A status's name.
    Status(CounterId),
    /// A resource's name, or Health.
    Resource(CounterId),
    /// A card's name.
    Card(CardKind),
    /// An entity's name.
    Entity(EntityKind),
    /// A zone's name.
    Zone(ZoneId),
    /// The words of an alias's `Text`, with the place of its expansion among [`RulesText::reminders`].
    Keyword(usize),
}

impl RulesText {
    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether it says nothing, as for a card with no script.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Its pieces, which together are the whole text.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (end, mut at) = (self.text.len(), 0);
        let marks = self.marks.iter().cloned().chain([(end..end, PieceKind::Plain)]);
        marks
            .flat_map(move |(range, kind)| {
                [(std::mem::replace(&mut at, range.end)..range.start, PieceKind::Plain), (range, kind)]
            })
            .filter(|(range, _)| !range.is_empty())
            .map(|(range, kind)| Piece { text: &self.text[range], kind })
    }

    /// What its keywords stand for and what it summons, for a host to show beside it. Each comes once.
    pub fn reminders(&self) -> &[Reminder] {
        &self.reminders
    }

    pub(crate) fn with_reminders(self, reminders: impl Iterator<Item = (Self, Self)>) -> Self {
        Self { reminders: reminders.map(|(term, text)| Reminder { term, text }).collect(), ..self }
    }

    /// With a reminder for each of its keywords, which are numbered anew.
    pub(crate) fn with_own_reminders(mut self, reminder: impl Fn(usize) -> (Self, Self)) -> Self {
        let mut places = indexmap::IndexSet::new();
        for (_, kind) in &mut self.marks {
            if let PieceKind::Keyword(place) = kind {
                *place = places.insert_full(*place).0;
            }
        }
        self.with_reminders(places.into_iter().map(reminder))
    }

    pub(crate) fn into_string(self) -> String {
        self.text
    }

    pub(super) fn roomy() -> Self {
        Self { text: String::with_capacity(64), ..Self::default() }
    }

    pub(super) fn put(&mut self, text: &str, kind: PieceKind, starts_piece: bool) {
        let new = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        match self.marks.last_mut() {
            Some((last, its)) if !starts_piece && last.end == new.start && *its == kind => last.end = new.end,
            _ => self.marks.extend((kind != PieceKind::Plain).then_some((new, kind))),
        }
    }

    /// Adds plain text between two pieces.
    pub(super) fn insert(&mut self, at: usize, text: &str) {
        self.text.insert_str(at, text);
        for (range, _) in self.marks.iter_mut().rev().take_while(|(range, _)| range.start >= at) {
            *range = range.start + text.len()..range.end + text.len();
        }
    }
}

impl Reminder {
    /// What it explains, as the text has it: "Venom 3".
    pub fn term(&self) -> &RulesText {
        &self.term
    }

    /// The explanation: "Apply 3 Poison."
    pub fn text(&self) -> &RulesText {
        &self.text
    }
}

impl<'a> Piece<'a> {
    /// Its part of the text.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// What it stands for.
    pub fn kind(&self) -> PieceKind {
        self.kind
    }
}

impl fmt::Display for RulesText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
