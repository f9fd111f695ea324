//! Events, as one viewer sees them.

use serde::{Deserialize, Serialize};

use super::size::{ITEM, of_card};
use super::{Ability, Card, Cause, Delta, Place, Recipient, Token, is_default};
use crate::engine::executor::record::Way;

/// What a [`Watcher`](super::Watcher) has seen happen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct Events {
    /// In the order they happened.
    pub events: Vec<Event>,
}

/// One [event](crate::events::Event). A play, a trigger and a statement each last until their own `End`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Event {
    /// A card, an ability, an intent or a host's script is played.
    Play(Play),
    /// A trigger or a DELAY runs.
    Trigger(Trigger),
    /// A statement fires, before its before-triggers. Its cards are as they were then.
    Statement(Token),
    /// What came of the innermost statement for one recipient, or that the innermost play was stopped or turned.
    Impact(Impact),
    /// Changes of the view. Their [redraws](super::Redraw) come last, at a question or the action's end.
    Changes(Delta),
    /// The innermost play, trigger or statement is over, or has been abandoned.
    End,
    /// It stands for more events than could be kept. The ends that are due still follow.
    Skipped,
}

/// Who plays what at whom.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Play {
    /// What is played, and by whom. Of another's face-down card, only that is told.
    pub by: Cause,
    /// What players call the card or the ability. An intent has its entity's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The card with its place, if it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<(Option<Place>, Card)>,
    /// The ability, if it is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    /// The answer to its opening question.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<u32>,
    /// How it comes to be played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub way: Way,
}

/// A trigger that runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Trigger {
    /// Whose it is.
    pub by: Cause,
    /// What players call the card, status, rule or entity that has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// What set it off.
    pub window: String,
    /// The card that holds it, with its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<(Option<Place>, Card)>,
}

/// What came of an operation: see [the host's](crate::events::Impact).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Impact {
    /// What was done.
    pub operation: Operation,
    /// Whom it was meant for.
    pub recipient: Recipient,
    /// The entity that it reached instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redirected: Option<u32>,
    /// The amount that the script gave it, such as `4`, `3.5` or `7/3`.
    pub meant: String,
    /// The amount after the before-windows. Where something hidden might have heard those, it is just the result.
    pub amount: String,
    /// What it came to. A player is not told that of `Other`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<i32>,
    /// Whether a trigger or a response that the viewer can see cancelled it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cancelled: bool,
}

/// What an [`Impact`] is of: see [the host's](crate::events::Operation).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Operation {
    /// Damage.
    Damage,
    /// Health loss that is not damage.
    HealthLoss,
    /// Healing.
    Heal,
    /// A gain of that counter.
    Gain(String),
    /// That counter is set to the amount.
    Set(String),
    /// The amount is removed or paid from that counter.
    Remove(String),
    /// Drawing cards.
    Draw,
    /// Moving a card.
    Move,
    /// EMIT of that event.
    Emit(String),
    /// A play.
    Play,
    /// Anything else that a command does.
    Other,
}

impl Events {
    /// Adds later ones, just as if they had been seen at once. Where two lists part could tell of a hidden trigger.
    pub fn append(&mut self, later: Self) {
        later.events.into_iter().for_each(|event| self.push(event));
    }

    /// Like [`Delta::bytes`].
    pub fn bytes(&self) -> usize {
        self.events.iter().map(Event::bytes).sum()
    }

    pub(super) fn push(&mut self, event: Event) {
        match (self.events.last_mut(), event) {
            (Some(Event::Changes(earlier)), Event::Changes(later)) => earlier.append(later),
            (_, event) => self.events.push(event),
        }
    }
}

impl Event {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Statement(token) => token.bytes(),
            Self::Changes(delta) => delta.bytes(),
            Self::Play(Play { name, card, .. }) | Self::Trigger(Trigger { name, card, .. }) => {
                3 * ITEM + name.len() + card.as_ref().map_or(0, |(_, card)| of_card(card))
            }
            Self::Impact(Impact { recipient: Recipient::Card(_, card), .. }) => 2 * ITEM + of_card(card),
            Self::Impact(_) => 3 * ITEM,
            Self::End | Self::Skipped => ITEM,
        }
    }
}
