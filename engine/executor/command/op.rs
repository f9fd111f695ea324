//! The operations that commands are made of. Each is a type in `rules/`, beside the constructors that make it.

use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::executor::record::Impact;
use crate::engine::executor::rules;
use crate::engine::model::{Content, Pack};
use crate::engine::state::GameState;

/// Something for the engine to do, with its before-windows, its journalled change and its after-windows.
///
/// Each has a result. Unless it says otherwise, it does nothing, with a result of 0, to the dead,
/// to a card that has left the game, to a card
/// where it needs an entity or the other way round, and with an id that is `None`.
/// What an operation *gathers* goes to the selector that the command [sets](crate::command::Spec::sets), and without
/// that is not seen again. The prompt of a question is the statement's rules text, unless it is
/// [given one](Op::prompt).
#[derive(Clone, Debug)]
#[must_use = "an operation is done only when a handler returns it"]
pub struct Op(Kind);

/// An activity that a statement runs for one recipient. It holds its arguments, and the stage that it has reached.
pub(crate) trait Operation: Into<Op> {
    /// Whether there is anything to do it to. A handler can name what is dead, gone, or from another game.
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool;

    /// What it is meant to do, if it has an impact of its own among the events.
    fn meant(&self) -> Option<Impact> {
        None
    }

    /// Goes on from its stage to its end, and gives its result. `machine/activity.rs` has the rule for a stage.
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32>;
}

macro_rules! operations {
    ($($name:ident),* $(,)?) => {
        #[derive(Clone, Debug)]
        enum Kind {
            Nothing,
            $($name(rules::$name),)*
        }

        impl Operation for Op {
            fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
                match &self.0 {
                    Kind::Nothing => false,
                    $(Kind::$name(operation) => operation.is_possible(pack, state),)*
                }
            }

            fn meant(&self) -> Option<Impact> {
                match &self.0 {
                    Kind::Nothing => None,
                    $(Kind::$name(operation) => operation.meant(),)*
                }
            }

            #[inline(never)]
            fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
                match &mut self.0 {
                    Kind::Nothing => Ok(0),
                    $(Kind::$name(operation) => advance_apart(operation, m, content, run),)*
                }
            }
        }

        $(
            #[doc(hidden)]
            impl From<rules::$name> for Op {
                #[inline]
                fn from(operation: rules::$name) -> Self {
                    Self(Kind::$name(operation))
                }
            }
        )*
    };
}

operations! {
    Damage, Heal, Gain, Adjust, Drain, Draw, Move, Shuffle, Destroy, SetDestination, Gather, Ask, Roll, Create,
    Transform, Summon, QueuePlay, Modify, Emit, Send, Immediate, TopCards, Revive, Silence, Link, Redirect,
    SetData, Series,
}

/// Keeps each operation out of the others' stack frame, of which nested triggers make many.
#[inline(never)]
fn advance_apart(operation: &mut impl Operation, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
    operation.advance(m, content, run)
}

impl Op {
    /// What a handler cannot know of a counter: that the table holds it, or that an UNTIL will take a gain back.
    pub(super) fn in_statement(mut self, pack: &Pack, state: &GameState, loan: Option<rules::Loan>) -> Self {
        if let Kind::Gain(gain) = &mut self.0 {
            *gain = gain.on_its_holder(pack, state).until(loan);
        } else if let Kind::Adjust(adjust) = &mut self.0 {
            *adjust = adjust.on_its_holder(pack, state);
        } else if let Kind::Series(series) = &mut self.0 {
            series.rest = series.rest.drain(..).map(|part| part.in_statement(pack, state, loan)).collect();
        }
        self
    }

    /// Whether it is a question, with somebody to put it to, or a series that ends with a question.
    #[inline]
    pub(super) fn asks(&self, pack: &Pack, state: &GameState) -> bool {
        match &self.0 {
            Kind::Series(series) => matches!(series.rest.first(), Some(Self(Kind::Ask(_)))),
            kind => matches!(kind, Kind::Ask(ask) if ask.is_possible(pack, state)),
        }
    }

    /// Itself, or those of a series, in order.
    pub(in crate::engine::executor) fn into_parts(self) -> Vec<Self> {
        if let Kind::Series(series) = self.0 { series.rest.into_iter().rev().collect() } else { vec![self] }
    }

    pub(in crate::engine::executor) fn as_question(&mut self) -> Option<&mut rules::Ask> {
        if let Kind::Ask(ask) = &mut self.0 { Some(ask) } else { None }
    }

    /// With an argument of the wrong sort or `None`, a constructor has no operation to make.
    #[inline]
    pub(crate) fn of(operation: Option<impl Operation>) -> Self {
        operation.map_or(Self(Kind::Nothing), Into::into)
    }
}
