//! What games came to. All of it is whole numbers under the pack's own ids, so it merges exactly, and anywhere.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::Error;
use super::statistics::Sums;

const FAILURES_KEPT: usize = 10;

/// What some of an [`Experiment`](super::Experiment)'s games came to. The default is no game at all.
///
/// Its serialised form is for passing between processes of one release.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    /// Tells one experiment from another.
    pub(super) experiment: Option<u32>,
    /// Tells which games they were.
    pub(super) checksum: u32,
    /// The pack as it is.
    pub(super) tally: Tally,
    /// Its other versions, by their names.
    pub(super) others: BTreeMap<String, Other>,
}

/// A game that passed a limit, or was stuck.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FailedGame"))]
#[non_exhaustive]
pub struct Failed {
    /// Its number.
    pub game: u64,
    /// Its seed.
    pub seed: u64,
    /// What went wrong.
    pub error: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Other {
    pub tally: Tally,
    pub pairs: Pairs,
}

/// The games of one version. Those that failed count only in `games`, `actions` and the turns cut short.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub games: u64,
    pub actions: u64,
    pub draws: u64,
    pub failed: u64,
    pub at_round_limit: u64,
    /// The first few, by number.
    pub failures: Vec<Failed>,
    /// How many games came to each number.
    pub rounds: BTreeMap<u64, u64>,
    pub health: BTreeMap<u64, u64>,
    pub sides: BTreeMap<u32, SideTally>,
    /// Where the bots rotate, by the side that each has in game 0.
    pub bots: BTreeMap<u32, SideTally>,
    /// By side and id. The table is side 0.
    pub cards: BTreeMap<u32, BTreeMap<String, CardTally>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SideTally {
    pub wins: u64,
    pub score: Sums,
    pub health: Sums,
    pub turns_cut_short: u64,
    pub abilities: BTreeMap<String, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct CardTally {
    pub gained: u64,
    pub drawn: u64,
    pub played: u64,
    /// In thousandths, since several cards can share a point.
    pub damage: u64,
    /// The games in which it was drawn, and those of them that its side won.
    pub games: u64,
    pub wins: u64,
}

/// How a game went for one side. Figures are in millionths.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ending {
    pub won: bool,
    pub rounds: i64,
    pub health: Option<i64>,
    /// That of all the other sides.
    pub foes_health: Option<i64>,
    pub score: Option<i64>,
}

/// Another version's endings less the pack's, seed by seed, which cancels much of the luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pairs {
    /// The seeds on which both games ended, and on which just one did.
    pub both: u64,
    pub one: u64,
    /// The seeds that only the other version won, and that only the pack won.
    pub gained: u64,
    pub lost: u64,
    pub rounds: Sums,
    pub health: Sums,
    pub foes_health: Sums,
    pub score: Sums,
}

impl Results {
    /// Adds those of other games of the same experiment. The order makes no difference.
    ///
    /// # Errors
    /// If they are of another plan or another pack. `games` and `first_game` may differ.
    pub fn merge(&mut self, other: Self) -> Result<(), Error> {
        other.experiment.map_or(Ok(()), |experiment| self.check(experiment))?;
        self.experiment = self.experiment.or(other.experiment);
        self.checksum = self.checksum.wrapping_add(other.checksum);
        self.tally.add(other.tally);
        self.others.add(other.others);
        Ok(())
    }

    pub(super) fn check(&self, experiment: u32) -> Result<(), Error> {
        let fits = self.experiment.is_none_or(|own| own == experiment);
        if fits { Ok(()) } else { Err(Error::Results("these are the results of another plan or another pack")) }
    }
}

impl Tally {
    pub fn ended(&self) -> u64 {
        self.games.saturating_sub(self.failed)
    }

    pub fn turns_cut_short(&self) -> u64 {
        self.sides.values().fold(0, |sum, side| sum.saturating_add(side.turns_cut_short))
    }

    /// The rounds of the longest game.
    pub fn longest(&self) -> u64 {
        self.rounds.keys().next_back().copied().unwrap_or(0)
    }
}

impl Pairs {
    pub fn note(&mut self, pack: Option<Ending>, other: Option<Ending>) {
        self.one += u64::from(pack.is_some() != other.is_some());
        let (Some(pack), Some(other)) = (pack, other) else { return };
        let change = |pack: Option<i64>, other: Option<i64>| Some(other?.saturating_sub(pack?));
        self.both += 1;
        self.gained += u64::from(other.won && !pack.won);
        self.lost += u64::from(pack.won && !other.won);
        self.rounds.note(Some(other.rounds - pack.rounds));
        self.health.note(change(pack.health, other.health));
        self.foes_health.note(change(pack.foes_health, other.foes_health));
        self.score.note(change(pack.score, other.score));
    }

    /// Whether there were games, and each ended just as the pack's did.
    pub fn are_alike(&self) -> bool {
        let figures = [self.rounds, self.health, self.foes_health, self.score];
        self.both > 0 && [self.one, self.gained, self.lost] == [0; 3] && figures.iter().all(|it| it.size() == 0.0)
    }
}

/// Adding that comes to the same in any order.
pub(super) trait Add {
    fn add(&mut self, other: Self);
}

impl Add for u64 {
    fn add(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl Add for Sums {
    fn add(&mut self, other: Self) {
        self.merge(other);
    }
}

impl Add for Vec<Failed> {
    fn add(&mut self, other: Self) {
        self.extend(other);
        self.sort();
        self.truncate(FAILURES_KEPT);
    }
}

impl<K: Ord, V: Add + Default> Add for BTreeMap<K, V> {
    fn add(&mut self, other: Self) {
        other.into_iter().for_each(|(key, value)| self.entry(key).or_default().add(value));
    }
}

/// The compiler refuses a list that lacks a field.
macro_rules! by_fields {
    ($($name:ident { $($field:ident),* })*) => {$(
        impl Add for $name {
            #[inline]
            fn add(&mut self, Self { $($field),* }: Self) {
                $(Add::add(&mut self.$field, $field);)*
            }
        }
    )*};
}

by_fields! {
    Other { tally, pairs }
    Tally { games, actions, draws, failed, at_round_limit, failures, rounds, health, sides, bots, cards }
    SideTally { wins, score, health, turns_cut_short, abilities }
    CardTally { gained, drawn, played, damage, games, wins }
    Pairs { both, one, gained, lost, rounds, health, foes_health, score }
}
