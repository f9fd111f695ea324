//! What a player may do: its own actions, and taking them back while that lets it peek at nothing.

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Viewer, is_default};
use crate::engine::base::ZoneId;
use crate::engine::base::name::quoted;
use crate::engine::game;
use crate::engine::game::{Context, Game, PlayError};
use crate::engine::state::{EntityId, Secrets};

/// An [action](crate::Action) as a client names it. The last value of each is its target, if it has one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Action {
    /// Starts the encounter. Only the host may.
    Start,
    /// Plays the card at that index of the current player's hand.
    #[cfg_attr(feature = "schema", schemars(title = "Play(index, target)"))]
    Play(u32, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
    /// Activates an entity's status.
    #[cfg_attr(feature = "schema", schemars(title = "Activate(holder, status, target)"))]
    Activate(u32, String, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
    /// Ends the turn.
    EndTurn,
    /// Runs token text with that entity as SELF. Only the host may.
    #[cfg_attr(feature = "schema", schemars(title = "Run(me, script, target)"))]
    Run(u32, String, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
    /// Uses the current player's ability of that index, which its [offer](super::Offer) gives.
    #[cfg_attr(feature = "schema", schemars(title = "Use(index, target)"))]
    Use(u32, #[serde(default, skip_serializing_if = "is_default")] Option<u32>),
}

impl Game {
    /// Like [`Game::begin`]. A player may only play, activate, use and end the turn, and only in its own turn.
    pub fn begin_as(&mut self, viewer: impl Into<Viewer>, action: &Action) -> Result<(), PlayError> {
        let viewer = viewer.into();
        let action = self.permit(viewer, action)?;
        self.begin(&action).map_err(|error| match viewer {
            Viewer::Host => error,
            Viewer::Player(_) => viewer.redact(self.refusal_for_player(&action, error)),
        })
    }

    /// The player who chose the action that is under way, unless the host did.
    pub fn actor(&self) -> Option<EntityId> {
        chooser(self.machine.ledger.secrets).filter(|_| self.is_busy())
    }

    /// Like [`Game::cancel`]. A player may cancel only its own action, and only until that
    /// [has revealed](Game::has_revealed) something or another player has answered one of its questions.
    pub fn cancel_as(&mut self, viewer: impl Into<Viewer>) -> Result<(), PlayError> {
        check_take_back(viewer.into(), self.is_busy().then_some(self.machine.ledger.secrets), |_| self.has_revealed())?;
        self.cancel()
    }

    /// Like [`Game::undo`], on the terms of [`Game::cancel_as`].
    pub fn undo_as(&mut self, viewer: impl Into<Viewer>) -> Result<(), PlayError> {
        check_take_back(viewer.into(), self.history_secrets().0, |secrets| self.reveals(secrets))?;
        self.undo()
    }

    /// Like [`Game::redo`]. A player may redo only what it could have undone.
    pub fn redo_as(&mut self, viewer: impl Into<Viewer>) -> Result<(), PlayError> {
        check_take_back(viewer.into(), self.history_secrets().1, |secrets| self.reveals(secrets))?;
        self.redo()
    }

    /// The game's own form of an action that is named as in that viewer's view. It may still be refused.
    pub fn action_as(&self, viewer: impl Into<Viewer>, action: &Action) -> Result<game::Action, PlayError> {
        self.permit(viewer.into(), action)
    }

    /// The turn is checked before the card, so that no refusal tells of another player's hand.
    pub(super) fn permit(&self, viewer: Viewer, action: &Action) -> Result<game::Action, PlayError> {
        self.check_idle()?;
        if !viewer.speaks_for(self.player().filter(|_| !matches!(action, Action::Start | Action::Run(..)))) {
            return Err(PlayError::NotYours);
        }
        let entity = |number: u32| {
            let missing = || PlayError::Invalid(format!("there is no entity {number}"));
            self.state().entity(EntityId(number)).map(|_| EntityId(number)).ok_or_else(missing)
        };
        let aim = |target: &Option<u32>| target.map(entity).transpose();
        Ok(match action {
            Action::Start => game::Action::Start,
            Action::EndTurn => game::Action::EndTurn,
            Action::Play(index, target) => {
                let hand = self.state().zone(self.player().ok_or(PlayError::NoTurn)?, ZoneId::HAND);
                game::Action::Play {
                    card: *hand.get(*index as usize).ok_or(PlayError::NotInHand)?,
                    target: aim(target)?,
                }
            }
            Action::Activate(holder, status, target) => {
                let missing = || PlayError::Invalid(format!("there is no status {}", quoted(status)));
                let status = self.content().find(status).ok_or_else(missing)?;
                game::Action::Activate { holder: entity(*holder)?, status, target: aim(target)? }
            }
            Action::Use(index, target) => {
                let what = Sight::of(self, viewer).abilities(self).get(*index as usize).copied();
                game::Action::Use { what: what.ok_or(PlayError::NoAbility)?, target: aim(target)? }
            }
            Action::Run(me, text, target) => {
                let script = self.content().parse(text).map_err(|mistakes| PlayError::Invalid(mistakes.to_string()))?;
                script.bind(self, Context::new(entity(*me)?).target(aim(target)?))?.into()
            }
        })
    }
}

fn chooser(secrets: Secrets) -> Option<EntityId> {
    secrets.viewer.filter(|_| secrets.chosen)
}

/// With no action to take back, the refusal is left to the call itself.
fn check_take_back(
    viewer: Viewer,
    action: Option<Secrets>,
    reveals: impl Fn(&Secrets) -> bool,
) -> Result<(), PlayError> {
    match action.filter(|_| viewer != Viewer::Host) {
        Some(secrets) if !viewer.speaks_for(chooser(secrets)) => Err(PlayError::NotYours),
        Some(secrets) if reveals(&secrets) || secrets.overheard => Err(PlayError::Revealed),
        _ => Ok(()),
    }
}
