//! The pipeline, a folder a stage: `syntax`, `link` and `load` make a `script` and `content`; the `executor` changes
//! the `state`; `game` is the host's handle on both.

pub(crate) mod card_test;
pub(crate) mod content;
pub(crate) mod diagnostic;
pub(crate) mod executor;
pub(crate) mod fraction;
#[cfg(feature = "proptest")]
pub mod fuzz;
pub(crate) mod game;
pub(crate) mod index;
pub(crate) mod limits;
pub(crate) mod link;
pub(crate) mod load;
pub(crate) mod name;
pub(crate) mod narrator;
pub(crate) mod registry;
pub(crate) mod reuse;
pub(crate) mod save;
pub(crate) mod script;
pub(crate) mod state;
pub(crate) mod syntax;
pub(crate) mod text;
pub mod view;
