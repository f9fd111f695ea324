//! Actions and answers as one type, for whoever decides for a player.

use super::{Action, Game, PlayError, Step};
use crate::engine::executor::{Boost, Choice, is_at_round_limit};
use crate::engine::state::EntityId;

/// What a player or a [`Bot`](crate::Bot) wants done.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Take this action.
    Act(Action),
    /// Give this answer.
    Answer(Vec<Choice>),
}

impl Game {
    /// The player that the game is waiting for: who is asked, or else whose turn it is.
    pub fn decider(&self) -> Option<EntityId> {
        self.question().map(|question| question.asked()).or_else(|| self.player())
    }

    /// Carries out a decision, and [resolves](Game::resolve) what follows.
    pub fn decide(&mut self, decision: &Decision) -> Result<Step, PlayError> {
        self.take(decision)?;
        self.resolve()
    }

    /// Like [`Game::decide`], and adds to `boosts` each time that a MODIFY raises damage or health loss.
    #[inline]
    pub fn decide_with_boosts(&mut self, decision: &Decision, boosts: &mut Vec<Boost>) -> Result<Step, PlayError> {
        self.machine.boosts = Some(std::mem::take(boosts));
        let step = self.decide(decision);
        *boosts = self.machine.boosts.take().unwrap_or_default();
        step
    }

    /// Whether it is in the last round that its `RoundLimit` allows, or has ended there.
    pub fn is_at_round_limit(&self) -> bool {
        is_at_round_limit(&self.content.pack, self.state())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn take(&mut self, decision: &Decision) -> Result<(), PlayError> {
        match decision {
            Decision::Act(action) => self.begin(action),
            Decision::Answer(picks) => self.answer(picks),
        }
    }
}
