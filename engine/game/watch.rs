//! What a game keeps up for its views: the cards' handles, and what it takes to look one step back.
//!
//! Nobody can tell that handles have lasted before having seen one. So this starts at the first look, and a game that
//! nobody looks at pays for one empty pointer.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::Game;
use crate::engine::state::{Change, EntityId, Handles, Remembered};

pub(super) type Watched = OnceLock<Arc<Watch>>;

#[derive(Debug)]
pub(super) struct Watch {
    handles: Handles,
    /// Before the latest changes, and after.
    memory: [Remembered; 2],
    /// An imagined game inherits one, and drops it unless it is looked at before it changes.
    is_wanted: AtomicBool,
}

impl Clone for Watch {
    fn clone(&self) -> Self {
        let is_wanted = self.is_wanted.load(Ordering::Relaxed).into();
        Self { handles: self.handles.clone(), memory: self.memory.clone(), is_wanted }
    }
}

impl Game {
    fn watch(&self) -> &Watch {
        let watch = self.watched.get_or_init(|| self.new_watch(Handles::default(), true));
        watch.is_wanted.store(true, Ordering::Relaxed);
        watch
    }

    fn new_watch(&self, handles: Handles, is_wanted: bool) -> Arc<Watch> {
        let ledger = &self.machine.ledger;
        Arc::new(Watch {
            handles: handles.fitted(&self.content.pack, self.state(), self.changes(), self.step_start),
            memory: [ledger.memory_before().clone(), ledger.memory().clone()],
            is_wanted: is_wanted.into(),
        })
    }

    /// They are kept up from now on.
    pub(crate) fn handles(&self) -> &Handles {
        &self.watch().handles
    }

    /// If they are being kept up.
    pub(crate) fn kept_handles(&self) -> Option<&Handles> {
        self.watched.get().filter(|it| it.is_wanted.load(Ordering::Relaxed)).map(|it| &it.handles)
    }

    /// Goes on with those of a save, as far as they fit.
    pub(crate) fn keep_handles(&mut self, handles: Handles) {
        self.watched = self.new_watch(handles, true).into();
    }

    /// Gives an imagined game the handles that its viewer has in the real one.
    pub(super) fn inherit_handles(&mut self, real: &Self, viewer: EntityId) {
        if let Some(watch) = real.watched.get() {
            let keeper = real.state().entity(viewer).map(|_| real.state().keeper(viewer));
            self.watched = self.new_watch(watch.handles.known_to(keeper), false).into();
        }
    }

    /// Where in the journal [`Game::changes`] starts, which is how [`Handles`] counts. With none, it is past all.
    pub(crate) fn first_change(&self) -> usize {
        if self.changes().is_empty() { usize::MAX } else { self.step_start }
    }

    /// Comes after [`Game::changes`] has become new ones.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn keep_watch(&mut self) {
        if self.watched.get_mut().is_some() {
            self.follow_changes();
        }
    }

    /// Does something that sets them more than once.
    #[cold]
    pub(super) fn watch_after<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let (watched, done) = (std::mem::take(&mut self.watched), act(self));
        self.watched = watched;
        self.keep_watch();
        done
    }

    #[cold]
    #[inline(never)]
    fn follow_changes(&mut self) {
        let (ledger, first) = (&self.machine.ledger, self.step_start);
        let changes = &ledger.journal()[first..self.machine.shown];
        let Some(watch) = self.watched.get_mut().filter(|_| !changes.is_empty()) else { return };
        if !watch.is_wanted.load(Ordering::Relaxed) {
            return self.watched = Watched::new();
        }
        let Watch { handles, memory, .. } = Arc::make_mut(watch);
        handles.follow(&self.content.pack, ledger.state(), changes, first);
        memory[0] = std::mem::replace(&mut memory[1], ledger.memory().clone());
    }

    /// An idle copy, as the game was after its latest changes or else before them. It is all that a view is worked out
    /// from, so that a view changes only along with a change.
    pub(crate) fn at_rest(&self, is_before: bool) -> Self {
        let is_before = is_before && !self.changes().is_empty();
        // `Start` shuffles before its first step.
        let kept = if is_before { self.step_start } else { self.machine.shown };
        let undone = self.machine.ledger.journal()[kept..].iter().rev().map(Change::inverse).collect();
        let mut ledger = self.machine.ledger.clone();
        ledger.replay(&self.content.pack, undone, self.watch().memory[usize::from(!is_before)].clone());
        ledger.begin(None);
        ledger.checked_deaths(true);
        ledger.checked_sides(true);
        Self::of(&self.content, ledger)
    }
}
