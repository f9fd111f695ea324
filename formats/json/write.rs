//! A tree as JSON, printed by `serde_json`.

use std::io::{self, Write};

use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::ser::Formatter;
use serde_json::value::RawValue;

use super::ANY_MAP;
use crate::formats::Value;
use crate::formats::value::Node;

/// A list or an object is broken into lines if it is longer than this.
const WIDTH: usize = 100;

/// A value on one line, without a line end.
pub fn to_line(value: &Value) -> String {
    print(Json { value, is_readable: false }, Spaced)
}

/// A value laid out for a file, without a last line end.
pub fn to_readable(value: &Value) -> String {
    print(Json { value, is_readable: true }, serde_json::ser::PrettyFormatter::new())
}

fn print(json: Json, formatter: impl Formatter) -> String {
    let mut out = Vec::new();
    // Nothing can fail: every key is text, and the output is in memory.
    let _ = json.serialize(&mut serde_json::Serializer::with_formatter(&mut out, formatter));
    escape_controls(String::from_utf8(out).unwrap_or_default())
}

/// JSON need not escape DEL and the C1 controls, but a terminal would obey them.
fn escape_controls(json: String) -> String {
    let is_control = |letter: char| ('\x7f'..='\u{9f}').contains(&letter);
    if !json.contains(is_control) {
        return json;
    }
    json.chars().map(|it| if is_control(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() }).collect()
}

/// One line, with a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        out.write_all(if is_first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// A value in only the kinds that JSON has.
#[derive(Clone, Copy)]
struct Json<'a> {
    value: &'a Value,
    is_readable: bool,
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { value, is_readable } = *self;
        if is_readable && fit(value, WIDTH).is_some() {
            return RawValue::from_string(to_line(value)).map_err(S::Error::custom)?.serialize(serializer);
        }
        let inner = |value| Json { value, is_readable };
        let parts = || value.parts().map(inner).collect::<Vec<_>>();
        let is_key = |key: &Value| matches!(&key.node, Node::Text(text) if text != ANY_MAP);
        match &value.node {
            Node::Nothing => serializer.serialize_unit(),
            Node::Bool(flag) => flag.serialize(serializer),
            // Raw, so that every digit is kept.
            Node::Number(text) if let Ok(number) = serde_json::from_str::<&RawValue>(text) => {
                number.serialize(serializer)
            }
            Node::Number(text) | Node::Text(text) => text.serialize(serializer),
            Node::Tuple(items) | Node::List(items) => serializer.collect_seq(items.iter().map(inner)),
            Node::Term(name, _) => match (name.as_text().unwrap_or_default(), value.sole_datum()) {
                (name, Some(datum)) => serializer.collect_map([(name, inner(datum))]),
                (name, None) => serializer.collect_map([(name, parts())]),
            },
            Node::Map(entries) if entries.iter().all(|(key, _)| is_key(key)) => serializer
                .collect_map(entries.iter().map(|(key, value)| (key.as_text().unwrap_or_default(), inner(value)))),
            Node::Map(_) => serializer.collect_map([(ANY_MAP, parts())]),
        }
    }
}

/// Takes from `room` about the width of `value` on one line.
fn fit(value: &Value, room: usize) -> Option<usize> {
    let own = value.as_text().or_else(|| Some(value.as_term()?.0)).map_or(0, str::len);
    value.parts().try_fold(room.checked_sub(own + 3)?, |room, part| fit(part, room))
}
