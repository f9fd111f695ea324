//! Undo and redo of whole actions.

use std::collections::VecDeque;

use super::{Action, Game, PlayError};
use crate::engine::base::{clone_reusing, limits};
use crate::engine::state::{Change, GameStateDelta, Remembered, Secrets};

#[derive(Debug, Default)]
pub(super) struct History {
    most: usize,
    done: VecDeque<Entry>,
    undone: VecDeque<Entry>,
    /// Of all those entries.
    bytes: usize,
}

clone_reusing!(History { most, done, undone, bytes });

impl History {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_kept(&self) -> bool {
        self.most > 0
    }

    /// Drops the entries that are furthest away, until the rest are within the bounds. The last may be of any size.
    fn trim(&mut self) {
        loop {
            let count = self.done.len() + self.undone.len();
            if count <= self.most && (count <= 1 || self.bytes <= limits::HISTORY_BYTES) {
                return;
            }
            let dropped = self.undone.pop_front().or_else(|| self.done.pop_front());
            self.bytes -= dropped.map_or(0, |entry| entry.bytes);
        }
    }
}

#[derive(Clone, Debug)]
struct Entry {
    delta: GameStateDelta,
    secrets: Secrets,
    /// Before it, and after.
    memory: [Remembered; 2],
    bytes: usize,
}

impl Game {
    /// Keeps that many of the latest actions and edits for [`Game::undo`], as far as they fit in 64 MiB. A new or
    /// loaded game keeps none, which costs nothing.
    pub fn keep_history(&mut self, actions: usize) {
        self.history.most = actions;
        self.history.trim();
    }

    /// How many actions and edits can be undone.
    pub fn undoable(&self) -> usize {
        self.history.done.len()
    }

    /// How many can be redone.
    pub fn redoable(&self) -> usize {
        self.history.undone.len()
    }

    /// Takes back the latest action or edit, generator and outcome included. [`Game::changes`] is its inverse.
    pub fn undo(&mut self) -> Result<(), PlayError> {
        self.check_not_busy()?;
        let entry = self.history.done.pop_back().ok_or(PlayError::NoHistory("undo"))?;
        self.replace_journal(entry.delta.inverse(), entry.memory[0].clone());
        self.machine.ledger.secrets = self.history.done.back().map(|earlier| earlier.secrets).unwrap_or_default();
        self.history.undone.push_back(entry);
        Ok(())
    }

    /// Makes the changes that [`Game::undo`] took back, unless something else has been done since.
    pub fn redo(&mut self) -> Result<(), PlayError> {
        self.check_not_busy()?;
        let entry = self.history.undone.pop_back().ok_or(PlayError::NoHistory("redo"))?;
        self.replace_journal(entry.delta.clone(), entry.memory[1].clone());
        self.machine.ledger.secrets = entry.secrets;
        self.history.done.push_back(entry);
        Ok(())
    }

    /// Those of the action that undo would take back, and of the one that redo would make.
    pub(crate) fn history_secrets(&self) -> (Option<Secrets>, Option<Secrets>) {
        (self.history.done.back().map(|it| it.secrets), self.history.undone.back().map(|it| it.secrets))
    }

    pub(super) fn check_not_busy(&self) -> Result<(), PlayError> {
        if self.is_busy() { Err(PlayError::Busy) } else { Ok(()) }
    }

    fn replace_journal(&mut self, delta: GameStateDelta, memory: Remembered) {
        self.begin_events(0);
        self.machine.ledger.replay(&self.content.pack, delta.0, memory);
        self.transcript.serial = self.transcript.serial.wrapping_add(1);
        self.show_journal();
    }

    /// An action or an edit has ended.
    #[inline]
    pub(super) fn add_to_history(&mut self) {
        if self.history.is_kept() {
            self.remember();
        }
    }

    fn remember(&mut self) {
        let (ledger, delta) = (&self.machine.ledger, self.action_delta());
        let memory = [ledger.memory_before().clone(), ledger.memory().clone()];
        let changes: usize = delta.changes().iter().map(|it| size_of::<Change>() + it.kind().owned_bytes()).sum();
        // Its grants and DELAYs keep the host's script.
        let script =
            if let Some(Action::Run(ready)) = &self.transcript.action { ready.script.script().bytes() } else { 0 };
        let bytes = size_of::<Entry>() + changes + script + ledger.bytes_remembered();

        let history = &mut self.history;
        history.bytes = history.bytes + bytes - history.undone.drain(..).map(|entry| entry.bytes).sum::<usize>();
        history.done.push_back(Entry { delta, secrets: ledger.secrets, memory, bytes });
        history.trim();
    }

    pub(super) fn forget_history(&mut self) {
        self.history = History { most: self.history.most, ..History::default() };
    }

    /// A clone that keeps no history or events, and so is quick to make however long that is. Its cards get new
    /// [handles](crate::view::Card::handle).
    #[must_use]
    pub fn without_history(&self) -> Self {
        self.copy_with(History::default(), Default::default(), None)
    }
}
