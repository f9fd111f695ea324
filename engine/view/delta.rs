//! Changes, as one viewer sees them.

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Card, Entity, Pile, Place, Signals, Viewer, is_default};
use crate::engine::base::limits;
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
    /// So many signals came after those before this, and were more than could be kept.
    Missed(u64),
    /// It stands for more changes than a delta may hold, so the view has to be asked for again.
    Skipped,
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
    /// [`Game::changes`], as a player or the host sees them. Past 16 MiB, it holds only
    /// [`Change::Skipped`] and the [signals](Signals).
    pub fn view_delta(&self, viewer: impl Into<Viewer>) -> Delta {
        if self.changes().is_empty() {
            return Delta::default();
        }
        let mut before = self.state().clone();
        for change in self.changes().iter().rev() {
            before.apply(&change.inverse());
        }
        Delta::seen(self.content(), before, self.changes(), viewer.into())
    }
}

impl Delta {
    /// Adds a later one, just as if they had been one from the start.
    pub fn append(&mut self, later: Self) {
        for Effect { by, changes, undoes } in later.effects {
            changes.into_iter().for_each(|change| self.push(by.clone(), undoes, change));
        }
    }

    /// Makes the changes one at a time, since each is seen by where its cards lay at that moment.
    pub(super) fn seen(content: &Content, mut state: GameState, changes: &[state::Change], viewer: Viewer) -> Self {
        let (mut delta, mut bytes, mut changes) = (Self::default(), 0, changes.iter());
        for change in changes.by_ref() {
            if let Some((by, seen)) = see(content, &mut state, change, viewer) {
                bytes += if seen == Change::Skipped { usize::MAX / 2 } else { seen.bytes() };
                delta.push(by, change.undoes(), seen);
            }
            if bytes > limits::VIEW_BYTES {
                break;
            }
        }
        if bytes <= limits::VIEW_BYTES {
            return delta;
        }
        let mut signals = Signals::within(limits::VIEW_BYTES);
        signals.add(&delta);
        for change in changes {
            state.apply(change);
            let sight = Sight { content, state: &state, viewer };
            if matches!(change.kind(), ChangeKind::Signal(_)) && sight.hears_signal(change.cause()) {
                signals.add_one(|| Some((sight.cause(change.cause()), change.undoes(), sight.change(change)?)));
            }
        }
        let mut delta = signals.into_delta();
        delta.effects.insert(0, Effect { by: Cause::GAME, changes: vec![Change::Skipped], undoes: false });
        delta
    }

    pub(super) fn push(&mut self, by: Cause, undoes: bool, change: Change) {
        match self.effects.last_mut() {
            Some(last) if last.by == by && last.undoes == undoes => last.changes.push(change),
            _ => self.effects.push(Effect { by, changes: vec![change], undoes }),
        }
    }
}

impl Cause {
    pub(super) const GAME: Self = Self(Origin::Game, None);
}

/// Makes a change, and gives what the viewer sees of it.
fn see(content: &Content, state: &mut GameState, change: &state::Change, viewer: Viewer) -> Option<(Cause, Change)> {
    // No view shows a card's fields.
    let card = change.kind().subject().and_then(Thing::card).filter(|_| !matches!(change.kind(), ChangeKind::Field(_)));
    let before = Sight { content, state, viewer };
    let is_move = matches!(change.kind(), ChangeKind::Moved { .. });
    let was = card.map(|card| if is_move { (before.place(card), None) } else { (None, before.card_in_zone(card)) });
    let known = before.knows(change.cause()).then(|| before.cause(change.cause()));
    state.apply(change);
    let after = Sight { content, state, viewer };
    let seen = match card {
        Some(card) => after.card_change(is_move, card, was.unwrap_or_default()),
        None => after.change(change),
    }?;
    Some((known.unwrap_or_else(|| after.cause(change.cause())), seen))
}

impl Sight<'_> {
    /// No view shows a card that is in no zone, such as a copy that is getting its counters one by one.
    fn card_in_zone(self, card: CardId) -> Option<Card> {
        self.state.card(card)?.zone().and_then(|_| self.card(card))
    }

    fn card_change(self, is_move: bool, card: CardId, (from, was): (Option<Place>, Option<Card>)) -> Option<Change> {
        let is = self.card_in_zone(card);
        if !is_move {
            return if is == was { None } else { Some(Change::Card(self.place(card)?, is)) };
        }
        let to = self.place(card);
        (from.is_some() || to.is_some()).then_some(Change::Moved(from, to, is))
    }

    fn change(self, change: &state::Change) -> Option<Change> {
        Some(match *change.kind() {
            ChangeKind::Counter { holder, counter, new, .. } => {
                Change::Counter(holder.entity()?.0, self.id(counter), new)
            }
            ChangeKind::Shuffled { owner, zone, .. } if self.bytes_of_pile(owner, zone) > limits::VIEW_BYTES => {
                Change::Skipped
            }
            ChangeKind::Shuffled { owner, zone, .. } => {
                Change::Shuffled(owner.0, self.id(zone), self.pile(owner, zone))
            }
            ChangeKind::Entity { entity, new: Some(_), .. } => Change::Entered(self.entity(entity)),
            ChangeKind::Entity { .. } => Change::Left,
            ChangeKind::Field(change) if change.visible() == Visible::Everyone => self.field(change)?,
            // The signal of a hidden card would tell which card it is.
            ChangeKind::Signal(ref signal) if self.hears_signal(change.cause()) => {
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
            _ => todo!("TODO13"),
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
            _ => todo!("TODO13"),
        })
    }
}
