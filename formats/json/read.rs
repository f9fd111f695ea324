//! Reading JSON. `serde_json` reads the strings; the brackets are read here, because it gives no places.

use super::ANY_MAP;
use crate::formats::budget::Budget;
use crate::formats::names::quoted;
use crate::formats::text::pasted_character;
use crate::formats::value::{Form, Node};
use crate::formats::{Error, Span, Value};

/// The value that a JSON text holds. Trailing commas are allowed.
pub fn parse(text: &str) -> Result<Value, Error> {
    let mut parser = Parser { text, at: 0, budget: Budget::default() };
    let value = parser.value(0)?;
    match parser.peek() {
        None => Ok(value),
        Some(_) => Err(parser.expected("nothing more")),
    }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    budget: Budget,
}

impl Parser<'_> {
    /// The next character, after any blanks.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\r', '\n', '\u{feff}']);
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, mark: char) -> bool {
        let found = self.peek() == Some(mark);
        self.at += usize::from(found);
        found
    }

    fn value(&mut self, depth: usize) -> Result<Value, Error> {
        let (first, start) = (self.peek(), self.at);
        let node = match first {
            Some('[') => self.parts(']', depth).map(Node::List),
            Some('{') => self.parts('}', depth).map(object),
            Some('"') => self.string().map(Node::Text),
            _ => self.literal(),
        };
        let node = node.map_err(|error| error.at(Span::new(start, start + 1)))?;
        self.budget.admit(Value::new(node).at(Span::new(start, self.at)))
    }

    /// The elements of an array, or the keys and values of an object.
    fn parts(&mut self, closer: char, depth: usize) -> Result<Vec<Value>, Error> {
        let (depth, mut parts) = (Budget::deeper(depth)?, Vec::new());
        self.at += 1;
        while !self.eat(closer) {
            if closer == '}' {
                if self.peek() != Some('"') {
                    return Err(self.expected("a key in double quotes"));
                }
                parts.push(self.value(depth)?);
                if !self.eat(':') {
                    return Err(self.expected("`:`"));
                }
            }
            parts.push(self.value(depth)?);
            if !self.eat(',') && self.peek() != Some(closer) {
                return Err(self.expected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(parts)
    }

    fn string(&mut self) -> Result<String, Error> {
        let mut strings = serde_json::Deserializer::from_str(&self.text[self.at..]).into_iter();
        match strings.next() {
            Some(Ok(text)) => {
                self.at += strings.byte_offset();
                Ok(text)
            }
            Some(Err(error)) if !error.is_eof() && error.line() == 1 => {
                Err(Error::new("this string has a faulty escape or a control character")
                    .with_hint(r"write a backslash as `\\` and a tab as `\t`"))
            }
            _ => Err(Error::new("this string is not closed on its line").with_hint(r"write a line end as `\n`")),
        }
    }

    fn literal(&mut self) -> Result<Node, Error> {
        let rest = &self.text[self.at..];
        let word = rest.split(|c: char| !c.is_alphanumeric() && !"+-.".contains(c)).next().unwrap_or_default();
        let value = Value::bare(word);
        let node = match value.node {
            _ if word == "null" => Node::Nothing,
            _ if word.is_empty() => return Err(self.expected("a value")),
            node if !matches!(node, Node::Text(_)) && value.form != Form::Letter => node,
            _ => {
                let error =
                    Error::new(format!("{} is not a value", quoted(word))).with_hint("put text in double quotes");
                return Err(error.at(Span::new(self.at, self.at + word.len())));
            }
        };
        self.at += word.len();
        Ok(node)
    }

    fn expected(&mut self, what: &str) -> Error {
        let found = self.peek();
        let span = Span::new(self.at, self.at + found.map_or(0, char::len_utf8));
        let error = found.and_then(pasted_character).unwrap_or_else(|| {
            let found = found.map_or("the end of the text".into(), |_| quoted(&self.text[span.range()]));
            Error::new(format!("expected {what}, found {found}"))
        });
        if found == Some('/') { error.with_hint("JSON has no comments").at(span) } else { error.at(span) }
    }
}

fn object(mut parts: Vec<Value>) -> Node {
    match &mut parts[..] {
        [key, Value { node: Node::List(inner), .. }] if key.as_text() == Some(ANY_MAP) && inner.len() % 2 == 0 => {
            Node::map_of(std::mem::take(inner))
        }
        _ => Node::map_of(parts),
    }
}
