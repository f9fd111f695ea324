//! The fixed words of scripts and of resource files.

use std::sync::LazyLock;

use crate::engine::language::{Of, Pattern, RELATIONS, Rounding, Sort, Topic, Visible, schema, selector_names, words};
use crate::formats::probe::names;

/// A set of the language's own words. Commands and a game's values are in its [`Registry`](crate::Registry).
///
/// ```
/// use cardscript::editor::Vocabulary;
///
/// assert!(Vocabulary::Functions.words().contains(&"MIN"));
/// assert_eq!(Vocabulary::properties("event"), Some(&["Before", "FormerIds", "Data"][..]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Vocabulary {
    /// The types of a pack's messages.
    Messages,
    /// The types that a patch can change.
    Patched,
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
    /// What may follow a selector's dot, besides ids.
    AfterDot,
    /// What a modifier's `Value` may be, besides a resource.
    Modified,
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
        const MEMBERS: [&str; 2] = ["IT", "OUTER"];
        match self {
            Self::Messages => names::<schema::Definition>(),
            Self::Patched => listed!(schema::Definition::patched_kinds()),
            Self::Steps => names::<schema::Step>(),
            Self::EntitySelectors => listed!(selector_names(Sort::Entities).chain(MEMBERS)),
            Self::CardSelectors => listed!(selector_names(Sort::Cards).chain(MEMBERS)),
            Self::Values => listed!(words::names(words::VALUES)),
            Self::Functions => listed!(words::function_names()),
            Self::Operators => &["AND", "OR", "NOT", "IS", "IN"],
            Self::Tests => {
                listed!(
                    words::AFTER_IS
                        .iter()
                        .copied()
                        .chain(words::names(words::TESTS).filter(|it| !words::AFTER_IS.contains(it)))
                )
            }
            Self::AfterDot => {
                listed!(["HEALTH", "MAXHEALTH"].iter().chain(words::PROPERTIES).copied().chain(words::names(RELATIONS)))
            }
            Self::Modified => listed!(words::names(Topic::VALUES).chain(["MAXHEALTH"])),
        }
    }

    /// The properties of a message's type, or of a `Trigger`, `Modifier`, `Intent`, `Ability`, `Response`, `Table` or
    /// `Tactic`.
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
            "alias" => names::<schema::Alias>(),
            "encounter" => names::<schema::Encounter>(),
            "strategy" => names::<schema::Strategy>(),
            "tactic" => names::<schema::Tactic>(),
            "trigger" => names::<schema::Trigger>(),
            "modifier" => names::<schema::Modifier>(),
            "link" => names::<schema::Link>(),
            "ability" => names::<schema::Ability>(),
            "response" => names::<schema::Response>(),
            "table" => names::<schema::Table>(),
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
            "best" => names::<schema::Best>(),
            "resets" => names::<schema::Period>(),
            "for" => names::<schema::Holders>(),
            _ => return None,
        })
    }

    /// Splits a word such as `COUNTSTACKS_poison` into its prefix and the counter's name.
    pub fn counting(word: &str) -> Option<(&str, &str)> {
        words::counting(word).map(|(prefix, _, counter)| (prefix, counter))
    }
}
