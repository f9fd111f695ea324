//! Loads the pack that a subcommand names, or else the embedded starter game.

use std::path::{Path, PathBuf};

use cardscript::content::EncounterId;
use cardscript::formats::Format;
use cardscript::text::Language;
use cardscript::{Content, ContentBuilder, Diagnostics, Registry};
use include_dir::{Dir, include_dir};

use super::output::{Done, Failure};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/starter");

/// A folder with more files and folders in it is never guessed to be a pack, so that guessing stays quick.
pub(super) const ENTRY_LIMIT: usize = 20_000;

pub(super) struct Packs {
    pub builder: ContentBuilder,
}

/// The flag of every subcommand that shows a player's text.
#[derive(Default, clap::Args)]
pub(super) struct LanguageFlag {
    /// The language of names and rules text: en, de, zh-Hans, or one that the pack brings
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
}

impl LanguageFlag {
    pub fn of(&self, content: &Content) -> Done<Language> {
        let Some(tag) = &self.language else { return Ok(content.english()) };
        content
            .language(tag)
            .map_err(|unknown| Failure::Message(format!("{unknown}. `cardscript translate` starts one")))
    }
}

impl Packs {
    pub fn new(registry: Registry) -> Self {
        Self { builder: ContentBuilder::new(registry) }
    }

    pub fn load(&self, path: Option<&Path>) -> Result<Content, Diagnostics> {
        match path {
            Some(path) => self.builder.load(path),
            None => self.builder.load_from(&starter_files(&STARTER)[..]),
        }
    }
}

fn starter_files(folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let own = folder.files().filter(|file| Format::of_path(file.path()).is_some() || is_translation(file.path()));
    let own = own.map(|file| (format!("starter/{}", file.path().display()), file.contents()));
    own.chain(folder.dirs().flat_map(starter_files)).collect()
}

pub(super) fn is_translation(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ftl"))
}

/// The packs that were named, or else the starter game.
pub(super) fn or_starter(paths: &[PathBuf]) -> Vec<Option<&Path>> {
    if paths.is_empty() { vec![None] } else { paths.iter().map(|path| Some(path.as_path())).collect() }
}

/// What results call a pack.
pub(super) fn label(path: Option<&Path>) -> String {
    path.map_or("starter".into(), |path| path.display().to_string())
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
