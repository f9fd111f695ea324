//! Which files are one pack. Nothing marks a pack's folder, so the ids that files define and use decide.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use cardscript::editor::{NameKind, Vocabulary};
use cardscript::formats::{self, Format};

use crate::assist::scan::{Role, scan};
use crate::assist::slot::Slot;
use crate::cli::pack::ENTRY_LIMIT;

#[derive(Default)]
struct Ids {
    defined: BTreeSet<String>,
    used: BTreeSet<String>,
}

/// The widest folder around a file, up to `top`, whose parts belong together; or else the file itself.
pub(super) fn pack_of(file: &Path, top: &Path) -> PathBuf {
    let (mut pack, mut room) = (file, ENTRY_LIMIT);
    for (height, folder) in file.ancestors().skip(1).take_while(|folder| folder.starts_with(top)).enumerate() {
        let Some(parts) = parts(folder, &mut room) else { break };
        let mut definers = BTreeMap::<&str, usize>::new();
        parts.iter().flat_map(|part| &part.defined).for_each(|id| *definers.entry(id).or_default() += 1);
        let clashes: usize = definers.values().map(|count| count - 1).sum();
        let borrowed = parts.iter().flat_map(|part| part.used.difference(&part.defined));
        let links = borrowed.filter(|id| definers.contains_key(id.as_str())).count();
        // Files side by side are one pack unless much speaks against it.
        if links > clashes || height == 0 && clashes <= links + 1 {
            pack = folder;
        }
    }
    pack.to_owned()
}

/// The ids of each file and subfolder, unless there are too many.
fn parts(folder: &Path, room: &mut usize) -> Option<Vec<Ids>> {
    let mut all = Vec::new();
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        *room = room.checked_sub(1)?;
        let mut ids = Ids::default();
        if entry.file_name().to_string_lossy().starts_with(['.', '~', '#']) {
            continue;
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            for part in parts(&entry.path(), room)? {
                ids.defined.extend(part.defined);
                ids.used.extend(part.used);
            }
        } else if let Some(format @ (Format::Hex | Format::Bauble)) = Format::of_path(&entry.path())
            && entry.path().is_file()
            && let Some(text) = formats::read_file(entry.path()).ok().and_then(|bytes| formats::decode(&bytes).ok())
        {
            for token in scan(&text, format == Format::Bauble) {
                let word = text[token.bytes].to_lowercase();
                match token.role {
                    Role::Word(Slot::Id) if !matches!(&*word, "use" | "copy" | "cardscript") => {
                        ids.defined.insert(word)
                    }
                    Role::Word(Slot::Names([NameKind::Tag])) => false,
                    Role::Word(Slot::Names(_) | Slot::Keys(..) | Slot::Modified)
                    | Role::Command
                    | Role::Argument(_) => {
                        ids.used.insert(Vocabulary::counting(&word).map_or(&*word, |(_, counter)| counter).to_owned())
                    }
                    _ => false,
                };
            }
        }
        all.push(ids);
    }
    Some(all)
}
