//! The cards of a zone, gathered as they are shown.

use std::collections::BTreeSet;

use cardscript::content::Visible;
use cardscript::state::Fact;
use cardscript::{CardId, CardKind, EntityId, ZoneId};

use super::words::{self, Shown};

/// The first of each stack with its count. In a `Stacked` zone that is a pile, and elsewhere like cards in a row.
pub(super) fn stacks(game: Shown<'_>, zone: ZoneId, cards: &[CardId]) -> Vec<(CardId, usize)> {
    if !game.content().is_stacked(zone) {
        let stacks = cards.chunk_by(|&one, &other| game.state().cards_are_alike(one, other));
        return stacks.map(|stack| (stack[0], stack.len())).collect();
    }
    let mut piles = indexmap::IndexMap::new();
    cards.iter().for_each(|&card| piles.entry(game.state()[card].kind()).or_insert((card, 0)).1 += 1);
    piles.into_values().collect()
}

/// Whether these are cards of a hand that people would sort, since each has a named value such as a suit.
pub(super) fn is_sorted(game: Shown<'_>, mut cards: impl Iterator<Item = CardId>) -> bool {
    cards.all(|card| {
        let it = &game.state()[card];
        let has_a_suit = it.counters().any(|(counter, _)| !game.content().values(counter).is_empty());
        has_a_suit && it.zone() == Some(ZoneId::HAND) && game.sees(card)
    })
}

/// The kinds that a shared zone started with, and has run out of.
pub(super) fn emptied(game: Shown<'_>, holder: EntityId, zone: ZoneId) -> Vec<CardKind> {
    let (state, content, cards) = (game.state(), game.content(), game.state().zone(holder, zone));
    let is_open = content.visibility(zone) == Visible::Everyone && cards.iter().all(|&card| game.sees(card));
    if !(state[holder].is_table() && content.is_stacked(zone) && is_open) {
        return Vec::new();
    }
    let left: BTreeSet<_> = cards.iter().map(|&card| state[card].kind()).collect();
    let all = content.all::<CardKind>().into_iter();
    all.filter(|&kind| state.fact(Fact::Stocked { zone, kind }) != 0 && !left.contains(&kind)).collect()
}

/// A card's name, with the size of the pile that it lies on, if it does.
pub(super) fn with_pile(game: Shown<'_>, card: CardId) -> String {
    let (state, it) = (game.state(), &game.state()[card]);
    let zone = it.zone().filter(|&zone| game.content().is_stacked(zone));
    let pile = zone.map_or(&[][..], |zone| state.zone(it.owner(), zone)).iter();
    let count = pile.filter(|&&other| state[other].kind() == it.kind() && game.sees(other)).count();
    words::times(words::card(game, card), count.max(1))
}
