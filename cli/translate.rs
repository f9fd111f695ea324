//! `translate`: the file that a translator starts from.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use cardscript::formats;
use cardscript::text::printable;

use super::output::{Done, Failure, count, note, say};
use super::pack::{ModFlag, Packs, is_translation};

/// Write what a language lacks to a Fluent file, in English, for a translator to replace.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript translate my-game --language fr")]
pub(super) struct Translate {
    /// A resource file, or a folder of them [default: the starter game]
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// The language, such as fr or pt-BR
    #[arg(long, value_name = "TAG")]
    language: String,
    /// The file to write, or to add to [default: TAG.ftl in the folder of the last mod, or else of the pack]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Translate {
    pub fn run(self, packs: &Packs) -> Done {
        let packs = &packs.with(&self.mods.mods);
        let (content, home) = (packs.load(self.pack.as_deref())?, packs.topmost(self.pack.as_deref()));
        let lacking = content.untranslated(&self.language).map_err(|unknown| Failure::Message(unknown.to_string()))?;
        let (language, name) = (lacking.language(), format!("{}.ftl", lacking.language()));
        if lacking.ids().is_empty() {
            return say(format_args!("`{language}` lacks nothing"));
        }
        let beside = |pack: &Path| if pack.is_dir() { pack.join(&name) } else { pack.with_file_name(&name) };
        let path = self.output.or(home.map(beside)).unwrap_or_else(|| name.into());
        let shown = printable(&path.display().to_string()).into_owned();
        if !is_translation(&path) {
            return Err(Failure::Usage(format!("cannot write {shown}: a translation's name ends in `.ftl`")));
        }
        // What a translator has written is never replaced.
        let mut text = match fs::read(&path) {
            Ok(bytes) => {
                formats::Format::Hex
                    .source(&bytes)
                    .map_err(|error| Failure::Message(format!("cannot read {shown}: {error}")))?
                    + "\n"
            }
            Err(error) if error.kind() == ErrorKind::NotFound => format!("{HEADING}\n"),
            Err(error) => return Err(Failure::file("read", &path, error)),
        };
        let written: HashSet<_> = text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim_end())).collect();
        if let Some(id) = lacking.ids().iter().find(|id| written.contains(id.as_str())) {
            let why =
                "but the pack does not get it from there. `cardscript check` shows whether the file has a mistake";
            return Err(Failure::Message(format!("{shown} has `{id}` already, {why}")));
        }
        text += &lacking.to_string();
        formats::replace_file(&path, text.as_bytes()).map_err(|error| Failure::file("write", &path, error))?;
        if home.is_some_and(|pack| !pack.is_dir()) {
            let file = printable(&path.file_name().unwrap_or_default().to_string_lossy()).into_owned();
            note(format_args!("a pack that is one file reads it only with `IncludeResource(\"{file}\")`"));
        }
        say(format_args!("wrote {} to {shown}", count(lacking.ids().len(), "message")))
    }
}

const HEADING: &str = "### Replace the English of each message. One that is deleted falls back to English.
### The page \"Languages\" of cardscript's manual explains `{ $slots }` and their forms.
";
