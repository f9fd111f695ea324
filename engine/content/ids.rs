//! Names, resolved once to small numbers. An id means something only with the content that gave it.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use indexmap::IndexMap;

use crate::engine::name::{fold, with_folded};

pub(crate) trait Id: Copy {
    fn at(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $visibility:vis $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub(crate) u32);

        impl $crate::engine::content::Id for $name {
            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

ids! {
    /// A resource or a status.
    pub CounterId;
    /// A zone, such as the hand.
    pub ZoneId;
    /// A card's definition, of which a game has instances.
    pub CardKind;
    /// An entity's definition, of which a game has instances.
    pub EntityKind;
    /// A tag.
    pub TagId;
    /// An event that the content declares.
    pub EventId;
    /// A rule.
    pub RuleId;
    /// An encounter.
    pub EncounterId;
    /// An alias.
    pub(crate) AliasId;
    pub(crate) ScriptId;
    pub(crate) HookId;
    pub(crate) CommandId;
    pub(crate) ValueId;
}

impl CounterId {
    /// An entity's health.
    pub const HEALTH: Self = Self(0);
    /// The most health that an entity can have.
    pub const MAX_HEALTH: Self = Self(1);

    pub(crate) fn is_health(self) -> bool {
        self <= Self::MAX_HEALTH
    }
}

impl CardKind {
    /// Its place among the pack's cards, from 0.
    pub fn number(self) -> usize {
        self.index()
    }
}

impl ZoneId {
    /// Where cards are drawn from.
    pub const DECK: Self = Self(0);
    /// Where cards are played from.
    pub const HAND: Self = Self(1);
    /// Where played cards go by default.
    pub const DISCARD: Self = Self(2);
    /// Where cards go that are out of the fight.
    pub const EXILE: Self = Self(3);
    /// Where a card is while it is played.
    pub const PLAY: Self = Self(4);
}

/// One namespace: its items in the order they were defined, found by id or by name.
#[derive(Clone, Debug)]
pub(crate) struct Table<I, T> {
    items: Vec<T>,
    names: IndexMap<Box<str>, u32>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), names: IndexMap::new(), id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    /// Adds an item that no name finds.
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::at(self.items.len() - 1)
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

    pub fn find(&self, name: &str) -> Option<I> {
        if self.names.is_empty() {
            return None;
        }
        with_folded(name, |name| self.names.get(name)).map(|&index| I::at(index as usize))
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.items.iter().enumerate().map(|(index, item)| (I::at(index), item))
    }

    /// The item that each name finds.
    pub fn named(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.names.values().map(|&index| (I::at(index as usize), &self.items[index as usize]))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}
