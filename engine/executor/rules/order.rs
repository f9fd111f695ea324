//! Whose turn comes next, and the commands that change that.

use super::immediate::{as_entity, as_number};
use crate::engine::base::Id;
use crate::engine::executor::command::Op;
use crate::engine::executor::machine::{Agent, Machine};
use crate::engine::model::Pack;
use crate::engine::state::{Cause, Entity, EntityId, Fact, GameState, Thing};

const CAUSE: &Cause = &Agent::GAME.cause;

impl Op {
    /// Ends the present turn when the action is over, and says who goes `next`, if anyone but the usual.
    pub fn end_turn(next: Option<EntityId>) -> Self {
        Self::on_game(as_number(next), |m, content, run, (), next| {
            let (pack, cause, after) = (&*content.pack, &run.agent.cause, m.state().turn.entity);
            m.ledger.set_fact(pack, cause, Fact::TurnEnds, after.is_some().into());
            if let Some(entity) = as_entity(next).filter(|&it| m.state().entity(it).is_some_and(|it| !it.is_table())) {
                take_named(m, pack, cause);
                m.ledger.set_fact(pack, cause, Fact::GoesNext { entity, after }, 1);
            }
            Ok(0)
        })
    }

    /// Gives an entity another turn after the present one. The result is 1.
    pub fn extra_turn(who: impl Into<Thing>) -> Self {
        Self::on_living(who.into(), 0, |m, content, run, entity, _| {
            let during = m.state().facts.get(Fact::ExtraTurns) as u32;
            let place = match m.state().facts.latest_extra_turns() {
                Some([_, Fact::ExtraTurn { during: latest, place, .. }]) if latest == during => place.saturating_add(1),
                _ => 0,
            };
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::ExtraTurn { during, place, entity }, 1);
            Ok(1)
        })
    }

    /// Takes an entity's next turn away. The result is 1.
    pub fn skip_turn(who: impl Into<Thing>) -> Self {
        Self::on_living(who.into(), 0, |m, content, run, entity, _| {
            m.ledger.add_to_fact(&content.pack, &run.agent.cause, Fact::Skips { entity }, 1);
            Ok(1)
        })
    }

    /// Turns the order of turns round.
    pub fn reverse() -> Self {
        Self::on_game(0, |m, content, run, (), _| {
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::Reversed, (!m.state().is_reversed()).into());
            Ok(0)
        })
    }
}

/// What follows a turn, or the start of a round.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Turn(EntityId),

    RoundEnd,
    RoundLimit,
}

/// Whether one more round or extra turn would pass the `RoundLimit`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn is_at_round_limit(pack: &Pack, state: &GameState) -> bool {
    state.facts.get(Fact::ExtraTurns).saturating_add(state.turn.round.into()) >= i64::from(pack.settings.round_limit)
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn next_turn(m: &mut Machine, pack: &Pack) -> Next {
    if m.state().facts.is_empty() {
        return first_from(m, pack, place_after(m.state(), m.state().turn.entity));
    }
    std::hint::cold_path();
    out_of_order(m, pack).map_or_else(|next| next, |place| first_from(m, pack, place))
}

/// The first to have its turn, from that place in the order on.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn first_from(m: &mut Machine, pack: &Pack, first: usize) -> Next {
    let (count, is_reversed) = (m.state().entities.len(), m.state().is_reversed());
    for place in first..count {
        let entity = EntityId::at(if is_reversed { count - 1 - place } else { place });
        m.add_work(1);
        if has_its_turn(m, pack, entity) {
            return Next::Turn(entity);
        }
    }
    Next::RoundEnd
}

/// The place in the order, from 0, of the one after that entity, or with none of the first.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn place_after(state: &GameState, entity: Option<EntityId>) -> usize {
    entity.map_or(0, |it| if state.is_reversed() { state.entities.len() - it.index() } else { it.index() + 1 })
}

/// Whether it takes turns and does not skip this one, which is then used up.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn has_its_turn(m: &mut Machine, pack: &Pack, entity: EntityId) -> bool {
    let takes_turns = |it: &Entity| it.is_alive() && (it.is_player() || it.intent.is_some());
    if !takes_turns(&m.state()[entity]) {
        return false;
    }
    let skips = m.state().facts.get(Fact::Skips { entity });
    if skips > 0 {
        m.ledger.set_fact(pack, CAUSE, Fact::Skips { entity }, skips - 1);
    }
    skips <= 0
}

fn take_named(m: &mut Machine, pack: &Pack, cause: &Cause) -> Option<(EntityId, Option<EntityId>)> {
    let (entity, after) = m.state().facts.goes_next()?;
    m.ledger.set_fact(pack, cause, Fact::GoesNext { entity, after }, 0);
    Some((entity, after))
}

/// Sees to extra turns and ENDTURN. It gives the place from which the order goes on, unless something else comes first.
#[cold]
fn out_of_order(m: &mut Machine, pack: &Pack) -> Result<usize, Next> {
    m.ledger.take_fact(pack, CAUSE, Fact::TurnEnds);
    let after = m.state().facts.interrupted().unwrap_or(m.state().turn.entity);
    while let Some([waiting @ Fact::ExtraTurn { entity, .. }, _]) = m.state().facts.latest_extra_turns() {
        m.ledger.set_fact(pack, CAUSE, waiting, 0);
        if !has_its_turn(m, pack, entity) {
            continue;
        } else if is_at_round_limit(pack, m.state()) {
            return Err(Next::RoundLimit);
        }
        m.ledger.set_fact(pack, CAUSE, Fact::Interrupted { after }, 1);
        m.ledger.add_to_fact(pack, CAUSE, Fact::ExtraTurns, 1);
        return Err(Next::Turn(entity));
    }
    m.ledger.take_fact(pack, CAUSE, Fact::Interrupted { after });
    let Some((entity, named_after)) = take_named(m, pack, CAUSE) else { return Ok(place_after(m.state(), after)) };
    let place = place_after(m.state(), Some(entity)) - 1;
    if place >= place_after(m.state(), named_after) {
        return Ok(place);
    }
    m.ledger.set_fact(pack, CAUSE, Fact::GoesNext { entity, after: None }, 1);
    Err(Next::RoundEnd)
}
