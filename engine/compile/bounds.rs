//! What is known of an expression at load: the least and the most that it can be.

use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, CounterId, Fraction};
use crate::engine::language::{Base, Expr, Function, Test};
use crate::engine::model::Pack;
use crate::engine::syntax::Operator;

/// The least and the most.
pub(super) type Bounds = (Fraction, Fraction);

/// What is known of the place where an expression is worked out.
pub(super) struct Known<'a> {
    pub pack: &'a Pack,
    /// A modifier's VALUE, and its CARD.
    pub value: Option<Bounds>,
    pub card: Option<CardKind>,
    /// The one that STACKS counts.
    pub status: Option<CounterId>,
    /// The nodes and tags that have been looked at.
    pub work: usize,
}

/// Why nobody can pay that much of a counter, and what to do about it.
pub(super) fn too_dear(pack: &Pack, counter: CounterId, amount: i64) -> Option<(String, String)> {
    let counter = &pack.counters[counter];
    (amount > i64::from(counter.max.max(0))).then(|| {
        let (id, most) = (quoted(counter.about.id()), counter.max);
        let why = format!("it takes {amount} {id}, and nobody can have more than {most}");
        (why, format!("ask for less, or raise the `Max` of {id}"))
    })
}

impl<'a> Known<'a> {
    pub fn of(pack: &'a Pack) -> Self {
        Self { pack, value: None, card: None, status: None, work: 0 }
    }

    /// The least that a cost or a SPEND of that amount takes.
    pub fn least_paid(&mut self, amount: &Expr) -> i64 {
        self.bounds(amount).map_or(0, |(least, _)| self.pack.wide(least).max(0))
    }

    /// What a condition always is, if it always is one thing.
    pub fn truth(&mut self, condition: &Expr) -> Option<bool> {
        let (least, most) = self.bounds(condition)?;
        let never_zero = least > Fraction::ZERO || most < Fraction::ZERO;
        (never_zero || least == most).then_some(never_zero)
    }

    pub fn bounds(&mut self, expr: &Expr) -> Option<Bounds> {
        self.work += 1;
        let (pack, from_zero) = (self.pack, (Fraction::ZERO, Fraction::saturating(i64::MAX)));
        let of_counter = |counter: CounterId| (pack.counters[counter].min.into(), pack.counters[counter].max.into());
        match expr {
            Expr::Number(number) => Some((*number, *number)),
            Expr::Own(counter) => Some(of_counter(*counter)),
            Expr::Counter(_, counter) => (pack.counters[*counter].min >= 0).then_some(from_zero),
            Expr::Count(_) | Expr::Cost(_) | Expr::Index(_) | Expr::EmptyPiles(_) | Expr::X | Expr::Round => {
                Some(from_zero)
            }
            Expr::Chance(percent) => {
                let (least, most) = self.bounds(percent)?;
                Some(of_truth((least >= 100.into() || most <= Fraction::ZERO).then_some(most > Fraction::ZERO)))
            }
            Expr::Stacks => self.status.map(of_counter),
            Expr::SoFar => self.value,
            Expr::Test(members, test) => Some(match (&**test, self.card) {
                (Test::Named(label), Some(card)) if members.base == Base::CARD && members.filter.is_none() => {
                    let about = &pack.cards[card].about;
                    self.work += about.tags.len();
                    of_truth(Some(about.is(card.0, *label)))
                }
                _ => of_truth(None),
            }),
            Expr::Not(inner) => Some(of_truth(self.truth(inner).map(|it| !it))),
            Expr::Negate(inner) => self.bounds(inner).map(|(least, most)| (-most, -least)),
            Expr::Function(function, arguments) => self.function(*function, arguments),
            Expr::Chain(first, rest) => self.chain(first, rest),
            _ => None,
        }
    }

    fn function(&mut self, function: Function, arguments: &[Expr]) -> Option<Bounds> {
        match (function, arguments) {
            (Function::If, [condition, yes, no]) => match self.truth(condition) {
                Some(holds) => self.bounds(if holds { yes } else { no }),
                None => self.bounds(yes).zip(self.bounds(no)).map(|(yes, no)| (yes.0.min(no.0), yes.1.max(no.1))),
            },
            (Function::If | Function::Abs, _) => None,
            // These never fall as an argument rises.
            (Function::Min | Function::Max | Function::Floor | Function::Ceil | Function::Round, _) => {
                let each = arguments.iter().map(|it| self.bounds(it)).collect::<Option<Vec<_>>>()?;
                Some((function.apply(each.len(), |at| each[at].0), function.apply(each.len(), |at| each[at].1)))
            }
        }
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<Bounds> {
        let [(joint @ (Operator::And | Operator::Or), _), ..] = rest else {
            let first = self.bounds(first)?;
            return rest.iter().try_fold(first, |left, (operator, right)| binary(left, *operator, self.bounds(right)?));
        };
        let decisive = *joint == Operator::Or;
        let parts: Vec<_> = [first].into_iter().chain(rest.iter().map(|(_, it)| it)).map(|it| self.truth(it)).collect();
        let undecided = (!parts.contains(&None)).then_some(!decisive);
        Some(of_truth(if parts.contains(&Some(decisive)) { Some(decisive) } else { undecided }))
    }
}

fn of_truth(known: Option<bool>) -> Bounds {
    known.map_or((Fraction::ZERO, Fraction::ONE), |it| (it.into(), it.into()))
}

fn binary(left: Bounds, operator: Operator, right: Bounds) -> Option<Bounds> {
    match operator {
        Operator::Range => Some((left.0.min(right.0).rounded_down(), left.1.max(right.1).rounded_up())),
        _ if left.0 == left.1 && right.0 == right.1 => operator.apply(left.0, right.0).map(|it| (it, it)),
        Operator::Equal | Operator::NotEqual => {
            let apart = left.1 < right.0 || right.1 < left.0;
            Some(of_truth(apart.then_some(operator == Operator::NotEqual)))
        }
        Operator::Remainder => None,
        Operator::Divide if (right.0..=right.1).contains(&Fraction::ZERO) => None,
        // The others are at their least and most where both operands are.
        _ => {
            let corners = [(left.0, right.0), (left.0, right.1), (left.1, right.0), (left.1, right.1)];
            let results = corners.map(|(left, right)| operator.apply(left, right));
            results.into_iter().min()?.zip(results.into_iter().max()?)
        }
    }
}
