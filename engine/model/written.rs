//! What a pack keeps as it was written, to be checked where it is used.

use super::{About, TableDef};
use crate::engine::base::EntityKind;
use crate::engine::language::schema::{Step, Word};
use crate::engine::syntax::Item;
use crate::formats::Spanned;

/// Several statements under one name.
#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub about: About,
    /// Folded, without their `$`.
    pub parameters: Vec<String>,
    pub body: Vec<Item>,
}

/// A test as it was written. Its names and scripts are checked when it runs, so that a mistake fails only that test.
#[derive(Clone, Debug)]
pub(crate) struct CardTest {
    pub name: Word,
    pub steps: Vec<Spanned<Step>>,
    /// One for each `Player` and `Foe` step.
    pub entities: Vec<EntityKind>,
    /// One for each `Table` step.
    pub tables: Vec<TableDef>,
}
