//! Modifiers, and other changes to a value.

use super::hook::team;
use super::noun::Noun;
use super::pool::conjuncts;
use super::writer::Writer;
use super::{RulesText, english};
use crate::engine::base::Fraction;
use crate::engine::language::{Base, Expr, Function, Sort, Topic};
use crate::engine::model::Hook;
use crate::engine::syntax::Operator;

impl Writer<'_> {
    pub fn modifier(&mut self, hook: &Hook, condition: Option<&Expr>, becomes: &Expr) -> RulesText {
        self.scene.target = team(hook).map_or(self.scene.me.clone(), |team| Noun::one(team.that_member()));
        self.scene.so_far = if let Topic::Resource(_) = hook.topic { "the usual amount" } else { "the usual cost" };
        let mut conditions = condition.map(conjuncts).unwrap_or_default();
        let subject = self.modified(hook, &mut conditions);
        let step = match becomes {
            Expr::Chain(first, rest) if **first == Expr::SoFar => match &rest[..] {
                [(operator @ (Operator::Add | Operator::Subtract), step)] => Some((*operator == Operator::Add, step)),
                _ => None,
            },
            _ => None,
        };
        let mut text = self.aside(|w| match (hook.topic, step, becomes) {
            (Topic::Playable, _, Expr::Number(Fraction::ZERO)) => w.does(&subject, "cannot be played"),
            (Topic::Playable, _, Expr::Number(Fraction::ONE)) => w.does(&subject, "may be played"),
            (Topic::Playable, ..) => {
                w.scene.so_far = "its playability";
                w.does(&subject, "may be played only if ").condition(becomes)
            }
            (Topic::Resource(counter), Some((up, step @ Expr::Number(_))), _) => {
                w.does(&subject, if up { "have +" } else { "have −" }).amount(step).put(" ").counter(counter)
            }
            (Topic::Resource(counter), ..) => {
                let value = w.aside(|w| w.whose(&subject).put(" ").counter(counter));
                w.change(&value, &Expr::SoFar, becomes)
            }
            (_, Some((up, step)), _) if w.is_terse(step) => {
                w.does(&subject, "cost ").amount(step).put(if up { " more" } else { " less" })
            }
            (_, _, Expr::Number(_)) => w.does(&subject, "cost ").amount(becomes),
            _ => {
                let value = w.aside(|w| w.put("the cost of ").add(&subject.text));
                w.change(&value, &Expr::SoFar, becomes)
            }
        });
        for (index, condition) in conditions.iter().enumerate() {
            let words =
                self.aside(|w| if conditions.len() == 1 { w.condition(condition) } else { w.conjunct(condition) });
            text.put(if index == 0 { " if " } else { " and " }).add(&words);
        }
        text
    }

    /// "your Attack cards", "each other allied minion". It takes the conditions that it can say as adjectives.
    fn modified(&mut self, hook: &Hook, conditions: &mut Vec<&Expr>) -> Noun {
        let mut narrowed = |w: &mut Self, base: Base, sort: Sort, noun: &str| {
            let (mut kind, mut head) = (RulesText::default(), RulesText::plain(noun));
            conditions.retain(|condition| !w.adjective(condition, &base, sort, &mut kind, &mut head));
            kind.add(&head).clone()
        };
        let holder = team(hook).map_or(self.scene.me.clone(), |team| {
            let kind = narrowed(self, Base::TARGET, Sort::Entities, team.member());
            Noun { text: RulesText::plain("each ").add(&kind).clone(), ..Noun::default() }
        });
        match hook.topic {
            _ if self.is_about_itself(hook) => Noun::one("this card"),
            Topic::Resource(_) => holder,
            _ => {
                let cards = english::plural(&narrowed(self, Base::CARD, Sort::Cards, "card"));
                Noun { text: self.aside(|w| w.whose(&holder).put(" ").add(&cards)), ..Noun::many("") }
            }
        }
    }

    /// Says how a value changes, given the word for it in the expression of what it becomes.
    pub fn change(&mut self, value: &RulesText, old: &Expr, new: &Expr) -> &mut Self {
        let hundred = Fraction::from(100);
        match new {
            Expr::Chain(first, rest) if **first == *old => match &rest[..] {
                [(Operator::Add, step)] => return self.put("increase ").add(value).put(" by ").amount(step),
                [(Operator::Subtract, step)] => return self.put("reduce ").add(value).put(" by ").amount(step),
                [(Operator::Multiply, Expr::Number(two))] if *two == 2.into() => return self.put("double ").add(value),
                [(Operator::Divide, Expr::Number(two))] if *two == 2.into() => return self.put("halve ").add(value),
                [(Operator::Multiply, Expr::Number(factor))] if *factor < 2.into() && *factor > Fraction::ZERO => {
                    self.put(if *factor < Fraction::ONE { "reduce " } else { "increase " }).add(value).put(" by ");
                    return self.number((*factor - Fraction::ONE).abs() * hundred).put("%");
                }
                [(Operator::Multiply, factor)] => return self.put("multiply ").add(value).put(" by ").amount(factor),
                _ => {}
            },
            Expr::Function(Function::Min, arguments) => match &arguments[..] {
                [it, most] | [most, it] if it == old => return self.put("cap ").add(value).put(" at ").amount(most),
                _ => {}
            },
            _ => {}
        }
        self.put("change ").add(value).put(" to ").amount(new)
    }
}
