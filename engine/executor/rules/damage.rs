//! Damage, and health loss that is not damage.

use crate::engine::base::Fraction;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Event, Machine, Pausable, Run};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{EntityId, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage {
    receiver: EntityId,
    /// As the before-windows so far have left it.
    amount: Fraction,
    lost: i32,
    /// Whether it is damage, and not mere health loss.
    is_dealt: bool,
    stage: Stage,
}

/// Each is named after the window that it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    OutgoingDamage,
    IncomingDamage,
    IncomingHealthLoss,
    Hit,
    DamageDealt,
    DamageTaken,
    HealthLost,
}

impl Op {
    /// Damage that SELF deals. The result is the health lost.
    pub fn damage(who: impl Into<Thing>, amount: impl Into<Fraction>) -> Self {
        Self::of(who.into().entity().map(|receiver| Damage::dealt(receiver, amount.into())))
    }

    /// Health loss that is not damage. The result is the health lost.
    pub fn lose_health(who: impl Into<Thing>, amount: impl Into<Fraction>) -> Self {
        Self::of(who.into().entity().map(|receiver| Damage::lost(receiver, amount.into())))
    }
}

impl Damage {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn dealt(receiver: EntityId, amount: Fraction) -> Self {
        Self { receiver, amount: amount.at_least_zero(), lost: 0, is_dealt: true, stage: Stage::OutgoingDamage }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn lost(receiver: EntityId, amount: Fraction) -> Self {
        Self { is_dealt: false, stage: Stage::IncomingHealthLoss, ..Self::dealt(receiver, amount) }
    }
}

impl Operation for Damage {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.has_health(pack, self.receiver)
    }

    fn meant(&self) -> Option<Impact> {
        let operation = if self.is_dealt { record::Operation::Damage } else { record::Operation::HealthLoss };
        Some(Impact::meant(operation, self.receiver, self.amount))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let (pack, agent, receiver) = (&*content.pack, &mut run.agent, self.receiver);
        if self.stage == Stage::OutgoingDamage {
            let Some(amount) = m.open_before(content, agent, Window::OutgoingDamage, receiver, self.amount)? else {
                return Ok(0);
            };
            (self.amount, self.stage) = (amount, Stage::IncomingDamage);
        }
        if self.stage == Stage::IncomingDamage {
            let Some(amount) =
                m.open_for(content, agent, (Window::IncomingDamage, None), &mut self.receiver, self.amount)?
            else {
                return Ok(0);
            };
            (self.amount, self.stage) = (pack.rounded(amount), Stage::IncomingHealthLoss);
        }
        let receiver = self.receiver;
        if self.stage == Stage::IncomingHealthLoss {
            let mut loss = 0;
            if self.amount.is_true()
                && let Some(amount) =
                    m.open_before(content, agent, Window::IncomingHealthLoss, receiver, self.amount)?
            {
                let health = m.state()[receiver].health;
                loss = pack.wide(amount);
                self.lost = m.ledger.take_health(pack, &agent.cause, receiver, loss);
                if self.lost == health && health > 0 {
                    m.note_blow(agent, receiver);
                }
            }
            m.note_impact(receiver, loss, self.lost);
            self.stage = if self.is_dealt { Stage::Hit } else { Stage::HealthLost };
        }
        let lost = self.lost;
        let detail = move |event: &mut Event| event.intensity = lost.into();
        if self.stage == Stage::Hit {
            m.open_after(content, agent, Window::Hit, receiver, detail)?;
            self.stage = Stage::DamageDealt;
        }
        if lost == 0 {
            return Ok(0);
        }
        if self.stage == Stage::DamageDealt {
            m.open_after(content, agent, Window::DamageDealt, receiver, detail)?;
            self.stage = Stage::DamageTaken;
        }
        if self.stage == Stage::DamageTaken {
            m.open_after(content, agent, Window::DamageTaken, receiver, detail)?;
            self.stage = Stage::HealthLost;
        }
        m.open_after(content, agent, Window::HealthLost, receiver, detail)?;
        Ok(lost)
    }
}
