//! Between the tree and any serde type.

mod access;
mod placeholder;
mod read;
mod shape;
mod tree;
mod variant;
mod write;

use std::cell::Cell;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use serde::de::DeserializeSeed;
use serde::{Deserialize, Serialize};

pub(crate) use shape::Shape;

use super::error::ErrorKind;
use super::{Error, Value};

/// The most mistakes reported in one value.
const MISTAKE_LIMIT: usize = 100;

/// The most values read in all the attempts at one value, so that a huge one is not read a hundred times.
const EFFORT_LIMIT: usize = 20_000_000;

/// The tree of any serde type.
pub fn to_value<T: Serialize + ?Sized>(value: &T) -> Result<Value, Error> {
    value.serialize(write::ValueSerializer::new(&Cell::new(0)))
}

/// Reads a tree as a serde type, stopping at the first mistake.
pub fn from_value<'a, T: Deserialize<'a>>(value: &'a Value) -> Result<T, Error> {
    from_value_seed(value, PhantomData)
}

/// Reads a tree with the help of some state, such as an arena or a table of ids.
pub fn from_value_seed<'a, S: DeserializeSeed<'a>>(value: &'a Value, seed: S) -> Result<S::Value, Error> {
    Attempt::default().read(value, None, seed)
}

/// Reads a tree as a serde type and adds every mistake in it to `errors`, up to 100.
///
/// A faulty property, map entry or list element is left out. The result is `None` if nothing usable remains.
pub fn from_value_recovering<'a, T: Deserialize<'a>>(value: &'a Value, errors: &mut Vec<Error>) -> Option<T> {
    // serde cannot go on after an error, so each one costs a fresh attempt without the value at fault.
    let mut attempt = Attempt::default();
    let mut mistakes = 0;
    loop {
        let error = match attempt.read(value, None, PhantomData) {
            Ok(read) => return Some(read),
            Err(error) => error,
        };
        let culprit = error.culprit().filter(|&culprit| culprit != value.identity());
        if error.kind() != ErrorKind::FollowUp {
            errors.push(error);
            mistakes += 1;
        }
        if !attempt.left_out.insert(culprit?) || mistakes == MISTAKE_LIMIT || attempt.effort.get() > EFFORT_LIMIT {
            return None;
        }
    }
}

/// One pass over a tree.
#[derive(Default)]
struct Attempt {
    /// The identities of the values that earlier attempts found faulty.
    left_out: BTreeSet<usize>,
    effort: Cell<usize>,
}

impl Attempt {
    /// Reads one value, and blames it for any error that no value inside it has claimed.
    fn read<'de, S: DeserializeSeed<'de>>(
        &self,
        value: &'de Value,
        owner: Option<&'static str>,
        seed: S,
    ) -> Result<S::Value, Error> {
        seed.deserialize(self.reader(value, owner)).map_err(|error| error.blame(value))
    }

    fn reader<'de>(&self, value: &'de Value, owner: Option<&'static str>) -> read::ValueDeserializer<'de, '_> {
        self.effort.set(self.effort.get() + 1 + value.as_text().map_or(0, |text| text.len() / 16));
        read::ValueDeserializer::new(value, self, owner)
    }

    fn leaves_out(&self, value: &Value) -> bool {
        self.left_out.contains(&value.identity())
    }
}

/// What is inside `Some(…)`. Only an option that would otherwise read as another is written so.
fn inside_some(value: &Value) -> Option<&Value> {
    match (value.as_term(), value.only_entry()) {
        (Some(("Some", [inner])), _) => Some(inner),
        (_, Some((key, inner))) if key.as_text() == Some("Some") => Some(inner),
        _ => None,
    }
}
