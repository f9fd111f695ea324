//! An entity's zones: counted, or with their cards or piles named.

use std::collections::{BTreeMap, BTreeSet};

use cardscript::{CardId, CardKind, EntityId, Price, ZoneId};
use ratatui::text::{Line, Span};

use super::entities::{Density, Table};
use super::text::{columns, fit, flow, solid};
use crate::cli::play::piles;
use crate::cli::play::words::{self, FAINT, RESOURCE, Shown};

/// How many cards or piles are named in a zone that might have many.
const FEW: usize = 6;
/// How many piles are named where there is no room for all.
const LOWEST: usize = 3;
const INDENT: usize = 4;

#[derive(Default)]
pub(super) struct Zones {
    /// Those that take a few words each.
    pub counted: Vec<Line<'static>>,
    /// The lines of the rest.
    pub listed: Vec<Line<'static>>,
}

impl Table<'_> {
    pub fn zones(&self, holder: EntityId, room: usize, density: Density) -> Zones {
        let (game, mut zones) = (self.game, Zones::default());
        let (own, is_viewer): (Vec<_>, _) = (game.state().zones(holder).collect(), holder == self.viewer);
        for zone in game.content().all::<ZoneId>() {
            let cards = own.iter().find(|it| it.0 == zone).map_or(&[][..], |it| it.1);
            let (name, is_open) = (words::zone(game, zone), cards.iter().all(|&card| game.sees(card)));
            // The built-in zones but `play` only ever keep cards for later.
            let is_laid_out = zone > ZoneId::PLAY && game.state().table().is_some() && is_open && cards.len() <= FEW;
            let has_room = match cards.first() {
                _ if density == Density::Roomy || game.content().is_shared_zone(zone) => true,
                Some(&card) => is_viewer && !piles::has_a_suit(game, card),
                None => false,
            };
            let is_own_hand = is_viewer && zone == ZoneId::HAND;
            if game.content().is_stacked(zone) && is_open {
                zones.listed.extend(self.piles(holder, zone, cards, room, density));
            } else if cards.is_empty() || is_own_hand && !self.lists_hand {
            } else if is_laid_out && is_a_trick(game, holder, zone, cards) {
                zones.listed.extend(trick(game, zone, cards));
            } else if zone == ZoneId::PLAY || is_own_hand || is_laid_out && has_room {
                match spread(game, zone, cards) {
                    cards if density < Density::Short => zones.listed.extend(flow(cards, ", ", room, INDENT)),
                    cards => {
                        zones.counted.push(cards.iter().map(solid).collect::<Vec<_>>().join(&Span::raw(", ")).into())
                    }
                }
            } else {
                let sums = if is_open { sums(game, cards) } else { String::new() };
                zones.counted.push(Span::styled(format!("{name} {}{sums}", cards.len()), FAINT).into());
            }
        }
        zones
    }

    /// In a grid, each with its price and its count. Without room for that, only the lowest.
    fn piles(
        &self,
        holder: EntityId,
        zone: ZoneId,
        cards: &[CardId],
        room: usize,
        density: Density,
    ) -> Vec<Line<'static>> {
        let (game, name) = (self.game, words::zone(self.game, zone));
        let left = piles::stacks(game, zone, cards).into_iter().map(|(card, count)| (game.state()[card].kind(), count));
        let mut piles: Vec<_> = left.chain(piles::emptied(game, holder, zone).into_iter().map(|it| (it, 0))).collect();
        let price = |kind| self.prices.get(&(zone, kind)).cloned().unwrap_or_default();
        let pile = |&(kind, count): &(CardKind, usize)| format!("{} ×{count}", game.name(kind));
        piles.sort_by_cached_key(|&(kind, _)| (piles::dearness(&price(kind)), kind));
        if piles.is_empty() {
            return Vec::new();
        } else if density == Density::Tight && piles.len() > FEW {
            let text = game.say("so-many-piles", &[("n", &piles.len().to_string())]);
            return flow([words::about(game, &name, &text).into()], "", room, INDENT);
        } else if density == Density::Short && piles.len() > FEW {
            piles.sort_by_key(|(_, count)| *count);
            let lowest = piles[..LOWEST].iter().map(|it| words::unbroken(&pile(it))).collect::<Vec<_>>().join(", ");
            let text = game.say("piles", &[("n", &piles.len().to_string()), ("what", &lowest)]);
            return flow([words::about(game, &name, &text).into()], "", room, INDENT);
        }
        // Prices that are all in one resource name it once.
        let resources: Vec<_> = piles.iter().flat_map(|it| price(it.0)).map(|(resource, _)| resource).collect();
        let only = resources.first().filter(|&first| resources.iter().all(|it| it == first));
        let price = |kind| match (only, &price(kind)[..]) {
            (Some(_), [(_, Price::Amount(amount))]) => amount.to_string(),
            (_, price) => words::cost(game, price.to_vec()),
        };
        let cells: Vec<_> =
            piles.iter().map(|&(kind, count)| [price(kind), game.name(kind), format!("×{count}")]).collect();
        let [prices, names, counts] = [0, 1, 2].map(|at| cells.iter().map(|it| columns(&it[at])).max().unwrap_or(0));
        let cell = |([price, name, count], &(_, left)): (&[String; 3], &(_, usize))| {
            let price = format!("{}{price}{}", " ".repeat(prices - columns(price)), if prices > 0 { " " } else { "" });
            let spans = [Span::styled(price, RESOURCE)].into_iter().chain(fit(name.as_str(), names + 1));
            let line: Line<'_> = spans.chain(fit(Span::styled(count, FAINT), counts)).collect();
            if left == 0 { line.style(FAINT) } else { line }
        };
        let title = only
            .map_or(name.clone(), |&it| game.say("priced-in", &[("zone", &name), ("what", &words::label(game, it))]));
        [flow([title.into()], "", room, INDENT), flow(cells.iter().zip(&piles).map(cell), "  ", room, INDENT)].concat()
    }
}

/// What cards with suits add up to, such as the penalty in the tricks that were taken.
fn sums(game: Shown<'_>, cards: &[CardId]) -> String {
    let mut sums = BTreeMap::new();
    for &card in cards.iter().filter(|&&card| piles::has_a_suit(game, card)) {
        for (counter, value) in game.state()[card].counters() {
            if game.content().values(counter).is_empty() && game.sees_counter(card, counter) {
                sums.entry(counter).and_modify(|sum: &mut i32| *sum = sum.saturating_add(value)).or_insert(value);
            }
        }
    }
    let sums: Vec<_> = sums.into_iter().map(|(counter, sum)| words::amount(game, counter, sum)).collect();
    if sums.is_empty() { String::new() } else { format!(" ({})", sums.join(", ")) }
}

/// Whether it is a shared zone into which players have put a card each.
fn is_a_trick(game: Shown<'_>, holder: EntityId, zone: ZoneId, cards: &[CardId]) -> bool {
    let players: BTreeSet<_> = cards.iter().map(|&card| game.state()[card].owner()).collect();
    game.content().is_shared_zone(zone) && players.len() == cards.len() && !players.contains(&holder)
}

/// A line for each card, with who has played it.
fn trick(game: Shown<'_>, zone: ZoneId, cards: &[CardId]) -> Vec<Line<'static>> {
    let title = words::about(game, &words::zone(game, zone), "");
    let player = |card: CardId| words::entity(game, game.state()[card].owner());
    let players = cards.iter().map(|&card| columns(&player(card))).max().unwrap_or(0);
    let line = |(place, &card): (usize, &CardId)| {
        let lead = fit(if place == 0 { title.as_str() } else { "" }, columns(&title));
        let spans = [" ".repeat(INDENT).into()].into_iter().chain(lead).chain(fit(player(card), players + 2));
        spans.chain([Span::styled(words::card(game, card), words::tint(game, card))]).collect()
    };
    cards.iter().enumerate().map(line).collect()
}

/// The cards, of which there is one at least, with the zone's name before the first.
fn spread(game: Shown<'_>, zone: ZoneId, cards: &[CardId]) -> Vec<Line<'static>> {
    let name = |card| if game.sees(card) { words::card(game, card) } else { "?".to_owned() };
    let mut cards = cards.to_vec();
    if piles::is_sorted(game, cards.iter().copied()) {
        cards.sort_by_key(|&card| game.state()[card].kind());
    }
    let names: Vec<_> = cards.iter().map(|&card| (name(card), words::tint(game, card))).collect();
    let runs = names.chunk_by(|one, other| one == other && one.0 != "?");
    let mut runs: Vec<_> =
        runs.map(|run| Line::from(Span::styled(words::times(run[0].0.clone(), run.len()), run[0].1))).collect();
    runs[0].spans.insert(0, Span::styled(words::about(game, &words::zone(game, zone), ""), FAINT));
    runs
}
