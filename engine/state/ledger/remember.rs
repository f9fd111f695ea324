//! Keeps the game's [`Memory`]: what is done to cards while they are hidden, and who has seen them since.

use std::sync::Arc;

use super::Ledger;
use crate::engine::base::{CounterId, TagId};
use crate::engine::model::{Origin, Pack};
use crate::engine::state::{
    Age, Audience, Blow, CardId, Cause, ChangeKind, EntityId, Fact, Look, Memory, Spot, Thing, Unseen, UnseenDelay,
    Whereabouts,
};

/// Most games have nothing to remember.
pub(crate) type Remembered = Option<Arc<Memory>>;

impl Ledger {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn memory(&self) -> &Remembered {
        &self.memory
    }

    /// As it was when the journal began.
    pub fn memory_before(&self) -> &Remembered {
        self.memory_before.as_ref().unwrap_or(&self.memory)
    }

    /// What the journal's changes to the memory have made it take anew.
    pub fn bytes_remembered(&self) -> usize {
        self.memory.as_ref().filter(|_| self.memory_before.is_some()).map_or(0, |memory| memory.bytes())
    }

    pub fn set_memory(&mut self, memory: Remembered) {
        let before = std::mem::replace(&mut self.memory, memory);
        self.memory_before.get_or_insert(before);
    }

    pub(super) fn remember<T>(&mut self, change: impl FnOnce(&mut Memory) -> T) -> T {
        self.memory_before.get_or_insert_with(|| self.memory.clone());
        let changed = change(Arc::make_mut(self.memory.get_or_insert_default()));
        self.memory.take_if(|memory| memory.is_empty());
        changed
    }

    pub(super) fn unseen(&self, card: CardId) -> Option<&Unseen> {
        self.memory.as_ref()?.cards.get(card)
    }

    /// Who knows which card this is. For one in no zone, that goes by how it came to be there.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn audience(&self, pack: &Pack, card: CardId) -> Audience {
        if self.state[card].zone().is_some() { self.state.audience(pack, card) } else { self.audience_in_no_zone(card) }
    }

    #[cold]
    fn audience_in_no_zone(&self, card: CardId) -> Audience {
        self.unseen(card).map_or(Audience::Everyone, |unseen| unseen.seen_by)
    }

    /// Who knows a counter's value, of those who can see its holder.
    pub fn counter_audience(&self, pack: &Pack, holder: Thing, counter: CounterId) -> Audience {
        match self.state.counter_audience(pack, holder, counter) {
            Audience::Only(_) if self.is_onlookers || self.is_pooled(pack, holder) => Audience::Nobody,
            audience => audience,
        }
    }

    /// Whether it is a card whose owner nobody knows.
    fn is_pooled(&self, pack: &Pack, thing: Thing) -> bool {
        thing.card().and_then(|card| self.state[card].zone()).is_some_and(|zone| pack.pools(zone))
    }

    /// Notes that the action has read or changed a counter as it is stored.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_counter(&mut self, pack: &Pack, holder: Thing, counter: CounterId) {
        if pack.hides_counters {
            std::hint::cold_path();
            self.note_read(self.counter_audience(pack, holder, counter));
        }
    }

    /// The same for all the counters that a holder might have, which are being copied, wiped or handed over.
    pub fn note_counters(&mut self, pack: &Pack, holder: Thing) {
        let hidden = &pack.ambushes().counters;
        self.work += hidden.len() as i64 / 8;
        for &counter in hidden {
            if !pack.counters[counter].shared && (holder.entity().is_some() || pack.puts_on_cards(counter)) {
                self.note_counter(pack, holder, counter);
            }
        }
    }

    /// Who knows which script this is, and that it has got as far as it has.
    pub fn follows(&self, pack: &Pack, cause: &Cause) -> Audience {
        self.script_seen_by(pack, cause).and(self.secrets.course.way)
    }

    /// A hidden card that comes into the open shows which script is running.
    pub fn script_seen_by(&self, pack: &Pack, cause: &Cause) -> Audience {
        let is_open =
            |card: CardId| self.state[card].zone().is_some() && self.audience(pack, card) == Audience::Everyone;
        if cause.card.is_none_or(is_open) && pack.hidden_status(cause.origin).is_none() {
            Audience::Everyone
        } else {
            cause.seen_by
        }
    }

    /// The running script has read, rolled or been told something that only those know.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_value(&mut self, known_to: Audience) {
        self.secrets.course.values = self.secrets.course.values.and(known_to);
    }

    /// It goes one way or another, perhaps by those values.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn note_turning(&mut self) {
        let course = &mut self.secrets.course;
        course.way = course.way.and(course.values);
    }

    /// Comes before a change that is no move.
    pub(super) fn remember_change(&mut self, pack: &Pack, cause: &Cause, kind: &ChangeKind) {
        if let ChangeKind::Delay { delay, added: false } = kind
            && self.unseen_delay(delay.0.age).is_some()
        {
            self.remember(|memory| memory.delays.remove(&delay.0.age));
        } else if let ChangeKind::Revealed { card, to } = *kind {
            self.remember_reveal(pack, cause, card, to.map_or(Audience::Everyone, Audience::Only));
        } else if let Some(card @ Thing::Card(id)) = kind.subject()
            && self.state.is_present(card)
        {
            self.remember_card(pack, cause, id);
        }
    }

    /// No view shows uses and UNTILs, so it takes following the script to know of them.
    pub(super) fn remember_fact(&mut self, pack: &Pack, cause: &Cause, fact: Fact, [old, new]: [i64; 2]) {
        if !fact.may_be_unseen() {
            return;
        }
        let before = self.memory.as_ref().and_then(|memory| memory.facts.get(&fact)).copied();
        let ((known_to, taken_for), follows) = (before.unwrap_or((Audience::Everyone, old)), self.follows(pack, cause));
        let seen = if follows == Audience::Everyone { new.saturating_sub(old) } else { 0 };
        let known_to = known_to.and(follows);
        if new != 0 && known_to != Audience::Everyone {
            self.remember(|memory| memory.facts.insert(fact, (known_to, taken_for.saturating_add(seen))));
        } else if before.is_some() {
            self.remember(|memory| memory.facts.remove(&fact));
        }
    }

    /// A card is about to change, or to leave its owner. No view shows one in no zone, so there it takes following
    /// the script to know what becomes of it.
    fn remember_card(&mut self, pack: &Pack, cause: &Cause, card: CardId) {
        let (mut seen_by, it) = (self.audience(pack, card), &self.state[card]);
        if it.zone().is_none() {
            seen_by = seen_by.and(self.follows(pack, cause)).and(self.secrets.course.values);
        }
        if self.unseen(card).is_none() && seen_by != Audience::Everyone {
            let unseen = Unseen { owner: self.pool_of(pack, card), look: Look::of(it), seen_by };
            self.remember(|memory| memory.cards.set(card, Some(unseen)));
        }
        self.show(card, seen_by);
    }

    /// See [`GameState::pool`](crate::engine::state::GameState::pool). A card that left the game unseen stays in its.
    pub(super) fn pool_of(&self, pack: &Pack, card: CardId) -> EntityId {
        let it = &self.state[card];
        let left = if it.whereabouts == Whereabouts::Gone { self.unseen(card) } else { None };
        left.map_or_else(|| self.state.pool(pack, it.owner, it.whereabouts), |unseen| unseen.owner)
    }

    /// Just those know now what a card is, if anything was done to it unseen.
    pub(super) fn show(&mut self, card: CardId, seen_by: Audience) {
        if let Some(unseen) = self.unseen(card).filter(|unseen| unseen.seen_by != seen_by) {
            let unseen = (seen_by != Audience::Everyone).then(|| Unseen { seen_by, ..unseen.clone() });
            self.remember(|memory| memory.cards.set(card, unseen));
        }
    }

    /// A move that the memory may have to do with.
    #[cold]
    pub(super) fn remember_move(&mut self, pack: &Pack, cause: &Cause, card: CardId, old: Spot, new: Spot) {
        let is_own_zone = |spot: Spot| spot.whereabouts.zone().is_some_and(|zone| !self.state.piles.is_shared(zone));
        // A known card that stays among its owner's can only come into sight, or leave it.
        if old.owner == new.owner && is_own_zone(old) && is_own_zone(new) && self.unseen(card).is_none() {
            return self.keep_in_sight(pack, cause, card, old, new);
        }
        let is_gone = new.whereabouts == Whereabouts::Gone;
        // What was made and never used is no part of anyone's cards.
        if is_gone && cause.origin == Origin::Game {
            return self.take_as_known(card);
        }
        let arrives_before = self.state.audience_at(pack, card, new.owner, new.whereabouts);
        if !is_gone {
            self.come_to_light(pack, card, arrives_before);
        }
        self.keep_in_sight(pack, cause, card, old, new);
        if old.owner != new.owner || self.is_pooled(pack, card.into()) {
            self.note_counters(pack, card.into());
        }
        self.remember_owners(pack, card, old, new);
        let pool = self.state.pool(pack, new.owner, new.whereabouts);
        if is_gone {
            self.remember_card(pack, cause, card);
            let is_listed = |it: &&Unseen| old.whereabouts.zone().is_some() || it.look.kind().is_some();
            if let Some(&Unseen { owner, seen_by: Audience::Nobody, .. }) = self.unseen(card).filter(is_listed) {
                self.remember(|memory| memory.thinned.insert(owner));
            }
        } else if pool != self.pool_of(pack, card) {
            match old.whereabouts.zone() {
                Some(_) => self.remember_crossing(pack, card, pool, arrives_before),
                None => self.remember_card(pack, cause, card),
            }
            // Whoever still knew such a card would learn whether it was the one that another then took.
            if let Some(unseen) = self.unseen(card) {
                let unseen = Unseen { owner: pool, seen_by: Audience::Nobody, ..unseen.clone() };
                self.remember(|memory| memory.cards.set(card, Some(unseen)));
            }
        }
        if !is_gone && arrives_before != Audience::Nobody {
            self.show(card, arrives_before);
        }
    }

    /// Everyone may know that its owner has this card, as from a deck list.
    pub fn take_as_known(&mut self, card: CardId) {
        self.show(card, Audience::Everyone);
    }

    /// Says who knows of a card's destination, as it has just been set.
    pub fn note_destination(&mut self, card: CardId, known_to: Audience) {
        if known_to != Audience::Everyone {
            self.remember(|memory| memory.destinations.insert(card, known_to));
        } else if self.memory.as_ref().is_some_and(|memory| memory.destinations.contains_key(&card)) {
            self.remember(|memory| memory.destinations.remove(&card));
        }
    }

    /// Takes every card as known, as they are before the encounter starts.
    pub fn take_all_as_known(&mut self) {
        if self.memory.is_some() {
            self.remember(|it| (it.cards, it.crossings, it.pools, it.thinned, it.pots) = Default::default());
        }
    }

    /// Says who knows what a card that has just been made is. The others know only that it has these tags.
    pub fn note_made(&mut self, card: CardId, seen_by: Audience, tags: &[TagId]) {
        if seen_by == Audience::Everyone {
            return self.take_as_known(card);
        }
        let unseen = Unseen { owner: self.state[card].owner, look: Look::Tagged(tags.to_vec()), seen_by };
        self.remember(|memory| memory.cards.set(card, Some(unseen)));
    }

    pub fn unseen_delay(&self, age: Age) -> Option<UnseenDelay> {
        self.memory.as_ref()?.delays.get(&age).copied()
    }

    pub fn note_delay(&mut self, age: Age, unseen: UnseenDelay) {
        if unseen != self.unseen_delay(age).unwrap_or_default() {
            self.remember(|memory| memory.delays.insert(age, unseen));
        }
    }

    pub fn blow(&self, entity: EntityId) -> Option<&Blow> {
        self.memory.as_ref()?.blows.get(&entity)
    }

    pub fn set_blow(&mut self, entity: EntityId, blow: Option<Blow>) {
        match blow {
            _ if self.blow(entity) == blow.as_ref() => {}
            Some(blow) => drop(self.remember(|memory| memory.blows.insert(entity, blow))),
            None => drop(self.remember(|memory| memory.blows.remove(&entity))),
        }
    }
}
