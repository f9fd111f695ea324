//! What a command may know when it picks its template.

use std::cmp::Ordering;

use super::noun::Noun;
use crate::engine::content::{CounterId, ZoneId};
use crate::engine::fraction::Fraction;
use crate::engine::script::{Arg, Base, Call, Expr, Selector, Sort};

/// One statement, as [`Spec::text_with`](crate::command::Spec::text_with) sees it. Parameters count from 0.
#[derive(Debug)]
pub struct Wording<'a> {
    pub(super) call: &'a Call,
    /// For each parameter, its amount if it is one, and which way triggers have moved it.
    pub(super) amounts: Vec<Option<(Expr, Ordering)>>,
    on_me: bool,
    new_cards: bool,
    from: Option<ZoneId>,
}

impl<'a> Wording<'a> {
    pub(super) fn new(call: &'a Call, amounts: Vec<Option<(Expr, Ordering)>>, on_me: bool, selection: &Noun) -> Self {
        Self { call, amounts, on_me, new_cards: selection.is_new, from: selection.zone.filter(|_| selection.is_mine) }
    }

    /// Whether it acts on SELF.
    pub fn is_on_me(&self) -> bool {
        self.on_me
    }

    /// Whether it acts on cards.
    pub fn is_on_cards(&self) -> bool {
        self.call.recipients.selector().is_some_and(|selector| selector.sort == Sort::Cards)
    }

    /// Whether the selected cards have just been made.
    pub fn has_new_cards(&self) -> bool {
        self.new_cards
    }

    /// The zone of SELF's that the selected cards come from, if the text has yet to say so.
    pub fn selected_from(&self) -> Option<ZoneId> {
        self.from
    }

    /// Whether an argument was given, or has a default.
    pub fn has(&self, param: usize) -> bool {
        !matches!(self.call.arguments.get(param), None | Some(Arg::Missing))
    }

    /// An amount, if it is shown as a plain number.
    pub fn number(&self, param: usize) -> Option<Fraction> {
        self.amounts.get(param)?.as_ref()?.0.constant()
    }

    /// Whether an amount is a negative number, or has a minus before it. `{-n}` shows it without.
    pub fn is_negative(&self, param: usize) -> bool {
        matches!(self.amounts.get(param), Some(Some((Expr::Negate(_), _))))
            || self.number(param).is_some_and(|number| number < Fraction::ZERO)
    }

    /// A counter argument. INTENSITY is none.
    pub fn counter(&self, param: usize) -> Option<CounterId> {
        if let Arg::Counter(counter) = self.call.arguments.get(param)? { Some(*counter) } else { None }
    }

    /// A zone argument, or the zone that a selector argument looks in.
    pub fn zone(&self, param: usize) -> Option<ZoneId> {
        match (self.call.arguments.get(param)?, &self.call.things) {
            (Arg::Zone(zone), _) | (Arg::Things, Some(Selector { base: Base::Zone(_, zone), .. })) => Some(*zone),
            _ => None,
        }
    }

    /// The place of a keyword argument among its parameter's.
    pub fn keyword(&self, param: usize) -> Option<usize> {
        if let Arg::Keyword(place) = self.call.arguments.get(param)? { Some(*place) } else { None }
    }
}
