//! Finding a tab's header, and what each of its columns is.

use std::collections::{HashMap, HashSet};

use super::kinds::{HEADERS, ID, KIND, KINDS, Kind, header_in, is_named};
use crate::engine::base::name::{is_name, quoted};
use crate::engine::base::{Hint, Problem};
use crate::formats::names::{edits, folded, suggestion};
use crate::formats::sheet::{Cell, Transcript};
use crate::formats::{DEPTH_LIMIT, Shape, Span, Value};

const COLUMN_LIMIT: usize = 1_000;

const OWN: &str = "begin its header with `#` if it is your own";

pub(super) struct Header<'a> {
    pub cells: &'a [Cell],
    pub id: u32,
    pub kind: Option<u32>,
    /// One for each cell.
    pub columns: Vec<Column>,
    /// Whether a map has both a column of its own and some for its keys.
    pub overlaps: bool,
    /// Whether the tab has an id that begins with a small letter.
    has_small_ids: bool,
}

pub(super) enum Column {
    /// `Id`, `Kind`, or one of the designers' own.
    Other,
    /// It has been reported.
    Faulty,
    Property(Property),
}

pub(super) struct Property {
    pub span: Span,
    /// By kind, once a row of it has something in this column.
    routes: Vec<(usize, Result<Route, Option<Problem>>)>,
}

/// Where a column's values go.
pub(super) struct Route {
    /// Their spans count in the header.
    pub keys: Vec<Value>,
    pub shape: &'static Shape,
}

pub(super) fn is_id(cell: &Cell) -> bool {
    cell.text.len() < 8 && is_named(ID, &cell.text)
}

pub(super) fn headers_in(row: &[Cell]) -> usize {
    row.iter().filter(|cell| header_in(&cell.text).is_some()).count()
}

/// The place of the header among a tab's rows. A title may have an `Id` too, but no property beside it.
pub(super) fn find<'a>(rows: impl Iterator<Item = &'a [Cell]> + Clone) -> Option<usize> {
    let has_id = |row: &[Cell]| row.iter().any(is_id);
    let full = rows.clone().position(|row| has_id(row) && headers_in(row) > 1);
    let first = rows.clone().position(has_id)?;
    // Under a header that is only `Id` and mistakes, a later row may be anything.
    Some(full.filter(|full| full - first < 10).unwrap_or(first))
}

/// Whether a row above the header looks like a definition, as one does after a sort that took in the header.
pub(super) fn is_misplaced(row: &[Cell], id: u32) -> bool {
    let id = row
        .iter()
        .find(|cell| cell.column == id)
        .filter(|cell| is_name(&cell.text) && row.len() > 1 && !row[0].is_own());
    id.is_some_and(|id| id.text.starts_with(char::is_lowercase) || row.iter().any(|cell| cell.text.starts_with('[')))
}

/// Whether a row sums up those above it. `others` are its cells under a property's header.
pub(super) fn is_total<'a>(id: &Cell, others: impl Iterator<Item = &'a Cell>) -> bool {
    let mut others = others.peekable();
    let is_label = ["Total", "Totals", "Subtotal", "Sum", "Average"].iter().any(|it| id.text.eq_ignore_ascii_case(it));
    is_label && id.text.starts_with(char::is_uppercase) && others.peek().is_some() && others.all(Cell::is_number)
}

/// Whether a row is only a word with a capital, in a tab whose ids have none.
pub(super) fn is_heading(row: &[Cell], header: &Header) -> bool {
    matches!(row, [id] if header.has_small_ids && id.text.starts_with(char::is_uppercase))
}

/// In a tab with no `Id`, the cell at fault if a row was meant as a header.
pub(super) fn without_id<'a>(rows: impl Iterator<Item = &'a [Cell]>) -> Option<(&'a Cell, Hint)> {
    let is_near = |cell: &&Cell| {
        let name = folded(&cell.text).replace(' ', "");
        name.len() < 12 && (name.starts_with("id") || name.ends_with("id") || edits(&name, "id") == Some(1))
    };
    // A tab of notes may well have a `Name`, but hardly a `Script` or a `Cost.energy`.
    let is_telling = |cell: &Cell| header_in(&cell.text).is_some_and(|it| it == "Script" || has_key(&cell.text));
    rows.take(20).find_map(|row| match (row.iter().find(is_near), headers_in(row)) {
        (Some(near), 1..) => Some((near, Hint::did_you_mean(ID))),
        (None, count) if count > 1 || row.len() > 1 && row.iter().any(is_telling) => {
            Some((&row[0], "add one, or begin the tab's name with `#` if it is your own".into()))
        }
        _ => None,
    })
}

impl<'a> Header<'a> {
    pub fn new(
        cells: &'a [Cell],
        small_ids: &HashSet<u32>,
        transcript: &mut Transcript,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let column = |name| cells.iter().find(|cell| is_named(name, &cell.text)).map(|cell| cell.column);
        let (id, kind) = (column(ID).unwrap_or_default(), column(KIND));
        let mut seen = HashMap::new();
        let columns = cells.iter().map(|cell| {
            if cell.is_own() || seen.len() > COLUMN_LIMIT {
                return Column::Other;
            }
            let span = transcript.add(cell);
            let name = steps(&cell.text);
            let problem = match (header_in(&cell.text), seen.insert(name.join("."), span)) {
                _ if seen.len() > COLUMN_LIMIT => {
                    Problem::new(span, format!("a tab has at most {COLUMN_LIMIT} columns, beside the designers' own"))
                }
                (_, Some(first)) => {
                    let first = transcript.places.at(first).map(|it| it.name()).unwrap_or_default();
                    Problem::new(span, format!("{} is the header of two columns", quoted(&cell.text)))
                        .hint(format!("the other is {first}: keep one of the two"))
                }
                _ if [Some(id), kind].contains(&Some(cell.column)) => return Column::Other,
                (None | Some(ID | KIND), _) => unknown(&cell.text, span, kind.is_some()),
                _ if name.iter().any(String::is_empty) || name.len() > 32 => {
                    Problem::new(span, "a header is a property, and up to 31 keys with a dot before each")
                }
                _ => return Column::Property(Property { span, routes: Vec::new() }),
            };
            problems.push(problem);
            Column::Faulty
        });
        let columns: Vec<_> = columns.collect();
        let mut read = cells.iter().zip(&columns).filter(|(_, it)| matches!(it, Column::Property(_)));
        let overlaps = read.any(|(cell, _)| {
            let name = steps(&cell.text);
            (1..name.len()).any(|end| seen.contains_key(&name[..end].join(".")))
        });
        Self { cells, id, kind, columns, overlaps, has_small_ids: small_ids.contains(&id) }
    }

    /// Whether a row is this header again, or that of another table.
    pub fn is_followed_by(&self, row: &[Cell]) -> bool {
        let is_copy = || row.iter().map(|cell| &cell.text).eq(self.cells.iter().map(|cell| &cell.text));
        match row.iter().find(|cell| is_id(cell)) {
            Some(id) if id.column == self.id => is_copy() || headers_in(row) > 1,
            // A card may be called Id, but most of its cells are no headers.
            Some(_) => headers_in(row) > 1 && 2 * headers_in(row) > row.iter().filter(|it| !it.is_own()).count(),
            None => false,
        }
    }
}

fn has_key(header: &str) -> bool {
    header.split_once('.').is_some_and(|(_, key)| is_name(key))
}

/// As two headers are compared.
fn steps(header: &str) -> Vec<String> {
    header.split('.').take(DEPTH_LIMIT).map(|step| folded(step.trim())).collect()
}

fn unknown(header: &str, span: Span, has_kinds: bool) -> Problem {
    let of_cards = || [ID, KIND].into_iter().chain(KINDS[Kind::card()].column_names()).collect();
    let choices: Vec<_> = if has_kinds { HEADERS.clone() } else { of_cards() };
    let (first, rest) = header.split_at(header.find('.').unwrap_or(header.len()));
    let dotted = header.split_once([' ', ':', '_', '/', '(']).filter(|_| rest.is_empty()).and_then(|(first, key)| {
        let property =
            ["Cost", "Counters", "Numbers", "Data", "Each", "Zones"].into_iter().find(|it| is_named(it, first));
        Some(format!("{}.{}", property?, key.trim_matches([' ', '(', ')'])))
    });
    let hint = match dotted.or(suggestion(first, &choices).suggestion.map(|near| near + rest)) {
        Some(near) => Hint::did_you_mean(&near),
        None if is_name(header) && header.len() < 40 => format!("{OWN}, or write `Data.{header}` for the game").into(),
        None => OWN.into(),
    };
    Problem::new(span, format!("there is no column {}", quoted(header))).hint(hint)
}

impl Property {
    /// The way to it in a row of that kind, or else the problem, until somebody takes that to report it.
    pub fn route(&mut self, header: &str, kind: usize) -> &mut Result<Route, Option<Problem>> {
        let at = self.routes.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            self.routes.push((kind, route(header, &KINDS[kind]).map_err(Some)));
            self.routes.len() - 1
        });
        &mut self.routes[at].1
    }
}

/// A problem's span counts in the header.
fn route(header: &str, kind: &'static Kind) -> Result<Route, Problem> {
    let (mut keys, mut shape, mut owner) = (Vec::new(), &kind.columns, &*kind.label);
    for step in header.split('.').map(str::trim) {
        let start = step.as_ptr().addr() - header.as_ptr().addr();
        let span = Span::new(start, start + step.len());
        (owner, shape) = match shape {
            Shape::Tree => (step, shape),
            Shape::Map(inner) => (step, &**inner),
            Shape::Fields(fields) => match fields.iter().find(|(name, _)| is_named(name, step)) {
                Some((name, inner)) => (*name, inner),
                None => {
                    let names: Vec<_> = fields.iter().map(|(name, _)| *name).collect();
                    let message = format!("{} is not a property of {owner}", quoted(step));
                    return Err(Problem::new(span, message).hint(suggestion(step, &names)));
                }
            },
            Shape::Text | Shape::Word | Shape::Flag | Shape::List(_) => {
                let whole = quoted(header[..start].trim_end().trim_end_matches('.'));
                return Err(Problem::new(span, format!("{whole} has no keys")).hint("write all of it in one cell"));
            }
        };
        keys.push(Value::text(owner).at(span));
    }
    Ok(Route { keys, shape })
}
