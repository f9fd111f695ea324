//! The cards of a zone as a view lists them, and where a card is in that list.

use std::collections::BTreeMap;

use super::sight::Sight;
use super::size::{ITEM, of_holder};
use super::{Card, Pile, Place};
use crate::engine::base::{CardKind, ZoneId};
use crate::engine::state::{CardId, EntityId};

/// What a `Stacked` zone shows: each card that lies face down, and then the first of each pile with its count.
pub(super) struct Stacks {
    face_down: usize,
    piles: Vec<(CardKind, CardId, u32)>,
}

impl Stacks {
    /// Where the pile of that kind is listed. A kind of `None` lies face down.
    fn index(&self, kind: Option<CardKind>) -> usize {
        kind.map_or(0, |kind| self.face_down + self.piles.partition_point(|(other, ..)| *other < kind))
    }
}

/// A pile of a `Stacked` zone.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stack {
    holder: EntityId,
    zone: ZoneId,
    kind: Option<CardKind>,
}

impl Sight<'_> {
    pub fn sees_pile(self, holder: EntityId, zone: ZoneId) -> bool {
        self.is_among(self.state.pile_audience(&self.content.pack, holder, zone))
    }

    /// Each card of a hand can be played, so each is listed.
    fn is_stacked(self, holder: EntityId, zone: ZoneId) -> bool {
        self.content.is_stacked(zone) && zone != ZoneId::HAND && self.sees_pile(holder, zone)
    }

    fn kind_seen(self, card: CardId) -> Option<CardKind> {
        self.sees_card(card).then(|| self.state[card].kind())
    }

    fn stacks(self, holder: EntityId, zone: ZoneId) -> Stacks {
        let (mut piles, mut face_down) = (BTreeMap::new(), 0);
        for &card in self.state.zone(holder, zone) {
            match self.kind_seen(card) {
                Some(kind) => piles.entry(kind).or_insert((kind, card, 0)).2 += 1,
                None => face_down += 1,
            }
        }
        Stacks { face_down, piles: piles.into_values().collect() }
    }

    fn first_of(self, &(_, first, count): &(CardKind, CardId, u32)) -> Card {
        Card { count: (count > 1).then_some(count), ..self.shown(first) }
    }

    /// The pile that a card is shown as part of, if it is.
    pub fn stack_of(self, card: CardId) -> Option<Stack> {
        let (holder, zone) = self.pile_of(card).filter(|&(holder, zone)| self.is_stacked(holder, zone))?;
        Some(Stack { holder, zone, kind: self.kind_seen(card) })
    }

    /// Where a pile is listed, and what as, unless it is empty or lies face down.
    pub fn stack(self, Stack { holder, zone, kind }: Stack) -> (Place, Option<Card>) {
        let stacks = self.stacks(holder, zone);
        let first = stacks.piles.iter().find(|(other, ..)| Some(*other) == kind).map(|pile| self.first_of(pile));
        (Place(holder.0, self.id(zone), Some(stacks.index(kind) as u32)), first)
    }

    /// How many cards [`Sight::stack`] goes through.
    pub fn work_of(self, stack: Stack) -> usize {
        self.state.zone(stack.holder, stack.zone).len()
    }

    /// The cards that [`Sight::pile`] shows.
    pub fn listed(self, holder: EntityId, zone: ZoneId) -> Vec<CardId> {
        if self.is_stacked(holder, zone) {
            return self.stacks(holder, zone).piles.into_iter().map(|(_, first, _)| first).collect();
        }
        let cards = self.state.zone(holder, zone).iter().copied();
        if self.sees_pile(holder, zone) { cards.filter(|&card| self.sees_card(card)).collect() } else { Vec::new() }
    }

    /// Roughly what [`Sight::pile`] would take unpainted, without making it.
    pub fn bytes_of_pile(self, holder: EntityId, zone: ZoneId) -> usize {
        let of_card = |card: CardId| {
            let ids = self.counters_seen(card.into()).map(|(counter, _)| self.content.about(counter).id());
            of_holder(ids, self.state[card].own_script().map(|own| &*own.script().text))
        };
        let places = if self.sees_pile(holder, zone) { self.state.zone(holder, zone) } else { &[] };
        let face_down = places.iter().filter(|&&card| !self.sees_card(card)).count();
        ITEM * face_down + self.listed(holder, zone).into_iter().map(of_card).sum::<usize>()
    }

    pub fn pile(self, holder: EntityId, zone: ZoneId) -> Pile {
        let cards = self.state.zone(holder, zone);
        if self.is_stacked(holder, zone) {
            let Stacks { face_down, piles } = self.stacks(holder, zone);
            let firsts = piles.iter().map(|pile| Some(self.first_of(pile)));
            Pile::Open(std::iter::repeat_n(None, face_down).chain(firsts).collect())
        } else if self.sees_pile(holder, zone) {
            Pile::Open(cards.iter().map(|&card| self.card(card)).collect())
        } else {
            Pile::Hidden(cards.len() as u32)
        }
    }

    /// Whose zone a card lies in, and which.
    pub fn pile_of(self, card: CardId) -> Option<(EntityId, ZoneId)> {
        let it = self.state.card(card)?;
        it.zone().map(|zone| (self.state.piles.holder(it.owner, zone), zone))
    }

    pub fn place(self, card: CardId) -> Option<Place> {
        match self.stack_of(card) {
            Some(stack) => Some(self.stack(stack).0),
            None => self.place_by(card, |_, _| self.state.spot(card).depth),
        }
    }

    /// Gives [`Sight::place`] for many cards, going through each pile once.
    pub fn places(self) -> impl FnMut(CardId) -> Option<Place> {
        let mut indexes = BTreeMap::new();
        move |card| {
            self.place_by(card, |holder, zone| {
                if !indexes.contains_key(&card) {
                    let stacks = self.is_stacked(holder, zone).then(|| self.stacks(holder, zone));
                    let index = |card, depth| stacks.as_ref().map_or(depth, |it| it.index(self.kind_seen(card)) as u32);
                    let cards = self.state.zone(holder, zone).iter().zip(0..);
                    indexes.extend(cards.map(|(&card, depth)| (card, index(card, depth))));
                }
                indexes[&card]
            })
        }
    }

    fn place_by(self, card: CardId, index: impl FnOnce(EntityId, ZoneId) -> u32) -> Option<Place> {
        let (holder, zone) = self.pile_of(card)?;
        Some(Place(holder.0, self.id(zone), self.sees_pile(holder, zone).then(|| index(holder, zone))))
    }
}
