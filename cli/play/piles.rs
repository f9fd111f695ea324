//! The cards of a zone, gathered as they are shown.

use std::collections::{BTreeMap, BTreeSet};

use cardscript::content::Visible;
use cardscript::state::Fact;
use cardscript::{CardId, CardKind, CounterId, EntityId, Game, Price, Use, ZoneId};

use super::session::Session;
use super::words::{self, Shown};

pub(super) type Cost = Vec<(CounterId, Price)>;
pub(super) type PriceList = BTreeMap<(ZoneId, CardKind), Cost>;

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
    cards.all(|card| has_a_suit(game, card) && game.state()[card].zone() == Some(ZoneId::HAND))
}

/// Whether it is seen to have a named value. Such a card is known by its name, and needs no text beside it.
pub(super) fn has_a_suit(game: Shown<'_>, card: CardId) -> bool {
    game.sees(card) && game.state()[card].counters().any(|(counter, _)| !game.content().values(counter).is_empty())
}

/// Those of one ability and one holder, which differ only in their card.
pub(super) fn by_ability(uses: &[Use]) -> impl Iterator<Item = &[Use]> {
    uses.chunk_by(|one, other| (one.ability, one.holder) == (other.ability, other.holder))
}

/// What an ability costs whichever card it is used on, and what it costs besides for each.
pub(super) fn prices(game: &Game, uses: &[Use]) -> (Cost, Vec<Cost>) {
    let mut costs: Vec<_> = uses.iter().map(|&it| game.ability_cost(it)).collect();
    let mut common = costs.first().filter(|_| costs.len() > 1).cloned().unwrap_or_default();
    common.retain(|price| costs.iter().all(|cost| cost.contains(price)));
    costs.iter_mut().for_each(|cost| cost.retain(|price| !common.contains(price)));
    (common, costs)
}

pub(super) fn dearness(cost: &Cost) -> i64 {
    cost.iter().map(|it| if let Price::Amount(amount) = it.1 { i64::from(amount) } else { 0 }).sum()
}

/// Each pile's price in the viewer's latest turn, or in its first for a pile that has run out since.
pub(super) fn price_list(session: &Session) -> PriceList {
    let turns = [session.own_turns().next(), session.own_turns().next_back()];
    turns.into_iter().flatten().flat_map(prices_now).collect()
}

/// By the current player's first ability that is offered for the pile.
fn prices_now(game: &Game) -> PriceList {
    let (mut list, abilities) = (BTreeMap::new(), game.abilities());
    for uses in by_ability(&abilities) {
        for (what, price) in uses.iter().zip(prices(game, uses).1) {
            let is_known = game.player().is_some_and(|player| game.knows_ability(player, *what));
            if let Some(card) = what.card.filter(|_| is_known).map(|card| &game.state()[card])
                && let Some(zone) = card.zone()
            {
                list.entry((zone, card.kind())).or_insert(price);
            }
        }
    }
    list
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
