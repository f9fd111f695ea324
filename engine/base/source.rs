//! The files of a pack, and places in them.

use std::sync::Arc;

use super::{Diagnostic, Location, Problem, SourceFile};
use crate::formats::{Format, Span};

/// A file of the pack, or of a mod.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: Arc<SourceFile>,
    pub format: Format,
    /// Where it starts among the pack's [`Sources`].
    pub start: usize,
    /// The place of its mod among the mods.
    pub of_mod: Option<usize>,
}

/// Every file that has been read, as one long text. A definition's spans count in that, so that with its base or a
/// patch it can point into several files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    pub files: Vec<Source>,
    /// The names of the mods.
    pub mods: Vec<String>,
}

impl Source {
    /// A span of its own text, as one of the pack.
    pub fn in_pack(&self, span: Span) -> Span {
        Span::new(self.start + span.start(), self.start + span.end())
    }

    fn own(&self, span: Span) -> Span {
        Span::new(span.start() - self.start, span.end() - self.start)
    }
}

impl Sources {
    /// Adds a file of the latest mod, or of the pack if there is none yet.
    pub fn add(&mut self, file: SourceFile, format: Format) -> Source {
        // The gap keeps one file's end apart from the next one's start.
        let start = self.files.last().map_or(0, |last| last.start + last.file.text.len() + 1);
        let source = Source { file: Arc::new(file), format, start, of_mod: self.latest_mod() };
        self.files.push(source.clone());
        source
    }

    pub fn latest_mod(&self) -> Option<usize> {
        self.mods.len().checked_sub(1)
    }

    /// The file that a span starts in. Every span comes from one.
    pub fn at(&self, span: Span) -> &Source {
        &self.files[self.files.partition_point(|source| source.start <= span.start()) - 1]
    }

    /// The name of the mod that a span is in.
    pub fn mod_at(&self, span: Span) -> Option<&str> {
        self.at(span).of_mod.map(|at| &*self.mods[at])
    }

    pub fn location(&self, span: Span) -> Location {
        let source = self.at(span);
        Location::new(&source.file, source.own(span))
    }

    pub fn text(&self, span: Span) -> &str {
        let source = self.at(span);
        source.file.text.get(source.own(span).range()).unwrap_or_default()
    }

    /// The place of a stretch of the string at `string`.
    pub fn within(&self, string: Span, inner: Span) -> Span {
        let source = self.at(string);
        let string = source.own(string);
        let place = |offset| match source.file.places.is_verbatim(string) {
            true => string.end().min(string.start() + offset),
            false => source.format.offset_in_text(&source.file.text, string, offset),
        };
        source.in_pack(Span::new(place(inner.start()), place(inner.end())))
    }

    pub fn diagnostic(&self, problem: Problem) -> Diagnostic {
        let (source, of_mod) = (self.at(problem.span), self.mod_at(problem.span).map(Into::into));
        Diagnostic { of_mod, ..Problem { span: source.own(problem.span), ..problem }.in_file(&source.file) }
    }
}
