//! Why stored data does not fit its content.

use std::fmt::{self, Display};

use crate::engine::base::name::{printable, quoted};
use crate::engine::state::Flaw;

/// Why a save, a replay or an edited tree was refused. It prints with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError {
    place: String,
    message: String,
    missing_mods: Vec<String>,
}

pub(super) type Loaded<T = ()> = Result<T, LoadError>;

impl LoadError {
    pub(super) fn new(message: impl Display) -> Self {
        Self { place: String::new(), message: message.to_string(), missing_mods: Vec::new() }
    }

    pub(super) fn lacking(missing_mods: Vec<String>) -> Self {
        let (noun, verb) = if missing_mods.len() == 1 { ("mod", "is") } else { ("mods", "are") };
        let names = missing_mods.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
        Self { missing_mods, ..Self::new(format_args!("it was made with the {noun} {names}, which {verb} missing")) }
    }

    /// The file's mods that the content lacks, if that is what is wrong.
    pub fn missing_mods(&self) -> &[String] {
        &self.missing_mods
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The path to the value at fault, such as `State.Entities.0.Kind`. It is empty if the fault has no one place.
    pub fn place(&self) -> &str {
        &self.place
    }
}

impl Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.place.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", printable(&self.place), printable(&self.message))
    }
}

impl std::error::Error for LoadError {}

pub(super) fn ensure(holds: bool, otherwise: impl Display) -> Loaded {
    if holds { Ok(()) } else { Err(LoadError::new(otherwise)) }
}

/// Builds an error's place from the inside out.
pub(super) trait At {
    fn at(self, step: impl Display) -> Self;
}

impl<T> At for Loaded<T> {
    fn at(self, step: impl Display) -> Self {
        self.map_err(|error| {
            let dot = if error.place.is_empty() { "" } else { "." };
            LoadError { place: format!("{step}{dot}{}", error.place), ..error }
        })
    }
}

/// Reads each item of a list. An error has the item's position in its place.
pub(super) fn each<'a, S, T>(items: &'a [S], mut read: impl FnMut(&'a S) -> Loaded<T>) -> Loaded<Vec<T>> {
    items.iter().enumerate().map(|(index, item)| read(item).at(index)).collect()
}

impl From<Flaw> for LoadError {
    fn from(Flaw { at, what }: Flaw) -> Self {
        Self { place: at, ..Self::new(what) }
    }
}
