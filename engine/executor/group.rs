//! Lists of entities or cards that cost no allocation.

use super::Machine;
use crate::engine::state::Thing;

/// A target, a selection or the like. Several members are a stretch of [`Machine::members`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    One(Thing),
    Many { start: u32, len: u32 },
}

impl Group {
    pub const NOBODY: Self = Self::Many { start: 0, len: 0 };

    #[inline]
    pub fn of(thing: Option<impl Into<Thing>>) -> Self {
        thing.map_or(Self::NOBODY, |thing| Self::One(thing.into()))
    }

    #[inline]
    pub fn len(self) -> u32 {
        match self {
            Self::One(_) => 1,
            Self::Many { len, .. } => len,
        }
    }

    #[inline]
    pub fn among<'a>(&'a self, members: &'a [Thing]) -> &'a [Thing] {
        match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Many { start, len } => &members[*start as usize..][..*len as usize],
        }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }
}

impl Machine {
    #[inline]
    pub(super) fn members<'a>(&'a self, group: &'a Group) -> &'a [Thing] {
        group.among(&self.members)
    }

    #[inline]
    pub(super) fn member(&self, group: Group, index: u32) -> Option<Thing> {
        match group {
            Group::One(only) => (index == 0).then_some(only),
            Group::Many { start, len } => (index < len).then(|| self.members[(start + index) as usize]),
        }
    }

    /// Makes a group of what has been added to the members since there were `start`.
    #[inline]
    pub(super) fn group_from(&mut self, start: usize) -> Group {
        let len = self.members.len() - start;
        self.meter.work(len);
        match self.members.pop_if(|_| len == 1) {
            Some(only) => Group::One(only),
            None => Group::Many { start: start as u32, len: len as u32 },
        }
    }

    pub(super) fn group(&mut self, things: impl IntoIterator<Item = Thing>) -> Group {
        let start = self.members.len();
        self.members.extend(things);
        self.group_from(start)
    }

    /// Makes a group of what has been gathered since there were `from`, and takes it off that stack.
    pub(super) fn group_gathered(&mut self, from: usize) -> Group {
        let start = self.members.len();
        self.members.extend_from_slice(&self.gathered[from..]);
        self.gathered.truncate(from);
        self.group_from(start)
    }
}
