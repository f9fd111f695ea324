//! `test`: a pack's card tests.

use std::path::{Path, PathBuf};

use cardscript::content::TestFailure;
use cardscript::protocol;
use cardscript::text::printable;
use cardscript::{Diagnostics, Location};
use serde_json::json;

use super::output::{BAD, BOLD, Done, Failure, GOOD, note, say, say_json, show, verdict};
use super::pack::{self, ModFlag, Packs};
use super::watch;

/// Run a pack's card tests.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript test my-game --filter poison")]
#[command(group = clap::ArgGroup::new("on_disk").args(["packs", "mods"]).multiple(true))]
pub(super) struct Test {
    /// Resource files, or folders of them. Each is loaded by itself [default: the starter game]
    #[arg(value_name = "PACK")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// Run only the tests whose names hold this text, in any letter case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Run them again whenever a file is saved
    #[arg(long, requires = "on_disk")]
    watch: bool,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

/// The tests of one pack, unless it did not load.
struct Suite {
    label: String,
    /// With its mods.
    title: String,
    results: Result<Vec<Tried>, Diagnostics>,
}

struct Tried {
    name: String,
    location: Location,
    failure: Option<TestFailure>,
}

impl Test {
    pub fn run(self, packs: &Packs) -> Done {
        let packs = &packs.with(&self.mods.mods);
        if self.packs.is_empty() && packs.mods.is_empty() {
            // Its tests pass, whatever is wrong with a pack in this folder.
            note("no pack is named, so these are the starter game's tests. For this folder's, run `cardscript test .`");
        }
        if self.watch { watch::repeat(packs, &self.packs, || self.once(packs)) } else { self.once(packs) }
    }

    fn once(&self, packs: &Packs) -> Done {
        let suites: Vec<_> = pack::or_starter(&self.packs).into_iter().map(|path| self.suite(packs, path)).collect();
        let tests = || suites.iter().flat_map(Suite::tests);
        let failed = tests().filter(|test| test.failure.is_some()).count();
        let passed = tests().count() - failed;
        let mut ok = failed == 0 && suites.iter().all(|suite| suite.results.is_ok());
        if ok && passed == 0 {
            // A misspelt filter must not pass for a success.
            match &self.filter {
                Some(filter) => Failure::Message(format!("no test has `{filter}` in its name")).report(),
                None => note("there are no card tests"),
            }
            ok = self.filter.is_none();
        }
        if self.json {
            let packs: Vec<_> = suites.iter().map(|suite| packs.naming_mods(suite.json())).collect();
            return verdict(ok, say_json(&json!({"ok": ok, "passed": passed, "failed": failed, "packs": packs})));
        }
        let style = if ok { GOOD } else { BAD };
        let printed = (suites.iter().try_for_each(|suite| suite.print(suites.len() + packs.mods.len() > 1)))
            .and_then(|()| tests().try_for_each(Tried::print_failure))
            .and_then(|()| say(format_args!("{style}{passed} passed, {failed} failed{style:#}")));
        verdict(ok, printed)
    }

    fn suite(&self, packs: &Packs, path: Option<&Path>) -> Suite {
        let filter = self.filter.as_deref().unwrap_or_default().to_lowercase();
        let results = packs.load(path).map(|content| {
            let chosen = content.tests().filter(|test| test.name().to_lowercase().contains(&filter));
            chosen
                .map(|test| Tried {
                    name: test.name().to_owned(),
                    location: test.location(),
                    failure: test.run().err(),
                })
                .collect()
        });
        Suite { label: pack::label(path), title: packs.title(path), results }
    }
}

impl Suite {
    fn tests(&self) -> &[Tried] {
        self.results.as_deref().unwrap_or_default()
    }

    fn print(&self, with_heading: bool) -> Done {
        let label = printable(&self.title);
        match &self.results {
            Err(mistakes) => {
                show(mistakes);
                return say(format_args!("{BAD}{label} does not load{BAD:#}\n"));
            }
            Ok(tests) if tests.is_empty() => return Ok(()),
            Ok(_) if with_heading => say(format_args!("{BOLD}{label}{BOLD:#}"))?,
            Ok(_) => {}
        }
        for test in self.tests() {
            let (style, word) = if test.failure.is_some() { (BAD, "FAIL") } else { (GOOD, "ok  ") };
            say(format_args!("{style}{word}{style:#}  {}", printable(&test.name)))?;
        }
        say("")
    }

    fn json(&self) -> serde_json::Value {
        let tests = self.tests().iter().map(|test| {
            json!({
                "name": test.name,
                "file": test.location.file(),
                "line": test.location.line(),
                "ok": test.failure.is_none(),
                "diagnostics": protocol::Diagnostic::list(test.failure.as_ref().map_or(&[], TestFailure::diagnostics)),
                "log": test.failure.as_ref().map_or(&[][..], TestFailure::log),
            })
        });
        let mistakes = protocol::Diagnostic::list(self.results.as_ref().err().map_or(&[], |mistakes| mistakes));
        json!({"pack": self.label, "diagnostics": mistakes, "tests": tests.collect::<Vec<_>>()})
    }
}

impl Tried {
    fn print_failure(&self) -> Done {
        let Some(failure) = &self.failure else { return Ok(()) };
        say(format_args!("{BOLD}--- {}{BOLD:#}", printable(&self.name)))?;
        failure.diagnostics().iter().try_for_each(|diagnostic| say(diagnostic.coloured()))?;
        if !failure.log().is_empty() {
            say("what happened up to there:")?;
        }
        failure.log().iter().try_for_each(|line| say(format_args!("  {line}")))?;
        say("")
    }
}
