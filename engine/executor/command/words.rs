//! A handler's own words for a question.

use crate::engine::state::Thing;

/// A prompt or an option: English in which `{0}`, `{1}` and so on stand for what is added to it, in that order.
///
/// A translation finds it by that English, which [`Spec::says`](crate::command::Spec::says) lists for translators.
/// Whoever is asked reads all of it, but for the name of a card that is hidden from them.
///
/// ```
/// use cardscript::command::{Cx, Op, Words};
///
/// fn toll(cx: &Cx<'_>) -> Op {
///     Op::ask(cx.me()).prompt(Words::new("Pay {0} {1} gold?").name_of(cx.who()).number(cx.whole(0)))
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Words {
    pub(crate) english: String,
    pub(crate) slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Slot {
    Number(i32),
    Name(Thing),
    Text(String),
}

impl Words {
    /// With nothing added yet.
    pub fn new(english: &str) -> Self {
        Self { english: english.to_owned(), slots: Vec::new() }
    }

    /// Adds a number.
    pub fn number(self, number: i32) -> Self {
        self.add(Slot::Number(number))
    }

    /// Adds the name of an entity or a card.
    pub fn name_of(self, thing: impl Into<Thing>) -> Self {
        self.add(Slot::Name(thing.into()))
    }

    /// Adds a text, such as a room's name. It is translated by itself.
    pub fn text(self, english: &str) -> Self {
        self.add(Slot::Text(english.to_owned()))
    }

    fn add(mut self, slot: Slot) -> Self {
        self.slots.push(slot);
        self
    }
}

impl From<&str> for Words {
    fn from(english: &str) -> Self {
        Self::new(english)
    }
}

impl From<String> for Words {
    fn from(english: String) -> Self {
        Self { english, slots: Vec::new() }
    }
}

/// What a handler has added to a question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Posed {
    pub prompt: Option<Words>,
    pub options: Vec<Words>,
    /// The candidates, in place of the selection or the target.
    pub among: Option<Vec<Thing>>,
}
