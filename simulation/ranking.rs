//! What each card is worth, and for which of them that is still in doubt.
//!
//! Results are looked at after 120 games, and again each time that they have doubled. A card whose place is clear is
//! played no further. Each look spends a part of the 5% by which an interval may miss, so wherever a card stops, its
//! interval holds at least 95 times in 100.

use serde::Serialize;

use super::candidates::{Candidate, Candidates};
use super::matchup::Matchup;
use super::report::{Changed, followed};
use super::results::{Other, Results, Tally};
use super::statistics::{ALPHA, Estimate};

/// The games that show whether a version works at all. One that stalls is the slowest to play.
const TRIAL: u64 = 12;
/// Up to six bots that rotate have each seat equally often in it.
const FIRST_LOOK: u64 = 120;
/// The part of [`ALPHA`] that the looks before the last one share.
const EARLY: f64 = 0.2;

/// What having a card adds, on the same seeds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ranked {
    /// Its id.
    pub card: String,
    /// Its name.
    pub name: String,
    /// What it adds to the win rate, from -1 to 1.
    pub effect: f64,
    /// The lower end of the effect's 95% interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
    /// The games that were spent on it.
    pub games: u64,
    /// What it adds to the score.
    pub score: Option<Estimate>,
    /// What it adds to the health left.
    pub health_left: Option<Estimate>,
    /// What it adds to the health that the other sides have left, which tells most where games are seldom won.
    pub foes_health_left: Option<Estimate>,
    /// What it adds to the length of a game.
    pub rounds: Option<Estimate>,
    /// What else went otherwise in its games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A card that has no figure, since the game does not work without it, or with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Unranked {
    /// Its id.
    pub card: String,
    /// Its name.
    pub name: String,
    /// What went wrong.
    pub why: String,
}

/// How many games have been played at the end of each batch.
pub(super) fn batches(most: u64) -> Vec<u64> {
    (TRIAL < most).then_some(TRIAL).into_iter().chain(looks(most)).collect()
}

/// How many games have been played at each look. The last is at `most`.
fn looks(most: u64) -> Vec<u64> {
    let doubling = std::iter::successors(Some(FIRST_LOOK), |games| games.checked_mul(2));
    doubling.take_while(|games| games.checked_add(games / 2).is_some_and(|it| it <= most)).chain([most]).collect()
}

fn alpha(games: u64, most: u64) -> f64 {
    match looks(most).len() - 1 {
        0 => ALPHA,
        _ if games >= most => ALPHA * (1.0 - EARLY),
        early => ALPHA * EARLY / early as f64,
    }
}

impl Ranked {
    /// `effect`, `low` and `high` together.
    pub fn win_rate(&self) -> Estimate {
        Estimate { value: self.effect, low: self.low, high: self.high }
    }
}

/// What orders cards that the win rate does not: the score, or else the health of who mostly wins. More is better.
fn margin(base: &Matchup, usual: &Tally) -> impl Fn(&Ranked) -> Option<Estimate> {
    let lowest_wins = base.start.content().lowest_score_wins();
    let mostly_loses = followed(base, usual).is_some_and(|it| it.wins < usual.ended() / 2);
    move |it| {
        let (score, foes) = (it.score, it.foes_health_left.map(Estimate::negated));
        let health = if mostly_loses { foes.or(it.health_left) } else { it.health_left.or(foes) };
        if lowest_wins { score.map(Estimate::negated) } else { score }.or(health)
    }
}

impl Candidates {
    /// The cards that have a figure, best first, and the others. `most` is the most games for each.
    pub fn rank(&self, base: &Matchup, results: &Results, most: u64) -> (Vec<Ranked>, Vec<Unranked>) {
        let (content, mut ranked, mut unranked) = (base.start.content(), Vec::new(), Vec::new());
        for candidate in &self.cards {
            let about = content.about(candidate.kind);
            let (card, name) = (about.id().to_owned(), about.name().to_owned());
            match candidate.measure(base, &results.tally, results.others.get(&card), most) {
                Ok(row) => ranked.push(Ranked { card, name, ..row }),
                Err(why) => unranked.push(Unranked { card, name, why }),
            }
        }
        let margin = margin(base, &results.tally);
        let margin = |it: &Ranked| margin(it).map_or(0.0, |it| it.value);
        ranked.sort_by(|one, other| other.effect.total_cmp(&one.effect).then(margin(other).total_cmp(&margin(one))));
        (ranked, unranked)
    }

    /// The ids of those that have been in every game so far, and whose interval meets another's or holds 0.
    pub fn in_doubt(&self, base: &Matchup, results: &Results, most: u64) -> Vec<String> {
        let ((ranked, _), margin) = (self.rank(base, results, most), margin(base, &results.tally));
        // In a game that is always won or always lost, the order is by score or health.
        let is_decided = results.others.values().all(|it| it.pairs.gained == 0 && it.pairs.lost == 0);
        let interval = |it: &Ranked| margin(it).filter(|_| is_decided).unwrap_or(it.win_rate());
        let intervals: Vec<_> = ranked.iter().map(interval).collect();
        let rows = ranked.into_iter().zip(&intervals).filter(|(row, _)| row.games == results.tally.games);
        // The trial is no look, so no card stops there for its effect.
        rows.filter(|(row, own)| row.games <= TRIAL || is_in_doubt(own, &intervals)).map(|(row, _)| row.card).collect()
    }
}

/// Its own interval is among them all.
fn is_in_doubt(own: &Estimate, all: &[Estimate]) -> bool {
    !own.is_beyond_chance() || all.iter().filter(|it| it.low <= own.high && own.low <= it.high).nth(1).is_some()
}

impl Candidate {
    fn measure(&self, base: &Matchup, usual: &Tally, other: Option<&Other>, most: u64) -> Result<Ranked, String> {
        let given = if self.is_added { "with it" } else { "without it" };
        self.version.as_ref().map_err(|why| format!("{given}, {why}"))?;
        let Other { tally, pairs } = other.filter(|it| it.tally.games > 0).ok_or("no game was played")?;
        let failures = |given: &str, it: &Tally| {
            Some(format!("{given}, {} of {} games failed: {}", it.failed, it.games, it.failures.first()?.error))
        };
        let failed = failures(given, tally).or_else(|| failures("as the encounter is", usual));
        let changed = Changed::of(pairs, base, usual, alpha(tally.games, most));
        let Some(wins) = changed.win_rate.filter(|_| tally.failed <= tally.games / 2) else {
            return Err(failed.unwrap_or_default());
        };

        // A pile can be what the end of the game hangs on.
        let at_limit = |it: &Tally| it.at_round_limit as f64 / it.ended() as f64;
        let ends_at_once = tally.longest() <= 1 && usual.rounds.keys().all(|&rounds| rounds > 1);
        if self.is_shared && !self.is_added && ends_at_once {
            return Err(format!("{given}, every game ends in its first round"));
        } else if self.is_shared && at_limit(tally) >= at_limit(usual) + 0.5 {
            return Err(format!("{given}, most games run to the RoundLimit"));
        }
        let limited = format!("{given}, {} of {} games ran to the RoundLimit", tally.at_round_limit, tally.games);
        let note = failed.filter(|_| pairs.one > 0).or((at_limit(tally) > at_limit(usual) + 0.1).then_some(limited));

        // Where only one of a pair ended, the difference could have been anything.
        let unknown = pairs.one as f64 / (pairs.one as f64 + pairs.both as f64);
        let (low, high) = (wins.low * (1.0 - unknown) - unknown, wins.high * (1.0 - unknown) + unknown);
        let having = |change: Estimate| if self.is_added { change } else { change.negated() };
        let Estimate { value: effect, low, high } = having(Estimate { low, high, ..wins });
        let [score, health_left, foes_health_left, rounds] =
            [changed.score, changed.health, changed.foes_health, changed.rounds].map(|it| it.map(having));
        let (card, name) = Default::default();
        Ok(Ranked {
            card,
            name,
            effect,
            low,
            high,
            games: tally.games,
            score,
            health_left,
            foes_health_left,
            rounds,
            note,
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn the_looks_spend_no_more_than_there_is() {
        assert_eq!([looks(50), looks(179), looks(1000)], [vec![50], vec![179], vec![120, 240, 480, 1000]]);
        for most in [1, 180, 1000, u64::MAX] {
            let spent: f64 = looks(most).into_iter().map(|games| alpha(games, most)).sum();
            assert!((spent - ALPHA).abs() < 1e-12, "{most}: {spent}");
        }
    }

    /// A card with no effect stops as soon as it seems to have one, which is the worst that stopping can do.
    #[test]
    fn an_interval_holds_wherever_its_card_stops() {
        const MOST: u64 = 4000;
        let (mut dice, mut misses) = (Pcg32::seed_from_u64(2), [0, 0]);
        for _ in 0..600 {
            let (mut gained, mut lost, mut played, mut has_missed) = (0, 0, 0, [false; 2]);
            for games in looks(MOST) {
                for roll in (played..games).map(|_| dice.random::<u32>() % 4) {
                    (gained, lost) = (gained + u64::from(roll == 0), lost + u64::from(roll == 1));
                }
                played = games;
                for (has_missed, alpha) in has_missed.iter_mut().zip([alpha(games, MOST), ALPHA]) {
                    let own = Estimate::paired(gained, lost, games, alpha).unwrap();
                    *has_missed |= !is_in_doubt(&own, &[own]);
                }
            }
            misses = [0, 1].map(|at| misses[at] + u32::from(has_missed[at]));
        }
        let [honest, naive] = misses;
        assert!(honest <= 36 && naive > 60, "{honest} and {naive} of 600");
    }
}
