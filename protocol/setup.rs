//! A game's entities and cards, as a host names them.

use std::collections::BTreeMap;

use cardscript::save::SavedEntity;
use cardscript::script::Place;
use cardscript::state::Data;
use cardscript::{Content, ZoneId};
use serde::{Deserialize, Serialize};

use super::call::{Handled, Without, defined};
use super::failure::Fault;
use super::{Code, Failure};

/// The entities and cards that one request may name or imply. No game can have more cards.
const MOST_THINGS: usize = 110_000;

/// Who is in a game when it begins.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Setup {
    /// The encounter whose table and entities it has, if any.
    pub encounter: Option<String>,
    /// In place of an encounter, the hero of a game between fights, for a reward, a shop or a rest.
    pub between_fights: Option<EntitySetup>,
    /// By default a random one.
    pub seed: Option<u64>,
    /// Each side of the encounter, from 1, with an entity to take the place of its first.
    pub leaders: Vec<(u32, EntitySetup)>,
    /// Those that enter after the encounter's, each with its side.
    pub entities: Vec<(u32, EntitySetup)>,
    /// Parts of the game's own data by name, each in place of what is declared.
    pub data: BTreeMap<String, Data>,
}

/// An entity as it will enter a game. It has either a `kind` or `saved`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct EntitySetup {
    /// The id of its definition.
    pub kind: Option<String>,
    /// An entity from an earlier game.
    pub saved: Option<SavedEntity>,
    /// Those to set, `HEALTH` and `MAXHEALTH` too.
    pub counters: BTreeMap<String, i32>,
    /// The cards of these zones, top first, in place of those that it had there.
    pub zones: BTreeMap<String, Vec<CardSetup>>,
}

/// A card as it will enter a game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CardSetup {
    /// The id of its definition.
    pub kind: String,
    /// How many there are, if not one.
    #[serde(default)]
    pub count: Option<u32>,
    /// Those to set.
    #[serde(default)]
    pub counters: BTreeMap<String, i32>,
    /// Token text in place of its definition's.
    #[serde(default)]
    pub script: Option<String>,
    /// What the host knows it by, from fight to fight. Of several, the first has it.
    #[serde(default)]
    pub key: Option<String>,
}

/// Reads the entities and cards of one request. A short one can name very many.
pub(super) struct Reader<'a> {
    pub content: &'a Content,
    without: Without,
    room: usize,
}

impl Setup {
    pub(super) fn read(&self, content: &Content, without: Without) -> Handled<cardscript::Setup> {
        let mut reader = Reader::new(content, without);
        let mut setup = match (&self.encounter, &self.between_fights) {
            (None, None) => cardscript::Setup::new(),
            (Some(encounter), None) => cardscript::Setup::encounter(encounter),
            (None, Some(hero)) => cardscript::Setup::between_fights(reader.entity(hero)?),
            (Some(_), Some(_)) => return Err(Fault::invalid("a game between fights has no `encounter`")),
        };
        for (side, leader) in &self.leaders {
            setup = setup.led_by(*side, reader.entity(leader)?);
        }
        for (side, entity) in &self.entities {
            setup = setup.with(*side, reader.entity(entity)?);
        }
        Ok(self.data.iter().fold(setup, |setup, (name, part)| setup.data(name.as_str(), part)))
    }
}

impl<'a> Reader<'a> {
    pub fn new(content: &'a Content, without: Without) -> Self {
        Self { content, without, room: MOST_THINGS }
    }

    pub fn entity(&mut self, setup: &EntitySetup) -> Handled<cardscript::EntitySetup> {
        let mut entity = match (&setup.kind, &setup.saved) {
            (Some(kind), None) => cardscript::EntitySetup::named(self.content, kind)?,
            (None, Some(saved)) => {
                let mut saved = saved.clone();
                saved.give_up_mods(&self.without.among(saved.mods()));
                cardscript::EntitySetup::load(self.content, &saved)?
            }
            _ => return Err(Fault::invalid("an entity has either a `kind` or `saved`")),
        };
        self.take(1 + entity.cards().len())?;
        for (counter, &value) in &setup.counters {
            entity = entity.counter(defined(self.content, "counter", counter)?, value);
        }
        for (zone, cards) in &setup.zones {
            let zone: ZoneId = defined(self.content, "zone", zone)?;
            entity.cards_mut().retain(|(other, _)| *other != zone);
            for card in cards {
                entity.cards_mut().extend(self.cards(card)?.map(|card| (zone, card)));
            }
        }
        Ok(entity)
    }

    pub fn cards(&mut self, setup: &CardSetup) -> Handled<std::iter::RepeatN<cardscript::CardSetup>> {
        let count = setup.count.unwrap_or(1) as usize;
        self.take(count)?;
        let mut card = cardscript::CardSetup::named(self.content, &setup.kind)?;
        for (counter, &value) in &setup.counters {
            card.set_counter(defined(self.content, "counter", counter)?, value);
        }
        if let Some(script) = &setup.script {
            card.set_script(self.content.parse_for(Place::Card, script)?);
        }
        setup.key.iter().for_each(|key| card.set_key(key));
        Ok(std::iter::repeat_n(card, count))
    }

    fn take(&mut self, count: usize) -> Handled {
        let too_many = || Failure::new(Code::TooLarge, format!("it has more than {MOST_THINGS} entities and cards"));
        self.room = self.room.checked_sub(count).ok_or_else(too_many)?;
        Ok(())
    }
}
