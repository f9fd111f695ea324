//! Every pile of a game, in one table by owner and zone.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{CardId, EntityId};
use crate::engine::base::{Id, ZoneId, clone_reusing};
use crate::engine::model::Pack;

/// All piles share one list of cards, so a game is copied with two allocations however many piles it has.
#[derive(Debug, Default)]
pub(crate) struct Piles {
    cards: Vec<CardId>,
    /// For each owner, those of the first zones. A game with a table keeps them in `sharing` instead, so that the
    /// check of this list's bounds is all that other games pay to find that a zone is not shared.
    near: Vec<Pile>,
    /// Those of later zones that have held a card. A pack can have thousands, which must cost an entity nothing.
    far: BTreeMap<(EntityId, ZoneId), Pile>,
    /// How long `cards` was when it was last packed.
    packed: usize,
    sharing: Option<Box<Sharing>>,
}

#[derive(Debug)]
struct Sharing {
    table: EntityId,
    /// By zone.
    is_shared: Arc<[bool]>,
    near: Vec<Pile>,
}

clone_reusing!(Sharing { table, is_shared, near });

impl Clone for Piles {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone(&self) -> Self {
        let (near, far, sharing) = (self.near.clone(), self.far.clone(), self.sharing.clone());
        let mut copy = Self { cards: Vec::new(), near, far, sharing, ..*self };
        if self.cards.len() > SHORT {
            copy.pack(&self.cards)
        } else {
            copy.cards = self.cards.clone()
        }
        copy
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.cards.clone_from(&source.cards);
        self.near.clone_from(&source.near);
        self.far.clone_from(&source.far);
        self.sharing.clone_from(&source.sharing);
        self.packed = source.packed;
    }
}

/// A longer list may be mostly the room of cards that have left, which a copy does without.
const SHORT: usize = 1024;

/// The built-in zones, and a few of the pack's own.
const NEAR: usize = 8;

/// Its room in the list is from `start` to `end`, and its cards lie from `top` to `bottom` of that.
/// So a card leaves at either end without moving the others.
#[derive(Clone, Copy, Debug)]
struct Pile {
    start: u32,
    top: u32,
    bottom: u32,
    end: u32,
}

impl Pile {
    const EMPTY: Self = Self { start: 0, top: 0, bottom: 0, end: 0 };

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cards(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }
}

impl Piles {
    pub(super) fn new(pack: &Pack, table: Option<EntityId>) -> Self {
        let is_shared = || pack.zones.iter().map(|(_, zone)| zone.shared).collect();
        let sharing = table.map(|table| Box::new(Sharing { table, is_shared: is_shared(), near: Vec::new() }));
        Self { sharing, ..Self::default() }
    }

    fn near(&self) -> &Vec<Pile> {
        self.sharing.as_ref().map_or(&self.near, |sharing| &sharing.near)
    }

    fn near_mut(&mut self) -> &mut Vec<Pile> {
        self.sharing.as_mut().map_or(&mut self.near, |sharing| &mut sharing.near)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn table(&self) -> Option<EntityId> {
        self.sharing.as_ref().map(|sharing| sharing.table)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_shared(&self, zone: ZoneId) -> bool {
        self.sharing.as_ref().is_some_and(|sharing| sharing.is_shared.get(zone.index()) == Some(&true))
    }

    /// Whose pile a card of that owner's lies in, if it is in that zone.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn holder(&self, owner: EntityId, zone: ZoneId) -> EntityId {
        self.table().filter(|_| self.is_shared(zone)).unwrap_or(owner)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pile(&self, owner: EntityId, zone: ZoneId) -> &Pile {
        let place = owner.index() * NEAR + zone.index();
        if zone.index() < NEAR && place < self.near.len() {
            &self.near[place]
        } else {
            std::hint::cold_path();
            self.other(owner, zone)
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn pile_mut(&mut self, owner: EntityId, zone: ZoneId) -> &mut Pile {
        let place = owner.index() * NEAR + zone.index();
        if zone.index() < NEAR && place < self.near.len() {
            &mut self.near[place]
        } else {
            std::hint::cold_path();
            self.other_mut(owner, zone)
        }
    }

    #[inline(never)]
    fn other(&self, owner: EntityId, zone: ZoneId) -> &Pile {
        let holder = self.holder(owner, zone);
        if zone.index() < NEAR {
            &self.near()[holder.index() * NEAR + zone.index()]
        } else {
            self.far_pile(holder, zone)
        }
    }

    #[inline(never)]
    fn far_pile(&self, holder: EntityId, zone: ZoneId) -> &Pile {
        self.far.get(&(holder, zone)).unwrap_or(&Pile::EMPTY)
    }

    #[inline(never)]
    fn other_mut(&mut self, owner: EntityId, zone: ZoneId) -> &mut Pile {
        let holder = self.holder(owner, zone);
        if zone.index() < NEAR {
            &mut self.near_mut()[holder.index() * NEAR + zone.index()]
        } else {
            self.far_pile_mut(holder, zone)
        }
    }

    #[inline(never)]
    fn far_pile_mut(&mut self, holder: EntityId, zone: ZoneId) -> &mut Pile {
        self.far.entry((holder, zone)).or_insert(Pile::EMPTY)
    }

    pub fn add_owner(&mut self) {
        self.near_mut().extend([Pile::EMPTY; NEAR]);
    }

    /// Its piles are empty.
    pub(super) fn remove_last_owner(&mut self) {
        let near = self.near_mut();
        near.truncate(near.len().saturating_sub(NEAR));
    }

    /// Top first.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn get(&self, owner: EntityId, zone: ZoneId) -> &[CardId] {
        &self.cards[self.pile(owner, zone).cards()]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn top(&self, owner: EntityId, zone: ZoneId) -> Option<CardId> {
        let pile = self.pile(owner, zone);
        (pile.top < pile.bottom).then(|| self.cards[pile.top as usize])
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn len(&self, owner: EntityId, zone: ZoneId) -> u32 {
        let pile = self.pile(owner, zone);
        pile.bottom - pile.top
    }

    #[inline]
    pub(super) fn get_mut(&mut self, owner: EntityId, zone: ZoneId) -> &mut [CardId] {
        let cards = self.pile(owner, zone).cards();
        &mut self.cards[cards]
    }

    /// Those that hold cards, in the order of the zones.
    pub fn of(&self, owner: EntityId) -> impl Iterator<Item = (ZoneId, &[CardId])> {
        let near = (0..).map(ZoneId).zip(self.near().chunks(NEAR).nth(owner.index()).unwrap_or_default());
        let far = self.far.range((owner, ZoneId(0))..=(owner, ZoneId(u32::MAX))).map(|((_, zone), pile)| (*zone, pile));
        near.chain(far).map(|(zone, pile)| (zone, &self.cards[pile.cards()])).filter(|(_, cards)| !cards.is_empty())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn remove(&mut self, owner: EntityId, zone: ZoneId, depth: u32) {
        let pile = self.pile_mut(owner, zone);
        if pile.top + 1 == pile.bottom {
            (pile.top, pile.bottom) = (pile.start, pile.start);
        } else if depth == 0 {
            pile.top += 1;
        } else {
            let (at, bottom) = ((pile.top + depth) as usize, pile.bottom as usize);
            pile.bottom -= 1;
            if at + 1 < bottom {
                self.cards.copy_within(at + 1..bottom, at);
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn insert(&mut self, owner: EntityId, zone: ZoneId, depth: u32, card: CardId) {
        let mut pile = self.pile_mut(owner, zone);
        if pile.bottom == pile.end {
            pile = self.make_room(owner, zone);
        }
        let (at, bottom) = ((pile.top + depth) as usize, pile.bottom as usize);
        pile.bottom += 1;
        if at < bottom {
            self.cards.copy_within(at..bottom, at + 1);
        }
        self.cards[at] = card;
    }

    /// Slides a pile to the start of its room if that frees half of it, and otherwise gives it a larger one.
    #[cold]
    fn make_room(&mut self, owner: EntityId, zone: ZoneId) -> &mut Pile {
        const LEAST_ROOM: u32 = 16;
        // Rooms that piles have outgrown are left behind, and must not add up without end.
        if self.cards.len() > 4 * self.packed + SHORT {
            let cards = std::mem::take(&mut self.cards);
            self.pack(&cards);
        }
        let old = *self.pile(owner, zone);
        let (mut start, mut end, count) = (old.start, old.end, old.bottom - old.top);
        if 2 * count >= end - start {
            start = self.cards.len() as u32;
            end = start + (2 * count + 2).max(LEAST_ROOM);
            self.cards.resize(end as usize, CardId(0));
        }
        self.cards.copy_within(old.cards(), start as usize);
        let pile = self.pile_mut(owner, zone);
        *pile = Pile { start, top: start, bottom: start + count, end };
        pile
    }

    /// Takes its piles' cards from that list into one with no room to spare.
    #[cold]
    fn pack(&mut self, cards: &[CardId]) {
        let mut packed = Vec::new();
        let at_table = self.sharing.iter_mut().flat_map(|sharing| &mut sharing.near);
        for pile in self.near.iter_mut().chain(at_table).chain(self.far.values_mut()) {
            let start = packed.len() as u32;
            packed.extend_from_slice(&cards[pile.cards()]);
            *pile = Pile { start, top: start, bottom: packed.len() as u32, end: packed.len() as u32 };
        }
        (self.packed, self.cards) = (packed.len() + 4 * (self.near().len() + self.far.len()), packed);
    }
}

/// Where the piles lie in the list is no part of the game.
impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        let mut owners = (0..self.near().len() / NEAR).map(EntityId::at);
        self.near().len() == other.near().len() && owners.all(|owner| self.of(owner).eq(other.of(owner)))
    }
}

impl Eq for Piles {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::state::Generator;

    #[test]
    fn piles_behave_as_plain_lists_and_take_room_in_proportion() {
        let (mut piles, mut lists, mut dice) = (Piles::default(), vec![Vec::new(); 3 * 11], Generator::new(0));
        (0..3).for_each(|_| piles.add_owner());
        for round in 0..400 {
            let at = dice.below(3 * 11);
            let (owner, zone, list) = (EntityId(at / 11), ZoneId(at % 11), &mut lists[at as usize]);
            for card in (0..dice.below(1 << (round % 11))).map(CardId) {
                let depth = dice.below(list.len() as u32 + 1);
                piles.insert(owner, zone, depth, card);
                list.insert(depth as usize, card);
            }
            assert_eq!(piles.get(owner, zone), *list);
            while list.len() > 5 {
                let depth = dice.below(2) * dice.below(list.len() as u32);
                piles.remove(owner, zone, depth);
                list.remove(depth as usize);
            }
            assert!(piles.cards.len() < 10_000);
        }
        assert!((0..).zip(&lists).all(|(at, list)| piles.get(EntityId(at / 11), ZoneId(at % 11)) == *list));
    }
}
