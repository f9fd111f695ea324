//! The messages of a pack, as they are stored in any format.

use serde::{Deserialize, Serialize};

pub(crate) use super::entries::{Amounts, Entries, Listed};
use super::entries::{read_formula, read_word, read_words, write_windows};
use crate::formats::Spanned;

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
    Link(Word, #[serde(default, skip_serializing_if = "is_default")] Link),
}

impl Definition {
    /// Without what only players read, which no rule can hang on.
    pub fn without_words(mut self) -> Self {
        match &mut self {
            Self::Resource(_, it) => (it.name, it.plural, it.article) = Default::default(),
            Self::Zone(_, it) => (it.name, it.plural) = Default::default(),
            Self::Status(_, it) => {
                (it.name, it.plural, it.article, it.text) = Default::default();
                forget_words(&mut it.modifiers, &mut it.abilities);
            }
            Self::Card(_, it) => {
                (it.name, it.plural, it.article, it.text) = Default::default();
                forget_words(&mut it.modifiers, &mut it.abilities);
            }
            Self::Entity(_, it) => {
                (it.name, it.plural, it.article) = Default::default();
                it.intents.iter_mut().flatten().for_each(|intent| intent.value.name = None);
                let Entity { modifiers, abilities, .. } = &mut **it;
                forget_words(
                    modifiers.as_deref_mut().unwrap_or_default(),
                    abilities.as_deref_mut().unwrap_or_default(),
                );
            }
            Self::Rule(_, it) => forget_words(&mut it.modifiers, &mut it.abilities),
            Self::Link(_, it) => it.name = None,
            Self::Tag(_, it) => it.article = None,
            Self::Alias(.., it) => it.text = None,
            Self::Encounter(_, it) => it.name = None,
            Self::IncludeResource(_)
            | Self::IncludeIfResourceExists(_)
            | Self::Settings(_)
            | Self::Event(..)
            | Self::Test(..) => {}
        }
        self
    }
}

fn forget_words(modifiers: &mut [Spanned<Modifier>], abilities: &mut [Spanned<Ability>]) {
    modifiers.iter_mut().for_each(|it| it.value.why = None);
    abilities.iter_mut().for_each(|it| (it.value.name, it.value.text) = (None, None));
}

/// Which score wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
        score: Option<Word>,
        best: Option<Spanned<Best>>,
        tie_breaks: Vec<Word>,
        ask_only_holders: bool,
    }
    Resource {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word>,
        min: Option<Spanned<i32>>,
        max: Option<Spanned<i32>>,
        shared: bool,
        visible: Option<Visible>,
        lasting: bool,
        resets: Option<Period>,
        #[serde(deserialize_with = "read_formula")]
        resets_to: Option<Word>,
        values: Vec<Word>,
        former_ids: Vec<Word>,
    }
    Link {
        name: Option<String>,
        cards: bool,
        former_ids: Vec<Word>,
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
        former_ids: Vec<Word>,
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
        abilities: Vec<Spanned<Ability>>,
        visible: Option<Visible>,
        lasting: bool,
        base: Option<Word>,
        is_abstract as "Abstract": bool,
        numbers: Amounts,
        former_ids: Vec<Word>,
    }
    Card {
        name: Option<String>,
        plural: Option<String>,
        article: Option<String>,
        tags: Vec<Word>,
        text: Option<String>,
        cost: Amounts,
        script: Option<Word>,
        destination: Option<Word>,
        face_down: Option<bool>,
        counters: Amounts,
        triggers: Vec<Spanned<Trigger>>,
        modifiers: Vec<Spanned<Modifier>>,
        abilities: Vec<Spanned<Ability>>,
        pay: Option<Word>,
        response: Option<Spanned<Response>>,
        any_time: Option<bool>,
        not_random: Option<bool>,
        base: Option<Word>,
        is_abstract as "Abstract": bool,
        numbers: Amounts,
        upgrade: Option<Word>,
        each: Entries<Spanned<Vec<Word>>>,
        former_ids: Vec<Word>,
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
        counters: Option<Amounts>,
        zones: Option<Entries<Vec<Spanned<Listed>>>>,
        intents: Option<Vec<Spanned<Intent>>>,
        pattern: Option<Pattern>,
        triggers: Option<Vec<Spanned<Trigger>>>,
        modifiers: Option<Vec<Spanned<Modifier>>>,
        abilities: Option<Vec<Spanned<Ability>>>,
        is_abstract as "Abstract": bool,
        numbers: Amounts,
        former_ids: Vec<Word>,
    }
    Intent {
        name: Option<String>,
        tags: Vec<Word>,
        weight: Option<Spanned<u32>>,
        script: Option<Word>,
        condition as "If": Option<Word>,
        in_a_row as "InARow": Option<Spanned<u32>>,
    }
    Rule {
        tags: Vec<Word>,
        holders as "For": Option<Holders>,
        triggers: Vec<Spanned<Trigger>>,
        modifiers: Vec<Spanned<Modifier>>,
        abilities: Vec<Spanned<Ability>>,
        numbers: Amounts,
        former_ids: Vec<Word>,
    }
    Ability {
        id: Option<Word>,
        name: Option<String>,
        tags: Vec<Word>,
        text: Option<String>,
        within as "In": Vec<Word>,
        cost: Amounts,
        leader_pays: bool,
        pay: Option<Word>,
        response: Option<Spanned<Response>>,
        any_time: bool,
        per_turn: Option<Spanned<u32>>,
        per_game: Option<Spanned<u32>>,
        script: Option<Word>,
        former_ids: Vec<Word>,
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
        counters: Amounts,
        zones: Entries<Vec<Spanned<Listed>>>,
    }
    Event {
        before: bool,
        former_ids: Vec<Word>,
    }
    Tag {
        article: Option<String>,
        former_ids: Vec<Word>,
    }
    Alias {
        text: Option<String>,
        former_ids: Vec<Word>,
    }
    Encounter {
        name: Option<String>,
        tags: Vec<Word>,
        sides: Vec<Spanned<Vec<Word>>>,
        table: Option<Table>,
        former_ids: Vec<Word>,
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
pub(crate) enum Holders {
    #[default]
    Everyone,
    Players,
    Minions,
    /// The table.
    Game,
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
    ExpectZone(Word, Word, Vec<Spanned<Listed>>),
    ExpectQuestion(Word, #[serde(deserialize_with = "read_words")] Vec<Word>),
    ExpectOutcome(#[serde(deserialize_with = "read_word")] Word),
    ExpectSignals(Vec<String>),
    ExpectText(Word, String),
    Refused(Box<Spanned<Step>>, #[serde(default, skip_serializing_if = "is_default")] Option<String>),
    Rejects(Word, #[serde(default, skip_serializing_if = "is_default")] Option<String>),
    Table(Box<Table>),
    /// The ability's id, its holder or its card, and the target.
    Use(
        Word,
        #[serde(default, skip_serializing_if = "is_default")] Option<Word>,
        #[serde(default, skip_serializing_if = "is_default")] Option<Word>,
    ),
    ExpectTurn(Word),
    ExpectPlayable(Vec<Spanned<Listed>>),
    ExpectRevealed(Word, Vec<Spanned<Listed>>),
    ExpectKept(Word, Vec<Spanned<Listed>>),
}

impl Step {
    /// Its script or condition, or the status that it activates.
    pub fn token_text(&self) -> Option<&Word> {
        match self {
            Self::Refused(step, _) => step.token_text(),
            Self::Run(_, text, _) | Self::Activate(_, text, _) | Self::Expect(_, text) | Self::Rejects(text, _) => {
                Some(text)
            }
            _ => None,
        }
    }
}
