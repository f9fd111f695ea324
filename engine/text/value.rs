//! Values of members, what they come to over several, and named values.

use super::amount::sign;
use super::noun::Noun;
use super::pool::Pool;
use super::result::Telling;
use super::writer::Writer;
use crate::engine::base::{CounterId, NamedValueId, ZoneId};
use crate::engine::language::{Aggregate, Base, Expr, Function, Mention, PerMember, Selector};
use crate::engine::model::Content;
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::{Operator, Precedence};

/// What a LET name stands for.
#[derive(Clone, Copy)]
pub(super) enum Named {
    Members(Noun),
    /// With the resource of whose named values it is one.
    Number(Option<CounterId>),
}

impl Content {
    pub(crate) fn named_value(&self, counter: CounterId, number: i32) -> Option<NamedValueId> {
        self.values(counter).get(usize::try_from(number).ok()?.checked_sub(1)?).copied()
    }
}

impl Expr {
    /// Whose it is, if it is a counter, a cost, a place or a score.
    pub(super) fn holders(&self) -> Option<&Selector> {
        if let Self::Counter(of, _) | Self::Cost(of) | Self::Index(of) | Self::Score(of) = self {
            Some(of)
        } else {
            None
        }
    }
}

impl Writer<'_> {
    /// "Block", "cost", for what has [holders](Expr::holders).
    pub fn property_name(&mut self, property: &Expr) -> Phrase {
        match property {
            Expr::Counter(_, counter) => self.counter(*counter),
            Expr::Index(_) => say!(self, "noun-position"),
            Expr::Score(_) => say!(self, "noun-score"),
            _ => say!(self, "noun-cost"),
        }
    }

    pub fn property_of_it(&mut self, value: &Expr) -> Option<Phrase> {
        value.holders().filter(|of| of.is_just(&Base::IT)).map(|_| self.property_name(value))
    }

    #[inline(never)]
    pub fn aggregate(&mut self, aggregate: Aggregate, PerMember { members, value }: &PerMember) -> Phrase {
        let (all, member) = (self.noun(members), say!(self, members.sort.member()));
        let id = match aggregate {
            Aggregate::Sum if let Some(name) = self.property_of_it(value) => return self.property(all, name),
            Aggregate::Sum => {
                let amount = self.with_it(member, |w| w.amount(value));
                return say!(self, "sum-over", amount, others = all.phrase);
            }
            Aggregate::Most => "highest-among",
            Aggregate::Least => "lowest-among",
        };
        say!(self, id, measure = self.measure(value, member), others = all.phrase)
    }

    /// "empty piles in the market".
    #[inline(never)]
    pub fn empty_piles(&mut self, zone: ZoneId) -> Phrase {
        let place = Some(self.zone_of(self.scene.me, zone));
        let pool = Pool { place, ..Pool::of(say!(self, "noun-empty-pile")) };
        self.in_pool("plural", pool, true)
    }

    pub fn let_members(&mut self, slot: u32) -> Noun {
        let name = &*self.lets[slot as usize];
        let noun = Noun::many(self.word(name));
        let Some(&Named::Members(Noun { is_plural, is_mine, is_shared, .. })) = self.named.get(name) else {
            return noun;
        };
        Noun { is_plural, is_mine, is_shared, ..noun }
    }

    /// The resource of whose named values an amount is one.
    pub fn values_of(&self, amount: &Expr) -> Option<CounterId> {
        match amount {
            Expr::Own(counter) | Expr::Counter(_, counter) => {
                Some(*counter).filter(|it| !self.content.values(*it).is_empty())
            }
            Expr::Result if let Some(Telling::Value(counter)) = self.telling() => Some(counter),
            Expr::Let(slot) => match self.named.get(&**self.lets.get(*slot as usize)?)? {
                Named::Number(counter) => *counter,
                Named::Members(_) => None,
            },
            _ => None,
        }
    }

    /// The name of an amount, if it is sure to be among that counter's values.
    pub fn value_name(&mut self, amount: &Expr, counter: CounterId) -> Option<Phrase> {
        if let Expr::Function(Function::If, arguments) = amount
            && let [condition, then, otherwise] = &arguments[..]
            && [then, otherwise].iter().any(|it| self.is_a_value(it, counter))
        {
            let [then, otherwise] =
                [then, otherwise].map(|it| self.value_name(it, counter).unwrap_or_else(|| self.argument(it)));
            return Some(say!(self, "amount-if", then, condition = self.condition(condition), otherwise));
        }
        let value = self.content.named_value(counter, self.known_number(amount)?.whole()?)?;
        Some(self.any_name(value))
    }

    fn is_a_value(&self, amount: &Expr, counter: CounterId) -> bool {
        amount.constant().and_then(|it| self.content.named_value(counter, it.whole()?)).is_some()
    }

    /// For `IT.suit = clubs OR IT.suit = spades`, what is compared, its resource, and those values.
    pub fn alternatives<'e>(&self, condition: &'e Expr) -> Option<(&'e Expr, CounterId, Vec<&'e Expr>)> {
        let sides = |it: &'e Expr| match it {
            Expr::Chain(first, rest) if let [(Operator::Equal, value)] = &rest[..] => Some((&**first, value)),
            _ => None,
        };
        let Expr::Chain(first, rest) = condition else { return None };
        let (subject, _) = sides(first).filter(|_| rest[0].0 == Operator::Or)?;
        let counter = self.values_of(subject)?;
        let all = [&**first].into_iter().chain(rest.iter().map(|(_, it)| it));
        let values = all.map(|it| Some(sides(it).filter(|it| it.0 == subject && self.is_a_value(it.1, counter))?.1));
        // Each would be worked out anew.
        let is_random = subject.holders().is_some_and(|it| it.mentions(&is_random));
        Some((subject, counter, values.collect::<Option<_>>().filter(|_| !is_random)?))
    }

    /// "its Suit is Clubs or Spades".
    #[inline(never)]
    pub fn one_of_the_values(&mut self, condition: &Expr) -> Option<Phrase> {
        let (subject, counter, values) = self.alternatives(condition)?;
        let first = self.amount(subject);
        let names: Vec<_> = values.into_iter().filter_map(|it| self.value_name(it, counter)).collect();
        Some(say!(self, "value-is", first, next = self.phrases.joined("or", names)))
    }

    /// "its Suit is Hearts".
    #[inline(never)]
    pub fn comparison_of_values(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<Phrase> {
        let [(operator, next)] = rest else { return None };
        let counter = self.values_of(first).or(self.values_of(next)).filter(|_| operator.compares())?;
        let [first, next] = [(first, false), (next, true)].map(|(side, is_last)| match side {
            _ if let Some(name) = self.value_name(side, counter) => name,
            Expr::Own(_) => self.amount(side),
            _ => self.operand(side, Precedence::Comparison, is_last),
        });
        Some(match operator {
            Operator::Equal => say!(self, "value-is", first, next),
            Operator::NotEqual => say!(self, "value-is", first, not = say!(self, "not"), next),
            _ => say!(self, "comparison", terms = say!(self, sign(*operator), first, next)),
        })
    }

    /// "Suit: Hearts", if that number has a name.
    pub fn held_value(&mut self, counter: CounterId, number: i32) -> Option<Phrase> {
        let value = self.content.named_value(counter, number)?;
        Some(say!(self, "held-value", counter = self.counter(counter), value = self.any_name(value)))
    }
}

fn is_random(mention: Mention<'_>) -> bool {
    matches!(mention, Mention::Base(base) if base.is_random())
}
