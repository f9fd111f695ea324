//! An entity that is stored between encounters.

use serde::{Deserialize, Serialize};

use super::error::{At, LoadError, Loaded, each};
use super::header::{Fingerprint, Version};
use super::reader::SaveReader;
use super::stored::{Body, Script, records};
use super::writer::SaveWriter;
use crate::engine::base::CounterId;
use crate::engine::game::{CardSetup, EntitySetup};
use crate::engine::model::Content;

/// An [`EntitySetup`] as data, such as a campaign's hero between two fights. Store it like a
/// [`Save`](crate::save::Save).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedEntity(EntityFile);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum EntityFile {
    SavedEntity(Version, Entity),
}

records! {
    Entity {
        content: Fingerprint,
        kind: String,
        health: i32,
        max_health: i32;
        /// A list, since statuses attach in this order, and other programs may sort a map.
        counters: Vec<(String, i32)>,
        cards: Vec<Card>,
    }
    Card {
        kind: String,
        zone: String;
        counters: Vec<(String, i32)>,
        script: Option<Script>,
        grants: Vec<Body>,
    }
}

impl EntitySetup {
    /// The entity as data, with its cards and all that they have gained.
    pub fn save(&self) -> SavedEntity {
        let cards = self.cards.iter().map(|(zone, card)| {
            let writer = SaveWriter(&card.content);
            Card {
                kind: writer.id(card.kind),
                zone: writer.id(*zone),
                counters: named(writer, &card.counters),
                script: card.script.as_ref().map(|script| writer.script(script)),
                grants: card.grants.iter().map(|grant| writer.grant(grant)).collect(),
            }
        });
        let writer = SaveWriter(&self.content);
        let entity = Entity {
            content: Fingerprint(self.content.fingerprint()),
            kind: writer.id(self.kind),
            health: self.health,
            max_health: self.max_health,
            counters: named(writer, &self.counters),
            cards: cards.collect(),
        };
        SavedEntity(EntityFile::SavedEntity(Version, entity))
    }

    /// A saved entity, ready to enter a game. The content may have changed.
    ///
    /// # Errors
    /// If the content has lost an id that it uses.
    pub fn load(content: &Content, saved: &SavedEntity) -> Result<Self, LoadError> {
        let EntityFile::SavedEntity(_, entity) = &saved.0;
        let mut reader = SaveReader::new(content, entity.content);
        let (kind, counters) =
            (reader.find("entity", &entity.kind).at("Kind")?, counters_of(&reader, &entity.counters)?);
        let cards = each(&entity.cards, |card| {
            let setup = CardSetup {
                content: content.clone(),
                kind: reader.find("card", &card.kind).at("Kind")?,
                counters: counters_of(&reader, &card.counters)?,
                script: reader.card_script(&card.script).at("Script")?,
                grants: each(&card.grants, |body| reader.grant(body)).at("Grants")?,
            };
            Ok((reader.find("zone", &card.zone).at("Zone")?, setup))
        });
        let Entity { health, max_health, .. } = *entity;
        Ok(Self { content: content.clone(), kind, health, max_health, counters, cards: cards.at("Cards")? })
    }
}

fn named(writer: SaveWriter, counters: &[(CounterId, i32)]) -> Vec<(String, i32)> {
    counters.iter().map(|&(counter, value)| (writer.id(counter), value)).collect()
}

fn counters_of(reader: &SaveReader, counters: &[(String, i32)]) -> Loaded<Vec<(CounterId, i32)>> {
    each(counters, |(counter, value)| Ok((reader.counter(counter)?, *value))).at("Counters")
}
