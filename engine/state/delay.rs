//! The rest of a scope, put off until a window opens.

use std::sync::Arc;

use super::{Age, CardId, EntityId, Thing};
use crate::engine::base::{CounterId, Fraction, TagId};
use crate::engine::language::Window;
use crate::engine::model::{Origin, ScriptRef};

/// A DELAY that waits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delayed(pub(crate) Arc<Delay>);

/// The body of a DELAY, with what it keeps from the run that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Delay {
    pub age: Age,
    pub holder: EntityId,
    pub window: Window,
    pub script: ScriptRef,
    /// The DELAY's own node.
    pub node: u32,
    pub origin: Origin,
    pub this: Option<CardId>,
    pub status: Option<(Thing, CounterId)>,
    /// `None` where the window will supply it.
    pub target: Option<Vec<Thing>>,
    pub selection: Option<Vec<Thing>>,
    /// Those of an AS.
    pub tags: Option<Vec<TagId>>,
    pub lets: Vec<Fraction>,
    /// The members of each of its script's [groups](crate::engine::model::Script::groups), whose `lets` are 0.
    pub groups: Vec<Vec<Thing>>,
    pub x: i32,
}

impl Delay {
    /// The cards that it keeps in the game.
    pub fn cards(&self) -> impl Iterator<Item = CardId> {
        self.other_cards().chain(self.this)
    }

    /// Those besides its own.
    pub fn other_cards(&self) -> impl Iterator<Item = CardId> {
        let kept = self.selection.iter().chain(&self.groups).flatten().filter_map(|thing| thing.card());
        kept.filter(|&card| Some(card) != self.this)
    }

    /// Whether it keeps more than its own card of what its script has worked out.
    pub fn keeps_values(&self) -> bool {
        let is_own_card = |cards: &[Thing]| cards == self.this.map(Thing::Card).as_slice();
        !self.lets.is_empty() || self.target.is_some() || !self.selection.as_deref().is_none_or(is_own_card)
    }

    /// One for itself, and one for each thing that it remembers.
    pub fn size(&self) -> usize {
        let things =
            [&self.target, &self.selection].into_iter().flatten().chain(&self.groups).map(Vec::len).sum::<usize>();
        1 + things + self.lets.len() + self.tags.as_ref().map_or(0, Vec::len)
    }
}

impl Delayed {
    /// Whose window it waits for.
    pub fn holder(&self) -> EntityId {
        self.0.holder
    }

    /// The window that it waits for.
    pub fn window(&self) -> Window {
        self.0.window
    }
}
