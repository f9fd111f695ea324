//! The lowered form of a script: what the executor runs.

use std::sync::Arc;

use super::{Call, Until};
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

impl Lowered {
    /// Going on at this place, past any script's last, ends the run without the dispatch of a `Return`.
    pub const END: u32 = u32::MAX;
}

// A tag of its own is quicker to branch on than one hidden in a field.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Instruction {
    // Commands.
    Damage(Invocation),
    LoseHealth(Invocation),
    Heal(Invocation),
    Draw(Invocation),
    Gain(CounterId, Invocation),
    /// A gain that an UNTIL governs.
    Lend(CounterId, Until, Invocation),
    Set(CounterId, Invocation),
    Remove(CounterId, Invocation),
    RemoveStacks(Invocation),
    ClearStacks(Invocation),
    /// `None` is INTENSITY.
    Drain([Option<CounterId>; 2], Invocation),
    Move(Position, ZoneId, Invocation),
    Select(Invocation),
    Replay(Invocation),
    Handle(Invocation, Handler),
    /// A statement that FORTHERUN governs, and that may change a card.
    ForTheRun(Box<Lasting>),

    // Statements that change only the run, or its event.
    SetTarget(Selector),
    Let(u32, Expr),
    Name(u32, Selector),
    Until(u32),
    As(Box<[TagId]>),
    Modify(Expr),
    Cancel,

    // Flow.
    Require(Expr),
    Spend(CounterId, Expr),
    /// With how many requirements follow it, which decide whether it is asked.
    May(u32),
    Else,
    ChooseOne(Box<[Alternative]>),
    /// With the slot of its first option.
    ChooseSome(Box<(Expr, u32, Box<[Alternative]>)>),
    While(Expr),
    Repeat(Expr),
    ForEach(Selector),
    By(Selector),
    Delay {
        window: Window,
        keeps_target: bool,
        keeps_selection: bool,
    },
    Grant,
    /// RESET, FINISH, PROMPT or FORTHERUN, which go on at `skip_to`.
    Jump,

    // What is no statement.
    /// Only a scope that changes the target, the selection or the tags `saves` them.
    Open {
        saves: bool,
    },
    /// Opens an option of a `ChooseSome` if that slot says that it is picked, and otherwise goes on at `skip_to`.
    OpenIfPicked {
        slot: u32,
        saves: bool,
    },
    /// It goes on at `skip_to`, which for an option of CHOOSEONE is past the other options.
    Close {
        saves: bool,
    },
    /// Starts the next pass of the loop at that place.
    Again(u32),
    /// Goes back to the WHILE at that place, unless the pass has failed.
    AgainWhile(u32),
    Return,
}

/// The instructions whose changes to cards can last for the run.
#[derive(Clone, Debug)]
pub(crate) enum Lasting {
    Handle(Invocation, Handler),
    Move(Position, ZoneId, Invocation),
    Grant,
}

/// What a command is fired with.
#[derive(Clone, Debug)]
pub(crate) struct Invocation {
    /// It has the selectors and the amounts that take working out.
    pub call: Arc<Call>,
    pub at_hand: AtHand,
    pub amounts: Amounts,
    /// A basic operation's one amount, if that is constant.
    pub constant: Fraction,
    pub has_result: bool,
    /// Whether it may gather what is not of the sort that the selector which it sets holds.
    pub may_gather_strays: bool,
    /// The slot of UNPICKED, if it sets that and the script reads it.
    pub unpicked: Option<u32>,
}

impl Invocation {
    /// Which row of the amounts that were worked out is that of the recipient at that place.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn row_of(&self, recipient: u32) -> u32 {
        if self.amounts == Amounts::Shared { 0 } else { recipient }
    }
}

impl Instruction {
    /// What it is fired with, if it is a command.
    pub fn invocation(&self) -> Option<&Invocation> {
        match self {
            Self::Damage(it)
            | Self::LoseHealth(it)
            | Self::Heal(it)
            | Self::Draw(it)
            | Self::Gain(_, it)
            | Self::Lend(_, _, it)
            | Self::Set(_, it)
            | Self::Remove(_, it)
            | Self::RemoveStacks(it)
            | Self::ClearStacks(it)
            | Self::Drain(_, it)
            | Self::Move(_, _, it)
            | Self::Select(it)
            | Self::Replay(it)
            | Self::Handle(it, _) => Some(it),
            Self::ForTheRun(statement) => match &**statement {
                Lasting::Handle(it, _) | Lasting::Move(_, _, it) => Some(it),
                Lasting::Grant => None,
            },
            Self::SetTarget(_)
            | Self::Let(..)
            | Self::As(_)
            | Self::Name(..)
            | Self::Until(_)
            | Self::ChooseSome(_)
            | Self::While(_)
            | Self::OpenIfPicked { .. }
            | Self::AgainWhile(_)
            | Self::Modify(_)
            | Self::Cancel
            | Self::Require(_)
            | Self::Spend(..)
            | Self::May(_)
            | Self::Else
            | Self::ChooseOne(_)
            | Self::Repeat(_)
            | Self::ForEach(_)
            | Self::By(_)
            | Self::Delay { .. }
            | Self::Grant
            | Self::Jump
            | Self::Open { .. }
            | Self::Close { .. }
            | Self::Again(_)
            | Self::Return => None,
        }
    }
}

/// The recipients, if the run has them at hand and the call has no other selector to work out.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AtHand {
    Target,
    Me,
    /// They are not at hand.
    Search,
}

/// How often a call's amounts have to be worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amounts {
    Constant,
    /// Once, since they come to the same for every recipient, and those are entities.
    Shared,
    ForEach,
    /// For each recipient, with TARGET standing for that one alone.
    ForEachTarget,
}

/// An option of CHOOSEONE.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alternative {
    /// The place of its `Open`.
    pub start: u32,
    /// How many requirements follow that, which decide whether it is offered.
    pub requirements: u32,
}
