//! The messages of a pack, as they are stored in any format.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::{Spanned, number};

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
    Event(Word, #[serde(default, skip_serializing_if = "is_default")] Event),
    Tag(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Tag>),
    Alias(Word, Vec<Word>, Word, #[serde(default, skip_serializing_if = "is_default")] Alias),
    Encounter(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Encounter>),
    Test(Word, Vec<Spanned<Step>>),
}

impl Definition {
    /// Without what only players read, which no rule can hang on.
    pub fn without_words(mut self) -> Self {
        match &mut self {
            Self::Resource(_, it) => (it.name, it.plural, it.article) = Default::default(),
            Self::Zone(_, it) => (it.name, it.plural) = Default::default(),
            Self::Status(_, it) => (it.name, it.plural, it.article, it.text) = Default::default(),
            Self::Card(_, it) => (it.name, it.plural, it.article, it.text) = Default::default(),
            Self::Entity(_, it) => {
                (it.name, it.plural, it.article) = Default::default();
                it.intents.iter_mut().flatten().for_each(|intent| intent.value.name = None);
            }
            Self::Tag(_, it) => it.article = None,
            Self::Alias(.., it) => it.text = None,
            Self::Encounter(_, it) => it.name = None,
            Self::IncludeResource(_)
            | Self::IncludeIfResourceExists(_)
            | Self::Settings(_)
            | Self::Rule(..)
            | Self::Event(..)
            | Self::Test(..) => {}
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rounding {
    Down,
    Nearest,
}

/// Who can see the cards in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Subject")]
pub(crate) enum Of {
    #[serde(rename = "Self")]
    Me,
    Allies,
    Foes,
    Anyone,
}

/// Structs whose properties may all be left out, and are left out when they have their default.
macro_rules! properties {
    ($($name:ident $(as $shown:literal)? {
        $($(#[$serde:meta])* $field:ident $(as $renamed:literal)?: $type:ty,)*
    })*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, rename_all = "PascalCase" $(, rename = $shown)?)]
        pub(crate) struct $name {
            $($(#[$serde])* #[serde(skip_serializing_if = "is_default" $(, rename = $renamed)?)] pub $field: $type,)*
        }
    )*};
}

properties! {
    SettingsProperties as "Settings" {
        rounding: Option<Spanned<Rounding>>,
        step_limit: Option<Spanned<u32>>,
        round_limit: Option<Spanned<u32>>,
    }
    Resource {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word>,
        min: Option<Spanned<i32>>,
        max: Option<Spanned<i32>>,
    }
    Zone {
        name: Option<String>,
        plural: Option<String>,
        visible: Option<Visible>,
        limit: Option<u32>,
        overflow: Option<Word>,
    }
    Status {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word>,
        text: Option<String>,
        min: Option<Spanned<i32>>,
        max: Option<Spanned<i32>>,
        triggers: Vec<Spanned<Trigger>>,
        modifiers: Vec<Spanned<Modifier>>,
    }
    Card {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word>,
        text: Option<String>,
        #[serde(serialize_with = "write_costs", deserialize_with = "read_costs")]
        cost: Entries<Word>,
        script: Option<Word>,
        destination: Option<Word>,
        face_down: bool,
        counters: Entries<Spanned<i32>>,
        triggers: Vec<Spanned<Trigger>>,
        modifiers: Vec<Spanned<Modifier>>,
    }
    // All are options, since a card test's entity replaces those of its `Base` that it gives.
    Entity {
        base: Option<Word>,
        side: Option<Spanned<u32>>,
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Option<Vec<Word>>,
        health: Option<Spanned<i32>>,
        max_health: Option<Spanned<i32>>,
        player: Option<bool>,
        minion: Option<bool>,
        counters: Option<Entries<Spanned<i32>>>,
        zones: Option<Entries<Vec<Word>>>,
        intents: Option<Vec<Spanned<Intent>>>,
        pattern: Option<Pattern>,
        triggers: Option<Vec<Spanned<Trigger>>>,
        modifiers: Option<Vec<Spanned<Modifier>>>,
    }
    Intent {
        name: Option<String>,
        tags: Vec<Word>,
        weight: Option<Spanned<u32>>,
        script: Option<Word>,
    }
    Rule {
        tags: Vec<Word>,
        holders as "For": Option<Holders>,
        triggers: Vec<Spanned<Trigger>>,
        modifiers: Vec<Spanned<Modifier>>,
    }
    Event {
        before: bool,
    }
    Tag {
        article: Option<String>,
    }
    Alias {
        text: Option<String>,
    }
    Encounter {
        name: Option<String>,
        tags: Vec<Word>,
        sides: Vec<Spanned<Vec<Word>>>,
    }
    Trigger {
        on: Option<Word>,
        priority: i32,
        of: Option<Spanned<Of>>,
        queued: bool,
        counter: Option<Word>,
        from: Option<Word>,
        to: Option<Word>,
        within as "In": Vec<Word>,
        script: Option<Word>,
    }
    Modifier {
        subject as "Value": Option<Word>,
        priority: i32,
        of: Option<Spanned<Of>>,
        within as "In": Vec<Word>,
        condition as "If": Option<Word>,
        #[serde(deserialize_with = "read_formula")]
        becomes: Option<Word>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Holders {
    Everyone,
    Players,
}

/// A step of a card test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    Player(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Entity>),
    Foe(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Entity>),
    Seed(#[serde(serialize_with = "crate::engine::save::write_seed")] u64),
    Start,
    Run(Word, Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    Play(Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    Activate(Word, Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    EndTurn,
    Answer(#[serde(deserialize_with = "read_words")] Vec<Word>),
    Cancel,
    Expect(Word, Word),
    ExpectZone(Word, Word, Vec<Word>),
    ExpectQuestion(Word, #[serde(deserialize_with = "read_words")] Vec<Word>),
    ExpectOutcome(#[serde(deserialize_with = "read_word")] Word),
    ExpectSignals(Vec<String>),
    ExpectText(Word, String),
    Refused(Box<Spanned<Step>>),
    Rejects(Word, #[serde(default, skip_serializing_if = "is_default")] Option<String>),
}

impl Step {
    /// Its script or condition, or the status that it activates.
    pub fn token_text(&self) -> Option<&Word> {
        match self {
            Self::Refused(step) => step.token_text(),
            Self::Run(_, text, _) | Self::Activate(_, text, _) | Self::Expect(_, text) | Self::Rejects(text, _) => {
                Some(text)
            }
            _ => None,
        }
    }
}

/// A word that may be a whole number. That gets plain digits, since scripts have no `1e2` or `0x10`.
fn in_digits(word: Word) -> Word {
    let digits = number::whole(&word).filter(|_| word.parse::<i64>().is_err()).map(String::from);
    Spanned { value: digits.unwrap_or(word.value), span: word.span }
}

fn read_word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Word, D::Error> {
    Word::deserialize(deserializer).map(in_digits)
}

fn read_words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Word>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(in_digits).collect())
}

fn read_formula<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Word>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(in_digits))
}

fn read_costs<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Entries<Word>, D::Error> {
    Ok(Entries(Entries::deserialize(deserializer)?.0.into_iter().map(|(key, cost)| (key, in_digits(cost))).collect()))
}

/// A cost is an expression, but most are whole numbers, and look it.
fn write_costs<S: Serializer>(costs: &Entries<Word>, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    #[serde(untagged)]
    enum Cost<'a> {
        Whole(i32),
        Expression(&'a str),
    }
    serializer.collect_map(costs.0.iter().map(|(resource, cost)| {
        let whole = cost.parse().ok().filter(|whole: &i32| whole.to_string() == **cost);
        (resource, whole.map_or(Cost::Expression(cost), Cost::Whole))
    }))
}

/// A map by name that keeps its order and any name given twice, so that the loader can point at it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entries<V>(pub Vec<(Word, V)>);

impl<V> Default for Entries<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Serialize> Serialize for Entries<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> Visitor<'de> for InOrder<V> {
            type Value = Entries<V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<V>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}
