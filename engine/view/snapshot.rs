//! The state, as one viewer sees it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Culprit, Glossary, Intent, Link, Text, is_default};
use crate::engine::base::Data;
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
    /// The dead, in the order in which they died.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallen: Vec<u32>,
    /// The names of counters and zones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub glossary: Glossary,
    /// The game's own data, as a map of its parts. A player has only those that are open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub data: Data,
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
    /// What players call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The live text of its own triggers, modifiers and abilities.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Text,
    /// The counters that modifiers make read otherwise than they are stored. See [`Entity::counter`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub modified: BTreeMap<String, i32>,
    /// The live text of each of its counters that is a status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: BTreeMap<String, Text>,
    /// What it will do next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub intends: Option<Box<Intent>>,
}

/// The cards of a zone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Pile {
    /// Only how many there are.
    #[cfg_attr(feature = "schema", schemars(title = "Hidden(count)"))]
    Hidden(u32),
    /// Top first. `None` lies face down. A `Stacked` zone has one card for each pile, in the order of the pack.
    #[cfg_attr(feature = "schema", schemars(title = "Open(cards)"))]
    Open(Vec<Option<Card>>),
}

/// A card that the viewer can see. In a [`View`] and a question its numbers are live. In a change and a token it reads
/// as printed, and the delta's [redraws](super::Redraw) bring what differs.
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
    /// The viewer's own number for it, which it keeps for as long as it lies in sight. One that is only shown has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handle: Option<u32>,
    /// What players call it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// By resource. `None` is X, or an amount that is not known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: BTreeMap<String, Option<i32>>,
    /// Its rules text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Text,
    /// The counters that modifiers make read otherwise than they are stored. See [`Card::counter`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub modified: BTreeMap<String, i32>,
    /// The text of each of its counters that is a status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub statuses: BTreeMap<String, Text>,
    /// Why it cannot be played, if it is in the viewer's hand and the viewer can know of a reason.
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: Option<Box<Refusal>>,
}

/// Why a card cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refusal {
    /// In words.
    pub text: String,
    /// What is behind it, if anything is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub culprit: Option<Culprit>,
}

/// Where a card is. A hidden zone has no positions, so that no card can be followed through it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(title = "Place(owner, zone, index)"))]
pub struct Place(
    /// The zone's owner, which for a shared zone is the table.
    pub u32,
    /// The zone's id.
    pub String,
    /// Its index in the zone's [`Pile::Open`], unless the zone is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub Option<u32>,
);

impl Entity {
    /// The number to show for a counter: its modified value, or else the stored one.
    pub fn counter(&self, id: &str) -> i32 {
        self.modified.get(id).or(self.counters.get(id)).copied().unwrap_or(0)
    }
}

impl Card {
    /// Like [`Entity::counter`].
    pub fn counter(&self, id: &str) -> i32 {
        self.modified.get(id).or(self.counters.get(id)).copied().unwrap_or(0)
    }
}

impl Pile {
    /// Those that lie face up.
    pub fn cards(&self) -> impl Iterator<Item = &Card> {
        if let Self::Open(cards) = self { &cards[..] } else { &[] }.iter().flatten()
    }
}

impl View {
    /// Every card that it shows, with its handle.
    pub fn cards(&self) -> impl Iterator<Item = (u32, &Card)> {
        let cards = self.entities.iter().flat_map(|entity| entity.zones.values()).flat_map(Pile::cards);
        cards.filter_map(|card| Some((card.handle?, card)))
    }
    /// A side's living minions, from the first in their row.
    pub fn row(&self, side: u32) -> Vec<u32> {
        let minions = (0..).zip(&self.entities).filter(|(_, it)| it.side == side && it.minion && !it.dead);
        let mut row: Vec<_> = minions.map(|(number, it)| (it.order.unwrap_or(number), number)).collect();
        row.sort_unstable();
        row.into_iter().map(|(_, number)| number).collect()
    }
}
