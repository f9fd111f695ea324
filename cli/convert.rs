//! `convert`: a pack, a save or a replay in another format.

use std::fs;
use std::path::{Path, PathBuf};

use cardscript::formats::{self, Format};
use cardscript::save::{Replay, Save, SavedEntity};
use cardscript::text::printable;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::output::{Done, Failure, say, say_json};
use super::pack::Packs;

/// Write a pack with its card tests, a save or a replay in another format. Only comments are lost.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript convert my-game my-game.json")]
pub(super) struct Convert {
    /// A file in any format, or a pack's folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: `.hex`, `.json`, `.xml` or `.bits`
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub fn run(self, packs: &Packs) -> Done {
        self.check_output()?;
        let kind = match first_message(&self.input).as_deref() {
            Some("save") => self.copy::<Save>("save")?,
            Some("replay") => self.copy::<Replay>("replay")?,
            Some("savedentity") => self.copy::<SavedEntity>("saved entity")?,
            _ => formats::save(&self.output, &packs.load(Some(&self.input))?.definitions()).map(|()| "pack")?,
        };
        let output = self.output.display().to_string();
        if self.json {
            return say_json(&json!({"ok": true, "kind": kind, "file": output}));
        }
        say(format_args!("wrote the {kind} to {}", printable(&output)))
    }

    fn check_output(&self) -> Done {
        if Format::of_path(&self.output).is_none_or(|format| format == Format::Bauble) {
            return Err(Failure::Usage("OUT must end in `.hex`, `.json`, `.xml` or `.bits`".into()));
        }
        let folder = || fs::canonicalize(std::path::absolute(&self.output).ok()?.parent()?).ok();
        match (fs::canonicalize(&self.input), fs::canonicalize(&self.output).ok().or_else(folder)) {
            (Ok(input), Some(output)) if output.starts_with(&input) => Err(Failure::Usage(match input.is_dir() {
                true => "OUT is inside the pack's folder, so the pack would then define everything twice".into(),
                false => "IN and OUT are the same file".into(),
            })),
            _ => Ok(()),
        }
    }

    fn copy<T: Serialize + DeserializeOwned>(&self, kind: &'static str) -> Done<&'static str> {
        formats::save(&self.output, &formats::load::<T>(&self.input)?)?;
        Ok(kind)
    }
}

/// The type of a file's first message, in lower case. What cannot be read is left for the pack's loader to explain.
fn first_message(path: &Path) -> Option<String> {
    let format = Format::of_path(path).filter(|_| path.is_file())?;
    let source = format.source(&formats::read_file(path).ok()?).ok()?;
    let message = formats::messages(format, &source).next()?;
    let name = match &message {
        Ok(message) => message.as_term()?.0,
        Err(error) => error.head()?.0,
    };
    Some(name.to_lowercase().replace('_', ""))
}
