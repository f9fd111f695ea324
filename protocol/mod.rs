//! The engine as requests and replies, for hosts in other languages. It has no input, output, clock or entropy.
//!
//! ```
//! use cardscript::Content;
//! use cardscript::protocol::{Dialect, Server};
//!
//! let mut server = Server::new(Content::builder(), || 7);
//! let pack = "Entity(hero, {Player, Health: 9}); Encounter(camp, {Sides: hero})";
//! server.handle_text(Dialect::Hex, &format!("Pack(main, {{'pack.hex': '{pack}'}})"));
//! server.handle_text(Dialect::Hex, "New");
//! assert!(server.handle_text(Dialect::Hex, "Act(Start)").ends_with("Done(Turn(0))\n"));
//! ```

mod bot;
mod call;
mod command;
mod definitions;
mod diagnostic;
mod edit;
#[cfg(feature = "editor")]
pub mod editor;
mod failure;
mod games;
mod hosted;
mod inspect;
mod news;
mod packs;
mod play;
mod replay;
mod reply;
mod request;
mod run;
#[cfg(feature = "schema")]
mod schema;
mod server;
mod setup;
mod text;

pub use bot::{Advice, Bot};
pub use command::Reader;
pub use definitions::{DefinedIntent, Definition, Description, NamedValue, Reminder};
pub use diagnostic::Diagnostic;
pub use edit::Edit;
pub use failure::{Code, FailedCommand, Failure};
pub use games::OpenGame;
pub use inspect::{Tree, TreeEdit};
pub use packs::{OpenPack, PackFile};
pub use replay::{Difference, Told, ToldEffect, Verdict};
pub use reply::{Reply, Waiting};
pub use request::{Id, Request};
#[cfg(feature = "schema")]
pub use schema::schema;
pub use server::Server;
pub use setup::{CardSetup, EntitySetup, Setup};
pub use text::{Dialect, Response};

/// The JSON Schema of a request or a reply, which are `Request` and `Reply` among its definitions.
pub const SCHEMA: &str = include_str!("schema.json");
