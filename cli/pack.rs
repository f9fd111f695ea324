//! Loads the pack that a subcommand names, or else the embedded starter game.

use std::path::Path;

use cardscript::{Content, ContentBuilder, Diagnostics, EncounterId, Registry};
use include_dir::{Dir, include_dir};

use super::output::{Done, Failure};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/starter");

pub(super) struct Packs {
    pub builder: ContentBuilder,
}

impl Packs {
    pub fn new(registry: Registry) -> Self {
        Self { builder: ContentBuilder::new(registry) }
    }

    pub fn load(&self, path: Option<&Path>) -> Result<Content, Diagnostics> {
        let Some(path) = path else {
            let files = STARTER.files().map(|file| (format!("starter/{}", file.path().display()), file.contents()));
            return self.builder.load_from(&files.collect::<Vec<_>>()[..]);
        };
        self.builder.load(path)
    }
}

/// The id of the encounter that was asked for, or else of the pack's first.
pub(super) fn encounter(content: &Content, asked: Option<&str>) -> Done<String> {
    let first = || Some(content.about(*content.all::<EncounterId>().first()?).id());
    let none = || {
        Failure::Message(
            "the pack has no encounter: add one, such as `Encounter(duel, {Sides: [[hero], [rat]]})`".into(),
        )
    };
    asked.or_else(first).map(str::to_owned).ok_or_else(none)
}
