//! The bot that looks one action ahead.

use cardscript::{Action, Game};

use super::effort::Effort;
use super::options::options;
use super::patience::{Patience, turn_of};
use super::score::score;
use super::{Bot, Decision, Random};

/// Tries each decision once in an [imagined](Game::imagine) game, and takes the one that leaves the best balance of
/// health.
#[derive(Clone, Debug)]
pub struct Greedy {
    random: Random,
    patience: Patience,
    effort: Effort,
}

impl Greedy {
    /// The same seed makes the same decisions.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), patience: Patience::default(), effort: Effort::ENDLESS }
    }

    /// Has it try no more decisions once they have taken that much [work](Game::work).
    #[must_use]
    pub fn effort(self, work: u64) -> Self {
        Self { effort: Effort(work.max(1)), ..self }
    }

    /// How things stand if the turn ends right after the decision, where it may, so that block and poison count. `None`
    /// past a limit.
    fn outlook(&mut self, mut game: Game, decision: &Decision, side: u32, effort: &mut Effort) -> Option<i64> {
        effort.copy_of(&game);
        let turn = turn_of(&game);
        self.carry_out(&mut game, decision, effort)?;
        if turn_of(&game) == turn && game.can_end_turn().is_ok() {
            self.carry_out(&mut game, &Decision::Act(Action::EndTurn), effort)?;
        }
        Some(score(&game, side))
    }

    fn carry_out(&mut self, game: &mut Game, decision: &Decision, effort: &mut Effort) -> Option<()> {
        effort.decide(game, decision).then_some(())?;
        while game.question().is_some() {
            let answer = self.random.decide(game)?;
            effort.decide(game, &answer).then_some(())?;
        }
        Some(())
    }
}

impl Bot for Greedy {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        let Some(me) = game.decider() else { return self.random.decide(game) };
        if let Some(decision) = self.patience.without_thought(game, &mut self.random) {
            return Some(decision);
        }
        let (imagined, side) = (game.imagine(me, self.random.seed()), game.state()[me].side());
        let mut effort = self.effort;
        let outlooks = options(game, &mut self.random).into_iter().map_while(|(_, decision)| {
            // What does no harm is better than ending the turn: it may pay off later.
            let goes_on = decision != Decision::Act(Action::EndTurn);
            let outlook = effort.is_left().then(|| self.outlook(imagined.clone(), &decision, side, &mut effort))?;
            Some(((outlook, goes_on, self.random.seed()), decision))
        });
        outlooks.max_by_key(|(rank, _)| *rank).map(|(_, decision)| decision)
    }
}
