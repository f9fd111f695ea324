//! Counts steps and work, and says who was looping when a limit is passed.

use std::fmt;

use super::{Flow, Machine, Pause};
use crate::engine::base::limits;
use crate::engine::base::name::quoted;
use crate::engine::model::{Content, Origin, Pack};

/// A limit that an action passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    /// The grants and the waiting DELAYs of a game.
    Kept,
}

/// Steps are handed out in rations, so that a step costs one subtraction and the other limits are still seen to.
const RATION: i64 = 1 << 14;
/// The scripts that start within this many steps of the limit are taken to be the loop.
const LAST_STEPS: i64 = 2000;
const MOST_NAMED: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Meter {
    pub ration: i64,
    /// The steps left beyond the ration.
    reserve: i64,
    /// What the rations have not yet been taken from.
    work: i64,
    suspects: Vec<Origin>,
}

impl Meter {
    #[inline]
    pub fn begin(&mut self, pack: &Pack) {
        (self.ration, self.work) = (0, limits::WORK);
        self.start_turn(pack);
    }

    #[inline]
    fn start_turn(&mut self, pack: &Pack) {
        let steps = i64::from(pack.settings.step_limit);
        let ration = steps.min(RATION);
        self.work += self.ration - ration;
        (self.ration, self.reserve) = (ration, steps - ration);
        self.suspects.clear();
    }

    #[inline]
    pub fn left(&self) -> (i64, i64) {
        (self.ration + self.reserve, self.work)
    }

    #[inline]
    pub fn work(&mut self, amount: usize) {
        self.work -= amount as i64;
    }

    #[inline]
    pub fn note_start(&mut self, origin: Origin) {
        if self.ration + self.reserve < LAST_STEPS {
            self.suspect(origin);
        }
    }

    #[cold]
    fn suspect(&mut self, origin: Origin) {
        if self.suspects.len() < MOST_NAMED && !self.suspects.contains(&origin) {
            self.suspects.push(origin);
        }
    }
}

impl Machine {
    #[inline]
    pub(super) fn step(&mut self) -> Flow {
        self.steps(1)
    }

    #[inline]
    pub(super) fn steps(&mut self, count: i64) -> Flow {
        self.meter.ration -= count;
        if self.meter.ration < 0 { self.next_ration() } else { Ok(()) }
    }

    #[cold]
    fn next_ration(&mut self) -> Flow {
        let meter = &mut self.meter;
        let ration = meter.reserve.min(RATION - meter.ration);
        (meter.ration, meter.reserve, meter.work) =
            (meter.ration + ration, meter.reserve - ration, meter.work - ration);
        if meter.ration < 0 { Err(Pause::Passed(Limit::Steps)) } else { self.work(0) }
    }

    /// Counts work that is no step, such as looking through a long list.
    #[inline]
    pub(super) fn work(&mut self, amount: usize) -> Flow {
        self.meter.work(amount);
        if self.meter.work < 0 || self.journal.len() > limits::CHANGES {
            Err(Pause::Passed(Limit::Work))
        } else {
            Ok(())
        }
    }

    /// Makes sure of room for delays or grants. They outlast their action, so its limits alone would not bound them.
    pub(super) fn keep(&mut self, size: usize) -> Flow {
        if size > limits::KEPT.saturating_sub(self.listeners.kept) {
            Err(Pause::Passed(Limit::Kept))
        } else {
            self.work(size)
        }
    }

    /// The step limit starts afresh. Nothing is running or queued, so no group is in use.
    pub(super) fn start_afresh(&mut self, pack: &Pack) -> Flow {
        self.meter.start_turn(pack);
        self.members.clear();
        self.tags.clear();
        self.work(1)
    }

    /// The scripts that were running when a limit was passed, innermost first, and those that ran just before.
    pub fn looping_scripts(&self, content: &Content) -> Vec<String> {
        let mut origins = vec![Origin::Game];
        let mut named = Vec::new();
        let running = [&self.run].into_iter().chain(self.outer_runs.iter().rev());
        let running = running.map(|run| {
            // The end of a loop or a scope counts as part of the statement after it, if there is one.
            let script = run.script.get(&content.pack);
            let statement =
                run.cause.statement().map(|statement| statement.min(script.statements.len().saturating_sub(1)));
            (run.cause.origin, statement.and_then(|statement| script.statement_text(statement as u32)))
        });
        for (origin, statement) in running.chain(self.meter.suspects.iter().map(|&origin| (origin, None))) {
            if !origins.contains(&origin) && named.len() < MOST_NAMED {
                origins.push(origin);
                let at = statement.map(|statement| format!(" at {}", quoted(statement))).unwrap_or_default();
                named.push(content.origin_name(origin) + &at);
            }
        }
        named
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Steps => write!(f, "the action took more steps than `StepLimit` allows"),
            Self::Triggers => write!(f, "triggers nested more than {} deep", limits::DEPTH),
            Self::Modifiers => write!(f, "modifiers and costs read one another more than {} deep", limits::DEPTH),
            Self::Work => write!(f, "the action did more work than any one action may"),
            Self::Entities => write!(f, "a game has at most {} entities", limits::ENTITIES),
            Self::Cards => write!(f, "a game has at most {} cards", limits::CARDS),
            Self::Kept => {
                write!(f, "a game keeps at most {} grants, DELAYs and things that those remember", limits::KEPT)
            }
        }
    }
}
