//! Expressions as conditions.

use super::amount::{is_condition, sign};
use super::noun::Noun;
use super::pool::test_of;
use super::result::Telling;
use super::writer::Writer;
use crate::engine::base::{CounterId, Fraction, Id};
use crate::engine::language::{Base, Expr, Known, Label, Selector, Sort, Test, Window};
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::Operator;

impl Writer<'_> {
    /// What follows "if".
    pub fn condition(&mut self, expr: &Expr) -> Phrase {
        self.claim(expr, true)
    }

    /// A condition that stands beside others.
    pub fn conjunct(&mut self, expr: &Expr) -> Phrase {
        let inside = self.condition(expr);
        let is_logical = matches!(expr, Expr::Chain(_, rest) if rest[0].0.is_logical());
        if is_logical && self.alternatives(expr).is_none() { say!(self, "bracketed", inside) } else { inside }
    }

    /// A condition on IT, as a relative clause: "with Poison", "that are dead", "whose Health < 5".
    pub fn relative(&mut self, condition: &Expr) -> Phrase {
        let direct = self.direct_relative(condition, &Base::IT);
        direct.unwrap_or_else(|| say!(self, "where", condition = self.conjunct(condition)))
    }

    /// The same for a condition on `of`, if the clause need not name that again.
    pub fn direct_relative(&mut self, condition: &Expr, of: &Base) -> Option<Phrase> {
        self.simple_relative(condition, of).or_else(|| {
            let subject = self.alternatives(condition).and_then(|(subject, ..)| subject.holders());
            self.omits_its = compares_a_value(condition, of) || subject.is_some_and(|holder| holder.is_just(of));
            self.omits_its.then(|| say!(self, "whose-value", condition = self.conjunct(condition)))
        })
    }

    #[inline(never)]
    fn simple_relative(&mut self, condition: &Expr, of: &Base) -> Option<Phrase> {
        let (inner, holds) = if let Expr::Not(inner) = condition { (&**inner, false) } else { (condition, true) };
        let (amount, present) = match inner {
            Expr::Test(subject, _) => {
                let (test, holds) = test_of(condition, of)?;
                return Some(say!(self, "that-is", deed = self.passes(test, subject.sort, holds)));
            }
            Expr::Chain(first, rest) => (&**first, self.compares_with_nothing(first, rest)? == holds),
            _ => (inner, holds),
        };
        let Expr::Counter(holder, counter) = amount else { return None };
        let id = if present { "with" } else { "with-no" };
        holder.is_just(of).then(|| say!(self, id, counter = self.counter(*counter)))
    }

    /// Says that it holds, or that it does not.
    fn claim(&mut self, expr: &Expr, holds: bool) -> Phrase {
        match expr {
            Expr::Not(inner) if holds || !is_condition(inner) => self.claim(inner, !holds),
            Expr::Chain(first, rest) if is_condition(expr) => self.chain(expr, first, rest, holds),
            Expr::Not(inner) => self.conjunct(inner),
            Expr::Test(subject, test) => self.test(subject, test, holds),
            Expr::EventIs(tag) => self.event_is(*tag, holds),
            Expr::CounterIs(label) => self.counter_is(*label, holds),
            Expr::Holds(command, arguments) if holds => self.game_requirement(*command, arguments),
            Expr::Holds(..) => say!(self, "not-so", condition = self.condition(expr)),
            _ => self.presence(expr, holds),
        }
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[(Operator, Expr)], holds: bool) -> Phrase {
        if let Some(present) = self.compares_with_nothing(first, rest) {
            return self.presence(first, present == holds);
        } else if !holds {
            return say!(self, "not-so", condition = self.condition(whole));
        } else if let Some(claim) = self.one_of_the_values(whole) {
            return claim;
        } else if !rest[0].0.is_logical() {
            let in_words = self.comparison_of_values(first, rest).or_else(|| self.comparison_in_words(first, rest));
            return in_words.unwrap_or_else(|| say!(self, "comparison", terms = self.terms(first, rest)));
        }
        let mut first = self.conjunct(first);
        for (operator, operand) in rest {
            first = say!(self, sign(*operator), first, next = self.conjunct(operand));
        }
        first
    }

    /// A count or the round against a whole number has words of its own. The rest keep their signs.
    #[inline(never)]
    fn comparison_in_words(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<Phrase> {
        let [(operator, Expr::Number(number))] = rest else { return None };
        let (of_count, of_round) = match operator {
            Operator::Equal => ("there-are-exactly", "round-is"),
            Operator::Less => ("there-are-fewer", "round-is-before"),
            Operator::Greater => ("there-are-more", "round-is-after"),
            Operator::AtMost => ("there-are-at-most", "round-is-at-most"),
            Operator::AtLeast => ("there-are-at-least", "round-is-at-least"),
            _ => return None,
        };
        match (first, number.whole()?) {
            (Expr::Count(selector), n @ 2..) => {
                Some(say!(self, of_count, n = self.phrases.number(n), members = self.several(selector)))
            }
            (Expr::Round, n) => Some(say!(self, of_round, n = self.phrases.number(n))),
            _ => None,
        }
    }

    /// For `COUNT(hand) = 0`, `poison > 0` and the like, whether there must be some.
    fn compares_with_nothing(&self, amount: &Expr, rest: &[(Operator, Expr)]) -> Option<bool> {
        let never_negative = match amount {
            Expr::Count(_) => true,
            Expr::Result => matches!(self.telling(), Some(Telling::Event(_))),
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
    #[inline(never)]
    fn presence(&mut self, amount: &Expr, present: bool) -> Phrase {
        match amount {
            Expr::Own(counter) => self.holds(&Selector::entities(Base::ME), *counter, present),
            Expr::Counter(holder, counter) if !self.content.is_shared_resource(*counter) => {
                self.holds(holder, *counter, present)
            }
            Expr::Result if let Some(Telling::Event(event)) = self.telling() => {
                say!(self, "is-prevented", event = self.any_name(event), not = self.not_unless(!present))
            }
            Expr::Count(selector) => {
                say!(self, if present { "there-are-any" } else { "there-are-no" }, members = self.several(selector))
            }
            _ => say!(self, if present { "is-not-zero" } else { "is-zero" }, amount = self.amount(amount)),
        }
    }

    fn holds(&mut self, holder: &Selector, counter: CounterId, present: bool) -> Phrase {
        let (subject, present) = self.some_of(holder, present);
        let deed = say!(self, if present { "have" } else { "have-no" }, counter = self.counter(counter));
        say!(self, "claim", subject, deed)
    }

    /// The subject of a claim about some member, or about none, and whether its verb is to be affirmed.
    fn some_of(&mut self, selector: &Selector, holds: bool) -> (Phrase, bool) {
        let all = self.noun(selector);
        let some = match all.pool {
            Some(pool) => self.in_pool(if holds { "any" } else { "no" }, pool, false),
            None if all.is_plural => {
                let noun = say!(self, selector.sort.member());
                say!(self, if holds { "any-of" } else { "none-of" }, others = all.phrase, noun)
            }
            None => return (self.subject(all), holds),
        };
        (self.subject(Noun::one(some)), true)
    }

    #[inline(never)]
    fn test(&mut self, selector: &Selector, test: &Test, holds: bool) -> Phrase {
        let is_active = |it: &Selector| it.is_just(&Base::Known(Known::Active));
        if let Test::Among(others) = test
            && let Some((_, one)) = [(selector, others), (others, selector)].into_iter().find(|it| is_active(it.0))
            && matches!(one.base, Base::ME | Base::IT | Base::Known(Known::Source))
            && one.filter.is_none()
        {
            let (one, turn) = (self.noun(one), say!(self, "noun-turn"));
            return say!(self, "it-is-turn", not = self.not_unless(holds), turn = self.whose(one, turn));
        }
        let (subject, holds) = self.some_of(selector, holds);
        say!(self, "claim", subject, deed = self.passes(test, selector.sort, holds))
    }

    fn not_unless(&mut self, holds: bool) -> Option<Phrase> {
        (!holds).then(|| say!(self, "not"))
    }

    /// "are dead", "are not an Attack card".
    fn passes(&mut self, test: &Test, sort: Sort, holds: bool) -> Phrase {
        let not = self.not_unless(holds);
        let noun = match test {
            Test::Named(Label { tag: Some(tag), .. }) if sort == Sort::Entities => {
                return say!(self, "be-tagged", not, tag = self.any_name(*tag));
            }
            Test::Named(label) => self.labelled(*label, sort),
            Test::Among(others) => {
                let others = self.noun(others);
                return say!(self, if others.is_plural { "be-among" } else { "be" }, not, others = others.phrase);
            }
            Test::Foe | Test::Ally => {
                let member = say!(self, if *test == Test::Foe { "noun-foe" } else { "noun-ally" });
                self.sided(member)
            }
            Test::Player => say!(self, "noun-player"),
            Test::Minion => say!(self, "noun-minion"),
            Test::Dead => return say!(self, "be-dead", not),
            Test::In(zone) => return say!(self, "be-in", not, place = say!(self, "the", noun = self.zone(*zone))),
            Test::Intends(tag) => {
                let noun = say!(self, "noun-move");
                return say!(self, "be-planning", not, plan = say!(self, "a", noun = self.tagged(&[*tag], noun)));
            }
            Test::Playable => return say!(self, "be-playable", not),
            Test::Upgradable => return say!(self, "be-upgradable", not),
        };
        say!(self, "be-a", not, kind = say!(self, "a", noun))
    }

    /// "Attack card", or a name.
    pub fn labelled(&mut self, label: Label, sort: Sort) -> Phrase {
        let Some(tag) = label.tag else { return self.label(label, sort) };
        let noun = say!(self, sort.member());
        self.tagged(&[tag], noun)
    }

    #[inline(never)]
    fn event_is(&mut self, label: Label, holds: bool) -> Phrase {
        use Window::{DamageDealt, DamageTaken, Hit, IncomingDamage, OutgoingDamage};
        let not = self.not_unless(holds);
        let window = self.scene.only_window();
        let Some(tag) = label.tag.filter(|_| window != Some(Window::IncomingSummon)) else {
            return say!(self, "it-is", not, kind = say!(self, "a", noun = self.labelled(label, Sort::Entities)));
        };
        if let Some(OutgoingDamage | IncomingDamage | Hit | DamageDealt | DamageTaken) = window {
            let damage = say!(self, "noun-damage");
            return say!(self, "it-is", not, kind = self.tagged(&[tag], damage));
        }
        let effect = say!(self, if window == Some(Window::AbilityUsed) { "noun-ability" } else { "noun-effect" });
        say!(self, "it-is-from", not, kind = say!(self, "a", noun = self.tagged(&[tag], effect)))
    }

    #[inline(never)]
    fn counter_is(&mut self, label: Label, holds: bool) -> Phrase {
        let kind = match label.tag {
            Some(tag) => say!(self, "a", noun = self.any_name(tag)),
            None => self.counter(CounterId::at(label.id.unwrap_or_default() as usize)),
        };
        say!(self, "it-is", not = self.not_unless(holds), kind)
    }
}

/// Whether it compares a counter or the cost of `of` with something.
fn compares_a_value(expr: &Expr, of: &Base) -> bool {
    match expr {
        Expr::Chain(first, rest) if rest[0].0.compares() => first.holders().is_some_and(|holder| holder.is_just(of)),
        _ => false,
    }
}
