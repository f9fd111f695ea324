//! Writing bits.

use super::{check_width, zigzag};
use crate::formats::Error;

/// Packs bits, numbers and strings into bytes. A call that fails writes nothing.
#[derive(Clone, Debug, Default)]
pub struct Writer {
    bytes: Vec<u8>,
    /// The bits of the last byte that are still free.
    free: u32,
}

impl Writer {
    /// A writer with nothing written.
    pub fn new() -> Self {
        Self::default()
    }

    /// Writes one bit.
    pub fn bit(&mut self, bit: bool) {
        self.put(bit.into(), 1);
    }

    /// Writes `value` in `width` bits, from 1 to 64, lowest first. It is an error if it does not fit.
    pub fn uint(&mut self, value: u64, width: u32) -> Result<(), Error> {
        check_width(width)?;
        if value.unbounded_shr(width) != 0 {
            return Err(Error::new(format!("{value} does not fit in {width} bits")));
        }
        self.put(value, width);
        Ok(())
    }

    /// Writes `value` zigzag-coded in `width` bits, from 1 to 64. It is an error if it does not fit.
    pub fn int(&mut self, value: i64, width: u32) -> Result<(), Error> {
        check_width(width)?;
        self.uint(zigzag(value), width).map_err(|_| Error::new(format!("{value} does not fit in {width} bits")))
    }

    /// Writes a number that marks its own end: 0 in 1 bit, up to 2 in 3 bits, up to 6 in 5, up to 14 in 7, and so on.
    ///
    /// If `value + 1` has `n` bits below its highest, the code is `n` zeros, a one, and those `n` bits.
    pub fn var_uint(&mut self, value: u64) {
        let width = (u128::from(value) + 1).ilog2();
        self.put(0, width);
        self.bit(true);
        self.put(value.wrapping_add(1), width);
    }

    /// Writes `value` zigzag-coded as a [`var_uint`](Self::var_uint).
    pub fn var_int(&mut self, value: i64) {
        self.var_uint(zigzag(value));
    }

    /// Writes the 32 bits of IEEE 754.
    pub fn f32(&mut self, value: f32) {
        self.put(value.to_bits().into(), 32);
    }

    /// Writes the 64 bits of IEEE 754.
    pub fn f64(&mut self, value: f64) {
        self.put(value.to_bits(), 64);
    }

    /// Writes UTF-8 bytes and a zero byte. It is an error if `text` holds a zero byte itself.
    pub fn string(&mut self, text: &str) -> Result<(), Error> {
        if text.contains('\0') {
            return Err(Error::new("a string of bits cannot hold a zero byte"));
        }
        text.bytes().chain([0]).for_each(|byte| self.put(byte.into(), 8));
        Ok(())
    }

    /// How many bits have been written.
    pub fn position(&self) -> u64 {
        self.bytes.len() as u64 * 8 - u64::from(self.free)
    }

    /// What has been written. Zeros fill the last byte.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Writes the lowest `width` bits of `value`.
    pub(super) fn put(&mut self, mut value: u64, mut width: u32) {
        while width > 0 {
            if self.free == 0 {
                self.bytes.push(0);
                self.free = 8;
            }
            let (last, taken) = (self.bytes.len() - 1, width.min(self.free));
            self.bytes[last] |= ((value & ((1 << taken) - 1)) as u8) << (8 - self.free);
            value >>= taken;
            width -= taken;
            self.free -= taken;
        }
    }
}
