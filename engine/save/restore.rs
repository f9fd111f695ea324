//! A stored state to one that the engine can trust.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::deleted::{NO_KIND, forget_deleted};
use super::error::{At, LoadError, Loaded, each, ensure};
use super::header::LARGEST_EXACT;
use super::reader::SaveReader;
use super::stored::{self, Entries};
use crate::engine::base::name::quoted;
use crate::engine::base::{CounterId, EntityKind, Id, IntoMap, ZoneId, limits};
use crate::engine::state::{
    Age, Arrival, Card, CardId, Counters, Entity, EntityId, Face, GameState, Life, Turn, Whereabouts,
};

/// It leaves a game room to go on.
const LATEST_CLOCK: u32 = 4_000_000_000;

/// What a state is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// It must obey the content. If that has changed, it is brought into line; otherwise it is refused.
    Play,
    /// Recorded changes must fit it, so it stays as it was stored, whatever the content now says.
    Watch,
}

impl SaveReader {
    pub fn state(&mut self, stored: &stored::State, purpose: Purpose) -> Loaded<GameState> {
        let (most, count) = (limits::ENTITIES, stored.entities.len());
        ensure((1..=most).contains(&count), format_args!("a game has 1 to {most} entities")).at("Entities")?;
        ensure(stored.drawn <= LARGEST_EXACT, format_args!("it is at most {LARGEST_EXACT}")).at("Drawn")?;
        ensure(stored.clock <= LATEST_CLOCK, format_args!("it is at most {LATEST_CLOCK}")).at("Clock")?;

        let pruned = (!self.same_content).then(|| forget_deleted(self, stored.clone()));
        let stored = pruned.as_ref().unwrap_or(stored);

        let pack = self.content.pack.clone();
        let table = stored.entities.iter().position(|entity| entity.side == Entity::NO_SIDE);
        // Changed content may have come to need a table.
        let new_table = pack.table.filter(|_| table.is_none() && purpose == Purpose::Play);
        ensure(new_table.is_none() || !self.same_content, "the table is missing").at("Entities")?;
        let table = table.or(new_table.map(|_| count)).map(EntityId::at);

        let mut state = GameState::new(&pack, table, stored.seed.0);
        (0..count + usize::from(new_table.is_some())).for_each(|_| state.piles.add_owner());
        state.facts = self.facts(&stored.facts).at("Facts")?;
        // Changed content may have come to declare more parts.
        let declared = (!self.same_content && purpose == Purpose::Play).then(|| pack.registry.first_data());
        state.data = stored.data.over(&declared.unwrap_or_default()).at("Data")?;
        state.generator.seek(stored.drawn);
        state.turn = Turn { round: stored.round, entity: stored.turn.map(EntityId) };
        state.outcome = stored.outcome.map(Into::into);
        state.clock = Age(stored.clock).max(Age::FIRST);
        let (ages, leaders, cards) = Default::default();
        let unclaimed = unclaimed_numbers(stored).at("Entities")?;
        let mut restoring = Restoring {
            reader: self,
            purpose,
            entities: count,
            clock: state.clock,
            ages,
            leaders,
            cards,
            unclaimed,
            state,
        };
        each(&stored.entities, |entity| restoring.entity(entity)).at("Entities")?;
        restoring.fallen(&stored.fallen).at("Fallen")?;
        if new_table.is_some() {
            restoring.entity(&stored::Entity { side: Entity::NO_SIDE, ..Default::default() }).at("Entities")?;
        }
        let delays = each(&stored.delays, |delay| {
            let age = restoring.age(delay.age).at("Age")?;
            restoring.reader.delay(delay, age).map(Arc::new)
        });

        let Restoring { mut state, cards, .. } = restoring;
        (state.cards, state.delays) = (cards.into_values().collect(), delays.at("Delays")?);
        state.keeping = self.keeping(stored, &state)?;
        state.check_references()?;
        state.delays.sort_by_key(|delay| delay.age);
        if purpose == Purpose::Play {
            state.check_bounds(&self.content.pack)?;
            state.check_at_rest()?;
        }
        Ok(state)
    }
}

pub(super) fn cards_of(entity: &stored::Entity) -> impl Iterator<Item = &stored::Card> {
    entity.zones.0.iter().flat_map(|(_, cards)| cards).chain(&entity.loose).chain(&entity.gone)
}

/// The numbers that are left for the cards without one.
fn unclaimed_numbers(stored: &stored::State) -> Loaded<BTreeSet<u32>> {
    let cards = || stored.entities.iter().flat_map(cards_of);
    let count = cards().count();
    ensure(count <= limits::CARDS, format_args!("a game has at most {} cards", limits::CARDS))?;
    let claimed: BTreeSet<_> = cards().filter_map(|card| card.id).collect();
    let unclaimed: BTreeSet<_> = (0..count as u32).filter(|number| !claimed.contains(number)).collect();
    let has_no_gap = claimed.last().is_none_or(|&last| (last as usize) < count);
    let missing = unclaimed.first().unwrap_or(&0);
    ensure(has_no_gap, format_args!("card {missing} is missing (to take a card out of the game, move it to `Gone`)"))?;
    Ok(unclaimed)
}

struct Restoring<'a> {
    reader: &'a mut SaveReader,
    purpose: Purpose,
    state: GameState,
    /// How many are stored.
    entities: usize,
    /// As it was stored. That of `state` goes on from it.
    clock: Age,
    ages: BTreeSet<u32>,
    /// By side.
    leaders: BTreeMap<u32, EntityId>,
    cards: BTreeMap<u32, Card>,
    unclaimed: BTreeSet<u32>,
}

impl Restoring<'_> {
    fn age(&mut self, stored: Option<u32>) -> Loaded<Age> {
        let Some(age) = stored else {
            let age = self.state.clock;
            self.state.tick();
            return Ok(age);
        };
        let is_past = (Age::FIRST..self.clock).contains(&Age(age));
        ensure(is_past, format_args!("an age is at least 1, and below the `Clock` of {}", self.clock.0))?;
        ensure(
            self.ages.insert(age),
            format_args!("something else has the age {age} (leave it out to get a new one)"),
        )?;
        Ok(Age(age))
    }

    fn within(&self, value: i32, least: i32, most: i32) -> Loaded<i32> {
        if self.purpose == Purpose::Watch {
            return Ok(value);
        }
        let fits = (least..=most).contains(&value) || !self.reader.same_content;
        ensure(fits, format_args!("{value} is not from {least} to {most}")).map(|()| value.max(least).min(most))
    }

    fn bounded(&self, counter: CounterId, value: i32) -> Loaded<i32> {
        let bounds = &self.reader.content.pack.counters[counter];
        self.within(value, bounds.min, bounds.max)
    }

    fn entity(&mut self, stored: &stored::Entity) -> Loaded {
        let id = EntityId::at(self.state.entities.len());
        let stored::Entity { side, player, minion, dead, .. } = *stored;
        let is_table = side == Entity::NO_SIDE;
        let (kind, starting) =
            if is_table { self.table(id, stored)? } else { (self.kind(stored).at("Kind")?, Vec::new()) };
        let leader = stored.leader.map_or_else(|| *self.leaders.entry(side).or_insert(id), EntityId);
        let max_health = self.bounded(CounterId::MAX_HEALTH, stored.max_health).at("MaxHealth")?;
        let arrival = Arrival { kind, side, player, minion, age: self.age(stored.age).at("Age")? };
        self.state.entities.push(Entity { max_health, ..Entity::new(arrival, leader) });
        self.state.entities[id.index()] = Entity {
            life: Life { dead, felled_by: stored.felled_by.map(EntityId) },
            health: self.within(stored.health, 0, self.state.health_cap(id)).at("Health")?,
            max_health,
            intent: self.intent(kind, stored.intent).at("Intent")?,
            card: stored.card.map(CardId),
            counters: self.counters(&stored.counters, &stored.ages, &starting, is_table)?,
            ..Entity::new(arrival, leader)
        };
        ensure(self.state.keeper(id) == id || cards_of(stored).next().is_none(), "a minion's cards are its leader's")
            .at("Zones")?;
        for (zone, cards) in self.reader.entries::<ZoneId, _>("zone", &stored.zones).at("Zones")? {
            let is_in_place = is_table || !self.state.piles.is_shared(zone) || !self.reader.same_content;
            let pile = ensure(is_in_place, "a shared zone is the table's").and_then(|()| {
                each(cards, |card| self.card(card, self.owner(card, id).at("Owner")?, Whereabouts::In(zone)))
            });
            for card in pile.at(format_args!("Zones.{}", self.reader.content.about(zone).id()))? {
                let owner = self.cards[&card.0].owner;
                self.state.piles.insert(owner, zone, self.state.piles.len(owner, zone), card);
            }
        }
        each(&stored.loose, |card| self.card(card, id, Whereabouts::Loose)).at("Loose")?;
        each(&stored.gone, |card| self.card(card, id, Whereabouts::Gone)).at("Gone")?;
        Ok(())
    }

    fn kind(&self, stored: &stored::Entity) -> Loaded<EntityKind> {
        self.reader.entity_kind(&stored.kind, stored.dead)
    }

    /// Its kind, and what it has of the resources that cannot be 0. Changed content may have no more use for it.
    fn table(&self, id: EntityId, stored: &stored::Entity) -> Loaded<(EntityKind, Vec<(CounterId, i32)>)> {
        let (pack, stored::Entity { health, max_health, player, minion, dead, leader, .. }) =
            (&self.reader.content.pack, stored);
        let is_wanted = self.state.table() == Some(id)
            && (pack.table.is_some() || !self.reader.same_content || stored.kind == NO_KIND);
        ensure(is_wanted, "sides are numbered from 1").at("Side")?;
        let is_bare = (*health, *max_health, *leader) == (0, 0, None) && !(player | minion | dead);
        ensure(is_bare, "the table has only counters and cards")?;
        let kind = pack.table.unwrap_or(pack.entities.stand_in());
        Ok((kind, if self.purpose == Purpose::Play { pack.entities[kind].counters.clone() } else { Vec::new() }))
    }

    /// Whose card it is that lies in a zone of that entity's.
    fn owner(&self, card: &stored::Card, holder: EntityId) -> Loaded<EntityId> {
        let Some(owner) = card.owner else { return Ok(holder) };
        ensure(self.state[holder].is_table(), "only a card in a shared zone has one")?;
        ensure((owner as usize) < self.entities, format_args!("there is no entity {owner}")).map(|()| EntityId(owner))
    }

    fn fallen(&mut self, stored: &[u32]) -> Loaded {
        let state = &mut self.state;
        for id in stored.iter().copied().chain(0..state.entities.len() as u32) {
            let entity = state.entities.get_mut(id as usize);
            let entity = entity.ok_or_else(|| LoadError::new(format_args!("there is no entity {id}")))?;
            if entity.life.dead && entity.fell == 0 {
                state.dead += 1;
                entity.fell = state.dead;
            }
        }
        Ok(())
    }

    /// One whose intent is no longer there starts again with its first.
    fn intent(&self, kind: EntityKind, stored: Option<u32>) -> Loaded<Option<u32>> {
        let count = self.reader.content.pack.entities[kind].intents.len() as u32;
        if self.purpose == Purpose::Watch || stored.is_some_and(|intent| intent < count) {
            return Ok(stored);
        }
        let may_mend = stored.is_none() || !self.reader.same_content;
        ensure(may_mend, format_args!("it has {count} intents, which count from 0"))?;
        Ok((count > 0).then_some(0))
    }

    fn card(&mut self, stored: &stored::Card, owner: EntityId, whereabouts: Whereabouts) -> Loaded<CardId> {
        let number = stored.id.or_else(|| self.unclaimed.pop_first()).unwrap_or_default();
        let is_new = !self.cards.contains_key(&number);
        ensure(is_new, format_args!("card {number} is there twice (leave out `Id` and `Age` to make a new card)"))
            .at("Id")?;
        let content = self.reader.content.clone();
        let kind = self.reader.card_kind(&stored.kind, whereabouts == Whereabouts::Gone).at("Kind")?;
        let starting = if stored.id.is_none() { &content.pack.cards[kind].counters[..] } else { &[] };
        let destination = stored.destination.as_ref().map(|zone| self.reader.find("zone", zone));
        let mut card = Card {
            face: Face { kind, age: self.age(stored.age).at("Age")? },
            owner,
            whereabouts,
            x: self.within(stored.x, -i32::MAX, i32::MAX).at("X")?,
            destination: destination.transpose().at("Destination")?,
            counters: self.counters(&stored.counters, &stored.ages, starting, false)?,
            own_effects: None,
        };
        let script = self.reader.card_script(&stored.script).at("Script")?;
        let grants = each(&stored.grants, |body| self.reader.grant(body)).at("Grants")?;
        if script.is_some() || !grants.is_empty() {
            card.edit_own_effects(|it| (it.script, it.grants) = (script, grants));
        }
        self.cards.insert(number, card);
        Ok(CardId(number))
    }

    /// A resource that has become a status is given an age, and a status that has become a resource loses its own.
    fn counters(
        &mut self,
        values: &Entries<i32>,
        ages: &Entries<u32>,
        starting: &[(CounterId, i32)],
        of_table: bool,
    ) -> Loaded<Counters> {
        let (content, plays) = (self.reader.content.clone(), self.purpose == Purpose::Play);
        let ages: BTreeMap<CounterId, _> =
            ages.0.iter().filter_map(|(name, age)| Some((self.reader.known(name)?, *age))).into_map();
        let mut held =
            content.pack.never_zero.iter().filter(|_| plays && !of_table).chain(starting).copied().into_map();
        // Counters that have been merged into one add up.
        let mut sums = BTreeMap::<CounterId, i32>::new();
        for (counter, &value) in self.reader.entries("resource or status", values).at("Counters")? {
            let value = self.reader.number(counter, value);
            sums.entry(counter).and_modify(|sum| *sum = sum.saturating_add(value)).or_insert(value);
        }
        for (counter, value) in sums {
            let id = content.about(counter).id();
            ensure(!counter.is_health(), format_args!("{} does not belong here", quoted(id))).at("Counters")?;
            held.insert(counter, self.bounded(counter, value).at(format_args!("Counters.{id}"))?);
        }
        let mut counters = Counters::default();
        for (counter, value) in held.into_iter().filter(|(_, value)| *value != 0) {
            let id = content.about(counter).id();
            let stored = ages.get(&counter).copied();
            let has_age = if plays { content.is_status(counter) } else { stored.is_some() };
            let age = if has_age { self.age(stored).at(format_args!("Ages.{id}"))? } else { Age::NONE };
            counters.set(counter, value, age);
        }
        Ok(counters)
    }
}
