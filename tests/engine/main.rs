//! The engine, through its public API.

mod allocations;
mod bots;
mod cases;
mod diagnostics;
mod docs;
mod fixtures;
mod games;
mod host;
mod languages;
mod layers;
mod limits;
mod numbers;
mod own_commands;
mod packs;
mod pipeline;
mod playthroughs;
#[cfg(feature = "proptest")]
mod properties;
mod save_deleted;
mod save_inspector;
mod save_replays;
mod save_support;
mod saves;
mod secrets;
mod strain;
mod stuck;
mod surface;
mod table;
mod text;
mod text_dealt;
mod text_live;
mod text_secrets;
mod text_words;
mod translations;
mod view;
mod warnings;
