//! `convert`: a pack, a save or a replay in another format, or a pack's cards as a sheet.

use std::path::{Path, PathBuf};

use cardscript::Content;
use cardscript::formats::{self, SheetFormat, Value};
use cardscript::save::{Replay, Save, SavedEntity};
use cardscript::text::printable;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::destination::{Guard, Output, Stored, encode, format_of, in_a_format, save, write};
use super::footprint::Footprint;
use super::output::{Done, Failure, count, note, say, say_json, show};
use super::pack::{ModFlag, Packs, is_translation};

/// Write a pack with its card tests, a save or a replay in another format. Only comments are lost.
///
/// A sheet takes only the pack's cards.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cardscript convert my-game my-game.json\n  \
    cardscript convert my-game new/cards.xlsx --rest new/game.hex")]
pub(super) struct Convert {
    /// A file in any format, or a pack's folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The file to write: `.hex`, `.json`, `.xml` or `.bits`, or for the cards `.xlsx`, `.csv` or `.tsv`
    #[arg(value_name = "OUT", value_parser = in_a_format_or_sheet())]
    output: PathBuf,
    /// With a sheet, write all the other definitions here, with an include of the sheet
    #[arg(long, value_name = "FILE", value_parser = in_a_format())]
    rest: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    #[command(flatten)]
    guard: Guard,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn in_a_format_or_sheet() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match SheetFormat::of_path(&path).is_some() || format_of(&path).is_ok() {
        true => Ok(path),
        false => Err("the name must end in .hex, .json, .xml or .bits, or for a sheet in .xlsx, .csv or .tsv"),
    })
}

impl Convert {
    pub fn run(self, packs: &Packs) -> Done {
        let (packs, stored) = (&packs.with(&self.mods.mods), Stored::of(&self.input));
        if stored.is_some() && !packs.mods.is_empty() {
            return Err(Failure::Usage("only a pack takes `--mod`: a save or a replay is copied as it is".into()));
        }
        match SheetFormat::of_path(&self.output) {
            Some(_) if stored.is_some() => return Err(Failure::Usage("a sheet holds only a pack's cards".into())),
            Some(format) => return self.sheet(packs, format),
            None if self.rest.is_some() => return Err(Failure::Usage("`--rest` goes with a sheet as OUT".into())),
            None => {}
        }
        let (kind, written) = match stored {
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

    fn load(&self, packs: &Packs) -> Done<Content> {
        let content = packs.load(Some(&self.input))?;
        // What was passed over will not be in the copy.
        show(content.warnings());
        Ok(content)
    }

    fn note_translations(&self, packs: &Packs) {
        let read = [&self.input].into_iter().chain(&packs.mods).map(|path| Footprint::of(&packs.builder, path));
        for file in Vec::from_iter(read).iter().flat_map(Footprint::files).filter(|file| is_translation(file)) {
            note(format_args!(
                "{} is not in the copy: keep it beside that, and include it",
                printable(&file.display().to_string())
            ));
        }
    }

    fn pack(&self, packs: &Packs) -> Done {
        let content = self.load(packs)?;
        self.note_translations(packs);
        let bytes = encode(&self.output, &content.definitions())?;
        self.check(packs, Output::Pack(&bytes))?;
        write(&self.output, bytes)
    }

    fn sheet(&self, packs: &Packs, format: SheetFormat) -> Done {
        let content = self.load(packs)?;
        let sheet = content.card_sheet(format).map_err(|why| Failure::file("write", &self.output, why))?;
        let all = formats::to_value(&content.definitions())?;
        let is_card = |message: &&Value| message.as_term().is_some_and(|(kind, _)| kind == "Card");
        let all = all.as_list().unwrap_or_default();
        let (cards, others): (Vec<_>, Vec<_>) = all.iter().partition(is_card);
        let rest = self.rest.as_deref().map(|path| {
            let include = Value::term("IncludeResource", vec![Value::text(seen_from(path, &self.output)?)]);
            // In the first card's place, it keeps the fingerprint of a pack whose cards stand together.
            let (before, after) = others.split_at(all.iter().take_while(|it| !is_card(it)).count());
            encode(path, &[before, &[&include], after].concat())
        });
        let rest = rest.transpose()?.unwrap_or_default();
        let outputs = [(Some(&*self.output), Output::Pack(&sheet)), (self.rest.as_deref(), Output::Pack(&rest))];
        self.guard.check(packs, &[Some(&self.input)], &outputs)?;
        write(&self.output, sheet)?;
        if let Some(path) = &self.rest {
            write(path, rest)?;
            self.note_translations(packs);
        }

        let (file, rest) = (self.output.display().to_string(), self.rest.as_ref().map(|it| it.display().to_string()));
        if self.json {
            let (cards, others) = (cards.len(), others.len());
            return say_json(
                &json!({"ok": true, "kind": "sheet", "file": file, "cards": cards, "others": others, "rest": rest}),
            );
        }
        say(format_args!("wrote {} to {}", count(cards.len(), "card"), printable(&file)))?;
        let left = count(others.len(), "other definition");
        match rest {
            Some(rest) => say(format_args!("wrote {left}, and an include of the sheet, to {}", printable(&rest)))?,
            None if others.is_empty() => {}
            None => {
                note(format_args!("the sheet leaves out {left}, such as statuses and tests. `--rest FILE` writes them"))
            }
        }
        Ok(())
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

/// The path by which one file includes a sheet. Neither need exist yet.
fn seen_from(includer: &Path, sheet: &Path) -> Done<String> {
    let folder = |file: &Path| {
        let real = std::path::absolute(file).and_then(|file| file.parent().unwrap_or(&file).canonicalize());
        real.map_err(|_| Failure::file("write", file, "there is no such folder"))
    };
    let (top, sheet) = (folder(includer)?, folder(sheet)?.join(sheet.file_name().unwrap_or_default()));
    let outside = "an include cannot leave its folder, so put the sheet beside the `--rest` file, or below it";
    let inside = sheet.strip_prefix(top).map_err(|_| Failure::Usage(outside.into()))?;
    Ok(inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
}
