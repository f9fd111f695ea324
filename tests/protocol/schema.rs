//! `conform.py` holds what is really sent against the schema.

use cardscript::protocol::{SCHEMA, schema};
use serde_json::Value;

#[test]
fn the_schema_is_that_of_the_types() {
    if std::env::var_os("RECORD").is_some() {
        return std::fs::write("protocol/schema.json", schema()).unwrap();
    }
    assert!(schema() == SCHEMA, "write it again: RECORD=1 cargo test --all-features --test protocol schema");
}

/// `schemars` numbers a second type of one name, and which gets the number may change.
#[test]
fn no_two_types_have_one_name() {
    let schema: Value = serde_json::from_str(&schema()).unwrap();
    let names = schema["$defs"].as_object().unwrap().keys();
    let numbered: Vec<_> = names.filter(|name| name.ends_with(|last: char| last.is_ascii_digit())).collect();
    assert!(numbered.is_empty(), "rename these with `schemars(rename)`: {numbered:?}");
}
