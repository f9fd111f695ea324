//! Which of the hidden cards a player takes a card for, when it sees one.
//!
//! Nobody can tell which card of a pool was changed unseen, or which of those in sight has just turned up. So that is
//! chosen by what the card looks like now, and never by its number.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Ledger;
use crate::engine::model::Pack;
use crate::engine::state::{Audience, CardId, EntityId, Look, Pile, Sighting, Unseen};

impl Ledger {
    /// Comes before those see a card. If it was made or changed unseen, it trades what it is taken for with the
    /// hidden card that they would take it to be. To anyone else, the pool holds the same as before.
    pub(super) fn come_to_light(&mut self, pack: &Pack, card: CardId, to: Audience) {
        let is_news = |it: &&Unseen| !it.seen_by.covers(to) && self.state[card].zone().is_some();
        let Some(own) = self.unseen(card).filter(is_news).cloned() else { return };
        let real = Look::of(&self.state[card]);
        if own.look == real {
            return;
        }
        let sightings = self.memory.iter().flat_map(|it| &it.sightings).filter(|_| self.secrets.is_showing);
        let theirs = sightings.filter(|((_, player), _)| to.includes(&self.state, *player)).flat_map(|it| it.1.iter());
        let held_up = theirs.filter(|it| it.is_held_up).map(|it| it.card).collect();
        let (other, _) = self.likeliest(pack, card, &real, to, &held_up);
        if other == card {
            return;
        }
        let (look, seen_by) = match self.unseen(other) {
            Some(unseen) => (unseen.look.clone(), unseen.seen_by),
            None => (Look::of(&self.state[other]), self.audience(pack, other)),
        };
        // Anyone else who knew what the other is still does.
        let is_known = !seen_by.covers(to) && (seen_by != Audience::Nobody || self.unseen(other).is_some());
        let seen_by = if is_known { seen_by } else { own.seen_by };
        let others = Unseen { owner: self.pool_of(pack, other), look: own.look.clone(), seen_by };
        self.remember(|memory| {
            memory.cards.set(card, Some(Unseen { look, ..own }));
            memory.cards.set(other, Some(others));
        });
    }

    /// Those see a card that stays hidden, and will remember that its owner has it.
    pub fn show_in_place(&mut self, pack: &Pack, card: CardId, to: Audience) {
        self.come_to_light(pack, card, to);
        self.show(card, to);
    }

    /// In a viewer's copy, makes the same trade for each hidden card whose look it knows, so that the rest are taken
    /// for what is then left over.
    pub(super) fn account_for(&mut self, pack: &Pack, viewer: EntityId, known: Vec<(CardId, Arc<Look>)>) {
        let to = Audience::Only(self.state.keeper(viewer));
        let (fitting, mut open): (Vec<_>, _) =
            known.into_iter().partition(|(card, look)| self.taken_for(*card, to) == **look);
        let mut settled: BTreeSet<_> = fitting.into_iter().map(|(card, _)| card).collect();
        open.sort_by(|(_, one), (_, next)| unlikeness(pack, one, one).cmp(&unlikeness(pack, next, next)));
        for must_fit in [true, false] {
            open.retain(|&(card, ref real)| {
                let (other, look) = self.likeliest(pack, card, real, to, &settled);
                if must_fit && look != **real {
                    return true;
                }
                let (owner, look) = (self.pool_of(pack, other), self.taken_for(card, to));
                self.remember(|it| it.cards.set(other, Some(Unseen { owner, look, seen_by: Audience::Nobody })));
                settled.insert(card);
                false
            });
        }
    }

    pub(super) fn glimpse(&mut self, card: CardId, (holder, zone): Pile) -> Glimpse {
        let pile: Vec<_> = self.state.piles.get(holder, zone).iter().copied().take(Sighting::MOST + 1).collect();
        self.work += pile.len() as i64 / 16;
        Glimpse { card, look: Look::of(&self.state[card]), pile }
    }

    fn taken_for(&self, card: CardId, by: Audience) -> Look {
        let unseen = self.unseen(card).filter(|it| !it.seen_by.covers(by));
        unseen.map_or_else(|| Look::of(&self.state[card]), |it| it.look.clone())
    }

    /// Of a card and the others of its pool that are hidden from those, the one whose look it most likely had.
    fn likeliest(
        &mut self,
        pack: &Pack,
        card: CardId,
        real: &Look,
        to: Audience,
        but_for: &BTreeSet<CardId>,
    ) -> (CardId, Look) {
        const MOST_LOOKED_AT: usize = 1024;
        let pool = self.pool_of(pack, card);
        let mixed = self.memory.iter().filter(|it| it.pools.contains_key(&pool)).flat_map(|it| it.pools.keys());
        let pools = [pool].into_iter().chain(mixed.copied().filter(|&it| it != pool));
        let cards = pools.flat_map(|pool| self.state.zones(pool)).flat_map(|(_, cards)| cards).take(MOST_LOOKED_AT);
        let is_hidden = |other: &CardId| !self.audience(pack, *other).covers(to) && !but_for.contains(other);
        let cards = [card].into_iter().chain(cards.copied().filter(is_hidden));
        let mut looks: Vec<_> = cards.map(|card| (card, self.taken_for(card, to))).collect();
        self.work += (looks.len() + but_for.len()) as i64 / 8;
        // One in a hand will not do for its owner, who may be among them.
        let best = (0..looks.len()).min_by_key(|&at| {
            let (other, look) = &looks[at];
            (unlikeness(pack, look, real), *other != card && self.audience(pack, *other) != Audience::Nobody)
        });
        looks.swap_remove(best.unwrap_or(0))
    }
}

/// A card that has turned up, from a place that the player does not know.
pub(super) struct Glimpse {
    card: CardId,
    pub look: Look,
    /// Enough of its pile that one is not in sight, if any is not.
    pile: Vec<CardId>,
}

impl Glimpse {
    /// Ends the sighting of one like it, or of the most like it if the player has the whole pile in sight. If that was
    /// another's, its own sighting passes to that card.
    pub fn recognise(&self, pack: &Pack, own: &mut Vec<Sighting>, may_be_it: impl Fn(&Sighting) -> bool) {
        let Self { card, ref look, ref pile } = *self;
        let is_whole = own.len() >= pile.len();
        let is_like = |it: &Sighting| !it.is_placed && (it.look.kind() == look.kind() || is_whole);
        let like = (0..own.len()).filter(|&at| may_be_it(&own[at]) && is_like(&own[at]));
        let like = like.min_by_key(|&at| (unlikeness(pack, &own[at].look, look), own[at].card != card));
        let freed = like.map(|at| own.remove(at).card);
        let Some(at) = own.iter().position(|it| it.card == card) else { return };
        let spare = || {
            let sighted: BTreeSet<_> = own.iter().map(|it| it.card).collect();
            pile.iter().copied().find(|other| !sighted.contains(other))
        };
        match freed.or_else(spare) {
            Some(other) => own[at].card = other,
            None => drop(own.remove(at)),
        }
    }
}

/// Orders looks from the one that a card most likely had, by nothing but what they show.
fn unlikeness<'a>(pack: &Pack, look: &'a Look, real: &Look) -> impl Ord + use<'a> {
    let now = real.kind().unwrap_or(pack.cards.stand_in());
    let (rank, counters, tags) = match look {
        Look::Known { kind, counters, .. } => {
            let fits = [look == real, *kind == now, false, pack.cards[*kind].upgrade == Some(now)];
            (fits.iter().position(|&it| it), &counters[..], &[][..])
        }
        Look::Tagged(tags) => {
            (tags.iter().all(|it| pack.cards[now].about.tags.contains(it)).then_some(2), &[][..], &tags[..])
        }
    };
    (rank.unwrap_or(usize::MAX), look.kind(), counters, tags)
}
