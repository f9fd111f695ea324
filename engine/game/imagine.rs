//! Copies of a game in which chance falls differently, for bots and simulations.

use std::collections::BTreeSet;

use super::edit::within_limits;
use super::{Edit, Game, PlayError};
use crate::engine::base::{Id, ZoneId};
use crate::engine::executor::{Pause, Question, QuestionKind, pick_intent};
use crate::engine::language::Visible;
use crate::engine::state::{EntityId, FieldChange, Generator, Thing};

impl Game {
    /// A copy that `viewer` could not tell from this game: the cards that it cannot see are dealt afresh among their
    /// owners' hidden places, and the generator has a new seed. An AI that looks ahead in it cannot cheat.
    ///
    /// Which cards each owner began with is taken as known, as a deck list is, and so is what has been done in the
    /// open. What was made, changed, taken or put off unseen is guessed at or left out, and a hidden counter is as its
    /// holder started. A card that the viewer has been shown stays, until it is shuffled or may have moved unseen.
    /// The copy has no past: it cannot undo, and an action under way cannot be saved or rolled back beyond this point.
    #[must_use]
    pub fn imagine(&self, viewer: EntityId, seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        let offered = self.question().filter(|it| it.asked() == viewer).map_or(&[][..], Question::candidates);
        let offered: BTreeSet<_> = offered.iter().filter_map(|it| it.thing().and_then(Thing::card)).collect();
        let (mut game, is_dealt) =
            self.run_again(viewer, &offered, &mut generator).unwrap_or_else(|| (self.without_history(), false));
        if !is_dealt {
            let (pack, in_place) = (&self.content.pack, self.is_busy() || self.hides_own_hand());
            let mut dealt = game.machine.ledger.deal_afresh(pack, viewer, &offered, in_place, &mut generator);
            dealt.sort_unstable();
            game.machine.drop_triggers_of(&dealt);
            let unseen = offered.iter().copied().filter(|&card| !self.can_see(viewer, card)).collect();
            game.machine.ledger.scatter(&unseen, |_| false, &mut generator);
            game.ask_again_for_a_response(viewer);
        } else {
            game.machine.ledger.scatter_sighted(viewer, &offered, &mut generator);
        }
        if self.question().is_some_and(|it| it.asked() != viewer) {
            game.machine.word_question(None);
        }
        game.machine.ledger.reseed(generator);
        game.forget_journal();
        game.inherit_handles(self, viewer);
        game
    }

    /// Another player is to pick among the responses of the hand that it has just been dealt.
    fn ask_again_for_a_response(&mut self, viewer: EntityId) {
        if self.question().is_some_and(|it| it.kind() == QuestionKind::Response && it.asked() != viewer) {
            self.machine.withdraw_question(&self.content.pack);
            // Past a limit it asks nothing, and goes on to fail as the action would.
            let _ = self.run(self.machine.is_stepping());
        }
    }

    /// Then the legal actions name cards that their player cannot see.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn hides_own_hand(&self) -> bool {
        self.content.pack.zones[ZoneId::HAND].visible == Visible::Nobody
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
        self.machine.begin(pack, None);
        within_limits(self.machine.enter_action())?;
        let picked = (0..self.state().entities.len()).map(EntityId::at).try_for_each(|entity| {
            self.machine.ledger.set_field(pack, cause, FieldChange::intent(self.machine.state(), entity, None));
            pick_intent(&mut self.machine, &self.content, cause, entity)
        });
        self.machine.leave_action();
        if let Err(Pause::OverLimit(limit)) = picked {
            return Err(self.fail(limit));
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
