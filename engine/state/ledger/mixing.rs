//! Cards that change hands unseen.
//!
//! Each entity's hidden cards are a *pool*, and those of the shared zones that nobody sees are the table's. Once a card
//! has crossed from one pool to another, whoever did not see it cannot tell where any card of the two came from, even
//! when it sees one later. So nothing is kept of that card by card. A guess goes by what the pools hold together, by
//! what each had before, and by how many it gave.

use std::collections::{BTreeMap, BTreeSet};

use super::Ledger;
use crate::engine::base::{CardKind, ZoneId, limits};
use crate::engine::language::Visible;
use crate::engine::model::{Origin, Pack};
use crate::engine::state::memory::Crossing;
use crate::engine::state::{Audience, CardId, EntityId, Generator, Look, Spot};

/// The pools that one viewer cannot tell apart, each with the first of those that it is mixed with.
pub(super) type Mixed = BTreeMap<EntityId, EntityId>;

impl Ledger {
    /// Comes before a card moves from a zone to another pool's.
    pub(super) fn remember_crossing(&mut self, pack: &Pack, card: CardId, to: EntityId, after: Audience) {
        let (from, before) = (self.pool_of(pack, card), self.audience(pack, card));
        if before == Audience::Everyone || after == Audience::Everyone {
            return;
        }
        let sees = [before, after].map(|it| it != Audience::Nobody);
        for pool in [from, to] {
            if self.memory.as_ref().is_none_or(|memory| !memory.pools.contains_key(&pool)) {
                let had = self.list_of(pack, pool);
                self.remember(|memory| memory.add_pool(pool, had, 0));
            }
        }
        self.remember(|memory| {
            memory.add_crossing([from, to], sees);
            memory.pools.entry(from).and_modify(|it| it.gave = it.gave.saturating_add(1));
        });
    }

    /// What everyone last knew the cards in a pool's own zones as.
    fn list_of(&mut self, pack: &Pack, pool: EntityId) -> Vec<CardKind> {
        let cards = self.state.zones(pool).flat_map(|(_, cards)| cards).filter(|&&it| self.pool_of(pack, it) == pool);
        let kind = |&card: &CardId| self.unseen(card).map_or(Some(self.state[card].kind()), |it| it.look.kind());
        let kinds: Vec<_> = cards.filter_map(kind).collect();
        self.work += kinds.len() as i64;
        kinds
    }

    pub(super) fn mixed_for(&self, viewer: EntityId) -> Mixed {
        let sees = |pool, it: bool| it && Audience::Only(pool).includes(&self.state, viewer);
        let (mut neighbours, mut mixed) = (BTreeMap::<_, Vec<_>>::new(), Mixed::new());
        for &Crossing { from, to, giver_sees, taker_sees } in self.memory.iter().flat_map(|it| &it.crossings) {
            if !sees(from, giver_sees) && !sees(to, taker_sees) {
                neighbours.entry(from).or_default().push(to);
                neighbours.entry(to).or_default().push(from);
            }
        }
        while let Some((first, mut reached)) = neighbours.pop_first() {
            mixed.insert(first, first);
            while let Some(pool) = reached.pop() {
                mixed.insert(pool, first);
                reached.extend(neighbours.remove(&pool).unwrap_or_default());
            }
        }
        mixed
    }

    /// Says to which of some mixed pools each of their hidden cards goes. Those come in a random order, and `places`
    /// says how many each pool holds. `known` are the cards that the viewer sees or has in sight, with their pools.
    pub(super) fn share_out(
        &self,
        kinds: impl Iterator<Item = CardKind>,
        mut places: BTreeMap<EntityId, u32>,
        known: &[(CardKind, EntityId)],
        generator: &mut Generator,
    ) -> Vec<EntityId> {
        let (mut had, mut gave) = (BTreeMap::<_, BTreeMap<_, u32>>::new(), BTreeMap::new());
        for (&id, pool) in places.keys().filter_map(|id| self.memory.as_ref()?.pools.get_key_value(id)) {
            pool.had.iter().for_each(|&kind| *had.entry(kind).or_default().entry(id).or_default() += 1);
            gave.insert(id, pool.gave);
        }
        // A known card is taken to be where it began, if it can be. Otherwise it is one of those that were given.
        let is_home = |(kind, pool): &&(_, _)| had.get_mut(kind).and_then(|it| it.get_mut(pool)).is_some_and(take_one);
        let (_, strangers): (Vec<_>, Vec<_>) = known.iter().partition(is_home);
        let mut home_of = |kind| draw_from(had.get_mut(&kind)?, generator);
        for home in strangers.into_iter().filter_map(|&(kind, _)| home_of(kind)) {
            gave.get_mut(&home).map(take_one);
        }
        // The first of each pool's own are those that it gave, and the rest stay as far as there is room.
        let mut stays =
            |home: &EntityId| !gave.get_mut(home).is_some_and(take_one) && places.get_mut(home).is_some_and(take_one);
        let homes: Vec<_> = kinds.map(|kind| home_of(kind).filter(&mut stays)).collect();
        let mut vacant: Vec<_> = places.into_iter().flat_map(|(pool, left)| (0..left).map(move |_| pool)).collect();
        generator.shuffle(&mut vacant);
        homes.into_iter().filter_map(|home| home.or_else(|| vacant.pop())).collect()
    }

    /// The kinds that a viewer's own hidden cards are among, and the open statuses that they may have, unless they have
    /// been mixed with another's or one has left the game unseen.
    pub fn deck_list(&self, pack: &Pack, viewer: EntityId) -> Option<Vec<Origin>> {
        let (pool, mut kinds, mut counters) = (self.state.keeper(viewer), BTreeSet::new(), BTreeSet::new());
        if self.mixed_for(viewer).contains_key(&pool) || self.memory.iter().any(|it| it.thinned.contains(&pool)) {
            return None;
        }
        let mut tags = BTreeSet::new();
        for card in self.hidden_from(pack, Some(viewer)).filter(|&card| self.pool_of(pack, card) == pool) {
            match self.unseen_by(card, viewer).map(|it| &it.look) {
                None => {
                    kinds.insert(self.state[card].kind());
                    counters.extend(self.state[card].counters().map(|(counter, _)| counter));
                }
                Some(Look::Known { kind, counters: own, .. }) => {
                    kinds.insert(*kind);
                    counters.extend(own.iter().map(|(counter, _)| *counter));
                }
                Some(Look::Tagged(own)) if own.is_empty() => return None,
                Some(Look::Tagged(own)) => _ = tags.insert(own),
            }
        }
        for kind in tags.into_iter().flat_map(|tags| pack.cards_tagged(tags).0) {
            kinds.insert(kind);
            counters.extend(pack.cards[kind].counters.iter().map(|(counter, _)| *counter));
        }
        let statuses = counters.into_iter().filter(|&it| pack.counters[it].visible == Visible::Everyone);
        Some(kinds.into_iter().map(Origin::Card).chain(statuses.map(Origin::Status)).collect())
    }

    /// Comes before a move. It keeps count of whose cards may lie in a pot, from when that is no longer just whose do.
    pub(super) fn remember_owners(&mut self, pack: &Pack, card: CardId, old: Spot, new: Spot) {
        let (Some(table), [from, to]) = (self.state.table(), [old, new].map(|it| it.whereabouts.zone())) else {
            return;
        };
        if from == to {
            return;
        }
        if let Some(pot) = from.filter(|&zone| is_pot(pack, zone)) {
            let (mut owners, is_last) = (self.owners_in(pot), self.state.piles.len(table, pot) == 1);
            // Its owner shows where it goes. It may have come in as the table's.
            if to.is_some_and(|zone| pack.zones[zone].shared && !pack.pools(zone)) {
                _ = [old.owner, table].iter().any(|owner| owners.get_mut(owner).is_some_and(take_one));
            }
            self.remember(|memory| if is_last { memory.pots.remove(&pot) } else { memory.pots.insert(pot, owners) });
        }
        let is_counted = |pot: &ZoneId| self.memory.as_ref().is_some_and(|memory| memory.pots.contains_key(pot));
        let is_anyones = from.is_some_and(|zone| pack.pools(zone));
        if let Some(pot) = to.filter(|zone| is_pot(pack, *zone) && (is_anyones || is_counted(zone))) {
            let mut owners = self.owners_in(pot);
            let count = owners.entry(self.pool_of(pack, card)).or_default();
            *count = count.saturating_add(1);
            self.remember(|memory| memory.pots.insert(pot, owners));
        }
    }

    /// How many of a pot's cards each entity may own, as far as everyone knows.
    fn owners_in(&mut self, pot: ZoneId) -> BTreeMap<EntityId, u32> {
        let owners = self.memory.as_ref().and_then(|memory| memory.pots.get(&pot)).cloned().unwrap_or_else(|| {
            let (mut owners, cards) = (BTreeMap::new(), self.state.table().map(|table| self.state.zone(table, pot)));
            cards.into_iter().flatten().for_each(|&card| *owners.entry(self.state[card].owner).or_default() += 1);
            owners
        });
        self.work += owners.len() as i64;
        owners
    }

    /// Guesses whose each card is, in the shared zones that nobody sees. In a deck, where even how many each has there
    /// is secret, all are the table's. In a pot, the viewer knows of those that it has watched since they went in.
    pub(super) fn guess_owners(&mut self, pack: &Pack, viewer: EntityId, generator: &mut Generator) {
        let Some(table) = self.state.table() else { return };
        let watched: BTreeSet<_> = self.sightings(viewer).filter(|it| !it.is_anyones).map(|it| it.card).collect();
        let zones: Vec<_> = self.state.zones(table).map(|(zone, _)| zone).filter(|&zone| pack.pools(zone)).collect();
        for zone in zones {
            let mut counts = if is_pot(pack, zone) { self.owners_in(zone) } else { BTreeMap::new() };
            let (known, pile): (Vec<CardId>, Vec<_>) =
                self.state.zone(table, zone).iter().partition(|card| is_pot(pack, zone) && watched.contains(card));
            known.iter().for_each(|&card| _ = counts.get_mut(&self.state[card].owner).map(take_one));
            let owners = counts.into_iter().flat_map(|(owner, count)| (0..count).map(move |_| owner));
            let mut owners: Vec<_> = owners.take(limits::CARDS).collect();
            owners.resize(owners.len().max(pile.len()), table);
            generator.shuffle(&mut owners);
            pile.into_iter().zip(owners).for_each(|(card, owner)| card.in_mut(&mut self.state).owner = owner);
        }
    }
}

/// A shared zone that nobody sees, but that is no deck.
fn is_pot(pack: &Pack, zone: ZoneId) -> bool {
    pack.pools(zone) && zone != ZoneId::DECK && !pack.zones[zone].shuffled
}

/// Says whether there was one.
fn take_one(count: &mut u32) -> bool {
    count.checked_sub(1).map(|left| *count = left).is_some()
}

/// Takes one at random of all that are counted, and gives whose it was.
fn draw_from(counts: &mut BTreeMap<EntityId, u32>, generator: &mut Generator) -> Option<EntityId> {
    let mut left = generator.below(counts.values().sum());
    let (&whose, count) =
        counts.iter_mut().find(|(_, count)| left.checked_sub(**count).map(|it| left = it).is_none())?;
    take_one(count).then_some(whose)
}
