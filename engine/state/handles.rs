//! The numbers by which players follow the cards that they can see.
//!
//! A card is numbered as it comes into sight: with the next even number if everyone sees it come, and with its owner's
//! next odd one if only that does. So a handle tells only how many arrivals its viewer has seen, and one table serves
//! all viewers.

use std::collections::{BTreeMap, BTreeSet};

use super::{Audience, CardId, Change, ChangeKind, EntityId, GameState, Whereabouts};
use crate::engine::base::{CardKind, IntoMap};
use crate::engine::model::Pack;

/// How many earlier handles are kept, at least, for undo to give back.
const MOST_FORMER: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Handles {
    /// Those of the cards that anyone sees.
    pub held: BTreeMap<CardId, Held>,
    /// How many have been given out before each owner alone, and before everyone.
    pub counts: BTreeMap<Option<EntityId>, u32>,
    /// What each change has replaced, the latest last.
    former: Vec<(CardId, Held)>,
    /// The same for the latest step, by the change's place in the journal.
    trail: BTreeMap<(CardId, usize), Held>,
}

/// One card's handles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Held {
    /// While everyone sees it.
    pub open: Option<u32>,
    /// That of the one who has had it in sight for longer.
    pub own: Option<(EntityId, u32)>,
}

/// A change that brings a card into somebody's sight, or takes it out.
struct Crossing {
    at: usize,
    card: CardId,
    before: Audience,
    after: Audience,
}

impl Held {
    fn of(self, keeper: Option<EntityId>) -> Option<u32> {
        self.own.filter(|(owner, _)| Some(*owner) == keeper).map(|(_, handle)| handle).or(self.open)
    }

    fn audience(self) -> Audience {
        match self {
            Self { open: Some(_), .. } => Audience::Everyone,
            Self { own: Some((owner, _)), .. } => Audience::Only(owner),
            Self { .. } => Audience::Nobody,
        }
    }

    /// Which count gives it a number, if it needs one to be seen by those.
    fn lacks(self, audience: Audience) -> Option<Option<EntityId>> {
        let keeper = match audience {
            Audience::Everyone => None,
            Audience::Only(owner) => Some(owner),
            Audience::Nobody => return None,
        };
        self.of(keeper).is_none().then_some(keeper)
    }
}

impl Handles {
    /// None at all, unless each has been given out, no viewer has one twice, and there are many more to give.
    pub fn new(held: BTreeMap<CardId, Held>, counts: BTreeMap<Option<EntityId>, u32>) -> Self {
        let mut seen = BTreeSet::new();
        let open = held.values().filter_map(|it| Some((None, it.open?)));
        let own = held.values().filter_map(|it| it.own).map(|(owner, handle)| (Some(owner), handle));
        let are_sound = open.chain(own).all(|(owner, handle)| {
            let of = owner.filter(|_| handle % 2 == 1);
            let count = counts.get(&of).copied().unwrap_or(0);
            handle % 2 == u32::from(of.is_some())
                && (1..=count).contains(&handle.div_ceil(2))
                && seen.insert((of, handle))
        });
        let has_room = counts.values().all(|&count| count < u32::MAX / 4);
        if are_sound && has_room { Self { held, counts, ..Self::default() } } else { Self::default() }
    }

    /// A card's handle for the entities that use the zones of `keeper`, just before that change of the latest step.
    pub fn of(&self, card: CardId, keeper: Option<EntityId>, at: usize) -> Option<u32> {
        let then = self.trail.range((card, at)..=(card, usize::MAX)).next().map(|(_, held)| held);
        then.or_else(|| self.held.get(&card))?.of(keeper)
    }

    /// Follows the changes that have led to a state, of which the first has that place in the journal.
    pub fn follow(&mut self, pack: &Pack, state: &GameState, changes: &[Change], first: usize) {
        self.trail.clear();
        let starts_action = first == 0 && changes.first().is_some_and(|change| !change.undoes);
        if starts_action && self.former.len() > 2 * MOST_FORMER {
            self.former.drain(..self.former.len() - MOST_FORMER);
        }
        for Crossing { at, card, after, .. } in crossings(pack, state, changes).into_iter().rev() {
            let (old, undoes) = (self.get(card), changes[at].undoes);
            self.trail.insert((card, first + at), old);
            if let Some((_, held)) = self.former.pop_if(|it| undoes && it.0 == card && it.1.audience() == after) {
                if let Some(count) = held.lacks(old.audience()).and_then(|it| self.counts.get_mut(&it)) {
                    *count = count.wrapping_sub(1);
                }
                self.set(card, held);
            } else {
                self.former.extend((!undoes).then_some((card, old)));
                self.show(card, after);
            }
        }
    }

    /// Those that a viewer has, without what would tell of the cards of others.
    pub fn known_to(&self, keeper: Option<EntityId>) -> Self {
        let known = |held: &Held| Held { own: held.own.filter(|(owner, _)| Some(*owner) == keeper), ..*held };
        let counts = self.counts.iter().filter(|(of, _)| of.is_none() || **of == keeper);
        Self {
            held: self.held.iter().map(|(&card, held)| (card, known(held))).into_map(),
            counts: counts.map(|(&of, &count)| (of, count)).into_map(),
            ..Self::default()
        }
    }

    /// Keeps those that fit a state, and numbers the other cards in sight by their places. The changes that have led
    /// to that state were not followed, so a card that they took out of sight gets a number only for them.
    pub fn fitted(self, pack: &Pack, state: &GameState, changes: &[Change], first: usize) -> Self {
        let mut fitted = Self { counts: self.counts.clone(), ..Self::default() };

        for (zone, cards) in state.entities().flat_map(|(holder, _)| state.zones(holder)) {
            let mut cards = cards.to_vec();
            // No view tells how the piles of such a zone are mixed.
            if pack.zones[zone].stacked {
                cards.sort_by_key(|&card| state[card].kind());
            }
            for card in cards {
                let audience =
                    listed_for(pack, state, (state[card].kind(), state[card].owner, state[card].whereabouts));
                fitted.set(card, self.get(card));
                fitted.show(card, audience);
            }
        }
        let mut earlier = fitted.clone();
        for Crossing { at, card, before, .. } in crossings(pack, state, changes) {
            earlier.show(card, before);
            fitted.trail.insert((card, first + at), earlier.get(card));
        }
        fitted
    }

    fn get(&self, card: CardId) -> Held {
        self.held.get(&card).copied().unwrap_or_default()
    }

    fn set(&mut self, card: CardId, held: Held) {
        if held == Held::default() {
            self.held.remove(&card);
        } else {
            self.held.insert(card, held);
        }
    }

    /// Just those see the card now. Whoever saw it before keeps its handle.
    fn show(&mut self, card: CardId, audience: Audience) {
        let old = self.get(card);
        let new = old.lacks(audience).map(|of| {
            let count = self.counts.entry(of).or_default();
            *count = count.wrapping_add(1);
            count.wrapping_mul(2).wrapping_sub(of.is_some().into())
        });
        let held = match audience {
            Audience::Everyone => Held { open: new.or(old.open), own: old.own },
            Audience::Only(owner) => Held { open: None, own: new.or(old.of(Some(owner))).map(|it| (owner, it)) },
            Audience::Nobody => Held::default(),
        };
        self.set(card, held);
    }
}

/// Those of the changes that have led to a state, from the last to the first.
fn crossings(pack: &Pack, state: &GameState, changes: &[Change]) -> Vec<Crossing> {
    let (mut then, mut crossings) = (BTreeMap::new(), Vec::new());
    for (at, change) in changes.iter().enumerate().rev() {
        let (ChangeKind::Moved { card, .. } | ChangeKind::Card { card, .. }) = change.kind else { continue };
        let now = || state.card(card).map(|it| (it.kind(), it.owner, it.whereabouts));
        let after = then.get(&card).copied().unwrap_or_else(now);
        let before = if let ChangeKind::Moved { old, .. } = change.kind {
            after.map(|(kind, ..)| (kind, old.owner, old.whereabouts))
        } else if let ChangeKind::Card { owner, old: Some(face), .. } = change.kind {
            Some(after.map_or((face.kind, owner, Whereabouts::Loose), |(_, owner, lies)| (face.kind, owner, lies)))
        } else {
            None
        };
        then.insert(card, before);
        let [before, after] = [before, after].map(|it| it.map_or(Audience::Nobody, |it| listed_for(pack, state, it)));
        crossings.extend((before != after).then_some(Crossing { at, card, before, after }));
    }
    crossings
}

/// Whose views show such a card where it lies.
fn listed_for(pack: &Pack, state: &GameState, (kind, owner, lies): (CardKind, EntityId, Whereabouts)) -> Audience {
    lies.zone().map_or(Audience::Nobody, |zone| {
        let of_pile = state.pile_audience(pack, state.piles.holder(owner, zone), zone);
        Audience::of_card(pack, || kind, owner, lies).and(of_pile)
    })
}
