//! Triggers and modifiers.

use super::RulesText;
use super::layout::{self, Clause, Form, Head, Line};
use super::noun::Noun;
use super::writer::Writer;
use crate::engine::content::{Effect, Hook, HookId, Of, Topic, Trigger, Window};
use crate::engine::fraction::Fraction;
use crate::engine::script::{Expr, Function, Team};
use crate::engine::state::Origin;
use crate::engine::syntax::Operator;

impl<'a> Writer<'a> {
    /// Adds a sentence for each.
    pub fn hooks(&mut self, hooks: &[HookId]) -> &mut Self {
        for &hook in hooks {
            let (outside, lines) = (self.scene.clone(), self.hook(&self.pack.hooks[hook]));
            self.out.add_sentences(&layout::paragraph(&lines));
            (self.scene, self.result) = (outside, None);
        }
        self
    }

    fn hook(&mut self, hook: &'a Hook) -> Vec<Line> {
        let mut heads = Vec::new();
        if !hook.within.is_empty() {
            let text = self.aside(|w| {
                w.put("while this card is in your ");
                hook.within.iter().enumerate().fold(w, |w, (index, &zone)| w.put_if(index > 0, " or ").zone(zone))
            });
            heads.push(Form::Head(Head::Plain, text));
        }
        let subject = self.take_up(hook);
        let mut lines = Vec::new();
        match (&hook.effect, hook.topic) {
            (Effect::Trigger(trigger), Topic::Window(window)) => {
                heads.push(Form::Head(Head::Plain, self.aside(|w| w.moment(window, &subject, Some(hook), false))));
                lines = self.script(&self.pack.scripts[trigger.script]);
            }
            (Effect::Modifier { condition, becomes, .. }, _) => {
                heads.push(Form::Do(Clause::statement(self.modifier(hook, condition.as_ref(), becomes)), 1));
            }
            _ => {}
        }
        heads.into_iter().map(|form| Line { node: 0, form }).chain(lines).collect()
    }

    /// Sets the scene for a hook's script, and gives whom it is about.
    pub fn take_up(&mut self, hook: &Hook) -> Noun {
        let (subject, later) = match team(hook) {
            None => (self.scene.me.clone(), self.scene.me.clone()),
            Some(Team::Foes) => (Noun::one("a foe"), Noun::one("that foe")),
            Some(Team::Allies) => (Noun::one("an ally"), Noun::one("that ally")),
            Some(Team::Everyone) => (Noun::one("anyone"), Noun::one("that character")),
        };
        match hook.origin {
            Origin::Card(_) => {}
            Origin::Status(status) => {
                (self.scene.status, self.scene.selection) = (Some(status), Noun::one("that card"))
            }
            _ => self.scene.selection = Noun::one("that card"),
        }
        if let Topic::Window(window) = hook.topic {
            self.scene.selection.is_mine |= window.is_about_a_card() && subject.is_me;
            self.enter_window(window, later);
        }
        subject
    }

    pub fn enter_window(&mut self, window: Window, subject: Noun) -> &mut Self {
        use Window::*;
        let (me, other) = (self.scene.me.clone(), Noun::one("the target"));
        (self.scene.source, self.scene.target) = match window {
            OutgoingDamage | DamageDealt | OutgoingGain | IncomingPlay | CardPlayed | Activated => (subject, other),
            IncomingDamage | Hit | DamageTaken => (Noun::one("the attacker"), subject),
            OwnerStartsTurn | OwnerEndsTurn => (subject.clone(), subject),
            EncounterStart | RoundStart | RoundEnd | EncounterEnd => (me.clone(), me),
            Summoned => (Noun::one("the summoner"), subject),
            Died => (Noun::one("the killer"), subject),
            _ => (Noun::one("the source"), subject),
        };
        self.scene.window = Some(window);
        self
    }

    /// "when you take damage", or for a DELAY "the next time you take damage".
    pub fn moment(&mut self, window: Window, subject: &Noun, hook: Option<&Hook>, once: bool) -> &mut Self {
        use Window::*;
        let (next, when) = if once { ("next ", "the next time ") } else { ("", "when ") };
        let is_itself = hook.is_some_and(|hook| matches!(hook.origin, Origin::Card(_)) && hook.of.is_none());
        let (card, trigger) = (if is_itself { "this card" } else { "a card" }, hook.and_then(Hook::trigger));
        let verb = match window {
            OwnerStartsTurn => return self.put("at the start of ").whose(subject).put(" ").put(next).put("turn"),
            OwnerEndsTurn => return self.put("at the end of ").whose(subject).put(" turn").put_if(once, ", once"),
            EncounterStart => return self.put("at the start of the fight"),
            EncounterEnd => return self.put("at the end of the fight"),
            RoundStart => {
                return self.put(if once { "at the start of next round" } else { "at the start of each round" });
            }
            RoundEnd => return self.put(if once { "at the end of this round" } else { "at the end of each round" }),
            Activated => return self.put("activate"),
            Event(event) => {
                let event = &self.pack.events[event];
                self.put(when).put(event.about.name()).put(if event.before { " would trigger" } else { " triggers" });
                return if subject.is_me { self } else { self.put(" for ").add(&subject.text) };
            }
            CardMoved => return self.put(when).moved(subject, is_itself, trigger),
            OutgoingDamage => "would deal damage",
            IncomingDamage => "would take damage",
            IncomingHealthLoss => "would lose Health",
            IncomingHeal => "would heal",
            OutgoingGain => "would give",
            IncomingGain => "would gain",
            IncomingDraw => "would draw a card",
            IncomingDeath => "would die",
            IncomingPlay => "would play",
            CardPlayed => "play",
            Hit => "are hit",
            DamageDealt => "deal unblocked damage",
            DamageTaken => "take unblocked damage",
            HealthLost => "lose Health",
            Healed => "heal",
            Gained => "gain",
            Lost => "lose",
            CardDrawn => "draw",
            Shuffled => "shuffle",
            Summoned => "are summoned",
            Died => "die",
        };
        self.put(when).does(subject, verb);
        match trigger.and_then(|trigger| trigger.counter) {
            Some(counter) => self.put(" ").counter(counter),
            None if window.is_about_a_counter() => self.put(" a status or resource"),
            None if window.is_about_a_card() => self.put(" ").put(card),
            None => self,
        }
    }

    fn moved(&mut self, owner: &Noun, is_itself: bool, trigger: Option<&Trigger>) -> &mut Self {
        match is_itself {
            true => self.put("this card moves"),
            false => self.put("one of ").whose(owner).put(" cards moves"),
        };
        let zones = trigger.map_or([None, None], |trigger| [trigger.from, trigger.to]);
        for (word, zone) in [" from the ", " to the "].into_iter().zip(zones) {
            if let Some(zone) = zone {
                self.put(word).zone(zone);
            }
        }
        self
    }

    fn modifier(&mut self, hook: &Hook, condition: Option<&Expr>, becomes: &Expr) -> RulesText {
        let is_itself = matches!(hook.origin, Origin::Card(_)) && hook.of.is_none();
        let is_of_cards = !matches!(hook.topic, Topic::Resource(_));
        self.scene.target = team(hook).map_or(self.scene.me.clone(), |team| Noun::one(team.that_member()));
        self.scene.so_far = if is_of_cards { "its cost" } else { "its value" };
        let subject = match team(hook) {
            _ if is_itself => Noun::one("this card"),
            Some(team) => Noun::one(&format!("each {}", team.member())),
            None => self.scene.me.clone(),
        };
        let subject = match is_of_cards && !is_itself {
            true => Noun { text: self.aside(|w| w.whose(&subject).put(" cards")), ..Noun::many("") },
            false => subject,
        };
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
        if let Some(condition) = condition {
            text.put(" if ").add(&self.aside(|w| w.condition(condition)));
        }
        text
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

/// Whom it is about, unless that is its holder.
fn team(hook: &Hook) -> Option<Team> {
    match hook.of? {
        Of::Me => None,
        Of::Allies => Some(Team::Allies),
        Of::Foes => Some(Team::Foes),
        Of::Anyone => Some(Team::Everyone),
    }
}
