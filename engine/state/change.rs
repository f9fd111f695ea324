//! One change to a game's state, with its old and new value and its cause.

use std::mem::swap;

use super::Fact;
use super::{Arrival, Audience, CardId, DataChange, Delayed, EntityId, Face, FieldChange, Grant, Kept, Spot, Thing};
use crate::engine::base::{CounterId, Fraction, ScriptId, ZoneId};
use crate::engine::model::{Origin, ParsedTokenSet, Signal};

/// One change to a game's state.
// With the cause first, recording a change copies it straight into the journal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(doc), repr(C))]
pub struct Change {
    pub(crate) cause: Cause,
    pub(crate) undoes: bool,
    pub(crate) kind: ChangeKind,
}

/// What changed, from what, and to what.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line says what its fields are")]
// A plain tag is quicker to write. It is no promise.
#[cfg_attr(not(doc), repr(u8))]
pub enum ChangeKind {
    /// A counter of an entity or a card, health too. A status that comes or goes has its `age`.
    #[non_exhaustive]
    Counter { holder: Thing, counter: CounterId, old: i32, new: i32, age: Age },
    /// A plain field, such as the turn.
    Field(FieldChange),
    /// A card changed its place or its owner, or left the game.
    #[non_exhaustive]
    Moved { card: CardId, old: Spot, new: Spot },
    /// A zone was shuffled, taking the generator from `old` numbers drawn to `new`.
    #[non_exhaustive]
    Shuffled { owner: EntityId, zone: ZoneId, old: u64, new: u64 },
    /// An entity entered, so that `old` is `None`.
    #[non_exhaustive]
    Entity { entity: EntityId, old: Option<Arrival>, new: Option<Arrival> },
    /// A card was made for `owner`, in no zone, if `old` is `None`. Otherwise it was transformed.
    #[non_exhaustive]
    Card { card: CardId, owner: EntityId, old: Option<Face>, new: Option<Face> },
    /// A card's own script, in place of its definition's.
    #[non_exhaustive]
    Script { card: CardId, old: Option<ParsedTokenSet>, new: Option<ParsedTokenSet> },
    /// A card gained its newest grant, or lost it.
    #[non_exhaustive]
    Grant { card: CardId, grant: Granted, added: bool },
    /// A DELAY began to wait, or stopped.
    #[non_exhaustive]
    Delay { delay: Delayed, added: bool },
    /// The count of numbers drawn from the generator.
    #[non_exhaustive]
    Generator { old: u64, new: u64 },
    /// A script told the host something. The state stays as it is.
    Signal(Signal),
    /// A fact took a new value.
    #[non_exhaustive]
    Fact { fact: Fact, old: i64, new: i64 },
    /// A card was shown to one entity, or to everyone. The state stays as it is.
    #[non_exhaustive]
    Revealed { card: CardId, to: Option<EntityId> },
    /// What an entity or a card is to be in its next fight. It is the host's alone, and bears on nothing in this one.
    #[non_exhaustive]
    Kept { holder: Thing, old: Option<Kept>, new: Option<Kept> },
    /// A place in the game's own [data](crate::GameState::data).
    Data(DataChange),
}

/// Which card, status or rule made a change, and with which statement.
// The statement is last, since it is written just before a cause is copied, and a copy that straddles it stalls.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(not(doc), repr(C))]
pub struct Cause {
    pub(crate) origin: Origin,
    /// The empty script, unless the statement is one of the content's.
    pub(crate) script: ScriptId,
    pub(crate) actor: Option<EntityId>,
    pub(crate) card: Option<CardId>,
    /// Who saw that card when the script began, wherever it has gone since. Only views need it, so it is not stored.
    pub(crate) seen_by: Audience,
    pub(crate) statement: u32,
}

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        let stored =
            |&Self { origin, script, actor, card, seen_by: _, statement }| (origin, script, actor, card, statement);
        stored(self) == stored(other)
    }
}

/// When something attached its triggers and modifiers. The older runs first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Age(pub(crate) u32);

/// What a GRANT added to a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Granted(pub(crate) Grant);

impl Change {
    /// What changed.
    pub fn kind(&self) -> &ChangeKind {
        &self.kind
    }

    /// What changed it.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whether it takes back an earlier change, as in a rollback. A signal that does is withdrawn.
    pub fn undoes(&self) -> bool {
        self.undoes
    }

    /// The change that takes this one back.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut kind = self.kind.clone();
        match &mut kind {
            ChangeKind::Counter { old, new, .. } => swap(old, new),
            ChangeKind::Field(change) => *change = change.inverse(),
            ChangeKind::Moved { old, new, .. } => swap(old, new),
            ChangeKind::Shuffled { old, new, .. } | ChangeKind::Generator { old, new } => swap(old, new),
            ChangeKind::Entity { old, new, .. } => swap(old, new),
            ChangeKind::Card { old, new, .. } => swap(old, new),
            ChangeKind::Script { old, new, .. } => swap(old, new),
            ChangeKind::Grant { added, .. } | ChangeKind::Delay { added, .. } => *added = !*added,
            ChangeKind::Fact { old, new, .. } => swap(old, new),
            ChangeKind::Kept { old, new, .. } => swap(old, new),
            ChangeKind::Data(change) => *change = change.inverse(),
            ChangeKind::Signal(_) | ChangeKind::Revealed { .. } => {}
        }
        Self { kind, cause: self.cause, undoes: !self.undoes }
    }
}

impl ChangeKind {
    /// Whether it owns no memory, and so needs no dropping.
    pub(super) fn is_plain(&self) -> bool {
        match self {
            Self::Counter { .. }
            | Self::Field(_)
            | Self::Moved { .. }
            | Self::Shuffled { .. }
            | Self::Entity { .. }
            | Self::Card { .. }
            | Self::Fact { .. }
            | Self::Revealed { .. }
            | Self::Generator { .. } => true,
            Self::Script { .. }
            | Self::Grant { .. }
            | Self::Delay { .. }
            | Self::Signal(_)
            | Self::Kept { .. }
            | Self::Data(_) => false,
        }
    }

    /// The memory that it owns, at most. The scripts that it names are counted once, with their action.
    pub(crate) fn owned_bytes(&self) -> usize {
        match self {
            Self::Delay { delay, .. } => size_of_val(&*delay.0) + delay.0.size() * size_of::<Fraction>(),
            Self::Signal(signal) => signal.bytes(),
            Self::Data(change) => change.bytes(),
            Self::Kept { new, .. } => new.as_ref().map_or(0, Kept::bytes),
            Self::Counter { .. }
            | Self::Field(_)
            | Self::Moved { .. }
            | Self::Shuffled { .. }
            | Self::Entity { .. }
            | Self::Card { .. }
            | Self::Script { .. }
            | Self::Grant { .. }
            | Self::Fact { .. }
            | Self::Revealed { .. }
            | Self::Generator { .. } => 0,
        }
    }

    /// The entity or the card that it changes, if there is one. Who may not see a card may not see its changes.
    pub fn subject(&self) -> Option<Thing> {
        match *self {
            Self::Counter { holder, .. } => Some(holder),
            Self::Field(change) => change.holder(),
            Self::Fact { fact, .. } => fact.things()[0],
            Self::Moved { card, .. }
            | Self::Revealed { card, .. }
            | Self::Card { card, .. }
            | Self::Script { card, .. }
            | Self::Grant { card, .. } => Some(card.into()),
            Self::Shuffled { owner: entity, .. } | Self::Entity { entity, .. } => Some(entity.into()),
            Self::Delay { ref delay, .. } => Some(delay.holder().into()),
            Self::Generator { .. } | Self::Signal(_) | Self::Kept { .. } | Self::Data(_) => None,
        }
    }
}

impl Cause {
    pub(crate) const NO_STATEMENT: u32 = u32::MAX;

    pub(crate) const fn of(origin: Origin) -> Self {
        let (script, seen_by) = (ScriptId::EMPTY, Audience::Everyone);
        Self { origin, script, actor: None, card: None, seen_by, statement: Self::NO_STATEMENT }
    }

    /// The card, status or rule.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The statement's index in its script, unless it was a cost, a death or the like.
    /// [`Content::statement`](crate::Content::statement) gives its text.
    pub fn statement(&self) -> Option<usize> {
        (self.statement != Self::NO_STATEMENT).then_some(self.statement as usize)
    }

    /// Who ran the script.
    pub fn actor(&self) -> Option<EntityId> {
        self.actor
    }

    /// The card instance that the script belongs to.
    pub fn card(&self) -> Option<CardId> {
        self.card
    }
}

impl Age {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const FIRST: Self = Self(1);
    pub(crate) const NEVER: Self = Self(u32::MAX);
}
