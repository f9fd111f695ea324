//! MODIFY, and noting which triggers make a blow harder for a host that asks. The journal has only the health lost.

use super::{Machine, Run};
use crate::engine::base::Fraction;
use crate::engine::language::Window;
use crate::engine::model::Pack;
use crate::engine::state::{CardId, Cause, EntityId};

/// A MODIFY that raised damage or health loss: see [`Game::decide_with_boosts`](crate::Game::decide_with_boosts).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Boost {
    /// The trigger or the response that raised it.
    pub cause: Cause,
    /// Who deals it.
    pub source: EntityId,
    /// The card that deals it, if one does.
    pub card: Option<CardId>,
    /// Whom it is aimed at.
    pub target: EntityId,
    /// The amount before.
    pub old: Fraction,
    /// The amount after.
    pub new: Fraction,
    /// How many of [`Game::changes`](crate::Game::changes) came before it.
    pub at: usize,
}

impl Machine {
    /// Sets INTENSITY, if the run hears a before-window.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn modify_event(&mut self, pack: &Pack, run: &mut Run, amount: Fraction) {
        if self.boosts.is_some() {
            self.note_boost(run, amount);
        }
        if let Some(event) = &mut run.scene.event
            && pack.is_before(event.window)
        {
            event.intensity = event.window.admit(amount);
        }
    }

    #[inline(never)]
    fn note_boost(&mut self, run: &Run, new: Fraction) {
        let (Some(boosts), Some(event)) = (&mut self.boosts, &run.scene.event) else { return };
        if let (Window::OutgoingDamage | Window::IncomingDamage | Window::IncomingHealthLoss, Some(target)) =
            (event.window, event.target)
            && new > event.intensity
        {
            let (card, at) = (event.card.only().and_then(|it| it.card()), self.ledger.written());
            let (cause, source, old) = (run.agent.cause, event.source, event.intensity);
            boosts.push(Boost { cause, source, card, target, old, new, at: at.saturating_sub(self.shown) });
        }
    }
}
