//! Files to [`Content`]: read them, declare every name, then check every definition.

mod ability;
mod amounts;
mod bauble;
mod card;
mod conflicts;
mod costs;
mod counters;
mod declare;
mod each;
mod entity;
mod family;
mod files;
mod former;
mod futile;
mod hooks;
mod key_order;
mod layer;
mod loader;
mod modifier;
mod mods;
mod numbers;
mod patch;
mod places;
mod read;
mod report;
mod settings;
mod strategy;
mod strays;
mod unused;

use std::path::Path;
use std::sync::Arc;

pub use files::{Files, Folder};
pub(crate) use places::{Places, bare};

use crate::engine::base::{Diagnostic, Diagnostics};
use crate::engine::language::{BoundCommand, GameData, GameSelector, GameValue, Registry};
use crate::engine::model::{Content, Pack};

/// Loads packs with a set of commands, and any mods. [`Content::builder`] gives one with the standard commands.
#[derive(Clone, Debug)]
#[must_use]
pub struct ContentBuilder {
    registry: Registry,
    mods: Vec<mods::Mod>,
}

impl ContentBuilder {
    /// One whose scripts may use just these commands, values and selectors.
    pub fn new(registry: Registry) -> Self {
        Self { registry, mods: Vec::new() }
    }

    /// Adds a command of the game's own. It may take a standard command's name.
    pub fn command(self, command: impl Into<BoundCommand>) -> Self {
        Self { registry: self.registry.command(command), ..self }
    }

    /// Adds a value for expressions.
    pub fn value(self, value: GameValue) -> Self {
        Self { registry: self.registry.value(value), ..self }
    }

    /// Adds a selector.
    pub fn selector(self, selector: GameSelector) -> Self {
        Self { registry: self.registry.selector(selector), ..self }
    }

    /// Declares a part of the game's own data.
    pub fn data(self, part: GameData) -> Self {
        Self { registry: self.registry.data(part), ..self }
    }

    /// Loads a resource file, or a folder of them.
    ///
    /// # Errors
    /// Every mistake of the pack at once, with its warnings.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Content, Diagnostics> {
        let unreadable = |error| Diagnostic::nowhere(read::unreadable(&path.as_ref().display().to_string(), &error));
        self.load_from(&Folder::open(&path).map_err(unreadable)?)
    }

    /// Loads Hex messages from memory.
    pub fn load_text(&self, text: &str) -> Result<Content, Diagnostics> {
        self.load_from(&[("pack.hex", text)][..])
    }

    /// Loads a pack from wherever its files are kept.
    pub fn load_from(&self, files: &(impl Files + ?Sized)) -> Result<Content, Diagnostics> {
        let (mut pack, report) = self.check(files, &mut None);
        let mut diagnostics = Diagnostics::in_order(report.diagnostics);
        if report.errors > 0 {
            self.blame_mods(files, &mut diagnostics.0);
            return Err(diagnostics);
        }
        pack.warnings = diagnostics.0;
        Ok(Content { pack: Arc::new(pack) })
    }

    /// The commands, values and selectors that its packs may use.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// With `places`, it notes there where every name is written.
    pub(crate) fn check(&self, files: &(impl Files + ?Sized), places: &mut Option<Places>) -> (Pack, report::Report) {
        let mut report = report::Report::default();
        self.registry.mistakes().for_each(|mistake| report.push(mistake));
        let (definitions, translations) = read::read(files, &self.mods, &mut report);
        let (mut pack, mut report) = loader::load(self.registry.clone(), definitions, report, places);
        (pack.languages.files, pack.sources) = (translations, std::mem::take(&mut report.sources));
        (pack, report)
    }
}
