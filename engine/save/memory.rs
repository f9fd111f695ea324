//! What a game remembers of its past, as a save holds it.
//!
//! None of it may keep a save from opening. What no longer fits the state or the content is forgotten, and a card
//! whose earlier look is forgotten could be any.

use std::sync::Arc;

use super::error::each;
use super::fact::Fact;
use super::field::Field;
use super::reader::SaveReader;
use super::stored::{self, Entries, records};
use super::writer::SaveWriter;
use crate::engine::base::{CounterId, TagId};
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
    }
    /// The card is as that player was shown it.
    Sighting {
        player: u32,
        card: UnseenCard;
        placed: bool,
    }
    /// It has the kind that everyone last knew it as, or else only tags.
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
            pooled: unseen.is_pooled,
            ..self.look(card, unseen.owner, &unseen.look)
        });
        let sightings = memory.sightings.iter().flat_map(|(&((holder, _), player), own)| {
            own.iter().map(move |it| Sighting {
                player: player.0,
                card: self.look(it.card, holder, &it.look),
                placed: it.is_placed,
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
        Memory {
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
            let unseen = state::Unseen {
                owner: EntityId(card.owner),
                is_pooled: card.pooled,
                look,
                seen_by: card.seen_by.into(),
            };
            memory.cards.set(id, Some(unseen));
        }
        for (fact, seen_by, taken_for) in &stored.facts {
            let fact = state::Fact::read(fact, self).ok().filter(|&it| it.may_be_unseen() && state.facts.holds(it));
            memory.facts.extend(fact.map(|fact| (fact, ((*seen_by).into(), *taken_for))));
        }
        for Sighting { player, card: stored, placed } in stored.sightings.iter().filter(|it| fits(&it.card)) {
            let (player, card) = (EntityId(*player), CardId(stored.id));
            let (Some(zone), Some(look @ Look::Known { .. })) = (state[card].zone(), self.look(stored)) else {
                continue;
            };
            let pile = (state.piles.holder(state[card].owner, zone), zone);
            let own = Arc::make_mut(memory.sightings.entry((pile, player)).or_default());
            if own.len() < state::Sighting::MOST && own.iter().all(|it| it.card != card) {
                own.push(state::Sighting { card, look: Arc::new(look), is_placed: *placed, is_held_up: false });
            }
        }
        let destinations = stored.destinations.iter().map(|&(card, it)| (CardId(card), it.into()));
        memory.destinations = destinations.filter(|&(card, _)| state.has(card.into())).collect();
        let delays = stored.delays.iter().filter(|it| state.delay(Age(it.age)).is_some()).map(|it| {
            let course = Course { way: it.way_seen_by.into(), values: it.values_seen_by.into() };
            (Age(it.age), state::UnseenDelay { seen_by: it.seen_by.into(), course })
        });
        let blows = stored.blows.iter().filter(|it| state.has(EntityId(it.entity).into())).map(|it| {
            let tags = it.tags.iter().filter_map(|tag| self.content.find(tag)).collect();
            (
                EntityId(it.entity),
                state::Blow {
                    tags,
                    seen_by: it.seen_by.into(),
                    card: it.card.map(CardId).filter(|&it| state.has(it.into())),
                },
            )
        });
        (memory.delays, memory.blows) = (delays.collect(), blows.collect());
        (!memory.is_empty()).then(|| Arc::new(memory))
    }

    fn look(&mut self, card: &UnseenCard) -> Option<Look> {
        let Some(kind) = &card.kind else {
            return card.tags.iter().map(|tag| self.content.find(tag)).collect::<Option<_>>().map(Look::Tagged);
        };
        let counters = card.counters.0.iter().filter_map(|(id, value)| {
            let counter = self.content.find::<CounterId>(id).filter(|counter| !counter.is_health())?;
            Some((counter, self.content.pack.counters[counter].bound(*value)))
        });
        let (kind, counters) = (self.content.find(kind)?, counters.collect());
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
