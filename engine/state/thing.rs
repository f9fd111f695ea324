//! How the entities and cards of one game are numbered.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::base::{Id, ids};

ids! {
    /// An entity of one game. Entities are numbered in the order they entered.
    pub EntityId;
    /// A card of one game.
    pub CardId;
}

/// An entity or a card: something that has counters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    /// An entity.
    Entity(EntityId),
    /// A card.
    Card(CardId),
}

impl EntityId {
    /// Its place in the order of entry, from 0.
    pub fn number(self) -> usize {
        self.index()
    }
}

impl CardId {
    /// Its place in the order that cards were made, from 0.
    pub fn number(self) -> usize {
        self.index()
    }
}

impl Thing {
    /// The entity, if it is one.
    #[inline]
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }

    /// The card, if it is one.
    #[inline]
    pub fn card(self) -> Option<CardId> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }
}

impl From<EntityId> for Thing {
    #[inline]
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl From<CardId> for Thing {
    #[inline]
    fn from(card: CardId) -> Self {
        Self::Card(card)
    }
}

/// Stored answers name entities and cards by their numbers.
macro_rules! stored_as_numbers {
    ($($id:ident),*) => {$(
        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(to)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                u32::deserialize(from).map(Self)
            }
        }
    )*};
}

stored_as_numbers!(EntityId, CardId);
