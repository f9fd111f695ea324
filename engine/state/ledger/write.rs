//! Short ways to write: each looks up the old value, keeps the new one sound, and leaves out a change to the same.

use super::Ledger;
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::model::{Pack, ParsedTokenSet};
use crate::engine::state::{
    Age, CardId, Cause, ChangeKind, EntityId, Fact, FieldChange, Grant, Granted, Life, Secret, Spot, Thing, Whereabouts,
};

impl Ledger {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_field(&mut self, pack: &Pack, cause: &Cause, change: FieldChange) {
        if change.changes_anything() {
            self.write_plain(pack, cause, || ChangeKind::Field(change));
        }
    }

    #[inline(never)]
    pub fn set_fact(&mut self, pack: &Pack, cause: &Cause, fact: Fact, new: i64) {
        let old = self.state.facts.get(fact);
        if old != new {
            // A copy of the game may share the facts, but finding one is as slow as some steps are in any case.
            self.work += 4;
            self.remember_fact(pack, cause, fact, [old, new]);
            self.write_plain(pack, cause, || ChangeKind::Fact { fact, old, new });
        }
    }

    /// Gives the new value.
    pub fn add_to_fact(&mut self, pack: &Pack, cause: &Cause, fact: Fact, more: i64) -> i64 {
        let new = self.state.facts.get(fact).saturating_add(more);
        self.set_fact(pack, cause, fact, new);
        new
    }

    /// Sets a fact to 0, and says whether it was anything else.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_fact(&mut self, pack: &Pack, cause: &Cause, fact: Fact) -> bool {
        let held = self.state.facts.holds(fact);
        if held {
            self.set_fact(pack, cause, fact, 0);
        }
        held
    }

    /// Sets to 0 those of the facts of an entity or a card that are `unwanted`.
    pub fn forget_facts(&mut self, pack: &Pack, cause: &Cause, holder: Thing, unwanted: impl Fn(Fact) -> bool) {
        let all = self.state.facts.iter().map(|(fact, _)| fact);
        let found: Vec<_> = all.filter(|&fact| fact.things()[0] == Some(holder) && unwanted(fact)).collect();
        self.work += self.state.facts.len() as i64 / 4;
        found.into_iter().for_each(|fact| self.set_fact(pack, cause, fact, 0));
    }

    /// One that comes back first takes the last place among the dead, which is the one that it then leaves.
    pub fn set_dead(&mut self, pack: &Pack, cause: &Cause, entity: EntityId, dead: bool) {
        if !dead && !self.state[entity].is_alive() {
            let others = self.state.fallen().into_iter().filter(|&other| other != entity);
            for (other, place) in others.chain([entity]).zip(1..) {
                self.set_field(pack, cause, FieldChange::fell(&self.state, other, place));
            }
            self.work += self.state.entities.len() as i64;
        }
        let life = Life { dead, ..self.state[entity].life };
        self.set_field(pack, cause, FieldChange::life(&self.state, entity, life));
    }

    /// Stores what `value` makes of a counter, as far as its bounds allow. Gives the signed change.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn set_counter(
        &mut self,
        pack: &Pack,
        cause: &Cause,
        holder: Thing,
        counter: CounterId,
        value: impl FnOnce(i64) -> i64,
    ) -> i64 {
        let defined = &pack.counters[counter];
        if counter.is_health() {
            let new = defined.bound(value(self.state.stored(holder, counter).into()));
            let Thing::Entity(entity) = holder else { return 0 };
            return self.set_either_health(pack, cause, entity, counter, new).into();
        }
        let (old, old_age) = self.state.counters(holder).find(counter);
        let new = defined.bound(value(old.into()));
        if old == new {
            return 0;
        }
        let comes_or_goes = defined.is_status && (old == 0 || new == 0);
        match holder {
            Thing::Entity(_) if !comes_or_goes => {
                self.write_plain(pack, cause, || ChangeKind::Counter { holder, counter, old, new, age: Age::NONE });
            }
            Thing::Entity(entity) if old == 0 => self.give_status(pack, cause, entity, counter, new),
            Thing::Entity(entity) => self.take_status(pack, cause, entity, counter, old, old_age),
            Thing::Card(_) => {
                let age = if old == 0 { self.state.clock } else { old_age };
                let age = if comes_or_goes { age } else { Age::NONE };
                self.write(pack, cause, ChangeKind::Counter { holder, counter, old, new, age });
            }
        }
        i64::from(new) - i64::from(old)
    }

    // A status brings and takes its listeners, which is too much to inline wherever a counter is set.

    #[inline(never)]
    fn give_status(&mut self, pack: &Pack, cause: &Cause, holder: EntityId, counter: CounterId, new: i32) {
        let (holder, age) = (holder.into(), self.state.clock);
        self.write_plain(pack, cause, || ChangeKind::Counter { holder, counter, old: 0, new, age });
    }

    #[inline(never)]
    fn take_status(&mut self, pack: &Pack, cause: &Cause, holder: EntityId, counter: CounterId, old: i32, age: Age) {
        self.write_plain(pack, cause, || ChangeKind::Counter { holder: holder.into(), counter, old, new: 0, age });
    }

    /// Like [`Ledger::set_counter`], for what is not done often.
    #[inline(never)]
    pub fn put_counter(&mut self, pack: &Pack, cause: &Cause, holder: Thing, counter: CounterId, value: i32) {
        self.set_counter(pack, cause, holder, counter, |_| value.into());
    }

    #[cold]
    fn set_either_health(&mut self, pack: &Pack, cause: &Cause, entity: EntityId, counter: CounterId, new: i32) -> i32 {
        let (health, old) = (self.state[entity].health, self.state[entity].max_health);
        // An edit or a change of content can leave health on a kind that has none. It can only lose that.
        let present = if counter == CounterId::HEALTH { health } else { old };
        if !pack.entities[self.state[entity].kind].has_health && new > present {
            return 0;
        } else if counter == CounterId::HEALTH {
            let new = new.min(self.state.health_cap(entity));
            self.set_health(pack, cause, entity, health, new);
            return new - health;
        }
        // With a modifier, health follows at the next check for deaths.
        if !self.state.facts.holds(Fact::Share { entity }) {
            self.set_health(pack, cause, entity, health, health.min(new));
        }
        if old != new {
            self.write(pack, cause, ChangeKind::Counter { holder: entity.into(), counter, old, new, age: Age::NONE });
        }
        new - old
    }

    /// Takes as much of an amount, which is not negative, as the entity has. Gives that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take_health(&mut self, pack: &Pack, cause: &Cause, entity: EntityId, amount: i64) -> i32 {
        let old = self.state[entity].health;
        let taken = amount.min(old.into()) as i32;
        self.set_health(pack, cause, entity, old, old - taken);
        taken
    }

    /// The opposite, up to that most health.
    pub fn give_health(&mut self, pack: &Pack, cause: &Cause, entity: EntityId, amount: i32, most: i32) -> i32 {
        let old = self.state[entity].health;
        let given = amount.min(most - old).max(0);
        self.set_health(pack, cause, entity, old, old + given);
        given
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set_health(&mut self, pack: &Pack, cause: &Cause, entity: EntityId, old: i32, new: i32) {
        if old != new {
            let (holder, counter) = (entity.into(), CounterId::HEALTH);
            self.write_plain(pack, cause, || ChangeKind::Counter { holder, counter, old, new, age: Age::NONE });
            if new == 0 {
                self.set_felled_by(pack, cause, entity);
            }
        }
    }

    /// Makes the cause's actor the one who took the last of an entity's health.
    #[cold]
    pub fn set_felled_by(&mut self, pack: &Pack, cause: &Cause, entity: EntityId) {
        let life = Life { felled_by: cause.actor, ..self.state[entity].life };
        self.set_field(pack, cause, FieldChange::life(&self.state, entity, life));
        self.set_blow(entity, None);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn move_card(&mut self, pack: &Pack, cause: &Cause, card: CardId, old: Spot, new: Spot) {
        // Finding a card and shifting the others along is much quicker than running anything.
        self.work += i64::from(old.depth / 64);
        if !self.state.delays.is_empty() {
            self.track_move(pack, cause, card, [old, new]);
        }
        let may_hide = self.memory.is_some() || self.state.table().is_some();
        if may_hide || old.owner != new.owner || new.whereabouts == Whereabouts::Gone {
            self.remember_move(pack, cause, card, old, new);
        }
        self.write_plain(pack, cause, || ChangeKind::Moved { card, old, new });
        self.secrets.is_at_random = false;
    }

    /// Picks the depth of the next move, among so many other cards.
    pub fn roll_depth(&mut self, cause: &Cause, others: u32) -> u32 {
        self.secrets.is_at_random = others > 0;
        self.roll(cause, |generator| generator.place(others + 1))
    }

    pub fn shuffle(&mut self, pack: &Pack, cause: &Cause, owner: EntityId, zone: ZoneId) {
        let owner = self.state.piles.holder(owner, zone);
        let (cards, old) = (self.state.piles.len(owner, zone), self.state.generator.drawn());
        if cards > 1 {
            self.reveal(Secret::RandomDraw);
            self.work += i64::from(cards);
            self.lose_sight_of((owner, zone));
            if !self.state.delays.is_empty() {
                self.lose_track_in((owner, zone), None, self.who_can_place(pack, (owner, zone), false));
            }
            self.write_plain(pack, cause, || ChangeKind::Shuffled {
                owner,
                zone,
                old,
                new: old + u64::from(cards - 1),
            });
        }
    }

    pub fn set_script(&mut self, pack: &Pack, cause: &Cause, card: CardId, new: Option<ParsedTokenSet>) {
        let old = self.state[card].own_script().cloned();
        if old != new {
            self.write(pack, cause, ChangeKind::Script { card, old, new });
        }
    }

    /// Takes away the grants after those that are wanted too, and adds the rest.
    pub fn set_grants(&mut self, pack: &Pack, cause: &Cause, card: CardId, wanted: &[Grant]) {
        let kept = self.state[card].grants().iter().zip(wanted).take_while(|(old, new)| old == new).count();
        while let Some(grant) = self.state[card].grants()[kept..].last() {
            self.write(pack, cause, ChangeKind::Grant { card, grant: Granted(grant.clone()), added: false });
        }
        for grant in &wanted[kept..] {
            self.write(pack, cause, ChangeKind::Grant { card, grant: Granted(grant.clone()), added: true });
        }
    }
}
