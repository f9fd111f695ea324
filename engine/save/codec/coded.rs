//! Plain values as bits.

use crate::engine::model::{Content, Pack};
use crate::engine::save::error::Loaded;
use crate::engine::save::scripts::Parser;
use crate::formats::{Error, bits};

pub(super) type Decoded<T> = Result<T, Error>;

/// What can be written as bits and read back. It takes at least one bit, so that lengths can be checked.
pub(super) trait Coded: Sized {
    fn put(&self, to: &mut Encoder);
    fn get(from: &mut Decoder) -> Decoded<Self>;
}

pub(super) struct Encoder<'a> {
    pub bits: bits::Writer,
    pub pack: &'a Pack,
}

pub(super) struct Decoder<'a> {
    pub bits: bits::Reader<'a>,
    pub content: &'a Content,
    pub parser: Parser,
}

impl Decoder<'_> {
    pub fn get<T: Coded>(&mut self) -> Decoded<T> {
        T::get(self)
    }

    pub fn checked<T>(&self, loaded: Loaded<T>) -> Decoded<T> {
        loaded.map_err(|error| self.bits.damaged(&error.to_string()))
    }
}

impl Coded for bool {
    fn put(&self, to: &mut Encoder) {
        to.bits.bit(*self);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        from.bits.bit()
    }
}

macro_rules! numbers {
    ($($type:ty => $call:ident,)*) => {$(
        impl Coded for $type {
            fn put(&self, to: &mut Encoder) {
                to.bits.$call((*self).into());
            }

            fn get(from: &mut Decoder) -> Decoded<Self> {
                from.bits.$call()?.try_into().map_err(|_| from.bits.damaged("a number is too large"))
            }
        }
    )*};
}

numbers! {
    u32 => var_uint,
    u64 => var_uint,
    i32 => var_int,
    i64 => var_int,
}

/// With its length, since it may hold a zero byte.
impl Coded for String {
    fn put(&self, to: &mut Encoder) {
        to.bits.var_uint(self.len() as u64);
        self.bytes().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1)).for_each(|bit| to.bits.bit(bit));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        let bytes = (0..from.bits.count()?).map(|_| Ok(from.bits.uint(8)? as u8)).collect::<Decoded<_>>()?;
        Self::from_utf8(bytes).map_err(|_| from.bits.damaged("a text is not valid UTF-8"))
    }
}

impl<T: Coded> Coded for Option<T> {
    fn put(&self, to: &mut Encoder) {
        self.is_some().put(to);
        self.iter().for_each(|value| value.put(to));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        from.get::<bool>()?.then(|| from.get()).transpose()
    }
}

impl<T: Coded> Coded for Vec<T> {
    fn put(&self, to: &mut Encoder) {
        to.bits.var_uint(self.len() as u64);
        self.iter().for_each(|item| item.put(to));
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        (0..from.bits.count()?).map(|_| from.get()).collect()
    }
}

impl<A: Coded, B: Coded> Coded for (A, B) {
    fn put(&self, to: &mut Encoder) {
        self.0.put(to);
        self.1.put(to);
    }

    fn get(from: &mut Decoder) -> Decoded<Self> {
        Ok((from.get()?, from.get()?))
    }
}
