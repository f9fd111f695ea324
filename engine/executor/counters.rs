//! Gains, losses and payments of resources and statuses.

use super::{Flow, Frame, Machine, Stages};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::language::{Topic, Window};
use crate::engine::model::Content;
use crate::engine::state::Thing;

#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    receiver: Thing,
    counter: CounterId,
    amount: Fraction,
    stages: Stages,
}

pub(super) const COUNTER_WINDOWS: u64 =
    Topic::bits(&[Window::OutgoingGain, Window::IncomingGain, Window::Gained, Window::Lost]);

impl Gain {
    #[inline]
    pub fn new(receiver: Thing, counter: CounterId, amount: Fraction) -> Self {
        Self { receiver, counter, amount, stages: Stages::default() }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn give(&mut self, content: &Content, gain: Gain) -> Flow {
        if self.listeners.may_hear(const { Topic::bits(&[Window::OutgoingGain, Window::IncomingGain]) })
            && gain.amount.is_true()
        {
            return self.gain(content, gain);
        }
        self.add(content, gain.receiver, gain.counter, gain.amount)
    }

    /// A gain through its before-windows, which only entities have.
    pub(super) fn gain(&mut self, content: &Content, mut gain: Gain) -> Flow {
        let Gain { receiver: Thing::Entity(receiver), counter, .. } = gain else {
            return self.add(content, gain.receiver, gain.counter, gain.amount);
        };
        if gain.stages.reach(0) {
            self.verdict = Some(gain.amount);
        }
        for (stage, window, about) in [(1, Window::OutgoingGain, self.run.env.me), (2, Window::IncomingGain, receiver)]
        {
            if let (true, Some(amount)) = (gain.stages.reach(stage), self.verdict) {
                let flow = self.open_before(content, window, about, amount, |event| {
                    (event.target, event.counter) = (Some(receiver), Some(counter))
                });
                self.park(flow, || Frame::Gain(gain))?;
            }
        }
        self.add(content, gain.receiver, counter, self.verdict.unwrap_or(Fraction::ZERO))
    }

    #[inline]
    fn add(&mut self, content: &Content, holder: Thing, counter: CounterId, amount: Fraction) -> Flow {
        let amount = content.pack.whole(amount);
        self.change_counter(content, holder, counter, |old| old.saturating_add(amount), 1)
    }

    /// SELF pays a cost or a SPEND, or what it still has of it.
    pub(super) fn pay(&mut self, content: &Content, counter: CounterId, amount: i32) -> Flow {
        self.change_counter(content, self.run.env.me.into(), counter, |old| old - amount.min(old.max(0)), -1)
    }

    /// Changes a counter and opens Gained or Lost. The result is the change, times `sign`.
    #[inline]
    pub(super) fn change_counter(
        &mut self,
        content: &Content,
        holder: Thing,
        counter: CounterId,
        value: impl FnOnce(i32) -> i32,
        sign: i32,
    ) -> Flow {
        let change = self.write_counter(&content.pack, holder, counter, value);
        if self.listeners.may_hear(const { Topic::bits(&[Window::Gained, Window::Lost]) }) {
            let flow = self.announce_change(content, holder, counter, change);
            return self.achieved_after(change * sign, flow);
        }
        self.achieved(change * sign)
    }

    fn announce_change(&mut self, content: &Content, holder: Thing, counter: CounterId, change: i32) -> Flow {
        let Some(entity) = holder.entity().filter(|_| change != 0 && counter != CounterId::HEALTH) else {
            return Ok(());
        };
        let window = if change > 0 { Window::Gained } else { Window::Lost };
        self.open(content, window, entity, |event| {
            (event.counter, event.intensity) = (Some(counter), change.abs().into())
        })
    }
}
