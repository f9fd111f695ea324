//! Reading bits.

use super::{check_width, unzigzag};
use crate::formats::{Error, Span};

/// Reads what a [`Writer`](super::Writer) wrote, by the same calls. Reading past the end is an error.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> Reader<'a> {
    /// A reader at the first bit of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// Reads one bit.
    pub fn bit(&mut self) -> Result<bool, Error> {
        Ok(self.take(1)? == 1)
    }

    /// Reads an unsigned integer of `width` bits, from 1 to 64.
    pub fn uint(&mut self, width: u32) -> Result<u64, Error> {
        check_width(width)?;
        self.take(width)
    }

    /// Reads a signed integer of `width` bits, from 1 to 64.
    pub fn int(&mut self, width: u32) -> Result<i64, Error> {
        self.uint(width).map(unzigzag)
    }

    /// Reads an unsigned integer that marks its own end.
    pub fn var_uint(&mut self) -> Result<u64, Error> {
        let mut width = 0;
        while width <= 64 && !self.bit()? {
            width += 1;
        }
        let value = (1u128 << width | u128::from(self.take(width.min(64))?)) - 1;
        value.try_into().map_err(|_| self.damaged("a number is too large"))
    }

    /// Reads a signed integer that marks its own end.
    pub fn var_int(&mut self) -> Result<i64, Error> {
        self.var_uint().map(unzigzag)
    }

    /// Reads a [`var_uint`](Self::var_uint) that counts things of one bit or more, and refuses more than can follow.
    pub fn count(&mut self) -> Result<usize, Error> {
        let count = Some(self.var_uint()?).filter(|&count| count <= self.remaining());
        count.and_then(|count| count.try_into().ok()).ok_or_else(|| self.damaged("a length runs past the end"))
    }

    /// Reads the 32 bits of IEEE 754.
    pub fn f32(&mut self) -> Result<f32, Error> {
        Ok(f32::from_bits(self.take(32)? as u32))
    }

    /// Reads the 64 bits of IEEE 754.
    pub fn f64(&mut self) -> Result<f64, Error> {
        self.take(64).map(f64::from_bits)
    }

    /// Reads UTF-8 bytes up to a zero byte.
    pub fn string(&mut self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        while let byte @ 1.. = self.take(8)? {
            bytes.push(byte as u8);
        }
        self.text(bytes)
    }

    /// How many bits have been read.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// How many bits are left, with the zeros that fill the last byte.
    pub(crate) fn remaining(&self) -> u64 {
        self.bytes.len() as u64 * 8 - self.position
    }

    /// Checks that nothing is left but the zeros that fill the last byte.
    pub fn finish(mut self) -> Result<(), Error> {
        match self.remaining() {
            rest @ ..8 if self.take(rest as u32)? == 0 => Ok(()),
            _ => Err(self.damaged("there is more after the end")),
        }
    }

    /// An error at the byte being read, for data that no writer would give.
    pub(crate) fn damaged(&self, why: &str) -> Error {
        let byte = self.byte();
        Error::new(format!("the data is damaged at byte {byte}: {why}")).at(Span::new(byte, byte))
    }

    pub(super) fn byte(&self) -> usize {
        (self.position / 8) as usize
    }

    pub(super) fn text(&self, bytes: Vec<u8>) -> Result<String, Error> {
        String::from_utf8(bytes).map_err(|_| self.damaged("a string is not valid UTF-8"))
    }

    pub(super) fn take(&mut self, width: u32) -> Result<u64, Error> {
        if u64::from(width) > self.remaining() {
            let end = self.bytes.len();
            return Err(Error::new(format!("the data is cut short at byte {end}")).at(Span::new(end, end)));
        }
        let (mut value, mut read) = (0, 0);
        while read < width {
            let used = (self.position % 8) as u32;
            let taken = (width - read).min(8 - used);
            value |= (u64::from(self.bytes[self.byte()] >> used) & ((1 << taken) - 1)) << read;
            read += taken;
            self.position += u64::from(taken);
        }
        Ok(value)
    }
}
