//! The state, as one viewer sees it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::engine::state::Outcome;

/// A game as one viewer sees it. [`View::apply`] keeps it up to date.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct View {
    /// From 1; it is 0 until the encounter starts.
    pub round: u32,
    /// Whose turn it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
    /// How the encounter ended, once it has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    /// Each at the index of its number.
    pub entities: Vec<Entity>,
}

/// A player, a foe or a minion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// Its definition's id.
    pub kind: String,
    /// Its side, from 1.
    pub side: u32,
    /// Whether the host drives it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: bool,
    /// Whether it is a minion, and so uses the zones of its side's first entity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub minion: bool,
    /// Whether it has died.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dead: bool,
    /// Which of its definition's intents is next, from 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intent: Option<u32>,
    /// Those that are not 0, with `HEALTH` and `MAXHEALTH`. They are as stored, since a modifier may be
    /// a hidden card's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, i32>,
    /// Those that hold cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: BTreeMap<String, Pile>,
}

/// The cards of a zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Pile {
    /// Only how many there are.
    Hidden(u32),
    /// Top first. `None` lies face down.
    Open(Vec<Option<Card>>),
}

/// A card that the viewer can see.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Card {
    /// Its definition's id.
    pub kind: String,
    /// Those that are not 0, as stored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, i32>,
    /// The token text that the host gave it in place of its definition's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Option<String>,
    /// How many grants it has gained.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grants: u32,
}

/// Where a card is. A hidden zone has no positions, so that no card can be followed through it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(
    /// The zone's owner.
    pub u32,
    /// The zone's id.
    pub String,
    /// How many cards lie above it, unless the zone is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub Option<u32>,
);
