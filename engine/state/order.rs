//! The orders that entities stand in: of turns, of a row, and of their deaths.

use super::{Entity, EntityId, Fact, GameState};
use crate::engine::base::Id;

impl GameState {
    /// Whether turn order runs from the last entity to the first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_reversed(&self) -> bool {
        self.facts.holds(Fact::Reversed)
    }

    /// Every entity once, going round in turn order or against it: from the one after `start`, to `start` itself.
    /// With none, or with the table, it begins with the first in that order.
    pub(crate) fn round_from(&self, start: Option<EntityId>, is_against: bool) -> impl Iterator<Item = EntityId> {
        let (count, is_backwards) = (self.entities.len(), self.is_reversed() != is_against);
        let start = start.filter(|&start| !self[start].is_table()).map(Id::index);
        let start = start.unwrap_or(if is_backwards { 0 } else { count.saturating_sub(1) });
        (1..=count).map(move |step| EntityId::at((start + if is_backwards { count - step } else { step }) % count))
    }

    /// The living players, in that same order.
    pub(crate) fn players_from(&self, start: Option<EntityId>, is_against: bool) -> impl Iterator<Item = EntityId> {
        self.round_from(start, is_against).filter(|&it| self[it].is_player() && self[it].is_alive())
    }

    /// A side's living minions, from the first in their row.
    pub fn row(&self, side: u32) -> Vec<EntityId> {
        let is_in_it = |it: &Entity| it.side == side && it.minion && it.is_alive();
        let mut row: Vec<_> = self.entities().filter(|(_, it)| is_in_it(it)).map(|(id, _)| id).collect();
        row.sort_by_cached_key(|&minion| self.row_key(minion));
        row
    }

    /// A row is in the order of these. Minions only ever swap theirs, so a newcomer's is the highest.
    pub(crate) fn row_key(&self, entity: EntityId) -> i64 {
        self.facts.get(Fact::Row { entity }).saturating_add(entity.0.into())
    }

    /// The dead, in the order in which they died.
    pub fn fallen(&self) -> Vec<EntityId> {
        let mut dead: Vec<_> = self.entities().filter(|(_, it)| !it.is_alive()).map(|(id, _)| id).collect();
        dead.sort_by_key(|&entity| self[entity].fell);
        dead
    }
}
