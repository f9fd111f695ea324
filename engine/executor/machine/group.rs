//! Lists of entities or cards that cost no allocation.

use super::Machine;
use crate::engine::state::{EntityId, Thing};

/// A target, a selection or the like. Most have one member, so the first is kept at hand. If there are several, they
/// are all in the machine's list of members.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Group {
    first: Thing,
    start: u32,
    len: u32,
}

impl Group {
    pub const NOBODY: Self = Self { first: Thing::Entity(EntityId(0)), start: 0, len: 0 };

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn one(thing: impl Into<Thing>) -> Self {
        Self { first: thing.into(), start: 0, len: 1 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(thing: Option<impl Into<Thing>>) -> Self {
        if let Some(thing) = thing { Self::one(thing) } else { Self::NOBODY }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn len(self) -> u32 {
        self.len
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Its member, if it has just one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn only(self) -> Option<Thing> {
        (self.len == 1).then_some(self.first)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn among<'a>(&'a self, members: &'a [Thing]) -> &'a [Thing] {
        if self.len == 1 {
            std::slice::from_ref(&self.first)
        } else {
            &members[self.start as usize..][..self.len as usize]
        }
    }
}

impl Machine {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn members<'a>(&'a self, group: &'a Group) -> &'a [Thing] {
        group.among(&self.stacks.members)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn member(&self, group: &Group, index: u32) -> Thing {
        if index == 0 { group.first } else { self.stacks.members[(group.start + index) as usize] }
    }

    pub(crate) fn first_living(&self, group: Group) -> Option<EntityId> {
        self.members(&group).iter().filter_map(|it| it.entity()).find(|&entity| self.state()[entity].is_alive())
    }

    pub(crate) fn group(&mut self, things: impl IntoIterator<Item = Thing>) -> Group {
        let from = self.gathered_so_far();
        self.stacks.gathered.extend(things);
        self.group_gathered(from)
    }

    /// Adds to what the running statement has made, drawn or picked.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn gather(&mut self, thing: impl Into<Thing>) {
        self.stacks.gathered.push(thing.into());
    }

    /// Gathers the first members of a group that are present, and gives how many.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn gather_present(&mut self, group: Group, most: u32) -> u32 {
        let (state, before) = (self.ledger.state(), self.stacks.gathered.len());
        let members = group.among(&self.stacks.members);
        for &member in members {
            if self.stacks.gathered.len() - before < most as usize && state.is_present(member) {
                self.stacks.gathered.push(member);
            }
        }
        self.meter.add_work(members.len());
        (self.stacks.gathered.len() - before) as u32
    }

    /// A mark, from which to read or group what is gathered after it.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn gathered_so_far(&self) -> u32 {
        self.stacks.gathered.len() as u32
    }

    #[inline]
    pub(crate) fn gathered(&self, from: u32) -> &[Thing] {
        &self.stacks.gathered[from as usize..]
    }

    /// Lends out all that is gathered, so that the machine can be used while that is changed.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn with_gathered<T>(&mut self, change: impl FnOnce(&mut Self, &mut Vec<Thing>) -> T) -> T {
        let mut gathered = std::mem::take(&mut self.stacks.gathered);
        let changed = change(self, &mut gathered);
        self.stacks.gathered = gathered;
        changed
    }

    /// Makes a group of what has been gathered since that mark, and takes it off that stack.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn group_gathered(&mut self, from: u32) -> Group {
        let (gathered, members) = (&self.stacks.gathered[from as usize..], &mut self.stacks.members);
        let group = match *gathered {
            [] => Group::NOBODY,
            [only] => Group::one(only),
            [first, ..] => {
                members.extend_from_slice(gathered);
                Group { first, start: (members.len() - gathered.len()) as u32, len: gathered.len() as u32 }
            }
        };
        self.meter.add_work(gathered.len());
        self.stacks.gathered.truncate(from as usize);
        group
    }
}
