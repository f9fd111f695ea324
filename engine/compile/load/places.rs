//! Where a pack's definitions and names are written, for an editor.

use indexmap::IndexSet;

use super::layer::Layer;
use super::read::Read;
use crate::engine::base::Sources;
use crate::engine::base::name::fold;
use crate::engine::language::schema::{Definition, Word};
use crate::engine::language::words;
use crate::engine::model::Symbol;
use crate::engine::syntax::Name;
use crate::formats::Span;

#[derive(Debug, Default)]
pub(crate) struct Places {
    /// The pack's definitions before any is patched, each with its whole message.
    pub definitions: Vec<(Definition, Span)>,
    /// The parts of its patches, likewise.
    pub patches: Vec<(Definition, Span)>,
    /// The messages of patches and of their targets. What a patch has replaced in them is not checked.
    pub patched: IndexSet<Span>,
    /// The names that have been resolved.
    pub uses: Vec<(Span, Symbol)>,
    /// Those that stood for one of `Numbers`.
    pub numbers: Vec<Span>,
    /// The folded names of the `Numbers` that the body of an alias has read.
    pub numbers_in_aliases: IndexSet<String>,
}

impl Places {
    /// Notes names at stretches of a string.
    pub fn mentions(&mut self, sources: &Sources, text: &Word, mentions: &[(Span, Symbol)]) {
        for &(at, symbol) in mentions {
            // A name from an alias's body has the place of the whole statement that used the alias.
            let Some(written) = text.get(at.range()).filter(|written| !written.starts_with('[')) else { continue };
            let counting = words::counting(written).filter(|_| symbol.counter().is_some());
            let at = Span::new(at.start() + counting.map_or(0, |(prefix, ..)| prefix.len()), at.end());
            self.uses.push((sources.within(text.span, at), symbol));
        }
    }

    pub fn numbers(&mut self, sources: &Sources, text: &Word, names: &[Name]) {
        for name in names {
            if text.get(name.span.range()).is_some_and(|written| !written.starts_with('[')) {
                self.numbers.push(sources.within(text.span, name.span));
            } else {
                self.numbers_in_aliases.insert(fold(&name.text).into_owned());
            }
        }
    }

    pub(super) fn note_patch(&mut self, target: &Read, layers: &[Layer], patch: Span) {
        self.patches.extend(layers.iter().map(|layer| (layer.definition.clone(), patch)));
        self.patched.extend([target.span, patch]);
    }

    /// Notes a name that is a whole value.
    pub fn word(&mut self, sources: &Sources, word: &Word, symbol: Symbol) {
        self.uses.push((bare(sources, word, word.len()), symbol));
    }
}

/// The place of the first `length` bytes of a word. In a link they are its last name.
pub(crate) fn bare(sources: &Sources, word: &Word, length: usize) -> Span {
    match sources.text(word.span) {
        link if link.starts_with('$') && sources.at(word.span).format == crate::formats::Format::Bauble => {
            Span::new(word.span.start() + link.rfind(':').unwrap_or(0) + 1, word.span.end())
        }
        _ => sources.within(word.span, Span::new(0, length)),
    }
}
