//! Rates and means, each with its 95% interval.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

/// An estimate, and the ends of its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// How many games came to each number.
#[derive(Debug, Serialize)]
pub(super) struct Spread {
    pub mean: f64,
    pub min: u64,
    pub median: u64,
    pub max: u64,
    /// Pairs of a number and its count, in order.
    pub counts: Vec<(u64, u64)>,
}

/// Sums from which a mean and its interval follow.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sums {
    count: u64,
    sum: i128,
    squares: i128,
}

impl Estimate {
    /// Wilson's interval, which stays sound near 0 and 1.
    pub fn rate(successes: u64, trials: u64) -> Option<Self> {
        let (n, value) = (trials as f64, successes as f64 / trials as f64);
        let (centre, margin) =
            (value + Z * Z / (2.0 * n), Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt());
        let end = |end: f64| (end / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        (trials > 0).then(|| Self {
            value,
            low: end(centre - margin).min(value),
            high: end(centre + margin).max(value),
        })
    }

    pub fn percent(self) -> String {
        format!("{:.1}% ({:.1}–{:.1})", 100.0 * self.value, 100.0 * self.low, 100.0 * self.high)
    }
}

impl Sums {
    pub fn add(&mut self, value: i64) {
        *self = self.merge(Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares.saturating_add(other.squares),
        }
    }

    /// The normal approximation, widened as Student's t is for few games.
    pub fn mean(self) -> Option<Estimate> {
        let (n, value) = (self.count as f64, self.sum as f64 / self.count as f64);
        let variance = (self.squares as f64 - n * value * value).max(0.0) / (n - 1.0);
        let margin = (Z + (Z.powi(3) + Z) / (4.0 * (n - 1.0))) * (variance / n).sqrt();
        (self.count > 1).then_some(Estimate { value, low: value - margin, high: value + margin })
    }
}

impl Spread {
    pub fn of(counts: &BTreeMap<u64, u64>) -> Option<Self> {
        let (games, mut seen) = (counts.values().sum::<u64>(), 0);
        let (&median, _) = counts.iter().find(|(_, count)| {
            seen += **count;
            seen * 2 >= games
        })?;
        let mean = counts.iter().map(|(&value, &count)| value as f64 * count as f64).sum::<f64>() / games as f64;
        let (min, max) = (*counts.keys().next()?, *counts.keys().next_back()?);
        Some(Self { mean, min, median, max, counts: counts.iter().map(|(&value, &count)| (value, count)).collect() })
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "mean {:.1}, median {}, from {} to {}", self.mean, self.median, self.min, self.max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals_match_known_values() {
        assert_eq!(Estimate::rate(50, 100).unwrap().percent(), "50.0% (40.4–59.6)");
        assert_eq!(Estimate::rate(0, 10).unwrap().percent(), "0.0% (0.0–27.8)");
        assert!(Estimate::rate(0, 0).is_none());
    }
}
