//! Changes, as one viewer sees them.

use serde::{Deserialize, Serialize};

use super::paint::Printer;
use super::redraw::{Basis, Pending};
use super::seeing::Seeing;
use super::{Card, Entity, Link, Pile, Place, Redraw, Signals, Viewer, is_default};
use crate::engine::base::{Data, limits};
use crate::engine::game::Game;
use crate::engine::state::{self, Outcome};
use crate::engine::text::InLanguage;

/// What turns one [`View`](super::View) into the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
#[non_exhaustive]
pub struct Delta {
    /// In the order they happened. There is none if the viewer saw nothing.
    pub effects: Vec<Effect>,
    #[serde(skip)]
    basis: Basis,
}

/// Changes in a row that have one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Effect {
    /// Their cause.
    pub by: Cause,
    /// The changes.
    pub changes: Vec<Change>,
    /// Whether they take back earlier ones. A signal among them is then withdrawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub undoes: bool,
    /// The live values that differ after them. Only an effect that has some can be without changes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redraws: Vec<Redraw>,
}

/// A script, and the entity that ran it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(title = "Cause(origin, actor)"))]
pub struct Cause(pub Origin, #[serde(default, skip_serializing_if = "is_default")] pub Option<u32>);

/// The definition that a script belongs to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Origin {
    /// The engine itself.
    Game,
    /// A script or an edit of the host's.
    Host,
    /// A card or a status that the viewer cannot see.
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
    /// That ability.
    Ability(String),
}

/// One change to a view. Each gives the new value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Change {
    /// An entity's counter.
    #[cfg_attr(feature = "schema", schemars(title = "Counter(entity, counter, value)"))]
    Counter(u32, String, i32),
    /// A card left one place, then arrived at another, where it looks like this. `None` is a place in no zone.
    /// A pile with a [count](Card::count) loses one card, and a card that arrives with one replaces its pile.
    #[cfg_attr(feature = "schema", schemars(title = "Moved(origin, destination, card)"))]
    Moved(Option<Place>, Option<Place>, #[serde(default, skip_serializing_if = "is_default")] Option<Card>),
    /// The card at that place has changed. `None` lies face down.
    #[cfg_attr(feature = "schema", schemars(title = "Card(place, card)"))]
    Card(Place, Option<Card>),
    /// An entity's zone was shuffled.
    #[cfg_attr(feature = "schema", schemars(title = "Shuffled(owner, zone, pile)"))]
    Shuffled(u32, String, Pile),
    /// An entity entered, and has the next number.
    #[cfg_attr(feature = "schema", schemars(title = "Entered(entity)"))]
    Entered(Entity),
    /// The newest entity's entry was taken back.
    Left,
    /// Whether an entity is dead.
    #[cfg_attr(feature = "schema", schemars(title = "Dead(entity, dead)"))]
    Dead(u32, bool),
    /// An entity's next intent.
    #[cfg_attr(feature = "schema", schemars(title = "Intent(entity, intent)"))]
    Intent(u32, Option<u32>),
    /// An entity's kind and side.
    #[cfg_attr(feature = "schema", schemars(title = "Became(entity, kind, side)"))]
    Became(u32, String, u32),
    /// The round, and whose turn it is.
    #[cfg_attr(feature = "schema", schemars(title = "Turn(round, entity)"))]
    Turn(u32, Option<u32>),
    /// How the encounter ended.
    Outcome(Option<Outcome>),
    /// A signal's name and values. The view stays as it is.
    #[cfg_attr(feature = "schema", schemars(title = "Signal(name, values)"))]
    Signal(String, Vec<Datum>),
    /// So many signals and revealed cards came after those before this, and were more than could be kept.
    Missed(u64),
    /// It stands for more changes than a delta may hold, so the view has to be asked for again.
    Skipped,
    /// The named value that an entity's counter has just become, if any.
    #[cfg_attr(feature = "schema", schemars(title = "Value(entity, counter, value)"))]
    Value(u32, String, Option<String>),
    /// A card was shown where it lies: to that player alone, or else to everyone. The view stays as it is.
    #[cfg_attr(feature = "schema", schemars(title = "Revealed(place, card, to)"))]
    Revealed(Option<Place>, Card, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
    /// Whether an entity is silenced.
    #[cfg_attr(feature = "schema", schemars(title = "Silenced(entity, silenced)"))]
    Silenced(u32, bool),
    /// An entity's [order](Entity::order).
    #[cfg_attr(feature = "schema", schemars(title = "Order(entity, order)"))]
    Order(u32, Option<u32>),
    /// How many turns an entity will skip.
    #[cfg_attr(feature = "schema", schemars(title = "Skips(entity, turns)"))]
    Skips(u32, u32),
    /// Whether turn order runs backwards.
    Reversed(bool),
    /// Whose extra turns wait.
    ExtraTurns(Vec<u32>),
    /// Whom ENDTURN has named.
    Next(Option<u32>),
    /// All the links.
    Links(Vec<Link>),
    /// Whether a zone started with a pile of that card.
    #[cfg_attr(feature = "schema", schemars(title = "Stocked(zone, kind, stocked)"))]
    Stocked(String, String, bool),
    /// What is now at a path in the game's own [data](super::View::data), in place of what was there.
    #[cfg_attr(feature = "schema", schemars(title = "DataSet(path, value)"))]
    DataSet(Vec<Data>, Data),
    /// The same for a new key of a map, or a new item of a list, which moves the later ones along.
    #[cfg_attr(feature = "schema", schemars(title = "DataAdded(path, value)"))]
    DataAdded(Vec<Data>, Data),
    /// What was at that path has been taken out. Later items of a list move up.
    #[cfg_attr(feature = "schema", schemars(title = "DataRemoved(path)"))]
    DataRemoved(Vec<Data>),
}

/// A value of a signal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Datum {
    /// A rounded amount.
    Amount(i32),
    /// A quoted text.
    Text(String),
}

impl Game {
    /// [`Game::changes`], as a player or the host sees them: [`Game::view_delta`] without its redraws, and much quicker.
    /// Past 16 MiB, it holds only [`Change::Skipped`] and the [signals](Signals).
    pub fn view_changes(&self, viewer: impl Into<Viewer>) -> Delta {
        self.in_english().view_changes(viewer)
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::view_changes`].
    pub fn view_changes(self, viewer: impl Into<Viewer>) -> Delta {
        if self.of.changes().is_empty() {
            return Delta::default();
        }
        Delta::seen(Seeing::before_changes(&Printer::new(self), viewer.into()), self.of.changes())
    }
}

impl Delta {
    /// Adds a later one, just as if they had been one from the start.
    pub fn append(&mut self, mut later: Self) {
        let mut pending = self.take_redraws();
        pending.lose(&later.basis.gone);
        for Effect { by, changes, undoes, redraws } in later.effects {
            for change in changes {
                // They may be for the entity that leaves.
                if change == Change::Left {
                    self.end_with(std::mem::take(&mut pending));
                }
                pending.pass(&change);
                self.push(by.clone(), undoes, change);
            }
            redraws.into_iter().for_each(|redraw| pending.add(redraw, &mut later.basis));
        }
        self.end_with(pending);
    }

    /// Those that end it.
    fn take_redraws(&mut self) -> Pending {
        let redraws = self.effects.last_mut().map(|last| std::mem::take(&mut last.redraws));
        self.effects.pop_if(|last| last.changes.is_empty());
        Pending::new(redraws.unwrap_or_default(), std::mem::take(&mut self.basis))
    }

    pub(super) fn end_with(&mut self, pending: Pending) {
        let redraws;
        (redraws, self.basis) = pending.finish();
        match self.effects.last_mut() {
            _ if redraws.is_empty() => {}
            Some(last) => last.redraws.extend(redraws),
            None => self.effects.push(Effect { by: Cause::GAME, changes: Vec::new(), undoes: false, redraws }),
        }
    }

    /// What the viewer sees of those changes.
    pub(super) fn seen(mut seeing: Seeing<'_>, changes: &[state::Change]) -> Self {
        let (mut delta, mut bytes, mut changes) = (Self::default(), 0usize, changes.iter());
        // Going through piles takes time, which is bounded along with the memory.
        while bytes.saturating_add(seeing.work) <= limits::VIEW_BYTES && !seeing.printer.is_spent() {
            let Some(change) = changes.next() else { return delta };
            let Some((by, seen)) = seeing.see(change) else { continue };
            for seen in seen {
                bytes = if seen == Change::Skipped { usize::MAX } else { bytes.saturating_add(seen.bytes()) };
                delta.push(by.clone(), change.undoes(), seen);
            }
        }
        let mut signals = Signals::within(limits::VIEW_BYTES);
        signals.add(&delta);
        for change in changes {
            seeing.pass(change);
            let sight = seeing.sight();
            if sight.is_told(change) {
                signals.add_one(|| Some((sight.cause(change.cause()), change.undoes(), sight.change(change)?)));
            }
        }
        Self::skipping(signals)
    }

    /// One that stands for more changes than it may hold.
    pub(super) fn skipping(signals: Signals) -> Self {
        let mut delta = Self::default();
        delta.push(Cause::GAME, false, Change::Skipped);
        delta.effects.extend(signals.into_delta().effects);
        delta
    }

    pub(super) fn is_skipped(&self) -> bool {
        self.effects.first().is_some_and(|first| first.changes == [Change::Skipped])
    }

    pub(super) fn push(&mut self, by: Cause, undoes: bool, change: Change) {
        match self.effects.last_mut() {
            Some(last) if last.by == by && last.undoes == undoes && last.redraws.is_empty() => {
                // A link gets its members in the order of their numbers, which no view tells.
                last.changes.pop_if(|last| matches!((last, &change), (Change::Links(_), Change::Links(_))));
                last.changes.push(change);
            }
            _ => self.effects.push(Effect { by, changes: vec![change], undoes, redraws: Vec::new() }),
        }
    }
}

impl Cause {
    pub(super) const GAME: Self = Self(Origin::Game, None);
}
