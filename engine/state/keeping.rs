//! What each entity will take to its next fight: what it brought to this one, and what has been changed for the run.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexMap;

use super::{Card, CardId, EntityId, Fact, GameState, Grant, Thing};
use crate::engine::base::{CardKind, CounterId, ZoneId};
use crate::engine::model::{Pack, ParsedTokenSet};

/// What a card or an entity is to be in its next fight. [`Game::export`](crate::Game::export) reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept(pub(crate) Arc<Record>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    Entity(KeptEntity),
    Card(KeptCard),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct KeptEntity {
    /// As it entered.
    pub counters: Vec<(CounterId, i32)>,
    /// The highest number of a key that its run had given out by then.
    pub keys: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KeptCard {
    pub owner: EntityId,
    /// With none it is in no next fight, and only its key counts.
    pub zone: Option<ZoneId>,
    /// With none, its key follows from its number.
    pub key: Option<Arc<str>>,
    pub kind: CardKind,
    pub counters: Vec<(CounterId, i32)>,
    pub script: Option<ParsedTokenSet>,
    pub grants: Vec<Grant>,
    /// The card in the game has been transformed for the fight, so its `Lasting` counters are no longer this one's.
    pub is_set_aside: bool,
}

/// What a game was set up with. No change alters it, so all copies of the game share it.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Brought {
    pub entities: Vec<KeptEntity>,
    /// In the order in which they were brought.
    pub cards: Vec<(CardId, KeptCard)>,
    /// Places in `cards`.
    by_number: Vec<usize>,
    by_key: Vec<usize>,
    /// The highest of the entities' `keys`.
    keys: u64,
}

#[derive(Clone, Debug, Default)]
struct Since {
    records: BTreeMap<Thing, Kept>,
    keys: BTreeSet<(Arc<str>, CardId)>,
}

#[derive(Debug, Default)]
pub(crate) struct Keeping {
    brought: Option<Arc<Brought>>,
    /// What has taken the place of that, or joined it. Most games have none.
    since: Option<Arc<Since>>,
    /// It is of a copy for a dry run, which notes nothing.
    pub is_off: bool,
}

impl Clone for Keeping {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone(&self) -> Self {
        Self { brought: self.brought.clone(), since: self.since.clone(), is_off: self.is_off }
    }

    /// Threads that start game after game from one would otherwise contend for the count.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone_from(&mut self, source: &Self) {
        if self.brought.as_ref().map(Arc::as_ptr) != source.brought.as_ref().map(Arc::as_ptr) {
            self.brought.clone_from(&source.brought);
        }
        self.since.clone_from(&source.since);
        self.is_off = source.is_off;
    }
}

/// It leaves out what was brought, so that a save that lacks that still opens as the state that it was made from.
impl PartialEq for Keeping {
    fn eq(&self, other: &Self) -> bool {
        self.changed().eq(other.changed())
    }
}

impl Eq for Keeping {}

impl Kept {
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Record>()
            + match &*self.0 {
                Record::Entity(it) => size_of_val(&it.counters[..]),
                Record::Card(it) => size_of_val(&it.counters[..]) + size_of_val(&it.grants[..]),
            }
    }

    fn key(&self) -> Option<&Arc<str>> {
        if let Record::Card(card) = &*self.0 { card.key.as_ref() } else { None }
    }
}

impl KeptCard {
    /// A card just as it is now, with no key of its own.
    pub fn of(card: &Card, owner: EntityId) -> Self {
        let (counters, script, grants) =
            (card.counters.by_age().into_vec(), card.own_script().cloned(), card.grants().to_vec());
        Self { owner, zone: card.zone(), key: None, kind: card.kind(), counters, script, grants, is_set_aside: false }
    }

    pub fn set_counter(&mut self, counter: CounterId, value: i32) {
        set_in(&mut self.counters, counter, value);
        self.counters.retain(|(_, value)| *value != 0);
    }
}

impl Brought {
    pub fn new(entities: Vec<KeptEntity>, cards: Vec<(CardId, KeptCard)>) -> Self {
        let mut by_number: Vec<_> = (0..cards.len()).collect();
        by_number.sort_by_key(|&place| cards[place].0);
        let mut by_key: Vec<_> = (0..cards.len()).filter(|&place| cards[place].1.key.is_some()).collect();
        by_key.sort_by_key(|&place| &cards[place].1.key);
        let keys = entities.iter().map(|it| it.keys).max().unwrap_or(0);
        Self { entities, cards, by_number, by_key, keys }
    }

    /// As if everyone had brought just what it has now.
    pub fn as_in(state: &GameState) -> Self {
        let entities =
            state.entities.iter().map(|it| KeptEntity { counters: it.counters.by_age().into_vec(), keys: 0 });
        let cards = state.cards_in_zones().filter(|&card| state.table() != Some(state[card].owner));
        Self::new(entities.collect(), cards.map(|id| (id, KeptCard::of(&state[id], state[id].owner))).collect())
    }

    fn card(&self, card: CardId) -> Option<&KeptCard> {
        let found = self.by_number.binary_search_by_key(&card, |&place| self.cards[place].0);
        found.ok().map(|at| &self.cards[self.by_number[at]].1)
    }

    fn with_key(&self, key: &str) -> impl Iterator<Item = CardId> {
        let key_at = |place: usize| self.cards[place].1.key.as_deref();
        let first = self.by_key.partition_point(|&place| key_at(place) < Some(key));
        self.by_key[first..].iter().take_while(move |&&it| key_at(it) == Some(key)).map(|&place| self.cards[place].0)
    }
}

impl Keeping {
    pub fn starting_with(brought: Brought) -> Self {
        Self { brought: Some(Arc::new(brought)), ..Self::default() }
    }

    /// That of a copy which holds only what a player knows.
    pub fn forgotten(goes_on: bool) -> Self {
        Self { is_off: !goes_on, ..Self::default() }
    }

    pub fn brought(&self) -> Option<&Brought> {
        self.brought.as_deref()
    }

    pub fn changed(&self) -> impl Iterator<Item = (Thing, &Kept)> {
        self.since.iter().flat_map(|since| &since.records).map(|(holder, kept)| (*holder, kept))
    }

    pub fn change_of(&self, holder: Thing) -> Option<&Kept> {
        self.since.as_ref()?.records.get(&holder)
    }

    pub fn set(&mut self, holder: Thing, new: Option<Kept>) {
        let since = Arc::make_mut(self.since.get_or_insert_default());
        let entry = |kept: &Kept| kept.key().cloned().zip(holder.card());
        if let Some(old) = since.records.remove(&holder).as_ref().and_then(entry) {
            since.keys.remove(&old);
        }
        since.keys.extend(new.as_ref().and_then(entry));
        since.records.extend(new.map(|new| (holder, new)));
        self.since.take_if(|since| since.records.is_empty());
    }

    pub fn entity(&self, entity: EntityId) -> Option<&KeptEntity> {
        match self.change_of(entity.into()).map(|kept| &*kept.0) {
            Some(Record::Entity(it)) => Some(it),
            Some(Record::Card(_)) | None => self.brought()?.entities.get(entity.number()),
        }
    }

    pub fn card(&self, card: CardId) -> Option<&KeptCard> {
        match self.change_of(card.into()).map(|kept| &*kept.0) {
            Some(Record::Card(it)) => Some(it),
            Some(Record::Entity(_)) | None => self.brought()?.card(card),
        }
    }

    /// Those that an entity takes on: first what it brought, in that order, and then what it has come by.
    pub fn cards_of(&self, owner: EntityId) -> impl Iterator<Item = (CardId, &KeptCard)> {
        let all = || self.brought().into_iter().flat_map(|brought| &brought.cards);
        let own = all().filter(move |(_, it)| it.owner == owner).map(|(card, _)| *card);
        let was_own = move |card| self.brought().and_then(|it| it.card(card)).is_some_and(|it| it.owner == owner);
        let gained = self.changed().filter_map(|(holder, _)| holder.card()).filter(move |&card| !was_own(card));
        let kept = own.chain(gained).filter_map(|card| Some((card, self.card(card)?)));
        kept.filter(move |(_, it)| it.owner == owner && it.zone.is_some())
    }

    /// The cards that have been given that key, and some that have had it.
    pub(super) fn with_key(&self, key: &str) -> impl Iterator<Item = CardId> {
        let from = (Arc::<str>::from(key), CardId(0));
        let since = self.since.iter().flat_map(move |since| since.keys.range(from.clone()..));
        let since = since.take_while(move |(other, _)| **other == *key).map(|(_, card)| *card);
        since.chain(self.brought().into_iter().flat_map(move |brought| brought.with_key(key)))
    }

    /// The number after which this game's keys for that entity begin.
    pub fn keys_before(&self, entity: EntityId) -> u64 {
        self.brought().map_or(0, |it| it.keys).max(self.entity(entity).map_or(0, |it| it.keys))
    }

    /// All that it names.
    pub(super) fn things(&self) -> impl Iterator<Item = Thing> {
        let brought = self.brought().into_iter().flat_map(|brought| &brought.cards);
        let changed = self.changed().map(|(holder, kept)| [holder, kept.owner().map_or(holder, Thing::Entity)]);
        brought.map(|(card, it)| [(*card).into(), it.owner.into()]).chain(changed).flatten()
    }
}

impl Kept {
    pub(super) fn owner(&self) -> Option<EntityId> {
        if let Record::Card(card) = &*self.0 { Some(card.owner) } else { None }
    }
}

/// What UNTILs have yet to take back.
pub(crate) struct Owed(BTreeMap<(Thing, CounterId), i64>);

impl Owed {
    /// By that one, or else by all.
    pub fn by(state: &GameState, only: Option<Thing>) -> Self {
        let mut owed = BTreeMap::<_, i64>::new();
        for (fact, sum) in state.facts.lent(EntityId(0)) {
            if let Fact::Lent { holder, counter, .. } = fact
                && only.is_none_or(|only| only == holder)
            {
                owed.entry((holder, counter)).and_modify(|it| *it = it.saturating_add(sum)).or_insert(sum);
            }
        }
        Self(owed)
    }

    /// A counter without what it has only been lent.
    pub fn own(&self, state: &GameState, holder: Thing, counter: CounterId) -> i64 {
        i64::from(state.stored(holder, counter)).saturating_sub(self.0.get(&(holder, counter)).copied().unwrap_or(0))
    }

    /// The counters that were `brought`, but with those that `last` as the game has left them, less their loans.
    pub fn settled(
        &self,
        (pack, state): (&Pack, &GameState),
        holder: Thing,
        brought: &[(CounterId, i32)],
        last: impl Fn(CounterId) -> bool,
    ) -> Vec<(CounterId, i32)> {
        let mut counters: IndexMap<_, _> = brought.iter().copied().collect();
        let held = brought.iter().copied().chain(state.counters(holder).by_age()).map(|(counter, _)| counter);
        // One that is 0 only until a loan ends is in neither list.
        let lent = self.0.range((holder, CounterId::HEALTH)..).take_while(|((of, _), _)| *of == holder);
        let lasting = held.chain(lent.map(|((_, it), _)| *it)).filter(|&it| !it.is_health() && last(it));
        counters.extend(lasting.map(|it| (it, pack.counters[it].bound(self.own(state, holder, it)))));
        counters.into_iter().filter(|(_, value)| *value != 0).collect()
    }
}

impl GameState {
    /// Whether it was set up with [`Setup::between_fights`](crate::Setup::between_fights).
    #[inline]
    pub fn is_between_fights(&self) -> bool {
        self.facts.holds(Fact::BetweenFights)
    }

    /// By pile, each top first.
    pub(crate) fn cards_in_zones(&self) -> impl Iterator<Item = CardId> {
        self.entities().flat_map(|(holder, _)| self.zones(holder)).flat_map(|(_, cards)| cards).copied()
    }

    /// The counters that a kept card has in its next fight.
    pub(crate) fn kept_counters(
        &self,
        pack: &Pack,
        card: CardId,
        kept: &KeptCard,
        owed: &Owed,
    ) -> Vec<(CounterId, i32)> {
        let Some(now) = self.card(card).filter(|_| pack.has_lasting && !kept.is_set_aside) else {
            return kept.counters.clone();
        };
        let mut counters = owed.settled((pack, self), card.into(), &kept.counters, |it| pack.counters[it].lasting);
        // An upgrade for the fight has added the difference between the two definitions.
        for (counter, more) in pack.upgrade_of_counters(now.kind(), kept.kind) {
            if pack.counters[counter].lasting {
                add_to(pack, &mut counters, counter, more);
            }
        }
        // Statuses attach in this order, also one that the upgrade had taken to 0.
        let brought: IndexMap<_, _> = kept.counters.iter().copied().collect();
        counters.sort_by_key(|(counter, _)| brought.get_index_of(counter).unwrap_or(usize::MAX));
        counters
    }
}

pub(super) fn add_to(pack: &Pack, counters: &mut Vec<(CounterId, i32)>, counter: CounterId, more: i64) {
    let old = counters.iter().find(|(other, _)| *other == counter).map_or(0, |(_, value)| *value);
    set_in(counters, counter, pack.counters[counter].bound(i64::from(old) + more));
    counters.retain(|(_, value)| *value != 0);
}

/// A new one goes last, since statuses attach in the order of the list.
pub(crate) fn set_in(counters: &mut Vec<(CounterId, i32)>, counter: CounterId, value: i32) {
    match counters.iter_mut().find(|(other, _)| *other == counter) {
        Some(held) => held.1 = value,
        None => counters.push((counter, value)),
    }
}
