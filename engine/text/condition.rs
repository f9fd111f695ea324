//! Expressions as conditions.

use super::amount::{is_condition, sign};
use super::noun::Noun;
use super::writer::Writer;
use crate::engine::base::{CounterId, Fraction, Id, TagId};
use crate::engine::language::{Base, Expr, Label, Selector, Sort, Test, Window};
use crate::engine::syntax::Operator;

impl Writer<'_> {
    /// What follows "if".
    pub fn condition(&mut self, expr: &Expr) -> &mut Self {
        self.claim(expr, true)
    }

    /// A condition that stands beside others.
    pub fn conjunct(&mut self, expr: &Expr) -> &mut Self {
        let bracketed = matches!(expr, Expr::Chain(_, rest) if rest[0].0.is_logical());
        self.put_if(bracketed, "(").condition(expr).put_if(bracketed, ")")
    }

    /// Says that it holds, or that it does not.
    fn claim(&mut self, expr: &Expr, holds: bool) -> &mut Self {
        match expr {
            Expr::Not(inner) if holds || !is_condition(inner) => self.claim(inner, !holds),
            Expr::Chain(first, rest) if is_condition(expr) => self.chain(expr, first, rest, holds),
            Expr::Not(inner) => self.conjunct(inner),
            Expr::Test(subject, test) => self.test(subject, test, holds),
            Expr::EventIs(tag) => self.event_is(*tag, holds),
            Expr::CounterIs(label) => self.counter_is(*label, holds),
            _ => self.presence(expr, holds),
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[(Operator, Expr)], holds: bool) -> &mut Self {
        if let Some(present) = self.compares_with_nothing(first, rest) {
            return self.presence(first, present == holds);
        } else if !holds {
            return self.put("it is not so that (").condition(whole).put(")");
        } else if !rest[0].0.is_logical() {
            return self.comparison(first, rest);
        }
        self.conjunct(first);
        for (operator, operand) in rest {
            self.put(sign(*operator)).conjunct(operand);
        }
        self
    }

    /// A count or the round against a whole number has words of its own. The rest keep their signs.
    fn comparison(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> &mut Self {
        let [(operator, Expr::Number(number))] = rest else { return self.formula(first, rest) };
        let (so_many, before, after) = match operator {
            Operator::Equal => ("exactly ", "", ""),
            Operator::Less => ("fewer than ", "before ", ""),
            Operator::Greater => ("more than ", "after ", ""),
            Operator::AtMost => ("at most ", "", " or earlier"),
            Operator::AtLeast => ("at least ", "", " or later"),
            _ => return self.formula(first, rest),
        };
        match (first, number.whole()) {
            (Expr::Count(selector), Some(2..)) => {
                self.put("there are ").put(so_many).number(*number).put(" ").several(selector)
            }
            (Expr::Round, Some(_)) => self.put("it is ").put(before).put("round ").number(*number).put(after),
            _ => self.formula(first, rest),
        }
    }

    /// For `COUNT(hand) = 0`, `poison > 0` and the like, whether there must be some.
    fn compares_with_nothing(&self, amount: &Expr, rest: &[(Operator, Expr)]) -> Option<bool> {
        let never_negative = match amount {
            Expr::Count(_) => true,
            Expr::Own(counter) | Expr::Counter(_, counter) => self.pack.counters[*counter].min >= 0,
            _ => false,
        };
        match rest {
            [(operator @ (Operator::Equal | Operator::Greater), Expr::Number(Fraction::ZERO))] if never_negative => {
                Some(*operator == Operator::Greater)
            }
            _ => None,
        }
    }

    /// An amount as a condition.
    fn presence(&mut self, amount: &Expr, present: bool) -> &mut Self {
        match amount {
            Expr::Own(counter) => self.holds(&Selector::entities(Base::ME), *counter, present),
            Expr::Counter(holder, counter) => self.holds(holder, *counter, present),
            Expr::Count(selector) => {
                self.put(if present { "there are any " } else { "there are no " }).several(selector)
            }
            _ => self.amount(amount).put(if present { " is not 0" } else { " is 0" }),
        }
    }

    fn holds(&mut self, holder: &Selector, counter: CounterId, present: bool) -> &mut Self {
        let (holder, denied) = self.some_of(holder, present);
        self.does(&holder, "have ").put_if(denied, "no ").counter(counter)
    }

    /// The subject of a claim about some member, or about none. Says whether the verb is left to deny it.
    fn some_of(&mut self, selector: &Selector, holds: bool) -> (Noun, bool) {
        let all = self.noun(selector);
        let text = match &all.pool {
            Some(pool) => self
                .aside(|w| w.put(if holds { "any " } else { "no " }).add(&pool.kind).whereabouts(pool, " in ", false)),
            None if all.is_plural && !all.is_you() => {
                self.aside(|w| w.put(if holds { "any of " } else { "none of " }).add(&all.text))
            }
            None => return (all, !holds),
        };
        (Noun { text, ..Noun::default() }, false)
    }

    fn test(&mut self, selector: &Selector, test: &Test, holds: bool) -> &mut Self {
        let (subject, denied) = self.some_of(selector, holds);
        self.does(&subject, "are ").put_if(denied, "not ");
        match test {
            Test::Named(label) => {
                let is_card_tag = label.tag.is_some() && selector.sort == Sort::Cards;
                let name = self.aside(|w| w.label(*label, selector.sort).put_if(is_card_tag, " card"));
                if label.tag.is_some() && !is_card_tag { self.add(&name) } else { self.one(&name) }
            }
            Test::Among(others) => {
                let others = self.noun(others);
                self.put_if(others.is_plural && !others.is_you(), "among ").add(&others.text)
            }
            Test::Foe => self.put("a foe"),
            Test::Ally => self.put("an ally"),
            Test::Player => self.put("a player"),
            Test::Minion => self.put("a minion"),
            Test::Dead => self.put("dead"),
            Test::In(zone) => self.put("in the ").zone(*zone),
            Test::Intends(tag) => self.put("planning ").tagged(*tag, " move"),
        }
    }

    fn tagged(&mut self, tag: TagId, noun: &str) -> &mut Self {
        let name = self.aside(|w| w.put(w.pack.tags[tag].name()).put(noun));
        self.one(&name)
    }

    fn event_is(&mut self, tag: TagId, holds: bool) -> &mut Self {
        use Window::{DamageDealt, DamageTaken, Hit, IncomingDamage, OutgoingDamage};
        self.put("it is ").put_if(!holds, "not ");
        match self.scene.window {
            Some(OutgoingDamage | IncomingDamage | Hit | DamageDealt | DamageTaken) => {
                self.put(self.pack.tags[tag].name()).put(" damage")
            }
            _ => self.put("from ").tagged(tag, " effect"),
        }
    }

    fn counter_is(&mut self, label: Label, holds: bool) -> &mut Self {
        self.put("it is ").put_if(!holds, "not ");
        match label.tag {
            Some(tag) => self.tagged(tag, ""),
            None => self.counter(CounterId::at(label.id.unwrap_or_default() as usize)),
        }
    }
}
