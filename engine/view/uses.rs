//! What others may be told of an ability that is used.

use super::Viewer;
use super::sight::Sight;
use crate::engine::executor::Use;
use crate::engine::game::Game;

impl Game {
    /// Whether a viewer may know which ability that is: not one of a card or a status which is hidden from it.
    pub fn knows_ability(&self, viewer: impl Into<Viewer>, what: Use) -> bool {
        let is_ours = self.content().pack.abilities.get(what.ability).is_some() && self.state().has(what.holder);
        is_ours && Sight::of(self, viewer.into()).knows_ability(what)
    }
}
