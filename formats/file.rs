//! Reading and replacing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{Error, FILE_LIMIT};

/// Reads a file of at most [`FILE_LIMIT`] bytes.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(FILE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    match bytes.len() > FILE_LIMIT {
        true => Err(io::Error::new(io::ErrorKind::FileTooLarge, Error::too_large())),
        false => Ok(bytes),
    }
}

/// Creates or replaces a file atomically: after a crash or a full disk, the old one is still whole.
///
/// It follows symbolic links, keeps the file's permissions, and refuses a read-only file.
pub fn replace_file(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(&path) {
        // A device or a pipe is written to, never replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = behind_links(path.as_ref())?;
    let folder = path.parent().unwrap_or(&path);
    // `File::create_new` gives a new file the usual permissions, where a temporary one would be private.
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        new.as_file().set_permissions(permissions)?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

/// The file that a path leads to, which need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..64 {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("the path has too many symbolic links"))
}
