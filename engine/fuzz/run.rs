//! What must hold of what a game hands on to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::failure::{Failure, ensure};
use crate::engine::base::ZoneId;
use crate::engine::game::{CardSetup, EntitySetup, Game, PlayError, Setup};
use crate::engine::state::EntityId;

/// Checks each entity that was in the game when it was `new`.
pub(super) fn check(new: &Game, game: &Game) -> Result<(), Failure> {
    let keeping = &game.state().keeping;
    let is_as_brought = !game.state().is_between_fights() && keeping.changed().eq(new.state().keeping.changed());
    for (entity, _) in new.state().entities().filter(|(_, it)| !it.is_table()) {
        let next = game.export(entity)?;
        ensure(next.is_alive() == game.state()[entity].is_alive(), "an export has changed whether an entity lives")?;
        check_keys(game, entity, &next)?;
        if is_as_brought {
            let faces = |it: &EntitySetup| -> Vec<_> {
                it.cards.iter().map(|(zone, it)| (*zone, it.kind, it.script.clone(), it.grants.clone())).collect()
            };
            ensure(faces(&next) == faces(&new.export(entity)?), "a fight's leftovers have gone on with an entity")?;
        }
        if next.is_alive() {
            check_next_games(game, &next)?;
        }
    }
    Ok(())
}

fn check_keys(game: &Game, owner: EntityId, next: &EntitySetup) -> Result<(), Failure> {
    let keys: BTreeSet<_> = next.cards.iter().filter_map(|(_, card)| card.key()).collect();
    ensure(keys.len() == next.cards.len(), "an exported card has no key of its own")?;
    let leads_back =
        |key: &&str| game.card_with_key(owner, key).and_then(|card| game.key(card)).as_deref() == Some(key);
    ensure(keys.iter().all(leads_back), "a key does not lead to its card")
}

/// Nothing happens in them, so it must leave with the cards that it came with.
fn check_next_games(game: &Game, hero: &EntitySetup) -> Result<(), Failure> {
    for setup in [Setup::new().with(1, hero.clone()), Setup::between_fights(hero.clone())] {
        let next = match Game::new(game.content(), setup, 0) {
            Err(PlayError::Limit { .. }) => continue,
            next => next?,
        };
        let entered = next.state().entities().find(|(_, it)| !it.is_table());
        let again = entered.map(|(entity, _)| next.export(entity)).transpose()?;
        let is_same = again.is_some_and(|again| by_key(&again) == by_key(hero));
        ensure(is_same, "a game in which nothing happens has changed an entity's cards")?;
    }
    Ok(())
}

/// A game lists cards by zone, and resources before statuses.
fn by_key(entity: &EntitySetup) -> BTreeMap<Option<&str>, (ZoneId, CardSetup)> {
    let is_status = |counter| entity.content.is_status(counter);
    let in_order = |mut card: CardSetup| {
        card.counters.sort_by_key(|&(counter, _)| (!is_status(counter)).then_some(counter));
        card
    };
    entity.cards.iter().map(|(zone, card)| (card.key(), (*zone, in_order(card.clone())))).collect()
}
