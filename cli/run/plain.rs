//! A stand-in encounter, for a pack that is only cards and statuses so far.

use std::io;
use std::path::{Path, PathBuf};

use cardscript::content::{Files, Folder};
use cardscript::{Content, EntityKind};

use crate::cli::output::{Done, Failure, note};
use crate::cli::pack::Packs;

/// A hidden name, which no folder lists.
const FILE: &str = ".plain.hex";

/// A pack's files and one more.
struct Extended {
    pack: Folder,
    extra: String,
}

/// The pack at `path`, which has loaded as `content`, with a plain player facing a plain foe.
pub(super) fn with_encounter(packs: &Packs, path: &Path, content: &Content) -> Done<Content> {
    let unused = |id: &str| {
        let mut id = id.to_owned();
        while content.find::<EntityKind>(&id).is_some() {
            id.push('_');
        }
        id
    };
    let (you, dummy) = (unused("you"), unused("dummy"));
    note(format_args!("the pack has no encounter, so `{you}` and `{dummy}` stand in, with 100 health each"));
    let extra = format!(
        "Entity({you}, {{Player, Health: 100}})
         Entity({dummy}, {{Health: 100}})
         Encounter(practice, {{Sides: [[{you}], [{dummy}]]}})"
    );
    let pack = Folder::open(path).map_err(|error| Failure::file("read", path, error))?;
    Ok(packs.modded().load_from(&Extended { pack, extra })?)
}

impl Files for Extended {
    fn roots(&self) -> io::Result<Vec<String>> {
        Ok(self.pack.roots()?.into_iter().chain([FILE.to_owned()]).collect())
    }

    fn locate(&self, path: &str) -> io::Result<String> {
        if path == FILE { Ok(path.to_owned()) } else { self.pack.locate(path) }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == FILE { Ok(self.extra.clone().into_bytes()) } else { self.pack.read(path) }
    }

    fn label(&self, path: &str) -> String {
        self.pack.label(path)
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        self.pack.on_disk(path).filter(|_| path != FILE)
    }
}
