//! A [`Value`] as a part of a serde type.
//!
//! serde's data model has no room for places and spellings. So our own reader and writer are handed the whole tree
//! beside it, and any other gets plain data.

use std::cell::Cell;
use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::value::{Form, Node};
use crate::formats::{Error, Value, number, to_value};

/// The type name by which a `Value` makes itself known.
pub(super) const TREE: &str = "$cardscript::Value";

thread_local! {
    static HANDED: Cell<Option<Value>> = const { Cell::new(None) };
}

/// Holds a tree ready for as long as the call lasts.
pub(super) fn hand<T>(value: Value, call: impl FnOnce() -> T) -> T {
    HANDED.set(Some(value));
    let result = call();
    HANDED.set(None);
    result
}

pub(super) fn take_handed() -> Option<Value> {
    HANDED.take()
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        hand(self.clone(), || serializer.serialize_newtype_struct(TREE, &Plain(self)))
    }
}

impl Value {
    /// The same data in only the kinds that every format and language has: a tuple is a list, a term is a map from its
    /// name to its data, `6.0` is 6, and every key is text, as is a number that JSON could not write, such as `007`.
    ///
    /// # Errors
    /// If it is past the limits of the formats.
    pub(crate) fn plain(&self) -> Result<Self, Error> {
        to_value(&Plain(self))
    }
}

struct Plain<'a>(&'a Value);

impl Serialize for Plain<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let value = self.0.untyped();
        match &value.node {
            Node::Nothing => serializer.serialize_unit(),
            Node::Bool(flag) => serializer.serialize_bool(*flag),
            Node::Text(text) => serializer.serialize_str(text),
            Node::Number(text) => match number::whole(text).filter(|it| it == text || decimal(text).is_some()) {
                Some(digits) if let Ok(number) = digits.parse() => serializer.serialize_i64(number),
                Some(digits) if let Ok(number) = digits.parse() => serializer.serialize_u64(number),
                _ if let Some(number) = decimal(text) => serializer.serialize_f64(number),
                _ => serializer.serialize_str(text),
            },
            Node::Tuple(items) | Node::List(items) => serializer.collect_seq(items.iter().map(Plain)),
            Node::Map(entries) => serializer.collect_map(entries.iter().map(|(key, it)| (key.as_key(), Plain(it)))),
            Node::Term(name, data) => match &data[..] {
                [] => Plain(name).serialize(serializer),
                [datum] if value.form != Form::Spread => serializer.collect_map([(name.as_key(), Plain(datum))]),
                _ => serializer.collect_map([(name.as_key(), data.iter().map(Plain).collect::<Vec<_>>())]),
            },
        }
    }
}

fn decimal(text: &str) -> Option<f64> {
    let has_point_or_power = text.contains(['.', 'e', 'E']);
    text.parse().ok().filter(|number: &f64| has_point_or_power && number.is_finite())
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(TREE, Any)
    }
}

struct Any;

macro_rules! scalars {
    ($($visit:ident $type:ty,)*) => {$(
        fn $visit<E: serde::de::Error>(self, value: $type) -> Result<Value, E> {
            to_value(&value).map_err(E::custom)
        }
    )*};
}

impl<'de> Visitor<'de> for Any {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars! {
        visit_bool bool, visit_i64 i64, visit_u64 u64, visit_i128 i128, visit_u128 u128, visit_f64 f64, visit_str &str,
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(take_handed().unwrap_or_default())
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::default())
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        Value::deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items: Result<_, _> = std::iter::from_fn(|| items.next_element().transpose()).collect();
        items.map(|items| Value::new(Node::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<_, _>>().map(Value::map)
    }
}
