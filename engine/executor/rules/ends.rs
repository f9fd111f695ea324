//! How an encounter ends: by the sides that are left, by WIN or LOSE, or by score.

use std::collections::BTreeMap;

use super::deaths::end_lives;
use crate::engine::base::Fraction;
use crate::engine::executor::command::Op;
use crate::engine::executor::machine::{Agent, Machine, Pausable, Scene};
use crate::engine::language::Best;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{Entity, Fact, FieldChange, GameState, Outcome, Thing};

impl Op {
    /// Makes the side of an entity, dead or alive, win when the outcome is next looked at.
    pub fn win(who: impl Into<Thing>) -> Self {
        Self::on_dead_too(who.into(), |m, content, run, entity, _| {
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::Won { side: m.state()[entity].side() }, 1);
            Ok(0)
        })
    }

    /// Puts the side of an entity, dead or alive, out. Its members die at once, with no window.
    pub fn lose(who: impl Into<Thing>) -> Self {
        Self::on_dead_too(who.into(), |m, content, run, entity, _| {
            let side = m.state()[entity].side();
            let living = m.state().entities().filter(|(_, it)| it.side() == side && it.is_alive());
            let members = m.group(living.map(|(id, _)| id.into()).collect::<Vec<_>>());
            m.add_work(m.state().entities.len());
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::Lost { side }, 1);
            end_lives(m, &content.pack, &run.agent.cause, members).map(|()| 0)
        })
    }

    /// Ends the game by score, when the outcome is next looked at.
    pub fn end_game() -> Self {
        Self::on_game(0, |m, content, run, (), _| {
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::GameEnds, 1);
            Ok(0)
        })
    }
}

/// The sides of those who keep theirs in the game, each as often as it has such a member.
fn standing(state: &GameState) -> impl Iterator<Item = u32> {
    state.entities.iter().filter(|it| it.is_alive() && !it.is_minion() && !it.is_table()).map(Entity::side)
}

/// The outcome, if the encounter has only now got one.
pub(super) fn new_outcome(m: &mut Machine, content: &Content) -> Pausable<Option<Outcome>> {
    let sides_changed = m.ledger.summary().sides_changed;
    // Settling is also when health follows a change that no statement has made, such as a card's leaving `play`.
    m.ledger.checked_sides(content.pack.modifies_max_health);
    if !sides_changed || m.state().outcome.is_some() {
        return Ok(None);
    }
    m.add_work(m.state().entities.len());
    match by_sides(m.state()) {
        None if m.state().facts.holds(Fact::GameEnds) => by_score(m, content).map(Some),
        outcome => Ok(outcome),
    }
}

fn by_sides(state: &GameState) -> Option<Outcome> {
    let mut winners = state.facts.winners();
    if let Some(side) = winners.next() {
        return Some(if winners.next().is_none() { Outcome::Won(side) } else { Outcome::Draw });
    }
    if state.is_between_fights() {
        let hero = state.entities.iter().find(|it| !it.is_table());
        return hero.filter(|hero| !hero.is_alive()).map(|_| Outcome::Defeat);
    }
    let (mut standing, sides) =
        (standing(state), || state.entities.iter().filter(|it| !it.is_table()).map(Entity::side));
    let is_alone = |side| sides().all(|other| other == side);
    match standing.next() {
        None if sides().next().is_some_and(|side| is_alone(side) && state.facts.holds(Fact::Lost { side })) => {
            Some(Outcome::Defeat)
        }
        None => sides().next().map(|_| Outcome::Draw),
        Some(side) if standing.any(|other| other != side) => None,
        Some(side) => (!is_alone(side)).then_some(Outcome::Won(side)),
    }
}

/// Among the sides that are still in. Without a `Score`, it is a draw.
#[cold]
pub(super) fn by_score(m: &mut Machine, content: &Content) -> Pausable<Outcome> {
    let Some(scoring) = &content.pack.settings.scoring else { return Ok(Outcome::Draw) };
    let mut sides: BTreeMap<_, _> = standing(m.state()).map(|side| (side, Fraction::ZERO)).collect();
    let tie_breaks = scoring.tie_breaks.iter().map(|it| (it, Best::Highest));
    for (measure, best) in [(&scoring.score, scoring.best)].into_iter().chain(tie_breaks) {
        m.evaluate(content, &Agent::GAME.cause, |eval| {
            for (player, it) in eval.state().entities().filter(|(_, it)| it.is_player()) {
                if let Some(sum) = sides.get_mut(&it.side()) {
                    *sum = *sum + eval.standalone(&Scene::of(player, None), measure);
                }
            }
        })?;
        m.work(m.state().entities.len())?;
        let record = if best == Best::Highest { sides.values().max() } else { sides.values().min() }.copied();
        sides.retain(|_, sum| Some(std::mem::take(sum)) == record);
        if let (1, Some(&side)) = (sides.len(), sides.keys().next()) {
            return Ok(Outcome::Won(side));
        }
    }
    Ok(Outcome::Draw)
}

pub(super) fn set_outcome(m: &mut Machine, pack: &Pack, outcome: Outcome) {
    m.ledger.set_field(pack, &Agent::GAME.cause, FieldChange::outcome(m.state(), Some(outcome)));
}
