//! Card tests: the `Test(…)` messages of a pack, and the test of starting that every encounter gets.

mod draft;
mod encounter;
mod expect;
mod plan;
mod trial;
mod write;

use std::fmt;

use crate::engine::base::{Diagnostic, Location};
use crate::engine::game;
use crate::engine::game::Game;
use crate::engine::model::{CardTest, Content};

/// One card test of a pack.
///
/// ```
/// let content = cardscript::Content::builder().load_text(r#"
///     Test("damage hurts", [Player(hero), Foe(rat), Run(hero, "[DAMAGE: 3]"), Expect(rat, "HEALTH = 97")])
/// "#)?;
/// assert!(content.tests().all(|test| test.run().is_ok()));
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Test<'a> {
    content: &'a Content,
    written: &'a CardTest,
}

/// Why a card test failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestFailure {
    diagnostics: Vec<Diagnostic>,
    log: Vec<String>,
}

impl Content {
    /// The pack's card tests, in order.
    pub fn tests(&self) -> impl ExactSizeIterator<Item = Test<'_>> {
        self.pack.tests.iter().map(|written| Test { content: self, written })
    }

    /// The errors that leave the rest of the pack fit to play, and so do not stop it from loading: encounters that can
    /// never start, and the [mistakes](Test::mistakes) of its card tests. `cardscript check` refuses them.
    pub fn mistakes(&self) -> impl Iterator<Item = Diagnostic> {
        encounter::mistakes(self).chain(self.tests().flat_map(|test| test.mistakes()))
    }

    /// All that `cardscript check` reports: the warnings, the first 100 of those mistakes, and those of translations.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        const MOST_MISTAKES: usize = 100;
        let mut mistakes = self.mistakes();
        let shown = mistakes.by_ref().take(MOST_MISTAKES);
        let mut all: Vec<_> = self.warnings().iter().cloned().chain(shown).chain(self.translation_mistakes()).collect();
        all.extend(mistakes.next().map(|_| Diagnostic::nowhere("there are more mistakes than can be shown")));
        all
    }
}

impl<'a> Test<'a> {
    /// Its name.
    pub fn name(&self) -> &'a str {
        &self.written.name
    }

    /// Where its name is written.
    pub fn location(&self) -> Location {
        self.content.pack.sources.location(self.written.name.span)
    }

    /// Its unknown names and faulty scripts, found without running it.
    pub fn mistakes(&self) -> Vec<Diagnostic> {
        plan::plan(self.content, self.written).err().unwrap_or_default()
    }

    /// Runs it.
    pub fn run(&self) -> Result<(), TestFailure> {
        self.run_for(None)
    }

    /// Runs it one [step](Game::step) at a time, and shows the game after each. A cancel, and an action that a limit
    /// takes back, are shown as [`Idle`](game::Step::Idle).
    pub fn watch(&self, mut watcher: impl FnMut(&Game, game::Step)) -> Result<(), TestFailure> {
        self.run_for(Some(&mut watcher))
    }

    fn run_for(&self, watcher: Option<trial::Watcher<'_>>) -> Result<(), TestFailure> {
        let steps = plan::plan(self.content, self.written)
            .map_err(|diagnostics| TestFailure { diagnostics, log: Vec::new() })?;
        let mut trial = trial::Trial::new(self.content, watcher);
        let taken = steps.iter().try_for_each(|step| trial.take(step, step.span));
        let end = steps.last().map_or(self.written.name.span, |last| last.span);
        taken.and_then(|()| trial.check_finished(end)).map_err(|problem| TestFailure {
            diagnostics: vec![self.content.pack.sources.diagnostic(problem)],
            log: trial.into_log(),
        })
    }
}

impl TestFailure {
    /// The step that failed, with the values that it read; or else the test's mistakes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What had happened by then, as the last lines of a log.
    pub fn log(&self) -> &[String] {
        &self.log
    }
}

impl fmt::Display for TestFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|diagnostic| writeln!(f, "{diagnostic}"))?;
        if !self.log.is_empty() {
            writeln!(f, "what happened up to there:")?;
        }
        self.log.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}

impl std::error::Error for TestFailure {}
