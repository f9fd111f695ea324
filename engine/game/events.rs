//! Events, for a host that animates a game.

use super::Game;
use crate::engine::executor::Occasion;
use crate::engine::executor::record::{Event, Recording};
use crate::engine::state::EntityId;

impl Game {
    /// Whether to keep [events](Game::events) from now on. A new or loaded game keeps none, which costs next to nothing.
    ///
    /// During an action, the events then tell of what is under way, so that each `End` to come has had its beginning.
    pub fn keep_events(&mut self, keep: bool) {
        if keep != self.machine.recording.is_some() {
            let mut recording = keep.then(|| self.record_again().unwrap_or_default());
            recording.iter_mut().for_each(|it| it.catch_up(self.machine.shown));
            self.machine.recording = recording;
        }
    }

    /// What happened in the latest step, resolve, cancel, edit, undo or redo, in order and with [`Game::changes`] among
    /// it. An action gives the same events whether it is stepped or resolved. There is none until [`Game::keep_events`].
    pub fn events(&self) -> Vec<Event> {
        let journal = &self.machine.ledger.journal()[..self.machine.shown];
        self.machine.recording.as_ref().map(|it| it.events(journal)).unwrap_or_default()
    }

    /// The event that the open question interrupts, if a trigger or a response asks it. This needs no events kept.
    pub fn interrupted(&self) -> Option<Occasion> {
        self.machine.interrupted(&self.content.pack)
    }

    /// Whether who is asked may know that event's amount. Nobody could respond without it.
    pub(crate) fn is_interrupted_amount_known(&self) -> bool {
        self.question()
            .is_some_and(|it| it.occasion().is_some() || self.machine.known_to_asked(&self.content.pack).event)
    }

    /// Without a card or a counter that is hidden from that player.
    pub(super) fn as_seen_by(&self, player: EntityId, occasion: &Occasion) -> Occasion {
        let holder = occasion.target.unwrap_or(occasion.source);
        let card = occasion.card.filter(|&card| self.can_see(player, card));
        Occasion { card, counter: occasion.counter.filter(|&it| self.can_see_counter(player, holder, it)), ..*occasion }
    }

    /// A step begins at that place of the journal.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn begin_events(&mut self, start: usize) {
        if let Some(recording) = &mut self.machine.recording {
            recording.begin_step(start);
        }
    }

    /// Does the action that is under way again, unless the game was imagined in the middle of it.
    fn record_again(&self) -> Option<Box<Recording>> {
        let (action, transcript) = (self.transcript.action.as_ref().filter(|_| self.is_busy())?, &self.transcript);
        let mut again = self.without_history();
        again.roll_back();
        again.machine.recording = Some(Box::default());
        again.begin(action).ok()?;
        for (steps, picks) in &transcript.answers {
            again.retrace(*steps, true)?;
            again.answer(&transcript.picks[picks.clone()]).ok()?;
        }
        again.retrace(transcript.steps, self.question().is_some())?;
        (again.journal() == self.journal()).then_some(again.machine.recording)?
    }

    /// Takes that many steps. If a question followed and they do not reach it, the host had resolved the rest.
    pub(crate) fn retrace(&mut self, steps: u32, to_a_question: bool) -> Option<()> {
        for _ in 0..steps {
            (self.is_busy() && self.question().is_none()).then(|| self.step().ok())??;
        }
        if to_a_question && self.question().is_none() {
            self.resolve().ok()?;
        }
        Some(())
    }
}
