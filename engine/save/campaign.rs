//! An entity that is stored between encounters.

use serde::{Deserialize, Serialize};

use super::error::{At, LoadError, each};
use super::header::{Fingerprint, Mods, ValueNames, Version};
use super::kept::{Counters, key, keys_used};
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
        #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
        mods: Mods,
        #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
        values: ValueNames,
        kind: String,
        health: i32,
        max_health: i32;
        dead: bool,
        counters: Counters,
        /// All of them as the fight left them, if those are others.
        left: Option<Counters>,
        cards: Vec<Card>,
        /// The highest number of a key that its run has used.
        keys: u64,
    }
    Card {
        kind: String,
        zone: String;
        key: Option<String>,
        counters: Counters,
        script: Option<Script>,
        grants: Vec<Body>,
    }
}

impl SavedEntity {
    /// The names of the [mods](Content::mods) that it was made with, in order.
    pub fn mods(&self) -> &[String] {
        let EntityFile::SavedEntity(_, entity) = &self.0;
        &entity.mods.0
    }

    /// Lets it open without those mods, as with any changed content.
    pub fn give_up_mods(&mut self, names: &[impl AsRef<str>]) {
        let EntityFile::SavedEntity(_, entity) = &mut self.0;
        entity.mods.give_up(names);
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
                key: card.key().map(str::to_owned),
                counters: writer.counters(&card.counters),
                script: card.script.as_ref().map(|script| writer.script(script)),
                grants: card.grants.iter().map(|grant| writer.grant(grant)).collect(),
            }
        });
        let writer = SaveWriter(&self.content);
        let entity = Entity {
            content: Fingerprint(self.content.fingerprint()),
            mods: Mods::of(&self.content),
            values: ValueNames::of(&self.content),
            kind: writer.id(self.kind),
            health: self.health,
            max_health: self.max_health,
            dead: self.is_dead,
            counters: writer.counters(&self.counters),
            left: self.left.as_ref().map(|left| writer.counters(left)),
            keys: self.keys,
            cards: cards.collect(),
        };
        SavedEntity(EntityFile::SavedEntity(Version, entity))
    }

    /// A saved entity, ready to enter a game. The content may have changed.
    ///
    /// # Errors
    /// If the content lacks one of its mods, or has lost an id that it uses.
    pub fn load(content: &Content, saved: &SavedEntity) -> Result<Self, LoadError> {
        let EntityFile::SavedEntity(_, entity) = &saved.0;
        let mut reader = SaveReader::of_file(content, entity.content, &entity.mods)?.with_values(&entity.values);
        let (kind, counters) =
            (reader.find("entity", &entity.kind).at("Kind")?, reader.counters(&entity.counters).at("Counters")?);
        let left = entity.left.as_ref().map(|left| reader.counters(&known(&reader, left))).transpose().at("Left")?;
        let cards = each(&entity.cards, |card| {
            let setup = CardSetup {
                content: content.clone(),
                kind: reader.find("card", &card.kind).at("Kind")?,
                key: key(&card.key)?,
                counters: reader.counters(&card.counters).at("Counters")?,
                script: reader.card_script(&card.script).at("Script")?,
                grants: each(&card.grants, |body| reader.grant(body)).at("Grants")?,
            };
            Ok((reader.find("zone", &card.zone).at("Zone")?, setup))
        });
        let (&Entity { health, max_health, dead: is_dead, .. }, cards) = (entity, cards.at("Cards")?);
        let keys = keys_used(entity.keys)?;
        Ok(Self { content: content.clone(), kind, health, max_health, is_dead, counters, left, cards, keys })
    }
}

/// A leftover of the fight is no reason to refuse a hero, if changed content has lost it.
fn known(reader: &SaveReader, left: &Counters) -> Counters {
    let is_known = |id: &str| reader.same_content || reader.known::<CounterId>(id).is_some();
    left.iter().filter(|(id, _)| is_known(id)).cloned().collect()
}
