//! Holds a preview against what has then happened, for the fuzzer.

use std::collections::{BTreeMap, BTreeSet};

use super::common::gist;
use super::{Preview, Stop, Untold};
use crate::engine::base::CounterId;
use crate::engine::state::{Change, ChangeKind, GameState};

impl Preview {
    /// Says how it was wrong, if the action made those changes to that state.
    pub(crate) fn fault(&self, start: &GameState, happened: &[Change]) -> Option<String> {
        // A preview notes nothing for the generator, or for the run.
        let real =
            happened.iter().filter(|it| !matches!(it.kind, ChangeKind::Generator { .. } | ChangeKind::Kept { .. }));
        let (told, mut rest) = (self.delta().changes(), real.clone());
        if self.stop() == Stop::Finished {
            let alike = real.clone().zip(told).take_while(|(it, told)| it == told).count();
            let (it, told) = (real.clone().nth(alike), told.get(alike));
            return (it != told).then(|| format!("it is finished, with {told:?} in place of {it:?}"));
        } else if let Some(missing) = told.iter().find(|told| !rest.any(|it| gist(it) == gist(told))) {
            return Some(format!("{missing:?} did not happen"));
        }
        // One that stops short must have been right at some moment, which is soon after its last change as a rule.
        const MOST_TRIED: usize = 200;
        let tried = if self.stops_short() { rest.count() } else { 0 };
        let (mut state, mut real) = (start.clone(), real.clone());
        let before = real.clone().count() - tried;
        let mut changes = happened.iter();
        let mut go_on = |state: &mut GameState| {
            let next = real.next()?;
            changes.by_ref().find(|it| state.apply(it).is_none() || std::ptr::eq(*it, next)).map(drop)
        };
        (0..before).for_each(|_| _ = go_on(&mut state));
        let fault = self.fault_in(&state)?;
        let is_right_later =
            tried > MOST_TRIED || (0..tried).any(|_| go_on(&mut state).is_some() && self.fault_in(&state).is_none());
        (!is_right_later).then_some(fault)
    }

    /// How a state differs from its own in more than it leaves untold.
    fn fault_in(&self, real: &GameState) -> Option<String> {
        let ranges: BTreeMap<_, _> = (self.untold().iter())
            .map(|&untold| match untold {
                Untold::Counter { entity, counter, least, most } => (Untold::counter(entity, counter), least..=most),
                Untold::Zone { owner, zone, least, most } => (Untold::zone((owner, zone)), least..=most),
                Untold::Life(_) | Untold::Intent(_) | Untold::Outcome | Untold::Other => (untold, 0..=0),
            })
            .collect();
        let (own, mut faults) = (self.state(), Vec::new());
        let mut hold = |what, number, is_as_told: bool| {
            faults.extend((!ranges.get(&what).map_or(is_as_told, |range| range.contains(&number))).then_some(what));
        };
        hold(Untold::Outcome, 0, own.outcome == real.outcome);
        hold(Untold::Other, 0, (own.turn, own.entities.len()) == (real.turn, real.entities.len()));
        for ((id, told), (_, it)) in own.entities().zip(real.entities()) {
            hold(Untold::Life(id), 0, told.is_alive() == it.is_alive());
            hold(Untold::Intent(id), 0, told.intent() == it.intent());
            let counters = told.counters().chain(it.counters()).map(|(counter, _)| counter);
            for counter in counters.chain([CounterId::HEALTH, CounterId::MAX_HEALTH]) {
                let value = real.stored(id, counter);
                hold(Untold::counter(id, counter), value, value == own.stored(id, counter));
            }
            for zone in own.zones(id).chain(real.zones(id)).map(|(zone, _)| zone).collect::<BTreeSet<_>>() {
                let (told, cards) = (own.zone(id, zone), real.zone(id, zone));
                let are_alike = || {
                    cards.iter().all(|&card| {
                        own[card].kind() == real[card].kind() && own[card].counters().eq(real[card].counters())
                    })
                };
                hold(Untold::zone((id, zone)), cards.len() as i32, told == cards && are_alike());
            }
        }
        (!faults.is_empty()).then(|| format!("it is wrong about {faults:?}"))
    }
}
