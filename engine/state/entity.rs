//! A player, a foe or a minion.

use super::counters::Counters;
use super::{Age, CardId, EntityId};
use crate::engine::base::{CounterId, EntityKind, clone_reusing};
use crate::engine::language::Holders;
use crate::engine::model::{Pack, RuleDef};

/// A player, a foe or a minion.
#[derive(Debug, Eq)]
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
    /// Its place among the dead, from 1. It follows from each death, so no change says it then.
    pub(crate) fell: u32,
    /// The card whose script summoned it, which is that of its arrival's cause.
    pub(crate) card: Option<CardId>,
    pub(crate) counters: Counters,
}

clone_reusing!(Entity {
    kind,
    side,
    player,
    minion,
    age,
    leader,
    life,
    health,
    max_health,
    intent,
    fell,
    card,
    counters
});

/// It leaves out which card summoned it and its place among the dead, which follow from the changes that led here.
/// So a save that does not hold them still opens as the state that it was made from.
impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        let plain = |&Self { kind, side, player, minion, age, leader, life, health, max_health, intent, .. }: &Self| {
            (kind, side, player, minion, age, leader, life, health, max_health, intent)
        };
        plain(self) == plain(other) && self.counters == other.counters
    }
}

/// What an entity is when it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// Its definition.
    pub kind: EntityKind,
    /// Its side, from 1. The table has 0.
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

impl Arrival {
    /// As its definition says, and with no age yet.
    pub(crate) fn of(pack: &Pack, kind: EntityKind, side: u32) -> Self {
        let defined = &pack.entities[kind];
        Self { kind, side, player: defined.player, minion: defined.minion, age: Age::NONE }
    }
}

impl Entity {
    /// The table's.
    pub(crate) const NO_SIDE: u32 = 0;

    /// With no health, counter or intent yet.
    pub(crate) fn new(Arrival { kind, side, player, minion, age }: Arrival, leader: EntityId) -> Self {
        let (life, health, max_health, intent, fell, card, counters) = Default::default();
        Self { kind, side, player, minion, age, leader, life, health, max_health, intent, fell, card, counters }
    }

    /// Its definition.
    pub fn kind(&self) -> EntityKind {
        self.kind
    }

    /// Whether it is the table, which is on no side, and has no health and no turn.
    #[inline]
    pub fn is_table(&self) -> bool {
        self.side == Self::NO_SIDE
    }

    /// The card whose script summoned it, if one did. It may have left the game since.
    pub fn summoned_by(&self) -> Option<CardId> {
        self.card
    }

    /// Its side, from 1. The table has 0.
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

    /// Its MAXHEALTH as stored. [`Game::counter`](crate::Game::counter) reads that with its modifiers.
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

    pub(crate) fn holds(&self, rule: &RuleDef) -> bool {
        match rule.holders {
            Holders::Everyone => !self.is_table(),
            Holders::Players => self.player,
            Holders::Minions => self.minion,
            Holders::Game => self.is_table(),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn stored(&self, counter: CounterId) -> i32 {
        match counter {
            CounterId::HEALTH => self.health,
            CounterId::MAX_HEALTH => self.max_health,
            _ => self.counters.get(counter),
        }
    }
}
