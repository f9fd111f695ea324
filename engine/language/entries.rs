//! The shapes that several properties of a pack's messages have.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::schema::Word;
use crate::formats::{Spanned, number};

/// A word that may be a whole number. That gets plain digits, since scripts have no `1e2` or `0x10`.
fn in_digits(word: Word) -> Word {
    let digits = number::whole(&word).filter(|_| word.parse::<i64>().is_err()).map(String::from);
    Spanned { value: digits.unwrap_or(word.value), span: word.span }
}

pub(super) fn read_word<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Word, D::Error> {
    Word::deserialize(deserializer).map(in_digits)
}

pub(super) fn read_words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Word>, D::Error> {
    Ok(Vec::deserialize(deserializer)?.into_iter().map(in_digits).collect())
}

pub(super) fn read_formula<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Word>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(in_digits))
}

/// One window is written by itself, as it was before there could be several, so that fingerprints stay as they are.
pub(super) fn write_windows<S: Serializer>(windows: &[Word], serializer: S) -> Result<S::Ok, S::Error> {
    if let [only] = windows { only.serialize(serializer) } else { windows.serialize(serializer) }
}

/// Costs, counters or `Numbers`. Each may be an expression or a name, but most are whole numbers, and look it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Amounts(pub Vec<(Word, Word)>);

impl<'de> Deserialize<'de> for Amounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Entries::deserialize(deserializer)?.0.into_iter().map(|(key, it)| (key, in_digits(it))).collect()))
    }
}

impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Amount<'a> {
            Whole(i32),
            Expression(&'a str),
        }
        serializer.collect_map(self.0.iter().map(|(key, amount)| {
            let whole = amount.parse().ok().filter(|whole: &i32| whole.to_string() == **amount);
            (key, whole.map_or(Amount::Expression(amount), Amount::Whole))
        }))
    }
}

/// The entities of each side of an encounter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Sides(pub Vec<Spanned<Vec<Word>>>);

/// A part of a list of cards. A map that stands in place of the list is read as its only part.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Listed {
    One(String),
    Counted(Entries<Spanned<u32>>),
}

impl<'de> Deserialize<'de> for Listed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Listed;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a card's id, or counts such as `{penny: 7}`")
            }

            fn visit_str<E>(self, id: &str) -> Result<Listed, E> {
                Ok(Listed::One(id.to_owned()))
            }

            fn visit_bool<E>(self, id: bool) -> Result<Listed, E> {
                Ok(Listed::One(id.to_string()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Listed, A::Error> {
                Entries::deserialize(MapAccessDeserializer::new(map)).map(Listed::Counted)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

/// A map by name that keeps its order and any name given twice, so that the loader can point at it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entries<V>(pub Vec<(Word, V)>);

impl<V> Default for Entries<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Serialize> Serialize for Entries<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<V>(PhantomData<V>);

        impl<'de, V: Deserialize<'de>> Visitor<'de> for InOrder<V> {
            type Value = Entries<V>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a map")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Entries<V>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }

        deserializer.deserialize_map(InOrder(PhantomData))
    }
}
