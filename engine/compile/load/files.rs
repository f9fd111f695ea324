//! Where a pack's bytes come from: a folder, or memory.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::engine::base::limits;
use crate::engine::base::name::fold;
use crate::engine::compile::sheet::is_sheet;
use crate::engine::phrase::is_translation;
use crate::formats::{FILE_LIMIT, Format};

/// The files of one pack. Paths are relative to the pack's folder, and have `/` between their parts.
///
/// [`Folder`] reads from disk. A list of `(path, bytes)` is a pack in memory, such as embedded content.
pub trait Files {
    /// The files to read, in order, with any translations. Includes bring in the rest.
    fn roots(&self) -> io::Result<Vec<String>>;

    /// The spreadsheets among the pack's files. Loading notes each that has an `Id` column, if nothing includes it.
    fn sheets(&self) -> Vec<String> {
        Vec::new()
    }

    /// The one path that a file goes by, however an include spells it. A missing file is [`ErrorKind::NotFound`].
    fn locate(&self, path: &str) -> io::Result<String>;

    /// The bytes of a file that has been located.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// What diagnostics call a file.
    fn label(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Where a located file really is, if it is on disk. By that a file is not read for both the pack and a mod.
    fn on_disk(&self, _path: &str) -> Option<PathBuf> {
        None
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>> Files for [(P, B)] {
    fn roots(&self) -> io::Result<Vec<String>> {
        // As in a folder, sheets wait for an include. Without any other file, they are the pack.
        let paths = self.iter().map(|(path, _)| path.as_ref());
        let has_resource = paths.clone().any(|path| !is_sheet(path) && !is_translation(path));
        Ok(in_name_order(paths.filter(|path| !has_resource || !is_sheet(path)).map(str::to_owned).collect()))
    }

    fn sheets(&self) -> Vec<String> {
        let paths = self.iter().map(|(path, _)| path.as_ref());
        in_name_order(paths.filter(|path| is_sheet(path)).map(str::to_owned).collect())
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        let paths = || self.iter().map(|(known, _)| known.as_ref());
        let found = paths().find(|known| *known == path).or_else(|| paths().find(|known| fold(known) == fold(path)));
        found.map(str::to_owned).ok_or(ErrorKind::NotFound.into())
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = self.iter().find(|(known, _)| known.as_ref() == path);
        found.map(|(_, bytes)| bytes.as_ref().to_vec()).ok_or(ErrorKind::NotFound.into())
    }
}

impl<P: AsRef<str>, B: AsRef<[u8]>> Files for Vec<(P, B)> {
    fn roots(&self) -> io::Result<Vec<String>> {
        self[..].roots()
    }

    fn sheets(&self) -> Vec<String> {
        self[..].sheets()
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        self[..].locate(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self[..].read(path)
    }
}

/// A pack on disk: one file, or a folder with its subfolders. Nothing outside that folder is read, even through a link.
#[derive(Clone, Debug)]
pub struct Folder {
    /// As it was given, for diagnostics.
    shown: PathBuf,
    real: PathBuf,
    /// If the pack is one file: its real name, and its path as it was given.
    only: Option<(String, PathBuf)>,
}

impl Folder {
    /// The pack at that path.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let (path, real) = (path.as_ref(), fs::canonicalize(&path)?);
        Ok(match (real.parent(), real.file_name()) {
            (Some(folder), Some(name)) if !real.is_dir() => Self {
                shown: path.parent().unwrap_or(path).to_owned(),
                real: folder.to_owned(),
                only: Some((name.to_string_lossy().into_owned(), path.to_owned())),
            },
            _ => Self { shown: path.to_owned(), real, only: None },
        })
    }

    /// The name that a mod at that path has: its folder's, or its file's without the extension.
    pub fn mod_name(path: &Path) -> String {
        // `.` and `..` have no name of their own.
        let named = if path.file_name().is_some() { path.to_owned() } else { path.canonicalize().unwrap_or_default() };
        let name = if path.is_dir() { named.file_name() } else { named.file_stem() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Whether a file with that path in a pack's folder is one to load, for a host that reads the folder itself.
    /// Hidden files, backups, art and notes are not.
    pub fn loads(path: &str) -> bool {
        !path.split('/').any(is_hidden) && (is_root(path) || is_sheet(path))
    }

    fn list(&self, folder: &str, depth: usize, found: &mut Vec<String>) -> io::Result<()> {
        for entry in fs::read_dir(self.real.join(folder))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if is_hidden(&name) {
                continue;
            }
            let path = format!("{folder}{name}");
            if entry.file_type()?.is_dir() && depth < limits::DEPTH {
                self.list(&format!("{path}/"), depth + 1, found)?;
            } else {
                found.push(path);
            }
        }
        Ok(())
    }
}

impl Files for Folder {
    fn roots(&self) -> io::Result<Vec<String>> {
        let mut found = Vec::new();
        match &self.only {
            Some((name, _)) => found.push(name.clone()),
            None => {
                self.list("", 0, &mut found)?;
                found.retain(|path| is_root(path));
            }
        }
        Ok(in_name_order(found))
    }

    fn sheets(&self) -> Vec<String> {
        let mut found = Vec::new();
        if self.only.is_none() {
            // `roots` reports a folder that cannot be listed.
            let _ = self.list("", 0, &mut found);
        }
        found.retain(|path| is_sheet(path));
        in_name_order(found)
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        let mut found = self.real.clone();
        for part in path.split('/') {
            // A pack that works where file names ignore letter case must work everywhere.
            let is_it = |entry: &fs::DirEntry| fold(&entry.file_name().to_string_lossy()) == fold(part);
            let other_case = || fs::read_dir(&found).ok()?.flatten().filter(is_it).map(|entry| entry.path()).min();
            found =
                Some(found.join(part)).filter(|exact| exact.exists()).or_else(other_case).ok_or(ErrorKind::NotFound)?;
        }
        let real = fs::canonicalize(found)?;
        let inside = real
            .strip_prefix(&self.real)
            .map_err(|_| io::Error::other("it is a link that leaves the pack's folder"))?;
        Ok(inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let path = self.real.join(path);
        if !fs::metadata(&path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        // One byte past the limit is enough for the loader to refuse it.
        let mut bytes = Vec::new();
        fs::File::open(path)?.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn label(&self, path: &str) -> String {
        match &self.only {
            Some((name, given)) if name == path => given.display().to_string(),
            _ => self.shown.join(path).display().to_string(),
        }
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.real.join(path))
    }
}

/// Editors' lock files and autosaves too. Backups have another extension.
fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '~', '#'])
}

fn is_root(path: &str) -> bool {
    Format::of_path(Path::new(path)).is_some() || is_translation(path)
}

fn in_name_order(mut paths: Vec<String>) -> Vec<String> {
    paths.sort_by_cached_key(|path| (fold(path).into_owned(), path.clone()));
    paths
}
