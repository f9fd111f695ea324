//! A player, a foe or a minion.

use super::counters::Counters;
use super::{Age, EntityId};
use crate::engine::base::{CounterId, EntityKind, clone_reusing};

/// A player, a foe or a minion.
#[derive(Debug, PartialEq, Eq)]
pub struct Entity {
    pub(crate) kind: EntityKind,
    pub(crate) side: u32,
    pub(crate) player: bool,
    pub(crate) minion: bool,
    /// When it entered.
    pub(crate) age: Age,
    pub(crate) leader: EntityId,
    pub(crate) life: Life,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    pub(crate) intent: Option<u32>,
    pub(crate) counters: Counters,
}

clone_reusing!(Entity { kind, side, player, minion, age, leader, life, health, max_health, intent, counters });

/// What an entity is when it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// Its definition.
    pub kind: EntityKind,
    /// Its side, from 1.
    pub side: u32,
    /// Whether the host drives it.
    pub player: bool,
    /// Whether it is a minion.
    pub minion: bool,
    pub(crate) age: Age,
}

/// Whether an entity is alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Life {
    /// Whether it has died. An entity at 0 health lives until deaths are checked.
    pub dead: bool,
    /// Who last took the last of its health.
    pub felled_by: Option<EntityId>,
}

impl Entity {
    /// With no health, counter or intent yet.
    pub(crate) fn new(Arrival { kind, side, player, minion, age }: Arrival, leader: EntityId) -> Self {
        let (life, health, max_health, intent, counters) = Default::default();
        Self { kind, side, player, minion, age, leader, life, health, max_health, intent, counters }
    }

    /// Its definition.
    pub fn kind(&self) -> EntityKind {
        self.kind
    }

    /// Its side, from 1.
    #[inline]
    pub fn side(&self) -> u32 {
        self.side
    }

    /// Whether the host drives it.
    #[inline]
    pub fn is_player(&self) -> bool {
        self.player
    }

    /// Whether it is a minion.
    pub fn is_minion(&self) -> bool {
        self.minion
    }

    /// The first entity of its side.
    pub fn leader(&self) -> EntityId {
        self.leader
    }

    /// Whether it has not died.
    #[inline]
    pub fn is_alive(&self) -> bool {
        !self.life.dead
    }

    /// Its health.
    pub fn health(&self) -> i32 {
        self.health
    }

    /// The most health that it can have.
    pub fn max_health(&self) -> i32 {
        self.max_health
    }

    /// Which of its definition's intents is next, from 0.
    pub fn intent(&self) -> Option<usize> {
        self.intent.map(|intent| intent as usize)
    }

    /// Its resources and statuses that are not 0, as stored, in the order of the pack.
    pub fn counters(&self) -> impl Iterator<Item = (CounterId, i32)> {
        self.counters.held().map(|held| (held.counter, held.value))
    }

    #[inline(always)]
    pub(crate) fn stored(&self, counter: CounterId) -> i32 {
        match counter {
            CounterId::HEALTH => self.health,
            CounterId::MAX_HEALTH => self.max_health,
            _ => self.counters.get(counter),
        }
    }
}
