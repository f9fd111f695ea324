//! Notes who may know what an expression reads, and for a preview what a script looks at.

use super::{Eval, Machine, Run};
use crate::engine::base::CounterId;
use crate::engine::executor::record::Glance;
use crate::engine::language::{Basic, Meaning};
use crate::engine::model::{Call, Content, Invocation, Pack};
use crate::engine::state::{Audience, CardId, EntityId, Thing};

impl Machine {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn glance(&self, glance: Glance) {
        if self.glances.is_some() {
            self.log_glance(glance);
        }
    }

    #[cold]
    #[inline(never)]
    fn log_glance(&self, glance: Glance) {
        self.glances.iter().for_each(|it| _ = it.log().glances.insert(glance, self.ledger.written()));
    }

    /// Notes that a game's own Rust has the whole state before it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn note_state(&self) {
        self.glance(Glance::State);
    }

    /// A command is about to act on it. One that only moves a card need not know what that is.
    #[cold]
    pub(super) fn glance_at_recipient(&self, content: &Content, invocation: &Invocation, who: Thing) {
        let (Thing::Card(card), pack, call) = (who, &*content.pack, &invocation.call) else { return };
        let only_moves = matches!(pack.registry.commands[call.command].meaning, Meaning::Basic(Basic::Move));
        self.glance(if only_moves { Glance::Place(card) } else { Glance::Card(card) });
    }

    /// A command is about to fire. A handler may do anything with the cards that it is given.
    #[cold]
    pub(super) fn glance_at_arguments(&self, pack: &Pack, run: &Run, call: &Call) {
        if !matches!(pack.registry.commands[call.command].meaning, Meaning::Basic(_)) {
            let argument = if call.things.is_some() { self.members(&run.argument) } else { &[] };
            let given = argument.iter().chain(self.members(&run.scene.selection));
            given.filter_map(|it| it.card()).for_each(|card| self.glance(Glance::Card(card)));
        }
    }
}

impl Eval<'_> {
    /// Notes that something has been read, which may be a hidden card.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn note_read(&mut self, thing: Thing) {
        if let Thing::Card(card) = thing {
            self.note_card(card);
        }
    }

    #[inline(never)]
    fn note_card(&mut self, card: CardId) {
        let (pack, state) = (self.pack(), self.state());
        self.machine.glance(Glance::Card(card));
        // A blank stands for a hidden card, wherever a dry run has moved it.
        let is_blank = state[card].kind() == pack.cards.stand_in();
        let seen_by = if is_blank { Audience::Nobody } else { self.machine.ledger.audience(pack, card) };
        self.note_known_to(seen_by);
    }

    /// Notes that a counter has been read as it is stored, which may be a hidden one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn note_counter(&mut self, holder: Thing, counter: CounterId) {
        if self.pack().hides_counters {
            self.note_known_to(self.machine.ledger.counter_audience(self.pack(), holder, counter));
        }
    }

    /// Notes that it has looked only at where something lies, or whose it is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn note_place(&self, thing: Thing) {
        if let Thing::Card(card) = thing {
            self.machine.glance(Glance::Place(card));
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn note_intent(&self, entity: EntityId) {
        self.machine.glance(Glance::Intent(entity));
    }

    /// Notes that a value is read through the modifiers of the topic with that key.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn note_modified(&self, key: u32) {
        self.machine.glance(Glance::Modified(key));
    }

    /// See [`Machine::note_state`].
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn note_state(&self) {
        self.machine.note_state();
    }

    /// The entity itself, or a card's owner, which in a shared deck is a secret.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn owner_of(&mut self, thing: Thing) -> EntityId {
        self.note_place(thing);
        if let Thing::Card(card) = thing
            && self.state()[card].zone().is_some_and(|zone| self.pack().pools(zone))
        {
            self.note_known_to(Audience::Nobody);
        }
        self.state().owner(thing)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn note_known_to(&mut self, seen_by: Audience) {
        if seen_by != Audience::Everyone {
            let extras = self.extras();
            extras.read = extras.read.and(seen_by);
        }
    }
}
