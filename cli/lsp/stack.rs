//! A pack with the mods that lie over it. Each of them is read with those beneath it, as it has to load.

use std::path::{Component, Path, PathBuf};

use cardscript::ContentBuilder;
use cardscript::editor::Index;

use super::overlay::{Overlay, Unsaved};
use crate::cli::pack::starter;

pub(super) struct Stack {
    /// Without one, it is the starter game.
    pack: Option<PathBuf>,
    mods: Vec<PathBuf>,
}

impl Stack {
    /// Its paths are relative to that folder.
    pub fn new(folder: &Path, pack: Option<&Path>, mods: &[PathBuf]) -> Self {
        let whole = |path: &Path| {
            let mut whole = PathBuf::new();
            // An editor names no file by way of `..`.
            for part in folder.join(path).components() {
                if part != Component::ParentDir || !whole.pop() {
                    whole.push(part);
                }
            }
            whole
        };
        Self { pack: pack.map(whole), mods: mods.iter().map(|it| whole(it)).collect() }
    }

    pub fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.pack.iter().chain(&self.mods)
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.roots().any(|root| path.starts_with(root))
    }

    /// How many mods a root is read with, if it is one of these.
    fn height(&self, root: &Path) -> Option<usize> {
        let as_mod = self.mods.iter().position(|it| it == root).map(|place| place + 1);
        as_mod.or((self.pack.as_deref() == Some(root)).then_some(0))
    }

    pub fn above(&self, root: &Path) -> &[PathBuf] {
        self.height(root).map_or(&[], |height| &self.mods[height..])
    }

    /// What a mod lies over.
    pub fn index_beneath(&self, builder: &ContentBuilder, root: &Path, texts: &Unsaved) -> Option<Index> {
        Some(self.index_up_to(builder, self.height(root)?.checked_sub(1)?, texts))
    }

    /// That of any pack or mod.
    pub fn index(&self, builder: &ContentBuilder, root: &Path, texts: &Unsaved) -> Index {
        match self.height(root) {
            Some(height) => self.index_up_to(builder, height, texts),
            None => builder.index(&Overlay::new(root, texts)),
        }
    }

    fn index_up_to(&self, builder: &ContentBuilder, height: usize, texts: &Unsaved) -> Index {
        let builder = self.mods[..height].iter().fold(builder.clone(), |builder, path| {
            let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
            builder.with_mod_from(name.unwrap_or_default().to_string_lossy(), Overlay::new(path, texts))
        });
        match &self.pack {
            Some(pack) => builder.index(&Overlay::new(pack, texts)),
            None => builder.index(&starter()[..]),
        }
    }
}
