//! A script that has been checked, and can be run any number of times.

use std::fmt;
use std::sync::Arc;

use super::{Base, Item, Place, Script, Selector, Statement, Team, walk};
use crate::engine::content::Content;
use crate::engine::diagnostic::{Diagnostic, Diagnostics};

/// A tree of scopes in which each statement is paired with its command and typed arguments, but no context.
///
/// It is immutable and cheap to clone. It prints as token text that parses back to itself, with aliases expanded.
///
/// ```
/// let content = cardscript::Content::builder().load_text("Status(poison)")?;
/// let strike = content.parse("[settarget:FOE][damage:6]")?;
/// let upgraded = strike.replace_argument(1, 0, "9")?.append("[APPLY: 1 poison]")?;
/// assert_eq!(upgraded.to_string(), "[SETTARGET: FOE][DAMAGE: 9][APPLY: 1 poison]");
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone)]
pub struct ParsedTokenSet(Arc<(Script, Content)>);

/// The choice that a script opens with, which a [`Context`](crate::Context) or an action can make beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RequiredContext {
    /// It takes no target.
    Nothing,
    /// One foe.
    Foe,
    /// One ally, which may be who runs it.
    Ally,
    /// Any one entity.
    Anyone,
}

impl ParsedTokenSet {
    pub(crate) fn new(content: &Content, script: Script) -> Self {
        Self(Arc::new((script, content.clone())))
    }

    #[inline]
    pub(crate) fn script(&self) -> &Script {
        &self.0.0
    }

    /// The content that its names belong to.
    #[inline]
    pub fn content(&self) -> &Content {
        &self.0.1
    }

    /// Where it was checked to stand.
    pub fn place(&self) -> Place {
        self.script().place
    }

    /// The target that it needs before it starts.
    pub fn required_context(&self) -> RequiredContext {
        match self.script().opening_question {
            Some(Selector { base: Base::Chosen(Team::Foes, _), .. }) => RequiredContext::Foe,
            Some(Selector { base: Base::Chosen(Team::Allies, _), .. }) => RequiredContext::Ally,
            Some(_) => RequiredContext::Anyone,
            None => RequiredContext::Nothing,
        }
    }

    /// The statements and scopes of the outermost scope.
    pub fn items(&self) -> Vec<Item<'_>> {
        walk::items(self, 0..self.script().nodes.len())
    }

    /// Every statement at any depth, in the order written.
    pub fn statements(&self) -> impl ExactSizeIterator<Item = Statement<'_>> {
        (0..self.script().statements.len()).map(|index| Statement::new(self, index))
    }

    /// A copy with more token text at the end, where the flow commands of the outermost scope govern it.
    pub fn append(&self, text: &str) -> Result<Self, Diagnostics> {
        let end = self.script().text.len();
        self.splice(end..end, text)
    }

    /// A copy with more token text at the start.
    pub fn prepend(&self, text: &str) -> Result<Self, Diagnostics> {
        self.splice(0..0, text)
    }

    /// A copy with token text, which may be empty, in place of the statement with that [index](Statement::index).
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

impl PartialEq for ParsedTokenSet {
    fn eq(&self, other: &Self) -> bool {
        self.place() == other.place() && self.script().text == other.script().text
    }
}

impl Eq for ParsedTokenSet {}

impl fmt::Display for ParsedTokenSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.script().text)
    }
}

impl fmt::Debug for ParsedTokenSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ParsedTokenSet").field(&self.script().text).finish()
    }
}
