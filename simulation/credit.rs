//! Which cards made each status and each minion of a game.

use cardscript::state::Cause;
use cardscript::{CounterId, EntityId, GameState, Thing};

/// A place in the table of cards.
pub(super) type Row = usize;

#[derive(Default)]
pub(super) struct Credit {
    /// By the number of the entity, and of the card, that they are on.
    on_entities: Vec<Vec<Share>>,
    on_cards: Vec<Vec<Share>>,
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

    #[inline(always)]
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
    #[inline(always)]
    pub fn give(&mut self, holder: Thing, status: Option<CounterId>, kept: f64) {
        let (all, number) = match holder {
            Thing::Entity(entity) => (&mut self.on_entities, entity.number()),
            Thing::Card(card) => (&mut self.on_cards, card.number()),
        };
        if all.len() <= number {
            all.resize(number + 1, Vec::new());
        }
        let shares = &mut all[number];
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
}
