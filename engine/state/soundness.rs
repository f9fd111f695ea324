//! What a sound state is. A save that is opened must be one, and the fuzzer checks that every step leaves one.

use super::{Delay, GameState, Outcome, Thing};
use crate::engine::base::CounterId;
use crate::engine::model::Pack;

/// What is wrong with a state.
#[derive(Debug)]
pub(crate) struct Flaw {
    /// Where, as a path into a save's tree.
    pub at: String,
    pub what: String,
}

fn ensure(holds: bool, at: std::fmt::Arguments<'_>, what: std::fmt::Arguments<'_>) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw { at: at.to_string(), what: what.to_string() }) }
}

impl GameState {
    /// What holds at every step, whatever the content says: all that the state names is in it, and each card is where
    /// it says.
    pub(crate) fn check_references(&self) -> Result<(), Flaw> {
        self.all_exist(self.turn.entity, format_args!("Turn"))?;
        for (id, entity) in self.entities() {
            self.all_exist(entity.life.felled_by, format_args!("Entities.{}.FelledBy", id.number()))?;
            self.all_exist(entity.card, format_args!("Entities.{}.Card", id.number()))?;
            let leads =
                self.entity(entity.leader).is_some_and(|it| (it.leader, it.side) == (entity.leader, entity.side));
            let at = format_args!("Entities.{}.Leader", id.number());
            ensure(leads, at, format_args!("entity {} does not lead its side", entity.leader.number()))?;
        }
        self.all_exist(self.cards.iter().map(|card| card.owner), format_args!("Entities"))?;
        self.delays.iter().enumerate().try_for_each(|(index, delay)| self.check_delay(index, delay))?;

        self.all_exist(self.facts.iter().flat_map(|(fact, _)| fact.things()).flatten(), format_args!("Facts"))?;

        self.all_exist(self.keeping.things(), format_args!("Brought"))?;

        let mut in_a_pile = vec![false; self.cards.len()];
        for (owner, zone, &card) in self.entities().flat_map(|(owner, _)| {
            self.zones(owner).flat_map(move |(zone, cards)| cards.iter().map(move |card| (owner, zone, card)))
        }) {
            let is_there = (self.piles.holder(self[card].owner, zone), self[card].zone()) == (owner, Some(zone));
            let once = !std::mem::replace(&mut in_a_pile[card.number()], true);
            ensure(is_there && once, format_args!("Entities"), format_args!("a card is in two places"))?;
        }
        let all_lie = self.cards().all(|(id, card)| in_a_pile[id.number()] || card.zone().is_none());
        ensure(all_lie, format_args!("Entities"), format_args!("a card is not in its zone"))
    }

    fn check_delay(&self, index: usize, delay: &Delay) -> Result<(), Flaw> {
        self.all_exist([delay.holder], format_args!("Delays.{index}.Holder"))?;
        self.all_exist(delay.this, format_args!("Delays.{index}.This"))?;
        self.all_exist(delay.status.map(|(holder, _)| holder), format_args!("Delays.{index}.Status"))?;
        self.all_exist(delay.target.iter().flatten().copied(), format_args!("Delays.{index}.Target"))?;
        self.all_exist(delay.groups.iter().flatten().copied(), format_args!("Delays.{index}.Groups"))?;
        self.all_exist(delay.selection.iter().flatten().copied(), format_args!("Delays.{index}.Selection"))
    }

    fn all_exist(&self, things: impl IntoIterator<Item: Into<Thing>>, at: std::fmt::Arguments<'_>) -> Result<(), Flaw> {
        things.into_iter().map(Into::into).try_for_each(|thing| match thing {
            Thing::Entity(it) => ensure(self.has(thing), at, format_args!("there is no entity {}", it.number())),
            Thing::Card(it) => ensure(self.has(thing), at, format_args!("there is no card {}", it.number())),
        })
    }

    /// What holds at every step of a game with this content: every counter is within its bounds.
    pub(crate) fn check_bounds(&self, pack: &Pack) -> Result<(), Flaw> {
        let check = |holder: Thing, counter: CounterId| {
            let (value, defined) = (self.stored(holder, counter), &pack.counters[counter]);
            // Health follows a modifier of MAXHEALTH only between statements.
            let is_capped = counter == CounterId::HEALTH && !pack.modifies_max_health;
            let most = if is_capped { self.stored(holder, CounterId::MAX_HEALTH) } else { value };
            let what = format_args!("{} of {holder:?} is {value}, out of its bounds", defined.about.id());
            ensure(defined.bound(value).min(most) == value, format_args!("Entities"), what)
        };
        for (id, entity) in self.entities() {
            let counters = pack.never_zero.iter().copied().filter(|_| !entity.is_table());
            let counters = counters.chain(entity.counters()).map(|(counter, _)| counter);
            counters.chain([CounterId::HEALTH]).try_for_each(|counter| check(id.into(), counter))?;
        }
        self.cards().try_for_each(|(id, card)| card.counters().try_for_each(|(counter, _)| check(id.into(), counter)))
    }

    /// What holds between actions: the game has not started, is over, or waits for a player.
    pub(crate) fn check_at_rest(&self) -> Result<(), Flaw> {
        let taker = self.turn.entity.map(|entity| &self[entity]);
        match (self.outcome, self.turn.round) {
            (Some(Outcome::Won(side)), _) => {
                let exists = self.entities.iter().any(|entity| entity.side == side);
                ensure(exists, format_args!("Outcome"), format_args!("there is no side {side}"))
            }
            (Some(Outcome::Draw | Outcome::Defeat), _) => Ok(()),
            (None, round) if self.is_between_fights() => {
                ensure(round == 0, format_args!("Round"), format_args!("there is no round between fights"))
            }
            (None, 0) => {
                ensure(taker.is_none(), format_args!("Turn"), format_args!("it is nobody's turn before round 1"))
            }
            (None, _) => {
                let waits = taker.is_some_and(|entity| entity.is_player() && entity.is_alive());
                ensure(waits, format_args!("Turn"), format_args!("between actions, it is the turn of a living player"))
            }
        }
    }
}
