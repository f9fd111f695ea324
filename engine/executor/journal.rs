//! Makes changes and records them, so that they can be shown and taken back.

use super::listeners::Holding;
use super::{Machine, Secret};
use crate::engine::base::{CounterId, Id, ZoneId};
use crate::engine::model::Pack;
use crate::engine::state::{Age, CardId, Change, ChangeKind, EntityId, Generator, Life, Spot, Thing, Whereabouts};

impl Machine {
    /// Makes a change, caused by what is running now.
    pub(crate) fn write(&mut self, pack: &Pack, kind: ChangeKind) {
        let change = Change { kind, cause: self.run.cause, undoes: false };
        self.apply(pack, &change);
        self.journal.push(change);
    }

    /// Makes a change that fits the state, without recording it.
    pub(crate) fn apply(&mut self, pack: &Pack, change: &Change) {
        let (leaving, arriving) = change.kind.holdings();
        let mut work = leaving.map_or(0, |holding| self.listeners.set(pack, &self.state, holding, false));
        let applied = self.state.apply(change);
        debug_assert!(applied.is_some(), "{change:?} does not fit the state");
        work += arriving.map_or(0, |holding| self.listeners.set(pack, &self.state, holding, true));
        self.meter.work(work);
        match change.kind {
            ChangeKind::Entity { .. } | ChangeKind::Life { .. } | ChangeKind::Outcome { .. } => {
                (self.listeners.dying, self.listeners.sides_changed) = (true, true);
            }
            ChangeKind::Counter { counter: CounterId::HEALTH, new: 0, .. } => self.listeners.dying = true,
            ChangeKind::Moved { old, new, .. } => {
                self.count_loose(old.whereabouts == Whereabouts::Loose, new.whereabouts == Whereabouts::Loose)
            }
            ChangeKind::Card { old, new, .. } => self.count_loose(old.is_some(), new.is_some()),
            ChangeKind::Grant { added, .. } => self.count_kept(1, added),
            ChangeKind::Delay { ref delay, added } => self.count_kept(delay.0.size(), added),
            _ => {}
        }
    }

    fn count_kept(&mut self, size: usize, added: bool) {
        let kept = &mut self.listeners.kept;
        *kept = if added { *kept + size } else { kept.saturating_sub(size) };
    }

    #[inline]
    fn count_loose(&mut self, was: bool, is: bool) {
        self.listeners.loose_cards = self.listeners.loose_cards + u32::from(is) - u32::from(was);
    }

    // The commonest changes are made below without `apply`'s checks, which hold by construction.
    // Making the change only once there is room lets the compiler build it in place.
    #[inline(always)]
    pub(super) fn record(&mut self, kind: impl FnOnce() -> ChangeKind) -> Option<&mut Change> {
        if self.journal.len() == self.journal.capacity() {
            self.grow_journal();
        }
        let has_room = self.journal.len() < self.journal.capacity();
        has_room.then(|| self.journal.push_mut(Change { kind: kind(), cause: self.run.cause, undoes: false }))
    }

    #[cold]
    fn grow_journal(&mut self) {
        self.journal.reserve(32);
    }

    /// `new` is within its bounds.
    #[inline]
    pub(super) fn write_health(&mut self, pack: &Pack, entity: EntityId, new: i32) {
        let old = std::mem::replace(&mut self.state.entities[entity.index()].health, new);
        if old != new {
            self.record(|| ChangeKind::Counter {
                holder: entity.into(),
                counter: CounterId::HEALTH,
                old,
                new,
                age: Age::NONE,
            });
            if new == 0 {
                self.fell(pack, entity);
            }
        }
    }

    #[cold]
    fn fell(&mut self, pack: &Pack, entity: EntityId) {
        self.listeners.dying = true;
        let old = self.state[entity].life;
        if old.felled_by != self.run.cause.actor {
            self.write(pack, ChangeKind::Life { entity, old, new: Life { felled_by: self.run.cause.actor, ..old } });
        }
    }

    /// Stores what `value` makes of a counter, as far as its bounds allow. Gives the signed change.
    #[inline]
    pub(crate) fn write_counter(
        &mut self,
        pack: &Pack,
        holder: Thing,
        counter: CounterId,
        value: impl FnOnce(i32) -> i32,
    ) -> i32 {
        let (old, bounds) = (self.state.stored(holder, counter), &pack.counters[counter]);
        let new = value(old).max(bounds.min).min(bounds.max);
        if counter.is_health() {
            return holder.entity().map_or(0, |entity| self.write_either_health(pack, entity, counter, new) - old);
        } else if old == new {
            return 0;
        }
        let age = if bounds.is_status && (old == 0 || new == 0) {
            self.come_or_go(pack, holder, counter, old == 0)
        } else {
            Age::NONE
        };
        self.state.put_counter(holder, counter, new, age);
        self.record(|| ChangeKind::Counter { holder, counter, old, new, age });
        new.saturating_sub(old).max(-i32::MAX)
    }

    fn come_or_go(&mut self, pack: &Pack, holder: Thing, status: CounterId, comes: bool) -> Age {
        let age = if comes { self.state.clock } else { self.state.age(holder, status) };
        if comes {
            self.state.tick();
        }
        let work = self.listeners.set(pack, &self.state, Holding::Status(holder, status, age), comes);
        self.meter.work(work);
        age
    }

    /// Gives the value that was stored.
    fn write_either_health(&mut self, pack: &Pack, entity: EntityId, counter: CounterId, new: i32) -> i32 {
        let (health, old) = (self.state[entity].health, self.state[entity].max_health);
        if counter == CounterId::HEALTH {
            self.write_health(pack, entity, new.min(old));
            return new.min(old);
        }
        self.write_health(pack, entity, health.min(new));
        if old != new {
            self.write(pack, ChangeKind::Counter { holder: entity.into(), counter, old, new, age: Age::NONE });
        }
        new
    }

    #[inline(always)]
    pub(super) fn write_move(&mut self, card: CardId, old: Spot, new: Spot) {
        self.state.put_card(card, old, new);
        self.count_loose(old.whereabouts == Whereabouts::Loose, new.whereabouts == Whereabouts::Loose);
        self.record(|| ChangeKind::Moved { card, old, new });
        if !self.unmoved.is_empty() {
            self.note_moved(card);
        }
    }

    fn note_moved(&mut self, card: CardId) {
        self.meter.work(self.unmoved.len() / 8);
        self.unmoved.retain(|&other| other != card);
    }

    pub(super) fn write_shuffle(&mut self, owner: EntityId, zone: ZoneId) {
        let cards = self.state[owner].pile(zone).len();
        if cards > 1 {
            self.reveal(Secret::RandomDraw);
            self.meter.work(cards);
            let old = self.state.generator.drawn();
            self.state.generator.shuffle(self.state.entities[owner.index()].pile_mut(zone));
            let new = self.state.generator.drawn();
            self.record(|| ChangeKind::Shuffled { owner, zone, old, new });
        }
    }

    /// Draws from the generator.
    #[inline]
    pub(super) fn roll<T>(&mut self, draw: impl FnOnce(&mut Generator) -> T) -> T {
        let old = self.state.generator.drawn();
        let drawn = draw(&mut self.state.generator);
        let new = self.state.generator.drawn();
        if old != new {
            self.reveal(Secret::RandomDraw);
            self.record(|| ChangeKind::Generator { old, new });
        }
        drawn
    }

    /// Takes back the whole action. The journal becomes the inverse of what the host had been shown of it.
    pub fn roll_back(&mut self, pack: &Pack) {
        self.abandon();
        let mut journal = std::mem::take(&mut self.journal);
        journal.reverse();
        for change in &mut journal {
            *change = change.inverse();
            self.apply(pack, change);
        }
        journal.drain(..journal.len() - self.shown);
        (self.journal, self.shown) = (journal, 0);
    }
}
