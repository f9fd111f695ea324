//! The engine, through its public API.

mod cases;
mod docs;
mod games;
#[cfg(feature = "proptest")]
mod properties;
mod save_inspector;
mod save_replays;
mod save_support;
mod saves;
mod text;
mod text_live;
