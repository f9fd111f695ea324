//! What a pack's loader asks of the disk, and so all that can alter what it loads.
//!
//! The loader itself is overheard, so nothing here knows which names it lists or how it follows an include.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardscript::ContentBuilder;
use cardscript::content::{Files, Folder};

use super::pack::is_translation;

pub(super) struct Footprint {
    /// As it was given.
    pub pack: PathBuf,
    /// Unless the pack is missing.
    roots: Option<Vec<String>>,
    /// Every file that was asked for, also one that was not there.
    files: BTreeMap<String, Result<Found, io::ErrorKind>>,
}

#[derive(PartialEq)]
struct Found {
    path: PathBuf,
    saved: Option<SystemTime>,
    /// Times can be coarse, and a copy can keep its original's.
    checksum: Option<u32>,
}

struct Overheard {
    folder: Folder,
    footprint: RefCell<Footprint>,
}

impl Footprint {
    /// That of a pack or a mod as it is now, whether or not it loads.
    pub fn of(builder: &ContentBuilder, pack: &Path) -> Self {
        let blank = Self { pack: pack.to_owned(), roots: None, files: BTreeMap::new() };
        let Ok(folder) = Folder::open(pack) else { return blank };
        let overheard = Overheard { folder, footprint: blank.into() };
        let _ = builder.load_from(&overheard);
        // A mod may be just translations, of which a pack's loader reads none.
        let roots = overheard.footprint.borrow().roots.clone().unwrap_or_default();
        if roots.iter().all(|root| is_translation(root.as_ref())) {
            roots.iter().for_each(|root| drop(overheard.locate(root)));
        }
        overheard.footprint.into_inner()
    }

    /// The files that the pack is read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.values().flatten().map(|found| &*found.path)
    }

    /// Whether the disk still gives the same answers.
    pub fn is_current(&self) -> bool {
        let Ok(folder) = Folder::open(&self.pack) else { return self.roots.is_none() };
        folder.roots().ok() == self.roots && self.files.iter().all(|(name, found)| self.find(&folder, name) == *found)
    }

    fn find(&self, folder: &Folder, name: &str) -> Result<Found, io::ErrorKind> {
        let inside = folder.locate(name).map_err(|error| error.kind())?;
        let mut path = self.pack.canonicalize().map_err(|error| error.kind())?;
        if !path.is_dir() {
            path.pop();
        }
        path.push(&inside);
        let saved = path.metadata().and_then(|it| it.modified()).ok();
        Ok(Found { path, saved, checksum: folder.read(&inside).ok().map(|bytes| crc32fast::hash(&bytes)) })
    }
}

impl Files for Overheard {
    fn roots(&self) -> io::Result<Vec<String>> {
        self.folder.roots().inspect(|roots| self.footprint.borrow_mut().roots = Some(roots.clone()))
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        let mut footprint = self.footprint.borrow_mut();
        if !footprint.files.contains_key(path) {
            let found = footprint.find(&self.folder, path);
            footprint.files.insert(path.to_owned(), found);
        }
        self.folder.locate(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.folder.read(path)
    }
}
