//! Data formats, for any serde type.
//!
//! One tree, [`Value`], stands between serde and the formats, so each format is only a reader and a writer of it.

mod archive;
pub mod bauble;
pub mod bits;
mod budget;
mod edit;
mod error;
mod file;
mod format;
pub mod hex;
#[cfg(feature = "json")]
pub mod json;
mod mapping;
mod merge;
pub(crate) mod names;
pub(crate) mod number;
pub(crate) mod probe;
pub(crate) mod sheet;
mod span;
mod text;
mod value;
#[cfg(feature = "xml")]
mod xml;

pub(crate) use archive::outline;
pub use archive::{from_bytes, load, messages, save, to_bytes};
pub use error::Error;
pub use file::{read_file, replace_file};
pub use format::Format;
pub(crate) use mapping::Shape;
pub use mapping::{from_value, from_value_recovering, from_value_seed, to_value};
pub use sheet::SheetFormat;
pub use span::{Span, Spanned};
pub use text::{decode, decode_line, is_blank};
pub use value::Value;

/// The most bytes in a file, or in one message of a stream.
pub const FILE_LIMIT: usize = 64 << 20;

/// How deep values may nest.
pub const DEPTH_LIMIT: usize = 64;

/// The most values in one message or document.
pub const VALUE_LIMIT: usize = 2_000_000;
