//! What one fight hands on to the next, and the keys by which a host knows its cards.

use std::collections::BTreeSet;

use super::{CardSetup, EntitySetup, Game, PlayError};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::state::{CardId, EntityId, KeptCard, Owed};

impl Game {
    /// An entity as it goes on to its next game.
    ///
    /// From a fight it takes its health, and the cards that it brought as it brought them, but for what edits and
    /// FORTHERUN have changed. Its `Lasting` counters and its cards' are as the fight left them. So are all its own, if
    /// the pack has none that is `Lasting`.
    ///
    /// From a game [between fights](crate::Setup::between_fights) it goes on just as it is, as does one that a script
    /// summoned. Either way, it leaves behind what an UNTIL has lent it, and its cards in a pack's own shared zones.
    ///
    /// # Errors
    /// If it is the table, or its definition has been deleted. One that has died is exported as
    /// [dead](EntitySetup::is_alive).
    pub fn export(&self, entity: EntityId) -> Result<EntitySetup, PlayError> {
        let (state, pack) = (self.state(), &*self.content.pack);
        let it = state.entity(entity).filter(|it| pack.can_enter(it.kind())).ok_or(PlayError::Foreign("entity"))?;
        let (left, owed) = (it.counters.by_age().into_vec(), Owed::by(state, None));
        let as_it_is = |holder| owed.settled((pack, state), holder, &[], |_| true);
        let (counters, cards) =
            if let Some(brought) = state.keeping.entity(entity).filter(|_| !state.is_between_fights()) {
                let lasts = |counter| pack.counters[counter].lasting;
                let counters =
                    pack.has_lasting.then(|| owed.settled((pack, state), entity.into(), &brought.counters, lasts));
                let grown =
                    |card, kept| KeptCard { counters: state.kept_counters(pack, card, kept, &owed), ..kept.clone() };
                let cards = state.keeping.cards_of(entity).map(|(card, kept)| (card, grown(card, kept)));
                (counters.unwrap_or_else(|| left.clone()), cards.collect())
            } else {
                let own = state.cards_in_zones().filter(|&card| state.kept_for(card) == entity);
                let kept =
                    |card: CardId| KeptCard { counters: as_it_is(card.into()), ..KeptCard::of(&state[card], entity) };
                (as_it_is(entity.into()), own.map(|card| (card, kept(card))).collect())
            };
        let own = owed.own(state, entity.into(), CounterId::MAX_HEALTH);
        // One that has been kept from dying at 0, or lives only by a modifier, must be able to go on.
        let least = it.is_alive() && state.has_health(pack, entity);
        let max_health = pack.counters[CounterId::MAX_HEALTH].bound(own).max(it.max_health.min(1)).max(least.into());
        // The next game adds the share of the modifiers that it has.
        let share = (state.health_cap(entity) - it.max_health).max(0);
        Ok(EntitySetup {
            content: self.content.clone(),
            kind: it.kind(),
            health: if it.is_alive() { (it.health - share).min(max_health).max(least.into()) } else { 0 },
            max_health,
            is_dead: !it.is_alive(),
            left: Some(left).filter(|left| *left != counters),
            counters,
            cards: self.with_keys(entity, cards),
            keys: state.keeping.keys_before(entity).saturating_add(state.cards.len() as u64),
        })
    }

    fn with_keys(&self, owner: EntityId, cards: Vec<(CardId, KeptCard)>) -> Vec<(ZoneId, CardSetup)> {
        let (state, mut taken) = (self.state(), BTreeSet::new());
        let cards =
            cards.into_iter().filter(|(card, kept)| state.has((*card).into()) && self.content.pack.can_make(kept.kind));
        let keyed = cards.filter_map(|(card, KeptCard { zone, kind, counters, script, grants, .. })| {
            let zone = zone.filter(|&zone| self.content.pack.can_keep_in(zone))?;
            let key = Some(state.key(card)).filter(|key| taken.insert(key.clone()));
            let key = Some(key.unwrap_or_else(|| state.numbered_key(owner, card)));
            Some((zone, CardSetup { content: self.content.clone(), kind, counters, script, grants, key }))
        });
        keyed.collect()
    }

    /// The key that a card has here and when it is [exported](Game::export): the one that the host gave it, or else
    /// `#` and a number that its run has never used. It is the host's, and would tell a player which card is which.
    pub fn key(&self, card: CardId) -> Option<String> {
        self.state().card(card).map(|_| self.state().key(card).to_string())
    }

    /// The card of an entity's that has that [key](Game::key), wherever the fight has taken it.
    pub fn card_with_key(&self, owner: EntityId, key: &str) -> Option<CardId> {
        self.state().card_with_key(owner, key)
    }
}
