//! The JSON Schema of the requests and replies.

use std::borrow::Cow;

use cardscript::save::{Replay, Save, SavedEntity};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::command::{Cx, Next, Query, Reading, Spec};
use super::{Reply, Request, Tree};

/// Generates [`SCHEMA`](super::SCHEMA) from the types.
#[doc(hidden)]
pub fn schema() -> String {
    let transforms: [fn(&mut Schema); 3] = [shorten_tuple, widen_number, unlink];
    let transform = RecursiveTransform(move |schema: &mut Schema| transforms.iter().for_each(|change| change(schema)));
    let mut generator = SchemaSettings::draft2020_12().with_transform(transform).into_generator();
    generator.subschema_for::<(Spec, Cx, Query, Reading, Next)>();
    let mut schema = generator.into_root_schema_for::<Message>();
    schema.pointer_mut("/$defs/Request/oneOf").and_then(Value::as_array_mut).into_iter().for_each(allow_short_forms);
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

/// A whole number of 2⁵³ or more is written as text.
fn widen_number(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format == "uint64") {
        let kinds =
            if may_be_null(schema.as_value()) { &["integer", "string", "null"][..] } else { &["integer", "string"] };
        schema.insert("type".to_owned(), kinds.into());
        schema.insert("pattern".to_owned(), "^[0-9]+$".into());
    }
}

/// A description's links lead into the Rust documentation, so only their words are kept.
fn unlink(schema: &mut Schema) {
    let Some(Value::String(text)) = schema.get_mut("description") else { return };
    while let Some((words, rest)) = text.split_once("](") {
        *text = words.to_owned() + rest.split_once(')').map_or(rest, |(_, after)| after);
    }
    *text = text.replace(['[', ']'], "").replace('\n', " ");
}

/// A request whose values may all be left out may be just its name, and one that needs one value may have it unlisted.
fn allow_short_forms(kinds: &mut Vec<Value>) {
    let values = kinds.iter_mut().filter_map(|kind| kind.get_mut("properties")?.as_object_mut()?.values_mut().next());
    for values in values.filter(|values| values["minItems"] == 1) {
        *values = json!({"anyOf": [values["prefixItems"][0], values]});
    }
    let bare = kinds.iter().filter_map(|kind| {
        let (name, values) = kind["properties"].as_object()?.iter().next()?;
        (may_be_null(values) || values["minItems"] == 0)
            .then(|| json!({"const": name, "description": kind["description"], "type": "string"}))
    });
    kinds.extend(bare.collect::<Vec<_>>());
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
