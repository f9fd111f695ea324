//! The engine, through its public API.

mod allocations;
mod bots;
mod cases;
mod docs;
mod games;
mod host;
mod own_commands;
mod pipeline;
#[cfg(feature = "proptest")]
mod properties;
mod save_inspector;
mod save_replays;
mod save_support;
mod saves;
mod table;
mod text;
mod text_live;
mod view;
mod packs;
