//! The order of a load, and the checks that every kind of definition shares.

use indexmap::IndexSet;

use super::Places;
use super::family::Member;
use super::numbers::PatchedNumbers;
use super::read::Read;
use super::report::{Report, words};
use crate::engine::base::name::fold;
use crate::engine::base::{AliasId, CounterId, Problem, ScriptId, ZoneId, limits};
use crate::engine::base::{CardKind, EntityKind, Id};
use crate::engine::compile::link;
use crate::engine::compile::link::{Expected, IdleQuestion, Notes, Setting};
use crate::engine::language::schema::Step;
use crate::engine::language::schema::{Definition, Word};
use crate::engine::language::{Of, Registry, Window};
use crate::engine::model::{About, CardDef, CardTest, EntityDef, Numbers, Origin, Pack, Place, Standalone, Symbol};
use crate::formats::Span;

pub(super) struct Loader {
    pub pack: Pack,
    pub report: Report,
    /// Whether a part of the definition at hand was faulty.
    pub damaged: bool,
    /// What something other than its own definition names.
    pub used: IndexSet<Symbol>,
    pub defining: Option<Symbol>,
    /// Problems inside aliases wait until it is known whether the alias or its use is at fault.
    in_aliases: Vec<(AliasId, Problem)>,
    /// With the names of `Numbers`.
    pub let_names: IndexSet<String>,
    /// Those of the definition at hand.
    pub numbers: Numbers,
    pub patched_numbers: PatchedNumbers,
    pub named_abilities: Vec<Word>,
    pub responses: IndexSet<(Window, Of)>,
    pub tolls: IndexSet<CounterId>,
    pub needs_table: bool,
    pub tactic_names: usize,
    /// These wait until it is known whether any trigger reads the answer.
    pub idle_questions: Vec<IdleQuestion>,
    pub notes: Notes,
    pub places: Option<Places>,
}

pub(super) fn load(
    registry: Registry,
    mut definitions: Vec<Read>,
    report: Report,
    places: &mut Option<Places>,
) -> (Pack, Report) {
    let mut loader = Loader {
        pack: super::declare::built_in(registry),
        report,
        damaged: false,
        used: IndexSet::new(),
        defining: None,
        in_aliases: Vec::new(),
        let_names: IndexSet::new(),
        numbers: Numbers::new(),
        patched_numbers: PatchedNumbers::default(),
        named_abilities: Vec::new(),
        responses: IndexSet::new(),
        tolls: IndexSet::new(),
        needs_table: false,
        tactic_names: 0,
        idle_questions: Vec::new(),
        notes: Notes::default(),
        places: places.take(),
    };
    if let Some(places) = &mut loader.places {
        places.definitions = definitions.iter().map(|read| (read.definition.clone(), read.span)).collect();
    }
    loader.hand_out_patches(&mut definitions);
    let members = loader.members(&mut definitions);
    let declared = loader.declare_all(&members);
    loader.declare_former_ids(&members, &declared);
    // Rules first, since hooks of one age run in the order of their ids. Last what builds on the others.
    let stage = |member: &Member<'_>| match *member.definition {
        Definition::Rule(..) => 0,
        Definition::Test(..) | Definition::Strategy(..) => 2,
        _ => 1,
    };
    for now in 0..3 {
        for (member, index) in members.iter().zip(&declared).filter(|(it, _)| stage(it) == now) {
            if let (Some(index), false) = (*index, loader.report.is_full()) {
                loader.define(member, index);
            }
        }
    }
    loader.check_aliases(&members, &declared);
    loader.check_named_abilities();
    loader.finish();
    drop(members);
    // What these look for may be hidden in what could not be read.
    if loader.report.errors == 0 {
        loader.warn_of_unused();
        super::costs::warn(&loader.pack, &definitions, &mut loader.report);
        super::key_order::warn(&loader.pack, &definitions, &mut loader.report);
    }
    // What has left a saved game may be of a kind that has been deleted since. The same blank card stands
    // for a hidden one in a preview, and so must not show in `play`.
    loader.pack.cards.end_with(CardDef { face_down: true, ..super::declare::blank_card() });
    loader.pack.entities.end_with(EntityDef::default());
    *places = loader.places;
    loader.pack.definitions = definitions.into_iter().map(|read| read.definition).collect();
    (loader.pack, loader.report)
}

impl Loader {
    /// What is known only once every definition has been checked.
    fn finish(&mut self) {
        let pack = &mut self.pack;
        (pack.responses, pack.tolls) = (self.responses.drain(..).collect(), self.tolls.drain(..).collect());
        pack.shuffles_more = pack.zones.iter().any(|(_, zone)| zone.shuffled);
        pack.limits_zones = pack.zones.iter().any(|(_, zone)| zone.limit.is_some());
        pack.cards_may_hold_abilities =
            pack.abilities.iter().any(|(_, it)| matches!(it.origin, Origin::Card(_) | Origin::Status(_)));
        pack.set_intents = self.notes.set_intents.drain(..).collect();
        if self.needs_table || self.notes.names_table {
            let shared = pack.counters.iter().filter(|(_, it)| it.shared && it.bound(0) != 0);
            let (about, counters) =
                (About { name: "Table".into(), ..About::new("TABLE") }, shared.map(|(id, it)| (id, it.bound(0))));
            pack.table =
                Some(pack.entities.push(EntityDef { about, counters: counters.collect(), ..EntityDef::default() }));
        }
    }

    /// Checks a definition whose name has been declared at that index of its table.
    fn define(&mut self, member: &Member<'_>, index: usize) {
        (self.defining, self.numbers, self.damaged) = (None, Numbers::new(), member.damaged);
        if !self.check_base(member, index) {
            return;
        }
        self.patched_numbers.turn_to(&member.definition);
        match &*member.definition {
            Definition::Settings(settings) => {
                self.define_scoring(settings);
                settings.playouts.iter().for_each(|id| self.define_playouts(id));
            }
            Definition::Strategy(_, strategy) => self.define_strategy(Id::at(index), strategy),
            Definition::Zone(_, zone) => {
                self.pack.zones[ZoneId::at(index)].overflow =
                    zone.overflow.as_ref().and_then(|overflow| self.zone(overflow));
            }
            Definition::Resource(_, resource) => self.define_resource(Id::at(index), resource),
            Definition::Status(_, status) => self.define_status(Id::at(index), status),
            Definition::Rule(_, rule) => self.define_rule(Id::at(index), rule),
            Definition::Card(_, card) => self.define_card(Id::at(index), card),
            Definition::Entity(id, entity) => self.define_entity(Id::at(index), id, entity),
            Definition::Encounter(id, encounter) => self.define_encounter(Id::at(index), id, encounter),
            Definition::Test(name, steps) => {
                let entities = self.define_test_entities(steps);
                let tables =
                    steps.iter().filter_map(|it| if let Step::Table(table) = &it.value { Some(table) } else { None });
                let tables = tables.map(|table| self.table(table)).collect();
                for text in steps.iter().filter_map(|step| step.token_text()) {
                    self.note_uses_in_test(text);
                    self.count_expansion(text);
                }
                self.pack.tests.push(CardTest { name: name.clone(), steps: steps.clone(), entities, tables });
            }
            _ => {}
        }
    }

    /// Checks its `Base`, and says whether the rest of it is to be checked too.
    fn check_base(&mut self, member: &Member<'_>, index: usize) -> bool {
        let (expected, about) = match *member.definition {
            Definition::Card(..) => (Expected::Card, &self.pack.cards[CardKind::at(index)].about),
            Definition::Entity(..) => (Expected::Entity, &self.pack.entities[EntityKind::at(index)].about),
            Definition::Status(..) => (Expected::Status, &self.pack.counters[CounterId::at(index)].about),
            _ => return true,
        };
        let is_abstract = about.is_abstract;
        let Some(base) = member.definition.base() else { return !is_abstract };
        // Without its base, all that it leaves to that would seem to be missing.
        let is_found = member.is_of_each
            || self.note_found(base, link::resolve_base(&self.pack, expected, base, base.span)).is_some();
        is_found && member.base.is_some() && !is_abstract
    }

    fn check_aliases(&mut self, members: &[Member<'_>], declared: &[Option<usize>]) {
        let mut found = Vec::new();
        // Each alias that builds on one that is too large would be expanded up to the limit again.
        let mut oversized = false;
        for (member, index) in members.iter().zip(declared) {
            let (Definition::Alias(_, _, body, _), Some(index)) = (&*member.definition, *index) else { continue };
            let (alias, mut notes) = (AliasId(index as u32), Notes::default());
            if self.notes.nodes <= limits::PACK_NODES && found.len() <= limits::DIAGNOSTICS && !oversized {
                link::check_alias(&self.pack, alias, &|name| self.let_names.contains(name), &mut notes);
                self.count_nodes(notes.nodes, body.span);
                oversized = notes.nodes > limits::SCRIPT_NODES && notes.has_errors();
            }
            if let Some(places) = &mut self.places {
                places.mentions(&self.report.sources, body, &notes.mentions);
            }
            self.used.extend(notes.mentions.iter().map(|(_, symbol)| *symbol));
            found.extend(notes.problems.into_iter().map(|(problem, inside)| (alias, inside, body, problem)));
        }
        // A problem met inside another alias is this one's only if the other has none of its own.
        let is_own = |alias, inside: Option<AliasId>| inside.is_none_or(|inside| inside == alias);
        let at_fault: IndexSet<_> = found.iter().filter(|it| is_own(it.0, it.1)).map(|it| it.0).collect();
        let mut faulty = IndexSet::new();
        for (alias, inside, body, problem) in found {
            faulty.insert(alias);
            if is_own(alias, inside) || inside.is_some_and(|inside| !at_fault.contains(&inside)) {
                self.problem(self.in_text(body, problem));
            }
        }
        for (alias, problem) in std::mem::take(&mut self.in_aliases) {
            if !faulty.contains(&alias) {
                self.problem(problem);
            }
        }
    }

    pub fn error(&mut self, at: Span, message: impl Into<String>) {
        self.problem(Problem::new(at, message));
    }

    pub fn problem(&mut self, problem: Problem) {
        self.report.add(problem);
    }

    /// A problem inside a string, at its place in the pack.
    pub fn in_text(&self, text: &Word, problem: Problem) -> Problem {
        Problem { span: self.report.sources.within(text.span, problem.span), ..problem }
    }

    /// Reports a property that must be given, unless it may have been given wrongly.
    pub fn required<'a, T>(&mut self, value: &'a Option<T>, at: Span, message: &str) -> Option<&'a T> {
        if value.is_none() && !self.damaged {
            self.error(at, message);
        }
        value.as_ref()
    }

    pub fn resolve(&mut self, expected: Expected, name: &Word) -> Option<Symbol> {
        if self.report.is_full() {
            return None;
        }
        self.note_found(name, link::resolve(&self.pack, expected, name, name.span))
    }

    /// Reports a name that was not found, and notes the use of one that was.
    pub fn note_found(&mut self, name: &Word, found: Result<Symbol, Problem>) -> Option<Symbol> {
        let found = found.map_err(|problem| self.problem(problem)).ok()?;
        self.note_use(found);
        if let Some(places) = &mut self.places {
            places.word(&self.report.sources, name, found);
        }
        Some(found)
    }

    pub fn note_use(&mut self, symbol: Symbol) {
        if self.defining != Some(symbol) && matches!(symbol, Symbol::Counter(_) | Symbol::Alias(_)) {
            self.used.insert(symbol);
        }
    }

    pub fn zone(&mut self, name: &Word) -> Option<ZoneId> {
        self.resolve(Expected::Zone, name)?.zone()
    }

    pub fn script(&mut self, text: &Word, place: Place, setting: Setting) -> ScriptId {
        if self.has_too_many_nodes() || self.report.is_full() {
            return ScriptId::EMPTY;
        }
        let before = self.notes.nodes;
        let mut script = link::script_in(&self.pack, text, place, setting, Some(&self.numbers), &mut self.notes);
        script.source = Some(text.span);
        self.let_names.extend(script.lets.iter().map(|name| fold(name).into_owned()));
        // A faulty script is not fit even to be described, which an index does with the rest of its pack.
        let is_faulty = self.notes.has_errors();
        self.take_notes(text, before);
        if is_faulty { ScriptId::EMPTY } else { self.pack.scripts.push(script) }
    }

    pub fn formula(&mut self, text: &Word, setting: Setting) -> Standalone {
        let (before, written) = (self.notes.nodes, if self.has_too_many_nodes() { "0" } else { text });
        let formula = link::formula(&self.pack, written, setting, Some(&self.numbers), &mut self.notes);
        self.take_notes(text, before);
        formula
    }

    fn take_notes(&mut self, text: &Word, nodes_before: usize) {
        let nodes = std::mem::replace(&mut self.notes.nodes, nodes_before) - nodes_before;
        self.count_nodes(nodes, text.span);
        if let Some(places) = &mut self.places {
            places.mentions(&self.report.sources, text, &self.notes.mentions);
            places.numbers(&self.report.sources, text, &self.notes.numbers);
        }
        self.notes.numbers.drain(..).for_each(|name| self.patched_numbers.note_read(&name.text));
        while let Some((_, symbol)) = self.notes.mentions.pop() {
            self.note_use(symbol);
        }
        for (problem, alias) in std::mem::take(&mut self.notes.problems) {
            if !self.report.has_room_for(problem.severity)
                || alias.is_some() && self.in_aliases.len() > 10 * limits::DIAGNOSTICS
            {
                continue;
            }
            let problem = self.in_text(text, problem);
            match alias {
                Some(alias) => self.in_aliases.push((alias, problem)),
                None => self.problem(problem),
            }
        }
    }

    /// A test's script is linked when the test runs, but what its aliases come to counts against the pack's limit.
    fn count_expansion(&mut self, text: &Word) {
        if self.notes.nodes <= limits::PACK_NODES && words(text).any(|word| self.pack.aliases.find(word).is_some()) {
            self.count_nodes(link::expanded_nodes(&self.pack, text), text.span);
        }
    }

    pub fn has_too_many_nodes(&self) -> bool {
        self.notes.nodes > limits::PACK_NODES
    }

    /// Says whether the pack is still small enough.
    pub fn count_nodes(&mut self, nodes: usize, at: Span) -> bool {
        let nodes = nodes.min(limits::PACK_NODES + 1);
        if !self.has_too_many_nodes() && self.notes.nodes + nodes > limits::PACK_NODES {
            self.error(
                at,
                format!(
                    "a pack has at most {} nodes of scripts and lists, with its aliases, bases and patches expanded",
                    limits::PACK_NODES
                ),
            );
        }
        self.notes.nodes = self.notes.nodes.saturating_add(nodes).min(2 * limits::PACK_NODES);
        !self.has_too_many_nodes()
    }
}
