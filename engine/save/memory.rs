//! What a game remembers of its past, as a save holds it.
//!
//! None of it may keep a save from opening. What no longer fits the state or the content is forgotten, and a card
//! whose earlier look is forgotten could be any.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::each;
use super::fact::Fact;
use super::field::Field;
use super::reader::SaveReader;
use super::stored::{self, Entries, records};
use super::writer::SaveWriter;
use crate::engine::base::{CounterId, IntoMap, TagId};
use crate::engine::state::{self, Age, Audience, CardId, Course, EntityId, GameState, Look, Remembered};

records! {
    Memory {
        ;
        cards: Vec<UnseenCard>,
        destinations: Vec<(u32, SeenBy)>,
        delays: Vec<UnseenDelay>,
        blows: Vec<Blow>,
        /// Each with who knows it, and what the others take it for.
        facts: Vec<(Fact, SeenBy, i64)>,
        sightings: Vec<Sighting>,
        crossings: Vec<Crossing>,
        pools: Vec<Pool>,
        thinned: Vec<u32>,
        /// Each zone with an entity, and how many of its cards that may own.
        pots: Vec<(String, u32, u32)>,
    }
    Crossing {
        from: u32,
        to: u32;
        giver_sees: bool,
        taker_sees: bool,
    }
    Pool {
        entity: u32;
        had: Vec<String>,
        gave: u32,
    }
    /// The card is as that player was shown it.
    Sighting {
        player: u32,
        card: UnseenCard;
        placed: bool,
        anyones: bool,
    }
    /// It has the kind that everyone last knew it as, or else only tags. One that has another `owner` than it lies
    /// with, or is `pooled`, stands for the crossings that took it there.
    UnseenCard {
        id: u32,
        owner: u32;
        seen_by: SeenBy,
        kind: Option<String>,
        counters: Entries<i32>,
        script: Option<stored::Script>,
        grants: Vec<stored::Body>,
        tags: Vec<String>,
        pooled: bool,
    }
    UnseenDelay {
        age: u32;
        seen_by: SeenBy,
        way_seen_by: SeenBy,
        values_seen_by: SeenBy,
    }
    Blow {
        entity: u32;
        card: Option<u32>,
        seen_by: SeenBy,
        tags: Vec<String>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) enum SeenBy {
    Everyone,
    Only(u32),
    #[default]
    Nobody,
}

impl SaveWriter<'_> {
    pub fn memory(self, memory: &state::Memory) -> Memory {
        let cards = memory.cards.iter().map(|(card, unseen)| UnseenCard {
            seen_by: unseen.seen_by.into(),
            ..self.look(card, unseen.owner, &unseen.look)
        });
        let sightings = memory.sightings.iter().flat_map(|(&((holder, _), player), own)| {
            own.iter().map(move |it| Sighting {
                player: player.0,
                card: self.look(it.card, holder, &it.look),
                placed: it.is_placed,
                anyones: it.is_anyones,
            })
        });
        let facts =
            memory.facts.iter().map(|(fact, &(seen_by, taken_for))| (fact.write(self), seen_by.into(), taken_for));
        let delays = memory.delays.iter().map(|(age, it)| UnseenDelay {
            age: age.0,
            seen_by: it.seen_by.into(),
            way_seen_by: it.course.way.into(),
            values_seen_by: it.course.values.into(),
        });
        let blows = memory.blows.iter().map(|(entity, it)| Blow {
            entity: entity.0,
            card: it.card.map(|card| card.0),
            seen_by: it.seen_by.into(),
            tags: self.tag_ids(&it.tags),
        });
        let destinations = memory.destinations.iter().map(|(card, &it)| (card.0, it.into())).collect();
        let (facts, sightings) = (facts.collect(), sightings.collect());
        let crossings = memory.crossings.iter().map(|it| Crossing {
            from: it.from.0,
            to: it.to.0,
            giver_sees: it.giver_sees,
            taker_sees: it.taker_sees,
        });
        let pools = memory.pools.iter().map(|(entity, it)| Pool {
            entity: entity.0,
            had: it.had.iter().map(|&kind| self.id(kind)).collect(),
            gave: it.gave,
        });
        let pots = memory
            .pots
            .iter()
            .flat_map(|(&zone, owners)| owners.iter().map(move |(owner, &count)| (self.id(zone), owner.0, count)));
        Memory {
            crossings: crossings.collect(),
            pools: pools.collect(),
            thinned: memory.thinned.iter().map(|it| it.0).collect(),
            pots: pots.collect(),
            cards: cards.collect(),
            destinations,
            delays: delays.collect(),
            blows: blows.collect(),
            facts,
            sightings,
        }
    }

    fn tag_ids(self, tags: &[TagId]) -> Vec<String> {
        tags.iter().map(|&tag| self.id(tag)).collect()
    }

    fn look(self, card: CardId, owner: EntityId, look: &Look) -> UnseenCard {
        let (seen_by, kind, counters, script, grants, tags, pooled) = Default::default();
        let bare = UnseenCard { id: card.0, owner: owner.0, seen_by, kind, counters, script, grants, tags, pooled };
        match look {
            Look::Tagged(tags) => UnseenCard { tags: self.tag_ids(tags), ..bare },
            Look::Known { kind, counters, script, grants } => UnseenCard {
                kind: Some(self.id(*kind)),
                counters: self.entries(counters.iter().copied()),
                script: script.as_ref().map(|script| self.script(script)),
                grants: grants.iter().map(|grant| self.grant(grant)).collect(),
                ..bare
            },
        }
    }
}

impl SaveReader {
    pub fn memory(&mut self, stored: &Memory, state: &GameState) -> Remembered {
        let mut memory = state::Memory::default();
        let fits = |it: &UnseenCard| state.has(CardId(it.id).into()) && state.has(EntityId(it.owner).into());
        for card in stored.cards.iter().filter(|it| fits(it)) {
            let (id, look) = (CardId(card.id), self.look(card).unwrap_or(Look::Tagged(Vec::new())));
            memory
                .cards
                .set(id, Some(state::Unseen { owner: EntityId(card.owner), look, seen_by: card.seen_by.into() }));
        }
        self.mixing(stored, state, &mut memory);
        self.mixing_by_cards(stored, state, &mut memory);
        for (fact, seen_by, taken_for) in &stored.facts {
            let fact = state::Fact::read(fact, self).ok().filter(|&it| it.may_be_unseen() && state.facts.holds(it));
            memory.facts.extend(fact.map(|fact| (fact, ((*seen_by).into(), *taken_for))));
        }
        for Sighting { player, card: stored, placed, anyones } in stored.sightings.iter().filter(|it| fits(&it.card)) {
            let (player, card) = (EntityId(*player), CardId(stored.id));
            let (Some(zone), Some(look @ Look::Known { .. })) = (state[card].zone(), self.look(stored)) else {
                continue;
            };
            let pile = (state.piles.holder(state[card].owner, zone), zone);
            let own = Arc::make_mut(memory.sightings.entry((pile, player)).or_default());
            if own.len() < state::Sighting::MOST && own.iter().all(|it| it.card != card) {
                let (look, is_placed, is_anyones) = (Arc::new(look), *placed, *anyones);
                own.push(state::Sighting { card, look, is_placed, is_held_up: false, is_anyones });
            }
        }
        let destinations = stored.destinations.iter().map(|&(card, it)| (CardId(card), it.into()));
        memory.destinations = destinations.filter(|&(card, _)| state.has(card.into())).into_map();
        let delays = stored.delays.iter().filter(|it| state.delay(Age(it.age)).is_some()).map(|it| {
            let course = Course { way: it.way_seen_by.into(), values: it.values_seen_by.into() };
            (Age(it.age), state::UnseenDelay { seen_by: it.seen_by.into(), course })
        });
        let blows = stored.blows.iter().filter(|it| state.has(EntityId(it.entity).into())).map(|it| {
            let tags = it.tags.iter().filter_map(|tag| self.known(tag)).collect();
            (
                EntityId(it.entity),
                state::Blow {
                    tags,
                    seen_by: it.seen_by.into(),
                    card: it.card.map(CardId).filter(|&it| state.has(it.into())),
                },
            )
        });
        (memory.delays, memory.blows) = (delays.into_map(), blows.into_map());
        (!memory.is_empty()).then(|| Arc::new(memory))
    }

    fn mixing(&self, stored: &Memory, state: &GameState, memory: &mut state::Memory) {
        let entity = |number| Some(EntityId(number)).filter(|&it| state.has(it.into()));
        for it in &stored.crossings {
            let Some((from, to)) = entity(it.from).zip(entity(it.to)) else { continue };
            memory.add_crossing([from, to], [it.giver_sees, it.taker_sees]);
        }
        for (pool, it) in stored.pools.iter().filter_map(|it| Some((entity(it.entity)?, it))) {
            memory.add_pool(pool, it.had.iter().filter_map(|kind| self.known(kind)).collect(), it.gave);
        }
        for (zone, owner, count) in &stored.pots {
            let Some((zone, owner)) = self.known(zone).zip(entity(*owner)) else { continue };
            memory.pots.entry(zone).or_default().insert(owner, *count);
        }

        memory.thinned.extend(stored.thinned.iter().filter_map(|&it| entity(it)));
    }

    /// Adds what the cards themselves tell of that.
    fn mixing_by_cards(&self, stored: &Memory, state: &GameState, memory: &mut state::Memory) {
        let is_lost = |it: &state::Unseen| it.seen_by == Audience::Nobody && it.look.kind().is_some();
        let lost = memory.cards.iter().filter(|(card, it)| !state.is_present((*card).into()) && is_lost(it));
        memory.thinned.extend(lost.map(|(_, it)| it.owner));
        let pool_of = |it: &state::Card| state.pool(&self.content.pack, it.owner, it.whereabouts);
        let (mut gave, mut had) = (BTreeMap::<_, u32>::new(), BTreeMap::<_, Vec<_>>::new());
        for (card, it) in state.cards().filter(|(_, it)| it.zone().is_some()) {
            let unseen = memory.cards.get(card);
            let home = unseen.map_or(pool_of(it), |unseen| unseen.owner);
            had.entry(home).or_default().extend(unseen.map_or(Some(it.kind()), |unseen| unseen.look.kind()));
        }
        for stored in &stored.cards {
            let (card, from) = (CardId(stored.id), EntityId(stored.owner));
            let Some(unseen) = memory.cards.get(card).filter(|_| state[card].zone().is_some()).cloned() else {
                continue;
            };
            let (to, is_seen) = (pool_of(&state[card]), unseen.seen_by != Audience::Nobody);
            let via = state.table().filter(|_| stored.pooled).unwrap_or(from);
            for (from, to, taker_sees) in [(from, via, false), (via, to, is_seen)] {
                if from != to && state.has(from.into()) {
                    memory.add_crossing([from, to], [false, taker_sees]);
                    *gave.entry(from).or_default() += 1;
                    gave.entry(to).or_default();
                }
            }
            memory.cards.set(card, Some(state::Unseen { owner: to, ..unseen }));
        }
        for (pool, gave) in gave {
            memory.add_pool(pool, had.remove(&pool).unwrap_or_default(), gave);
        }
    }

    fn look(&mut self, card: &UnseenCard) -> Option<Look> {
        let Some(kind) = &card.kind else {
            return card.tags.iter().map(|tag| self.known(tag)).collect::<Option<_>>().map(Look::Tagged);
        };
        let counters = card.counters.0.iter().filter_map(|(id, value)| {
            let counter = self.known::<CounterId>(id).filter(|counter| !counter.is_health())?;
            Some((counter, self.content.pack.counters[counter].bound(*value)))
        });
        let (kind, counters) = (self.known(kind)?, counters.collect());
        let grants = each(&card.grants, |body| self.grant(body)).ok()?;
        Some(Look::Known { kind, counters, script: self.card_script(&card.script).ok()?, grants })
    }
}

impl From<Audience> for SeenBy {
    fn from(audience: Audience) -> Self {
        match audience {
            Audience::Everyone => Self::Everyone,
            Audience::Only(entity) => Self::Only(entity.0),
            Audience::Nobody => Self::Nobody,
        }
    }
}

impl From<SeenBy> for Audience {
    fn from(seen_by: SeenBy) -> Self {
        match seen_by {
            SeenBy::Everyone => Self::Everyone,
            SeenBy::Only(entity) => Self::Only(EntityId(entity)),
            SeenBy::Nobody => Self::Nobody,
        }
    }
}
