//! A sheet's rows as the messages that any other file has.

mod header;
mod kinds;
mod write;

use std::collections::HashSet;
use std::path::Path;

use serde::ser::Error as _;
pub(crate) use write::write;

use self::header::{Column, Header};
use self::kinds::{KINDS, Kind, header_in};
use crate::engine::base::name::quoted;
use crate::engine::base::{Problem, Severity, limits};
use crate::formats::names::suggestion;
use crate::formats::sheet::{Cell, Tab, Transcript};
use crate::formats::{Error, FILE_LIMIT, Shape, SheetFormat, Span, Value, hex};

/// Spreadsheets' own formats, which are not read.
const UNREAD: [&str; 4] = ["xlsm", "xls", "ods", "numbers"];

pub(crate) const SAVE_AS_XLSX: &str = "save it as `.xlsx`, and include that";

pub(crate) fn is_sheet(path: &str) -> bool {
    let is_unread = |extension: &std::ffi::OsStr| UNREAD.iter().any(|it| extension.eq_ignore_ascii_case(it));
    SheetFormat::of_path(Path::new(path)).is_some() || Path::new(path).extension().is_some_and(is_unread)
}

/// Those that are not the designers' own.
// Inlined for the same reason as `SheetFormat::read`.
#[cfg_attr(not(feature = "sheets"), inline(always))]
fn tabs(format: SheetFormat, bytes: &[u8], unpacked: &mut usize) -> Result<Vec<Tab>, Error> {
    let mut tabs = format.read(bytes, |text| header_in(text).is_some(), unpacked)?;
    tabs.retain(|tab| !tab.name.as_ref().is_some_and(|name| name.trim_start().starts_with('#')));
    Ok(tabs)
}

pub(crate) fn has_id_column(format: SheetFormat, bytes: &[u8], unpacked: &mut usize) -> Result<bool, Error> {
    Ok(tabs(format, bytes, unpacked)?.iter().any(|tab| tab.cells.iter().any(header::is_id)))
}

/// A sheet's rows as the Hex that says the same. Notes, in rows and columns that begin with `#`, are left out.
///
/// # Errors
/// If it cannot be read, or a cell is at fault, so that the Hex would lack something.
pub fn sheet_as_hex(format: SheetFormat, bytes: &[u8]) -> Result<String, Error> {
    let sheet = Sheet::read(format, bytes, &mut 0).map_err(Error::custom)?;
    match sheet.problems.iter().find(|problem| problem.severity == Severity::Error) {
        Some(mistake) => Err(Error::custom(&mistake.message)),
        None => Ok(sheet.rows.iter().map(|row| hex::to_readable(&row.message) + "\n").collect()),
    }
}

/// All that has been made of a sheet. Its spans count in its transcript.
#[derive(Default)]
pub(crate) struct Sheet {
    pub transcript: Transcript,
    pub rows: Vec<Row>,
    pub problems: Vec<Problem>,
    /// Text that could not be read, which may have defined any name in it.
    pub doubtful: Vec<Span>,
    /// Some rows were not read at all.
    pub is_incomplete: bool,
    values: usize,
}

pub(crate) struct Row {
    pub message: Value,
    /// A faulty cell was left out.
    pub is_damaged: bool,
}

impl Sheet {
    pub fn read(format: SheetFormat, bytes: &[u8], unpacked: &mut usize) -> Result<Self, String> {
        let (mut sheet, mut has_header) = (Self::default(), false);
        for tab in tabs(format, bytes, unpacked).map_err(|error| error.to_string())? {
            has_header |= sheet.tab(&tab);
        }
        if sheet.transcript.is_full() || sheet.values > limits::PACK_VALUES {
            let (values, text) = (limits::PACK_VALUES, FILE_LIMIT >> 20);
            Err(format!("a sheet has at most {values} values, and {text} MiB of text with a header for each cell"))
        } else if !has_header && sheet.problems.is_empty() {
            Err("it has no `Id` column".into())
        } else {
            Ok(sheet)
        }
    }

    /// Each of these fails the load.
    fn is_full(&self) -> bool {
        self.transcript.is_full()
            || self.problems.len() > 10 * limits::DIAGNOSTICS
            || self.rows.len() > limits::DEFINITIONS
            || self.values > limits::PACK_VALUES
    }

    fn problem(&mut self, cell: &Cell, problem: impl FnOnce(Span) -> Problem) {
        let span = self.transcript.add(cell);
        self.problems.push(problem(span));
        self.doubtful.push(span);
    }

    /// Says whether it has a header.
    fn tab(&mut self, tab: &Tab) -> bool {
        self.transcript.turn_to(tab);
        if let Some((cell, error)) = &tab.broken {
            self.is_incomplete = true;
            self.problem(cell, |span| Problem { span, ..error.into() });
        }
        let mut rows = tab.rows();
        let Some(at) = header::find(rows.clone()) else {
            if let Some((cell, hint)) = header::without_id(rows) {
                self.is_incomplete = true;
                self.problem(cell, |span| Problem::new(span, "this header has no `Id` column").hint(hint));
            }
            return false;
        };
        let (above, first) = (rows.clone().take(at), rows.nth(at).unwrap_or_default());
        let is_small = |cell: &&Cell| cell.text.starts_with(char::is_lowercase) && !header::is_id(cell);
        let small: HashSet<_> = rows.clone().flatten().filter(is_small).map(|cell| cell.column).collect();
        let mut header = Header::new(first, &small, &mut self.transcript, &mut self.problems);
        if let Some(row) = above.into_iter().find(|row| header::is_misplaced(row, header.id)) {
            self.is_incomplete = true;
            let hint = "move the header to the top, or begin this row with `#` if it is a note";
            self.problem(&row[0], |span| Problem::new(span, "this row is above the header").hint(hint));
        }
        if tab.is_hidden {
            let note = |span| Problem::new(span, "this tab is hidden, and is read all the same");
            let note = |span| Problem { severity: Severity::Note, ..note(span) };
            let span = self.transcript.add(&first[0]);
            self.problems.push(note(span).hint("begin its name with `#` to leave it out"));
        }
        let mut headless = HashSet::new();
        for row in rows {
            if self.is_full() {
                self.is_incomplete = true;
                break;
            } else if header.is_followed_by(row) {
                header = Header::new(row, &small, &mut self.transcript, &mut self.problems);
            } else {
                self.row(row, &mut header, &mut headless);
            }
        }
        true
    }

    fn row(&mut self, row: &[Cell], header: &mut Header, headless: &mut HashSet<u32>) -> Option<()> {
        let under = |column| row.iter().find(|cell| Some(cell.column) == column);
        let (id, kind_cell, headers) = (under(Some(header.id)), under(header.kind), header.cells);
        let place = |cell: &Cell| headers.binary_search_by_key(&cell.column, |it| it.column).ok();
        let mut filled =
            row.iter().filter(|cell| !cell.is_false() && !place(cell).is_some_and(|at| headers[at].is_own()));
        // Outside the `Id`, a `#` may begin a name such as `#1 Fan`.
        let is_note = |first: &Cell| first.is_own() && (id.is_some() || row.len() == 1 || first.text.starts_with("# "));
        let first = id.or_else(|| filled.next()).filter(|first| !is_note(first))?;
        if id.is_some() && header::is_heading(row, header) {
            let hint = "begin it with `#` to leave it out, or write it in lower case if it is a blank card";
            self.problem(first, |span| Problem::new(span, "this row seems to be a heading").hint(hint));
            return None;
        }
        if id.is_some_and(|id| header::is_total(id, filled.filter(|cell| cell.column != id.column))) {
            let hint = "begin its `Id` with `#` to leave it out, or write that in lower case if it is an id";
            self.problem(first, |span| Problem::new(span, "this row seems to sum up the others").hint(hint));
            return None;
        }

        let start = self.transcript.text.len();
        let id = id.map(|id| self.value(id, &Shape::Text));
        let kind = match kind_cell.map(|cell| self.kind(cell)) {
            Some(kind) => kind,
            None => Some((Kind::card(), Span::new(start, start))),
        };
        let (at, kind_span) = kind.or_else(|| self.doubt(start))?;
        let kind = &KINDS[at];
        let id = match (id, kind.has_id()) {
            (Some(id), true) => Some(id?),
            (None, false) => None,
            (Some(id), false) => return self.refuse(Problem::new(id?.span(), "`Settings` has no id")),
            (None, true) => {
                let span = self.transcript.add(first);
                let hint = "give it one, or put `#` in its place if the row is a note";
                return self.refuse(Problem::new(span, "this row has no `Id`").hint(hint));
            }
        };

        let (faults, head) = (self.doubtful.len(), id.as_ref().map_or(kind_span, Value::span));
        let mut properties = Value::map(Vec::new()).at(head);
        let mut positions = vec![None; kind.positions.len()];
        for cell in row {
            let Some(column) = place(cell) else {
                if headless.insert(cell.column) {
                    let hint =
                        "give it one, with a `#` first if it is your own. In CSV, a cell with a comma needs quotes";
                    self.problem(cell, |span| Problem::new(span, "this cell's column has no header").hint(hint));
                }
                continue;
            };
            let Some((keys, value)) = self.property(cell, header, column, at) else { continue };
            match kind.positions.iter().position(|it| keys[0].as_text() == Some(it)) {
                Some(position) => positions[position] = Some(value),
                None => properties.put(&keys, value, header.overlaps),
            }
        }

        let name = Value::text(kind.name).at(kind_span);
        let mut data: Vec<_> = kind.is_patch.then_some(name).into_iter().chain(id).collect();
        for (position, value) in kind.positions.iter().zip(positions) {
            data.push(match value {
                Some(value) => value,
                None if *position == "Parameters" => Value::map(Vec::new()).at(head),
                None if self.doubtful.len() > faults => return self.doubt(start),
                None => {
                    self.doubt::<()>(start);
                    return self.refuse(Problem::new(head, format!("this row needs a `{position}`")));
                }
            });
        }
        data.extend(kind.has_properties.then_some(properties));
        let span = Span::new(start, self.transcript.text.len() - 1);
        let message = Value::term(if kind.is_patch { "Patch" } else { kind.name }, data).at(span);
        self.rows.push(Row { message, is_damaged: self.doubtful.len() > faults });
        Some(())
    }

    /// The keys and the value of a cell, if it is a sound one of a property.
    fn property(&mut self, cell: &Cell, header: &mut Header, at: usize, kind: usize) -> Option<(Vec<Value>, Value)> {
        let (span, route) = match &mut header.columns[at] {
            _ if self.is_full() => return None,
            Column::Other => return None,
            Column::Faulty => {
                let start = self.transcript.add(&header.cells[at]).start();
                self.transcript.add(cell);
                return self.doubt(start);
            }
            Column::Property(property) => (property.span, property.route(&header.cells[at].text, kind)),
        };
        // A column of boxes has one in the rows of every kind.
        if route.is_err() && cell.is_false() && header.kind.is_some() {
            return None;
        }
        let (place, read) = self.transcript.read(cell, Some(span), route.as_ref().map_or(&Shape::Text, |it| it.shape));
        let takes_away = KINDS[kind].is_patch && &*cell.text == "()";
        let read = if takes_away { Ok(Value::default().at(place.text)) } else { read };
        let in_copy = |span: Span| Span::new(place.whole.start() + span.start(), place.whole.start() + span.end());
        match (route, read) {
            (Ok(route), Ok(value)) => {
                self.values += value.size() + route.keys.len();
                return Some((route.keys.iter().map(|key| key.clone().at(in_copy(key.span()))).collect(), value));
            }
            (Ok(_), Err(error)) => self.problems.push((&error).into()),
            // Among cards alone, the mistake is surely the header's.
            (Err(problem), _) => self.problems.extend(problem.take().map(|problem| Problem {
                span: self.transcript.places.aim(in_copy(problem.span), header.kind.is_none()),
                ..problem
            })),
        }
        self.doubt(place.whole.start())
    }

    fn value(&mut self, cell: &Cell, shape: &Shape) -> Option<Value> {
        let (place, read) = self.transcript.read(cell, None, shape);
        let report = |error: Error| {
            self.problems.push((&error).into());
            self.doubtful.push(place.whole);
        };
        read.map_err(report).ok()
    }

    fn kind(&mut self, cell: &Cell) -> Option<(usize, Span)> {
        let span = self.value(cell, &Shape::Text)?.span();
        Kind::find(&cell.text).map(|kind| (kind, span)).or_else(|| {
            let labels: Vec<_> = KINDS.iter().map(|kind| &*kind.label).collect();
            let message = format!("{} is not a kind of definition", quoted(&cell.text));
            self.refuse(Problem::new(span, message).hint(suggestion(&cell.text, &labels)))
        })
    }

    fn refuse<T>(&mut self, problem: Problem) -> Option<T> {
        self.problems.push(problem);
        None
    }

    /// Gives up the text that begins at `start`.
    fn doubt<T>(&mut self, start: usize) -> Option<T> {
        self.doubtful.push(Span::new(start, self.transcript.text.len()));
        None
    }
}
