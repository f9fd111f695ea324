//! Places in a file, as diagnostics count them.

use std::ops::Range;

use cardscript::Location;
use serde::Serialize;

use crate::protocol::diagnostic::after;

/// A stretch of a file. Lines and columns count from 1, the columns in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Region {
    /// The file's path.
    pub file: String,
    /// The cell of a sheet, such as `D7`. Lines and columns then count in that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    /// Where it starts.
    pub line: usize,
    /// Its first character.
    pub column: usize,
    /// Where it ends.
    pub end_line: usize,
    /// Just after its last character.
    pub end_column: usize,
}

impl Region {
    pub(super) fn within(file: &str, text: &str, bytes: Range<usize>) -> Self {
        Self::new(file, after((1, 1), &text[..bytes.start]), &text[bytes])
    }

    fn new(file: &str, (line, column): (usize, usize), text: &str) -> Self {
        let (end_line, end_column) = after((line, column), text);
        Self { file: file.to_owned(), cell: None, line, column, end_line, end_column }
    }
}

impl From<&Location> for Region {
    fn from(at: &Location) -> Self {
        Self { cell: at.cell(), ..Self::new(at.file(), (at.line(), at.column()), at.text()) }
    }
}

/// The byte at that place. One past the end of its line, or of the text, means that end.
pub(super) fn offset(text: &str, line: usize, column: usize) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let line = text[start..].lines().next().unwrap_or_default();
    start + line.chars().take(column.saturating_sub(1)).map(char::len_utf8).sum::<usize>()
}
