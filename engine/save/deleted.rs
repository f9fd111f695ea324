//! Takes out of a stored state the deleted ids that only what has left the game still has.

use std::collections::BTreeSet;
use std::mem::take;

use super::error::Loaded;
use super::kept::{self, Kept};
use super::reader::SaveReader;
use super::stored::{Body, Card, Delay, Entity, Entries, Origin, Script, State};
use crate::engine::base::{CardKind, CounterId, EntityKind, RuleId, ZoneId, limits};
use crate::engine::model::Defined;
use crate::engine::state::Age;

/// The kind of a card or an entity whose definition has been deleted.
pub(super) const NO_KIND: &str = "";

/// What is still in the game is left as it is, for reading to refuse.
pub(super) fn forget_deleted(reader: &mut SaveReader, mut state: State) -> State {
    let mut pruner = Pruner { reader, unfit: BTreeSet::new() };
    // A dead leader's zones are still those of its minions.
    let living_minions = state.entities.iter().filter(|entity| entity.minion && !entity.dead);
    let mut shared: BTreeSet<_> = living_minions.map(|minion| minion.side).collect();
    for entity in &mut state.entities {
        let is_shared = shared.remove(&entity.side);
        if entity.dead {
            pruner.dead(entity);
            if !is_shared {
                pruner.cards_of_dead(entity);
            }
        }
        entity.gone.iter_mut().for_each(|card| pruner.card(card));
    }
    let is_dead = |holder: u32| state.entities.get(holder as usize).is_some_and(|entity| entity.dead);
    state.delays.iter_mut().for_each(|delay| pruner.delay(delay));
    state.delays.retain(|delay| {
        !is_dead(delay.holder) || pruner.fits(&delay.body.text, |reader| reader.delay(delay, Age::NONE))
    });
    let brought = state.brought.iter_mut().flat_map(|brought| &mut brought.entities);
    brought.for_each(|entity| pruner.listed(&mut entity.counters));
    state.brought.iter_mut().flat_map(|brought| &mut brought.cards).for_each(|(_, card)| pruner.kept(card));
    for (_, kept) in &mut state.kept {
        match kept {
            Kept::Entity(entity) => pruner.listed(&mut entity.counters),
            Kept::Card(card) => pruner.kept(card),
        }
    }
    state
}

struct Pruner<'a> {
    reader: &'a mut SaveReader,
    /// The scripts that no longer pass the checks.
    unfit: BTreeSet<String>,
}

impl Pruner<'_> {
    fn has<I: Defined>(&self, id: &str) -> bool {
        self.reader.known::<I>(id).is_some()
    }

    /// Each failure searches for a near name, so after many the rest are taken to fail too.
    fn fits<T>(&mut self, text: &str, read: impl FnOnce(&mut SaveReader) -> Loaded<T>) -> bool {
        let fits = self.unfit.len() < limits::DIAGNOSTICS && !self.unfit.contains(text) && read(self.reader).is_ok();
        if !fits {
            self.unfit.insert(text.to_owned());
        }
        fits
    }

    fn kind<I: Defined>(&self, kind: &mut String) {
        if !self.has::<I>(kind) {
            NO_KIND.clone_into(kind);
        }
    }

    fn counters(&self, counters: &mut Entries<i32>) {
        counters.0.retain(|(counter, _)| self.has::<CounterId>(counter));
    }

    fn dead(&self, entity: &mut Entity) {
        self.kind::<EntityKind>(&mut entity.kind);
        self.counters(&mut entity.counters);
    }

    /// Those whose kind or zone has been deleted leave the game.
    fn cards_of_dead(&mut self, entity: &mut Entity) {
        for (zone, cards) in &mut entity.zones.0 {
            let stays = |card: &Card| self.has::<ZoneId>(zone) && self.has::<CardKind>(&card.kind);
            entity.gone.extend(cards.extract_if(.., |card| !stays(card)));
            cards.iter_mut().for_each(|card| self.card(card));
        }
        entity.zones.0.retain(|(_, cards)| !cards.is_empty());
        entity.gone.extend(entity.loose.extract_if(.., |card| !self.has::<CardKind>(&card.kind)));
        entity.loose.iter_mut().for_each(|card| self.card(card));
    }

    fn card(&mut self, card: &mut Card) {
        self.kind::<CardKind>(&mut card.kind);
        self.counters(&mut card.counters);
        card.destination.take_if(|zone| !self.has::<ZoneId>(zone));
        self.effects(&mut card.script, &mut card.grants);
    }

    fn effects(&mut self, script: &mut Option<Script>, grants: &mut Vec<Body>) {
        *script = take(script).filter(|it| self.fits(&it.text, |reader| reader.script(it)));
        grants.retain(|it| self.fits(&it.text, |reader| reader.grant(it)));
    }

    fn listed(&self, counters: &mut kept::Counters) {
        counters.retain(|(counter, _)| self.has::<CounterId>(counter));
    }

    /// One whose kind has been deleted leaves the run, and one whose zone has goes to the deck.
    fn kept(&mut self, card: &mut kept::Card) {
        self.kind::<CardKind>(&mut card.kind);
        card.removed |= card.kind == NO_KIND;
        card.zone.take_if(|zone| !self.has::<ZoneId>(zone));
        self.listed(&mut card.counters);
        self.effects(&mut card.script, &mut card.grants);
    }

    /// It outlasts what made it, since its text is stored.
    fn delay(&self, delay: &mut Delay) {
        let is_there = match &delay.origin {
            Origin::Game | Origin::Host => true,
            Origin::Card(id) => self.has::<CardKind>(id),
            Origin::Status(id) => self.has::<CounterId>(id),
            Origin::Rule(id) => self.has::<RuleId>(id),
            Origin::Ability(of, id) => self.reader.ability(of, id).is_ok(),
            Origin::Entity(id) | Origin::Intent(id, _) => self.has::<EntityKind>(id),
        };
        if !is_there {
            delay.origin = Origin::Host;
        }
        delay.status.take_if(|(_, status)| !self.has::<CounterId>(status));
    }
}
