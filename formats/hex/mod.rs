//! Hex messages: `Type(data, …)`, one a line or spread over several.
//!
//! ```
//! use cardscript::formats::hex;
//!
//! #[derive(Debug, PartialEq, serde::Serialize, serde::Deserialize)]
//! enum Order {
//!     Build((u8, u8), String),
//!     Rest,
//! }
//!
//! let orders: Vec<Order> = hex::parse("Build((7, 3), 'tower'); Rest()  # for now")?;
//! assert_eq!(orders, [Order::Build((7, 3), "tower".into()), Order::Rest]);
//! assert_eq!(hex::line(&orders[0])?, "Build((7, 3), tower)");
//! # Ok::<(), cardscript::formats::Error>(())
//! ```

mod document;
mod parse;
mod reader;
mod reformat;
mod scan;
mod stream;
mod string;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) use document::{parse_document, to_document};
pub use reader::Reader;
pub use reformat::{comments, reformat};
#[cfg(feature = "xml")]
pub(super) use string::next_char;
pub(super) use string::offset_in_string;
pub use write::{to_line, to_readable};

use super::{Error, Value, from_value, to_value};

const MISTAKE_LIMIT: usize = 100_000;

/// The messages of a text, one at a time. After a mistake it goes on at the next message.
///
/// An `Err` may be only a [warning](Error::is_warning). After 100,000 mistakes it gives up, and says so.
pub fn messages(text: &str) -> impl Iterator<Item = Result<Value, Error>> {
    let (mut stream, mut mistakes) = (stream::Stream::default(), 0);
    std::iter::from_fn(move || {
        let message = if mistakes > MISTAKE_LIMIT { None } else { stream.next(text) }?;
        mistakes += usize::from(message.as_ref().is_err_and(|error| !error.is_warning()));
        Some(message.map_err(|error| match error.span() {
            Some(span) if mistakes > MISTAKE_LIMIT => Error::new("there are too many mistakes to read on").at(span),
            _ => error,
        }))
    })
}

/// Every message of a text as a `T`, usually an enum, or the first mistake. Warnings are passed over.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<Vec<T>, Error> {
    messages(text).filter(is_no_warning).map(|message| from_value(&message?)).collect()
}

/// A value of any serde type as one line, without a line end.
pub fn line<T: Serialize + ?Sized>(value: &T) -> Result<String, Error> {
    to_value(value).map(|value| to_line(&value))
}

fn is_no_warning(message: &Result<Value, Error>) -> bool {
    !message.as_ref().is_err_and(Error::is_warning)
}

/// Whether `c` may stand in a bare word.
fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '$') || !c.is_ascii() && pest::unicode::XID_CONTINUE(c)
}
