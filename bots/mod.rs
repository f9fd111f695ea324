//! Players that play by themselves, for simulations, tests and a game's own AI.
//!
//! ```
//! use cardscript::{Bot, Content, Game, Setup, bots::Greedy};
//!
//! let content = Content::builder().load_text(r#"
//!     Card(jab, {Script: "[DAMAGE: 6]"})
//!     Entity(hero, {Player, Health: 30, Zones: {hand: [jab]}})
//!     Entity(rat, {Health: 5})
//!     Encounter(cellar, {Sides: [[hero], [rat]]})
//! "#)?;
//! let (mut game, mut bot) = (Game::new(&content, Setup::encounter("cellar"), 1)?, Greedy::new(2));
//! while let Some(decision) = bot.decide(&game) {
//!     game.decide(&decision)?;
//! }
//! assert_eq!(game.outcome(), Some(cardscript::Outcome::Won(1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod greedy;
mod options;
mod random;
mod score;
mod search;

use cardscript::{Action, Choice, EntityId, Game, PlayError, Step};
pub use greedy::Greedy;
pub use random::Random;
pub use search::Search;

/// Decides for whichever player a game is waiting for.
///
/// One that looks ahead should do so in [`Game::imagine`], so that it knows only what its player may.
pub trait Bot {
    /// An action, or the answer to the open question. It is `None` once the game is over, or while it is between steps.
    fn decide(&mut self, game: &Game) -> Option<Decision>;
}

/// What a [`Bot`] wants done.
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
        match decision {
            Decision::Act(action) => self.begin(action)?,
            Decision::Answer(picks) => self.answer(picks)?,
        }
        self.resolve()
    }
}
