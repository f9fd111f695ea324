//! The tree of phrases. It lies flat in one [`Phrases`], so that no depth of it can exhaust the stack.

use std::cmp::Ordering;
use std::fmt::Write;
use std::ops::Range;

use super::PieceKind;
use super::english::Name;
use crate::engine::base::Fraction;
use crate::engine::base::name::with_folded;

/// One of some [`Phrases`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Phrase(u32);

pub(crate) struct Phrases<'a> {
    nodes: Vec<Node<'a>>,
    slots: Vec<(&'a str, Phrase)>,
    /// The ids and the words that nodes hold.
    text: String,
}

pub(super) struct Node<'a> {
    pub kind: Kind<'a>,
    slots: Range<u32>,
    /// The number that words agree with, if it is a known one.
    pub count: Option<i32>,
    /// It holds for the phrases inside too, unless they have their own.
    pub piece: PieceKind,
}

pub(super) enum Kind<'a> {
    /// One of the engine's own, which English is sure to have.
    Message(&'static str),
    /// A message for what a pack or a command brings, and its English in case the language has no such message.
    Own {
        id: Range<u32>,
        english: Phrase,
    },
    /// Its slots, one after another. Only `noun` or `deed` takes the form that is asked for.
    Sequence,
    Verbatim(Range<u32>),
    Number(Fraction),
    /// The last three are English, and inflect.
    Name(Name<'a>),
    Noun {
        words: Range<u32>,
        is_countable: bool,
    },
    Verb(Range<u32>),
}

/// The id of a message about something, such as `card-iron_skin`. Fluent's ids are ASCII, so `é` is written `-ue9-`.
pub(crate) fn message_id(parts: &[&str]) -> String {
    let mut id = String::new();
    write_id(&mut id, parts);
    id
}

fn write_id(id: &mut String, parts: &[&str]) {
    for (index, part) in parts.iter().filter(|part| !part.is_empty()).enumerate() {
        id.extend((index > 0).then_some('-'));
        with_folded(part, |part| {
            for letter in part.chars() {
                match letter {
                    'a'..='z' | '0'..='9' | '_' | '-' => id.push(letter),
                    ' ' => id.push('-'),
                    _ => _ = write!(id, "-u{:x}-", u32::from(letter)),
                }
            }
        });
    }
}

impl<'a> Phrases<'a> {
    /// With room for the text of a usual card.
    pub fn new() -> Self {
        Self { nodes: Vec::with_capacity(64), slots: Vec::with_capacity(64), text: String::with_capacity(256) }
    }

    /// How many there are.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    fn add(&mut self, kind: Kind<'a>, slots: impl IntoIterator<Item = (&'a str, Phrase)>) -> Phrase {
        let start = self.slots.len() as u32;
        self.slots.extend(slots);
        self.nodes.push(Node { kind, slots: start..self.slots.len() as u32, count: None, piece: PieceKind::Plain });
        Phrase(self.nodes.len() as u32 - 1)
    }

    fn keep(&mut self, write: impl FnOnce(&mut String)) -> Range<u32> {
        let start = self.text.len() as u32;
        write(&mut self.text);
        start..self.text.len() as u32
    }

    /// See [`say!`](super::say).
    pub fn message(&mut self, id: &'static str, slots: &[(&'a str, Option<Phrase>)]) -> Phrase {
        self.add(Kind::Message(id), slots.iter().filter_map(|&(name, phrase)| Some((name, phrase?))))
    }

    /// The message with that [id](message_id), or else `english`.
    pub fn own(&mut self, id: &[&str], slots: &[(&'a str, Phrase)], english: Phrase) -> Phrase {
        let id = self.keep(|text| write_id(text, id));
        self.add(Kind::Own { id, english }, slots.iter().copied())
    }

    pub fn sequence(&mut self, parts: &[(&'a str, Phrase)]) -> Phrase {
        self.add(Kind::Sequence, parts.iter().copied())
    }

    pub fn verbatim(&mut self, words: &str) -> Phrase {
        let words = self.keep(|text| text.push_str(words));
        self.add(Kind::Verbatim(words), [])
    }

    /// Two parts of words that are taken as they are.
    pub fn split_verbatim(
        &mut self,
        words: Phrase,
        split: fn(&str) -> Option<(&str, &str)>,
    ) -> Option<(Phrase, Phrase)> {
        let Kind::Verbatim(words) = &self.node(words).kind else { return None };
        let (one, other) = split(self.text(words)).map(|(one, other)| (one.to_owned(), other.to_owned()))?;
        Some((self.verbatim(&one), self.verbatim(&other)))
    }

    pub fn english_name(&mut self, name: Name<'a>) -> Phrase {
        self.add(Kind::Name(name), [])
    }

    pub fn english_noun(&mut self, words: &str, is_countable: bool) -> Phrase {
        let words = self.keep(|text| text.push_str(words));
        self.add(Kind::Noun { words, is_countable }, [])
    }

    /// It starts in lower case, as it may stand inside a sentence.
    pub fn english_verb(&mut self, verb: &str) -> Phrase {
        let words = self.keep(|text| text.push_str(verb));
        if let Some(first) = self.text.get_mut(words.start as usize..words.start as usize + 1) {
            first.make_ascii_lowercase();
        }
        self.add(Kind::Verb(words), [])
    }

    pub fn number(&mut self, number: impl Into<Fraction>) -> Phrase {
        self.live_number(number.into(), Ordering::Equal)
    }

    /// `shift` is which way triggers have moved it.
    pub fn live_number(&mut self, number: Fraction, shift: Ordering) -> Phrase {
        let phrase = self.add(Kind::Number(number), []);
        self.counting(phrase, number.whole());
        self.marked(phrase, PieceKind::Amount(shift))
    }

    pub fn marked(&mut self, phrase: Phrase, piece: PieceKind) -> Phrase {
        self.nodes[phrase.0 as usize].piece = piece;
        phrase
    }

    pub fn counting(&mut self, phrase: Phrase, count: Option<i32>) -> Phrase {
        self.nodes[phrase.0 as usize].count = count;
        phrase
    }

    /// Joins phrases in pairs by a message with the slots `first` and `next`.
    pub fn joined(&mut self, id: &'static str, phrases: impl IntoIterator<Item = Phrase>) -> Option<Phrase> {
        phrases.into_iter().reduce(|first, next| super::say!(self, id, first, next))
    }

    /// The noun or the deed that a phrase is built around, and takes its traits from.
    pub(super) fn head(&self, phrase: Phrase) -> Option<Phrase> {
        self.slots(phrase).iter().find(|(name, _)| is_head(name)).map(|(_, head)| *head)
    }

    /// Its head's head, and so on. A name's head is only the word for its kind, so that is where it ends.
    pub fn innermost(&self, mut phrase: Phrase) -> Phrase {
        while let (Kind::Message(_), Some(head)) = (&self.node(phrase).kind, self.head(phrase)) {
            phrase = head;
        }
        phrase
    }

    pub fn is_number(&self, phrase: Phrase) -> bool {
        matches!(self.node(phrase).piece, PieceKind::Amount(_))
    }

    /// Whether two are sure to read the same in every language.
    pub fn are_same(&self, one: Phrase, other: Phrase) -> bool {
        let (mut pair, mut pending) = (Some((one, other)), Vec::new());
        while let Some((one, other)) = pair {
            if one != other {
                let (slots, other_slots) = (self.slots(one), self.slots(other));
                let is_same = match (&self.node(one).kind, &self.node(other).kind) {
                    (Kind::Message(one), Kind::Message(other)) => one == other,
                    (Kind::Own { id, english }, Kind::Own { id: other, english: its }) => {
                        pending.push((*english, *its));
                        self.text(id) == self.text(other)
                    }
                    (Kind::Sequence, Kind::Sequence) => true,
                    (Kind::Number(one), Kind::Number(other)) => one == other,
                    (Kind::Name(one), Kind::Name(other)) => one.name == other.name,
                    (Kind::Verbatim(one), Kind::Verbatim(other))
                    | (Kind::Noun { words: one, .. }, Kind::Noun { words: other, .. })
                    | (Kind::Verb(one), Kind::Verb(other)) => self.text(one) == self.text(other),
                    _ => false,
                };
                let names = |slots: &'_ [(&'a str, Phrase)], at: usize| slots.get(at).map(|slot| slot.0);
                if !is_same
                    || self.node(one).piece != self.node(other).piece
                    || (0..=slots.len()).any(|at| names(slots, at) != names(other_slots, at))
                {
                    return false;
                }
                // The English of a pack's or a command's phrase holds all its slots already.
                if !matches!(self.node(one).kind, Kind::Own { .. }) {
                    pending.extend(slots.iter().zip(other_slots).map(|(one, other)| (one.1, other.1)));
                }
            }
            pair = pending.pop();
        }
        true
    }

    pub(super) fn node(&self, phrase: Phrase) -> &Node<'a> {
        &self.nodes[phrase.0 as usize]
    }

    pub(super) fn slots(&self, phrase: Phrase) -> &[(&'a str, Phrase)] {
        let slots = &self.node(phrase).slots;
        &self.slots[slots.start as usize..slots.end as usize]
    }

    pub(super) fn text(&self, range: &Range<u32>) -> &str {
        &self.text[range.start as usize..range.end as usize]
    }
}

pub(super) fn is_head(slot: &str) -> bool {
    matches!(slot, "noun" | "deed")
}
