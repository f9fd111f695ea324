//! The bot that looks one action ahead.

use cardscript::{Action, Game};

use super::options::{Patience, options};
use super::score::score;
use super::{Bot, Decision, Random};

/// Tries each decision once in an [imagined](Game::imagine) game, and takes the one that leaves the best balance of health.
#[derive(Clone, Debug)]
pub struct Greedy {
    random: Random,
    patience: Patience,
}

impl Greedy {
    /// The same seed makes the same decisions.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), patience: Patience::default() }
    }

    /// `None` if the decision passes a limit.
    fn outlook(&mut self, mut game: Game, decision: &Decision, side: u32) -> Option<i64> {
        game.decide(decision).ok()?;
        while game.question().is_some() {
            game.decide(&self.random.decide(&game)?).ok()?;
        }
        Some(score(&game, side))
    }
}

impl Bot for Greedy {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        let Some(me) = game.decider() else { return self.random.decide(game) };
        if self.patience.has_run_out(game) {
            return Some(Decision::Act(Action::EndTurn));
        }
        let (imagined, side) = (game.imagine(me, self.random.seed()), game.state()[me].side());
        let now = score(game, side);
        let outlooks = options(game, &mut self.random).into_iter().map(|(_, decision)| {
            // The turn will end anyway, so what follows is no merit of ending it now.
            let ends_turn = decision == Decision::Act(Action::EndTurn);
            let outlook = if ends_turn { Some(now) } else { self.outlook(imagined.clone(), &decision, side) };
            ((outlook, !ends_turn, self.random.seed()), decision)
        });
        outlooks.max_by_key(|(rank, _)| *rank).map(|(_, decision)| decision)
    }
}
