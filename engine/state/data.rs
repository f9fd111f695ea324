//! A game's own state, and its changes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{CardId, EntityId, GameState};
use crate::engine::base::{Data, IntoMap};
use crate::engine::language::{GameData, Registry};

/// A game that has none has an empty pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnData(Option<Arc<Parts>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    map: Data,
    /// What each counts as with its name, so that a copy with only some need not count them again.
    bytes: BTreeMap<Data, usize>,
    total: usize,
}

/// What one place in a game's own [data](GameState::data) was, and is. It prints as `map.day: 1 → 2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataChange(Arc<Changed>);

#[derive(Debug, PartialEq, Eq)]
struct Changed {
    path: Vec<Data>,
    old: Option<Data>,
    new: Option<Data>,
}

impl DataChange {
    /// Its path has a step at least. It is `None` if any of it is too deep or too large for a game to hold.
    pub(crate) fn new(path: Vec<Data>, old: Option<Data>, new: Option<Data>) -> Option<Self> {
        let mut parts = path.iter().zip(1..).chain(old.iter().chain(&new).map(|it| (it, path.len())));
        let is_sound = !path.is_empty() && parts.all(|(part, depth)| part.size_at(depth).is_some());
        is_sound.then(|| Self(Arc::new(Changed { path: Data::from(path).into_path(), old, new })))
    }

    /// The steps to the place, from the name of its part on.
    pub fn path(&self) -> &[Data] {
        &self.0.path
    }

    /// What was there. With none, the place is new, and in a list the later items have moved along.
    pub fn old_value(&self) -> Option<&Data> {
        self.0.old.as_ref()
    }

    /// What is there. With none, the place has been taken out.
    pub fn new_value(&self) -> Option<&Data> {
        self.0.new.as_ref()
    }

    pub(crate) fn inverse(&self) -> Self {
        Self(Arc::new(Changed { path: self.0.path.clone(), old: self.0.new.clone(), new: self.0.old.clone() }))
    }

    pub(crate) fn bytes(&self) -> usize {
        let parts = self.path().iter().chain(self.old_value()).chain(self.new_value());
        size_of::<Changed>() + parts.map(Data::bytes).sum::<usize>()
    }
}

impl fmt::Display for DataChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.path().iter().map(|step| step.text().map_or_else(|| step.to_string(), str::to_owned));
        let [old, new] =
            [self.old_value(), self.new_value()].map(|it| it.map_or_else(|| "–".to_owned(), Data::to_string));
        write!(f, "{}: {old} → {new}", Vec::from_iter(steps).join("."))
    }
}

impl OwnData {
    /// It is `None` unless that is a map within the limits, or nothing.
    pub fn of(parts: Data) -> Option<Self> {
        parts.size_at(0).filter(|_| parts.is_map() || parts.is_nothing())?;
        Some(Self::of_counted(parts.entries().map(|(name, part)| (name, part, part.bytes()))))
    }

    #[inline]
    fn of_counted<'a>(parts: impl Iterator<Item = (&'a Data, &'a Data, usize)>) -> Self {
        let parts = Vec::from_iter(parts);
        Self((!parts.is_empty()).then(|| {
            let map = Data::map(parts.iter().map(|&(name, part, _)| (name.clone(), part.clone())));
            let bytes = parts.iter().map(|&(name, _, it)| (name.clone(), name.bytes() + it)).into_map();
            Arc::new(Parts { map, total: bytes.values().sum(), bytes })
        }))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn parts(&self) -> &Data {
        self.0.as_ref().map_or(Data::NOTHING, |it| &it.map)
    }

    /// With the map of its parts.
    pub fn bytes(&self) -> usize {
        Data::NOTHING.bytes() + self.0.as_ref().map_or(0, |it| it.total)
    }

    /// What a change that fits adds to its bytes.
    pub fn growth(&self, change: &DataChange) -> isize {
        let Some((step, parent)) = change.path().split_last() else { return 0 };
        let key = if self.parts().at(parent).is_some_and(Data::is_list) { 0 } else { step.bytes() };
        let bytes = |it: Option<&Data>| it.map_or(0, |it| (key + it.bytes()) as isize);
        bytes(change.new_value()) - bytes(change.old_value())
    }

    pub(super) fn fits(&self, change: &DataChange) -> bool {
        let Some((step, path)) = change.path().split_last() else { return false };
        let Some(parent) = self.parts().at(path) else { return false };
        if parent.is_list() && change.old_value().is_none() {
            return change.new_value().is_some() && step.place().is_some_and(|place| place <= parent.items().len());
        }
        (path.is_empty() || parent.is_map() || parent.is_list()) && parent.child(step) == change.old_value()
    }

    #[cold]
    pub(super) fn make(&mut self, change: &DataChange) {
        let growth = self.growth(change);
        let none = || Arc::new(Parts { map: Data::map([]), bytes: BTreeMap::new(), total: 0 });
        let (Parts { map, bytes, total }, name) = (Arc::make_mut(self.0.get_or_insert_with(none)), &change.path()[0]);
        map.put(change.path(), change.new_value().cloned(), change.old_value().is_some());
        *total = total.saturating_add_signed(growth);
        let of_part = bytes.remove(name).unwrap_or(0).saturating_add_signed(growth);
        bytes.extend((of_part > 0).then(|| (name.clone(), of_part)));
        self.0.take_if(|it| it.total == 0);
    }

    /// What a new game has. Loading the content has found it to be within the limits.
    pub fn at_first(registry: &Registry) -> Self {
        Self::of_counted(registry.data.iter().map(|part| (&part.name, &part.start.0, part.start.1)))
    }

    /// Only the open parts. A copy that `goes_on` has the guesses at the others.
    #[inline]
    pub fn known_to_players(&self, registry: &Registry, goes_on: bool) -> Self {
        Self::of_counted(registry.data.iter().filter_map(|GameData { name, is_open, guess, .. }| {
            if *is_open {
                let Parts { map, bytes, .. } = self.0.as_deref()?;
                Some((name, map.child(name)?, bytes.get(name)? - name.bytes()))
            } else {
                guess.as_ref().filter(|_| goes_on).map(|(guess, bytes)| (name, guess, *bytes))
            }
        }))
    }
}

impl GameState {
    /// The game's own state, as a map of its parts. It hides nothing.
    ///
    /// Handlers, values and selectors have a `data` of their own, by which previews know what they depend on.
    pub fn data(&self) -> &Data {
        self.data.parts()
    }
}

impl From<EntityId> for Data {
    fn from(entity: EntityId) -> Self {
        entity.number().into()
    }
}

impl From<CardId> for Data {
    fn from(card: CardId) -> Self {
        card.number().into()
    }
}
