//! Triggers, and whom and what their words mean.

use super::layout::{Clause, Form, Head, Line};
use super::moment::Moment;
use super::noun::Noun;
use super::pool::{conjuncts, test_of};
use super::result::Counts;
use super::writer::Writer;
use crate::engine::base::{HookId, ScriptId, ZoneId};
use crate::engine::executor::LiveAmounts;
use crate::engine::language::{Base, Expr, Holders, Known, Of, Team, Test, Topic, Whom, Window};
use crate::engine::model::{Act, Effect, Hook, Origin, Quota, Script, Trigger};
use crate::engine::phrase::{Phrase, say};

/// When a trigger or a response comes.
pub(super) struct Cue {
    /// Those of all its windows.
    pub moment: Phrase,
    /// What its `If` requires besides.
    pub condition: Option<Phrase>,
}

impl<'a> Writer<'a> {
    /// A sentence for each. A list in `On` makes several hooks of one trigger.
    pub fn hooks(&mut self, hooks: &[HookId]) -> Option<Phrase> {
        let pack = self.pack;
        let script =
            |hook: &HookId| pack.hooks[*hook].trigger().map(|it| it.script).filter(|it| *it != ScriptId::EMPTY);
        let all = hooks.chunk_by(|one, next| script(one).is_some() && script(one) == script(next));
        let all: Vec<_> = all.map(|windows| self.sentence_of(windows, false)).collect();
        self.paragraphs(all)
    }

    /// That of one modifier, or of one trigger in all its windows. It may be a response that `is_shown`.
    pub fn sentence_of(&mut self, hooks: &[HookId], is_shown: bool) -> Option<Phrase> {
        let agreed = |mut one: LiveAmounts, other: LiveAmounts| {
            one.retain(|place, amount| other.get(place) == Some(amount));
            one
        };
        let live = hooks.iter().map(|hook| self.live_hooks.remove(hook).unwrap_or_default());
        self.live = live.reduce(agreed).unwrap_or_default();
        let (outside, lines) = (self.scene, self.hook(hooks, is_shown));
        let sentence = self.paragraph(&lines);
        (self.scene, self.result) = (outside, Counts::Unknown);
        sentence
    }

    fn hook(&mut self, hooks: &[HookId], is_shown: bool) -> Vec<Line> {
        let (hook, mut heads, mut lines) = (&self.pack.hooks[hooks[0]], Vec::new(), Vec::new());
        heads.extend(self.while_in(&hook.within).filter(|_| !is_shown).map(Head::Plain));
        let subject = self.take_up_all(hooks);
        match &hook.effect {
            Effect::Trigger(trigger) => {
                let script = &self.pack.scripts[trigger.script];
                lines = self.script(script);
                // A requirement that fails has still used the trigger up, or shown the card.
                let is_free = trigger.quota == Quota::default() && !is_shown;
                let leading = lines.iter().map_while(|line| condition_of(script, line)).filter(|_| is_free);
                let (cue, said) = self.cue(hooks, trigger, subject, &leading.collect::<Vec<_>>());
                lines.drain(..said);
                heads.extend([Head::Plain(cue.moment)].into_iter().chain(cue.condition.map(Head::If)));
                heads.extend(self.limit(trigger.quota).map(Head::Plain));
                heads.extend(is_shown.then(|| Head::Plain(say!(self, "respond-by-showing"))));
            }
            Effect::Modifier(modifier) => {
                lines.push(Line { node: 0, form: Form::Do(Clause::statement(self.modifier(hook, modifier)), 1) });
            }
        }
        heads.into_iter().map(|head| Line { node: 0, form: Form::Head(head) }).chain(lines).collect()
    }

    /// It takes in the `leading` conditions of the script for as long as it can, and says how many.
    pub fn cue(&mut self, hooks: &[HookId], trigger: &Trigger, subject: Noun, leading: &[&Expr]) -> (Cue, usize) {
        let (hook, windows) = (&self.pack.hooks[hooks[0]], self.windows_of(hooks));
        let mut moment = Moment {
            is_itself: self.is_about_itself(hook),
            trigger: Some(trigger),
            ..Moment::of(windows[0], subject, false)
        };
        let mut is_another = team(hook) != Some(Team::Allies);
        let mut takes_in = |condition: &Expr| {
            if windows.len() > 1 {
                return false;
            } else if is_another || !excludes_me(condition, moment.window) {
                return moment.narrow(condition);
            }
            let noun = say!(self, "adjective-other", noun = say!(self, "noun-ally"));
            (moment.subject, is_another) = (Noun::one(say!(self, "a", noun)), true);
            true
        };
        let mut conditions = trigger.condition.as_ref().map(|it| conjuncts(&it.expr)).unwrap_or_default();
        conditions.retain(|it| !takes_in(it));
        let said = leading.iter().take_while(|it| takes_in(it)).count();
        let conditions: Vec<_> = conditions.into_iter().map(|it| self.conjunct(it)).collect();
        let first = self.moment(moment);
        let moment = windows[1..].iter().fold(first, |first, &window| {
            say!(self, "or-moment", first, next = self.moment(Moment { window, ..moment }))
        });
        (Cue { moment, condition: self.phrases.joined("and", conditions) }, said)
    }

    fn windows_of(&self, hooks: &[HookId]) -> Vec<Window> {
        let window = |hook: &HookId| if let Topic::Window(it) = self.pack.hooks[*hook].topic { Some(it) } else { None };
        hooks.iter().filter_map(window).collect()
    }

    /// "at most once per turn".
    pub fn limit(&mut self, quota: Quota) -> Option<Phrase> {
        let both = [("per-turn", quota.per_turn), ("per-game", quota.per_game)].into_iter().filter_map(|(id, most)| {
            Some(say!(self, id, times = self.so_many_times(0_i32.saturating_add_unsigned(most?).into())))
        });
        let both: Vec<_> = both.collect();
        self.phrases.joined("list-end", both)
    }

    pub fn while_in(&mut self, zones: &[ZoneId]) -> Option<Phrase> {
        if zones == [ZoneId::PLAY] {
            return Some(say!(self, "while-in-play"));
        }
        let you = Noun::you(&mut self.phrases);
        self.any_of_the_zones(you, zones).map(|place| say!(self, "while-in", place))
    }

    /// "your hand or discard pile", "your hand or the market".
    pub fn any_of_the_zones(&mut self, owner: Noun, zones: &[ZoneId]) -> Option<Phrase> {
        let (&first, others) = zones.split_first()?;
        let has_one_owner = !zones.iter().any(|&zone| self.content.is_shared_zone(zone));
        let first = self.zone_of(owner, first);
        Some(others.iter().fold(first, |noun, &zone| {
            say!(
                self,
                "or-place",
                noun,
                other = if has_one_owner { self.zone(zone) } else { self.zone_of(owner, zone) }
            )
        }))
    }

    /// [`Writer::take_up`], with only such words as fit the windows of all the hooks.
    pub fn take_up_all(&mut self, hooks: &[HookId]) -> Noun {
        let (outside, subject) = (self.scene, self.take_up(&self.pack.hooks[hooks[0]]));
        for &hook in &hooks[1..] {
            let mut first = std::mem::replace(&mut self.scene, outside);
            self.take_up(&self.pack.hooks[hook]);
            if !self.phrases.are_same(first.source.phrase, self.scene.source.phrase) {
                first.source = self.the("noun-source");
            }
            if !self.phrases.are_same(first.target.phrase, self.scene.target.phrase) {
                first.target = self.the("noun-target");
            }
            if !self.phrases.are_same(first.selection.phrase, self.scene.selection.phrase) {
                first.selection = self.that("noun-card");
            }
            first.selection.is_mine &= self.scene.selection.is_mine;
            (self.scene, self.scene.has_more_windows) = (first, true);
        }
        subject
    }

    /// Whether a hook is about the card that holds it, and no other.
    pub fn is_about_itself(&self, hook: &Hook) -> bool {
        hook.of.is_none() && (matches!(hook.origin, Origin::Card(_)) || self.scene.on_card)
    }

    /// Sets the scene for a hook's script, and gives whom it is about.
    fn take_up(&mut self, hook: &Hook) -> Noun {
        if matches!(hook.origin, Origin::Rule(rule) if self.pack.rules[rule].holders == Holders::Game) {
            self.speak_of_the_table();
        }
        let (subject, later) = match team(hook).map(|team| self.team(team)) {
            None => (self.scene.me, self.scene.me),
            Some(team @ Team::Everyone) => (Noun::one(say!(self, "anyone")), self.that(team.member())),
            Some(team) => (Noun::one(say!(self, "a", noun = say!(self, team.member()))), self.that(team.member())),
        };
        if let Origin::Status(status) = hook.origin {
            self.scene.status = Some(status);
        }
        if let Topic::Window(window) = hook.topic {
            self.enter_window(window, later);
        }
        if !matches!(hook.origin, Origin::Card(_) | Origin::Ability(_)) {
            self.scene.selection = self.event_card();
        }
        let minds_cards = match hook.topic {
            Topic::Window(window) => window.is_about_a_card(),
            Topic::Cost | Topic::Playable | Topic::AbilityCost | Topic::Usable => true,
            Topic::Targetable | Topic::CanEndTurn | Topic::Resource(_) => false,
        };
        if minds_cards && self.scene.status.is_some_and(|status| self.pack.puts_on_cards(status)) {
            (self.scene.on_card, self.scene.selection) = (true, self.this_card());
        }
        if let Topic::Window(window) = hook.topic {
            self.scene.selection.is_mine |= window.is_about_a_card() && subject.is_me;
        }
        subject
    }

    pub fn enter_window(&mut self, window: Window, subject: Noun) {
        use Window::*;
        (self.scene.source, self.scene.target) = match window {
            OutgoingDamage | DamageDealt | OutgoingGain | Activated | IncomingSummon => {
                (subject, self.the("noun-target"))
            }
            AbilityUsed => (subject, self.the("noun-abilitys-target")),
            IncomingPlay | CardPlayed => (subject, self.the("noun-cards-target")),
            IncomingDamage | Hit | DamageTaken => (self.the("noun-attacker"), subject),
            OwnerStartsTurn | OwnerEndsTurn => (subject, subject),
            EncounterStart | RoundStart | RoundEnd | EncounterEnd => (self.scene.me, self.scene.me),
            Summoned => (self.the("noun-summoner"), subject),
            Died => (self.the("noun-killer"), subject),
            IncomingHealthLoss | IncomingHeal | IncomingGain | IncomingDraw | IncomingDeath | IncomingMove
            | HealthLost | Healed | Gained | Lost | CardDrawn | CardMoved | Shuffled | Event(_) => {
                (self.the("noun-source"), subject)
            }
        };
        (self.scene.window, self.scene.has_more_windows, self.scene.is_aimed) = (Some(window), false, false);
    }
}

fn condition_of<'s>(script: &'s Script, line: &Line) -> Option<&'s Expr> {
    match (&line.form, &script.nodes.get(line.node as usize)?.act) {
        (Form::Head(Head::If(_)), Act::Require(condition)) => Some(condition),
        _ => None,
    }
}

/// Whether a condition is that whom the window is about is not SELF.
fn excludes_me(condition: &Expr, window: Window) -> bool {
    let subject = match window.row().about {
        Whom::Source => Base::Known(Known::Source),
        Whom::Target | Whom::TurnTaker => Base::TARGET,
        Whom::Everyone => return false,
    };
    matches!(test_of(condition, &subject), Some((Test::Among(others), false)) if others.is_just(&Base::ME))
}

/// Whom it is about, unless that is its holder.
pub(super) fn team(hook: &Hook) -> Option<Team> {
    match hook.of? {
        Of::Me => None,
        Of::Allies => Some(Team::Allies),
        Of::Foes => Some(Team::Foes),
        Of::Anyone => Some(Team::Everyone),
    }
}
