//! Everything that a game is between actions, as plain data, and the changes that alter it.

mod apply;
mod card;
mod change;
mod counters;
mod delta;
mod entity;
mod generator;

use std::sync::Arc;

pub(crate) use card::Grant;
pub use card::{Card, Face, Spot, Whereabouts};
pub(crate) use change::Delay;
pub use change::{Age, Cause, Change, ChangeKind, Delayed, Granted};
pub(crate) use counters::Counters;
pub use delta::{GameStateDelta, Mismatch};
pub use entity::{Arrival, Entity, Life};
pub(crate) use generator::Generator;

use crate::engine::base::{CounterId, Id, ZoneId, clone_reusing, ids};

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

/// The entities, cards, turn and generator of a game. Only a [`GameStateDelta`] changes it.
#[derive(Debug, PartialEq, Eq)]
pub struct GameState {
    pub(crate) entities: Vec<Entity>,
    pub(crate) cards: Vec<Card>,
    /// Oldest first.
    pub(crate) delays: Vec<Arc<Delay>>,
    pub(crate) turn: Turn,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) generator: Generator,
    /// The age of the next thing to attach its listeners.
    pub(crate) clock: Age,
}

clone_reusing!(GameState { entities, cards, delays, turn, outcome, generator, clock });

/// Whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// From 1; it is 0 until the encounter starts.
    pub round: u32,
    /// Nobody's, while a round starts or ends.
    pub entity: Option<EntityId>,
}

/// How an encounter ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// That side alone is left.
    Won(u32),
    /// No side is left, or the round limit has passed.
    Draw,
}

impl GameState {
    pub(crate) fn new(seed: u64) -> Self {
        let (entities, cards, delays, turn, outcome) = Default::default();
        Self { entities, cards, delays, turn, outcome, generator: Generator::new(seed), clock: Age::FIRST }
    }

    /// Every entity, living or dead, in the order they entered.
    pub fn entities(&self) -> impl DoubleEndedIterator<Item = (EntityId, &Entity)> + ExactSizeIterator + Clone {
        self.entities.iter().enumerate().map(|(index, entity)| (EntityId::at(index), entity))
    }

    /// Every card that has been made, whether or not it is still in the game.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = (CardId, &Card)> + ExactSizeIterator + Clone {
        self.cards.iter().enumerate().map(|(index, card)| (CardId::at(index), card))
    }

    /// An entity, if the game has one of that number.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id.index())
    }

    /// A card, if the game has one of that number.
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.cards.get(id.index())
    }

    /// The cards in an entity's zone, top first. A minion's zones are its leader's.
    #[inline]
    pub fn zone(&self, entity: EntityId, zone: ZoneId) -> &[CardId] {
        self.entity(entity).map_or(&[], |entity| self[entity.keeper].pile(zone))
    }

    /// A counter as it is stored. [`Game::counter`](crate::Game::counter) reads it with its modifiers.
    #[inline]
    pub fn stored(&self, holder: impl Into<Thing>, counter: CounterId) -> i32 {
        match holder.into() {
            Thing::Entity(entity) => self.entity(entity).map_or(0, |entity| entity.stored(counter)),
            Thing::Card(card) => self.card(card).map_or(0, |card| card.counters.get(counter)),
        }
    }

    /// The round, and whose turn it is.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// How the encounter ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The entity itself, or a card's owner.
    #[inline]
    pub(crate) fn owner(&self, thing: Thing) -> EntityId {
        match thing {
            Thing::Entity(entity) => entity,
            Thing::Card(card) => self[card].owner,
        }
    }

    /// Whether commands can act on it: a living entity, or a card that is in the game.
    #[inline]
    pub(crate) fn is_present(&self, thing: Thing) -> bool {
        match thing {
            Thing::Entity(entity) => self.entity(entity).is_some_and(Entity::is_alive),
            Thing::Card(card) => self.card(card).is_some_and(|card| card.whereabouts != Whereabouts::Gone),
        }
    }

    /// The age of a status, if the holder has it.
    #[inline]
    pub(crate) fn age(&self, holder: Thing, status: CounterId) -> Age {
        match holder {
            Thing::Entity(entity) => self[entity].counters.age(status),
            Thing::Card(card) => self[card].counters.age(status),
        }
    }

    pub(crate) fn delay(&self, age: Age) -> Option<&Arc<Delay>> {
        self.delays.binary_search_by_key(&age, |delay| delay.age).ok().map(|index| &self.delays[index])
    }
}

/// # Panics
/// If the game has nothing of that number, as when its making has been undone.
/// [`GameState::entity`] does not.
impl std::ops::Index<EntityId> for GameState {
    type Output = Entity;
    #[inline]
    fn index(&self, id: EntityId) -> &Entity {
        &self.entities[id.index()]
    }
}

/// # Panics
/// If the game has nothing of that number, as when its making has been undone.
/// [`GameState::card`] does not.
impl std::ops::Index<CardId> for GameState {
    type Output = Card;
    #[inline]
    fn index(&self, id: CardId) -> &Card {
        &self.cards[id.index()]
    }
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
