//! Games as numbers, for learning: fixed actions with a mask, and observations of a fixed size.

mod actions;
mod batch;
mod episode;
mod observation;
mod picking;
mod playing;
mod slots;

pub use batch::Batch;
pub use episode::Episode;
