//! One change to a game's state, with its old and new value and its cause.

use std::mem::swap;
use std::sync::Arc;

use super::{Arrival, CardId, EntityId, Face, Grant, Life, Outcome, Spot, Thing, Turn};
use crate::engine::base::{CounterId, Fraction, ScriptId, TagId, ZoneId};
use crate::engine::language::Window;
use crate::engine::model::{Origin, ParsedTokenSet, ScriptRef, Signal};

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
    /// A card changed its place or its owner, or left the game.
    #[non_exhaustive]
    Moved { card: CardId, old: Spot, new: Spot },
    /// A zone was shuffled, taking the generator from `old` numbers drawn to `new`.
    #[non_exhaustive]
    Shuffled { owner: EntityId, zone: ZoneId, old: u64, new: u64 },
    /// An entity entered, so that `old` is `None`.
    #[non_exhaustive]
    Entity { entity: EntityId, old: Option<Arrival>, new: Option<Arrival> },
    /// An entity lost the last of its health, or died.
    #[non_exhaustive]
    Life { entity: EntityId, old: Life, new: Life },
    /// An entity picked its next intent, by its place in the definition.
    #[non_exhaustive]
    Intent { entity: EntityId, old: Option<u32>, new: Option<u32> },
    /// A card was made for `owner`, in no zone, if `old` is `None`. Otherwise it was transformed.
    #[non_exhaustive]
    Card { card: CardId, owner: EntityId, old: Option<Face>, new: Option<Face> },
    /// What a card's X cost took.
    #[non_exhaustive]
    X { card: CardId, old: i32, new: i32 },
    /// Where a card goes when its play ends, if not where its definition says.
    #[non_exhaustive]
    Destination { card: CardId, old: Option<ZoneId>, new: Option<ZoneId> },
    /// A card's own script, in place of its definition's.
    #[non_exhaustive]
    Script { card: CardId, old: Option<ParsedTokenSet>, new: Option<ParsedTokenSet> },
    /// A card gained its newest grant, or lost it.
    #[non_exhaustive]
    Grant { card: CardId, grant: Granted, added: bool },
    /// A DELAY began to wait, or stopped.
    #[non_exhaustive]
    Delay { delay: Delayed, added: bool },
    /// The turn or the round moved on.
    #[non_exhaustive]
    Turn { old: Turn, new: Turn },
    /// The encounter ended.
    #[non_exhaustive]
    Outcome { old: Option<Outcome>, new: Option<Outcome> },
    /// The count of numbers drawn from the generator.
    #[non_exhaustive]
    Generator { old: u64, new: u64 },
    /// A script told the host something. The state stays as it is.
    Signal(Signal),
}

/// Which card, status or rule made a change, and with which statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    pub(crate) origin: Origin,
    /// The empty script, unless the statement is one of the content's.
    pub(crate) script: ScriptId,
    pub(crate) statement: u32,
    pub(crate) actor: Option<EntityId>,
    pub(crate) card: Option<CardId>,
}

/// When something attached its triggers and modifiers. The older runs first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Age(pub(crate) u32);

/// What a GRANT added to a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Granted(pub(crate) Grant);

/// A DELAY that waits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Delayed(pub(crate) Arc<Delay>);

/// The body of a DELAY, with what it keeps from the run that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Delay {
    pub age: Age,
    pub holder: EntityId,
    pub window: Window,
    pub script: ScriptRef,
    /// The DELAY's own node.
    pub node: u32,
    pub origin: Origin,
    pub this: Option<CardId>,
    pub status: Option<(Thing, CounterId)>,
    /// `None` where the window will supply it.
    pub target: Option<Vec<Thing>>,
    pub selection: Option<Vec<Thing>>,
    /// Those of an AS.
    pub tags: Option<Vec<TagId>>,
    pub lets: Vec<Fraction>,
    pub x: i32,
}

impl Delay {
    /// One for itself, and one for each thing that it remembers.
    pub fn size(&self) -> usize {
        let things = [&self.target, &self.selection].into_iter().flatten().map(Vec::len).sum::<usize>();
        1 + things + self.lets.len() + self.tags.as_ref().map_or(0, Vec::len)
    }
}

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
            ChangeKind::Counter { old, new, .. } | ChangeKind::X { old, new, .. } => swap(old, new),
            ChangeKind::Moved { old, new, .. } => swap(old, new),
            ChangeKind::Shuffled { old, new, .. } | ChangeKind::Generator { old, new } => swap(old, new),
            ChangeKind::Entity { old, new, .. } => swap(old, new),
            ChangeKind::Life { old, new, .. } => swap(old, new),
            ChangeKind::Intent { old, new, .. } => swap(old, new),
            ChangeKind::Card { old, new, .. } => swap(old, new),
            ChangeKind::Destination { old, new, .. } => swap(old, new),
            ChangeKind::Script { old, new, .. } => swap(old, new),
            ChangeKind::Turn { old, new } => swap(old, new),
            ChangeKind::Outcome { old, new } => swap(old, new),
            ChangeKind::Grant { added, .. } | ChangeKind::Delay { added, .. } => *added = !*added,
            ChangeKind::Signal(_) => {}
        }
        Self { kind, cause: self.cause, undoes: !self.undoes }
    }
}

impl Cause {
    pub(crate) const NO_STATEMENT: u32 = u32::MAX;

    pub(crate) const fn of(origin: Origin) -> Self {
        Self { origin, script: ScriptId(0), statement: Self::NO_STATEMENT, actor: None, card: None }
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
}

impl Delayed {
    /// Whose window it waits for.
    pub fn holder(&self) -> EntityId {
        self.0.holder
    }

    /// The window that it waits for.
    pub fn window(&self) -> Window {
        self.0.window
    }
}
