//! Laying values out in columns, so that they read back as they were.

use super::places::cell_name;
use super::{Cell, Origin, spelling, trimmed, value};
use crate::formats::names::{folded, quoted};
use crate::formats::value::Node;
use crate::formats::{Error, Shape, Value, hex};

/// Excel's, in UTF-16 units.
const LONGEST_CELL: usize = 32_767;

/// Past these, keys get no columns of their own, and stay in their map's cell.
const MOST_KEYS: usize = u128::BITS as usize;
const MOST_COLUMNS: usize = 400;
const MOST_DOTS: usize = 3;

/// A tab that is to be written. Its first column has an entry for each row.
pub(crate) struct Table {
    pub name: &'static str,
    pub columns: Vec<Column>,
}

pub(crate) struct Column {
    pub header: String,
    /// By row, from 0 under the header.
    pub(super) entries: Vec<(usize, Entry)>,
}

pub(super) enum Entry {
    Text(String),
    Number(String),
    Flag(bool),
}

/// The keys and values of a map, and its row.
type Keyed<'a> = (usize, &'a [(Value, Value)]);

impl Table {
    pub(super) fn rows(&self) -> usize {
        self.columns[0].entries.len()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (at, column) in self.columns.iter().enumerate() {
            if let Some((row, _)) = column.entries.iter().find(|it| it.1.text().encode_utf16().count() >= LONGEST_CELL)
            {
                let (id, header) = (quoted(self.columns[0].entries[*row].1.text()), quoted(&column.header));
                let cell = cell_name(row + 1, at);
                let message = format!("the {header} of {id} does not fit in cell {cell}");
                return Err(Error::new(message).with_hint(format!("a cell has fewer than {LONGEST_CELL} characters")));
            }
        }
        Ok(())
    }

    /// Adds the columns for a value in each of some rows. An empty header stands for a row's whole map.
    pub fn add(&mut self, header: &str, shape: &Shape, values: &[(usize, &Value)]) {
        let has_keys = matches!(shape, Shape::Map(_) | Shape::Fields(_) | Shape::Tree)
            && self.columns.len() < MOST_COLUMNS
            && header.matches('.').count() < MOST_DOTS;
        let mut keys = Keys::default();
        let (mut whole, mut keyed) = (Vec::new(), Vec::<Keyed>::new());
        for &(row, value) in values {
            let entries = value.as_map().filter(|_| has_keys).unwrap_or_default();
            let (kept, taken) =
                entries.split_at(if let Shape::Fields(_) = shape { 0 } else { keys.admit(entries, shape) });
            let rest = (!kept.is_empty()).then(|| Value::map(kept.to_vec()));
            let rest = rest.as_ref().or(taken.is_empty().then_some(value)).filter(|_| !header.is_empty());
            whole.extend(rest.map(|rest| {
                let entry = Entry::of(rest, shape, header.contains('.'));
                (row, entry.unwrap_or_else(|| Entry::Text(in_hex(rest))))
            }));
            keyed.push((row, taken));
        }
        if !whole.is_empty() {
            self.columns.push(Column { header: header.into(), entries: whole });
        }
        let inner: Vec<_> = match shape {
            Shape::Fields(fields) => fields.iter().map(|(name, shape)| (*name, shape)).collect(),
            _ => keys.in_order().into_iter().map(|key| (key, element(shape))).collect(),
        };
        for (key, shape) in inner {
            let values = keyed.iter().filter_map(|(row, entries)| {
                entries.iter().find(|(it, _)| it.as_text() == Some(key)).map(|(_, value)| (*row, value))
            });
            let header = if header.is_empty() { key.to_owned() } else { format!("{header}.{key}") };
            self.add(&header, shape, &values.collect::<Vec<_>>());
        }
    }
}

fn element(shape: &Shape) -> &Shape {
    if let Shape::Map(inner) = shape { inner } else { shape }
}

/// The keys that have columns. A map's order may matter, so the columns must have the order of every row.
#[derive(Default)]
struct Keys<'a> {
    names: Vec<&'a str>,
    /// For each, a bit for every key that must come before it.
    before: Vec<u128>,
}

impl<'a> Keys<'a> {
    /// Gives columns to as many of a map's last keys as can have them, and says how many are left.
    fn admit(&mut self, entries: &'a [(Value, Value)], shape: &Shape) -> usize {
        let mut next = None;
        for (left, (key, value)) in entries.iter().enumerate().rev() {
            let place = Entry::of(value, element(shape), true).and_then(|_| self.place(key));
            match (place, next) {
                (None, _) => return left + 1,
                (Some(at), Some(next)) if at == next || self.before[at] >> next & 1 == 1 => return left + 1,
                (Some(at), Some(next)) => {
                    let earlier = self.before[at] | 1 << at;
                    let later =
                        self.before.iter_mut().enumerate().filter(|(it, its)| *it == next || **its >> next & 1 == 1);
                    later.for_each(|(_, before)| *before |= earlier);
                }
                (Some(_), None) => {}
            }
            next = place;
        }
        0
    }

    fn place(&mut self, key: &'a Value) -> Option<usize> {
        let Node::Text(name) = &key.node else { return None };
        self.names.iter().position(|known| known == name).or_else(|| {
            let is_word = (1..=200).contains(&name.len()) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
            let is_new = || self.names.iter().all(|known| folded(known) != folded(name));
            (is_word && self.names.len() < MOST_KEYS && is_new()).then(|| {
                self.names.push(name);
                self.before.push(0);
                self.names.len() - 1
            })
        })
    }

    fn in_order(&self) -> Vec<&'a str> {
        let mut places = Vec::from_iter(0..self.names.len());
        // A key has more before it than any of those has.
        places.sort_by_key(|&at| self.before[at].count_ones());
        places.into_iter().map(|at| self.names[at]).collect()
    }
}

impl Column {
    /// One that is only for people to read. What is too long is cut.
    pub fn own(header: &str, texts: impl Iterator<Item = String>) -> Self {
        let tame = |c: char| if is_awkward(c) { ' ' } else { c };
        let texts = texts.map(|text| text.chars().take(LONGEST_CELL / 2).map(tame).collect::<String>());
        let entries = texts.enumerate().filter(|(_, text)| !trimmed(text).is_empty());
        let entries = entries.map(|(row, text)| (row, Entry::Text(trimmed(&text).into()))).collect();
        Self { header: format!("# {header}"), entries }
    }

    pub(super) fn is_own(&self) -> bool {
        self.header.starts_with('#')
    }

    pub(super) fn entry(&self, row: usize) -> Option<&Entry> {
        self.entries.binary_search_by_key(&row, |(row, _)| *row).ok().map(|at| &self.entries[at].1)
    }
}

/// Spreadsheets drop or change these.
fn is_awkward(c: char) -> bool {
    c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// Hex escapes the other awkward characters itself.
fn in_hex(value: &Value) -> String {
    let text = hex::to_readable(value).replace('\u{fffe}', "\\u{fffe}").replace('\u{ffff}', "\\u{ffff}");
    // A tuple such as `(1, 2)` would be marked as text.
    if value.as_list().is_some() && spelling::would_change(&text) { text + " # (a tuple)" } else { text }
}

impl Entry {
    /// The plainest way to write a value that reads back as it, if there is any.
    fn of(value: &Value, shape: &Shape, has_key: bool) -> Option<Self> {
        let reads_back = |entry: &Self| {
            let is_stored = matches!(entry, Self::Number(number) if spelling::storable(number).is_some());
            let is_right = |text: &str| {
                let cell = Cell::new((0, 0), text, if is_stored { Origin::Stored } else { Origin::Typed });
                let read = cell.and_then(|cell| value::read(&cell.tidied(shape), cell.origin, shape, has_key).ok());
                read.is_some_and(|read| is_same(&read, value, shape))
            };
            let (text, delimited) = (entry.text(), entry.as_delimited());
            !text.contains(is_awkward) && is_right(text) && (delimited == text || is_right(&delimited))
        };
        let as_hex = |value: &Value| Self::Text(in_hex(value));
        let is_tree = matches!(shape, Shape::Tree);
        let ways = match (&value.node, value.as_text(), shape) {
            (Node::Bool(flag), ..) => vec![Self::Flag(*flag)],
            (Node::Number(number), ..) if is_tree => vec![Self::Number(number.clone())],
            (_, Some(text), Shape::Word) if spelling::storable(text).is_some() => vec![Self::Number(text.into())],
            (_, Some(text), _) => {
                let string = in_hex(&Value::text(text));
                let string = if string.starts_with('"') { format!("'{string}") } else { format!("'\"{text}\"") };
                [text.into(), format!("'{text}"), string].map(Self::Text).into()
            }
            (Node::List(items), ..)
                if let Some(words) = items.iter().map(Value::as_text).collect::<Option<Vec<_>>>() =>
            {
                // A mark would make one word of them all.
                let words = Some(words.join(", ")).filter(|it| !spelling::would_change(it));
                words.map(Self::Text).into_iter().chain([as_hex(value)]).collect()
            }
            _ => vec![as_hex(value)],
        };
        ways.into_iter().find(reads_back)
    }

    /// A text file has no formats, so there a mark keeps text from being changed.
    pub(super) fn as_delimited(&self) -> String {
        match self {
            Self::Text(text) if spelling::would_change(text) => format!("'{text}"),
            _ => self.text().to_owned(),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Number(text) => text,
            Self::Flag(flag) => ["FALSE", "TRUE"][usize::from(*flag)],
        }
    }
}

/// Only a tree knows a number from its digits, and a value from a list of one.
fn is_same(read: &Value, value: &Value, shape: &Shape) -> bool {
    match (shape, value.as_text()) {
        (Shape::Text | Shape::Word, Some(text)) => read.as_text() == Some(text),
        (Shape::List(_), Some(_)) => read.as_data() == std::slice::from_ref(value),
        _ => read == value,
    }
}
