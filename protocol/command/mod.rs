//! Commands whose handlers are in the host's language, and are spoken to in text.

mod cx;
mod op;
mod query;
mod spec;

use std::sync::Arc;

use cardscript::command::{self, CommandError};
use serde::de::{DeserializeOwned, IntoDeserializer, value};
use serde::{Deserialize, Serialize};

pub(super) use cx::Cx;
pub(super) use op::Next;
#[cfg(feature = "schema")]
pub(super) use query::{Query, Reading};
pub(super) use spec::Spec;

use super::call::Handled;
use super::{Dialect, Response, Server};

/// Gives a handler the `Reading` for a `Query`.
pub type Reader<'a> = &'a dyn Fn(&[u8]) -> Response;

/// An entity or a card, by the number that it has for the whole game.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) enum Thing {
    /// An entity.
    #[cfg_attr(feature = "schema", schemars(title = "Entity(number)"))]
    Entity(u32),
    /// A card. Its number is not the handle that it has in a view.
    #[cfg_attr(feature = "schema", schemars(title = "Card(number)"))]
    Card(u32),
}

/// A Hex message cannot be a bare map, so in that dialect a spec and a cx have their names around them.
#[derive(Deserialize)]
enum NamedSpec {
    Spec(Spec),
}

#[derive(Serialize)]
enum NamedCx {
    Cx(Cx),
}

impl Server {
    /// Lets the packs that are loaded from now on use a command. `spec` is the text of a `Spec`. The handler is given
    /// that of a `Cx`, and returns that of a `Next`.
    pub fn add_command(
        &mut self,
        dialect: Dialect,
        spec: &[u8],
        handler: impl Fn(&str, Reader<'_>) -> Vec<u8> + Send + Sync + 'static,
    ) -> Response {
        self.respond_with(dialect, |call| {
            let NamedSpec::Spec(spec) =
                if dialect == Dialect::Hex { dialect.read(spec)? } else { NamedSpec::Spec(dialect.read(spec)?) };
            let spec = spec.into_spec();
            let params = spec.params().to_vec();
            let command = spec.handler(move |cx| {
                run(dialect, &params, &handler, cx).unwrap_or_else(|fault| {
                    command::Next::Fail(CommandError::new("invalid", &fault.worded(None).message))
                })
            });
            let builder = (*call.server.builder).clone().command(command);
            // A faulty spec would fail every pack from now on.
            builder.load_text("")?;
            call.server.builder = Arc::new(builder);
            Ok(())
        })
    }
}

fn run(
    dialect: Dialect,
    params: &[command::Param],
    handler: &impl Fn(&str, Reader<'_>) -> Vec<u8>,
    cx: &mut command::Cx<'_>,
) -> Handled<command::Next> {
    let told = Cx::of(cx, params);
    let told = if dialect == Dialect::Hex { dialect.write(&NamedCx::Cx(told)) } else { dialect.write(&told) }?;
    let next = handler(&told, &|query| query::respond(dialect, cx, query));
    dialect.read::<Next>(&next)?.into_next(cx)
}

impl From<cardscript::Thing> for Thing {
    fn from(thing: cardscript::Thing) -> Self {
        match thing {
            cardscript::Thing::Entity(entity) => Self::Entity(entity.number() as u32),
            cardscript::Thing::Card(card) => Self::Card(card.number() as u32),
        }
    }
}

/// It is not looked up, since a look at the state makes previews less sure. Operations pass over what is not there.
impl From<Thing> for cardscript::Thing {
    fn from(thing: Thing) -> Self {
        fn id<I: DeserializeOwned>(number: u32) -> I {
            I::deserialize(IntoDeserializer::<value::Error>::into_deserializer(number)).expect("any number is an id")
        }
        match thing {
            Thing::Entity(number) => Self::Entity(id(number)),
            Thing::Card(number) => Self::Card(id(number)),
        }
    }
}

fn things<T: Copy + Into<cardscript::Thing>>(members: &[T]) -> Vec<Thing> {
    members.iter().map(|&member| member.into().into()).collect()
}
