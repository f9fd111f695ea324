//! The state, as one viewer sees it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Link, is_default};
use crate::engine::state::Outcome;

/// A game as one viewer sees it. [`View::apply`] keeps it up to date.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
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
    /// Whether turn order runs from the last entity to the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reversed: bool,
    /// Whose extra turns wait, from the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_turns: Vec<u32>,
    /// Whom ENDTURN has named to go after those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub next: Option<u32>,
    /// Those of which the viewer can see the holder and a member, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: Vec<Link>,
    /// The piles that each open, shared and `Stacked` zone started with, so that an empty one can be drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stocked: BTreeMap<String, BTreeSet<String>>,
}

/// A player, a foe, a minion or the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Entity {
    /// Its definition's id.
    pub kind: String,
    /// Its side, from 1. The table has 0, and holds all that is shared.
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
    /// Those that the viewer can see and are not 0, with `HEALTH` and `MAXHEALTH`. They are as stored, since a modifier
    /// may be a hidden card's, but `MAXHEALTH` has the modifiers that health has followed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, i32>,
    /// The id of the named value that each of those is, if it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
    /// Those that hold cards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub zones: BTreeMap<String, Pile>,
    /// Whether it has lost its definition's triggers, modifiers and abilities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silenced: bool,
    /// How many turns it will skip.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skips: u32,
    /// What a minion sorts by in its [row](View::row), if not by its number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub order: Option<u32>,
}

/// The cards of a zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Pile {
    /// Only how many there are.
    Hidden(u32),
    /// Top first. `None` lies face down. A `Stacked` zone has one card for each pile, in the order of the pack.
    Open(Vec<Option<Card>>),
}

/// A card that the viewer can see.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Card {
    /// Its definition's id.
    pub kind: String,
    /// Those that the viewer can see and are not 0, as stored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: BTreeMap<String, i32>,
    /// The id of the named value that each of those is, if it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: BTreeMap<String, String>,
    /// The token text that the host gave it in place of its definition's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script: Option<String>,
    /// How many grants it has gained.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grants: u32,
    /// Whether it has lost its definition's triggers, modifiers and abilities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub silenced: bool,
    /// Whose it is, if it lies in a shared zone and is not the table's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<u32>,
    /// How many cards its pile has, if it is the first of several in a `Stacked` zone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: Option<u32>,
}

/// Where a card is. A hidden zone has no positions, so that no card can be followed through it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Place(
    /// The zone's owner, which for a shared zone is the table.
    pub u32,
    /// The zone's id.
    pub String,
    /// Its index in the zone's [`Pile::Open`], unless the zone is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub Option<u32>,
);

impl View {
    /// A side's living minions, from the first in their row.
    pub fn row(&self, side: u32) -> Vec<u32> {
        let minions = (0..).zip(&self.entities).filter(|(_, it)| it.side == side && it.minion && !it.dead);
        let mut row: Vec<_> = minions.map(|(number, it)| (it.order.unwrap_or(number), number)).collect();
        row.sort_unstable();
        row.into_iter().map(|(_, number)| number).collect()
    }
}
