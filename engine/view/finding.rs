//! Between what a view calls a card, an action or a pick, and what the game does.

use std::collections::BTreeMap;

use super::sight::Sight;
use super::{Action, Place, Viewer};
use crate::engine::executor::Choice;
use crate::engine::game::{self, Game};
use crate::engine::model::Content;
use crate::engine::state::{CardId, EntityId, GameState};

impl Place {
    /// The card that the host's view of that state lists here. Of a pile, it is the first.
    pub fn card(&self, content: &Content, state: &GameState) -> Option<CardId> {
        let (owner, zone, index) = (EntityId(self.0), content.find(&self.1)?, self.2?);
        state.entity(owner)?;
        let (cards, sight) = (state.zone(owner, zone), Sight::new(content, state, Viewer::Host));
        if sight.stack_of(*cards.first()?).is_none() {
            return cards.get(index as usize).copied();
        }
        let mut place = sight.places();
        cards.iter().copied().find(|&card| place(card).is_some_and(|place| place.2 == Some(index)))
    }
}

impl Game {
    /// A legal action as this viewer names it to [`Game::begin_as`], if it is among its [offers](Game::offers).
    pub fn view_action(&self, viewer: impl Into<Viewer>, action: &game::Action) -> Option<Action> {
        let place = self.legal_actions().iter().position(|legal| legal == action)?;
        self.offers(viewer).into_iter().nth(place).map(|offer| offer.action)
    }

    /// Picks as this viewer gives them to [`Game::answer_as`], if it is asked and they are candidates.
    pub fn view_answer(&self, viewer: impl Into<Viewer>, picks: &[Choice]) -> Option<Vec<u32>> {
        let viewer = viewer.into();
        let question = self.question().filter(|question| viewer.speaks_for(Some(question.asked())))?;
        let candidates = self.candidates(question, viewer, |_| String::new());
        let indexes: BTreeMap<Choice, u32> = candidates.into_iter().map(|(_, choice)| choice).zip(0..).collect();
        let index = |pick: &Choice| match (pick, question.numbers()) {
            (Choice::Number(number), Some(numbers)) => {
                numbers.contains(number).then(|| number.abs_diff(*numbers.start()))
            }
            _ => indexes.get(pick).copied(),
        };
        picks.iter().map(index).collect()
    }
}
