//! What entities will take to their next fight, as it is stored.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::error::{At, Loaded, each, ensure};
use super::header::LARGEST_EXACT;
use super::reader::SaveReader;
use super::stored::{self, Body, Script, records};
use super::writer::SaveWriter;
use crate::engine::base::name::fold;
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::game::check_key;
use crate::engine::state::{self, CardId, EntityId, GameState, Keeping, Record};

records! {
    #[derive(Default)]
    Brought {
        ;
        entities: Vec<Entity>,
        /// Each with its `Id`.
        cards: Vec<(u32, Card)>,
    }
    Entity {
        ;
        counters: Counters,
        keys: u64,
    }
    Card {
        kind: String;
        owner: u32,
        /// Unless it is the deck.
        zone: Option<String>,
        /// It is in no next fight.
        removed: bool,
        key: Option<String>,
        counters: Counters,
        script: Option<Script>,
        grants: Vec<Body>,
        set_aside: bool,
    }
}

/// A list, since statuses attach in this order, and other programs may sort a map.
pub(super) type Counters = Vec<(String, i32)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Kept {
    Entity(Entity),
    Card(Box<Card>),
}

impl SaveWriter<'_> {
    /// It is left out while everyone has just what it brought.
    pub fn brought(self, state: &GameState) -> Option<Brought> {
        let Some(brought) = state.keeping.brought() else { return Some(Brought::default()) };
        (*brought != state::Brought::as_in(state)).then(|| Brought {
            entities: brought.entities.iter().map(|it| self.kept_entity(it)).collect(),
            cards: brought.cards.iter().map(|(card, it)| (card.0, self.kept_card(it))).collect(),
        })
    }

    pub fn kept(self, kept: &state::Kept) -> Kept {
        match &*kept.0 {
            Record::Entity(it) => Kept::Entity(self.kept_entity(it)),
            Record::Card(it) => Kept::Card(Box::new(self.kept_card(it))),
        }
    }

    pub fn counters(self, counters: &[(CounterId, i32)]) -> Counters {
        counters.iter().map(|&(counter, value)| (self.id(counter), value)).collect()
    }

    fn kept_entity(self, it: &state::KeptEntity) -> Entity {
        Entity { counters: self.counters(&it.counters), keys: it.keys }
    }

    fn kept_card(self, it: &state::KeptCard) -> Card {
        Card {
            kind: self.id(it.kind),
            owner: it.owner.0,
            zone: it.zone.filter(|&zone| zone != ZoneId::DECK).map(|zone| self.id(zone)),
            removed: it.zone.is_none(),
            key: it.key.as_deref().map(str::to_owned),
            counters: self.counters(&it.counters),
            script: it.script.as_ref().map(|script| self.script(script)),
            grants: it.grants.iter().map(|grant| self.grant(grant)).collect(),
            set_aside: it.is_set_aside,
        }
    }
}

impl SaveReader {
    /// The entities and cards that it names are not checked here.
    pub fn keeping(&mut self, stored: &stored::State, state: &GameState) -> Loaded<Keeping> {
        let brought = stored.brought.as_ref().map(|brought| self.brought(brought)).transpose().at("Brought")?;
        let mut keeping = Keeping::starting_with(brought.unwrap_or_else(|| state::Brought::as_in(state)));
        for (holder, kept) in each(&stored.kept, |(holder, kept)| Ok((*holder, self.kept(kept)?))).at("Kept")? {
            keeping.set(holder.into(), Some(kept));
        }
        Ok(keeping)
    }

    fn brought(&mut self, stored: &Brought) -> Loaded<state::Brought> {
        let (entities, mut seen) = (each(&stored.entities, |it| self.kept_entity(it)).at("Entities")?, BTreeSet::new());
        let cards = each(&stored.cards, |(id, card)| {
            ensure(seen.insert(*id), format_args!("card {id} is there twice"))?;
            Ok((CardId(*id), self.kept_card(card).at(1)?))
        });
        Ok(state::Brought::new(entities, cards.at("Cards")?))
    }

    pub fn kept(&mut self, stored: &Kept) -> Loaded<state::Kept> {
        Ok(state::Kept(Arc::new(match stored {
            Kept::Entity(it) => Record::Entity(self.kept_entity(it)?),
            Kept::Card(it) => Record::Card(self.kept_card(it)?),
        })))
    }

    pub fn counters(&self, counters: &Counters) -> Loaded<Vec<(CounterId, i32)>> {
        let found = each(counters, |(counter, value)| self.counter(counter).map(|it| (it, self.number(it, *value))))?;
        // Counters that have been merged into one add up.
        let written: IndexMap<_, _> = counters.iter().map(|(id, _)| fold(id)).zip(found).collect();
        let mut merged = IndexMap::<_, i32>::new();
        for (counter, value) in written.into_values() {
            merged.entry(counter).and_modify(|sum| *sum = sum.saturating_add(value)).or_insert(value);
        }
        Ok(merged.into_iter().collect())
    }

    fn kept_entity(&self, it: &Entity) -> Loaded<state::KeptEntity> {
        Ok(state::KeptEntity { counters: self.counters(&it.counters).at("Counters")?, keys: keys_used(it.keys)? })
    }

    fn kept_card(&mut self, it: &Card) -> Loaded<state::KeptCard> {
        let zone = it.zone.as_ref().map_or(Ok(ZoneId::DECK), |zone| self.find("zone", zone)).at("Zone")?;
        Ok(state::KeptCard {
            owner: EntityId(it.owner),
            zone: (!it.removed).then_some(zone),
            key: key(&it.key)?,
            kind: self.card_kind(&it.kind, true).at("Kind")?,
            counters: self.counters(&it.counters).at("Counters")?,
            script: self.card_script(&it.script).at("Script")?,
            grants: each(&it.grants, |body| self.grant(body)).at("Grants")?,
            is_set_aside: it.set_aside,
        })
    }
}

pub(super) fn keys_used(keys: u64) -> Loaded<u64> {
    ensure(keys <= LARGEST_EXACT, format_args!("it is at most {LARGEST_EXACT}")).at("Keys").map(|()| keys)
}

pub(super) fn key(stored: &Option<String>) -> Loaded<Option<Arc<str>>> {
    stored.as_deref().map_or(Ok(()), check_key).or_else(|error| ensure(false, error)).at("Key")?;
    Ok(stored.as_deref().map(Arc::from))
}
