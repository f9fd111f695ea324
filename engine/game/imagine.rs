//! Copies of a game in which chance falls differently, for bots and simulations.

use super::{Edit, Game, PlayError};
use crate::engine::base::Id;
use crate::engine::executor::Choice;
use crate::engine::executor::pick_intent;
use crate::engine::state::{EntityId, FieldChange, Generator};

impl Game {
    /// A copy that `viewer` could not tell from this game: the cards that it cannot see are dealt afresh among their
    /// owners' hidden places, and the generator has a new seed. An AI that looks ahead in it cannot cheat.
    ///
    /// Which cards each owner has hidden is taken as known, as a deck list is; only where they lie is not.
    /// The copy has no past: it cannot undo, and an action under way cannot be saved or rolled back beyond this point.
    #[must_use]
    pub fn imagine(&self, viewer: EntityId, seed: u64) -> Self {
        let (pack, mut game) = (&*self.content.pack, self.without_history());
        let offered = self.question().filter(|it| it.asked() == viewer).map_or(&[][..], |it| it.candidates());
        game.machine.ledger.imagine(pack, seed, |state, card| {
            state.has(viewer.into()) && state.shows(pack, card, viewer) || offered.contains(&Choice::Card(card))
        });
        game.forget_journal();
        game
    }

    /// Makes this the game that [`Game::new`] would have made of the same setup with another seed. With `clone_from`,
    /// that starts game after game without allocating.
    ///
    /// # Errors
    /// If the encounter has started, or an action is under way.
    pub fn reseed(&mut self, seed: u64) -> Result<(), PlayError> {
        self.check_not_busy()?;
        if self.state().turn.round > 0 {
            return Err(PlayError::AlreadyStarted);
        }
        let (pack, cause) = (&*self.content.pack, Edit::CAUSE);
        self.machine.ledger.reseed(Generator::new(seed));
        for entity in (0..self.state().entities.len()).map(EntityId::at) {
            self.machine.ledger.set_field(pack, cause, FieldChange::intent(self.state(), entity, None));
            pick_intent(&mut self.machine, pack, cause, entity);
        }
        self.forget_journal();
        self.forget_history();
        Ok(())
    }

    /// A card test's `Seed`, which leaves the intents as they are.
    pub(crate) fn restart_generator(&mut self, seed: u64) {
        self.machine.ledger.reseed(Generator::new(seed));
        self.forget_journal();
    }

    pub(super) fn forget_journal(&mut self) {
        self.machine.ledger.begin(None);
        // An action under way still needs its script.
        let under_way = self.transcript.action.take().filter(|_| self.is_busy());
        self.show_journal();
        self.transcript.action = under_way;
    }
}
