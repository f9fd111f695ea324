//! What a name was found to mean.

use super::{About, Pack};
use crate::engine::base::{AliasId, CardKind, CounterId, EntityKind, EventId, LinkId, NamedValueId, TagId, ZoneId};
use crate::engine::language::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Counter(CounterId),
    Zone(ZoneId),
    Card(CardKind),
    Entity(EntityKind),
    Event(EventId),
    /// A built-in one.
    Window(Window),
    Tag(TagId),
    Alias(AliasId),
    Link(LinkId),
    Value(NamedValueId),
}

impl Symbol {
    pub fn about(self, pack: &Pack) -> Option<&About> {
        Some(match self {
            Self::Counter(id) => &pack.counters[id].about,
            Self::Zone(id) => &pack.zones[id].about,
            Self::Card(id) => &pack.cards[id].about,
            Self::Entity(id) => &pack.entities[id].about,
            Self::Event(id) => &pack.events[id].about,
            Self::Tag(id) => &pack.tags[id],
            Self::Alias(id) => &pack.aliases[id].about,
            Self::Link(id) => &pack.links[id].about,
            Self::Value(id) => &pack.values[id].about,
            Self::Window(_) => return None,
        })
    }

    pub fn counter(self) -> Option<CounterId> {
        if let Self::Counter(id) = self { Some(id) } else { None }
    }

    pub fn zone(self) -> Option<ZoneId> {
        if let Self::Zone(id) = self { Some(id) } else { None }
    }

    pub fn card(self) -> Option<CardKind> {
        if let Self::Card(id) = self { Some(id) } else { None }
    }

    pub fn entity(self) -> Option<EntityKind> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }

    pub fn tag(self) -> Option<TagId> {
        if let Self::Tag(id) = self { Some(id) } else { None }
    }

    pub fn window(self) -> Option<Window> {
        match self {
            Self::Window(window) => Some(window),
            Self::Event(event) => Some(Window::Event(event)),
            _ => None,
        }
    }
}
