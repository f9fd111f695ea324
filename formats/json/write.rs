//! Writing a tree as JSON.

use super::ANY_MAP;
use crate::formats::Value;
use crate::formats::value::Node;

/// A list or an object is broken into lines if it is longer than this.
const WIDTH: usize = 100;

/// A value on one line, without a line end.
pub fn to_line(value: &Value) -> String {
    let mut out = String::new();
    write(&plain(value), None, &mut out);
    out
}

/// A value laid out for a file, without a last line end.
pub fn to_readable(value: &Value) -> String {
    let mut out = String::new();
    write(&plain(value), Some(0), &mut out);
    out
}

/// The same data with only the kinds of value that JSON has.
fn plain(value: &Value) -> Value {
    let list = || Value::new(Node::List(value.parts().map(plain).collect()));
    let keyed = |key, inner| Value::new(Node::Map(vec![(key, inner)]));
    let is_text = |key: &Value| matches!(key.node, Node::Text(_));
    match &value.node {
        Node::Number(text) if serde_json::from_str::<serde::de::IgnoredAny>(text).is_err() => Value::text(text),
        Node::Tuple(_) | Node::List(_) => list(),
        Node::Term(name, _) => keyed((**name).clone(), value.sole_datum().map_or_else(list, plain)),
        Node::Map(entries) if entries.iter().all(|(key, _)| is_text(key) && key.as_text() != Some(ANY_MAP)) => {
            Value::new(Node::map_of(value.parts().map(plain).collect()))
        }
        Node::Map(_) => keyed(Value::text(ANY_MAP), list()),
        _ => value.clone(),
    }
}

/// Takes from `room` about the width of `value` on one line.
fn fit(value: &Value, room: usize) -> Option<usize> {
    value.parts().try_fold(room.checked_sub(value.as_text().map_or(0, str::len) + 3)?, |room, part| fit(part, room))
}

/// Writes a plain value, on one line if there is no `level` of indentation.
fn write(value: &Value, level: Option<usize>, out: &mut String) {
    let (opening, closing, is_object) = match &value.node {
        Node::Nothing => return out.push_str("null"),
        Node::Bool(flag) => return out.push_str(if *flag { "true" } else { "false" }),
        Node::Number(text) => return out.push_str(text),
        Node::Text(text) => return out.push_str(&serde_json::Value::from(text.as_str()).to_string()),
        Node::Map(_) => ('{', '}', true),
        _ => ('[', ']', false),
    };
    let level = level.filter(|_| fit(value, WIDTH).is_none());
    // An object of one entry, such as a variant, shares its lines with that entry.
    let own_lines = level.filter(|_| value.only_entry().is_none());
    let new_line = |out: &mut String, level| out.extend(["\n"].into_iter().chain(std::iter::repeat_n("  ", level)));
    out.push(opening);
    for (index, part) in value.parts().enumerate() {
        match own_lines {
            _ if is_object && index % 2 == 1 => out.push_str(": "),
            Some(level) => {
                out.push_str(if index == 0 { "" } else { "," });
                new_line(out, level + 1);
            }
            None => out.push_str(if index == 0 { "" } else { ", " }),
        }
        write(part, own_lines.map(|level| level + 1).or(level), out);
    }
    own_lines.into_iter().for_each(|level| new_line(out, level));
    out.push(closing);
}
