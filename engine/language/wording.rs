//! What a command may know when it picks its template.

use super::Window;
use crate::engine::base::{CounterId, Fraction, ZoneId};

/// One statement, as [`Spec::text_if`](crate::command::Spec::text_if) sees it. Parameters count from 0.
#[derive(Debug)]
pub struct Wording {
    /// One for each parameter that was given, or has a default.
    pub(crate) arguments: Vec<Option<WordedArgument>>,
    pub(crate) on_me: bool,
    pub(crate) on_cards: bool,
    pub(crate) new_cards: bool,
    pub(crate) from: Option<ZoneId>,
    pub(crate) window: Option<Window>,
}

/// What the methods of the same names tell of an argument.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WordedArgument {
    pub number: Option<Fraction>,
    pub is_negative: bool,
    pub is_shared: bool,
    pub is_me: bool,
    pub counter: Option<CounterId>,
    pub zone: Option<ZoneId>,
    pub keyword: Option<usize>,
}

impl Wording {
    fn argument(&self, param: usize) -> Option<WordedArgument> {
        *self.arguments.get(param)?
    }

    /// Whether it acts on SELF.
    pub fn is_on_me(&self) -> bool {
        self.on_me
    }

    /// Whether it acts on cards.
    pub fn is_on_cards(&self) -> bool {
        self.on_cards
    }

    /// The window that it runs in, if there is just one.
    pub fn window(&self) -> Option<Window> {
        self.window
    }

    /// Whether the selected cards have just been made, or are being taken from a shared zone.
    pub fn has_new_cards(&self) -> bool {
        self.new_cards
    }

    /// The zone of SELF's that the selected cards come from, if the text has yet to say so.
    pub fn selected_from(&self) -> Option<ZoneId> {
        self.from
    }

    /// Whether an argument was given, or has a default.
    pub fn has(&self, param: usize) -> bool {
        self.argument(param).is_some()
    }

    /// An amount, if it is shown as a plain number.
    pub fn number(&self, param: usize) -> Option<Fraction> {
        self.argument(param)?.number
    }

    /// Whether an amount is a negative number, or has a minus before it. `{-n}` shows it without.
    pub fn is_negative(&self, param: usize) -> bool {
        self.argument(param).is_some_and(|argument| argument.is_negative)
    }

    /// Whether a counter or a zone argument is shared.
    pub fn is_shared(&self, param: usize) -> bool {
        self.argument(param).is_some_and(|argument| argument.is_shared)
    }

    /// Whether a selector argument is just SELF.
    pub fn is_me(&self, param: usize) -> bool {
        self.argument(param).is_some_and(|argument| argument.is_me)
    }

    /// A counter argument. INTENSITY is none.
    pub fn counter(&self, param: usize) -> Option<CounterId> {
        self.argument(param)?.counter
    }

    /// A zone argument, or the zone that a selector argument looks in.
    pub fn zone(&self, param: usize) -> Option<ZoneId> {
        self.argument(param)?.zone
    }

    /// The place of a keyword argument among its parameter's.
    pub fn keyword(&self, param: usize) -> Option<usize> {
        self.argument(param)?.keyword
    }
}
