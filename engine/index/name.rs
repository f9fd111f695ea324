//! A name at one place of a pack.

use crate::engine::base::Location;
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

    /// The whole definition, if this is its id.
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
            Self::Rule | Self::Window | Self::Alias | Self::Encounter | Self::Test => return None,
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
            _ => todo!("TODO13"),
        }
    }
}

pub(super) fn about(pack: &Pack, symbol: Symbol) -> Option<&About> {
    Some(match symbol {
        Symbol::Counter(id) => &pack.counters[id].about,
        Symbol::Zone(id) => &pack.zones[id].about,
        Symbol::Card(id) => &pack.cards[id].about,
        Symbol::Entity(id) => &pack.entities[id].about,
        Symbol::Event(id) => &pack.events[id].about,
        Symbol::Tag(id) => &pack.tags[id],
        Symbol::Alias(id) => &pack.aliases[id].about,
        Symbol::Window(_) => return None,
        _ => todo!("TODO13"),
    })
}
