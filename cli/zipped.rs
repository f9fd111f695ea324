//! A pack or a mod in a zip, such as the playground downloads.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use cardscript::content::{Files, Folder};
use cardscript::formats::FILE_LIMIT;
use indexmap::IndexMap;
use zip::ZipArchive;

use super::pack::ENTRY_LIMIT;

/// It is read as the folder that it unpacks to, and only the files that the loader asks for are unpacked.
pub(super) struct Zipped {
    path: PathBuf,
    /// Or why it cannot be opened.
    opened: Result<Opened, String>,
}

struct Opened {
    archive: Mutex<ZipArchive<BufReader<File>>>,
    /// The number of each file in the archive, by its path.
    numbers: IndexMap<String, usize>,
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl Zipped {
    pub fn open(path: &Path) -> Self {
        let open = || -> Result<_, Box<dyn std::error::Error>> {
            let mut archive = ZipArchive::new(BufReader::new(File::open(path)?))?;
            if archive.len() > ENTRY_LIMIT {
                return Err(format!("a zip has at most {ENTRY_LIMIT} files").into());
            }
            let mut numbers = IndexMap::new();
            for number in 0..archive.len() {
                // Some of Windows' tools write backslashes.
                let name = String::from_utf8_lossy(archive.by_index_raw(number)?.name_raw()).replace('\\', "/");
                numbers.extend((!name.ends_with('/')).then(|| (name.trim_start_matches("./").to_owned(), number)));
            }
            Ok(Opened { archive: archive.into(), numbers })
        };
        Self { path: path.to_owned(), opened: open().map_err(|why| why.to_string()) }
    }

    fn opened(&self) -> io::Result<&Opened> {
        self.opened.as_ref().map_err(|why| io::Error::other(format!("{}: {why}", self.path.display())))
    }

    /// As files in memory that hold nothing, which know how paths are ordered and found.
    fn listed(&self, keep: fn(&str) -> bool) -> io::Result<Vec<(&str, [u8; 0])>> {
        Ok(self.opened()?.numbers.keys().filter(|path| keep(path)).map(|path| (&**path, [])).collect())
    }
}

impl Files for Zipped {
    fn roots(&self) -> io::Result<Vec<String>> {
        self.listed(Folder::loads)?.roots()
    }

    fn sheets(&self) -> Vec<String> {
        self.listed(Folder::loads).unwrap_or_default().sheets()
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        if self.opened()?.numbers.contains_key(path) {
            Ok(path.to_owned())
        } else {
            self.listed(|_| true)?.locate(path)
        }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (Opened { archive, numbers }, mut bytes) = (self.opened()?, Vec::new());
        let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
        let file = archive.by_index(*numbers.get(path).ok_or(ErrorKind::NotFound)?)?;
        // One byte past the limit is enough for the loader to refuse it.
        file.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn label(&self, path: &str) -> String {
        self.path.join(path).display().to_string()
    }
}
