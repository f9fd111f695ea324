//! Warns of statuses, aliases, patched numbers and opening questions that nothing uses.

use super::loader::Loader;
use super::report::words;
use crate::engine::base::name::quoted;
use crate::engine::base::{Diagnostic, Severity};
use crate::engine::compile::link::IdleQuestion;
use crate::engine::model::Symbol;

impl Loader {
    /// A test's scripts are checked only when it runs, so here any word of theirs counts as a use.
    pub(super) fn note_uses_in_test(&mut self, text: &str) {
        for word in words(text) {
            let counter = crate::engine::language::words::counting(word).map_or(word, |(_, _, counter)| counter);
            self.used.extend(self.pack.counters.find(counter).map(Symbol::Counter));
            self.used.extend(self.pack.aliases.find(word).map(Symbol::Alias));
        }
    }

    pub(super) fn warn_of_unused(&mut self) {
        for IdleQuestion { warning, misleads } in std::mem::take(&mut self.idle_questions) {
            if misleads || self.notes.answers_read == 0 {
                self.report.add(warning);
            }
        }
        self.patched_numbers.warnings().for_each(|warning| self.report.add(warning));
        let statuses = self.pack.counters.iter().filter(|(_, counter)| counter.is_status && !counter.about.is_abstract);
        let statuses = statuses.map(|(id, status)| (Symbol::Counter(id), "status", &status.about));
        let aliases = self.pack.aliases.iter().map(|(id, alias)| (Symbol::Alias(id), "alias", &alias.about));
        for (_, noun, about) in statuses.chain(aliases).filter(|(symbol, ..)| !self.used.contains(symbol)) {
            self.report.push(Diagnostic {
                severity: Severity::Warning,
                of_mod: None,
                message: format!("nothing uses the {noun} {}", quoted(about.id())),
                hint: Some("if only the host does, a card test that uses it ends this warning".into()),
                location: about.location.clone(),
            });
        }
    }
}
