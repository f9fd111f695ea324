//! What results come to. `cardscript simulate --json` prints just this.

use std::collections::{BTreeMap, BTreeSet};

use cardscript::bots::Recipe;
use cardscript::{AbilityId, CardKind, CounterId};
use indexmap::IndexSet;
use serde::{Serialize, Serializer};

use super::matchup::Matchup;
use super::numbers::MOD;
use super::plan::Plan;
use super::ranking::{Ranked, Unranked};
use super::results::{Failed, Other, Pairs, SideTally, Tally};
use super::statistics::{ALPHA, Estimate, Spread, Sums};

/// The figures of an experiment. Rates, means and spreads are over the games that ended, and are side 1's.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Report {
    pub encounter: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mods: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set: Vec<String>,
    pub bots: Vec<String>,
    pub seed: u64,
    pub games: u64,
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub failed: u64,
    /// The games that reached the last round that `RoundLimit` allows.
    pub at_round_limit: u64,
    /// The players' plays, activations, uses of abilities and ends of turn.
    pub actions: u64,
    /// The turns that a bot ended early, because they took more decisions than it allows one.
    pub turns_cut_short: u64,
    /// Whether there are games still to play.
    pub interrupted: bool,
    pub win_rate: Option<Estimate>,
    pub rounds: Option<Spread>,
    pub health_left: Option<Spread>,
    pub lowest_score_wins: bool,
    pub sides: Vec<SideRow>,
    /// Where the bots rotate, the figures of each over all its seats.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_bot: Vec<SideRow>,
    pub cards: Vec<CardRow>,
    pub never_played: Vec<String>,
    /// The first ten.
    pub failures: Vec<Failed>,
    /// The bot whose figures `compared`, `rank` and `sweep` have, if they are not side 1's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compared: Option<Box<Comparison>>,
    /// Best first. It is there if a ranking was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<Vec<Ranked>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<Unranked>,
    /// The zones that the ranked cards left or joined.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rank_in: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank_adding: Option<String>,
    /// The number of a sweep, such as `jab.damage`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swept: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sweep: Vec<Swept>,
    /// What a reader of the figures should know.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

/// The figures of a side, or of a bot that rotates.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct SideRow {
    /// For a bot, the side that it has in game 0.
    pub side: u32,
    /// The name of the side's leader, or of the bot.
    pub name: String,
    /// Who plays it, if it has a player and that is always the same bot.
    pub bot: Option<String>,
    pub wins: u64,
    pub win_rate: Option<Estimate>,
    /// The mean of its players' `Score`, summed.
    pub score: Option<Estimate>,
    pub health_left: Option<Estimate>,
    /// Where the bots rotate, a seat's share of the games that a seat won, less an even share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth: Option<Estimate>,
    /// How often it used each ability of the pack, by id.
    pub abilities: BTreeMap<String, u64>,
    pub turns_cut_short: u64,
}

/// A card of one side. Its win rates are that side's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct CardRow {
    pub side: u32,
    pub id: String,
    pub name: String,
    /// How many its side starts with.
    pub copies: u64,
    /// The times that it came from the table or from another side.
    pub gained: u64,
    pub drawn: u64,
    pub played: u64,
    /// The health that it took from other sides, with its part in what statuses and minions took.
    pub damage: u64,
    pub games_drawn: u64,
    pub win_rate_drawn: Option<Estimate>,
    pub win_rate_not_drawn: Option<Estimate>,
}

/// Another version of the pack, and its figures less the pack's over the seeds on which both games ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Comparison {
    pub win_rate: Option<Gap>,
    pub rounds: Option<Gap>,
    pub health_left: Option<Gap>,
    pub score: Option<Gap>,
    pub other: Report,
}

/// A figure of another version less the pack's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Gap {
    /// With its interval.
    pub change: Estimate,
    /// Whether that leaves out 0.
    pub beyond_chance: bool,
}

/// The games at one value of a sweep.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it")]
pub struct Swept {
    #[serde(serialize_with = "whole_if_it_is")]
    #[cfg_attr(feature = "schema", schemars(with = "f64"))]
    pub value: f64,
    /// Whether it is the value that the pack has.
    pub present: bool,
    pub games: u64,
    pub wins: u64,
    pub failed: u64,
    pub win_rate: Option<Estimate>,
    /// That less the win rate of the pack as it is, on the same seeds.
    pub change: Option<Estimate>,
    pub score: Option<Estimate>,
    pub health_left: Option<Estimate>,
}

fn whole_if_it_is<S: Serializer>(&value: &f64, to: S) -> Result<S::Ok, S::Error> {
    if value.fract() == 0.0 { to.serialize_i64(value as i64) } else { to.serialize_f64(value) }
}

/// What [`Pairs`] come to.
pub(super) struct Changed {
    pub win_rate: Option<Estimate>,
    pub rounds: Option<Estimate>,
    pub health: Option<Estimate>,
    pub foes_health: Option<Estimate>,
    pub score: Option<Estimate>,
}

impl Changed {
    pub fn of(pairs: &Pairs, base: &Matchup, usual: &Tally, alpha: f64) -> Self {
        let (side, all_health) = (followed(base, usual), usual.sides.values().map(|it| it.health.size()).sum());
        Self {
            win_rate: Estimate::paired(pairs.gained, pairs.lost, pairs.both, alpha),
            rounds: pairs.rounds.mean(alpha, usual.longest() as f64),
            health: pairs.health.mean(alpha, side.map_or(0.0, |it| it.health.size())),
            foes_health: pairs.foes_health.mean(alpha, all_health),
            score: pairs.score.mean(alpha, side.map_or(0.0, |it| it.score.size())),
        }
    }
}

/// The side or the bot that differences are about.
pub(super) fn followed<'a>(matchup: &Matchup, tally: &'a Tally) -> Option<&'a SideTally> {
    matchup.followed_bot().map_or(tally.sides.get(&1), |home| tally.bots.get(&home))
}

fn mean(sums: Sums) -> Option<Estimate> {
    sums.mean(ALPHA, sums.size())
}

fn mean_health(sums: Sums) -> Option<Estimate> {
    mean(sums).map(|it| Estimate { low: if it.low.is_finite() { it.low.max(0.0) } else { it.low }, ..it })
}

impl Report {
    /// The figures of one version by itself.
    pub(super) fn new(plan: &Plan, encounter: &str, matchup: &Matchup, tally: &Tally) -> Self {
        let (content, ended) = (matchup.start.content(), tally.ended());
        let wins = |side| tally.sides.get(&side).map_or(0, |it| it.wins);
        let (state, mut copies) = (matchup.start.state(), BTreeMap::new());
        state.cards().for_each(|(_, it)| *copies.entry((state[it.owner()].side(), it.kind())).or_default() += 1);
        let cards = tally.cards.iter().flat_map(|(&side, cards)| {
            cards.iter().filter_map(move |(id, card)| Some(((side, content.find::<CardKind>(id)?), card)))
        });
        let cards = cards.collect::<BTreeMap<_, _>>().into_iter().map(|((side, kind), card)| CardRow {
            side,
            id: content.about(kind).id().to_owned(),
            name: content.about(kind).name().to_owned(),
            copies: copies.get(&(side, kind)).copied().unwrap_or(0),
            gained: card.gained,
            drawn: card.drawn,
            played: card.played,
            damage: card.damage.saturating_add(500) / 1000,
            games_drawn: card.games,
            win_rate_drawn: Estimate::rate(card.wins, card.games),
            win_rate_not_drawn: Estimate::rate(wins(side).saturating_sub(card.wins), ended.saturating_sub(card.games)),
        });
        let mut cards: Vec<_> = cards.filter(|_| ended > 0).collect();
        let played: BTreeSet<_> = cards.iter().filter(|card| card.played > 0).map(|card| &card.id).collect();
        let never_played: IndexSet<_> =
            cards.iter().map(|card| &card.id).filter(|id| !played.contains(id)).cloned().collect();
        // The table is no side, and has no win rate.
        cards.retain(|card| card.side != 0);
        let (sides, by_bot) = sides(matchup, tally);
        let bots = plan.bots.iter().filter_map(|name| Recipe::named(content, name).ok());
        Self {
            encounter: encounter.to_owned(),
            mods: content.mods().iter().filter(|name| *name != MOD).cloned().collect(),
            set: plan.set.clone(),
            bots: bots.map(|bot| bot.to_string()).collect(),
            seed: plan.seed,
            games: tally.games,
            wins: wins(1),
            losses: ended.saturating_sub(wins(1)).saturating_sub(tally.draws),
            draws: tally.draws,
            failed: tally.failed,
            at_round_limit: tally.at_round_limit,
            actions: tally.actions,
            turns_cut_short: tally.turns_cut_short(),
            win_rate: Estimate::rate(wins(1), ended),
            rounds: Spread::of(&tally.rounds),
            health_left: Spread::of(&tally.health),
            lowest_score_wins: content.lowest_score_wins(),
            sides,
            by_bot,
            cards,
            never_played: never_played.into_iter().collect(),
            failures: tally.failures.clone(),
            follows: matchup.followed_bot().map(|home| matchup.bot_of(home).to_string()),
            ..Self::default()
        }
    }
}

/// A row for each side, and for each bot that rotates.
fn sides(matchup: &Matchup, tally: &Tally) -> (Vec<SideRow>, Vec<SideRow>) {
    let (content, state, blank) = (matchup.start.content(), matchup.start.state(), SideTally::default());
    let activated = content.all::<CounterId>().into_iter().filter(|&it| content.is_ability(it));
    let abilities = content.all::<AbilityId>().into_iter().map(|it| content.about(it));
    let unused = abilities.chain(activated.map(|it| content.about(it))).map(|it| (it.id().to_owned(), 0));
    let unused: BTreeMap<_, _> = unused.collect();
    let row = |all: &BTreeMap<u32, SideTally>, side: u32, name: String, bot: Option<String>| {
        let it = all.get(&side).unwrap_or(&blank);
        SideRow {
            side,
            name,
            bot,
            wins: it.wins,
            win_rate: Estimate::rate(it.wins, tally.ended()),
            score: mean(it.score),
            health_left: mean_health(it.health),
            worth: None,
            abilities: unused.clone().into_iter().chain(it.abilities.clone()).collect(),
            turns_cut_short: it.turns_cut_short,
        }
    };
    let (bot, stay) = (|side| matchup.bot_of(side).to_string(), matchup.followed_bot().is_none());
    let seats = || matchup.seats.iter().filter(|_| matchup.rotates);
    let won = seats().filter_map(|side| tally.sides.get(side)).fold(0, |sum, it| it.wins.saturating_add(sum));
    let sides = (1..=matchup.lineup.len() as u32).map(|side| {
        let leader = state.entities().find(|(_, it)| it.side() == side);
        let name = leader.map_or("", |(_, it)| content.about(it.kind()).name()).to_owned();
        let is_seat = matchup.seats.contains(&side);
        let row = row(&tally.sides, side, name, (is_seat && stay).then(|| bot(side)));
        let share = Estimate::rate(row.wins, won).filter(|_| is_seat);
        SideRow { worth: share.map(|it| it.less(1.0 / matchup.seats.len() as f64)), ..row }
    });
    (sides.collect(), seats().map(|&home| row(&tally.bots, home, bot(home), Some(bot(home)))).collect())
}

impl Comparison {
    pub(super) fn new(changed: &Changed, other: Report) -> Self {
        let [win_rate, rounds, health_left, score] = [changed.win_rate, changed.rounds, changed.health, changed.score]
            .map(|change| {
                let change = change.filter(|it| it.low.is_finite())?;
                Some(Gap { change, beyond_chance: change.is_beyond_chance() })
            });
        Self { win_rate, rounds, health_left, score, other }
    }
}

impl Swept {
    pub(super) fn new(value: f64, present: bool, matchup: &Matchup, Other { tally, pairs }: &Other) -> Self {
        let side = followed(matchup, tally);
        let wins = side.map_or(0, |it| it.wins);
        Self {
            value,
            present,
            games: tally.games,
            wins,
            failed: tally.failed,
            win_rate: Estimate::rate(wins, tally.ended()),
            change: Estimate::paired(pairs.gained, pairs.lost, pairs.both, ALPHA).filter(|_| !present),
            score: side.and_then(|it| mean(it.score)),
            health_left: side.and_then(|it| mean_health(it.health)),
        }
    }
}
