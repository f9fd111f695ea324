//! Scripts that stand in no file: the host's own, and changed copies of others.

use std::sync::Arc;

use super::link::{self, Notes};
use crate::engine::base::{Diagnostic, Diagnostics, Severity, SourceFile};
use crate::engine::model::{Content, ParsedTokenSet, Place};
use crate::engine::syntax;

impl Content {
    /// Checks a script for the host to run.
    pub fn parse(&self, text: &str) -> Result<ParsedTokenSet, Diagnostics> {
        self.parse_for(Place::Host, text)
    }

    /// Checks a script for a place, such as a card's.
    pub fn parse_for(&self, place: Place, text: &str) -> Result<ParsedTokenSet, Diagnostics> {
        self.link(place, text, Notes::default())
    }

    /// The same for a stored script, which may name cards and entities that have been deleted since.
    pub(crate) fn parse_stored(&self, place: Place, text: &str) -> Result<ParsedTokenSet, Diagnostics> {
        self.link(place, text, Notes { deleted: Some(Vec::new()), ..Notes::default() })
    }

    fn link(&self, place: Place, text: &str, mut notes: Notes) -> Result<ParsedTokenSet, Diagnostics> {
        let script = link::script(&self.pack, text, place, &mut notes);
        errors_in(text, notes).map(|()| ParsedTokenSet::new(self, script))
    }

    /// The text in a form that stays one argument wherever it is put.
    fn one_argument(text: &str) -> Result<String, Diagnostics> {
        let term = syntax::read_formula(text).map_err(|problem| problem.in_file(&script_file(text)))?;
        Ok(term.to_string())
    }
}

impl ParsedTokenSet {
    /// A copy with more token text at the end, where the flow commands of the outermost scope govern it.
    pub fn append(&self, text: &str) -> Result<Self, Diagnostics> {
        let end = self.script().text.len();
        self.splice(end..end, text)
    }

    /// A copy with more token text at the start.
    pub fn prepend(&self, text: &str) -> Result<Self, Diagnostics> {
        self.splice(0..0, text)
    }

    /// A copy with token text, which may be empty, in place of the statement with that
    /// [index](crate::script::Statement::index).
    pub fn replace_statement(&self, statement: usize, text: &str) -> Result<Self, Diagnostics> {
        let written = self.script().statements.get(statement).ok_or_else(|| missing("statement", statement))?;
        self.splice(written.text.range(), text)
    }

    /// A copy with one argument of a statement replaced. Arguments count from 0, as they are written.
    pub fn replace_argument(&self, statement: usize, argument: usize, text: &str) -> Result<Self, Diagnostics> {
        let found = self.statements().nth(statement).ok_or_else(|| missing("statement", statement))?;
        let mut arguments: Vec<_> = found.arguments().iter().map(ToString::to_string).collect();
        *arguments.get_mut(argument).ok_or_else(|| missing("argument", argument))? = Content::one_argument(text)?;
        self.replace_statement(statement, &format!("[{}: {}]", found.name(), arguments.join(" ")))
    }

    fn splice(&self, range: std::ops::Range<usize>, text: &str) -> Result<Self, Diagnostics> {
        let mut changed = self.script().text.clone();
        // A comment at the end of the new text must not swallow what follows.
        changed.replace_range(range, &format!("{text}{}", if text.contains('#') { "\n" } else { "" }));
        self.content().parse_for(self.place(), &changed)
    }
}

fn missing(what: &str, index: usize) -> Diagnostics {
    Diagnostic::nowhere(format!("there is no {what} with the index {index}")).into()
}

fn script_file(text: &str) -> Arc<SourceFile> {
    Arc::new(SourceFile::new("script".to_owned(), text.to_owned()))
}

/// The errors of a script or an expression that stands in no file.
pub(crate) fn errors_in(text: &str, notes: Notes) -> Result<(), Diagnostics> {
    if !notes.has_errors() {
        return Ok(());
    }
    let file = script_file(text);
    let errors = notes.problems.into_iter().filter(|(problem, _)| problem.severity == Severity::Error);
    Err(Diagnostics::in_order(errors.map(|(problem, _)| problem.in_file(&file)).collect()))
}
