//! Mistakes in scripts and packs, as data and as text for a terminal.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::engine::base::name::{printable, quoted};
use crate::formats::names::Hint;
use crate::formats::sheet::{Place, Places};
use crate::formats::{self, Span};

/// One mistake, warning or note, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) hint: Option<Hint>,
    pub(crate) location: Option<Location>,
    pub(crate) of_mod: Option<Box<str>>,
}

/// Whether a [`Diagnostic`] stops a pack from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The pack or script cannot be used.
    Error,
    /// It is legal, but surely not what was meant.
    Warning,
    /// Nothing need be wrong, but a file was passed over.
    Note,
}

/// A stretch of a file or of a script.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
    file: Arc<SourceFile>,
    span: Span,
}

/// A text that diagnostics point into.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SourceFile {
    pub name: String,
    pub text: String,
    /// A sheet's text is that of its cells, and these say which.
    pub places: Places,
}

impl SourceFile {
    pub fn new(name: String, text: String) -> Self {
        Self { name, text, places: Places::default() }
    }
}

/// Every mistake of a pack or a script, in the order of the source.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics(pub(crate) Vec<Diagnostic>);

/// What is wrong, and where in one script. Its caller knows where that script stands.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<Hint>,
    /// The name, if the problem is that nothing has it.
    pub missing: Option<String>,
}

impl Problem {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span, message: message.into(), hint: None, missing: None }
    }

    pub fn missing(span: Span, noun: &str, name: &str) -> Self {
        Self { missing: Some(name.to_owned()), ..Self::new(span, format!("there is no {noun} {}", quoted(name))) }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(span, message) }
    }

    pub fn hint(self, hint: impl Into<Hint>) -> Self {
        self.maybe_hint(Some(hint))
    }

    pub fn maybe_hint(self, hint: Option<impl Into<Hint>>) -> Self {
        Self { hint: hint.map(Into::into).or(self.hint), ..self }
    }

    pub fn in_file(self, file: &Arc<SourceFile>) -> Diagnostic {
        let location = Some(Location::new(file, file.places.aim(self.span, self.missing.is_some())));
        Diagnostic { severity: self.severity, message: self.message, hint: self.hint, location, of_mod: None }
    }
}

impl From<&formats::Error> for Problem {
    fn from(error: &formats::Error) -> Self {
        let new = if error.is_warning() { Self::warning } else { Self::new };
        new(error.span().unwrap_or_default(), error.message()).maybe_hint(error.full_hint())
    }
}

impl Diagnostic {
    /// Whether another load's is the same mistake.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.message == other.message && self.location().zip(other.location()).is_none_or(|(at, other)| at.is_at(other))
    }

    pub(crate) fn nowhere(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), hint: None, location: None, of_mod: None }
    }

    /// An error, a warning or a note.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it, such as the nearest name.
    pub fn hint(&self) -> Option<&str> {
        self.hint.as_ref().map(|hint| &*hint.text)
    }

    /// The name that its hint offers in place of the text at its location.
    pub fn suggestion(&self) -> Option<&str> {
        self.hint.as_ref()?.suggestion.as_deref()
    }

    /// Where it is, unless it concerns no text, as a missing pack does not.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The name of the mod that it is in, or else that has caused it.
    pub fn mod_name(&self) -> Option<&str> {
        self.of_mod.as_deref()
    }

    /// The message with its source underlined, in a terminal's colours. `Display` gives it plain.
    pub fn coloured(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some(location) = &self.location {
            let (excerpt, marked) = location.excerpt();
            let (file, line, column) = (printable(location.file()), location.line(), location.column());
            let snippet = Snippet::source(excerpt).line_start(line).annotation(AnnotationKind::Primary.span(marked));
            // The renderer counts a snippet's column in the excerpt, which is wrong if the line was cut.
            group = if location.place().is_some() {
                group.element(snippet.path(location.to_string()))
            } else if column > QUOTED + 1 {
                group.element(Origin::path(file).line(line).char_column(column)).element(snippet)
            } else {
                group.element(snippet.path(file))
            };
        }
        if let Some(name) = self.mod_name() {
            group = group.element(Level::NOTE.message(format!("this comes from the mod {}", quoted(name))));
        }
        if let Some(hint) = self.hint() {
            group = group.element(Level::HELP.message(printable(hint)));
        }
        let mut text = renderer.render(&[group]);
        // The renderer puts a line and a column after the path, where they would read as a range of cells.
        let cell = self.location().filter(|at| at.place().is_some()).map(|at| format!("{at}:"));
        if let Some(end) = cell.and_then(|cell| Some(text.find(&cell)? + cell.len())) {
            let length = text[end..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b':').count();
            text.replace_range(end - 1..end + length, "");
        }
        text
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&Renderer::plain()))
    }
}

/// The characters quoted on each side of a mistake's start.
const QUOTED: usize = 100;

impl Location {
    pub(crate) fn new(file: &Arc<SourceFile>, span: Span) -> Self {
        let within = |offset| file.text.floor_char_boundary(offset);
        Self { file: file.clone(), span: Span::new(within(span.start()), within(span.end().max(span.start()))) }
    }

    /// Unlike `==`, it does not compare the files' texts.
    pub(crate) fn is_at(&self, other: &Self) -> bool {
        self.span == other.span && self.file() == other.file()
    }

    /// The file's path, as the pack was given.
    pub fn file(&self) -> &str {
        &self.file.name
    }

    /// In a workbook, the name of the tab.
    pub fn tab(&self) -> Option<&str> {
        self.file.places.tab(self.place()?)
    }

    /// In a sheet, the cell, such as `D7`. Lines and columns then count in that cell.
    pub fn cell(&self) -> Option<String> {
        self.place().map(Place::name)
    }

    fn place(&self) -> Option<&Place> {
        self.file.places.at(self.span)
    }

    /// Where lines and columns count from. A cell's key is shown before its text.
    fn origin(&self) -> usize {
        let start = |cell: &Place| if self.span.start() < cell.text.start() { cell.whole } else { cell.text }.start();
        self.place().map_or(0, start)
    }

    /// The bytes of the file's text, once it is UTF-8 without a byte-order mark. For a sheet or bits, that is a text
    /// which stands for the file.
    pub fn range(&self) -> Range<usize> {
        self.span.range()
    }

    /// The text at this place.
    pub fn text(&self) -> &str {
        &self.file.text[self.range()]
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        1 + memchr::memchr_iter(b'\n', &self.file.text.as_bytes()[self.origin()..self.span.start()]).count()
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        1 + self.before().chars().count()
    }

    fn before(&self) -> &str {
        self.file.text[self.origin()..self.span.start()].rsplit('\n').next().unwrap_or_default()
    }

    /// The line, cut to a readable length, and the part of it to underline.
    fn excerpt(&self) -> (String, Range<usize>) {
        let before = self.before();
        let before = &before[before.char_indices().nth_back(QUOTED - 1).map_or(0, |(at, _)| at)..];
        let after = self.file.text[self.span.start()..].chars().take_while(|c| !matches!(c, '\n' | '\r'));
        let marked = self.text().chars().count();
        // One character for one, so that columns keep their meaning.
        let tame =
            |c: char| if c == '\t' || printable(c.encode_utf8(&mut [0; 4])).len() == c.len_utf8() { c } else { '�' };
        let mut line: String = before.chars().map(tame).collect();
        let mut underlined = line.len()..line.len();
        for (index, c) in after.take(2 * QUOTED).enumerate() {
            line.push(tame(c));
            if index < marked {
                underlined.end = line.len();
            }
        }
        (line, underlined)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = printable(self.file());
        match (self.tab(), self.cell()) {
            (Some(tab), Some(cell)) => write!(f, "{file}, tab {}, cell {cell}", quoted(tab)),
            (None, Some(cell)) => write!(f, "{file}, cell {cell}"),
            (_, None) => write!(f, "{file}:{}:{}", self.line(), self.column()),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];
    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(only: Diagnostic) -> Self {
        Self(vec![only])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// Like `Display`, so that `unwrap` and a `main` that returns this show the source underlined.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}

impl Diagnostics {
    /// Sorts by file and place, and cuts the list at the limit.
    pub(crate) fn in_order(mut all: Vec<Diagnostic>) -> Self {
        let place = |it: &Diagnostic| it.location.as_ref().map(|at| (at.file.name.clone(), at.span.start()));
        all.sort_by_cached_key(place);
        let mut room = [crate::engine::base::limits::DIAGNOSTICS; 2];
        let mut cut = None;
        all.retain(|it| {
            let room = &mut room[usize::from(it.severity == Severity::Error)];
            let fits = *room > 0;
            *room -= usize::from(fits);
            if !fits && cut != Some(Severity::Error) {
                cut = Some(it.severity);
            }
            fits
        });
        all.extend(cut.map(|severity| Diagnostic {
            severity,
            ..Diagnostic::nowhere("there are more mistakes than can be shown")
        }));
        Self(all)
    }
}

impl std::error::Error for Diagnostic {}
