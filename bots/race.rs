//! Compares decisions by playouts of the same imagined games, and drops those that fall behind.

use super::standing::{End, Standing};

/// A gain of less than this is not worth more playouts. The leads of a race span 2.
const NEGLIGIBLE: f64 = 0.005;

pub(super) struct Race {
    /// The earlier wins a tie.
    runners: Vec<Runner>,
    entrants: usize,
    /// The one that stands unless another is clearly better.
    favourite: Option<usize>,
}

struct Runner {
    number: usize,
    /// One for each imagined game.
    results: Vec<Standing>,
}

/// What one decision gains on another.
#[derive(Clone, Copy)]
struct Gain {
    mean: f64,
    /// The standard error of the mean.
    error: f64,
}

impl Race {
    pub fn new(entrants: usize, favourite: Option<usize>) -> Self {
        let numbers = favourite.into_iter().chain((0..entrants).filter(|it| Some(*it) != favourite));
        Self { runners: numbers.map(|number| Runner { number, results: Vec::new() }).collect(), entrants, favourite }
    }

    /// Those that are still in it, the best first.
    pub fn runners(&self) -> Vec<usize> {
        self.runners.iter().map(|it| it.number).collect()
    }

    pub fn games(&self) -> usize {
        self.runners.first().map_or(0, |it| it.results.len())
    }

    /// Takes what each runner has made of one more game.
    pub fn add(&mut self, results: impl Iterator<Item = Standing>) {
        self.runners.iter_mut().zip(results).for_each(|(runner, result)| runner.results.push(result));
    }

    /// The favourite while it is still in the race, and otherwise the best.
    pub fn winner(&self) -> Option<usize> {
        self.favourite.filter(|it| self.runners().contains(it)).or(self.runners.first().map(|it| it.number))
    }

    /// Sorts the runners, and drops those that cannot catch up. As the share of the search that is `spent` nears 1, it
    /// halves the field down to two, so that the playouts go to the likeliest.
    pub fn judge(&mut self, spent: f64) {
        let (values, games) = (self.values(), self.games().max(1) as f64);
        let mut field: Vec<_> = values.into_iter().zip(self.runners.drain(..)).collect();
        field.sort_by(|(one, _), (other, _)| other.iter().sum::<f64>().total_cmp(&one.iter().sum()));
        let best = field.first().map(|(values, _)| values.clone()).unwrap_or_default();
        let halvings = (spent.min(1.0) * f64::from(self.entrants.next_power_of_two().ilog2())) as u32;
        let room = self.entrants.div_ceil(1 << halvings).max(2);
        for (place, (values, runner)) in field.into_iter().enumerate() {
            // Few games tell little of how much they vary, and the best of many is often just the luckiest.
            let gain = Gain::of(&values, &best);
            let stays = if Some(runner.number) == self.favourite {
                gain.mean + gain.error * (1.0 + 24.0 / games) > -NEGLIGIBLE
            } else {
                place < room && gain.mean + gain.error * (1.5 + 6.0 / games) > NEGLIGIBLE
            };
            self.runners.extend((place == 0 || stays).then_some(runner));
        }
    }

    /// Each result as one number. A lead counts from -1 to 1, since only the game's own leads can give it a scale.
    fn values(&self) -> Vec<Vec<f64>> {
        let results = || self.runners.iter().flat_map(|it| &it.results).filter(|it| it.end != End::Failed);
        let (least, most) =
            results().fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it.lead), most.max(it.lead)));
        // No lead may make a loss better than a win, or than a game that is still open.
        let win: f64 = if results().any(|it| it.end == End::Open) { 2.0 } else { 1.0 };
        let value = |it: &Standing| {
            let lead = if most > least { 2.0 * (it.lead - least) / (most - least) - 1.0 } else { 0.0 };
            match it.end {
                End::Failed => -2.0 * win - 1.0,
                End::Lost => lead - win,
                End::Drawn => lead - (win - 1.0),
                End::Open => lead,
                End::Won => lead + win,
            }
        };
        self.runners.iter().map(|it| it.results.iter().map(value).collect()).collect()
    }
}

impl Gain {
    fn of(values: &[f64], over: &[f64]) -> Self {
        let (gains, games) = (|| values.iter().zip(over).map(|(one, other)| one - other), values.len().max(1) as f64);
        let mean = gains().sum::<f64>() / games;
        let squares: f64 = gains().map(|it| (it - mean) * (it - mean)).sum();
        Self { mean, error: (squares / (games - 1.0).max(1.0) / games).sqrt() }
    }
}
