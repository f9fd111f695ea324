//! Gains, losses and payments of resources and statuses.

use super::Loan;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Event, Machine, Pausable, Run};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{EntityId, Fact, GameState, Thing};

/// A gain, which goes through before-windows on its way to an [`Adjust`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gain {
    receiver: Thing,
    counter: CounterId,
    /// As the windows so far have left it.
    amount: Fraction,
    stage: GainStage,
    /// Those of its [`Adjust`].
    made: Option<i64>,
    loan: Option<Loan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GainStage {
    OutgoingGain,
    IncomingGain,
    Add,
}

/// Changes a counter, and opens Gained or Lost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adjust {
    holder: Thing,
    counter: CounterId,
    how: How,
    amount: i64,
    /// The signed change, once it is made.
    made: Option<i64>,
    /// The UNTIL that is to take it back.
    loan: Option<Loan>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum How {
    Add,
    Set,
    Remove,
    /// Takes all of it, even if that is less than 0.
    Clear,
    /// Like `Remove`, but never below 0, and even the dead pay what they began to.
    Pay,
}

impl Op {
    /// Adds to any counter but HEALTH, through the gain windows. The result is the signed change.
    pub fn gain(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, amount: impl Into<Fraction>) -> Self {
        Self::of(counter.into().map(|counter| Gain::new(who.into(), counter, amount.into())))
    }

    /// Sets a counter. The result is the signed change.
    pub fn set(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, value: i32) -> Self {
        Self::of(counter.into().map(|counter| Adjust::set(who.into(), counter, value.into())))
    }

    /// Takes from a counter, with no before-window. A negative amount counts as 0. The result is the amount taken.
    pub fn remove(who: impl Into<Thing>, counter: impl Into<Option<CounterId>>, amount: i32) -> Self {
        Self::of(counter.into().map(|counter| Adjust::remove(who.into(), counter, amount.into())))
    }
}

impl Gain {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(receiver: Thing, counter: CounterId, amount: Fraction) -> Self {
        let stage = if amount.is_true() { GainStage::OutgoingGain } else { GainStage::Add };
        Self { receiver, counter, amount, stage, made: None, loan: None }
    }

    pub fn until(self, loan: Option<Loan>) -> Self {
        Self { loan, ..self }
    }

    pub fn on_its_holder(self, pack: &Pack, state: &GameState) -> Self {
        Self { receiver: state.holder_of(pack, self.receiver, self.counter), ..self }
    }

    /// Only entities have windows.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn open(
        &mut self,
        m: &mut Machine,
        content: &Content,
        run: &mut Run,
        window: Window,
    ) -> Pausable<Option<Fraction>> {
        let (Thing::Entity(receiver), counter) = (&mut self.receiver, Some(self.counter)) else {
            return Ok(Some(self.amount));
        };
        match window {
            Window::IncomingGain => m.open_for(content, &mut run.agent, (window, counter), receiver, self.amount),
            _ => m.open(content, &mut run.agent, window, *receiver, self.amount, |event| event.counter = counter),
        }
    }
}

impl Operation for Gain {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        self.counter != CounterId::HEALTH
            && pack.counters.get(self.counter).is_some()
            && state.is_present(self.receiver)
            // An UNTIL ends when its SELF dies, so one whose SELF is dead is over already.
            && self.loan.is_none_or(|loan| state[loan.waiter].is_alive())
    }

    fn meant(&self) -> Option<Impact> {
        Some(Impact::meant(record::Operation::Gain(self.counter), self.receiver, self.amount))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        if self.stage == GainStage::OutgoingGain {
            let Some(amount) = self.open(m, content, run, Window::OutgoingGain)? else { return Ok(0) };
            (self.amount, self.stage) = (amount, GainStage::IncomingGain);
        }
        if self.stage == GainStage::IncomingGain {
            let Some(amount) = self.open(m, content, run, Window::IncomingGain)? else { return Ok(0) };
            (self.amount, self.stage) = (amount, GainStage::Add);
        }
        // A trigger may have killed or removed the receiver.
        if self.made.is_none() && !m.state().is_present(self.receiver) {
            return Ok(0);
        }
        let add = Adjust::new(self.receiver, self.counter, How::Add, content.pack.wide(self.amount));
        let mut add = Adjust { made: self.made, loan: self.loan, ..add };
        let result = add.advance(m, content, run);
        self.made = add.made;
        result
    }
}

impl Adjust {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(holder: Thing, counter: CounterId, how: How, amount: i64) -> Self {
        Self { holder, counter, how, amount, made: None, loan: None }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn on_its_holder(self, pack: &Pack, state: &GameState) -> Self {
        Self { holder: state.holder_of(pack, self.holder, self.counter), ..self }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set(holder: Thing, counter: CounterId, value: i64) -> Self {
        Self::new(holder, counter, How::Set, value)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn remove(holder: Thing, counter: CounterId, amount: i64) -> Self {
        Self::new(holder, counter, How::Remove, amount.max(0))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn clear(holder: Thing, counter: CounterId) -> Self {
        Self::new(holder, counter, How::Clear, 0)
    }

    /// A cost or a SPEND, or what the payer still has of it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pay(payer: EntityId, counter: CounterId, amount: i32) -> Self {
        Self::new(payer.into(), counter, How::Pay, amount.into())
    }
}

impl Operation for Adjust {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        self.how == How::Pay || pack.counters.get(self.counter).is_some() && state.is_present(self.holder)
    }

    fn meant(&self) -> Option<Impact> {
        let operation = match self.how {
            How::Add => record::Operation::Gain,
            How::Set => record::Operation::Set,
            How::Remove | How::Clear | How::Pay => record::Operation::Remove,
        };
        Some(Impact::meant(operation(self.counter), self.holder, Fraction::saturating(self.amount)))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let Self { holder, counter, how, amount, made, loan } = *self;
        let had_health = counter.is_health() && made.is_none() && m.state().stored(holder, CounterId::HEALTH) > 0;
        m.ledger.note_counter(&content.pack, holder, counter);
        let change = match made {
            Some(change) => change,
            None => m.ledger.set_counter(&content.pack, &run.agent.cause, holder, counter, |old| match how {
                How::Add => old.saturating_add(amount),
                How::Set => amount,
                How::Remove => old.saturating_sub(amount),
                How::Clear => 0,
                How::Pay => old - amount.min(old.max(0)),
            }),
        };
        let result = || match how {
            How::Add | How::Set => Fraction::saturating(change).narrowed(),
            How::Remove | How::Clear | How::Pay => change.abs().min(i32::MAX.into()) as i32,
        };
        if self.made.replace(change).is_none() {
            m.note_impact(holder, amount, result());
        }
        if let (Some(loan), None) = (loan, made) {
            loan.note(m, &content.pack, &run.agent.cause, holder, counter, change)?;
        }
        if let Thing::Card(card) = holder
            && content.pack.counters[counter].resets
            && change != 0
        {
            m.ledger.set_fact(&content.pack, &run.agent.cause, Fact::Touched { card, counter }, 1);
            m.check_room_to_keep(0)?;
        }
        if let (Thing::Entity(entity), true) = (holder, had_health) {
            m.note_blow(&run.agent, entity);
        }
        if let How::Add | How::Set = how {
            m.check_listeners()?;
        }
        // HEALTH has windows of its own.
        if let Thing::Entity(entity) = holder
            && counter != CounterId::HEALTH
        {
            let detail = move |event: &mut Event| {
                (event.counter, event.intensity) = (Some(counter), Fraction::saturating(change.abs()));
            };
            if change > 0 {
                m.open_after(content, &mut run.agent, Window::Gained, entity, detail)?;
            } else if change < 0 {
                m.open_after(content, &mut run.agent, Window::Lost, entity, detail)?;
            }
        }
        Ok(result())
    }
}
