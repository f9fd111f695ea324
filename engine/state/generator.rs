//! A game's one source of chance.
//!
//! Ranges and shuffles are written out here, because those of `rand` have changed between its releases.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Its seed and the count of numbers drawn say all about it, so that is what changes and saves record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generator {
    seed: u64,
    drawn: u64,
    pcg: Pcg32,
    /// Unless `ways` is 0, this is a dry run's, whose rolls fall as they are told to: each takes the next digit of
    /// `way`, in the base of its own number of outcomes. `ways` is the product of those so far. Once that is too many,
    /// each roll adds 1.
    way: u32,
    ways: u32,
}

impl Generator {
    /// How many ways a preview or a live number tries.
    pub const MOST_WAYS: u32 = 1024;

    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0, pcg: Pcg32::seed_from_u64(seed), way: 0, ways: 0 }
    }

    /// One whose rolls fall in the way of that number, and do not count as drawn. Only [places](Generator::place) do.
    pub fn falling(way: u32) -> Self {
        Self { way, ways: 1, ..Self::new(0) }
    }

    /// One for which any roll has too many ways.
    pub fn stuck() -> Self {
        Self { ways: Self::MOST_WAYS, ..Self::new(0) }
    }

    /// In how many ways the rolls of such a one could have fallen so far, unless in too many.
    pub fn ways(&self) -> Option<u32> {
        Some(self.ways).filter(|&ways| ways <= Self::MOST_WAYS)
    }

    /// A number that changes with each of its rolls.
    pub fn roll_mark(&self) -> u32 {
        self.ways
    }

    #[cold]
    fn fall(&mut self, count: u32) -> u32 {
        let digit = self.way % count;
        let next = self.ways.saturating_add((count > 1).into());
        (self.way, self.ways) = (self.way / count, self.ways.saturating_mul(count).min(Self::MOST_WAYS + 1).max(next));
        digit
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    #[inline]
    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    /// Goes forwards or back to when that many numbers had been drawn.
    pub fn seek(&mut self, drawn: u64) {
        self.pcg.advance(drawn.wrapping_sub(self.drawn));
        self.drawn = drawn;
    }

    /// A number below `count`. A choice of one draws nothing.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        if self.ways == 0 { self.place(count) } else { self.fall(count.max(1)) }
    }

    /// The same for a card's place in a pile. A preview does not try each of those.
    #[inline]
    pub fn place(&mut self, count: u32) -> u32 {
        if count <= 1 {
            return 0;
        }
        self.drawn = self.drawn.wrapping_add(1);
        ((u64::from(self.pcg.next_u32()) * u64::from(count)) >> 32) as u32
    }

    /// A number from one end to the other, in either order.
    pub fn between(&mut self, one: i64, other: i64) -> i64 {
        let count = u128::from(one.abs_diff(other)) + 1;
        let above =
            if let Ok(count) = u32::try_from(count) { self.below(count).into() } else { self.below_many(count) };
        one.min(other).wrapping_add_unsigned(above)
    }

    /// A number from 1 up, of which only whether it passes some mark matters. So a preview tries just the two ends.
    pub fn against_a_mark(&mut self, most: i64) -> i64 {
        if self.ways == 0 { self.between(1, most) } else { [1, most][self.fall(2) as usize] }
    }

    /// The sum of some dice. A preview tries each sum once.
    pub fn dice(&mut self, count: u32, sides: u32) -> i64 {
        if self.ways == 0 {
            (0..count).map(|_| 1 + i64::from(self.place(sides))).sum()
        } else {
            self.between(count.into(), i64::from(count).saturating_mul(sides.max(1).into()))
        }
    }

    /// Like `below`, with two numbers drawn, for a count that one is too few for.
    #[cold]
    fn below_many(&mut self, count: u128) -> u64 {
        if self.ways != 0 {
            return self.fall(u32::MAX).into();
        }
        self.drawn = self.drawn.wrapping_add(2);
        let (high, low) = (self.pcg.next_u32(), self.pcg.next_u32());
        (((u128::from(high) << 32 | u128::from(low)) * count) >> 64) as u64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        // A copy stays in registers, which the items could otherwise be taken to overlap.
        let mut own = self.clone();
        for place in (1..items.len()).rev() {
            items.swap(place, own.place(place as u32 + 1) as usize);
        }
        *self = own;
    }

    pub fn pick<T>(&mut self, items: &mut [T], count: usize) {
        pick_with(|count| self.below(count), items, count);
    }

    /// Takes back the shuffle that was the last thing drawn.
    pub fn unshuffle<T>(&mut self, items: &mut [T]) {
        let start = self.drawn.wrapping_sub(items.len().saturating_sub(1) as u64);
        self.seek(start);
        let swaps: Vec<_> =
            (1..items.len()).rev().map(|place| (place, self.place(place as u32 + 1) as usize)).collect();
        swaps.into_iter().rev().for_each(|(place, other)| items.swap(place, other));
        self.seek(start);
    }
}

/// The numbers for [`Generator::falling`] that give each way once. A bit says that a run has stood for its number.
#[derive(Default)]
pub(crate) struct Ways([u64; Generator::MOST_WAYS as usize / 64]);

impl Ways {
    pub fn untried(&self) -> Option<u32> {
        (0..).zip(self.0).find(|&(_, bits)| bits != u64::MAX).map(|(word, bits)| 64 * word + bits.trailing_ones())
    }

    /// A run whose rolls could have fallen in `among` ways stands for all numbers whose first digits are the same.
    pub fn cover(&mut self, number: u32, among: u32) {
        let every = (0..64).step_by(among as usize).fold(0_u64, |bits, bit| bits | 1 << bit);
        for (word, bits) in (0..).zip(&mut self.0) {
            let first = (number + among - 64 * word % among) % among;
            *bits |= every.checked_shl(first).unwrap_or(0);
        }
    }
}

/// Brings `count` picks to the front, in the order they were picked. Each leaves the rest in their order.
pub(crate) fn pick_with<T>(mut below: impl FnMut(u32) -> u32, items: &mut [T], count: usize) {
    for place in 0..count.min(items.len()) {
        let left = items.len() - place;
        let pick = (below(left as u32) as usize).min(left - 1);
        items[place..=place + pick].rotate_right(1);
    }
}
