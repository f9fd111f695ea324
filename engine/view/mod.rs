//! What one player may know and do, as plain serde data for a client that has no content.
//!
//! Definitions are named by id, entities by their [number](crate::EntityId::number), and cards by their [`Place`].
//!
//! ```
//! use cardscript::view::{Action, Pile};
//! use cardscript::{Content, Game, Setup};
//!
//! let content = Content::builder().load_text(r#"
//!     Card(jab, {Script: "[DAMAGE: 6]"})
//!     Entity(duelist, {Player, Health: 30, Zones: {hand: [jab, jab]}})
//!     Encounter(duel, {Sides: [[duelist], [duelist]]})
//! "#)?;
//! let mut game = Game::new(&content, Setup::encounter("duel"), 7)?;
//! game.act(cardscript::Action::Start)?;
//! let [first, second] = game.state().entities().map(|(id, _)| id).collect::<Vec<_>>()[..] else { unreachable!() };
//!
//! let mut view = game.view(second);
//! assert_eq!(view.entities[0].zones["hand"], Pile::Hidden(2));
//!
//! game.begin_as(first, &Action::Play(0, Some(1)))?;
//! game.resolve()?;
//! view.apply(&game.view_delta(second))?;
//! assert_eq!(view, game.view(second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ability;
mod acting;
mod apply;
mod culprit;
mod data;
mod delta;
mod event;
mod finding;
mod intent;
mod links;
mod live;
mod offer;
mod paint;
mod piles;
mod preview;
mod printed;
mod question;
mod redraw;
mod seeing;
mod sight;
mod signals;
mod size;
mod snapshot;
mod telling;
mod text;
mod token;
mod uses;
mod watcher;
mod whole;

pub use ability::Ability;
pub use acting::Action;
pub use apply::OutOfStep;
pub use culprit::Culprit;
pub use delta::{Cause, Change, Datum, Delta, Effect, Origin};
pub use event::{Event, Events, Impact, Operation, Play, Trigger};
pub use intent::{Intent, IntentAmount};
pub use links::{Link, Member};
pub use offer::Offer;
pub use preview::{Preview, Untold};
pub use printed::Printed;
pub use question::{Candidate, Occasion, Question};
pub use redraw::{Property, Redraw};
pub use signals::Signals;
pub use snapshot::{Card, Entity, Pile, Place, Refusal, View};
pub use text::{Glossary, Mark, Piece, Term, Text};
pub use token::{Recipient, Token};
pub use watcher::Watcher;

use crate::engine::game::PlayError;
use crate::engine::state::EntityId;

/// Who looks at a game, or acts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Viewer {
    /// Sees every card, and may do anything.
    Host,
    /// Sees what that entity may know.
    Player(EntityId),
}

impl Viewer {
    /// An error as this viewer may hear it. The scripts that passed a limit may be those of hidden cards.
    pub fn redact(self, error: PlayError) -> PlayError {
        match (self, error) {
            (Self::Player(_), PlayError::Limit { limit, .. }) => PlayError::limit(limit),
            (Self::Player(_), PlayError::Failed(error)) => PlayError::Failed(error.for_players()),
            (_, error) => error,
        }
    }

    /// Whether it may do and know all that this entity may.
    fn speaks_for(self, entity: Option<EntityId>) -> bool {
        self == Self::Host || entity.map(Self::Player) == Some(self)
    }
}

impl From<EntityId> for Viewer {
    fn from(player: EntityId) -> Self {
        Self::Player(player)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
