//! The second step: a plain tree with its types, links, templates and attributes resolved.

use super::scope::{Named, Scope, Unknown, last_name};
use super::syntax::{Expression, Item, Kind, Path};
use crate::formats::budget::Budget;
use crate::formats::error::ErrorKind;
use crate::formats::names::quoted;
use crate::formats::value::{Form, Node};
use crate::formats::{DEPTH_LIMIT, Error, Span, Value};

/// The most mistakes reported in the types and links of all the modules.
pub(super) const MISTAKE_LIMIT: usize = 200;

/// A binding, and what is known of it so far.
pub(super) struct Entry<'a> {
    pub module: usize,
    pub item: Item<'a>,
    /// What a link to it reads as.
    pub id: String,
    pub resolved: Option<Typed<'a>>,
}

/// A value and the full path of its type.
pub(super) type Typed<'a> = (Value, Option<&'a str>);

/// Resolves one binding. The templates that it pastes have been resolved before it.
pub(super) struct Resolver<'a, 'r> {
    pub module: usize,
    pub scope: &'r Scope<'a, 'r>,
    pub entries: &'r [Entry<'a>],
    pub budget: &'r mut Budget,
    pub errors: &'r mut Vec<(usize, Error)>,
}

impl<'a> Resolver<'a, '_> {
    pub fn binding(&mut self, item: &Item<'a>) -> Option<Typed<'a>> {
        let expression = item.value.as_ref()?;
        let declared = item.annotation.as_ref().and_then(|path| match self.scope.named(path) {
            Ok(Named::Type(declared)) => Some(declared),
            other => self.unknown(path, other.err().unwrap_or(Unknown::Type)),
        });
        let (value, found) = self.expression(expression, item.annotation.is_none() && !item.is_copy, declared)?;
        let typed = match (declared, found) {
            (Some(declared), Some(found)) if last_name(declared) != last_name(found) => {
                let message = format!("expected {}, found {}", quoted(declared), quoted(found));
                return self.fail(Error::new(message).at(value.span));
            }
            (Some(declared), None) => (with_type(declared, value.span, value), Some(declared)),
            _ if item.annotation.is_some() && declared.is_none() => return None,
            _ => (value, found),
        };
        if typed.0.depth() > DEPTH_LIMIT { self.fail(Error::too_deep().at(item.name.span)) } else { Some(typed) }
    }

    fn fail<T>(&mut self, error: Error) -> Option<T> {
        if error.kind() != ErrorKind::FollowUp && self.errors.len() < MISTAKE_LIMIT {
            self.errors.push((self.module, error));
        }
        None
    }

    fn unknown<T>(&mut self, path: &Path, why: Unknown) -> Option<T> {
        if self.errors.len() < MISTAKE_LIMIT { self.fail(self.scope.explain(path, why)) } else { None }
    }

    /// A name alone is a plain word, unless it `is_whole` of a definition. `declared` is the type after the `:`.
    fn expression(
        &mut self,
        expression: &Expression<'a>,
        is_whole: bool,
        declared: Option<&'a str>,
    ) -> Option<Typed<'a>> {
        let (attributes, parts) = (self.all(&expression.attributes), self.all(&expression.parts));
        let span = expression.span;
        let plain = |node, form| (Value { node, form, span }, None);
        let (mut value, path) = match &expression.kind {
            Kind::Link(path) => self.link(&Path { value: path, span })?,
            Kind::Named(path) => self.named(path, parts, span, is_whole, declared)?,
            Kind::Scalar(value) => ((**value).clone(), None),
            Kind::Tuple if expression.parts.is_empty() => plain(Node::Nothing, Form::Plain),
            Kind::Tuple => plain(Node::Tuple(parts?), Form::Plain),
            Kind::List => plain(Node::List(parts?), Form::Plain),
            Kind::Flags => plain(Node::List(parts?), Form::Flags),
            Kind::Map => plain(Node::map_of(parts?), Form::Plain),
        };
        if let (Some(first), Node::Map(attributes)) = (expression.attributes.first(), Node::map_of(attributes?)) {
            let Some(fields) = fields_of(&mut value) else {
                let error = Error::new("attributes fill fields, and this value has none");
                return self.fail(error.with_hint("put them before a value with `{ }`").at(first.span));
            };
            fields.splice(..0, attributes);
        }
        Some((self.admit(value)?, path))
    }

    /// Resolves every expression, even after a faulty one.
    fn all(&mut self, expressions: &[Expression<'a>]) -> Option<Vec<Value>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.extend(self.expression(expression, false, None).map(|(value, _)| value));
        }
        (values.len() == expressions.len()).then_some(values)
    }

    fn admit(&mut self, value: Value) -> Option<Value> {
        let (was_spent, span) = (self.budget.is_spent(), value.span);
        match self.budget.admit(value) {
            Ok(value) => Some(value),
            Err(_) if was_spent => None,
            Err(error) => self.too_much(&error, span),
        }
    }

    fn too_much<T>(&mut self, error: &Error, span: Span) -> Option<T> {
        self.fail(Error::new(error.message()).with_hint("every pasted `copy` counts in full").at(span))
    }

    fn link(&mut self, path: &Path) -> Option<Typed<'a>> {
        let target = match self.scope.link(path) {
            Ok(index) => &self.entries[index],
            Err(why) => return self.unknown(path, why),
        };
        if !target.item.is_copy {
            return Some((Value::text(&target.id).at(path.span), None));
        }
        let (template, type_path) = target.resolved.as_ref().filter(|_| !self.budget.is_spent())?;
        if let Err(error) = self.budget.count_whole(template) {
            return self.too_much(&error, path.span);
        }
        let mut pasted = template.clone();
        if target.module != self.module {
            move_to(&mut pasted, path.span);
        }
        Some((pasted, *type_path))
    }

    /// `data` is the tuple or map after the path, if there is one. It is `None` if that has a mistake.
    fn named(
        &mut self,
        path: &Path<'a>,
        data: Option<Vec<Value>>,
        span: Span,
        is_whole: bool,
        declared: Option<&'a str>,
    ) -> Option<Typed<'a>> {
        let name = Value::text(last_name(path)).at(path.span).written(Form::Variant);
        let is_alone = data.as_ref().is_some_and(Vec::is_empty);
        let is_word = is_alone && !path.contains("::") && !(is_whole && path.starts_with(char::is_uppercase));
        match path.value {
            "None" if is_alone => return Some((Value::new(Node::Nothing).written(Form::Variant).at(span), None)),
            "Some" if !is_alone => return Some((term(name, data?.pop()?, span), None)),
            _ if is_word => return Some((name, None)),
            _ => {}
        }
        let named = match (self.scope.named(path), declared) {
            (Ok(named), _) => named,
            (Err(Unknown::Type), Some(declared)) if !path.contains("::") => Named::Variant(declared),
            (Err(why), _) => return self.unknown(path, why),
        };
        let (type_path, inner) = match (named, data?.pop()) {
            (Named::Type(path) | Named::Variant(path), None) => (path, name),
            (Named::Variant(path), Some(data)) => (path, term(name, data, span)),
            (Named::Type(path), Some(data)) => (path, single(data)),
        };
        Some((with_type(type_path, path.span, inner).at(span), Some(type_path)))
    }
}

/// What a type's brackets hold: the one value in `Type(value)`, or else all of them.
fn single(mut data: Value) -> Value {
    match &mut data.node {
        Node::Tuple(items) if items.len() == 1 => items.remove(0),
        Node::Tuple(_) => data.written(Form::Spread),
        Node::Nothing => Value::new(Node::List(Vec::new())).written(Form::Spread).at(data.span),
        _ => data,
    }
}

fn term(name: Value, data: Value, span: Span) -> Value {
    let data = match data.node {
        Node::Tuple(items) => items,
        Node::Nothing => Vec::new(),
        _ => vec![data],
    };
    Value::new(Node::Term(Box::new(name), data)).at(span)
}

fn with_type(type_path: &str, span: Span, inner: Value) -> Value {
    let name = Value::text(last_name(type_path)).at(span);
    Value::new(Node::Term(Box::new(name), vec![inner])).written(Form::Typed).at(span)
}

/// The fields of a map, a struct or a variant. A name alone gets some.
fn fields_of(value: &mut Value) -> Option<&mut Vec<(Value, Value)>> {
    let empty = Value::new(Node::Map(Vec::new())).at(value.span);
    if let (Node::Term(name, inner), Form::Typed) = (&mut value.node, value.form)
        && let [inner] = &mut inner[..]
        && inner.form == Form::Variant
    {
        *inner = if inner == &**name { empty } else { term(inner.clone(), empty, inner.span) };
    }
    match &mut value.node {
        Node::Map(fields) => Some(fields),
        Node::Term(_, data) | Node::Tuple(data) => data.last_mut().and_then(fields_of),
        _ => None,
    }
}

/// Gives every part the place `span`.
fn move_to(value: &mut Value, span: Span) {
    value.span = span;
    match &mut value.node {
        Node::Term(name, data) => data.iter_mut().chain([&mut **name]).for_each(|part| move_to(part, span)),
        Node::Tuple(items) | Node::List(items) => items.iter_mut().for_each(|item| move_to(item, span)),
        Node::Map(entries) => {
            entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|part| move_to(part, span))
        }
        _ => {}
    }
}
