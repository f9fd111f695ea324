//! The changes of the latest action.

use crate::engine::model::Origin;
use crate::engine::state::{Cause, Change, ChangeKind};

/// Nearly all changes are [plain](ChangeKind::plain_copy). So this keeps the slots that it has used, and writes over
/// them with no thought for what they held.
#[derive(Debug, Default)]
pub(super) struct Journal {
    /// Those from `len` on are plain.
    slots: Vec<Change>,
    len: usize,
    /// Whether a change that is not plain may be among the others.
    owns_memory: bool,
}

impl Journal {
    #[inline(always)]
    pub fn changes(&self) -> &[Change] {
        &self.slots[..self.len]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
        if self.owns_memory {
            self.release();
        }
    }

    #[cold]
    fn release(&mut self) {
        self.slots.clear();
        self.owns_memory = false;
    }

    pub fn push(&mut self, cause: &Cause, kind: ChangeKind) {
        self.owns_memory |= kind.plain_copy().is_none();
        self.push_plain(cause, || kind);
    }

    /// The change is built only once there is a slot, and so straight into that.
    #[inline(always)]
    pub fn push_plain(&mut self, cause: &Cause, kind: impl FnOnce() -> ChangeKind) {
        let at = self.len;
        self.len += 1;
        let slot = if at < self.slots.len() { &mut self.slots[at] } else { self.add_slot() };
        (slot.cause, slot.undoes) = (*cause, false);
        std::mem::forget(std::mem::replace(&mut slot.kind, kind()));
    }

    #[cold]
    #[inline(never)]
    fn add_slot(&mut self) -> &mut Change {
        let kind = ChangeKind::Generator { old: 0, new: 0 };
        self.slots.push_mut(Change { cause: Cause::of(Origin::Game), undoes: false, kind })
    }

    pub fn take(&mut self) -> Vec<Change> {
        let Self { mut slots, len, .. } = std::mem::take(self);
        slots.truncate(len);
        slots
    }
}

impl From<Vec<Change>> for Journal {
    fn from(slots: Vec<Change>) -> Self {
        Self { len: slots.len(), slots, owns_memory: true }
    }
}

impl Clone for Journal {
    #[inline]
    fn clone(&self) -> Self {
        Self { slots: self.changes().iter().map(copy).collect(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.clear();
        let reused = self.slots.len().min(source.len);
        for (slot, change) in self.slots.iter_mut().zip(source.changes()) {
            std::mem::forget(std::mem::replace(slot, copy(change)));
        }
        self.slots.extend(source.changes()[reused..].iter().map(copy));
        (self.len, self.owns_memory) = (source.len, source.owns_memory);
    }
}

#[inline(always)]
fn copy(change: &Change) -> Change {
    Change { kind: change.kind.plain_copy().unwrap_or_else(|| change.kind.clone()), ..*change }
}
