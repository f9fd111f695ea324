//! Whom each statement of an intent reaches, and how often, by the runs that give its live amounts.

use std::collections::BTreeMap;

use super::observer::Turning;
use super::{DryRuns, LiveAmounts, Observer, Start};
use crate::engine::executor::rules::{Opening, Playing};
use crate::engine::model::{Act, Script};
use crate::engine::state::{EntityId, Thing};

/// By node. Only commands with amounts have recipients.
pub(crate) type Reaches = BTreeMap<u32, Reach>;

/// Each is `None` unless all the runs that could happen agree on it.
pub(crate) struct Reach {
    pub recipients: Option<Vec<Thing>>,
    /// For each recipient, or if those are not known, in all.
    pub times: Option<u32>,
}

/// What the commands of one run came to, by node.
pub(super) type Tally = BTreeMap<u32, Count>;

#[derive(Default)]
pub(super) struct Count {
    firings: u32,
    recipients: BTreeMap<Thing, u32>,
    is_uncertain: bool,
}

impl DryRuns<'_> {
    /// Those of an entity's next intent, which has that script.
    pub fn intent(&mut self, me: EntityId, script: &Script) -> (LiveAmounts, Reaches) {
        self.tallies = Some(Vec::new());
        let amounts = self.amounts(Opening { what: Playing::Intent, me, target: None }).into_iter().next();
        let (amounts, tallies) = (amounts.unwrap_or_default(), self.tallies.take().filter(|it| !it.is_empty()));
        let reaches = tallies.map(|tallies| agreed(script, &amounts, &tallies)).unwrap_or_default();
        (amounts, reaches)
    }

    /// Adds those of some runs. A death would cut short what the text says is to happen, so it is supposed away.
    pub(super) fn tally(
        &mut self,
        mut tallies: Vec<Tally>,
        start: Start<'_>,
        turnings: &[Turning],
        observers: &[Observer],
    ) -> Option<Vec<Tally>> {
        for observer in observers {
            tallies.push(if observer.taken.iter().any(|it| it.is_a_death()) {
                tally_of(&self.run(start, &[&[Turning::NOBODY_DIES], turnings].concat(), observer.way, None)?)
            } else {
                tally_of(observer)
            });
        }
        Some(tallies)
    }
}

fn tally_of(observer: &Observer) -> Tally {
    let (mut tally, mut first_params) = (Tally::new(), BTreeMap::new());
    for &(node, is_uncertain) in &observer.firings {
        let count = tally.entry(node).or_default();
        (count.firings, count.is_uncertain) = (count.firings + 1, count.is_uncertain || is_uncertain);
    }
    for sighting in &observer.sightings {
        let (_, node, param) = sighting.place;
        if let Some(recipient) = sighting.recipient.filter(|_| *first_params.entry(node).or_insert(param) == param) {
            *tally.entry(node).or_default().recipients.entry(recipient).or_default() += 1;
        }
    }
    tally
}

/// Not every way may have been tried, so what a roll could decide is not known once there has been one.
fn agreed(script: &Script, amounts: &LiveAmounts, tallies: &[Tally]) -> Reaches {
    let (mut reaches, mut aim_may_vary, mut loose_until) = (Reaches::new(), false, 0);
    for (at, node) in (0..).zip(&script.nodes) {
        aim_may_vary |= node.act.may_aim_by_chance();
        let is_loose = match &node.act {
            Act::Repeat(count) => count.constant().is_none() && !amounts.contains_key(&(at, 0)),
            act => matches!(act, Act::While(_) | Act::ForEach(_) | Act::By(_)),
        };
        loose_until = if is_loose { loose_until.max(node.end) } else { loose_until };
        let Act::Call(_) = node.act else { continue };

        let counts = || tallies.iter().map(|tally| tally.get(&at));
        let is_uncertain = counts().flatten().any(|it| it.is_uncertain);
        let aims = counts().flatten().map(|it| it.recipients.keys().copied().collect::<Vec<_>>());
        let recipients = the_same(aims).filter(|_| !(is_uncertain && aim_may_vary));
        let times = |it: &Count| match recipients {
            Some(_) => it.recipients.values().copied().max().unwrap_or(0),
            None => it.firings,
        };
        let times = the_same(counts().map(|it| it.map_or(0, times))).filter(|_| !(is_uncertain && at < loose_until));
        reaches.insert(at, Reach { recipients, times });
    }
    reaches
}

fn the_same<T: PartialEq>(mut all: impl Iterator<Item = T>) -> Option<T> {
    all.next().filter(|first| all.all(|it| it == *first))
}
