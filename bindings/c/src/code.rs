//! Written by bindings/generate.sh from protocol/schema.json.

use std::ffi::{CStr, c_int};

use cardscript::protocol;

/// How a call went. Those above 0 are the protocol's refusals, which leave the game as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum Code {
    /// The engine has a fault. The server can only be closed.
    CardscriptPanic = -3,
    /// The server is carrying out a request, on another thread or around this handler.
    CardscriptInUse = -2,
    /// A pointer is null, a name or a path is not UTF-8, a server is closed, or a call is over.
    CardscriptBadArgument = -1,
    /// It was carried out.
    CardscriptOk = 0,
    /// The text is no request, or its wrappers are out of order.
    CardscriptBadRequest = 1,
    /// A request or a reply is too large, or there would be too many games or packs.
    CardscriptTooLarge = 2,
    /// There is no game of that name.
    CardscriptNoGame = 3,
    /// There is no pack of that name.
    CardscriptNoPack = 4,
    /// That entity is no player.
    CardscriptNoPlayer = 5,
    /// The pack has no such language.
    CardscriptNoLanguage = 6,
    /// A pack, a script or an expression has mistakes.
    CardscriptMistakes = 7,
    /// A save or a replay does not fit the pack.
    CardscriptUnreadable = 8,
    /// A save, a replay or a saved entity was made with mods that the pack lacks.
    CardscriptMissingMods = 9,
    /// It names what is not there, or is a setup or an edit that cannot be carried out.
    CardscriptInvalid = 10,
    /// Only another player or the host may do that.
    CardscriptNotYours = 11,
    /// An action is under way.
    CardscriptBusy = 12,
    /// None is.
    CardscriptIdle = 13,
    /// The encounter has its outcome.
    CardscriptOver = 14,
    /// It has been started.
    CardscriptAlreadyStarted = 15,
    /// It is no player's turn, or the game is between fights and has none to start or end.
    CardscriptNoTurn = 16,
    /// The hand has no such card.
    CardscriptNotInHand = 17,
    /// The player has no such ability.
    CardscriptNoAbility = 18,
    /// A modifier forbids the card, the ability or ending the turn, or the `If` of an `Activated` trigger fails.
    CardscriptForbidden = 19,
    /// It can only be a response.
    CardscriptOnlyResponds = 20,
    /// Its `PerTurn` or its `PerGame` has been reached.
    CardscriptUsedUp = 21,
    /// The zone `play` is full.
    CardscriptNoRoom = 22,
    /// It costs more than the player has.
    CardscriptCannotAfford = 23,
    /// An opening requirement fails.
    CardscriptRequirement = 24,
    /// A hidden card stands in the way.
    CardscriptHidden = 25,
    /// It has nothing to aim at.
    CardscriptNoTarget = 26,
    /// It cannot be aimed at that.
    CardscriptWrongTarget = 27,
    /// It takes no target.
    CardscriptTakesNoTarget = 28,
    /// There is nothing to answer.
    CardscriptNoQuestion = 29,
    /// The question stays open.
    CardscriptWrongAnswer = 30,
    /// There is nothing to undo or to redo.
    CardscriptNoHistory = 31,
    /// A player may not take back an action that has told it something new.
    CardscriptRevealed = 32,
    /// The action passed a limit, and has been rolled back.
    CardscriptLimit = 33,
    /// A game's own command has failed or panicked, and the action has been rolled back.
    CardscriptCommand = 34,
}

impl From<protocol::Code> for Code {
    fn from(code: protocol::Code) -> Self {
        match code {
            protocol::Code::BadRequest => Self::CardscriptBadRequest,
            protocol::Code::TooLarge => Self::CardscriptTooLarge,
            protocol::Code::NoGame => Self::CardscriptNoGame,
            protocol::Code::NoPack => Self::CardscriptNoPack,
            protocol::Code::NoPlayer => Self::CardscriptNoPlayer,
            protocol::Code::NoLanguage => Self::CardscriptNoLanguage,
            protocol::Code::Mistakes => Self::CardscriptMistakes,
            protocol::Code::Unreadable => Self::CardscriptUnreadable,
            protocol::Code::MissingMods => Self::CardscriptMissingMods,
            protocol::Code::Invalid => Self::CardscriptInvalid,
            protocol::Code::NotYours => Self::CardscriptNotYours,
            protocol::Code::Busy => Self::CardscriptBusy,
            protocol::Code::Idle => Self::CardscriptIdle,
            protocol::Code::Over => Self::CardscriptOver,
            protocol::Code::AlreadyStarted => Self::CardscriptAlreadyStarted,
            protocol::Code::NoTurn => Self::CardscriptNoTurn,
            protocol::Code::NotInHand => Self::CardscriptNotInHand,
            protocol::Code::NoAbility => Self::CardscriptNoAbility,
            protocol::Code::Forbidden => Self::CardscriptForbidden,
            protocol::Code::OnlyResponds => Self::CardscriptOnlyResponds,
            protocol::Code::UsedUp => Self::CardscriptUsedUp,
            protocol::Code::NoRoom => Self::CardscriptNoRoom,
            protocol::Code::CannotAfford => Self::CardscriptCannotAfford,
            protocol::Code::Requirement => Self::CardscriptRequirement,
            protocol::Code::Hidden => Self::CardscriptHidden,
            protocol::Code::NoTarget => Self::CardscriptNoTarget,
            protocol::Code::WrongTarget => Self::CardscriptWrongTarget,
            protocol::Code::TakesNoTarget => Self::CardscriptTakesNoTarget,
            protocol::Code::NoQuestion => Self::CardscriptNoQuestion,
            protocol::Code::WrongAnswer => Self::CardscriptWrongAnswer,
            protocol::Code::NoHistory => Self::CardscriptNoHistory,
            protocol::Code::Revealed => Self::CardscriptRevealed,
            protocol::Code::Limit => Self::CardscriptLimit,
            protocol::Code::Command => Self::CardscriptCommand,
            _ => Self::CardscriptPanic,
        }
    }
}

pub fn name(code: c_int) -> &'static CStr {
    match code {
        -3 => c"Panic",
        -2 => c"InUse",
        -1 => c"BadArgument",
        0 => c"Ok",
        1 => c"BadRequest",
        2 => c"TooLarge",
        3 => c"NoGame",
        4 => c"NoPack",
        5 => c"NoPlayer",
        6 => c"NoLanguage",
        7 => c"Mistakes",
        8 => c"Unreadable",
        9 => c"MissingMods",
        10 => c"Invalid",
        11 => c"NotYours",
        12 => c"Busy",
        13 => c"Idle",
        14 => c"Over",
        15 => c"AlreadyStarted",
        16 => c"NoTurn",
        17 => c"NotInHand",
        18 => c"NoAbility",
        19 => c"Forbidden",
        20 => c"OnlyResponds",
        21 => c"UsedUp",
        22 => c"NoRoom",
        23 => c"CannotAfford",
        24 => c"Requirement",
        25 => c"Hidden",
        26 => c"NoTarget",
        27 => c"WrongTarget",
        28 => c"TakesNoTarget",
        29 => c"NoQuestion",
        30 => c"WrongAnswer",
        31 => c"NoHistory",
        32 => c"Revealed",
        33 => c"Limit",
        34 => c"Command",
        _ => c"Unknown",
    }
}
