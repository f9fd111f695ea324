//! Each kind of definition, as the executor reads it.

use std::sync::OnceLock;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{
    About, AliasId, CardKind, CounterId, EncounterId, EntityKind, EventId, HookId, RuleId, ScriptId, Table, TagId,
    Topic, Window, ZoneId,
};
use crate::engine::card_test::CardTest;
use crate::engine::diagnostic::Diagnostic;
use crate::engine::fraction::Fraction;
use crate::engine::link::Alias;
use crate::engine::load::Definition;
use crate::engine::registry::Registry;
use crate::engine::script::{Expr, Script, Team};
use crate::engine::state::Origin;

pub(crate) struct Pack {
    pub registry: Registry,
    pub settings: Settings,
    pub counters: Table<CounterId, CounterDef>,
    pub zones: Table<ZoneId, ZoneDef>,
    pub cards: Table<CardKind, CardDef>,
    /// The entities of card tests come last, and no name finds them.
    pub entities: Table<EntityKind, EntityDef>,
    pub rules: Table<RuleId, RuleDef>,
    pub events: Table<EventId, EventDef>,
    pub tags: Table<TagId, About>,
    pub aliases: Table<AliasId, Alias>,
    pub encounters: Table<EncounterId, EncounterDef>,
    pub scripts: Table<ScriptId, Script>,
    /// Those of rules come first, since listeners of one age run in this order.
    pub hooks: Table<HookId, Hook>,
    /// For each tag, the cards that have it.
    pub tagged_cards: Table<TagId, Vec<CardKind>>,
    /// The resources whose bounds leave out 0, with the value at which everything starts.
    pub never_zero: Vec<(CounterId, i32)>,
    pub tests: Vec<CardTest>,
    pub warnings: Vec<Diagnostic>,
    /// The pack as it was written, with its includes read.
    pub definitions: Vec<Definition>,
    pub fingerprint: OnceLock<u64>,
    /// The counters that it puts on cards, once rules text has asked.
    pub card_counters: OnceLock<IndexSet<CounterId>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub rounding: Rounding,
    pub step_limit: u32,
    pub round_limit: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Rounding {
    Down,
    Nearest,
}

#[derive(Clone, Debug)]
pub(crate) struct CounterDef {
    pub about: About,
    pub min: i32,
    pub max: i32,
    pub is_status: bool,
    /// Whether it has a trigger on gains or losses. Scripts are linked before all `hooks` are known.
    pub hears_counters: bool,
    pub hooks: Vec<HookId>,
    /// Its `Activated` trigger, which is not among its hooks.
    pub ability: Option<HookId>,
}

#[derive(Clone, Debug)]
pub(crate) struct ZoneDef {
    pub about: About,
    pub visible: Visible,
    pub limit: Option<u32>,
    pub overflow: Option<ZoneId>,
}

/// Who can see the cards in a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Visible {
    /// As in a deck.
    Nobody,
    /// As in a hand.
    Owner,
    /// As in a discard pile.
    Everyone,
}

#[derive(Clone, Debug)]
pub(crate) struct CardDef {
    pub about: About,
    pub cost: Vec<(CounterId, Cost)>,
    pub script: ScriptId,
    pub plain: Option<PlainPlay>,
    pub destination: ZoneId,
    pub face_down: bool,
    pub counters: Vec<(CounterId, i32)>,
    pub hooks: Vec<HookId>,
}

/// All that decides whether a card can be played, if it has one fixed cost at most, no opening requirement and no filter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainPlay {
    pub cost: Option<(CounterId, i32)>,
    /// Who it can be aimed at, if it opens with a question.
    pub aim: Option<Team>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cost {
    X,
    Amount { amount: Expr, depth: u32 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EntityDef {
    pub about: About,
    /// For a card test's entity, the definition that it IS.
    pub base: Option<EntityKind>,
    pub health: i32,
    pub max_health: Option<i32>,
    pub player: bool,
    pub minion: bool,
    pub counters: Vec<(CounterId, i32)>,
    pub zones: Vec<(ZoneId, Vec<CardKind>)>,
    pub intents: Vec<Intent>,
    pub pattern: Pattern,
    pub hooks: Vec<HookId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Intent {
    /// It has a name only if it was given one.
    pub about: About,
    pub script: ScriptId,
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pattern {
    #[default]
    Random,
    Cycle,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleDef {
    pub about: About,
    pub players_only: bool,
    pub hooks: Vec<HookId>,
}

#[derive(Clone, Debug)]
pub(crate) struct EventDef {
    pub about: About,
    pub before: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct EncounterDef {
    pub about: About,
    pub sides: Vec<Vec<EntityKind>>,
}

/// A trigger or a modifier. A game attaches it to a holder as a listener.
#[derive(Clone, Debug)]
pub(crate) struct Hook {
    pub origin: Origin,
    pub topic: Topic,
    pub priority: i32,
    pub of: Option<Of>,
    /// The zones that a card must be in to listen; any, if empty.
    pub within: Vec<ZoneId>,
    pub effect: Effect,
}

/// Whom a hook listens to, seen from its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Subject")]
pub(crate) enum Of {
    #[serde(rename = "Self")]
    Me,
    Allies,
    Foes,
    Anyone,
}

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Trigger(Trigger),
    Modifier { condition: Option<Expr>, becomes: Expr, depth: u32 },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Trigger {
    pub script: ScriptId,
    pub queued: bool,
    pub counter: Option<CounterId>,
    pub from: Option<ZoneId>,
    pub to: Option<ZoneId>,
}

impl Pack {
    pub fn is_before(&self, window: Window) -> bool {
        match window {
            Window::Event(event) => self.events.get(event).is_some_and(|event| event.before),
            _ => window <= Window::IncomingPlay,
        }
    }

    /// Rounds by the pack's setting, where a whole number is needed.
    #[inline]
    pub fn whole(&self, number: Fraction) -> i32 {
        number.whole().unwrap_or_else(|| match self.settings.rounding {
            Rounding::Down => number.floor(),
            Rounding::Nearest => number.round(),
        })
    }

    /// The tags of the events that an origin causes.
    pub fn tags_of(&self, origin: Origin) -> &[TagId] {
        match origin {
            Origin::Game | Origin::Host => &[],
            Origin::Card(card) => &self.cards[card].about.tags,
            Origin::Status(status) => &self.counters[status].about.tags,
            Origin::Rule(rule) => &self.rules[rule].about.tags,
            Origin::Entity(entity) => &self.entities[entity].about.tags,
            Origin::Intent(entity, intent) => {
                self.entities[entity].intents.get(intent as usize).map_or(&[], |it| &it.about.tags)
            }
        }
    }
}

impl Hook {
    pub fn trigger(&self) -> Option<&Trigger> {
        match &self.effect {
            Effect::Trigger(trigger) => Some(trigger),
            Effect::Modifier { .. } => None,
        }
    }
}
