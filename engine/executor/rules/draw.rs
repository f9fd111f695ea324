//! Drawing cards, and refilling the deck for it.

use super::moves::{is_full, put};
use crate::engine::base::{Fraction, ZoneId};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Group, Machine, Pausable, Run};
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

impl Op {
    /// Draws cards and gathers them. The result is how many.
    pub fn draw(who: impl Into<Thing>, count: u32) -> Self {
        Self::of(who.into().entity().map(|who| Draw::new(who, count)))
    }
}

impl Draw {
    #[inline(always)]
    pub fn new(who: EntityId, count: u32) -> Self {
        Self { who, left: count, drawn: 0, stage: Stage::Start }
    }
}

impl Operation for Draw {
    #[inline(always)]
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.who.into())
    }

    #[inline(always)]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, keeper) = (&*content.pack, m.state().keeper(self.who));
        while self.left > 0 {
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
                let is_empty = m.state().piles.len(keeper, ZoneId::DECK) == 0;
                let is_refilled = is_empty && refill(m, pack, &run.agent.cause, keeper)?;
                self.stage = if is_refilled { Stage::Shuffled } else { Stage::Take };
            }
            if self.stage == Stage::Shuffled {
                m.open_after(content, &mut run.agent, Window::Shuffled, keeper, |_| {})?;
                self.stage = Stage::Take;
            }
            if self.stage == Stage::Take {
                let Some(&card) = m.state().piles.get(keeper, ZoneId::DECK).first() else { break };
                // A trigger may have filled the hand since the first stage looked.
                if is_full(m.state(), pack, keeper, ZoneId::HAND, None) {
                    break;
                }
                m.ledger.note_seen(pack, card.into());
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

/// Puts the discard under the deck and shuffles that. It says whether there was any.
#[inline(never)]
fn refill(m: &mut Machine, pack: &Pack, cause: &Cause, keeper: EntityId) -> Pausable<bool> {
    let room = pack.zones[ZoneId::DECK].limit.unwrap_or(u32::MAX);
    let count = m.state().piles.len(keeper, ZoneId::DISCARD).min(room);
    m.steps(count.into())?;
    for _ in 0..count {
        let card = m.state().piles.get(keeper, ZoneId::DISCARD)[0];
        take_top(m, pack, cause, card, keeper, [ZoneId::DISCARD, ZoneId::DECK]);
    }
    m.ledger.shuffle(pack, cause, keeper, ZoneId::DECK);
    Ok(count > 0)
}

/// Moves the top card of one zone to the bottom of another.
#[inline(always)]
fn take_top(m: &mut Machine, pack: &Pack, cause: &Cause, card: CardId, owner: EntityId, [from, to]: [ZoneId; 2]) {
    let spot = |zone, depth| Spot { owner, whereabouts: Whereabouts::In(zone), depth };
    put(m, pack, cause, card, spot(from, 0), spot(to, m.state().piles.len(owner, to)));
}
