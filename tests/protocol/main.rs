//! The protocol, as a host without Rust uses it.

#![cfg(feature = "json")]

mod bots;
#[cfg(feature = "editor")]
mod drafts;
mod edits;
mod errors;
mod events;
#[cfg(feature = "editor")]
mod experiments;
#[cfg(feature = "editor")]
mod explanations;
mod first_release;
mod games;
mod host_commands;
mod hosting;
mod mods;
mod own_commands;
mod packs;
mod replays;
mod runs;
#[cfg(feature = "schema")]
mod schema;
#[cfg(feature = "editor")]
#[path = "../common/sizes.rs"]
mod sizes;
mod support;
