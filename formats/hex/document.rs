//! Any one value as a whole file. A list of messages is a plain stream of them.

use super::parse::Piece;
use super::scan::{Scanner, begins_message};
use super::stream::{parse_scanned, skip_separators};
use super::write::is_message;
use super::{is_no_warning, messages, to_readable};
use crate::formats::budget::Budget;
use crate::formats::value::Node;
use crate::formats::{Error, Span, Value};

/// The text of a file that holds `value`.
pub(in crate::formats) fn to_document(value: &Value) -> String {
    match &value.node {
        Node::List(items) if items.iter().all(is_message) => {
            items.iter().map(|item| to_readable(item) + "\n").collect()
        }
        _ => to_readable(value) + "\n",
    }
}

/// The value that a file holds. A stream of one message is that message, which also reads as a list of one.
pub(in crate::formats) fn parse_document(text: &str) -> Result<Value, Error> {
    let start = skip_separators(text, 0);
    if start < text.len() && !begins_message(&text[start..], 0) {
        let mut scanner = Scanner::new(text, start);
        let stop = scanner.scan_on(text);
        let value = parse_scanned(Piece { text: &text[start..scanner.at], offset: start }, stop)?;
        match skip_separators(text, scanner.at) {
            end if end == text.len() => return Ok(value),
            _ if value.as_text().is_some() || is_message(&value) => {}
            end => return Err(Error::new("there is more after the end of the value").at(Span::new(end, end))),
        }
    }
    let mut budget = Budget::default();
    let stream = messages(text).filter(is_no_warning).map(|message| budget.admit_whole(message?));
    let mut stream = stream.collect::<Result<Vec<_>, _>>()?;
    Ok(if stream.len() == 1 { stream.remove(0) } else { Value::new(Node::List(stream)).at(Span::new(0, text.len())) })
}
