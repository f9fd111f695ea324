//! A live game as a tree, and an edited tree as a change to the game.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::error::{At, LoadError, Loaded, ensure};
use super::header::Fingerprint;
use super::reader::SaveReader;
use super::restore::{Purpose, cards_of};
use super::stored;
use super::writer::SaveWriter;
use crate::engine::base::CounterId;
use crate::engine::game::{Edit, Game, PlayError};
use crate::engine::model::Pack;
use crate::engine::state::{
    Arrival, Card, CardId, ChangeKind, Counters, Delay, Delayed, Entity, EntityId, Face, FieldChange, GameState,
    Ledger, Spot, Thing,
};
use crate::formats::{self, Value};

impl Game {
    /// The state as a tree, in the form that a save holds it, but without what was brought and is kept for the run.
    ///
    /// ```
    /// # use cardscript::*;
    /// # let pack = "Resource(gold); Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})";
    /// # let content = Content::builder().load_text(pack)?;
    /// # let mut game = Game::new(&content, Setup::encounter("camp"), 0)?;
    /// let mut tree = game.inspect();
    /// tree.set("Entities.0.Counters.gold".split('.'), "25".parse()?)?;
    /// game.edit_inspected(&tree)?;
    /// assert_eq!(game.narrator().change(&game.changes()[0]).unwrap(), "hero: gold 0 → 25");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inspect(&self) -> Value {
        let tree = || {
            let state = SaveWriter(&self.content).state_without_past(self.state());
            let mut tree = formats::to_value(&stored::State { kept: Vec::new(), ..state })?;
            // An empty map is a place to put a counter in.
            for (id, _) in self.state().entities().filter(|(_, entity)| entity.counters().next().is_none()) {
                tree.set(["Entities", &id.number().to_string(), "Counters"], "{}".parse()?)?;
            }
            if !self.state().data.is_empty() {
                tree.set(["Data"], formats::to_value(self.state().data())?)?;
            }
            Ok(tree)
        };
        tree().unwrap_or_else(|too_large: formats::Error| Value::text(too_large.message()))
    }

    /// Makes the game what an edited [tree](Game::inspect) says, as one [edit](Game::edit) that can be undone.
    ///
    /// A card without an `Id` is a new one, and one that is left out leaves the game.
    ///
    /// # Errors
    /// If an action is under way, or the tree holds what no game could. The seed, the clock and ages cannot be edited,
    /// and an entity cannot be removed, or be made a player or a minion.
    pub fn edit_inspected(&mut self, tree: &Value) -> Result<(), PlayError> {
        if self.is_busy() {
            return Err(PlayError::Busy);
        }
        let wanted = self.read_edited(tree).map_err(|error| PlayError::Invalid(error.to_string()))?;
        self.edit(|edit| {
            Editor { pack: &edit.content.pack, ledger: &mut edit.machine.ledger }.make(&wanted);
            edit.set_data((), wanted.data())
        })
    }

    fn read_edited(&self, tree: &Value) -> Loaded<GameState> {
        let (mut stored, now): (stored::State, _) = (formats::from_value(tree).map_err(LoadError::new)?, self.state());
        ensure(stored.seed.0 == now.generator.seed(), "it cannot be edited, but `Drawn` can").at("Seed")?;
        ensure(stored.clock == now.clock.0, "it cannot be edited").at("Clock")?;
        let is_bare = stored.brought.is_none() && stored.kept.is_empty();
        ensure(is_bare, "`Brought` and `Kept` cannot be edited, but what is done to a card lasts")?;
        let keeps_all = stored.entities.len() >= now.entities.len();
        ensure(keeps_all, "an entity cannot be removed, but it can be made `Dead`").at("Entities")?;

        let kept: BTreeSet<_> = stored.entities.iter().flat_map(cards_of).filter_map(|card| card.id).collect();
        for (id, card) in now.cards().filter(|(id, _)| !kept.contains(&id.0)) {
            stored.entities[card.owner.number()].gone.push(SaveWriter(&self.content).card(now, id));
        }
        let wanted =
            SaveReader::new(&self.content, Fingerprint(self.content.fingerprint())).state(&stored, Purpose::Play)?;

        // An age from the clock on is one that the tree left out.
        let keeps = |old, new| old == new || new >= now.clock;
        let keeps_ages = |holder: Thing, old: &Counters| {
            let mut lasting = old.held().filter(|held| wanted.stored(holder, held.counter) != 0);
            lasting.all(|held| keeps(held.age, wanted.age(holder, held.counter)))
        };
        for (id, old) in now.entities() {
            let new = &wanted[id];
            let keeps_role = (old.player, old.minion) == (new.player, new.minion);
            let checked = ensure(keeps_role, "an entity's `Player` and `Minion` cannot be edited")
                .and(ensure(keeps(old.age, new.age) && keeps_ages(id.into(), &old.counters), "ages cannot be edited"));
            checked.at(id.number()).at("Entities")?;
        }
        for (id, new) in wanted.entities() {
            let is_same = now.entity(id).and_then(Entity::summoned_by) == new.card;
            ensure(is_same, "it cannot be edited").at("Card").at(id.number()).at("Entities")?;
        }
        for (id, old) in now.cards() {
            let is_same = keeps(old.face.age, wanted[id].face.age) && keeps_ages(id.into(), &old.counters);
            ensure(is_same, format_args!("the ages of card {} cannot be edited", id.number()))?;
        }
        Ok(wanted)
    }
}

/// Records the changes that lead to another state. Whatever is new gets its age as it comes.
struct Editor<'a> {
    pack: &'a Pack,
    ledger: &'a mut Ledger,
}

impl Editor<'_> {
    fn make(&mut self, wanted: &GameState) {
        wanted.entities().for_each(|(id, entity)| self.entity(id, entity));
        wanted.entities().for_each(|(id, _)| self.fields(wanted, Some(id.into())));
        wanted.cards().for_each(|(id, _)| self.card(id, wanted));
        // Only the cards that change their zone move at first, which usually leaves the others in order.
        for (id, card) in wanted.cards() {
            let now = &self.state()[id];
            if (now.owner, now.whereabouts) != (card.owner, card.whereabouts) {
                let is_there = |zone| self.state().lies_in(self.state().spot(id), card.owner, zone);
                let room =
                    card.zone().map_or(0, |zone| self.state().piles.len(card.owner, zone) - u32::from(is_there(zone)));
                let spot = wanted.spot(id);
                self.put(id, Spot { depth: spot.depth.min(room), ..spot });
            }
        }
        for (holder, _) in wanted.entities() {
            for (zone, (depth, &card)) in
                wanted.zones(holder).flat_map(|(zone, it)| it.iter().enumerate().map(move |it| (zone, it)))
            {
                if self.state().piles.get(holder, zone)[depth] != card {
                    let Card { owner, whereabouts, .. } = wanted[card];
                    self.put(card, Spot { owner, whereabouts, depth: depth as u32 });
                }
            }
        }
        self.delays(wanted);
        let facts: Vec<_> = self.state().facts.iter().chain(wanted.facts.iter()).map(|(fact, _)| fact).collect();
        facts.into_iter().for_each(|fact| self.ledger.set_fact(self.pack, Edit::CAUSE, fact, wanted.facts.get(fact)));
        self.fields(wanted, None);
        let (old, new) = (self.state().generator.drawn(), wanted.generator.drawn());
        if old != new {
            self.write(ChangeKind::Generator { old, new });
        }
    }

    fn state(&self) -> &GameState {
        self.ledger.state()
    }

    fn write(&mut self, kind: ChangeKind) {
        self.ledger.write(self.pack, Edit::CAUSE, kind);
    }

    fn fields(&mut self, wanted: &GameState, holder: Option<Thing>) {
        for change in FieldChange::towards(self.state(), wanted, holder) {
            self.ledger.set_field(self.pack, Edit::CAUSE, change);
        }
    }

    fn put(&mut self, card: CardId, new: Spot) {
        self.write(ChangeKind::Moved { card, old: self.state().spot(card), new });
    }

    fn entity(&mut self, entity: EntityId, wanted: &Entity) {
        if self.state().entity(entity).is_none() {
            let Entity { kind, side, player, minion, .. } = *wanted;
            let new = Some(Arrival { kind, side, player, minion, age: self.state().clock });
            self.write(ChangeKind::Entity { entity, old: None, new });
        }
        self.ledger.put_counter(self.pack, Edit::CAUSE, entity.into(), CounterId::MAX_HEALTH, wanted.max_health());
        self.ledger.put_counter(self.pack, Edit::CAUSE, entity.into(), CounterId::HEALTH, wanted.health());
        self.counters(entity.into(), &wanted.counters);
        self.ledger.set_dead(self.pack, Edit::CAUSE, entity, wanted.life.dead);
    }

    fn card(&mut self, card: CardId, state: &GameState) {
        let wanted = &state[card];
        let (old, owner) = self.state().card(card).map_or((None, wanted.owner), |now| (Some(now.face), now.owner));
        if old.map(|face| face.kind) != Some(wanted.kind()) {
            self.write(ChangeKind::Card {
                card,
                owner,
                old,
                new: Some(Face { kind: wanted.kind(), age: self.state().clock }),
            });
        }
        self.fields(state, Some(card.into()));
        self.ledger.set_script(self.pack, Edit::CAUSE, card, wanted.own_script().cloned());
        self.ledger.set_grants(self.pack, Edit::CAUSE, card, wanted.grants());
        self.counters(card.into(), &wanted.counters);
    }

    fn counters(&mut self, holder: Thing, wanted: &Counters) {
        for (counter, _) in self.state().counters(holder).by_age().into_iter().chain(wanted.by_age()) {
            self.ledger.put_counter(self.pack, Edit::CAUSE, holder, counter, wanted.get(counter));
        }
    }

    /// One that is edited begins to wait anew.
    fn delays(&mut self, wanted: &GameState) {
        let lacking = |one: &GameState, other: &GameState| -> Vec<_> {
            one.delays.iter().filter(|delay| other.delay(delay.age) != Some(delay)).cloned().collect()
        };
        let (lost, gained) = (lacking(self.state(), wanted), lacking(wanted, self.state()));
        lost.into_iter().for_each(|delay| self.write(ChangeKind::Delay { delay: Delayed(delay), added: false }));
        for delay in gained {
            let delay = Arc::new(Delay { age: self.state().clock, ..Arc::unwrap_or_clone(delay) });
            self.write(ChangeKind::Delay { delay: Delayed(delay), added: true });
        }
    }
}
