//! The bot that does anything legal.

use cardscript::{Action, Choice, Game, Question};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::{Bot, Decision};

/// Picks uniformly among the legal actions, ending the turn included, and answers at random.
#[derive(Clone, Debug)]
pub struct Random {
    generator: Pcg32,
    actions: Vec<Action>,
}

impl Random {
    /// The same seed makes the same decisions.
    pub fn new(seed: u64) -> Self {
        Self { generator: Pcg32::seed_from_u64(seed), actions: Vec::with_capacity(16) }
    }

    pub(super) fn seed(&mut self) -> u64 {
        self.generator.next_u64()
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.generator.next_u32()) * count as u64) >> 32) as usize
    }

    pub(super) fn answer(&mut self, question: &Question) -> Vec<Choice> {
        // It draws nothing for a formality, so that `AskOnlyHolders` changes no game.
        if question.is_formality() { Vec::new() } else { question.sample(|count| self.below(count as usize) as u32) }
    }

    /// Like `decide`, but it seldom ends a turn while there is something else to do, as real players do not.
    pub(super) fn decide_eagerly(&mut self, game: &Game) -> Option<Decision> {
        const ONE_TURN_IN: usize = 16;
        let may_end_turn = self.below(ONE_TURN_IN) == 0;
        self.pick(game, may_end_turn)
    }

    fn pick(&mut self, game: &Game, may_end_turn: bool) -> Option<Decision> {
        if let Some(question) = game.question() {
            return Some(Decision::Answer(self.answer(question)));
        }
        game.list_legal_actions(&mut self.actions);
        let goes_on = !may_end_turn && matches!(self.actions[..], [_, .., Action::EndTurn]);
        let count = self.actions.len() - usize::from(goes_on);
        let pick = self.below(count);
        (count > 0).then(|| Decision::Act(self.actions.swap_remove(pick)))
    }
}

impl Bot for Random {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        self.pick(game, true)
    }
}
