//! Modifiers, and other changes to a value.

use std::borrow::Cow;

use super::hook::team;
use super::noun::Noun;
use super::pool::{conjuncts, test_of};
use super::quantity::Amount;
use super::writer::Writer;
use crate::engine::base::Fraction;
use crate::engine::language::{Base, Expr, Function, Sort, Test, Topic};
use crate::engine::model::Hook;
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::Operator;

impl Writer<'_> {
    pub fn modifier(&mut self, hook: &Hook, condition: Option<&Expr>, becomes: &Expr) -> Phrase {
        self.scene.target = team(hook).map_or(self.scene.me, |team| self.that(team.member()));
        self.scene.so_far = match hook.topic {
            Topic::Resource(_) => "noun-usual-amount",
            Topic::Playable => "noun-usual-playability",
            Topic::Cost | Topic::Window(_) => "noun-usual-cost",
            _ => todo!("TODO13"),
        };
        self.stacks = self.held_stacks;
        let mut conditions = condition.map(conjuncts).unwrap_or_default();
        let subject = self.modified(hook, &mut conditions);
        let mut step = None;
        let statement = self.modification(hook.topic, subject, becomes, &mut step);
        let is_spread = hook.topic == Topic::Cost && self.pack.has_mixed_costs();
        let note = is_spread.then(|| say!(self, "of-each-resource"));
        let statement = note.map_or(statement, |note| say!(self, "with-note", deed = statement, note));
        self.said.iter_mut().for_each(|said| said.amounts.extend(step));
        self.stacks = None;
        let is_alone = conditions.len() == 1;
        let conditions = conditions.into_iter().map(|it| if is_alone { self.condition(it) } else { self.conjunct(it) });
        let conditions: Vec<_> = conditions.collect();
        let condition = self.phrases.joined("and", conditions);
        condition.map_or(statement, |condition| say!(self, "statement-if", statement, condition))
    }

    /// `shown` gets the amount that it shows.
    fn modification(&mut self, topic: Topic, subject: Noun, becomes: &Expr, shown: &mut Option<Phrase>) -> Phrase {
        let step = match step_of(&Expr::SoFar, becomes) {
            Some((operator @ (Operator::Add | Operator::Subtract), step)) => Some((operator == Operator::Add, step)),
            _ => None,
        };
        // "+-2" would be hard to read.
        let number =
            step.and_then(|(up, step)| self.known_number(step).map(|it| (up == (it >= Fraction::ZERO), it.abs())));
        let number = number.map(|(up, number)| (up, Expr::Number(number)));
        let deed = match (topic, number.as_ref().map(|(up, number)| (*up, number)).or(step), becomes) {
            (Topic::Playable, _, Expr::Number(Fraction::ZERO)) => say!(self, "cannot-be-played"),
            (Topic::Playable, _, Expr::Number(Fraction::ONE)) => say!(self, "may-be-played"),
            (Topic::Playable, ..) => say!(self, "may-be-played-if", condition = self.condition(becomes)),
            (Topic::Resource(counter), Some((up, step @ Expr::Number(_))), _) => {
                *shown = Some(self.amount(step));
                let step = self.of_counter(&Amount::written(Cow::Borrowed(step)), counter);
                say!(self, if up { "have-more" } else { "have-less" }, step)
            }
            (Topic::Resource(counter), ..) => {
                let name = self.counter(counter);
                let value = self.whose(subject, name);
                return say!(self, "order", deed = self.change(value, &Expr::SoFar, becomes, shown));
            }
            (_, Some((up, step)), _) if self.is_terse(step) => {
                say!(self, if up { "cost-more" } else { "cost-less" }, amount = *shown.insert(self.amount(step)))
            }
            (_, _, Expr::Number(_)) => say!(self, "cost-exactly", amount = *shown.insert(self.amount(becomes))),
            _ => {
                let cost = say!(self, "noun-cost");
                let value = self.whose(Noun { is_long: true, ..subject }, cost);
                return say!(self, "order", deed = self.change(value, &Expr::SoFar, becomes, shown));
            }
        };
        say!(self, "told", subject = self.subject(subject), deed)
    }

    /// "your Attack cards", "each other allied minion". It takes the conditions that only narrow those down.
    fn modified(&mut self, hook: &Hook, conditions: &mut Vec<&Expr>) -> Noun {
        let holder = team(hook).map_or(self.scene.me, |team| {
            let kind = self.kind(Some(team), Sort::Entities, &Base::TARGET, conditions).kind;
            Noun::one(say!(self, "each", noun = kind))
        });
        if self.is_about_itself(hook) {
            return self.this_card();
        } else if matches!(hook.topic, Topic::Resource(_)) && !conditions.iter().any(|it| needs_a_card(it)) {
            return holder;
        }
        let mut pool = self.kind(None, Sort::Cards, &Base::CARD, conditions);
        let in_zone = |it: &Expr| match test_of(it, &Base::CARD) {
            Some((Test::In(zone), true)) => Some(*zone),
            _ => None,
        };
        if let Some((at, zone)) = conditions.iter().enumerate().find_map(|(at, it)| Some((at, in_zone(it)?))) {
            conditions.remove(at);
            let zone = self.zone(zone);
            pool.place = Some(self.whose(holder, zone));
        }
        let mut clauses = Vec::new();
        conditions.retain(|it| self.direct_relative(it, &Base::CARD).map(|clause| clauses.push(clause)).is_none());
        pool.clauses = self.phrases.joined("both-clauses", clauses);
        let cards = self.in_pool("plural", pool, true);
        Noun { is_long: true, ..Noun::many(if pool.place.is_some() { cards } else { self.whose(holder, cards) }) }
    }

    /// Says how a value changes, given the word for it in the expression of what it becomes. `shown` gets the amount
    /// that it shows.
    pub fn change(&mut self, value: Phrase, old: &Expr, new: &Expr, shown: &mut Option<Phrase>) -> Phrase {
        let two = Expr::Number(2.into());
        let (id, amount) = match (step_of(old, new), new) {
            (Some((Operator::Add, step)), _) => ("increase", step),
            (Some((Operator::Subtract, step)), _) => ("reduce", step),
            (Some((Operator::Multiply, factor)), _) if *factor == two => return say!(self, "double", value),
            (Some((Operator::Divide, divisor)), _) if *divisor == two => return say!(self, "halve", value),
            (Some((Operator::Multiply, &Expr::Number(factor))), _) if factor < 2.into() && factor > Fraction::ZERO => {
                let n = *shown.insert(self.phrases.number((factor - Fraction::ONE).abs() * Fraction::from(100)));
                let id = if factor < Fraction::ONE { "reduce" } else { "increase" };
                return say!(self, id, value, amount = say!(self, "percent", n));
            }
            (Some((Operator::Multiply, factor)), _) => ("multiply", factor),
            (_, Expr::Function(Function::Min, arguments)) => match &arguments[..] {
                [it, most] | [most, it] if it == old => ("cap", most),
                _ => ("change", new),
            },
            _ => ("change", new),
        };
        say!(self, id, value, amount = *shown.insert(self.amount(amount)))
    }
}

/// The one operator and operand that make `new` of `old`.
fn step_of<'e>(old: &Expr, new: &'e Expr) -> Option<(Operator, &'e Expr)> {
    let Expr::Chain(first, rest) = new else { return None };
    let [(operator, step)] = &rest[..] else { return None };
    (**first == *old).then_some((*operator, step))
}

/// Whether a condition is sure to fail for an entity's own value, where CARD is none.
fn needs_a_card(condition: &Expr) -> bool {
    let of_card =
        |it: &Expr| matches!(it, Expr::Counter(of, _) | Expr::Cost(of) | Expr::Count(of) if of.base == Base::CARD);
    match condition {
        Expr::Test(subject, _) => subject.base == Base::CARD,
        Expr::Chain(first, rest) => match (&rest[..], rest[0].0) {
            (_, Operator::Or) => needs_a_card(first) && rest.iter().all(|(_, it)| needs_a_card(it)),
            (_, Operator::And) => needs_a_card(first) || rest.iter().any(|(_, it)| needs_a_card(it)),
            ([(_, Expr::Number(least))], Operator::Greater) => of_card(first) && *least >= Fraction::ZERO,
            ([(_, Expr::Number(least))], Operator::AtLeast | Operator::Equal) => {
                of_card(first) && *least > Fraction::ZERO
            }
            _ => false,
        },
        _ => of_card(condition),
    }
}
