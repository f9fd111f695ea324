//! What an action would do, as far as its player may know.
//!
//! The action is run in a copy of the game whose hidden cards are blank, once for each way in which its rolls can
//! fall (`ways.rs`). A draw or a shuffle has too many, so each run keeps track of what it has left open, and halts
//! where something would hang on that (`veil.rs`, `lurking.rs`). The preview is what all the runs share (`common.rs`).

mod common;
mod lurking;
#[cfg(feature = "proptest")]
mod truth;
mod veil;
mod ways;

use std::fmt;

use super::{Action, Game, Narrator, PlayError};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::executor::{Opening, Playing};
use crate::engine::model::Content;
use crate::engine::state::{EntityId, GameState, GameStateDelta};

/// What an action is sure to change, however chance falls and whatever the hidden cards are.
#[derive(Clone)]
pub struct Preview {
    told: Told,
    content: Content,
    state: GameState,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Told {
    delta: GameStateDelta,
    untold: Vec<Untold>,
    stop: Stop,
    stops_short: bool,
}

/// Why a [`Preview`] does not tell all that will happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Stop {
    /// It does: it reaches the action's end, and leaves nothing untold.
    Finished,
    /// A question comes.
    Question,
    /// Chance decides.
    RandomDraw,
    /// A card or a counter that the player cannot see does.
    HiddenCard,
}

/// What may change in more ways than a [`Preview`] tells.
///
/// `least` and `most` are what a number can have come to where the preview ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Untold {
    /// An entity's counter as it is stored, health too.
    #[non_exhaustive]
    Counter { entity: EntityId, counter: CounterId, least: i32, most: i32 },
    /// Which cards lie in a zone, in what order, or what becomes of them. Its number is how many.
    #[non_exhaustive]
    Zone { owner: EntityId, zone: ZoneId, least: i32, most: i32 },
    /// Whether an entity lives.
    Life(EntityId),
    /// An entity's next intent.
    Intent(EntityId),
    /// How the encounter ends, or whether it does.
    Outcome,
    /// Anything else, such as a summoning or a signal.
    Other,
}

/// These have no range yet, and so can be looked up.
impl Untold {
    fn counter(entity: EntityId, counter: CounterId) -> Self {
        Self::Counter { entity, counter, least: 0, most: 0 }
    }

    fn zone((owner, zone): (EntityId, ZoneId)) -> Self {
        Self::Zone { owner, zone, least: 0, most: 0 }
    }
}

impl Preview {
    /// The changes that are sure to happen, in their order. It applies to the game's state. In a zone that is
    /// [untold](Preview::untold), a card's place is only among those that are told.
    pub fn delta(&self) -> &GameStateDelta {
        &self.told.delta
    }

    /// What it has gone past without telling it. The delta has the changes to those only as far as they are sure.
    pub fn untold(&self) -> &[Untold] {
        &self.told.untold
    }

    /// Why it stops short, or else why it leaves something untold.
    pub fn stop(&self) -> Stop {
        self.told.stop
    }

    /// Whether it stops before the action's end, so that anything may follow.
    pub fn stops_short(&self) -> bool {
        self.told.stops_short
    }

    /// The game's state after the delta, with the cards and entities that it makes. It hides nothing.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// A narrator for that state, which can name all that the delta makes.
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::new(&self.content, &self.state)
    }
}

/// Two are equal if they tell the same.
impl PartialEq for Preview {
    fn eq(&self, other: &Self) -> bool {
        self.told == other.told
    }
}

impl Eq for Preview {}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Preview").field(&self.told).finish()
    }
}

impl Game {
    /// What an action would do, as far as its player may know. It takes the statuses that are hidden from the player,
    /// and the hidden cards that it leaves where they lie, to have no triggers or modifiers. The game is untouched.
    ///
    /// # Errors
    /// Those of the action itself, unless it would fail only by chance, or after the preview has stopped.
    pub fn preview(&self, action: impl Into<Action>) -> Result<Preview, PlayError> {
        let (action, mut real) = (action.into(), self.without_history());
        real.begin(&action).map_err(|error| self.refusal_for_player(&action, error))?;
        self.look_ahead(real.machine.ledger.secrets.viewer, |game| game.begin(&action).is_ok())
    }

    /// What an entity's next intent would do if it ran now, as the current player may know it.
    pub fn preview_intent(&self, entity: EntityId) -> Result<Preview, PlayError> {
        self.check_idle()?;
        if !self.state().entity(entity).is_some_and(|entity| entity.is_alive() && entity.intent().is_some()) {
            return Err(PlayError::Invalid("that entity has no intent".to_owned()));
        }
        self.look_ahead(self.player(), |game| {
            game.task.begin_play(Opening { what: Playing::Intent, me: entity, target: None });
            game.open_journal(self.player());
            true
        })
    }

    /// `begin` begins the action in a blanked game, and says whether it could.
    fn look_ahead(&self, viewer: Option<EntityId>, begin: impl Fn(&mut Self) -> bool) -> Result<Preview, PlayError> {
        let mut blanked = self.blanked(viewer);
        blanked.machine.ledger.expect_anything();
        let deck_list = viewer.and_then(|viewer| self.machine.ledger.deck_list(&self.content.pack, viewer));
        let outset = ways::Outset { blanked: &blanked, deck_list: deck_list.as_deref(), begin: &begin };
        let mut told = common::of(blanked.state(), &outset.all_ways()?);
        // The blanked game may lack a use or a destination that was left unseen.
        let mut state = self.state().clone();
        told.delta.0.retain(|change| state.apply(change).is_some());
        Ok(Preview { told, content: self.content.clone(), state })
    }
}
