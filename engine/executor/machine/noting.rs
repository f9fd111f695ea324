//! Notes who may know what an expression reads.

use super::{Eval, Machine};
use crate::engine::base::CounterId;
use crate::engine::state::{Audience, CardId, Cause, EntityId, Thing};

impl Machine {
    /// Says whose the latest expression was.
    pub(super) fn note_reader(&self, _: &Cause) {}

    /// Notes that a game's own Rust has the whole state before it.
    pub(crate) fn note_state(&self) {}
}

impl Eval<'_> {
    /// Notes that something has been read, which may be a hidden card.
    #[inline(always)]
    pub(crate) fn note_read(&mut self, thing: Thing) {
        if let Thing::Card(card) = thing {
            self.note_card(card);
        }
    }

    #[inline(never)]
    fn note_card(&mut self, card: CardId) {
        let (pack, state) = (self.pack(), self.state());
        // A blank stands for a hidden card, wherever a dry run has moved it.
        let is_blank = state[card].kind() == pack.cards.stand_in();
        let seen_by = if is_blank { Audience::Nobody } else { self.machine.ledger.audience(pack, card) };
        self.note_known_to(seen_by);
    }

    /// Notes that a counter has been read as it is stored, which may be a hidden one.
    #[inline(always)]
    pub(crate) fn note_counter(&mut self, holder: Thing, counter: CounterId) {
        if self.pack().hides_counters {
            self.note_known_to(self.machine.ledger.counter_audience(self.pack(), holder, counter));
        }
    }

    /// Notes that it has looked only at where something lies, or whose it is.
    pub(super) fn note_place(&mut self, _: Thing) {}

    pub(super) fn note_intent(&mut self, _: EntityId) {}

    /// Notes that a value is read through the modifiers of the topic with that key.
    pub(super) fn note_modified(&mut self, _: u32) {}

    /// See [`Machine::note_state`].
    pub(super) fn note_state(&mut self) {
        self.machine.note_state();
    }

    /// The entity itself, or a card's owner, which in a shared deck is a secret.
    #[inline(always)]
    pub(super) fn owner_of(&mut self, thing: Thing) -> EntityId {
        self.note_place(thing);
        if let Thing::Card(card) = thing
            && self.state()[card].zone().is_some_and(|zone| self.pack().pools(zone))
        {
            self.note_known_to(Audience::Nobody);
        }
        self.state().owner(thing)
    }

    #[inline(always)]
    pub(super) fn note_known_to(&mut self, seen_by: Audience) {
        if seen_by != Audience::Everyone {
            let extras = self.extras();
            extras.read = extras.read.and(seen_by);
        }
    }
}
