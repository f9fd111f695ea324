//! The English that a translator starts from: the engine's messages, the commands' templates, and a pack's names and
//! texts.

use std::fmt::{self, Write};

use fluent_syntax::ast::Entry;
use indexmap::IndexMap;

use super::language::UnknownLanguage;
use super::name::built_in_name;
use super::result::result_in_english;
use super::template::{quantified, split_adjective, split_tags};
use super::writer::Writer;
use super::written::Written;
use crate::engine::base::{
    CardKind, CounterId, EncounterId, EntityKind, EventId, LinkId, NamedValueId, RuleId, TagId, ZoneId,
};
use crate::engine::language::template::{self, CARDS, Part};
use crate::engine::language::{Meaning, Spec, Template};
use crate::engine::model::{Content, Defined};
use crate::engine::phrase::english::Name;
use crate::engine::phrase::{self, ENGLISH, english, message_id};

/// What a language lacks. It prints as a Fluent file, with each message in English for a translator to replace.
#[derive(Clone, Debug)]
pub struct Untranslated {
    language: String,
    ids: Vec<String>,
    file: String,
}

impl Untranslated {
    /// The language's tag, as its file should be named.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// The ids of its messages.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }
}

impl fmt::Display for Untranslated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.file)
    }
}

impl Content {
    /// The messages for which a language falls back to English. For a new language, that is all of them.
    ///
    /// # Errors
    /// If that is no language tag.
    pub fn untranslated(&self, language: &str) -> Result<Untranslated, UnknownLanguage> {
        let tag = phrase::tag(language).ok_or_else(|| self.unknown_language(language))?;
        let catalogue = self.pack.languages.find(&tag);
        let lacks = |id: &str| tag.language != "en" && !catalogue.is_some_and(|it| it.translates(id));
        let source = self.english_source(false);
        let mut resource = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(resource, _)| resource);
        let (mut ids, mut kept, mut heading) = (Vec::new(), Vec::new(), None);
        for entry in resource.body {
            match &entry {
                Entry::GroupComment(_) => heading = Some(entry),
                Entry::Message(message) if lacks(message.id.name) => {
                    ids.push(message.id.name.to_owned());
                    kept.extend(heading.take().into_iter().chain([entry]));
                }
                _ => {}
            }
        }
        resource.body = kept;
        Ok(Untranslated { language: tag.to_string(), ids, file: fluent_syntax::serializer::serialize(&resource) })
    }

    /// Every message that this content can call for, as a Fluent file. `with_optional` adds those for which another
    /// stands in, as a base's text does for an heir's.
    pub(super) fn english_source(&self, with_optional: bool) -> String {
        let mut w = Writer::new(self);
        let (mut names, commands) = (w.wanted(Writer::want_names), w.wanted(Writer::want_commands));
        let in_scripts = w.wanted(Writer::want_scripts);
        // A name that rules text uses comes with its forms.
        names.iter_mut().for_each(|(id, name)| in_scripts.get(id).into_iter().for_each(|it| name.clone_from(it)));
        let (mut source, mut written) = (String::new(), indexmap::IndexSet::new());
        for (heading, messages) in [(NAMES, names), (COMMANDS, commands), (IN_SCRIPTS, in_scripts)] {
            _ = writeln!(source, "\n## {}\n", heading.replace('\n', "\n## "));
            for (id, Wanted { pattern, slots, is_optional }) in
                messages.into_iter().filter(|(id, _)| !english().has(id))
            {
                if (with_optional || !is_optional) && written.insert(id.clone()) {
                    source.extend((!slots.is_empty()).then(|| format!("# Slots: ${}\n", slots.join(" $"))));
                    _ = writeln!(source, "{id} = {}", if pattern.trim().is_empty() { "{\"\"}" } else { &pattern });
                }
            }
        }
        source + "\n" + ENGLISH
    }
}

/// A message in English.
#[derive(Clone)]
pub(super) struct Wanted {
    pattern: String,
    /// All that it has, if the pattern leaves some out. They go in its comment, where `check` finds them too.
    slots: Vec<String>,
    is_optional: bool,
}

const NAMES: &str =
    "The pack's names. Give each the forms and traits that the language needs, such as `.plural` and `.gender`.";
const COMMANDS: &str = "Commands. Each is a deed, as under \"Deeds\" below, with its nouns and what its RESULT counts.";
const IN_SCRIPTS: &str = "The pack's own texts, and words of its scripts. `{1}` is the first amount, as in a `Text`.";

/// Text as a Fluent pattern on one line.
pub(super) fn escaped(text: &str) -> String {
    let mut pattern = String::new();
    for letter in text.chars() {
        match letter {
            '{' | '}' => _ = write!(pattern, "{{\"{letter}\"}}"),
            _ if letter.is_control() => _ = write!(pattern, "{{\"\\u{:04X}\"}}", u32::from(letter)),
            _ => pattern.push(letter),
        }
    }
    pattern
}

impl Writer<'_> {
    fn wanted(&mut self, want: fn(&mut Self)) -> IndexMap<String, Wanted> {
        self.wanted = Some(IndexMap::new());
        want(self);
        self.wanted.take().unwrap_or_default()
    }

    pub fn want(&mut self, id: &[&str], pattern: impl FnOnce() -> String) {
        if let Some(wanted) = &mut self.wanted {
            wanted.entry(message_id(id)).or_insert_with(|| Wanted {
                pattern: pattern(),
                slots: Vec::new(),
                is_optional: false,
            });
        }
    }

    /// A message that a translation may have, and need not.
    pub fn allow(&mut self, id: &[&str], pattern: impl FnOnce() -> String) {
        if let Some(wanted) = &mut self.wanted {
            wanted.entry(message_id(id)).or_insert_with(|| Wanted {
                pattern: pattern(),
                slots: Vec::new(),
                is_optional: true,
            });
        }
    }

    /// The same, with the English of one that is wanted already.
    pub fn allow_like(&mut self, id: &[&str], like: &[&str]) {
        if let Some(wanted) = &mut self.wanted
            && let Some(like) = wanted.get(&message_id(like)).cloned()
        {
            wanted.entry(message_id(id)).or_insert(Wanted { is_optional: true, ..like });
        }
    }

    fn want_names(&mut self) {
        self.want_names_of::<CardKind>();
        self.want_names_of::<CounterId>();
        self.want_names_of::<EntityKind>();
        for entity in self.content.all::<EntityKind>().into_iter().map(|kind| &self.pack.entities[kind]) {
            for name in entity.intents.iter().map(|intent| intent.about.name()).filter(|name| !name.is_empty()) {
                self.want(&["intent", entity.about.id(), name], || escaped(name));
            }
        }
        self.want_names_of::<ZoneId>();
        self.want_names_of::<TagId>();
        self.want_names_of::<EventId>();
        self.want_names_of::<RuleId>();
        self.want_names_of::<EncounterId>();
        self.want_names_of::<LinkId>();
        self.want_names_of::<NamedValueId>();
        self.pack.abilities.iter().for_each(|(ability, _)| _ = self.any_name(ability));
    }

    fn want_names_of<I: Defined>(&mut self) {
        for id in self.content.all::<I>() {
            let (kind, about) = (id.kind_name(self.content), self.content.about(id));
            let any = self.phrases.verbatim("");
            if self.name_of_each(kind, about, any, any).is_some() {
                self.allow(&[kind, about.id()], || escaped(about.name()));
            } else if built_in_name(kind, about).is_none() {
                self.want(&[kind, about.id()], || escaped(about.name()));
            }
        }
    }

    fn want_commands(&mut self) {
        let registry = &self.pack.registry;
        for spec in registry.commands() {
            match registry.commands.find(spec.name()).map(|id| &registry.commands[id].meaning) {
                Some(Meaning::Keyword(_)) => continue,
                Some(Meaning::Requirement(_)) => spec.templates().for_each(|it| self.want_requirement(spec, &it)),
                Some(Meaning::Basic(_) | Meaning::Handler(_)) | None => {
                    spec.templates().for_each(|it| self.want_template(spec, &it));
                }
            }
            if let Some(what) = spec.result_summary() {
                self.want(&["result", what], || escaped(&result_in_english(what)));
            }
        }
        self.want_own_words();
    }

    /// Only wording the scripts tells which words they have, and which templates they come to.
    fn want_scripts(&mut self) {
        let mut each = |word: &dyn Fn(&mut Writer<'_>)| {
            let mut w = Writer { wanted: self.wanted.take(), ..Writer::new(self.content) };
            word(&mut w);
            self.wanted = w.wanted;
        };
        self.content.all().into_iter().for_each(|card| each(&|w| _ = w.defined_rules(card)));
        self.content.all().into_iter().for_each(|status| each(&|w| _ = w.status(status)));
        for rule in self.content.all::<RuleId>() {
            each(&|w| _ = w.rule(rule));
        }
        each(&|w| _ = w.score());
        self.pack.abilities.iter().for_each(|(ability, _)| each(&|w| _ = w.ability_line(ability)));
        for entity in self.content.all::<EntityKind>() {
            each(&|w| _ = w.entity_hooks(entity));
            (0..self.pack.entities[entity].intents.len()).for_each(|at| each(&|w| _ = w.intent_line(entity, at, 1)));
        }
    }

    /// Each slot of the parts is a place among `slots`.
    pub fn want_written<'s>(
        &mut self,
        id: &[&str],
        parts: &[Written<'_, usize>],
        slots: impl Iterator<Item = &'s str>,
    ) {
        let Some(wanted) = &mut self.wanted else { return };
        let mut slots: Vec<_> = slots.map(str::to_owned).collect();
        let part = |part: &Written<'_, usize>| match *part {
            Written::Words(words) => escaped(words),
            Written::Slot(at) => format!("{{ ${} }}", slots[at]),
        };
        let pattern = parts.iter().map(part).collect();
        if (0..slots.len()).all(|at| parts.iter().any(|part| matches!(*part, Written::Slot(it) if it == at))) {
            slots.clear();
        }
        wanted.entry(message_id(id)).or_insert(Wanted { pattern, slots, is_optional: false }).is_optional = false;
    }

    /// With the forms in which English has it otherwise, so that the file changes no text before it is translated.
    pub fn want_name(&mut self, id: &[&str], name: Name<'_>) {
        self.want(id, || {
            let cased = |words: &str| escaped(&if name.is_common { words.to_lowercase() } else { words.to_owned() });
            let (plain, single) = (cased(name.plain()), name.single());
            let forms = [("bare", name.bare()), ("plural", name.plural()), ("single", &single)];
            let forms =
                forms.into_iter().map(|(form, words)| (form, cased(words))).chain([("title", escaped(name.name))]);
            let has_bare = name.bare() != name.plain();
            let forms = forms.filter(|(form, words)| *words != plain && !(has_bare && *form == "single"));
            plain.clone() + &forms.map(|(form, words)| format!("\n .{form} = {words}")).collect::<String>()
        });
    }

    pub fn want_template(&mut self, spec: &Spec, template: &Template<'_>) {
        if self.wanted.is_none() {
            return;
        }
        let id = ["command", spec.name(), &template.case, CARDS];
        let parts = |text| template::parts(text, spec.params());
        let named = template::split_cards(&template.text).filter(|_| spec.sets.is_some_and(|it| it.is_selection()));
        let Some((before, cards, after)) = named else {
            return self.want_parts(&id[..3], &parts(&template.text), true);
        };
        let clause = [parts(before), vec![Part::Name(CARDS)], parts(after)].concat();
        self.want_parts(&id[..3], &clause, true);
        match &parts(cards)[..] {
            [only] if only.slot().is_some() => self.want_nouns(*only),
            several => self.want_parts(&id, several, false),
        }
    }

    fn want_parts(&mut self, id: &[&str], parts: &[Part<'_>], is_deed: bool) {
        let part = |(at, part): (usize, &Part<'_>)| match (*part, part.slot().unwrap_or_default()) {
            (Part::Words(words), _) if at == 0 && is_deed => {
                let (first, rest) = words.split_at(words.ceil_char_boundary(1));
                escaped(&(first.to_ascii_lowercase() + rest))
            }
            (Part::Does(_, words), _) if at == 0 => escaped(words),
            (Part::Words(words), _) => escaped(words),
            (Part::Does(_, verb), slot) => format!("{{ ${slot} }} {}", escaped(verb)),
            (Part::Each(words, _), slot) => format!("{} {{ ${slot} }}", escaped(words)),
            (Part::Whose(_, None), slot) => format!("{{ ${slot} }}'s"),
            (Part::Optional(words, _), slot)
                if let words = quantified(words).0
                    && !words.is_empty() =>
            {
                format!("{{ ${slot}-is ->\n [nothing] {{\"\"}}\n *[other] {} {{ ${slot} }}\n}}", escaped(words))
            }
            (_, slot) => format!("{{ ${slot}{} }}", if at == 0 && !is_deed { "-same" } else { "" }),
        };
        self.want(id, || parts.iter().enumerate().map(part).collect());
        parts.iter().for_each(|part| self.want_nouns(*part));
    }

    fn want_nouns(&mut self, part: Part<'_>) {
        if let Part::Some { adjective, .. } = part
            && !adjective.is_empty()
        {
            self.want(&["adjective", adjective], || format!("{} {{ $noun-same }}", escaped(adjective)));
        } else if let Part::Counted { mut noun, is_countable, .. } = part {
            while let Some((_, rest)) = split_adjective(noun).or(split_tags(noun)) {
                noun = rest;
            }
            let plural = || format!("\n .plural = {}", escaped(&phrase::english::plural(noun)));
            if !noun.contains('{') {
                self.want(&["noun", noun], || escaped(noun) + &is_countable.then(plural).unwrap_or_default());
            }
        }
    }
}
