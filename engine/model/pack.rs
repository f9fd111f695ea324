//! Each kind of definition, as the executor reads it.

use std::sync::OnceLock;

use indexmap::{IndexMap, IndexSet};

use super::ambush::Ambushes;
use super::{Ability, About, Alias, CardTest, Hook, Origin, Script, Strategy, Usage};
use crate::engine::base::name::quoted;
use crate::engine::base::{
    AbilityId, AliasId, CardKind, CounterId, Diagnostic, EncounterId, EntityKind, EventId, Fraction, HookId, LinkId,
    NamedValueId, Namespace, RuleId, ScriptId, Sources, StrategyId, TagId, ZoneId,
};
use crate::engine::language::schema::Definition;
use crate::engine::language::{
    Best, Expr, Holders, Of, Pattern, Period, Registry, Rounding, Sort, Timing, Visible, Window,
};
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
    pub strategies: Namespace<StrategyId, Strategy>,
    pub links: Namespace<LinkId, LinkDef>,
    pub values: Namespace<NamedValueId, NamedValue>,
    /// An id finds the first ability that has it.
    pub abilities: Namespace<AbilityId, Ability>,
    pub scripts: Namespace<ScriptId, Script>,
    /// Those of rules come first, since listeners of one age run in this order.
    pub hooks: Namespace<HookId, Hook>,
    /// For each tag, the cards that have it and that GENERATERANDOM can make.
    pub tagged_cards: Namespace<TagId, Vec<CardKind>>,
    /// The resources whose bounds leave out 0, with the value at which everything starts.
    pub never_zero: Vec<(CounterId, i32)>,
    /// What the table is, if its games have one. No name finds it.
    pub table: Option<EntityKind>,
    pub resets: Vec<Reset>,
    /// Whether a zone is `Shuffled`, and whether one has a `Limit`.
    pub shuffles_more: bool,
    pub limits_zones: bool,
    /// Whether a card or a status has an ability.
    pub cards_may_hold_abilities: bool,
    /// The resources that a modifier may make a card or an ability cost although it does not list them.
    pub tolls: Vec<CounterId>,
    /// Every different `On` and `Of` of its responses.
    pub responses: Vec<(Window, Of)>,
    pub modifies_max_health: bool,
    pub hides_counters: bool,
    /// Whether a counter is `Lasting`.
    pub has_lasting: bool,
    /// The folded names of its intents, and of those that its scripts name.
    pub intents: IndexSet<String>,
    pub set_intents: IndexSet<String>,
    pub tests: Vec<CardTest>,
    pub warnings: Vec<Diagnostic>,
    pub sources: Sources,
    /// The pack as it was written, with its includes read and its patches applied.
    pub definitions: Vec<Definition>,
    pub languages: Languages,
    pub fingerprint: OnceLock<u64>,
    pub first_fingerprint: OnceLock<u64>,
    /// The counters that it puts on cards, once something has asked.
    pub card_counters: OnceLock<IndexSet<CounterId>>,
    pub mixed_costs: OnceLock<bool>,
    pub ambushes: OnceLock<Ambushes>,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub rounding: Rounding,
    pub step_limit: u32,
    pub round_limit: u32,
    pub scoring: Option<Scoring>,
    pub ask_only_holders: bool,
    pub playouts: Option<StrategyId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Scoring {
    pub score: Standalone,
    pub best: Best,
    pub tie_breaks: Vec<Standalone>,
}

/// An expression outside any script.
#[derive(Clone, Debug)]
pub(crate) struct Standalone {
    pub expr: Expr,
    /// How deep it nests.
    pub depth: u32,
}

/// A resource that goes back to a value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reset {
    pub counter: CounterId,
    pub period: Period,
    pub to: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct LinkDef {
    pub about: About,
    pub holds: Sort,
}

#[derive(Clone, Debug)]
pub(crate) struct NamedValue {
    pub about: About,
    pub number: i32,
}

/// What the table starts with.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableDef {
    pub counters: Vec<(CounterId, i32)>,
    pub zones: Vec<(ZoneId, Vec<CardKind>)>,
}

#[derive(Clone, Debug)]
pub(crate) struct CounterDef {
    pub about: About,
    pub min: i32,
    pub max: i32,
    pub is_status: bool,
    pub hooks: Vec<HookId>,
    /// Its `Activated` trigger, which is not among its hooks.
    pub activated: Option<HookId>,
    pub abilities: Vec<AbilityId>,
    pub shared: bool,
    pub resets: bool,
    pub lasting: bool,
    pub visible: Visible,
    pub values: Vec<NamedValueId>,
}

#[derive(Clone, Debug)]
pub(crate) struct ZoneDef {
    pub about: About,
    pub visible: Visible,
    pub limit: Option<u32>,
    pub overflow: Option<ZoneId>,
    pub shared: bool,
    pub shuffled: bool,
    pub stacked: bool,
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
    pub abilities: Vec<AbilityId>,
    pub usage: Usage,
    pub upgrade: Option<CardKind>,
    /// The cards of its `Each`, for which it stands in a list.
    pub each: Vec<CardKind>,
}

#[derive(Clone, Debug)]
pub(crate) enum Cost {
    X,
    Amount { amount: Expr, depth: u32 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct EntityDef {
    pub about: About,
    pub has_health: bool,
    pub health: i32,
    pub max_health: Option<i32>,
    pub player: bool,
    pub minion: bool,
    pub counters: Vec<(CounterId, i32)>,
    pub zones: Vec<(ZoneId, Vec<CardKind>)>,
    pub intents: Vec<Intent>,
    pub pattern: Pattern,
    pub hooks: Vec<HookId>,
    pub abilities: Vec<AbilityId>,
    /// Whether an intent has `If` or `InARow`.
    pub is_choosy: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Intent {
    /// It has a name only if it was given one.
    pub about: About,
    pub script: ScriptId,
    pub weight: u32,
    pub condition: Option<Standalone>,
    pub in_a_row: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct RuleDef {
    pub about: About,
    pub holders: Holders,
    pub hooks: Vec<HookId>,
    pub abilities: Vec<AbilityId>,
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
    pub table: TableDef,
}

impl Pack {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn timing(&self, window: Window) -> Timing {
        match window {
            Window::Event(event) if !self.events.get(event).is_some_and(|it| it.before) => Timing::After,
            window => window.row().timing,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_before(&self, window: Window) -> bool {
        self.timing(window) != Timing::After
    }

    /// Rounds by the pack's setting, where a whole number is needed, and as far as a counter could hold it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn whole(&self, number: Fraction) -> i32 {
        self.rounded(number).narrowed()
    }

    /// The same with all its 64 bits, for what is added to a counter or compared with one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn wide(&self, number: Fraction) -> i64 {
        self.rounded(number).parts().0
    }

    /// The same, for an amount that goes on as a fraction.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn rounded(&self, number: Fraction) -> Fraction {
        if number.is_whole() { number } else { self.round(number) }
    }

    /// An amount of things: rounded, and 0 if it is negative.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
            Origin::Ability(ability) => ("ability", self.abilities.get(ability).map(|it| &it.about)),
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

    /// Whether an entity on a side can be of that kind.
    pub fn can_enter(&self, kind: EntityKind) -> bool {
        self.entities.get(kind).is_some_and(|it| !it.about.is_abstract) && self.table != Some(kind)
    }

    /// What a card's counters gain when it is upgraded from one kind to another.
    pub fn upgrade_of_counters(&self, from: CardKind, to: CardKind) -> IndexMap<CounterId, i64> {
        let mut differences = IndexMap::<_, i64>::new();
        for (listed, sign) in [(from, -1), (to, 1)] {
            for &(counter, value) in &self.cards[listed].counters {
                *differences.entry(counter).or_default() +=
                    sign * (i64::from(value) - i64::from(self.counters[counter].bound(0)));
            }
        }
        differences
    }

    /// Whether a card there goes on with its owner. The wares of a shop are the cards of whoever made them, and do not.
    pub fn can_keep_in(&self, zone: ZoneId) -> bool {
        zone.is_built_in() || !self.zones[zone].shared
    }

    /// Whether a card can be of that kind.
    pub fn can_make(&self, kind: CardKind) -> bool {
        self.cards.get(kind).is_some_and(|it| !it.about.is_abstract)
    }

    /// That of a card or an ability.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn usage_of(&self, origin: Origin) -> Option<&Usage> {
        match origin {
            Origin::Card(card) => self.cards.get(card).map(|it| &it.usage),
            Origin::Ability(ability) => self.abilities.get(ability).map(|it| &it.usage),
            Origin::Game | Origin::Host | Origin::Status(_) | Origin::Rule(_) | Origin::Entity(_) => None,
            Origin::Intent(..) => None,
        }
    }

    pub fn abilities_of(&self, origin: Origin) -> &[AbilityId] {
        match origin {
            Origin::Card(card) => &self.cards[card].abilities,
            Origin::Status(status) => &self.counters[status].abilities,
            Origin::Rule(rule) => &self.rules[rule].abilities,
            Origin::Entity(entity) => &self.entities[entity].abilities,
            Origin::Game | Origin::Host | Origin::Intent(..) | Origin::Ability(_) => &[],
        }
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
            Origin::Ability(ability) => &self.abilities[ability].about.tags,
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bound(&self, value: impl Into<i64>) -> i32 {
        value.into().max(self.min.into()).min(self.max.into()) as i32
    }
}
