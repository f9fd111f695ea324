//! Counts steps and work, and says who was looping when a limit is passed.

use std::fmt;

use super::{Machine, Pausable, Pause};
use crate::engine::base::limits;
use crate::engine::base::name::quoted;
use crate::engine::executor::CommandError;
use crate::engine::model::{Content, Origin, Pack, Script};
use crate::engine::phrase::{self, Catalogue};
use crate::engine::state::Cause;

/// A limit that an action passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
// As wide as a result, so that one or the other comes back in two registers.
#[cfg_attr(not(doc), repr(u32))]
pub enum Limit {
    /// The pack's `StepLimit`, for one turn of one action.
    Steps,
    /// How deep triggers nest.
    Triggers,
    /// How deep modifiers and costs read one another.
    Modifiers,
    /// The work or the changes of one action, over all its turns.
    Work,
    /// The entities of a game.
    Entities,
    /// The cards of a game.
    Cards,
    /// The grants, the waiting DELAYs and the [facts](crate::state::Fact) of a game.
    Kept,
    /// The triggers and modifiers that a game has attached at once.
    Listeners,
    /// The size and the depth of a game's own [data](crate::GameState::data).
    Data,
}

/// Steps are handed out in batches, so that a step costs one subtraction and the other limits are still seen to.
const BATCH: i64 = 1 << 14;
/// The scripts that start within this many steps of the limit are taken to be the loop.
const LAST_STEPS: i64 = 2000;
const MOST_NAMED: usize = 8;
/// A panic in WebAssembly cannot be caught: it drops the Rust stack, and yet the host can call again.
const TRAPS: bool = cfg!(all(target_family = "wasm", panic = "abort"));

#[derive(Clone, Debug, Default)]
pub(super) struct Meter {
    /// The steps left in the batch at hand.
    batch: i64,
    /// The steps left in this turn beyond those.
    reserve: i64,
    /// The work left, with that of the batch at hand taken off already.
    work: i64,
    /// The scripts that have started close to the step limit.
    latest: Vec<Origin>,
    /// Once a limit is passed: the scripts that were running, innermost first, each with its statement.
    running: Vec<(Origin, Option<String>)>,
    /// What has ended the action in place of a limit. It is kept until the action is rolled back.
    failure: Option<CommandError>,
    /// Whether an action or an edit is on the Rust stack. It is kept only where panics are [`TRAPS`].
    is_inside: bool,
}

impl Meter {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin(&mut self, pack: &Pack) {
        (self.batch, self.work) = (0, limits::WORK);
        self.start_turn(pack);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn start_turn(&mut self, pack: &Pack) {
        let steps = i64::from(pack.settings.step_limit);
        let batch = steps.min(BATCH);
        self.work += self.batch - batch;
        (self.batch, self.reserve) = (batch, steps - batch);
        self.latest.clear();
    }

    pub fn forget_failure(&mut self) {
        (self.failure, self.is_inside) = (None, false);
    }

    /// The steps and the work.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn left(&self) -> (i64, i64) {
        (self.batch + self.reserve, self.work)
    }

    /// Counts work where the action cannot stop. The next [check](Machine::work) will see it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn add_work(&mut self, amount: usize) {
        self.work -= amount as i64;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_start(&mut self, origin: &Origin) {
        if self.batch + self.reserve < LAST_STEPS {
            self.note_latest(*origin);
        }
    }

    #[cold]
    fn note_latest(&mut self, origin: Origin) {
        if self.latest.len() < MOST_NAMED && !self.latest.contains(&origin) {
            self.latest.push(origin);
        }
    }

    pub fn note_running(&mut self, script: &Script, cause: &Cause) {
        // The end of a loop or a scope counts as part of the statement after it, if there is one.
        let statement = cause.statement().map(|statement| statement.min(script.statements.len().saturating_sub(1)));
        self.running.push((cause.origin, statement.and_then(|it| script.statement_text(it as u32)).map(quoted)));
    }
}

impl Machine {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn step(&mut self) -> Pausable {
        self.steps(1)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn steps(&mut self, count: i64) -> Pausable {
        self.meter.batch -= count;
        if self.meter.batch < 0 { self.next_batch() } else { Ok(()) }
    }

    #[cold]
    fn next_batch(&mut self) -> Pausable {
        let meter = &mut self.meter;
        let batch = meter.reserve.min(BATCH - meter.batch);
        (meter.batch, meter.reserve, meter.work) = (meter.batch + batch, meter.reserve - batch, meter.work - batch);
        if meter.batch < 0 { Err(Pause::OverLimit(Limit::Steps)) } else { self.work(0) }
    }

    /// Counts work that is no step, such as looking through a long list, and checks the action's limits.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn work(&mut self, amount: usize) -> Pausable {
        self.meter.add_work(amount);
        let is_within = self.meter.work >= self.ledger.work() && self.ledger.written() <= limits::CHANGES;
        if is_within { Ok(()) } else { Err(Pause::OverLimit(Limit::Work)) }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn check_limits(&mut self) -> Pausable {
        self.work(0)
    }

    /// Counts work where the action cannot stop.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn add_work(&mut self, amount: usize) {
        self.meter.add_work(amount);
    }

    /// The work of the action so far.
    pub(crate) fn work_done(&self) -> i64 {
        limits::WORK - self.meter.work - self.meter.batch + self.ledger.work()
    }

    /// Makes sure of room for delays, grants or facts. They outlast their action, so its limits do not bound them.
    pub(crate) fn check_room_to_keep(&mut self, size: usize) -> Pausable {
        let has_room = size == 0 && self.state().facts.is_empty()
            || size.saturating_add(self.ledger.summary().kept + self.state().facts.len()) <= limits::KEPT;
        if has_room { self.work(size) } else { Err(Pause::OverLimit(Limit::Kept)) }
    }

    /// Comes after anything has attached its triggers and modifiers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn check_listeners(&self) -> Pausable {
        if self.ledger.listeners().are_too_many() { Err(Pause::OverLimit(Limit::Listeners)) } else { Ok(()) }
    }

    /// The step limit starts afresh. Nothing is running or queued, so no group is in use.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn start_turn(&mut self, pack: &Pack) -> Pausable {
        self.meter.start_turn(pack);
        self.forget_groups();
        self.work(1)
    }

    /// Ends the action as a limit does, so that no activity has another kind of pause to look out for.
    #[cold]
    pub(crate) fn fail(&mut self, error: CommandError) -> Pause {
        self.meter.failure = Some(error);
        Pause::OverLimit(Limit::Steps)
    }

    /// Why the action has ended, unless it has really passed a limit.
    pub fn take_failure(&mut self) -> Option<CommandError> {
        self.meter.failure.take()
    }

    /// Comes before an action or an edit goes on. One that was cut short cannot.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn enter_action(&mut self) -> Pausable {
        if TRAPS && std::mem::replace(&mut self.meter.is_inside, true) {
            return Err(self.fail(CommandError::new("panic", "a panic has cut the action short")));
        }
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn leave_action(&mut self) {
        if TRAPS {
            self.meter.is_inside = false;
        }
    }

    /// Whether a panic has left an action or an edit half done, so that all it can be is rolled back.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_cut_short(&self) -> bool {
        TRAPS && self.meter.is_inside
    }

    /// Each handler that a pause passes through says its name here, the innermost first. Gives whether it is a failure.
    #[cold]
    pub(crate) fn blame(&mut self, command: &str) -> bool {
        self.meter.failure = self.take_failure().map(|error| error.by(command));
        self.meter.failure.is_some()
    }

    /// The scripts that were running when a limit was passed, innermost first, and those that ran just before.
    pub fn looping_scripts(&mut self, content: &Content) -> Vec<String> {
        let (mut origins, mut named) = (Vec::new(), Vec::new());
        let latest = self.meter.latest.iter().map(|&origin| (origin, None));
        for (origin, statement) in self.meter.running.drain(..).chain(latest) {
            if !origins.contains(&origin) && named.len() < MOST_NAMED {
                origins.push(origin);
                named.push(content.origin_name(origin) + &statement.map(|it| format!(" at {it}")).unwrap_or_default());
            }
        }
        named
    }
}

impl Limit {
    pub(crate) fn words(self, catalogue: &Catalogue) -> String {
        let (id, most) = match self {
            Self::Steps => ("limit-steps", 0),
            Self::Triggers => ("limit-triggers", limits::DEPTH),
            Self::Modifiers => ("limit-modifiers", limits::DEPTH),
            Self::Work => ("limit-work", 0),
            Self::Entities => ("limit-entities", limits::ENTITIES),
            Self::Cards => ("limit-cards", limits::CARDS),
            Self::Listeners => ("limit-listeners", limits::LISTENERS),
            Self::Kept => ("limit-kept", limits::KEPT),
            Self::Data => ("limit-data", limits::DATA_BYTES >> 20),
        };
        catalogue.line(id, &[("most", &most.to_string())])
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(phrase::english()))
    }
}
