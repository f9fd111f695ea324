//! Takes out of a copy of a game what one viewer may not know, besides which its hidden cards are.

use super::Ledger;
use crate::engine::base::{CounterId, Id};
use crate::engine::model::{Cost, Pack};
use crate::engine::state::{Age, Card, CardId, Counters, EntityId, Fact, Keeping, Thing};

/// Whose copy it is, and for what.
#[derive(Clone, Copy)]
pub(super) struct Forgetting<'a> {
    pub pack: &'a Pack,
    /// `None` sees what everyone does.
    pub viewer: Option<EntityId>,
    /// The copy is played on, and does not stop where it would read a secret.
    pub goes_on: bool,
}

impl Ledger {
    /// Takes out the destinations, blows, uses, UNTILs and DELAYs that the viewer does not know of. A DELAY of which it
    /// does not know what it keeps can stay in a copy that stops where that would be read.
    ///
    /// What entities brought and are to keep goes too: it says which card is which. So does the game's hidden data.
    pub(super) fn forget_unseen(&mut self, Forgetting { pack, viewer, goes_on }: Forgetting<'_>) {
        self.state.data = self.state.data.known_to_players(&pack.registry, goes_on);
        self.state.keeping = Keeping::forgotten(goes_on);
        let Some(memory) = self.memory.clone() else { return };
        let mut delays = std::mem::take(&mut self.state.delays);
        delays.retain(|delay| {
            let unseen = memory.delays.get(&delay.age).copied().unwrap_or_default();
            let known_to = if goes_on { unseen.known_to().and(unseen.course.values) } else { unseen.known_to() };
            known_to.includes(&self.state, viewer)
        });
        self.state.delays = delays;
        for (&card, known_to) in &memory.destinations {
            if !known_to.includes(&self.state, viewer) {
                card.in_mut(&mut self.state).destination = None;
            }
        }
        for (&entity, blow) in &memory.blows {
            if !blow.seen_by.includes(&self.state, viewer) {
                self.set_blow(entity, None);
            }
        }
        for (&fact, &(known_to, taken_for)) in &memory.facts {
            if !known_to.includes(&self.state, viewer) {
                self.state.facts.set(fact, taken_for);
                self.remember(|memory| memory.facts.remove(&fact));
            }
        }
        if memory.sightings.keys().any(|(_, player)| Some(*player) != viewer) {
            self.remember(|memory| memory.sightings.retain(|(_, player), _| Some(*player) == viewer));
        }
    }

    /// Takes out the facts that name one of those cards, or a counter that is hidden.
    pub(super) fn forget_facts_of(&mut self, how: Forgetting<'_>, is_hidden: impl Fn(&Self, CardId) -> bool) {
        let is_secret = |fact: &Fact| {
            fact.things().into_iter().flatten().filter_map(Thing::card).any(|card| is_hidden(self, card))
                || fact.counter().is_some_and(|(holder, counter)| {
                    !self.state.counter_audience(how.pack, holder, counter).includes(&self.state, how.viewer)
                })
        };
        let secret: Vec<_> = self.state.facts.iter().map(|(fact, _)| fact).filter(is_secret).collect();
        secret.into_iter().for_each(|fact| self.state.facts.set(fact, 0));
    }

    /// Puts the hidden counters of every entity and card back to what their definitions start with.
    pub(super) fn forget_counters(&mut self, how: Forgetting<'_>) {
        let pack = how.pack;
        if !pack.hides_counters {
            return;
        }
        for entity in (0..self.state.entities.len()).map(EntityId::at) {
            let mut counters = std::mem::take(&mut entity.in_mut(&mut self.state).counters);
            self.start_hidden_afresh(how, &mut counters, entity, &pack.entities[self.state[entity].kind()].counters);
            entity.in_mut(&mut self.state).counters = counters;
        }
        for id in self.present_cards().collect::<Vec<_>>() {
            let mut card = self.state[id].clone();
            self.forget_counters_of(how, &mut card, self.pool_of(pack, id));
            *id.in_mut(&mut self.state) = card;
        }
    }

    /// The same for one card of that owner's, with an X that it took from such a counter.
    pub(super) fn forget_counters_of(&mut self, how: Forgetting<'_>, card: &mut Card, owner: EntityId) {
        let defined = &how.pack.cards[card.kind()];
        self.start_hidden_afresh(how, &mut card.counters, owner, &defined.counters);
        if defined.cost.iter().any(|(counter, cost)| matches!(cost, Cost::X) && self.hides(how, owner, *counter)) {
            card.x = 0;
        }
    }

    fn hides(&self, how: Forgetting<'_>, owner: EntityId, counter: CounterId) -> bool {
        !self.state.counter_audience(how.pack, owner.into(), counter).includes(&self.state, how.viewer)
    }

    /// A copy that does not go on has no hidden status at all, so none of their triggers and modifiers.
    fn start_hidden_afresh(
        &mut self,
        how: Forgetting<'_>,
        counters: &mut Counters,
        owner: EntityId,
        listed: &[(CounterId, i32)],
    ) {
        for (counter, _) in counters.by_age().into_iter().filter(|(counter, _)| self.hides(how, owner, *counter)) {
            counters.set(counter, 0, Age::NONE);
        }
        let never_zero = how.pack.never_zero.iter().filter(|_| how.pack.hides_counters);
        for &(counter, value) in never_zero.chain(listed) {
            let (defined, age) = (&how.pack.counters[counter], self.state.clock);
            if self.hides(how, owner, counter) && (how.goes_on || !defined.is_status) {
                counters.set(counter, defined.bound(value), if defined.is_status { age } else { Age::NONE });
                self.state.clock.0 = age.0.wrapping_add(defined.is_status.into());
            }
        }
    }

    /// Whether a viewer does not know which card this is, wherever it is now.
    pub(super) fn is_unknown_to(&self, pack: &Pack, card: CardId, viewer: Option<EntityId>) -> bool {
        !self.audience(pack, card).includes(&self.state, viewer)
    }
}
