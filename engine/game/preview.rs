//! What an action would do, as far as its player may know.

use super::{Action, Game, PlayError, Step};
use crate::engine::executor::{Opening, Playing};
use crate::engine::state::{EntityId, GameStateDelta, Secret};

/// What an action would change, up to the first thing that would give away what will happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    delta: GameStateDelta,
    stop: Stop,
}

/// Where a [`Preview`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Stop {
    /// At the action's end.
    Finished,
    /// Before a question.
    Question,
    /// Before a draw from the generator.
    RandomDraw,
    /// Before a card that the player cannot see would be read, moved or triggered.
    HiddenCard,
}

impl Preview {
    /// The changes up to there.
    pub fn delta(&self) -> &GameStateDelta {
        &self.delta
    }

    /// Why it goes no further.
    pub fn stop(&self) -> Stop {
        self.stop
    }
}

impl Game {
    /// What an action would do. The game is untouched.
    ///
    /// # Errors
    /// Those of the action itself, unless it would fail only after the preview has stopped.
    pub fn preview(&self, action: impl Into<Action>) -> Result<Preview, PlayError> {
        let mut game = self.without_history();
        game.begin(action)?;
        game.look_ahead()
    }

    /// What an entity's next intent would do if it ran now, through every trigger, as the current player may know it.
    pub fn preview_intent(&self, entity: EntityId) -> Result<Preview, PlayError> {
        self.check_idle()?;
        if !self.state().entity(entity).is_some_and(|entity| entity.is_alive() && entity.intent().is_some()) {
            return Err(PlayError::Invalid("that entity has no intent".to_owned()));
        }
        let mut game = self.without_history();
        let opening = Opening { what: Playing::Intent, me: entity, target: None };
        game.task.begin_play(opening);
        game.open_journal(self.player());
        game.look_ahead()
    }

    fn look_ahead(mut self) -> Result<Preview, PlayError> {
        let mut delta = GameStateDelta::default();
        loop {
            let step = self.step();
            if let Some((secret, before)) = self.machine.ledger.secrets.first {
                // A limit has emptied the journal, and what the last step changed with it.
                delta.extend(self.changes().iter().filter(|_| step.is_ok()).cloned());
                delta.0.truncate(before);
                return Ok(Preview {
                    delta,
                    stop: if secret == Secret::RandomDraw { Stop::RandomDraw } else { Stop::HiddenCard },
                });
            }
            delta.extend(self.changes().iter().cloned());
            match step? {
                Step::Idle => return Ok(Preview { delta, stop: Stop::Finished }),
                Step::Asks => return Ok(Preview { delta, stop: Stop::Question }),
                Step::Fired | Step::Changed => {}
            }
        }
    }
}
