//! A pack's files to its definitions, with includes followed.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexSet;

use super::Files;
use super::bauble::Module;
use super::report::Report;
use super::strays::{Stray, is_foreign};
use crate::engine::base::Source;
use crate::engine::base::name::quoted;
use crate::engine::base::{Diagnostic, Problem, Severity, SourceFile, limits};
use crate::engine::language::schema::{Definition, Word};
use crate::engine::phrase::{Translation, is_translation};
use crate::formats::{self, FILE_LIMIT, Format, Span, Value, hex};

const NO_FILE: &str = "it holds no resource file, such as `cards.hex`";

/// A definition, and where it was read.
pub(super) struct Read {
    pub definition: Definition,
    pub source: Source,
    /// A faulty part was left out, so what it lacks is no mistake of its own.
    pub damaged: bool,
    /// The place of its whole message.
    pub span: Span,
    /// Its file's place among those seen.
    pub file: usize,
    batch: usize,
}

impl Read {
    /// A definition that this one gives rise to.
    pub fn with(&self, definition: Definition) -> Self {
        Self { definition, source: self.source.clone(), ..*self }
    }
}

pub(super) fn read<F: Files + ?Sized>(files: &F, report: &mut Report) -> (Vec<Read>, Vec<Translation>) {
    let mut reader = PackReader {
        files,
        report,
        seen: IndexSet::new(),
        bytes: 0,
        definitions: Vec::new(),
        batch: 0,
        modules: Vec::new(),
        translations: Vec::new(),
        foreign: None,
    };
    let roots = files.roots().and_then(|roots| match roots.iter().all(|path| is_translation(path)) {
        true => Err(io::Error::other(NO_FILE)),
        false => Ok(roots),
    });
    match roots {
        Err(error) => reader.report.push(Diagnostic::nowhere(unreadable(&files.label(""), &error))),
        Ok(roots) => {
            reader.foreign = (roots.iter().filter(|path| !is_translation(path)).count() > 1).then(Vec::new);
            for path in roots {
                if let Err(error) = reader.file(&path, 0) {
                    // A folder may hold other programs' Fluent files, and English stands in for a translation.
                    let severity = if is_translation(&path) { Severity::Warning } else { Severity::Error };
                    let message = unreadable(&files.label(&path), &error);
                    reader.report.incomplete |= severity == Severity::Error;
                    reader.report.push(Diagnostic { severity, ..Diagnostic::nowhere(message) });
                }
            }
        }
    }
    reader.note_strays();
    reader.resolve_modules();
    reader.definitions.sort_by_key(|read| read.batch);
    (reader.definitions, reader.translations)
}

pub(super) fn unreadable(path: &str, error: &io::Error) -> String {
    match error.kind() {
        _ if path.is_empty() => format!("cannot read the pack: {error}"),
        ErrorKind::NotFound => format!("cannot read `{path}`: there is no such file"),
        _ => format!("cannot read `{path}`: {error}"),
    }
}

pub(super) struct PackReader<'a, F: ?Sized> {
    files: &'a F,
    pub report: &'a mut Report,
    pub seen: IndexSet<String>,
    bytes: usize,
    pub definitions: Vec<Read>,
    /// Counts the starts and ends of files, so that Bauble's definitions, which are read last, find their place.
    pub batch: usize,
    pub modules: Vec<Module>,
    translations: Vec<Translation>,
    /// The files of other programs that were passed over. `None` if the pack is one file, which must be its own.
    foreign: Option<Vec<String>>,
}

impl<F: Files + ?Sized> PackReader<'_, F> {
    fn file(&mut self, path: &str, depth: usize) -> io::Result<()> {
        let path = self.files.locate(path)?;
        if !self.seen.insert(path.clone()) || self.report.is_full() || self.bytes > limits::PACK_BYTES {
            return Ok(());
        }
        let bytes = self.files.read(&path)?;
        if is_translation(&path) {
            return self.translation(&path, &bytes);
        }
        self.bytes += bytes.len();
        if bytes.len() > FILE_LIMIT {
            return Err(io::Error::other(format!("a file has at most {} MiB", FILE_LIMIT >> 20)));
        } else if self.bytes > limits::PACK_BYTES {
            return Err(io::Error::other(format!("a pack has at most {} MiB", limits::PACK_BYTES >> 20)));
        } else if depth > limits::DEPTH {
            return Err(io::Error::other(format!("includes nest at most {} deep", limits::DEPTH)));
        }
        let format = Format::of_path(Path::new(&path)).unwrap_or(Format::Hex);
        let text = format.source(&bytes).map_err(|error| io::Error::other(error.to_string()))?;
        drop(bytes);
        if let Some(foreign) = self.foreign.as_mut().filter(|_| depth == 0 && is_foreign(format, &text)) {
            // It is forgotten, so that an include of it still reads it.
            foreign.extend(self.seen.pop());
            return Ok(());
        }
        let source = Source { file: Arc::new(SourceFile { name: self.files.label(&path), text }), format };
        self.report.sources.push(source.clone());
        self.batch += 1;
        match format {
            Format::Bauble => self.put_off(source, path, depth),
            _ => self.messages(&source, formats::messages(format, &source.file.text), &path, depth),
        }
        self.batch += 1;
        Ok(())
    }

    fn translation(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let all = self.translations.iter().map(|it| it.file.text.len()).sum::<usize>() + bytes.len();
        if bytes.len() > FILE_LIMIT || all > limits::PACK_BYTES || self.translations.len() == limits::TRANSLATIONS {
            let (files, one, all) = (limits::TRANSLATIONS, FILE_LIMIT >> 20, limits::PACK_BYTES >> 20);
            let limit = format!("a pack has at most {files} translations, of {one} MiB each and {all} MiB in all");
            return Err(io::Error::other(limit));
        }
        let text = Format::Hex.source(bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let (file, mut problems) = (Arc::new(SourceFile { name: self.files.label(path), text }), Vec::new());
        self.translations.extend(Translation::read(path, &file, &mut problems));
        problems.into_iter().for_each(|problem| self.report.push(problem.in_file(&file)));
        Ok(())
    }

    fn note_strays(&mut self) {
        let foreign = self.foreign.take().unwrap_or_default();
        if self.seen.iter().all(|path| is_translation(path)) && !foreign.is_empty() {
            self.report.push(Diagnostic::nowhere(unreadable(&self.files.label(""), &io::Error::other(NO_FILE))));
        }
        for (stray, paths) in [(Stray::Foreign, foreign), (Stray::Sheet, self.files.sheets())] {
            let unread = paths.iter().filter(|path| !self.seen.contains(*path));
            let labels: Vec<_> = unread.map(|path| self.files.label(path)).collect();
            stray.notes(&labels).for_each(|note| self.report.push(note));
        }
    }

    fn messages(
        &mut self,
        source: &Source,
        messages: impl Iterator<Item = Result<Value, formats::Error>>,
        path: &str,
        depth: usize,
    ) {
        let text = &source.file.text;
        let (mut read_to, mut broken) = (0, false);
        for message in messages {
            match message {
                _ if self.report.is_full() => return,
                Err(error) => {
                    broken |= !error.is_warning();
                    self.report.add_format_error(source, &error);
                }
                Ok(message) => {
                    if std::mem::take(&mut broken) {
                        self.report.doubt(text.get(read_to..message.span().start()).unwrap_or_default());
                    }
                    read_to = message.span().end();
                    if let Some(include) = self.define(source, &message, path) {
                        self.follow(source, path, &include, depth);
                    }
                }
            }
        }
        if broken {
            self.report.doubt(text.get(read_to..).unwrap_or_default());
        }
    }

    /// Keeps a message's definition, or hands it back if it is an include.
    pub fn define(&mut self, source: &Source, message: &Value, path: &str) -> Option<Definition> {
        if !self.report.admit(source, message) {
            return None;
        }
        let mut errors = Vec::new();
        let definition = formats::from_value_recovering(message, &mut errors);
        errors.iter().for_each(|error| self.report.add_format_error(source, error));
        match definition {
            None => self.report.doubt(&hex::to_line(message)),
            Some(Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_)) => return definition,
            Some(definition) => {
                // A property whose name is wrong may have been `Tags`.
                let properties = message.as_term().and_then(|(_, data)| data.last()?.as_map()).unwrap_or_default();
                for (key, value) in properties.iter().filter(|_| !errors.is_empty()) {
                    if errors.iter().any(|error| error.span() == Some(key.span())) {
                        self.report.doubt(&hex::to_line(value));
                    }
                }
                let (file, span, batch) = (self.seen.get_index_of(path)?, message.span(), self.batch);
                self.definitions.push(Read {
                    definition,
                    source: source.clone(),
                    damaged: !errors.is_empty(),
                    span,
                    file,
                    batch,
                });
            }
        }
        None
    }

    /// Reads the file that a definition includes, and says whether it is an include.
    pub fn follow(&mut self, source: &Source, from: &str, definition: &Definition, depth: usize) -> bool {
        match definition {
            Definition::IncludeResource(include) => self.include(source, from, include, true, depth),
            Definition::IncludeIfResourceExists(include) => self.include(source, from, include, false, depth),
            _ => return false,
        }
        true
    }

    fn include(&mut self, source: &Source, from: &str, include: &Word, required: bool, depth: usize) {
        let written = source.file.text.get(include.span.range()).unwrap_or_default();
        let problem = if written.replace("\\\\", "/").contains('\\') && !written.contains("\\/") {
            Problem::new(include.span, "a single `\\` starts an escape, so it cannot separate folders")
                .hint("write `/`")
        } else {
            match joined(from, include).map(|path| self.file(&path, depth + 1)) {
                Some(Ok(())) => return,
                Some(Err(error)) if error.kind() == ErrorKind::NotFound && !required => return,
                Some(Err(error)) => Problem::new(include.span, unreadable(quoted(include).trim_matches('`'), &error)),
                None => Problem::new(include.span, "an include cannot leave the pack's folder"),
            }
        };
        self.report.incomplete = true;
        self.report.add(source, problem);
    }
}

/// The path of a file that `from` includes, if it is inside the pack.
fn joined(from: &str, include: &str) -> Option<String> {
    if include.starts_with(['/', '\\']) || include.contains(':') {
        return None;
    }
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in include.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
