//! Expressions as amounts.

use std::cmp::Ordering;

use super::writer::Writer;
use super::{PieceKind, RulesText, english};
use crate::engine::base::{CounterId, Fraction, ValueId};
use crate::engine::language::{Base, Expr, Function, Selector, Window};
use crate::engine::syntax::{Operator, Precedence};

// These recurse as deep as an expression nests, so they write in place and keep their frames small.
impl Writer<'_> {
    /// An amount that stands by itself: "your Block", "3 + Force".
    pub fn amount(&mut self, expr: &Expr) -> &mut Self {
        match expr {
            Expr::Number(number) => self.number(*number),
            Expr::Chain(first, rest) if !is_condition(expr) => self.formula(first, rest),
            Expr::Negate(inner) => self.put("-").operand(inner, Precedence::Product, false),
            Expr::Function(function, arguments) => self.function(*function, arguments),
            Expr::Count(selector) => self.put("the number of ").several(selector),
            Expr::Counter(selector, counter) => self.property_of(selector, Some(*counter)),
            Expr::Cost(selector) => self.property_of(selector, None),
            Expr::Game(value, arguments) => self.game_value(*value, arguments),
            _ if is_condition(expr) => self.put("(1 if ").condition(expr).put(", otherwise 0)"),
            _ => self.word(expr),
        }
    }

    fn word(&mut self, expr: &Expr) -> &mut Self {
        match *expr {
            Expr::Dice { count, sides } => self.mark(&format!("{count}d{sides}"), PieceKind::Amount(Ordering::Equal)),
            Expr::Own(counter) => self.own(counter),
            Expr::Stacks => match self.scene.status {
                Some(status) if self.scene.on_card => self.put("this card's ").counter(status),
                Some(status) if !self.scene.by_another => self.own(status),
                Some(status) => self.put("the holder's ").counter(status),
                None => self.put("the stacks"),
            },
            Expr::Let(slot) => self.put(&english::title(&self.lets[slot as usize])),
            Expr::Intensity => self.put(self.intensity()),
            Expr::Result => match self.result {
                Some(what) if what.split(' ').next().is_some_and(|noun| noun.ends_with('s')) => {
                    self.put("the number of ").put(what)
                }
                what => self.put("the ").put(what.unwrap_or("last effect's amount")),
            },
            Expr::Round => self.put("the round number"),
            Expr::SoFar => self.put(self.scene.so_far),
            _ => self.put("X"),
        }
    }

    pub fn intensity(&self) -> &'static str {
        match self.scene.window {
            Some(Window::OutgoingDamage | Window::IncomingDamage) => "the damage",
            Some(Window::Hit | Window::DamageDealt | Window::DamageTaken) => "the damage dealt",
            Some(Window::IncomingHealthLoss) => "the loss",
            Some(Window::HealthLost) => "the Health lost",
            Some(Window::IncomingHeal | Window::Healed) => "the healing",
            Some(Window::IncomingPlay | Window::CardPlayed) => "the cost paid",
            Some(Window::Gained) => "the amount gained",
            Some(Window::Lost) => "the amount lost",
            _ => "the amount",
        }
    }

    pub fn own(&mut self, counter: CounterId) -> &mut Self {
        let me = self.scene.me.mention();
        self.whose(&me).put(" ").counter(counter)
    }

    /// With no counter, it is the cost.
    fn property_of(&mut self, selector: &Selector, counter: Option<CounterId>) -> &mut Self {
        let owner = self.noun(selector);
        let name = self.aside(|w| if let Some(counter) = counter { w.counter(counter) } else { w.put("cost") });
        self.property(&owner, &name)
    }

    /// Operators of one precedence.
    pub fn formula(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> &mut Self {
        let Some(precedence) = rest.first().map(|(operator, _)| operator.precedence()) else {
            return self.amount(first);
        };
        if matches!(rest, [(Operator::Divide, Expr::Number(two))] if *two == 2.into()) && !self.is_terse(first) {
            return self.put("half ").operand(first, precedence, false);
        }
        let is_tight = matches!((first, rest), (Expr::Number(_), [(Operator::Range, Expr::Number(_))]));
        self.operand(first, precedence, false);
        for (index, (operator, operand)) in rest.iter().enumerate() {
            self.put(if is_tight { "–" } else { sign(*operator) });
            self.operand(operand, precedence, index + 1 == rest.len() && precedence == Precedence::Comparison);
        }
        self
    }

    /// In a formula your own counters go by their bare names. What could swallow the words after it is bracketed.
    fn operand(&mut self, expr: &Expr, within: Precedence, is_last: bool) -> &mut Self {
        let bracketed = match expr {
            Expr::Own(counter) if self.scene.me.is_you() && !counter.is_health() => return self.counter(*counter),
            Expr::Chain(_, rest) => !is_condition(expr) && rest[0].0.precedence() <= within,
            Expr::Function(..) => true,
            Expr::Game(_, arguments) => !arguments.is_empty(),
            Expr::Count(selector) | Expr::Cost(selector) | Expr::Counter(selector, _) => {
                !is_last && selector.filter.as_deref().is_some_and(has_amounts)
            }
            _ => false,
        };
        self.put_if(bracketed, "(").amount(expr).put_if(bracketed, ")")
    }

    fn function(&mut self, function: Function, arguments: &[Expr]) -> &mut Self {
        let (before, after) = match (function, arguments) {
            (Function::If, [condition, then, otherwise]) => {
                self.argument(then).put(" if ").condition(condition);
                return self.put(", otherwise ").argument(otherwise);
            }
            (Function::Min, [_, _]) => ("the lower of ", ""),
            (Function::Max, [_, _]) => ("the higher of ", ""),
            (Function::Min, _) => ("the lowest of ", ""),
            (Function::Max, _) => ("the highest of ", ""),
            (Function::Floor, _) => ("", ", rounded down"),
            (Function::Ceil, _) => ("", ", rounded up"),
            (Function::Round, _) => ("", ", rounded"),
            _ => ("", ", ignoring its sign"),
        };
        self.put(before).list(arguments).put(after)
    }

    fn list(&mut self, arguments: &[Expr]) -> &mut Self {
        for (index, argument) in arguments.iter().enumerate() {
            self.put_if(index > 0, if index + 1 == arguments.len() { " and " } else { ", " }).argument(argument);
        }
        self
    }

    fn argument(&mut self, expr: &Expr) -> &mut Self {
        if let Expr::Own(_) = expr { self.amount(expr) } else { self.operand(expr, Precedence::Comparison, false) }
    }

    fn game_value(&mut self, value: ValueId, arguments: &[Expr]) -> &mut Self {
        let value = &self.pack.registry.values[value];
        let Some(template) = &value.text else {
            return self.put(&english::title(value.name())).put_if(!arguments.is_empty(), " of ").list(arguments);
        };
        // An argument is spelled out once, or nested values would double the text at each level.
        let mut unsaid: Vec<_> = arguments.iter().map(Some).collect();
        for (index, part) in template.split(['{', '}']).enumerate() {
            match part.parse().ok().filter(|&at: &usize| index % 2 == 1 && at < arguments.len()) {
                Some(at) if unsaid[at].take().is_some() || self.is_terse(&arguments[at]) => {
                    self.argument(&arguments[at])
                }
                Some(_) => self.put("that amount"),
                None => self.put(part),
            };
        }
        self
    }

    /// "3 damage", "a card", "X cards", "Block equal to your Gold". Gives what is better said at the end of the phrase.
    pub fn counted(&mut self, amount: &Expr, shift: Ordering, noun: &RulesText, is_countable: bool) -> RulesText {
        let (amount, each) = per_member(amount).map_or((amount, None), |(amount, each)| (amount, Some(each)));
        let is_one = amount.constant() == Some(Fraction::ONE);
        let noun = if is_countable && !is_one { &english::plural(noun) } else { noun };
        match amount {
            _ if is_one && is_countable && !self.out.as_str().ends_with("up to ") => self.one(noun),
            Expr::Number(number) => self.mark(&number.to_string(), PieceKind::Amount(shift)).put(" ").add(noun),
            _ if self.is_terse(amount) && !matches!(amount, Expr::Own(_)) => self.amount(amount).put(" ").add(noun),
            _ => return self.add(noun).aside(|w| w.put(" equal to ").amount(amount)),
        };
        each.map(|each| self.aside(|w| w.put(" for ").each(each))).unwrap_or_default()
    }

    /// Whether it is short enough to stand before its noun.
    pub fn is_terse(&self, amount: &Expr) -> bool {
        match amount {
            Expr::Number(_) | Expr::Dice { .. } | Expr::X | Expr::Let(_) => true,
            Expr::Own(counter) => self.scene.me.is_you() && !counter.is_health(),
            Expr::Chain(first, rest) => {
                !is_condition(amount) && self.is_terse(first) && rest.iter().all(|(_, operand)| self.is_terse(operand))
            }
            _ => false,
        }
    }
}

/// `2*COUNT(hand)` is 2 for each card in the hand.
pub(super) fn per_member(amount: &Expr) -> Option<(&Expr, &Selector)> {
    const ONE: &Expr = &Expr::Number(Fraction::ONE);
    let (amount, selector) = match amount {
        Expr::Count(selector) => (ONE, selector),
        Expr::Chain(first, rest) => match (&**first, &rest[..]) {
            (Expr::Count(selector), [(Operator::Multiply, amount @ Expr::Number(_))])
            | (amount @ Expr::Number(_), [(Operator::Multiply, Expr::Count(selector))]) => (amount, selector),
            _ => return None,
        },
        _ => return None,
    };
    matches!(selector.base, Base::All(_) | Base::Zone(..) | Base::DRAWN).then_some((amount, &**selector))
}

pub(super) fn is_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Chain(_, rest) => rest[0].0.precedence() <= Precedence::Comparison,
        _ => matches!(expr, Expr::Not(_) | Expr::Test(..) | Expr::EventIs(_) | Expr::CounterIs(_)),
    }
}

/// Whether a filter may end in an amount.
fn has_amounts(filter: &Expr) -> bool {
    match filter {
        Expr::Not(inner) => has_amounts(inner),
        Expr::Chain(first, rest) if rest[0].0.is_logical() => {
            has_amounts(first) || rest.iter().any(|(_, operand)| has_amounts(operand))
        }
        _ => !matches!(filter, Expr::Test(..)),
    }
}

pub(super) fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => " + ",
        Operator::Subtract => " − ",
        Operator::Multiply => " × ",
        Operator::Divide => " ÷ ",
        Operator::Remainder => " modulo ",
        Operator::Range => " to ",
        Operator::Equal | Operator::Is | Operator::In => " = ",
        Operator::NotEqual | Operator::IsNot => " ≠ ",
        Operator::Less => " < ",
        Operator::AtMost => " ≤ ",
        Operator::Greater => " > ",
        Operator::AtLeast => " ≥ ",
        Operator::And => " and ",
        Operator::Or => " or ",
    }
}

impl Operator {
    pub(super) fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }
}
