//! A state as it is stored. Definitions go by their ids, and entities and cards by their numbers.
//!
//! Released files must open for ever: add properties and variants here, but never rename or remove one.

use serde::{Deserialize, Serialize};

use super::data::Plain;
use super::fact::Fact;
use super::header::Seed;
use super::kept::{Brought, Kept};
pub(super) use crate::engine::language::schema::Entries;

/// Structs with properties that are always written, and others that are left out when they have their default.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident {
        $($(#[$first_doc:meta])* $first:ident: $first_type:ty),*;
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "PascalCase")]
        pub(super) struct $name {
            $($(#[$first_doc])* pub $first: $first_type,)*
            $(
                $(#[$field_doc])*
                #[serde(default, skip_serializing_if = "crate::engine::language::schema::is_default")]
                pub $field: $type,
            )*
        }
    )*};
}
pub(super) use records;

records! {
    State {
        seed: Seed;
        drawn: u64,
        /// The next age. Whatever has no age is given one from here on.
        clock: u32,
        round: u32,
        turn: Option<u32>,
        outcome: Option<Outcome>,
        entities: Vec<Entity>,
        delays: Vec<Delay>,
        facts: Vec<(Fact, i64)>,
        /// The dead in the order in which they died. Those that it leaves out follow, in their order of entry.
        fallen: Vec<u32>,
        /// What the game was set up with. Without it, everyone brought just what it has.
        brought: Option<Brought>,
        /// What has since been changed for the run.
        kept: Vec<(Thing, Kept)>,
        data: Plain,
    }
    #[derive(Default)]
Entity {
        kind: String,
        side: u32,
        health: i32,
        max_health: i32;
        player: bool,
        minion: bool,
        dead: bool,
        felled_by: Option<u32>,
        /// Unless it is the first of its side that has none.
        leader: Option<u32>,
        /// The card that summoned it.
        card: Option<u32>,
        intent: Option<u32>,
        age: Option<u32>,
        counters: Entries<i32>,
        /// Those of its statuses.
        ages: Entries<u32>,
        zones: Entries<Vec<Card>>,
        /// Its cards in no zone, which last as long as an action, or a DELAY that holds them.
        loose: Vec<Card>,
        gone: Vec<Card>,
    }
    Card {
        kind: String;
        /// One without is a new card, and starts with its definition's counters.
        id: Option<u32>,
        /// In one of the table's zones, unless it is the table's own.
        owner: Option<u32>,
        age: Option<u32>,
        x: i32,
        destination: Option<String>,
        counters: Entries<i32>,
        ages: Entries<u32>,
        script: Option<Script>,
        grants: Vec<Body>,
    }
    Delay {
        holder: u32,
        origin: Origin,
        body: Body;
        age: Option<u32>,
        this: Option<u32>,
        status: Option<(Thing, String)>,
        target: Vec<u32>,
        selection: Vec<u32>,
        tags: Option<Vec<String>>,
        /// Fractions, such as `7/2`.
        lets: Vec<String>,
        /// The members of those of its LET names that stand for selectors.
        groups: Vec<Vec<Thing>>,
        x: i32,
    }
    Script {
        text: String,
        place: Place;
    }
    /// What follows a DELAY or a GRANT.
    Body {
        text: String,
        place: Place,
        statement: u32;
        /// Where the content had this script. It only counts while the text there is the same.
        from: Option<Source>,
    }
}

/// A definition, and [which](super::scripts::scripts_of) of its scripts.
pub(super) type Source = (Origin, u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Origin {
    Game,
    Host,
    Card(String),
    Status(String),
    Rule(String),
    Entity(String),
    Intent(String, u32),
    /// With the definition that has it.
    Ability(Box<Origin>, String),
}

/// A trigger's place has its window's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    Host,
    Card,
    Intent,
    Status(String),
    CardTrigger(String),
    Trigger(String),
    Script(Origin),
    Pay(Origin),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Thing {
    Entity(u32),
    Card(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Outcome {
    Won(u32),
    Draw,
    Defeat,
}
