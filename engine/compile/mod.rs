//! Text to a model: `load` reads a pack's files, and `link` checks each script in them.

pub(crate) mod link;
pub(crate) mod load;
mod parse;

pub(crate) use parse::errors_in;
