//! The messages of a pack, as they are stored in any format.

use serde::{Deserialize, Serialize};

pub(crate) use super::entries::{Amounts, Entries, Listed, Sides};
use super::entries::{read_formula, write_windows};
use super::property::{How, Properties, Property, kind};
pub(crate) use super::step::Step;
use crate::formats::{Spanned, Value};

/// An id, a script or an expression, with its place.
pub(crate) type Word = Spanned<String>;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Definition {
    IncludeResource(Word),
    IncludeIfResourceExists(Word),
    Settings(SettingsProperties),
    Resource(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Resource>),
    Zone(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Zone>),
    Status(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Status>),
    Card(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Card>),
    Entity(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Entity>),
    Rule(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Rule>),
    Event(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Event>),
    Tag(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Tag>),
    Alias(Word, Vec<Word>, Word, #[serde(default, skip_serializing_if = "is_default")] Box<Alias>),
    Encounter(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Encounter>),
    Test(Word, Vec<Spanned<Step>>),
    Link(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Link>),
    /// The kind, then the id unless it is `Settings`, and the properties. The loader takes it out.
    Patch(Word, Box<Value>, #[serde(default)] Box<Value>),
    Strategy(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Strategy>),
}

/// Which score wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "WinningScore")]
pub(crate) enum Best {
    #[default]
    Highest,
    Lowest,
}

/// How often a resource resets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Period {
    Turn,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rounding {
    Down,
    Nearest,
}

/// Who can see the cards in a zone, or how much there is of a counter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename = "Visibility")]
pub enum Visible {
    /// As in a deck.
    Nobody,
    /// As in a hand.
    Owner,
    /// As in a discard pile.
    Everyone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pattern {
    #[default]
    Random,
    Cycle,
}

/// Whom a hook listens to, seen from its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename = "Subject")]
pub(crate) enum Of {
    #[serde(rename = "Self")]
    Me,
    Allies,
    Foes,
    Anyone,
}

/// Structs whose properties may all be left out, and are left out when they have their default.
///
/// After `=>` stands a property's [`Kind`](super::property::Kind), unless it is plain.
macro_rules! properties {
    ($($name:ident $(as $shown:literal)? {
        $($(#[$serde:meta])* $field:ident $(as $renamed:literal)?: $type:ty $(=> $kind:ident)?,)*
    })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "PascalCase" $(, rename = $shown)?)]
        pub(crate) struct $name {
            $($(#[$serde])* #[serde(skip_serializing_if = "is_default" $(, rename = $renamed)?)] pub $field: $type,)*
        }

        impl Properties for $name {
            fn lay(&mut self, over: &Self, how: &mut dyn FnMut(Property) -> How) {
                $(kind!($($kind)?).lay([$($renamed,)? stringify!($field)][0], &mut self.$field, &over.$field, how);)*
            }
        }
    )*};
}

properties! {
    SettingsProperties as "Settings" {
        rounding: Option<Spanned<Rounding>>,
        step_limit: Option<Spanned<u32>>,
        round_limit: Option<Spanned<u32>>,
        score: Option<Word>,
        best: Option<Spanned<Best>>,
        tie_breaks: Vec<Word> => Listed,
        ask_only_holders: bool,
        playouts: Option<Word>,
    }
    Resource {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word> => Joined,
        min: Option<Spanned<i32>>,
        max: Option<Spanned<i32>>,
        shared: bool,
        visible: Option<Visible>,
        lasting: bool,
        resets: Option<Period>,
        #[serde(deserialize_with = "read_formula")]
        resets_to: Option<Word>,
        values: Vec<Word> => Listed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Link {
        name: Option<String>,
        cards: bool,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Zone {
        name: Option<String>,
        plural: Option<String>,
        visible: Option<Visible>,
        limit: Option<u32>,
        overflow: Option<Word>,
        shared: bool,
        shuffled: bool,
        stacked: bool,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Status {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word> => Joined,
        text: Option<String>,
        min: Option<Spanned<i32>>,
        max: Option<Spanned<i32>>,
        triggers: Vec<Spanned<Trigger>> => Joined,
        modifiers: Vec<Spanned<Modifier>> => Joined,
        abilities: Vec<Spanned<Ability>> => Joined,
        visible: Option<Visible>,
        lasting: bool,
        base: Option<Word>,
        is_abstract as "Abstract": bool,
        numbers: Amounts => Keyed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Card {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word> => Joined,
        text: Option<String>,
        cost: Amounts => Keyed,
        script: Option<Word>,
        destination: Option<Word>,
        face_down: Option<bool>,
        counters: Amounts => Keyed,
        triggers: Vec<Spanned<Trigger>> => Joined,
        modifiers: Vec<Spanned<Modifier>> => Joined,
        abilities: Vec<Spanned<Ability>> => Joined,
        pay: Option<Word>,
        response: Option<Spanned<Response>>,
        any_time: Option<bool>,
        not_random: Option<bool>,
        base: Option<Word>,
        is_abstract as "Abstract": bool,
        numbers: Amounts => Keyed,
        upgrade: Option<Word>,
        each: Entries<Spanned<Vec<Word>>> => Listed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    // All are options, since a card test's entity replaces those of its `Base` that it gives.
    Entity {
        base: Option<Word>,
        side: Option<Spanned<u32>>,
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Option<Vec<Word>> => Joined,
        health: Option<Spanned<i32>>,
        max_health: Option<Spanned<i32>>,
        player: Option<bool>,
        minion: Option<bool>,
        counters: Option<Amounts> => Keyed,
        zones: Option<Entries<Vec<Spanned<Listed>>>> => Listed,
        intents: Option<Vec<Spanned<Intent>>> => Listed,
        pattern: Option<Pattern>,
        triggers: Option<Vec<Spanned<Trigger>>> => Joined,
        modifiers: Option<Vec<Spanned<Modifier>>> => Joined,
        abilities: Option<Vec<Spanned<Ability>>> => Joined,
        is_abstract as "Abstract": bool,
        numbers: Amounts => Keyed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Intent {
        name: Option<String>,
        tags: Vec<Word> => Joined,
        weight: Option<Spanned<u32>>,
        script: Option<Word>,
        condition as "If": Option<Word>,
        in_a_row as "InARow": Option<Spanned<u32>>,
    }
    Rule {
        tags: Vec<Word> => Joined,
        holders as "For": Option<Holders>,
        triggers: Vec<Spanned<Trigger>> => Joined,
        modifiers: Vec<Spanned<Modifier>> => Joined,
        abilities: Vec<Spanned<Ability>> => Joined,
        numbers: Amounts => Keyed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Ability {
        id: Option<Word>,
        name: Option<String>,
        tags: Vec<Word> => Joined,
        text: Option<String>,
        within as "In": Vec<Word>,
        cost: Amounts => Keyed,
        leader_pays: bool,
        pay: Option<Word>,
        response: Option<Spanned<Response>>,
        any_time: bool,
        per_turn: Option<Spanned<u32>>,
        per_game: Option<Spanned<u32>>,
        script: Option<Word>,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Response {
        #[serde(serialize_with = "write_windows")]
        on: Vec<Word>,
        of: Option<Spanned<Of>>,
        counter: Option<Word>,
        from: Option<Word>,
        to: Option<Word>,
        condition as "If": Option<Word>,
        script: Option<Word>,
    }
    Table {
        counters: Amounts => Keyed,
        zones: Entries<Vec<Spanned<Listed>>> => Tree,
    }
    Event {
        before: bool,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Tag {
        article: Option<String>,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Alias {
        text: Option<String>,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Encounter {
        name: Option<String>,
        tags: Vec<Word> => Joined,
        sides: Sides => Listed,
        table: Option<Table> => Tree,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Strategy {
        name: Option<String>,
        tactics: Vec<Spanned<Tactic>> => Listed,
        #[serde(deserialize_with = "read_formula")]
        judge: Option<Word>,
        numbers: Amounts => Keyed,
        former_ids: Vec<Word> => Joined,
        data: Value => Tree,
    }
    Tactic {
        #[serde(serialize_with = "write_windows")]
        play: Vec<Word>,
        #[serde(serialize_with = "write_windows")]
        uses as "Use": Vec<Word>,
        #[serde(serialize_with = "write_windows")]
        respond: Vec<Word>,
        #[serde(serialize_with = "write_windows")]
        answer: Vec<Word>,
        end_turn: bool,
        #[serde(serialize_with = "write_windows")]
        card: Vec<Word>,
        #[serde(deserialize_with = "read_formula")]
        with: Option<Word>,
        condition as "If": Option<Word>,
        prefer: Option<Word>,
    }
    Trigger {
        #[serde(serialize_with = "write_windows")]
        on: Vec<Word>,
        priority: i32,
        of: Option<Spanned<Of>>,
        queued: bool,
        counter: Option<Word>,
        from: Option<Word>,
        to: Option<Word>,
        within as "In": Vec<Word>,
        script: Option<Word>,
        condition as "If": Option<Word>,
        per_turn: Option<Spanned<u32>>,
        per_game: Option<Spanned<u32>>,
    }
    Modifier {
        subject as "Value": Option<Word>,
        priority: i32,
        of: Option<Spanned<Of>>,
        within as "In": Vec<Word>,
        condition as "If": Option<Word>,
        #[serde(deserialize_with = "read_formula")]
        becomes: Option<Word>,
        counter: Option<Word>,
        ability: Option<Word>,
        why: Option<Spanned<String>>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Holder")]
pub(crate) enum Holders {
    #[default]
    Everyone,
    Players,
    Minions,
    /// The table.
    Game,
}
