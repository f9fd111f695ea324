//! Keeps the listeners and the summary true to the state.

use super::{Ledger, Summary};
use crate::engine::base::CounterId;
use crate::engine::model::Pack;
use crate::engine::state::listeners::Holding;
use crate::engine::state::{
    Age, CardId, Cause, ChangeKind, EntityId, Fact, FieldChange, GameState, Listeners, Thing, Whereabouts,
};

impl Ledger {
    /// Makes a change that fits the state. Where the caller knows its kind, inlining leaves only that arm.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn make(&mut self, pack: &Pack, cause: &Cause, kind: &ChangeKind, undoes: bool) {
        debug_assert!(self.state.fits(kind, undoes), "{kind:?} does not fit the state");
        self.follow(pack, kind, false);
        self.state.make(cause, kind, undoes);
        self.follow(pack, kind, true);
    }

    /// Before a change, takes away what followed from its old value. After it, adds what follows from the new.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn follow(&mut self, pack: &Pack, kind: &ChangeKind, after: bool) {
        fn value<T>(after: bool, old: T, new: T) -> T {
            if after { new } else { old }
        }
        match *kind {
            ChangeKind::Counter { holder, counter, old, new, age } => {
                if age != Age::NONE && value(after, old, new) != 0 {
                    self.listen(pack, Holding::Status(holder, counter, age), after);
                } else if after && counter == CounterId::HEALTH && new == 0 {
                    self.summary.dying = true;
                }
            }
            ChangeKind::Field(change) => match change {
                FieldChange::Life { .. } | FieldChange::Outcome { .. } | FieldChange::Side { .. } => {
                    self.lives_changed()
                }
                // These decide its hooks, and whose turns it hears as its own.
                FieldChange::Kind { entity, .. } | FieldChange::Leader { entity, .. } => {
                    self.listen_with_all(pack, entity, after);
                }
                FieldChange::Turn { .. }
                | FieldChange::Intent { .. }
                | FieldChange::Fell { .. }
                | FieldChange::X { .. }
                | FieldChange::Destination { .. } => {}
            },
            ChangeKind::Moved { card, old, new } => {
                if old.whereabouts.zone().is_none() || new.whereabouts.zone().is_none() {
                    self.follow_card(pack, card, value(after, new, old).whereabouts == Whereabouts::Gone, after);
                }
            }
            ChangeKind::Entity { entity, old, new } => {
                if value(after, old, new).is_some() {
                    self.listen(pack, Holding::Entity(entity), after);
                }
                self.lives_changed();
            }
            ChangeKind::Card { card, old, new, .. } => {
                if value(after, old, new).is_some() {
                    self.listen(pack, Holding::Card(card), after);
                    self.follow_card(pack, card, false, after);
                }
            }
            ChangeKind::Fact { fact, .. } => self.follow_fact(pack, fact, after),
            ChangeKind::Grant { added, .. } if added == after => self.count_kept(1, added),
            ChangeKind::Delay { ref delay, added } if added == after => {
                self.listen(pack, Holding::Delay(&delay.0), added);
                self.count_kept(delay.0.size(), added);
            }
            ChangeKind::Grant { .. }
            | ChangeKind::Delay { .. }
            | ChangeKind::Shuffled { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Generator { .. }
            | ChangeKind::Revealed { .. }
            | ChangeKind::Kept { .. }
            | ChangeKind::Data(_)
            | ChangeKind::Signal(_) => {}
        }
    }

    #[cold]
    fn follow_fact(&mut self, pack: &Pack, fact: Fact, after: bool) {
        match fact {
            Fact::Silenced { holder: Thing::Entity(entity) } => self.listen(pack, Holding::Entity(entity), after),
            Fact::Silenced { holder: Thing::Card(card) } => self.listen(pack, Holding::Card(card), after),
            Fact::Lent { window, .. } => self.listeners.expect_sequel(window),
            Fact::Struck { .. } | Fact::Won { .. } | Fact::Lost { .. } | Fact::GameEnds => self.lives_changed(),
            Fact::Linked { .. }
            | Fact::Row { .. }
            | Fact::Share { .. }
            | Fact::InARow { .. }
            | Fact::IntentSet { .. }
            | Fact::UsesInTurn { .. }
            | Fact::UsesInGame { .. }
            | Fact::Untils
            | Fact::Touched { .. }
            | Fact::Stocked { .. }
            | Fact::Reversed
            | Fact::Skips { .. }
            | Fact::ExtraTurn { .. }
            | Fact::ExtraTurns
            | Fact::Interrupted { .. }
            | Fact::TurnEnds
            | Fact::GoesNext { .. }
            | Fact::BetweenFights => {}
        }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn listen(&mut self, pack: &Pack, holding: Holding<'_>, attached: bool) {
        self.work += self.listeners.set(pack, &self.state, holding, attached) as i64;
    }

    fn listen_with_all(&mut self, pack: &Pack, entity: EntityId, attached: bool) {
        let delays = self.state.delays.iter().filter(|delay| delay.holder == entity).map(|it| Holding::Delay(it));
        for holding in holdings(&self.state, entity.into()).chain(delays) {
            self.work += self.listeners.set(pack, &self.state, holding, attached) as i64;
        }
        self.work += self.state.delays.len() as i64;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn lives_changed(&mut self) {
        (self.summary.dying, self.summary.sides_changed) = (true, true);
    }

    /// A card arrives where it is now, or is about to leave there. `crosses` says that its other place is out of the
    /// game, where it has no listeners.
    #[cold]
    fn follow_card(&mut self, pack: &Pack, card: CardId, crosses: bool, arrives: bool) {
        if self.state[card].whereabouts == Whereabouts::Loose {
            match self.loose.binary_search(&card) {
                Err(place) => self.loose.insert(place, card),
                Ok(place) => drop(self.loose.remove(place)),
            }
        }
        for holding in holdings(&self.state, card.into()).filter(|_| crosses) {
            self.work += self.listeners.set(pack, &self.state, holding, arrives) as i64;
        }
    }

    pub(super) fn find_listeners(&self, pack: &Pack) -> Listeners {
        let holders =
            self.state.entities().map(|(id, _)| Thing::Entity(id)).chain(self.present_cards().map(Thing::Card));
        let delays = self.state.delays.iter().map(|delay| Holding::Delay(delay));
        self.listeners.anew(pack, &self.state, holders.flat_map(|holder| holdings(&self.state, holder)).chain(delays))
    }

    fn count_kept(&mut self, size: usize, added: bool) {
        let kept = &mut self.summary.kept;
        *kept = if added { *kept + size } else { kept.saturating_sub(size) };
    }
}

/// An entity or a card itself, and its statuses.
fn holdings(state: &GameState, holder: Thing) -> impl Iterator<Item = Holding<'_>> {
    let own = match holder {
        Thing::Entity(entity) => Holding::Entity(entity),
        Thing::Card(card) => Holding::Card(card),
    };
    [own].into_iter().chain(state.counters(holder).held().map(move |it| Holding::Status(holder, it.counter, it.age)))
}

pub(super) fn summary_of(state: &GameState) -> Summary {
    let grants = state.cards().map(|(_, card)| card.grants().len());
    let kept = grants.chain(state.delays.iter().map(|delay| delay.size())).sum();
    Summary { dying: true, sides_changed: true, kept }
}
