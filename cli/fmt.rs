//! `fmt`: even spacing and indentation for Hex files.

use std::path::{Path, PathBuf};

use cardscript::content::{Files, Folder};
use cardscript::formats::{self, Format, SheetFormat, hex};
use cardscript::text::printable;
use serde_json::json;

use super::output::{Done, Failure, count, note, say, say_json, verdict};

/// Tidy the spacing and indentation of Hex files, keeping every word, comment and line break.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript fmt my-game")]
pub(super) struct Fmt {
    /// Hex files of any message types, or folders to search for `.hex` files
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not tidy
    #[arg(long)]
    check: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// The files that were tried, by what came of it.
#[derive(Default)]
struct Tally {
    changed: Vec<String>,
    unchanged: usize,
    failed: Vec<String>,
}

impl Fmt {
    pub fn run(self) -> Done {
        let mut tally = Tally::default();
        for path in &self.paths {
            match hex_files(path) {
                Ok(files) => files.iter().for_each(|file| tally.add(file, self.tidy(file))),
                Err(failure) => tally.add(path, Err(failure)),
            }
        }
        let Tally { changed, unchanged, failed } = &tally;
        let ok = failed.is_empty() && (!self.check || changed.is_empty());
        if self.json {
            return verdict(
                ok,
                say_json(&json!({"ok": ok, "changed": changed, "unchanged": unchanged, "failed": failed})),
            );
        }
        let verb = if self.check { "would change" } else { "changed" };
        let listed = changed.iter().try_for_each(|file| say(format_args!("{verb} {}", printable(file))));
        let faulty = if failed.is_empty() { String::new() } else { format!(", {} failed", failed.len()) };
        let summary = format!("{} {verb}, {unchanged} already tidy{faulty}", count(changed.len(), "file"));
        verdict(ok, listed.and_then(|()| say(summary)))
    }

    /// Whether the file was untidy.
    fn tidy(&self, file: &Path) -> Done<bool> {
        if Format::of_path(file).is_some_and(|format| format != Format::Hex) || SheetFormat::of_path(file).is_some() {
            return Err(Failure::file("format", file, "it is not a Hex file"));
        }
        let bytes = formats::read_file(file).map_err(|error| Failure::file("read", file, error))?;
        let text = formats::decode(&bytes).map_err(|error| error.in_file(file))?;
        let tidy = hex::reformat(&text).map_err(|error| error.in_source(&text).in_file(file))?;
        if tidy != text && !self.check {
            formats::replace_file(file, tidy.as_bytes()).map_err(|error| Failure::file("write", file, error))?;
            if bytes != text.as_bytes() {
                note(format_args!("{} is now UTF-8, without a byte-order mark", file.display()));
            }
            if text.contains("\r\n") && text.matches("\r\n").count() < text.matches('\n').count() {
                note(format_args!("{} had both kinds of line end, and now has that of its first line", file.display()));
            }
        }
        Ok(tidy != text)
    }
}

impl Tally {
    fn add(&mut self, file: &Path, was_untidy: Done<bool>) {
        match was_untidy {
            Ok(true) => self.changed.push(file.display().to_string()),
            Ok(false) => self.unchanged += 1,
            Err(failure) => {
                failure.report();
                self.failed.push(file.display().to_string());
            }
        }
    }
}

/// The file itself, or those that a folder would give a pack.
fn hex_files(path: &Path) -> Done<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let found =
        Folder::open(path).and_then(|folder| folder.roots()).map_err(|error| Failure::file("read", path, error))?;
    let files = found.into_iter().map(|file| path.join(file));
    let files: Vec<_> = files.filter(|file| Format::of_path(file) == Some(Format::Hex)).collect();
    if files.is_empty() { Err(Failure::file("format", path, "it holds no `.hex` file")) } else { Ok(files) }
}
