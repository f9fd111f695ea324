//! Tells whether a game stands as it did before.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;

use super::Game;
use crate::engine::base::ZoneId;
use crate::engine::state::{Counters, EntityId};

impl Game {
    /// A number that is the same after actions that have changed nothing, or have undone one another.
    ///
    /// Cards that the viewer cannot see are only counted, so it is the same in all of that viewer's
    /// [imagined](Game::imagine) games. Hidden counters and data do count, so a bot asks it only of those.
    pub fn position_hash(&self, viewer: EntityId) -> u64 {
        let state = self.state();
        let entities = state.entities().map(|(id, it)| {
            let zones = state.zones(id).map(|(zone, cards)| {
                let seen = (0u32..).zip(cards).filter(|(_, card)| self.can_see(viewer, **card));
                let seen = seen.map(|(place, &card)| {
                    let (place, card) = ((zone != ZoneId::HAND).then_some(place), &state[card]);
                    hash((place, card.kind(), card.grants().len(), counters(&card.counters)))
                });
                hash((zone, cards.len(), sum(seen)))
            });
            let stands = (it.kind(), it.side(), it.is_alive(), it.health, it.max_health, it.intent);
            hash((id, stands, counters(&it.counters), sum(zones)))
        });
        let (turn, facts) = ((state.turn.round, state.turn.entity), sum(state.facts.iter().map(hash)));
        hash((sum(entities), facts, turn, self.outcome(), state.delays.len(), state.data()))
    }
}

fn counters(counters: &Counters) -> u64 {
    sum(counters.held().map(|held| hash((held.counter, held.value))))
}

/// It is the same in any order.
fn sum(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

/// FNV is nearly linear in its last bytes, so without the mixing one counter's gain could cancel another's loss.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = FnvHasher::default();
    value.hash(&mut hasher);
    let hash = hasher.finish();
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
}
