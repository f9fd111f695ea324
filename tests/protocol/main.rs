//! The protocol, as a host without Rust uses it.

#![cfg(feature = "json")]

mod bots;
mod edits;
mod errors;
mod events;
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
mod support;
