//! Asking a serde type what it holds, for a format whose own text does not say.

use std::cell::Cell;

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{Deserialize, DeserializeSeed, EnumAccess, IntoDeserializer, SeqAccess, VariantAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::access::Located;
use super::placeholder::Placeholder;
use super::tree::TREE;
use crate::formats::span::SPANNED;
use crate::formats::{Error, Span};

/// What a type reads.
#[derive(Debug)]
pub(crate) enum Shape {
    /// Text whose place nobody asks for, so it is only shown.
    Text,
    /// Anything else that is one piece of text: an id, a script, a number or a variant.
    Word,
    Flag,
    /// A [`Value`](crate::formats::Value), which is any data.
    Tree,
    List(Box<Shape>),
    /// By any key.
    Map(Box<Shape>),
    Fields(Vec<(&'static str, Shape)>),
}

impl Shape {
    /// That of the last datum of one of an enum's variants.
    pub fn of_variant<T: for<'de> Deserialize<'de>>(variant: &'static str) -> Self {
        Self::at::<T>(&[variant])
    }

    /// serde cannot go on without a value, so each place takes a reading of its own.
    fn at<T: for<'de> Deserialize<'de>>(path: &[&'static str]) -> Self {
        let asked = Cell::new(Asked::Word);
        let _ = T::deserialize(Probe { path, is_spanned: false, asked: &asked });
        let inner = |step| Self::at::<T>(&[path, &[step]].concat());
        match asked.get() {
            Asked::Text => Self::Text,
            Asked::Word => Self::Word,
            Asked::Flag => Self::Flag,
            Asked::Tree => Self::Tree,
            Asked::List => Self::List(Box::new(inner(""))),
            Asked::Map => Self::Map(Box::new(inner(""))),
            Asked::Fields(names) => Self::Fields(names.iter().map(|&name| (name, inner(name))).collect()),
        }
    }
}

#[derive(Clone, Copy)]
enum Asked {
    Text,
    Word,
    Flag,
    Tree,
    List,
    Map,
    Fields(&'static [&'static str]),
}

/// Leads a type down a path of variants, keys and elements, and notes what it asks for at the end.
#[derive(Clone, Copy)]
struct Probe<'a> {
    path: &'a [&'static str],
    is_spanned: bool,
    asked: &'a Cell<Asked>,
}

impl Probe<'_> {
    fn note<T>(self, asked: Asked) -> Result<T, Error> {
        self.asked.set(asked);
        Err(Error::follow_up())
    }

    fn step(self, asked: Asked) -> Result<(&'static str, Self), Error> {
        match self.path.split_first() {
            Some((step, path)) => Ok((step, Self { path, is_spanned: false, ..self })),
            None => self.note(asked),
        }
    }
}

impl IntoDeserializer<'_, Error> for Probe<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl<'de> Deserializer<'de> for Probe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        self.note(Asked::Word)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        self.note(Asked::Flag)
    }

    fn deserialize_string<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        self.note(if self.is_spanned { Asked::Word } else { Asked::Text })
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &'static str, visitor: V) -> Result<V::Value, Error> {
        match name {
            SPANNED => visitor.visit_seq(Located::new(Span::default(), Self { is_spanned: true, ..self })),
            TREE => self.note(Asked::Tree),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Last { before: 0, probe: self.step(Asked::List)?.1 })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new([(Placeholder::default(), self.step(Asked::Map)?.1)].into_iter()))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_map(MapDeserializer::new([self.step(Asked::Fields(names))?].into_iter()))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        visitor.visit_enum(self)
    }

    forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier
        ignored_any
    }
}

impl<'de> EnumAccess<'de> for Probe<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let (variant, inner) = self.step(Asked::Word)?;
        Ok((seed.deserialize(BorrowedStrDeserializer::<Error>::new(variant))?, inner))
    }
}

impl<'de> VariantAccess<'de> for Probe<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.note(Asked::Word)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(Last { before: count - 1, probe: self })
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", names, visitor)
    }
}

/// A sequence that ends in the probe.
struct Last<'a> {
    before: usize,
    probe: Probe<'a>,
}

impl<'de> SeqAccess<'de> for Last<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(before) = self.before.checked_sub(1) else { return seed.deserialize(self.probe).map(Some) };
        self.before = before;
        seed.deserialize(Placeholder::default()).map(Some)
    }
}
