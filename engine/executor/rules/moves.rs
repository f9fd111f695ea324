//! Moving, shuffling and removing cards.

use crate::engine::base::ZoneId;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Agent, Group, Machine, Pausable, Run};
use crate::engine::language::{Position, Window};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, Cause, EntityId, FieldChange, GameState, Spot, Thing, Whereabouts};

/// A move that opens CardMoved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    card: CardId,
    stage: MoveStage,
}

#[derive(Clone, Copy, Debug)]
enum MoveStage {
    /// With no new owner, the card keeps the one that it has.
    Move {
        zone: ZoneId,
        position: Position,
        owner: Option<EntityId>,
    },
    CardMoved {
        from: Option<ZoneId>,
        to: ZoneId,
    },
}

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
    /// Moves a card within its owner's zones, or gives it to a new owner. The result is 1 if it moved.
    pub fn move_card(
        card: impl Into<Thing>,
        zone: impl Into<Option<ZoneId>>,
        position: Position,
        owner: Option<EntityId>,
    ) -> Self {
        Self::of(card.into().card().zip(zone.into()).map(|(card, zone)| Move::new(card, zone, position, owner)))
    }

    /// Shuffles a zone.
    pub fn shuffle(who: impl Into<Thing>, zone: ZoneId) -> Self {
        Self::of(who.into().entity().map(|who| Shuffle { who, zone, is_shuffled: false }))
    }

    /// Takes a card out of the game. The result is 1.
    pub fn destroy(card: impl Into<Thing>) -> Self {
        Self::of(card.into().card().map(Destroy))
    }

    /// Says where a card goes when its current or next play ends.
    pub fn set_destination(card: impl Into<Thing>, zone: impl Into<Option<ZoneId>>) -> Self {
        Self::of(card.into().card().zip(zone.into()).map(|(card, zone)| SetDestination(card, zone)))
    }
}

impl Move {
    #[inline(always)]
    pub fn new(card: CardId, zone: ZoneId, position: Position, owner: Option<EntityId>) -> Self {
        Self { card, stage: MoveStage::Move { zone, position, owner } }
    }
}

impl Operation for Move {
    #[inline(always)]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        let MoveStage::Move { zone, owner, .. } = self.stage else { return true };
        let is_owner_present = if let Some(owner) = owner { state.is_present(owner.into()) } else { true };
        state.is_present(self.card.into()) && pack.zones.get(zone).is_some() && is_owner_present
    }

    #[inline(always)]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let card = self.card;
        let (from, to) = match self.stage {
            MoveStage::Move { zone, position, owner } => {
                let (from, owner) = (m.state()[card].zone(), owner.unwrap_or(m.state()[card].owner));
                let Some(to) = place(m, &content.pack, &run.agent.cause, card, owner, zone, position) else {
                    return Ok(0);
                };
                self.stage = MoveStage::CardMoved { from, to };
                (from, to)
            }
            MoveStage::CardMoved { from, to } => (from, to),
        };
        let owner = m.state()[card].owner;
        m.open_after(content, &mut run.agent, Window::CardMoved, owner, move |event| {
            (event.card, event.from, event.to) = (Group::one(card), from, Some(to));
        })?;
        Ok(1)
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
        m.open_after(content, &mut run.agent, Window::Shuffled, keeper, |_| {}).map(|()| 0)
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
        m.ledger.set_field(&content.pack, &run.agent.cause, FieldChange::destination(m.state(), self.0, Some(self.1)));
        Ok(0)
    }
}

/// Every move of the rules comes through here, so that a card being played knows when it has been moved.
#[inline(always)]
pub(super) fn put(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId, old: Spot, new: Spot) {
    m.ledger.move_card(pack, cause, card, old, new);
    if !m.unmoved.is_empty() {
        note_moved(m, card);
    }
}

#[cold]
fn note_moved(m: &mut Machine, card: CardId) {
    m.add_work(m.unmoved.len() / 8);
    m.unmoved.retain(|&other| other != card);
}

/// A card that is in the zone already takes no more room by being moved to it.
#[inline(always)]
pub(super) fn is_full(state: &GameState, pack: &Pack, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> bool {
    let Some(limit) = pack.zones[zone].limit else { return false };
    others_in(state, owner, zone, moving) >= limit
}

#[inline(always)]
fn others_in(state: &GameState, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> u32 {
    let is_there = moving.is_some_and(|spot| spot.owner == owner && spot.whereabouts == Whereabouts::In(zone));
    state.piles.len(owner, zone) - u32::from(is_there)
}

/// Moves a card to a zone, or to the first that has room of those it overflows to. Gives the zone that it reached.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn place(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    card: CardId,
    owner: EntityId,
    mut zone: ZoneId,
    mut position: Position,
) -> Option<ZoneId> {
    let (old, owner) = (m.state().spot(card), m.state().keeper(owner));
    if is_full(m.state(), pack, owner, zone, Some(old)) {
        (zone, position) = (overflow(m, pack, owner, zone, card)?, Position::Usual);
    }
    let others = others_in(m.state(), owner, zone, Some(old));
    let is_at_bottom = position == Position::Bottom || position == Position::Usual && zone != ZoneId::DECK;
    let depth = if is_at_bottom { others } else { depth_among(m, cause, others, position != Position::Top) };
    put(m, pack, cause, card, old, Spot { owner, whereabouts: Whereabouts::In(zone), depth });
    Some(zone)
}

/// The top, or a random depth. The cards below it will have to shift along, which is work.
#[inline(never)]
fn depth_among(m: &mut Machine, cause: &Cause, others: u32, at_random: bool) -> u32 {
    let depth = if at_random { m.ledger.roll(cause, |generator| generator.below(others + 1)) } else { 0 };
    m.add_work((others - depth) as usize / 64);
    depth
}

/// The first zone with room down the chain from a full one. The chain may be a circle.
#[cold]
fn overflow(m: &mut Machine, pack: &Pack, owner: EntityId, full: ZoneId, card: CardId) -> Option<ZoneId> {
    let moving = m.state().spot(card);
    let mut chain = std::iter::successors(Some(full), |&zone| pack.zones[zone].overflow).take(pack.zones.len());
    chain.find(|&zone| {
        m.add_work(1);
        !is_full(m.state(), pack, owner, zone, Some(moving))
    })
}

/// Puts a card that is in no zone at the bottom of one of its owner's, whatever its limit.
pub(crate) fn deal(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId, zone: ZoneId) {
    let old = m.state().spot(card);
    let depth = m.state().piles.len(old.owner, zone);
    put(m, pack, cause, card, old, Spot { whereabouts: Whereabouts::In(zone), depth, ..old });
}

pub(crate) fn destroy(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId) {
    let old = m.state().spot(card);
    put(m, pack, cause, card, old, Spot { whereabouts: Whereabouts::Gone, depth: 0, ..old });
}

/// Takes the cards that are in no zone out of the game, unless a DELAY holds them.
#[cold]
pub(super) fn drop_loose_cards(m: &mut Machine, pack: &Pack) {
    let from = m.gathered_so_far() as usize;
    m.with_gathered(|m, loose| {
        let newest = m.state().cards().rev().filter(|(_, card)| card.whereabouts == Whereabouts::Loose);
        loose.extend(newest.take(m.ledger.summary().loose_cards as usize).map(|(card, _)| Thing::Card(card)));
        let mut held: Vec<_> = m.state().delays.iter().flat_map(|delay| delay.cards()).collect();
        held.sort_unstable();
        for card in loose.drain(from..).rev().filter_map(Thing::card).filter(|card| held.binary_search(card).is_err()) {
            destroy(m, pack, &Agent::GAME.cause, card);
        }
    });
}
