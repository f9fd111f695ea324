//! The changes of the latest action.

use triomphe::Arc;

use crate::engine::model::Origin;
use crate::engine::state::{Cause, Change, ChangeKind};

/// Nearly all changes are [plain](ChangeKind::is_plain). So this keeps the slots that it has used, and writes over
/// them with no thought for what they held.
#[derive(Debug, Default)]
pub(super) struct Journal {
    /// Those from `len` on are plain, and undo nothing. Clones share them until one writes, and most begin by
    /// emptying their journal. Unlike the standard `Arc`, this one can tell that it is alone without a locked
    /// instruction.
    slots: Arc<Vec<Change>>,
    len: usize,
    /// Whether a change that is not plain, or that undoes another, may be among the others.
    needs_release: bool,
}

impl Journal {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn changes(&self) -> &[Change] {
        &self.slots[..self.len]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn len(&self) -> usize {
        self.len
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn clear(&mut self) {
        self.len = 0;
        if self.needs_release {
            self.release();
        }
    }

    #[cold]
    fn release(&mut self) {
        self.own_slots().clear();
        self.needs_release = false;
    }

    /// Leaves the slots to the clones that share them, if any do.
    fn own_slots(&mut self) -> &mut Vec<Change> {
        if !self.slots.is_unique() {
            const USUAL_LENGTH: usize = 32;
            let mut own = Vec::with_capacity(self.len.max(USUAL_LENGTH));
            own.extend_from_slice(self.changes());
            self.slots = Arc::new(own);
        }
        Arc::make_mut(&mut self.slots)
    }

    pub fn push(&mut self, cause: &Cause, kind: ChangeKind) {
        self.needs_release |= !kind.is_plain();
        self.push_plain(cause, || kind);
    }

    /// The change is built only once there is a slot, and so straight into that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push_plain(&mut self, cause: &Cause, kind: impl FnOnce() -> ChangeKind) {
        let slot = match Arc::get_mut(&mut self.slots) {
            Some(slots) if self.len < slots.len() => &mut slots[self.len],
            _ => self.make_slot(),
        };
        slot.cause = *cause;
        std::mem::forget(std::mem::replace(&mut slot.kind, kind()));
        self.len += 1;
    }

    #[cold]
    #[inline(never)]
    fn make_slot(&mut self) -> &mut Change {
        let (at, slots, kind) = (self.len, self.own_slots(), ChangeKind::Generator { old: 0, new: 0 });
        if slots.len() <= at {
            slots.push(Change { cause: Cause::of(Origin::Game), undoes: false, kind });
        }
        &mut slots[at]
    }

    pub fn take(&mut self) -> Vec<Change> {
        let mut changes = std::mem::take(self.own_slots());
        changes.truncate(std::mem::take(&mut self.len));
        changes
    }
}

impl From<Vec<Change>> for Journal {
    fn from(changes: Vec<Change>) -> Self {
        Self { len: changes.len(), slots: Arc::new(changes), needs_release: true }
    }
}

impl Clone for Journal {
    #[inline]
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), ..*self }
    }

    /// It copies, so that both keep slots of their own and neither has to allocate.
    fn clone_from(&mut self, source: &Self) {
        self.clear();
        let slots = self.own_slots();
        let (over, beyond) = source.changes().split_at(slots.len().min(source.len));
        slots[..over.len()].clone_from_slice(over);
        slots.extend_from_slice(beyond);
        (self.len, self.needs_release) = (source.len, source.needs_release);
    }
}
