//! Who can still tell where the cards lie that a DELAY keeps. To the others, it keeps what a secret gave.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Ledger;
use crate::engine::model::Pack;
use crate::engine::state::{Audience, CardId, Cause, Delay, Pile, Spot, Thing};

impl Ledger {
    /// Who knows what a new DELAY keeps. Whoever has picked a hidden card was not told where it lies.
    pub fn who_tracks(&self, pack: &Pack, delay: &Delay) -> Audience {
        match self.secrets.course.values {
            Audience::Everyone => Audience::Everyone,
            picker => delay.other_cards().fold(picker, |known_to, card| known_to.and(self.audience(pack, card))),
        }
    }

    /// Comes before a move, which shifts the other cards of both piles too.
    #[cold]
    pub(super) fn track_move(&mut self, pack: &Pack, cause: &Cause, card: CardId, spots: [Spot; 2]) {
        let is_told = self.selects_by_place(pack, cause) && !self.secrets.is_at_random;
        for pile in spots.map(|spot| self.pile_at(spot)).into_iter().flatten() {
            self.lose_track_in(pile, Some(card), self.who_can_place(pack, pile, is_told));
        }
    }

    /// Only those know where the cards of a pile lie now, with one that `comes` to it.
    #[cold]
    pub(super) fn lose_track_in(&mut self, pile: Pile, comes: Option<CardId>, known_to: Audience) {
        if known_to == Audience::Everyone {
            return;
        }
        let delays = &self.state.delays;
        self.work += delays.iter().map(|delay| delay.size()).sum::<usize>() as i64 / 16;
        let is_lost = |card| Some(card) == comes || self.pile_of(card) == Some(pile);
        let lost: Vec<_> = delays.iter().filter(|it| it.other_cards().any(is_lost)).map(|it| it.age).collect();
        for age in lost {
            let mut unseen = self.unseen_delay(age).unwrap_or_default();
            unseen.course.values = unseen.course.values.and(known_to);
            self.note_delay(age, unseen);
        }
    }

    /// In a copy, cards have been replaced by others. A DELAY keeps its own card, and the rest by where they lie.
    pub(super) fn keep_by_place(&mut self, replaced: &BTreeMap<CardId, CardId>) {
        for delay in self.state.delays.iter_mut().filter(|it| it.other_cards().any(|it| replaced.contains_key(&it))) {
            let Delay { selection, groups, this, .. } = Arc::make_mut(delay);
            for kept in selection.iter_mut().chain(groups).flatten() {
                if let Some(&card) = kept.card().filter(|&it| Some(it) != *this).and_then(|it| replaced.get(&it)) {
                    *kept = Thing::Card(card);
                }
            }
        }
    }
}
