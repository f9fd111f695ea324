//! A list that is quick to copy however long it grows.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// The first items are its own. The rest lie in pages, which copies share until one of them writes there.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Paged<T> {
    near: Vec<T>,
    /// All but the last are full, and none is empty.
    far: Vec<Arc<Vec<T>>>,
}

const NEAR: usize = 256;
const PAGE: usize = 1024;

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { near: Vec::new(), far: Vec::new() }
    }
}

impl<T: Clone> Clone for Paged<T> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn clone(&self) -> Self {
        Self { near: self.near.clone(), far: if self.far.is_empty() { Vec::new() } else { self.far.clone() } }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.near.clone_from(&source.near);
        self.far.clone_from(&source.far);
    }
}

impl<T: Clone> Paged<T> {
    pub fn len(&self) -> usize {
        self.near.len() + self.far.last().map_or(0, |last| (self.far.len() - 1) * PAGE + last.len())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn get(&self, index: usize) -> Option<&T> {
        if index < self.near.len() { Some(&self.near[index]) } else { self.get_far(index) }
    }

    #[cold]
    #[inline(never)]
    fn get_far(&self, index: usize) -> Option<&T> {
        let index = index.checked_sub(NEAR)?;
        self.far.get(index / PAGE)?.get(index % PAGE)
    }

    #[cold]
    #[inline(never)]
    fn far(&self, index: usize) -> &T {
        self.get_far(index).expect("the index is within the list")
    }

    #[cold]
    #[inline(never)]
    fn far_mut(&mut self, index: usize) -> &mut T {
        &mut Arc::make_mut(&mut self.far[(index - NEAR) / PAGE])[(index - NEAR) % PAGE]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn push(&mut self, item: T) {
        match self.far.last_mut() {
            None if self.near.len() < NEAR => self.near.push(item),
            Some(last) if last.len() < PAGE => Arc::make_mut(last).push(item),
            _ => self.far.push(Arc::new(vec![item])),
        }
    }

    pub fn pop(&mut self) -> Option<T> {
        let Some(last) = self.far.last_mut() else { return self.near.pop() };
        let item = Arc::make_mut(last).pop();
        self.far.pop_if(|last| last.is_empty());
        item
    }
}

impl<T: Clone> Index<usize> for Paged<T> {
    type Output = T;
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn index(&self, index: usize) -> &T {
        if index < self.near.len() { &self.near[index] } else { self.far(index) }
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn index_mut(&mut self, index: usize) -> &mut T {
        if index < self.near.len() { &mut self.near[index] } else { self.far_mut(index) }
    }
}

impl<T: Clone> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::default();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_behaves_as_a_plain_list_and_its_copies_stay_apart() {
        let mut list: Paged<usize> = (0..NEAR + 2 * PAGE + 1).collect();
        let copy = list.clone();
        (0..list.len()).for_each(|index| list[index] += 1);
        for left in (0..copy.len()).rev() {
            assert_eq!((list.pop(), list.len(), list.get(left)), (Some(left + 1), left, None));
        }
        assert!(copy.iter().copied().eq(0..NEAR + 2 * PAGE + 1) && list == Paged::default());
    }
}
