//! What a game remembers of its past, where its state does not show it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Age, Audience, Card, CardId, Course, EntityId, Fact, Grant};
use crate::engine::base::{CardKind, CounterId, Id, Paged, TagId, ZoneId};
use crate::engine::model::ParsedTokenSet;

/// No delta mentions it. The ledger keeps it, and an undo or a rollback puts back the earlier one whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// Those that were made, changed or removed while hidden, and that not everyone has seen since.
    pub cards: UnseenCards,
    /// Who knows that a card's destination has been set, if not everyone does.
    pub destinations: BTreeMap<CardId, Audience>,
    pub delays: BTreeMap<Age, UnseenDelay>,
    /// For those who were felled and have yet to die, since their death was cancelled.
    pub blows: BTreeMap<EntityId, Blow>,
    /// The uses and UNTILs that not everyone knows of: who does, and what the others take the fact for.
    pub facts: BTreeMap<Fact, (Audience, i64)>,
    /// By the holder and zone of a pile, and then by player. No list is empty.
    pub sightings: BTreeMap<(Pile, EntityId), Arc<Vec<Sighting>>>,
    pub crossings: BTreeSet<Crossing>,
    /// Those that a crossing names.
    pub pools: BTreeMap<EntityId, Pool>,
    /// The pools of which a card has left the game with nobody seeing it.
    pub thinned: BTreeSet<EntityId>,
    /// For a shared zone that nobody sees: how many of its cards each entity may own, if that is not how many it does.
    pub pots: BTreeMap<ZoneId, BTreeMap<EntityId, u32>>,
}

/// A hidden card has gone from one entity's to another's, seen by none but those two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    pub from: EntityId,
    pub to: EntityId,
    pub giver_sees: bool,
    pub taker_sees: bool,
}

/// What everyone knows of an entity's hidden cards. Those of the shared zones that nobody sees count as the table's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pool {
    /// Its deck list before its first crossing, in order.
    pub had: Arc<[CardKind]>,
    /// How many of its cards have crossed since.
    pub gave: u32,
}

/// An entity's zone. A shared one is the table's.
pub(crate) type Pile = (EntityId, ZoneId);

/// A card that a player has been shown, and knows to be still in its pile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub card: CardId,
    /// As it was then.
    pub look: Arc<Look>,
    /// The player also knows where in the pile.
    pub is_placed: bool,
    /// It is among those of the latest [showing](super::Secrets::is_showing).
    pub is_held_up: bool,
    /// The player does not know whose it is, since it was first shown it in a shared zone that nobody sees.
    pub is_anyones: bool,
}

/// By the cards' numbers. Many may have left the game, and must cost a copy nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct UnseenCards {
    slots: Paged<Option<Arc<Unseen>>>,
    count: usize,
}

/// What those who have not seen a card may take it for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unseen {
    /// In whose [pool](Pool) it is, or was when it left the game.
    pub owner: EntityId,
    pub look: Look,
    /// Who has seen it since it last changed.
    pub seen_by: Audience,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Look {
    /// The card as everyone last knew it, with its counters from the oldest.
    Known { kind: CardKind, counters: Vec<(CounterId, i32)>, script: Option<ParsedTokenSet>, grants: Vec<Grant> },
    /// It was made unseen, and could be any card that has these tags.
    Tagged(Vec<TagId>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct UnseenDelay {
    /// Who saw the card that left it.
    pub seen_by: Audience,
    /// Who knows what it keeps, and who that its script got as far as it.
    pub course: Course,
}

/// The tags and the card of the script that took an entity's last health.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Blow {
    pub tags: Vec<TagId>,
    pub card: Option<CardId>,
    pub seen_by: Audience,
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        self.cards.count == 0 && self.entries() == 0
    }

    /// From the giver to the taker, each with whether it sees the card.
    pub fn add_crossing(&mut self, [from, to]: [EntityId; 2], [giver_sees, taker_sees]: [bool; 2]) {
        self.crossings.insert(Crossing { from, to, giver_sees, taker_sees });
    }

    pub fn add_pool(&mut self, pool: EntityId, mut had: Vec<CardKind>, gave: u32) {
        had.sort_unstable();
        self.pools.insert(pool, Pool { had: had.into(), gave });
    }

    fn entries(&self) -> usize {
        let Self { cards: _, destinations, delays, blows, facts, sightings, crossings, pools, thinned, pots } = self;
        let mixing = crossings.len() + pools.len() + thinned.len() + pots.len();
        destinations.len() + delays.len() + blows.len() + facts.len() + sightings.len() + mixing
    }

    /// Roughly what a copy of it takes, once it has been written to.
    pub fn bytes(&self) -> usize {
        const ENTRY: usize = 64;
        let sightings: usize = self.sightings.values().map(|own| own.len()).sum();
        ENTRY * (self.cards.slots.len().min(256) + self.entries() + sightings)
    }
}

impl UnseenCards {
    pub fn get(&self, card: CardId) -> Option<&Unseen> {
        self.slots.get(card.index())?.as_deref()
    }

    pub fn set(&mut self, card: CardId, unseen: Option<Unseen>) {
        (self.slots.len()..=card.index()).for_each(|_| self.slots.push(None));
        self.count += usize::from(unseen.is_some());
        self.count -= usize::from(std::mem::replace(&mut self.slots[card.index()], unseen.map(Arc::new)).is_some());
    }

    pub fn iter(&self) -> impl Iterator<Item = (CardId, &Unseen)> {
        (0..).map(CardId).zip(self.slots.iter()).filter_map(|(card, unseen)| Some((card, unseen.as_deref()?)))
    }
}

impl PartialEq for UnseenCards {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl UnseenDelay {
    /// Who knows that it waits.
    pub fn known_to(self) -> Audience {
        self.seen_by.and(self.course.way)
    }
}

impl Sighting {
    /// The most that a player keeps in mind of one pile, which bounds the time that a move takes.
    pub const MOST: usize = 128;
}

impl Look {
    pub fn kind(&self) -> Option<CardKind> {
        if let Self::Known { kind, .. } = self { Some(*kind) } else { None }
    }

    pub fn of(card: &Card) -> Self {
        let (counters, script) = (card.counters.by_age().to_vec(), card.own_script().cloned());
        Self::Known { kind: card.kind(), counters, script, grants: card.grants().to_vec() }
    }
}
