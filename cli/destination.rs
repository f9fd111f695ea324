//! The files that the program writes, and the one rule for where they may go: never over a pack's file, nor where they
//! would stop a pack from loading, unless `--force` is given.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cardscript::editor::Vocabulary;
use cardscript::formats::{self, Format, SheetFormat};
use clap::builder::{PathBufValueParser, TypedValueParser};
use same_file::is_same_file;
use serde::Serialize;
use walkdir::WalkDir;

use super::footprint::Footprint;
use super::output::{Done, Failure};
use super::pack::{ENTRY_LIMIT, Packs};

/// The flag of every subcommand that writes files.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct Guard {
    /// Write even over a pack's file, or where a pack would read it
    #[arg(long)]
    pub force: bool,
}

/// What is to be written, which decides what it may replace.
#[derive(Clone, Copy)]
pub(super) enum Output<'a> {
    /// Definitions, which may join a pack that still loads with them.
    Pack(&'a [u8]),
    /// A save, a replay or a saved entity.
    Stored,
    Report,
}

/// What a file holds, if it is no pack.
#[derive(Clone, Copy)]
pub(super) enum Stored {
    Save,
    Replay,
    Entity,
}

impl Guard {
    /// Checks the outputs that were asked for, before the work begins. `named` are the packs that the work reads.
    /// Their mods count as packs.
    pub fn check(self, packs: &Packs, named: &[Option<&Path>], outputs: &[(Option<&Path>, Output<'_>)]) -> Done {
        let mut taken = Vec::new();
        for (path, output) in outputs.iter().filter_map(|&(path, output)| Some((path?, output))) {
            // A device or a pipe holds nothing that could be lost.
            if path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
                continue;
            }
            let unwritable = |why| Failure::file("write", path, why);
            let refusal = |why: &str| format!("cannot write {}: {why}", path.display());
            let real = writable(path).map_err(unwritable)?;
            if taken.contains(&real) {
                return Err(Failure::Usage(refusal("another output goes to the same file")));
            } else if !self.force {
                if let Some(why) = output.harm(&real, packs, &packs_near(packs, named, &real)).map_err(unwritable)? {
                    return Err(Failure::Usage(refusal(&format!("{why}. Put it elsewhere, or give `--force`"))));
                } else if output.would_lose(&real) {
                    return Err(Failure::Message(refusal("it may be a pack's file. `--force` replaces it")));
                }
            }
            taken.push(real);
        }
        Ok(())
    }
}

/// The real path of a file that can be written. It need not exist yet.
fn writable(path: &Path) -> io::Result<PathBuf> {
    let Ok(real) = path.canonicalize() else { return with_stand_in(path, b"", Path::to_owned) };
    if real.is_dir() {
        return Err(io::Error::other("it is a folder"));
    } else if real.metadata()?.permissions().readonly() {
        return Err(io::Error::other("the file is read-only"));
    }
    // A file is replaced by a new one in its folder.
    tempfile::tempfile_in(real.parent().unwrap_or(&real)).map_err(plainly)?;
    Ok(real)
}

/// Makes a missing file for a moment, so that the system and the loader answer for links and letter case.
fn with_stand_in<T>(path: &Path, bytes: &[u8], look: impl FnOnce(&Path) -> T) -> io::Result<T> {
    formats::replace_file(path, bytes).map_err(plainly)?;
    let real = path.canonicalize()?;
    let seen = look(&real);
    fs::remove_file(real).map(|()| seen)
}

/// The named packs, and one that a path lies in. Nothing marks that one, so it is a folder that loads and has several
/// files of definitions. It is loaded only to find that out, so a large one is left alone.
fn packs_near(packs: &Packs, named: &[Option<&Path>], real: &Path) -> Vec<Footprint> {
    const MOST_OPENED: usize = 100;
    const MOST_BYTES: u64 = 8 << 20;
    let is_small = |folder: &Path| {
        let entries: Vec<_> = WalkDir::new(folder).into_iter().take(ENTRY_LIMIT + 1).collect();
        let files = entries.iter().flatten().filter(|it| Format::of_path(it.path()).is_some());
        entries.len() <= ENTRY_LIMIT && files.flat_map(|it| it.metadata()).map(|it| it.len()).sum::<u64>() <= MOST_BYTES
    };
    let is_pack = |folder: &&Path| {
        let entries = WalkDir::new(folder).max_depth(1).sort_by_file_name().into_iter().flatten();
        let files: Vec<_> = entries.filter(|it| Format::of_path(it.path()).is_some()).take(MOST_OPENED).collect();
        files.len() > 1
            && is_small(folder)
            && files.iter().filter(|it| has_definitions(it.path())).nth(1).is_some()
            && packs.builder.load(folder).is_ok()
    };
    let temporary = std::env::temp_dir().canonicalize().ok();
    let around = real.ancestors().skip(1).take_while(|&it| Some(it) != temporary.as_deref()).find(is_pack);
    let all = named.iter().flatten().copied().chain(packs.mods.iter().map(PathBuf::as_path)).chain(around);
    all.map(|pack| Footprint::of(&packs.builder, pack)).collect()
}

/// The system's own words would name a temporary file.
fn plainly(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("there is no such folder"),
        kind => kind.into(),
    }
}

impl Output<'_> {
    /// How it would harm one of the packs `near` that path.
    fn harm(self, real: &Path, packs: &Packs, near: &[Footprint]) -> io::Result<Option<String>> {
        let (why, harmed) = if real.exists() {
            let is_it = |file: &Path| file.is_file() && is_same_file(file, real).unwrap_or(false);
            ("it is part of the pack", near.iter().find(|it| it.files().any(is_it)))
        } else {
            let bytes = if let Self::Pack(bytes) = self { bytes } else { b"" };
            // What is written with a mod has that mod's definitions in it.
            let fits = |it: &Footprint| {
                matches!(self, Self::Pack(_)) && !packs.mods.contains(&it.pack) && packs.builder.load(&it.pack).is_ok()
            };
            let reader = with_stand_in(real, bytes, |_| near.iter().find(|it| !it.is_current() && !fits(it)))?;
            ("it is inside the pack's folder, and would be read as part of", reader)
        };
        Ok(harmed.map(|it| format!("{why} `{}`", it.pack.display())))
    }

    /// A file that may belong to a pack is kept, even if that pack is not known.
    fn would_lose(self, file: &Path) -> bool {
        file.metadata().is_ok_and(|it| it.len() > 0)
            && match self {
                Self::Pack(_) => true,
                Self::Stored => Stored::of(file).is_none(),
                Self::Report => Format::of_path(file).is_some() || has_definitions(file) || may_hold_cards(file),
            }
    }
}

impl Stored {
    /// What cannot be read is taken for a pack, whose loader can explain it.
    pub fn of(file: &Path) -> Option<Self> {
        match &*first_message(file)? {
            "save" => Some(Self::Save),
            "replay" => Some(Self::Replay),
            "savedentity" => Some(Self::Entity),
            _ => None,
        }
    }
}

/// Whether it is a sheet, other than one that `simulate` wrote.
fn may_hold_cards(file: &Path) -> bool {
    let text = || formats::decode(&formats::read_file(file).ok()?).ok();
    SheetFormat::of_path(file).is_some() && !text().is_some_and(|text| text.starts_with("id,name,side,drawn,"))
}

fn has_definitions(file: &Path) -> bool {
    first_message(file).is_some_and(|name| Vocabulary::Messages.words().iter().any(|it| it.eq_ignore_ascii_case(&name)))
}

/// The type of a file's first message, in lower case. An include of any other extension is Hex.
fn first_message(file: &Path) -> Option<String> {
    let format = file.is_file().then(|| Format::of_path(file).unwrap_or(Format::Hex))?;
    let source = format.source(&formats::read_file(file).ok()?).ok()?;
    let message = formats::messages(format, &source).next()?;
    let name = match &message {
        Ok(message) => message.as_term()?.0,
        Err(error) => error.head()?.0,
    };
    Some(name.to_lowercase().replace('_', ""))
}

/// Reads the name of a file for [`save`].
pub(super) fn in_a_format() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| format_of(&path).map(|_| path))
}

/// Writes a value in the format of the path's extension.
pub(super) fn save(path: &Path, value: &impl Serialize) -> Done {
    write(path, encode(path, value)?)
}

/// The bytes that [`save`] would write.
pub(super) fn encode(path: &Path, value: &impl Serialize) -> Done<Vec<u8>> {
    let format = format_of(path).map_err(|why| Failure::file("write", path, why))?;
    formats::to_bytes(format, value).map_err(|why| Failure::file("write", path, why))
}

pub(super) fn format_of(path: &Path) -> Result<Format, &'static str> {
    let format = Format::of_path(path).filter(|&format| format != Format::Bauble);
    format.ok_or("the name must end in .hex, .json, .xml or .bits")
}

pub(super) fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Done {
    formats::replace_file(path, bytes.as_ref()).map_err(|error| Failure::file("write", path, error))
}
