//! Bauble: content with named types, links across files, templates, and scripts without quotes.
//!
//! ```
//! use cardscript::formats::bauble::Modules;
//!
//! #[derive(Debug, PartialEq, serde::Deserialize)]
//! struct Monster {
//!     bite: String,
//!     drops: Vec<String>,
//! }
//!
//! let mut modules = Modules::new(["game::Monster"]);
//! modules.add("items", "fang = 3");
//! modules.add("wolves", "use game::Monster; wolf = Monster { bite: #2d6, drops: [$items::fang] }");
//! let resolved = modules.resolve();
//! assert!(resolved.errors.is_empty());
//! assert_eq!(resolved.bindings[1].read::<Monster>()?, Monster { bite: "2d6".into(), drops: vec!["fang".into()] });
//! # Ok::<(), cardscript::formats::Error>(())
//! ```

mod binding;
mod mistake;
mod modules;
mod parse;
mod raw;
mod resolve;
mod scan;
mod scope;
mod syntax;

use std::path::{Component, Path};

pub use binding::Binding;
pub use modules::{Modules, Resolved};
pub(super) use raw::offset_in_value;

use super::value::Node;
use super::{Error, Span, Value};

/// The module that a file is, by its path from the content's folder: `cards/very-rare.bauble` is `cards::very_rare`.
pub fn module_path(file: &Path) -> String {
    let file = file.with_extension("");
    let names = file.components().filter(|component| matches!(component, Component::Normal(_)));
    let names = names.map(|name| name.as_os_str().to_string_lossy().replace(|c| !scan::is_name_char(c), "_"));
    names.collect::<Vec<_>>().join("::")
}

/// One file by itself, which may name any type.
fn resolve_alone(text: &str) -> Resolved {
    let mut modules = Modules::default();
    modules.add("", text);
    modules.resolve()
}

/// One file as a map from each binding's name to its value.
pub(super) fn parse_document(text: &str) -> Result<Value, Error> {
    let Resolved { bindings, errors } = resolve_alone(text);
    if let Some((_, error)) = errors.into_iter().next() {
        return Err(error);
    }
    let entry =
        |binding: Binding| Some((Value::text(&binding.name().value).at(binding.name().span), binding.value()?.clone()));
    Ok(Value::new(Node::Map(bindings.into_iter().filter_map(entry).collect())).at(Span::new(0, text.len())))
}

/// One file's mistakes, then its bindings as messages.
pub(super) fn messages(text: &str) -> impl Iterator<Item = Result<Value, Error>> {
    let Resolved { bindings, errors } = resolve_alone(text);
    errors
        .into_iter()
        .map(|(_, error)| Err(error))
        .chain(bindings.into_iter().filter_map(|binding| binding.to_message()))
}
