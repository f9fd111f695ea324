//! Undo and redo of whole actions.

use std::collections::VecDeque;

use super::{Game, PlayError};
use crate::engine::base::clone_reusing;
use crate::engine::state::{GameStateDelta, Secrets};

#[derive(Debug, Default)]
pub(super) struct History {
    most: usize,
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
}

clone_reusing!(History { most, done, undone });

impl History {
    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        self.most > 0
    }
}

#[derive(Clone, Debug)]
struct Entry {
    delta: GameStateDelta,
    secrets: Secrets,
}

impl Game {
    /// Keeps that many of the latest actions and edits for [`Game::undo`]. A new or loaded game keeps none,
    /// which costs nothing.
    pub fn keep_history(&mut self, actions: usize) {
        let history = &mut self.history;
        history.most = actions;
        history.done.drain(..history.done.len().saturating_sub(actions));
        history.undone.drain(..history.undone.len().saturating_sub(actions - history.done.len()));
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
        self.replace_journal(entry.delta.inverse());
        self.machine.ledger.secrets = self.history.done.back().map(|earlier| earlier.secrets).unwrap_or_default();
        self.history.undone.push(entry);
        Ok(())
    }

    /// Makes the changes that [`Game::undo`] took back, unless something else has been done since.
    pub fn redo(&mut self) -> Result<(), PlayError> {
        self.check_not_busy()?;
        let entry = self.history.undone.pop().ok_or(PlayError::NoHistory("redo"))?;
        self.replace_journal(entry.delta.clone());
        self.machine.ledger.secrets = entry.secrets;
        self.history.done.push_back(entry);
        Ok(())
    }

    /// Those of the action that undo would take back, and of the one that redo would make.
    pub(crate) fn history_secrets(&self) -> (Option<Secrets>, Option<Secrets>) {
        (self.history.done.back().map(|it| it.secrets), self.history.undone.last().map(|it| it.secrets))
    }

    pub(super) fn check_not_busy(&self) -> Result<(), PlayError> {
        if self.is_busy() { Err(PlayError::Busy) } else { Ok(()) }
    }

    fn replace_journal(&mut self, delta: GameStateDelta) {
        self.machine.ledger.replay(&self.content.pack, delta.0);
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
        let entry = Entry { delta: self.action_delta(), secrets: self.machine.ledger.secrets };
        self.history.undone.clear();
        self.history.done.push_back(entry);
        self.keep_history(self.history.most);
    }

    pub(super) fn forget_history(&mut self) {
        self.history = History { most: self.history.most, ..History::default() };
    }

    pub(crate) fn without_history(&self) -> Self {
        self.with_history(History::default())
    }
}
