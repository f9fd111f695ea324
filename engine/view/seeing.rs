//! Turns each change of the state into what it changes of one viewer's view.

use super::paint::Printer;
use super::piles::Stack;
use super::sight::Sight;
use super::{Card, Cause, Change, Datum, Link, Place, Viewer};
use crate::engine::base::{CounterId, limits};
use crate::engine::language::Visible;
use crate::engine::model::SignalValue;
use crate::engine::state::{self, Audience, CardId, ChangeKind, EntityId, Fact, FieldChange, GameState, Thing};

/// Makes changes one at a time, since each is seen by where its cards lay at that moment.
pub(super) struct Seeing<'a> {
    pub printer: &'a Printer<'a>,
    state: GameState,
    /// See [`Sight::at`].
    at: usize,
    viewer: Viewer,
    /// As the viewer has them.
    links: Vec<Link>,
    /// How many cards and facts it has gone through for piles and links.
    pub work: usize,
}

/// What a change may alter of a view, as it was before.
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Before {
    Card { card: CardId, from: Option<Place>, look: Option<Card>, stack: Option<Stack> },
    Counters(EntityId, Vec<(CounterId, i32)>),
    Nothing,
}

/// A change of a game's own data says all that a view needs, and making it in a copy would copy each list on its path.
fn is_followed(change: &state::Change) -> bool {
    !matches!(change.kind(), ChangeKind::Data(_))
}

impl<'a> Seeing<'a> {
    fn new(printer: &'a Printer<'a>, state: GameState, at: usize, viewer: Viewer) -> Self {
        let links = Sight::new(printer.game.of.content(), &state, viewer).links();
        Self { printer, state, at, viewer, links, work: 0 }
    }

    /// At the start of the [changes](crate::Game::changes) of the printer's game.
    pub fn before_changes(printer: &'a Printer<'a>, viewer: Viewer) -> Self {
        let (game, mut before) = (printer.game.of, printer.game.of.state().clone());
        game.changes().iter().rev().filter(|it| is_followed(it)).for_each(|change| _ = before.apply(&change.inverse()));
        Self::new(printer, before, game.first_change(), viewer)
    }

    /// For changes that the game has not made. A card that they bring into sight gets no handle.
    pub fn from_now(printer: &'a Printer<'a>, viewer: Viewer) -> Self {
        Self::new(printer, printer.game.of.state().clone(), Sight::NOW, viewer)
    }

    pub fn sight(&self) -> Sight<'_> {
        Sight { state: &self.state, at: self.at, ..self.printer.sight(self.viewer) }
    }

    /// Makes a change without a look at it.
    pub fn pass(&mut self, change: &state::Change) {
        if is_followed(change) {
            self.state.apply(change);
        }
        self.at = self.at.saturating_add(1);
    }

    /// Makes a change, and gives what the viewer sees of it, if anything.
    pub fn see(&mut self, change: &state::Change) -> Option<(Cause, Vec<Change>)> {
        let (sight, cause) = (self.sight(), change.cause());
        let (before, known) = (sight.before(change.kind()), sight.knows(cause).then(|| sight.cause(cause)));
        self.pass(change);
        let mut seen = Vec::new();
        self.work += self.sight().since(before, change, &mut seen);
        if self.may_move_links(change.kind()) {
            let links = self.sight().links();
            self.work += self.state.facts.len() + self.state.cards.len() / 4;
            if links != self.links {
                self.links.clone_from(&links);
                seen.push(Change::Links(links));
            }
        }
        (!seen.is_empty()).then(|| (known.unwrap_or_else(|| self.sight().cause(cause)), seen))
    }

    /// A link names a card by its place, which any other card may shift.
    fn may_move_links(&self, kind: &ChangeKind) -> bool {
        let has_links = matches!(self.state.facts.iter().next(), Some((Fact::Linked { .. }, _)));
        let shifts = matches!(kind, ChangeKind::Moved { .. } | ChangeKind::Shuffled { .. } | ChangeKind::Card { .. });
        has_links && shifts || matches!(kind, ChangeKind::Fact { fact: Fact::Linked { .. }, .. })
    }
}

impl Sight<'_> {
    fn before(self, kind: &ChangeKind) -> Before {
        let counters = |entity, counters: &mut dyn Iterator<Item = CounterId>| {
            Before::Counters(entity, counters.map(|counter| (counter, self.counter(entity, counter))).collect())
        };
        match (kind, kind.subject()) {
            (&ChangeKind::Counter { counter, .. }, Some(Thing::Entity(entity))) => {
                counters(entity, &mut [counter].into_iter())
            }
            (&ChangeKind::Fact { fact: Fact::Share { entity }, .. }, _) => {
                counters(entity, &mut [CounterId::MAX_HEALTH].into_iter())
            }
            // A minion's leader sees for it.
            (&ChangeKind::Field(FieldChange::Leader { entity, .. }), _) => {
                counters(entity, &mut self.state[entity].counters().map(|(counter, _)| counter))
            }
            // No view shows a card's fields.
            (ChangeKind::Field(_) | ChangeKind::Revealed { .. }, _) | (_, None | Some(Thing::Entity(_))) => {
                Before::Nothing
            }
            (_, Some(Thing::Card(card))) => match self.stack_of(card) {
                stack @ Some(it) => {
                    let (from, look) = self.stack(it);
                    Before::Card { card, from: Some(from), look, stack }
                }
                None if matches!(kind, ChangeKind::Moved { .. }) => {
                    Before::Card { card, from: self.place(card), look: None, stack: None }
                }
                None => Before::Card { card, from: None, look: self.card_in_zone(card), stack: None },
            },
        }
    }

    /// No view shows a card that is in no zone, such as a copy that is getting its counters one by one.
    fn card_in_zone(self, card: CardId) -> Option<Card> {
        self.state.card(card)?.zone().and_then(|_| self.card(card))
    }

    /// Adds what the viewer sees of a change that has just been made, and gives the work that its piles took.
    fn since(self, before: Before, change: &state::Change, seen: &mut Vec<Change>) -> usize {
        let (card, from, was, left) = match before {
            Before::Card { card, from, look, stack } => (card, from, look, stack),
            Before::Counters(entity, counters) => {
                counters.into_iter().for_each(|(counter, old)| self.counter_change(entity, counter, old, seen));
                return 0;
            }
            Before::Nothing => {
                seen.extend(self.change(change));
                return 0;
            }
        };
        let stack = self.stack_of(card);
        let (to, is) = stack.map(|it| self.stack(it)).map_or((None, None), |(place, first)| (Some(place), first));
        let (place, is) = (|| to.or_else(|| self.place(card)), is.or_else(|| self.card_in_zone(card)));
        if matches!(change.kind(), ChangeKind::Moved { .. }) || stack != left {
            let to = place();
            seen.extend((from.is_some() || to.is_some()).then_some(Change::Moved(from, to, is)));
        } else if is != was {
            seen.extend(place().map(|place| Change::Card(place, is)));
        }
        // The pile that it has left may show another card.
        if let Some((place, Some(first))) = left.filter(|&left| Some(left) != stack).map(|left| self.stack(left))
            && was.is_none_or(|was| Card { count: first.count, ..was } != first)
        {
            seen.push(Change::Card(place, Some(first)));
        }
        left.into_iter().chain(stack).map(|stack| self.work_of(stack)).sum()
    }

    fn counter_change(self, entity: EntityId, counter: CounterId, old: i32, seen: &mut Vec<Change>) {
        let new = self.counter(entity, counter);
        seen.extend((new != old).then(|| Change::Counter(entity.0, self.id(counter), new)));
        let value = self.value(counter, new);
        seen.extend((value != self.value(counter, old)).then(|| Change::Value(entity.0, self.id(counter), value)));
    }

    /// Of one that is to no counter and no card.
    pub fn change(self, change: &state::Change) -> Option<Change> {
        Some(match *change.kind() {
            ChangeKind::Shuffled { owner, zone, .. } if self.bytes_of_pile(owner, zone) > limits::VIEW_BYTES => {
                Change::Skipped
            }
            ChangeKind::Shuffled { owner, zone, .. } => {
                Change::Shuffled(owner.0, self.id(zone), self.pile(owner, zone))
            }
            ChangeKind::Entity { entity, new: Some(_), .. } => Change::Entered(self.entity(entity)),
            ChangeKind::Entity { .. } => Change::Left,
            ChangeKind::Data(ref change) => self.data_change(change)?,
            ChangeKind::Field(change) if change.visible() == Visible::Everyone => self.field(change)?,
            ChangeKind::Fact { fact, new, .. } => self.fact(fact, new != 0)?,
            ChangeKind::Revealed { card, to } if self.is_told(change) => {
                Change::Revealed(self.place(card), self.shown(card), to.map(|to| to.0))
            }
            ChangeKind::Signal(ref signal) if self.is_told(change) => {
                let datum = |value| match value {
                    SignalValue::Amount(amount) => Datum::Amount(amount),
                    SignalValue::Text(text) => Datum::Text(text.to_owned()),
                };
                Change::Signal(signal.name().to_owned(), signal.values().map(datum).collect())
            }
            ChangeKind::Counter { .. }
            | ChangeKind::Moved { .. }
            | ChangeKind::Card { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Grant { .. }
            | ChangeKind::Field(_)
            | ChangeKind::Revealed { .. }
            | ChangeKind::Signal(_)
            | ChangeKind::Delay { .. }
            | ChangeKind::Kept { .. }
            | ChangeKind::Generator { .. } => return None,
        })
    }

    /// Whether it is a signal or a REVEAL that is for the viewer. The signal of a hidden card would tell which it is.
    pub fn is_told(self, change: &state::Change) -> bool {
        if let ChangeKind::Revealed { to, .. } = *change.kind() {
            return self.is_among(to.map_or(Audience::Everyone, Audience::Only));
        }
        matches!(change.kind(), ChangeKind::Signal(_)) && self.hears_signal(change.cause())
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
            FieldChange::Leader { .. }
            | FieldChange::Fell { .. }
            | FieldChange::X { .. }
            | FieldChange::Destination { .. } => return None,
        })
    }

    fn fact(self, fact: Fact, holds: bool) -> Option<Change> {
        Some(match fact {
            Fact::Row { entity } => Change::Order(entity.0, self.order(entity)),
            Fact::Silenced { holder } => Change::Silenced(holder.entity()?.0, holds),
            Fact::Skips { entity } => Change::Skips(entity.0, self.skips(entity)),
            Fact::Reversed => Change::Reversed(holds),
            Fact::ExtraTurn { .. } => Change::ExtraTurns(self.extra_turns()),
            Fact::GoesNext { .. } => Change::Next(self.next()),
            Fact::Stocked { zone, kind } => {
                self.shows_stock(zone).then(|| Change::Stocked(self.id(zone), self.id(kind), holds))?
            }
            // These are seen as links and as MAXHEALTH.
            Fact::Linked { .. } | Fact::Share { .. } => return None,
            // These are the rules' own bookkeeping, and what comes of them is seen.
            Fact::Struck { .. }
            | Fact::InARow { .. }
            | Fact::IntentSet { .. }
            | Fact::UsesInTurn { .. }
            | Fact::UsesInGame { .. }
            | Fact::Untils
            | Fact::Lent { .. }
            | Fact::Touched { .. }
            | Fact::ExtraTurns
            | Fact::Interrupted { .. }
            | Fact::TurnEnds
            | Fact::BetweenFights
            | Fact::Won { .. }
            | Fact::Lost { .. }
            | Fact::GameEnds => return None,
        })
    }
}
