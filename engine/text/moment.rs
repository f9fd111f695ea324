//! The moments at which triggers, DELAYs and responses come.

use super::noun::Noun;
use super::pool::test_of;
use super::writer::Writer;
use crate::engine::base::{TagId, ZoneId};
use crate::engine::language::{Base, Expr, Label, Sort, Test, Window};
use crate::engine::model::Trigger;
use crate::engine::phrase::{Phrase, say};

/// When a trigger or a DELAY runs.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub window: Window,
    pub subject: Noun,
    /// A DELAY's is the next such time.
    pub once: bool,
    /// It is about the card that holds the trigger.
    pub is_itself: bool,
    pub trigger: Option<&'a Trigger>,
    /// A first condition may say which card, counter, damage or summoned entity it must be.
    pub card: Option<Label>,
    pub tag: Option<TagId>,
    /// The card, the counter or the damage of an event that is under way.
    pub object: Option<Phrase>,
}

impl Writer<'_> {
    /// "when you take damage", or for a DELAY "the next time you take damage".
    pub fn plain_moment(&mut self, window: Window, subject: Noun, once: bool) -> Phrase {
        // The table hears everyone's windows.
        let subject = if self.scene.is_table && subject.is_me { Noun::one(say!(self, "anyone")) } else { subject };
        self.moment(Moment::of(window, subject, once))
    }

    pub fn moment(&mut self, moment: Moment<'_>) -> Phrase {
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
            CardMoved | IncomingMove => {
                subject = match moment.object {
                    Some(card) => Noun::one(card),
                    None if moment.is_itself => self.this_card(),
                    None => self.one_of_the_cards(subject),
                };
                let [from, to] =
                    moment.trigger.map_or([None; 2], |it| [it.from, it.to]).map(|zone| self.the_zone(zone));
                say!(self, if window == CardMoved { "on-card-moved" } else { "on-incoming-move" }, from, to)
            }
            OutgoingDamage => say!(self, "on-outgoing-damage", damage = self.damage(moment, false)),
            IncomingDamage => say!(self, "on-incoming-damage", damage = self.damage(moment, false)),
            DamageDealt => say!(self, "on-damage-dealt", damage = self.damage(moment, true)),
            DamageTaken => say!(self, "on-damage-taken", damage = self.damage(moment, true)),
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
            IncomingSummon => {
                let noun = match moment.card {
                    Some(label) => self.labelled(label, Sort::Entities),
                    None => say!(self, "noun-character"),
                };
                say!(self, "on-incoming-summon", who = say!(self, "a", noun))
            }
            AbilityUsed => {
                let noun = say!(self, "noun-ability");
                say!(
                    self,
                    "on-ability-used",
                    ability = say!(self, "a", noun = self.tagged(moment.tag.as_slice(), noun))
                )
            }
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

    fn damage(&mut self, moment: Moment<'_>, is_unblocked: bool) -> Phrase {
        if let Some(damage) = moment.object {
            return damage;
        }
        let damage = say!(self, "noun-damage");
        let noun = self.tagged(moment.tag.as_slice(), damage);
        if is_unblocked { say!(self, "adjective-unblocked", noun) } else { noun }
    }

    fn some_counter(&mut self, moment: Moment<'_>) -> Phrase {
        match (moment.trigger.and_then(|trigger| trigger.counter), moment.tag) {
            _ if let Some(counter) = moment.object => counter,
            (Some(counter), _) => self.counter(counter),
            (None, Some(tag)) => say!(self, "a", noun = self.any_name(tag)),
            (None, None) => say!(self, "any-counter"),
        }
    }

    fn some_card(&mut self, moment: Moment<'_>) -> Phrase {
        let noun = match moment.card {
            _ if let Some(card) = moment.object => card,
            _ if moment.is_itself => self.this_card().phrase,
            Some(label) => say!(self, "a", noun = self.labelled(label, Sort::Cards)),
            None => say!(self, "a", noun = say!(self, "noun-card")),
        };
        let from = self.the_zone(moment.trigger.and_then(|trigger| trigger.from));
        from.map_or(noun, |place| say!(self, "from-place", noun, place))
    }
}

impl Moment<'_> {
    pub fn of(window: Window, subject: Noun, once: bool) -> Self {
        Self { window, subject, once, is_itself: false, trigger: None, card: None, tag: None, object: None }
    }

    /// Takes in a trigger's first condition, if it can: "when you play an Attack card".
    pub fn narrow(&mut self, condition: &Expr) -> bool {
        use Window::*;
        let names_counter = self.trigger.is_some_and(|trigger| trigger.counter.is_some());
        match (self.window, condition, test_of(condition, &Base::CARD)) {
            _ if self.card.is_some() || self.tag.is_some() => return false,
            (IncomingPlay | CardPlayed | CardDrawn, _, Some((Test::Named(label), true))) if !self.is_itself => {
                self.card = Some(*label);
            }
            (OutgoingDamage | IncomingDamage | DamageDealt | DamageTaken | AbilityUsed, Expr::EventIs(tag), _) => {
                self.tag = tag.tag
            }
            (IncomingSummon, Expr::EventIs(label), _) => self.card = Some(*label),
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
