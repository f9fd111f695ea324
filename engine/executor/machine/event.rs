//! What a window tells its listeners, and which of them it is for.

use super::{Agent, Group, Occasion, Tags};
use crate::engine::base::{CounterId, Fraction, ZoneId};
use crate::engine::language::{Of, Whom, Window};
use crate::engine::model::{Hook, Pack, Trigger};
use crate::engine::state::{Age, EntityId, GameState, Thing};

/// What a window tells its triggers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub window: Window,
    pub about: EntityId,
    pub source: EntityId,
    pub target: Option<EntityId>,
    pub card: Group,
    pub counter: Option<CounterId>,
    pub from: Option<ZoneId>,
    pub to: Option<ZoneId>,
    /// The old owner of a card that has been taken from another.
    pub taken_from: Option<EntityId>,
    pub tags: Tags,
    pub intensity: Fraction,
    pub cancelled: bool,
    /// Listeners of this age or younger do not hear it.
    pub too_young: Age,
}

impl Event {
    /// The agent is its source. With no actor, as when a turn starts, the target is that too.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn new(agent: &Agent, window: Window, target: EntityId, intensity: Fraction) -> Self {
        Self {
            window,
            about: Self::about(agent, window, target),
            source: agent.cause.actor.unwrap_or(target),
            target: Some(target),
            card: Group::of(agent.cause.card),
            counter: None,
            from: None,
            to: None,
            taken_from: None,
            tags: agent.tags,
            intensity,
            cancelled: false,
            too_young: Age::NEVER,
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn about(agent: &Agent, window: Window, target: EntityId) -> EntityId {
        if window.row().about == Whom::Source { agent.cause.actor.unwrap_or(target) } else { target }
    }

    /// Whom it is about for a listener of that owner's. Windows of turns and rounds can be about several at once.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn subject_for(&self, pack: &Pack, state: &GameState, owner: EntityId) -> EntityId {
        match self.window.row().about {
            Whom::Everyone => owner,
            Whom::TurnTaker if owner == self.about || state.turn_taker(pack, owner) == self.about => owner,
            Whom::TurnTaker | Whom::Source | Whom::Target => self.about,
        }
    }

    /// As it is put to a player.
    pub fn occasion(mut self, pack: &Pack, state: &GameState, player: EntityId) -> Occasion {
        self.turn_to(pack, state, player.into());
        let Self { window, source, target, counter, intensity, .. } = self;
        Occasion { window, source, target, card: self.card.only().and_then(Thing::card), counter, amount: intensity }
    }

    /// Makes that subject the SOURCE and TARGET of such a window.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn turn_to(&mut self, pack: &Pack, state: &GameState, holder: Thing) {
        if let Whom::TurnTaker | Whom::Everyone = self.window.row().about {
            let subject = self.subject_for(pack, state, state.owner(holder));
            (self.source, self.target) = (subject, Some(subject));
        }
    }
}

impl Of {
    /// The table is nobody's foe or ally.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn takes_in(self, state: &GameState, owner: EntityId, subject: EntityId) -> bool {
        match self {
            Self::Me => subject == owner,
            Self::Allies => state[subject].side() == state[owner].side() && !state[subject].is_table(),
            Self::Foes => state[subject].side() != state[owner].side() && !state[subject].is_table(),
            Self::Anyone => true,
        }
    }
}

impl Hook {
    /// Whether its `Of` takes in that entity.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn concerns(&self, state: &GameState, holder: Thing, subject: EntityId) -> bool {
        self.of.unwrap_or(Of::Me).takes_in(state, state.owner(holder), subject)
    }

    /// Whether a card that holds it is where its `In` says.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn is_within(&self, state: &GameState, holder: Thing) -> bool {
        let Thing::Card(card) = holder else { return true };
        self.within.is_empty() || state[card].zone().is_some_and(|zone| self.within.contains(&zone))
    }

    /// Whether an event is what its `Counter`, `From` and `To` ask for. The `To` of IncomingMove can still change.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn matches(&self, event: &Event) -> bool {
        self.trigger().is_some_and(|it| it.counter.is_none() & it.from.is_none() & it.to.is_none() || fits(it, event))
    }
}

#[inline(never)]
fn fits(trigger: &Trigger, event: &Event) -> bool {
    fn is<T: PartialEq>(wanted: Option<T>, actual: Option<T>) -> bool {
        wanted.is_none() || wanted == actual
    }
    is(trigger.counter, event.counter)
        && is(trigger.from, event.from)
        && (is(trigger.to, event.to) || event.window == Window::IncomingMove)
}
