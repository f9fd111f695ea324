//! The untyped tree that every format reads and writes.

use std::collections::BTreeSet;
use std::fmt;

use super::names::quoted;
use super::number::is_number;
use super::{Span, hex};

/// Any data, with the place of each part in its file. Equality ignores places and spelling.
///
/// It prints as one line of Hex. As a part of a serde type it takes any data, and keeps it as it was written.
#[derive(Clone)]
pub struct Value {
    pub(super) node: Node,
    pub(super) form: Form,
    pub(super) span: Span,
}

#[derive(Clone, PartialEq)]
pub(super) enum Node {
    /// `()`, or an absent option.
    Nothing,
    Bool(bool),
    /// Kept as written, so that no digit is lost and it can be read as text.
    Number(String),
    Text(String),
    Tuple(Vec<Value>),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// A name, which is always text, and its data.
    Term(Box<Value>, Vec<Value>),
}

impl Node {
    /// The map of alternating keys and values.
    pub(super) fn map_of(parts: Vec<Value>) -> Self {
        let mut entries = Vec::with_capacity(parts.len() / 2);
        let mut parts = parts.into_iter();
        entries.extend(std::iter::from_fn(|| parts.next().zip(parts.next())));
        Self::Map(entries)
    }
}

/// How a node was or should be written, where that settles a doubt.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Plain,
    /// A boolean as `t` or `f`.
    Letter,
    /// The `true` of a key that stands alone, which is also 1.
    Implied,
    /// Text, or a map of one entry, that is known to name a variant and so is a message.
    Variant,
    /// An XML element with nothing in it, which is empty text, an empty list or an empty map.
    #[cfg_attr(not(feature = "xml"), allow(dead_code))]
    Blank,
    /// Several values in a row: a term's data where formats write it as one list, or a Bauble type's.
    Spread,
    /// A term that only names the type of its one datum, as Bauble's `Card {…}` does.
    Typed,
    /// A list written as `A | B`, which also reads as that text.
    Flags,
}

impl Value {
    /// Where it stands in its file.
    pub fn span(&self) -> Span {
        self.span
    }

    /// The name and data of a term such as `Card(strike, {…})`.
    pub fn as_term(&self) -> Option<(&str, &[Value])> {
        match &self.node {
            Node::Term(name, data) => Some((name.as_text()?, data)),
            Node::Map(_) if self.form == Form::Variant => {
                self.only_entry().and_then(|(name, data)| Some((name.as_text()?, data.as_data())))
            }
            _ => None,
        }
    }

    /// The text of a word or a string, or a number or boolean as it was written.
    pub fn as_text(&self) -> Option<&str> {
        match (&self.node, self.form) {
            (Node::Text(text) | Node::Number(text), _) => Some(text),
            // Bauble's `None` is also a word.
            (Node::Nothing, Form::Variant) => Some("None"),
            (Node::Bool(_), Form::Implied) => Some("1"),
            (Node::Bool(flag), Form::Letter) => Some(if *flag { "t" } else { "f" }),
            (Node::Bool(flag), _) => Some(if *flag { "true" } else { "false" }),
            _ => None,
        }
    }

    /// The elements of a list or a tuple.
    pub fn as_list(&self) -> Option<&[Value]> {
        match &self.node {
            Node::List(items) | Node::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The keys and values of a map, in the order written.
    pub fn as_map(&self) -> Option<&[(Value, Value)]> {
        match &self.node {
            Node::Map(entries) => Some(entries),
            _ => None,
        }
    }

    /// A word or a string.
    pub fn text(text: impl Into<String>) -> Self {
        Self::new(Node::Text(text.into()))
    }

    /// The term `name(data…)`.
    pub fn term(name: impl Into<String>, data: Vec<Value>) -> Self {
        Self::new(Node::Term(Box::new(Self::text(name)), data))
    }

    /// The same value at another place.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    /// A text that is twice a key of one map, at any depth. Read as a Rust map, that would lose an entry.
    pub fn repeated_key(&self) -> Option<&str> {
        let (mut seen, entries) = (BTreeSet::new(), self.as_map().unwrap_or_default());
        let repeated = entries.iter().filter_map(|(key, _)| key.as_text()).find(|key| !seen.insert(*key));
        repeated.or_else(|| self.parts().find_map(Self::repeated_key))
    }

    pub(super) fn new(node: Node) -> Self {
        Self { node, form: Form::Plain, span: Span::default() }
    }

    pub(super) fn written(mut self, form: Form) -> Self {
        self.form = form;
        self
    }

    /// The value of a key that stands alone.
    pub(super) fn implied() -> Self {
        Self::new(Node::Bool(true)).written(Form::Implied)
    }

    /// What unquoted text means: a number, a boolean, or else itself.
    pub(super) fn bare(word: &str) -> Self {
        match word {
            "t" | "f" => Self::new(Node::Bool(word == "t")).written(Form::Letter),
            "true" | "false" => Self::new(Node::Bool(word == "true")),
            _ if is_number(word) => Self::new(Node::Number(word.into())),
            _ => Self::text(word),
        }
    }

    /// Tells this value from every other one of its tree, for as long as the tree is borrowed.
    pub(super) fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// The only entry of a map, which is how some formats write a term.
    pub(super) fn only_entry(&self) -> Option<(&Value, &Value)> {
        match self.as_map()? {
            [(key, value)] => Some((key, value)),
            _ => None,
        }
    }

    /// A term's data as the one value under its name, where terms are written as maps.
    pub(super) fn sole_datum(&self) -> Option<&Value> {
        match self.items() {
            [datum] if self.form != Form::Spread => Some(datum),
            _ => None,
        }
    }

    /// The name of the type that Bauble gave this value, and the value without it.
    pub(super) fn as_typed(&self) -> Option<(&Value, &Value)> {
        match &self.node {
            Node::Term(name, inner) if self.form == Form::Typed => Some((name, inner.first()?)),
            _ => None,
        }
    }

    /// A map of one entry, which spans both.
    pub(super) fn keyed((key, value): (Value, Value)) -> Self {
        let span = Span::new(key.span.start().min(value.span.start()), value.span.end());
        Self::new(Node::Map(vec![(key, value)])).at(span)
    }

    /// The same value as a term, if it is a name alone or a map from a name to its data.
    pub(super) fn into_message(self) -> Self {
        match self.as_text() {
            Some(name) => Self::new(Node::Term(Box::new(Self::text(name).at(self.span)), Vec::new())).at(self.span),
            None if self.only_entry().is_some() => self.written(Form::Variant),
            None => self,
        }
    }

    /// A list with each of its elements as a message.
    pub(super) fn into_messages(self) -> Self {
        match self.node {
            Node::List(items) => Self::new(Node::List(items.into_iter().map(Self::into_message).collect())),
            _ => self,
        }
    }

    /// This value as the data under a variant's name, where terms are written as maps.
    pub(super) fn as_data(&self) -> &[Value] {
        self.as_list().unwrap_or(if self.form == Form::Blank { &[] } else { std::slice::from_ref(self) })
    }

    /// The elements of a list or a tuple, or the data of a term.
    pub(super) fn items(&self) -> &[Value] {
        match &self.node {
            Node::List(items) | Node::Tuple(items) | Node::Term(_, items) => items,
            _ => &[],
        }
    }

    /// The values directly inside this one: elements, data, or keys and values.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Value> {
        self.items().iter().chain(self.as_map().unwrap_or_default().iter().flat_map(|(key, value)| [key, value]))
    }

    /// How many values it is, with all those inside it.
    pub(crate) fn size(&self) -> usize {
        1 + self.parts().map(Self::size).sum::<usize>()
    }

    /// How many brackets deep it is, written as Hex.
    pub(super) fn depth(&self) -> usize {
        match self.as_text() {
            Some(_) => 0,
            None if let Some((_, inner)) = self.as_typed() => inner.depth() + usize::from(inner.form == Form::Typed),
            None => 1 + self.parts().map(Self::depth).max().unwrap_or(0),
        }
    }

    /// How a message refers to this value.
    pub(super) fn described(&self) -> String {
        match &self.node {
            Node::Nothing => "nothing".into(),
            Node::Tuple(_) => "a tuple in `( )`".into(),
            Node::List(_) => "a list".into(),
            Node::Map(_) => "a map".into(),
            Node::Term(name, _) => quoted(&format!("{}(…)", name.as_text().unwrap_or_default())),
            Node::Bool(_) if self.form == Form::Implied => "a name without a value".into(),
            _ => quoted(self.as_text().unwrap_or_default()),
        }
    }
}

/// Whether unquoted text would be read as something other than text.
pub(super) fn is_literal(word: &str) -> bool {
    matches!(word, "t" | "f" | "true" | "false") || is_number(word)
}

/// Nothing, which Hex writes as `()`.
impl Default for Value {
    fn default() -> Self {
        Self::new(Node::Nothing)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Value {}

/// Reads one value written as Hex, such as `3`, `"a b"` or `{Health: 5}`.
impl std::str::FromStr for Value {
    type Err = super::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::parse_document(text)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&hex::to_line(self))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
