//! Damage, health loss and healing.

use super::{Flow, Frame, Machine, Stages};
use crate::engine::base::Fraction;
use crate::engine::language::{Topic, Window};
use crate::engine::model::Content;
use crate::engine::state::EntityId;

#[derive(Clone, Copy, Debug)]
pub(super) struct Damage {
    receiver: EntityId,
    amount: Fraction,
    /// Whether it is damage, and not mere health loss.
    is_dealt: bool,
    lost: i32,
    stages: Stages,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Heal {
    receiver: EntityId,
    amount: Fraction,
    stages: Stages,
}

/// The first stage that damage shares with health loss.
const HEALTH_LOSS: u8 = 3;

pub(super) const DAMAGE_WINDOWS: u64 = {
    use Window::{DamageDealt, DamageTaken, HealthLost, Hit, IncomingDamage, IncomingHealthLoss, OutgoingDamage};
    Topic::bits(&[OutgoingDamage, IncomingDamage, IncomingHealthLoss, Hit, DamageDealt, DamageTaken, HealthLost])
};

impl Damage {
    pub fn health_loss(receiver: EntityId, amount: Fraction) -> Self {
        Self { receiver, amount: amount.at_least_zero(), is_dealt: false, lost: 0, stages: Stages(HEALTH_LOSS) }
    }
}

impl Heal {
    pub fn new(receiver: EntityId, amount: Fraction) -> Self {
        Self { receiver, amount: amount.at_least_zero(), stages: Stages::default() }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn deal_damage(&mut self, content: &Content, receiver: EntityId, amount: Fraction) -> Flow {
        if self.listeners.may_hear(DAMAGE_WINDOWS) {
            return self.damage(
                content,
                Damage { is_dealt: true, stages: Stages::default(), ..Damage::health_loss(receiver, amount) },
            );
        }
        let lost = self.take_health(content, receiver, amount);
        self.achieved(lost)
    }

    #[inline(always)]
    fn take_health(&mut self, content: &Content, receiver: EntityId, amount: Fraction) -> i32 {
        let health = self.state[receiver].health;
        let lost = content.pack.whole(amount).max(0).min(health);
        self.write_health(&content.pack, receiver, health - lost);
        lost
    }

    pub(super) fn damage(&mut self, content: &Content, mut damage: Damage) -> Flow {
        let flow = self.damage_stages(content, &mut damage);
        self.park(flow, || Frame::Damage(damage))
    }

    #[inline(always)]
    fn damage_stages(&mut self, content: &Content, damage: &mut Damage) -> Flow {
        let (dealer, receiver) = (self.run.env.me, damage.receiver);
        if damage.stages.reach(0) {
            self.open_before(content, Window::OutgoingDamage, dealer, damage.amount, |event| {
                event.target = Some(receiver)
            })?;
        }
        if damage.stages.reach(1) {
            let Some(amount) = self.verdict else { return self.achieved(0) };
            self.open_before(content, Window::IncomingDamage, receiver, amount, |_| {})?;
        }
        if damage.stages.reach(2) {
            let Some(amount) = self.verdict else { return self.achieved(0) };
            damage.amount = content.pack.whole(amount).into();
        }
        if damage.stages.reach(HEALTH_LOSS) {
            self.verdict = None;
            if damage.amount.is_true() {
                self.open_before(content, Window::IncomingHealthLoss, receiver, damage.amount, |_| {})?;
            }
        }
        if damage.stages.reach(4) {
            damage.lost = self.verdict.map_or(0, |amount| self.take_health(content, receiver, amount));
        }
        let (is_dealt, lost) = (damage.is_dealt, damage.lost);
        let after = [
            (Window::Hit, receiver, is_dealt),
            (Window::DamageDealt, dealer, is_dealt && lost > 0),
            (Window::DamageTaken, receiver, is_dealt && lost > 0),
            (Window::HealthLost, receiver, lost > 0),
        ];
        for (stage, (window, about, opens)) in (5..).zip(after) {
            if damage.stages.reach(stage) && opens {
                self.open(content, window, about, |event| {
                    (event.target, event.intensity) = (Some(receiver), lost.into())
                })?;
            }
        }
        self.achieved(lost)
    }

    pub(super) fn heal(&mut self, content: &Content, mut heal: Heal) -> Flow {
        let receiver = heal.receiver;
        if heal.stages.reach(0) {
            let flow = self.open_before(content, Window::IncomingHeal, receiver, heal.amount, |_| {});
            self.park(flow, || Frame::Heal(heal))?;
        }
        let (health, most) = (self.state[receiver].health, self.state[receiver].max_health);
        let gained = self.verdict.map_or(0, |amount| content.pack.whole(amount).min(most - health));
        self.write_health(&content.pack, receiver, health + gained);
        let flow = if gained > 0 {
            self.open(content, Window::Healed, receiver, |event| event.intensity = gained.into())
        } else {
            Ok(())
        };
        self.achieved_after(gained, flow)
    }
}
