//! Everything that a game is between actions, as plain data, and the changes that alter it.

mod apply;
mod card;
mod change;
mod counters;
mod data;
mod delay;
mod delta;
mod entity;
mod fact;
mod field;
mod generator;
mod handles;
mod keeping;
mod key;
mod ledger;
mod listeners;
mod memory;
mod order;
mod piles;
mod sight;
mod soundness;
mod thing;

use std::sync::Arc;

pub use card::{Card, Face, Spot, Whereabouts};
pub(crate) use card::{Grant, OwnEffects};
pub use change::{Age, Cause, Change, ChangeKind, Granted};
pub(crate) use counters::Counters;
pub use data::DataChange;
pub(crate) use data::OwnData;
pub(crate) use delay::Delay;
pub use delay::Delayed;
pub use delta::{GameStateDelta, Mismatch};
pub use entity::{Arrival, Entity, Life};
pub use fact::{Fact, Limited};
pub(crate) use fact::{Facts, with_facts};
pub use field::FieldChange;
pub(crate) use field::with_fields;
pub(crate) use generator::{Generator, Ways, pick_with};
pub(crate) use handles::{Handles, Held};
pub use keeping::Kept;
pub(crate) use keeping::{Brought, Keeping, KeptCard, KeptEntity, Owed, Record, set_in};
pub(crate) use key::key_number;
pub(crate) use ledger::{Keeper, Ledger, Remembered};
pub(crate) use listeners::{Listener, Listeners};
pub(crate) use memory::{Blow, Look, Memory, Pile, Sighting, Unseen, UnseenDelay};
pub(crate) use sight::{Audience, Course, Secret, Secrets};
pub(crate) use soundness::Flaw;
pub use thing::{CardId, EntityId, Thing};

use self::piles::Piles;
use crate::engine::base::{CounterId, Id, LinkId, Paged, ZoneId, clone_reusing};
use crate::engine::model::Pack;

/// The entities, cards, turn and generator of a game. A game changes its own, and a host can change a copy with a
/// [`GameStateDelta`].
#[derive(Debug, PartialEq, Eq)]
pub struct GameState {
    pub(crate) entities: Vec<Entity>,
    /// With those that have left the game, of which there may be many.
    pub(crate) cards: Paged<Card>,
    pub(crate) piles: Piles,
    /// Oldest first.
    pub(crate) delays: Vec<Arc<Delay>>,
    pub(crate) turn: Turn,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) generator: Generator,
    /// The age of the next thing to attach its listeners.
    pub(crate) clock: Age,
    pub(crate) facts: Facts,
    /// How many entities are dead.
    pub(crate) dead: u32,
    pub(crate) keeping: Keeping,
    pub(crate) data: OwnData,
}

clone_reusing!(GameState {
    entities,
    cards,
    piles,
    delays,
    turn,
    outcome,
    generator,
    clock,
    facts,
    dead,
    keeping,
    data
});

/// Whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// From 1; it is 0 until the encounter starts, and between fights.
    pub round: u32,
    /// Nobody's, while a round starts or ends.
    pub entity: Option<EntityId>,
}

/// How an encounter ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Outcome {
    /// That side alone is left, or WIN has named it, or it has the best score.
    #[cfg_attr(feature = "schema", schemars(title = "Won(side)"))]
    Won(u32),
    /// No side is left, or several have won, or the game has ended with no best score.
    Draw,
    /// LOSE has put out the only side.
    Defeat,
}

impl GameState {
    /// `table` is the number that the table is about to enter with, if the game will have one.
    pub(crate) fn new(pack: &Pack, table: Option<EntityId>, seed: u64) -> Self {
        let (entities, cards, delays, turn, outcome, facts, keeping, data) = Default::default();
        let (piles, generator) = (Piles::new(pack, table), Generator::new(seed));
        Self {
            entities,
            cards,
            piles,
            delays,
            turn,
            outcome,
            generator,
            clock: Age::FIRST,
            facts,
            dead: 0,
            keeping,
            data,
        }
    }

    /// The entity that holds what is shared, if the content has any use for one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn table(&self) -> Option<EntityId> {
        self.piles.table()
    }

    /// A fact's number.
    pub fn fact(&self, fact: Fact) -> i64 {
        self.facts.get(fact)
    }

    /// The members of an entity's or a card's link, in their order.
    pub fn linked(&self, holder: impl Into<Thing>, link: LinkId) -> Vec<Thing> {
        let mut members = self.facts.linked(holder.into(), link);
        members.retain(|&member| member.entity().is_some() || self.is_present(member));
        members
    }

    /// Who holds a counter that is named of `holder`: the table, if it is shared.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn holder_of<T: From<EntityId>>(&self, pack: &Pack, holder: T, counter: CounterId) -> T {
        match self.table() {
            Some(table) if pack.counters.get(counter).is_some_and(|it| it.shared) => table.into(),
            _ => holder,
        }
    }

    /// What a holder has of its definition's triggers, modifiers or abilities.
    #[inline]
    pub(crate) fn unless_silenced<'a, T>(&self, holder: impl Into<Thing>, own: &'a [T]) -> &'a [T] {
        if self.facts.holds(Fact::Silenced { holder: holder.into() }) { &[] } else { own }
    }

    /// The most health that an entity can have, with the modifiers as they were when health last followed them.
    #[inline]
    pub(crate) fn health_cap(&self, entity: EntityId) -> i32 {
        let share = self.facts.get(Fact::Share { entity });
        share.saturating_add(self[entity].max_health.into()).clamp((share != 0).into(), i32::MAX.into()) as i32
    }

    /// Every entity, living or dead, in the order they entered. The [table](GameState::table) is among them.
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn card(&self, id: CardId) -> Option<&Card> {
        self.cards.get(id.index())
    }

    /// The cards in an entity's zone, top first. A minion's zones are its leader's, and a shared zone is the table's.
    #[inline]
    pub fn zone(&self, entity: EntityId, zone: ZoneId) -> &[CardId] {
        if self.has(entity.into()) { self.piles.get(self.keeper(entity), zone) } else { &[] }
    }

    /// An entity's own zones that hold cards, each top first. A minion has none, and only the table has shared ones.
    pub fn zones(&self, entity: EntityId) -> impl Iterator<Item = (ZoneId, &[CardId])> {
        self.piles.of(entity)
    }

    /// A counter as it is stored. [`Game::counter`](crate::Game::counter) reads it with its modifiers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn stored(&self, holder: impl Into<Thing>, counter: CounterId) -> i32 {
        match holder.into() {
            Thing::Entity(entity) if let Some(entity) = self.entity(entity) => entity.stored(counter),
            Thing::Card(card) if let Some(card) = self.card(card) => card.counters.get(counter),
            Thing::Entity(_) | Thing::Card(_) => 0,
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is_present(&self, thing: Thing) -> bool {
        match thing {
            Thing::Entity(entity) => self.has(thing) && self[entity].is_alive(),
            Thing::Card(card) => self.card(card).is_some_and(|card| !matches!(card.whereabouts, Whereabouts::Gone)),
        }
    }

    /// Whether it is a living entity that damage and healing can act on.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn has_health(&self, pack: &Pack, entity: EntityId) -> bool {
        self.is_present(entity.into()) && (self[entity].health > 0 || pack.entities[self[entity].kind].has_health)
    }

    /// Whether an entity can join that side: it is not the table's, and LOSE has not put it out.
    #[inline]
    pub(crate) fn takes_newcomers(&self, side: u32) -> bool {
        side != Entity::NO_SIDE && !self.facts.holds(Fact::Lost { side })
    }

    /// Whether the game has ever had it.
    #[inline]
    pub(crate) fn has(&self, thing: Thing) -> bool {
        match thing {
            Thing::Entity(entity) => entity.index() < self.entities.len(),
            Thing::Card(card) => self.card(card).is_some(),
        }
    }

    /// Whose zones an entity uses: a minion its leader's, and any other its own.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn keeper(&self, entity: EntityId) -> EntityId {
        if self[entity].minion { self[entity].leader } else { entity }
    }

    /// Whose turns an entity hears as its own: a minion without intents has its leader's.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn turn_taker(&self, pack: &Pack, entity: EntityId) -> EntityId {
        let it = &self[entity];
        if it.minion && pack.entities[it.kind].intents.is_empty() { it.leader } else { entity }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn spot(&self, card: CardId) -> Spot {
        let Card { owner, whereabouts, .. } = self[card];
        let Whereabouts::In(zone) = whereabouts else { return Spot { owner, whereabouts, depth: 0 } };
        let depth = self.piles.get(owner, zone).iter().position(|&it| it == card);
        Spot { owner, whereabouts, depth: depth.unwrap_or(0) as u32 }
    }

    /// All but an entity's health.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn counters(&self, holder: Thing) -> &Counters {
        match holder {
            Thing::Entity(entity) => &self[entity].counters,
            Thing::Card(card) => &self[card].counters,
        }
    }

    /// The age of a status, if the holder has it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn age(&self, holder: Thing, status: CounterId) -> Age {
        self.counters(holder).find(status).1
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn index(&self, id: CardId) -> &Card {
        &self.cards[id.index()]
    }
}
