//! Data packed bit by bit, for when size matters.
//!
//! Bits fill each byte from its lowest end, with no alignment.
//!
//! ```
//! use cardscript::formats::bits::{Reader, Writer};
//!
//! let mut writer = Writer::new();
//! writer.bit(true);
//! writer.int(-300, 12)?;
//! writer.var_uint(2);
//! let bytes = writer.into_bytes();
//! assert_eq!(bytes.len(), 2);
//!
//! let mut reader = Reader::new(&bytes);
//! assert_eq!((reader.bit()?, reader.int(12)?, reader.var_uint()?), (true, -300, 2));
//! reader.finish()?;
//! # Ok::<(), cardscript::formats::Error>(())
//! ```

mod pack;
mod reader;
mod tag;
mod unpack;
mod writer;

pub(super) use pack::pack;
pub use reader::Reader;
pub(super) use unpack::unpack;
pub use writer::Writer;

use super::Error;

fn check_width(width: u32) -> Result<(), Error> {
    match width {
        1..=64 => Ok(()),
        _ => Err(Error::new(format!("an integer has 1 to 64 bits, not {width}"))),
    }
}

/// Numbers 0, -1, 1, -2 and so on as 0, 1, 2, 3, so that a small one is short whatever its sign.
fn zigzag(value: i64) -> u64 {
    ((value << 1) ^ (value >> 63)) as u64
}

fn unzigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}
