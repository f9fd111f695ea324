//! An operation that opens no window and asks nothing cannot pause, so it can be a function and needs no type of its
//! own.

use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Machine, Pausable, Pause, Run};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{CardId, EntityId, GameState, Thing};

/// Changes something, given the operation's one number, and gives the result. It fails only by passing a limit.
type Write<T> = fn(&mut Machine, &Content, &mut Run, T, i64) -> Pausable<i32>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Immediate(On, i64);

#[derive(Clone, Copy, Debug)]
enum On {
    Living(EntityId, Write<EntityId>),
    DeadToo(EntityId, Write<EntityId>),
    Card(CardId, Write<CardId>),
    Game(Write<()>),
}

// The table is on no side and has no turn, so none of these acts on it.
impl Op {
    pub(super) fn on_living(who: Thing, number: i64, write: Write<EntityId>) -> Self {
        Self::of(who.entity().map(|who| Immediate(On::Living(who, write), number)))
    }

    pub(super) fn on_dead_too(who: Thing, write: Write<EntityId>) -> Self {
        Self::of(who.entity().map(|who| Immediate(On::DeadToo(who, write), 0)))
    }

    pub(super) fn on_card(card: Thing, number: i64, write: Write<CardId>) -> Self {
        Self::of(card.card().map(|card| Immediate(On::Card(card, write), number)))
    }

    pub(super) fn on_game(number: i64, write: Write<()>) -> Self {
        Immediate(On::Game(write), number).into()
    }
}

/// An entity as an operation's number.
pub(super) fn as_number(entity: Option<EntityId>) -> i64 {
    entity.map_or(-1, |entity| entity.0.into())
}

pub(super) fn as_entity(number: i64) -> Option<EntityId> {
    number.try_into().ok().map(EntityId)
}

impl Operation for Immediate {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        match self.0 {
            On::Living(who, _) => state.entity(who).is_some_and(|it| it.is_alive() && !it.is_table()),
            On::DeadToo(who, _) => state.entity(who).is_some_and(|it| !it.is_table()),
            On::Card(card, _) => state.is_present(card.into()),
            On::Game(_) => true,
        }
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let result = match self.0 {
            On::Living(who, write) | On::DeadToo(who, write) => write(m, content, run, who, self.1),
            On::Card(card, write) => write(m, content, run, card, self.1),
            On::Game(write) => write(m, content, run, (), self.1),
        };
        debug_assert!(matches!(result, Ok(_) | Err(Pause::OverLimit(_))), "it would run again from its start");
        m.check_room_to_keep(0).and(result)
    }
}
