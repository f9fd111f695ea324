//! Gathers a pack's names.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::Index;
use super::name::{self, Mention, NameKind};
use crate::engine::base::name::fold;
use crate::engine::base::{Diagnostics, Location, Severity, Sources, limits};
use crate::engine::compile::link::Expected;
use crate::engine::compile::load::{ContentBuilder, Files, Places, bare};
use crate::engine::language::Window;
use crate::engine::language::schema::{Ability, Amounts, Card, Definition, Entity, Modifier, Tactic, Word};
use crate::engine::model::{About, Content, Pack, Symbol};
use crate::formats::{Span, Spanned};

impl ContentBuilder {
    /// Reads a pack for an editor, whether or not it has errors.
    pub fn index(&self, files: &(impl Files + ?Sized)) -> Index {
        let mut places = Some(Places::default());
        let (pack, report) = self.check(files, &mut places);
        let (mentions, recurring, recurring_uses, nodes) = Default::default();
        let places = places.unwrap_or_default();
        let mut collector = Collector { pack: &pack, places, mentions, recurring, recurring_uses, nodes };
        for (definition, whole) in take(&mut collector.places.definitions) {
            if let Some((kind, id)) = collector.properties(&definition, whole) {
                collector.define(kind, id, whole);
            }
        }
        for (patch, whole) in take(&mut collector.places.patches) {
            if let Some((kind, id)) = collector.properties(&patch, whole) {
                collector.target(kind, id);
            }
        }
        let patched = collector.places.patched.iter().map(|&message| pack.sources.location(message)).collect();
        let fits = collector.nodes <= limits::PACK_NODES;
        let is_whole = !report.incomplete && !report.is_full() && fits;
        let (mentions, recurring) = collector.finish();
        let (content, mut diagnostics) = (Content { pack: Arc::new(pack) }, report.diagnostics);
        // A test's unknown names may only follow from an error elsewhere.
        if fits && diagnostics.iter().all(|it| it.severity() != Severity::Error) {
            diagnostics.extend(content.mistakes().take(limits::DIAGNOSTICS + 1));
        }
        let diagnostics = Diagnostics::in_order(diagnostics);
        Index { content, diagnostics, mentions, recurring, patched, is_whole }
    }
}

/// The first definition of each ability's id and each name of `Numbers`, by its folded name.
pub(super) type Recurring = BTreeMap<(NameKind, String), About>;

/// Adds the names that the loader does not resolve to those that it does.
pub(super) struct Collector<'a> {
    pub pack: &'a Pack,
    pub places: Places,
    mentions: Vec<Mention>,
    recurring: Recurring,
    /// Words that may be uses of those, which is known once all are defined.
    recurring_uses: Vec<(NameKind, Location)>,
    /// The nodes of the card tests' scripts.
    pub nodes: usize,
}

impl Collector<'_> {
    /// Notes the names in a definition that the loader has not resolved, and gives its own.
    fn properties<'d>(&mut self, definition: &'d Definition, whole: Span) -> Option<(NameKind, &'d Word)> {
        let (kind, id, tags): (_, _, &[Word]) = match definition {
            Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_) | Definition::Patch(..) => {
                return None;
            }
            Definition::Settings(it) => {
                it.playouts.iter().for_each(|id| self.target(NameKind::Strategy, id));
                return None;
            }
            Definition::Strategy(id, it) => {
                self.parts(&it.numbers, &[], &[]);
                it.tactics.iter().for_each(|tactic| self.tactic(tactic));
                (NameKind::Strategy, id, &[])
            }
            Definition::Resource(id, it) => {
                it.values.iter().for_each(|value| self.value(value));
                (NameKind::Resource, id, &it.tags)
            }
            Definition::Status(id, it) => {
                self.parts(&it.numbers, &it.abilities, &it.modifiers);
                self.numbers_in_text(whole, &it.text);
                (NameKind::Status, id, &it.tags)
            }
            Definition::Card(id, it) => {
                self.parts(&it.numbers, &it.abilities, &it.modifiers);
                self.card_words(whole, it);
                // An heir or a patch may have taken the place of these.
                self.named(Expected::Counter, it.cost.0.iter().chain(&it.counters.0).map(|(counter, _)| counter));
                (NameKind::Card, id, &it.tags)
            }
            Definition::Rule(id, it) => {
                self.parts(&it.numbers, &it.abilities, &it.modifiers);
                (NameKind::Rule, id, &it.tags)
            }
            Definition::Encounter(id, it) => (NameKind::Encounter, id, &it.tags),
            Definition::Zone(id, _) => (NameKind::Zone, id, &[]),
            Definition::Link(id, _) => (NameKind::Link, id, &[]),
            Definition::Event(id, _) => (NameKind::Event, id, &[]),
            Definition::Tag(id, _) => (NameKind::Tag, id, &[]),
            Definition::Alias(id, _, body, _) => {
                self.numbers_in_alias(body);
                (NameKind::Alias, id, &[])
            }
            Definition::Entity(id, it) => {
                self.entity(it);
                (NameKind::Entity, id, &[])
            }
            Definition::Test(name, steps) => {
                let mut labels = Vec::new();
                steps.iter().for_each(|step| self.step(step, &mut labels));
                (NameKind::Test, name, &[])
            }
        };
        self.named(Expected::Tag, tags);
        Some((kind, id))
    }

    /// The loader has noted the cards, statuses, entities and tags that it names.
    fn tactic(&mut self, tactic: &Tactic) {
        for name in tactic.uses.iter().chain(&tactic.respond).chain(&tactic.answer) {
            self.mention(NameKind::Ability, name);
        }
        let rules = tactic.answer.iter().filter(|name| self.pack.rules.find(name).is_some());
        rules.for_each(|name| self.target(NameKind::Rule, name));
    }

    /// Notes an id that stands by itself, such as that by which a patch names its target.
    fn target(&mut self, kind: NameKind, id: &Word) {
        let location = self.pack.sources.location(bare(&self.pack.sources, id, id.len()));
        match kind.expected().filter(|expected| expected.find(self.pack, id).is_some()) {
            Some(expected) => self.named(expected, [id]),
            None => self.mentions.push(used(kind, id, location)),
        }
    }

    fn define(&mut self, kind: NameKind, id: &Word, whole: Span) {
        let at = bare(&self.pack.sources, id, id.len());
        let location = self.pack.sources.location(at);
        let known = if matches!(kind, NameKind::Ability | NameKind::Number) {
            let first = || About { location: Some(location.clone()), ..About::new(id) };
            Some(&*self.recurring.entry((kind, fold(id).into_owned())).or_insert_with(first))
        } else {
            kind.expected().and_then(|expected| expected.find(self.pack, id)?.about(self.pack))
        };
        let id = known.map_or(&**id, |about| &about.id).to_owned();
        if kind == NameKind::Card {
            self.mentions.extend(parts_of_card(self.pack, at));
        }
        self.mentions.push(Mention { kind, id, location, definition: Some(self.pack.sources.location(whole)) });
    }

    pub fn named<'w>(&mut self, kind: Expected, names: impl IntoIterator<Item = &'w Word>) {
        for name in names {
            kind.find(self.pack, name)
                .into_iter()
                .for_each(|symbol| self.places.word(&self.pack.sources, name, symbol));
        }
    }

    /// Notes a word that may name an ability or a number.
    pub fn mention(&mut self, kind: NameKind, word: &Word) {
        self.recurring_uses.push((kind, self.pack.sources.location(bare(&self.pack.sources, word, word.len()))));
    }

    /// A resource that repeats another's `Values` only uses them.
    fn value(&mut self, name: &Word) {
        let first = self.pack.values.find(name).and_then(|value| self.pack.values[value].about.location());
        if first.is_some_and(|at| at.is_at(&self.pack.sources.location(name.span))) {
            self.define(NameKind::Value, name, name.span);
        } else {
            self.named(Expected::Value, [name]);
        }
    }

    pub fn entity(&mut self, entity: &Entity) {
        let of_intents = entity.intents.iter().flatten().flat_map(|intent| &intent.tags);
        self.named(Expected::Tag, entity.tags.iter().flatten().chain(of_intents));
        self.named(Expected::Counter, entity.counters.iter().flat_map(|it| &it.0).map(|(counter, _)| counter));
        let (abilities, modifiers) = (entity.abilities.as_deref(), entity.modifiers.as_deref());
        self.parts(&entity.numbers, abilities.unwrap_or_default(), modifiers.unwrap_or_default());
    }

    /// What cards, entities, statuses and rules all have.
    fn parts(&mut self, numbers: &Amounts, abilities: &[Spanned<Ability>], modifiers: &[Spanned<Modifier>]) {
        for (name, amount) in &numbers.0 {
            let entry = Span::new(name.span.start(), name.span.end().max(amount.span.end()));
            self.define(NameKind::Number, name, entry);
        }
        for ability in abilities {
            ability.id.iter().for_each(|id| self.define(NameKind::Ability, id, ability.span));
            self.named(Expected::Tag, &ability.tags);
            self.numbers_in_text(ability.span, &ability.text);
        }
        for id in modifiers.iter().filter_map(|modifier| modifier.ability.as_ref()) {
            self.mention(NameKind::Ability, id);
        }
    }

    fn card_words(&mut self, whole: Span, card: &Card) {
        for (name, at) in placeholders(&self.pack.sources, whole, &[&card.name, &card.plural, &card.text]) {
            if card.each.0.iter().any(|(counter, _)| fold(counter) == fold(name)) {
                self.places.uses.extend(Expected::Counter.find(self.pack, name).map(|it| (at, it)));
            } else if card.text.as_ref().is_some_and(|text| text.contains(&format!("{{{name}}}"))) {
                self.recurring_uses.push((NameKind::Number, self.pack.sources.location(at)));
            }
        }
    }

    fn numbers_in_text(&mut self, whole: Span, text: &Option<String>) {
        let found = placeholders(&self.pack.sources, whole, &[text]).into_iter();
        self.recurring_uses.extend(found.map(|(_, at)| (NameKind::Number, self.pack.sources.location(at))));
    }

    /// An alias reads its caller's `Numbers`, and the linker does not say where.
    fn numbers_in_alias(&mut self, body: &Word) {
        let mut start = 0;
        for piece in body.split_inclusive(|c| !is_letter(c)) {
            let word = piece.trim_end_matches(|c| !is_letter(c));
            let is_bare = !word.is_empty() && !body[..start].trim_end().ends_with(['[', '.', '$']);
            if is_bare && self.places.numbers_in_aliases.contains(&*fold(word)) {
                let at = self.pack.sources.within(body.span, Span::new(start, start + word.len()));
                self.recurring_uses.push((NameKind::Number, self.pack.sources.location(at)));
            }
            start += piece.len();
        }
    }

    /// An heir has checked its base's text again, so many a place has been noted twice.
    fn finish(self) -> (Vec<Mention>, Recurring) {
        let Self { pack, places, mut mentions, recurring, recurring_uses, .. } = self;
        for (at, symbol) in places.uses {
            let (location, kind) = (pack.sources.location(at), NameKind::of(pack, symbol));
            let id =
                if let Symbol::Window(window) = symbol { window.name() } else { symbol.about(pack).map(About::id) };
            // What a template from another file pastes is not written here.
            let is_written = |id: &&str| fold(location.text()) == fold(id) || Window::named(location.text()).is_some();
            let Some(id) = id.filter(is_written) else { continue };
            if kind == NameKind::Card {
                mentions.extend(parts_of_card(pack, at));
            }
            mentions.push(used(kind, id, location));
        }
        let numbers = places.numbers.into_iter().map(|at| (NameKind::Number, pack.sources.location(at)));
        mentions.extend(numbers.chain(recurring_uses).filter_map(|(kind, location)| {
            Some(used(kind, recurring.get(&(kind, fold(location.text()).into_owned()))?.id(), location))
        }));

        fn place(mention: &Mention) -> (&str, usize, Reverse<usize>, NameKind) {
            let bytes = mention.location.range();
            (mention.location.file(), bytes.start, Reverse(bytes.end), mention.kind)
        }
        mentions.sort_by(|a, b| place(a).cmp(&place(b)));
        mentions.dedup_by(|a, b| place(a) == place(b));
        (mentions, recurring)
    }
}

fn used(kind: NameKind, id: &str, location: Location) -> Mention {
    Mention { kind, id: id.to_owned(), location, definition: None }
}

fn parts_of_card(pack: &Pack, card: Span) -> Vec<Mention> {
    let place =
        |part: Range<usize>| pack.sources.location(Span::new(card.start() + part.start, card.start() + part.end));
    name::parts_of(pack, pack.sources.text(card))
        .into_iter()
        .map(|(kind, id, part)| used(kind, id, place(part)))
        .collect()
}

fn is_letter(c: char) -> bool {
    c == '_' || c.is_alphanumeric()
}

/// Each `{name}` that those texts have, and its place in what they were read from. They keep no place of their own.
fn placeholders<'s>(sources: &'s Sources, whole: Span, texts: &[&Option<String>]) -> Vec<(&'s str, Span)> {
    fn braced(text: &str) -> impl Iterator<Item = (usize, &str)> {
        text.match_indices('{').filter_map(|(at, _)| {
            let rest = &text[at + 1..];
            let (name, after) = rest.split_at(rest.find(|c| !is_letter(c))?);
            after.starts_with('}').then_some((at + 1, name))
        })
    }
    let names: indexmap::IndexSet<_> =
        texts.iter().copied().flatten().flat_map(|it| braced(it).map(|it| it.1)).collect();
    let written = if names.is_empty() { "" } else { sources.text(whole) };
    let found = braced(written).filter(|(_, name)| names.contains(name));
    found.map(|(at, name)| (name, Span::new(whole.start() + at, whole.start() + at + name.len()))).collect()
}
