//! Who is in a game when it begins.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::PlayError;
use crate::engine::base::name::quoted;
use crate::engine::base::{CardKind, CounterId, Data, EncounterId, EntityKind, ZoneId, limits};
use crate::engine::executor::Limit;
use crate::engine::model::{Content, ParsedTokenSet, TableDef};
use crate::engine::state::{Grant, key_number, set_in};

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
    pub(crate) is_between_fights: bool,
    /// Paths in the game's own data, with what is put there.
    pub(super) data: Vec<(Data, Data)>,
}

/// An entity as it will enter a game: a definition, or one [exported](crate::Game::export) from an earlier game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct EntitySetup {
    pub(crate) content: Content,
    pub(crate) kind: EntityKind,
    pub(crate) health: i32,
    pub(crate) max_health: i32,
    pub(crate) is_dead: bool,
    /// Statuses attach in this order.
    pub(crate) counters: Vec<(CounterId, i32)>,
    /// All of them as a fight left them, if those are others.
    pub(crate) left: Option<Vec<(CounterId, i32)>>,
    pub(crate) cards: Vec<(ZoneId, CardSetup)>,
    /// The highest number of a key that its run has used.
    pub(crate) keys: u64,
}

/// A card as it will enter a game, with whatever it has gained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardSetup {
    pub(crate) content: Content,
    pub(crate) kind: CardKind,
    pub(crate) counters: Vec<(CounterId, i32)>,
    pub(crate) script: Option<ParsedTokenSet>,
    pub(crate) grants: Vec<Grant>,
    pub(crate) key: Option<Arc<str>>,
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

    /// A game for a reward, a shop or a rest, with the hero alone on side 1. It never starts, and has no turns and
    /// nothing to win. The host runs scripts in it, the hero can play cards and use abilities, and all of that lasts.
    pub fn between_fights(hero: EntitySetup) -> Self {
        Self { is_between_fights: true, ..Self::new().with(1, hero) }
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
            return Err(PlayError::Invalid("a game needs an encounter or an entity".to_owned()));
        }
        Ok((table, entities))
    }
}

/// Entities, each with its side.
type Sides = Vec<(u32, EntitySetup)>;

fn named<I: crate::engine::model::Defined>(content: &Content, noun: &str, id: &str) -> Result<I, PlayError> {
    content.find(id).ok_or_else(|| {
        let hint = content.meant::<I>(id);
        PlayError::Invalid(format!(
            "there is no {noun} {}{}",
            quoted(id),
            hint.map(|hint| format!(": {hint}")).unwrap_or_default()
        ))
    })
}

/// A key is any text of a name's length. Only the engine's own begin with `#`.
pub(crate) fn check_key(key: &str) -> Result<(), PlayError> {
    let most = limits::NAME_LENGTH;
    if key.is_empty() || key.chars().nth(most).is_some() {
        Err(PlayError::Invalid(format!("a key has 1 to {most} characters")))
    } else if key.starts_with('#') && key_number(key).is_none() {
        Err(PlayError::Invalid(format!("{} cannot be a key: only the engine's own begin with `#`", quoted(key))))
    } else {
        Ok(())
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
        let (content, counters) = (content.clone(), defined.counters.clone());
        Ok(Self { content, kind, health, max_health, is_dead: false, counters, left: None, cards, keys: 0 })
    }

    /// The entity with that id, just as it is defined.
    pub fn named(content: &Content, id: &str) -> Result<Self, PlayError> {
        Self::new(content, named(content, "entity", id)?)
    }

    /// Its definition.
    pub fn kind(&self) -> EntityKind {
        self.kind
    }

    /// Whether a game will take it. One that has died, or has no health left, must first be given some.
    pub fn is_alive(&self) -> bool {
        !self.is_dead && (self.stored(CounterId::HEALTH) > 0 || self.content.pack.entities[self.kind].health == 0)
    }

    /// Sets its health, which is held to its maximum. More than 0 brings back one that has died.
    pub fn health(self, health: i32) -> Self {
        self.counter(CounterId::HEALTH, health)
    }

    /// Sets a counter, HEALTH and MAXHEALTH too. It is held to its bounds.
    pub fn counter(mut self, counter: CounterId, value: i32) -> Self {
        match counter {
            CounterId::HEALTH => (self.health, self.is_dead) = (value, self.is_dead && value <= 0),
            CounterId::MAX_HEALTH => self.max_health = value,
            _ => self.left.iter_mut().chain([&mut self.counters]).for_each(|all| set_in(all, counter, value)),
        }
        self
    }

    /// The value that a counter will start with.
    pub fn stored(&self, counter: CounterId) -> i32 {
        match counter {
            CounterId::HEALTH => self.health.min(self.max_health).max(0),
            CounterId::MAX_HEALTH => self.max_health.max(0),
            _ => stored(&self.content, &self.counters, counter),
        }
    }

    /// Picks which resources and statuses last, among all that a fight left it with, whatever the pack says. The rest
    /// are dropped, and those that its definition starts with are no exception.
    pub fn keep_counters(mut self, mut keep: impl FnMut(CounterId) -> bool) -> Self {
        self.counters = self.left.take().unwrap_or(self.counters);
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

    /// Its card with that [key](CardSetup::key).
    pub fn card_with_key(&self, key: &str) -> Option<&CardSetup> {
        self.cards.iter().map(|(_, card)| card).find(|card| card.key() == Some(key))
    }

    /// The key that each of its cards enters with. Of two with the same, the later is a copy, and gets its own.
    pub(super) fn distinct_keys(&self) -> impl Iterator<Item = Option<Arc<str>>> {
        let mut taken = BTreeSet::new();
        self.cards.iter().map(move |(_, card)| card.key.as_ref().filter(|&key| taken.insert(key)).cloned())
    }

    /// The host may have given it cards from elsewhere.
    pub(super) fn keys_used(&self) -> u64 {
        self.cards.iter().filter_map(|(_, card)| key_number(card.key()?)).fold(self.keys, u64::max)
    }
}

fn stored(content: &Content, counters: &[(CounterId, i32)], counter: CounterId) -> i32 {
    let held = counters.iter().find(|(other, _)| *other == counter).map_or(0, |(_, value)| *value);
    content.pack.counters.get(counter).map_or(0, |bounds| held.clamp(bounds.min, bounds.max))
}

impl CardSetup {
    /// A card just as it is defined.
    pub fn new(content: &Content, kind: CardKind) -> Result<Self, PlayError> {
        let defined = content.pack.cards.get(kind).filter(|_| content.pack.can_make(kind));
        let counters = defined.ok_or(PlayError::Foreign("card"))?.counters.clone();
        Ok(Self { content: content.clone(), kind, counters, script: None, grants: Vec::new(), key: None })
    }

    /// The card with that id, just as it is defined.
    pub fn named(content: &Content, id: &str) -> Result<Self, PlayError> {
        Self::new(content, named(content, "card", id)?)
    }

    /// What the host knows it by, from fight to fight. An exported card always has one.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Gives it a key of the host's: 1 to 200 characters, of which the first is no `#`. A game refuses any other. If
    /// its owner has a card with that key already, this one is a copy, and gets [its own](crate::Game::key).
    pub fn set_key(&mut self, key: &str) {
        self.key = Some(key.into());
    }

    /// The value that one of its own counters will start with.
    pub fn stored(&self, counter: CounterId) -> i32 {
        stored(&self.content, &self.counters, counter)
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
        set_in(&mut self.counters, counter, value);
    }
}
