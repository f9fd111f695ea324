//! One instance of a card definition.

use super::counters::Counters;
use super::{Age, EntityId};
use crate::engine::base::{CardKind, CounterId, ZoneId, clone_reusing};
use crate::engine::model::{ParsedTokenSet, ScriptRef};

/// One instance of a card definition.
#[derive(Debug, PartialEq, Eq)]
pub struct Card {
    pub(crate) face: Face,
    pub(crate) owner: EntityId,
    pub(crate) whereabouts: Whereabouts,
    pub(crate) x: i32,
    pub(crate) destination: Option<ZoneId>,
    pub(crate) counters: Counters,
    /// Most cards have none, and are cheaper to clone for it.
    pub(crate) own_effects: Option<Box<OwnEffects>>,
}

clone_reusing!(Card { face, owner, whereabouts, x, destination, counters, own_effects });

/// What one card does besides, or in place of, its definition's script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnEffects {
    pub script: Option<ParsedTokenSet>,
    pub grants: Vec<Grant>,
}

/// The body of a GRANT.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grant {
    pub script: ScriptRef,
    /// The GRANT's own node.
    pub node: u32,
}

/// What a card is, from when it is made or transformed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Face {
    /// Its definition.
    pub kind: CardKind,
    pub(crate) age: Age,
}

/// Where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Whereabouts {
    /// In that zone of its owner.
    In(ZoneId),
    /// Newly made, and in no zone.
    Loose,
    /// Out of the game.
    Gone,
}

/// A card's exact place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spot {
    /// Whose card it is.
    pub owner: EntityId,
    /// Its zone.
    pub whereabouts: Whereabouts,
    /// How many cards lie above it in its zone.
    pub depth: u32,
}

impl Card {
    /// In no zone, and with no counter yet.
    pub(crate) fn new(face: Face, owner: EntityId) -> Self {
        let (x, destination, counters, own_effects) = Default::default();
        Self { face, owner, whereabouts: Whereabouts::Loose, x, destination, counters, own_effects }
    }

    /// Its definition.
    #[inline]
    pub fn kind(&self) -> CardKind {
        self.face.kind
    }

    /// Whose card it is.
    pub fn owner(&self) -> EntityId {
        self.owner
    }

    /// Where it is.
    pub fn whereabouts(&self) -> Whereabouts {
        self.whereabouts
    }

    /// Its zone, if it is in one.
    #[inline]
    pub fn zone(&self) -> Option<ZoneId> {
        self.whereabouts.zone()
    }

    /// Its own resources and statuses that are not 0, as stored.
    pub fn counters(&self) -> impl Iterator<Item = (CounterId, i32)> {
        self.counters.held().map(|held| (held.counter, held.value))
    }

    /// The script that the host gave it in place of its definition's.
    #[inline]
    pub fn own_script(&self) -> Option<&ParsedTokenSet> {
        self.own_effects.as_ref()?.script.as_ref()
    }

    #[inline]
    pub(crate) fn grants(&self) -> &[Grant] {
        self.own_effects.as_ref().map_or(&[], |own_effects| &own_effects.grants)
    }

    pub(crate) fn edit_own_effects(&mut self, edit: impl FnOnce(&mut OwnEffects)) {
        edit(self.own_effects.get_or_insert_default());
        self.own_effects.take_if(|own_effects| own_effects.script.is_none() && own_effects.grants.is_empty());
    }
}

impl Whereabouts {
    /// The zone, if it is one.
    #[inline]
    pub fn zone(self) -> Option<ZoneId> {
        if let Self::In(zone) = self { Some(zone) } else { None }
    }
}
