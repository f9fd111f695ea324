//! Laying one definition's properties over another's, as an heir's lie over its base's and a patch's over its target's.

use std::any::Any;
use std::collections::HashMap;

use super::entries::{Amounts, Entries, Sides};
use super::schema::{Table, Word, is_default};
use crate::engine::base::name::fold;
use crate::formats::names::same;
use crate::formats::{Spanned, Value};

/// What happens to a property that is given again.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    /// The new takes the old one's place.
    Plain,
    /// So it does here, but a patch can add to its lists.
    Listed,
    /// The new list comes after the old.
    Joined,
    /// The maps merge by key.
    Keyed,
    /// They do so at every depth, and a patch can add to the lists inside.
    Tree,
}

/// What to do with one property of the upper definition.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum How {
    Skip,
    Clear,
    Replace,
    /// As its [`Kind`] says.
    Merge,
    Add,
}

/// A property of the upper definition.
#[derive(Clone, Copy)]
pub(crate) struct Property {
    pub name: &'static str,
    pub kind: Kind,
    pub is_given: bool,
}

impl Property {
    pub fn is(self, name: &str) -> bool {
        same(self.name, name)
    }

    /// What an heir does with its own.
    pub fn merge_if_given(self) -> How {
        if self.is_given { How::Merge } else { How::Skip }
    }
}

pub(super) trait Properties {
    fn lay(&mut self, over: &Self, how: &mut dyn FnMut(Property) -> How);
}

/// [`Kind::Plain`], which any type can be.
pub(super) struct Plain;

macro_rules! kind {
    () => {
        super::property::Plain
    };
    ($kind:ident) => {
        super::property::Kind::$kind
    };
}
pub(super) use kind;

impl Plain {
    pub fn lay<T: Any + Clone + Default + PartialEq>(
        self,
        name: &'static str,
        under: &mut T,
        over: &T,
        how: &mut dyn FnMut(Property) -> How,
    ) {
        // A blank `Name` or `Text` counts as none.
        let words = (over as &dyn Any).downcast_ref::<Option<String>>().and_then(Option::as_ref);
        let is_given = words.map_or_else(|| !is_default(over), |words| !words.trim().is_empty());
        match how(Property { name, kind: Kind::Plain, is_given }) {
            How::Skip | How::Add => {}
            How::Clear => *under = T::default(),
            How::Replace | How::Merge => under.clone_from(over),
        }
    }
}

impl Kind {
    pub(super) fn lay<T: Join>(
        self,
        name: &'static str,
        under: &mut T,
        over: &T,
        how: &mut dyn FnMut(Property) -> How,
    ) {
        match how(Property { name, kind: self, is_given: !is_default(over) }) {
            How::Skip => {}
            How::Clear => *under = T::default(),
            How::Merge if self != Self::Listed => under.join(over, false),
            How::Replace | How::Merge => under.clone_from(over),
            How::Add => under.join(over, true),
        }
    }
}

/// A list or a map.
pub(super) trait Join: Clone + Default + PartialEq {
    /// `adds` says whether a list under a key that both have grows, or is replaced.
    fn join(&mut self, more: &Self, adds: bool);
}

impl<T: Clone + PartialEq> Join for Vec<T> {
    fn join(&mut self, more: &Self, _: bool) {
        self.extend_from_slice(more);
    }
}

impl<T: Join> Join for Option<T> {
    fn join(&mut self, more: &Self, adds: bool) {
        more.iter().for_each(|more| self.get_or_insert_default().join(more, adds));
    }
}

impl<T: Join> Join for Spanned<T> {
    fn join(&mut self, more: &Self, adds: bool) {
        self.value.join(more, adds);
    }
}

impl Join for Amounts {
    fn join(&mut self, more: &Self, _: bool) {
        by_key(&mut self.0, &more.0, Clone::clone_from);
    }
}

impl<V: Join> Join for Entries<V> {
    fn join(&mut self, more: &Self, adds: bool) {
        by_key(
            &mut self.0,
            &more.0,
            |under, over| if adds { under.1.join(&over.1, adds) } else { under.clone_from(over) },
        );
    }
}

/// Side by side.
impl Join for Sides {
    fn join(&mut self, more: &Self, adds: bool) {
        self.0.iter_mut().zip(&more.0).for_each(|(side, more)| side.join(more, adds));
        self.0.extend_from_slice(more.0.get(self.0.len()..).unwrap_or_default());
    }
}

impl Join for Table {
    fn join(&mut self, more: &Self, adds: bool) {
        self.lay(more, &mut |_| if adds { How::Add } else { How::Merge });
    }
}

impl Join for Value {
    fn join(&mut self, more: &Self, adds: bool) {
        if !is_default(more) {
            self.merge(more, adds);
        }
    }
}

/// A key that either has twice is still there twice, for the loader to report.
fn by_key<V: Clone>(under: &mut Vec<(Word, V)>, over: &[(Word, V)], both: impl Fn(&mut (Word, V), &(Word, V))) {
    let mut places: HashMap<_, _> = under.iter().zip(0..).map(|((key, _), at)| (fold(key).into_owned(), at)).collect();
    for entry in over {
        match places.remove(&*fold(&entry.0)) {
            Some(at) => both(&mut under[at], entry),
            None => under.push(entry.clone()),
        }
    }
}
