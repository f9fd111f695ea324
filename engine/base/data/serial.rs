//! [`Data`] in any format that says what each value is.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Data, Node};

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Node::Nothing => to.serialize_unit(),
            Node::Bool(flag) => to.serialize_bool(*flag),
            Node::Whole(number) => to.serialize_i64(*number),
            Node::Large(number) => to.serialize_u64(*number),
            Node::Decimal(bits) => to.serialize_f64(f64::from_bits(*bits)),
            Node::Text(text) => to.serialize_str(text),
            Node::List(items) => to.collect_seq(items.iter()),
            Node::Map(map) => to.collect_map(map.iter()),
        }
    }
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Anything)
    }
}

struct Anything;

macro_rules! plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: Error>(self, value: $type) -> Result<Data, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Anything {
    type Value = Data;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data, with whole numbers of at most 64 bits")
    }

    plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E: Error>(self) -> Result<Data, E> {
        Ok(Data::default())
    }

    fn visit_none<E: Error>(self) -> Result<Data, E> {
        Ok(Data::default())
    }

    /// As in the formats, only an option that would otherwise read as another says `Some`.
    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Data, D::Error> {
        let inner = Data::deserialize(from)?;
        let is_doubtful = inner.is_nothing() || inner.entries().map(|(key, _)| key.text()).eq([Some("Some")]);
        Ok(if is_doubtful { Data::map([("Some".into(), inner)]) } else { inner })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Data, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<Vec<Data>, _>>().map(Data::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Data, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose()).collect::<Result<Vec<_>, _>>()?;
        let (count, map) = (entries.len(), Data::map(entries));
        if map.entries().count() == count { Ok(map) } else { Err(A::Error::custom("a map has a key twice")) }
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Data {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Data".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "description": "Any plain data of the game's own." })
    }
}
