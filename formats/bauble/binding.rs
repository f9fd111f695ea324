//! A resolved `name = value`.

use serde::Deserialize;

use super::resolve::Typed;
use crate::formats::value::{Form, Node};
use crate::formats::{Error, Span, Spanned, Value, from_value};

/// A name and its value, with links and templates resolved. Every place in it is in its own module's text.
#[derive(Clone, Debug)]
pub struct Binding {
    module: usize,
    name: Spanned<String>,
    type_path: Option<String>,
    value: Option<Value>,
}

impl Binding {
    pub(super) fn new(module: usize, name: Spanned<String>, resolved: Option<Typed>) -> Self {
        let (value, type_path) = resolved.unzip();
        Self { module, name, type_path: type_path.flatten().map(String::from), value }
    }

    /// The index of its module.
    pub fn module(&self) -> usize {
        self.module
    }

    /// Its bare name.
    pub fn name(&self) -> &Spanned<String> {
        &self.name
    }

    /// The full path of its type, if it names one.
    pub fn type_path(&self) -> Option<&str> {
        self.type_path.as_deref()
    }

    /// Its value, or `None` if that has a mistake.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    /// The third step: its value as a Rust type.
    pub fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Error> {
        from_value(self.value().ok_or_else(|| Error::follow_up().at(self.name.span))?)
    }

    /// The binding as a message whose first datum is its name: `strike = Card {…}` is `Card(strike, {…})`.
    ///
    /// It is `None` if the value has a mistake, and an error if it names no type.
    pub fn to_message(&self) -> Option<Result<Value, Error>> {
        self.message(Some(Value::text(&self.name.value).at(self.name.span)))
    }

    /// Like [`to_message`](Self::to_message), for a type that has no id: `any = Settings {…}` is `Settings({…})`.
    pub fn to_unnamed_message(&self) -> Option<Result<Value, Error>> {
        self.message(None)
    }

    fn message(&self, id: Option<Value>) -> Option<Result<Value, Error>> {
        let value = self.value.as_ref()?;
        let Some((kind, inner)) = value.as_typed() else {
            let error = Error::new("this value needs a type").with_hint("name one before it, or make it a `copy`");
            return Some(Err(error.at(self.name.span)));
        };
        let (kind, data) = match (&inner.node, inner.form) {
            (Node::Term(variant, data), Form::Plain) => (&**variant, &data[..]),
            (Node::Text(_), Form::Variant) => (inner, &[][..]),
            (_, Form::Spread) => (kind, inner.items()),
            _ => (kind, std::slice::from_ref(inner)),
        };
        let data = id.into_iter().chain(data.iter().cloned()).collect();
        // A pasted template may stand anywhere in the file.
        let span = if value.span.start() > self.name.span.start() { value.span } else { self.name.span };
        Some(Ok(Value::new(Node::Term(Box::new(kind.clone()), data)).at(Span::new(self.name.span.start(), span.end()))))
    }
}
