//! Modifiers, and other changes to a value.

use std::borrow::Cow;

use super::hook::team;
use super::noun::Noun;
use super::pool::{conjuncts, test_of};
use super::quantity::Amount;
use super::writer::Writer;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::language::{Base, Expr, Function, Mention, Of, Selector, SelectorFunction, Sort, Team, Test, Topic};
use crate::engine::model::{Hook, Modifier};
use crate::engine::phrase::{Phrase, say};
use crate::engine::syntax::Operator;

impl Writer<'_> {
    pub fn modifier(&mut self, hook: &Hook, modifier: &Modifier) -> Phrase {
        self.scene.target = self.whom(hook).map_or(self.scene.me, |team| self.that(team.member()));
        (self.scene.so_far, self.scene.card) = match hook.topic {
            Topic::Resource(_) => ("noun-usual-amount", None),
            Topic::Playable => ("noun-usual-playability", None),
            Topic::Cost | Topic::Window(_) => ("noun-usual-cost", None),
            Topic::AbilityCost => ("noun-usual-cost", Some("noun-abilitys-card")),
            Topic::Usable => ("noun-usual-permission", Some("noun-abilitys-card")),
            Topic::Targetable => ("noun-usual-permission", Some("noun-card-being-played")),
            Topic::CanEndTurn => ("noun-usual-permission", None),
        };
        if hook.topic == Topic::Targetable {
            self.scene.source = self.the("noun-chooser");
        }
        modifier.why.iter().for_each(|why| self.want_why(why));
        self.stacks = self.held_stacks;
        let mut conditions = modifier.condition.as_ref().map(conjuncts).unwrap_or_default();
        let (subject, mut step) = (self.modified(hook, modifier, &mut conditions), None);
        let is_on_cards_too =
            subject.is_some_and(|it| !it.is_plural) && !self.is_about_itself(hook) && self.is_on_cards(hook.topic);
        let statement = self.modification(hook.topic, subject, modifier, &mut step);
        let is_spread = modifier.counter.is_none()
            && match hook.topic {
                Topic::Cost => self.pack.has_mixed_costs(),
                topic => topic == Topic::AbilityCost && self.pack.abilities.iter().any(|(_, it)| it.cost.len() > 1),
            };
        let note = [(is_spread, "of-each-resource"), (is_on_cards_too, "on-cards-too")].into_iter().find(|it| it.0);
        let note = note.map(|(_, id)| say!(self, id));
        let statement = note.map_or(statement, |note| say!(self, "with-note", deed = statement, note));
        self.said.iter_mut().for_each(|said| said.amounts.extend(step));
        self.stacks = None;
        let is_alone = conditions.len() == 1;
        let conditions = conditions.into_iter().map(|it| if is_alone { self.condition(it) } else { self.conjunct(it) });
        let conditions: Vec<_> = conditions.collect();
        let condition = self.phrases.joined("and", conditions);
        condition.map_or(statement, |condition| say!(self, "statement-if", statement, condition))
    }

    fn whom(&self, hook: &Hook) -> Option<Team> {
        team(hook).map(|team| self.team(team))
    }

    /// Whether it is a resource that cards have, in a game at a table. There, as with a price, they are often all
    /// that a modifier is meant for.
    fn is_on_cards(&self, topic: Topic) -> bool {
        matches!(topic, Topic::Resource(it) if self.pack.table.is_some() && self.pack.puts_on_cards(it))
    }

    /// A resource with no subject is that of everything. `shown` gets the amount that it shows.
    fn modification(
        &mut self,
        topic: Topic,
        subject: Option<Noun>,
        modifier: &Modifier,
        shown: &mut Option<Phrase>,
    ) -> Phrase {
        let Modifier { becomes, counter: resource, .. } = modifier;
        let subject = match (subject, topic) {
            (None, Topic::Resource(counter)) => {
                let id = if self.content.is_shared_resource(counter) { "the" } else { "each-value" };
                let value = say!(self, id, noun = self.counter(counter));
                return self.change_of(counter, value, becomes, shown);
            }
            (subject, _) => subject.unwrap_or(self.scene.me),
        };
        let step = match step_of(&Expr::SoFar, becomes) {
            Some((operator @ (Operator::Add | Operator::Subtract), step)) => Some((operator == Operator::Add, step)),
            _ => None,
        };
        // "+-2" would be hard to read.
        let number =
            step.and_then(|(up, step)| self.known_number(step).map(|it| (up == (it >= Fraction::ZERO), it.abs())));
        let number = number.map(|(up, number)| (up, Expr::Number(number)));
        let deed = match (topic, number.as_ref().map(|(up, number)| (*up, number)).or(step), becomes) {
            _ if let Some([never, always, only_if]) = permissions(topic) => match becomes {
                Expr::Number(Fraction::ZERO) => say!(self, never),
                Expr::Number(Fraction::ONE) => say!(self, always),
                _ => say!(self, only_if, condition = self.condition(becomes)),
            },
            (Topic::Resource(counter), Some((up, step @ Expr::Number(_))), _) => {
                *shown = Some(self.amount(step));
                let step = self.of_counter(&Amount::written(Cow::Borrowed(step)), counter);
                say!(self, if up { "have-more" } else { "have-less" }, step)
            }
            (Topic::Resource(counter), ..) => {
                let name = self.counter(counter);
                let value = self.whose(subject, name);
                return self.change_of(counter, value, becomes, shown);
            }
            (_, Some((up, step)), _) if self.is_terse(step) && (resource.is_none() || step.constant().is_some()) => {
                let number = *shown.insert(self.amount(step));
                let amount =
                    resource.map_or(number, |it| say!(self, "counted", amount = number, noun = self.counter(it)));
                say!(self, if up { "cost-more" } else { "cost-less" }, amount)
            }
            (_, _, Expr::Number(_)) if resource.is_none() => {
                say!(self, "cost-exactly", amount = *shown.insert(self.amount(becomes)))
            }
            _ => {
                let noun = say!(self, "noun-cost");
                let cost = resource.map_or(noun, |it| say!(self, "tagged", tag = self.counter(it), noun));
                let value = self.whose(Noun { is_long: true, ..subject }, cost);
                return say!(self, "order", deed = self.change(value, &Expr::SoFar, becomes, shown));
            }
        };
        say!(self, "told", subject = self.subject(subject), deed)
    }

    fn change_of(&mut self, counter: CounterId, value: Phrase, becomes: &Expr, shown: &mut Option<Phrase>) -> Phrase {
        let deed = match self.value_name(becomes, counter) {
            Some(name) => say!(self, "change", value, amount = *shown.insert(name)),
            None => self.change(value, &Expr::SoFar, becomes, shown),
        };
        say!(self, "order", deed)
    }

    /// "your Attack cards", "each other allied minion". It takes the conditions that only narrow those down. A
    /// resource has none if it is the table's, or that of all entities and cards alike.
    fn modified(&mut self, hook: &Hook, modifier: &Modifier, conditions: &mut Vec<&Expr>) -> Option<Noun> {
        let (team, written) = (self.whom(hook), conditions.len());
        let holder = team.map_or(self.scene.me, |team| self.holders(team, conditions));
        let reaches_table = hook.of == Some(Of::Anyone) && self.pack.table.is_some() && conditions.len() == written;
        let itself = self.is_about_itself(hook).then(|| self.this_card());
        Some(match hook.topic {
            Topic::AbilityCost | Topic::Usable => {
                let (named, noun) = (
                    modifier.ability.as_deref().and_then(|it| self.pack.abilities.find(it)),
                    say!(self, "noun-ability"),
                );
                let noun = match named {
                    Some(ability) => say!(self, "ability-called", name = self.any_name(ability), noun),
                    None => say!(self, "plural", noun),
                };
                let phrase = match itself {
                    None if reaches_table => say!(self, if named.is_some() { "the" } else { "all" }, noun),
                    _ => self.whose(itself.unwrap_or(holder), noun),
                };
                Noun { is_plural: named.is_none(), is_long: true, ..Noun::one(phrase) }
            }
            _ if let Some(card) = itself => card,
            Topic::Resource(_) if conditions.iter().any(|it| needs_a_card(it)) => {
                self.cards_of(holder, reaches_table, conditions)
            }
            Topic::Resource(it)
                if reaches_table && (self.content.is_shared_resource(it) || self.is_on_cards(hook.topic)) =>
            {
                let names_one = |it: Mention<'_>| matches!(it, Mention::Base(&Base::TARGET));
                let names_one = conditions.iter().copied().chain([&modifier.becomes]).any(|it| it.mentions(&names_one));
                names_one.then_some(holder)?
            }
            Topic::Resource(_) | Topic::Targetable | Topic::CanEndTurn => holder,
            Topic::Cost | Topic::Playable | Topic::Window(_) => self.cards_of(holder, reaches_table, conditions),
        })
    }

    /// "each other allied minion", "your neighbours".
    fn holders(&mut self, team: Team, conditions: &mut Vec<&Expr>) -> Noun {
        let written = conditions.len();
        let kind = self.kind(Some(team), Sort::Entities, &Base::TARGET, conditions).kind;
        let (noun, is_narrowed) = (say!(self, "each", noun = kind), conditions.len() < written);
        let Some((at, group)) = conditions.iter().enumerate().find_map(|(at, it)| Some((at, group_of_target(it)?)))
        else {
            return Noun::one(noun);
        };
        conditions.remove(at);
        let are_allies =
            matches!(&group.base, Base::Function(SelectorFunction::Adjacent, of) if of.selectors[0].is_just(&Base::ME));
        let group = self.noun(group);
        if !is_narrowed && (team == Team::Everyone || team == Team::Allies && are_allies) {
            return group;
        } else if !group.is_plural {
            let noun = say!(self, "if-it-is", noun = group.phrase, kind = say!(self, "a", noun = kind));
            return Noun { is_long: true, ..Noun::one(noun) };
        }
        Noun { is_long: true, ..Noun::one(say!(self, "among", noun, others = group.phrase)) }
    }

    fn cards_of(&mut self, holder: Noun, are_anyones: bool, conditions: &mut Vec<&Expr>) -> Noun {
        let (mut pool, mut names_owner) = (self.kind(None, Sort::Cards, &Base::CARD, conditions), false);
        let in_zone = |it: &Expr| match test_of(it, &Base::CARD) {
            Some((Test::In(zone), true)) => Some(*zone),
            _ => None,
        };
        if let Some((at, zone)) = conditions.iter().enumerate().find_map(|(at, it)| Some((at, in_zone(it)?))) {
            conditions.remove(at);
            (pool.place, names_owner) = (Some(self.zone_of(holder, zone)), !self.content.is_shared_zone(zone));
        }
        let mut clauses = Vec::new();
        conditions.retain(|it| self.direct_relative(it, &Base::CARD).map(|clause| clauses.push(clause)).is_none());
        pool.clauses = self.phrases.joined("both-clauses", clauses);
        let cards = self.in_pool(if are_anyones && !names_owner { "all" } else { "plural" }, pool, true);
        Noun { is_long: true, ..Noun::many(if names_owner || are_anyones { cards } else { self.whose(holder, cards) }) }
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

/// The messages for what becomes 0, 1 and anything else, if it is a value that allows something.
fn permissions(topic: Topic) -> Option<[&'static str; 3]> {
    match topic {
        Topic::Playable => Some(["cannot-be-played", "may-be-played", "may-be-played-if"]),
        Topic::Usable => Some(["cannot-be-used", "may-be-used", "may-be-used-if"]),
        Topic::Targetable => Some(["cannot-be-chosen", "may-be-chosen", "may-be-chosen-if"]),
        Topic::CanEndTurn => Some(["cannot-end-turn", "may-end-turn", "may-end-turn-if"]),
        Topic::Cost | Topic::AbilityCost | Topic::Resource(_) | Topic::Window(_) => None,
    }
}

/// The neighbours, the link or the like that a condition wants TARGET to be among.
fn group_of_target(condition: &Expr) -> Option<&Selector> {
    let Expr::Test(subject, test) = condition else { return None };
    let Test::Among(others) = &**test else { return None };
    let (_, group) = [(&**subject, others), (others, subject)].into_iter().find(|it| it.0.is_just(&Base::TARGET))?;
    let names_target = group.mentions(&|it| matches!(it, Mention::Base(&Base::TARGET)));
    (matches!(group.base, Base::Related(..) | Base::Function(..) | Base::Game(..)) && !names_target).then_some(group)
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
