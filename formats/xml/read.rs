//! Reading XML.

use quick_xml::errors::IllFormedError;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{ITEM, TYPE, escaped_char, referenced_char};
use crate::formats::budget::Budget;
use crate::formats::names::{quoted, shortened, suggestion};
use crate::formats::text::plain_char;
use crate::formats::value::{Form, Node};
use crate::formats::{Error, Span, Value};

const TYPES: &[&str] = &["text", "escaped", "nothing", "list", "map", "pairs"];

/// The value of a document's root element, whatever its name.
pub(in crate::formats) fn parse(text: &str) -> Result<Value, Error> {
    let mut parser = Parser { text, reader: Reader::from_str(text), budget: Budget::default() };
    parser.reader.config_mut().expand_empty_elements = true;
    let mut document = Element::default();
    parser.content(&mut document, None, 0)?;
    let mut roots = document.children.into_iter();
    match (roots.next(), roots.next(), document.text.trim()) {
        (Some((_, root)), None, "") => Ok(root),
        (_, second, _) => Err(Error::new("an XML file holds one element, with everything else inside it")
            .at(second.map_or(Span::default(), |(name, _)| name.span))),
    }
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    budget: Budget,
}

#[derive(Default)]
struct Element {
    kind: Option<Value>,
    text: String,
    /// Attributes, then elements, each under its name.
    children: Vec<(Value, Value)>,
    /// From the end of the start tag to the start of the end tag.
    inside: Span,
}

impl Parser<'_> {
    fn position(&self) -> usize {
        self.text.floor_char_boundary(self.reader.buffer_position() as usize)
    }

    /// The place of a slice of the text.
    fn place(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len());
        Span::new(start, self.text.len().min(start + part.len()))
    }

    /// Reads up to the end of the element `name`, or without one to the end of the text.
    fn content(&mut self, element: &mut Element, name: Option<&Value>, depth: usize) -> Result<(), Error> {
        let start = self.position();
        loop {
            let before = self.position();
            match (self.reader.read_event().map_err(|error| self.malformed(error))?, name) {
                (Event::Start(tag), _) => element.children.push(self.element(&tag, before, depth)?),
                (Event::Text(text), _) => element.text.push_str(&text.xml10_content()),
                (Event::CData(text), _) => element.text.push_str(&text.xml10_content()),
                (Event::GeneralRef(_), _) => element.text.push(self.reference(Span::new(before, self.position()))?),
                (Event::Eof, Some(name)) => {
                    return Err(Error::new(format!("the element {} is never closed", name.described())).at(name.span));
                }
                (Event::End(_) | Event::Eof, _) => {
                    element.inside = Span::new(start, before);
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    fn element(&mut self, tag: &BytesStart, start: usize, depth: usize) -> Result<(Value, Value), Error> {
        let name = Value::text(tag.name().0).at(self.place(tag.name().0));
        // Text has an element too, so elements nest one deeper than values.
        Budget::deeper(depth.saturating_sub(1)).map_err(|error| error.at(name.span))?;
        let mut element = self.attributes(tag).map_err(|error| error.at(name.span))?;
        self.content(&mut element, Some(&name), depth + 1)?;
        let whole = Span::new(start, self.position());
        let value = element.into_value(whole).map_err(|error| error.at(name.span))?;
        Ok((name, self.budget.admit(value)?))
    }

    fn attributes(&mut self, tag: &BytesStart) -> Result<Element, Error> {
        let faulty = || Error::new("this element has a faulty attribute").with_hint("write each as `name=\"value\"`");
        let mut element = Element::default();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(|_| faulty())?;
            let text = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|_| faulty())?;
            let value = self.budget.admit(Value::bare(&text).at(self.place(&attribute.value)))?;
            match attribute.key.0 {
                TYPE => element.kind = Some(value),
                key if key == "xmlns" || key.contains(':') => {}
                key => element.children.push((Value::text(key).at(self.place(key)), value)),
            }
        }
        Ok(element)
    }

    fn reference(&self, span: Span) -> Result<char, Error> {
        let written = &self.text[span.range()];
        referenced_char(written).map(|(c, _)| c).ok_or_else(|| {
            Error::new(format!("{} names no character", quoted(written))).with_hint("write `&` as `&amp;`").at(span)
        })
    }

    fn malformed(&self, error: quick_xml::Error) -> Error {
        let start = self.text.floor_char_boundary(self.reader.error_position() as usize);
        let error = match error {
            quick_xml::Error::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                Error::new(format!("expected the end of {}, found the end of {}", quoted(&expected), quoted(&found)))
            }
            other => Error::new(format!("this is not valid XML: {}", shortened(&other.to_string(), 200))),
        };
        error
            .with_hint("in text, write `<` as `&lt;` and `&` as `&amp;`")
            .at(Span::new(start, self.text.ceil_char_boundary(start + 1)))
    }
}

impl Element {
    fn into_value(self, whole: Span) -> Result<Value, Error> {
        let is_item = |(name, _): &(Value, Value)| name.as_text() == Some(ITEM);
        let (is_blank, is_leaf) = (self.text.trim().is_empty(), self.children.is_empty());
        let kind = match self.kind.as_ref().and_then(Value::as_text) {
            Some(kind) => kind,
            None if is_leaf && is_blank => return Ok(Value::text(self.text).written(Form::Blank).at(whole)),
            None if is_leaf => return Ok(Value::bare(&self.text).at(self.inside)),
            None if self.children.iter().all(is_item) => "list",
            None => "map",
        };
        let node = match kind {
            "text" if is_leaf => return Ok(Value::text(self.text).at(self.inside)),
            "escaped" if is_leaf => return Ok(Value::text(unescaped(&self.text)).at(self.inside)),
            "nothing" if is_leaf && is_blank => Node::Nothing,
            "map" if is_blank => Node::Map(self.children),
            "list" if is_blank => {
                let item = |child| if is_item(&child) { child.1 } else { Value::keyed(child) };
                Node::List(self.children.into_iter().map(item).collect())
            }
            "pairs" if is_blank && self.children.len().is_multiple_of(2) => {
                Node::map_of(self.children.into_iter().map(|(_, part)| part).collect())
            }
            _ if !is_blank && !is_leaf => return Err(Error::new("this element holds both text and other values")),
            _ if TYPES.contains(&kind) => return Err(Error::new(format!("this element is not of the type `{kind}`"))),
            _ => return Err(Error::new(format!("{} is not a type", quoted(kind))).with_hint(suggestion(kind, TYPES))),
        };
        Ok(Value::new(node).at(whole))
    }
}

fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((c, length)) = escaped_char(rest).or_else(|| plain_char(rest)) {
        text.push(c);
        rest = &rest[length..];
    }
    text
}
