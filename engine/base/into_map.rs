//! Making a `BTreeMap` with little code.

use std::collections::BTreeMap;

pub(crate) trait IntoMap<K: Ord, V>: Iterator<Item = (K, V)> + Sized {
    /// The map that `collect` gives, which compiles a sort of 4 KB anew for each type of iterator.
    fn into_map(self) -> BTreeMap<K, V> {
        let mut map = BTreeMap::new();
        map.extend(self);
        map
    }
}

impl<K: Ord, V, I: Iterator<Item = (K, V)>> IntoMap<K, V> for I {}
