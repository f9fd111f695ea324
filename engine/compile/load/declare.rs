//! The first pass: every id and tag, so that definitions may come in any order.

use std::sync::OnceLock;

use indexmap::IndexSet;

use super::family::Member;
use super::loader::Loader;
use crate::engine::base::name::{fold, is_name, quoted};
use crate::engine::base::{CardKind, CounterId, Id, Namespace, Problem, ScriptId, Sources, TagId, ZoneId};
use crate::engine::compile::link;
use crate::engine::compile::link::Notes;
use crate::engine::language::schema::{Definition, Holders, Step, Word};
use crate::engine::language::{Registry, Rounding, Visible, Window, schema, words};
use crate::engine::model::{
    About, Alias, CardDef, CounterDef, EncounterDef, EntityDef, EventDef, Pack, Place, RuleDef, Settings, TableDef,
    ZoneDef,
};
use crate::engine::phrase::Languages;
use crate::engine::phrase::english::Inflection;
use crate::engine::syntax;
use crate::formats::Spanned;

/// A pack with only what every game has, in the order of the constants on the id types.
pub(super) fn built_in(registry: Registry) -> Pack {
    let mut pack = Pack {
        registry,
        settings: Settings {
            rounding: Rounding::Down,
            step_limit: 100_000,
            round_limit: 1000,
            scoring: None,
            ask_only_holders: false,
            playouts: None,
        },
        links: Namespace::default(),
        values: Namespace::default(),
        abilities: Namespace::default(),
        counters: Namespace::default(),
        zones: Namespace::default(),
        cards: Namespace::default(),
        entities: Namespace::default(),
        rules: Namespace::default(),
        events: Namespace::default(),
        tags: Namespace::default(),
        aliases: Namespace::default(),
        encounters: Namespace::default(),
        strategies: Namespace::default(),
        scripts: Namespace::default(),
        hooks: Namespace::default(),
        tagged_cards: Namespace::default(),
        never_zero: Vec::new(),
        table: None,
        resets: Vec::new(),
        shuffles_more: false,
        limits_zones: false,
        cards_may_hold_abilities: false,
        tolls: Vec::new(),
        responses: Vec::new(),
        modifies_max_health: false,
        hides_counters: false,
        has_lasting: false,
        intents: IndexSet::new(),
        set_intents: IndexSet::new(),
        tests: Vec::new(),
        warnings: Vec::new(),
        definitions: Vec::new(),
        sources: Sources::default(),
        languages: Languages::default(),
        fingerprint: OnceLock::new(),
        first_fingerprint: OnceLock::new(),
        card_counters: OnceLock::new(),
        mixed_costs: OnceLock::new(),
        ambushes: OnceLock::new(),
    };
    for (id, name) in [("HEALTH", "Health"), ("MAXHEALTH", "Max Health")] {
        let about = About { name: name.to_owned(), ..About::new(id) };
        pack.counters.add(id, CounterDef::resource(about));
    }
    let open = Visible::Everyone;
    for (id, visible) in
        [("deck", Visible::Nobody), ("hand", Visible::Owner), ("discard", open), ("exile", open), ("play", open)]
    {
        pack.zones.add(id, ZoneDef::plain(About::new(id), visible));
    }
    let empty = link::script(&pack, "", Place::Card, &mut Notes::default());
    pack.scripts.push(empty);
    pack
}

/// A blank `Name` or `Text` counts as none.
pub(super) fn unless_blank(text: &Option<String>) -> Option<String> {
    text.clone().filter(|text| !text.trim().is_empty())
}

pub(super) fn inflected(about: About, plural: &Option<String>, article: &Option<String>) -> About {
    About { inflection: Inflection::new(unless_blank(plural), unless_blank(article)), ..about }
}

pub(super) fn blank_card() -> CardDef {
    let (about, cost, face_down, counters, hooks, abilities, usage, upgrade, each) = Default::default();
    let (script, destination) = (ScriptId::EMPTY, ZoneId::DISCARD);
    CardDef { about, cost, script, destination, face_down, counters, hooks, abilities, usage, upgrade, each }
}

impl Loader {
    /// For each definition, its index in its table, unless it has none.
    pub(super) fn declare_all(&mut self, members: &[Member<'_>]) -> Vec<Option<usize>> {
        let (mut given, mut declared) = (Vec::new(), Vec::<Option<usize>>::with_capacity(members.len()));
        for member in members {
            let is_there = !member.is_implied || self.check_implied(&member.definition, members);
            declared.push(is_there.then(|| self.declare(&member.definition, &mut given)).flatten());
            self.ability_tags(member.definition.abilities());
        }
        for (member, index) in members.iter().zip(&declared) {
            let Some((index, about)) = index.and_then(|it| Some((it, self.about_mut(&member.definition, it)?))) else {
                continue;
            };
            let bases = std::iter::successors(member.base, |&base| members[base].base).filter_map(|it| declared[it]);
            about.bases = bases.map(|base| base as u32).collect();
            about.bases.reverse();
            member.definition.data().into_iter().for_each(|data| about.set_data(data));
            if let Some(&base) = about.bases.last().filter(|_| member.is_of_each && !about.is_abstract) {
                self.pack.cards[CardKind(base)].each.push(CardKind::at(index));
            }
        }
        declared
    }

    /// Of a definition that has been declared at that index of its table.
    pub(super) fn about_mut(&mut self, definition: &Definition, index: usize) -> Option<&mut About> {
        let pack = &mut self.pack;
        Some(match definition {
            Definition::Resource(..) | Definition::Status(..) => &mut pack.counters[CounterId::at(index)].about,
            Definition::Zone(..) => &mut pack.zones[Id::at(index)].about,
            Definition::Card(..) => &mut pack.cards[Id::at(index)].about,
            Definition::Entity(..) => &mut pack.entities[Id::at(index)].about,
            Definition::Rule(..) => &mut pack.rules[Id::at(index)].about,
            Definition::Event(..) => &mut pack.events[Id::at(index)].about,
            Definition::Tag(..) => &mut pack.tags[Id::at(index)],
            Definition::Alias(..) => &mut pack.aliases[Id::at(index)].about,
            Definition::Encounter(..) => &mut pack.encounters[Id::at(index)].about,
            Definition::Link(..) => &mut pack.links[Id::at(index)].about,
            Definition::Strategy(..) => &mut pack.strategies[Id::at(index)].about,
            Definition::IncludeResource(_)
            | Definition::IncludeIfResourceExists(_)
            | Definition::Settings(_)
            | Definition::Test(..)
            | Definition::Patch(..) => return None,
        })
    }

    fn declare(&mut self, definition: &Definition, settings_given: &mut Vec<&'static str>) -> Option<usize> {
        match definition {
            Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_) | Definition::Patch(..) => None,
            Definition::Settings(settings) => {
                self.declare_settings(settings, settings_given);
                Some(0)
            }
            Definition::Resource(id, it) => self.declare_resource(id, it),
            Definition::Status(id, it) => self.declare_status(id, it),
            Definition::Zone(id, zone) => self.declare_zone(id, zone),
            Definition::Link(id, link) => self.declare_link(id, link),
            Definition::Strategy(id, strategy) => self.declare_strategy(id, strategy),
            Definition::Card(id, it) => {
                let about = inflected(self.about(id, &it.name, &it.tags), &it.plural, &it.article);
                let (text, is_abstract) = (unless_blank(&it.text), it.is_abstract || !it.each.0.is_empty());
                let (about, face_down) = (About { text, is_abstract, ..about }, it.face_down == Some(true));
                let card = CardDef { about, face_down, ..blank_card() };
                self.check_id(id);
                self.add(id, card, |pack| &mut pack.cards, |card| &card.about)
            }
            Definition::Entity(id, it) => {
                let about = self.about(id, &it.name, it.tags.as_deref().unwrap_or_default());
                let about = inflected(about, &it.plural, &it.article);
                self.declare_intents(it);
                self.check_id(id);
                let entity =
                    EntityDef { about: About { is_abstract: it.is_abstract, ..about }, ..EntityDef::default() };
                self.add(id, entity, |pack| &mut pack.entities, |entity| &entity.about)
            }
            Definition::Rule(id, it) => {
                let (about, holders) = (self.about(id, &None, &it.tags), it.holders.unwrap_or_default());
                let rule = RuleDef { about, holders, hooks: Vec::new(), abilities: Vec::new() };
                self.needs_table |= holders == Holders::Game;
                self.add(id, rule, |pack| &mut pack.rules, |rule| &rule.about)
            }
            Definition::Event(id, it) => {
                self.check_id(id);
                let event = EventDef { about: self.about(id, &None, &[]), before: it.before };
                if Window::named(id).is_some_and(Window::is_reserved) {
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
                let (about, table) = (self.about(id, &it.name, &it.tags), TableDef::default());
                let encounter = EncounterDef { about, sides: Vec::new(), table };
                self.needs_table |= it.table.is_some();
                self.add(id, encounter, |pack| &mut pack.encounters, |encounter| &encounter.about)
            }
            Definition::Test(_, steps) => {
                for step in steps {
                    if let Step::Player(_, entity) | Step::Foe(_, entity) = &step.value {
                        self.tags(entity.tags.as_deref().unwrap_or_default());
                        self.declare_intents(entity);
                        self.ability_tags(entity.abilities.as_deref().unwrap_or_default());
                    }
                    self.needs_table |= matches!(step.value, Step::Table(_));
                }
                Some(0)
            }
        }
    }

    /// Adds a definition. One whose id is taken is reported, and kept without a name so that it is still checked.
    pub(super) fn add<I: Id, T>(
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

    pub(super) fn defined_twice(&mut self, id: &Word, first: &About) {
        if !self.report.is_full() {
            let hint =
                first.location().map_or("it is built in".to_owned(), |place| format!("it is first defined at {place}"));
            let is_of_a_mod = self.report.sources.mod_at(id.span).is_some() && first.location().is_some();
            let hint = if is_of_a_mod { hint + ". A mod changes a definition with `Patch`" } else { hint };
            self.problem(Problem::new(id.span, format!("{} is already defined", quoted(id))).hint(hint));
        }
    }

    pub(super) fn about(&mut self, id: &Word, name: &Option<String>, tags: &[Word]) -> About {
        let about = unless_blank(name)
            .map_or_else(|| About::new(id), |name| About { id: id.value.clone(), name, ..About::default() });
        About { tags: self.tags(tags), location: Some(self.report.sources.location(id.span)), ..about }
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

    fn declare_intents(&mut self, entity: &schema::Entity) {
        for intent in entity.intents.iter().flatten() {
            self.tags(&intent.tags);
            self.pack.intents.extend(unless_blank(&intent.name).map(|name| fold(&name).into_owned()));
        }
    }

    fn ability_tags(&mut self, abilities: &[Spanned<schema::Ability>]) {
        abilities.iter().for_each(|ability| drop(self.tags(&ability.tags)));
    }

    pub(super) fn check_name(&mut self, id: &Word) {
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
            self.problem(self.in_text(text, problem));
        }
        let about = About { text: unless_blank(&alias.text), ..self.about(id, &None, &[]) };
        let alias = Alias { about, parameters: names.into_iter().collect(), body };
        self.add(id, alias, |pack| &mut pack.aliases, |alias| &alias.about)
    }
}
