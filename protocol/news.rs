//! The updates that wait for one viewer.

use cardscript::view::{Change, Delta, Signals, Token};

use super::Reply;

/// A viewer with more updates waiting gets a fresh view in their place.
const UPDATES: usize = 1000;

pub(super) struct News {
    updates: Vec<Reply>,
    bytes: usize,
    /// The most bytes that it may hold.
    share: usize,
    /// Once a view is to take the place of the updates, this is all that is kept of them.
    signals: Option<Signals>,
    /// Whether the latest update is a delta of the action that is under way.
    is_open: bool,
}

impl News {
    /// For a viewer that has yet to be sent its view.
    pub fn new() -> Self {
        let share = Delta::MOST_BYTES;
        Self { updates: Vec::new(), bytes: 0, share, signals: Some(Signals::within(share)), is_open: false }
    }

    pub fn wants_only_signals(&self) -> bool {
        self.signals.is_some()
    }

    /// With `goes_on`, the next delta will be joined to this one. Where they part must not tell of hidden triggers.
    pub fn add(&mut self, token: Option<Token>, delta: Delta, goes_on: bool, share: usize) {
        self.share = share;
        self.bytes += token.as_ref().map_or(0, Token::bytes) + delta.bytes();
        let is_skipped = delta.effects.first().is_some_and(|first| first.changes == [Change::Skipped]);
        if is_skipped || self.updates.len() >= UPDATES || self.bytes > share.min(Delta::MOST_BYTES) {
            self.start_over();
        }
        if let Some(signals) = &mut self.signals {
            return signals.add(&delta);
        }
        self.is_open &= token.is_none();
        self.updates.extend(token.map(Reply::Token));
        match self.updates.last_mut() {
            _ if delta.effects.is_empty() => {}
            Some(Reply::Delta(earlier)) if self.is_open => earlier.append(delta),
            _ => {
                self.updates.push(Reply::Delta(delta));
                self.is_open = true;
            }
        }
        self.is_open &= goes_on;
    }

    /// Keeps only the signals, until the next view is sent.
    pub fn start_over(&mut self) {
        // They go out as one delta, so they keep to its bound.
        let signals = self.signals.get_or_insert_with(|| Signals::within(self.share.min(Delta::MOST_BYTES)));
        for update in std::mem::take(&mut self.updates) {
            if let Reply::Delta(delta) = update {
                signals.add(&delta);
            }
        }
    }

    /// Puts the view in, if one is due.
    pub fn catch_up(&mut self, view: impl FnOnce() -> Reply) {
        let Some(signals) = self.signals.take() else { return };
        let signals = Some(signals.into_delta()).filter(|delta| !delta.effects.is_empty());
        self.updates = [view()].into_iter().chain(signals.map(Reply::Delta)).collect();
        (self.bytes, self.is_open) = (0, false);
    }

    pub fn take(&mut self) -> Vec<Reply> {
        self.bytes = 0;
        std::mem::take(&mut self.updates)
    }
}
