//! Two versions of a pack on the same seeds. Comparing game with game cancels much of the luck.

use serde::Serialize;

use super::matchup::Ending;
use super::statistics::{Estimate, Sums};
use super::summary::Summary;

/// The other version's results minus the pack's, over the seeds on which both games ended.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pairs {
    wins: Sums,
    rounds: Sums,
    health: Sums,
    /// The seeds that only the other version won, and that only the pack won.
    gained: u64,
    lost: u64,
}

#[derive(Debug, Serialize)]
pub(super) struct Comparison {
    pub win_rate: Option<Difference>,
    pub rounds: Option<Difference>,
    pub health_left: Option<Difference>,
    pub other: Summary,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Difference {
    pub change: Estimate,
    pub beyond_chance: bool,
}

impl Pairs {
    pub fn add(&mut self, one: Option<Ending>, other: Option<Ending>) {
        let (Some(one), Some(other)) = (one, other) else { return };
        self.wins.add(i64::from(other.won) - i64::from(one.won));
        self.rounds.add(i64::from(other.rounds) - i64::from(one.rounds));
        if let (Some(one), Some(other)) = (one.health, other.health) {
            self.health.add(other as i64 - one as i64);
        }
        self.gained += u64::from(other.won && !one.won);
        self.lost += u64::from(one.won && !other.won);
    }

    pub fn merge(self, other: Self) -> Self {
        let (wins, rounds, health) =
            (self.wins.merge(other.wins), self.rounds.merge(other.rounds), self.health.merge(other.health));
        Self { wins, rounds, health, gained: self.gained + other.gained, lost: self.lost + other.lost }
    }

    pub fn compare(self, other: Summary) -> Comparison {
        let difference = |sums: Sums| {
            sums.mean().map(|change| Difference { change, beyond_chance: change.low > 0.0 || change.high < 0.0 })
        };
        // A handful of seeds that differ can pass the normal approximation, so McNemar's test must agree.
        let (apart, differing) =
            (self.gained.abs_diff(self.lost).saturating_sub(1) as f64, (self.gained + self.lost) as f64);
        let win_rate = difference(self.wins)
            .map(|it| Difference { beyond_chance: it.beyond_chance && apart * apart > 3.841 * differing, ..it });
        Comparison { win_rate, rounds: difference(self.rounds), health_left: difference(self.health), other }
    }
}

impl Comparison {
    /// A name and a verdict for each figure.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let figures = [
            ("Win rate", self.win_rate, 100.0, " points"),
            ("Rounds", self.rounds, 1.0, ""),
            ("Health left", self.health_left, 1.0, ""),
        ];
        let has_no_health = self.other.rounds.is_some() && self.other.health_left.is_none();
        let lines = figures.into_iter().take(3 - usize::from(has_no_health)).map(|(name, difference, scale, unit)| {
            let Some(Difference { change, beyond_chance }) = difference else {
                return (name, "too few games to tell".to_owned());
            };
            let [value, low, high] = [change.value, change.low, change.high].map(|figure| figure * scale);
            let verdict = if beyond_chance { "beyond chance" } else { "could be chance" };
            (name, format!("{value:+.2}{unit} ({low:+.2} to {high:+.2}): {verdict}"))
        });
        lines.collect()
    }
}
