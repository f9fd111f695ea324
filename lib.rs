//! A deterministic scripting engine for card-game effects.
//!
//! Designers write token text such as `[SETTARGET: FOE][DAMAGE: 10]`. It is checked against a pack's [`Content`] into a
//! [`ParsedTokenSet`], given a [`Context`] to become an [`ExecutableTokenSet`], and run by a [`Game`] one
//! [`ExecutableToken`] at a time. Every change comes back in a [`GameStateDelta`].
//!
//! ```
//! use cardscript::{Content, Context, Game, Setup};
//!
//! let content = Content::builder().load_text("
//!     Status(poison)
//!     Entity(hero, {Player, Health: 50})
//!     Entity(slime, {Health: 30})
//!     Encounter(cave, {Sides: [[hero], [slime]]})
//! ")?;
//! let mut game = Game::new(&content, Setup::encounter("cave"), 7)?;
//! let [hero, slime] = game.state().entities().map(|(id, _)| id).collect::<Vec<_>>()[..] else { unreachable!() };
//!
//! let parsed = content.parse("[SETTARGET: FOE][DAMAGE: 10][APPLY: 1 poison]")?;
//! let ready = parsed.bind(&game, Context::new(hero).target(slime))?;
//! game.act(ready)?;
//!
//! assert_eq!(game.state()[slime].health(), 20);
//! assert_eq!(game.delta().changes().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A game adds its own [`Command`]s and [`GameValue`]s, and can use the [`formats`] for its own types.

#![forbid(unsafe_code)]

// The standard commands name the engine as a game's own would.
extern crate self as cardscript;

pub mod bots;
#[cfg(feature = "cli")]
pub mod cli;
mod commands;
mod engine;
pub mod formats;

pub use bots::{Bot, Decision};
pub use engine::card_test::{Test, TestFailure};
pub use engine::content::{
    About, AliasId, CardKind, Content, CounterId, Defined, EncounterId, EntityKind, EventId, RuleId, TagId, Visible,
    Window, ZoneId,
};
pub use engine::diagnostic::{Diagnostic, Diagnostics, Location, Severity};
pub use engine::executor::{Choice, Cx, ExecutableToken, Limit, Next, Op, Position, Question, QuestionKind};
pub use engine::fraction::Fraction;
#[cfg(feature = "proptest")]
pub use engine::fuzz;
pub use engine::game::{
    Action, CardSetup, Context, Edit, EntitySetup, ExecutableTokenSet, Game, PlayError, Preview, Price, Setup, Step,
    Stop,
};
pub use engine::index::{Index, Mention, NameKind, Vocabulary};
pub use engine::load::{ContentBuilder, Files, Folder};
pub use engine::name::printable;
pub use engine::narrator::Narrator;
pub use engine::registry::{ActsOn, Basic, Command, GameValue, Needs, Param, ParamKind, Reading, Registry, Sets, Spec};
pub use engine::save::{LoadError, Opened, Playback, Recorded, Replay, Save, SavedEntity, VerifyError};
pub use engine::script::{Argument, Item, ParsedTokenSet, Place, RequiredContext, Scope, Statement};
pub use engine::state::{
    Age, Arrival, Card, CardId, Cause, Change, ChangeKind, Delayed, Entity, EntityId, Face, GameState, GameStateDelta,
    Granted, Life, Mismatch, Origin, Outcome, Signal, SignalValue, Spot, Thing, Turn, Whereabouts,
};
pub use engine::text::{IntentText, Piece, PieceKind, RulesText, Wording};
pub use engine::view;

impl Registry {
    /// The engine's own commands, and all the standard ones.
    pub fn standard() -> Self {
        commands::add_to(Self::bare())
    }
}

impl Content {
    /// Starts loading a pack whose scripts may use the standard commands.
    pub fn builder() -> ContentBuilder {
        ContentBuilder::new(Registry::standard())
    }
}

// The manual's Rust runs as doctests.
#[cfg(doctest)]
#[doc = include_str!("README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("docs/embedding.md")]
struct Embedding;
