//! Reading one value of the tree as whatever a serde type asks for.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserializer;
use serde::de::Visitor;

use super::access::{self, Elements, Located};
use super::tree::{TREE, hand};
use super::variant::{self, TermAsEntry};
use super::{Attempt, inside_some};
use crate::formats::names::{quoted, same};
use crate::formats::number;
use crate::formats::span::SPANNED;
use crate::formats::value::{Form, Node};
use crate::formats::{Error, Span, Value};

/// How many lists and options may be implied around one value. A recursive type would imply them for ever.
const IMPLIED_LIMIT: u8 = 8;

#[derive(Clone, Copy)]
pub(super) struct ValueDeserializer<'de, 'a> {
    pub value: &'de Value,
    pub attempt: &'a Attempt,
    /// The variant whose data this is, which names it better than its Rust type does.
    owner: Option<&'static str>,
    /// The name of the type that the file gave the value.
    pub typed: Option<&'de Value>,
    implied: u8,
}

impl<'de, 'a> ValueDeserializer<'de, 'a> {
    pub fn new(value: &'de Value, attempt: &'a Attempt, owner: Option<&'static str>) -> Self {
        let mut reader = Self { value, attempt, owner, typed: None, implied: 0 };
        while let Some((name, inner)) = reader.value.as_typed() {
            (reader.typed, reader.value) = (Some(name), inner);
        }
        reader
    }

    /// Fails if the file gave the value another type than `name`, or than the variant that holds it.
    pub fn check_type(self, name: &str) -> Result<(), Error> {
        let fits = |given: &str| same(given, name) || self.owner.is_some_and(|owner| same(given, owner));
        match self.typed {
            Some(given) if !given.as_text().is_some_and(fits) => {
                Err(Error::new(format!("expected {}, found {}", quoted(name), given.described())).at(given.span))
            }
            _ => Ok(()),
        }
    }

    /// Whether the value is just `name`, which stands for that type with no data.
    fn is_only(self, name: &str) -> bool {
        self.value.form == Form::Variant && self.value.as_text().is_some_and(|text| same(text, name))
    }

    pub fn expected(self, what: impl Display) -> Error {
        Error::new(format!("expected {what}, found {}", self.value.described()))
    }

    /// The same value, as the content of a list or an option that was not written.
    fn implied(self) -> Result<Self, Error> {
        match self.implied {
            IMPLIED_LIMIT => Err(self.expected("a list")),
            implied => Ok(Self { implied: implied + 1, ..self }),
        }
    }

    /// The value's place. Text keeps its own, so that offsets in it can be found; other data begins at its type.
    fn span(self) -> Span {
        match (self.typed, self.value.as_text()) {
            (Some(name), None) if name.span.start() < self.value.span.start() => {
                Span::new(name.span.start(), self.value.span.end())
            }
            _ => self.value.span,
        }
    }

    /// A copy, with its type's name.
    fn whole_value(self) -> Value {
        let typed = |name: &Value| Node::Term(Box::new(name.clone()), vec![self.value.clone()]);
        self.typed.map_or_else(|| self.value.clone(), |it| Value::new(typed(it)).written(Form::Typed).at(self.span()))
    }

    fn text(self) -> Option<&'de str> {
        match self.value.as_term() {
            Some((name, [])) => Some(name),
            _ => self.value.as_text(),
        }
    }

    fn whole<T: FromStr + Display>(self, least: T, most: T) -> Result<T, Error> {
        let text = self.value.as_text().unwrap_or_default().trim();
        number::whole(text).ok_or_else(|| self.expected("a whole number"))?.parse().map_err(|_| {
            Error::new(format!("{} is out of range", quoted(text)))
                .with_hint(format!("write a whole number from {least} to {most}"))
        })
    }

    fn decimal<T: FromStr + Into<f64> + Copy>(self) -> Result<T, Error> {
        let text = self.value.as_text().unwrap_or_default().trim();
        match text.parse::<T>().ok().or_else(|| number::whole(text)?.parse().ok()) {
            Some(number) if number.into().is_infinite() && text.contains(|c: char| c.is_ascii_digit()) => {
                Err(Error::new(format!("{} is out of range", quoted(text))))
            }
            Some(number) => Ok(number),
            None => Err(self.expected("a number")),
        }
    }

    fn entries(self, what: &str) -> Result<&'de [(Value, Value)], Error> {
        match &self.value.node {
            Node::Map(entries) => Ok(entries),
            Node::List(items) if items.is_empty() => Ok(&[]),
            _ if self.value.form == Form::Blank => Ok(&[]),
            _ => Err(self.expected(what)),
        }
    }
}

/// Gives a number to a type that takes anything, as the narrowest kind that holds it.
fn visit_number<'de, V: Visitor<'de>>(reader: ValueDeserializer, text: &str, visitor: V) -> Result<V::Value, Error> {
    if let Ok(number) = text.parse() {
        visitor.visit_u64(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_i64(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_u128(number)
    } else if let Ok(number) = text.parse() {
        visitor.visit_i128(number)
    } else {
        visitor.visit_f64(reader.decimal()?)
    }
}

/// Whether this is `Some(())`, `Some(Some(()))` and so on.
fn is_some_of_nothing(value: &Value) -> bool {
    inside_some(value).is_some_and(|inner| inner.node == Node::Nothing || is_some_of_nothing(inner))
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty,)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.whole(<$type>::MIN, <$type>::MAX)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for ValueDeserializer<'de, '_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value.node {
            _ if is_some_of_nothing(self.value) => self.deserialize_option(visitor),
            Node::Nothing => visitor.visit_unit(),
            Node::Bool(flag) => visitor.visit_bool(*flag),
            Node::Number(text) => visit_number(self, text, visitor),
            Node::Text(text) => visitor.visit_borrowed_str(text),
            Node::Tuple(items) | Node::List(items) => visitor.visit_seq(Elements::new(items.iter(), self.attempt)),
            Node::Map(entries) => access::visit_map(entries, None, self.attempt, visitor),
            Node::Term(_, data) if data.is_empty() => self.deserialize_str(visitor),
            Node::Term(name, data) => visitor.visit_map(TermAsEntry::new(self, name, data)),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let text = self.value.as_text().unwrap_or_default().trim();
        let text = number::whole(text).unwrap_or(text.into());
        let among = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(&text));
        if among(["1", "t", "true", "y", "yes"]) {
            visitor.visit_bool(true)
        } else if among(["0", "f", "false", "n", "no"]) {
            visitor.visit_bool(false)
        } else {
            Err(self.expected("`true` or `false`"))
        }
    }

    whole_numbers! {
        deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16, deserialize_i32 visit_i32 i32,
        deserialize_i64 visit_i64 i64, deserialize_i128 visit_i128 i128,
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_u128 visit_u128 u128,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f32(self.decimal()?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.decimal()?)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let letter = self.text().and_then(|text| text.parse().ok());
        visitor.visit_char(letter.ok_or_else(|| self.expected("one character"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.form == Form::Flags {
            let flags = self.value.items().iter().filter_map(|flag| Self::new(flag, self.attempt, None).text());
            return visitor.visit_string(flags.collect::<Vec<_>>().join(" | "));
        }
        visitor.visit_borrowed_str(self.text().ok_or_else(|| self.expected("a word or a string"))?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_byte_buf(serde::Deserialize::deserialize(self)?)
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match inside_some(self.value) {
            Some(inner) => visitor.visit_some(Self::new(inner, self.attempt, self.owner)).map_err(|e| e.at(inner.span)),
            None if self.value.node == Node::Nothing => visitor.visit_none(),
            None => visitor.visit_some(self.implied()?),
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value.node == Node::Nothing || self.entries("").is_ok_and(<[_]>::is_empty) {
            true => visitor.visit_unit(),
            false => Err(self.expected("nothing")),
        }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        self.check_type(name)?;
        if self.is_only(name) { visitor.visit_unit() } else { self.deserialize_unit(visitor) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match name {
            SPANNED => visitor.visit_seq(Located::new(self.span(), self)),
            TREE => hand(self.whole_value(), || visitor.visit_unit()),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match &self.value.node {
            Node::List(items) if self.value.form != Form::Spread => {
                visitor.visit_seq(Elements::new(items.iter(), self.attempt))
            }
            _ if self.value.form == Form::Blank => visitor.visit_seq(access::Only(None)),
            Node::Map(set) if self.typed.is_none() && set.iter().all(|(_, value)| value.form == Form::Implied) => {
                visitor.visit_seq(Elements::new(set.iter().map(|(key, _)| key), self.attempt))
            }
            _ => visitor.visit_seq(access::Only(Some(Self { owner: None, ..self.implied()? }))),
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        let items = self.value.as_list().ok_or_else(|| self.expected(format_args!("a tuple of {count}")))?;
        access::visit_positions(items, count, None, self.attempt, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.check_type(name)?;
        match self.typed {
            Some(_) => access::visit_positions(self.value.as_data(), count, Some(name), self.attempt, visitor),
            None => self.deserialize_tuple(count, visitor),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        access::visit_map(self.entries("a map in `{ }`")?, None, self.attempt, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        properties: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let shape = access::Shape { name: self.owner.unwrap_or(name), properties };
        self.check_type(name)?;
        let entries = if self.is_only(name) { &[] } else { self.entries("properties in `{ }`")? };
        access::visit_map(entries, Some(shape), self.attempt, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(variant::Variant::new(self, name, variants)?)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }
}
