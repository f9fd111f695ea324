//! CSV and TSV.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::layout::{Entry, Table};
use super::{Cell, Origin, SheetFormat, Tab, Tally};
use crate::formats::{Error, decode};

/// With the empty ones, for each of which the reader needs room until its row ends.
const FIELD_LIMIT: usize = 8 * super::CELL_LIMIT;

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// The one that gives an early row the most headers.
fn delimiter_of(text: &str, is_header: fn(&str) -> bool) -> u8 {
    let start = &text[..text.floor_char_boundary(1 << 15)];
    let headers = |row: StringRecord| row.iter().filter(|cell| is_header(super::trimmed(cell))).count();
    let most = |delimiter: &u8| reader(start, *delimiter).into_records().flatten().take(50).map(headers).max();
    // The last wins a tie.
    [b'|', b'\t', b';', b','].into_iter().max_by_key(most).unwrap_or(b',')
}

pub(super) fn read(format: SheetFormat, bytes: &[u8], is_header: fn(&str) -> bool) -> Result<Tab, Error> {
    if bytes.starts_with(b"PK\x03\x04") {
        return Err(Error::new("it is a workbook").with_hint("give it the extension `.xlsx`"));
    }
    let whole = decode(bytes)?;
    // Excel's own line is no row.
    let (first, rest) = whole.split_once('\n').unwrap_or_default();
    let (text, delimiter) = match first.trim_end_matches('\r').trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter] if *delimiter != b'"' => (rest, *delimiter),
        _ if format == SheetFormat::Tsv => (&*whole, b'\t'),
        _ => (&*whole, delimiter_of(&whole, is_header)),
    };
    if memchr::memchr_iter(delimiter, text.as_bytes()).count() > FIELD_LIMIT {
        return Err(Error::new(format!("a sheet has at most {FIELD_LIMIT} cells, with the empty ones")));
    }
    let origin = Origin::Shown { with_semicolons: delimiter == b';' };
    let (mut reader, mut record) = (reader(text, delimiter), StringRecord::new());
    let (mut tab, mut tally, mut row, mut start) = (Tab::default(), Tally::default(), 0, 0);
    while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
        // The reader passes over empty lines, which are rows too.
        let end = reader.position().byte() as usize;
        let mut written = text[start..end].trim_start_matches(['\r', '\n']);
        let is_line_end = |&at: &usize| text.as_bytes()[at] == b'\r' || !text[..at].ends_with('\r');
        row += (start..end - written.len()).filter(is_line_end).count() as u32;

        for (column, field) in (0..).zip(&record) {
            match take(&mut written, field, delimiter.into()) {
                Ok(text) => tab.cells.extend(tally.cell((row, column), text, origin)?),
                Err(error) => {
                    let cell = Cell::new((row, column), written.lines().next().unwrap_or_default(), origin);
                    tab.cells.retain(|cell| cell.row < row);
                    return Ok(Tab { broken: cell.map(|cell| (cell, error)), ..tab });
                }
            }
        }
        (row, start) = (row + 1, end);
    }
    Ok(tab)
}

/// Moves on past a field, and gives its text. The reader accepts any quotes, and so would run rows together.
fn take<'a>(written: &mut &'a str, field: &'a str, delimiter: char) -> Result<&'a str, Error> {
    let (bare, _) = written.split_at(written.find([delimiter, '\r', '\n']).unwrap_or(written.len()));
    let (text, length) = if !bare.trim_start_matches(' ').starts_with('"') {
        (field, field.len())
    } else if !bare.starts_with('"') {
        return Err(Error::new("a space stands before this cell's opening quote").with_hint("delete the space"));
    } else if let Some(length) = quoted_length(written, field) {
        (field, length)
    } else if bare.matches('"').count() % 2 == 0 && bare.replace('"', "") == field.replace('"', "") {
        // Some programs quote nothing, so that these quotes are the text's own.
        (bare, bare.len())
    } else {
        let hint = "end the cell with a quote, and write each quote inside it twice";
        return Err(Error::new("the quote that opens this cell does not close it").with_hint(hint));
    };
    *written = written.get(length + 1..).unwrap_or_default();
    Ok(text)
}

/// The bytes of a field in quotes, with any spaces after them, if that is how it is written.
fn quoted_length(written: &str, field: &str) -> Option<usize> {
    let length = field.len() + field.matches('"').count() + 2;
    let inside = written.get(1..length)?.trim_end_matches(' ').strip_suffix('"')?;
    inside.split("\"\"").all(|part| !part.contains('"')).then_some(length)
}

pub(super) fn write(format: SheetFormat, table: &Table) -> Vec<u8> {
    let field = |entry: Option<&Entry>| {
        let text = entry.map(Entry::as_delimited).unwrap_or_default();
        // A CSV writer would quote only for its own delimiter, and spreadsheets split at all three.
        if text.contains([',', ';', '\t', '"', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
    };
    let delimiter = if format == SheetFormat::Tsv { "\t" } else { "," };
    let headers: Vec<_> = table.columns.iter().map(|it| field(Some(&Entry::Text(it.header.clone())))).collect();
    // The mark tells spreadsheets that it is UTF-8.
    let mut file = format!("\u{feff}{}\n", headers.join(delimiter));
    for row in 0..table.rows() {
        let fields: Vec<_> = table.columns.iter().map(|column| field(column.entry(row))).collect();
        file.extend([&fields.join(delimiter), "\n"]);
    }
    file.into_bytes()
}
