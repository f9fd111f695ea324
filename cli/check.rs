//! `check`: every problem of a pack at once.

use std::path::PathBuf;

use super::output::{Done, say, show};
use super::pack::Packs;

/// Report every mistake of a pack.
#[derive(clap::Args)]
pub(super) struct Check {
    /// A resource file, or a folder of them.
    pack: Option<PathBuf>,
}

impl Check {
    pub fn run(self, packs: &Packs) -> Done {
        show(packs.load(self.pack.as_deref())?.warnings());
        say("ok")
    }
}
