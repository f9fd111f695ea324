//! RESULT, which reads as what the latest statement counted.

use super::writer::Writer;
use crate::engine::base::{CounterId, EventId};
use crate::engine::language::Expr;
use crate::engine::phrase::{Phrase, say};

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Counts<'a> {
    /// That depends on the way that the script takes.
    #[default]
    Unknown,
    /// It is 0, as at the start of a DELAY or a GRANT.
    Nothing,
    /// What a command's `Spec::result` says.
    Of(&'a str, Extent),
    /// The latest statement was a gain that reads as a loss, so RESULT is the amount lost with a minus.
    Loss(Extent),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Whole,
    /// It is added up over several entities.
    InAll,
    /// The statement ran several times.
    LastTime,
}

/// A RESULT that tells more than a number.
#[derive(Clone, Copy)]
pub(super) enum Telling {
    /// One of that resource's named values.
    Value(CounterId),
    /// Whether that event, which players may respond to, has gone through.
    Event(EventId),
}

impl Counts<'_> {
    pub fn of_last_time(self) -> Self {
        match self {
            Self::Of(what, _) => Self::Of(what, Extent::LastTime),
            Self::Loss(_) => Self::Loss(Extent::LastTime),
            Self::Unknown | Self::Nothing => self,
        }
    }
}

impl Writer<'_> {
    /// RESULT, or with `has_minus` its negative.
    pub fn result(&mut self, has_minus: bool) -> Phrase {
        let (noun, extent) = match self.result {
            Counts::Unknown | Counts::Nothing => (say!(self, "noun-last-amount"), Extent::Whole),
            Counts::Loss(extent) => (say!(self, "noun-amount-lost"), extent),
            Counts::Of(what, extent) => {
                let english = self.phrases.verbatim(&result_in_english(what));
                (self.phrases.own(&["result", what], &[], english), extent)
            }
        };
        let noun = say!(self, "the", noun);
        let of = match extent {
            Extent::Whole => noun,
            Extent::InAll => say!(self, "in-all", noun),
            Extent::LastTime => say!(self, "last-time", noun),
        };
        if has_minus == matches!(self.result, Counts::Loss(_)) { of } else { say!(self, "negative", of) }
    }

    /// What the latest statement's RESULT tells, unless a scope or a loop may have given it another.
    pub fn telling(&self) -> Option<Telling> {
        self.result_is.filter(|_| matches!(self.result, Counts::Of(_, Extent::Whole)))
    }

    /// Whether an amount reads with a minus before it.
    pub fn has_minus(&self, amount: &Expr) -> bool {
        let is_loss = |it: &Expr| *it == Expr::Result && matches!(self.result, Counts::Loss(_));
        if let Expr::Negate(inner) = amount { !is_loss(inner) } else { is_loss(amount) }
    }
}

/// What follows "the": "Health lost", "number of cards moved".
pub(super) fn result_in_english(what: &str) -> String {
    let is_plural = what.split(' ').next().is_some_and(|noun| noun.ends_with('s'));
    format!("{}{what}", if is_plural { "number of " } else { "" })
}
