//! Writing a tree as Hex: on one line, or laid out for a file.

use super::is_word_char;
use super::string::quote;
use crate::formats::Value;
use crate::formats::value::{Form, Node, is_literal};

const WIDTH: usize = 120;
pub(super) const INDENT: &str = "    ";

/// A value on one line, without a line end.
pub fn to_line(value: &Value) -> String {
    write(value, false)
}

/// A value laid out for a file, in about 120 columns, without a last line end.
pub fn to_readable(value: &Value) -> String {
    write(value, true)
}

fn write(value: &Value, readable: bool) -> String {
    let mut writer = Printer { out: String::new(), readable };
    match value.as_text() {
        Some(name) if is_message(value) => return format!("{name}()"),
        _ if readable => writer.laid_out(value, 0),
        _ => writer.flat(value),
    }
    writer.out
}

/// Whether the value is written as `Type(…)` when it stands alone.
pub(super) fn is_message(value: &Value) -> bool {
    match &value.node {
        Node::Term(name, _) => name.as_text().is_some_and(is_word),
        Node::Text(name) => value.form == Form::Variant && is_word(name),
        _ => false,
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_word_char)
}

/// One thing between commas: a value, or a key and its value.
type Item<'a> = (Option<&'a Value>, &'a Value);

fn items(value: &Value) -> impl Iterator<Item = Item<'_>> {
    let plain = value.items();
    let entries = value.as_map().unwrap_or_default().iter();
    let entries =
        entries.map(|(key, value)| if value.form == Form::Implied { (None, key) } else { (Some(key), value) });
    plain.iter().map(|item| (None, item)).chain(entries)
}

/// Takes from `room` about the width of `value` on one line. `None` if it does not fit, or should not be on one.
fn fit(value: &Value, room: usize) -> Option<usize> {
    if let Some(text) = value.as_text() {
        let width = text.chars().take(room + 1).count() + if is_word(text) { 0 } else { 2 };
        return room.checked_sub(width).filter(|_| !text.contains('\n'));
    }
    let is_record = |item: &Value| item.as_map().is_some() || item.as_term().is_some();
    if matches!(&value.node, Node::List(items) if items.len() > 1 && items.iter().all(is_record)) {
        return None;
    }
    let room = room.checked_sub(value.as_term().map_or(0, |(name, _)| name.len()))?;
    items(value).try_fold(room, |room, item| fit_item(item, room.checked_sub(2)?))
}

fn fit_item((key, value): Item, room: usize) -> Option<usize> {
    fit(value, key.map_or(Some(room), |key| fit(key, room)?.checked_sub(2))?)
}

struct Printer {
    out: String,
    readable: bool,
}

impl Printer {
    /// Writes a scalar whole. Of any other value it writes the opening, and gives the closing.
    fn open(&mut self, value: &Value) -> &'static str {
        let (opening, closing) = match &value.node {
            Node::Text(text) if !is_word(text) || is_literal(text) => {
                quote(text, self.readable, &mut self.out);
                ("", "")
            }
            Node::Bool(_) if value.form == Form::Implied => ("t", ""),
            Node::Text(_) | Node::Number(_) | Node::Bool(_) => (value.as_text().unwrap_or_default(), ""),
            Node::Nothing | Node::Tuple(_) => ("(", ")"),
            Node::List(_) => ("[", "]"),
            Node::Map(_) => ("{", "}"),
            Node::Term(name, _) if is_message(value) => {
                self.out.push_str(name.as_text().unwrap_or_default());
                ("(", ")")
            }
            // A name that is no word becomes the key of a map, which reads as the same variant.
            Node::Term(name, _) => {
                self.out.push('{');
                self.open(name);
                if value.sole_datum().is_some() { (": ", "}") } else { (": [", "]}") }
            }
        };
        self.out.push_str(opening);
        closing
    }

    fn key(&mut self, key: Option<&Value>) {
        if let Some(key) = key {
            self.flat(key);
            self.out.push_str(": ");
        }
    }

    fn flat(&mut self, value: &Value) {
        let closing = self.open(value);
        for (index, (key, item)) in items(value).enumerate() {
            self.out.push_str(if index == 0 { "" } else { ", " });
            self.key(key);
            self.flat(item);
        }
        self.out.push_str(closing);
    }

    fn laid_out(&mut self, value: &Value, level: usize) {
        let items: Vec<_> = items(value).collect();
        let Some((&last, leading)) = items.split_last().filter(|_| fit(value, self.room()).is_none()) else {
            return self.flat(value);
        };
        let closing = self.open(value);
        let fits = |room| leading.iter().try_fold(room, |room: usize, &item| fit_item(item, room.checked_sub(2)?));
        // The last item may hang from the first line: `Card(strike, {`, or `{Tags: attack, Triggers: [`.
        let hangs = match (&value.node, &last.1.node) {
            (Node::Term(..), _) => true,
            (Node::Map(_), Node::List(inner)) => inner.iter().all(|item| item.as_text().is_none()),
            _ => false,
        };
        if hangs && fits(self.room().saturating_sub(if last.0.is_some() { 16 } else { 0 })).is_some() {
            for &(key, item) in leading {
                self.key(key);
                self.flat(item);
                self.out.push_str(", ");
            }
            self.key(last.0);
            self.laid_out(last.1, level);
        } else {
            let fills_lines = value.as_map().is_none() && items.iter().all(|(_, item)| item.as_text().is_some());
            for (index, &(key, item)) in items.iter().enumerate() {
                match fills_lines && index > 0 && fit(item, self.room().saturating_sub(1)).is_some() {
                    true => self.out.push(' '),
                    false => self.new_line(level + 1),
                }
                self.key(key);
                self.laid_out(item, level + 1);
                self.out.push(',');
            }
            self.new_line(level);
        }
        self.out.push_str(closing);
    }

    fn new_line(&mut self, level: usize) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(INDENT, level));
    }

    /// The columns left on this line, less one for a comma.
    fn room(&self) -> usize {
        (WIDTH - 1).saturating_sub(self.out.chars().rev().take(WIDTH).take_while(|&c| c != '\n').count())
    }
}
