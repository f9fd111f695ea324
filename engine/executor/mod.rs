//! Runs actions.
//!
//! - `machine` runs scripts: instructions, expressions, selectors, windows, questions and limits.
//! - `rules` says what happens in a card game: damage, counters, cards, plays, turns and deaths.
//! - `command` lets a game's own Rust take part.
//! - `record` keeps the events that a host animates.
//! - `live` finds the numbers for rules text, by dry runs.
//!
//! Start at `machine/activity.rs`, which says how anything here can pause and go on.

mod command;
mod live;
mod machine;
pub(crate) mod record;
mod rules;

pub use command::{Command, CommandError, Cx, Next, Op, Reading, Words};
pub(crate) use command::{Posed, Slot};
#[cfg(feature = "proptest")]
pub(crate) use command::{panic_message, watch};
pub(crate) use live::{DryRuns, LiveAmounts, Paused, Reaches, Viewpoint};
pub use machine::{Boost, Choice, ExecutableToken, Limit, Occasion, Question, QuestionKind};
pub(crate) use machine::{Consideration, Eval, Machine, Pausable, Pause, Scene, apart, wanted_answer};
pub use rules::Use;
pub(crate) use rules::is_at_round_limit;
pub(crate) use rules::{
    Obstacle, Opening, Payment, Playing, Task, Terms, Way, each_use, follow_max_health, making, moves, pick_intent,
    summon,
};
