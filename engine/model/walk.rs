//! A parsed script seen as the tree that was written.

use std::fmt;
use std::ops::Range;

use super::{Act, ParsedTokenSet, Written};
use crate::engine::language::{Param, Spec};
use crate::engine::syntax;

/// A part of a [`ParsedTokenSet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Item<'a> {
    /// `[COMMAND: arguments]`.
    Statement(Statement<'a>),
    /// `<…>`.
    Scope(Scope<'a>),
}

/// A scope of a [`ParsedTokenSet`].
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    parsed: &'a ParsedTokenSet,
    nodes: Range<usize>,
}

/// A statement of a [`ParsedTokenSet`]. It prints as token text.
#[derive(Clone, Copy, Debug)]
pub struct Statement<'a> {
    parsed: &'a ParsedTokenSet,
    index: usize,
}

/// An argument of a [`Statement`]. It prints as token text.
#[derive(Clone, Debug)]
pub struct Argument<'a> {
    param: &'a Param,
    text: String,
}

pub(super) fn items(parsed: &ParsedTokenSet, mut nodes: Range<usize>) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    while let Some(at) = nodes.next() {
        let node = &parsed.script().nodes[at];
        match node.act {
            Act::Open { written: true, .. } => {
                items.push(Item::Scope(Scope { parsed, nodes: at + 1..node.end as usize }));
                nodes.start = node.end as usize;
            }
            Act::Open { .. } | Act::Close | Act::Again(_) | Act::Return => {}
            Act::Call(_)
            | Act::SetTarget(_)
            | Act::Let(..)
            | Act::As(_)
            | Act::Name(..)
            | Act::Until(_)
            | Act::ForTheRun
            | Act::Prompt(_)
            | Act::While(_)
            | Act::ChooseSome(..)
            | Act::Modify(_)
            | Act::Cancel
            | Act::Require(_)
            | Act::Spend(..)
            | Act::May { .. }
            | Act::Else
            | Act::ChooseOne
            | Act::Reset
            | Act::Finish
            | Act::Repeat(_)
            | Act::ForEach(_)
            | Act::By(_)
            | Act::Delay { .. }
            | Act::Grant => items.push(Item::Statement(Statement::new(parsed, node.statement as usize))),
        }
    }
    items
}

impl<'a> Scope<'a> {
    /// The statements and scopes directly in it.
    pub fn items(&self) -> Vec<Item<'a>> {
        items(self.parsed, self.nodes.clone())
    }
}

impl<'a> Statement<'a> {
    pub(crate) fn new(parsed: &'a ParsedTokenSet, index: usize) -> Self {
        Self { parsed, index }
    }

    fn written(&self) -> &'a Written {
        &self.parsed.script().statements[self.index]
    }

    fn text(&self) -> &'a str {
        &self.parsed.script().text[self.written().text.range()]
    }

    /// Its place among all the statements of the script, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The command's name as written, in capitals.
    pub fn name(&self) -> &'a str {
        self.text()[1..].split([':', ']']).next().unwrap_or_default()
    }

    /// The command that it is paired with.
    pub fn command(&self) -> &'a Spec {
        &self.parsed.content().pack.registry.commands[self.written().command].spec
    }

    /// Its arguments, in the order written.
    pub fn arguments(&self) -> Vec<Argument<'a>> {
        let read = syntax::read_script(self.text(), &mut Vec::new());
        let [syntax::Item::Statement(statement)] = &read[..] else { return Vec::new() };
        let params = self.written().roles.iter().map(|&role| &self.command().params()[usize::from(role)]);
        params.zip(&statement.arguments).map(|(param, term)| Argument { param, text: term.to_string() }).collect()
    }
}

impl<'a> Argument<'a> {
    /// The parameter that it was given for, which tells its type.
    pub fn param(&self) -> &'a Param {
        self.param
    }
}

impl fmt::Display for Statement<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl fmt::Display for Argument<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
