//! Gathers a pack's names.

use std::mem::take;
use std::sync::Arc;

use super::Index;
use super::name::{self, Mention, NameKind};
use crate::engine::base::name::fold;
use crate::engine::base::{Diagnostic, Diagnostics, Severity, Source, limits};
use crate::engine::compile::link;
use crate::engine::compile::link::{Expected, Notes, Setting};
use crate::engine::compile::load::{ContentBuilder, Files, Places, bare};
use crate::engine::language::Window;
use crate::engine::language::schema::{Definition, Entity, Step, Word};
use crate::engine::model::{Content, Pack, Place, Symbol};
use crate::formats::{Span, Spanned};

impl ContentBuilder {
    /// Reads a pack for an editor, whether or not it has errors.
    pub fn index(&self, files: &(impl Files + ?Sized)) -> Index {
        let mut places = Some(Places::default());
        let (pack, report) = self.check(files, &mut places);
        let mut collector = Collector { places: places.unwrap_or_default(), definitions: Vec::new(), nodes: 0 };
        for (definition, (source, whole)) in pack.definitions.iter().zip(take(&mut collector.places.definitions)) {
            collector.definition(&pack, &source, definition, whole);
        }
        let is_whole = !report.incomplete && !report.is_full();
        collector.finish(pack, report.diagnostics, report.sources, is_whole)
    }
}

/// Adds the names that the loader does not resolve to those that it does.
struct Collector {
    places: Places,
    definitions: Vec<Mention>,
    /// The nodes of the card tests' scripts.
    nodes: usize,
}

impl Collector {
    /// Notes a definition's id, and the names in it that the loader has not resolved: tags, and those of a test.
    fn definition(&mut self, pack: &Pack, source: &Source, definition: &Definition, whole: Span) {
        let (kind, id, tags): (_, _, &[Word]) = match definition {
            Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_) | Definition::Settings(_) => return,
            Definition::Resource(id, it) => (NameKind::Resource, id, &it.tags),
            Definition::Status(id, it) => (NameKind::Status, id, &it.tags),
            Definition::Card(id, it) => (NameKind::Card, id, &it.tags),
            Definition::Rule(id, it) => (NameKind::Rule, id, &it.tags),
            Definition::Encounter(id, it) => (NameKind::Encounter, id, &it.tags),
            Definition::Zone(id, _) => (NameKind::Zone, id, &[]),
            Definition::Event(id, _) => (NameKind::Event, id, &[]),
            Definition::Tag(id, _) => (NameKind::Tag, id, &[]),
            Definition::Alias(id, ..) => (NameKind::Alias, id, &[]),
            Definition::Entity(id, it) => {
                self.entity(pack, source, it);
                (NameKind::Entity, id, &[])
            }
            Definition::Test(name, steps) => {
                let mut labels = Vec::new();
                steps.iter().for_each(|step| self.step(pack, source, step, &mut labels));
                (NameKind::Test, name, &[])
            }
            _ => todo!("TODO13"),
        };
        self.named(pack, source, Expected::Tag, tags);
        let known = kind.expected().and_then(|expected| name::about(pack, expected.find(pack, id)?));
        self.definitions.push(Mention {
            kind,
            id: known.map_or(&**id, |about| &about.id).to_owned(),
            location: source.location(bare(source, id, id.len())),
            definition: Some(source.location(whole)),
        });
    }

    fn named<'a>(&mut self, pack: &Pack, source: &Source, kind: Expected, names: impl IntoIterator<Item = &'a Word>) {
        for name in names {
            kind.find(pack, name).into_iter().for_each(|symbol| self.places.word(source, name, symbol));
        }
    }

    fn entity(&mut self, pack: &Pack, source: &Source, entity: &Entity) {
        let of_intents = entity.intents.iter().flatten().flat_map(|intent| &intent.tags);
        self.named(pack, source, Expected::Tag, entity.tags.iter().flatten().chain(of_intents));
    }

    fn step(&mut self, pack: &Pack, source: &Source, step: &Spanned<Step>, labels: &mut Vec<String>) {
        let mut notes = Notes { nodes: self.nodes, ..Notes::default() };
        let (script, who, more): (_, _, &[Word]) = match &step.value {
            _ if self.nodes > limits::PACK_NODES => return,
            Step::Refused(inner, _) => return self.step(pack, source, inner, labels),
            Step::Player(label, entity) | Step::Foe(label, entity) => {
                labels.push(fold(label).into_owned());
                return self.entity(pack, source, entity);
            }
            Step::Run(who, text, target) => {
                link::script(pack, text, Place::Host, &mut notes);
                (Some(text), Some(who), target.as_slice())
            }
            Step::Rejects(text, _) => {
                link::script(pack, text, Place::Card, &mut notes);
                (Some(text), None, &[])
            }
            Step::Expect(who, text) => {
                link::formula(pack, text, Setting::condition(), None, &mut notes);
                (Some(text), Some(who), &[])
            }
            Step::Play(card, target) => {
                self.named(pack, source, Expected::Card, [card]);
                (None, None, target.as_slice())
            }
            Step::ExpectText(card, _) => return self.named(pack, source, Expected::Card, [card]),
            Step::Activate(who, status, target) => {
                self.named(pack, source, Expected::Status, [status]);
                (None, Some(who), target.as_slice())
            }
            Step::ExpectZone(who, zone, cards) => {
                self.named(pack, source, Expected::Zone, [zone]);
                let _ = cards; // TODO13
                (None, Some(who), &[])
            }
            Step::Answer(picks) | Step::ExpectQuestion(_, picks) => {
                self.named(
                    pack,
                    source,
                    Expected::Card,
                    picks.iter().filter(|it| !labels.iter().any(|label| *label == fold(it))),
                );
                (None, if let Step::ExpectQuestion(who, _) = &step.value { Some(who) } else { None }, picks)
            }
            _ => return,
        };
        self.nodes = notes.nodes;
        script.into_iter().for_each(|text| self.places.mentions(source, text, &notes.mentions));
        // A summoned entity has no label, and goes by `id` or `id#2`.
        for who in who.into_iter().chain(more).filter(|who| !labels.iter().any(|label| *label == fold(who))) {
            let id = who.split('#').next().unwrap_or_default();
            let symbol = Expected::Entity.find(pack, id);
            self.places.uses.extend(symbol.map(|symbol| (source.clone(), bare(source, who, id.len()), symbol)));
        }
    }

    fn finish(self, pack: Pack, mut diagnostics: Vec<Diagnostic>, sources: Vec<Source>, is_whole: bool) -> Index {
        let mut mentions = self.definitions;
        mentions.extend(self.places.uses.into_iter().filter_map(|(source, at, symbol)| {
            let location = source.location(at);
            let id = match symbol {
                Symbol::Window(window) => window.name()?,
                _ => name::about(&pack, symbol)?.id(),
            };
            // What a template from another file pastes is not written here.
            let is_written = fold(location.text()) == fold(id) || Window::named(location.text()).is_some();
            is_written.then(|| Mention {
                kind: NameKind::of(&pack, symbol),
                id: id.to_owned(),
                location,
                definition: None,
            })
        }));
        fn place(mention: &Mention) -> (&str, usize, NameKind) {
            (mention.location.file(), mention.location.range().start, mention.kind)
        }
        mentions.sort_by(|a, b| place(a).cmp(&place(b)));
        mentions.dedup_by(|a, b| place(a) == place(b));
        let content = Content { pack: Arc::new(pack) };
        // A test's unknown names may only follow from an error elsewhere.
        if self.nodes <= limits::PACK_NODES && diagnostics.iter().all(|it| it.severity() != Severity::Error) {
            diagnostics.extend(content.mistakes().take(limits::DIAGNOSTICS + 1));
        }
        let is_whole = is_whole && self.nodes <= limits::PACK_NODES;
        Index { content, diagnostics: Diagnostics::in_order(diagnostics), mentions, sources, is_whole }
    }
}
