//! The counters of one holder. Only those that it has had take room, so a pack's size costs a game nothing.

use std::ops::Range;

use smallvec::SmallVec;

use super::Age;
use crate::engine::base::CounterId;

/// Sorted by counter. One that goes back to 0 keeps its slot, since most soon return.
#[derive(Debug, Default)]
pub(crate) struct Counters(Vec<Held>);

impl Clone for Counters {
    /// Most cards have none, which this sees sooner than a `Vec` does.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone(&self) -> Self {
        if self.0.is_empty() { Self::default() } else { Self(self.0.clone()) }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    pub counter: CounterId,
    pub value: i32,
    /// A resource has none, nor has a status at 0.
    pub age: Age,
}

impl Held {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set(&mut self, value: i32, age: Age) {
        if value == 0 {
            self.age = Age::NONE;
        } else if self.value == 0 {
            self.age = age;
        }
        self.value = value;
    }
}

/// Up to this many, looking at each slot is quicker than halving them.
const FEW: usize = 8;

impl Counters {
    /// The slots among which to look for a counter: one, or none.
    #[cold]
    fn narrow(&self, counter: CounterId) -> Range<usize> {
        self.0.binary_search_by_key(&counter, |held| held.counter).map_or(0..0, |slot| slot..slot + 1)
    }

    #[cold]
    fn narrow_mut(&mut self, counter: CounterId) -> &mut [Held] {
        let slots = self.narrow(counter);
        &mut self.0[slots]
    }

    /// Its value and its age.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn find(&self, counter: CounterId) -> (i32, Age) {
        for held in if self.0.len() > FEW { &self.0[self.narrow(counter)] } else { &self.0 } {
            if held.counter == counter {
                return (held.value, held.age);
            }
        }
        (0, Age::NONE)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn get(&self, counter: CounterId) -> i32 {
        self.find(counter).0
    }

    /// The age counts only if the counter was 0.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set(&mut self, counter: CounterId, value: i32, age: Age) {
        let slots = if self.0.len() > FEW { self.narrow_mut(counter) } else { &mut self.0 };
        for held in slots {
            if held.counter == counter {
                return held.set(value, age);
            }
        }
        self.add_slot(counter).set(value, age);
    }

    #[cold]
    fn add_slot(&mut self, counter: CounterId) -> &mut Held {
        let slot = self.0.partition_point(|held| held.counter < counter);
        self.0.insert_mut(slot, Held { counter, value: 0, age: Age::NONE })
    }

    /// Resources, then statuses from the oldest: the order in which to give them to another holder.
    pub fn by_age(&self) -> SmallVec<[(CounterId, i32); 8]> {
        let mut held: SmallVec<[Held; 8]> = self.held().collect();
        held.sort_unstable_by_key(|held| (held.age, held.counter));
        held.iter().map(|held| (held.counter, held.value)).collect()
    }

    /// Those that are not 0.
    pub fn held(&self) -> impl Iterator<Item = Held> {
        self.0.iter().copied().filter(|held| held.value != 0)
    }
}

impl PartialEq for Counters {
    fn eq(&self, other: &Self) -> bool {
        self.held().eq(other.held())
    }
}

impl Eq for Counters {}
