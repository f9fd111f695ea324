//! Each kind of definition, as the executor reads it.

use std::sync::OnceLock;

use indexmap::IndexSet;

use super::{About, Alias, CardTest, Origin, Script};
use crate::engine::base::{
    AliasId, CardKind, CounterId, Diagnostic, EncounterId, EntityKind, EventId, Fraction, HookId, Namespace, RuleId,
    ScriptId, TagId, ZoneId,
};
use crate::engine::language::schema::Definition;
use crate::engine::language::{Expr, Of, Pattern, Registry, Rounding, Team, Topic, Visible, Window};

pub(crate) struct Pack {
    pub registry: Registry,
    pub settings: Settings,
    pub counters: Namespace<CounterId, CounterDef>,
    pub zones: Namespace<ZoneId, ZoneDef>,
    pub cards: Namespace<CardKind, CardDef>,
    /// The entities of card tests come last, and no name finds them.
    pub entities: Namespace<EntityKind, EntityDef>,
    pub rules: Namespace<RuleId, RuleDef>,
    pub events: Namespace<EventId, EventDef>,
    pub tags: Namespace<TagId, About>,
    pub aliases: Namespace<AliasId, Alias>,
    pub encounters: Namespace<EncounterId, EncounterDef>,
    pub scripts: Namespace<ScriptId, Script>,
    /// Those of rules come first, since listeners of one age run in this order.
    pub hooks: Namespace<HookId, Hook>,
    /// For each tag, the cards that have it.
    pub tagged_cards: Namespace<TagId, Vec<CardKind>>,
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
