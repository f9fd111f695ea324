//! Triggers, and the moments at which they run.

use super::layout::{Clause, Form, Head, Line};
use super::noun::Noun;
use super::pool::test_of;
use super::result::Counts;
use super::writer::Writer;
use crate::engine::base::{HookId, TagId, ZoneId};
use crate::engine::language::{Base, Expr, Known, Label, Of, Sort, Team, Test, Topic, Whom, Window};
use crate::engine::model::{Act, Effect, Hook, Modifier, Origin, Script, Trigger};
use crate::engine::phrase::{Phrase, say};

/// When a trigger or a DELAY runs.
#[derive(Clone, Copy)]
struct Moment<'a> {
    window: Window,
    subject: Noun,
    /// A DELAY's is the next such time.
    once: bool,
    /// It is about the card that holds the trigger.
    is_itself: bool,
    trigger: Option<&'a Trigger>,
    /// A first condition may say which card, counter or damage it must be.
    card: Option<Label>,
    tag: Option<TagId>,
}

impl<'a> Writer<'a> {
    /// A sentence for each.
    pub fn hooks(&mut self, hooks: &[HookId]) -> Option<Phrase> {
        let mut all = Vec::new();
        for &hook in hooks {
            self.live = self.live_hooks.remove(&hook).unwrap_or_default();
            self.said.iter_mut().for_each(|said| said.arguments.clear());
            let (outside, lines) = (self.scene, self.hook(&self.pack.hooks[hook]));
            all.push(self.paragraph(&lines));
            (self.scene, self.result) = (outside, Counts::Unknown);
        }
        self.paragraphs(all)
    }

    fn hook(&mut self, hook: &'a Hook) -> Vec<Line> {
        let mut heads = Vec::new();
        let places: Vec<_> = hook.within.iter().map(|&zone| self.zone(zone)).collect();
        if hook.within == [ZoneId::PLAY] {
            heads.push(Form::Head(Head::Plain(say!(self, "while-in-play"))));
        } else if let Some((&first, others)) = places.split_first() {
            let you = Noun::you(&mut self.phrases);
            let first = self.whose(you, first);
            let place = others.iter().fold(first, |noun, &other| say!(self, "or-place", noun, other));
            heads.push(Form::Head(Head::Plain(say!(self, "while-in", place))));
        }
        let subject = self.take_up(hook);
        let mut lines = Vec::new();
        match (&hook.effect, hook.topic) {
            (Effect::Trigger(trigger), Topic::Window(window)) => {
                let (script, is_itself) = (&self.pack.scripts[trigger.script], self.is_about_itself(hook));
                let mut moment = Moment { is_itself, trigger: Some(trigger), ..Moment::of(window, subject, false) };
                let mut is_another = team(hook) != Some(Team::Allies);
                lines = self.script(script);
                while let Some(condition) = lines.first().and_then(|line| condition_of(script, line)) {
                    if !is_another && excludes_me(condition, window) {
                        let noun = say!(self, "adjective-other", noun = say!(self, "noun-ally"));
                        (moment.subject, is_another) = (Noun::one(say!(self, "a", noun)), true);
                    } else if !moment.narrow(condition) {
                        break;
                    }
                    lines.remove(0);
                }
                heads.push(Form::Head(Head::Plain(self.moment(moment))));
            }
            (Effect::Modifier(Modifier { condition, becomes, .. }), _) => {
                heads.push(Form::Do(Clause::statement(self.modifier(hook, condition.as_ref(), becomes)), 1));
            }
            (Effect::Trigger(_), _) => {}
        }
        heads.into_iter().map(|form| Line { node: 0, form }).chain(lines).collect()
    }

    /// Whether a hook is about the card that holds it, and no other.
    pub fn is_about_itself(&self, hook: &Hook) -> bool {
        hook.of.is_none() && (matches!(hook.origin, Origin::Card(_)) || self.scene.on_card)
    }

    /// Sets the scene for a hook's script, and gives whom it is about.
    pub fn take_up(&mut self, hook: &Hook) -> Noun {
        let (subject, later) = match team(hook) {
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
        if !matches!(hook.origin, Origin::Card(_)) {
            self.scene.selection = self.event_card();
        }
        let minds_cards = match hook.topic {
            Topic::Window(window) => window.is_about_a_card(),
            topic => matches!(topic, Topic::Cost | Topic::Playable),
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
            OutgoingDamage | DamageDealt | OutgoingGain | Activated => (subject, self.the("noun-target")),
            IncomingPlay | CardPlayed => (subject, self.the("noun-cards-target")),
            IncomingDamage | Hit | DamageTaken => (self.the("noun-attacker"), subject),
            OwnerStartsTurn | OwnerEndsTurn => (subject, subject),
            EncounterStart | RoundStart | RoundEnd | EncounterEnd => (self.scene.me, self.scene.me),
            Summoned => (self.the("noun-summoner"), subject),
            Died => (self.the("noun-killer"), subject),
            _ => (self.the("noun-source"), subject),
        };
        (self.scene.window, self.scene.is_aimed) = (Some(window), false);
    }

    /// "when you take damage", or for a DELAY "the next time you take damage".
    pub fn plain_moment(&mut self, window: Window, subject: Noun, once: bool) -> Phrase {
        self.moment(Moment::of(window, subject, once))
    }

    fn moment(&mut self, moment: Moment<'_>) -> Phrase {
        use Window::*;
        let Moment { window, mut subject, once, .. } = moment;
        let deed = match window {
            OwnerEndsTurn if once && self.scene.window.is_none() && !self.scene.by_another => {
                return say!(self, "at-end-of-this-turn");
            }
            OwnerStartsTurn | OwnerEndsTurn => {
                let (noun, starts) = (say!(self, "noun-turn"), window == OwnerStartsTurn);
                let noun = if once && starts { say!(self, "adjective-next", noun) } else { noun };
                let turn = self.whose(subject, noun);
                if starts || !once {
                    return say!(self, if starts { "at-start-of" } else { "at-end-of" }, turn);
                }
                subject = Noun::one(turn);
                say!(self, "on-end")
            }
            EncounterStart => return say!(self, "at-start-of-fight"),
            EncounterEnd => return say!(self, "at-end-of-fight"),
            RoundStart => return say!(self, if once { "at-start-of-next-round" } else { "at-start-of-each-round" }),
            RoundEnd => return say!(self, if once { "at-end-of-this-round" } else { "at-end-of-each-round" }),
            Activated => return say!(self, "activate"),
            Event(event) => {
                let id = if self.pack.events[event].before { "on-incoming-event" } else { "on-event" };
                let who = (!subject.is_me).then_some(subject.phrase);
                subject = Noun::one(self.any_name(event));
                say!(self, id, who)
            }
            CardMoved => {
                subject = if moment.is_itself { self.this_card() } else { self.one_of_the_cards(subject) };
                let [from, to] =
                    moment.trigger.map_or([None; 2], |it| [it.from, it.to]).map(|zone| self.the_zone(zone));
                say!(self, "on-card-moved", from, to)
            }
            OutgoingDamage => say!(self, "on-outgoing-damage", damage = self.damage(moment.tag, false)),
            IncomingDamage => say!(self, "on-incoming-damage", damage = self.damage(moment.tag, false)),
            DamageDealt => say!(self, "on-damage-dealt", damage = self.damage(moment.tag, true)),
            DamageTaken => say!(self, "on-damage-taken", damage = self.damage(moment.tag, true)),
            OutgoingGain => say!(self, "on-outgoing-gain", counter = self.some_counter(moment)),
            IncomingGain => say!(self, "on-incoming-gain", counter = self.some_counter(moment)),
            Gained => say!(self, "on-gained", counter = self.some_counter(moment)),
            Lost => say!(self, "on-lost", counter = self.some_counter(moment)),
            IncomingPlay => say!(self, "on-incoming-play", card = self.some_card(moment)),
            CardPlayed => say!(self, "on-card-played", card = self.some_card(moment)),
            CardDrawn => say!(self, "on-card-drawn", card = self.some_card(moment)),
            IncomingHealthLoss => say!(self, "on-incoming-health-loss"),
            IncomingHeal => say!(self, "on-incoming-heal"),
            IncomingDraw => say!(self, "on-incoming-draw"),
            IncomingDeath => say!(self, "on-incoming-death"),
            Hit => say!(self, "on-hit"),
            HealthLost => say!(self, "on-health-lost"),
            Healed => say!(self, "on-healed"),
            Shuffled => say!(self, "on-shuffled"),
            Summoned => say!(self, "on-summoned"),
            Died => say!(self, "on-died"),
            _ => todo!("TODO13"),
        };
        let claim = say!(self, "claim", subject = self.subject(subject), deed);
        say!(self, if once { "next-time" } else { "when" }, claim)
    }

    fn one_of_the_cards(&mut self, owner: Noun) -> Noun {
        let cards = say!(self, "plural", noun = say!(self, "noun-card"));
        Noun::one(say!(self, "one-of", others = self.whose(owner, cards), noun = say!(self, "noun-card")))
    }

    fn the_zone(&mut self, zone: Option<ZoneId>) -> Option<Phrase> {
        zone.map(|zone| say!(self, "the", noun = self.zone(zone)))
    }

    fn damage(&mut self, tag: Option<TagId>, is_unblocked: bool) -> Phrase {
        let damage = say!(self, "noun-damage");
        let noun = self.tagged(tag.as_slice(), damage);
        if is_unblocked { say!(self, "adjective-unblocked", noun) } else { noun }
    }

    fn some_counter(&mut self, moment: Moment<'_>) -> Phrase {
        match (moment.trigger.and_then(|trigger| trigger.counter), moment.tag) {
            (Some(counter), _) => self.counter(counter),
            (None, Some(tag)) => say!(self, "a", noun = self.any_name(tag)),
            (None, None) => say!(self, "any-counter"),
        }
    }

    fn some_card(&mut self, moment: Moment<'_>) -> Phrase {
        let noun = match moment.card {
            _ if moment.is_itself => self.this_card().phrase,
            Some(label) => say!(self, "a", noun = self.labelled(label, Sort::Cards)),
            None => say!(self, "a", noun = say!(self, "noun-card")),
        };
        let from = self.the_zone(moment.trigger.and_then(|trigger| trigger.from));
        from.map_or(noun, |place| say!(self, "from-place", noun, place))
    }
}

impl Moment<'_> {
    fn of(window: Window, subject: Noun, once: bool) -> Self {
        Self { window, subject, once, is_itself: false, trigger: None, card: None, tag: None }
    }

    /// Takes in a trigger's first condition, if it can: "when you play an Attack card".
    fn narrow(&mut self, condition: &Expr) -> bool {
        use Window::*;
        let names_counter = self.trigger.is_some_and(|trigger| trigger.counter.is_some());
        match (self.window, condition, test_of(condition, &Base::CARD)) {
            _ if self.card.is_some() || self.tag.is_some() => return false,
            (IncomingPlay | CardPlayed | CardDrawn, _, Some((Test::Named(label), true))) if !self.is_itself => {
                self.card = Some(*label);
            }
            (OutgoingDamage | IncomingDamage | DamageDealt | DamageTaken, Expr::EventIs(tag), _) => self.tag = tag.tag,
            (window, Expr::CounterIs(Label { tag: Some(tag), .. }), _)
                if window.is_about_a_counter() && !names_counter =>
            {
                self.tag = Some(*tag);
            }
            _ => return false,
        }
        true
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
