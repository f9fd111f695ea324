//! Changes, as one viewer sees them.

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Card, Entity, Pile, Place, Viewer, is_default};
use crate::engine::game::Game;
use crate::engine::language::Visible;
use crate::engine::model::{Content, SignalValue};
use crate::engine::state;
use crate::engine::state::{CardId, ChangeKind, FieldChange, GameState, Outcome, Thing};

/// What turns one [`View`](super::View) into the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Delta {
    /// In the order they happened. There is none if the viewer saw nothing.
    pub effects: Vec<Effect>,
}

/// Changes in a row that have one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect {
    /// Their cause.
    pub by: Cause,
    /// The changes.
    pub changes: Vec<Change>,
    /// Whether they take back earlier ones. A signal among them is then withdrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undoes: bool,
}

/// A script, and the entity that ran it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause(pub Origin, #[serde(default, skip_serializing_if = "is_default")] pub Option<u32>);

/// The definition that a script belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Origin {
    /// The engine itself.
    Game,
    /// A script or an edit of the host's.
    Host,
    /// A card that the viewer cannot see, or a status on one.
    Hidden,
    /// That card.
    Card(String),
    /// That status.
    Status(String),
    /// That rule.
    Rule(String),
    /// That entity's own trigger.
    Entity(String),
    /// The intent of that index.
    Intent(u32),
}

/// One change to a view. Each gives the new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// An entity's counter.
    Counter(u32, String, i32),
    /// A card left one place, then arrived at another, where it looks like this. `None` is a place in no zone.
    Moved(Option<Place>, Option<Place>, #[serde(default, skip_serializing_if = "is_default")] Option<Card>),
    /// The card at that place has changed. `None` lies face down.
    Card(Place, Option<Card>),
    /// An entity's zone was shuffled.
    Shuffled(u32, String, Pile),
    /// An entity entered, and has the next number.
    Entered(Entity),
    /// The newest entity's entry was taken back.
    Left,
    /// Whether an entity is dead.
    Dead(u32, bool),
    /// An entity's next intent.
    Intent(u32, Option<u32>),
    /// An entity's kind and side.
    Became(u32, String, u32),
    /// The round, and whose turn it is.
    Turn(u32, Option<u32>),
    /// How the encounter ended.
    Outcome(Option<Outcome>),
    /// A signal's name and values. The view stays as it is.
    Signal(String, Vec<Datum>),
}

/// A value of a signal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Datum {
    /// A rounded amount.
    Amount(i32),
    /// A quoted text.
    Text(String),
}

impl Game {
    /// [`Game::changes`], as a player or the host sees them.
    pub fn view_delta(&self, viewer: impl Into<Viewer>) -> Delta {
        let mut before = self.state().clone();
        for change in self.changes().iter().rev() {
            before.apply(&change.inverse());
        }
        Delta::seen(self.content(), before, self.changes(), viewer.into())
    }
}

impl Delta {
    /// Makes the changes one at a time, since each is seen by where its cards lay at that moment.
    pub(super) fn seen(content: &Content, mut state: GameState, changes: &[state::Change], viewer: Viewer) -> Self {
        let mut delta = Self::default();
        for change in changes {
            let before = Sight { content, state: &state, viewer };
            let card = change.kind().subject().and_then(Thing::card);
            let was = card.map(|card| (before.place(card), before.card(card))).unwrap_or_default();
            let known = before.knows(change.cause()).then(|| before.cause(change.cause()));
            state.apply(change);
            let after = Sight { content, state: &state, viewer };
            let seen = match card {
                Some(card) => after.card_change(change.kind(), card, was),
                None => after.change(change),
            };
            if let Some(seen) = seen {
                delta.push(known.unwrap_or_else(|| after.cause(change.cause())), change.undoes(), seen);
            }
        }
        delta
    }

    fn push(&mut self, by: Cause, undoes: bool, change: Change) {
        match self.effects.last_mut() {
            Some(last) if last.by == by && last.undoes == undoes => last.changes.push(change),
            _ => self.effects.push(Effect { by, changes: vec![change], undoes }),
        }
    }
}

impl Sight<'_> {
    fn card_change(
        self,
        kind: &ChangeKind,
        card: CardId,
        (from, was): (Option<Place>, Option<Card>),
    ) -> Option<Change> {
        let to = self.place(card);
        let is = to.as_ref().and_then(|_| self.card(card));
        if let ChangeKind::Moved { .. } = kind {
            return (from.is_some() || to.is_some()).then_some(Change::Moved(from, to, is));
        }
        to.filter(|_| is != was).map(|place| Change::Card(place, is))
    }

    fn change(self, change: &state::Change) -> Option<Change> {
        Some(match *change.kind() {
            ChangeKind::Counter { holder, counter, new, .. } => {
                Change::Counter(holder.entity()?.0, self.id(counter), new)
            }
            ChangeKind::Shuffled { owner, zone, .. } => {
                Change::Shuffled(owner.0, self.id(zone), self.pile(owner, zone))
            }
            ChangeKind::Entity { entity, new: Some(_), .. } => Change::Entered(self.entity(entity)),
            ChangeKind::Entity { .. } => Change::Left,
            ChangeKind::Field(change) if change.visible() == Visible::Everyone => self.field(change)?,
            // The signal of a hidden card would tell which card it is.
            ChangeKind::Signal(ref signal) if self.knows(change.cause()) => {
                let datum = |value| match value {
                    SignalValue::Amount(amount) => Datum::Amount(amount),
                    SignalValue::Text(text) => Datum::Text(text.to_owned()),
                };
                Change::Signal(signal.name().to_owned(), signal.values().map(datum).collect())
            }
            // A card's changes are seen as a change to how it looks.
            ChangeKind::Moved { .. }
            | ChangeKind::Card { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Grant { .. } => return None,
            ChangeKind::Field(_) | ChangeKind::Signal(_) | ChangeKind::Delay { .. } | ChangeKind::Generator { .. } => {
                return None;
            }
        })
    }

    fn field(self, change: FieldChange) -> Option<Change> {
        Some(match change {
            FieldChange::Turn { new, .. } => Change::Turn(new.round, new.entity.map(|entity| entity.0)),
            FieldChange::Outcome { new, .. } => Change::Outcome(new),
            FieldChange::Life { entity, old, new } => {
                (old.dead != new.dead).then_some(Change::Dead(entity.0, new.dead))?
            }
            FieldChange::Intent { entity, new, .. } => Change::Intent(entity.0, new),
            FieldChange::Kind { entity, .. } | FieldChange::Side { entity, .. } => {
                Change::Became(entity.0, self.id(self.state[entity].kind()), self.state[entity].side())
            }
            FieldChange::Leader { .. } | FieldChange::X { .. } | FieldChange::Destination { .. } => return None,
        })
    }
}
