//! How well a game stands for a side. It knows only health, since all else is the content's.

use cardscript::{Game, Outcome};

/// What winning is worth, and so is having all one's health or taking all the other sides'.
pub(super) const WHOLE: i64 = 1 << 16;

pub(super) fn score(game: &Game, side: u32) -> i64 {
    let share = |ours: bool| {
        let (mut left, mut most) = (0, 1);
        for (_, entity) in game.state().entities().filter(|(_, entity)| (entity.side() == side) == ours) {
            let health = if entity.is_alive() { i64::from(entity.health()) } else { 0 };
            // A minion does not keep its side in the game, but what it will do counts for something.
            left += if entity.is_minion() { health.min(1) * 2 + health / 2 } else { health };
            most += if entity.is_minion() { 0 } else { i64::from(entity.max_health()) };
        }
        left.saturating_mul(WHOLE) / most
    };
    match game.outcome() {
        None => share(true).min(2 * WHOLE) - share(false).min(2 * WHOLE),
        Some(Outcome::Won(winner)) if winner == side => 2 * WHOLE + share(true).min(WHOLE),
        Some(Outcome::Won(_) | Outcome::Defeat) => -2 * WHOLE - share(false).min(WHOLE),
        Some(_) => -WHOLE,
    }
}
