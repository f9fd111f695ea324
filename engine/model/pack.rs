//! Each kind of definition, as the executor reads it.

use std::sync::OnceLock;

use indexmap::IndexSet;

use super::ambush::Ambushes;
use super::{About, Alias, CardTest, Origin, Script};
use crate::engine::base::name::quoted;
use crate::engine::base::{
    AliasId, CardKind, CounterId, Diagnostic, EncounterId, EntityKind, EventId, Fraction, HookId, Namespace, RuleId,
    ScriptId, TagId, ZoneId,
};
use crate::engine::language::schema::Definition;
use crate::engine::language::{Expr, Of, Pattern, Registry, Rounding, Timing, Topic, Visible, Whom, Window};
use crate::engine::phrase::Languages;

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
    pub languages: Languages,
    pub fingerprint: OnceLock<u64>,
    pub first_fingerprint: OnceLock<u64>,
    /// The counters that it puts on cards, once something has asked.
    pub card_counters: OnceLock<IndexSet<CounterId>>,
    pub mixed_costs: OnceLock<bool>,
    pub ambushes: OnceLock<Ambushes>,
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
    pub destination: ZoneId,
    pub face_down: bool,
    pub counters: Vec<(CounterId, i32)>,
    pub hooks: Vec<HookId>,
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
    pub filing: Filing,
    pub of: Option<Of>,
    /// The zones that a card must be in to listen; any, if empty.
    pub within: Vec<ZoneId>,
    pub effect: Effect,
}

/// Where a game keeps a listener, worked out at load so that attaching one is quick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Filing {
    /// The topic's key, and below it the priority, so that listeners sort by topic and then from the first to run.
    pub order: u64,
    /// The topic's bit.
    pub bit: u64,
    /// When an entity holds it, and when a card does.
    pub on_entity: Reach,
    pub on_card: Reach,
}

/// The only entity or card that a listener can hear about, if there is just one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Holder,
    /// Whose turns its holder shares.
    TurnTaker,
    Anyone,
}

#[derive(Clone, Debug)]
#[repr(u8)]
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
    #[inline(always)]
    pub fn timing(&self, window: Window) -> Timing {
        match window {
            Window::Event(event) if !self.events.get(event).is_some_and(|it| it.before) => Timing::After,
            window => window.row().timing,
        }
    }

    #[inline(always)]
    pub fn is_before(&self, window: Window) -> bool {
        self.timing(window) != Timing::After
    }

    /// Rounds by the pack's setting, where a whole number is needed, and as far as a counter could hold it.
    #[inline(always)]
    pub fn whole(&self, number: Fraction) -> i32 {
        self.rounded(number).narrowed()
    }

    /// The same with all its 64 bits, for what is added to a counter or compared with one.
    #[inline(always)]
    pub fn wide(&self, number: Fraction) -> i64 {
        self.rounded(number).parts().0
    }

    /// The same, for an amount that goes on as a fraction.
    #[inline(always)]
    pub fn rounded(&self, number: Fraction) -> Fraction {
        if number.is_whole() { number } else { self.round(number) }
    }

    /// An amount of things: rounded, and 0 if it is negative.
    #[inline(always)]
    pub fn count(&self, number: Fraction) -> u32 {
        self.whole(number).max(0).unsigned_abs()
    }

    #[cold]
    fn round(&self, number: Fraction) -> Fraction {
        match self.settings.rounding {
            Rounding::Down => number.rounded_down(),
            Rounding::Nearest => number.rounded_to_nearest(),
        }
    }

    /// What an origin is called in messages, such as ``status `poison` ``.
    pub fn origin_name(&self, origin: Origin) -> String {
        let (noun, about) = match origin {
            Origin::Game => return "the game".to_owned(),
            Origin::Host => return "the host".to_owned(),
            Origin::Card(card) => ("card", self.cards.get(card).map(|it| &it.about)),
            Origin::Status(status) => ("status", self.counters.get(status).map(|it| &it.about)),
            Origin::Rule(rule) => ("rule", self.rules.get(rule).map(|it| &it.about)),
            Origin::Entity(entity) => ("entity", self.entities.get(entity).map(|it| &it.about)),
            Origin::Intent(entity, _) => ("an intent of", self.entities.get(entity).map(|it| &it.about)),
        };
        format!("{noun} {}", quoted(about.map_or("", About::id)))
    }

    /// The cards that have all these tags, and how many are looked at to find them.
    pub fn cards_tagged(&self, tags: &[TagId]) -> (impl Iterator<Item = CardKind>, usize) {
        let rarest = tags.iter().map(|&tag| &self.tagged_cards[tag][..]).min_by_key(|it| it.len()).unwrap_or_default();
        let has_all = |kind: &CardKind| tags.iter().all(|tag| self.cards[*kind].about.tags.contains(tag));
        (rarest.iter().copied().filter(has_all), rarest.len())
    }

    /// Whether some card costs several resources.
    pub fn has_mixed_costs(&self) -> bool {
        *self.mixed_costs.get_or_init(|| self.cards.iter().any(|(_, card)| card.cost.len() > 1))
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

impl EntityDef {
    /// Its counters, its cards and theirs.
    pub fn size(&self, pack: &Pack) -> usize {
        let cards = self.zones.iter().flat_map(|(_, cards)| cards);
        self.counters.len() + cards.map(|&card| 1 + pack.cards[card].counters.len()).sum::<usize>()
    }
}

impl CounterDef {
    /// The nearest value that it can have.
    #[inline(always)]
    pub fn bound(&self, value: impl Into<i64>) -> i32 {
        value.into().max(self.min.into()).min(self.max.into()) as i32
    }
}

impl Filing {
    pub fn new(topic: Topic, priority: i32, of: Option<Of>) -> Self {
        let window = if let Topic::Window(window) = topic { Some(window) } else { None };
        let on_entity = match (of, window.map(|window| window.row().about)) {
            (Some(Of::Allies | Of::Foes | Of::Anyone), _) | (_, Some(Whom::Everyone)) => Reach::Anyone,
            (_, Some(Whom::TurnTaker)) => Reach::TurnTaker,
            (_, Some(Whom::Source | Whom::Target) | None) => Reach::Holder,
        };
        // A card hears the other windows as its owner would, and its owner can change.
        let is_about_itself = of.is_none() && window.is_none_or(Window::is_about_a_card);
        let on_card = if is_about_itself { Reach::Holder } else { Reach::Anyone };
        let order = u64::from(topic.key()) << 32 | u64::from(i32::MAX.abs_diff(priority));
        Self { order, bit: topic.bit(), on_entity, on_card }
    }
}

impl Hook {
    #[inline(always)]
    pub fn trigger(&self) -> Option<&Trigger> {
        match &self.effect {
            Effect::Trigger(trigger) => Some(trigger),
            Effect::Modifier { .. } => None,
        }
    }
}
