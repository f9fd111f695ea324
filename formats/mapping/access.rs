//! Handing the parts of lists, tuples and maps to serde, without those that recovery leaves out.

use serde::Deserializer;
use serde::de::value::BorrowedStrDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::Attempt;
use super::placeholder::Placeholder;
use super::read::ValueDeserializer;
use crate::formats::error::ErrorKind;
use crate::formats::names::{self, quoted, suggestion};
use crate::formats::{Error, Span, Value};

/// The elements of a list or a set.
pub(super) struct Elements<'a, I> {
    items: I,
    attempt: &'a Attempt,
}

impl<'a, I> Elements<'a, I> {
    pub fn new(items: I, attempt: &'a Attempt) -> Self {
        Self { items, attempt }
    }
}

impl<'de, I: ExactSizeIterator<Item = &'de Value>> SeqAccess<'de> for Elements<'_, I> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let item = self.items.find(|item| !self.attempt.leaves_out(item));
        item.map(|item| self.attempt.read(item, None, seed)).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len())
    }
}

/// One value as a list of one.
pub(super) struct Only<'de, 'a>(pub Option<ValueDeserializer<'de, 'a>>);

impl<'de> SeqAccess<'de> for Only<'de, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.take().map(|reader| seed.deserialize(reader)).transpose()
    }
}

/// What a `Spanned` reads: a start, an end and a value.
pub(super) struct Located<D> {
    offsets: std::array::IntoIter<usize, 2>,
    value: Option<D>,
}

impl<D> Located<D> {
    pub fn new(span: Span, value: D) -> Self {
        Self { offsets: [span.start(), span.end()].into_iter(), value: Some(value) }
    }
}

impl<'de, D: Deserializer<'de, Error = Error>> SeqAccess<'de> for Located<D> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.offsets.next() {
            Some(offset) => seed.deserialize(offset.into_deserializer()).map(Some),
            None => self.value.take().map(|value| seed.deserialize(value)).transpose(),
        }
    }
}

/// Reads a tuple, or the data of the variant `owner`, which has room for `count` values.
pub(super) fn visit_positions<'de, V: Visitor<'de>>(
    items: &'de [Value],
    count: usize,
    owner: Option<&'static str>,
    attempt: &Attempt,
    visitor: V,
) -> Result<V::Value, Error> {
    let mut positions = Positions::new(items, count, owner, attempt);
    match visitor.visit_seq(&mut positions) {
        Ok(read) => positions.check().map(|()| read),
        Err(error) => Err(positions.explain(error)),
    }
}

/// Fails if there are more than `count` items, unless that has been reported.
pub(super) fn refuse_surplus(
    items: &[Value],
    count: usize,
    owner: Option<&str>,
    attempt: &Attempt,
) -> Result<(), Error> {
    match (items.get(count), items.last()) {
        (Some(first), Some(last)) if !attempt.leaves_out(first) => {
            let room = if count == 0 { "no values".into() } else { format!("at most {}", values(count)) };
            let error = Error::new(format!("{} takes {room}, but has {}", subject(owner), items.len()));
            Err(error.at(Span::new(first.span.start(), last.span.end())).blame(first))
        }
        _ => Ok(()),
    }
}

fn subject(owner: Option<&str>) -> String {
    owner.map_or("this tuple".into(), quoted)
}

fn values(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}

struct Positions<'de, 'a> {
    all: &'de [Value],
    count: usize,
    /// How many there is room for, without the faulty ones at their end.
    sound: usize,
    items: std::slice::Iter<'de, Value>,
    owner: Option<&'static str>,
    attempt: &'a Attempt,
    /// Whether a placeholder stood in for a faulty value, so that the ones after it could be checked.
    faked: bool,
}

impl<'de, 'a> Positions<'de, 'a> {
    fn new(all: &'de [Value], count: usize, owner: Option<&'static str>, attempt: &'a Attempt) -> Self {
        let wanted = &all[..all.len().min(count)];
        let sound = wanted.iter().rposition(|item| !attempt.leaves_out(item)).map_or(0, |last| last + 1);
        Self { all, count, sound, items: all[..sound].iter(), owner, attempt, faked: false }
    }

    /// Fails if what was read is not what was written.
    fn check(&self) -> Result<(), Error> {
        refuse_surplus(self.all, self.count, self.owner, self.attempt)?;
        if self.faked { Err(Error::follow_up()) } else { Ok(()) }
    }

    /// Adds what serde does not know to an error that it raised about these values.
    fn explain(&self, error: Error) -> Error {
        match error.kind() {
            _ if error.culprit().is_some() => error,
            _ if let Err(first) = self.check() => first,
            ErrorKind::TooFewValues if self.sound < self.all.len().min(self.count) => Error::follow_up(),
            ErrorKind::TooFewValues => {
                Error::new(format!("{} needs more than {}", subject(self.owner), values(self.sound)))
                    .with_hint(format!("it has room for {}", values(self.count)))
            }
            _ => error,
        }
    }
}

impl<'de> SeqAccess<'de> for Positions<'de, '_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        let Some(item) = self.items.next() else { return Ok(None) };
        if self.attempt.leaves_out(item) {
            self.faked = true;
            return seed.deserialize(Placeholder::default()).map(Some);
        }
        self.attempt.read(item, self.owner, seed).map(Some)
    }
}

/// A struct's name and the properties that it has.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub name: &'static str,
    pub properties: &'static [&'static str],
}

/// Reads a map, or with a `shape` a struct.
pub(super) fn visit_map<'de, V: Visitor<'de>>(
    entries: &'de [(Value, Value)],
    shape: Option<Shape>,
    attempt: &Attempt,
    visitor: V,
) -> Result<V::Value, Error> {
    let mut access = Entries { entries: entries.iter(), current: None, shape, attempt };
    visitor.visit_map(&mut access).map_err(|error| access.explain(error, entries))
}

struct Entries<'de, 'a> {
    entries: std::slice::Iter<'de, (Value, Value)>,
    current: Option<&'de (Value, Value)>,
    shape: Option<Shape>,
    attempt: &'a Attempt,
}

impl<'de> Entries<'de, '_> {
    /// The next key, with the property that it names in a struct.
    fn advance(&mut self) -> Result<Option<(&'de Value, Option<&'static str>)>, Error> {
        self.current = self.entries.find(|entry| !is_left_out(entry, self.attempt));
        let Some((key, _)) = self.current else { return Ok(None) };
        Ok(Some((key, self.shape.map(|shape| property(key, shape)).transpose()?)))
    }

    fn value(&self) -> Result<&'de Value, Error> {
        self.current.map(|(_, value)| value).ok_or_else(|| Error::new("a value was asked for before its key"))
    }

    /// Adds what serde does not know to an error that it raised about this map.
    fn explain(&self, error: Error, entries: &[(Value, Value)]) -> Error {
        match (error.kind(), self.current) {
            _ if error.culprit().is_some() => error,
            (ErrorKind::DuplicateProperty, Some((key, _))) => error.blame(key),
            (ErrorKind::MissingProperty(property), _) => {
                let meant = |key: &Value| key.as_text().is_some_and(|key| names::nearest(key, [property]).is_some());
                match (entries.iter().any(|entry| is_left_out(entry, self.attempt) && meant(&entry.0)), self.shape) {
                    (true, _) => Error::follow_up(),
                    (_, Some(shape)) => Error::new(format!("{} needs the property `{property}`", shape.name)),
                    (_, None) => error,
                }
            }
            _ => error,
        }
    }
}

fn is_left_out((key, value): &(Value, Value), attempt: &Attempt) -> bool {
    attempt.leaves_out(key) || attempt.leaves_out(value)
}

fn property(key: &Value, shape: Shape) -> Result<&'static str, Error> {
    let name = key.as_text();
    name.and_then(|name| names::find(name, shape.properties)).ok_or_else(|| {
        Error::new(format!("{} is not a property of {}", key.described(), shape.name))
            .with_hint(suggestion(name.unwrap_or_default(), shape.properties))
            .blame(key)
    })
}

impl<'de> MapAccess<'de> for Entries<'de, '_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        match self.advance()? {
            Some((_, Some(property))) => seed.deserialize(BorrowedStrDeserializer::new(property)).map(Some),
            Some((key, None)) => self.attempt.read(key, None, seed).map(Some),
            None => Ok(None),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.attempt.read(self.value()?, None, seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.entries.len())
    }
}
