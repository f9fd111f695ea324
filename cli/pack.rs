//! Loads the pack that a subcommand names, or else the embedded starter game.

use std::path::{Path, PathBuf};

use cardscript::content::Folder;
use cardscript::formats::Format;
use cardscript::save::LoadError;
use cardscript::text::Language;
use cardscript::{Content, ContentBuilder, Diagnostics, Registry};
use include_dir::{Dir, include_dir};

use super::output::{Done, Failure};
use super::zipped::{Zipped, is_zip};

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/starter");

/// A folder with more files and folders in it is never guessed to be a pack, so that guessing stays quick.
pub(super) const ENTRY_LIMIT: usize = 20_000;

pub(super) struct Packs {
    /// It has no mods.
    pub builder: ContentBuilder,
    /// What lies over each pack that is loaded, in order.
    pub mods: Vec<PathBuf>,
}

/// The flag of every subcommand that loads a pack.
#[derive(clap::Args)]
pub(super) struct ModFlag {
    /// A mod to load over the pack: a resource file, or a folder of them. Of several, a later one wins
    #[arg(long = "mod", value_name = "PACK")]
    pub mods: Vec<PathBuf>,
}

/// The flag of every subcommand that opens a save or a replay.
#[derive(Clone, Default, clap::Args)]
pub(super) struct WithoutFlag {
    /// Open a file that was made with this mod, although the mod is not loaded. It can be given several times
    #[arg(long = "without-mod", value_name = "NAME")]
    pub given_up: Vec<String>,
}

/// Why a save or a replay does not open, with what to type if a mod is missing.
pub(super) fn unopened(file: &Path, error: &LoadError) -> String {
    let typed = |name: &String| match name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c)) {
        true if !name.starts_with('-') => format!("--without-mod {name}"),
        _ => format!("--without-mod='{}'", name.replace('\'', r"'\''")),
    };
    let without = error.missing_mods().iter().map(typed).collect::<Vec<_>>().join(" ");
    let advice = match error.missing_mods().len() {
        0 => String::new(),
        1 => format!(". Give `--mod` with its path, or `{without}` to go on without it"),
        _ => format!(". Give `--mod` with the path of each, or `{without}` to go on without them"),
    };
    format!("{}: {error}{advice}", file.display())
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
        Self { builder: ContentBuilder::new(registry), mods: Vec::new() }
    }

    /// With those mods over any that it has.
    pub fn with(&self, mods: &[PathBuf]) -> Self {
        Self { builder: self.builder.clone(), mods: [&self.mods, mods].concat() }
    }

    pub fn load(&self, path: Option<&Path>) -> Result<Content, Diagnostics> {
        load(&self.modded(), path)
    }

    pub fn modded(&self) -> ContentBuilder {
        self.mods.iter().fold(self.builder.clone(), |builder, path| match is_zip(path) {
            true => builder.with_mod_from(Folder::mod_name(path), Zipped::open(path)),
            false => builder.with_mod(path),
        })
    }

    /// What results call a pack with the mods.
    pub fn title(&self, path: Option<&Path>) -> String {
        [label(path)].into_iter().chain(self.mod_labels()).collect::<Vec<_>>().join(" + ")
    }

    /// A pack's result as JSON, with any `mods`.
    pub fn naming_mods(&self, mut result: serde_json::Value) -> serde_json::Value {
        if !self.mods.is_empty() {
            result["mods"] = self.mod_labels().collect();
        }
        result
    }

    fn mod_labels(&self) -> impl Iterator<Item = String> {
        self.mods.iter().map(|path| label(Some(path)))
    }

    /// Where a new file belongs that names what was loaded: with the last mod, or else with the pack.
    pub fn topmost<'a>(&'a self, pack: Option<&'a Path>) -> Option<&'a Path> {
        self.mods.last().map(PathBuf::as_path).or(pack)
    }
}

pub(super) fn load(builder: &ContentBuilder, path: Option<&Path>) -> Result<Content, Diagnostics> {
    match path {
        Some(path) if is_zip(path) => builder.load_from(&Zipped::open(path)),
        Some(path) => builder.load(path),
        None => builder.load_from(&starter()[..]),
    }
}

pub(super) fn starter() -> Vec<(String, &'static [u8])> {
    starter_files(&STARTER)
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
    let first = || content.first_encounter();
    let none = || {
        Failure::Message(
            "the pack has no encounter: add one, such as `Encounter(duel, {Sides: [[hero], [rat]]})`".into(),
        )
    };
    asked.or_else(first).map(str::to_owned).ok_or_else(none)
}
