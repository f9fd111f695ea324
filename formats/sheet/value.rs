//! What a cell means, given what its column holds.

use std::borrow::Cow;

use super::spelling::{self, Local};
use super::{Cell, Origin};
use crate::formats::names::quoted;
use crate::formats::value::Node;
use crate::formats::{Error, Shape, Span, Value};

const AS_TEXT: &str = "if it is meant as text, put a `'` before it";

impl Cell {
    /// Whether it begins with `#`, which makes a column or a row the designers' own.
    pub fn is_own(&self) -> bool {
        self.text.starts_with('#') && self.origin != Origin::Error && !spelling::is_error(&self.text)
    }

    /// Whether it is a box that has not been ticked.
    pub fn is_false(&self) -> bool {
        spelling::boolean(&self.text) == Some(false)
    }

    pub fn is_number(&self) -> bool {
        spelling::local_number(&self.text, Origin::Typed).is_some()
    }

    /// What a spreadsheet has done to it, if that leaves no value to read.
    pub(super) fn fault(&self, shape: &Shape) -> Option<Error> {
        let (text, is_shown) = (&*self.text, matches!(self.origin, Origin::Shown { .. }));
        let origin = match self.origin {
            _ if !is_shown => self.origin,
            _ if spelling::is_error(text) => Origin::Error,
            _ if spelling::is_shortened(text) => Origin::Rounded,
            _ if matches!(shape, Shape::Tree) && spelling::is_iso_date(text) => self.origin,
            _ if spelling::is_date(text) => Origin::Date,
            _ => self.origin,
        };
        let retype = match is_shown {
            true => "type it again with a `'` before it, which keeps it text",
            false => "give the cell the format Text, and type it again",
        };
        let (message, hint) = match origin {
            Origin::Shown { .. } | Origin::Typed | Origin::Stored => return None,
            Origin::Date => ("the spreadsheet has turned this cell into a date or a time".into(), retype),
            Origin::Rounded => ("the spreadsheet has dropped digits of this number".into(), retype),
            Origin::Error => (format!("this cell's formula gives the error {}", quoted(text)), "mend the formula"),
            Origin::Uncalculated => {
                ("this cell's formula has no stored value".into(), "open the workbook in a spreadsheet, and save it")
            }
            Origin::Merged => (
                "this cell is merged with others".into(),
                "unmerge them and fill in each, or begin a heading's text with `#`",
            ),
        };
        Some(Error::new(message).with_hint(hint))
    }

    /// The text that is read.
    pub(super) fn tidied(&self, shape: &Shape) -> Cow<'_, str> {
        let is_prose = matches!(shape, Shape::Text) || matches!(shape, Shape::Tree) && !is_bracketed(&self.text);
        let text = self.block.as_ref().filter(|_| matches!(shape, Shape::Word)).unwrap_or(&self.text);
        if is_prose || text.starts_with('\'') { (**text).into() } else { spelling::straightened(text) }
    }
}

fn is_bracketed(text: &str) -> bool {
    text.starts_with(['[', '{'])
}

/// The text that a leading `'` marks. Before anything that needs no mark it is only an apostrophe, as in `'Tis`.
fn marked(text: &str) -> Option<Value> {
    let (rest, core) = (text.strip_prefix('\'')?, text.trim_start_matches('\''));
    let string = || hex(core, "", "").ok().filter(|it| core.starts_with('"') && it.span.range() == (0..core.len()));
    let value = match string() {
        Some(string) if rest.len() == core.len() => string,
        None if !spelling::would_change(core) && !is_bracketed(core) => return None,
        _ => Value::text(rest),
    };
    Some(value.at(Span::new(1, text.len())))
}

/// Spans count in `text`. With `has_key`, its header names a part of a tree and not the whole.
pub(super) fn read(text: &str, origin: Origin, shape: &Shape, has_key: bool) -> Result<Value, Error> {
    let whole = Span::new(0, text.len());
    let scalar = |node| Ok(Value::new(node).at(whole));
    match shape {
        _ if let Some(value) = marked(text) => Ok(value),
        Shape::Text => scalar(Node::Text(text.into())),
        Shape::Word
            if text.strip_suffix('%').is_some_and(|it| spelling::local_number(it.trim_end(), origin).is_some()) =>
        {
            let hint = "write it as a plain number: `50` for a CHANCE, or `0.5` for a share. \
                Then give the cell the format General";
            Err(Error::new("a percentage could mean either of two numbers").with_hint(hint))
        }
        Shape::Word => scalar(Node::Text(in_plain_notation(text, origin, false)?.into())),
        Shape::Flag => {
            let is_tick = matches!(text, "x" | "X" | "✓" | "✔");
            scalar(spelling::boolean(text).or(is_tick.then_some(true)).map_or(Node::Text(text.into()), Node::Bool))
        }
        Shape::Tree if is_bracketed(text) => hex(text, "", "").map_err(|error| {
            let hint = error.hint().map_or(AS_TEXT.into(), |hint| format!("{hint}; {AS_TEXT}"));
            error.with_hint(hint)
        }),
        Shape::Tree if let Some(flag) = spelling::boolean(text) => scalar(Node::Bool(flag)),
        Shape::Tree
            if !has_key
                && text.ends_with(')')
                && text.split('(').next().is_some_and(|name| !name.ends_with(' '))
                && let Ok(term) = hex(text, "", "") =>
        {
            Ok(term)
        }
        Shape::Tree => match in_plain_notation(text, origin, true)? {
            number if spelling::is_plain_number(&number) => scalar(Node::Number(number.into())),
            _ => scalar(Node::Text(text.into())),
        },
        Shape::List(inner) => match (&**inner, text.chars().find(|c| ":[{".contains(*c))) {
            _ if is_bracketed(text) => hex(text, "", "").or_else(|error| hex(text, "[", "]").map_err(|_| error)),
            (_, Some(':')) => hex(text, "{", "}"),
            (Shape::Text | Shape::Word, None) => scalar(Node::List(words(text))),
            _ => hex(text, "[", "]"),
        },
        Shape::Map(_) | Shape::Fields(_) if is_bracketed(text) => hex(text, "", ""),
        Shape::Map(_) | Shape::Fields(_) if spelling::is_plain_number(text) => {
            let hint = "put its name in the header after a dot, as in `Cost.energy`";
            Err(Error::new("nothing says what this is a number of").with_hint(hint))
        }
        Shape::Map(_) | Shape::Fields(_) => hex(text, "{", "}"),
    }
}

/// The same text, unless it is a number in a local notation. In a tree, text that only looks like one must stay.
fn in_plain_notation(text: &str, origin: Origin, in_tree: bool) -> Result<Cow<'_, str>, Error> {
    let choices = match spelling::local_number(text, origin) {
        None => return Ok(text.into()),
        Some(Local::Plain { number, could_be_list: true }) if in_tree => format!("`{number}`; {AS_TEXT}"),
        Some(Local::Plain { number, .. }) => return Ok(number.into()),
        // With a fourth decimal it is no longer in doubt.
        Some(Local::Doubtful { decimal, whole }) if decimal.ends_with('0') => {
            format!("`{whole}` or `{}`", decimal.trim_end_matches('0').trim_end_matches('.'))
        }
        Some(Local::Doubtful { decimal, whole }) => format!("`{whole}` or `{decimal}0`"),
    };
    Err(Error::new(format!("{} can be read in two ways", quoted(text))).with_hint(format!("write {choices}")))
}

/// Names are separated by commas or spaces, and expressions only by commas.
fn words(text: &str) -> Vec<Value> {
    let (has_spaces, mut depth) = (text.contains(['(', '+', '-', '*', '/', '<', '>', '=']), 0);
    let parts = text.split(|c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth <= 0 && (matches!(c, ',' | ';' | '|' | '\n' | '，' | '、') || c.is_whitespace() && !has_spaces)
    });
    let word = |word: &str| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        Value::text(word).at(Span::new(start, start + word.len()))
    };
    parts.map(str::trim).filter(|part| !part.is_empty()).take(crate::formats::VALUE_LIMIT).map(word).collect()
}

/// Reads Hex whose outer brackets may have been left out.
fn hex(text: &str, opener: &str, closer: &str) -> Result<Value, Error> {
    let inside = |offset: usize| offset.saturating_sub(opener.len()).min(text.len());
    let inside = |span: Span| Span::new(inside(span.start()), inside(span.end()));
    match format!("{opener}{text}\n{closer}").parse::<Value>() {
        Ok(mut value) => {
            value.change_all(&mut |part| part.span = inside(part.span));
            Ok(value)
        }
        Err(error) => Err(error.moved(inside)),
    }
}

impl Value {
    /// Puts a value under a path of keys, making the maps on the way. With `joins`, a map joins one that is there.
    pub(crate) fn put(&mut self, path: &[Value], value: Value, joins: bool) {
        let (Node::Map(entries), Some((key, rest))) = (&mut self.node, path.split_first()) else { return };
        let is_map = |(known, it): &(Value, Value)| known == key && it.as_map().is_some();
        let searches = !rest.is_empty() || joins && value.as_map().is_some();
        self.span = Span::new(self.span.start(), value.span.end());
        let at = match searches.then(|| entries.iter().rposition(is_map)).flatten() {
            Some(at) => at,
            None if rest.is_empty() => return entries.push((key.clone(), value)),
            None => {
                entries.push((key.clone(), Value::map(Vec::new()).at(value.span)));
                entries.len() - 1
            }
        };
        match (&mut entries[at].1, value) {
            (Value { node: Node::Map(known), .. }, Value { node: Node::Map(more), .. }) if rest.is_empty() => {
                known.extend(more);
            }
            (inner, value) => inner.put(rest, value, joins),
        }
    }
}
