//! The counters of one holder. Only those that it has had take room, so a pack's size costs a game nothing.

use smallvec::SmallVec;

use super::Age;
use crate::engine::base::{CounterId, clone_reusing};

/// Sorted by counter. One that goes back to 0 keeps its slot, since most soon return.
#[derive(Debug, Default)]
pub(crate) struct Counters(Vec<Held>);

clone_reusing!(Counters { 0 });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    pub counter: CounterId,
    pub value: i32,
    /// A resource has none, nor has a status at 0.
    pub age: Age,
}

impl Counters {
    #[inline(always)]
    fn slot(&self, counter: CounterId) -> Option<(usize, &Held)> {
        const FEW: usize = 8;
        if self.0.len() > FEW {
            return self.search(counter);
        }
        self.0.iter().enumerate().find(|(_, held)| held.counter == counter)
    }

    #[cold]
    fn search(&self, counter: CounterId) -> Option<(usize, &Held)> {
        self.0.binary_search_by_key(&counter, |held| held.counter).ok().map(|slot| (slot, &self.0[slot]))
    }

    /// Its value and its age.
    #[inline(always)]
    pub fn find(&self, counter: CounterId) -> (i32, Age) {
        self.slot(counter).map_or((0, Age::NONE), |(_, held)| (held.value, held.age))
    }

    #[inline(always)]
    pub fn get(&self, counter: CounterId) -> i32 {
        self.find(counter).0
    }

    /// The age counts only if the counter was 0.
    #[inline(always)]
    pub fn set(&mut self, counter: CounterId, value: i32, age: Age) {
        let slot = if let Some((slot, _)) = self.slot(counter) { slot } else { self.add_slot(counter) };
        let held = &mut self.0[slot];
        if value == 0 {
            held.age = Age::NONE;
        } else if held.value == 0 {
            held.age = age;
        }
        held.value = value;
    }

    #[cold]
    fn add_slot(&mut self, counter: CounterId) -> usize {
        let slot = self.0.partition_point(|held| held.counter < counter);
        self.0.insert(slot, Held { counter, value: 0, age: Age::NONE });
        slot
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
