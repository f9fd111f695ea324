//! What each kind of change does to a state, and whether it fits one.

use super::{
    Age, Arrival, Card, CardId, Cause, Change, ChangeKind, Entity, EntityId, FieldChange, GameState, Kept, Spot, Thing,
    Whereabouts,
};
use crate::engine::base::{CounterId, Id, ZoneId};

impl GameState {
    /// Makes a change if its old value is the state's, and otherwise nothing.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<()> {
        self.fits(&change.kind, change.undoes).then(|| self.make(&change.cause, &change.kind, change.undoes))
    }

    pub(super) fn fits(&self, kind: &ChangeKind, undoes: bool) -> bool {
        if kind.subject().is_some_and(|subject| !self.has(subject)) {
            return self.can_add(kind);
        }
        match *kind {
            ChangeKind::Counter { holder, counter, old, new, age } => {
                let may_have_age = !counter.is_health() && (old == 0) != (new == 0);
                (holder.entity().is_some() || !counter.is_health())
                    && self.stored(holder, counter) == old
                    && (age == Age::NONE || may_have_age)
                    && (old == 0 || new != 0 || self.age(holder, counter) == age)
            }
            ChangeKind::Field(change) => change.fits(self),
            ChangeKind::Moved { card, old, new } => {
                let others = |zone| self.piles.len(new.owner, zone) - u32::from(self.lies_in(old, new.owner, zone));
                self.spot(card) == old
                    && self.has(new.owner.into())
                    && new.depth <= new.whereabouts.zone().map_or(0, others)
            }
            ChangeKind::Shuffled { owner, zone, old, new } => {
                let cards = u64::from(self.piles.len(owner, zone));
                self.generator.drawn() == old && cards > 1 && old.abs_diff(new) == cards - 1 && (new < old) == undoes
            }
            // Only the newest can be taken back, and only once it is as it came.
            ChangeKind::Entity { entity, old, new } => {
                let is_as_it_came = old.is_some_and(|arrival| self[entity] == self.newcomer(entity, arrival));
                new.is_none()
                    && entity.index() + 1 == self.entities.len()
                    && is_as_it_came
                    && self.table() != Some(entity)
                    && self.piles.of(entity).next().is_none()
            }
            ChangeKind::Card { card, owner, old, new: None } => {
                card.index() + 1 == self.cards.len() && old.is_some_and(|face| self[card] == Card::new(face, owner))
            }
            ChangeKind::Card { card, old, new: Some(_), .. } => old == Some(self[card].face),
            ChangeKind::Script { card, ref old, .. } => self[card].own_script() == old.as_ref(),
            ChangeKind::Grant { card, ref grant, added } => added || self[card].grants().last() == Some(&grant.0),
            ChangeKind::Delay { ref delay, added } => self.delay(delay.0.age) == (!added).then_some(&delay.0),
            ChangeKind::Generator { old, .. } => self.generator.drawn() == old,
            ChangeKind::Fact { fact, old, .. } => {
                self.facts.get(fact) == old && fact.things().into_iter().flatten().all(|thing| self.has(thing))
            }
            ChangeKind::Revealed { to, .. } => to.is_none_or(|to| self.has(to.into())),
            ChangeKind::Kept { holder, ref old, ref new } => {
                self.keeping.change_of(holder) == old.as_ref()
                    && self.has(holder)
                    && new.as_ref().and_then(Kept::owner).is_none_or(|owner| self.has(owner.into()))
            }
            ChangeKind::Data(ref change) => self.data.fits(change),
            ChangeKind::Signal(_) => true,
        }
    }

    /// Whether a card at that spot is in the pile that such a zone of that owner's is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn lies_in(&self, spot: Spot, owner: EntityId, zone: ZoneId) -> bool {
        spot.whereabouts == Whereabouts::In(zone) && (spot.owner == owner || self.piles.is_shared(zone))
    }

    /// Whether it brings in the next entity or card.
    fn can_add(&self, kind: &ChangeKind) -> bool {
        match *kind {
            ChangeKind::Entity { entity, old, new } => {
                old.is_none() && new.is_some() && entity.index() == self.entities.len()
            }
            ChangeKind::Card { card, owner, old, new } => {
                old.is_none() && new.is_some() && card.index() == self.cards.len() && self.has(owner.into())
            }
            ChangeKind::Counter { .. }
            | ChangeKind::Field(_)
            | ChangeKind::Moved { .. }
            | ChangeKind::Shuffled { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Grant { .. }
            | ChangeKind::Delay { .. }
            | ChangeKind::Generator { .. }
            | ChangeKind::Fact { .. }
            | ChangeKind::Revealed { .. }
            | ChangeKind::Kept { .. }
            | ChangeKind::Data(_)
            | ChangeKind::Signal(_) => false,
        }
    }

    /// Makes a change that fits. Where the caller knows its kind, inlining leaves only that arm.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn make(&mut self, cause: &Cause, kind: &ChangeKind, undoes: bool) {
        match *kind {
            ChangeKind::Counter { holder, counter, old, new, age } => {
                self.put_counter(holder, counter, new, age);
                if age != Age::NONE {
                    self.move_clock(old == 0, undoes);
                }
            }
            ChangeKind::Field(change) => {
                change.make(self);
                if let FieldChange::Life { entity, old, new } = change
                    && old.dead != new.dead
                {
                    self.dead = if new.dead { self.dead + 1 } else { self.dead - 1 };
                    entity.in_mut(self).fell = if new.dead { self.dead } else { 0 };
                }
            }
            ChangeKind::Moved { card, old, new } => self.put_card(card, old, new),
            ChangeKind::Shuffled { owner, zone, .. } if undoes => {
                self.generator.unshuffle(self.piles.get_mut(owner, zone))
            }
            ChangeKind::Shuffled { owner, zone, .. } => self.generator.shuffle(self.piles.get_mut(owner, zone)),
            ChangeKind::Entity { entity, new, .. } => {
                self.put_entity(entity, new, cause.card);
                self.move_clock(new.is_some(), undoes);
            }
            ChangeKind::Card { card, owner, old, new } => {
                match (old, new) {
                    (None, Some(face)) => self.cards.push(Card::new(face, owner)),
                    (Some(_), Some(face)) => card.in_mut(self).face = face,
                    (_, None) => drop(self.cards.pop()),
                }
                self.move_clock(!undoes, undoes);
            }
            ChangeKind::Script { card, ref new, .. } => {
                card.in_mut(self).edit_own_effects(|it| it.script = new.clone())
            }
            ChangeKind::Grant { card, ref grant, added } => card
                .in_mut(self)
                .edit_own_effects(|it| if added { it.grants.push(grant.0.clone()) } else { drop(it.grants.pop()) }),
            ChangeKind::Delay { ref delay, added } => {
                match self.delays.binary_search_by_key(&delay.0.age, |it| it.age) {
                    Err(place) => self.delays.insert(place, delay.0.clone()),
                    Ok(place) => drop(self.delays.remove(place)),
                }
                self.move_clock(added, undoes);
            }
            ChangeKind::Generator { new, .. } => self.generator.seek(new),
            ChangeKind::Fact { fact, new, .. } => self.facts.set(fact, new),
            ChangeKind::Kept { holder, ref new, .. } => self.keeping.set(holder, new.clone()),
            ChangeKind::Data(ref change) => self.data.make(change),
            ChangeKind::Signal(_) | ChangeKind::Revealed { .. } => {}
        }
    }

    /// The clock moves on when something comes, and back when that is undone.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn move_clock(&mut self, comes: bool, undoes: bool) {
        match (comes, undoes) {
            (true, false) => self.tick(),
            (false, true) => self.clock.0 = self.clock.0.wrapping_sub(1),
            (true, true) | (false, false) => {}
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn tick(&mut self) {
        self.clock.0 = self.clock.0.wrapping_add(1);
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn put_counter(&mut self, holder: Thing, counter: CounterId, value: i32, age: Age) {
        let counters = match (holder, counter) {
            (Thing::Entity(entity), CounterId::HEALTH) => return entity.in_mut(self).health = value,
            (Thing::Entity(entity), CounterId::MAX_HEALTH) => return entity.in_mut(self).max_health = value,
            (Thing::Entity(entity), _) => &mut entity.in_mut(self).counters,
            (Thing::Card(card), _) => &mut card.in_mut(self).counters,
        };
        counters.set(counter, value, age);
    }

    /// The new depth counts without the card itself.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn put_card(&mut self, card: CardId, old: Spot, new: Spot) {
        if let Some(zone) = old.whereabouts.zone() {
            self.piles.remove(old.owner, zone, old.depth);
        }
        if let Some(zone) = new.whereabouts.zone() {
            self.piles.insert(new.owner, zone, new.depth, card);
        }
        let card = card.in_mut(self);
        (card.owner, card.whereabouts) = (new.owner, new.whereabouts);
    }

    fn put_entity(&mut self, entity: EntityId, arrival: Option<Arrival>, card: Option<CardId>) {
        let card = card.filter(|&card| self.has(card.into()));
        if let Some(arrival) = arrival {
            self.entities.push(Entity { card, ..self.newcomer(entity, arrival) });
            self.piles.add_owner();
        } else {
            self.entities.pop();
            self.piles.remove_last_owner();
        }
    }

    fn newcomer(&self, id: EntityId, arrival: Arrival) -> Entity {
        let ally = self.entities[..id.index()].iter().rfind(|other| other.side == arrival.side);
        Entity::new(arrival, ally.map_or(id, |ally| ally.leader))
    }
}
