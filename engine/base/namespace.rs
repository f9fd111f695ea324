//! The definitions of one kind, found by id or by name.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;

use super::Id;
use super::name::{fold, with_folded};

/// Its items are in the order they were defined.
#[derive(Clone, Debug)]
pub(crate) struct Namespace<I, T> {
    items: Vec<T>,
    names: IndexMap<Box<str>, u32>,
    /// The `FormerIds`, which only stored data may use.
    former: IndexMap<Box<str>, u32>,
    /// How many of the items are definitions: all but a stand-in.
    defined: usize,
    id: PhantomData<I>,
}

impl<I, T> Default for Namespace<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), names: IndexMap::new(), former: IndexMap::new(), defined: 0, id: PhantomData }
    }
}

impl<I: Id, T> Namespace<I, T> {
    /// Adds an item that no name finds.
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        self.defined = self.items.len();
        I::at(self.defined - 1)
    }

    /// Adds, last of all, what stands in for a definition that is deleted or unknown. Only indexing finds it.
    pub fn end_with(&mut self, stand_in: T) {
        self.items.push(stand_in);
    }

    pub fn stand_in(&self) -> I {
        I::at(self.defined)
    }

    /// Makes `name` find `id`, whatever it found before.
    pub fn name(&mut self, name: &str, id: I) {
        self.names.insert(fold(name).into(), id.index() as u32);
    }

    pub fn add(&mut self, name: &str, item: T) -> I {
        let id = self.push(item);
        self.name(name, id);
        id
    }

    pub fn name_formerly(&mut self, name: &str, id: I) {
        self.former.insert(fold(name).into(), id.index() as u32);
    }

    pub fn find(&self, name: &str) -> Option<I> {
        Self::find_among(&self.names, name)
    }

    /// What had that name before it was renamed.
    pub fn find_former(&self, name: &str) -> Option<I> {
        Self::find_among(&self.former, name)
    }

    pub fn has_former_names(&self) -> bool {
        !self.former.is_empty()
    }

    fn find_among(names: &IndexMap<Box<str>, u32>, name: &str) -> Option<I> {
        if names.is_empty() {
            return None;
        }
        with_folded(name, |name| names.get(name)).map(|&index| I::at(index as usize))
    }

    pub fn len(&self) -> usize {
        self.defined
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index()).filter(|_| !I::HAS_STAND_IN || id.index() < self.defined)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + Clone {
        self.items[..self.defined].iter().enumerate().map(|(index, item)| (I::at(index), item))
    }

    /// The item that each name finds.
    pub fn named(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.names.values().map(|&index| (I::at(index as usize), &self.items[index as usize]))
    }
}

impl<I: Id, T> Index<I> for Namespace<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Namespace<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}
