//! Checks translations against their English.

use fluent_syntax::ast::{Entry, InlineExpression, Message, Pattern};
use indexmap::{IndexMap, IndexSet};

use crate::engine::base::name::{did_you_mean, quoted};
use crate::engine::base::{Diagnostic, Problem, limits};
use crate::engine::model::Content;
use crate::engine::phrase::syntax::{all_placeables, messages, offset, patterns, placeables};
use crate::engine::phrase::{Catalogue, Trait, Translation, split_variable};
use crate::formats::Span;

/// What the ids of a pack's and a command's messages start with. Any other id may be a translator's helper.
const KINDS: [&str; 19] = [
    "ability",
    "link",
    "prompt",
    "why",
    "card",
    "status",
    "resource",
    "entity",
    "intent",
    "zone",
    "tag",
    "event",
    "rule",
    "encounter",
    "alias",
    "command",
    "value",
    "result",
    "word",
];

impl Content {
    /// Warnings of what the pack's translations get wrong: a message that nothing calls for, or one that leaves out a
    /// slot or makes one up. Loading finds only what cannot be read, since this takes the text of every script.
    pub fn translation_mistakes(&self) -> Vec<Diagnostic> {
        let (languages, mut found) = (&self.pack.languages, Vec::new());
        if languages.files.is_empty() {
            return found;
        }
        let source = self.english_source(true);
        let english = fluent_syntax::parser::parse(source.as_str()).unwrap_or_else(|(resource, _)| resource);
        let english = english
            .body
            .iter()
            .filter_map(|it| if let Entry::Message(it) = it { Some((it.id.name, it)) } else { None });
        let english: IndexMap<_, _> = english.collect();
        let mut given = IndexSet::new();
        for file in &languages.files {
            let Some(catalogue) = languages.find(&file.tag) else { continue };
            let checker = Checker { file, catalogue, english: &english };
            let of_mod = file.of_mod.map(|at| self.mods()[at].as_str().into());
            let placed = |problem: Problem| Diagnostic { of_mod: of_mod.clone(), ..problem.in_file(&file.file) };
            for (_, message) in messages(&file.as_written) {
                let is_new = given.insert((file.of_mod, &file.tag, message.id.name.to_lowercase()));
                let problem =
                    if is_new { checker.mistake(message) } else { Some(checker.at(message.id.name, "is given twice")) };
                found.extend(problem.map(placed));
                if found.len() >= limits::DIAGNOSTICS {
                    return found;
                }
            }
            found.extend(checker.missing_references().take(limits::DIAGNOSTICS).map(placed));
        }
        found
    }
}

struct Checker<'a> {
    file: &'a Translation,
    catalogue: &'a Catalogue,
    english: &'a IndexMap<&'a str, &'a Message<&'a str>>,
}

impl Checker<'_> {
    /// `word` is a part of the file's text.
    fn at(&self, word: &str, complaint: &str) -> Problem {
        let start = offset(&self.file.as_written, word);
        Problem::warning(Span::new(start, start + word.len()), format!("{} {complaint}", quoted(word)))
    }

    fn mistake(&self, message: &Message<&str>) -> Option<Problem> {
        let id = message.id.name;
        let Some(english) = self.english.get(id.to_lowercase().as_str()) else {
            let is_ours = id.split_once('-').is_some_and(|(kind, _)| KINDS.contains(&kind));
            let near = || did_you_mean(id, self.english.keys().copied());
            return is_ours.then(|| self.at(id, "names nothing in the pack, so it is never used").maybe_hint(near()));
        };
        if message.value.is_none() {
            return Some(self.at(id, "has only attributes, so it is passed over"));
        }
        if self.catalogue.has_no_end(id) {
            return Some(self.at(id, "refers to itself, or has more than 100 slots and references in all"));
        }
        self.stray_attribute(message).or_else(|| self.wrong_slots(message, english))
    }

    fn stray_attribute(&self, message: &Message<&str>) -> Option<Problem> {
        let is_stray =
            |name: &&str| Trait::named(name).is_none() && !name.split('-').all(|word| self.catalogue.asks_for(word));
        let stray = message.attributes.iter().map(|attribute| attribute.id.name).find(is_stray)?;
        let hint = (stray == "text").then(|| format!("write it as a message, `{}-text = …`", message.id.name));
        Some(self.at(stray, "is a form that no message asks for").maybe_hint(hint))
    }

    fn wrong_slots(&self, message: &Message<&str>, english: &Message<&str>) -> Option<Problem> {
        let id = message.id.name;
        let listed = english.comment.iter().flat_map(|it| &it.content).filter_map(|it| it.strip_prefix("Slots: $"));
        let known = patterns(english).flat_map(|(_, pattern)| slots_of(pattern));
        let known: Vec<_> = known.chain(listed.flat_map(|it| it.split(" $"))).chain(["noun"]).collect();
        // The catalogue has it as it is used, with `{1}` as a slot.
        let used = patterns(message)
            .filter_map(|(name, _)| self.catalogue.pattern(id, Some(name).filter(|it| !it.is_empty())));
        let used: Vec<_> = used.flat_map(|pattern| self.catalogue.variables(pattern)).collect();
        // A selector may choose by the form.
        let is_made_up = |(name, keys): &&(&str, Vec<&str>)| !known.contains(&slot(name)) && keys.is_empty();
        if let Some((name, _)) = used.iter().find(is_made_up) {
            let listed = known.iter().filter(|it| **it != "noun").map(|it| format!("`${it}`")).collect::<IndexSet<_>>();
            let hint = (!listed.is_empty()).then(|| format!("it has {}", Vec::from_iter(listed).join(", ")));
            return Some(self.at(id, &format!("has no slot `${}`", slot(name))).maybe_hint(hint));
        }
        let mut needed = english.value.iter().flat_map(slots_of);
        let left_out = needed.find(|needed| !used.iter().any(|(name, _)| slot(name) == *needed))?;
        Some(self.at(id, &format!("leaves out `${left_out}`, which its English has")))
    }

    fn missing_references(&self) -> impl Iterator<Item = Problem> {
        all_placeables(&self.file.as_written).filter_map(move |(expression, _)| match expression {
            InlineExpression::MessageReference { id, attribute } => {
                let is_known = self.catalogue.pattern(id.name, attribute.as_ref().map(|it| it.name)).is_some();
                let hint = format!("a slot is written `{{ ${} }}`", id.name);
                (!is_known).then(|| self.at(id.name, "is no message").hint(hint))
            }
            InlineExpression::TermReference { id, .. } if !self.catalogue.has_term(id.name) => {
                Some(self.at(id.name, "is no term"))
            }
            _ => None,
        })
    }
}

fn slot(variable: &str) -> &str {
    split_variable(variable).0
}

fn slots_of<'s>(pattern: &Pattern<&'s str>) -> Vec<&'s str> {
    let slots = placeables(pattern).into_iter().filter_map(|(expression, _)| match expression {
        InlineExpression::VariableReference { id } => Some(slot(id.name)),
        _ => None,
    });
    slots.collect()
}
