//! What a viewer may know of a game's own data, and how a view follows it.

use super::sight::Sight;
use super::{Change, View};
use crate::engine::base::Data;
use crate::engine::state::DataChange;

impl Sight<'_> {
    pub fn data(self) -> Data {
        match self.player() {
            None => self.state.data().clone(),
            Some(_) => self.state.data.known_to_players(&self.content.pack.registry, false).parts().clone(),
        }
    }

    pub fn data_change(self, change: &DataChange) -> Option<Change> {
        let is_known = self.player().is_none() || self.content.pack.registry.is_open(change.path());
        let path = is_known.then(|| change.path().to_vec())?;
        Some(match (change.old_value(), change.new_value().cloned()) {
            (_, None) => Change::DataRemoved(path),
            (None, Some(new)) => Change::DataAdded(path, new),
            (Some(_), Some(new)) => Change::DataSet(path, new),
        })
    }
}

impl View {
    /// Replaces or takes out what `was_there`, or else adds to a map or a list.
    pub(super) fn put_data(&mut self, path: &[Data], new: Option<&Data>, was_there: bool) -> Option<()> {
        let path = Data::from(path.to_vec()).into_path();
        (!was_there || self.data.at(&path).is_some()).then_some(())?;
        if self.data.is_nothing() {
            self.data = Data::map([]);
        }
        self.data.put(&path, new.cloned(), was_there)?;
        if self.data.entries().next().is_none() {
            self.data = Data::default();
        }
        Some(())
    }
}
