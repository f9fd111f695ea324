//! Where a pack's definitions and names are written, for an editor.

use indexmap::IndexSet;

use crate::engine::base::Source;
use crate::engine::base::name::fold;
use crate::engine::language::schema::Word;
use crate::engine::language::words;
use crate::engine::model::Symbol;
use crate::engine::syntax::Name;
use crate::formats::Span;

#[derive(Debug, Default)]
pub(crate) struct Places {
    /// One for each of the pack's definitions.
    pub definitions: Vec<(Source, Span)>,
    /// The names that have been resolved.
    pub uses: Vec<(Source, Span, Symbol)>,
    /// Those that stood for one of `Numbers`.
    pub numbers: Vec<(Source, Span)>,
    /// The folded names of the `Numbers` that the body of an alias has read.
    pub numbers_in_aliases: IndexSet<String>,
}

impl Places {
    /// Notes names at stretches of a string.
    pub fn mentions(&mut self, source: &Source, text: &Word, mentions: &[(Span, Symbol)]) {
        for &(at, symbol) in mentions {
            // A name from an alias's body has the place of the whole statement that used the alias.
            let Some(written) = text.get(at.range()).filter(|written| !written.starts_with('[')) else { continue };
            let counting = words::counting(written).filter(|_| symbol.counter().is_some());
            let at = Span::new(at.start() + counting.map_or(0, |(prefix, ..)| prefix.len()), at.end());
            self.uses.push((source.clone(), source.within(text.span, at), symbol));
        }
    }

    pub fn numbers(&mut self, source: &Source, text: &Word, names: &[Name]) {
        for name in names {
            if text.get(name.span.range()).is_some_and(|written| !written.starts_with('[')) {
                self.numbers.push((source.clone(), source.within(text.span, name.span)));
            } else {
                self.numbers_in_aliases.insert(fold(&name.text).into_owned());
            }
        }
    }

    /// Notes a name that is a whole value.
    pub fn word(&mut self, source: &Source, word: &Word, symbol: Symbol) {
        self.uses.push((source.clone(), bare(source, word, word.len()), symbol));
    }
}

/// The place of the first `length` bytes of a word. In a link they are its last name.
pub(crate) fn bare(source: &Source, word: &Word, length: usize) -> Span {
    match source.file.text.get(word.span.range()).unwrap_or_default() {
        link if link.starts_with('$') && source.format == crate::formats::Format::Bauble => {
            Span::new(word.span.start() + link.rfind(':').unwrap_or(0) + 1, word.span.end())
        }
        _ => source.within(word.span, Span::new(0, length)),
    }
}
