//! Brings entities into the game, and picks their intents.

use super::making::{give_first_counters, make_card};
use super::moves::place;
use super::pick_intent;
use crate::engine::base::{CounterId, EntityKind, Id, limits};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Limit, Machine, Pausable, Pause, Run};
use crate::engine::language::{Position, Window};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Arrival, Cause, ChangeKind, EntityId, GameState};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summon {
    kind: EntityKind,
    count: u32,
    done: u32,
    /// The one whose Summoned is open.
    newcomer: Option<EntityId>,
}

impl Op {
    /// Adds entities to SELF's side, even if SELF is dead, and gathers them. The result is how many.
    pub fn summon(kind: impl Into<Option<EntityKind>>, count: u32) -> Self {
        Self::of(kind.into().map(|kind| Summon { kind, count, done: 0, newcomer: None }))
    }
}

impl Operation for Summon {
    fn is_possible(&self, pack: &Pack, _: &GameState) -> bool {
        pack.entities.get(self.kind).is_some()
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        while self.done < self.count {
            let newcomer = match self.newcomer {
                Some(newcomer) => newcomer,
                None => *self.newcomer.insert(summon_one(m, &content.pack, run, self.kind)?),
            };
            m.open_after(content, &mut run.agent, Window::Summoned, newcomer, |_| {})?;
            (self.done, self.newcomer) = (self.done + 1, None);
        }
        Ok(self.count as i32)
    }
}

fn summon_one(m: &mut Machine, pack: &Pack, run: &Run, kind: EntityKind) -> Pausable<EntityId> {
    let (defined, cause, side) = (&pack.entities[kind], &run.agent.cause, m.state()[run.scene.me].side());
    m.steps(1 + defined.zones.iter().map(|(_, cards)| cards.len() as i64).sum::<i64>())?;
    let entity = admit(m, pack, cause, kind, side, [defined.health, defined.max_health.unwrap_or(defined.health)])?;
    give_first_counters(m, pack, cause, entity.into(), &defined.counters)?;
    for (zone, cards) in &defined.zones {
        for &kind in cards {
            let card = make_card(m, pack, cause, kind, entity, &pack.cards[kind].counters)?;
            place(m, pack, cause, card, entity, *zone, Position::Bottom);
        }
    }
    pick_intent(m, pack, cause, entity);
    m.gather(entity);
    Ok(entity)
}

/// An entity with its health and its most health, but no counter, card or intent yet.
pub(crate) fn admit(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    kind: EntityKind,
    side: u32,
    [health, max_health]: [i32; 2],
) -> Pausable<EntityId> {
    let (state, defined) = (m.state(), &pack.entities[kind]);
    if state.entities.len() >= limits::ENTITIES {
        return Err(Pause::OverLimit(Limit::Entities));
    }
    let entity = EntityId::at(state.entities.len());
    let arrival = Arrival { kind, side, player: defined.player, minion: defined.minion, age: state.clock };
    m.ledger.write(pack, cause, ChangeKind::Entity { entity, old: None, new: Some(arrival) });
    m.ledger.put_counter(pack, cause, entity.into(), CounterId::MAX_HEALTH, max_health);
    m.ledger.put_counter(pack, cause, entity.into(), CounterId::HEALTH, health);
    m.work(pack.rules.len()).map(|()| entity)
}
