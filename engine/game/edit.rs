//! The host's own changes to an idle game.

use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::{CardSetup, EntitySetup, Game, PlayError, check_key};
use crate::engine::base::Id;
use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, CounterId, ZoneId};
use crate::engine::executor::making::{give_first_counters, make_card, set_effects};
use crate::engine::executor::moves::{deal, destroy, place};
use crate::engine::executor::summon::admit;
use crate::engine::executor::{Machine, Pausable, Pause, follow_max_health, pick_intent};
use crate::engine::language::Position;
use crate::engine::model::{Content, Origin, ParsedTokenSet, TableDef};
use crate::engine::state::{
    Arrival, Brought, CardId, Cause, EntityId, Fact, FieldChange, GameState, Keeper, KeptCard, KeptEntity, Record,
    Thing, Turn,
};

/// Changes that the host makes directly. They open no window, and an entity left at 0 health dies after the next
/// statement. What they do to a card [lasts for the run](Game::export), but for moving it among its owner's zones.
#[derive(Debug)]
pub struct Edit<'a> {
    pub(crate) content: &'a Content,
    pub(crate) machine: &'a mut Machine,
    /// How much of the journal has been made to last.
    kept: usize,
}

impl Game {
    /// Makes changes to an idle game, all or none, even if `edit` panics. Like an action's, they are in
    /// [`Game::changes`] and can be undone.
    ///
    /// ```
    /// # use cardscript::*;
    /// # let content = Content::builder().load_text("Resource(gold); Card(jab)
    /// #     Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})")?;
    /// # let mut game = Game::new(&content, Setup::encounter("camp"), 0)?;
    /// # let (hero, gold) = (game.state().entities().next().unwrap().0, content.find("gold").unwrap());
    /// game.edit(|edit| {
    ///     edit.set_counter(hero, gold, 25)?;
    ///     edit.add_card(hero, ZoneId::HAND, &CardSetup::named(&content, "jab")?)
    /// })?;
    /// assert_eq!(game.counter(hero, gold), 25);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Edit<'_>) -> Result<T, PlayError>) -> Result<T, PlayError> {
        self.check_not_busy()?;
        self.open_journal(None);
        self.transcript.action = None;
        within_limits(self.machine.enter_action())?;
        let mut editing = Edit { content: &self.content, machine: &mut self.machine, kept: 0 };
        let edited = match panic::catch_unwind(AssertUnwindSafe(|| edit(&mut editing))) {
            Ok(edited) => edited,
            Err(panic) => {
                self.roll_back();
                panic::resume_unwind(panic)
            }
        };
        let edited = edited
            .inspect(|_| editing.keep())
            .and_then(|made| within_limits(follow_max_health(&mut self.machine, &self.content)).map(|()| made));
        self.machine.leave_action();
        let edited = self.machine.take_failure().map_or(edited, |error| Err(PlayError::Failed(error)));
        if edited.is_ok() {
            if self.state().turn.round == 0 {
                self.machine.ledger.take_all_as_known();
            }
            self.show_journal();
            self.add_to_history();
        } else {
            self.roll_back();
        }
        edited
    }
}

pub(super) fn within_limits<T>(flow: Pausable<T>) -> Result<T, PlayError> {
    flow.map_err(|pause| match pause {
        Pause::OverLimit(limit) => PlayError::limit(limit),
        _ => PlayError::Busy,
    })
}

fn belongs(holds: bool, what: &'static str) -> Result<(), PlayError> {
    if holds { Ok(()) } else { Err(PlayError::Foreign(what)) }
}

fn no_health() -> PlayError {
    PlayError::Invalid("cards have no health".to_owned())
}

impl Edit<'_> {
    /// What every edit's changes name as their cause.
    pub(crate) const CAUSE: &'static Cause = &Cause::of(Origin::Host);

    /// The game with the edits so far.
    pub fn state(&self) -> &GameState {
        self.machine.state()
    }

    /// Adds an entity to a side, from 1.
    pub fn add_entity(&mut self, side: u32, entity: &EntitySetup) -> Result<EntityId, PlayError> {
        self.keep();
        let mut cards = Vec::new();
        let id = self.bring_in(side, entity, &mut cards)?;
        self.note(id.into(), Record::Entity(self.as_brought(id, entity.keys_used())));
        cards.into_iter().for_each(|(card, kept)| self.note(card.into(), Record::Card(kept)));
        self.get_ready(id..=id).map(|()| id)
    }

    /// Makes the changes so far last.
    fn keep(&mut self) {
        self.machine.ledger.keep_changes(&self.content.pack, Self::CAUSE, self.kept, Keeper::Host);
        self.kept = self.machine.ledger.written();
    }

    /// Says outright what lasts of the changes since [`Edit::keep`].
    fn note(&mut self, holder: Thing, kept: Record) {
        self.machine.ledger.set_kept(&self.content.pack, Self::CAUSE, holder, kept);
        self.kept = self.machine.ledger.written();
    }

    /// Makes a change to a card last, even if the fight had made the card so already, and the journal has none.
    fn amend(&mut self, card: CardId, change: impl FnOnce(&mut KeptCard)) {
        self.keep();
        if let Some(mut kept) = self.state().keeping.card(card).cloned() {
            change(&mut kept);
            self.note(card.into(), Record::Card(kept));
        }
    }

    /// Takes a key from the card of that entity's that had it and is gone, so that those do not pile up under it.
    fn reclaim(&mut self, owner: EntityId, key: &str) {
        for card in self.state().earlier_holders(owner, key) {
            self.amend(card, |kept| kept.key = None);
        }
    }

    fn as_brought(&self, entity: EntityId, keys: u64) -> KeptEntity {
        KeptEntity { counters: self.state()[entity].counters.by_age().into_vec(), keys }
    }

    /// Gives the hero, who entered first, the only turn that there will be.
    pub(super) fn begin_between_fights(&mut self) {
        let (pack, hero) = (&self.content.pack, self.state().entities().find(|(_, it)| !it.is_table()));
        let entity = hero.filter(|(_, it)| it.is_player()).map(|(id, _)| id);
        let turn = FieldChange::turn(self.state(), Turn { round: 0, entity });
        self.machine.ledger.set_fact(pack, Self::CAUSE, Fact::BetweenFights, 1);
        self.machine.ledger.set_field(pack, Self::CAUSE, turn);
    }

    /// Lays out the table, and adds the entities of a new game.
    pub(crate) fn set_up(
        &mut self,
        table: Option<&TableDef>,
        entities: impl Iterator<Item = Result<(u32, EntitySetup), PlayError>>,
    ) -> Result<(), PlayError> {
        table.map_or(Ok(()), |table| self.lay_table(table))?;
        let mut brought: Vec<_> = self.state().table().map(|table| self.as_brought(table, 0)).into_iter().collect();
        let mut cards = Vec::new();
        for entering in entities {
            let (side, entity) = entering?;
            let id = self.bring_in(side, &entity, &mut cards)?;
            brought.push(self.as_brought(id, entity.keys_used()));
        }
        self.machine.ledger.start_keeping(Brought::new(brought, cards));
        self.kept = self.machine.ledger.written();
        self.get_ready(EntityId(0)..=EntityId::at(self.state().entities.len().saturating_sub(1)))
    }

    pub(crate) fn lay_table(&mut self, TableDef { counters, zones }: &TableDef) -> Result<(), PlayError> {
        let Some(table) = self.state().table() else { return Ok(()) };
        counters.iter().try_for_each(|&(counter, value)| self.set_counter(table, counter, value))?;
        for (zone, &kind) in zones.iter().flat_map(|(zone, cards)| cards.iter().map(|card| (*zone, card))) {
            self.deal_card(table, zone, &CardSetup::new(self.content, kind)?)?;
            self.stock(zone, kind);
        }
        Ok(())
    }

    /// Notes that a shared zone has started with such a card, for EMPTYPILES.
    fn stock(&mut self, zone: ZoneId, kind: CardKind) {
        self.machine.ledger.set_fact(&self.content.pack, Self::CAUSE, Fact::Stocked { zone, kind }, 1);
    }

    /// An intent's `If` may read anyone, so those who enter together pick theirs last.
    fn get_ready(&mut self, newcomers: RangeInclusive<EntityId>) -> Result<(), PlayError> {
        within_limits(follow_max_health(self.machine, self.content))?;
        let mut newcomers = (newcomers.start().0..=newcomers.end().0).map(EntityId);
        within_limits(newcomers.try_for_each(|it| pick_intent(self.machine, self.content, Self::CAUSE, it)))
    }

    /// Adds its cards to those that have been `brought`.
    fn bring_in(
        &mut self,
        side: u32,
        entity: &EntitySetup,
        brought: &mut Vec<(CardId, KeptCard)>,
    ) -> Result<EntityId, PlayError> {
        belongs(entity.content == *self.content, "entity")?;
        if !entity.is_alive() {
            let id = quoted(self.content.about(entity.kind).id());
            return Err(PlayError::Invalid(format!("{id} is dead: give it health to bring it back")));
        }
        self.check_own_counters(&entity.counters)?;
        if side == 0 {
            return Err(PlayError::Invalid("sides are numbered from 1".to_owned()));
        }
        entity.cards.iter().try_for_each(|(zone, card)| self.check_card(*zone, card))?;
        let pack = &self.content.pack;
        let (arrival, health) = (Arrival::of(pack, entity.kind, side), [entity.health, entity.max_health]);
        let id = within_limits(admit(self.machine, pack, Self::CAUSE, arrival, health))?;
        within_limits(give_first_counters(self.machine, pack, Self::CAUSE, id.into(), &entity.counters))?;
        brought.reserve(entity.cards.len());
        for ((zone, card), key) in entity.cards.iter().zip(entity.distinct_keys()) {
            let card = self.deal_card(id, *zone, card)?;
            brought.push((card, KeptCard { key, ..KeptCard::of(&self.state()[card], id) }));
        }
        Ok(id)
    }

    /// Adds a card at the bottom of an entity's zone, whatever the zone's limit. What a shared zone is given before the
    /// encounter starts counts as what it started with.
    pub fn add_card(&mut self, owner: EntityId, zone: ZoneId, card: &CardSetup) -> Result<CardId, PlayError> {
        self.keep();
        let key = card.key.clone().filter(|key| self.state().is_free_key(owner, key));
        let id = self.deal_card(owner, zone, card)?;
        key.iter().for_each(|key| self.reclaim(owner, key));
        let zone = Some(zone).filter(|_| !self.state()[owner].is_table());
        self.note(id.into(), Record::Card(KeptCard { key, zone, ..KeptCard::of(&self.state()[id], owner) }));
        Ok(id)
    }

    /// Gives a card a [key](CardSetup::set_key) of the host's, in place of the one that it has.
    ///
    /// # Errors
    /// If it can be no key, or another card of its owner's has it.
    pub fn set_key(&mut self, card: CardId, key: &str) -> Result<(), PlayError> {
        belongs(self.state().card(card).is_some(), "card")?;
        check_key(key)?;
        self.keep();
        let (state, owner) = (self.state(), self.state().kept_for(card));
        if *state.key(card) == *key {
            return Ok(());
        } else if !state.is_free_key(owner, key) {
            return Err(PlayError::Invalid(format!("the key {} is taken", quoted(key))));
        }
        let only_here = || KeptCard { zone: None, ..KeptCard::of(&state[card], owner) };
        let kept = state.keeping.card(card).cloned().unwrap_or_else(only_here);
        self.reclaim(owner, key);
        self.note(card.into(), Record::Card(KeptCard { key: Some(Arc::from(key)), owner, ..kept }));
        Ok(())
    }

    fn deal_card(&mut self, owner: EntityId, zone: ZoneId, card: &CardSetup) -> Result<CardId, PlayError> {
        self.check_zone(owner, zone)?;
        self.check_card(zone, card)?;
        let pack = &self.content.pack;
        let id = within_limits(make_card(self.machine, pack, Self::CAUSE, card.kind, owner, &card.counters))?;
        within_limits(set_effects(self.machine, pack, Self::CAUSE, id, card.script.clone(), &card.grants))?;
        self.machine.ledger.take_as_known(id);
        deal(self.machine, pack, Self::CAUSE, id, zone);
        if pack.zones[zone].shared && self.state().turn.round == 0 {
            self.stock(zone, card.kind);
        }
        Ok(id)
    }

    /// Sets a counter of an entity or a card, as far as its bounds allow. One that is shared is the table's.
    pub fn set_counter(&mut self, holder: impl Into<Thing>, counter: CounterId, value: i32) -> Result<(), PlayError> {
        let holder = holder.into();
        self.check_present(holder)?;
        self.check_counters(&[(counter, value)])?;
        if counter.is_health() && holder.card().is_some() {
            return Err(no_health());
        }
        let holder = self.state().holder_of(&self.content.pack, holder, counter);
        self.machine.ledger.put_counter(&self.content.pack, Self::CAUSE, holder, counter, value);
        if let Some(card) = holder.card() {
            let value = self.state().stored(card, counter);
            self.amend(card, |kept| kept.set_counter(counter, value));
        }
        within_limits(self.machine.check_listeners())
    }

    /// Gives one card another script, as an upgrade does, or with `None` its definition's again.
    pub fn set_script(&mut self, card: CardId, script: impl Into<Option<ParsedTokenSet>>) -> Result<(), PlayError> {
        let script = script.into();
        self.check_present(card.into())?;
        self.check_script(script.as_ref())?;
        self.machine.ledger.set_script(&self.content.pack, Self::CAUSE, card, script.clone());
        self.amend(card, |kept| kept.script = script);
        Ok(())
    }

    /// Moves a card to an entity's zone, or if that is full, to where it overflows.
    pub fn move_card(
        &mut self,
        card: CardId,
        owner: EntityId,
        zone: ZoneId,
        position: Position,
    ) -> Result<(), PlayError> {
        self.check_present(card.into())?;
        self.check_zone(owner, zone)?;
        let moved = place(self.machine, &self.content.pack, Self::CAUSE, card, owner, zone, position);
        moved.then_some(()).ok_or_else(|| PlayError::Invalid("that zone is full".to_owned()))
    }

    /// Takes a card out of the game.
    pub fn remove_card(&mut self, card: CardId) -> Result<(), PlayError> {
        self.check_present(card.into())?;
        destroy(self.machine, &self.content.pack, Self::CAUSE, card);
        Ok(())
    }

    /// Takes every card of a kind out of a shared zone, as if the zone had never had one: EMPTYPILES does not count it.
    pub fn remove_pile(&mut self, zone: ZoneId, kind: CardKind) -> Result<(), PlayError> {
        let table = self.state().table().filter(|_| self.content.is_shared_zone(zone));
        let cards = self.state().zone(table.ok_or(PlayError::Foreign("shared zone"))?, zone);
        let pile: Vec<_> = cards.iter().copied().filter(|&card| self.state()[card].kind() == kind).collect();
        self.machine.ledger.set_fact(&self.content.pack, Self::CAUSE, Fact::Stocked { zone, kind }, 0);
        pile.into_iter().try_for_each(|card| self.remove_card(card))
    }

    fn check_present(&self, thing: Thing) -> Result<(), PlayError> {
        match thing {
            _ if self.state().is_present(thing) => Ok(()),
            Thing::Entity(entity) if self.state().entity(entity).is_some() => {
                Err(PlayError::Invalid("that entity is dead".to_owned()))
            }
            Thing::Card(card) if self.state().card(card).is_some() => {
                Err(PlayError::Invalid("that card has left the game".to_owned()))
            }
            Thing::Entity(_) => Err(PlayError::Foreign("entity")),
            Thing::Card(_) => Err(PlayError::Foreign("card")),
        }
    }

    fn check_card(&self, zone: ZoneId, card: &CardSetup) -> Result<(), PlayError> {
        belongs(card.content == *self.content, "card")?;
        belongs(self.content.pack.zones.get(zone).is_some(), "zone")?;
        self.check_own_counters(&card.counters)?;
        if card.counters.iter().any(|(counter, _)| counter.is_health()) {
            return Err(no_health());
        }
        card.key().map_or(Ok(()), check_key)?;
        self.check_script(card.script.as_ref())
    }

    fn check_zone(&self, owner: EntityId, zone: ZoneId) -> Result<(), PlayError> {
        belongs(self.state().entity(owner).is_some(), "entity")?;
        belongs(self.content.pack.zones.get(zone).is_some(), "zone")?;
        if self.state()[owner].is_table() && !self.content.is_shared_zone(zone) {
            return Err(PlayError::Invalid("the table has only shared zones".to_owned()));
        }
        Ok(())
    }

    fn check_own_counters(&self, counters: &[(CounterId, i32)]) -> Result<(), PlayError> {
        self.check_counters(counters)?;
        if counters.iter().any(|(counter, _)| self.content.is_shared_resource(*counter)) {
            return Err(PlayError::Invalid("only the table has a shared resource".to_owned()));
        }
        Ok(())
    }

    fn check_counters(&self, counters: &[(CounterId, i32)]) -> Result<(), PlayError> {
        belongs(counters.iter().all(|(counter, _)| self.content.pack.counters.get(*counter).is_some()), "counter")
    }

    fn check_script(&self, script: Option<&ParsedTokenSet>) -> Result<(), PlayError> {
        let Some(script) = script else { return Ok(()) };
        belongs(script.content() == self.content, "script")?;
        if script.place().suits_a_card() { Ok(()) } else { Err(PlayError::WrongPlace(script.place())) }
    }
}
