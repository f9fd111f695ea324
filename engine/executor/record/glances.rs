//! What a preview's run has looked at. It goes on past a draw or a shuffle only until something looks at what that has
//! left open.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::state::{CardId, EntityId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Glance {
    /// What a card is.
    Card(CardId),
    /// Only where it lies, or whose it is.
    Place(CardId),
    Intent(EntityId),
    /// A value, through the modifiers of the topic with that key.
    Modified(u32),
    /// A game's own Rust has had the whole state before it.
    State,
}

/// Only a preview's machine has these.
#[derive(Debug)]
pub(crate) struct Glances {
    /// An expression cannot write to its machine.
    log: Mutex<Log>,
    /// Those whose intents are picked as chance has it. Any other's pick is left open, which saves trying each.
    pub followed: BTreeSet<EntityId>,
}

/// Each with the length of the journal at the time.
#[derive(Debug, Default)]
pub(crate) struct Log {
    /// The latest of each.
    pub glances: BTreeMap<Glance, usize>,
    /// The picks that have been left open.
    pub picks: Vec<(EntityId, usize)>,
}

impl Glances {
    pub fn following(followed: BTreeSet<EntityId>) -> Self {
        Self { log: Mutex::default(), followed }
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
