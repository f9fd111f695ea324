//! The keys by which a host knows an entity's cards from fight to fight.
//!
//! A card without one of its own has `#n`, where n counts on from the keys that its run has used, by the card's number.
//! So each card has a key that no other has had, and making one costs nothing.

use std::sync::Arc;

use super::{CardId, EntityId, GameState};
use crate::engine::base::Id;

/// The n of a key `#n`, which is short enough for any reader of JSON to count on from.
pub(crate) fn key_number(key: &str) -> Option<u64> {
    let digits =
        key.strip_prefix('#').filter(|it| it.len() <= 15 && it.starts_with(|first| matches!(first, '1'..='9')));
    digits?.parse().ok()
}

impl GameState {
    /// Whose run a card is part of. In a fight, that is not whoever has taken it for the while.
    pub(crate) fn kept_for(&self, card: CardId) -> EntityId {
        let now = self[card].owner;
        let kept = self.keeping.card(card).filter(|it| it.zone.is_some()).map(|it| it.owner);
        kept.filter(|&owner| !self.is_between_fights() || self.keeper(owner) == now).unwrap_or(now)
    }

    pub(crate) fn key(&self, card: CardId) -> Arc<str> {
        let (owner, kept) = (self.kept_for(card), self.keeping.card(card));
        // Each run numbers its own.
        let own = kept.and_then(|it| it.key.clone().filter(|key| it.owner == owner || key_number(key).is_none()));
        own.unwrap_or_else(|| self.numbered_key(owner, card))
    }

    pub(crate) fn numbered_key(&self, owner: EntityId, card: CardId) -> Arc<str> {
        format!("#{}", self.keeping.keys_before(owner).saturating_add(card.number() as u64 + 1)).into()
    }

    /// It passes over a card that is out of both the game and the run.
    pub(crate) fn card_with_key(&self, owner: EntityId, key: &str) -> Option<CardId> {
        let number = key_number(key).and_then(|number| number.checked_sub(self.keeping.keys_before(owner) + 1));
        let numbered = number.filter(|&it| it < self.cards.len() as u64).map(|it| CardId::at(it as usize));
        let lasts = |card| !self.is_between_fights() && self.keeping.card(card).is_some_and(|it| it.zone.is_some());
        let mut cards = self.keeping.with_key(key).chain(numbered).filter(|&card| self.has(card.into()));
        cards.find(|&it| {
            (self.is_present(it.into()) || lasts(it)) && self.kept_for(it) == owner && *self.key(it) == *key
        })
    }

    /// The cards that were given that key as that entity's.
    pub(crate) fn earlier_holders(&self, owner: EntityId, key: &str) -> Vec<CardId> {
        let had_it = |&card: &CardId| {
            self.keeping.card(card).is_some_and(|it| it.key.as_deref() == Some(key)) && self.kept_for(card) == owner
        };
        self.keeping.with_key(key).filter(|&card| self.has(card.into())).filter(had_it).collect()
    }

    /// Whether one more card of that entity's can have that key.
    pub(crate) fn is_free_key(&self, owner: EntityId, key: &str) -> bool {
        key_number(key).is_none_or(|number| number <= self.keeping.keys_before(owner))
            && self.card_with_key(owner, key).is_none()
    }
}
