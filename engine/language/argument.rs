//! Arguments with every name resolved.

use std::sync::Arc;

use super::{Expr, Mention, Selector, Signal, Window};
use crate::engine::base::{CardKind, CounterId, EntityKind, EventId, Fraction, LinkId, TagId, ZoneId};

/// An argument of a command.
#[derive(Clone, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Arg {
    /// An optional argument that was left out.
    Missing,
    Constant(Fraction),
    /// Its place among its call's `amounts`.
    Amount(u32),
    Counter(CounterId),
    Intensity,
    Zone(ZoneId),
    Card(CardKind),
    Entity(EntityKind),
    Event(EventId),
    Window(Window),
    Tags(Box<[TagId]>),
    /// The place of a keyword among its parameter's.
    Keyword(usize),
    Link(LinkId),
    /// A name or a text.
    Word(Arc<str>),
    /// Its call's `things`.
    Things,
    /// A signal whose amounts are its call's `amounts`, from that place on.
    Signal(Signal, u32),
}

impl Arg {
    /// Its amount, if it is one, given what its call's `amounts` came to.
    #[inline]
    pub fn amount(&self, varying: &[Fraction]) -> Option<Fraction> {
        match self {
            Self::Constant(amount) => Some(*amount),
            Self::Amount(place) => varying.get(*place as usize).copied(),
            _ => None,
        }
    }

    pub fn counter(&self) -> Option<CounterId> {
        if let Self::Counter(counter) = self { Some(*counter) } else { None }
    }

    pub fn zone(&self) -> Option<ZoneId> {
        if let Self::Zone(zone) = self { Some(*zone) } else { None }
    }

    pub fn keyword(&self) -> Option<usize> {
        if let Self::Keyword(place) = self { Some(*place) } else { None }
    }
}

/// An argument of a game's own value, selector or requirement.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Given {
    Amount(Expr),
    Members(Selector),
    /// One that takes no working out, or was left out.
    Name(Arg),
}

impl Given {
    /// Like [`Expr::mentions`].
    pub fn mentions(&self, is_one: &dyn Fn(Mention<'_>) -> bool) -> bool {
        match self {
            Self::Amount(amount) => amount.mentions(is_one),
            Self::Members(members) => members.mentions(is_one),
            Self::Name(_) => false,
        }
    }
}
