//! Moving cards.

use crate::engine::base::{Fraction, ZoneId};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Agent, Event, Group, Machine, Pausable, Run, apart};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::{Position, Topic, Window};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, Cause, EntityId, GameState, Spot, Thing, Whereabouts};

/// A move that opens IncomingMove and CardMoved, unless it is within one pile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    card: CardId,
    zone: ZoneId,
    position: Position,
    /// With none, the card keeps the one that it has, unless it leaves a shared zone. Once it has moved, its owner.
    owner: Option<EntityId>,
    /// The zone that it has left, and its old owner if it has changed hands, but not out of a shared zone.
    from: Option<ZoneId>,
    taken_from: Option<EntityId>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    IncomingMove,
    Move,
    CardMoved,
}

/// Where a card is to go.
#[derive(Clone, Copy)]
struct Landing {
    owner: Option<EntityId>,
    zone: ZoneId,
    position: Position,
    /// The cards that its statement moves.
    together: Group,
}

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
}

impl Move {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(card: CardId, zone: ZoneId, position: Position, owner: Option<EntityId>) -> Self {
        Self { card, zone, position, owner, from: None, taken_from: None, stage: Stage::Start }
    }
}

impl Operation for Move {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        let Self { zone, owner, .. } = *self;
        let is_owner_present = if let Some(owner) = owner { state.is_present(owner.into()) } else { true };
        state.is_present(self.card.into()) && pack.zones.get(zone).is_some() && is_owner_present
    }

    fn meant(&self) -> Option<Impact> {
        Some(Impact::meant(record::Operation::Move, self.card, 1))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let card = self.card;
        if self.stage == Stage::Start {
            let is_heard = m.ledger.listeners().may_hear(Topic::Window(Window::IncomingMove));
            self.stage = if is_heard && begin_incoming(m, apart(*self)) { Stage::IncomingMove } else { Stage::Move };
        }
        if self.stage == Stage::IncomingMove {
            let Some(zone) = open_incoming(m, content, &mut run.agent, card, self.zone)? else { return Ok(0) };
            let position = if zone == self.zone { self.position } else { Position::Usual };
            (self.zone, self.position, self.stage) = (zone, position, Stage::Move);
        }
        if self.stage == Stage::Move {
            let Self { owner, zone, position, .. } = *self;
            let (old, landing) = (m.state().spot(card), Landing { owner, zone, position, together: run.recipients });
            let Some((owner, to)) = place_from(m, &content.pack, &run.agent.cause, card, old, landing) else {
                return Ok(0);
            };
            m.note_impact(card, 1, 1);
            let from = old.whereabouts.zone();
            if (old.owner, from) == (owner, Some(to)) {
                return Ok(1);
            }
            let is_taken = old.owner != owner && !from.is_some_and(|from| m.state().piles.is_shared(from));
            (self.owner, self.zone, self.stage) = (Some(owner), to, Stage::CardMoved);
            (self.from, self.taken_from) = (from, is_taken.then_some(old.owner));
        }
        let Self { owner: Some(owner), zone: to, from, taken_from, .. } = *self else { return Ok(0) };
        let detail = move |event: &mut Event| (event.card, event.from, event.to) = (Group::one(card), from, Some(to));
        match taken_from {
            Some(old_owner) => m.open_for_taken_card(content, &mut run.agent, [old_owner, owner], detail)?,
            None => m.open_after(content, &mut run.agent, Window::CardMoved, owner, detail)?,
        }
        Ok(1)
    }
}

/// Says whether IncomingMove is to open. The card then counts as unmoved, as one being played does, until it moves.
#[cold]
fn begin_incoming(m: &mut Machine, Move { card, zone, owner, .. }: Move) -> bool {
    let (state, old) = (m.state(), m.state().spot(card));
    let leaves = !state.lies_in(old, owner.map_or(old.owner, |owner| state.keeper(owner)), zone);
    m.unmoved.extend(leaves.then_some(card));
    leaves
}

/// Gives where the card is to go, unless the move is off.
#[cold]
fn open_incoming(
    m: &mut Machine,
    content: &Content,
    agent: &mut Agent,
    card: CardId,
    mut zone: ZoneId,
) -> Pausable<Option<ZoneId>> {
    let (owner, from, to) = (m.state()[card].owner, m.state()[card].zone(), Some(zone));
    let detail = |event: &mut Event| (event.card, event.from, event.to) = (Group::one(card), from, to);
    let steer = |event: &Event| zone = event.to.unwrap_or(zone);
    let heard = m.open_and_read(content, agent, (Window::IncomingMove, owner, Fraction::ONE), detail, steer)?;
    let unmoved = m.unmoved.iter().rposition(|&other| other == card).map(|place| m.unmoved.remove(place));
    Ok(heard.and(unmoved).map(|_| zone))
}

/// Whose a card becomes in a zone, if it can go there. `named` is whom it is given to.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn owner_in(state: &GameState, cause: &Cause, old: Spot, zone: ZoneId, named: Option<EntityId>) -> Option<EntityId> {
    let named = named.map(|owner| state.keeper(owner));
    let Some(table) = state.table() else { return Some(named.unwrap_or(old.owner)) };
    std::hint::cold_path();
    if state.piles.is_shared(zone) {
        return Some(old.owner);
    }
    let leaves_shared = old.whereabouts.zone().is_some_and(|from| state.piles.is_shared(from));
    let taker = named.or(cause.actor.map(|me| state.keeper(me))).filter(|&taker| taker != table);
    Some(if leaves_shared { taker } else { named }.unwrap_or(old.owner)).filter(|&owner| owner != table)
}

/// Every move of the rules comes through here, so that a card being played knows when it has been moved.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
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
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn is_full(state: &GameState, pack: &Pack, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> bool {
    pack.limits_zones && pack.zones[zone].limit.is_some_and(|limit| others_in(state, owner, zone, moving) >= limit)
}

/// A card cannot be played while there is no room for it in `play`, whatever that overflows to.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn has_room_to_play(state: &GameState, pack: &Pack, card: CardId) -> bool {
    !pack.limits_zones || pack.zones[ZoneId::PLAY].limit.is_none() || {
        std::hint::cold_path();
        state[card].zone() == Some(ZoneId::PLAY) || !is_full(state, pack, state[card].owner, ZoneId::PLAY, None)
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn others_in(state: &GameState, owner: EntityId, zone: ZoneId, moving: Option<Spot>) -> u32 {
    let is_there = moving.is_some_and(|spot| state.lies_in(spot, owner, zone));
    state.piles.len(owner, zone) - u32::from(is_there)
}

/// Moves a card to a zone, or to the first that has room of those it overflows to. It says whether one had.
pub(crate) fn place(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    card: CardId,
    owner: EntityId,
    zone: ZoneId,
    position: Position,
) -> bool {
    let landing = Landing { owner: Some(owner), zone, position, together: Group::NOBODY };
    place_from(m, pack, cause, card, m.state().spot(card), landing).is_some()
}

/// Puts a card in `play`, and says whether there was room. Either way it goes to its destination when its play ends,
/// unless something moves it first.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(super) fn move_to_play(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId) -> bool {
    let (old, zone) = (m.state().spot(card), ZoneId::PLAY);
    let mut owner = owner_in(m.state(), cause, old, zone, None);
    if let Some(it) = owner
        && is_full(m.state(), pack, it, zone, Some(old))
        && old.whereabouts != Whereabouts::In(zone)
    {
        owner = None;
    }
    if let Some(owner) = owner {
        let depth = others_in(m.state(), owner, zone, Some(old));
        put(m, pack, cause, card, old, Spot { owner, whereabouts: Whereabouts::In(zone), depth });
        if owner != old.owner {
            m.drop_triggers_of(&[card]);
        }
    }
    m.unmoved.push(card);
    owner.is_some()
}

/// Like [`place`], from where the card is. Gives the owner and the zone that it reached.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
fn place_from(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    card: CardId,
    old: Spot,
    Landing { owner: named, mut zone, mut position, together }: Landing,
) -> Option<(EntityId, ZoneId)> {
    let mut owner = owner_in(m.state(), cause, old, zone, named)?;
    if is_full(m.state(), pack, owner, zone, Some(old)) {
        ((owner, zone), position) = (overflow(m, pack, cause, named, zone, card)?, Position::Usual);
    }
    let others = others_in(m.state(), owner, zone, Some(old));
    let depth = match position {
        Position::Bottom => others,
        Position::Usual if zone != ZoneId::DECK => others,
        Position::Usual | Position::Random => random_depth(m, cause, others),
        Position::Top => top_depth(m, card, owner, zone, together),
    };
    put(m, pack, cause, card, old, Spot { owner, whereabouts: Whereabouts::In(zone), depth });
    if owner != old.owner {
        m.drop_triggers_of(&[card]);
    }
    Some((owner, zone))
}

#[inline(never)]
fn random_depth(m: &mut Machine, cause: &Cause, others: u32) -> u32 {
    let depth = m.ledger.roll_depth(cause, others);
    // The cards below it will have to shift along.
    m.add_work((others - depth) as usize / 64);
    depth
}

/// Cards that go to the top together keep their order, so each goes beneath those before it that lie there.
#[inline(never)]
fn top_depth(m: &mut Machine, card: CardId, owner: EntityId, zone: ZoneId, together: Group) -> u32 {
    let (members, pile) = (m.members(&together), m.state().piles.get(owner, zone));
    let earlier = &members[..members.iter().position(|&it| it == card.into()).unwrap_or(0)];
    let mut rest = earlier.iter();
    let depth = pile.iter().filter(|&&it| it != card).take_while(|&&it| rest.any(|&other| other == it.into())).count();
    m.add_work(earlier.len() / 16 + pile.len() / 64);
    depth as u32
}

/// The first zone with room down the chain from a full one. The chain may be a circle.
#[cold]
fn overflow(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    named: Option<EntityId>,
    full: ZoneId,
    card: CardId,
) -> Option<(EntityId, ZoneId)> {
    let moving = m.state().spot(card);
    let mut chain = std::iter::successors(Some(full), |&zone| pack.zones[zone].overflow).take(pack.zones.len());
    chain.find_map(|zone| {
        m.add_work(1);
        let owner = owner_in(m.state(), cause, moving, zone, named)?;
        (!is_full(m.state(), pack, owner, zone, Some(moving))).then_some((owner, zone))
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
    let mut held: Vec<_> = m.state().delays.iter().flat_map(|delay| delay.cards()).collect();
    held.sort_unstable();
    let mut kept = 0;
    while let Some(&card) = m.ledger.loose().get(kept) {
        if held.binary_search(&card).is_ok() {
            kept += 1;
        } else {
            destroy(m, pack, &Agent::GAME.cause, card);
        }
    }
}
