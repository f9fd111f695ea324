//! Spreadsheets: files to tabs of cells, cells to values, and back.

#![cfg_attr(not(feature = "sheets"), allow(dead_code, unused_variables))]

#[cfg(feature = "sheets")]
mod delimited;
mod layout;
#[cfg(feature = "sheets")]
mod package;
mod places;
mod spelling;
mod value;
#[cfg(feature = "sheets")]
mod workbook;

use std::path::Path;

pub(crate) use layout::{Column, Table};
pub(crate) use places::{Place, Places, Transcript};

use super::{Error, FILE_LIMIT};

/// The most cells with something in them, in one file.
const CELL_LIMIT: usize = 2_000_000;

/// A kind of spreadsheet file. Reading and writing them needs the `sheets` feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SheetFormat {
    /// Text with commas or semicolons between its cells, `.csv`.
    Csv,
    /// Text with tabs between its cells, `.tsv`.
    Tsv,
    /// A workbook, `.xlsx`.
    Xlsx,
}

/// One grid of a file.
#[derive(Default)]
pub(crate) struct Tab {
    /// Only a workbook's has one.
    pub name: Option<String>,
    pub is_hidden: bool,
    /// Those with something in them, row by row.
    pub cells: Vec<Cell>,
    /// The cell at which a faulty quote ended the reading, and why.
    pub broken: Option<(Cell, Error)>,
}

pub(crate) struct Cell {
    /// From 0.
    pub row: u32,
    pub column: u32,
    /// As it is shown, without blanks at its ends, and with `\n` for a line break.
    pub text: Box<str>,
    /// With its blanks, if it begins with a line break, as a long script often does in Hex.
    block: Option<Box<str>>,
    origin: Origin,
}

/// What is known of a cell beside its text.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// A text file has only what the spreadsheet showed, in its user's notation. Semicolons go with decimal commas.
    Shown {
        with_semicolons: bool,
    },
    /// A workbook's text, which may be a number in any notation.
    Typed,
    /// A workbook's number or boolean.
    Stored,
    Date,
    Error,
    Uncalculated,
    /// A number with more digits than a spreadsheet keeps.
    Rounded,
    Merged,
}

impl SheetFormat {
    /// The format that a file's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        let known = [("csv", Self::Csv), ("tsv", Self::Tsv), ("xlsx", Self::Xlsx)];
        known.into_iter().find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|(_, format)| format)
    }

    /// The tabs of a file. `is_header` knows a header's text, which tells what separates the cells of a CSV file.
    /// `unpacked` counts the bytes that a workbook unpacks to, even if it is then refused.
    // Without the feature it always fails. A caller that can see so links nothing that reads a tab.
    #[cfg_attr(not(feature = "sheets"), inline(always))]
    pub(crate) fn read(
        self,
        bytes: &[u8],
        is_header: fn(&str) -> bool,
        unpacked: &mut usize,
    ) -> Result<Vec<Tab>, Error> {
        match self {
            _ if bytes.len() > FILE_LIMIT => Err(Error::too_large()),
            #[cfg(feature = "sheets")]
            Self::Xlsx => workbook::read(bytes, unpacked),
            #[cfg(feature = "sheets")]
            Self::Csv | Self::Tsv => delimited::read(self, bytes, is_header).map(|tab| vec![tab]),
            #[cfg(not(feature = "sheets"))]
            _ => Err(unavailable()),
        }
    }

    pub(crate) fn write(self, table: &Table) -> Result<Vec<u8>, Error> {
        table.check()?;
        match self {
            #[cfg(feature = "sheets")]
            Self::Xlsx => workbook::write(table).map_err(|error| Error::new(error.to_string())),
            #[cfg(feature = "sheets")]
            Self::Csv | Self::Tsv => Ok(delimited::write(self, table)),
            #[cfg(not(feature = "sheets"))]
            _ => Err(unavailable()),
        }
    }
}

#[cfg(not(feature = "sheets"))]
fn unavailable() -> Error {
    Error::new("this program was built without the `sheets` feature")
}

impl Tab {
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> + Clone {
        self.cells.chunk_by(|one, next| one.row == next.row)
    }
}

/// Counts the cells of a file and their text, which is far more than the file if they share a string.
#[derive(Default)]
struct Tally {
    cells: usize,
    bytes: usize,
}

impl Tally {
    /// The cell, unless it is blank.
    fn cell(&mut self, place: (u32, u32), text: &str, origin: Origin) -> Result<Option<Cell>, Error> {
        self.bytes += text.len();
        let cell = Cell::new(place, text, origin);
        self.cells += usize::from(cell.is_some());
        if self.bytes > FILE_LIMIT || self.cells > CELL_LIMIT {
            let most = FILE_LIMIT >> 20;
            return Err(Error::new(format!("a sheet has at most {CELL_LIMIT} cells, with {most} MiB of text")));
        }
        Ok(cell)
    }
}

impl Cell {
    fn new((row, column): (u32, u32), text: &str, origin: Origin) -> Option<Self> {
        let tidy = |text: &str| match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => Box::from(text),
        };
        let inner = Some(trimmed(text)).filter(|inner| !inner.is_empty())?;
        let block = (text.starts_with(['\r', '\n']) && inner.starts_with(['[', '<', '{', '#'])).then(|| tidy(text));
        Some(Self { row, column, text: tidy(inner), block, origin })
    }
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}
