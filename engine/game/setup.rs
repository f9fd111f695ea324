//! Who is in a game when it begins, and what one encounter hands on to the next.

use super::{Game, PlayError};
use crate::engine::base::name::{did_you_mean, quoted};
use crate::engine::base::{CardKind, CounterId, EncounterId, EntityKind, ZoneId, limits};
use crate::engine::executor::Limit;
use crate::engine::model::{Content, ParsedTokenSet, TableDef};
use crate::engine::state::{Card, EntityId, Grant};

/// The entities that a game begins with.
///
/// ```
/// use cardscript::{Content, EntitySetup, Game, Setup};
///
/// let content = Content::builder().load_text("Entity(hero, {Player, Health: 30}); Entity(rat, {Health: 5})")?;
/// let hero = EntitySetup::named(&content, "hero")?.health(12);
/// let game = Game::new(&content, Setup::new().with(1, hero).with(2, EntitySetup::named(&content, "rat")?), 0)?;
/// assert_eq!(game.state().entities().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    encounter: Option<String>,
    leaders: Vec<(u32, EntitySetup)>,
    others: Vec<(u32, EntitySetup)>,
}

/// An entity as it will enter a game: a definition, or one [exported](Game::export) from an earlier game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct EntitySetup {
    pub(crate) content: Content,
    pub(crate) kind: EntityKind,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    /// Statuses attach in this order.
    pub(crate) counters: Vec<(CounterId, i32)>,
    pub(crate) cards: Vec<(ZoneId, CardSetup)>,
}

/// A card as it will enter a game, with whatever it has gained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardSetup {
    pub(crate) content: Content,
    pub(crate) kind: CardKind,
    pub(crate) counters: Vec<(CounterId, i32)>,
    pub(crate) script: Option<ParsedTokenSet>,
    pub(crate) grants: Vec<Grant>,
}

impl Setup {
    /// Nobody yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The entities of the encounter with that id.
    pub fn encounter(id: &str) -> Self {
        Self { encounter: Some(id.to_owned()), ..Self::default() }
    }

    /// Adds an entity to a side, from 1. It enters after those of the encounter.
    pub fn with(mut self, side: u32, entity: EntitySetup) -> Self {
        self.others.push((side, entity));
        self
    }

    /// Puts an entity in the place of the first one of the encounter's side, as a hero who goes from fight to fight.
    pub fn led_by(mut self, side: u32, entity: EntitySetup) -> Self {
        self.leaders.push((side, entity));
        self
    }

    pub(super) fn entities(self, content: &Content) -> Result<(Option<&TableDef>, Sides), PlayError> {
        let (mut table, mut entities) = (None, Vec::new());
        if let Some(id) = &self.encounter {
            let (encounter, mut changes) =
                (&content.pack.encounters[named::<EncounterId>(content, "encounter", id)?], 0);
            table = Some(&encounter.table);
            for (side, kinds) in (1..).zip(&encounter.sides) {
                for &kind in kinds {
                    // A short list can name a huge entity many times.
                    changes += content.pack.entities[kind].size(&content.pack);
                    if changes > limits::CHANGES {
                        return Err(PlayError::limit(Limit::Work));
                    }
                    entities.push((side, EntitySetup::new(content, kind)?));
                }
            }
        }
        for (side, leader) in self.leaders {
            let first = entities.iter_mut().find(|(other, _)| *other == side);
            first.ok_or_else(|| PlayError::Invalid(format!("the encounter has no side {side}")))?.1 = leader;
        }
        entities.extend(self.others);
        if entities.is_empty() {
            return Err(PlayError::Invalid("a game needs an entity".to_owned()));
        }
        Ok((table, entities))
    }
}

/// Entities, each with its side.
type Sides = Vec<(u32, EntitySetup)>;

fn named<I: crate::engine::model::Defined>(content: &Content, noun: &str, id: &str) -> Result<I, PlayError> {
    content.find(id).ok_or_else(|| {
        let hint = did_you_mean(id, content.all::<I>().into_iter().map(|known| content.about(known).id()));
        PlayError::Invalid(format!(
            "there is no {noun} {}{}",
            quoted(id),
            hint.map(|hint| format!(": {hint}")).unwrap_or_default()
        ))
    })
}

fn set(counters: &mut Vec<(CounterId, i32)>, counter: CounterId, value: i32) {
    match counters.iter_mut().find(|(other, _)| *other == counter) {
        Some(held) => held.1 = value,
        None => counters.push((counter, value)),
    }
}

impl EntitySetup {
    /// An entity just as it is defined.
    pub fn new(content: &Content, kind: EntityKind) -> Result<Self, PlayError> {
        let defined = content.pack.entities.get(kind).filter(|_| content.pack.can_enter(kind));
        let defined = defined.ok_or(PlayError::Foreign("entity"))?;
        let cards = defined
            .zones
            .iter()
            .flat_map(|(zone, cards)| cards.iter().map(|&card| Ok((*zone, CardSetup::new(content, card)?))));
        let (health, max_health) = (defined.health, defined.max_health.unwrap_or(defined.health));
        let cards = cards.collect::<Result<_, PlayError>>()?;
        Ok(Self { content: content.clone(), kind, health, max_health, counters: defined.counters.clone(), cards })
    }

    /// The entity with that id, just as it is defined.
    pub fn named(content: &Content, id: &str) -> Result<Self, PlayError> {
        Self::new(content, named(content, "entity", id)?)
    }

    /// Its definition.
    pub fn kind(&self) -> EntityKind {
        self.kind
    }

    /// Sets its health, which is held to its maximum.
    pub fn health(self, health: i32) -> Self {
        self.counter(CounterId::HEALTH, health)
    }

    /// Sets a counter, HEALTH and MAXHEALTH too. It is held to its bounds.
    pub fn counter(mut self, counter: CounterId, value: i32) -> Self {
        match counter {
            CounterId::HEALTH => self.health = value,
            CounterId::MAX_HEALTH => self.max_health = value,
            _ => set(&mut self.counters, counter, value),
        }
        self
    }

    /// The value that a counter will start with.
    pub fn stored(&self, counter: CounterId) -> i32 {
        match (counter, self.content.pack.counters.get(counter)) {
            (CounterId::HEALTH, _) => self.health.min(self.max_health).max(0),
            (CounterId::MAX_HEALTH, _) => self.max_health.max(0),
            (_, None) => 0,
            (_, Some(bounds)) => {
                let held = self.counters.iter().find(|(other, _)| *other == counter);
                held.map_or(0, |(_, value)| *value).clamp(bounds.min, bounds.max)
            }
        }
    }

    /// Drops the resources and statuses that should not last, such as those of one fight. Those that its
    /// definition starts with are no exception.
    pub fn keep_counters(mut self, mut keep: impl FnMut(CounterId) -> bool) -> Self {
        self.counters.retain(|(counter, _)| keep(*counter));
        self
    }

    /// Adds a card at the bottom of a zone.
    pub fn card(mut self, zone: ZoneId, card: CardSetup) -> Self {
        self.cards.push((zone, card));
        self
    }

    /// Puts all its cards back in its deck.
    pub fn gather_cards(mut self) -> Self {
        self.cards.iter_mut().for_each(|(zone, _)| *zone = ZoneId::DECK);
        self
    }

    /// Its cards with their zones, each zone top first.
    pub fn cards(&self) -> &[(ZoneId, CardSetup)] {
        &self.cards
    }

    /// Its cards, to remove or upgrade some.
    pub fn cards_mut(&mut self) -> &mut Vec<(ZoneId, CardSetup)> {
        &mut self.cards
    }
}

impl CardSetup {
    /// A card just as it is defined.
    pub fn new(content: &Content, kind: CardKind) -> Result<Self, PlayError> {
        let defined = content.pack.cards.get(kind).filter(|_| content.pack.can_make(kind));
        let counters = defined.ok_or(PlayError::Foreign("card"))?.counters.clone();
        Ok(Self { content: content.clone(), kind, counters, script: None, grants: Vec::new() })
    }

    /// The card with that id, just as it is defined.
    pub fn named(content: &Content, id: &str) -> Result<Self, PlayError> {
        Self::new(content, named(content, "card", id)?)
    }

    fn of(content: &Content, card: &Card) -> Self {
        let (counters, script, grants) =
            (card.counters.by_age().into_vec(), card.own_script().cloned(), card.grants().to_vec());
        Self { content: content.clone(), kind: card.kind(), counters, script, grants }
    }

    /// Its definition.
    pub fn kind(&self) -> CardKind {
        self.kind
    }

    /// The script that it will have: its own, or else its definition's.
    pub fn script(&self) -> ParsedTokenSet {
        let pack = &self.content.pack;
        self.script
            .clone()
            .unwrap_or_else(|| ParsedTokenSet::new(&self.content, pack.scripts[pack.cards[self.kind].script].clone()))
    }

    /// Gives this one card another script, as an upgrade does. It must have been checked as a card's.
    pub fn set_script(&mut self, script: ParsedTokenSet) {
        self.script = Some(script);
    }

    /// Sets one of its own counters.
    pub fn set_counter(&mut self, counter: CounterId, value: i32) {
        set(&mut self.counters, counter, value);
    }
}

impl Game {
    /// An entity as it is now, with its cards and their counters, grants and scripts, to start another game with.
    pub fn export(&self, entity: EntityId) -> Result<EntitySetup, PlayError> {
        let (state, content) = (self.state(), &self.content);
        let it = state.entity(entity).filter(|it| content.pack.can_enter(it.kind()));
        let it = it.ok_or(PlayError::Foreign("entity"))?;
        let cards = state
            .zones(entity)
            .flat_map(|(zone, cards)| cards.iter().map(move |&card| (zone, CardSetup::of(content, &state[card]))));
        let (counters, cards) = (it.counters.by_age().into_vec(), cards.collect());
        // The next game adds the share of the modifiers that it has.
        let share = (state.health_cap(entity) - it.max_health).max(0);
        let health = (it.health - share).max(it.health.min(1));
        Ok(EntitySetup {
            content: content.clone(),
            kind: it.kind(),
            health,
            max_health: it.max_health,
            counters,
            cards,
        })
    }
}
