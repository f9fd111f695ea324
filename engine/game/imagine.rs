//! Copies of a game in which chance falls differently, for bots and simulations.

use super::{Game, PlayError};
use crate::engine::base::{Id, ZoneId};
use crate::engine::executor::Choice;
use crate::engine::language::Visible;
use crate::engine::state::{CardId, EntityId, Generator, Whereabouts};

impl Game {
    /// A copy that `viewer` could not tell from this game: the cards that it cannot see are dealt afresh among their
    /// owners' hidden places, and the generator has a new seed. An AI that looks ahead in it cannot cheat.
    ///
    /// Which cards each owner has hidden is taken as known, as a deck list is; only where they lie is not.
    /// The copy has no past: it cannot undo, and an action under way cannot be saved or rolled back beyond this point.
    #[must_use]
    pub fn imagine(&self, viewer: EntityId, seed: u64) -> Self {
        let mut game = self.without_history();
        game.forget_journal();
        let mut generator = Generator::new(seed);
        for owner in 0..self.state().entities.len() {
            game.deal_afresh(EntityId::at(owner), viewer, &mut generator);
        }
        game.machine.state.generator = generator;
        game
    }

    fn deal_afresh(&mut self, owner: EntityId, viewer: EntityId, generator: &mut Generator) {
        let (pack, state) = (&*self.content.pack, &self.machine.state);
        let offered =
            self.question().filter(|question| question.asked() == viewer).map_or(&[][..], |it| it.candidates());
        let is_known = |card| {
            state.entity(viewer).is_some() && state.shows(pack, card, viewer) || offered.contains(&Choice::Card(card))
        };
        let places = state[owner]
            .zones()
            .flat_map(|(zone, cards)| cards.iter().enumerate().map(move |(depth, &card)| (zone, depth, card)));
        let mut places: Vec<_> = places.filter(|(_, _, card)| !is_known(*card)).collect();
        let mut cards: Vec<CardId> = places.iter().map(|(_, _, card)| *card).collect();
        // Sorting forgets where they lay.
        cards.sort_unstable_by_key(|&card| (state[card].kind(), card));
        generator.shuffle(&mut cards);

        // What lies hidden in `play` can only be a card that is played face down, so those places are filled first.
        let needs_face_down = |zone| zone == ZoneId::PLAY && self.content.visibility(zone) == Visible::Everyone;
        places.sort_by_key(|(zone, ..)| !needs_face_down(*zone));
        for index in 0..places.iter().filter(|(zone, ..)| needs_face_down(*zone)).count() {
            let face_down = cards[index..].iter().position(|&card| pack.cards[state[card].kind()].face_down);
            cards[index..=index + face_down.unwrap_or(0)].rotate_right(1);
        }
        let state = &mut self.machine.state;
        for ((zone, depth, _), card) in places.into_iter().zip(cards) {
            state.entities[owner.index()].pile_mut(zone)[depth] = card;
            state.cards[card.index()].whereabouts = Whereabouts::In(zone);
        }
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
        self.machine.state.generator = Generator::new(seed);
        for entity in 0..self.state().entities.len() {
            self.machine.state.entities[entity].intent = None;
            self.machine.pick_intent(&self.content.pack, EntityId::at(entity));
        }
        self.forget_journal();
        self.forget_history();
        Ok(())
    }

    pub(super) fn forget_journal(&mut self) {
        self.machine.journal.clear();
        self.machine.secrets = Default::default();
        self.show_journal();
    }
}
