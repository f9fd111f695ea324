//! Shuffling a zone, removing a card, and saying where a card is to go.

use super::moves::destroy;
use crate::engine::base::ZoneId;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Agent, Event, Machine, Pausable, Run};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, FieldChange, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    who: EntityId,
    zone: ZoneId,
    is_shuffled: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Destroy(CardId);

#[derive(Clone, Copy, Debug)]
pub(crate) struct SetDestination(CardId, ZoneId);

impl Op {
    /// Shuffles a zone.
    pub fn shuffle(who: impl Into<Thing>, zone: ZoneId) -> Self {
        Self::of(who.into().entity().map(|who| Shuffle { who, zone, is_shuffled: false }))
    }

    /// Takes a card out of the game. The result is 1.
    pub fn destroy(card: impl Into<Thing>) -> Self {
        Self::of(card.into().card().map(Destroy))
    }

    /// Says where a card goes when its current or next play ends. In its IncomingMove, it says where it goes now.
    pub fn set_destination(card: impl Into<Thing>, zone: impl Into<Option<ZoneId>>) -> Self {
        Self::of(card.into().card().zip(zone.into()).map(|(card, zone)| SetDestination(card, zone)))
    }
}

impl Operation for Shuffle {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.is_present(self.who.into()) && pack.zones.get(self.zone).is_some()
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let keeper = m.state().keeper(self.who);
        if !std::mem::replace(&mut self.is_shuffled, true) {
            m.ledger.shuffle(&content.pack, &run.agent.cause, keeper, self.zone);
            m.check_limits()?;
        }
        open_shuffled(m, content, &mut run.agent, keeper, self.zone).map(|()| 0)
    }
}

impl Operation for Destroy {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.0.into())
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        destroy(m, &content.pack, &run.agent.cause, self.0);
        Ok(1)
    }
}

impl Operation for SetDestination {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.is_present(self.0.into()) && pack.zones.get(self.1).is_some()
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (Self(card, zone), cause) = (*self, &run.agent.cause);
        let is_its_move = |it: &&mut Event| it.window == Window::IncomingMove && it.card.only() == Some(card.into());
        if let Some(event) = run.scene.event.as_mut().filter(is_its_move) {
            event.to = Some(zone);
            return Ok(0);
        }
        // What a card says of itself in a REPLAY belongs to the play that is repeated, which has ended.
        if m.replaying != Some(card) || cause.card != Some(card) {
            m.ledger.set_field(&content.pack, cause, FieldChange::destination(m.state(), card, Some(zone)));
            let known_to = m.ledger.follows(&content.pack, cause).and(m.ledger.secrets.course.values);
            m.ledger.note_destination(card, known_to);
        }
        Ok(0)
    }
}

/// Shuffled is about the table, for a shared zone.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn open_shuffled(
    m: &mut Machine,
    content: &Content,
    agent: &mut Agent,
    keeper: EntityId,
    zone: ZoneId,
) -> Pausable {
    m.open_after(content, agent, Window::Shuffled, m.state().piles.holder(keeper, zone), |_| {})
}
