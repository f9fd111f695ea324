//! Telling triggers and the host that something happened.

use super::immediate::{as_entity, as_number};
use crate::engine::base::{EventId, Fraction};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Event, Machine, Pausable, Run};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack, Signal};
use crate::engine::state::{ChangeKind, EntityId, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Modify(pub Fraction);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Emit {
    about: EntityId,
    event: EventId,
    amount: Fraction,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Redirect(EntityId);

#[derive(Clone, Debug)]
pub(crate) struct Send(Signal);

impl Op {
    /// In a before-window, sets INTENSITY.
    pub fn modify(intensity: impl Into<Fraction>) -> Self {
        Modify(intensity.into()).into()
    }

    /// In IncomingDamage, IncomingHeal or IncomingGain, ends the window and opens it again about another receiver. In
    /// IncomingPlay, changes the opening answer. The result is 1 if it did either.
    pub fn redirect(to: impl Into<Option<EntityId>>) -> Self {
        Self::of(to.into().map(Redirect))
    }

    /// Shows a card to an entity, or with `None` to everyone. The result is 1.
    pub fn reveal(card: impl Into<Thing>, to: Option<EntityId>) -> Self {
        Self::on_card(card.into(), as_number(to), |m, content, run, card, to| {
            if as_entity(to).is_some_and(|to| !m.state().has(to.into())) {
                return Ok(0);
            }
            // A minion's leader sees for it.
            let to = as_entity(to).map(|to| m.state().keeper(to));
            m.ledger.note_seen(&content.pack, card.into());
            m.ledger.write(&content.pack, &run.agent.cause, ChangeKind::Revealed { card, to });
            Ok(1)
        })
    }

    /// Opens a declared event's window about an entity. The result is its final amount, or 0 if it was cancelled.
    pub fn emit(who: impl Into<Thing>, event: impl Into<Option<EventId>>, amount: impl Into<Fraction>) -> Self {
        let amount = amount.into();
        Self::of(who.into().entity().zip(event.into()).map(|(about, event)| Emit { about, event, amount }))
    }

    /// Tells the host something.
    pub fn signal(signal: impl Into<Option<Signal>>) -> Self {
        Self::of(signal.into().map(Send))
    }
}

impl Operation for Modify {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        m.modify_event(&content.pack, run, self.0);
        Ok(0)
    }
}

impl Operation for Redirect {
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.0.into())
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let is_shared = |event: &Event| event.counter.is_some_and(|counter| content.pack.counters[counter].shared);
        let can_turn = |it: &&mut Event| !it.cancelled && it.target.is_some_and(|it| it != self.0) && !is_shared(it);
        let Some(event) = run.scene.event.as_mut().filter(can_turn) else { return Ok(0) };
        match event.window {
            Window::IncomingPlay => event.target = Some(self.0),
            Window::IncomingDamage | Window::IncomingHeal | Window::IncomingGain => m.redirect(run, self.0),
            _ => return Ok(0),
        }
        Ok(1)
    }
}

impl Operation for Emit {
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.is_present(self.about.into()) && pack.events.get(self.event).is_some()
    }

    fn meant(&self) -> Option<Impact> {
        Some(Impact::meant(record::Operation::Emit(self.event), self.about, self.amount))
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, window, selection) = (&*content.pack, Window::Event(self.event), run.scene.selection);
        // An after-window has no later moment at which its amount is rounded.
        let amount = if pack.is_before(window) { self.amount } else { pack.rounded(self.amount) };
        let amount = m.open(content, &mut run.agent, window, self.about, amount, |event| event.card = selection)?;
        Ok(amount.map_or(0, |amount| pack.whole(amount)))
    }
}

impl Operation for Send {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        m.ledger.write(&content.pack, &run.agent.cause, ChangeKind::Signal(self.0.clone()));
        m.check_limits().map(|()| 0)
    }
}
