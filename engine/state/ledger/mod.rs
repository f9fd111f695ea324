//! The one way to write a game's state. Every change is made, journalled, and followed by what depends on it.

mod follow;
mod forget;
mod imagine;
mod journal;
mod keep;
mod mixing;
mod recognise;
mod remember;
mod sighting;
mod track;
mod write;

use std::mem::ManuallyDrop;

use self::journal::Journal;
pub(crate) use self::keep::Keeper;
pub(crate) use self::remember::Remembered;
use super::{
    Audience, CardId, Cause, Change, ChangeKind, EntityId, GameState, Generator, Listeners, Secret, Secrets, Thing,
    Whereabouts,
};
use crate::engine::base::{clone_reusing, limits};
use crate::engine::model::Pack;

/// A state with the journal of its latest action. It never lends the state out for writing.
#[derive(Debug)]
pub(crate) struct Ledger {
    state: GameState,
    journal: Journal,
    /// How many changes at its start are no part of the action, but take back an earlier try at it.
    lead_in: usize,
    listeners: Listeners,
    summary: Summary,
    /// The cards that are in no zone, in order.
    loose: Vec<CardId>,
    memory: Remembered,
    /// What that was when the journal began, if it has changed since.
    memory_before: Option<Remembered>,
    /// What writing has cost since the journal began, in the units of
    /// [`limits::WORK`](crate::engine::base::limits::WORK).
    work: i64,
    /// It is a copy in which every hidden counter is blank, even to its owner.
    is_onlookers: bool,
    pub secrets: Secrets,
}

clone_reusing!(Ledger {
    state,
    journal,
    lead_in,
    listeners,
    summary,
    loose,
    memory,
    memory_before,
    work,
    is_onlookers,
    secrets
});

/// What the rules would otherwise have to search the state for after every statement.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Someone may be alive at 0 health.
    pub dying: bool,
    /// A side may be out.
    pub sides_changed: bool,
    /// The grants, and the [sizes](super::Delay::size) of the delays.
    pub kept: usize,
}

impl Ledger {
    pub fn new(pack: &Pack, state: GameState, memory: Remembered) -> Self {
        let loose =
            state.cards().filter(|(_, card)| card.whereabouts == Whereabouts::Loose).map(|(id, _)| id).collect();
        let (summary, (journal, lead_in, listeners, memory_before, work, is_onlookers, secrets)) =
            (follow::summary_of(&state), Default::default());
        let mut ledger = Self {
            state,
            journal,
            lead_in,
            listeners,
            summary,
            loose,
            memory,
            memory_before,
            work,
            is_onlookers,
            secrets,
        };
        ledger.start_again(pack);
        ledger
    }

    /// A copy with no past, and no listeners yet.
    fn without_journal(&self) -> Self {
        let (state, loose, memory) = (self.state.clone(), self.loose.clone(), self.memory.clone());
        let (journal, lead_in, listeners, memory_before, work, is_onlookers, secrets) = Default::default();
        Self {
            state,
            journal,
            lead_in,
            listeners,
            summary: self.summary,
            loose,
            memory,
            memory_before,
            work,
            is_onlookers,
            secrets,
        }
    }

    /// Lets a copy go on with the other's action, though some who heard its windows are gone.
    pub fn go_on_from(&mut self, other: &Self) {
        self.listeners.keep_mask_of(&other.listeners);
    }

    /// Has a preview's copy open every window and look up every value, as it might have to with other hidden cards.
    pub fn expect_anything(&mut self) {
        self.listeners.expect_anything();
    }

    /// The state has been set by other means than changes, so the journal ends here.
    fn start_again(&mut self, pack: &Pack) {
        self.listeners = self.find_listeners(pack);
        self.begin(None);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn state(&self) -> &GameState {
        &self.state
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn journal(&self) -> &[Change] {
        self.journal.changes()
    }

    /// The journal without its lead-in.
    pub fn action(&self) -> &[Change] {
        &self.journal()[self.lead_in..]
    }

    /// Makes the journal so far, which a rollback has left, the lead-in of the action's next try.
    pub fn try_again(&mut self) {
        (self.lead_in, self.work) = (self.journal.len(), 0);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn loose(&self) -> &[CardId] {
        &self.loose
    }

    /// By owner and place. Those that have left the game take no time.
    fn present_cards(&self) -> impl Iterator<Item = CardId> {
        let piles = self.state.entities().flat_map(|(owner, _)| self.state.zones(owner));
        piles.flat_map(|(_, cards)| cards).chain(&self.loose).copied()
    }

    /// The length of the journal.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn written(&self) -> usize {
        self.journal.len()
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn listeners(&self) -> &Listeners {
        &self.listeners
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn work(&self) -> i64 {
        self.work
    }

    /// Deaths have been checked. The next statement checks `again` if someone was spared, and so is still at 0
    /// health, or if health may have a modifier to follow.
    pub fn checked_deaths(&mut self, again: bool) {
        self.summary.dying = again;
    }

    pub fn checked_sides(&mut self, again: bool) {
        self.summary.sides_changed = again;
    }

    /// Starts an empty journal. What is hidden from `viewer` counts as a secret.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin(&mut self, viewer: Option<EntityId>) {
        self.journal.clear();
        (self.lead_in, self.work, self.memory_before) = (0, 0, None);
        self.secrets = Secrets { viewer, ..Secrets::default() };
    }

    /// Makes a change that fits the state, and journals it.
    #[inline(never)]
    pub fn write(&mut self, pack: &Pack, cause: &Cause, kind: ChangeKind) {
        self.remember_change(pack, cause, &kind);
        self.work += (kind.owned_bytes() / limits::BYTES_FOR_WORK) as i64;
        self.make(pack, cause, &kind, false);
        self.journal.push(cause, kind);
    }

    /// The same for a plain change, inlined. Built twice and never dropped, it need not leave the registers.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn write_plain(&mut self, pack: &Pack, cause: &Cause, kind: impl Fn() -> ChangeKind) {
        debug_assert!(kind().is_plain());
        self.make(pack, cause, &ManuallyDrop::new(kind()), false);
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

    /// The same for a draw that the running script may go on with, as it does not with a card's place in a deck.
    pub fn roll_value<T>(&mut self, cause: &Cause, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let (old, drawn) = (self.state.generator.drawn(), self.roll(cause, draw));
        self.note_value(if old == self.state.generator.drawn() { Audience::Everyone } else { Audience::Nobody });
        drawn
    }

    /// Makes changes that fit the state, as an undo or a redo does. They become the journal.
    pub fn replay(&mut self, pack: &Pack, changes: Vec<Change>, memory: Remembered) {
        changes.iter().for_each(|change| self.make(pack, &change.cause, &change.kind, change.undoes));
        (self.journal, self.lead_in, self.memory_before) = (changes.into(), 0, None);
        self.set_memory(memory);
    }

    /// Takes the whole action back. The journal becomes what a host that was shown its first `shown` changes has yet
    /// to see.
    pub fn roll_back(&mut self, pack: &Pack, shown: usize) {
        let (mut changes, lead_in) = (self.journal.take(), std::mem::take(&mut self.lead_in));
        let action = &mut changes[lead_in..];
        action.reverse();
        action.iter_mut().for_each(|change| *change = change.inverse());
        action.iter().for_each(|change| self.make(pack, &change.cause, &change.kind, change.undoes));
        changes.drain(lead_in..changes.len() - shown.saturating_sub(lead_in));
        changes.drain(..shown.min(lead_in));
        self.journal = changes.into();
        if let Some(before) = self.memory_before.take() {
            self.memory = before;
        }
    }

    /// Starts the generator again. No change can say that, so the journal ends here.
    pub fn reseed(&mut self, generator: Generator) {
        self.state.generator = generator;
        self.begin(None);
    }

    /// Goes on with another seed, from as many numbers drawn. The journal can no longer be taken back.
    pub fn swap_seed(&mut self, seed: u64) {
        let drawn = std::mem::replace(&mut self.state.generator, Generator::new(seed)).drawn();
        self.state.generator.seek(drawn);
    }

    #[inline]
    pub fn reveal(&mut self, secret: Secret) {
        self.secrets.first.get_or_insert((secret, self.journal.len()));
    }

    /// Notes that the action has read something that only those may know.
    #[inline]
    pub fn note_read(&mut self, known_to: Audience) {
        self.note_value(known_to);
        if self.secrets.viewer.is_some() && !known_to.includes(&self.state, self.secrets.viewer) {
            self.secrets.has_read = true;
            self.reveal(Secret::HiddenCard);
        }
    }

    /// Notes that the action has moved, changed, offered or triggered something.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn note_seen(&mut self, pack: &Pack, thing: Thing) {
        if let (Thing::Card(card), None) = (thing, self.secrets.first)
            && self.is_hidden(pack, card)
        {
            self.reveal(Secret::HiddenCard);
        }
    }

    /// Whether it is hidden from the action's player.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_hidden(&self, pack: &Pack, card: CardId) -> bool {
        self.secrets.viewer.is_some_and(|viewer| !self.audience(pack, card).includes(&self.state, viewer))
    }
}
