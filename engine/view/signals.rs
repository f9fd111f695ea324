//! What a viewer must still be told when a whole view takes the place of its deltas.

use super::{Cause, Change, Delta};

/// The signals and the revealed cards of some deltas, as far as they fit in so many bytes, and the count of the rest.
#[derive(Clone, Debug)]
pub struct Signals {
    kept: Delta,
    room: usize,
    missed: u64,
}

impl Signals {
    /// None yet, with room for that many [bytes](Delta::bytes).
    pub fn within(bytes: usize) -> Self {
        Self { kept: Delta::default(), room: bytes, missed: 0 }
    }

    /// Takes in those of a later delta.
    pub fn add(&mut self, delta: &Delta) {
        for effect in &delta.effects {
            for change in &effect.changes {
                if let Change::Signal(..) | Change::Revealed(..) = change {
                    self.add_one(|| Some((effect.by.clone(), effect.undoes, change.clone())));
                } else if let Change::Missed(count) = change {
                    self.missed = self.missed.saturating_add(*count);
                }
            }
        }
    }

    /// Once one is missed, so are all after it, and those are not even made.
    pub(super) fn add_one(&mut self, signal: impl FnOnce() -> Option<(Cause, bool, Change)>) {
        match (self.missed == 0).then(signal).flatten() {
            Some((by, undoes, signal)) if signal.bytes() <= self.room => {
                self.room -= signal.bytes();
                self.kept.push(by, undoes, signal);
            }
            _ => self.missed = self.missed.saturating_add(1),
        }
    }

    /// Those that were kept, and then [`Change::Missed`] if any were not.
    pub fn into_delta(mut self) -> Delta {
        if self.missed > 0 {
            self.kept.push(Cause::GAME, false, Change::Missed(self.missed));
        }
        self.kept
    }
}
