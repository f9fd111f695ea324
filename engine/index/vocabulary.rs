//! The fixed words of scripts and of resource files.

use std::sync::LazyLock;

use serde::de::{self, Deserialize, Deserializer, Visitor};

use crate::engine::language::{Of, Pattern, Rounding, Sort, Visible, schema, selector_names, words};

/// A set of the language's own words. Commands and a game's values are in its [`Registry`](crate::Registry).
///
/// ```
/// use cardscript::editor::Vocabulary;
///
/// assert!(Vocabulary::Functions.words().contains(&"MIN"));
/// assert_eq!(Vocabulary::properties("event"), Some(&["Before"][..]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vocabulary {
    /// The types of a pack's messages.
    Messages,
    /// The steps of a card test.
    Steps,
    /// Selectors of entities, such as `FOE`.
    EntitySelectors,
    /// Selectors of cards, such as `THIS`.
    CardSelectors,
    /// Values, such as `STACKS`.
    Values,
    /// Functions, such as `MIN`.
    Functions,
    /// Operators that are words, such as `AND`.
    Operators,
    /// What may follow `IS`, besides ids and tags.
    Tests,
}

impl Vocabulary {
    /// Its words.
    pub fn words(self) -> &'static [&'static str] {
        macro_rules! listed {
            ($words:expr) => {{
                static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| $words.collect());
                &WORDS
            }};
        }
        match self {
            Self::Messages => names::<schema::Definition>(),
            Self::Steps => names::<schema::Step>(),
            Self::EntitySelectors => listed!(selector_names(Sort::Entities)),
            Self::CardSelectors => listed!(selector_names(Sort::Cards)),
            Self::Values => listed!(words::names(words::VALUES)),
            Self::Functions => listed!(words::function_names()),
            Self::Operators => &["AND", "OR", "NOT", "IS", "IN"],
            Self::Tests => words::AFTER_IS,
        }
    }

    /// The properties of a message's type, or of a `Trigger`, a `Modifier` or an `Intent`.
    pub fn properties(owner: &str) -> Option<&'static [&'static str]> {
        Some(match &*owner.to_ascii_lowercase() {
            "settings" => names::<schema::SettingsProperties>(),
            "resource" => names::<schema::Resource>(),
            "zone" => names::<schema::Zone>(),
            "status" => names::<schema::Status>(),
            "card" => names::<schema::Card>(),
            "entity" => names::<schema::Entity>(),
            "intent" => names::<schema::Intent>(),
            "rule" => names::<schema::Rule>(),
            "event" => names::<schema::Event>(),
            "tag" => names::<schema::Tag>(),
            "encounter" => names::<schema::Encounter>(),
            "trigger" => names::<schema::Trigger>(),
            "modifier" => names::<schema::Modifier>(),
            _ => return None,
        })
    }

    /// The values of a property that takes one of a few words, such as `Visible`.
    pub fn choices(property: &str) -> Option<&'static [&'static str]> {
        Some(match &*property.to_ascii_lowercase() {
            "rounding" => names::<Rounding>(),
            "visible" => names::<Visible>(),
            "pattern" => names::<Pattern>(),
            "of" => names::<Of>(),
            "for" => names::<schema::Holders>(),
            _ => return None,
        })
    }

    /// Splits a word such as `COUNTSTACKS_poison` into its prefix and the counter's name.
    pub fn counting(word: &str) -> Option<(&str, &str)> {
        words::counting(word).map(|(prefix, _, counter)| (prefix, counter))
    }
}

/// The fields or variants that serde knows a type by, so that the schema is stated once.
fn names<'de, T: Deserialize<'de>>() -> &'static [&'static str] {
    let mut found: &[&str] = &[];
    let _ = T::deserialize(Probe(&mut found));
    found
}

struct Probe<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(de::Error::custom("only names are wanted"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = names;
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        self.deserialize_struct("", names, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}
