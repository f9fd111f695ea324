//! How well a game stands for a player.

use std::collections::BTreeMap;

use cardscript::content::StrategyId;
use cardscript::{EntityId, Fraction, Game, Outcome};

/// Bots use only the operations on floats that give the same result on every platform.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Standing {
    pub end: End,
    /// In the game's own units.
    pub lead: f64,
}

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    /// An action was refused, or passed a limit.
    Failed,
    Lost,
    Drawn,
    Open,
    Won,
}

/// Beside a `Score`, health only breaks ties.
const HEALTH_BESIDE_A_SCORE: f64 = 0.001;

impl Standing {
    pub const FAILED: Self = Self { end: End::Failed, lead: 0.0 };

    /// By the strategy's `Judge`, or else by the pack's `Score`, or else by health.
    pub fn of(game: &Game, me: EntityId, judge: Option<StrategyId>) -> Self {
        let side = game.state()[me].side();
        let end = match game.outcome() {
            None => End::Open,
            Some(Outcome::Won(winner)) if winner == side => End::Won,
            Some(Outcome::Won(_) | Outcome::Defeat) => End::Lost,
            Some(_) => End::Drawn,
        };
        // Allies that fight on are no comfort to a side whose players are dead.
        let can_act = game.state().entities().any(|(_, it)| it.side() == side && it.is_player() && it.is_alive());
        let health = || health_left(game, |it| can_act && it == side) - health_left(game, |it| it != side);
        let lead = judge.and_then(|strategy| game.judge(strategy, me)).map(float).unwrap_or_else(|| {
            lead_in_score(game, side).map_or_else(health, |lead| lead + health() * HEALTH_BESIDE_A_SCORE)
        });
        Self { end, lead }
    }
}

/// Over the mean of the other sides that have players.
fn lead_in_score(game: &Game, side: u32) -> Option<f64> {
    let mut scores = BTreeMap::<_, f64>::new();
    for (id, player) in game.state().entities().filter(|(_, it)| it.is_player()) {
        *scores.entry(player.side()).or_default() += float(game.score(id)?);
    }
    let lead = scores.remove(&side)? - scores.values().sum::<f64>() / scores.len().max(1) as f64;
    Some(if game.content().lowest_score_wins() { -lead } else { lead })
}

/// The share of their health that those sides have.
fn health_left(game: &Game, counts: impl Fn(u32) -> bool) -> f64 {
    let (mut left, mut most) = (0, 1);
    for (_, entity) in game.state().entities().filter(|(_, entity)| counts(entity.side())) {
        let health = if entity.is_alive() { i64::from(entity.health()) } else { 0 };
        // A minion does not keep its side in the game, but what it will do counts for something.
        left += if entity.is_minion() { health.min(1) * 2 + health / 2 } else { health };
        most += if entity.is_minion() { 0 } else { i64::from(entity.max_health()) };
    }
    (left as f64 / most as f64).min(2.0)
}

fn float(number: Fraction) -> f64 {
    let (numerator, denominator) = number.parts();
    numerator as f64 / denominator as f64
}
