//! `check`: every problem of a pack at once.

use std::path::{Path, PathBuf};

use cardscript::content::EncounterId;
use cardscript::protocol;
use cardscript::text::{Untranslated, printable};
use cardscript::{CardKind, Content, CounterId, Diagnostic, EntityKind, Severity};
use serde_json::json;

use super::output::{BAD, Done, Failure, GOOD, count, note, say, say_json, show, verdict};
use super::pack::{self, ModFlag, Packs};
use super::watch;

/// Report every mistake and warning of a pack, those in its card tests too.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript check my-game --deny-warnings")]
#[command(group = clap::ArgGroup::new("on_disk").args(["packs", "mods"]).multiple(true))]
pub(super) struct Check {
    /// Resource files, or folders of them. Each is loaded by itself [default: the starter game]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// List what that language lacks, and so shows in English. Each counts as a warning
    #[arg(long, value_name = "TAG")]
    language: Option<String>,
    /// Check again whenever a file is saved
    #[arg(long, requires = "on_disk")]
    watch: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// What was found in one pack.
struct Checked {
    label: String,
    /// With its mods.
    title: String,
    content: Option<Content>,
    diagnostics: Vec<Diagnostic>,
    untranslated: Option<Untranslated>,
}

impl Check {
    pub fn run(self, packs: &Packs) -> Done {
        let packs = &packs.with(&self.mods.mods);
        if self.watch { watch::repeat(packs, &self.packs, || self.once(packs)) } else { self.once(packs) }
    }

    fn once(&self, packs: &Packs) -> Done {
        let all =
            pack::or_starter(&self.packs).into_iter().map(|path| Checked::new(packs, path, self.language.as_deref()));
        let all = all.collect::<Done<Vec<_>>>()?;
        let passed = all.iter().all(|pack| self.passes(pack));
        if !self.json {
            return verdict(passed, all.iter().try_for_each(|pack| self.print(pack)));
        }
        let each = all.iter().map(|pack| {
            let mut result = json!({
                "pack": pack.label,
                "ok": self.passes(pack),
                "errors": pack.count(Severity::Error),
                "warnings": pack.count(Severity::Warning),
                "diagnostics": protocol::Diagnostic::list(&pack.diagnostics),
            });
            if let Some(untranslated) = &pack.untranslated {
                result["untranslated"] = json!(untranslated.ids());
            }
            packs.naming_mods(result)
        });
        verdict(passed, say_json(&json!({"ok": passed, "packs": each.collect::<Vec<_>>()})))
    }

    fn passes(&self, pack: &Checked) -> bool {
        pack.count(Severity::Error) == 0 && !(self.deny_warnings && pack.count(Severity::Warning) > 0)
    }

    fn print(&self, pack: &Checked) -> Done {
        show(&pack.diagnostics);
        let label = printable(&pack.title);
        if let Some(lacking) = pack.untranslated.as_ref().filter(|it| !it.ids().is_empty()) {
            let (language, ids) = (lacking.language(), lacking.ids());
            say(format_args!(
                "{label}: `{language}` lacks {}, which English stands in for:",
                count(ids.len(), "message")
            ))?;
            ids.iter().try_for_each(|id| say(format_args!("  {id}")))?;
            note(format_args!("`cardscript translate --language {language}` writes them to a file"));
        }
        let found = counts([(pack.count(Severity::Error), "error"), (pack.count(Severity::Warning), "warning")]);
        match &pack.content {
            Some(content) if self.passes(pack) => {
                let but = if found.is_empty() { found } else { format!(", with {found}") };
                say(format_args!("{label}: {GOOD}ok{GOOD:#}{but}{}", inventory(content)))
            }
            _ => say(format_args!("{label}: {BAD}{found}{BAD:#}")),
        }
    }
}

impl Checked {
    fn new(packs: &Packs, path: Option<&Path>, language: Option<&str>) -> Done<Self> {
        let (label, loaded) = (pack::label(path), packs.load(path));
        let diagnostics = match &loaded {
            Ok(content) => content.diagnostics(),
            Err(mistakes) => mistakes.to_vec(),
        };
        let untranslated = loaded.as_ref().ok().zip(language).map(|(content, language)| content.untranslated(language));
        let untranslated = untranslated.transpose().map_err(|unknown| Failure::Message(unknown.to_string()))?;
        Ok(Self { label, title: packs.title(path), content: loaded.ok(), diagnostics, untranslated })
    }

    fn count(&self, severity: Severity) -> usize {
        let lacking =
            self.untranslated.as_ref().filter(|_| severity == Severity::Warning).map_or(0, |it| it.ids().len());
        lacking + self.diagnostics.iter().filter(|diagnostic| diagnostic.severity() == severity).count()
    }
}

/// What a pack holds, so that a file that was not read stands out.
fn inventory(content: &Content) -> String {
    let held = counts([
        (content.all::<CardKind>().len(), "card"),
        (content.all::<CounterId>().into_iter().filter(|&counter| content.is_status(counter)).count(), "status"),
        (content.all::<EntityKind>().len(), "entity"),
        (content.all::<EncounterId>().len(), "encounter"),
        (content.tests().len(), "test"),
    ]);
    if held.is_empty() { held } else { format!(" ({held})") }
}

fn counts<const N: usize>(all: [(usize, &str); N]) -> String {
    let some = all.into_iter().filter(|(number, _)| *number > 0);
    some.map(|(number, noun)| count(number, noun)).collect::<Vec<_>>().join(", ")
}
