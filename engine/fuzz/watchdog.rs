//! Runs cases on a thread of their own, so that a game's own Rust that never returns can be left behind and reported.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::failure::{Failure, catch_panic};
use crate::engine::executor::watch::{OwnCall, Watch, never_returns};

/// How many calls are waited for in vain while a case is shrunk. Each leaves a thread running.
const MOST_ENDLESS: usize = 3;
/// Patience is counted in wakings, so that a machine that stands still does not use it up.
const WAKINGS: u32 = 50;
const STACK_BYTES: usize = 16 << 20;

pub(super) struct Watchdog {
    patience: Duration,
    /// The calls that have not returned. While a case is shrunk, one like them is taken not to either, and is not made.
    endless: RefCell<Vec<OwnCall>>,
    /// Whether the latest case was really left behind.
    has_waited: Cell<bool>,
}

impl Watchdog {
    pub fn new(patience: Duration) -> Self {
        Self { patience, endless: RefCell::default(), has_waited: Cell::new(false) }
    }

    pub fn has_waited(&self) -> bool {
        self.has_waited.get()
    }

    /// Whether any call has not returned. From here on, all are made again.
    pub fn forget(&self) -> bool {
        !self.endless.take().is_empty()
    }

    pub fn run<T: Send + 'static>(
        &self,
        case: impl Fn() -> Result<T, Failure> + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        let (watch, (sender, receiver), endless) = (Watch::default(), mpsc::channel(), self.endless.borrow().clone());
        watch.seen().takes_no_risk = endless.len() >= MOST_ENDLESS;
        watch.seen().endless = endless;
        self.has_waited.set(false);
        let (theirs, case) = (watch.clone(), Arc::new(case));
        let here = case.clone();
        let work = move || drop(sender.send(theirs.over(|| catch_panic(&*case))));
        if thread::Builder::new().stack_size(STACK_BYTES).spawn(work).is_err() {
            // Some platforms have no threads.
            return catch_panic(&*here);
        }
        let (mut begun, mut wakings) = (0, 0);
        loop {
            match receiver.recv_timeout(self.patience / WAKINGS) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => return Err(Failure::new("the case ended without a result")),
                Err(RecvTimeoutError::Timeout) => {}
            }
            let seen = watch.seen();
            wakings = if std::mem::replace(&mut begun, seen.begun) == seen.begun { wakings + 1 } else { 0 };
            if let Some(call) = seen.running.last().filter(|_| wakings >= WAKINGS) {
                self.endless.borrow_mut().push(call.clone());
                self.has_waited.set(true);
                return Err(Failure::new(never_returns(&call.0)));
            }
        }
    }
}
