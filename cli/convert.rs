//! `convert`: a pack, a save or a replay in another format.

use std::path::PathBuf;

use cardscript::formats;
use cardscript::save::{Replay, Save, SavedEntity};
use cardscript::text::printable;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::destination::{Guard, Output, Stored, encode, in_a_format, save, write};
use super::footprint::Footprint;
use super::output::{Done, note, say, say_json, show};
use super::pack::{Packs, is_translation};

/// Write a pack with its card tests, a save or a replay in another format. Only comments are lost.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript convert my-game my-game.json")]
pub(super) struct Convert {
    /// A file in any format, or a pack's folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: `.hex`, `.json`, `.xml` or `.bits`
    #[arg(value_name = "OUT", value_parser = in_a_format())]
    output: PathBuf,
    #[command(flatten)]
    guard: Guard,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Convert {
    pub fn run(self, packs: &Packs) -> Done {
        let (kind, written) = match Stored::of(&self.input) {
            Some(Stored::Save) => ("save", self.copy::<Save>(packs)),
            Some(Stored::Replay) => ("replay", self.copy::<Replay>(packs)),
            Some(Stored::Entity) => ("saved entity", self.copy::<SavedEntity>(packs)),
            None => ("pack", self.pack(packs)),
        };
        written?;
        let output = self.output.display().to_string();
        if self.json {
            return say_json(&json!({"ok": true, "kind": kind, "file": output}));
        }
        say(format_args!("wrote the {kind} to {}", printable(&output)))
    }

    fn pack(&self, packs: &Packs) -> Done {
        let content = packs.load(Some(&self.input))?;
        // What was passed over will not be in the copy.
        show(content.warnings());
        for file in Footprint::of(&packs.builder, &self.input).files().filter(|file| is_translation(file)) {
            note(format_args!(
                "{} is not in the copy: keep it beside that, and include it",
                printable(&file.display().to_string())
            ));
        }
        let bytes = encode(&self.output, &content.definitions())?;
        self.check(packs, Output::Pack(&bytes))?;
        write(&self.output, bytes)
    }

    fn copy<T: Serialize + DeserializeOwned>(&self, packs: &Packs) -> Done {
        let stored: T = formats::load(&self.input)?;
        self.check(packs, Output::Stored)?;
        save(&self.output, &stored)
    }

    fn check(&self, packs: &Packs, output: Output<'_>) -> Done {
        self.guard.check(packs, &[Some(&self.input)], &[(Some(&self.output), output)])
    }
}
