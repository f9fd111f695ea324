//! The host's own changes to an idle game.

use cardscript::state::Data;
use cardscript::view::{Member, Place};
use cardscript::{CardId, Content, GameState, PlayError, Position, Thing, script};
use serde::{Deserialize, Serialize};

use super::call::{Call, Handled, defined, entity, quoted};
use super::failure::Fault;
use super::setup::Reader;
use super::{CardSetup, EntitySetup};

/// A change that opens no window. A place is one of the host's view, after the edits before this one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Edit {
    /// Adds an entity to a side, from 1.
    #[cfg_attr(feature = "schema", schemars(title = "AddEntity(side, entity)"))]
    AddEntity(u32, Box<EntitySetup>),
    /// Adds a card at the bottom of an entity's zone, whatever the zone's limit.
    #[cfg_attr(feature = "schema", schemars(title = "AddCard(owner, zone, card)"))]
    AddCard(u32, String, CardSetup),
    /// Sets a counter of an entity or a card, as far as its bounds allow.
    #[cfg_attr(feature = "schema", schemars(title = "SetCounter(holder, counter, value)"))]
    SetCounter(Member, String, i32),
    /// Gives a card other token text, or with none its definition's again.
    #[cfg_attr(feature = "schema", schemars(title = "SetScript(place, script)"))]
    SetScript(Place, #[serde(default)] Option<String>),
    /// Moves a card to an entity's zone, by default to where a script would.
    #[cfg_attr(feature = "schema", schemars(title = "MoveCard(place, owner, zone, position)"))]
    MoveCard(Place, u32, String, #[serde(default)] Option<Position>),
    /// Takes a card out of the game.
    #[cfg_attr(feature = "schema", schemars(title = "RemoveCard(place)"))]
    RemoveCard(Place),
    /// Gives a card a key of the host's, in place of the one that it has.
    #[cfg_attr(feature = "schema", schemars(title = "SetKey(place, key)"))]
    SetKey(Place, String),
    /// Puts something at a path in the game's own data. Each step is a map's key, or a place in a list from 0.
    #[cfg_attr(feature = "schema", schemars(title = "SetData(path, value)"))]
    SetData(Vec<Data>, Data),
    /// Takes an entry out of a map of the game's own data, or an item out of a list.
    #[cfg_attr(feature = "schema", schemars(title = "RemoveData(path)"))]
    RemoveData(Vec<Data>),
}

pub(super) fn edit(call: &mut Call<'_>, edits: Vec<Edit>) -> Handled {
    let content = call.game()?.content().clone();
    let (mut reader, mut fault) = (Reader::new(&content, call.without()), None);
    let edited = call.hosted()?.change(|game| {
        game.edit(|game| {
            fault = edits.iter().try_for_each(|edit| edit.make(game, &mut reader)).err();
            // Any error rolls it back.
            if fault.is_none() { Ok(()) } else { Err(PlayError::Invalid(String::new())) }
        })
    });
    fault.map_or_else(|| Ok(edited?), Err)
}

impl Edit {
    fn make(&self, game: &mut cardscript::Edit<'_>, reader: &mut Reader<'_>) -> Handled {
        let (content, state) = (reader.content, game.state());
        match self {
            Self::AddEntity(side, setup) => game.add_entity(*side, &reader.entity(setup)?).map(drop),
            Self::AddCard(owner, zone, setup) => {
                let (owner, zone) = (entity(state, *owner)?, defined(content, "zone", zone)?);
                reader.cards(setup)?.try_for_each(|card| game.add_card(owner, zone, &card).map(drop))
            }
            Self::SetCounter(holder, counter, value) => {
                let holder: Thing = match holder {
                    Member::Entity(number) => entity(state, *number)?.into(),
                    Member::Card(place) => card(content, state, place)?.into(),
                };
                game.set_counter(holder, defined(content, "counter", counter)?, *value)
            }
            Self::SetScript(place, text) => {
                let script = text.as_ref().map(|text| content.parse_for(script::Place::Card, text)).transpose()?;
                game.set_script(card(content, state, place)?, script)
            }
            Self::MoveCard(place, owner, zone, position) => {
                let (card, owner) = (card(content, state, place)?, entity(state, *owner)?);
                game.move_card(card, owner, defined(content, "zone", zone)?, position.unwrap_or(Position::Usual))
            }
            Self::SetKey(place, key) => game.set_key(card(content, state, place)?, key),
            Self::RemoveCard(place) => game.remove_card(card(content, state, place)?),
            Self::SetData(path, value) => game.set_data(path.clone(), value),
            Self::RemoveData(path) => game.remove_data(path.clone()),
        }?;
        Ok(())
    }
}

/// The card at a place of the host's view.
pub(super) fn card(content: &Content, state: &GameState, place: &Place) -> Handled<CardId> {
    let Place(owner, zone, index) = place;
    entity(state, *owner)?;
    defined::<cardscript::ZoneId>(content, "zone", zone)?;
    let index = index.ok_or_else(|| Fault::invalid("the place of a card needs its index"))?;
    let none = || Fault::invalid(format!("entity {owner} has no card at index {index} of {}", quoted(zone)));
    place.card(content, state).ok_or_else(none)
}
