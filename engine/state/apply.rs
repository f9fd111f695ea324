//! The one door through which a state changes.

use super::counters::Counters;
use super::{
    Age, Arrival, Card, CardId, Change, ChangeKind, Entity, EntityId, Face, GameState, Life, Spot, Thing, Whereabouts,
};
use crate::engine::base::{CounterId, Id, ZoneId};

fn check(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn replace<T: PartialEq + Clone>(value: &mut T, old: &T, new: &T) -> Option<()> {
    check(value == old).map(|()| *value = new.clone())
}

impl GameState {
    /// Makes a change if its old value is the state's, and otherwise nothing.
    pub(crate) fn apply(&mut self, change: &Change) -> Option<()> {
        match change.kind {
            ChangeKind::Counter { holder, counter, old, new, age } => {
                let exists = holder.entity().map_or(!counter.is_health(), |entity| self.entity(entity).is_some());
                check(
                    exists
                        && holder.card().is_none_or(|card| self.card(card).is_some())
                        && self.stored(holder, counter) == old,
                )?;
                check(age == Age::NONE || !counter.is_health() && (old == 0) != (new == 0))?;
                check(old == 0 || new != 0 || self.age(holder, counter) == age)?;
                self.put_counter(holder, counter, new, age);
            }
            ChangeKind::Moved { card, old, new } => {
                check(self.card(card).is_some() && self.spot(card) == old)?;
                let pile = self
                    .entity(new.owner)
                    .map(|owner| new.whereabouts.zone().map_or(&[][..], |zone| owner.pile(zone)))?;
                check(new.depth as usize <= pile.len() - usize::from(pile.contains(&card)))?;
                self.put_card(card, old, new);
            }
            ChangeKind::Shuffled { owner, zone, old, new } => {
                self.apply_shuffle(owner, zone, old, new, change.undoes)?
            }
            ChangeKind::Entity { entity, old, new } => self.apply_entity(entity, old, new)?,
            ChangeKind::Card { card, owner, old, new } => self.apply_card(card, owner, old, new)?,
            ChangeKind::Life { entity, old, new } => {
                replace(&mut self.entities.get_mut(entity.index())?.life, &old, &new)?
            }
            ChangeKind::Intent { entity, old, new } => {
                replace(&mut self.entities.get_mut(entity.index())?.intent, &old, &new)?
            }
            ChangeKind::X { card, old, new } => replace(&mut self.cards.get_mut(card.index())?.x, &old, &new)?,
            ChangeKind::Destination { card, old, new } => {
                replace(&mut self.cards.get_mut(card.index())?.destination, &old, &new)?
            }
            ChangeKind::Script { card, ref old, ref new } => {
                check(self.card(card)?.own_script() == old.as_ref())?;
                self.cards[card.index()].reword(|it| it.script = new.clone());
            }
            ChangeKind::Grant { card, ref grant, added } => {
                check(self.card(card)?.grants().last() == Some(&grant.0) || added)?;
                self.cards[card.index()]
                    .reword(|it| if added { it.grants.push(grant.0.clone()) } else { drop(it.grants.pop()) });
            }
            ChangeKind::Delay { ref delay, added } => match self.delays.binary_search_by_key(&delay.0.age, |it| it.age)
            {
                Err(place) if added => self.delays.insert(place, delay.0.clone()),
                Ok(place) if !added && self.delays[place] == delay.0 => drop(self.delays.remove(place)),
                _ => return None,
            },
            ChangeKind::Turn { old, new } => replace(&mut self.turn, &old, &new)?,
            ChangeKind::Outcome { old, new } => replace(&mut self.outcome, &old, &new)?,
            ChangeKind::Generator { old, new } => {
                check(self.generator.drawn() == old).map(|()| self.generator.seek(new))?
            }
            ChangeKind::Signal(_) => {}
        }
        self.keep_time(change);
        Some(())
    }

    /// The clock moves on when something attaches, and back when that is undone.
    fn keep_time(&mut self, change: &Change) {
        let (old, new) = match change.kind {
            ChangeKind::Counter { old, new, age, .. } if age != Age::NONE => (old != 0, new != 0),
            ChangeKind::Entity { old, new, .. } => (old.is_some(), new.is_some()),
            ChangeKind::Card { .. } => (change.undoes, !change.undoes),
            ChangeKind::Delay { added, .. } => (!added, added),
            _ => return,
        };
        match (old, new, change.undoes) {
            (false, true, false) => self.tick(),
            (true, false, true) => self.clock.0 = self.clock.0.wrapping_sub(1),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn tick(&mut self) {
        self.clock.0 = self.clock.0.wrapping_add(1);
    }

    #[inline]
    pub(crate) fn put_counter(&mut self, holder: Thing, counter: CounterId, value: i32, age: Age) {
        match (holder, counter) {
            (Thing::Entity(entity), CounterId::HEALTH) => self.entities[entity.index()].health = value,
            (Thing::Entity(entity), CounterId::MAX_HEALTH) => self.entities[entity.index()].max_health = value,
            (Thing::Entity(entity), _) => self.entities[entity.index()].counters.set(counter, value, age),
            (Thing::Card(card), _) => self.cards[card.index()].counters.set(counter, value, age),
        }
    }

    #[inline]
    pub(crate) fn spot(&self, card: CardId) -> Spot {
        let Card { owner, whereabouts, .. } = self[card];
        let depth = whereabouts.zone().and_then(|zone| self[owner].pile(zone).iter().position(|&other| other == card));
        Spot { owner, whereabouts, depth: depth.unwrap_or(0) as u32 }
    }

    /// The new depth counts without the card itself.
    #[inline(always)]
    pub(crate) fn put_card(&mut self, card: CardId, old: Spot, new: Spot) {
        if let Some(zone) = old.whereabouts.zone() {
            let pile = &mut self.entities[old.owner.index()].piles[zone.index()];
            // Taking the last card needs no shifting, and so no call.
            if old.depth as usize + 1 == pile.len() {
                pile.pop();
            } else {
                pile.remove(old.depth as usize);
            }
        }
        if let Some(zone) = new.whereabouts.zone() {
            let pile = self.entities[new.owner.index()].pile_mut(zone);
            if new.depth as usize == pile.len() { pile.push(card) } else { pile.insert(new.depth as usize, card) }
        }
        let card = &mut self.cards[card.index()];
        (card.owner, card.whereabouts) = (new.owner, new.whereabouts);
    }

    fn apply_shuffle(&mut self, owner: EntityId, zone: ZoneId, old: u64, new: u64, undoes: bool) -> Option<()> {
        let cards = self.entity(owner)?.pile(zone).len() as u64;
        check(self.generator.drawn() == old && cards > 1 && old.abs_diff(new) == cards - 1 && (new < old) == undoes)?;
        let pile = self.entities[owner.index()].pile_mut(zone);
        if undoes {
            self.generator.unshuffle(pile)
        } else {
            self.generator.shuffle(pile)
        }
        Some(())
    }

    fn apply_entity(&mut self, id: EntityId, old: Option<Arrival>, new: Option<Arrival>) -> Option<()> {
        match (old, new) {
            (None, Some(arrival)) if id.index() == self.entities.len() => {
                let entity = self.newcomer(id, arrival);
                self.entities.push(entity);
            }
            (Some(arrival), None) if id.index() + 1 == self.entities.len() => {
                check(self[id] == self.newcomer(id, arrival))?;
                self.entities.pop();
            }
            _ => return None,
        }
        Some(())
    }

    fn newcomer(&self, id: EntityId, arrival: Arrival) -> Entity {
        let ally = self.entities[..id.index()].iter().rfind(|other| other.side() == arrival.side);
        let leader = ally.map_or(id, |ally| ally.leader);
        let keeper = if arrival.minion { leader } else { id };
        let (counters, piles) = Default::default();
        Entity {
            arrival,
            leader,
            keeper,
            life: Life::default(),
            health: 0,
            max_health: 0,
            intent: None,
            counters,
            piles,
        }
    }

    fn apply_card(&mut self, id: CardId, owner: EntityId, old: Option<Face>, new: Option<Face>) -> Option<()> {
        let whereabouts = Whereabouts::Loose;
        let fresh = |face| Card {
            face,
            owner,
            whereabouts,
            x: 0,
            destination: None,
            counters: Counters::default(),
            rewording: None,
        };
        match (old, new) {
            (None, Some(face)) if id.index() == self.cards.len() && self.entity(owner).is_some() => {
                self.cards.push(fresh(face))
            }
            (Some(face), None) if id.index() + 1 == self.cards.len() && self[id] == fresh(face) => {
                drop(self.cards.pop())
            }
            (Some(old), Some(new)) => replace(&mut self.cards.get_mut(id.index())?.face, &old, &new)?,
            _ => return None,
        }
        Some(())
    }
}
