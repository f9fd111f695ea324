//! Deals hidden cards afresh, so that a look ahead cannot tell where they really lie.

use super::{CardId, EntityId, GameState, Generator, Whereabouts};
use crate::engine::base::{Id, ZoneId};
use crate::engine::language::Visible;
use crate::engine::model::Pack;

impl GameState {
    /// Deals the cards that are not known afresh, each among its owner's places that such cards have.
    pub(super) fn deal_afresh(
        &mut self,
        pack: &Pack,
        generator: &mut Generator,
        is_known: impl Fn(&Self, CardId) -> bool,
    ) {
        for owner in (0..self.entities.len()).map(EntityId::at) {
            let places =
                self.zones(owner).flat_map(|(zone, cards)| (0..).zip(cards).map(move |(at, &it)| (zone, at, it)));
            let mut places: Vec<_> = places.filter(|(_, _, card)| !is_known(self, *card)).collect();
            let mut cards: Vec<CardId> = places.iter().map(|(_, _, card)| *card).collect();
            // Sorting forgets where they lay.
            cards.sort_unstable_by_key(|&card| (self[card].kind(), card));
            generator.shuffle(&mut cards);

            // What lies hidden in `play` can only be a card that is played face down, so those places are filled first.
            let needs_face_down = |zone| zone == ZoneId::PLAY && pack.zones[zone].visible == Visible::Everyone;
            places.sort_by_key(|(zone, ..)| !needs_face_down(*zone));
            for index in 0..places.iter().filter(|(zone, ..)| needs_face_down(*zone)).count() {
                let face_down = cards[index..].iter().position(|&card| pack.cards[self[card].kind()].face_down);
                cards[index..=index + face_down.unwrap_or(0)].rotate_right(1);
            }
            for ((zone, depth, _), card) in places.into_iter().zip(cards) {
                self.piles.get_mut(owner, zone)[depth] = card;
                card.in_mut(self).whereabouts = Whereabouts::In(zone);
            }
        }
    }
}
