//! What went wrong, and where.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::de::{Expected, Unexpected};

use super::names::{Hint, quoted, shortened, suggestion};
use super::{DEPTH_LIMIT, FILE_LIMIT, Span, VALUE_LIMIT, Value};

/// A mistake in a file, or a value that cannot be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    message: String,
    hint: Option<Hint>,
    span: Option<Span>,
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
    head: Option<(String, String)>,
    kind: ErrorKind,
    /// The identity of the value at fault, which recovery leaves out.
    culprit: Option<usize>,
}

/// The mistakes that are treated apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ErrorKind {
    #[default]
    Other,
    Warning,
    MissingProperty(&'static str),
    DuplicateProperty,
    TooFewValues,
    DanglingLink,
    /// Only the result of a mistake that has been reported.
    FollowUp,
}

impl Error {
    /// What is wrong, in the words of whoever wrote the file.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// How to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_ref().map(|hint| &*hint.text)
    }

    /// The hint with its suggestion.
    pub(crate) fn full_hint(&self) -> Option<Hint> {
        self.0.hint.clone()
    }

    /// Whether it is a Bauble `$link` that names no binding.
    pub(crate) fn is_dangling_link(&self) -> bool {
        self.0.kind == ErrorKind::DanglingLink
    }

    /// Where it is in the file.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// Whether the file could be read in spite of it.
    pub fn is_warning(&self) -> bool {
        self.0.kind == ErrorKind::Warning
    }

    /// The type and first word of a message that could not be read, such as `("Card", "strike")`.
    pub fn head(&self) -> Option<(&str, &str)> {
        self.0.head.as_ref().map(|(kind, word)| (kind.as_str(), word.as_str()))
    }

    /// Makes the error print with its line and column in `source`, the text that it was found in.
    #[must_use]
    pub fn in_source(mut self, source: &str) -> Self {
        self.0.line_and_column = self.0.span.and_then(|span| source.get(..span.start())).map(|before| {
            let line = before.rsplit('\n').next().unwrap_or_default();
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        });
        self
    }

    /// Makes the error print with the name of its file.
    #[must_use]
    pub fn in_file(mut self, path: impl AsRef<Path>) -> Self {
        self.0.file = Some(path.as_ref().into());
        self
    }

    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), ..Details::default() }))
    }

    pub(super) fn too_deep() -> Self {
        Self::new(format!("values are nested more than {DEPTH_LIMIT} deep"))
    }

    pub(super) fn too_many_values() -> Self {
        Self::new(format!("there are more than {VALUE_LIMIT} values in one piece of data"))
    }

    pub(super) fn too_large() -> Self {
        Self::new(format!("the data is larger than the limit of {} MiB", FILE_LIMIT >> 20))
    }

    pub(super) fn follow_up() -> Self {
        Self::new("this value has a mistake").of_kind(ErrorKind::FollowUp)
    }

    pub(super) fn with_hint(mut self, hint: impl Into<Hint>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub(super) fn with_head(mut self, head: Option<(String, String)>) -> Self {
        self.0.head = head;
        self
    }

    pub(super) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    /// Gives the error a place, unless it has a more exact one.
    pub(super) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub(super) fn moved(mut self, to: impl FnOnce(Span) -> Span) -> Self {
        self.0.span = self.0.span.map(to);
        self
    }

    /// Lays the error on `value`, unless it lies on a value inside it.
    pub(super) fn blame(mut self, value: &Value) -> Self {
        self.0.culprit.get_or_insert(value.identity());
        self.at(value.span())
    }

    pub(super) fn culprit(&self) -> Option<usize> {
        self.0.culprit
    }

    pub(super) fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let file = self.0.file.as_ref().map(|file| shortened(&file.to_string_lossy(), usize::MAX));
        match (file, self.0.line_and_column) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        let message = message.to_string();
        // Serde reports a failed untagged enum only as this text, which names a Rust type.
        if message.starts_with("data did not match any variant") {
            return Self::new("this value has none of the forms that are allowed here");
        }
        Self::new(shortened(&message, 400))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(flag) => format!("`{flag}`"),
            Unexpected::Unsigned(number) => format!("`{number}`"),
            Unexpected::Signed(number) => format!("`{number}`"),
            Unexpected::Float(number) => format!("`{number:?}`"),
            Unexpected::Str(text) => quoted(text),
            Unexpected::Unit => "nothing".into(),
            Unexpected::Seq => "a list".into(),
            Unexpected::Map => "a map".into(),
            other => shortened(&other.to_string(), 60),
        };
        Self::new(format!("expected {expected}, found {found}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(count: usize, expected: &dyn Expected) -> Self {
        Self::new(format!("expected {expected}, found {count} values")).of_kind(ErrorKind::TooFewValues)
    }

    fn unknown_variant(name: &str, choices: &'static [&'static str]) -> Self {
        Self::new(format!("{} is not known here", quoted(name))).with_hint(suggestion(name, choices))
    }

    fn unknown_field(name: &str, choices: &'static [&'static str]) -> Self {
        Self::new(format!("{} is not a property here", quoted(name))).with_hint(suggestion(name, choices))
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("the property `{name}` is missing")).of_kind(ErrorKind::MissingProperty(name))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is given twice"))
            .with_hint("keep one of the two")
            .of_kind(ErrorKind::DuplicateProperty)
    }
}
