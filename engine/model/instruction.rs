//! The lowered form of a script: what the executor runs.

use std::sync::Arc;

use super::Call;
use crate::engine::base::{CounterId, Fraction, TagId, ZoneId};
use crate::engine::language::{Expr, Handler, Position, Selector, Window};

/// One for each node of the checked script, and at the same place.
#[derive(Clone, Debug)]
pub(crate) struct Lowered {
    pub instruction: Instruction,
    /// What its changes name as their cause.
    pub statement: u32,
    /// Where the run goes on if it leaves out what this governs: the rest of a requirement's scope, or the body of a
    /// loop, a DELAY or a GRANT. For what governs nothing, it is just the next place.
    pub skip_to: u32,
    /// Whether deaths are checked when it ends, as they are not after a flow command.
    pub checks_deaths: bool,
}

// A tag of its own is quicker to branch on than one hidden in a field.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    // A command, whose `Call` has its recipients, and the amounts to work out for each.
    Damage(Arc<Call>, Amount),
    LoseHealth(Arc<Call>, Amount),
    Heal(Arc<Call>, Amount),
    Draw(Arc<Call>, Amount),
    Gain(CounterId, Arc<Call>, Amount),
    Set(CounterId, Arc<Call>, Amount),
    Remove(CounterId, Arc<Call>, Amount),
    /// With no amount, it removes all.
    RemoveStacks(Arc<Call>, Option<Amount>),
    /// `None` is INTENSITY.
    Drain(Arc<Call>, [Option<CounterId>; 2]),
    Move(Position, ZoneId, Arc<Call>),
    Select(Arc<Call>, Amount),
    Handle(Arc<Call>, Handler),

    // Statements that change only the run, or its event.
    SetTarget(Selector),
    Let(u32, Expr),
    As(Box<[TagId]>),
    Modify(Expr),
    Cancel,

    // Flow.
    Require(Expr),
    Spend(CounterId, Expr),
    May,
    Else,
    ChooseOne(Box<[Alternative]>),
    Repeat(Expr),
    ForEach(Selector),
    By(Selector),
    Delay {
        window: Window,
        keeps_target: bool,
        keeps_selection: bool,
    },
    Grant,
    /// RESET or FINISH, which go on at `skip_to`.
    Jump,

    // What is no statement.
    /// Only a scope that changes the target, the selection or the tags `saves` them.
    Open {
        saves: bool,
    },
    /// It goes on at `skip_to`, which for an option of CHOOSEONE is past the other options.
    Close {
        saves: bool,
    },
    /// Starts the next pass of the loop at that place.
    Again(u32),
    Return,
}

/// The one amount of a basic operation.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    Constant(Fraction),
    /// It is worked out for each recipient.
    Varying,
}

/// An option of CHOOSEONE.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alternative {
    /// The place of its `Open`.
    pub start: u32,
    /// How many requirements follow that, which decide whether it is offered.
    pub requirements: u32,
}
