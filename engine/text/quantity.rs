//! An amount with what it counts: "3 damage", "a card", "Block equal to your Gold", "2 random cards from your hand".

use std::borrow::Cow;
use std::cmp::Ordering;

use super::noun::Noun;
use super::pool::Pool;
use super::writer::Writer;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::language::template::Bound;
use crate::engine::language::{Base, Expr, Mention, Selector, Sort};
use crate::engine::phrase::{Phrase, say};

/// A statement's amount: its live number if it has one, with which way triggers have moved that.
#[derive(Clone)]
pub(super) struct Amount<'e> {
    pub expr: Cow<'e, Expr>,
    pub shift: Ordering,
    /// The number was worked out from a game, and not written.
    pub is_live: bool,
}

/// What kind of noun an amount counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    /// "a card", "2 cards".
    Things,
    /// "damage".
    Stuff,
    /// "Block". Another name before it would read as part of it.
    Name,
}

#[derive(Clone, Copy)]
pub(super) struct Quantity {
    pub noun: Noun,
    /// A message that puts the amount, or what it is for each of, around the noun.
    pub around: Option<(&'static str, Phrase)>,
}

impl Quantity {
    pub fn of(noun: Noun) -> Self {
        Self { noun, around: None }
    }
}

impl<'e> Amount<'e> {
    pub fn written(expr: Cow<'e, Expr>) -> Self {
        Self { expr, shift: Ordering::Equal, is_live: false }
    }

    pub fn negated(self) -> Self {
        let (expr, shift) = match self.expr.into_owned() {
            Expr::Number(number) => (Expr::Number(-number), self.shift.reverse()),
            Expr::Negate(inner) => (*inner, self.shift),
            amount => (Expr::Negate(Box::new(amount)), self.shift),
        };
        Self { expr: Cow::Owned(expr), shift, ..self }
    }

    /// For an amount that counts as 0 if it is negative. A written one stays, for its designer to see.
    pub fn at_least_zero(self) -> Self {
        let is_negative = self.is_live && self.expr.constant().is_some_and(|it| it < Fraction::ZERO);
        if is_negative { Self { expr: Cow::Owned(Expr::Number(Fraction::ZERO)), ..self } } else { self }
    }

    pub fn is_one(&self) -> bool {
        self.expr.constant() == Some(Fraction::ONE)
    }
}

impl Writer<'_> {
    /// The amount at that node and parameter, as a player is to read it.
    pub fn shown<'e>(&self, place: (u32, usize), written: Cow<'e, Expr>) -> Amount<'e> {
        let live = self.live.get(&place).map(|&(live, shift)| (live.into(), shift));
        let is_live = live.is_some() || written.constant().is_none();
        match live.or(self.known_number(&written).map(|number| (number, Ordering::Equal))) {
            Some((number, shift)) => Amount { expr: Cow::Owned(Expr::Number(number)), shift, is_live },
            None => Amount::written(written),
        }
    }

    pub fn by_itself(&mut self, amount: &Amount<'_>) -> Phrase {
        match amount.expr.constant() {
            Some(number) => self.phrases.live_number(number, amount.shift),
            None => self.amount(&amount.expr),
        }
    }

    pub fn whole(&mut self, quantity: Quantity) -> Phrase {
        let noun = quantity.noun.phrase;
        quantity.around.map_or(noun, |(id, amount)| say!(self, id, noun, amount))
    }

    /// "2 Gold".
    pub fn of_counter(&mut self, amount: &Amount<'_>, counter: CounterId) -> Phrase {
        let name = self.counter(counter);
        let quantity = self.quantity(amount, name, Counted::Name, Bound::None);
        self.whole(quantity)
    }

    pub fn quantity(&mut self, amount: &Amount<'_>, noun: Phrase, counted: Counted, bound: Bound) -> Quantity {
        let per = per_member(&amount.expr).filter(|_| bound != Bound::UpTo);
        let amount = &Amount { expr: Cow::Borrowed(per.map_or(&amount.expr, |per| per.0)), ..*amount };
        let (is_things, is_plural) = (counted == Counted::Things, !amount.is_one());
        let phrase = if is_things && amount.is_one() && bound != Bound::UpTo {
            say!(self, "a", noun)
        } else if self.stands_before(&amount.expr, counted) {
            let noun = say!(self, "counted", amount = self.by_itself(amount), noun);
            if bound == Bound::UpTo { say!(self, "up-to", noun) } else { noun }
        } else {
            let around = Some((if bound == Bound::UpTo { "at-most" } else { "equal-to" }, self.amount(&amount.expr)));
            return Quantity { noun: Noun::many(if is_things { say!(self, "plural", noun) } else { noun }), around };
        };
        let around = per.map(|(_, each)| ("for-each", self.each(each)));
        Quantity { noun: Noun { is_plural, ..Noun::one(phrase) }, around }
    }

    fn stands_before(&self, amount: &Expr, counted: Counted) -> bool {
        // "Deal 3 + Force damage" is clear, but not "Gain 2 × Light Block" or "Deal Half damage".
        let is_name = |it: Mention<'_>| match it {
            Mention::Expr(it @ Expr::Let(slot)) => {
                self.lets[*slot as usize].len() > 1 && self.known_number(it).is_none()
            }
            _ => counted == Counted::Name && matches!(it, Mention::Expr(Expr::Own(_))),
        };
        self.is_terse(amount) && !matches!(amount, Expr::Own(_)) && !amount.mentions(&is_name)
    }

    /// "a random card from your hand", "the top 3 cards of your deck", "2 cards from among them".
    pub fn some(&mut self, amount: &Amount<'_>, all: Noun, sort: Sort, adjective: &str, bound: Bound) -> Quantity {
        let mut pool =
            all.pool.unwrap_or_else(|| Pool { place: Some(all.phrase), ..Pool::of(say!(self, sort.member())) });
        // It is not so many from each.
        pool.place = pool.place.map(|noun| if pool.is_spread { say!(self, "together", noun) } else { noun });
        let (adjective, bound) =
            if pool.is_alike && bound == Bound::The { ("", Bound::None) } else { (adjective, bound) };
        let mut placed = if all.pool.is_some() { "from-place" } else { "from-among" };
        let mut quantity = match bound {
            Bound::The => {
                placed = "of-place";
                Quantity { noun: self.the_first(amount, adjective, pool.kind), around: None }
            }
            Bound::UpTo if counts_all(&amount.expr, all) => {
                let noun = say!(self, "any-number", noun = self.adjective(adjective, pool.kind));
                Quantity { noun: Noun::many(noun), around: None }
            }
            Bound::UpTo | Bound::None => {
                let noun = self.adjective(adjective, pool.kind);
                self.quantity(amount, noun, Counted::Things, bound)
            }
        };
        let is_plain = all.pool.is_some() && pool.clauses.is_none() && quantity.around.is_none() && bound != Bound::The;
        let brief = (is_plain && pool.is_mine).then_some(quantity.noun.phrase);
        let phrase = self.whereabouts(quantity.noun, pool, placed);
        let is_plural = !amount.is_one();
        quantity.noun =
            Noun { phrase, is_plural, brief, pool: None, members: None, is_pronoun: false, points_back: false, ..all };
        quantity
    }

    /// "the top card", "the top 3 cards".
    fn the_first(&mut self, amount: &Amount<'_>, adjective: &str, noun: Phrase) -> Noun {
        let noun = self.so_many(amount, noun);
        Noun { is_plural: !amount.is_one(), ..Noun::one(say!(self, "the", noun = self.adjective(adjective, noun))) }
    }

    /// "card", "3 cards": what follows "the first".
    pub fn so_many(&mut self, amount: &Amount<'_>, noun: Phrase) -> Phrase {
        if amount.is_one() {
            return noun;
        }
        let inside = self.by_itself(amount);
        let is_short = matches!(*amount.expr, Expr::Number(_) | Expr::X | Expr::Let(_));
        say!(self, "counted", amount = if is_short { inside } else { say!(self, "bracketed", inside) }, noun)
    }

    /// One that a template has.
    pub fn adjective(&mut self, adjective: &str, noun: Phrase) -> Phrase {
        if adjective.is_empty() {
            return noun;
        }
        let parts = [("", self.phrases.verbatim(adjective)), ("", self.phrases.verbatim(" ")), ("noun", noun)];
        let english = self.phrases.sequence(&parts);
        self.phrases.own(&["adjective", adjective], &[("noun", noun)], english)
    }
}

/// Whether an amount is sure to be no less than the number of those cards.
fn counts_all(amount: &Expr, cards: Noun) -> bool {
    let Expr::Count(counted) = amount else { return false };
    match (&counted.base, &counted.filter) {
        (Base::Zone(owners, zone), None) => owners.is_just(&Base::ME) && cards.is_mine && cards.zone == Some(*zone),
        _ => counted.is_just(&Base::SELECTION),
    }
}

/// `2*COUNT(hand)` is 2 for each card in the hand.
pub(super) fn per_member(amount: &Expr) -> Option<(&Expr, &Selector)> {
    use crate::engine::syntax::Operator::Multiply;
    const ONE: &Expr = &Expr::Number(Fraction::ONE);
    let (amount, selector) = match amount {
        Expr::Count(selector) => (ONE, selector),
        Expr::Chain(first, rest) => match (&**first, &rest[..]) {
            (Expr::Count(selector), [(Multiply, amount @ Expr::Number(_))])
            | (amount @ Expr::Number(_), [(Multiply, Expr::Count(selector))]) => (amount, selector),
            _ => return None,
        },
        _ => return None,
    };
    (selector.is_a_pool() || selector.base == Base::DRAWN).then_some((amount, &**selector))
}
