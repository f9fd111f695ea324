//! Drawing cards or looking at the top ones, and refilling the deck for that.

use super::moves::{is_full, put};
use super::zones::open_shuffled;
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Group, Machine, Pausable, Run};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, Cause, EntityId, GameState, Spot, Thing, Whereabouts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    who: EntityId,
    left: u32,
    drawn: i32,
    /// That of the card at hand.
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Start,
    IncomingDraw,
    Shuffled,
    Take,
    CardDrawn(CardId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TopCards {
    who: EntityId,
    count: u32,
    /// Whether the deck has been refilled, once that has been seen to.
    is_refilled: Option<bool>,
}

impl Op {
    /// Gathers the top cards of an entity's deck. If that has too few, the discard is first shuffled and put under
    /// them. The result is how many.
    pub fn top_cards(who: impl Into<Thing>, count: u32) -> Self {
        Self::of(who.into().entity().map(|who| TopCards { who, count, is_refilled: None }))
    }
    /// Draws cards and gathers them. The result is how many.
    pub fn draw(who: impl Into<Thing>, count: u32) -> Self {
        Self::of(who.into().entity().map(|who| Draw::new(who, count)))
    }
}

impl Draw {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(who: EntityId, count: u32) -> Self {
        Self { who, left: count, drawn: 0, stage: Stage::Start }
    }
}

impl Operation for Draw {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.who.into()) && !state[self.who].is_table()
    }

    fn meant(&self) -> Option<Impact> {
        Some(Impact::meant(record::Operation::Draw, self.who, Fraction::saturating(self.left.into())))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, keeper) = (&*content.pack, m.state().keeper(self.who));
        while self.left > 0 {
            let mut top = None;
            if self.stage == Stage::Start {
                if is_full(m.state(), pack, keeper, ZoneId::HAND, None) {
                    break;
                }
                m.step()?;
                self.stage = Stage::IncomingDraw;
            }
            if self.stage == Stage::IncomingDraw {
                if m.open_before(content, &mut run.agent, Window::IncomingDraw, self.who, Fraction::ONE)?.is_none() {
                    (self.left, self.stage) = (self.left - 1, Stage::Start);
                    continue;
                }
                top = m.state().piles.top(keeper, ZoneId::DECK);
                let is_refilled = top.is_none() && refill(m, pack, &run.agent.cause, keeper)?;
                self.stage = if is_refilled { Stage::Shuffled } else { Stage::Take };
            }
            if self.stage == Stage::Shuffled {
                open_shuffled(m, content, &mut run.agent, keeper, ZoneId::DECK)?;
                (top, self.stage) = (m.state().piles.top(keeper, ZoneId::DECK), Stage::Take);
            }
            if self.stage == Stage::Take {
                let Some(card) = top else { break };
                // A trigger may have filled the hand since the first stage looked.
                if is_full(m.state(), pack, keeper, ZoneId::HAND, None) {
                    break;
                }
                m.ledger.note_seen(pack, card.into());
                m.ledger.secrets.is_showing = false;
                take_top(m, pack, &run.agent.cause, card, keeper, [ZoneId::DECK, ZoneId::HAND]);
                m.gather(card);
                self.stage = Stage::CardDrawn(card);
            }
            if let Stage::CardDrawn(card) = self.stage {
                m.open_after(content, &mut run.agent, Window::CardDrawn, keeper, move |event| {
                    (event.card, event.from, event.to) = (Group::one(card), Some(ZoneId::DECK), Some(ZoneId::HAND));
                })?;
                (self.left, self.drawn, self.stage) = (self.left - 1, self.drawn + 1, Stage::Start);
            }
        }
        Ok(self.drawn)
    }
}

impl Operation for TopCards {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.who.into())
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, cause, keeper) = (&*content.pack, &run.agent.cause, m.state().keeper(self.who));
        if self.is_refilled.is_none() {
            let is_short =
                m.state().piles.len(keeper, ZoneId::DECK) < self.count && can_refill(m.state(), pack, keeper) > 0;
            if is_short {
                refill_beneath(m, pack, cause, keeper)?;
            }
            self.is_refilled = Some(is_short);
        }
        if self.is_refilled == Some(true) {
            open_shuffled(m, content, &mut run.agent, keeper, ZoneId::DECK)?;
        }
        m.ledger.secrets.is_showing = false;
        let count = m.state().piles.len(keeper, ZoneId::DECK).min(self.count);
        (0..count as usize).for_each(|depth| m.gather(m.state().piles.get(keeper, ZoneId::DECK)[depth]));
        m.work(count as usize).map(|()| count as i32)
    }
}

/// How many cards of the discard there is room for in the deck.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn can_refill(state: &GameState, pack: &Pack, keeper: EntityId) -> u32 {
    let can_have_them = !state[keeper].is_table() || state.piles.is_shared(ZoneId::DECK);
    let room = pack.zones[ZoneId::DECK].limit.unwrap_or(u32::MAX).saturating_sub(state.piles.len(keeper, ZoneId::DECK));
    if can_have_them { state.piles.len(keeper, ZoneId::DISCARD).min(room) } else { 0 }
}

/// Puts the discard under the deck, which is empty, and shuffles that. It says whether there was any.
#[inline(never)]
fn refill(m: &mut Machine, pack: &Pack, cause: &Cause, keeper: EntityId) -> Pausable<bool> {
    let count = can_refill(m.state(), pack, keeper);
    m.steps(count.into())?;
    m.ledger.secrets.is_refilling = count > 1;
    for _ in 0..count {
        let Some(card) = m.state().piles.top(keeper, ZoneId::DISCARD) else { break };
        take_top(m, pack, cause, card, keeper, [ZoneId::DISCARD, ZoneId::DECK]);
    }
    m.ledger.secrets.is_refilling = false;
    m.ledger.shuffle(pack, cause, keeper, ZoneId::DECK);
    Ok(count > 0)
}

/// The same for a deck whose cards stay on top. Each card goes to a random place among those that have gone
/// beneath them, since a shuffle of the discard itself would be for everyone to see.
fn refill_beneath(m: &mut Machine, pack: &Pack, cause: &Cause, keeper: EntityId) -> Pausable {
    let count = can_refill(m.state(), pack, keeper);
    m.steps(count.into())?;
    let top = m.state().piles.len(keeper, ZoneId::DECK);
    for placed in 0..count {
        let card = m.state().piles.get(keeper, ZoneId::DISCARD)[0];
        let depth = top + m.ledger.roll_depth(cause, placed);
        m.add_work((top + placed - depth) as usize / 64);
        put_from_top(m, pack, cause, card, keeper, [ZoneId::DISCARD, ZoneId::DECK], depth);
    }
    m.check_limits()
}

/// Moves the top card of one zone to the bottom of another.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn take_top(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId, keeper: EntityId, [from, to]: [ZoneId; 2]) {
    put_from_top(m, pack, cause, card, keeper, [from, to], m.state().piles.len(keeper, to));
}

/// It becomes the keeper's, unless it goes to a shared zone.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn put_from_top(
    m: &mut Machine,
    pack: &Pack,
    cause: &Cause,
    card: CardId,
    keeper: EntityId,
    [from, to]: [ZoneId; 2],
    depth: u32,
) {
    let spot = |owner, zone, depth| Spot { owner, whereabouts: Whereabouts::In(zone), depth };
    let (mut old_owner, mut owner) = (keeper, keeper);
    if m.state().table().is_some() {
        std::hint::cold_path();
        old_owner = m.state()[card].owner;
        owner = if m.state().piles.is_shared(to) { old_owner } else { keeper };
        if owner != old_owner {
            m.drop_triggers_of(&[card]);
        }
    }
    put(m, pack, cause, card, spot(old_owner, from, 0), spot(owner, to, depth));
}
