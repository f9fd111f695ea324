//! Brings entities into the game.

use super::making::{give_first_counters, make_card};
use super::max_health::note_share;
use super::moves::place;
use super::pick_intent;
use crate::engine::base::{CounterId, EntityKind, Fraction, Id, limits};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Agent, Limit, Machine, Pausable, Pause, Run};
use crate::engine::language::{Position, Topic, Window};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Arrival, Cause, ChangeKind, Entity, EntityId, GameState, Ledger, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summon {
    kind: EntityKind,
    original: Option<EntityId>,
    left: u32,
    made: i32,
    /// The one whose Summoned is open.
    newcomer: Option<EntityId>,
}

impl Op {
    /// Adds entities to SELF's side, even if SELF is dead, and gathers them. The result is how many.
    pub fn summon(kind: impl Into<Option<EntityKind>>, count: u32) -> Self {
        Self::of(kind.into().map(|kind| Summon { kind, original: None, left: count, made: 0, newcomer: None }))
    }

    /// The same for one copy of an entity, with its health and its counters but no cards.
    pub fn summon_copy(original: impl Into<Thing>) -> Self {
        let copy = |it| Summon { kind: EntityKind(0), original: Some(it), left: 1, made: 0, newcomer: None };
        Self::of(original.into().entity().map(copy))
    }
}

impl Operation for Summon {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        self.original.is_none_or(|original| state.is_present(original.into())) && pack.can_enter(self.kind(state))
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        while self.left > 0 {
            if self.newcomer.is_none() {
                let can_come = |m: &Machine| m.state().takes_newcomers(m.state()[run.scene.me].side());
                if !m.is_resuming() && !can_come(m) {
                    break;
                } else if self.announce(m, content, &mut run.agent, run.scene.me)? && can_come(m) {
                    self.newcomer = Some(self.summon_one(m, content, run)?);
                }
            }
            if let Some(newcomer) = self.newcomer {
                m.open_after(content, &mut run.agent, Window::Summoned, newcomer, |_| {})?;
                self.made += 1;
            }
            (self.left, self.newcomer) = (self.left - 1, None);
        }
        Ok(self.made)
    }
}

impl Summon {
    fn kind(&self, state: &GameState) -> EntityKind {
        self.original.map_or(self.kind, |original| state[original].kind())
    }

    /// Opens IncomingSummon, and says whether the entity is to come.
    fn announce(&self, m: &mut Machine, content: &Content, agent: &mut Agent, me: EntityId) -> Pausable<bool> {
        let may_be_heard = m.ledger.listeners().may_hear(Topic::Window(Window::IncomingSummon)) && !m.is_resuming();
        let tags = if may_be_heard {
            m.tags_for_summoning(&content.pack, agent.tags, self.kind(m.state()))
        } else {
            agent.tags
        };
        m.open(content, agent, Window::IncomingSummon, me, Fraction::ONE, |event| event.tags = tags)
            .map(|it| it.is_some())
    }

    fn summon_one(&self, m: &mut Machine, content: &Content, run: &Run) -> Pausable<EntityId> {
        let (pack, cause, side) = (&*content.pack, &run.agent.cause, m.state()[run.scene.me].side());
        let entity = match self.original {
            None => summon_kind(m, pack, cause, self.kind, side)?,
            Some(original) => summon_copy(m, content, cause, original, side)?,
        };
        pick_intent(m, content, cause, entity)?;
        m.gather(entity);
        Ok(entity)
    }
}

fn summon_kind(m: &mut Machine, pack: &Pack, cause: &Cause, kind: EntityKind, side: u32) -> Pausable<EntityId> {
    let defined = &pack.entities[kind];
    m.steps(1 + defined.zones.iter().map(|(_, cards)| cards.len() as i64).sum::<i64>())?;
    let health = [defined.health, defined.max_health.unwrap_or(defined.health)];
    let entity = admit(m, pack, cause, Arrival::of(pack, kind, side), health)?;
    give_first_counters(m, pack, cause, entity.into(), &defined.counters)?;
    for (zone, cards) in &defined.zones {
        for &kind in cards {
            let card = make_card(m, pack, cause, kind, entity, &pack.cards[kind].counters)?;
            place(m, pack, cause, card, entity, *zone, Position::Bottom);
        }
    }
    Ok(entity)
}

fn summon_copy(m: &mut Machine, content: &Content, cause: &Cause, original: EntityId, side: u32) -> Pausable<EntityId> {
    m.step()?;
    m.ledger.note_counters(&content.pack, original.into());
    let (pack, it) = (&*content.pack, &m.state()[original]);
    let (health, counters) = ([it.health, it.max_health], it.counters.by_age());
    let arrival = Arrival { player: it.player, minion: it.minion, ..Arrival::of(pack, it.kind(), side) };
    let entity = admit(m, pack, cause, arrival, health)?;
    give_first_counters(m, pack, cause, entity.into(), &counters)?;
    // Its original's health has had the modifiers' share already.
    note_share(m, content, cause, entity)?;
    m.ledger.put_counter(pack, cause, entity.into(), CounterId::HEALTH, health[0]);
    Ok(entity)
}

/// An entity with its health and its most health, but no counter, card or intent yet.
pub(crate) fn admit(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    arrival: Arrival,
    [health, max_health]: [i32; 2],
) -> Pausable<EntityId> {
    let state = m.state();
    if state.entities.len() >= limits::ENTITIES {
        return Err(Pause::OverLimit(Limit::Entities));
    }
    let entity = EntityId::at(state.entities.len());
    let arrival = Arrival { age: state.clock, ..arrival };
    m.ledger.write(pack, cause, ChangeKind::Entity { entity, old: None, new: Some(arrival) });
    m.ledger.put_counter(pack, cause, entity.into(), CounterId::MAX_HEALTH, max_health);
    m.ledger.put_counter(pack, cause, entity.into(), CounterId::HEALTH, health);
    m.work(pack.rules.len()).map(|()| entity)
}

/// Brings in the table, if the content has one, with the first values of what is shared.
pub(crate) fn seat_table(ledger: &mut Ledger, pack: &Pack, cause: &Cause) {
    let (Some(kind), entity) = (pack.table, EntityId::at(ledger.state().entities.len())) else { return };
    let arrival = Arrival { age: ledger.state().clock, ..Arrival::of(pack, kind, Entity::NO_SIDE) };
    ledger.write(pack, cause, ChangeKind::Entity { entity, old: None, new: Some(arrival) });
    for &(counter, value) in &pack.entities[kind].counters {
        ledger.put_counter(pack, cause, entity.into(), counter, value);
    }
}
