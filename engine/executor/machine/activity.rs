//! How anything that the executor does can pause, and go on later.
//!
//! An *activity*, such as a play, a window or a draw, is a small value that holds its arguments and the stage that it
//! has reached. It runs on the Rust stack, and calls other activities as plain functions. A pause comes back through
//! them all as an `Err`, and on its way each parks itself as a [`Frame`]. So a paused game is plain data, and one that
//! never pauses pays next to nothing for being able to.
//!
//! To go on, the outermost activity is called again, takes its frame back, and runs the stage that it was in from the
//! start. That makes the same call as before, which takes back the next frame, and so on inwards.
//!
//! So there is one rule for a stage: **it makes at most one call that can pause, and must reach that call again with
//! no other effect.** What changes the game or counts a step goes after the call, or in a stage of its own. Whether
//! the call is made must not hang on the state, which triggers may have changed since. An effect may come first if the
//! activity records that it is done, as `Adjust::made` does, or if `is_resuming` skips it. A question parks no frame,
//! so `is_resuming` is false when what asked is run again.

use super::firing::Firing;
use super::hearing::Hearing;
use super::lasting::ForTheRun;
use super::trigger::Trigger;
use super::window::ParkedWindow;
use super::{Limit, Machine, Run};
use crate::engine::executor::command::{Handling, Op, Operation};
use crate::engine::executor::rules::{Deaths, Granting, ParkedPay, ParkedPlay, Settling};
use crate::engine::model::{BorrowedScript, Content, Pack};

/// Why the activities stopped before they were done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// The host is stepping, and a statement has fired.
    Fired,
    /// The host is stepping, and something else has changed.
    Changed,
    Asks,
    /// The action will not go on, but be taken back.
    OverLimit(Limit),
}

/// A result, or why there is none yet.
pub(crate) type Pausable<T = ()> = Result<T, Pause>;

/// What can be parked.
pub(crate) trait Activity: Into<Frame> + TryFrom<Frame> {}

macro_rules! activities {
    ($($name:ident),*) => {
        #[derive(Clone, Debug)]
        pub(crate) enum Frame {
            $($name($name),)*
        }

        $(
            impl Activity for $name {}

            impl From<$name> for Frame {
                fn from(activity: $name) -> Self {
                    Self::$name(activity)
                }
            }

            impl TryFrom<Frame> for $name {
                type Error = ();

                fn try_from(frame: Frame) -> Result<Self, ()> {
                    if let Frame::$name(activity) = frame { Ok(activity) } else { Err(()) }
                }
            }
        )*
    };
}

// Every operation is parked as an `Op`, so a new one needs no entry here.
activities!(
    ParkedPlay,
    Granting,
    Firing,
    Handling,
    Op,
    ParkedWindow,
    Trigger,
    Deaths,
    Settling,
    Hearing,
    ForTheRun,
    ParkedPay
);

impl Machine {
    /// Whether the activities are being called again, on the way in to the one that paused.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn is_resuming(&self) -> bool {
        !self.stacks.frames.is_empty()
    }

    /// Runs an activity: the one that was parked here, or else a `fresh` one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn perform<A: Activity, T>(
        &mut self,
        fresh: impl FnOnce(&mut Self) -> Pausable<A>,
        advance: impl FnOnce(&mut Self, &mut A) -> Pausable<T>,
    ) -> Pausable<T> {
        let mut activity = if self.is_resuming() { self.unpark() } else { fresh(self)? };
        advance(self, &mut activity).or_else(|pause| self.park_for(pause, activity))
    }

    /// Runs an operation, if it is possible, and gives its result. While the machine is resuming, it goes on with
    /// the one that was parked instead.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn operate(&mut self, content: &Content, run: &mut Run, operation: impl Operation) -> Pausable<i32> {
        if self.is_resuming() { self.resume_operation(content, run) } else { self.start(content, run, operation) }
    }

    /// The same, where the machine is known not to be resuming.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn start(&mut self, content: &Content, run: &mut Run, mut operation: impl Operation) -> Pausable<i32> {
        if !operation.is_possible(&content.pack, self.state()) {
            return Ok(0);
        } else if self.is_recording() {
            return self.start_recorded(content, run, operation.into());
        }
        match operation.advance(self, content, run) {
            Ok(result) => Ok(result),
            Err(pause) => self.park_for::<Op, _>(pause, operation.into()),
        }
    }

    #[cold]
    pub(crate) fn resume_operation(&mut self, content: &Content, run: &mut Run) -> Pausable<i32> {
        let operation = self.unpark();
        self.go_on_with(content, run, operation)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn go_on_with(&mut self, content: &Content, run: &mut Run, mut operation: Op) -> Pausable<i32> {
        let result = operation.advance(self, content, run).or_else(|pause| self.park_for(pause, operation))?;
        self.record_impact(None, result);
        Ok(result)
    }

    /// Parks an activity, and passes the pause on.
    #[cold]
    #[inline(never)]
    pub(crate) fn park_for<A: Activity, T>(&mut self, pause: Pause, activity: A) -> Pausable<T> {
        self.stacks.frames.push(activity.into());
        Err(pause)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn unpark<A: Activity>(&mut self) -> A {
        let parked = self.stacks.frames.pop().and_then(|frame| frame.try_into().ok());
        parked.expect("a stage makes the same call when it goes on as when it paused")
    }

    /// Each run that a pause passes through tells of itself here, the innermost first, while its script is at hand.
    #[cold]
    pub(crate) fn note_pause(&mut self, pack: &Pack, pause: Pause, script: BorrowedScript<'_>, run: &Run) {
        match pause {
            Pause::Fired => self.describe_token(pack, script.script, run),
            Pause::Asks => self.asking.note_script(script, run),
            Pause::OverLimit(_) => self.meter.note_running(script.script, &run.agent.cause),
            Pause::Changed => {}
        }
    }
}
