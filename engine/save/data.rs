//! A game's own data as it is stored.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::{LoadError, Loaded, ensure};
use crate::engine::base::{Data, limits};
use crate::engine::state::{DataChange, OwnData};

/// It is written as a text that holds a line of Hex, since not every format tells a number from a text or an empty list
/// from an empty map. Anything but a text is read as it is, as from the inspector's tree.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Plain(pub Data);

impl Serialize for Plain {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Plain {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let read = Data::deserialize(from)?;
        read.text().map_or(Ok(read.clone()), str::parse).map(Self).map_err(D::Error::custom)
    }
}

impl Plain {
    /// Its parts, and those of the others that it lacks.
    pub fn over(&self, others: &Data) -> Loaded<OwnData> {
        let parts = others.entries().chain(self.0.entries()).map(|(name, part)| (name.clone(), part.clone()));
        let is_map = self.0.is_map() || self.0.is_nothing();
        is_map.then(|| OwnData::of(Data::map(parts))).flatten().ok_or_else(|| {
            let (most, deep) = (limits::DATA_BYTES >> 20, limits::DATA_DEPTH);
            LoadError::new(format_args!("it is a map of at most {most} MiB, which nests at most {deep} deep"))
        })
    }

    /// The path, and the old and the new value each as a list of at most one.
    pub fn of_change(change: &DataChange) -> [Self; 3] {
        let lists =
            [change.path().iter().collect(), Vec::from_iter(change.old_value()), Vec::from_iter(change.new_value())];
        lists.map(|list| Self(list.into()))
    }
}

pub(super) fn data_change(stored: [&Plain; 3]) -> Loaded<DataChange> {
    let [path, old, new] = stored.map(|it| it.0.items());
    let is_sound = stored.iter().all(|it| it.0.is_list()) && old.len() <= 1 && new.len() <= 1;
    ensure(is_sound, "a change of data is a path, and two lists of at most one value")?;
    DataChange::new(path.to_vec(), old.first().cloned(), new.first().cloned())
        .ok_or_else(|| LoadError::new("a change of data has no path, or more than a game can hold"))
}
