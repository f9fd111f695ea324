//! How much a bot may do for one decision.

use cardscript::{Decision, EntityId, Game};

/// What a decision takes beside its scripts, as in listing the actions to choose from.
const WORK_OF_A_DECISION: u64 = 100;

/// The [work](Game::work) that is left. Only imagined games use it up, so it tells nothing of what is hidden.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort(pub u64);

impl Effort {
    pub const ENDLESS: Self = Self(u64::MAX);

    pub fn is_left(self) -> bool {
        self.0 > 0
    }

    pub fn spend(&mut self, work: u64) {
        self.0 = self.0.saturating_sub(work);
    }

    pub fn imagine(&mut self, game: &Game, viewer: EntityId, seed: u64) -> Game {
        self.spend(size(game));
        game.imagine(viewer, seed)
    }

    pub fn copy(&mut self, game: &Game) -> Game {
        self.spend(size(game));
        game.clone()
    }

    /// Whether the decision came to its end or to a question.
    pub fn decide(&mut self, game: &mut Game, decision: &Decision) -> bool {
        let before = if game.is_busy() { game.work() } else { 0 };
        let is_sound = game.decide(decision).is_ok();
        self.spend(WORK_OF_A_DECISION + game.work().saturating_sub(before));
        is_sound
    }
}

fn size(game: &Game) -> u64 {
    (game.state().entities().len() + game.state().cards().len()) as u64
}
