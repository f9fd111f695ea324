//! The formats, through their public API.

mod archive;
mod bauble;
mod bauble_options;
mod bits;
mod hex;
#[cfg(feature = "json")]
mod json;
mod limits;
mod mapping;
mod numbers;
mod reformat;
mod round_trip;
#[path = "../common/sizes.rs"]
mod sizes;
#[cfg(feature = "xml")]
mod xml;

use cardscript::formats::{Error, Format, Value};

/// The formats that this build can write.
const WRITABLE: &[Format] = &[
    Format::Hex,
    Format::Bits,
    #[cfg(feature = "json")]
    Format::Json,
    #[cfg(feature = "xml")]
    Format::Xml,
];

/// The only message of a Hex text.
fn message(text: &str) -> Value {
    let mut messages: Vec<_> = cardscript::formats::hex::messages(text).collect();
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages.remove(0).unwrap()
}

/// An error as `the text underlined => the message (the hint)`.
fn shown(source: &str, error: &Error) -> String {
    let hint = error.hint().map(|hint| format!(" ({hint})")).unwrap_or_default();
    format!("{} => {}{hint}", &source[error.span().expect("every mistake has a place").range()], error.message())
}
