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
//! - Nothing panics, and a printed script parses back to itself.
//! - Each step's delta gives the state after when it is applied, and the state before when it is reverted.
//! - A refused or cancelled action changes nothing, and undo and redo restore.
//! - The same seed gives the same game, stepped or resolved, and a clone made at any step goes on identically.
//! - The legal actions are those that are accepted, and a finished preview is what then happens, unless a hidden card
//!   has a part in it.
//! - No card is lost or in two zones, and counters keep their bounds.
//!
//! For properties of your own, use the strategies: [`scripts`], [`token_text`], [`tables`], [`moves`], [`sessions`]
//! and [`packs`].

mod expression;
mod failure;
mod pack;
mod parts;
mod referee;
mod script;
mod seating;
mod selector;
mod session;
mod soundness;
mod tape;
#[cfg(test)]
mod text_test;

use std::fmt::Debug;

pub use failure::Failure;
pub use pack::packs;
/// The version that these strategies belong to.
pub use proptest;
use proptest::prelude::{Strategy, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use referee::Referee;
pub use script::{scripts, token_text};
pub use seating::{Table, tables};
use session::Reply;
pub use session::{Move, Session, moves, sessions};

use crate::engine::compile::load::ContentBuilder;
use crate::engine::game::{Game, Setup};
use crate::engine::model::Content;
use crate::engine::state::{Generator, Outcome};

/// Checks the invariants on that many random [`sessions`]. The same seed tries the same ones.
///
/// # Errors
/// The first invariant that breaks, with the smallest session found that still breaks one.
pub fn check(content: &Content, cases: u32, seed: u64) -> Result<(), Failure> {
    search(sessions(content), cases, seed, |session| session.check(content))
}

/// Like [`check`], with a new one of [`packs`] for each session, so that the builder's commands and values also run
/// in triggers, modifiers, costs and intents.
pub fn check_packs(builder: &ContentBuilder, cases: u32, seed: u64) -> Result<(), Failure> {
    let in_frame = |frame| -> Result<_, Failure> {
        Ok((pack::packs_in(builder, frame)?.prop_map(Verbatim), sessions(&pack::skeleton(builder, frame)?)))
    };
    let strategy = prop_oneof![in_frame(pack::FRAMES[0])?, in_frame(pack::FRAMES[1])?];
    search(strategy, cases, seed, |(Verbatim(pack), session)| session.check(&builder.load_text(pack)?))
}

/// Plays an encounter to its end with random legal actions and answers, and checks the invariants at every step.
///
/// # Errors
/// The first invariant that breaks. Passing a limit, which real content should never do, is an error too.
pub fn check_encounter(content: &Content, encounter: &str, seed: u64) -> Result<Outcome, Failure> {
    const MOST_ACTIONS: u32 = 100_000;
    let play = || {
        let mut referee = Referee::new(|| Game::new(content, Setup::encounter(encounter), seed))?;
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
    failure::catch_panic(play).map_err(|failure| failure.in_case(format!("the encounter {encounter}, seed {seed}")))
}

fn search<T: Debug>(
    strategy: impl Strategy<Value = T>,
    cases: u32,
    seed: u64,
    test: impl Fn(&T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let rng_seed = RngSeed::Fixed(seed);
    let config = Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 5000, ..Config::default() };
    let test = |case| test(&case).map_err(|failure| TestCaseError::fail(failure.to_string()));
    TestRunner::new(config).run(&strategy, test).map_err(|error| match error {
        TestError::Fail(reason, case) => Failure::new(reason.message()).in_case(format!("{case:#?}")),
        TestError::Abort(reason) => Failure::new(reason.message()),
    })
}

/// Text that a failure shows without quotes or escapes.
#[derive(Clone)]
struct Verbatim(String);

impl Debug for Verbatim {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
