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

#[test]
fn a_host_has_each_operation_that_rust_has() {
    // A host can say the same with `Remove`, and with `Gather` of each of its `things`.
    const ONLY_IN_RUST: [&str; 2] = ["drain", "gather_things"];
    let offered = std::fs::read_to_string("protocol/command/op.rs").unwrap();
    let files = ["rules", "command"].map(|folder| std::fs::read_dir(format!("engine/executor/{folder}")).unwrap());
    let mut names = Vec::new();
    for source in files.into_iter().flatten().map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()) {
        let blocks = source.split("\nimpl Op {").skip(1).filter_map(|rest| rest.split("\n}").next());
        let functions = blocks.flat_map(|block| block.split("pub fn ").skip(1));
        names.extend(functions.filter_map(|rest| rest.split(['(', '<']).next()).map(str::to_owned));
    }
    assert!(names.len() > 40, "{names:?}");
    names.retain(|name| ![format!("Made::{name}"), format!(".{name}(")].iter().any(|it| offered.contains(it)));
    names.sort();
    assert_eq!(names, ONLY_IN_RUST, "add a row to protocol/command/op.rs");
}
