//! The one way to write a game's state. Every change is made, journalled, and followed by what depends on it.

mod follow;
mod journal;
mod write;

use std::mem::ManuallyDrop;

use self::journal::Journal;
use super::{Cause, Change, ChangeKind, EntityId, GameState, Generator, Listeners, Secret, Secrets, Thing};
use crate::engine::base::clone_reusing;
use crate::engine::model::Pack;

/// A state with the journal of its latest action. It never lends the state out for writing.
#[derive(Debug)]
pub(crate) struct Ledger {
    state: GameState,
    journal: Journal,
    listeners: Listeners,
    summary: Summary,
    /// What writing has cost since the journal began, in the units of
    /// [`limits::WORK`](crate::engine::base::limits::WORK).
    work: i64,
    pub secrets: Secrets,
}

clone_reusing!(Ledger { state, journal, listeners, summary, work, secrets });

/// What the rules would otherwise have to search the state for after every statement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Someone may be alive at 0 health.
    pub dying: bool,
    /// A side may be out.
    pub sides_changed: bool,
    /// How many cards are in no zone.
    pub loose_cards: u32,
    /// The grants, and the [sizes](super::Delay::size) of the delays.
    pub kept: usize,
}

impl Ledger {
    pub fn new(pack: &Pack, state: GameState) -> Self {
        let (listeners, summary) = (follow::listeners_of(pack, &state), follow::summary_of(&state));
        Self { state, journal: Journal::default(), listeners, summary, work: 0, secrets: Secrets::default() }
    }

    /// A copy with no past.
    pub fn without_journal(&self) -> Self {
        let (state, listeners) = (self.state.clone(), self.listeners.clone());
        Self {
            state,
            journal: Journal::default(),
            listeners,
            summary: self.summary,
            work: 0,
            secrets: Secrets::default(),
        }
    }

    #[inline(always)]
    pub fn state(&self) -> &GameState {
        &self.state
    }

    #[inline(always)]
    pub fn journal(&self) -> &[Change] {
        self.journal.changes()
    }

    /// The length of the journal.
    #[inline(always)]
    pub fn written(&self) -> usize {
        self.journal.len()
    }

    #[inline(always)]
    pub fn listeners(&self) -> &Listeners {
        &self.listeners
    }

    #[inline(always)]
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    #[inline(always)]
    pub fn work(&self) -> i64 {
        self.work
    }

    /// Deaths have been checked. Anyone who was spared is still at 0 health, so the next statement checks again.
    pub fn checked_deaths(&mut self, some_were_spared: bool) {
        self.summary.dying = some_were_spared;
    }

    pub fn checked_sides(&mut self) {
        self.summary.sides_changed = false;
    }

    /// Starts an empty journal. What is hidden from `viewer` counts as a secret.
    #[inline(always)]
    pub fn begin(&mut self, viewer: Option<EntityId>) {
        self.journal.clear();
        (self.work, self.secrets) = (0, Secrets { viewer, ..Secrets::default() });
    }

    /// Makes a change that fits the state, and journals it.
    #[inline(never)]
    pub fn write(&mut self, pack: &Pack, cause: &Cause, kind: ChangeKind) {
        self.make(pack, &kind, false);
        self.journal.push(cause, kind);
    }

    /// The same for a plain change, inlined. Built twice and never dropped, it need not leave the registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write_plain(&mut self, pack: &Pack, cause: &Cause, kind: impl Fn() -> ChangeKind) {
        debug_assert!(kind().is_plain());
        self.make(pack, &ManuallyDrop::new(kind()), false);
        self.journal.push_plain(cause, kind);
    }

    /// Draws from the generator, which makes the change as it goes.
    #[inline]
    pub fn roll<T>(&mut self, cause: &Cause, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let old = self.state.generator.drawn();
        let drawn = draw(&mut self.state.generator);
        let new = self.state.generator.drawn();
        if old != new {
            self.reveal(Secret::RandomDraw);
            self.journal.push_plain(cause, || ChangeKind::Generator { old, new });
        }
        drawn
    }

    /// Makes changes that fit the state, as an undo or a redo does. They become the journal.
    pub fn replay(&mut self, pack: &Pack, changes: Vec<Change>) {
        changes.iter().for_each(|change| self.make(pack, &change.kind, change.undoes));
        self.journal = changes.into();
    }

    /// Takes the whole journal back. It becomes the inverse of its first `shown` changes.
    pub fn roll_back(&mut self, pack: &Pack, shown: usize) {
        let mut changes = self.journal.take();
        changes.reverse();
        changes.iter_mut().for_each(|change| *change = change.inverse());
        changes.iter().for_each(|change| self.make(pack, &change.kind, change.undoes));
        changes.drain(..changes.len() - shown);
        self.journal = changes.into();
    }

    /// Starts the generator again. No change can say that, so the journal ends here.
    pub fn reseed(&mut self, generator: Generator) {
        self.state.generator = generator;
        self.begin(None);
    }

    /// Like [`Ledger::reseed`], with the cards dealt afresh that `is_known` does not hold for.
    pub fn imagine(&mut self, pack: &Pack, seed: u64, is_known: impl Fn(&GameState, super::CardId) -> bool) {
        let mut generator = Generator::new(seed);
        self.state.deal_afresh(pack, &mut generator, is_known);
        self.reseed(generator);
    }

    #[inline]
    pub fn reveal(&mut self, secret: Secret) {
        self.secrets.first.get_or_insert((secret, self.journal.len()));
    }

    /// Whether reading or touching this would be the action's first secret.
    #[inline(always)]
    pub fn would_be_first_secret(&self, pack: &Pack, thing: Thing) -> bool {
        self.secrets.first.is_none() && self.is_hidden(pack, thing)
    }

    #[inline(always)]
    pub fn is_hidden(&self, pack: &Pack, thing: Thing) -> bool {
        let (Thing::Card(card), Some(viewer)) = (thing, self.secrets.viewer) else { return false };
        !self.state.shows(pack, card, viewer)
    }

    /// Notes that the action has read or changed something.
    #[inline(always)]
    pub fn note_seen(&mut self, pack: &Pack, thing: Thing) {
        if thing.card().is_some() && self.would_be_first_secret(pack, thing) {
            self.reveal(Secret::HiddenCard);
        }
    }
}
