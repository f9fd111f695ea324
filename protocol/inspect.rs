//! The requests that look into a game: its state as a tree, and expressions.

use cardscript::formats;
use cardscript::state::Data;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::Reply;
use super::call::{Call, Handled, entity};
use super::failure::Fault;

/// A state as a save holds it, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a state holds only numbers, texts, flags, lists and maps")]
pub enum Tree {
    /// `()` or `null`.
    Nothing,
    /// True or false.
    Flag(bool),
    /// A whole number.
    Number(i64),
    /// A text.
    Text(String),
    /// A list or a tuple.
    List(Vec<Tree>),
    /// A map, or a variant with its data as a map of one entry.
    Map(IndexMap<String, Tree>),
    /// What only a game's own data holds: another number, or a map with other keys.
    Other(Data),
}

/// A change to the inspected state. A path is keys and positions with a dot between, such as `Entities.1.Health`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum TreeEdit {
    /// Puts a value at a path, which may end in a new key or the position after a list's last. `""` is the whole.
    #[cfg_attr(feature = "schema", schemars(title = "Set(path, value)"))]
    Set(String, Tree),
    /// Takes out what is at a path.
    #[cfg_attr(feature = "schema", schemars(title = "Remove(path)"))]
    Remove(String),
}

fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split_terminator('.')
}

pub(super) fn inspect(call: &mut Call<'_>, path: Option<String>) -> Handled {
    let state = call.game()?.inspect();
    let part = state.get(steps(&path.unwrap_or_default())).and_then(formats::from_value);
    call.say(Reply::Inspected(part.map_err(Fault::invalid)?))
}

pub(super) fn edit(call: &mut Call<'_>, edits: Vec<TreeEdit>) -> Handled {
    let mut state = call.game()?.inspect();
    let edited = edits.iter().try_for_each(|edit| match edit {
        TreeEdit::Set(path, tree) => state.set(steps(path), formats::to_value(tree)?),
        TreeEdit::Remove(path) => state.remove(steps(path)).map(drop),
    });
    edited.map_err(Fault::invalid)?;
    Ok(call.hosted()?.change(|game| game.edit_inspected(&state))?)
}

pub(super) fn evaluate(call: &mut Call<'_>, me: u32, expression: String) -> Handled {
    let game = call.game()?;
    call.say(Reply::Evaluated(game.evaluate(entity(game.state(), me)?, &expression)?.to_string()))
}
