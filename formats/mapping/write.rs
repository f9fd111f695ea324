//! Building the tree of a serde type.

use std::cell::Cell;

use serde::ser::{self, Serialize, Serializer};

use super::inside_some;
use super::tree::{TREE, take_handed};
use crate::formats::value::{Form, Node};
use crate::formats::{DEPTH_LIMIT, Error, VALUE_LIMIT, Value};

/// A generic method is compiled for every type, so it only writes its value and hands this on to one that is not.
type Written = Result<Value, Error>;

/// Refuses what the readers would refuse, so that nothing is saved that cannot be loaded.
#[derive(Clone, Copy)]
pub(super) struct ValueSerializer<'a> {
    depth: usize,
    count: &'a Cell<usize>,
}

impl<'a> ValueSerializer<'a> {
    pub fn new(count: &'a Cell<usize>) -> Self {
        Self { depth: 0, count }
    }

    fn nested(self) -> Result<Self, Error> {
        match self.depth {
            DEPTH_LIMIT => Err(Error::too_deep()),
            depth => Ok(Self { depth: depth + 1, ..self }),
        }
    }

    fn write<T: Serialize + ?Sized>(self, value: &T) -> Result<Value, Error> {
        self.count_one()?;
        value.serialize(self)
    }

    fn count_one(self) -> Result<(), Error> {
        match self.count.replace(self.count.get() + 1) {
            VALUE_LIMIT.. => Err(Error::too_many_values()),
            _ => Ok(()),
        }
    }

    fn some(self, inner: Written) -> Written {
        let inner = inner?;
        let is_named_some = inside_some(&inner).is_some() || matches!(inner.as_term(), Some(("Some", _)));
        if inner.node != Node::Nothing && !is_named_some {
            Ok(inner)
        } else if self.depth + inner.depth() < DEPTH_LIMIT {
            Ok(Value::term("Some", vec![inner]))
        } else {
            Err(Error::too_deep())
        }
    }

    fn parts(self, variant: &'static str) -> Result<Parts<'a>, Error> {
        Ok(Parts { writer: self.nested()?, variant, items: Vec::new(), entries: Vec::new() })
    }
}

fn number(text: String) -> Result<Value, Error> {
    Ok(Value::new(Node::Number(text)))
}

fn term_of_one(variant: &str, inner: Written) -> Written {
    Ok(Value::term(variant, vec![inner?]))
}

macro_rules! whole_numbers {
    ($($method:ident $type:ty,)*) => {$(
        fn $method(self, value: $type) -> Result<Value, Error> {
            number(value.to_string())
        }
    )*};
}

impl<'a> Serializer for ValueSerializer<'a> {
    type Ok = Value;
    type Error = Error;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    whole_numbers! {
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
    }

    fn serialize_bool(self, flag: bool) -> Result<Value, Error> {
        Ok(Value::new(Node::Bool(flag)).written(Form::Letter))
    }

    fn serialize_f32(self, value: f32) -> Result<Value, Error> {
        // serde reads a flattened f32 by way of f64, which rounds a rare short form to a neighbour.
        let short = format!("{value:?}");
        match short.parse::<f64>().is_ok_and(|wide| wide as f32 == value) {
            true => number(short),
            false => self.serialize_f64(value.into()),
        }
    }

    fn serialize_f64(self, value: f64) -> Result<Value, Error> {
        number(format!("{value:?}"))
    }

    fn serialize_char(self, letter: char) -> Result<Value, Error> {
        Ok(Value::text(letter))
    }

    fn serialize_str(self, text: &str) -> Result<Value, Error> {
        Ok(Value::text(text))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<Value, Error> {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result<Value, Error> {
        self.serialize_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, inner: &T) -> Result<Value, Error> {
        self.some(self.write(inner))
    }

    fn serialize_unit(self) -> Result<Value, Error> {
        // Hex writes it as `()`, which is a level of brackets.
        self.nested().map(|_| Value::new(Node::Nothing))
    }

    fn serialize_unit_struct(self, _: &str) -> Result<Value, Error> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<Value, Error> {
        Ok(Value::text(variant).written(Form::Variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, inner: &T) -> Result<Value, Error> {
        let Some(tree) = (name == TREE).then(take_handed).flatten() else { return inner.serialize(self) };
        self.count.set(self.count.get() + tree.size() - 1);
        match self.count.get() {
            _ if self.depth + tree.depth() > DEPTH_LIMIT => Err(Error::too_deep()),
            ..=VALUE_LIMIT => Ok(tree),
            _ => Err(Error::too_many_values()),
        }
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        inner: &T,
    ) -> Result<Value, Error> {
        term_of_one(variant, self.nested()?.write(inner))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'a>, Error> {
        self.parts("")
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'a>, Error> {
        self.parts("")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Parts<'a>, Error> {
        self.parts("")
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts<'a>, Error> {
        self.parts(variant)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a>, Error> {
        self.parts("")
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Parts<'a>, Error> {
        self.parts("")
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &'static str, _: usize) -> Result<Parts<'a>, Error> {
        self.nested()?.parts(variant)
    }
}

/// A list, tuple, map or term in the making.
pub(super) struct Parts<'a> {
    writer: ValueSerializer<'a>,
    variant: &'static str,
    items: Vec<Value>,
    entries: Vec<(Value, Value)>,
}

impl Parts<'_> {
    fn add_item(&mut self, item: Written) -> Result<(), Error> {
        self.items.push(item?);
        Ok(())
    }

    fn add_property(&mut self, name: &str, value: Written) -> Result<(), Error> {
        let value = value?;
        let value = if value.node == Node::Bool(true) { Value::implied() } else { value };
        self.entries.push((self.writer.write(name)?, value));
        Ok(())
    }

    /// Its key is the last item.
    fn add_entry(&mut self, value: Written) -> Result<(), Error> {
        let key = self.items.pop().ok_or_else(|| Error::new("a value was given before its key"))?;
        self.entries.push((key, value?));
        Ok(())
    }

    fn tuple(self) -> Value {
        // An empty tuple would read as an absent option.
        Value::new(if self.items.is_empty() { Node::List(self.items) } else { Node::Tuple(self.items) })
    }
}

macro_rules! sequences {
    ($($trait:ident::$method:ident => $end:expr,)*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = Value;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Error> {
                self.add_item(self.writer.write(item))
            }

            fn end(self) -> Result<Value, Error> {
                Ok($end(self))
            }
        }
    )*};
}

sequences! {
    SerializeSeq::serialize_element => |parts: Self| Value::new(Node::List(parts.items)),
    SerializeTuple::serialize_element => Self::tuple,
    SerializeTupleStruct::serialize_field => Self::tuple,
    SerializeTupleVariant::serialize_field =>
        |parts: Self| Value::term(parts.variant, parts.items).written(Form::Spread),
}

macro_rules! structs {
    ($($trait:ident => $end:expr,)*) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = Value;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: &'static str, value: &T) -> Result<(), Error> {
                self.add_property(name, self.writer.write(value))
            }

            fn end(self) -> Result<Value, Error> {
                Ok($end(self.variant, Value::new(Node::Map(self.entries))))
            }
        }
    )*};
}

structs! {
    SerializeStruct => |_, map| map,
    SerializeStructVariant => |variant, map| Value::term(variant, vec![map]),
}

impl ser::SerializeMap for Parts<'_> {
    type Ok = Value;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        ser::SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.add_entry(self.writer.write(value))
    }

    fn end(self) -> Result<Value, Error> {
        Ok(Value::new(Node::Map(self.entries)))
    }
}
