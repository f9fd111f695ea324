//! Lets the fuzzer see into a game's own Rust, whose panics the engine catches and whose loops it cannot stop.

use std::cell::RefCell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::CommandError;
use crate::engine::base::Fraction;
use crate::engine::state::{ChangeKind, Ledger, Thing};

/// A call of a handler, a value or a selector: its name, and the numbers that it is given.
pub(crate) type OwnCall = (String, Vec<Fraction>);

/// What one thread does with a game's own Rust.
#[derive(Clone, Default)]
pub(crate) struct Watch(Arc<Mutex<Seen>>);

#[derive(Default)]
pub(crate) struct Seen {
    /// The calls that have begun and not returned, the innermost last, and how many have ever begun.
    pub running: Vec<OwnCall>,
    pub begun: u64,
    /// The first thing that has gone wrong.
    pub finding: Option<String>,
    /// Calls that are taken never to return, and so are not made.
    pub endless: Vec<OwnCall>,
    /// Nor is any other call of those names.
    pub takes_no_risk: bool,
}

thread_local!(static WATCH: RefCell<Option<Watch>> = const { RefCell::new(None) });

impl Watch {
    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The one that this thread is under, if any.
    pub fn of_thread() -> Option<Self> {
        WATCH.with_borrow(Clone::clone)
    }

    /// Watches this thread meanwhile. The work must not panic.
    pub fn over<T>(&self, work: impl FnOnce() -> T) -> T {
        let (outer, done) = (WATCH.replace(Some(self.clone())), work());
        WATCH.set(outer);
        done
    }
}

pub(crate) fn never_returns(name: &str) -> String {
    format!("{name} never ends: one call of it does not return")
}

/// A call that is running.
pub(super) struct Entered(Watch);

impl Drop for Entered {
    fn drop(&mut self) {
        self.0.seen().running.pop();
    }
}

pub(super) fn enter<'a>(
    name: &impl Fn() -> &'a str,
    numbers: impl FnOnce() -> Vec<Fraction>,
) -> Result<Option<Entered>, CommandError> {
    let Some(watch) = Watch::of_thread() else { return Ok(None) };
    let (call, mut seen) = ((name().to_owned(), numbers()), watch.seen());
    let is_endless = seen.endless.contains(&call);
    if is_endless {
        seen.finding.get_or_insert_with(|| never_returns(name()));
    }
    if is_endless || seen.takes_no_risk && seen.endless.iter().any(|(other, _)| other == name()) {
        return Err(CommandError::new("endless", ""));
    }
    seen.running.push(call);
    seen.begun += 1;
    drop(seen);
    Ok(Some(Entered(watch)))
}

pub(super) fn report(finding: impl FnOnce() -> String) {
    if let Some(watch) = Watch::of_thread() {
        watch.seen().finding.get_or_insert_with(finding);
    }
}

/// A handler has passed a limit after that many calls. It may have been counting up to an amount or a counter, unless
/// those are all far smaller. A counter that has grown may be its own doing.
#[cold]
pub(super) fn passed_limit(name: &str, calls: u32, amounts: Vec<Fraction>, ledger: &Ledger) {
    const FAR: i64 = 20;
    if Watch::of_thread().is_none() || i64::from(calls) <= FAR * FAR {
        return;
    }
    let grown = ledger.journal().iter().filter_map(|change| match *change.kind() {
        ChangeKind::Counter { holder, counter, old, new, .. } if old != 0 && new.abs_diff(0) > old.abs_diff(0) => {
            Some((holder, counter))
        }
        _ => None,
    });
    let (grown, state) = (grown.collect::<std::collections::BTreeSet<_>>(), ledger.state());
    let holders = state.entities().map(|(id, _)| Thing::from(id)).chain(state.cards().map(|(id, _)| id.into()));
    let held = holders.flat_map(|holder| state.counters(holder).held().map(move |it| (holder, it.counter, it.value)));
    let counters = held.filter(|&(holder, counter, _)| !grown.contains(&(holder, counter))).map(|(.., value)| value);
    let health = state.entities().map(|(_, entity)| entity.max_health());
    let mut numbers = amounts.into_iter().map(Fraction::floor).chain(counters).chain(health);
    if numbers.all(|number| i64::from(number).abs() * FAR < calls.into()) {
        report(|| format!("{name} never ends: its handler returns `Next::Call` until a limit is passed"));
    }
}
