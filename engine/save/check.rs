//! What must hold of a state as a whole, and of a change by itself.

use super::error::{At, Loaded, each, ensure};
use crate::engine::state::{Age, ChangeKind, Delay, GameState, Outcome, Thing};

/// Every entity and card that the state names must be in it.
pub(super) fn check_references(state: &GameState) -> Loaded {
    all_exist(state, state.turn.entity).at("Turn")?;
    each(&state.entities, |entity| all_exist(state, entity.life.felled_by).at("FelledBy")).at("Entities")?;
    all_exist(state, state.cards.iter().map(|card| card.owner)).at("Entities")?;
    each(&state.delays, |delay| check_delay(state, delay)).map(drop).at("Delays")
}

fn check_delay(state: &GameState, delay: &Delay) -> Loaded {
    all_exist(state, [delay.holder]).at("Holder")?;
    all_exist(state, delay.this).at("This")?;
    all_exist(state, delay.status.map(|(holder, _)| holder)).at("Status")?;
    all_exist(state, delay.target.iter().flatten().copied()).at("Target")?;
    all_exist(state, delay.selection.iter().flatten().copied()).at("Selection")
}

fn all_exist(state: &GameState, things: impl IntoIterator<Item: Into<Thing>>) -> Loaded {
    things.into_iter().try_for_each(|thing| match thing.into() {
        Thing::Entity(it) => ensure(state.entity(it).is_some(), format_args!("there is no entity {}", it.number())),
        Thing::Card(it) => ensure(state.card(it).is_some(), format_args!("there is no card {}", it.number())),
    })
}

/// Between actions, a game has not started, is over, or waits for a player.
pub(super) fn check_playable(state: &GameState) -> Loaded {
    let taker = state.turn.entity.map(|entity| &state[entity]);
    match (state.outcome, state.turn.round) {
        (Some(Outcome::Won(side)), _) => {
            let exists = state.entities().any(|(_, entity)| entity.side() == side);
            ensure(exists, format_args!("there is no side {side}")).at("Outcome")
        }
        (Some(_), _) => Ok(()),
        (None, 0) => ensure(taker.is_none(), "it is nobody's turn before round 1").at("Turn"),
        (None, _) => {
            let waits = taker.is_some_and(|entity| entity.is_player() && entity.is_alive());
            ensure(waits, "between actions, it is the turn of a living player").at("Turn")
        }
    }
}

/// A state would take a change of health that has an age, but could not take it back.
pub(super) fn check_change(kind: ChangeKind) -> Loaded<ChangeKind> {
    let ages_health =
        matches!(kind, ChangeKind::Counter { counter, age, .. } if counter.is_health() && age != Age::NONE);
    ensure(!ages_health, "health has no age").map(|()| kind)
}
