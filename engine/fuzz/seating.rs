//! Random starts of games: who sits at the table, with which counters and cards.

use std::fmt;

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};

use super::tape::{Tape, tapes};
use crate::engine::base::{CardKind, CounterId, Data, EntityKind, ZoneId};
use crate::engine::game::{CardSetup, EntitySetup, Game, PlayError, Setup};
use crate::engine::model::{Content, TableDef};

/// How a game begins: its entities with their counters and cards, and its seed.
#[derive(Clone)]
pub struct Table {
    seats: Vec<Seat>,
    seed: u64,
    is_between_fights: bool,
    /// Paths in the game's own data, with what is put there.
    data: Vec<(Data, Data)>,
}

#[derive(Clone)]
struct Seat {
    side: u32,
    kind: EntityKind,
    counters: Vec<(CounterId, i32)>,
    cards: Vec<(ZoneId, CardKind)>,
    /// All that, by name.
    shown: String,
}

/// Games of up to five of the content's entities, the first a player, each with some more counters and cards,
/// of which what is shared goes to the table.
/// Content that defines no player lends the entities of its card tests.
pub fn tables(content: &Content) -> impl Strategy<Value = Table> + use<> {
    let content = content.clone();
    (vec((tapes(), vec(tapes(), 0..14)), 2..=5), any::<u16>()).prop_map(move |(seats, seed)| {
        let seats =
            seats.into_iter().enumerate().filter_map(|(at, (who, extras))| Seat::new(&content, at, who, extras));
        Table { seats: seats.collect(), seed: seed.into(), is_between_fights: false, data: Vec::new() }
    })
}

impl Seat {
    fn new(content: &Content, place: usize, mut who: Tape, extras: Vec<Tape>) -> Option<Self> {
        let entities = &content.pack.entities;
        let mut kinds: Vec<EntityKind> = content.all();
        if !kinds.iter().any(|&kind| entities[kind].player) {
            kinds = entities.iter().map(|(kind, _)| kind).filter(|&kind| content.pack.can_enter(kind)).collect();
        }
        let player = (place == 0).then(|| who.pick(kinds.iter().copied().filter(|&kind| entities[kind].player)));
        let kind = player.flatten().or_else(|| who.pick(kinds))?;
        let side = if place < 2 { place as u32 + 1 } else { who.among([2, 1, 2, 1, 3]) };
        let shown = format!("{} on side {side}", content.about(kind).id());
        let mut seat = Self { side, kind, counters: Vec::new(), cards: Vec::new(), shown };
        for extra in extras {
            seat.add(content, extra);
        }
        Some(seat)
    }

    fn add(&mut self, content: &Content, mut tape: Tape) -> Option<()> {
        if tape.one_in(2) {
            let card: CardKind = tape.pick(content.all())?;
            let zone = tape.pick([ZoneId::HAND; 3].into_iter().chain(content.all()))?;
            self.shown += &format!(", {} in {}", content.about(card).id(), content.about(zone).id());
            self.cards.push((zone, card));
        } else {
            let counter: CounterId = tape.pick(content.all().into_iter().rev())?;
            let value = tape.among([1, 2, 3, 3, 5, 5, 9, 9, 20, 20, 0, -2, i32::MAX]);
            self.shown += &format!(", {} {value}", content.about(counter).id());
            self.counters.push((counter, value));
        }
        Some(())
    }
}

impl Table {
    pub(super) fn between_fights(self) -> Self {
        Self { is_between_fights: true, ..self }
    }

    /// The same game with other data of its own. See [`Setup::data`].
    #[must_use]
    pub fn data(mut self, path: impl Into<Data>, value: impl Into<Data>) -> Self {
        self.data.push((path.into(), value.into()));
        self
    }
    /// The game, before [`Action::Start`](crate::Action::Start).
    ///
    /// # Errors
    /// If the content has no entity, or is not the one that this was made for.
    pub fn game(&self, content: &Content) -> Result<Game, PlayError> {
        let mut setup = self.data.iter().fold(Setup::new(), |setup, (path, value)| setup.data(path, value));
        for seat in &self.seats {
            let mut entity = EntitySetup::new(content, seat.kind)?;
            for &(counter, value) in seat.counters.iter().filter(|(counter, _)| !content.is_shared_resource(*counter)) {
                entity = entity.counter(counter, value);
            }
            for &(zone, card) in seat.cards.iter().filter(|(zone, _)| !content.is_shared_zone(*zone)) {
                entity = entity.card(zone, CardSetup::new(content, card)?);
            }
            if !entity.is_alive() {
                entity = entity.counter(CounterId::MAX_HEALTH, 1).health(1);
            }
            setup = setup.with(seat.side, entity);
        }
        let counters = self.seats.iter().flat_map(|seat| &seat.counters).filter(|it| content.is_shared_resource(it.0));
        let cards = self.seats.iter().flat_map(|seat| &seat.cards).filter(|it| content.is_shared_zone(it.0));
        let table = TableDef {
            counters: counters.copied().collect(),
            zones: cards.map(|&(zone, card)| (zone, vec![card])).collect(),
        };
        setup.is_between_fights = self.is_between_fights;
        let mut game = Game::new(content, setup, self.seed)?;
        game.edit(|edit| edit.lay_table(&table)).map(|()| game)
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.seats.iter().try_for_each(|seat| write!(f, "{}; ", seat.shown))?;
        self.data.iter().try_for_each(|(path, value)| write!(f, "{value} at {path}; "))?;
        write!(f, "{}seed {}", if self.is_between_fights { "between fights; " } else { "" }, self.seed)
    }
}
