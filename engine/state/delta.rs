//! The changes of a step or an action, which turn one state into the next.

use super::{Change, ChangeKind, GameState};
use crate::engine::model::Signal;

/// An ordered list of changes. Applying it to the state before gives the state after, and reverting does the opposite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameStateDelta(pub(crate) Vec<Change>);

/// A delta was used on a state that it does not belong to. That state is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("change {index} of the delta does not fit the state")]
#[non_exhaustive]
pub struct Mismatch {
    /// The first change, from 0, whose old value is not the state's.
    pub index: usize,
}

impl GameStateDelta {
    /// The changes, in the order they happened.
    pub fn changes(&self) -> &[Change] {
        &self.0
    }

    /// Whether nothing changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What scripts told the host, in order, without the signals that it withdraws.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let made = self.0.iter().filter(|change| !change.undoes);
        made.filter_map(|change| if let ChangeKind::Signal(signal) = &change.kind { Some(signal) } else { None })
    }

    /// The delta that takes this one back.
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.0.iter().rev().map(Change::inverse).collect()
    }

    /// Makes every change, checking each old value, or else none.
    pub fn apply(&self, state: &mut GameState) -> Result<(), Mismatch> {
        let Some(index) = self.0.iter().position(|change| state.apply(change).is_none()) else { return Ok(()) };
        for change in self.0[..index].iter().rev() {
            state.apply(&change.inverse());
        }
        Err(Mismatch { index })
    }

    /// Takes every change back, checking each new value, or else none.
    pub fn revert(&self, state: &mut GameState) -> Result<(), Mismatch> {
        self.inverse().apply(state).map_err(|Mismatch { index }| Mismatch { index: self.0.len() - 1 - index })
    }
}

impl FromIterator<Change> for GameStateDelta {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Self {
        Self(changes.into_iter().collect())
    }
}

impl Extend<Change> for GameStateDelta {
    fn extend<I: IntoIterator<Item = Change>>(&mut self, changes: I) {
        self.0.extend(changes);
    }
}

impl IntoIterator for GameStateDelta {
    type Item = Change;
    type IntoIter = std::vec::IntoIter<Change>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
