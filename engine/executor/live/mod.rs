//! The numbers that a script would really use, found by dry runs of the executor on copies of the game.
//!
//! One run is not enough. It shows one target, one way through the script's branches, and one fall of the dice. So the
//! play is run for each candidate, in each way that its rolls and answers can fall, and made to take each branch that
//! it would not. A number is live if all the runs that could really happen agree on it. A statement that none of those
//! reaches has the number that it would have if it were reached. Where the ways are too many, `spared.rs` says which
//! numbers none of them could change.

mod observer;
mod reach;
mod spared;
mod start;
mod sway;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

pub(super) use observer::{Fork, Observer};

use self::observer::{Sighting, Turning};
pub(crate) use self::reach::Reaches;
use self::reach::Tally;
use self::spared::{Spared, hangs_on_an_order, hides_passes};
pub(crate) use self::start::Paused;
use self::start::Start;
use super::machine::{Machine, Pause, QuestionKind};
use super::rules::{Opening, Payment, Playing, Terms};
use crate::engine::base::{Fraction, limits};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, Generator, Thing, Ways};

/// By node and parameter: the amount, and how it compares with what the script asked for.
pub(crate) type LiveAmounts = BTreeMap<(u32, usize), (i32, Ordering)>;

/// How many dry runs one text may make, and how much work they may do together.
const RUNS: u32 = 2 * Generator::MOST_WAYS;
const WORK: i64 = limits::WORK / 10;
/// The candidates, options or parties that they may start from.
const MOST_STARTS: usize = 512;
/// What starting a run and taking it back counts as.
const WORK_OF_A_RUN: i64 = 50;
/// Rolls that can fall in no more ways are always tried in each.
const FEW_WAYS: u32 = 32;

/// What a text may hang on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Viewpoint {
    /// Who would act.
    pub player: EntityId,
    /// `None` sees what everyone does.
    pub sees_as: Option<EntityId>,
    /// A card that is seen as well.
    pub shown: Option<CardId>,
}

/// Makes dry runs on one copy of a game, in which the cards that a viewer cannot see are blank.
pub(crate) struct DryRuns<'a> {
    content: &'a Content,
    /// Each run is rolled back.
    machine: Machine,
    player: EntityId,
    payment: Payment,
    /// For the text at hand.
    unknown: Arc<BTreeSet<u32>>,
    runs_left: u32,
    work_left: i64,
    /// For all its texts together.
    all_work_left: i64,
    /// Those of the runs that could happen, if they are wanted and none is missing.
    tallies: Option<Vec<Tally>>,
}

impl<'a> DryRuns<'a> {
    pub fn new(content: &'a Content, game: &Machine, viewer: Viewpoint) -> Self {
        let mut machine = Machine::new(game.ledger.blanked(&content.pack, viewer.sees_as, viewer.shown));
        machine.set_stepping(true);
        let (player, payment, unknown) = (viewer.player, Payment::default(), Arc::default());
        let (runs_left, work_left, all_work_left) = (0, 0, limits::WORK);
        Self { content, machine, player, payment, unknown, runs_left, work_left, all_work_left, tallies: None }
    }

    /// Makes the next runs for that player, with no more than that work for them all.
    pub fn go_on_for(&mut self, player: EntityId, work: i64) {
        (self.player, self.all_work_left) = (player, work);
    }

    pub fn all_work_left(&self) -> i64 {
        self.all_work_left
    }

    /// The live amounts of each part of a play: its script, and then each grant.
    pub fn amounts(&mut self, opening: Opening) -> Vec<LiveAmounts> {
        self.within_limits(|runs| {
            let responds = runs.forget_event(opening);
            runs.openings(opening).into_iter().map(|opening| Start::Play { opening, responds }).collect()
        })
    }

    /// Makes the runs of one script.
    fn within_limits<'s>(&mut self, starts: impl FnOnce(&mut Self) -> Vec<Start<'s>>) -> Vec<LiveAmounts> {
        (self.runs_left, self.work_left) = (RUNS, WORK.min(self.all_work_left));
        Arc::make_mut(&mut self.unknown).clear();
        let allowed = self.work_left;
        let mut starts = if allowed > 0 { starts(self) } else { Vec::new() };
        // What would not be run might disagree with what would.
        starts.truncate(if starts.len() > MOST_STARTS { 0 } else { MOST_STARTS });
        let amounts = self.try_every_way(starts);
        self.all_work_left -= allowed - self.work_left;
        amounts
    }

    fn try_every_way(&mut self, starts: Vec<Start<'_>>) -> Vec<LiveAmounts> {
        let mut possible: VecDeque<_> = starts.into_iter().map(|it| (it, Vec::new())).collect();
        // What is seen in runs that could happen comes first, and then what is seen in those that are only supposed.
        let (mut supposed, mut seen) = (VecDeque::new(), [Vec::new(), Vec::new()]);
        let mut tried = BTreeSet::new();
        loop {
            let is_possible = !possible.is_empty();
            let Some((start, turnings)) = possible.pop_front().or_else(|| supposed.pop_front()) else { break };
            // Another start may have gone that way since, as each answer to a question goes its own.
            if !is_possible && turnings.first().is_some_and(|&it| tried.contains(&(start.parties(), it, true))) {
                continue;
            }
            let Some(observers) = self.each_fall(start, &turnings) else {
                // What has not been run might disagree with what has.
                if is_possible {
                    self.tallies = None;
                    return Vec::new();
                }
                break;
            };
            if is_possible && let Some(tallies) = self.tallies.take() {
                self.tallies = self.tally(tallies, start, &turnings, &observers);
            }
            let taken = observers.iter().flat_map(|it| &it.taken);
            tried.extend(taken.map(|&turning| (start.parties(), turning, is_possible)));
            for observer in observers {
                for &(turning, hangs_on_chance) in &observer.not_taken {
                    let could_happen = is_possible && hangs_on_chance;
                    if !tried.contains(&(start.parties(), turning, true))
                        && tried.insert((start.parties(), turning, could_happen))
                    {
                        let next = (start, [&[turning][..], &turnings].concat());
                        if could_happen { possible.push_back(next) } else { supposed.push_back(next) }
                    }
                }
                seen[usize::from(!is_possible)].extend(observer.sightings);
            }
        }
        by_part(&self.content.pack, seen)
    }

    /// Works out the payment. Gives the opening itself if it is aimed at a candidate, and otherwise one for each
    /// candidate. There is none if the opening reads a hidden card, since then nothing after it is known.
    fn openings(&mut self, opening: Opening) -> Vec<Opening> {
        let (mut eval, unaimed) = (self.machine.query(self.content), Opening { target: None, ..opening });
        let (state, mut payment, mut offered) = (eval.state(), Payment::default(), Vec::new());
        let terms @ Terms { script, .. } = opening.terms(eval.pack(), state);
        // A card that cannot be played now pays what it can, and its opening requirements become forks like any others.
        if opening.check_payment(&mut eval, terms, &mut payment).is_err()
            && matches!(opening.what, Playing::Card(..) | Playing::Use(..))
        {
            payment = Payment::of(&mut eval, opening);
        }
        let is_aimed =
            |eval: &mut _, it| opening.target.is_some_and(|at| opening.is_candidate(eval, it, payment.x, at));
        if let Some(question) = script.opening_question.as_ref().filter(|&question| !is_aimed(&mut eval, question)) {
            eval.offer(&opening.scene(eval.pack(), eval.machine(), payment.x), question, &mut offered);
        }
        (self.payment, self.work_left) = (payment, self.work_left - (limits::WORK - eval.work_left()));
        match &script.opening_question {
            _ if !eval.read().includes(state, self.player) => Vec::new(),
            None => vec![unaimed],
            Some(_) if offered.is_empty() => vec![opening],
            Some(_) => {
                offered.iter().map(|it| Opening { target: it.thing().and_then(Thing::entity), ..opening }).collect()
            }
        }
    }

    /// A run for each way in which the rolls and answers can fall, or for as few as will do if there are many. It is
    /// `None` once the runs or the work are used up.
    fn each_fall(&mut self, start: Start<'_>, turnings: &[Turning]) -> Option<Vec<Observer>> {
        let (mut observers, mut ways, mut is_partial) = (Vec::new(), Ways::default(), false);
        while let Some(way) = ways.untried().filter(|_| !is_partial) {
            let observer = self.run(start, turnings, way, None)?;
            ways.cover(way, observer.among.unwrap_or(1));
            is_partial = observer.among.is_none_or(|among| {
                among > FEW_WAYS && observer.sightings.iter().all(|it| it.sent.is_none() || self.spared(start, it).sent)
            });
            observers.push(observer);
        }
        let (pack, state) = (&*self.content.pack, self.machine.state());
        self.tallies.take_if(|_| is_partial && start.scripts(pack, state).into_iter().any(hides_passes));
        let mut only_sent = BTreeSet::new();
        for observer in &mut observers {
            for (index, sighting) in observer.sightings.iter_mut().enumerate() {
                let spared = if is_partial { self.spared(start, sighting) } else { Spared::ALL };
                // Undoing a shield changes what follows, so each amount that met one is run again by itself.
                if sighting.is_shielded && spared.sent {
                    let again = self.run(start, turnings, observer.way, Some(index));
                    let unshielded = again.as_ref().and_then(|again| again.sightings.get(index));
                    (sighting.sent, sighting.received) = unshielded.map_or((None, None), |it| (it.sent, it.received));
                }
                sighting.sent.take_if(|_| !spared.sent);
                only_sent.extend((!spared.received).then_some(sighting.place));
            }
        }
        // Otherwise the passes of a loop would seem to differ.
        let sightings = observers.iter_mut().flat_map(|it| &mut it.sightings);
        sightings.filter(|it| only_sent.contains(&it.place)).for_each(|it| it.received = None);
        Some(observers)
    }

    fn spared(&mut self, start: Start<'_>, sighting: &Sighting) -> Spared {
        if self.work_left <= 0 {
            return Spared::NOTHING;
        }
        let (pack, ledger) = (&*self.content.pack, &self.machine.ledger);
        let (spared, work) = Spared::of(pack, ledger, &start.scripts(pack, ledger.state()), sighting);
        self.work_left -= work as i64;
        spared
    }

    fn run(&mut self, start: Start<'_>, turnings: &[Turning], way: u32, unshielded: Option<usize>) -> Option<Observer> {
        self.runs_left = self.runs_left.checked_sub(1).filter(|_| self.work_left > 0)?;
        let (pack, m) = (&*self.content.pack, &mut self.machine);
        let was_dying = m.ledger.summary().dying;
        m.ledger.reseed(Generator::falling(way));
        m.begin(pack, Some(self.player));
        let mut observer = Observer::new(way, turnings, unshielded, self.unknown.clone());
        let mut going = start.begin(m, &mut observer);
        m.observer = Some(Box::new(observer));
        while let Err(Pause::Fired | Pause::Changed | Pause::Asks) = going.advance(m, self.content, &self.payment) {
            m.shown = m.ledger.journal().len();
            if m.observer.as_ref().is_some_and(|observer| observer.has_seen_enough()) {
                break;
            } else if m.question().is_some_and(|question| question.kind() == QuestionKind::Response) {
                // A number is what comes of it if nobody responds.
                m.answer(&[]);
            } else if m.question().is_some() {
                m.answer_by_chance();
                m.observer.iter_mut().for_each(|observer| observer.doubt());
            }
        }
        let among = m.state().generator.ways().filter(|_| !hangs_on_an_order(pack, m.ledger.journal()));
        self.work_left -= m.work_done() + WORK_OF_A_RUN;
        m.shown = 0;
        m.roll_back(pack);
        m.ledger.checked_deaths(was_dying);
        let mut observer = *m.observer.take()?;
        observer.among = among;
        Some(observer)
    }
}

/// `seen` has the sightings of the runs that could happen, and those of the rest.
fn by_part(pack: &Pack, seen: [Vec<Sighting>; 2]) -> Vec<LiveAmounts> {
    let (mut parts, mut reached) = (Vec::new(), BTreeSet::new());
    for mut sightings in seen {
        sightings.sort_by_key(|it| (it.place, it.recipient));
        for all in sightings.chunk_by(|one, next| one.place == next.place).filter(|all| reached.insert(all[0].place)) {
            let (part, node, param) = all[0].place;
            parts.resize_with(parts.len().max(part as usize + 1), LiveAmounts::new);
            parts[part as usize].extend(agreed(pack, all).map(|amount| ((node, param), amount)));
        }
    }
    parts
}

/// What every recipient receives. If that differs between recipients or is not known, it is what is sent to them all.
/// If it differs for one recipient, as between the passes of a loop, there is no one number.
fn agreed(pack: &Pack, sightings: &[Sighting]) -> Option<(i32, Ordering)> {
    let whole = |amount: Option<Fraction>| amount.map(|amount| pack.whole(amount));
    let same = |all: &[Sighting], amount: fn(&Sighting) -> Option<Fraction>| {
        all.iter().all(|it| whole(amount(it)) == whole(amount(&all[0]))).then(|| whole(amount(&all[0])))
    };
    let mut recipients = sightings.chunk_by(|one, next| one.recipient == next.recipient);
    recipients.try_for_each(|own| same(own, |it| it.received).map(drop))?;
    let amount = same(sightings, |it| it.received).flatten().or_else(|| same(sightings, |it| it.sent)?)?;
    Some((amount, amount.cmp(&whole(sightings[0].asked)?)))
}
