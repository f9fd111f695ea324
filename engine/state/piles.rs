//! Every pile of a game, in one table by owner and zone.

use std::ops::Range;

use super::{CardId, EntityId};
use crate::engine::base::{Id, ZoneId, clone_reusing};

/// All piles share one list of cards, so a game is copied with two allocations however many piles it has.
#[derive(Debug, Default)]
pub(crate) struct Piles {
    cards: Vec<CardId>,
    owners: Vec<Row>,
    /// How long `cards` was when it was last packed.
    packed: usize,
}

clone_reusing!(Piles { cards, owners, packed });

/// One owner's piles.
#[derive(Debug, Default)]
struct Row {
    built_in: [Pile; BUILT_IN],
    /// Those of the pack's own zones that have held a card, sorted.
    others: Vec<(ZoneId, Pile)>,
}

clone_reusing!(Row { built_in, others });

const BUILT_IN: usize = ZoneId::PLAY.0 as usize + 1;

/// Its room in the list is from `start` to `end`, and its cards lie from `top` to `bottom` of that.
/// So a card leaves at either end without moving the others.
#[derive(Clone, Copy, Debug, Default)]
struct Pile {
    start: u32,
    top: u32,
    bottom: u32,
    end: u32,
}

impl Pile {
    #[inline(always)]
    fn cards(self) -> Range<usize> {
        self.top as usize..self.bottom as usize
    }
}

impl Row {
    #[inline(always)]
    fn get(&self, zone: ZoneId) -> &Pile {
        if zone.index() < BUILT_IN { &self.built_in[zone.index()] } else { self.other(zone) }
    }

    #[inline(always)]
    fn get_mut(&mut self, zone: ZoneId) -> &mut Pile {
        if zone.index() < BUILT_IN { &mut self.built_in[zone.index()] } else { self.other_mut(zone) }
    }

    #[cold]
    fn other(&self, zone: ZoneId) -> &Pile {
        let unused = &Pile { start: 0, top: 0, bottom: 0, end: 0 };
        self.others.binary_search_by_key(&zone, |(zone, _)| *zone).map_or(unused, |at| &self.others[at].1)
    }

    #[cold]
    fn other_mut(&mut self, zone: ZoneId) -> &mut Pile {
        let at = self.others.binary_search_by_key(&zone, |(zone, _)| *zone).unwrap_or_else(|at| {
            self.others.insert(at, (zone, Pile::default()));
            at
        });
        &mut self.others[at].1
    }
}

impl Piles {
    pub fn add_owner(&mut self) {
        self.owners.push(Row::default());
    }

    pub(super) fn remove_last_owner(&mut self) {
        self.owners.pop();
    }

    /// Top first.
    #[inline(always)]
    pub fn get(&self, owner: EntityId, zone: ZoneId) -> &[CardId] {
        &self.cards[self.owners[owner.index()].get(zone).cards()]
    }

    #[inline(always)]
    pub fn len(&self, owner: EntityId, zone: ZoneId) -> u32 {
        let pile = self.owners[owner.index()].get(zone);
        pile.bottom - pile.top
    }

    #[inline]
    pub(super) fn get_mut(&mut self, owner: EntityId, zone: ZoneId) -> &mut [CardId] {
        &mut self.cards[self.owners[owner.index()].get(zone).cards()]
    }

    /// Those that hold cards, in the order of the zones.
    pub fn of(&self, owner: EntityId) -> impl Iterator<Item = (ZoneId, &[CardId])> {
        let piles = self
            .owners
            .get(owner.index())
            .into_iter()
            .flat_map(|row| (0..).map(ZoneId).zip(row.built_in).chain(row.others.iter().copied()));
        piles.map(|(zone, pile)| (zone, &self.cards[pile.cards()])).filter(|(_, cards)| !cards.is_empty())
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, owner: EntityId, zone: ZoneId, depth: u32) {
        let pile = self.owners[owner.index()].get_mut(zone);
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

    #[inline(always)]
    pub fn insert(&mut self, owner: EntityId, zone: ZoneId, depth: u32, card: CardId) {
        let mut pile = self.owners[owner.index()].get_mut(zone);
        if pile.bottom == pile.end {
            self.make_room(owner, zone);
            pile = self.owners[owner.index()].get_mut(zone);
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
    fn make_room(&mut self, owner: EntityId, zone: ZoneId) {
        const LEAST_ROOM: u32 = 16;
        // Rooms that piles have outgrown are left behind, and must not add up without end.
        if self.cards.len() > 4 * self.packed + 1024 {
            self.pack();
        }
        let pile = self.owners[owner.index()].get_mut(zone);
        let (cards, count) = (pile.cards(), pile.bottom - pile.top);
        if 2 * count >= pile.end - pile.start {
            pile.start = self.cards.len() as u32;
            pile.end = pile.start + (2 * count + 2).max(LEAST_ROOM);
            self.cards.resize(pile.end as usize, CardId(0));
        }
        (pile.top, pile.bottom) = (pile.start, pile.start + count);
        if count > 0 {
            self.cards.copy_within(cards, pile.start as usize);
        }
    }

    fn pack(&mut self) {
        let (mut packed, mut piles) = (Vec::new(), 0);
        for row in &mut self.owners {
            for pile in row.built_in.iter_mut().chain(row.others.iter_mut().map(|(_, pile)| pile)) {
                let start = packed.len() as u32;
                packed.extend_from_slice(&self.cards[pile.cards()]);
                *pile = Pile { start, top: start, bottom: packed.len() as u32, end: packed.len() as u32 };
                piles += 1;
            }
        }
        (self.packed, self.cards) = (packed.len() + 4 * piles, packed);
    }
}

/// Where the piles lie in the list is no part of the game.
impl PartialEq for Piles {
    fn eq(&self, other: &Self) -> bool {
        let mut owners = (0..self.owners.len()).map(EntityId::at);
        self.owners.len() == other.owners.len() && owners.all(|owner| self.of(owner).eq(other.of(owner)))
    }
}

impl Eq for Piles {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::state::Generator;

    #[test]
    fn piles_behave_as_plain_lists_and_take_room_in_proportion() {
        let (mut piles, mut lists, mut dice) = (Piles::default(), vec![Vec::new(); 3 * 7], Generator::new(0));
        (0..3).for_each(|_| piles.add_owner());
        for round in 0..400 {
            let at = dice.below(3 * 7);
            let (owner, zone, list) = (EntityId(at / 7), ZoneId(at % 7), &mut lists[at as usize]);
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
        assert!((0..).zip(&lists).all(|(at, list)| piles.get(EntityId(at / 7), ZoneId(at % 7)) == *list));
    }
}
