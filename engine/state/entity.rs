//! A player, a foe or a minion.

use super::counters::Counters;
use super::{Age, CardId, EntityId};
use crate::engine::base::{CounterId, EntityKind, Id, ZoneId, clone_reusing};

/// A player, a foe or a minion.
#[derive(Debug)]
pub struct Entity {
    pub(crate) arrival: Arrival,
    pub(crate) leader: EntityId,
    /// Whose zones it uses: its leader for a minion, and otherwise itself.
    pub(crate) keeper: EntityId,
    pub(crate) life: Life,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    pub(crate) intent: Option<u32>,
    pub(crate) counters: Counters,
    /// By zone, as far as the last one that has ever held a card.
    pub(crate) piles: Vec<Vec<CardId>>,
}

clone_reusing!(Entity { arrival, leader, keeper, life, health, max_health, intent, counters, piles });

/// What an entity is, from when it enters.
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
    /// Its definition.
    pub fn kind(&self) -> EntityKind {
        self.arrival.kind
    }

    /// Its side, from 1.
    #[inline]
    pub fn side(&self) -> u32 {
        self.arrival.side
    }

    /// Whether the host drives it.
    #[inline]
    pub fn is_player(&self) -> bool {
        self.arrival.player
    }

    /// Whether it is a minion.
    pub fn is_minion(&self) -> bool {
        self.arrival.minion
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
        self.counters.held().iter().map(|held| (held.counter, held.value))
    }

    /// Its zones that hold cards, each top first. A minion has none of its own.
    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &[CardId])> {
        self.piles
            .iter()
            .enumerate()
            .filter(|(_, pile)| !pile.is_empty())
            .map(|(zone, pile)| (ZoneId::at(zone), &pile[..]))
    }

    #[inline(always)]
    pub(crate) fn stored(&self, counter: CounterId) -> i32 {
        match counter {
            CounterId::HEALTH => self.health,
            CounterId::MAX_HEALTH => self.max_health,
            _ => self.counters.get(counter),
        }
    }

    #[inline]
    pub(crate) fn pile(&self, zone: ZoneId) -> &[CardId] {
        self.piles.get(zone.index()).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(crate) fn pile_mut(&mut self, zone: ZoneId) -> &mut Vec<CardId> {
        if self.piles.len() <= zone.index() {
            self.add_piles(zone);
        }
        &mut self.piles[zone.index()]
    }

    #[cold]
    fn add_piles(&mut self, last: ZoneId) {
        self.piles.resize_with(last.max(ZoneId::PLAY).index() + 1, Vec::new);
    }
}

/// A zone that has been emptied equals one that never held a card.
impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.arrival, it.leader, it.keeper, it.life, it.health, it.max_health, it.intent);
        plain(self) == plain(other) && self.counters == other.counters && self.zones().eq(other.zones())
    }
}

impl Eq for Entity {}
