//! A name at one place of a pack.

use std::ops::Range;

use crate::engine::base::{CardKind, Location};
use crate::engine::compile::link::Expected;
use crate::engine::model::{About, Pack, Symbol};

/// One place where a name is defined or used.
#[derive(Clone, Debug)]
pub struct Mention {
    pub(super) kind: NameKind,
    pub(super) id: String,
    pub(super) location: Location,
    pub(super) definition: Option<Location>,
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// A resource, or health.
    Resource,
    /// A status.
    Status,
    /// A zone.
    Zone,
    /// A card.
    Card,
    /// An entity.
    Entity,
    /// A rule.
    Rule,
    /// An event that the content declares.
    Event,
    /// A built-in window.
    Window,
    /// A tag.
    Tag,
    /// An alias.
    Alias,
    /// An encounter.
    Encounter,
    /// A card test.
    Test,
    /// A link.
    Link,
    /// A name in a resource's `Values`.
    Value,
    /// The `Id` of an ability, which several definitions may have.
    Ability,
    /// A name in `Numbers`, which several definitions may have.
    Number,
    /// A strategy.
    Strategy,
}

impl Mention {
    /// What it stands for.
    pub fn kind(&self) -> NameKind {
        self.kind
    }

    /// The id as its definition spells it, so that it is equal for all mentions of one thing.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Where the name alone is: without quotes, a link's path or a prefix such as `COUNTSTACKS_`.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The whole definition, if this is its id. That of a value, an ability or a number lies inside another.
    pub fn definition(&self) -> Option<&Location> {
        self.definition.as_ref()
    }
}

impl NameKind {
    pub(super) fn expected(self) -> Option<Expected> {
        Some(match self {
            Self::Resource => Expected::Resource,
            Self::Status => Expected::Status,
            Self::Zone => Expected::Zone,
            Self::Card => Expected::Card,
            Self::Entity => Expected::Entity,
            Self::Event => Expected::Event,
            Self::Tag => Expected::Tag,
            Self::Link => Expected::Link,
            Self::Value => Expected::Value,
            Self::Rule | Self::Window | Self::Alias | Self::Encounter | Self::Test => return None,
            Self::Ability | Self::Number | Self::Strategy => return None,
        })
    }

    pub(super) fn of(pack: &Pack, symbol: Symbol) -> Self {
        match symbol {
            Symbol::Counter(id) if pack.counters[id].is_status => Self::Status,
            Symbol::Counter(_) => Self::Resource,
            Symbol::Zone(_) => Self::Zone,
            Symbol::Card(_) => Self::Card,
            Symbol::Entity(_) => Self::Entity,
            Symbol::Event(_) => Self::Event,
            Symbol::Window(_) => Self::Window,
            Symbol::Tag(_) => Self::Tag,
            Symbol::Alias(_) => Self::Alias,
            Symbol::Link(_) => Self::Link,
            Symbol::Value(_) => Self::Value,
        }
    }
}

/// The ids that a card of an `Each` has its own made of, each with its place in that: the family's, then the values'.
pub(super) fn parts_of<'a>(pack: &'a Pack, id: &str) -> Vec<(NameKind, &'a str, Range<usize>)> {
    let found = || {
        let kind = pack.cards.find(id)?;
        let about = &pack.cards[kind].about;
        let family = &pack.cards[CardKind(*about.bases.last()?)];
        // Only such a card is defined at the very place of its base.
        let place = |about: &About| about.location().map(|at| (at.file().to_owned(), at.range()));
        (place(about) == place(&family.about)).then_some(&family.about)
    };
    let Some(family) = found().filter(|family| id.is_char_boundary(family.id.len())) else { return Vec::new() };
    let (mut parts, mut start) = (vec![(NameKind::Card, family.id(), 0..family.id.len())], family.id.len() + 1);
    while start < id.len() {
        // A value's name may have `_` in it.
        let ends = (start + 1..=id.len()).rev().filter(|&end| matches!(id.as_bytes().get(end), None | Some(b'_')));
        let value = ends.clone().find_map(|end| Some((pack.values.find(id.get(start..end)?)?, end)));
        parts.extend(value.map(|(value, end)| (NameKind::Value, pack.values[value].about.id(), start..end)));
        start = value.map(|it| it.1).or(ends.min()).unwrap_or(id.len()) + 1;
    }
    parts
}
