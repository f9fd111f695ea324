//! The first pass: every id and tag, so that definitions may come in any order.

use std::sync::OnceLock;

use super::loader::Loader;
use super::read::Read;
use crate::engine::base::name::{fold, is_name, quoted};
use crate::engine::base::{CounterId, Id, Namespace, Problem, ScriptId, TagId, ZoneId};
use crate::engine::compile::link;
use crate::engine::compile::link::Notes;
use crate::engine::language::schema::{Definition, Holders, Step, Word};
use crate::engine::language::{Registry, Rounding, Visible, Window, schema, words};
use crate::engine::model::{
    About, Alias, CardDef, CounterDef, EncounterDef, EntityDef, EventDef, Pack, Place, RuleDef, Settings, ZoneDef,
};
use crate::engine::phrase::Languages;
use crate::engine::phrase::english::Inflection;
use crate::engine::syntax;
use crate::formats::Spanned;

/// A pack with only what every game has, in the order of the constants on the id types.
pub(super) fn built_in(registry: Registry) -> Pack {
    let mut pack = Pack {
        registry,
        settings: Settings { rounding: Rounding::Down, step_limit: 100_000, round_limit: 1000 },
        counters: Namespace::default(),
        zones: Namespace::default(),
        cards: Namespace::default(),
        entities: Namespace::default(),
        rules: Namespace::default(),
        events: Namespace::default(),
        tags: Namespace::default(),
        aliases: Namespace::default(),
        encounters: Namespace::default(),
        scripts: Namespace::default(),
        hooks: Namespace::default(),
        tagged_cards: Namespace::default(),
        never_zero: Vec::new(),
        tests: Vec::new(),
        warnings: Vec::new(),
        definitions: Vec::new(),
        languages: Languages::default(),
        fingerprint: OnceLock::new(),
        first_fingerprint: OnceLock::new(),
        card_counters: OnceLock::new(),
        mixed_costs: OnceLock::new(),
        ambushes: OnceLock::new(),
    };
    for (id, name) in [("HEALTH", "Health"), ("MAXHEALTH", "Max Health")] {
        let about = About { name: name.to_owned(), ..About::new(id) };
        pack.counters
            .add(id, CounterDef { about, min: 0, max: i32::MAX, is_status: false, hooks: Vec::new(), ability: None });
    }
    let open = Visible::Everyone;
    for (id, visible) in
        [("deck", Visible::Nobody), ("hand", Visible::Owner), ("discard", open), ("exile", open), ("play", open)]
    {
        pack.zones.add(id, ZoneDef { about: About::new(id), visible, limit: None, overflow: None });
    }
    let empty = link::script(&pack, "", Place::Card, false, &mut Notes::default());
    pack.scripts.push(empty);
    pack
}

/// An empty cell of a spreadsheet gives a blank `Name` or `Text`, which counts as none.
pub(super) fn unless_blank(text: &Option<String>) -> Option<String> {
    text.clone().filter(|text| !text.trim().is_empty())
}

fn inflected(about: About, plural: &Option<String>, article: &Option<String>) -> About {
    About { inflection: Inflection::new(unless_blank(plural), unless_blank(article)), ..about }
}

pub(super) fn blank_card() -> CardDef {
    let (about, cost, face_down, counters, hooks) = Default::default();
    CardDef { about, cost, script: ScriptId::EMPTY, destination: ZoneId::DISCARD, face_down, counters, hooks }
}

impl Loader {
    /// For each definition, its index in its table, unless it has none.
    pub(super) fn declare_all(&mut self, definitions: &[Read]) -> Vec<Option<usize>> {
        let mut given = Vec::new();
        let declared = definitions.iter().map(|read| {
            self.turn_to(read);
            self.declare(&read.definition, &mut given)
        });
        declared.collect()
    }

    fn declare(&mut self, definition: &Definition, settings_given: &mut Vec<&'static str>) -> Option<usize> {
        match definition {
            Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_) => None,
            Definition::Settings(settings) => {
                self.settings(settings, settings_given);
                None
            }
            Definition::Resource(id, it) => {
                let about = inflected(self.about(id, &it.name, &it.tags), &it.plural, &it.article);
                self.counter(id, about, (&it.min, &it.max), false)
            }
            Definition::Status(id, it) => {
                let about = About { text: unless_blank(&it.text), ..self.about(id, &it.name, &it.tags) };
                self.counter(id, inflected(about, &it.plural, &it.article), (&it.min, &it.max), true)
            }
            Definition::Zone(id, zone) => self.declare_zone(id, zone),
            Definition::Card(id, it) => {
                let about = About { text: unless_blank(&it.text), ..self.about(id, &it.name, &it.tags) };
                let about = inflected(about, &it.plural, &it.article);
                let card = CardDef { about, face_down: it.face_down, ..blank_card() };
                self.check_id(id);
                self.add(id, card, |pack| &mut pack.cards, |card| &card.about)
            }
            Definition::Entity(id, it) => {
                let about = self.about(id, &it.name, it.tags.as_deref().unwrap_or_default());
                let about = inflected(about, &it.plural, &it.article);
                self.intent_tags(it);
                self.check_id(id);
                self.add(
                    id,
                    EntityDef { about, ..EntityDef::default() },
                    |pack| &mut pack.entities,
                    |entity| &entity.about,
                )
            }
            Definition::Rule(id, it) => {
                let rule = RuleDef {
                    about: self.about(id, &None, &it.tags),
                    players_only: it.holders == Some(Holders::Players),
                    hooks: Vec::new(),
                };
                self.add(id, rule, |pack| &mut pack.rules, |rule| &rule.about)
            }
            Definition::Event(id, it) => {
                self.check_id(id);
                let event = EventDef { about: self.about(id, &None, &[]), before: it.before };
                if Window::named(id).is_some() {
                    self.error(id.span, format!("{} is a built-in window", quoted(id)));
                }
                self.add(id, event, |pack| &mut pack.events, |event| &event.about)
            }
            Definition::Tag(id, it) => {
                let tag = self.tag(id);
                if let Some(article) = unless_blank(&it.article) {
                    self.pack.tags[tag].inflection = Inflection::new(None, Some(article));
                }
                Some(tag.index())
            }
            Definition::Alias(id, parameters, body, it) => self.alias(id, parameters, body, it),
            Definition::Encounter(id, it) => {
                let encounter = EncounterDef { about: self.about(id, &it.name, &it.tags), sides: Vec::new() };
                self.add(id, encounter, |pack| &mut pack.encounters, |encounter| &encounter.about)
            }
            Definition::Test(_, steps) => {
                for step in steps {
                    if let Step::Player(_, entity) | Step::Foe(_, entity) = &step.value {
                        self.tags(entity.tags.as_deref().unwrap_or_default());
                        self.intent_tags(entity);
                    }
                }
                Some(0)
            }
        }
    }

    /// Adds a definition. One whose id is taken is reported, and kept without a name so that it is still checked.
    fn add<I: Id, T>(
        &mut self,
        id: &Word,
        item: T,
        table: fn(&mut Pack) -> &mut Namespace<I, T>,
        about: fn(&T) -> &About,
    ) -> Option<usize> {
        let table = table(&mut self.pack);
        let Some(first) = table.find(id) else { return Some(table.add(id, item).index()) };
        let (first, index) = (about(&table[first]).clone(), table.push(item).index());
        self.defined_twice(id, &first);
        Some(index)
    }

    fn defined_twice(&mut self, id: &Word, first: &About) {
        if !self.report.is_full() {
            let hint =
                first.location().map_or("it is built in".to_owned(), |place| format!("it is first defined at {place}"));
            self.problem(Problem::new(id.span, format!("{} is already defined", quoted(id))).hint(hint));
        }
    }

    pub(super) fn about(&mut self, id: &Word, name: &Option<String>, tags: &[Word]) -> About {
        let about = unless_blank(name)
            .map_or_else(|| About::new(id), |name| About { id: id.value.clone(), name, ..About::default() });
        About { tags: self.tags(tags), location: Some(self.source.location(id.span)), ..about }
    }

    pub(super) fn tags(&mut self, tags: &[Word]) -> Vec<TagId> {
        let tags: indexmap::IndexSet<_> = tags.iter().map(|tag| self.tag(tag)).collect();
        tags.into_iter().collect()
    }

    fn tag(&mut self, tag: &Word) -> TagId {
        self.pack.tags.find(tag).unwrap_or_else(|| {
            self.check_id(tag);
            let about = self.about(tag, &None, &[]);
            self.pack.tagged_cards.push(Vec::new());
            self.pack.tags.add(tag, about)
        })
    }

    fn intent_tags(&mut self, entity: &schema::Entity) {
        entity.intents.iter().flatten().for_each(|intent| drop(self.tags(&intent.tags)));
    }

    fn check_name(&mut self, id: &Word) {
        if !is_name(id) {
            let problem = Problem::new(id.span, format!("a script could not write {} as a name", quoted(id)));
            self.problem(problem.hint("a name is letters, digits and `_`, and does not start with a digit"));
        }
    }

    fn check_id(&mut self, id: &Word) {
        self.check_name(id);
        if words::is_among(id, words::AFTER_IS) {
            self.error(
                id.span,
                format!("{} has a meaning of its own after IS, so no id or tag can be called that", quoted(id)),
            );
        }
    }

    /// Counters and zones are named where the language's own words stand.
    fn check_bare_name(&mut self, id: &Word, other: Option<About>) {
        self.check_name(id);
        if let Some(other) = other {
            self.defined_twice(id, &other);
        } else if words::is_reserved(id) && self.pack.counters.find(id).is_none() {
            self.error(
                id.span,
                format!("{} is a word of the language, so no counter or zone can be called that", quoted(id)),
            );
        }
    }

    fn counter(
        &mut self,
        id: &Word,
        about: About,
        (min, max): (&Option<Spanned<i32>>, &Option<Spanned<i32>>),
        is_status: bool,
    ) -> Option<usize> {
        self.check_bare_name(id, self.pack.zones.find(id).map(|zone| self.pack.zones[zone].about.clone()));
        let at = max.as_ref().or(min.as_ref()).map_or(id.span, |bound| bound.span);
        let (min, max) =
            (min.as_deref().map_or(0, |min| (*min).max(-i32::MAX)), max.as_deref().copied().unwrap_or(i32::MAX));
        if min > max {
            self.error(at, format!("`Max` is below `Min`, which is {min}"));
        } else if is_status && !(min..=max).contains(&0) {
            self.error(at, "a status must be able to be 0, or everything would always have it");
        }
        let counter = CounterDef { about, min, max: max.max(min), is_status, hooks: Vec::new(), ability: None };
        let start = counter.bound(0);
        let index = self.add(id, counter, |pack| &mut pack.counters, |counter| &counter.about)?;
        self.pack.never_zero.extend((start != 0).then_some((CounterId::at(index), start)));
        Some(index)
    }

    fn declare_zone(&mut self, id: &Word, zone: &schema::Zone) -> Option<usize> {
        self.check_bare_name(id, self.pack.counters.find(id).map(|counter| self.pack.counters[counter].about.clone()));
        let built_in = self.pack.zones.find(id).filter(|&known| self.pack.zones[known].about.location.is_none());
        let visible =
            zone.visible.or(built_in.map(|known| self.pack.zones[known].visible)).unwrap_or(Visible::Everyone);
        let about = inflected(self.about(id, &zone.name, &[]), &zone.plural, &None);
        let zone = ZoneDef { about, visible, limit: zone.limit, overflow: None };
        let Some(built_in) = built_in else { return self.add(id, zone, |pack| &mut pack.zones, |zone| &zone.about) };
        self.pack.zones[built_in] = zone;
        Some(built_in.index())
    }

    fn alias(&mut self, id: &Word, parameters: &[Word], text: &Word, alias: &schema::Alias) -> Option<usize> {
        self.check_name(id);
        let mut names = indexmap::IndexSet::new();
        for parameter in parameters {
            let name = Spanned { value: parameter.trim_start_matches('$').to_owned(), span: parameter.span };
            self.check_name(&name);
            if !names.insert(fold(&name).into_owned()) {
                self.error(name.span, format!("{} is given twice", quoted(&name)));
            }
        }
        let mut problems = Vec::new();
        let body = syntax::read_script(text, &mut problems);
        for problem in problems {
            self.problem(Problem { span: self.source.within(text.span, problem.span), ..problem });
        }
        let about = About { text: unless_blank(&alias.text), ..self.about(id, &None, &[]) };
        let alias = Alias { about, parameters: names.into_iter().collect(), body };
        self.add(id, alias, |pack| &mut pack.aliases, |alias| &alias.about)
    }

    fn settings(&mut self, settings: &schema::SettingsProperties, given: &mut Vec<&'static str>) {
        let schema::SettingsProperties { rounding, step_limit, round_limit } = settings;
        let limits = [("StepLimit", step_limit), ("RoundLimit", round_limit)];
        let places = limits.iter().filter_map(|(name, limit)| Some((*name, limit.as_ref()?.span)));
        for (name, at) in places.chain(rounding.as_ref().map(|rounding| ("Rounding", rounding.span))) {
            if given.contains(&name) {
                self.error(at, format!("`{name}` is set twice"));
            }
            given.push(name);
        }
        for limit in [step_limit, round_limit].into_iter().flatten().filter(|limit| limit.value == 0) {
            self.error(limit.span, "a limit is at least 1");
        }
        let now = &mut self.pack.settings;
        now.rounding = rounding.as_deref().copied().unwrap_or(now.rounding);
        now.step_limit = step_limit.as_deref().copied().unwrap_or(now.step_limit);
        now.round_limit = round_limit.as_deref().copied().unwrap_or(now.round_limit).min(i32::MAX as u32);
    }
}
