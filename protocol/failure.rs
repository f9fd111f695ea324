//! Why a request was refused, for a program to tell apart.

use std::fmt;

use cardscript::save::LoadError;
use cardscript::text::InLanguage;
use cardscript::view::Culprit;
use cardscript::{Content, Diagnostics, PlayError};
use serde::Serialize;

use super::Diagnostic;

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[error("{message}")]
#[non_exhaustive]
pub struct Failure {
    /// What kind of refusal it is.
    pub code: Code,
    /// It in words, which may change from release to release.
    pub message: String,
    /// With the code `Mistakes`, those of the pack, the script or the expression.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<Diagnostic>,
    /// The status, rule, card or entity that forbids an action, if the sender may know it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub culprit: Option<Box<Culprit>>,
    /// With the code `Command`, which one failed and why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<Box<FailedCommand>>,
    /// With the code `MissingMods`, their names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_mods: Vec<String>,
}

/// A game's own command, value or selector that has failed an action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FailedCommand {
    /// Its name, which is empty if the sender may not know it.
    pub name: String,
    /// Its own code for the error, or else `panic`, `data`, `hidden`, `invalid` or `exception`.
    pub code: String,
}

/// A row is a code, and after `<=` the errors of a game that have it.
macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident $(<= $($error:ident)|+)?,)*) => {
        /// A kind of refusal. A release may add some, and changes none.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $code,)*
        }

        impl From<&PlayError> for Code {
            fn from(error: &PlayError) -> Self {
                match error {
                    $($($(PlayError::$error { .. })|+ => Self::$code,)?)*
                }
            }
        }
    };
}

// A new code goes last, since the C library numbers them in this order.
codes! {
    /// The text is no request, or its wrappers are out of order.
    BadRequest,
    /// A request or a reply is too large, or there would be too many games or packs.
    TooLarge,
    /// There is no game of that name.
    NoGame,
    /// There is no pack of that name.
    NoPack,
    /// That entity is no player.
    NoPlayer,
    /// The pack has no such language.
    NoLanguage,
    /// A pack, a script or an expression has mistakes.
    Mistakes,
    /// A save or a replay does not fit the pack.
    Unreadable,
    /// A save, a replay or a saved entity was made with mods that the pack lacks.
    MissingMods,
    /// It names what is not there, or is a setup or an edit that cannot be carried out.
    Invalid <= Invalid | Foreign | WrongPlace,
    /// Only another player or the host may do that.
    NotYours <= NotYours,
    /// An action is under way.
    Busy <= Busy,
    /// None is.
    Idle <= NothingToCancel,
    /// The encounter has its outcome.
    Over <= Over,
    /// It has been started.
    AlreadyStarted <= AlreadyStarted,
    /// It is no player's turn, or the game is between fights and has none to start or end.
    NoTurn <= NoTurn | BetweenFights,
    /// The hand has no such card.
    NotInHand <= NotInHand,
    /// The player has no such ability.
    NoAbility <= NoAbility,
    /// A modifier forbids the card, the ability or ending the turn, or the `If` of an `Activated` trigger fails.
    Forbidden <= Forbidden | Unusable | CannotEndTurn,
    /// It can only be a response.
    OnlyResponds <= OnlyResponds,
    /// Its `PerTurn` or its `PerGame` has been reached.
    UsedUp <= UsedUp,
    /// The zone `play` is full.
    NoRoom <= NoRoom,
    /// It costs more than the player has.
    CannotAfford <= CannotAfford,
    /// An opening requirement fails.
    Requirement <= Requirement,
    /// A hidden card stands in the way.
    Hidden <= Hidden,
    /// It has nothing to aim at.
    NoTarget <= NoTarget,
    /// It cannot be aimed at that.
    WrongTarget <= WrongTarget | Untargetable,
    /// It takes no target.
    TakesNoTarget <= TakesNoTarget,
    /// There is nothing to answer.
    NoQuestion <= NoQuestion,
    /// The question stays open.
    WrongAnswer <= WrongAnswer,
    /// There is nothing to undo or to redo.
    NoHistory <= NoHistory,
    /// A player may not take back an action that has told it something new.
    Revealed <= Revealed,
    /// The action passed a limit, and has been rolled back.
    Limit <= Limit,
    /// A game's own command has failed or panicked, and the action has been rolled back.
    Command <= Failed,
}

impl Failure {
    /// One with no diagnostics.
    pub(super) fn new(code: Code, message: impl fmt::Display) -> Self {
        let (diagnostics, culprit, command, missing_mods) = Default::default();
        Self { code, message: message.to_string(), diagnostics, culprit, command, missing_mods }
    }
}

/// A failure that may still have to be worded for its reader.
pub(super) enum Fault {
    Play(PlayError),
    Worded(Box<Failure>),
}

impl Fault {
    pub fn invalid(why: impl fmt::Display) -> Self {
        Failure::new(Code::Invalid, why).into()
    }

    pub fn worded(self, words: Option<InLanguage<'_, Content>>) -> Failure {
        match self {
            Self::Play(error) => {
                let message = words.map_or_else(|| error.to_string(), |words| words.refusal(&error));
                let culprit = words.and_then(|words| words.culprit(&error)).map(Box::new);
                let failed = if let PlayError::Failed(failed) = &error { Some(failed) } else { None };
                let command =
                    failed.map(|it| FailedCommand { name: it.command().into(), code: it.code().into() }.into());
                Failure { culprit, command, ..Failure::new((&error).into(), message) }
            }
            Self::Worded(failure) => *failure,
        }
    }
}

impl From<PlayError> for Fault {
    fn from(error: PlayError) -> Self {
        Self::Play(error)
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        Self::Worded(Box::new(failure))
    }
}

impl From<Diagnostics> for Fault {
    fn from(mistakes: Diagnostics) -> Self {
        Failure { diagnostics: Diagnostic::list(&mistakes), ..Failure::new(Code::Mistakes, &mistakes) }.into()
    }
}

impl From<LoadError> for Fault {
    fn from(error: LoadError) -> Self {
        let missing_mods = error.missing_mods().to_vec();
        if missing_mods.is_empty() {
            return Failure::new(Code::Unreadable, error).into();
        }
        let why = format!("{error}: load the pack with every mod, or wrap the request in `Without`");
        Failure { missing_mods, ..Failure::new(Code::MissingMods, why) }.into()
    }
}
