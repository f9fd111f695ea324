//! A pack's files to its definitions, with includes followed.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexSet;

use super::Files;
use super::bauble::Module;
use super::layer::Layer;
use super::mods::Mod;
use super::report::Report;
use super::strays::{Stray, is_foreign};
use crate::engine::base::Source;
use crate::engine::base::name::quoted;
use crate::engine::base::{Diagnostic, Problem, Severity, SourceFile, limits};
use crate::engine::compile::sheet::{SAVE_AS_XLSX, Sheet, is_sheet};
use crate::engine::language::schema::{Definition, Word};
use crate::engine::phrase::{Translation, is_translation};
use crate::formats::{self, FILE_LIMIT, Format, SheetFormat, Span, Value};

const NO_FILE: &str = "it holds no resource file, such as `cards.hex`";

const READ_TWICE: &str = "it has been read already: give a mod once, and keep it outside the pack's folder";

/// A definition, and where it was read.
pub(super) struct Read {
    pub definition: Definition,
    /// A faulty part was left out, so what it lacks is no mistake of its own.
    pub damaged: bool,
    /// The place of its whole message.
    pub span: Span,
    /// Its file's place among those seen.
    pub file: usize,
    batch: usize,
    /// Only a patch names it.
    pub is_implied: bool,
    /// Those that are still to be laid over it, and what it weighs with them.
    pub patches: Vec<Layer>,
    pub weight: Option<usize>,
}

impl Read {
    /// The target of this patch, which is written nowhere else.
    pub fn implying(&self, definition: Definition) -> Self {
        Self { definition, is_implied: true, patches: Vec::new(), weight: None, ..*self }
    }
}

/// What the pack and its mods have brought so far.
#[derive(Default)]
struct Haul {
    definitions: Vec<Read>,
    translations: Vec<Translation>,
    bytes: usize,
    on_disk: HashSet<PathBuf>,
}

/// The pack's definitions and translations, and then those of each mod.
pub(super) fn read<F: Files + ?Sized>(files: &F, mods: &[Mod], report: &mut Report) -> (Vec<Read>, Vec<Translation>) {
    let mut haul = Haul::default();
    read_one(files, report, &mut haul);
    for it in mods {
        report.sources.mods.push(it.name.clone());
        report.reading = Some(it.name.as_str().into());
        match it.open() {
            Ok(files) => read_one(&*files, report, &mut haul),
            Err((path, error)) => {
                report.incomplete = true;
                report.push(Diagnostic::nowhere(unreadable(&path, &error)));
            }
        }
    }
    report.reading = None;
    (haul.definitions, haul.translations)
}

fn read_one<F: Files + ?Sized>(files: &F, report: &mut Report, haul: &mut Haul) {
    // A mod may be just a translation.
    let is_enough = |path: &String| report.reading.is_some() || !is_translation(path);
    let roots = files
        .roots()
        .and_then(|roots| if roots.iter().any(is_enough) { Ok(roots) } else { Err(io::Error::other(NO_FILE)) });
    let (seen, definitions, batch, modules, foreign) = Default::default();
    let mut reader = PackReader { files, report, haul, seen, definitions, batch, modules, foreign };
    match roots {
        Err(error) => reader.report.push(Diagnostic::nowhere(unreadable(&reader.label(""), &error))),
        Ok(roots) => {
            reader.foreign = (roots.iter().filter(|path| !is_translation(path)).count() > 1).then(Vec::new);
            for path in roots {
                if let Err(error) = reader.file(&path, 0) {
                    // A folder may hold other programs' Fluent files, and English stands in for a translation.
                    let severity = if is_translation(&path) { Severity::Warning } else { Severity::Error };
                    let message = unreadable(&reader.label(&path), &error);
                    reader.report.incomplete |= severity == Severity::Error;
                    reader.report.push(Diagnostic { severity, ..Diagnostic::nowhere(message) });
                }
            }
        }
    }
    reader.note_strays();
    reader.resolve_modules();
    reader.definitions.sort_by_key(|read| read.batch);
    reader.haul.definitions.append(&mut reader.definitions);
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
    haul: &'a mut Haul,
    pub seen: IndexSet<String>,
    pub definitions: Vec<Read>,
    /// Counts the starts and ends of files, so that Bauble's definitions, which are read last, find their place.
    pub batch: usize,
    pub modules: Vec<Module>,
    /// The files of other programs that were passed over. `None` if the pack is one file, which must be its own.
    foreign: Option<Vec<String>>,
}

impl<F: Files + ?Sized> PackReader<'_, F> {
    /// What diagnostics call a file. One of a mod in memory would look like the pack's.
    pub fn label(&self, path: &str) -> String {
        match (self.files.label(path), &self.report.reading) {
            (label, Some(name)) if label == path && self.files.on_disk(path).is_none() => format!("{name}/{path}"),
            (label, _) => label,
        }
    }

    fn file(&mut self, path: &str, depth: usize) -> io::Result<()> {
        let path = self.files.locate(path)?;
        if !self.seen.insert(path.clone()) || self.report.is_full() || self.haul.bytes > limits::PACK_BYTES {
            return Ok(());
        }
        if self.files.on_disk(&path).is_some_and(|real| !self.haul.on_disk.insert(real)) {
            return if depth > 0 { Ok(()) } else { Err(io::Error::other(READ_TWICE)) };
        }
        let bytes = self.files.read(&path)?;
        if is_translation(&path) {
            return self.translation(&path, &bytes);
        }
        self.count(bytes.len())?;
        if bytes.len() > FILE_LIMIT {
            return Err(io::Error::other(format!("a file has at most {} MiB", FILE_LIMIT >> 20)));
        } else if depth > limits::DEPTH {
            return Err(io::Error::other(format!("includes nest at most {} deep", limits::DEPTH)));
        } else if is_sheet(&path) {
            return self.sheet(&path, &bytes, depth);
        }
        let format = Format::of_path(Path::new(&path)).unwrap_or(Format::Hex);
        let text = format.source(&bytes).map_err(|error| io::Error::other(error.to_string()))?;
        drop(bytes);
        if let Some(foreign) = self.foreign.as_mut().filter(|_| depth == 0 && is_foreign(format, &text)) {
            // It is forgotten, so that an include of it still reads it.
            foreign.extend(self.seen.pop());
            self.files.on_disk(&path).map(|real| self.haul.on_disk.remove(&real));
            return Ok(());
        }
        let source = self.report.sources.add(SourceFile::new(self.label(&path), text), format);
        self.batch += 1;
        match format {
            Format::Bauble => self.put_off(source, path, depth),
            _ => self.messages(&source, formats::messages(format, &source.file.text), &path, depth),
        }
        self.batch += 1;
        Ok(())
    }

    fn count(&mut self, bytes: usize) -> io::Result<()> {
        self.haul.bytes += bytes;
        match self.haul.bytes {
            ..=limits::PACK_BYTES => Ok(()),
            _ => Err(io::Error::other(format!("a pack has at most {} MiB", limits::PACK_BYTES >> 20))),
        }
    }

    fn sheet(&mut self, path: &str, bytes: &[u8], depth: usize) -> io::Result<()> {
        let unread = || io::Error::other(format!("this kind of spreadsheet is not read ({SAVE_AS_XLSX})"));
        let (format, mut unpacked) = (SheetFormat::of_path(Path::new(path)).ok_or_else(unread)?, 0);
        let sheet = Sheet::read(format, bytes, &mut unpacked);
        let text = sheet.as_ref().map_or(0, |sheet| sheet.transcript.text.len());
        self.count(unpacked.max(text).saturating_sub(bytes.len()))?;
        let Sheet { transcript, rows, problems, doubtful, is_incomplete, .. } = sheet.map_err(io::Error::other)?;
        let file = SourceFile { name: self.label(path), text: transcript.text, places: transcript.places };
        let source = self.report.sources.add(file, Format::Hex);
        self.report.incomplete |= is_incomplete;
        doubtful.into_iter().for_each(|span| self.report.doubt(&source.file.text[span.range()]));
        problems.into_iter().for_each(|problem| self.report.add_in(&source, problem));
        self.batch += 1;
        for row in rows {
            if self.report.is_full() {
                break;
            }
            let known = self.definitions.len();
            match self.define(&source, row.message, path) {
                Some(include) => _ = self.follow(path, &include, depth),
                None => self.definitions[known..].iter_mut().for_each(|read| read.damaged |= row.is_damaged),
            }
        }
        self.batch += 1;
        Ok(())
    }

    fn translation(&mut self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let all = self.haul.translations.iter().map(|it| it.file.text.len()).sum::<usize>() + bytes.len();
        if bytes.len() > FILE_LIMIT || all > limits::PACK_BYTES || self.haul.translations.len() == limits::TRANSLATIONS
        {
            let (files, one, all) = (limits::TRANSLATIONS, FILE_LIMIT >> 20, limits::PACK_BYTES >> 20);
            let limit = format!("a pack has at most {files} translations, of {one} MiB each and {all} MiB in all");
            return Err(io::Error::other(limit));
        }
        let text = Format::Hex.source(bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let (file, mut problems) = (Arc::new(SourceFile::new(self.label(path), text)), Vec::new());
        let read = Translation::read(path, &file, self.report.sources.latest_mod(), &mut problems);
        self.haul.translations.extend(read);
        problems.into_iter().for_each(|problem| self.report.push(problem.in_file(&file)));
        Ok(())
    }

    fn note_strays(&mut self) {
        let foreign = self.foreign.take().unwrap_or_default();
        if self.seen.iter().all(|path| is_translation(path)) && !foreign.is_empty() {
            self.report.push(Diagnostic::nowhere(unreadable(&self.label(""), &io::Error::other(NO_FILE))));
        }
        let (mut strays, mut spent): (Vec<_>, _) =
            (foreign.into_iter().map(|path| (Stray::Foreign, path)).collect(), 0);
        for path in self.files.sheets().into_iter().filter(|path| !self.seen.contains(path)) {
            strays.extend(Stray::of_sheet(self.files, &path, &mut spent).map(|stray| (stray, path)));
        }
        for stray in Stray::ALL {
            let unread = strays.iter().filter(|(its, path)| *its == stray && !self.seen.contains(path));
            let labels: Vec<_> = unread.map(|(_, path)| self.label(path)).collect();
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
                    if let Some(include) = self.define(source, message, path) {
                        self.follow(path, &include, depth);
                    }
                }
            }
        }
        if broken {
            self.report.doubt(text.get(read_to..).unwrap_or_default());
        }
    }

    /// Keeps the definition of a message whose spans are of its own file, or hands it back if it is an include.
    pub fn define(&mut self, source: &Source, mut message: Value, path: &str) -> Option<Definition> {
        message.shift(source.start);
        let faults = self.report.faults;
        let definition = self.report.admit(&message).then(|| self.report.definition(&message))??;
        if matches!(definition, Definition::IncludeResource(_) | Definition::IncludeIfResourceExists(_)) {
            return Some(definition);
        }
        let (file, span, batch) = (self.seen.get_index_of(path)?, message.span(), self.batch);
        let (damaged, (is_implied, patches, weight)) = (self.report.faults > faults, Default::default());
        self.definitions.push(Read { definition, damaged, span, file, batch, is_implied, patches, weight });
        None
    }

    /// Reads the file that a definition includes, and says whether it is an include.
    pub fn follow(&mut self, from: &str, definition: &Definition, depth: usize) -> bool {
        match definition {
            Definition::IncludeResource(include) => self.include(from, include, true, depth),
            Definition::IncludeIfResourceExists(include) => self.include(from, include, false, depth),
            _ => return false,
        }
        true
    }

    fn include(&mut self, from: &str, include: &Word, required: bool, depth: usize) {
        let written = self.report.sources.text(include.span);
        let problem = if written.replace("\\\\", "/").contains('\\') && !written.contains("\\/") {
            Problem::new(include.span, "a single `\\` starts an escape, so it cannot separate folders")
                .hint("write `/`")
        } else {
            match joined(from, include).map(|path| self.file(&path, depth + 1)) {
                Some(Ok(())) => return,
                Some(Err(error)) if error.kind() == ErrorKind::NotFound && !required => return,
                Some(Err(error)) => Problem::new(include.span, unreadable(quoted(include).trim_matches('`'), &error)),
                None => {
                    let owner = if self.report.reading.is_some() { "mod" } else { "pack" };
                    Problem::new(include.span, format!("an include cannot leave the {owner}'s folder"))
                }
            }
        };
        self.report.incomplete = true;
        self.report.add(problem);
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
