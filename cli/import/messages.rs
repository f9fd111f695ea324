//! The part of a pack's messages that the import writes.

use indexmap::IndexMap;
use serde::Serialize;

#[derive(Serialize)]
pub(super) enum Message<'a> {
    Settings(Properties<'a>),
    Resource(&'a str, Properties<'a>),
    Status(&'a str, Properties<'a>),
    Card(&'a str, Properties<'a>),
    Entity(&'a str, Properties<'a>),
    Rule(&'a str, Properties<'a>),
    Encounter(&'a str, Properties<'a>),
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! properties {
    ($($field:ident: $type:ty,)*) => {
        /// Those of any message, trigger or intent. Only the ones that are set are written.
        #[derive(Default, PartialEq, Serialize)]
        #[serde(rename_all = "PascalCase")]
        pub(super) struct Properties<'a> {
            $(#[serde(skip_serializing_if = "is_default")] pub $field: $type,)*
        }
    };
}

properties! {
    name: &'a str,
    tags: &'a [String],
    rounding: &'a str,
    r#for: &'a str,
    on: &'a str,
    priority: i32,
    script: Option<String>,
    player: bool,
    health: Option<i32>,
    counters: IndexMap<&'a str, i32>,
    zones: IndexMap<&'a str, Vec<String>>,
    pattern: &'a str,
    intents: Vec<Properties<'a>>,
    triggers: Vec<Properties<'a>>,
    sides: Vec<Vec<String>>,
}
