//! The one way to write a game's state. Every change is made, journalled, and followed by what depends on it.

mod follow;
mod write;

use super::{Cause, Change, ChangeKind, EntityId, GameState, Generator, Listeners, Secret, Secrets, Thing};
use crate::engine::base::clone_reusing;
use crate::engine::model::Pack;

/// A state with the journal of its latest action. It never lends the state out for writing.
#[derive(Debug)]
pub(crate) struct Ledger {
    state: GameState,
    journal: Vec<Change>,
    listeners: Listeners,
    summary: Summary,
    /// What writing has cost since the journal began, in the units of [`limits::WORK`](crate::engine::base::limits::WORK).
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
        Self { state, journal: Vec::new(), listeners, summary, work: 0, secrets: Secrets::default() }
    }

    /// A copy with no past.
    pub fn without_journal(&self) -> Self {
        let (state, listeners) = (self.state.clone(), self.listeners.clone());
        Self { state, journal: Vec::new(), listeners, summary: self.summary, work: 0, secrets: Secrets::default() }
    }

    #[inline(always)]
    pub fn state(&self) -> &GameState {
        &self.state
    }

    #[inline(always)]
    pub fn journal(&self) -> &[Change] {
        &self.journal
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

    /// Deaths have been checked, and these may be left at 0 health.
    pub fn checked_deaths(&mut self, some_were_spared: bool) {
        self.summary.dying = some_were_spared;
    }

    pub fn checked_sides(&mut self) {
        self.summary.sides_changed = false;
    }

    /// Starts an empty journal. What is hidden from `viewer` counts as a secret.
    #[inline(always)]
    pub fn begin(&mut self, viewer: Option<EntityId>) {
        while let Some(change) = self.journal.pop() {
            change.kind.discard();
        }
        (self.work, self.secrets) = (0, Secrets { viewer, ..Secrets::default() });
    }

    /// Makes a change that fits the state, and journals it.
    #[inline(never)]
    pub fn write(&mut self, pack: &Pack, cause: &Cause, kind: ChangeKind) {
        self.write_often(pack, cause, || kind.clone());
    }

    /// The same, inlined. A change that is built twice is never stored anywhere but in its place in the journal.
    #[inline(always)]
    fn write_often(&mut self, pack: &Pack, cause: &Cause, kind: impl Fn() -> ChangeKind) {
        let made = kind();
        self.make(pack, &made, false);
        made.discard();
        self.record(cause, kind);
    }

    #[inline(always)]
    fn record(&mut self, cause: &Cause, kind: impl FnOnce() -> ChangeKind) {
        // With room made first, the compiler builds the change in place.
        if self.journal.len() == self.journal.capacity() {
            self.grow_journal();
        }
        if self.journal.len() < self.journal.capacity() {
            self.journal.push(Change { cause: *cause, undoes: false, kind: kind() });
        }
    }

    #[cold]
    #[inline(never)]
    fn grow_journal(&mut self) {
        self.journal.reserve(32);
    }

    /// Draws from the generator, which makes the change as it goes.
    #[inline]
    pub fn roll<T>(&mut self, cause: &Cause, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let old = self.state.generator.drawn();
        let drawn = draw(&mut self.state.generator);
        let new = self.state.generator.drawn();
        if old != new {
            self.reveal(Secret::RandomDraw);
            self.record(cause, || ChangeKind::Generator { old, new });
        }
        drawn
    }

    /// Makes changes that fit the state, as an undo or a redo does. They become the journal.
    pub fn replay(&mut self, pack: &Pack, changes: Vec<Change>) {
        changes.iter().for_each(|change| self.make(pack, &change.kind, change.undoes));
        self.journal = changes;
    }

    /// Takes the whole journal back. It becomes the inverse of its first `shown` changes.
    pub fn roll_back(&mut self, pack: &Pack, shown: usize) {
        let mut changes = std::mem::take(&mut self.journal);
        changes.reverse();
        changes.iter_mut().for_each(|change| *change = change.inverse());
        self.replay(pack, changes);
        self.journal.drain(..self.journal.len() - shown);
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
    pub fn is_secret(&self, pack: &Pack, thing: Thing) -> bool {
        self.secrets.first.is_none() && self.is_hidden(pack, thing)
    }

    #[inline(always)]
    pub fn is_hidden(&self, pack: &Pack, thing: Thing) -> bool {
        thing.card().zip(self.secrets.viewer).is_some_and(|(card, viewer)| !self.state.shows(pack, card, viewer))
    }

    /// Notes that the action has read or changed something.
    #[inline(always)]
    pub fn touch(&mut self, pack: &Pack, thing: Thing) {
        if self.is_secret(pack, thing) {
            self.reveal(Secret::HiddenCard);
        }
    }
}
