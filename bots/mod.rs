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

mod climb;
mod effort;
mod greedy;
mod lookahead;
mod options;
mod patience;
mod playout;
mod race;
mod random;
mod recipe;
mod search;
mod standing;
mod strategy;

use cardscript::{Decision, Game};
pub use greedy::Greedy;
pub use random::Random;
pub use recipe::{Recipe, UnknownBot};
pub use search::Search;
pub use strategy::Strategy;

/// Decides for whichever player a game is waiting for.
///
/// One that looks ahead should do so in [`Game::imagine`], so that it knows only what its player may.
pub trait Bot {
    /// An action, or the answer to the open question. It is `None` once the game is over, or while it is between steps.
    fn decide(&mut self, game: &Game) -> Option<Decision>;

    /// How many turns it has ended early, because they took more decisions than it allows one.
    fn turns_cut_short(&self) -> u32 {
        0
    }
}
