//! The LET names that are in reach at a point of a script.

use std::collections::HashMap;

use crate::engine::base::name::fold;

/// A stack that also finds a name at once, since every word of an expression is looked up in it.
#[derive(Default)]
pub(super) struct Lets {
    /// Folded names with their slots.
    stack: Vec<(String, u32)>,
    /// Where each name stands in the stack, innermost last.
    places: HashMap<String, Vec<usize>>,
}

impl Lets {
    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn push(&mut self, name: &str, slot: u32) {
        let name = fold(name).into_owned();
        self.places.entry(name.clone()).or_default().push(self.stack.len());
        self.stack.push((name, slot));
    }

    pub fn truncate(&mut self, len: usize) {
        for (name, _) in self.stack.drain(len.min(self.stack.len())..) {
            self.places.get_mut(&name).and_then(Vec::pop);
        }
    }

    /// The slot of a name, unless it stands before `first`.
    pub fn find(&self, name: &str, first: usize) -> Option<u32> {
        let name = (first < self.len()).then(|| fold(name))?;
        self.places.get(&*name)?.last().filter(|&&place| place >= first).map(|&place| self.stack[place].1)
    }

    /// The slots from `first` on.
    pub fn slots(&self, first: usize) -> impl Iterator<Item = u32> {
        self.stack.iter().skip(first).map(|(_, slot)| *slot)
    }
}
