//! Which cards made each status and each minion of a game.

use std::collections::BTreeMap;

use cardscript::state::{Cause, Fact};
use cardscript::{CounterId, EntityId, GameState, Thing};

/// A place in the table of cards.
pub(super) type Row = usize;

#[derive(Default)]
pub(super) struct Credit {
    /// By the number of the entity, and of the card, that they are on.
    on_entities: Vec<Vec<Share>>,
    on_cards: Vec<Vec<Share>>,
    /// The stacks that each card has in what an UNTIL has lent.
    loans: BTreeMap<Fact, Vec<(Row, f64)>>,
    /// The cards behind the cause at hand, each with its part. What those leave of 1 is no card's.
    authors: Vec<(Row, f64)>,
}

/// A card's part in a status, or without one, in the entity itself.
#[derive(Clone, Copy)]
struct Share {
    status: Option<CounterId>,
    row: Row,
    part: f64,
}

impl Credit {
    pub fn clear(&mut self) {
        self.on_entities.iter_mut().chain(&mut self.on_cards).for_each(Vec::clear);
        if !self.loans.is_empty() {
            self.loans.clear();
        }
    }

    pub fn authors(&self) -> &[(Row, f64)] {
        &self.authors
    }

    #[inline]
    pub fn of_card(&mut self, row: Row) {
        self.authors.clear();
        self.authors.push((row, 1.0));
    }

    /// The authors are those that made the entity, if any did.
    #[inline]
    pub fn of_entity(&mut self, entity: Option<EntityId>) {
        self.authors.clear();
        if let Some(entity) = entity {
            self.of(entity.into(), None);
        }
    }

    /// The authors are those that gave the status whose script that is. It is false if none did.
    pub fn of_status(&mut self, state: &GameState, cause: &Cause, status: CounterId) -> bool {
        self.authors.clear();
        let (card, actor) = (cause.card(), cause.actor());
        if card.is_some_and(|it| self.of(it.into(), Some(status)))
            || actor.is_some_and(|it| self.of(it.into(), Some(status)))
        {
            return true;
        }
        // After BY, the actor is not who holds it.
        let holds = |entity: EntityId| state.stored(entity, status) != 0;
        let entities = || state.entities().map(|(id, _)| id);
        let mut holders = entities().filter(|&it| holds(it)).chain(entities());
        card.is_none() && !actor.is_some_and(holds) && holders.any(|it| self.of(it.into(), Some(status)))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of(&mut self, holder: Thing, status: Option<CounterId>) -> bool {
        let shares = match holder {
            Thing::Entity(entity) => self.on_entities.get(entity.number()),
            Thing::Card(card) => self.on_cards.get(card.number()),
        };
        for share in shares.map_or(&[][..], Vec::as_slice).iter().filter(|it| it.status == status) {
            self.authors.push((share.row, share.part));
        }
        !self.authors.is_empty()
    }

    /// The authors have made a status or an entity, but for the part that its earlier makers keep.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn give(&mut self, holder: Thing, status: Option<CounterId>, kept: f64) {
        let shares = shares_of(&mut self.on_entities, &mut self.on_cards, holder);
        shares.retain_mut(|it| {
            it.part *= if it.status == status { kept } else { 1.0 };
            it.part > 0.0
        });
        for &(row, part) in &self.authors {
            let part = part * (1.0 - kept);
            match shares.iter_mut().find(|it| (it.status, it.row) == (status, row)) {
                Some(share) => share.part += part,
                None => shares.push(Share { status, row, part }),
            }
        }
    }

    /// That many of the stacks that the authors have given are only lent.
    pub fn lend(&mut self, loan: Fact, stacks: f64) {
        self.loans.entry(loan).or_default().extend(self.authors.iter().map(|&(row, part)| (row, part * stacks)));
    }

    /// `stacks` are how many there were and how many are left, if any are.
    pub fn take_back(&mut self, loan: Fact, holder: Thing, status: CounterId, stacks: Option<[f64; 2]>) {
        let (Some(lent), Some([old, new])) = (self.loans.remove(&loan), stacks) else { return };
        let shares = shares_of(&mut self.on_entities, &mut self.on_cards, holder);
        let mut shares: Vec<_> = shares.iter_mut().filter(|it| it.status == Some(status)).collect();
        for share in &mut shares {
            let own = lent.iter().filter(|(row, _)| *row == share.row).map(|(_, stacks)| stacks).sum::<f64>();
            share.part = (share.part * old - own).max(0.0) / new;
        }
        // Stacks may have worn off meanwhile.
        let whole = shares.iter().map(|it| it.part).sum::<f64>().max(1.0);
        shares.into_iter().for_each(|it| it.part /= whole);
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn shares_of<'a>(
    on_entities: &'a mut Vec<Vec<Share>>,
    on_cards: &'a mut Vec<Vec<Share>>,
    holder: Thing,
) -> &'a mut Vec<Share> {
    let (all, number) = match holder {
        Thing::Entity(entity) => (on_entities, entity.number()),
        Thing::Card(card) => (on_cards, card.number()),
    };
    if all.len() <= number {
        all.resize(number + 1, Vec::new());
    }
    &mut all[number]
}
