//! A script that has been checked, and can be run any number of times.

use std::fmt;
use std::sync::Arc;

use super::{Content, Item, Place, Script, Statement, walk};
use crate::engine::language::{Base, Selector, Team};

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
