//! Diagnostics as data.

use cardscript::{Location, Severity};
use serde::Serialize;

/// A mistake, a warning or a note. What concerns no text has no place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the pack from loading.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub hint: Option<String>,
    /// The file's path.
    pub file: Option<String>,
    /// The tab of a workbook.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
    /// The cell of a sheet, such as `D7`. Lines and columns then count in that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    /// Where it starts, from 1.
    pub line: Option<usize>,
    /// In characters, from 1.
    pub column: Option<usize>,
    /// Where it ends.
    pub end_line: Option<usize>,
    /// Just after its last character.
    pub end_column: Option<usize>,
    /// What mends it, in place of the text between those.
    pub suggestion: Option<String>,
    /// The name of the mod that it is in, or else that has caused it.
    #[serde(default, rename = "mod", skip_serializing_if = "Option::is_none")]
    pub mod_name: Option<String>,
}

impl Diagnostic {
    /// One for each.
    pub fn list(diagnostics: &[cardscript::Diagnostic]) -> Vec<Self> {
        diagnostics.iter().map(Self::from).collect()
    }
}

impl From<&cardscript::Diagnostic> for Diagnostic {
    fn from(diagnostic: &cardscript::Diagnostic) -> Self {
        let location = diagnostic.location();
        let (line, column) = location.map(|at| (at.line(), at.column())).unzip();

        let (end_line, end_column) = location.zip(line.zip(column)).map(|(at, start)| after(start, at.text())).unzip();
        Self {
            severity: diagnostic.severity(),
            message: diagnostic.message().to_owned(),
            hint: diagnostic.hint().map(str::to_owned),
            file: location.map(Location::file).map(str::to_owned),
            tab: location.and_then(Location::tab).map(Into::into),
            cell: location.and_then(Location::cell),
            line,
            column,
            end_line,
            end_column,
            suggestion: diagnostic.suggestion().map(str::to_owned),
            mod_name: diagnostic.mod_name().map(str::to_owned),
        }
    }
}

/// The line and the column after a text that starts at those.
pub(super) fn after(start: (usize, usize), text: &str) -> (usize, usize) {
    text.chars().fold(start, |(line, column), letter| if letter == '\n' { (line + 1, 1) } else { (line, column + 1) })
}
