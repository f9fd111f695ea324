//! The numbers that a card or an intent would really use, found by dry runs of the executor on copies of the game.
//!
//! One run is not enough. It shows one target, one way through the script's branches, and one fall of the dice. So the
//! play is run for each candidate, with several seeds if chance comes into it, and made to take each branch that it
//! would not. A number is live if all the runs that could really happen agree on it. A statement that none of those
//! reaches has the number that it would have if it were reached.

mod observer;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub(super) use observer::{Fork, Observer};

use self::observer::{Sighting, Turning};
use super::machine::{Machine, Pause};
use super::rules::{Opening, Payment, Playing, play};
use crate::engine::base::{Fraction, limits};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{EntityId, Generator};

/// By node and parameter: the amount, and how it compares with what the script asked for.
pub(crate) type LiveAmounts = BTreeMap<(u32, usize), (i32, Ordering)>;

/// How many dry runs one text may make, and how much work they may do together.
const RUNS: u32 = 512;
const WORK: i64 = limits::WORK / 10;
/// With how many seeds a run is made if chance, an answer or a hidden card comes into it.
const SEEDS: u64 = 8;

/// The live amounts of each part of a play: its script, and then each grant.
/// They hang on nothing that `viewer` cannot see.
pub(crate) fn live_amounts(content: &Content, game: &Machine, opening: Opening, viewer: EntityId) -> Vec<LiveAmounts> {
    let mut runs = DryRuns::new(content, game, opening, viewer);
    let openings = runs.openings(opening);
    let mut possible: VecDeque<_> = openings.iter().map(|&opening| (opening, Vec::new())).collect();
    // What is seen in runs that could happen comes first, and then what is seen in those that are only supposed.
    let (mut supposed, mut seen) = (VecDeque::new(), [Vec::new(), Vec::new()]);
    let mut tried = BTreeSet::new();
    loop {
        let is_possible = !possible.is_empty();
        let Some((opening, turnings)) = possible.pop_front().or_else(|| supposed.pop_front()) else { break };
        let Some(observers) = runs.sample(opening, &turnings) else {
            // What has not been run might disagree with what has.
            if is_possible {
                return Vec::new();
            }
            break;
        };
        tried.extend(observers.iter().flat_map(|it| &it.taken).map(|&turning| (opening.target, turning, is_possible)));
        for observer in observers {
            for &(turning, hangs_on_chance) in &observer.not_taken {
                let could_happen = is_possible && hangs_on_chance;
                if !tried.contains(&(opening.target, turning, true))
                    && tried.insert((opening.target, turning, could_happen))
                {
                    let next = (opening, [&[turning][..], &turnings].concat());
                    if could_happen { possible.push_back(next) } else { supposed.push_back(next) }
                }
            }
            seen[usize::from(!is_possible)].extend(observer.sightings);
        }
    }
    by_part(&content.pack, seen)
}

struct DryRuns<'a> {
    content: &'a Content,
    /// The game as it stands, with no action under way.
    start: Machine,
    viewer: EntityId,
    payment: Payment,
    runs_left: u32,
    work_left: i64,
}

impl<'a> DryRuns<'a> {
    fn new(content: &'a Content, game: &Machine, opening: Opening, viewer: EntityId) -> Self {
        let (pack, start) = (&*content.pack, Machine::new(game.ledger.without_journal()));
        let (script, mut payment) = (opening.script_in(pack, start.state()), Payment::default());
        // A card that cannot be played now pays what it can, and its opening requirements become forks like any others.
        let checked = Opening { target: None, ..opening }.check(&mut start.query(content), script, &mut payment);
        if let (Err(_), Playing::Card(card, _)) = (checked, opening.what) {
            payment = Payment::of_card(&mut start.query(content), opening.me, card);
        }
        Self { content, start, viewer, payment, runs_left: RUNS, work_left: WORK }
    }

    /// The opening itself if it is aimed at a candidate, and otherwise one for each candidate.
    fn openings(&self, opening: Opening) -> Vec<Opening> {
        let (pack, state, mut offered) = (&*self.content.pack, self.start.state(), Vec::new());
        let Some(question) = &opening.script_in(pack, state).opening_question else {
            return vec![Opening { target: None, ..opening }];
        };
        let scene = opening.scene(state, self.payment.x);
        self.start.query(self.content).offer(&scene, question, &mut offered);
        let targets: Vec<_> = offered.iter().map(|choice| choice.thing()?.entity()).collect();
        if targets.is_empty() || targets.contains(&opening.target) {
            return vec![opening];
        }
        targets.into_iter().map(|target| Opening { target, ..opening }).collect()
    }

    /// One run, or several if it is uncertain. It is `None` once the runs or the work are used up.
    fn sample(&mut self, opening: Opening, turnings: &[Turning]) -> Option<Vec<Observer>> {
        let mut observers = vec![self.run(opening, turnings, 0, None)?];
        for seed in (1..SEEDS).take(if observers[0].is_uncertain { usize::MAX } else { 0 }) {
            observers.push(self.run(opening, turnings, seed, None)?);
        }
        // Undoing a shield changes what follows, so each amount that met one is run again by itself.
        for (seed, observer) in (0..).zip(&mut observers) {
            for (index, sighting) in observer.sightings.iter_mut().enumerate().filter(|(_, it)| it.is_shielded) {
                let again = self.run(opening, turnings, seed, Some(index));
                let unshielded = again.as_ref().and_then(|again| again.sightings.get(index));
                (sighting.sent, sighting.received) = unshielded.map_or((None, None), |it| (it.sent, it.received));
            }
        }
        Some(observers)
    }

    fn run(
        &mut self,
        opening: Opening,
        turnings: &[Turning],
        seed: u64,
        unshielded: Option<usize>,
    ) -> Option<Observer> {
        self.runs_left = self.runs_left.checked_sub(1).filter(|_| self.work_left > 0)?;
        let (pack, viewer) = (&*self.content.pack, self.viewer);
        let mut ledger = self.start.ledger.clone();
        // Where hidden cards really lie must not show through.
        ledger.imagine(pack, seed, |state, card| state.shows(pack, card, viewer));
        let (mut m, mut answers) = (Machine::new(ledger), Generator::new(!seed));
        m.begin(pack, Some(viewer));
        (m.stepping, m.observer) = (true, Some(Box::new(Observer::new(turnings.to_vec(), unshielded))));
        while let Err(Pause::Fired | Pause::Changed | Pause::Asks) =
            play(&mut m, self.content, &opening, &self.payment, None)
        {
            m.shown = m.ledger.journal().len();
            if let Some(picks) = m.question().map(|question| question.sample(|count| answers.below(count))) {
                m.answer(&picks);
                m.observer.iter_mut().for_each(|observer| observer.doubt());
            } else if m.observer.as_ref().is_some_and(|observer| observer.has_seen_enough()) {
                break;
            }
        }
        self.work_left -= m.work_done() + (m.state().entities.len() + m.state().cards.len()) as i64;
        m.observer.map(|observer| *observer)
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
