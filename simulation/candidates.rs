//! The cards that a ranking measures, each with the version of the encounter that differs by it.

use std::collections::BTreeMap;

use cardscript::content::TagId;
use cardscript::{CardId, CardKind, CardSetup, Game, PlayError, Position, ZoneId};

use super::matchup::Matchup;
use super::plan::{Error, Plan, named};

/// Each is a copy of the game, and at least a first batch to play.
const MOST_CARDS: usize = 2000;

#[derive(Debug)]
pub(super) struct Candidates {
    /// The zones that the cards leave or join.
    pub zones: Vec<ZoneId>,
    pub cards: Vec<Candidate>,
}

#[derive(Debug)]
pub(super) struct Candidate {
    pub kind: CardKind,
    /// Whether its version has more of it than the encounter, and not none.
    pub is_added: bool,
    /// Whether it leaves or joins only the table's zones.
    pub is_shared: bool,
    /// Or else why there can be none.
    pub version: Result<Matchup, String>,
}

/// The cards that side 1 and the table start with, by zone.
type Held = BTreeMap<ZoneId, Vec<CardId>>;

impl Candidates {
    pub fn of(plan: &Plan, base: &Matchup) -> Result<Self, Error> {
        let (content, state) = (base.start.content(), base.start.state());
        let mut held = Held::new();
        for (id, card) in state.cards().filter(|(_, card)| state[card.owner()].side() <= 1) {
            card.zone().into_iter().for_each(|zone| held.entry(zone).or_default().push(id));
        }
        let is_market = |zone: ZoneId| content.is_shared_zone(zone) && content.is_stacked(zone);
        let mut zones = plan.rank_in.iter().map(|id| named(content, "zone", id)).collect::<Result<Vec<_>, _>>()?;
        if zones.is_empty() {
            let has_market = held.keys().any(|&zone| is_market(zone));
            zones.extend(held.keys().filter(|&&zone| !has_market || is_market(zone)));
            zones.sort_by_key(|&zone| (zone != ZoneId::DECK, content.is_shared_zone(zone)));
        }
        let kinds_in = |zone: ZoneId| held.get(&zone).into_iter().flatten().map(|&card| state[card].kind());
        let mut kinds: Vec<_> = zones.iter().flat_map(|&zone| kinds_in(zone)).collect();
        if let Some(id) = &plan.rank_adding {
            let tag: TagId = named(content, "tag", id)?;
            let has_tag = |kind: CardKind| content.about(kind).tags().contains(&tag);
            kinds = content.all().into_iter().filter(|&kind| has_tag(kind)).collect();
            // They go where such cards are.
            let zone = zones.iter().find(|&&zone| kinds_in(zone).any(has_tag)).or(zones.first());
            zones = vec![zone.copied().unwrap_or(ZoneId::DECK)];
        }
        kinds.sort();
        kinds.dedup();
        check(plan, base, &zones, kinds.len())?;

        let cards = kinds.into_iter().map(|kind| {
            let has_it = |zone: ZoneId| kinds_in(zone).any(|it| it == kind);
            // A market that has the pile already shows what it adds by doing without.
            let is_added = plan.rank_adding.is_some() && !(is_market(zones[0]) && has_it(zones[0]));
            let is_shared = zones.iter().all(|&zone| content.is_shared_zone(zone) || !is_added && !has_it(zone));
            let mut version = base.clone();
            let made = match is_added {
                true if is_market(zones[0]) => add(&mut version.start, zones[0], kind, usual_pile(kinds_in(zones[0]))),
                true => add(&mut version.start, zones[0], kind, 1),
                false => remove(&mut version.start, &held, &zones, kind),
            };
            let version = made.map(|()| version).map_err(|error| format!("the game cannot be set up: {error}"));
            Candidate { kind, is_added, is_shared, version }
        });
        Ok(Self { cards: cards.collect(), zones })
    }
}

fn check(plan: &Plan, base: &Matchup, zones: &[ZoneId], cards: usize) -> Result<(), Error> {
    let is_own = |&zone: &ZoneId| !base.start.content().is_shared_zone(zone);
    Err(Error::Setup(match &plan.rank_adding {
        Some(tag) if cards == 0 => format!("no card has the tag `{tag}`"),
        None if cards == 0 => {
            let there = if plan.rank_in.is_empty() { "" } else { " in those zones" };
            format!("there is no card to rank: neither side 1 nor the table starts with one{there}")
        }
        _ if cards > MOST_CARDS => format!("a ranking has at most {MOST_CARDS} cards, and this would have {cards}"),
        _ if base.followed_bot().is_some() && zones.iter().any(is_own) => {
            "side 1's cards stay where they are while the bots move on: rank them without --rotate".to_owned()
        }
        _ => return Ok(()),
    }))
}

/// The size that most of a market's piles have.
fn usual_pile(cards: impl Iterator<Item = CardKind>) -> usize {
    let (mut piles, mut sizes) = (BTreeMap::<_, usize>::new(), BTreeMap::<_, usize>::new());
    cards.for_each(|kind| *piles.entry(kind).or_default() += 1);
    piles.into_values().for_each(|size| *sizes.entry(size).or_default() += 1);
    sizes.into_iter().max_by_key(|&(_, piles)| piles).map_or(1, |(size, _)| size)
}

fn add(game: &mut Game, zone: ZoneId, kind: CardKind, copies: usize) -> Result<(), PlayError> {
    let side = u32::from(!game.content().is_shared_zone(zone));
    let (owner, _) = game.state().entities().find(|(_, it)| it.side() == side).ok_or(PlayError::Foreign("side"))?;
    let card = CardSetup::new(game.content(), kind)?;
    game.edit(|edit| {
        (0..copies).try_for_each(|_| {
            let added = edit.add_card(owner, zone, &card)?;
            // Only a move heeds the zone's limit.
            edit.move_card(added, owner, zone, Position::Bottom)?;
            let fits = edit.state()[added].zone() == Some(zone);
            if fits { Ok(()) } else { Err(PlayError::Invalid("that zone is full".to_owned())) }
        })
    })
}

fn remove(game: &mut Game, held: &Held, zones: &[ZoneId], kind: CardKind) -> Result<(), PlayError> {
    let content = game.content().clone();
    game.edit(|edit| {
        for (&zone, cards) in held.iter().filter(|(zone, _)| zones.contains(zone)) {
            if content.is_shared_zone(zone) {
                edit.remove_pile(zone, kind)?;
            } else {
                let copies: Vec<_> = cards.iter().filter(|&&card| edit.state()[card].kind() == kind).collect();
                copies.into_iter().try_for_each(|&card| edit.remove_card(card))?;
            }
        }
        Ok(())
    })
}
