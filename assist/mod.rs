//! What an editor offers at a place in a file. `lsp` and the protocol put it into their own messages.
//!
//! Places are bytes of the text as the library reads it.

mod colour;
mod complete;
pub mod help;
pub mod scan;
pub mod slot;
mod tidy;

use std::ops::Range;

use cardscript::editor::{Index, Mention, NameKind};
use cardscript::{Diagnostic, Registry};

pub use self::colour::Colour;
pub use self::complete::{Completion, CompletionKind};
use self::scan::is_letter;

/// One file of a pack.
#[derive(Clone, Copy)]
pub(crate) struct Document<'a> {
    pub registry: &'a Registry,
    pub index: &'a Index,
    /// As locations give it.
    pub name: &'a str,
    pub text: &'a str,
    pub is_bauble: bool,
}

impl<'a> Document<'a> {
    /// The names in this file.
    pub fn mentions(self) -> impl Iterator<Item = &'a Mention> {
        self.index.mentions().iter().filter(move |mention| mention.location().file() == self.name)
    }

    pub fn mention_at(self, at: usize) -> Option<&'a Mention> {
        self.mentions().find(|it| (it.location().range().start..=it.location().range().end).contains(&at))
    }
}

/// Every mention of the same thing.
pub(crate) fn like<'a>(index: &'a Index, one: &'a Mention) -> impl Iterator<Item = &'a Mention> {
    index.mentions().iter().filter(|it| (it.kind(), it.id()) == (one.kind(), one.id()))
}

pub(crate) fn noun(kind: NameKind) -> String {
    format!("{kind:?}").to_lowercase()
}

/// The word that a mistake's suggestion replaces, and that suggestion.
pub(crate) fn fix(mistake: &Diagnostic) -> Option<(Range<usize>, &str)> {
    let (at, name) = (mistake.location()?, mistake.suggestion()?);
    // The place may be more than the name: a statement that uses a faulty alias, or a string with its quotes.
    let word = if name.starts_with('$') { at.text() } else { at.text().trim_matches(['"', '\'', '$']) };
    let start = at.range().start + at.text().find(word)?;
    (name.starts_with('$') || word.chars().all(is_letter)).then_some((start..start + word.len(), name))
}
