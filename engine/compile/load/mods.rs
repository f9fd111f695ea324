//! The mods that a builder loads over each pack, and which of them is at fault for an error.

use std::collections::BTreeMap;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{ContentBuilder, Files, Folder};
use crate::engine::base::{Diagnostic, Severity};

/// The most loads that are spent on finding the mods at fault.
const TRIALS: usize = 12;

#[derive(Clone)]
pub(super) struct Mod {
    pub name: String,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    /// It is opened at each load, as the pack is.
    Disk(PathBuf),
    Given(Arc<dyn Files + Send + Sync>),
}

impl fmt::Debug for Mod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Mod").field(&self.name).finish()
    }
}

impl Mod {
    /// An error comes with the path that could not be read.
    pub fn open(&self) -> Result<Arc<dyn Files>, (String, io::Error)> {
        match &self.origin {
            Origin::Disk(path) => {
                Ok(Arc::new(Folder::open(path).map_err(|error| (path.display().to_string(), error))?))
            }
            Origin::Given(files) => Ok(files.clone()),
        }
    }
}

impl ContentBuilder {
    /// Loads a mod over each pack, after any that it has already. The mod is a resource file or a folder of them, and
    /// has the name of that, without a file's extension.
    pub fn with_mod(mut self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        self.mods.push(Mod { name: Folder::mod_name(path), origin: Origin::Disk(path.to_owned()) });
        self
    }

    /// Like [`with_mod`](Self::with_mod), for a mod whose files are kept anywhere. Saves know it by `name`.
    pub fn with_mod_from(mut self, name: impl Into<String>, files: impl Files + Send + Sync + 'static) -> Self {
        self.mods.push(Mod { name: name.into(), origin: Origin::Given(Arc::new(files)) });
        self
    }

    /// A mod can cause an error in the pack's own files, as by lowering a zone's `Limit`. The one at fault is the first
    /// with which the error comes.
    pub(super) fn blame_mods(&self, files: &(impl Files + ?Sized), diagnostics: &mut [Diagnostic]) {
        let (counts, mut trials) = (Vec::from_iter(0..self.mods.len()), BTreeMap::new());
        for error in diagnostics.iter_mut().filter(|it| it.severity == Severity::Error && it.of_mod.is_none()) {
            let mut is_known = true;
            let first_with = counts.partition_point(|&count| {
                is_known &= trials.len() < TRIALS || trials.contains_key(&count);
                let fewer = || Self { mods: self.mods[..count].to_vec(), ..self.clone() };
                let trial = || fewer().check(files, &mut None).1.diagnostics;
                is_known && !trials.entry(count).or_insert_with(trial).iter().any(|it| it.is_like(error))
            });
            let at_fault = first_with.checked_sub(1).filter(|_| is_known);
            error.of_mod = at_fault.map(|at| self.mods[at].name.as_str().into());
        }
    }
}
