//! What can become of an entity besides damage: leaving, coming back, changing its side, place or kind, and silence.

use super::deaths::end_lives;
use super::making::give_first_counters;
use super::max_health::note_share;
use super::pick_intent;
use crate::engine::base::{CounterId, EntityKind, Fraction};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Event, Group, Machine, Pausable, Run};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Cause, EntityId, Fact, FieldChange, GameState, Life, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Revive {
    who: EntityId,
    /// Until it is back.
    health: Option<i32>,
}

#[derive(Clone, Debug)]
pub(crate) struct Silence {
    holder: Thing,
    /// Once its statuses are gone: those whose window has yet to open, the next last, each with what it had.
    lost: Option<Vec<(CounterId, i32)>>,
}

impl Op {
    /// Ends a minion at once, with no window. The result is 1.
    pub fn dismiss(who: impl Into<Thing>) -> Self {
        Self::on_living(who.into(), 0, |m, content, run, entity, _| {
            let minion = Group::of(m.state()[entity].is_minion().then_some(entity));
            end_lives(m, &content.pack, &run.agent.cause, minion).map(|()| minion.len() as i32)
        })
    }

    /// Brings one of the dead back with that much health, and opens Summoned. The result is 1.
    pub fn revive(who: impl Into<Thing>, health: i32) -> Self {
        Self::of(who.into().entity().map(|who| Revive { who, health: Some(health) }))
    }

    /// Makes an entity a fresh one of another kind, in place. The result is 1.
    pub fn become_kind(who: impl Into<Thing>, kind: impl Into<Option<EntityKind>>) -> Self {
        Self::on_living(
            who.into(),
            kind.into().unwrap_or(EntityKind(u32::MAX)).0.into(),
            |m, content, run, entity, kind| {
                let kind = EntityKind(kind as u32);
                let is_one = content.pack.can_enter(kind);
                if is_one { become_kind(m, content, &run.agent.cause, entity, kind).map(|()| 1) } else { Ok(0) }
            },
        )
    }

    /// Moves a minion to the end of SELF's row. The result is 1.
    pub fn take_control(who: impl Into<Thing>) -> Self {
        Self::on_living(who.into(), 0, |m, content, run, entity, _| {
            let (pack, cause, state) = (&*content.pack, &run.agent.cause, m.state());
            let (side, leader) = (state[run.scene.me].side(), state[run.scene.me].leader());
            if state.keeper(entity) == entity || state[entity].side() == side || !state.takes_newcomers(side) {
                return Ok(0);
            }
            m.ledger.note_counters(pack, entity.into());
            m.ledger.set_field(pack, cause, FieldChange::side(m.state(), entity, side));
            m.ledger.set_field(pack, cause, FieldChange::leader(m.state(), entity, leader));
            Ok(place(m, pack, cause, entity, i64::MAX))
        })
    }

    /// Moves a minion to that place in its row, from 1, or to the nearest end. The result is 1.
    pub fn place(who: impl Into<Thing>, place_in_row: i32) -> Self {
        Self::on_living(who.into(), place_in_row.into(), |m, content, run, entity, wanted| {
            Ok(place(m, &content.pack, &run.agent.cause, entity, wanted))
        })
    }

    /// Takes from an entity or a card its statuses, and its definition's triggers, modifiers and abilities. The result
    /// is 1.
    pub fn silence(holder: impl Into<Thing>) -> Self {
        Silence { holder: holder.into(), lost: None }.into()
    }
}

/// Gives 1, unless it is no minion.
fn place(m: &mut Machine, pack: &Pack, cause: &Cause, entity: EntityId, wanted: i64) -> i32 {
    let mut row = m.state().row(m.state()[entity].side());
    m.add_work(m.state().entities.len());
    let Some(at) = row.iter().position(|&other| other == entity) else { return 0 };
    let keys: Vec<_> = row.iter().map(|&minion| m.state().row_key(minion)).collect();
    row.remove(at);
    row.insert(wanted.clamp(1, keys.len() as i64) as usize - 1, entity);
    for (entity, key) in row.into_iter().zip(keys) {
        m.ledger.set_fact(pack, cause, Fact::Row { entity }, key.saturating_sub(entity.0.into()));
    }
    1
}

fn become_kind(m: &mut Machine, content: &Content, cause: &Cause, entity: EntityId, kind: EntityKind) -> Pausable {
    let (pack, holder) = (&*content.pack, entity.into());
    wipe(m, pack, cause, holder);
    m.ledger.set_field(pack, cause, FieldChange::intent(m.state(), entity, None));
    m.ledger.set_field(pack, cause, FieldChange::kind(m.state(), entity, kind));
    let defined = &pack.entities[kind];
    m.ledger.put_counter(pack, cause, holder, CounterId::MAX_HEALTH, defined.max_health.unwrap_or(defined.health));
    m.ledger.put_counter(pack, cause, holder, CounterId::HEALTH, defined.health);
    give_first_counters(m, pack, cause, holder, &defined.counters)?;
    pick_intent(m, content, cause, entity)?;
    m.ledger.set_fact(pack, cause, Fact::IntentSet { entity }, (m.state().turn.entity == Some(entity)).into());
    Ok(())
}

/// Takes away what an entity or a card has had of its definition and since, before it becomes a fresh one of another.
pub(super) fn wipe(m: &mut Machine, pack: &Pack, cause: &Cause, holder: Thing) {
    m.ledger.note_counters(pack, holder);
    for (counter, _) in m.state().counters(holder).by_age() {
        m.ledger.put_counter(pack, cause, holder, counter, 0);
    }
    m.drop_own_triggers(pack, holder);
    let lasts = |fact| {
        matches!(
            fact,
            Fact::Linked { .. }
                | Fact::Row { .. }
                | Fact::Skips { .. }
                | Fact::ExtraTurn { .. }
                | Fact::GoesNext { .. }
        )
    };
    m.ledger.forget_facts(pack, cause, holder, |fact| !lasts(fact));
}

impl Operation for Revive {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        // One whose definition has been deleted has nothing to come back as.
        state
            .entity(self.who)
            .is_some_and(|it| !it.is_alive() && state.takes_newcomers(it.side()) && pack.can_enter(it.kind()))
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, cause, entity) = (&*content.pack, &run.agent.cause, self.who);
        if let Some(health) = self.health.take() {
            m.ledger.set_dead(pack, cause, entity, false);
            m.ledger.set_field(pack, cause, FieldChange::life(m.state(), entity, Life::default()));
            place(m, pack, cause, entity, i64::MAX);
            note_share(m, content, cause, entity)?;
            m.ledger.put_counter(pack, cause, entity.into(), CounterId::HEALTH, health);
        }
        m.open_after(content, &mut run.agent, Window::Summoned, entity, |_| {}).map(|()| 1)
    }
}

impl Operation for Silence {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.holder)
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let holder = self.holder;
        let lost = self.lost.get_or_insert_with(|| silence(m, &content.pack, &run.agent.cause, holder));
        while let (Thing::Entity(entity), Some(&(status, stacks))) = (holder, lost.last()) {
            let detail =
                |event: &mut Event| (event.counter, event.intensity) = (Some(status), Fraction::from(stacks).abs());
            // As when a status below 0 is cleared in any other way, it has risen.
            m.open_after(
                content,
                &mut run.agent,
                if stacks > 0 { Window::Lost } else { Window::Gained },
                entity,
                detail,
            )?;
            lost.pop();
        }
        m.check_room_to_keep(0).map(|()| 1)
    }
}

/// Gives the statuses that it had, the oldest last.
fn silence(m: &mut Machine, pack: &Pack, cause: &Cause, holder: Thing) -> Vec<(CounterId, i32)> {
    m.ledger.note_counters(pack, holder);
    let is_status = |counter: CounterId| pack.counters[counter].is_status;
    let statuses: Vec<_> = m.state().counters(holder).by_age().into_iter().filter(|(it, _)| is_status(*it)).collect();
    statuses.iter().for_each(|(status, _)| m.ledger.put_counter(pack, cause, holder, *status, 0));
    m.ledger.forget_facts(pack, cause, holder, |fact| matches!(fact, Fact::Lent { counter, .. } if is_status(counter)));
    m.ledger.set_fact(pack, cause, Fact::Silenced { holder }, 1);
    m.drop_own_triggers(pack, holder);
    statuses.into_iter().rev().collect()
}
