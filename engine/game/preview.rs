//! What an action would do, as far as its player may know.

use super::{Action, Game, PlayError, Step};
use crate::engine::executor::{Opening, Playing};
use crate::engine::state::{Change, ChangeKind, EntityId, GameStateDelta, Secret, Thing};

/// What an action would change, up to the first thing that would give away what will happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    delta: GameStateDelta,
    stop: Stop,
}

/// Where a [`Preview`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Stop {
    /// At the action's end.
    Finished,
    /// Before a question.
    Question,
    /// Before a draw from the generator.
    RandomDraw,
    /// Before a card or a counter that the player cannot see would be read, moved or changed.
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
    /// What an action would do if the cards and statuses hidden from its player had no triggers or modifiers. The game
    /// is untouched.
    ///
    /// # Errors
    /// Those of the action itself, unless it would fail only after the preview has stopped.
    pub fn preview(&self, action: impl Into<Action>) -> Result<Preview, PlayError> {
        let (action, mut real) = (action.into(), self.without_history());
        real.begin(&action).map_err(|error| self.refusal_for_player(&action, error))?;
        let mut game = self.blanked(real.machine.ledger.secrets.viewer);
        match game.begin(action) {
            Ok(()) => game.look_ahead(),
            // Only a hidden card makes it legal.
            Err(_) => Ok(Preview { delta: GameStateDelta::default(), stop: Stop::HiddenCard }),
        }
    }

    /// What an entity's next intent would do if it ran now, as the current player may know it.
    pub fn preview_intent(&self, entity: EntityId) -> Result<Preview, PlayError> {
        self.check_idle()?;
        if !self.state().entity(entity).is_some_and(|entity| entity.is_alive() && entity.intent().is_some()) {
            return Err(PlayError::Invalid("that entity has no intent".to_owned()));
        }
        let mut game = self.blanked(self.player());
        let opening = Opening { what: Playing::Intent, me: entity, target: None };
        game.task.begin_play(opening);
        game.open_journal(self.player());
        game.look_ahead()
    }

    /// Runs the action of a blanked game.
    fn look_ahead(mut self) -> Result<Preview, PlayError> {
        let (start, blank) = (self.state().clone(), self.content.pack.cards.stand_in());
        let (content, viewer) = (self.content.clone(), self.machine.ledger.secrets.viewer);
        // A reset, an UNTIL or a game's own command can act on what is no recipient, and so unnoticed.
        let is_of_a_blank = |change: &Change| {
            let card = change.kind().subject().and_then(Thing::card).and_then(|card| start.card(card));
            card.is_some_and(|card| card.kind() == blank)
                || matches!(*change.kind(), ChangeKind::Counter { holder, counter, .. } if start.has(holder)
                    && viewer.is_some()
                    && !start.counter_audience(&content.pack, holder, counter).includes(&start, viewer))
        };
        let (stop, end) = loop {
            let (from, step) = (self.journal().len(), self.run(true));
            let touched =
                self.journal()[from..].iter().position(is_of_a_blank).map(|at| (Secret::HiddenCard, from + at));
            let first = [self.machine.ledger.secrets.first, touched].into_iter().flatten().min_by_key(|(_, at)| *at);
            break match (first, step) {
                (Some((Secret::RandomDraw, before)), _) => (Stop::RandomDraw, before),
                (Some((Secret::HiddenCard, before)), _) => (Stop::HiddenCard, before),
                (None, Ok(Step::Idle)) => (Stop::Finished, self.journal().len()),
                (None, Ok(Step::Asks)) => (Stop::Question, self.journal().len()),
                (None, Ok(Step::Fired | Step::Changed)) => continue,
                (None, Err(limit)) => return Err(self.fail(limit)),
            };
        };
        Ok(Preview { delta: GameStateDelta(self.journal()[..end].to_vec()), stop })
    }
}
