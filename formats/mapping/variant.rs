//! Reading a term, a word or a map of one entry as a variant of an enum.

use serde::Deserializer;
use serde::de::value::{BorrowedStrDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, EnumAccess, MapAccess, VariantAccess, Visitor};

use super::access::{Elements, refuse_surplus, visit_positions};
use super::placeholder::Absent;
use super::read::ValueDeserializer;
use crate::formats::names::{self, in_words, quoted, suggestion};
use crate::formats::value::{Form, Node};
use crate::formats::{Error, Value};

pub(super) struct Variant<'de, 'a> {
    reader: ValueDeserializer<'de, 'a>,
    name: &'de Value,
    /// The variant that the name means.
    known: Option<&'static str>,
    data: &'de [Value],
    /// The data as one value, where it was written under the name as a key.
    whole: Option<&'de Value>,
    kind: &'static str,
    variants: &'static [&'static str],
}

impl<'de, 'a> Variant<'de, 'a> {
    pub fn new(
        reader: ValueDeserializer<'de, 'a>,
        kind: &'static str,
        variants: &'static [&'static str],
    ) -> Result<Self, Error> {
        // In Bauble a variant may stand where a type does: `Card {…}` for `Definition::Card {…}`.
        let is_variant = |name: &&Value| {
            name.as_text().is_some_and(|name| !names::same(name, kind) && names::find(name, variants).is_some())
        };
        let as_type = reader.typed.filter(is_variant);
        if as_type.is_none() {
            reader.check_type(kind)?;
        }
        let value = reader.value;
        let (name, data, whole) = match (&value.node, value.only_entry()) {
            _ if let Some(name) = as_type => match value.form {
                Form::Spread => (name, value.items(), None),
                Form::Variant if value == name => (name, &[][..], None),
                _ => (name, std::slice::from_ref(value), None),
            },
            (Node::Term(name, data), _) => (&**name, &data[..], None),
            (_, Some((name, whole))) => (name, whole.as_data(), Some(whole)),
            _ => (value, &[][..], None),
        };
        let Some(text) = name.as_text() else {
            let error = reader.expected(format_args!("a kind of {}", in_words(kind)));
            return Err(error.with_hint(names::listing(variants)));
        };
        Ok(Self { reader, name, known: names::find(text, variants), data, whole, kind, variants })
    }

    /// The data of a variant that holds one value, if it is there.
    fn datum(&self) -> Result<Option<&'de Value>, Error> {
        if self.whole.is_none() {
            refuse_surplus(self.data, 1, self.known, self.reader.attempt)?;
        }
        match self.whole.or(self.data.first()) {
            Some(datum) if self.reader.attempt.leaves_out(datum) => Err(Error::follow_up()),
            datum => Ok(datum),
        }
    }

    fn spelling(&self) -> &'de str {
        self.known.or(self.name.as_text()).unwrap_or_default()
    }

    fn unknown(&self) -> Error {
        Error::new(format!("{} is not a kind of {}", quoted(self.spelling()), in_words(self.kind)))
            .with_hint(suggestion(self.spelling(), self.variants))
            .at(self.name.span)
    }

    fn needs_value(&self) -> Error {
        Error::new(format!("{} needs a value", self.name.described()))
    }
}

impl<'de> EnumAccess<'de> for Variant<'de, '_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        // An unknown name is passed on too, since the enum may have a variant for all others.
        match seed.deserialize(BorrowedStrDeserializer::<Error>::new(self.spelling())) {
            Ok(variant) => Ok((variant, self)),
            Err(_) => Err(self.unknown()),
        }
    }
}

impl<'de> VariantAccess<'de> for Variant<'de, '_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        let is_empty = |whole: &Value| whole.node == Node::Nothing;
        match self.known.is_none() || self.whole.is_some_and(is_empty) {
            true => Ok(()),
            false => refuse_surplus(self.data, 0, self.known, self.reader.attempt),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        match self.datum()? {
            Some(datum) => self.reader.attempt.read(datum, self.known, seed),
            None => seed.deserialize(Absent(self.reader.value.span)).map_err(|_| self.needs_value()),
        }
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        visit_positions(self.data, count, self.known, self.reader.attempt, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        properties: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.datum()? {
            Some(datum) => ValueDeserializer::new(datum, self.reader.attempt, self.known)
                .deserialize_struct(self.kind, properties, visitor)
                .map_err(|error| error.blame(datum)),
            None => Absent(self.reader.value.span).deserialize_map(visitor),
        }
    }
}

/// A term for a type that takes anything: a map from its name to its data, which is how serde buffers a variant.
pub(super) struct TermAsEntry<'de, 'a> {
    reader: ValueDeserializer<'de, 'a>,
    name: Option<&'de Value>,
    data: &'de [Value],
}

impl<'de, 'a> TermAsEntry<'de, 'a> {
    pub fn new(reader: ValueDeserializer<'de, 'a>, name: &'de Value, data: &'de [Value]) -> Self {
        Self { reader, name: Some(name), data }
    }
}

impl<'de> MapAccess<'de> for TermAsEntry<'de, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.name
            .take()
            .map(|name| seed.deserialize(ValueDeserializer::new(name, self.reader.attempt, None)))
            .transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        let attempt = self.reader.attempt;
        match self.data {
            [datum] if self.reader.value.form != Form::Spread => {
                seed.deserialize(ValueDeserializer::new(datum, attempt, None))
            }
            data => seed.deserialize(SeqAccessDeserializer::new(Elements::new(data.iter(), attempt))),
        }
    }
}
