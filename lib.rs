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
//! A game adds its own [commands, values, selectors and data](command), and can use the [`formats`] for its own types.

#![forbid(unsafe_code)]

// The standard commands name the engine as a game's own would.
extern crate self as cardscript;

#[cfg(feature = "editor")]
mod assist;
pub mod bots;
#[cfg(feature = "cli")]
pub mod cli;
mod commands;
mod engine;
pub mod formats;
pub mod protocol;
pub mod simulation;
#[cfg(feature = "editor")]
mod story;

pub use bots::Bot;
pub use engine::base::{
    AbilityId, CardKind, CounterId, Diagnostic, Diagnostics, EntityKind, Fraction, LinkId, Location, Severity, ZoneId,
};
pub use engine::compile::load::ContentBuilder;
pub use engine::executor::{Choice, ExecutableToken, Limit, Occasion, Question, QuestionKind, Use};
#[cfg(feature = "proptest")]
pub use engine::fuzz;
pub use engine::game::{
    Action, CardSetup, Context, Culprit, Decision, Edit, EntitySetup, ExecutableTokenSet, Game, PlayError, Preview,
    Price, Setup, Step, Stop, Suggestion, Untold,
};
pub use engine::language::{Position, Registry};
pub use engine::model::{Content, ParsedTokenSet};
pub use engine::state::{CardId, EntityId, GameState, GameStateDelta, Outcome, Thing};
pub use engine::view;

/// A game's own commands, values, selectors and data. Start at [`Spec`](command::Spec).
pub mod command {
    pub use crate::engine::executor::{Command, CommandError, Cx, Next, Op, Reading, Words};
    pub use crate::engine::language::{
        ActsOn, Basic, BoundCommand, GameData, GameSelector, GameValue, Needs, Param, ParamKind, Sets, Spec, Wording,
    };
}

/// Where a pack's files come from, and what [`Content`] defines.
pub mod content {
    pub use crate::engine::base::{AliasId, EncounterId, EventId, NamedValueId, RuleId, StrategyId, TagId};
    pub use crate::engine::card_test::{Test, TestFailure};
    pub use crate::engine::compile::load::{Files, Folder};
    pub use crate::engine::language::{Visible, Window};
    pub use crate::engine::model::{About, Defined, Number};
}

/// What an editor needs to know of a pack, whether or not it has errors.
pub mod editor {
    pub use crate::engine::compile::sheet::sheet_as_hex;
    pub use crate::engine::index::{Index, Mention, NameKind, Vocabulary};
}

/// What a host animates: see [`Game::events`].
pub mod events {
    pub use crate::engine::executor::record::{Event, Impact, Operation, Play, Trigger, Way};
}

/// Saves and replays, which any of the [`formats`] can store.
pub mod save {
    pub use crate::engine::save::{LoadError, Opened, Playback, Recorded, Replay, Save, SavedEntity, VerifyError};
}

/// The parts of a [`ParsedTokenSet`].
pub mod script {
    pub use crate::engine::model::{Argument, Item, Place, RequiredContext, Scope, Statement};
}

/// The parts of a [`GameState`], and the changes in a [`GameStateDelta`].
pub mod state {
    pub use crate::engine::base::Data;
    pub use crate::engine::executor::Boost;
    pub use crate::engine::model::{Origin, Signal, SignalValue};
    pub use crate::engine::state::{
        Age, Arrival, Card, Cause, Change, ChangeKind, DataChange, Delayed, Entity, Face, Fact, FieldChange, Granted,
        Kept, Life, Mismatch, Spot, Turn, Whereabouts,
    };
}

/// Rules text for players, and a game's changes in words, in any [`Language`](text::Language).
pub mod text {
    pub use crate::engine::base::name::{nearest, printable};
    pub use crate::engine::game::{Narrator, Reason, Retelling};
    pub use crate::engine::phrase::{Piece, PieceKind, Reminder, RulesText};
    pub use crate::engine::text::{InLanguage, IntentText, Language, UnknownLanguage, Untranslated};
}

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
#[doc = include_str!("docs/bots.md")]
struct Bots;

#[cfg(doctest)]
#[doc = include_str!("docs/embedding.md")]
struct Embedding;

#[cfg(doctest)]
#[doc = include_str!("docs/languages.md")]
struct Languages;

#[cfg(doctest)]
#[doc = include_str!("docs/mods.md")]
struct Mods;

#[cfg(doctest)]
#[doc = include_str!("docs/simulate.md")]
struct Simulate;
