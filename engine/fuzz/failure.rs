//! What fuzzing found.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use crate::engine::base::Diagnostics;
use crate::engine::executor::panic_message;
use crate::engine::executor::watch::Watch;
use crate::engine::game::PlayError;

/// A broken invariant, and the case that breaks it.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    reason: String,
    case: String,
}

impl Failure {
    pub(super) fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), case: String::new() }
    }

    pub(super) fn in_case(self, case: String) -> Self {
        Self { case, ..self }
    }

    /// What went wrong.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The moves and the game that it went wrong with, as text. It is empty where the caller gave them.
    pub fn case(&self) -> &str {
        &self.case
    }
}

pub(super) fn ensure(holds: bool, otherwise: &str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::new(otherwise)) }
}

/// What the game's own Rust has done wrong comes first, since all else may follow from it.
pub(super) fn catch_panic<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let watch = Watch::of_thread().unwrap_or_default();
    let done = watch.over(|| panic::catch_unwind(AssertUnwindSafe(work)));
    let finding = watch.seen().finding.clone();
    match (finding, done) {
        (Some(finding), _) => Err(Failure::new(finding)),
        (None, Ok(result)) => result,
        (None, Err(panic)) => Err(Failure::new(format!("something panicked: {}", panic_message(&*panic)))),
    }
}

impl From<PlayError> for Failure {
    fn from(error: PlayError) -> Self {
        Self::new(format!("the game refused: {error}"))
    }
}

impl From<Diagnostics> for Failure {
    fn from(mistakes: Diagnostics) -> Self {
        Self::new(mistakes.to_string())
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.reason, if self.case.is_empty() { "" } else { "\nin " }, self.case)
    }
}

/// Like `Display`, so that `unwrap` shows the case readably.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
