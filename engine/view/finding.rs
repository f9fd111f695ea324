//! From what a view says back to the game.

use super::sight::Sight;
use super::{Place, Viewer};
use crate::engine::model::Content;
use crate::engine::state::{CardId, EntityId, GameState};

impl Place {
    /// The card that the host's view of that state lists here. Of a pile, it is the first.
    pub fn card(&self, content: &Content, state: &GameState) -> Option<CardId> {
        let (owner, zone, index) = (EntityId(self.0), content.find(&self.1)?, self.2?);
        state.entity(owner)?;
        let (cards, sight) = (state.zone(owner, zone), Sight { content, state, viewer: Viewer::Host });
        if sight.stack_of(*cards.first()?).is_none() {
            return cards.get(index as usize).copied();
        }
        let mut place = sight.places();
        cards.iter().copied().find(|&card| place(card).is_some_and(|place| place.2 == Some(index)))
    }
}
