//! The messages of one language, laid over English.

use std::fmt;
use std::sync::{Arc, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::resolver::ResolverError;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use fluent_syntax::ast::{self, InlineExpression, Pattern};
use fnv::FnvHashMap;
use indexmap::IndexSet;
use unic_langid::LanguageIdentifier;

use super::message::{Form, Gives, Trait, Variable, Variant, split_variable};
use super::syntax::{all_placeables, is_empty, keys, messages, patterns, placeables};

/// Fluent gives up on a pattern after as many placeables.
const MOST_PLACEABLES: usize = 100;

pub(crate) struct Catalogue {
    pub tag: LanguageIdentifier,
    bundle: FluentBundle<Arc<FluentResource>>,
    resources: Vec<Arc<FluentResource>>,
    /// How many of those are English.
    english: usize,
    /// By their ids in lower case.
    messages: FnvHashMap<String, Message>,
    terms: IndexSet<String>,
    /// The words of forms. A word's place is its bit.
    words: IndexSet<String>,
}

pub(super) struct Message {
    resource: usize,
    entry: usize,
    variants: OnceLock<Vec<Variant>>,
}

impl Catalogue {
    /// A later file's message replaces an earlier one's.
    pub(super) fn new(tag: LanguageIdentifier, resources: Vec<Arc<FluentResource>>, english: usize) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![tag.clone()]);
        // The marks that set apart right-to-left text would show in a terminal, and split the pieces.
        bundle.set_use_isolating(false);
        let (mut all, mut words) = (FnvHashMap::default(), IndexSet::from(Form::WORDS.map(str::to_owned)));
        for (resource, file) in resources.iter().enumerate() {
            bundle.add_resource_overriding(file.clone());
            for (entry, message) in messages(file).filter(|(_, message)| message.value.is_some()) {
                all.insert(message.id.name.to_lowercase(), Message { resource, entry, variants: OnceLock::new() });
            }
            // A form can have only the words that some variable asks for.
            for (expression, _) in all_placeables(file) {
                let InlineExpression::VariableReference { id } = expression else { continue };
                for word in split_variable(id.name).2 {
                    if words.len() < Form::MOST_WORDS && !words.contains(word) {
                        words.insert(word.to_owned());
                    }
                }
            }
        }
        let entries = resources.iter().flat_map(|file| file.entries());
        let terms =
            entries.filter_map(|it| if let ast::Entry::Term(term) = it { Some(term.id.name.into()) } else { None });
        Self { tag, bundle, terms: terms.collect(), resources, english, messages: all, words }
    }

    pub fn is_english(&self) -> bool {
        self.tag.language == "en"
    }

    pub fn has_term(&self, id: &str) -> bool {
        self.terms.contains(id)
    }

    pub fn has(&self, id: &str) -> bool {
        self.messages.contains_key(id)
    }

    /// Whether the language has that message without falling back.
    pub fn translates(&self, id: &str) -> bool {
        self.messages.get(id).is_some_and(|message| message.resource >= self.english)
    }

    /// Whether some message asks for a form with that word.
    pub fn asks_for(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// The variables of a pattern and of the messages that it refers to, each with the words that it selects among.
    pub fn variables<'s>(&'s self, pattern: &'s Pattern<&'s str>) -> Vec<(&'s str, Vec<&'s str>)> {
        let (mut found, mut pending, mut followed) = (Vec::<(_, Vec<_>)>::new(), vec![pattern], Vec::new());
        while let Some(pattern) = pending.pop() {
            for (expression, variants) in placeables(pattern) {
                match expression {
                    InlineExpression::VariableReference { id } => match found.iter().position(|it| it.0 == id.name) {
                        Some(at) => found[at].1.extend(keys(variants)),
                        None if found.len() < MOST_PLACEABLES => found.push((id.name, keys(variants).collect())),
                        None => {}
                    },
                    InlineExpression::MessageReference { id, attribute } => {
                        let reference = (id.name, attribute.as_ref().map(|attribute| attribute.name));
                        if followed.len() < MOST_PLACEABLES && !followed.contains(&reference) {
                            followed.push(reference);
                            pending.extend(self.pattern(reference.0, reference.1));
                        }
                    }
                    _ => {}
                }
            }
        }
        found
    }

    /// Whether Fluent gives up on that message's references.
    pub fn has_no_end(&self, id: &str) -> bool {
        let mut errors = Vec::new();
        self.pattern(id, None).inspect(|pattern| _ = self.bundle.format_pattern(pattern, None, &mut errors));
        let gives_up = |it: &ResolverError| matches!(it, ResolverError::Cyclic | ResolverError::TooManyPlaceables);
        errors.iter().any(|error| matches!(error, FluentError::ResolverError(it) if gives_up(it)))
    }

    /// What a reference to a message finds.
    pub fn pattern(&self, id: &str, attribute: Option<&str>) -> Option<&Pattern<&str>> {
        let message = self.bundle.get_message(id)?;
        attribute.map_or(message.value(), |name| Some(message.get_attribute(name)?.value()))
    }

    pub(super) fn message(&self, id: &str) -> Option<&Message> {
        self.messages.get(id)
    }

    fn syntax(&self, message: &Message) -> &ast::Message<&str> {
        match self.resources[message.resource].get_entry(message.entry) {
            Some(ast::Entry::Message(message)) => message,
            _ => unreachable!("it was found among the messages"),
        }
    }

    /// The first is its value.
    pub(super) fn variants<'s>(&self, message: &'s Message) -> &'s [Variant] {
        message.variants.get_or_init(|| {
            let variant = |(at, (name, pattern)): (usize, (&str, _))| {
                let mut words = name.split('-').filter(|word| !word.is_empty());
                let form = words.try_fold(Form::default(), |form, word| Some(form | self.bit(word)?));
                let gives = Trait::named(name).map(Gives::Trait).or(form.map(Gives::Form))?;
                let variables = self.variables(pattern).into_iter().map(|(name, keys)| self.variable(name, &keys));
                Some(Variant { pattern: at, gives, is_empty: is_empty(pattern), variables: variables.collect() })
            };
            patterns(self.syntax(message)).enumerate().filter_map(variant).collect()
        })
    }

    fn bit(&self, word: &str) -> Option<Form> {
        self.words.get_index_of(word).map(Form::word)
    }

    fn variable(&self, name: &str, keys: &[&str]) -> Variable {
        let (slot, asks, words) = split_variable(name);
        Variable {
            stand_in: format!("{}{name}", Variable::MARK),
            slot: slot.to_owned(),
            asks,
            form: words.filter_map(|word| self.bit(word)).fold(Form::default(), |form, word| form | word),
            keys: keys.iter().filter_map(|&key| Some((self.bit(key)?, key.to_owned()))).collect(),
        }
    }

    /// What is wrong with a message shows in its text, in braces, and `check` reports it.
    pub(super) fn write(&self, message: &Message, variant: &Variant, values: &FluentArgs, to: &mut impl fmt::Write) {
        if let Some((_, pattern)) = patterns(self.syntax(message)).nth(variant.pattern) {
            _ = self.bundle.write_pattern(to, pattern, Some(values), &mut Vec::new());
        }
    }

    /// A message whose slots hold plain text or a whole number, so that there is no tree to word. An empty one is left
    /// out. With no such message it gives the id.
    pub fn line(&self, id: &str, slots: &[(&str, &str)]) -> String {
        let Some(message) = self.message(id) else { return id.to_owned() };
        let (variant, mut line) = (&self.variants(message)[0], String::with_capacity(64));
        let mut values = FluentArgs::with_capacity(variant.variables.len());
        for variable in &variant.variables {
            let text = slots.iter().find(|(slot, text)| *slot == variable.slot && !text.is_empty()).map(|it| it.1);
            let value = match variable.asks {
                None => text.into(),
                Some(Trait::Is) => text.map_or("nothing", |_| "own").into(),
                Some(Trait::Count) => text.and_then(|text| text.parse::<i32>().ok()).into(),
                Some(_) => FluentValue::None,
            };
            values.set(variable.name(), value);
        }
        self.write(message, variant, &values, &mut line);
        line
    }
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Catalogue({})", self.tag)
    }
}
