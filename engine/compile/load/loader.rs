//! The order of a load, and the checks that every kind of definition shares.

use std::sync::Arc;

use indexmap::IndexSet;

use super::Places;
use super::family::Member;
use super::read::Read;
use super::report::{Report, words};
use crate::engine::base::Source;
use crate::engine::base::name::fold;
use crate::engine::base::{AliasId, CounterId, Problem, ScriptId, SourceFile, ZoneId, limits};
use crate::engine::base::{CardKind, EntityKind, Id};
use crate::engine::compile::link;
use crate::engine::compile::link::{Expected, IdleQuestion, Notes, Setting};
use crate::engine::language::schema::Step;
use crate::engine::language::schema::{Definition, Word};
use crate::engine::language::{Of, Registry, Window};
use crate::engine::model::{About, CardDef, CardTest, EntityDef, Numbers, Pack, Place, Standalone, Symbol};
use crate::formats::{Format, Span};

pub(super) struct Loader {
    pub pack: Pack,
    pub report: Report,
    /// Where the definition at hand was read, and whether a part of it was faulty.
    pub source: Source,
    pub damaged: bool,
    /// What something other than its own definition names.
    pub used: IndexSet<Symbol>,
    pub defining: Option<Symbol>,
    /// Problems inside aliases wait until it is known whether the alias or its use is at fault.
    in_aliases: Vec<(AliasId, Source, Problem)>,
    /// With the names of `Numbers`.
    pub let_names: IndexSet<String>,
    /// Those of the definition at hand.
    pub numbers: Numbers,
    pub named_abilities: Vec<(Source, Word)>,
    pub responses: IndexSet<(Window, Of)>,
    pub tolls: IndexSet<CounterId>,
    pub needs_table: bool,
    /// These wait until it is known whether any trigger reads the answer.
    pub idle_questions: Vec<(Source, IdleQuestion)>,
    pub notes: Notes,
    places: Option<Places>,
}

pub(super) fn load(
    registry: Registry,
    definitions: Vec<Read>,
    report: Report,
    places: &mut Option<Places>,
) -> (Pack, Report) {
    let nowhere = Arc::new(SourceFile { name: String::new(), text: String::new() });
    let mut loader = Loader {
        pack: super::declare::built_in(registry),
        report,
        source: Source { file: nowhere, format: Format::Hex },
        damaged: false,
        used: IndexSet::new(),
        defining: None,
        in_aliases: Vec::new(),
        let_names: IndexSet::new(),
        numbers: Numbers::new(),
        named_abilities: Vec::new(),
        responses: IndexSet::new(),
        tolls: IndexSet::new(),
        needs_table: false,
        idle_questions: Vec::new(),
        notes: Notes::default(),
        places: places.take(),
    };
    let of_each = loader.write_out_each(&definitions);
    let members = loader.members(&definitions, &of_each);
    let declared = loader.declare_all(&members);
    // Rules first, since hooks of one age run in the order of their ids. Tests last, since they build on entities.
    let stage = |read: &Read| match read.definition {
        Definition::Rule(..) => 0,
        Definition::Test(..) => 2,
        _ => 1,
    };
    for now in 0..3 {
        for (member, index) in members.iter().zip(&declared).filter(|(it, _)| stage(it.read) == now) {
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
    if let Some(places) = places {
        places.definitions = definitions.iter().map(|read| (read.source.clone(), read.span)).collect();
    }
    loader.pack.definitions = definitions.into_iter().map(|read| read.definition).collect();
    (loader.pack, loader.report)
}

impl Loader {
    pub fn turn_to(&mut self, read: &Read) {
        (self.source, self.damaged) = (read.source.clone(), read.damaged);
    }

    /// What is known only once every definition has been checked.
    fn finish(&mut self) {
        let pack = &mut self.pack;
        (pack.responses, pack.tolls) = (self.responses.drain(..).collect(), self.tolls.drain(..).collect());
        pack.shuffles_more = pack.zones.iter().any(|(_, zone)| zone.shuffled);
        pack.limits_zones = pack.zones.iter().any(|(_, zone)| zone.limit.is_some());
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
        let read = member.read;
        self.turn_to(read);
        (self.defining, self.numbers) = (None, Numbers::new());
        if !self.check_base(member, index) {
            return;
        }
        match &read.definition {
            Definition::Settings(settings) => self.define_scoring(settings),
            Definition::Zone(_, zone) => {
                self.pack.zones[ZoneId::at(index)].overflow =
                    zone.overflow.as_ref().and_then(|overflow| self.zone(overflow));
            }
            Definition::Resource(_, resource) => self.define_resource(Id::at(index), resource),
            Definition::Status(..) => self.define_status(Id::at(index), member),
            Definition::Rule(_, rule) => self.define_rule(Id::at(index), read, rule),
            Definition::Card(..) => self.define_card(Id::at(index), member),
            Definition::Entity(id, _) => self.define_entity(Id::at(index), id, member),
            Definition::Encounter(id, encounter) => self.define_encounter(Id::at(index), id, encounter),
            Definition::Test(name, steps) => {
                let entities = self.define_test_entities(read, steps);
                let tables =
                    steps.iter().filter_map(|it| if let Step::Table(table) = &it.value { Some(table) } else { None });
                let tables = tables.map(|table| self.table(table)).collect();
                for text in steps.iter().filter_map(|step| step.token_text()) {
                    self.note_uses_in_test(text);
                    self.count_expansion(text);
                }
                let (name, steps, source) = (name.clone(), steps.clone(), self.source.clone());
                self.pack.tests.push(CardTest { name, steps, entities, tables, source });
            }
            _ => {}
        }
    }

    /// Checks its `Base`, and says whether the rest of it is to be checked too.
    fn check_base(&mut self, member: &Member<'_>, index: usize) -> bool {
        let (expected, about) = match member.read.definition {
            Definition::Card(..) => (Expected::Card, &self.pack.cards[CardKind::at(index)].about),
            Definition::Entity(..) => (Expected::Entity, &self.pack.entities[EntityKind::at(index)].about),
            Definition::Status(..) => (Expected::Status, &self.pack.counters[CounterId::at(index)].about),
            _ => return true,
        };
        let is_abstract = about.is_abstract;
        let Some(base) = member.read.definition.base().filter(|_| !member.is_of_each) else { return !is_abstract };
        // Without its base, all that it leaves to that would seem to be missing.
        let found = self.note_found(base, link::resolve_base(&self.pack, expected, base, base.span));
        found.is_some() && member.bases().next().is_some() && !is_abstract
    }

    fn check_aliases(&mut self, members: &[Member<'_>], declared: &[Option<usize>]) {
        let mut found = Vec::new();
        // Each alias that builds on one that is too large would be expanded up to the limit again.
        let mut oversized = false;
        for (read, index) in members.iter().map(|member| member.read).zip(declared) {
            let (Definition::Alias(_, _, body, _), Some(index)) = (&read.definition, *index) else { continue };
            let (alias, mut notes) = (AliasId(index as u32), Notes::default());
            if self.notes.nodes <= limits::PACK_NODES && found.len() <= limits::DIAGNOSTICS && !oversized {
                link::check_alias(&self.pack, alias, &|name| self.let_names.contains(name), &mut notes);
                self.turn_to(read);
                self.count_nodes(notes.nodes, body.span);
                oversized = notes.nodes > limits::SCRIPT_NODES && notes.has_errors();
            }
            if let Some(places) = &mut self.places {
                places.mentions(&read.source, body, &notes.mentions);
            }
            self.used.extend(notes.mentions.iter().map(|(_, symbol)| *symbol));
            found.extend(notes.problems.into_iter().map(|(problem, inside)| (alias, inside, read, body, problem)));
        }
        // A problem met inside another alias is this one's only if the other has none of its own.
        let is_own = |alias, inside: Option<AliasId>| inside.is_none_or(|inside| inside == alias);
        let at_fault: IndexSet<_> = found.iter().filter(|it| is_own(it.0, it.1)).map(|it| it.0).collect();
        let mut faulty = IndexSet::new();
        for (alias, inside, read, body, problem) in found {
            faulty.insert(alias);
            if is_own(alias, inside) || inside.is_some_and(|inside| !at_fault.contains(&inside)) {
                self.report.add(&read.source, Problem { span: read.source.within(body.span, problem.span), ..problem });
            }
        }
        for (alias, source, problem) in std::mem::take(&mut self.in_aliases) {
            if !faulty.contains(&alias) {
                self.report.add(&source, problem);
            }
        }
    }

    pub fn error(&mut self, at: Span, message: impl Into<String>) {
        self.problem(Problem::new(at, message));
    }

    pub fn problem(&mut self, problem: Problem) {
        self.report.add(&self.source, problem);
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
            places.word(&self.source, name, found);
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
        let script = link::script_in(&self.pack, text, place, setting, Some(&self.numbers), &mut self.notes);
        // Heirs check their base's text anew, however little it says.
        self.notes.nodes += text.len() / 256;
        self.let_names.extend(script.lets.iter().map(|name| fold(name).into_owned()));
        // A faulty script is not fit even to be described, which an index does with the rest of its pack.
        let is_faulty = self.notes.has_errors();
        self.take_notes(text, before);
        if is_faulty { ScriptId::EMPTY } else { self.pack.scripts.push(script) }
    }

    pub fn formula(&mut self, text: &Word, setting: Setting) -> Standalone {
        let (before, written) = (self.notes.nodes, if self.has_too_many_nodes() { "0" } else { text });
        let formula = link::formula(&self.pack, written, setting, Some(&self.numbers), &mut self.notes);
        self.notes.nodes += text.len() / 256;
        self.take_notes(text, before);
        formula
    }

    fn take_notes(&mut self, text: &Word, nodes_before: usize) {
        let nodes = std::mem::replace(&mut self.notes.nodes, nodes_before) - nodes_before;
        self.count_nodes(nodes, text.span);
        if let Some(places) = &mut self.places {
            places.mentions(&self.source, text, &self.notes.mentions);
            places.numbers(&self.source, text, &self.notes.numbers);
        }
        self.notes.numbers.clear();
        while let Some((_, symbol)) = self.notes.mentions.pop() {
            self.note_use(symbol);
        }
        for (problem, alias) in std::mem::take(&mut self.notes.problems) {
            if !self.report.has_room_for(problem.severity)
                || alias.is_some() && self.in_aliases.len() > 10 * limits::DIAGNOSTICS
            {
                continue;
            }
            let problem = Problem { span: self.source.within(text.span, problem.span), ..problem };
            match alias {
                Some(alias) => self.in_aliases.push((alias, self.source.clone(), problem)),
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
                    "a pack's scripts have at most {} nodes, with their aliases and bases expanded",
                    limits::PACK_NODES
                ),
            );
        }
        self.notes.nodes = self.notes.nodes.saturating_add(nodes).min(2 * limits::PACK_NODES);
        !self.has_too_many_nodes()
    }
}
