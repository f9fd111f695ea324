//! Plain data of a game's own.
//!
//! Unlike the formats' tree it has no spelling, finds a key in logarithmic time, and shares its parts with its clones.

mod serial;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::limits;
use crate::formats;

/// Nothing, a boolean, a number, a text, a list or a map: what any serde type comes to. It prints as a line of Hex.
///
/// A *path* is a tuple of steps, each a map's key or a place in a list from 0. One step needs no tuple, and `()` has
/// none. A key that is a whole number is the same as its digits. A clone shares all that it holds.
///
/// ```
/// use cardscript::state::Data;
///
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Room { name: String, gold: i32 }
///
/// let rooms = Data::of(&[Room { name: "hall".into(), gold: 3 }])?;
/// assert_eq!(rooms.get((0, "gold")).whole(), Some(3));
/// assert_eq!(rooms.get(0).read::<Room>()?.name, "hall");
/// assert!(rooms.get((7, "gold")).is_nothing());
/// # Ok::<(), cardscript::formats::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Data(Node);

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    #[default]
    Nothing,
    Bool(bool),
    Whole(i64),
    /// Past the largest `i64`.
    Large(u64),
    /// The bits of an `f64`.
    Decimal(u64),
    Text(Arc<str>),
    List(Arc<Vec<Data>>),
    Map(Arc<BTreeMap<Data, Data>>),
}

impl Data {
    pub(crate) const NOTHING: &Self = &Self(Node::Nothing);

    /// That of any serde type.
    ///
    /// # Errors
    /// If the formats could not store it, or it has a whole number of more than 64 bits.
    pub fn of<T: Serialize + ?Sized>(value: &T) -> Result<Self, formats::Error> {
        formats::from_value(&formats::to_value(value)?)
    }

    /// It as a serde type. That takes as long as it is large, so [`get`](Data::get) the part that is needed first.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, formats::Error> {
        formats::from_value(&formats::to_value(self)?)
    }

    /// What is at a path, which is nothing if there is no such place.
    pub fn get(&self, path: impl Into<Self>) -> &Self {
        self.at(&path.into().into_path()).unwrap_or(Self::NOTHING)
    }

    /// Whether it is `()`, `None`, or what [`get`](Data::get) gives for a place that is not there.
    pub fn is_nothing(&self) -> bool {
        self.0 == Node::Nothing
    }

    /// Whether it is `true`.
    pub fn is_true(&self) -> bool {
        self.0 == Node::Bool(true)
    }

    /// It as a whole number, if it is one that an amount can hold.
    pub fn whole(&self) -> Option<i32> {
        if let Node::Whole(number) = self.0 { number.try_into().ok() } else { None }
    }

    /// It as a text, if it is one.
    pub fn text(&self) -> Option<&str> {
        if let Node::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The items of a list. Anything else has none.
    pub fn items(&self) -> &[Self] {
        if let Node::List(items) = &self.0 { items } else { &[] }
    }

    /// The keys and values of a map, in an order that depends only on the keys. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&Self, &Self)> {
        let map = if let Node::Map(map) = &self.0 { Some(&**map) } else { None };
        map.into_iter().flatten()
    }

    pub(crate) fn map(entries: impl IntoIterator<Item = (Self, Self)>) -> Self {
        // By way of a list, all callers share one copy of the map's sort.
        let entries: Vec<_> = entries.into_iter().map(|(key, value)| (key.into_key(), value)).collect();
        Self(Node::Map(Arc::new(BTreeMap::from_iter(entries))))
    }

    pub(crate) fn is_map(&self) -> bool {
        matches!(self.0, Node::Map(_))
    }

    pub(crate) fn is_list(&self) -> bool {
        matches!(self.0, Node::List(_))
    }

    /// JSON has only texts for keys.
    fn into_key(self) -> Self {
        match self.0 {
            Node::Whole(number) => number.to_string().into(),
            Node::Large(number) => number.to_string().into(),
            _ => self,
        }
    }

    /// Its steps, each as a key.
    pub(crate) fn into_path(self) -> Vec<Self> {
        match &self.0 {
            Node::Nothing => Vec::new(),
            Node::List(steps) => steps.iter().cloned().map(Self::into_key).collect(),
            _ => vec![self.into_key()],
        }
    }

    /// The place in a list that a step names.
    pub(crate) fn place(&self) -> Option<usize> {
        self.text()?.parse().ok()
    }

    pub(crate) fn child(&self, step: &Self) -> Option<&Self> {
        if let Node::Map(map) = &self.0 { map.get(step) } else { self.items().get(step.place()?) }
    }

    pub(crate) fn at(&self, path: &[Self]) -> Option<&Self> {
        path.iter().try_fold(self, Self::child)
    }

    /// Replaces, adds or takes out what is at a path. In a list, what is not `replacing` moves the later items.
    /// Only the lists and maps on the way that a clone shares are copied, and not what they hold.
    pub(crate) fn put(&mut self, path: &[Self], new: Option<Self>, replacing: bool) -> Option<()> {
        let (step, rest) = path.split_first()?;
        match (&mut self.0, new) {
            (Node::Map(map), new) if !rest.is_empty() => Arc::make_mut(map).get_mut(step)?.put(rest, new, replacing)?,
            (Node::Map(map), Some(new)) => drop(Arc::make_mut(map).insert(step.clone(), new)),
            (Node::Map(map), None) => drop(Arc::make_mut(map).remove(step)),
            (Node::List(items), new) => {
                let (items, place) = (Arc::make_mut(items), step.place()?);
                match new {
                    new if !rest.is_empty() => items.get_mut(place)?.put(rest, new, replacing)?,
                    Some(new) if replacing => *items.get_mut(place)? = new,
                    Some(new) => (place <= items.len()).then(|| items.insert(place, new))?,
                    None => drop((place < items.len()).then(|| items.remove(place))?),
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// The bytes that it counts as, up to the limit.
    pub(crate) fn bytes(&self) -> usize {
        self.size_at(0).unwrap_or(limits::DATA_BYTES)
    }

    /// The same, unless it is too large, or too deep to stand that many steps down.
    pub(crate) fn size_at(&self, depth: usize) -> Option<usize> {
        self.take_room(limits::DATA_BYTES, depth).map(|left| limits::DATA_BYTES - left)
    }

    /// It stops at the limit, since shared parts can make a small thing count as a vast one.
    fn take_room(&self, room: usize, depth: usize) -> Option<usize> {
        const OF_A_VALUE: usize = 8;
        let room = room.checked_sub(OF_A_VALUE + self.text().map_or(0, str::len))?;
        let mut parts = self.items().iter().chain(self.entries().flat_map(|(key, value)| [key, value]));
        (depth <= limits::DATA_DEPTH).then(|| parts.try_fold(room, |room, part| part.take_room(room, depth + 1)))?
    }
}

macro_rules! conversions {
    ($($type:ty: |$it:pat_param| $node:expr;)*) => {$(
        impl From<$type> for Data {
            fn from($it: $type) -> Self {
                Self($node)
            }
        }
    )*};
}

conversions! {
    (): |_| Node::Nothing;
    bool: |it| Node::Bool(it);
    i32: |it| Node::Whole(it.into());
    u32: |it| Node::Whole(it.into());
    i64: |it| Node::Whole(it);
    u64: |it| it.try_into().map_or(Node::Large(it), Node::Whole);
    usize: |it| Data::from(it as u64).0;
    f64: |it| Node::Decimal(if it.is_nan() { f64::NAN } else { it }.to_bits());
    &str: |it| Node::Text(it.into());
    String: |it| Node::Text(it.into());
    &Data: |it| it.0.clone();
}

impl<T: Into<Self>> From<Vec<T>> for Data {
    fn from(items: Vec<T>) -> Self {
        Self(Node::List(Arc::new(items.into_iter().map(Into::into).collect())))
    }
}

macro_rules! tuples {
    ($(($($type:ident $place:tt),*))*) => {$(
        impl<$($type: Into<Data>),*> From<($($type,)*)> for Data {
            fn from(steps: ($($type,)*)) -> Self {
                Self(Node::List(Arc::new(vec![$(steps.$place.into()),*])))
            }
        }
    )*};
}

tuples! { (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5) }

/// Reads one value written as Hex, such as `{rooms: [hall, crypt]}`.
impl std::str::FromStr for Data {
    type Err = formats::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        formats::from_value(&text.parse()?)
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match formats::to_value(self) {
            Ok(value) => value.fmt(f),
            Err(_) => f.write_str("…"),
        }
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
