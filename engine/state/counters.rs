//! The counters of one holder. Only those that are not 0 take room, so a pack's size costs a game nothing.

use smallvec::SmallVec;

use super::Age;
use crate::engine::base::{CounterId, clone_reusing};

/// Sorted by counter, so that equal holdings are equal however they came about.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Counters(Vec<Held>);

clone_reusing!(Counters { 0 });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Held {
    pub counter: CounterId,
    pub value: i32,
    /// A resource has none.
    pub age: Age,
}

impl Counters {
    #[inline(always)]
    fn place(&self, counter: CounterId) -> Result<usize, usize> {
        const FEW: usize = 8;
        if self.0.len() > FEW {
            return self.0.binary_search_by_key(&counter, |held| held.counter);
        }
        match self.0.iter().position(|held| held.counter >= counter) {
            Some(place) if self.0[place].counter == counter => Ok(place),
            place => Err(place.unwrap_or(self.0.len())),
        }
    }

    #[inline]
    pub fn get(&self, counter: CounterId) -> i32 {
        self.place(counter).map_or(0, |place| self.0[place].value)
    }

    #[inline]
    pub fn age(&self, counter: CounterId) -> Age {
        self.place(counter).map_or(Age::NONE, |place| self.0[place].age)
    }

    /// A counter that is not 0. It must not be made 0 this way.
    #[inline]
    pub fn value_mut(&mut self, counter: CounterId) -> Option<&mut i32> {
        self.place(counter).ok().map(|place| &mut self.0[place].value)
    }

    /// The age counts only if the counter was 0.
    #[inline]
    pub fn set(&mut self, counter: CounterId, value: i32, age: Age) {
        match (self.place(counter), value) {
            (Ok(place), 0) => drop(self.0.remove(place)),
            (Ok(place), _) => self.0[place].value = value,
            (Err(_), 0) => {}
            (Err(place), _) => self.0.insert(place, Held { counter, value, age }),
        }
    }

    /// Resources, then statuses from the oldest: the order in which to give them to another holder.
    pub fn by_age(&self) -> SmallVec<[(CounterId, i32); 8]> {
        let mut held = SmallVec::<[Held; 8]>::from_slice(&self.0);
        held.sort_unstable_by_key(|held| (held.age, held.counter));
        held.iter().map(|held| (held.counter, held.value)).collect()
    }

    pub fn held(&self) -> &[Held] {
        &self.0
    }
}
