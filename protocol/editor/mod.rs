//! What the requests of an editor give. They need the feature `editor`.

pub(super) mod decisions;
pub(super) mod draft;
pub(super) mod experiment;
pub(super) mod explain;
pub(super) mod narrate;
pub(super) mod pack;
mod region;
pub(super) mod text;

pub(super) use draft::Draft;
pub use experiment::{PlanNames, Progress};
pub use explain::{Moment, MomentKind};
pub use narrate::{Passage, PassagePart, Story};
pub use pack::{CardSet, Tested};
pub use region::Region;
pub use text::{Completions, Help};

pub use crate::assist::{Colour, Completion, CompletionKind};
