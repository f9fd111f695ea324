//! The operations that handlers ask the engine for.

use super::cards::Draw;
use super::counters::Gain;
use super::health::{Damage, Heal};
use super::making::Summon;
use super::question::Choose;
use super::{Flow, Machine};
use crate::engine::base::{CardKind, CounterId, EntityKind, EventId, Fraction, ZoneId};
use crate::engine::model::{Arg, Call, Content, Pack, Signal};
use crate::engine::state::{ChangeKind, EntityId, Thing};

/// What a handler does next for its recipient. Its result becomes `RESULT` only if the command
/// [says so](crate::command::Spec::result).
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub enum Next {
    /// It has finished, with this result.
    Done(i32),
    /// It finishes with this operation, whose result is its own.
    Last(Op),
    /// It runs again after this operation, at the next [stage](crate::command::Cx::stage).
    Call(Op),
}

/// Something for the engine to do, with its before-windows, its journalled change and its after-windows.
///
/// Each has a result. It does nothing, with a result of 0, to the dead, to a card that has left the game, to a card
/// where it needs an entity or the other way round, and with an id that is `None`.
/// What an operation *gathers* goes to the selector that the command [sets](crate::command::Spec::sets), and without
/// that is not seen again. The prompt of a question is the statement's rules text.
#[derive(Clone, Debug)]
#[must_use = "an operation is done only when a handler returns it"]
pub struct Op(Kind);

/// Where in a zone a card arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Position {
    /// At a random place in a deck, and at the bottom of any other zone.
    Usual,
    /// On top.
    Top,
    /// At the bottom.
    Bottom,
    /// At a random place.
    Random,
}

#[derive(Clone, Debug)]
enum Kind {
    Damage(Thing, Fraction),
    LoseHealth(Thing, Fraction),
    Heal(Thing, Fraction),
    Gain(Thing, Option<CounterId>, Fraction),
    Set(Thing, Option<CounterId>, i32),
    Remove(Thing, Option<CounterId>, i32),
    Modify(Fraction),
    Draw(Thing, u32),
    Move(Thing, Option<ZoneId>, Position, Option<EntityId>),
    Shuffle(Thing, ZoneId),
    Seldom(Seldom),
}

#[derive(Clone, Debug)]
enum Seldom {
    Gather(Thing),
    GatherThings(u32),
    PickAtRandom(u32),
    Choose(Thing, u32, u32),
    Ask(Thing),
    Roll(i32, i32),
    Create(Option<CardKind>, u32),
    CreateAtRandom(usize, u32),
    Copy(Thing, u32),
    Transform(Thing, Option<CardKind>),
    Destroy(Thing),
    Destine(Thing, Option<ZoneId>),
    Play(Thing, bool),
    Summon(Option<EntityKind>, u32),
    Emit(Thing, Option<EventId>, Fraction),
    Signal(Option<Signal>),
}

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($($argument:ident: $type:ty),*) => $kind:expr;)*) => {
        impl Op {$(
            $(#[$doc])*
            #[inline]
            pub fn $name($($argument: $type),*) -> Self {
                Self($kind)
            }
        )*}
    };
}

operations! {
    /// Damage that SELF deals. The result is the health lost.
    damage(who: impl Into<Thing>, amount: impl Into<Fraction>) => Kind::Damage(who.into(), amount.into());
    /// Health loss that is not damage. The result is the health lost.
    lose_health(who: impl Into<Thing>, amount: impl Into<Fraction>) => Kind::LoseHealth(who.into(), amount.into());
    /// Healing. The result is the health gained.
    heal(who: impl Into<Thing>, amount: impl Into<Fraction>) => Kind::Heal(who.into(), amount.into());
    /// Adds to any counter but HEALTH, through the gain windows. The result is the signed change.
    gain(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, amount: impl Into<Fraction>)
        => Kind::Gain(who.into(), counter.into(), amount.into());
    /// Sets a counter. The result is the signed change.
    set(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, value: i32) => Kind::Set(who.into(), counter.into(), value);
    /// Takes from a counter, with no before-window. A negative amount counts as 0. The result is the amount taken.
    remove(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, amount: i32) => Kind::Remove(who.into(), counter.into(), amount);
    /// In a before-window, sets INTENSITY.
    modify(intensity: impl Into<Fraction>) => Kind::Modify(intensity.into());
    /// Draws cards and gathers them. The result is how many.
    draw(who: impl Into<Thing>, count: u32) => Kind::Draw(who.into(), count);
    /// Moves a card within its owner's zones, or gives it to a new owner. The result is 1 if it moved.
    move_card(card: impl Into<Thing>, zone: impl Into<Option<ZoneId>>, position: Position, owner: Option<EntityId>)
        => Kind::Move(card.into(), zone.into(), position, owner);
    /// Shuffles a zone.
    shuffle(who: impl Into<Thing>, zone: ZoneId) => Kind::Shuffle(who.into(), zone);
    /// Gathers a card or an entity. The result is 1.
    gather(thing: impl Into<Thing>) => Kind::Seldom(Seldom::Gather(thing.into()));
    /// Gathers the first members of the statement's selector argument. The result is how many.
    gather_things(most: u32) => Kind::Seldom(Seldom::GatherThings(most));
    /// Gathers selected cards at random. The result is how many.
    pick_at_random(count: u32) => Kind::Seldom(Seldom::PickAtRandom(count));
    /// Asks an entity to pick among the selected cards, and gathers its picks. The result is how many.
    choose(who: impl Into<Thing>, fewest: u32, most: u32) => Kind::Seldom(Seldom::Choose(who.into(), fewest, most));
    /// Asks an entity yes or no. The result is 1 for yes.
    ask(who: impl Into<Thing>) => Kind::Seldom(Seldom::Ask(who.into()));
    /// The result is a random number from one end to the other.
    roll(one: i32, other: i32) => Kind::Seldom(Seldom::Roll(one, other));
    /// Makes cards of SELF's, in no zone, and gathers them. The result is how many.
    create(kind: impl Into<Option<CardKind>>, count: u32) => Kind::Seldom(Seldom::Create(kind.into(), count));
    /// Like `create`, with different cards that have all the tags given for that parameter.
    create_at_random(tags_param: usize, most: u32) => Kind::Seldom(Seldom::CreateAtRandom(tags_param, most));
    /// Like `create`, with copies of a card and of its counters and grants.
    copy(card: impl Into<Thing>, count: u32) => Kind::Seldom(Seldom::Copy(card.into(), count));
    /// Makes a card a fresh one of another kind, in place. The result is 1.
    transform(card: impl Into<Thing>, kind: impl Into<Option<CardKind>>) => Kind::Seldom(Seldom::Transform(card.into(), kind.into()));
    /// Takes a card out of the game. The result is 1.
    destroy(card: impl Into<Thing>) => Kind::Seldom(Seldom::Destroy(card.into()));
    /// Says where a card goes when its current or next play ends.
    destine(card: impl Into<Thing>, zone: impl Into<Option<ZoneId>>) => Kind::Seldom(Seldom::Destine(card.into(), zone.into()));
    /// Moves a card to `play`, and queues a free play of it by SELF.
    play(card: impl Into<Thing>) => Kind::Seldom(Seldom::Play(card.into(), false));
    /// Queues one more run of a card's script and grants.
    replay(card: impl Into<Thing>) => Kind::Seldom(Seldom::Play(card.into(), true));
    /// Adds entities to SELF's side, even if SELF is dead, and gathers them. The result is how many.
    summon(kind: impl Into<Option<EntityKind>>, count: u32) => Kind::Seldom(Seldom::Summon(kind.into(), count));
    /// Opens a declared event's window about an entity. The result is its final amount, or 0 if it was cancelled.
    emit(who: impl Into<Thing>, event: impl Into<Option<EventId>>, amount: impl Into<Fraction>)
        => Kind::Seldom(Seldom::Emit(who.into(), event.into(), amount.into()));
    /// Tells the host something.
    signal(signal: impl Into<Option<Signal>>) => Kind::Seldom(Seldom::Signal(signal.into()));
}

impl Machine {
    #[inline(always)]
    pub(super) fn perform(&mut self, content: &Content, call: &Call, op: Op) -> Flow {
        self.start_operation(content, call, op.0).unwrap_or_else(|| self.achieved(0))
    }

    #[inline]
    fn living(&self, who: Thing) -> Option<EntityId> {
        who.entity().filter(|_| self.state.is_present(who))
    }

    #[inline]
    fn held(&self, pack: &Pack, holder: Thing, counter: Option<CounterId>) -> Option<CounterId> {
        counter.filter(|&counter| pack.counters.get(counter).is_some() && self.state.is_present(holder))
    }

    /// `None` if there is nothing to do it to.
    #[inline(always)]
    fn start_operation(&mut self, content: &Content, call: &Call, kind: Kind) -> Option<Flow> {
        let pack = &*content.pack;
        let zone = |zone: Option<ZoneId>| zone.filter(|&zone| pack.zones.get(zone).is_some());
        Some(match kind {
            Kind::Damage(who, amount) => self.deal_damage(content, self.living(who)?, amount),
            Kind::LoseHealth(who, amount) => self.damage(content, Damage::health_loss(self.living(who)?, amount)),
            Kind::Heal(who, amount) => self.heal(content, Heal::new(self.living(who)?, amount)),
            Kind::Gain(who, counter, amount) => {
                let counter = self.held(pack, who, counter).filter(|&counter| counter != CounterId::HEALTH)?;
                self.give(content, Gain::new(who, counter, amount))
            }
            Kind::Set(who, counter, value) => {
                self.change_counter(content, who, self.held(pack, who, counter)?, |_| value, 1)
            }
            Kind::Remove(who, counter, amount) => self.change_counter(
                content,
                who,
                self.held(pack, who, counter)?,
                |old| old.saturating_sub(amount.max(0)),
                -1,
            ),
            Kind::Modify(amount) => {
                self.run.event.filter(|&event| pack.is_before(self.events[event as usize].window))?;
                self.modify(amount);
                return None;
            }
            Kind::Draw(who, count) => self.draw(content, Draw::new(self.living(who)?, count)),
            Kind::Move(card, to, position, owner) => {
                let card = card.card().filter(|_| self.state.is_present(card))?;
                let owner = owner.map_or(Some(self.state[card].owner), |owner| self.living(owner.into()))?;
                self.move_card(content, card, owner, zone(to)?, position)
            }
            Kind::Shuffle(who, which) => self.shuffle(content, self.living(who)?, zone(Some(which))?),
            Kind::Seldom(seldom) => self.start_seldom(content, call, seldom)?,
        })
    }

    #[inline(never)]
    fn start_seldom(&mut self, content: &Content, call: &Call, seldom: Seldom) -> Option<Flow> {
        let pack = &*content.pack;
        let card = |thing: Thing| thing.card().filter(|_| self.state.is_present(thing));
        let known = |kind: Option<CardKind>| kind.filter(|&kind| pack.cards.get(kind).is_some());
        Some(match seldom {
            Seldom::Gather(thing) => {
                self.gathered.push(self.state.is_present(thing).then_some(thing)?);
                self.achieved(1)
            }
            Seldom::GatherThings(most) => self.gather_things(most),
            Seldom::PickAtRandom(count) => self.pick_at_random(count),
            Seldom::Choose(who, fewest, most) => {
                self.choose(content, Choose::Cards { who: self.living(who)?, fewest, most })
            }
            Seldom::Ask(who) => self.choose(content, Choose::YesOrNo(self.living(who)?)),
            Seldom::Roll(one, other) => {
                let rolled = self.roll(|generator| generator.between(one, other));
                self.achieved(rolled)
            }
            Seldom::Create(kind, count) => self.create(pack, known(kind)?, count),
            Seldom::CreateAtRandom(param, most) => match call.arguments.get(param)? {
                Arg::Tags(tags) => self.create_at_random(pack, tags, most),
                _ => return None,
            },
            Seldom::Copy(original, count) => self.copy(pack, card(original)?, count),
            Seldom::Transform(which, kind) => self.transform(pack, card(which)?, known(kind)?),
            Seldom::Destroy(which) => {
                self.destroy(card(which)?);
                self.achieved(1)
            }
            Seldom::Destine(which, zone) => {
                self.destine(pack, card(which)?, Some(zone.filter(|&zone| pack.zones.get(zone).is_some())?));
                return None;
            }
            Seldom::Play(which, again) => self.queue_play(pack, card(which)?, again),
            Seldom::Summon(kind, count) => {
                self.summon(content, Summon::new(kind.filter(|&it| pack.entities.get(it).is_some())?, count))
            }
            Seldom::Emit(who, event, amount) => {
                self.emit(content, event.filter(|&event| pack.events.get(event).is_some())?, self.living(who)?, amount)
            }
            Seldom::Signal(signal) => {
                let signal = signal?;
                self.record(|| ChangeKind::Signal(signal));
                return None;
            }
        })
    }
}
