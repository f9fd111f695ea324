//! The client's side: a view follows its deltas.

use super::{Card, Change, Delta, Entity, Pile, Place, View};

/// A delta does not fit the view, which is left as it was. Ask for the view again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the delta does not fit the view")]
#[non_exhaustive]
pub struct OutOfStep;

impl View {
    /// Makes every change of a delta, or else none. Apply each once and in order: not every slip is noticed.
    pub fn apply(&mut self, delta: &Delta) -> Result<(), OutOfStep> {
        *self = self.clone().applied(delta)?;
        Ok(())
    }

    /// Like [`View::apply`] without its copy of the view, which is lost if the delta does not fit.
    pub fn applied(mut self, delta: &Delta) -> Result<Self, OutOfStep> {
        for effect in &delta.effects {
            effect.changes.iter().try_for_each(|change| self.change(change)).ok_or(OutOfStep)?;
            self.redraw(&effect.redraws).ok_or(OutOfStep)?;
        }
        Ok(self)
    }

    fn change(&mut self, change: &Change) -> Option<()> {
        match change {
            Change::Counter(entity, counter, 0) => drop(self.entity(*entity)?.counters.remove(counter)?),
            Change::Counter(entity, counter, new) => drop(self.entity(*entity)?.counters.insert(counter.clone(), *new)),
            Change::Moved(from, to, card) => {
                from.iter().try_for_each(|place| self.take(place))?;
                to.iter().try_for_each(|place| self.put(place, card))?;
            }
            Change::Card(place, card) => {
                self.take(place)?;
                self.put(place, card)?;
            }
            Change::Shuffled(owner, zone, pile) => self.entity(*owner)?.zones.get_mut(zone)?.clone_from(pile),
            Change::Entered(entity) => self.entities.push(entity.clone()),
            Change::Left => drop(self.entities.pop()?),
            Change::Dead(entity, dead) => self.entity(*entity)?.dead = *dead,
            Change::Intent(entity, intent) => self.entity(*entity)?.intent = *intent,
            Change::Became(entity, kind, side) => {
                let entity = self.entity(*entity)?;
                (entity.kind, entity.side) = (kind.clone(), *side);
            }
            Change::Turn(round, turn) => (self.round, self.turn) = (*round, *turn),
            Change::Outcome(outcome) => self.outcome = *outcome,
            Change::Value(entity, counter, None) => drop(self.entity(*entity)?.values.remove(counter)?),
            Change::Value(entity, counter, Some(new)) => {
                self.entity(*entity)?.values.insert(counter.clone(), new.clone());
            }
            Change::Silenced(entity, silenced) => self.entity(*entity)?.silenced = *silenced,
            Change::Order(entity, order) => self.entity(*entity)?.order = *order,
            Change::Skips(entity, skips) => self.entity(*entity)?.skips = *skips,
            Change::Reversed(reversed) => self.reversed = *reversed,
            Change::ExtraTurns(entities) => self.extra_turns.clone_from(entities),
            Change::Next(next) => self.next = *next,
            Change::Links(links) => self.links.clone_from(links),
            Change::Stocked(zone, kind, true) => {
                self.stocked.entry(zone.clone()).or_default().insert(kind.clone());
            }
            Change::Stocked(zone, kind, false) => {
                self.stocked.get_mut(zone)?.remove(kind);
                self.stocked.retain(|_, kinds| !kinds.is_empty());
            }
            Change::DataSet(path, new) => self.put_data(path, Some(new), true)?,
            Change::DataAdded(path, new) => self.put_data(path, Some(new), false)?,
            Change::DataRemoved(path) => self.put_data(path, None, true)?,
            Change::Skipped => return None,
            Change::Signal(..) | Change::Revealed(..) | Change::Missed(_) => {}
        }
        Some(())
    }

    fn entity(&mut self, number: u32) -> Option<&mut Entity> {
        self.entities.get_mut(number as usize)
    }

    fn take(&mut self, Place(owner, zone, depth): &Place) -> Option<()> {
        let zones = &mut self.entity(*owner)?.zones;
        let left = match (zones.get_mut(zone)?, depth.map(|depth| depth as usize)) {
            (Pile::Hidden(count), None) => {
                *count = count.checked_sub(1)?;
                *count as usize
            }
            (Pile::Open(cards), Some(depth)) if depth < cards.len() => {
                match &mut cards[depth] {
                    Some(Card { count: count @ Some(_), .. }) => *count = count.filter(|it| *it > 2).map(|it| it - 1),
                    Some(_) | None => drop(cards.remove(depth)),
                }
                cards.len()
            }
            _ => return None,
        };
        if left == 0 {
            zones.remove(zone);
        }
        Some(())
    }

    fn put(&mut self, Place(owner, zone, depth): &Place, card: &Option<Card>) -> Option<()> {
        let empty = if depth.is_some() { Pile::Open(Vec::new()) } else { Pile::Hidden(0) };
        match (self.entity(*owner)?.zones.entry(zone.clone()).or_insert(empty), depth.map(|depth| depth as usize)) {
            (Pile::Hidden(count), None) => *count = count.checked_add(1)?,
            (Pile::Open(cards), Some(depth)) if card.as_ref().is_some_and(|card| card.count.is_some()) => {
                cards.get_mut(depth)?.clone_from(card);
            }
            (Pile::Open(cards), Some(depth)) if depth <= cards.len() => cards.insert(depth, card.clone()),
            _ => return None,
        }
        Some(())
    }
}
