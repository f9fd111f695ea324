//! Fuzzing for a game's own content, commands and values. It needs the `proptest` feature.
//!
//! [`check`] plays random scripts and actions in random games, and shrinks what breaks an invariant:
//!
//! ```
//! let content = cardscript::Content::builder().load_text("
//!     Status(poison); Card(jab); Entity(hero, {Player, Health: 30}); Entity(rat, {Health: 9})
//! ")?;
//! cardscript::fuzz::check(&content, 20, 0)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The invariants:
//!
//! - Nothing panics, every handler ends, and a printed script parses back to itself.
//! - Each step's delta gives the state after when it is applied, and the state before when it is reverted.
//! - A refused or cancelled action changes nothing, and undo and redo restore.
//! - The same seed gives the same game, stepped or resolved, and a clone made at any step goes on identically.
//! - The legal actions are those that are accepted, and what a preview tells then happens, within its ranges, unless a
//!   trigger or a modifier that it takes hidden cards to lack has a part in it.
//! - No card is lost or in two zones, and counters keep their bounds.
//! - An export has none of a fight's leftovers, has a key for each card, and can enter the next game.
//!
//! For properties of your own, use the strategies: [`scripts`], [`token_text`], [`tables`], [`moves`], [`sessions`]
//! and [`packs`].

mod expression;
mod failure;
mod own;
mod pack;
mod parts;
mod referee;
mod run;
mod script;
mod seating;
mod selector;
mod session;
mod soundness;
mod tape;
#[cfg(test)]
mod text_test;
mod watchdog;

use std::cell::RefCell;
use std::fmt::Debug;
use std::time::Duration;

pub use failure::Failure;
pub use pack::packs;
/// The version that these strategies belong to.
pub use proptest;
use proptest::prelude::{BoxedStrategy, Strategy, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use referee::Referee;
pub use script::{scripts, token_text};
pub use seating::{Table, tables};
use session::Reply;
pub use session::{Move, Session, moves, sessions};

use self::watchdog::Watchdog;
use crate::engine::base::Data;
use crate::engine::compile::load::ContentBuilder;
use crate::engine::game::{Game, Setup};
use crate::engine::model::Content;
use crate::engine::state::{Generator, Outcome};

/// Checks the invariants on that many random [`sessions`]. The same seed tries the same ones.
///
/// # Errors
/// The first invariant that breaks, with the smallest session found that still breaks one.
pub fn check(content: &Content, cases: u32, seed: u64) -> Result<(), Failure> {
    Fuzzer::new(cases, seed).check(content)
}

/// Like [`check`], with a new one of [`packs`] for each session, so that the builder's commands and values also run
/// in triggers, modifiers, costs and intents.
pub fn check_packs(builder: &ContentBuilder, cases: u32, seed: u64) -> Result<(), Failure> {
    Fuzzer::new(cases, seed).check_packs(builder)
}

/// Plays an encounter to its end with random legal actions and answers, and checks the invariants at every step.
///
/// # Errors
/// The first invariant that breaks. Passing a limit, which real content should never do, is an error too.
pub fn check_encounter(content: &Content, encounter: &str, seed: u64) -> Result<Outcome, Failure> {
    const MOST_ACTIONS: u32 = 100_000;
    let (content, setup) = (content.clone(), Setup::encounter(encounter));
    let play = move || {
        let mut referee = Referee::new(|| Game::new(&content, setup.clone(), seed))?;
        let mut luck = Generator::new(!seed);
        for _ in 0..MOST_ACTIONS {
            if let Some(outcome) = referee.game().outcome() {
                return referee.game().stuck().map_or(Ok(outcome), |why| Err(Failure::new(why)));
            }
            let mut legal = referee.legal_actions()?;
            failure::ensure(!legal.is_empty(), "the game has no outcome and no legal action")?;
            let action = legal.swap_remove(luck.below(legal.len() as u32) as usize);
            let replies = std::iter::repeat_with(|| Reply::Pick(luck.below(u32::MAX)));
            referee.take(action, replies, false)??;
        }
        Err(Failure::new(format!("the encounter has not ended after {MOST_ACTIONS} actions")))
    };
    let played = Watchdog::new(Fuzzer::PATIENCE).run(play);
    played.map_err(|failure| failure.in_case(format!("the encounter {encounter}, seed {seed}")))
}

/// [`check`] and [`check_packs`], with more to set.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fuzzer {
    cases: u32,
    seed: u64,
    patience: Duration,
    data: Vec<(Data, Data)>,
}

impl Fuzzer {
    const PATIENCE: Duration = Duration::from_secs(5);

    /// One that tries that many cases. The same seed tries the same ones.
    pub fn new(cases: u32, seed: u64) -> Self {
        Self { cases, seed, patience: Self::PATIENCE, data: Vec::new() }
    }

    /// Adds another way for the game's own data to start: with that at a [path](Data). Each case starts in one of
    /// those ways, or with none of them given, as the content [declares](crate::command::GameData).
    pub fn data(mut self, path: impl Into<Data>, value: impl Into<Data>) -> Self {
        self.data.push((path.into(), value.into()));
        self
    }

    /// Sets how long one call of a handler, a value or a selector may take, in place of 5 seconds. One that takes
    /// longer is reported as never ending. Its thread cannot be stopped, and up to four are left running.
    pub fn patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// See [`check`].
    pub fn check(&self, content: &Content) -> Result<(), Failure> {
        let (sessions, content) = (self.sessions(content), content.clone());
        self.search(sessions, move |session| session.check(&content))
    }

    /// See [`check_packs`].
    pub fn check_packs(&self, builder: &ContentBuilder) -> Result<(), Failure> {
        let in_frame = |frame| -> Result<_, Failure> {
            Ok((pack::packs_in(builder, frame)?.prop_map(Verbatim), self.sessions(&pack::skeleton(builder, frame)?)))
        };
        let (strategy, builder) =
            (prop_oneof![in_frame(pack::FRAMES[0])?, in_frame(pack::FRAMES[1])?], builder.clone());
        self.search(strategy, move |(Verbatim(pack), session)| session.check(&builder.load_text(pack)?))
    }

    fn sessions(&self, content: &Content) -> BoxedStrategy<Session> {
        if self.data.is_empty() {
            return sessions(content).boxed();
        }
        let ways = proptest::sample::select(self.data.clone());
        (sessions(content), ways).prop_map(|(session, data)| session.with_data(&data)).boxed()
    }

    fn search<T: Clone + Debug + Send + Sync + 'static>(
        &self,
        strategy: impl Strategy<Value = T>,
        test: impl Fn(&T) -> Result<(), Failure> + Clone + Send + Sync + 'static,
    ) -> Result<(), Failure> {
        let (cases, rng_seed) = (self.cases, RngSeed::Fixed(self.seed));
        let config = Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 5000, ..Config::default() };
        let (watchdog, left_behind) = (Watchdog::new(self.patience), RefCell::new(None));
        let run = |case: T| {
            let (test, theirs) = (test.clone(), case.clone());
            watchdog.run(move || test(&theirs)).map_err(|failure| {
                if watchdog.has_waited() {
                    left_behind.replace(Some(failure.clone().in_case(format!("{case:#?}"))));
                }
                TestCaseError::fail(failure.to_string())
            })
        };
        TestRunner::new(config).run(&strategy, run).map_err(|error| match error {
            // The smallest case may only look like one that never ends.
            TestError::Fail(_, case) if watchdog.forget() && run(case.clone()).is_ok() => {
                left_behind.take().unwrap_or_else(|| Failure::new("a call did not return"))
            }
            TestError::Fail(reason, case) => Failure::new(reason.message()).in_case(format!("{case:#?}")),
            TestError::Abort(reason) => Failure::new(reason.message()),
        })
    }
}

/// Text that a failure shows without quotes or escapes.
#[derive(Clone)]
struct Verbatim(String);

impl Debug for Verbatim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
