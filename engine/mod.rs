//! The engine, a folder a layer. Each imports only from those listed before it, as `ARCHITECTURE.md` describes.

pub(crate) mod base;

pub(crate) mod phrase;
pub(crate) mod syntax;

pub(crate) mod language;

pub(crate) mod model;

pub(crate) mod compile;
pub(crate) mod state;

pub(crate) mod executor;
pub(crate) mod text;

pub(crate) mod game;

pub(crate) mod card_test;
#[cfg(feature = "proptest")]
pub mod fuzz;
pub(crate) mod save;
pub mod view;

pub(crate) mod index;
