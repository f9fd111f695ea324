//! The host's own data in a game.

use super::edit::within_limits;
use super::{Edit, PlayError, Setup};
use crate::engine::base::Data;

impl Setup {
    /// Puts something at a [path](Data) in the game's own data, over what the content
    /// [declares](crate::command::GameData). The path `()` takes all the data of an earlier game.
    pub fn data(mut self, path: impl Into<Data>, value: impl Into<Data>) -> Self {
        self.data.push((path.into(), value.into()));
        self
    }
}

impl Edit<'_> {
    /// Puts something at a [path](Data) in the game's own data, as [`Op::set_data`](crate::command::Op::set_data) does.
    pub fn set_data(&mut self, path: impl Into<Data>, value: impl Into<Data>) -> Result<(), PlayError> {
        self.write_data(path.into(), Some(&value.into()))
    }

    /// Takes an entry out of a map of the game's own data, or an item out of a list, if it is there.
    pub fn remove_data(&mut self, path: impl Into<Data>) -> Result<(), PlayError> {
        self.write_data(path.into(), None)
    }

    fn write_data(&mut self, path: Data, new: Option<&Data>) -> Result<(), PlayError> {
        let written = within_limits(self.machine.set_data(&self.content.pack, Self::CAUSE, &path.into_path(), new));
        self.machine.take_failure().map_or(written, |error| Err(PlayError::Invalid(error.to_string())))
    }
}
