//! A pack's files on disk, with unsaved text in their place.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cardscript::content::{Files, Folder};
use cardscript::formats::Format;

/// The text of each file that is not to be read from disk.
pub(super) type Unsaved = Arc<BTreeMap<PathBuf, String>>;

pub(super) struct Overlay {
    pack: PathBuf,
    base: PathBuf,
    disk: Option<Folder>,
    texts: Unsaved,
}

impl Overlay {
    pub fn new(pack: &Path, texts: &Unsaved) -> Self {
        let base = if pack.is_dir() { pack } else { pack.parent().unwrap_or(pack) };
        Self { pack: pack.to_owned(), base: base.to_owned(), disk: Folder::open(base).ok(), texts: texts.clone() }
    }

    fn disk(&self) -> io::Result<&Folder> {
        self.disk.as_ref().ok_or(io::ErrorKind::NotFound.into())
    }

    fn path(&self, inside: &str) -> PathBuf {
        self.base.join(inside).components().collect()
    }
}

impl Files for Overlay {
    fn roots(&self) -> io::Result<Vec<String>> {
        let inside =
            |path: &Path| Some(path.strip_prefix(&self.base).ok()?.to_str()?.replace(std::path::MAIN_SEPARATOR, "/"));
        if self.pack != self.base {
            return Ok(inside(&self.pack).into_iter().collect());
        }
        let mut roots = self.disk()?.roots()?;
        let unsaved = self.texts.keys().filter(|path| !path.exists() && Format::of_path(path).is_some());
        roots.extend(unsaved.filter_map(|path| inside(path)));
        Ok(roots)
    }

    fn sheets(&self) -> Vec<String> {
        self.disk.as_ref().filter(|_| self.pack == self.base).map(Files::sheets).unwrap_or_default()
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        if self.texts.contains_key(&self.path(path)) { Ok(path.to_owned()) } else { self.disk()?.locate(path) }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.texts.get(&self.path(path)).map_or_else(|| self.disk()?.read(path), |text| Ok(text.as_bytes().to_vec()))
    }

    fn label(&self, path: &str) -> String {
        self.path(path).to_string_lossy().into_owned()
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.disk.as_ref()?.on_disk(path)
    }
}
