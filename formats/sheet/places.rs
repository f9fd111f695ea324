//! The one text that stands for a sheet, so that spans can point into its cells.

use super::{Cell, Tab, value};
use crate::formats::{Error, FILE_LIMIT, Shape, Span, Value};

/// The cells that have been read, a line each, as `Header: text`.
#[derive(Default)]
pub(crate) struct Transcript {
    pub text: String,
    pub places: Places,
}

/// Which cell each stretch of a transcript is. That of any other text is empty.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Places {
    tabs: Vec<Option<String>>,
    cells: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// The copy of its header, which its keys point into, and its text.
    pub whole: Span,
    pub text: Span,
    /// Where its header's own text starts.
    header: u32,
    /// Its text is its value, with no escapes.
    is_verbatim: bool,
    tab: u32,
    row: u32,
    column: u32,
}

impl Transcript {
    pub fn turn_to(&mut self, tab: &Tab) {
        self.places.tabs.push(tab.name.clone());
    }

    /// Copies of long headers could make it far longer than its file.
    pub fn is_full(&self) -> bool {
        self.text.len() > FILE_LIMIT
    }

    /// Adds a cell as it is.
    pub fn add(&mut self, cell: &Cell) -> Span {
        self.place(cell, &cell.text, None).text
    }

    fn place(&mut self, cell: &Cell, text: &str, header: Option<Span>) -> Place {
        let start = self.text.len();
        if let Some(header) = header {
            self.text.extend_from_within(header.range());
            self.text.push_str(": ");
        }
        let text_start = self.text.len();
        self.text.extend([text, "\n"]);
        let end = self.text.len() - 1;
        let place = Place {
            whole: Span::new(start, end),
            text: Span::new(text_start, end),
            header: header.map_or(start, Span::start) as u32,
            is_verbatim: false,
            tab: self.places.tabs.len() as u32 - 1,
            row: cell.row,
            column: cell.column,
        };
        self.places.cells.push(place);
        place
    }

    /// Adds a cell that is to be read as `shape`. `header` is the place of its header, if its keys are wanted.
    pub fn read(&mut self, cell: &Cell, header: Option<Span>, shape: &Shape) -> (Place, Result<Value, Error>) {
        let text = cell.tidied(shape);
        let (place, start) = (self.place(cell, &text, header), self.text.len() - 1 - text.len());
        let has_key = matches!(shape, Shape::Tree) && header.is_some_and(|it| self.text[it.range()].contains('.'));
        let read = cell.fault(shape).map_or_else(|| value::read(&text, cell.origin, shape, has_key), Err);
        let read = read.map(|mut value| {
            if let Some(last) = self.places.cells.last_mut() {
                last.is_verbatim = value.as_text() == text.get(value.span.range());
            }
            value.shift(start);
            value
        });
        let moved = |span: Span| Span::new(start + span.start(), start + span.end());
        (place, read.map_err(|error| error.moved(moved).at(place.text)))
    }
}

impl Places {
    /// The cell that a span starts in.
    pub fn at(&self, span: Span) -> Option<&Place> {
        self.cells[..self.cells.partition_point(|cell| cell.whole.start() <= span.start())].last()
    }

    pub fn tab(&self, place: &Place) -> Option<&str> {
        self.tabs[place.tab as usize].as_deref()
    }

    /// Whether the string at that span has no quotes or escapes, even if it begins with a quote.
    pub fn is_verbatim(&self, span: Span) -> bool {
        self.at(span).is_some_and(|cell| cell.is_verbatim)
    }

    /// Where to show a mistake: within one cell. A key that names nothing is wrong in its header, and not in each row.
    pub fn aim(&self, span: Span, names_nothing: bool) -> Span {
        let Some(cell) = self.at(span) else { return span };
        let in_header = |offset: usize| offset - cell.whole.start() + cell.header as usize;
        match names_nothing && span.end() < cell.text.start() {
            true => Span::new(in_header(span.start()), in_header(span.end())),
            false => Span::new(span.start(), span.end().min(cell.text.end())),
        }
    }
}

impl Place {
    /// Such as `D7`.
    pub fn name(&self) -> String {
        cell_name(self.row as usize, self.column as usize)
    }
}

pub(super) fn cell_name(row: usize, column: usize) -> String {
    let columns = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    let letters: Vec<_> = columns.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
    format!("{}{}", String::from_iter(letters.iter().rev()), row + 1)
}
