//! Finds a card test that plays as a game did.

use super::draft::{Cards, Draft, Taken};
use super::{CardTest, Test};
use crate::engine::base::Severity;
use crate::engine::compile::load::ContentBuilder;
use crate::engine::game::{Decision, Game, PlayError};
use crate::engine::language::schema::{Definition, Step};
use crate::engine::model::Content;
use crate::formats::hex;

/// How many of the latest actions a test may begin at, besides the first.
const STARTS: usize = 6;
/// A test cannot say how far the generator has got, so it looks among these for one that draws alike.
const SEEDS: u64 = 200;

impl Game {
    /// A `Test(…)` message, in Hex, that expects what the last action of `decisions` does when they are taken from
    /// here. It has been run, and passes. The game is untouched.
    ///
    /// A set-up cannot state a waiting DELAY, a grant, a card's own counters or the round. Where the action depends on
    /// those, the test begins at an earlier one of the decisions, so give all that you have.
    ///
    /// ```
    /// use cardscript::{Action, Content, Decision, Game, Setup};
    ///
    /// let content = Content::builder().load_text(r#"
    ///     Card(jab, {Script: "[DAMAGE: 2]"})
    ///     Entity(hero, {Player, Health: 30, Zones: {hand: [jab]}})
    ///     Entity(rat, {Health: 5})
    ///     Encounter(cellar, {Sides: [[hero], [rat]]})
    /// "#)?;
    /// let mut game = Game::new(&content, Setup::encounter("cellar"), 7)?;
    /// game.act(Action::Start)?;
    /// let test = game.write_test("a jab hurts", &[Decision::Act(game.legal_actions().remove(0))])?;
    /// assert!(test.contains(r#"Expect(rat, "HEALTH = 3")"#));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a decision is refused, the last action is left unfinished, or no test that it tried plays the same way.
    pub fn write_test(&self, name: &str, decisions: &[Decision]) -> Result<String, PlayError> {
        self.check_idle()?;
        let (mut end, mut taken) = (self.without_history(), Vec::new());
        for decision in decisions {
            let before = end.clone();
            end.decide(decision)?;
            taken.push(Taken { before, decision, delta: end.delta() });
        }
        if taken.is_empty() || end.is_busy() {
            return Err(PlayError::Invalid("a test needs a finished action".to_owned()));
        }
        let starts = (1..taken.len()).rev().filter(|&start| taken[start].is_action()).take(STARTS).chain([0]);
        let drafts: Vec<_> = starts
            .flat_map(|start| [Cards::Touched, Cards::All].map(|cards| Draft::new(&taken[start..], &end, cards)))
            .collect();

        let content = self.with_tests(&drafts)?;
        let mut first_failure = None;
        for (draft, written) in drafts.iter().zip(&content.pack.tests) {
            let seeds = draft.exact_seed().map_or(0..=if draft.is_random() { SEEDS } else { 0 }, |seed| seed..=seed);
            for seed in seeds {
                match (Test { content: &content, written: &written.seeded(seed) }).run() {
                    Ok(()) => return Ok(draft.text(name, seed)),
                    Err(failure) => first_failure = first_failure.or(failure.diagnostics.into_iter().next()),
                }
            }
        }
        let found = first_failure.map(|it| format!(" ({})", it.hint().unwrap_or(it.message()))).unwrap_or_default();
        Err(PlayError::Invalid(format!(
            "as a test it plays differently{found}: it depends on a random draw, or on what a set-up cannot state, \
             such as a DELAY, a grant, a card's counters or the round"
        )))
    }

    /// This game's pack with the drafts as its only tests. One load serves them all.
    fn with_tests(&self, drafts: &[Draft<'_>]) -> Result<Content, PlayError> {
        let pack = &self.content.pack;
        let definitions = pack.definitions.iter().filter(|definition| !matches!(definition, Definition::Test(..)));
        let tests = drafts.iter().enumerate().map(|(number, draft)| draft.text(&format!("draft {number}"), 0));
        let lines: Vec<_> = definitions.map(|it| hex::line(it).unwrap_or_default()).chain(tests).collect();
        let loaded = ContentBuilder::new(pack.registry.clone()).load_text(&lines.join("\n"));
        loaded.map_err(|mistakes| {
            let mistake = mistakes.iter().find(|it| it.severity() == Severity::Error);
            PlayError::Invalid(format!("a test cannot state this: {}", mistake.map_or("", |it| it.message())))
        })
    }
}

impl CardTest {
    fn seeded(&self, seed: u64) -> Self {
        let mut test = self.clone();
        for step in test.steps.iter_mut().filter(|step| matches!(step.value, Step::Seed(_))) {
            step.value = Step::Seed(seed);
        }
        test
    }
}
