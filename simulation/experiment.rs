//! The versions of an encounter that a plan asks for, and which games of them to play next.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::ops::Range;

use cardscript::formats::hex;
use cardscript::save::Replay;
use cardscript::{Content, ContentBuilder, Diagnostics};
use serde::{Deserialize, Serialize};

use super::candidates::Candidates;
use super::matchup::{Matchup, derive};
use super::numbers::{Changes, MOD, Number, value_of};
use super::plan::{Error, Plan};
use super::ranking::batches;
use super::report::{Changed, Comparison, Report, Swept};
use super::results::{Other, Pairs, Results};
use super::series::Series;
use super::statistics::ALPHA;

/// The name of the version that is compared.
const OTHER: &str = "other";

/// A [`Plan`] with its pack loaded. It never changes, so threads can share one, and the same plan and pack give the
/// same experiment in any process.
#[derive(Debug)]
pub struct Experiment {
    plan: Plan,
    encounter: String,
    /// The encounter as it is. Every other version is held against it, seed by seed.
    base: Matchup,
    question: Question,
    /// Tells its results from another experiment's.
    mark: u32,
}

#[derive(Debug)]
enum Question {
    HowItGoes,
    Compare(Box<Matchup>),
    Sweep(Number, Vec<(String, Matchup)>),
    Rank(Candidates),
}

/// The games to play before an experiment can say what comes next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Batch {
    /// Their numbers.
    #[cfg_attr(feature = "schema", schemars(with = "GameNumbers"))]
    pub games: Range<u64>,
    /// The versions that play each of them, besides the encounter as it is: cards' ids, or the values of a sweep.
    pub versions: BTreeSet<String>,
}

/// The games from `start` to just before `end`.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
#[expect(dead_code, reason = "only its schema is made")]
struct GameNumbers {
    start: u64,
    end: u64,
}

impl Experiment {
    /// `load` loads the pack with the builder that it is given, once for each set of `Numbers` that the plan needs.
    pub fn new(
        plan: Plan,
        builder: ContentBuilder,
        load: impl Fn(ContentBuilder) -> Result<Content, Diagnostics>,
    ) -> Result<Self, Error> {
        plan.check()?;
        let content = with_numbers(&plan, &builder, &load)?;
        let first = || content.first_encounter().map(str::to_owned);
        let none = "the pack has no encounter: add one, such as `Encounter(duel, {Sides: [[hero], [rat]]})`";
        let encounter = plan.encounter.clone().or_else(first).ok_or_else(|| Error::Setup(none.to_owned()))?;
        let (base, changes) = (Matchup::new(&plan, &content, &encounter)?, Changes::of(&plan, &content)?);
        let question = if let Some((number, values)) = &changes.sweep {
            let versions = values.iter().map(|value| {
                let content = load(changes.lay_over(&builder, Some(value)))?;
                Ok((value.clone(), Matchup::new(&plan, &content, &encounter)?))
            });
            Question::Sweep(number.clone(), versions.collect::<Result<_, Error>>()?)
        } else if plan.ranks() {
            Question::Rank(Candidates::of(&plan, &base)?)
        } else {
            Question::HowItGoes
        };
        // Runs that differ only in which games they play can be merged.
        let mark = mark(&format!("{:?}", Plan { games: 0, first_game: 0, ..plan.clone() }), &content);
        Ok(Self { plan, encounter, base, question, mark })
    }

    /// Also plays another version of the pack on the same seeds, with the same plan.
    pub fn compare(
        self,
        builder: ContentBuilder,
        load: impl Fn(ContentBuilder) -> Result<Content, Diagnostics>,
    ) -> Result<Self, Error> {
        if !matches!(self.question, Question::HowItGoes) {
            return Err(Error::Plan("a run asks one question: a comparison cannot rank or sweep too".to_owned()));
        }
        let content = with_numbers(&self.plan, &builder, &load)?;
        let question = Question::Compare(Box::new(Matchup::new(&self.plan, &content, &self.encounter)?));
        Ok(Self { question, mark: mark(&self.mark.to_string(), &content), ..self })
    }

    fn versions(&self) -> Vec<(&str, &Matchup)> {
        match &self.question {
            Question::HowItGoes => Vec::new(),
            Question::Compare(other) => vec![(OTHER, other)],
            Question::Sweep(_, versions) => versions.iter().map(|(value, matchup)| (&**value, matchup)).collect(),
            Question::Rank(candidates) => {
                let id = |kind| self.base.start.content().about(kind).id();
                candidates.cards.iter().filter_map(|it| Some((id(it.kind), it.version.as_ref().ok()?))).collect()
            }
        }
    }

    /// What to play next, given the results of every batch so far. It is `None` when the experiment is done.
    ///
    /// # Errors
    /// If those lack a game, have one twice, or are another experiment's.
    pub fn next(&self, results: &Results) -> Result<Option<Batch>, Error> {
        results.check(self.mark)?;
        let (first, most, played) = (self.plan.first_game, self.plan.games, results.tally.games);
        let ends = if self.plan.ranks() { batches(most) } else { vec![most] };
        let is_whole = played == 0 || ends.contains(&played);
        if !is_whole || results.checksum != (first..first + played).fold(0, add_to_checksum) {
            return Err(Error::Results("the results lack a game of the latest batch, or have one twice"));
        }
        let Some(end) = ends.into_iter().find(|&end| end > played) else { return Ok(None) };
        let versions: BTreeSet<_> = match &self.question {
            Question::Rank(candidates) if played > 0 => {
                candidates.in_doubt(&self.base, results, most).into_iter().collect()
            }
            _ => self.versions().into_iter().map(|(name, _)| name.to_owned()).collect(),
        };
        Ok((played == 0 || !versions.is_empty()).then(|| Batch { games: first + played..first + end, versions }))
    }

    /// Plays some or all of a batch's games, on this thread. It takes each number only when it is about to play it.
    pub fn play(&self, batch: &Batch, games: impl IntoIterator<Item = u64>) -> Results {
        let counts_cards = matches!(self.question, Question::Compare(_));
        let others = self.versions().into_iter().filter(|(name, _)| batch.versions.contains(*name));
        let mut others: Vec<_> =
            others.map(|(name, matchup)| (name, Series::new(matchup, counts_cards), Pairs::default())).collect();
        let (mut base, mut game, mut checksum) = (Series::new(&self.base, true), self.base.start.clone(), 0);
        for number in games {
            let usual = base.play(number, &mut game);
            others.iter_mut().for_each(|(_, series, pairs)| pairs.note(usual, series.play(number, &mut game)));
            checksum = add_to_checksum(checksum, number);
        }
        let others = others.into_iter().map(|(name, it, pairs)| (name.to_owned(), Other { tally: it.finish(), pairs }));
        Results { experiment: Some(self.mark), checksum, tally: base.finish(), others: others.collect() }
    }

    /// Plays every batch on this thread.
    pub fn run(&self) -> Result<Report, Error> {
        let mut results = Results::default();
        while let Some(batch) = self.next(&results)? {
            results.merge(self.play(&batch, batch.games.clone()))?;
        }
        self.report(&results)
    }

    /// What the results come to, whether or not every game has been played.
    ///
    /// # Errors
    /// If they are another experiment's.
    pub fn report(&self, results: &Results) -> Result<Report, Error> {
        results.check(self.mark)?;
        let (Self { plan, encounter, base, .. }, tally, blank) = (self, &results.tally, Other::default());
        let other = |name: &str| results.others.get(name).unwrap_or(&blank);
        let mut report = Report::new(plan, encounter, base, tally);
        report.interrupted = tally.games < plan.games && !matches!(self.next(results), Ok(None));
        match &self.question {
            Question::HowItGoes => {}
            Question::Compare(matchup) => {
                let changed = Changed::of(&other(OTHER).pairs, base, tally, ALPHA);
                let other = Report::new(plan, encounter, matchup, &other(OTHER).tally);
                report.compared = Some(Box::new(Comparison::new(&changed, other)));
            }
            Question::Sweep(number, versions) => {
                let row = |(value, matchup): &(String, _)| {
                    Swept::new(value_of(value), value_of(value) == number.value, matchup, other(value))
                };
                (report.swept, report.sweep) = (Some(number.path()), versions.iter().map(row).collect());
            }
            Question::Rank(candidates) => {
                let (ranked, unranked) = candidates.rank(base, results, plan.games);
                (report.rank, report.unranked, report.rank_adding) = (Some(ranked), unranked, plan.rank_adding.clone());
                let zones = candidates.zones.iter().map(|&zone| base.start.content().about(zone));
                report.rank_in = zones.map(|it| it.id().to_owned()).collect();
            }
        }
        report.notes = self.notes(results);
        Ok(report)
    }

    fn notes(&self, results: &Results) -> Vec<String> {
        // Such as that no script reads a number.
        let patched = [&self.base].into_iter().chain(self.versions().first().map(|(_, matchup)| *matchup));
        let warnings = patched.flat_map(|it| it.start.content().warnings()).filter(|it| it.mod_name() == Some(MOD));
        let mut notes = Vec::from_iter(warnings.map(|it| it.message().to_owned()).collect::<BTreeSet<_>>());
        let unseated = self.plan.bots.iter().zip(1..).filter(|(_, side)| match *side == self.plan.bots.len() as u32 {
            true => self.base.seats.iter().all(|seat| seat < side) && *side > 1,
            false => !self.base.seats.contains(side),
        });
        notes.extend(unseated.map(|(name, side)| format!("`{name}` does not play, since side {side} has no player")));
        let searches = self.plan.bots.iter().any(|name| name.trim().to_lowercase().split(':').next() == Some("search"));
        if !searches && (self.plan.time.is_some() || self.plan.iterations.is_some()) {
            notes.push("no bot searches, so a time or a number of iterations changes nothing".to_owned());
        } else if self.plan.time.is_some() {
            notes.push("a search with a time budget depends on the machine, so this run cannot be repeated".to_owned());
        }
        if let Question::Rank(candidates) = &self.question
            && candidates.cards.iter().all(|it| it.is_shared)
            && self.base.seats.len() > 1
            && !self.base.has_rivals()
        {
            let advice = "Set a bot that takes them against one that does not";
            notes.push(format!("every side plays alike and shares these cards, so each helps all alike. {advice}"));
        }
        if let Question::Sweep(number, versions) = &self.question {
            if versions.len() > 1 && results.tally.games > 0 && results.others.values().all(|it| it.pairs.are_alike()) {
                notes.push(format!("every game ended alike at each value: does this encounter use {}?", number.path()));
            }
            notes.extend(versions.iter().find_map(|(value, _)| {
                let failed = results.others.get(value)?.tally.failures.first()?;
                Some(format!("at {}={value}, game {} failed: {}", number.path(), failed.game, failed.error))
            }));
        }
        let cut_short = results.others.values().fold(0, |sum, it| it.tally.turns_cut_short().saturating_add(sum));
        if cut_short > 0 && !matches!(self.question, Question::Compare(_)) {
            notes.push(format!("turns that a cap cut short in the other versions' games: {cut_short}"));
        }
        notes
    }

    /// The game of that number in the encounter as it is, as far as it got.
    ///
    /// # Errors
    /// If the plan sets a number, since the pack alone could not open the replay.
    pub fn replay(&self, game: u64) -> Result<Replay, Error> {
        if !self.plan.set.is_empty() {
            return Err(Error::Plan("a replay needs its numbers in a file: patch them in a mod".to_owned()));
        }
        Ok(self.base.record(game)?)
    }
}

/// The pack with the numbers that the plan sets.
fn with_numbers(
    plan: &Plan,
    builder: &ContentBuilder,
    load: impl Fn(ContentBuilder) -> Result<Content, Diagnostics>,
) -> Result<Content, Error> {
    let content = load(builder.clone())?;
    Ok(if plan.set.is_empty() { content } else { load(Changes::of(plan, &content)?.lay_over(builder, None))? })
}

fn mark(plan: &str, content: &Content) -> u32 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(plan.as_bytes());
    // The pack's fingerprint leaves its strategies out.
    hasher.write(hex::line(&content.definitions()).unwrap_or_default().as_bytes());
    derive(hasher.finish(), content.fingerprint()) as u32
}

fn add_to_checksum(checksum: u32, game: u64) -> u32 {
    checksum.wrapping_add(derive(0, game) as u32)
}
