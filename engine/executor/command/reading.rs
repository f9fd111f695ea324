//! How a game's own values are worked out.

use std::sync::Arc;

use crate::engine::base::Fraction;
use crate::engine::language::GameValue;
use crate::engine::model::Content;
use crate::engine::state::{EntityId, GameState};

type Read = Box<dyn Fn(&Reading<'_>) -> Fraction + Send + Sync>;

impl GameValue {
    /// A value without arguments.
    pub fn new(name: &str, read: impl Fn(&Reading<'_>) -> Fraction + Send + Sync + 'static) -> Self {
        Self::of(name, Arc::new(Box::new(read) as Read))
    }

    pub(crate) fn read(&self, reading: &Reading<'_>) -> Fraction {
        self.read.downcast_ref::<Read>().map_or(Fraction::ZERO, |read| read(reading))
    }
}

/// What a [`GameValue`] may look at.
#[derive(Debug)]
pub struct Reading<'a> {
    pub(crate) content: &'a Content,
    pub(crate) state: &'a GameState,
    pub(crate) me: EntityId,
    pub(crate) arguments: &'a [Fraction],
}

impl Reading<'_> {
    /// The definitions.
    pub fn content(&self) -> &Content {
        self.content
    }

    /// The game as it is now.
    pub fn state(&self) -> &GameState {
        self.state
    }

    /// SELF.
    pub fn me(&self) -> EntityId {
        self.me
    }

    /// An argument, or 0 if there is no such.
    pub fn argument(&self, index: usize) -> Fraction {
        self.arguments.get(index).copied().unwrap_or(Fraction::ZERO)
    }
}
