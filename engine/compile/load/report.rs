//! Collects a load's diagnostics, and holds back those that only follow from another.

use indexmap::IndexSet;
use serde::de::DeserializeOwned;

use crate::engine::base::name::{fold, quoted};
use crate::engine::base::{Diagnostic, Location, Problem, Severity, Source, Sources, limits};
use crate::engine::language::schema::Definition;
use crate::formats::{self, Value, hex};

/// The work after which a search for warnings among pairs of definitions stops, so that no load is quadratic.
pub(super) const SEARCH_WORK: usize = 4_000_000;

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub diagnostics: Vec<Diagnostic>,
    pub errors: usize,
    /// The parts of messages that could not be read, and were left out.
    pub faults: usize,
    /// Errors that were left out because they may only follow from another.
    held_back: usize,
    /// The messages that have been read, and the values in them.
    messages: usize,
    values: usize,
    /// Words from text that could not be read, which may have defined them.
    doubtful: IndexSet<String>,
    /// A whole file could not be read, so any name may have been defined.
    pub incomplete: bool,
    pub sources: Sources,
    /// The name of the mod whose files are being read.
    pub reading: Option<Box<str>>,
}

impl Report {
    /// Whether the load has failed so thoroughly that it should stop.
    pub fn is_full(&self) -> bool {
        // Each error that is held back has searched the names for a near one.
        const NAMES_SEARCHED: usize = 10_000_000;
        self.errors > limits::DIAGNOSTICS || self.is_oversized() || self.held_back * self.messages > NAMES_SEARCHED
    }

    fn is_oversized(&self) -> bool {
        self.messages > limits::DEFINITIONS || self.values > limits::PACK_VALUES
    }

    /// Counts a message against the pack's limits, and says whether it is within them.
    pub fn admit(&mut self, message: &Value) -> bool {
        self.messages += 1;
        self.values += message.size();
        if self.is_oversized() {
            let (definitions, values) = (limits::DEFINITIONS, limits::PACK_VALUES);
            let limit = format!("a pack has at most {definitions} definitions, with {values} values in all");
            self.add(Problem::new(message.span(), limit));
        }
        !self.is_oversized()
    }

    pub fn has_room_for(&self, severity: Severity) -> bool {
        let kept = if severity == Severity::Error { self.errors } else { self.diagnostics.len() - self.errors };
        kept <= limits::DIAGNOSTICS
    }

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        diagnostic.of_mod = diagnostic.of_mod.or_else(|| self.reading.clone());
        // A mistake in a template comes once for each paste.
        let place = |it: &Diagnostic| it.location().map(Location::range);
        let is_it = |known: &Diagnostic| place(known) == place(&diagnostic) && *known == diagnostic;
        if self.has_room_for(diagnostic.severity) && !self.diagnostics.iter().any(is_it) {
            self.errors += usize::from(diagnostic.severity == Severity::Error);
            self.diagnostics.push(diagnostic);
        }
    }

    pub fn add(&mut self, problem: Problem) {
        let is_misspelt = problem.hint.as_ref().is_some_and(|hint| hint.suggestion.is_some());
        let may_exist = |name: &String| self.doubtful.contains(&*fold(name)) || self.incomplete && !is_misspelt;
        if problem.missing.as_ref().is_some_and(may_exist) {
            self.held_back += 1;
        } else {
            self.push(self.sources.diagnostic(problem));
        }
    }

    /// Adds a problem whose span is of that file's own text.
    pub fn add_in(&mut self, source: &Source, problem: Problem) {
        self.add(Problem { span: source.in_pack(problem.span), ..problem });
    }

    /// Adds a mistake in that file's syntax.
    pub fn add_format_error(&mut self, source: &Source, error: &formats::Error) {
        self.add_in(source, error.into());
    }

    /// Reads a part of a message, without whatever in it is faulty.
    pub fn read<T: DeserializeOwned>(&mut self, value: &Value) -> Option<T> {
        let mut errors = Vec::new();
        let read = formats::from_value_recovering(value, &mut errors);
        self.faults += errors.len();
        errors.iter().for_each(|error| self.add(error.into()));
        // A property whose name is wrong may have been `Tags`.
        let properties = value.as_term().and_then(|(_, data)| data.last()?.as_map()).unwrap_or_default();
        for (key, value) in properties.iter().filter(|_| !errors.is_empty()) {
            if errors.iter().any(|error| error.span() == Some(key.span())) {
                self.doubt(&hex::to_line(value));
            }
        }
        if read.is_none() {
            self.doubt(&hex::to_line(value));
        }
        read
    }

    pub fn definition(&mut self, message: &Value) -> Option<Definition> {
        let definition: Definition = self.read(message)?;
        for data in definition.data().into_iter().chain(definition.abilities().iter().map(|it| &it.data)) {
            if let Some(key) = data.repeated_key() {
                self.add(Problem::new(data.span(), format!("{} is given twice", quoted(key))));
            }
        }
        Some(definition)
    }

    pub fn doubt(&mut self, text: &str) {
        const MOST: usize = 10_000;
        let room = MOST.saturating_sub(self.doubtful.len());
        self.doubtful.extend(words(text).take(room).map(|word| fold(word).into_owned()));
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
