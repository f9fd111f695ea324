//! The formats, through their public API.

mod hex;
mod mapping;

use cardscript::formats::{Error, Value};

/// The only message of a Hex text.
fn message(text: &str) -> Value {
    let mut messages: Vec<_> = cardscript::formats::hex::messages(text).collect();
    assert_eq!(messages.len(), 1, "{messages:?}");
    messages.remove(0).unwrap()
}

/// An error as `the text underlined => the message (the hint)`.
fn shown(source: &str, error: &Error) -> String {
    format!("{} => {error}", &source[error.span().expect("every mistake has a place").range()])
}
