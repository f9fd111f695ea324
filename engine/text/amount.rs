//! Expressions as amounts.

use std::cmp::Ordering;

use super::noun::Noun;
use super::result::Counts;
use super::writer::Writer;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::language::{Base, Expr, Function, Known, Mention, Selector, SelectorFunction, Window};
use crate::engine::phrase::{Phrase, PieceKind, say};
use crate::engine::syntax::{Operator, Precedence};

// These recurse as deep as an expression nests, so they keep their frames small.
impl Writer<'_> {
    /// An amount that stands by itself: "your Block", "3 + Force".
    pub fn amount(&mut self, expr: &Expr) -> Phrase {
        if let Some(number) = self.known_number(expr) {
            return self.phrases.number(number);
        }
        let (id, inner) = match expr {
            Expr::Chain(first, rest) if !is_condition(expr) => return self.formula(first, rest),
            Expr::Negate(inner) if **inner == Expr::Result => return self.result(true),
            Expr::Negate(inner) => ("negative", self.operand(inner, Precedence::Product, false)),
            Expr::Function(function, arguments) => return self.function(*function, arguments),
            Expr::Count(selector) => ("number-of", self.several(selector)),
            Expr::Counter(of, _) | Expr::Cost(of) | Expr::Index(of) | Expr::Score(of) => {
                return self.property_of(of, expr);
            }
            Expr::Aggregate(aggregate, each) => return self.aggregate(*aggregate, each),
            Expr::EmptyPiles(zone) => ("number-of", self.empty_piles(*zone)),
            Expr::Game(value, arguments) => return self.game_value(*value, arguments),
            _ if is_condition(expr) => ("one-if", self.condition(expr)),
            _ => return self.single_word(expr),
        };
        say!(self, id, of = inner)
    }

    /// The number that it is written as, or that a game gives a name for it.
    pub fn known_number(&self, expr: &Expr) -> Option<Fraction> {
        match expr {
            Expr::Let(slot) => self.let_values.get(slot).copied(),
            Expr::Stacks => self.stacks.map(Fraction::from),
            Expr::Result if self.result == Counts::Nothing => Some(Fraction::ZERO),
            Expr::Chain(first, rest) if !is_condition(expr) => {
                let step = |value, (operator, next): &(Operator, Expr)| operator.apply(value, self.known_number(next)?);
                rest.iter().try_fold(self.known_number(first)?, step).filter(|it| it.is_whole())
            }
            _ => expr.constant(),
        }
    }

    #[inline(never)]
    fn single_word(&mut self, expr: &Expr) -> Phrase {
        let symbol = match *expr {
            Expr::Dice { count, sides } => {
                let [count, sides] = [count, sides].map(|number| self.phrases.verbatim(&number.to_string()));
                say!(self, "dice", count, sides)
            }
            Expr::Let(slot) => self.word(&self.lets[slot as usize]),
            Expr::Own(counter) => return self.counter_of(self.scene.me, counter),
            Expr::Stacks => return self.stacks(),
            Expr::Intensity => return self.intensity(),
            Expr::Result => return self.result(false),
            Expr::Round => return self.the("noun-round-number").phrase,
            Expr::SoFar => return self.the(self.scene.so_far).phrase,
            _ => self.phrases.verbatim("X"),
        };
        self.phrases.marked(symbol, PieceKind::Amount(Ordering::Equal))
    }

    fn stacks(&mut self) -> Phrase {
        let Some(status) = self.scene.status else { return self.the("noun-stacks").phrase };
        let holder = match self.scene {
            scene if scene.on_card => self.this_card(),
            scene if scene.by_another => self.the("noun-holder"),
            scene => scene.me,
        };
        self.counter_of(holder, status)
    }

    pub fn intensity(&mut self) -> Phrase {
        let noun = match self.scene.only_window() {
            Some(Window::OutgoingDamage | Window::IncomingDamage) => "noun-damage",
            Some(Window::Hit | Window::DamageDealt | Window::DamageTaken) => "noun-damage-dealt",
            Some(Window::IncomingHealthLoss) => "noun-loss",
            Some(Window::HealthLost) => "noun-health-lost",
            Some(Window::IncomingHeal | Window::Healed) => "noun-healing",
            Some(Window::IncomingPlay | Window::CardPlayed | Window::AbilityUsed) => "noun-cost-paid",
            Some(Window::Gained) => "noun-amount-gained",
            Some(Window::Lost) => "noun-amount-lost",
            _ => "noun-amount",
        };
        self.the(noun).phrase
    }

    fn counter_of(&mut self, holder: Noun, counter: CounterId) -> Phrase {
        let name = self.counter(counter);
        self.whose(holder, name)
    }

    #[inline(never)]
    fn property_of(&mut self, selector: &Selector, property: &Expr) -> Phrase {
        let name = self.property_name(property);
        if std::mem::take(&mut self.omits_its) {
            return name;
        } else if matches!(property, Expr::Counter(_, counter) if self.content.is_shared_resource(*counter)) {
            return say!(self, "the", noun = name);
        }
        let owner = self.noun(selector);
        // Nobody adds up places, so that one was summoned.
        let is_one = matches!(property, Expr::Index(_)) && selector.is_just(&Base::Known(Known::Summoned));
        if is_one { self.whose(owner, name) } else { self.property(owner, name) }
    }

    fn formula(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
        match (first, rest) {
            (_, [(Operator::Divide, Expr::Number(two))]) if *two == 2.into() && !self.is_terse(first) => {
                say!(self, "half", of = self.operand(first, Precedence::Product, false))
            }
            (Expr::Number(one), [(Operator::Range, Expr::Number(other))]) => {
                let (low, high) = if one <= other { (one, other) } else { (other, one) };
                say!(self, "between", low = self.phrases.number(*low), high = self.phrases.number(*high))
            }
            _ => say!(self, "formula", terms = self.terms(first, rest)),
        }
    }

    /// Operands with operators of one precedence between them.
    pub fn terms(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Phrase {
        let precedence = rest[0].0.precedence();
        // "the target's Poison + Gold" would read as the target's Gold.
        let is_anothers = |it: Mention<'_>| matches!(it, Mention::Expr(it) if it.holders().is_some());
        let outer = self.says_your;
        self.says_your = outer || first.mentions(&is_anothers) || rest.iter().any(|(_, it)| it.mentions(&is_anothers));
        let mut first = self.operand(first, precedence, false);
        for (index, (operator, operand)) in rest.iter().enumerate() {
            let is_last = index + 1 == rest.len() && precedence == Precedence::Comparison;
            first = say!(self, sign(*operator), first, next = self.operand(operand, precedence, is_last));
        }
        self.says_your = outer;
        first
    }

    /// In a formula your own counters go by their bare names. What could swallow the words after it is bracketed.
    pub fn operand(&mut self, expr: &Expr, within: Precedence, is_last: bool) -> Phrase {
        let bracketed = match expr {
            Expr::Own(counter) if self.is_terse(expr) && !self.says_your => return self.counter(*counter),
            Expr::Chain(_, rest) => !is_condition(expr) && rest[0].0.precedence() <= within,
            Expr::Function(..) => true,
            Expr::Game(_, arguments) => !arguments.is_empty(),
            Expr::Count(selector) => !is_last && may_end_in_an_amount(selector),
            Expr::Aggregate(_, each) => !is_last && may_end_in_an_amount(&each.members),
            _ if let Some(holders) = expr.holders() => !is_last && may_end_in_an_amount(holders),
            _ => false,
        };
        let inside = self.amount(expr);
        if bracketed { say!(self, "bracketed", inside) } else { inside }
    }

    #[inline(never)]
    fn function(&mut self, function: Function, arguments: &[Expr]) -> Phrase {
        let id = match (function, arguments) {
            (Function::If, [condition, then, otherwise]) => {
                let (then, condition) = (self.argument(then), self.condition(condition));
                return say!(self, "amount-if", then, condition, otherwise = self.argument(otherwise));
            }
            (Function::Min, [_, _]) => "lower-of",
            (Function::Max, [_, _]) => "higher-of",
            (Function::Min, _) => "lowest-of",
            (Function::Max, _) => "highest-of",
            (Function::Floor, _) => "rounded-down",
            (Function::Ceil, _) => "rounded-up",
            (Function::Round, _) => "rounded",
            (Function::Abs | Function::If, _) => "without-sign",
        };
        let mut all: Vec<_> = arguments.iter().map(|argument| self.argument(argument)).collect();
        let last = all.pop();
        let of = self.phrases.joined("list", all).map(|first| say!(self, "list-end", first, next = last)).or(last);
        say!(self, id, of)
    }

    pub fn argument(&mut self, expr: &Expr) -> Phrase {
        if let Expr::Own(_) = expr { self.amount(expr) } else { self.operand(expr, Precedence::Comparison, false) }
    }

    /// Whether it is short enough to stand before its noun.
    pub fn is_terse(&self, amount: &Expr) -> bool {
        match amount {
            Expr::Dice { .. } | Expr::X | Expr::Let(_) => true,
            Expr::Own(counter) => self.scene.me.is_you && !counter.is_health(),
            Expr::Chain(first, rest) if rest[0].0 == Operator::Range => {
                matches!((&**first, &rest[..]), (Expr::Number(_), [(_, Expr::Number(_))]))
            }
            Expr::Chain(first, rest) => {
                !is_condition(amount) && self.is_terse(first) && rest.iter().all(|(_, operand)| self.is_terse(operand))
            }
            _ => self.known_number(amount).is_some(),
        }
    }
}

pub(super) fn is_condition(expr: &Expr) -> bool {
    match expr {
        Expr::Chain(_, rest) => rest[0].0.precedence() <= Precedence::Comparison,
        _ => matches!(expr, Expr::Not(_) | Expr::Test(..) | Expr::EventIs(_) | Expr::CounterIs(_) | Expr::Holds(..)),
    }
}

fn may_end_in_an_amount(selector: &Selector) -> bool {
    let last = match &selector.base {
        Base::Related(others, _) => Some(&**others),
        Base::Function(SelectorFunction::Highest | SelectorFunction::Lowest, _) => None,
        Base::Function(_, operands) => operands.selectors.last(),
        Base::Game(_, arguments) if !arguments.is_empty() => return true,
        Base::Game(..) => None,
        Base::Known(_) | Base::All(_) | Base::Random(_) | Base::Chosen(..) | Base::Found(_) | Base::Zone(..) => None,
    };
    selector.filter.as_deref().is_some_and(has_amounts) || last.is_some_and(may_end_in_an_amount)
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

/// The message that puts it between `first` and `next`.
pub(super) fn sign(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "sign-plus",
        Operator::Subtract => "sign-minus",
        Operator::Multiply => "sign-times",
        Operator::Divide => "sign-divided",
        Operator::Remainder => "sign-modulo",
        Operator::Range => "sign-to",
        Operator::Equal | Operator::Is | Operator::In => "sign-equal",
        Operator::NotEqual | Operator::IsNot => "sign-unequal",
        Operator::Less => "sign-less",
        Operator::AtMost => "sign-at-most",
        Operator::Greater => "sign-greater",
        Operator::AtLeast => "sign-at-least",
        Operator::And => "and",
        Operator::Or => "or",
    }
}

impl Operator {
    pub(super) fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    pub(super) fn compares(self) -> bool {
        self.precedence() == Precedence::Comparison
    }
}
