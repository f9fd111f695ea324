//! An entity's zones, in a few words each.

use cardscript::{CardId, EntityId, ZoneId};

use crate::cli::play::piles;
use crate::cli::play::words::{self, Shown, unbroken};

/// How many cards or piles are named in a zone that might have many.
const FEW: usize = 6;
/// How many piles are named where there is no room for all.
const LOWEST: usize = 3;

/// Those that are worth a word. Unless it is `roomy`, it names fewer cards.
pub(super) fn of(game: Shown<'_>, holder: EntityId, roomy: bool) -> Vec<String> {
    let zones = game.content().all::<ZoneId>().into_iter();
    let own: Vec<_> = game.state().zones(holder).collect();
    let zones = zones.filter(|&zone| Some(holder) != game.viewer || zone != ZoneId::HAND).filter_map(|zone| {
        let cards = own.iter().find(|it| it.0 == zone).map_or(&[][..], |it| it.1);
        let (name, is_shared) = (game.text().narrator().name(zone), game.content().is_shared_zone(zone));
        let is_open = cards.iter().all(|&card| game.sees(card));
        // The built-in zones but `play` only ever keep cards for later.
        let is_laid_out = zone > ZoneId::PLAY
            && game.state().table().is_some()
            && (roomy || is_shared || Some(holder) == game.viewer);
        let listed = match cards.len() {
            _ if game.content().is_stacked(zone) && is_open => stacked(game, holder, zone, cards, roomy)?,
            0 => return None,
            count if zone == ZoneId::PLAY || is_open && is_laid_out && count <= FEW => {
                spread(game, holder, zone, cards)
            }
            count => return Some(format!("{name}\u{a0}{count}")),
        };
        Some(format!("{name}:\u{a0}{listed}"))
    });
    zones.collect()
}

fn spread(game: Shown<'_>, holder: EntityId, zone: ZoneId, cards: &[CardId]) -> String {
    let name = |&card: &CardId| match game.state()[card].owner() {
        _ if !game.sees(card) => "?".to_owned(),
        // A trick knows who played what.
        owner if owner != holder && game.content().is_shared_zone(zone) => {
            game.say("uses-with", &[("what", &words::card(game, card)), ("card", &words::entity(game, owner))])
        }
        _ => words::card(game, card),
    };
    let names: Vec<_> = cards.iter().map(name).collect();
    let runs = names.chunk_by(|one, other| one == other && one != "?");
    runs.map(|run| unbroken(&words::times(run[0].clone(), run.len()))).collect::<Vec<_>>().join(", ")
}

fn stacked(game: Shown<'_>, holder: EntityId, zone: ZoneId, cards: &[CardId], roomy: bool) -> Option<String> {
    let left = piles::stacks(game, zone, cards).into_iter().map(|(card, count)| (game.state()[card].kind(), count));
    let mut piles: Vec<_> = left.chain(piles::emptied(game, holder, zone).into_iter().map(|kind| (kind, 0))).collect();
    let list = |piles: &[_]| {
        let pile = |&(kind, count): &(cardscript::CardKind, usize)| unbroken(&format!("{} ×{count}", game.name(kind)));
        piles.iter().map(pile).collect::<Vec<_>>().join(", ")
    };
    if roomy || piles.len() <= FEW {
        return (!piles.is_empty()).then(|| list(&piles));
    }
    piles.sort_by_key(|(_, count)| *count);
    Some(game.say("piles", &[("n", &piles.len().to_string()), ("what", &list(&piles[..LOWEST]))]))
}
