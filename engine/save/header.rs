//! What every stored file begins with, and numbers too wide for some readers.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::base::IntoMap;
use crate::engine::base::name::fold;
use crate::engine::model::Content;

/// A reader that keeps numbers as doubles loses digits past this.
pub(super) const LARGEST_EXACT: u64 = (1 << 53) - 1;

/// The format's version. It is a message's first value, so a newer file is known as such before the rest is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Version;

impl Version {
    const LATEST: u32 = 1;
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(Self::LATEST)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            0 => Err(Error::custom("there is no format version 0")),
            Self::LATEST => Ok(Self),
            newer => Err(Error::custom(format_args!(
                "a newer release wrote this: its format version is {newer}, and this release reads up to {}",
                Self::LATEST
            ))),
        }
    }
}

/// The edition of the engine's rules by which an action ran. A file without one is of the first release's, 0.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Rules(u32);

impl Rules {
    /// Raise it in each release that makes an action go another way.
    pub const PRESENT: Self = Self(1);

    pub fn were_corrected(self) -> bool {
        self.0 < Self::PRESENT.0
    }
}

/// The mark explains a difference, and makes none: an old save equals the same game saved anew.
impl PartialEq for Rules {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A content's fingerprint, as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fingerprint(pub u64);

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&format!("{:016x}", self.0))
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        u64::from_str_radix(&digits, 16).map(Self).map_err(|_| Error::custom("a fingerprint is 16 hexadecimal digits"))
    }
}

/// The names of a content's mods, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Mods(pub Vec<String>);

impl Mods {
    pub fn of(content: &Content) -> Self {
        Self(content.mods().to_vec())
    }

    pub fn give_up(&mut self, names: &[impl AsRef<str>]) {
        let names: HashSet<_> = names.iter().map(|name| fold(name.as_ref())).collect();
        self.0.retain(|known| !names.contains(&fold(known)));
    }

    /// Those that the content lacks. Two of one name need two.
    pub fn missing_from(&self, content: &Content) -> Vec<String> {
        let mut loaded = HashMap::<_, usize>::new();
        content.mods().iter().for_each(|name| *loaded.entry(fold(name).into_owned()).or_default() += 1);
        let mut take = |name: &str| loaded.get_mut(&*fold(name)).filter(|left| **left > 0).map(|left| *left -= 1);
        self.0.iter().filter(|name| take(name).is_none()).cloned().collect()
    }
}

/// The `Values` of each resource that has any. Counters are stored as numbers, and these say what those meant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct ValueNames(pub BTreeMap<String, Vec<String>>);

impl ValueNames {
    pub fn of(content: &Content) -> Self {
        let id = |&value| content.about(value).id().to_owned();
        let counters = content.pack.counters.iter().map(|(_, it)| it).filter(|it| !it.values.is_empty());
        Self(counters.map(|it| (it.about.id().to_owned(), it.values.iter().map(id).collect())).into_map())
    }
}

/// A seed, which is written as text if a double cannot hold it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Seed(pub u64);

pub(crate) fn write_seed<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    if *seed > LARGEST_EXACT { serializer.serialize_str(&seed.to_string()) } else { serializer.serialize_u64(*seed) }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write_seed(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Digits;

        impl Visitor<'_> for Digits {
            type Value = Seed;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "a whole number from 0 to {}", u64::MAX)
            }

            fn visit_u64<E>(self, seed: u64) -> Result<Seed, E> {
                Ok(Seed(seed))
            }

            fn visit_f64<E: Error>(self, seed: f64) -> Result<Seed, E> {
                let exact = Some(seed as u64).filter(|&whole| whole as f64 == seed && whole <= LARGEST_EXACT);
                exact.map(Seed).ok_or_else(|| E::invalid_value(serde::de::Unexpected::Float(seed), &self))
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Seed, E> {
                text.trim().parse().map(Seed).map_err(|_| E::invalid_value(serde::de::Unexpected::Str(text), &self))
            }
        }

        deserializer.deserialize_any(Digits)
    }
}
