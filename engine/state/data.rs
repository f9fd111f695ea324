//! A game's own state, and its changes.

use std::fmt;
use std::sync::Arc;

use super::{CardId, EntityId, GameState};
use crate::engine::base::{Data, limits};
use crate::engine::language::Registry;

/// A map of its parts, with the bytes that those count as. A game that has none has an empty pointer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct OwnData(Option<Arc<(Data, usize)>>);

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
    pub fn before(&self) -> Option<&Data> {
        self.0.old.as_ref()
    }

    /// What is there. With none, the place has been taken out.
    pub fn after(&self) -> Option<&Data> {
        self.0.new.as_ref()
    }

    pub(crate) fn inverse(&self) -> Self {
        Self(Arc::new(Changed { path: self.0.path.clone(), old: self.0.new.clone(), new: self.0.old.clone() }))
    }

    pub(crate) fn bytes(&self) -> usize {
        let parts = self.path().iter().chain(self.before()).chain(self.after());
        size_of::<Changed>() + parts.map(size).sum::<usize>()
    }
}

impl fmt::Display for DataChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps = self.path().iter().map(|step| step.text().map_or_else(|| step.to_string(), str::to_owned));
        let [old, new] = [self.before(), self.after()].map(|it| it.map_or_else(|| "–".to_owned(), Data::to_string));
        write!(f, "{}: {old} → {new}", Vec::from_iter(steps).join("."))
    }
}

/// That of what has been found to be within the limits.
fn size(data: &Data) -> usize {
    data.size_at(0).unwrap_or(limits::DATA_BYTES)
}

impl OwnData {
    /// It is `None` unless that is a map within the limits, or nothing.
    pub fn of(parts: Data) -> Option<Self> {
        parts.size_at(0).filter(|_| parts.is_map() || parts.is_nothing())?;
        let bytes = parts.entries().map(|(name, part)| size(name) + size(part)).sum();
        Some(Self((bytes > 0).then(|| Arc::new((parts, bytes)))))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn parts(&self) -> &Data {
        self.0.as_ref().map_or(Data::NOTHING, |it| &it.0)
    }

    /// With the map of its parts.
    pub fn bytes(&self) -> usize {
        size(Data::NOTHING) + self.0.as_ref().map_or(0, |it| it.1)
    }

    /// What a change that fits adds to its bytes.
    pub fn growth(&self, change: &DataChange) -> isize {
        let Some((step, parent)) = change.path().split_last() else { return 0 };
        let key = if self.parts().at(parent).is_some_and(Data::is_list) { 0 } else { size(step) };
        let bytes = |it: Option<&Data>| it.map_or(0, |it| (key + size(it)) as isize);
        bytes(change.after()) - bytes(change.before())
    }

    pub(super) fn fits(&self, change: &DataChange) -> bool {
        let Some((step, path)) = change.path().split_last() else { return false };
        let Some(parent) = self.parts().at(path) else { return false };
        if parent.is_list() && change.before().is_none() {
            return change.after().is_some() && step.place().is_some_and(|place| place <= parent.items().len());
        }
        (path.is_empty() || parent.is_map() || parent.is_list()) && parent.child(step) == change.before()
    }

    #[cold]
    pub(super) fn make(&mut self, change: &DataChange) {
        let growth = self.growth(change);
        let (parts, bytes) = Arc::make_mut(self.0.get_or_insert_with(|| Arc::new((Data::map([]), 0))));
        parts.put(change.path(), change.after().cloned(), change.before().is_some());
        *bytes = bytes.saturating_add_signed(growth);
        self.0.take_if(|it| it.1 == 0);
    }

    /// What a new game has. Loading the content has found it to be within the limits.
    pub fn at_first(registry: &Registry) -> Self {
        registry.data.first().and_then(|_| Self::of(registry.first_data())).unwrap_or_default()
    }

    /// Only the open parts. A copy that `goes_on` has the guesses at the others.
    #[inline]
    pub fn known_to_players(&self, registry: &Registry, goes_on: bool) -> Self {
        let mut known = Self::default();
        if let Some((parts, bytes)) = registry.data.first().map(|_| self.declared(registry, goes_on)) {
            known.0 = (bytes > 0).then(|| Arc::new((parts, bytes)));
        }
        known
    }

    /// Where nothing is hidden it has as many bytes as it had, and they need no counting.
    fn declared(&self, registry: &Registry, with_guesses: bool) -> (Data, usize) {
        let is_hidden = |name: &Data| !registry.is_open(std::slice::from_ref(name));
        let (hidden, open): (Vec<_>, Vec<_>) = self.parts().entries().partition(|(name, _)| is_hidden(name));
        let guessed = registry.data.iter().filter(|part| with_guesses && !part.is_open);
        let guesses: Vec<_> = guessed.filter_map(|part| Some((&part.name, part.guess.as_ref()?))).collect();
        let bytes = |parts: &[(&Data, &Data)]| parts.iter().map(|(name, it)| size(name) + size(it)).sum::<usize>();
        let of_open = if hidden.is_empty() { self.0.as_ref().map_or(0, |it| it.1) } else { bytes(&open) };
        let parts = open.iter().chain(&guesses).map(|&(name, part)| (name.clone(), part.clone()));
        (Data::map(parts), of_open + bytes(&guesses))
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
