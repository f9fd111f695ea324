//! The JSON Schema of the requests and replies.

use std::borrow::Cow;

use cardscript::save::{Replay, Save, SavedEntity};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::{Reply, Request, Tree};

/// Generates [`SCHEMA`](super::SCHEMA) from the types.
pub fn schema() -> String {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(shorten_tuple));
    let mut schema = settings.into_generator().into_root_schema_for::<Message>();
    schema.insert("title".to_owned(), "The protocol of cardscript".into());
    format!("{:#}\n", schema.as_value())
}

/// A request or a reply.
#[derive(JsonSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "only its schema is made")]
enum Message {
    Request(Request),
    Reply(Reply),
}

/// The last values of a tuple may be left out where they are nothing, which `schemars` does not know.
fn shorten_tuple(schema: &mut Schema) {
    let Some(items) = schema.get("prefixItems").and_then(Value::as_array) else { return };
    let needed = items.iter().rposition(|item| !may_be_null(item)).map_or(0, |last| last + 1);
    schema.insert("minItems".to_owned(), needed.into());
}

fn may_be_null(schema: &Value) -> bool {
    let any = |key: &str, test: fn(&Value) -> bool| schema[key].as_array().is_some_and(|all| all.iter().any(test));
    schema["type"] == "null" || any("type", |kind| kind == "null") || any("anyOf", may_be_null)
}

/// What a host only keeps and hands back, and whose form the manual of saves has.
macro_rules! stored {
    ($($name:ident: $schema:tt,)*) => {$(
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    )*};
}

stored! {
    Save: {"description": "A game, to hand back as it is.", "type": "object"},
    Replay: {"description": "A recorded game, to hand back as it is.", "type": "object"},
    SavedEntity: {"description": "An entity between games, to hand back as it is.", "type": "object"},
    Tree: {"description": "A state as a save holds it, or a part of one."},
}
