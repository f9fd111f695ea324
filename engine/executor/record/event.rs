//! What a host is told of an action, to animate it.

use crate::engine::base::{CounterId, EventId, Fraction};
use crate::engine::executor::{ExecutableToken, Use};
use crate::engine::language::Window;
use crate::engine::state::{Audience, Cause, Change, EntityId, Thing};

/// One thing that happened, of those that [`Game::events`](crate::Game::events) lists.
///
/// A play, a trigger and a statement each last until their own `End`, and what comes between is nested in them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A card, an ability, an intent or a host's script is played. Its cost has yet to be paid.
    Play(Play),
    /// A trigger or a DELAY runs.
    Trigger(Trigger),
    /// A statement fires. Its before-triggers have yet to run, and its after-triggers are nested in it too.
    Statement(ExecutableToken),
    /// What came of the innermost statement for one recipient, or that the innermost play was stopped or turned.
    Impact(Impact),
    /// One of [`Game::changes`](crate::Game::changes).
    Change(Change),
    /// The innermost play, trigger or statement is over, or has been abandoned.
    End,
    /// There were more events than one step may keep. The rest of it has only its changes, and the ends that are due.
    Skipped,
}

/// Who plays what at whom.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// Who plays.
    pub player: EntityId,
    /// What is played: its origin, and its card if it has one.
    pub cause: Cause,
    /// The ability, if one is used.
    pub ability: Option<Use>,
    /// The answer to its opening question.
    pub target: Option<EntityId>,
    /// How it comes to be played.
    pub way: Way,
    /// Whether everyone sees that something is played, as they do a card that leaves a hand.
    pub(crate) is_public: bool,
    pub(crate) way_seen_by: Audience,
}

/// How a [`Play`] comes about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Way {
    /// By an action, or as an intent.
    #[default]
    Usual,
    /// As a response.
    Response,
    /// By PLAY.
    Free,
    /// By REPLAY.
    Replay,
}

/// A trigger that runs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trigger {
    /// Whose it is: its origin, its entity, and its card if a card holds it.
    pub cause: Cause,
    /// What set it off.
    pub window: Window,
    pub(crate) way_seen_by: Audience,
    /// Who knows of what set it off.
    pub(crate) heard_by: Audience,
}

/// What came of an operation. It follows the before-triggers and the change, and precedes the after-triggers. Only a
/// draw's comes last, since each of its cards has triggers of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impact {
    /// What was done.
    pub operation: Operation,
    /// Whom it was meant for.
    pub recipient: Thing,
    /// Whom it reached, which is another after a REDIRECT.
    pub receiver: Thing,
    /// The amount that the script gave it.
    pub meant: Fraction,
    /// The amount after the before-windows.
    pub amount: Fraction,
    /// What it came to, as RESULT has it: the health lost or gained, a counter's change, the cards drawn or moved.
    pub result: i32,
    /// Whether a trigger or a response cancelled it.
    pub cancelled: bool,
    /// The trigger or the response that last cancelled or redirected it.
    pub(crate) stopped_by: Option<Cause>,
    pub(crate) values_seen_by: Audience,
}

/// What an [`Impact`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// Damage.
    Damage,
    /// Health loss that is not damage.
    HealthLoss,
    /// Healing.
    Heal,
    /// A gain of that counter.
    Gain(CounterId),
    /// That counter is set to the amount.
    Set(CounterId),
    /// The amount is removed or paid from that counter.
    Remove(CounterId),
    /// Drawing cards.
    Draw,
    /// Moving a card.
    Move,
    /// EMIT of that event.
    Emit(EventId),
    /// A play. Its recipient is its target, or else its player.
    Play,
    /// Anything else that a command does. The amount is the statement's first, and the result is the command's.
    Other,
}

impl Impact {
    /// Of an operation that has yet to begin.
    pub(crate) fn meant(operation: Operation, recipient: impl Into<Thing>, meant: impl Into<Fraction>) -> Self {
        let (recipient, meant, (result, cancelled, stopped_by, values_seen_by)) =
            (recipient.into(), meant.into(), Default::default());
        let (receiver, amount) = (recipient, meant);
        Self { operation, recipient, receiver, meant, amount, result, cancelled, stopped_by, values_seen_by }
    }
}

impl Operation {
    /// The counter that it is aimed at.
    pub(crate) fn counter(self) -> Option<CounterId> {
        if let Self::Gain(counter) | Self::Set(counter) | Self::Remove(counter) = self { Some(counter) } else { None }
    }

    /// The windows in which it can be changed.
    pub(crate) fn before_windows(self) -> Vec<Window> {
        match self {
            Self::Damage => vec![Window::OutgoingDamage, Window::IncomingDamage, Window::IncomingHealthLoss],
            Self::HealthLoss => vec![Window::IncomingHealthLoss],
            Self::Heal => vec![Window::IncomingHeal],
            Self::Gain(_) => vec![Window::OutgoingGain, Window::IncomingGain],
            Self::Draw => vec![Window::IncomingDraw],
            Self::Move => vec![Window::IncomingMove],
            Self::Emit(event) => vec![Window::Event(event)],
            Self::Play => vec![Window::IncomingPlay],
            Self::Set(_) | Self::Remove(_) | Self::Other => Vec::new(),
        }
    }
}
