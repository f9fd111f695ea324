//! What must hold of a game's state at every step.

use super::failure::{Failure, ensure};
use crate::engine::game::Game;
use crate::engine::state::{Flaw, Whereabouts};

pub(super) fn check(game: &Game) -> Result<(), Failure> {
    let state = game.state();
    let sound = state.check_references().and_then(|()| state.check_bounds(&game.content().pack));
    sound.map_err(|Flaw { what, .. }| Failure::new(what))?;

    let is_held = |card| state.delays.iter().any(|delay| delay.cards().any(|held| held == card));
    let mut loose = state.cards().filter(|(_, card)| card.whereabouts() == Whereabouts::Loose);
    ensure(game.is_busy() || loose.all(|(card, _)| is_held(card)), "a card is lost")
}
