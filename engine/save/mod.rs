//! Games as data: saves, replays, the inspector's tree, and deltas as bits.
//!
//! `stored`, `fact`, `kept`, `action` and `change` define what files hold. A `SaveWriter` makes it, and a `SaveReader`
//! checks it against a content.

mod action;
mod campaign;
mod change;
mod codec;
mod data;
mod deleted;
mod error;
mod fact;
mod field;
mod game;
mod handles;
mod header;
mod inspect;
mod kept;
mod memory;
mod playback;
mod reader;
mod replay;
mod restore;
mod scripts;
mod stored;
mod verify;
mod writer;

pub use campaign::SavedEntity;
pub use error::LoadError;
pub use game::{Opened, Save};
pub(crate) use header::write_seed;
pub use playback::{Playback, Recorded};
pub use replay::Replay;
pub use verify::VerifyError;
