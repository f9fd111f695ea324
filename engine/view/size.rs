//! Roughly how much memory what a viewer is sent takes, so that it can be bounded.

use super::{Card, Change, Datum, Delta, Entity, Link, Offer, Pile, Place, Token};
use crate::engine::base::limits;

/// A change or a card with its ids, and one of its values.
pub(super) const ITEM: usize = 160;
const VALUE: usize = 48;

impl Delta {
    /// The most [bytes](Delta::bytes) of changes that one holds.
    pub const MOST_BYTES: usize = limits::VIEW_BYTES;

    /// Roughly what it takes in memory, for a host that keeps a viewer's updates.
    pub fn bytes(&self) -> usize {
        self.effects.iter().flat_map(|effect| &effect.changes).map(Change::bytes).sum()
    }
}

impl Token {
    /// Like [`Delta::bytes`].
    pub fn bytes(&self) -> usize {
        ITEM + self.text.len() + self.on.iter().map(|(_, amounts)| ITEM + VALUE * amounts.len()).sum::<usize>()
    }
}

impl Offer {
    /// Beside its action.
    pub(super) fn bytes(&self) -> usize {
        let reminders = self.reminders.iter().map(|(term, text)| term.len() + text.len()).sum::<usize>();
        self.name.len() + self.text.len() + self.why.len() + reminders + of_ids(self.cost.keys().map(String::as_str))
    }
}

impl Change {
    pub(super) fn bytes(&self) -> usize {
        // Finding a card deep in a pile takes time, which is bounded along with the memory.
        let place = |place: &Place| place.2.unwrap_or(0) as usize / 256;
        let text = |value: &Datum| if let Datum::Text(text) = value { text.len() } else { 0 };
        ITEM + match self {
            Self::Moved(from, to, card) => from.iter().chain(to).map(place).chain(card.iter().map(of_card)).sum(),
            Self::Card(at, card) => place(at) + card.as_ref().map_or(0, of_card),
            Self::Shuffled(_, _, pile) => of_pile(pile),
            Self::Entered(entity) => of_entity(entity),
            Self::Signal(name, values) => name.len() + values.iter().map(|value| VALUE + text(value)).sum::<usize>(),
            Self::Revealed(at, card, _) => at.as_ref().map_or(0, place) + of_card(card),
            Self::ExtraTurns(entities) => size_of_val(&entities[..]),
            Self::Links(links) => of_links(links),
            Self::Counter(..)
            | Self::Value(..)
            | Self::Silenced(..)
            | Self::Order(..)
            | Self::Skips(..)
            | Self::Reversed(_)
            | Self::Next(_)
            | Self::Stocked(..)
            | Self::Left
            | Self::Dead(..)
            | Self::Intent(..)
            | Self::Became(..)
            | Self::Turn(..)
            | Self::Outcome(_)
            | Self::Skipped
            | Self::Missed(_) => 0,
        }
    }
}

pub(super) fn of_links(links: &[Link]) -> usize {
    links.iter().map(|Link(_, id, members)| ITEM + id.len() + VALUE * members.len()).sum()
}

fn of_entity(entity: &Entity) -> usize {
    let piles = entity.zones.values().map(|pile| VALUE + of_pile(pile));
    of_holder(entity.counters.keys().map(String::as_str), None) + piles.sum::<usize>()
}

fn of_pile(pile: &Pile) -> usize {
    match pile {
        Pile::Hidden(_) => 0,
        Pile::Open(cards) => cards.iter().map(|card| card.as_ref().map_or(ITEM, of_card)).sum(),
    }
}

fn of_card(card: &Card) -> usize {
    of_holder(card.counters.keys().map(String::as_str), card.script.as_deref())
}

/// A card or an entity with counters of those ids, and perhaps a script of its own.
pub(super) fn of_holder<'a>(ids: impl Iterator<Item = &'a str>, script: Option<&str>) -> usize {
    ITEM + of_ids(ids) + script.map_or(0, str::len)
}

fn of_ids<'a>(ids: impl Iterator<Item = &'a str>) -> usize {
    ids.map(|id| VALUE + id.len()).sum()
}
