//! Text to a model: `load` reads a pack's files, `link` checks each script in them, and `lower` turns it into
//! instructions.

mod bounds;
pub(crate) mod link;
pub(crate) mod load;
mod lower;
mod parse;
pub(crate) mod sheet;

pub(crate) use parse::errors_in;
