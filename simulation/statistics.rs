//! Rates, means and differences, each with an interval that holds for few games too.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// How often an interval may miss the truth.
pub(super) const ALPHA: f64 = 0.05;
/// Figures are summed as whole millionths, so that sums merge exactly.
pub(super) const UNIT: i64 = 1_000_000;

/// An estimate, and the ends of its 95% interval. The mean of one game has infinite ends, which are written as nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Estimate {
    /// What the games came to.
    pub value: f64,
    /// The lower end.
    #[serde(serialize_with = "if_finite")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<f64>"))]
    pub low: f64,
    /// The upper end.
    #[serde(serialize_with = "if_finite")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<f64>"))]
    pub high: f64,
}

fn if_finite<S: serde::Serializer>(end: &f64, to: S) -> Result<S::Ok, S::Error> {
    end.is_finite().then_some(end).serialize(to)
}

/// How many games came to each number.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Spread {
    pub mean: f64,
    pub min: u64,
    pub median: u64,
    pub max: u64,
    /// Pairs of a number and its count, in order.
    pub counts: Vec<(u64, u64)>,
}

/// Sums from which a mean and its interval follow. The squares may wrap, since only those about the mean matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sums {
    count: u64,
    #[serde(with = "as_text")]
    sum: i128,
    #[serde(with = "as_text")]
    squares: i128,
    #[serde(with = "as_text")]
    least: i64,
    #[serde(with = "as_text")]
    most: i64,
}

/// A reader whose numbers are doubles would round these.
mod as_text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(number: &impl Display, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(number)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(de::Error::custom)
    }
}

fn normal(alpha: f64) -> f64 {
    Normal::standard().inverse_cdf(1.0 - alpha / 2.0)
}

fn student(alpha: f64, freedom: u64) -> f64 {
    // Beyond that it is the same to four digits, and the crate's series converges ever more slowly.
    let t = StudentsT::new(0.0, 1.0, freedom.min(10_000) as f64);
    t.map_or(f64::INFINITY, |t| t.inverse_cdf(1.0 - alpha / 2.0))
}

impl Estimate {
    /// Wilson's interval, which stays sound near 0 and 1.
    pub(super) fn rate(successes: u64, trials: u64) -> Option<Self> {
        let (n, value, z) = (trials as f64, successes as f64 / trials as f64, normal(ALPHA));
        let (centre, margin) =
            (value + z * z / (2.0 * n), z * (value * (1.0 - value) / n + z * z / (4.0 * n * n)).sqrt());
        let end = |end: f64| (end / (1.0 + z * z / n)).clamp(0.0, 1.0);
        (trials > 0).then(|| Self {
            value,
            low: end(centre - margin).min(value),
            high: end(centre + margin).max(value),
        })
    }

    /// The difference of two rates over the same trials, of which some went only one way and some only the other.
    /// This is Tango's score interval with a correction for continuity, so it leaves out 0 just where McNemar's test
    /// rejects that.
    pub(super) fn paired(gained: u64, lost: u64, trials: u64, alpha: f64) -> Option<Self> {
        let (n, z) = (trials as f64, normal(alpha));
        let upper = |gained: f64, lost: f64| {
            let (mut inside, mut outside) = ((gained - lost) / n, 1.0);
            for _ in 0..50 {
                let difference = (inside + outside) / 2.0;
                // The likeliest rate of losses solves a quadratic, if that is the true difference.
                let linear = (2.0 * n - gained + lost) * difference - gained - lost;
                let root = (linear * linear + 8.0 * n * lost * difference * (1.0 - difference)).max(0.0).sqrt();
                let variance = (root - linear) / 2.0 + n * difference * (1.0 - difference);
                let is_rejected = n * difference - (gained - lost) - 1.0 > z * variance.max(0.0).sqrt();
                *if is_rejected { &mut outside } else { &mut inside } = difference;
            }
            outside
        };
        let (gained, lost) = (gained as f64, lost as f64);
        (trials > 0).then(|| Self { value: (gained - lost) / n, low: -upper(lost, gained), high: upper(gained, lost) })
    }

    pub(super) fn negated(self) -> Self {
        Self { value: 0.0 - self.value, low: -self.high, high: -self.low }
    }

    pub(super) fn less(self, amount: f64) -> Self {
        Self { value: self.value - amount, low: self.low - amount, high: self.high - amount }
    }

    /// Whether the interval leaves out 0.
    pub fn is_beyond_chance(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

impl Sums {
    #[inline]
    pub fn note(&mut self, millionths: Option<i64>) {
        if let Some(it) = millionths {
            let wide = i128::from(it);
            self.merge(Self { count: 1, sum: wide, squares: wide * wide, least: it, most: it });
        }
    }

    #[inline]
    pub fn merge(&mut self, other: Self) {
        if self.count == 0 {
            *self = other;
        } else if other.count > 0 {
            self.count = self.count.saturating_add(other.count);
            (self.sum, self.squares) = (self.sum.wrapping_add(other.sum), self.squares.wrapping_add(other.squares));
            (self.least, self.most) = (self.least.min(other.least), self.most.max(other.most));
        }
    }

    /// The largest figure, whatever its sign.
    pub fn size(self) -> f64 {
        self.least.unsigned_abs().max(self.most.unsigned_abs()) as f64 / UNIT as f64
    }

    /// Student's t, widened for the games of a rare kind that so few may have missed. Those are taken to lie as far out
    /// as the farthest that was seen or, if all agree, as far as the figure's `size`.
    pub fn mean(self, alpha: f64, size: f64) -> Option<Estimate> {
        let (count, n) = (i128::from(self.count), self.count as f64);
        let (whole, rest) = (self.sum.checked_div(count)?, self.sum % count);
        let about_whole = self.squares.wrapping_sub(whole.wrapping_mul(self.sum.wrapping_add(rest))) as u128;
        let variance = (about_whole as f64 - (rest as f64).powi(2) / n).max(0.0) / (n - 1.0);
        let mean = self.sum as f64 / n;
        let farthest = (self.most as f64 - mean).max(mean - self.least as f64) / UNIT as f64;
        let (reach, z) = (if self.least == self.most { size.max(1.0) } else { farthest }, normal(alpha));
        // Wilson's bound on the rate of what has not been seen.
        let unseen = z * z / (n + z * z);
        let margin = match self.count {
            1 => f64::INFINITY,
            _ => (student(alpha, self.count - 1) * (variance / n).sqrt() / UNIT as f64).hypot(unseen * reach),
        };
        let value = mean / UNIT as f64;
        Some(Estimate { value, low: value - margin, high: value + margin })
    }
}

impl Spread {
    pub(super) fn of(counts: &BTreeMap<u64, u64>) -> Option<Self> {
        let (games, mut seen) = (counts.values().map(|&count| u128::from(count)).sum::<u128>(), 0);
        let (&median, _) = counts.iter().find(|(_, count)| {
            seen += u128::from(**count);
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
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    fn ends(it: Option<Estimate>) -> String {
        it.map(|it| format!("{:.3} to {:.3}", it.low, it.high)).unwrap()
    }

    fn sums(figures: impl IntoIterator<Item = i64>) -> Sums {
        let mut sums = Sums::default();
        figures.into_iter().for_each(|it| sums.note(Some(it * UNIT)));
        sums
    }

    #[test]
    fn wilson_and_student_match_known_values() {
        assert_eq!(ends(Estimate::rate(50, 100)), "0.404 to 0.596");
        assert_eq!(ends(Estimate::rate(0, 10)), "0.000 to 0.278");
        assert!(Estimate::rate(0, 0).is_none());
        let known = [1, 2, 10, 100, u64::MAX].map(|freedom| format!("{:.3}", student(ALPHA, freedom)));
        assert_eq!(known, ["12.706", "4.303", "2.228", "1.984", "1.960"]);
        for alpha in [ALPHA, 0.04, 0.01, 0.0001] {
            let falling: Vec<_> = (1..200).chain((200..10_000).step_by(97)).map(|it| student(alpha, it)).collect();
            assert!(falling.is_sorted_by(|one, next| one > next && *next > normal(alpha)), "{alpha}");
        }
    }

    #[test]
    fn games_that_agree_leave_room_for_one_that_would_not() {
        assert_eq!(ends(sums([0; 5]).mean(ALPHA, 45.0)), "-19.552 to 19.552");
        assert_eq!(ends(sums([7]).mean(ALPHA, 7.0)), "-inf to inf");
        assert!(Estimate::paired(0, 0, 5, ALPHA).unwrap().low < -0.4);
    }

    #[test]
    fn a_paired_interval_leaves_out_0_just_where_mcnemars_test_rejects() {
        for (gained, lost) in (0..20).flat_map(|gained| (0..20).map(move |lost| (gained, lost))) {
            let apart = u64::abs_diff(gained, lost).saturating_sub(1) as f64;
            let rejects = apart * apart > 3.841_459 * (gained + lost) as f64;
            assert_eq!(
                Estimate::paired(gained, lost, 38, ALPHA).unwrap().is_beyond_chance(),
                rejects,
                "{gained} {lost}"
            );
        }
    }

    #[test]
    fn a_large_figure_keeps_its_small_spread() {
        let margin =
            |from: i64| sums((0..50_000).map(|it| from + it % 3)).mean(ALPHA, 0.0).map(|it| it.high - it.value);
        assert!((margin(2_000_000_000).unwrap() - margin(0).unwrap()).abs() < 1e-6);
    }

    #[test]
    fn intervals_hold_the_truth_for_few_games_and_for_rare_events() {
        let mut dice = Pcg32::seed_from_u64(1);
        for (games, gains, losses) in [(3, 30, 30), (5, 0, 10), (20, 50, 5), (100, 3, 0), (100, 20, 30), (400, 1, 0)] {
            let (truth, mut misses) = (f64::from(gains - losses) / 100.0, [0; 2]);
            for _ in 0..1000 {
                let rolls = (0..games).map(|_| dice.random_range(0..100));
                let figures: Vec<_> = rolls.map(|it| i64::from(it < gains) - i64::from(it >= 100 - losses)).collect();
                let count = |figure| figures.iter().filter(|&&it| it == figure).count() as u64;
                let paired = Estimate::paired(count(1), count(-1), games, ALPHA);
                for (misses, it) in misses.iter_mut().zip([paired, sums(figures).mean(ALPHA, 1.0)].map(Option::unwrap))
                {
                    *misses += u32::from(truth < it.low || it.high < truth);
                }
            }
            assert!(misses.iter().all(|&it| it <= 65), "{games} games, {gains} and {losses}: {misses:?}");
        }
    }
}
