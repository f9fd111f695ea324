//! The bot that looks one action ahead.

use cardscript::content::StrategyId;
use cardscript::{EntityId, Game};

use super::effort::Effort;
use super::lookahead::Lookahead;
use super::patience::Patience;
use super::{Bot, Decision, Random};

/// Tries each decision once in an [imagined](Game::imagine) game, and takes the one that leaves it furthest ahead: by
/// the pack's `Score`, or without one by health.
#[derive(Clone, Debug)]
pub struct Greedy {
    pub(super) random: Random,
    pub(super) patience: Patience,
    pub(super) judge: Option<StrategyId>,
    effort: Effort,
}

impl Greedy {
    /// The same seed makes the same decisions.
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), patience: Patience::default(), judge: None, effort: Effort::ENDLESS }
    }

    /// Has it try no more decisions once they have taken that much [work](Game::work).
    #[must_use]
    pub fn effort(self, work: u64) -> Self {
        Self { effort: Effort(work.max(1)), ..self }
    }

    /// The player to think for, or else the decision that needs no thought.
    pub(super) fn begin(&mut self, game: &Game) -> Result<EntityId, Option<Decision>> {
        let is_over = game.outcome().is_some() && game.question().is_none();
        let me = game.decider().filter(|_| !is_over).ok_or_else(|| self.random.decide(game))?;
        self.patience.without_thought(game, &mut self.random).map_or(Ok(me), |decision| Err(Some(decision)))
    }

    pub(super) fn look_ahead(&mut self, game: &Game, me: EntityId) -> (Lookahead<'_>, &mut Random) {
        let (imagined, seed) = (game.imagine(me, self.random.seed()), self.random.seed());
        let earlier = self.patience.positions(&imagined);
        (Lookahead { imagined, me, judge: self.judge, earlier, seed, effort: self.effort }, &mut self.random)
    }

    pub(super) fn best(&mut self, game: &Game, me: EntityId) -> Option<Decision> {
        let (mut lookahead, random) = self.look_ahead(game, me);
        lookahead.trials(game, None, random).into_iter().next().map(|trial| trial.decision)
    }
}

impl Bot for Greedy {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        self.begin(game).map_or_else(|decision| decision, |me| self.best(game, me))
    }

    fn turns_cut_short(&self) -> u32 {
        self.patience.turns_cut_short
    }
}
