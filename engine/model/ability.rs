//! Abilities, and what they have in common with cards and triggers.

use std::collections::BTreeSet;

use super::{About, Cost, Origin};
use crate::engine::base::{CounterId, HookId, ScriptId, ZoneId};
use crate::engine::language::Window;

#[derive(Clone, Debug)]
pub(crate) struct Ability {
    pub about: About,
    /// Its id, folded. Abilities of several definitions may have the same.
    pub key: Box<str>,
    /// Its `FormerIds`, folded.
    pub former_keys: BTreeSet<Box<str>>,
    /// The card, entity, status or rule that has it.
    pub origin: Origin,
    /// Where the card that it concerns must be.
    pub within: Vec<ZoneId>,
    pub cost: Vec<(CounterId, Cost)>,
    pub leader_pays: bool,
    pub script: ScriptId,
    pub usage: Usage,
    pub quota: Quota,
}

/// When a card or an ability can be used, and what it takes besides its cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub pay: Option<ScriptId>,
    /// Its `Response`, as a trigger for each window. No game attaches these. Only one that is shown has a script.
    pub response: Vec<HookId>,
    /// The windows in which its own script may run.
    pub windows: Vec<Window>,
    pub only_responds: bool,
}

/// `PerTurn` and `PerGame`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Quota {
    pub per_turn: Option<u32>,
    pub per_game: Option<u32>,
}

impl Ability {
    /// Whether a card that holds it can use it from that zone.
    pub fn works_in(&self, zone: ZoneId) -> bool {
        self.within.is_empty() || self.within.contains(&zone)
    }
}

impl Usage {
    /// Whether its response is shown, and not played.
    pub fn is_shown(&self) -> bool {
        !self.response.is_empty() && self.windows.is_empty()
    }
}
