//! Roughly how much memory what a viewer is sent takes, so that it can be bounded.

use std::collections::BTreeMap;

use super::{
    Card, Change, Culprit, Datum, Delta, Entity, Glossary, Intent, Link, Offer, Piece, Pile, Place, Property,
    Recipient, Redraw, Refusal, Term, Text, Token,
};
use crate::engine::base::{Data, limits};
use crate::engine::game::Game;
use crate::engine::model::Content;
use crate::engine::state::EntityId;

/// A change or a card with its ids, and one of its values.
pub(super) const ITEM: usize = 160;
const VALUE: usize = 48;

impl Delta {
    /// The most [bytes](Delta::bytes) of changes that one holds.
    pub const MOST_BYTES: usize = limits::VIEW_BYTES;

    /// Roughly what it takes in memory, for a host that keeps a viewer's updates.
    pub fn bytes(&self) -> usize {
        let changes = self.effects.iter().flat_map(|effect| &effect.changes).map(Change::bytes);
        changes.chain(self.effects.iter().flat_map(|effect| &effect.redraws).map(Redraw::bytes)).sum()
    }
}

impl Token {
    /// Like [`Delta::bytes`].
    pub fn bytes(&self) -> usize {
        let of_recipient = |it: &Recipient| if let Recipient::Card(_, card) = it { of_card(card) } else { ITEM };
        let on = self.on.iter().map(|(recipient, amounts)| of_recipient(recipient) + VALUE * amounts.len());
        ITEM + self.text.len() + on.sum::<usize>()
    }
}

impl Offer {
    /// Beside its action.
    pub(super) fn bytes(&self) -> usize {
        let reminders = self.reminders.iter().map(|(term, text)| term.len() + text.len()).sum::<usize>();
        let why = self.why.len() + self.culprit.as_ref().map_or(0, of_culprit);
        self.name.len() + self.text.len() + why + reminders + of_keys(&self.cost)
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
            Self::DataSet(path, new) | Self::DataAdded(path, new) => path.iter().chain([new]).map(Data::bytes).sum(),
            Self::DataRemoved(path) => path.iter().map(Data::bytes).sum(),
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

impl Redraw {
    fn bytes(&self) -> usize {
        ITEM + match self {
            Self::Card(_, property) | Self::Entity(_, property) => match property {
                Property::Name(name) => name.len(),
                Property::Text(text) => text.bytes(),
                Property::Modified(modified) => of_keys(modified),
                Property::Status(id, text) => id.len() + text.as_ref().map_or(0, Text::bytes),
                Property::Cost(cost) => of_keys(cost),
                Property::Why(why) => why.as_deref().map_or(0, of_refusal),
                Property::Intends(intent) => intent.as_deref().map_or(0, of_intent),
            },
            Self::Fallen(entities) => size_of_val(&entities[..]),
            Self::Glossary(Glossary { counters, zones, .. }) => {
                ITEM * zones.len() + counters.values().map(Term::bytes).sum::<usize>()
            }
        }
    }
}

impl Text {
    pub(super) fn bytes(&self) -> usize {
        let of_pieces = |pieces: &[Piece]| pieces.iter().map(|piece| VALUE + piece.0.len()).sum::<usize>();
        let reminders = self.reminders.iter().map(|(term, pieces)| VALUE + term.len() + of_pieces(pieces));
        of_pieces(&self.pieces) + reminders.sum::<usize>()
    }
}

impl Term {
    pub(super) fn bytes(&self) -> usize {
        ITEM + self.name.len() + self.text.bytes() + of_ids(self.values.iter().map(String::as_str))
    }
}

impl Card {
    /// Those of what a painter adds.
    pub(super) fn painted_bytes(&self) -> usize {
        let words = self.name.len() + self.text.bytes() + of_statuses(&self.statuses);
        words + of_keys(&self.cost) + of_keys(&self.modified) + self.why.as_deref().map_or(0, of_refusal)
    }
}

impl Entity {
    pub(super) fn painted_bytes(&self) -> usize {
        let words = self.name.len() + self.text.bytes() + of_statuses(&self.statuses);
        words + of_keys(&self.modified) + self.intends.as_deref().map_or(0, of_intent)
    }
}

fn of_statuses(statuses: &BTreeMap<String, Text>) -> usize {
    of_keys(statuses) + statuses.values().map(Text::bytes).sum::<usize>()
}

fn of_refusal(refusal: &Refusal) -> usize {
    VALUE + refusal.text.len() + refusal.culprit.as_ref().map_or(0, of_culprit)
}

fn of_culprit(culprit: &Culprit) -> usize {
    VALUE + culprit.name.len()
}

fn of_intent(intent: &Intent) -> usize {
    let amounts = intent.amounts.iter().map(|it| ITEM + it.on.as_deref().map_or(0, size_of_val));
    ITEM + intent.name.len() + intent.text.bytes() + VALUE * intent.tags.len() + amounts.sum::<usize>()
}

/// What an entity's intent would take, by the size of its script.
pub(super) fn of_intent_of(game: &Game, entity: EntityId) -> usize {
    let (pack, it) = (&game.content().pack, &game.state()[entity]);
    let intent = it.intent().and_then(|place| pack.entities[it.kind()].intents.get(place));
    intent.map_or(0, |intent| 2 * ITEM * (1 + pack.scripts[intent.script].nodes.len()))
}

/// What a glossary would take, by the number of its terms.
pub(super) fn of_glossary_of(content: &Content) -> usize {
    ITEM * (2 * content.pack.counters.len() + content.pack.zones.len())
}

pub(super) fn of_links(links: &[Link]) -> usize {
    links.iter().map(|Link(_, id, members)| ITEM + id.len() + VALUE * members.len()).sum()
}

fn of_entity(entity: &Entity) -> usize {
    let piles = entity.zones.values().map(|pile| VALUE + of_pile(pile));
    of_holder(entity.counters.keys().map(String::as_str), None) + entity.painted_bytes() + piles.sum::<usize>()
}

fn of_pile(pile: &Pile) -> usize {
    match pile {
        Pile::Hidden(_) => 0,
        Pile::Open(cards) => cards.iter().map(|card| card.as_ref().map_or(ITEM, of_card)).sum(),
    }
}

pub(super) fn of_card(card: &Card) -> usize {
    of_holder(card.counters.keys().map(String::as_str), card.script.as_deref()) + card.painted_bytes()
}

/// A card or an entity with counters of those ids, and perhaps a script of its own.
pub(super) fn of_holder<'a>(ids: impl Iterator<Item = &'a str>, script: Option<&str>) -> usize {
    ITEM + of_ids(ids) + script.map_or(0, str::len)
}

fn of_keys<T>(map: &BTreeMap<String, T>) -> usize {
    of_ids(map.keys().map(String::as_str))
}

fn of_ids<'a>(ids: impl Iterator<Item = &'a str>) -> usize {
    ids.map(|id| VALUE + id.len()).sum()
}
