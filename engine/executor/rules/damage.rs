//! Damage, and health loss that is not damage.

use crate::engine::base::Fraction;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Flow, Machine, Run};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{EntityId, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Damage {
    receiver: EntityId,
    /// As the windows so far have left it, and in the end the health that was lost.
    amount: Fraction,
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
    #[inline(always)]
    pub fn dealt(receiver: EntityId, amount: Fraction) -> Self {
        Self { receiver, amount: amount.at_least_zero(), is_dealt: true, stage: Stage::OutgoingDamage }
    }

    #[inline(always)]
    pub fn lost(receiver: EntityId, amount: Fraction) -> Self {
        Self { is_dealt: false, stage: Stage::IncomingHealthLoss, ..Self::dealt(receiver, amount) }
    }

    #[inline(always)]
    fn open(&self, m: &mut Machine, content: &Content, run: &mut Run, window: Window) -> Flow<Option<Fraction>> {
        m.open(content, &mut run.agent, window, self.receiver, self.amount, |_| {})
    }
}

impl Operation for Damage {
    #[inline(always)]
    fn is_possible(&self, _: &Pack, state: &GameState) -> bool {
        state.is_present(self.receiver.into())
    }

    #[inline(always)]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Flow<i32> {
        let pack = &*content.pack;
        if self.stage == Stage::OutgoingDamage {
            let Some(amount) = self.open(m, content, run, Window::OutgoingDamage)? else { return Ok(0) };
            (self.amount, self.stage) = (amount, Stage::IncomingDamage);
        }
        if self.stage == Stage::IncomingDamage {
            let Some(amount) = self.open(m, content, run, Window::IncomingDamage)? else { return Ok(0) };
            (self.amount, self.stage) = (pack.whole(amount).into(), Stage::IncomingHealthLoss);
        }
        if self.stage == Stage::IncomingHealthLoss {
            let loss =
                if self.amount.is_true() { self.open(m, content, run, Window::IncomingHealthLoss)? } else { None };
            let lost =
                loss.map_or(0, |loss| -m.ledger.add_health(pack, &run.agent.cause, self.receiver, -pack.whole(loss)));
            (self.amount, self.stage) = (lost.into(), if self.is_dealt { Stage::Hit } else { Stage::HealthLost });
        }
        if self.stage == Stage::Hit {
            self.open(m, content, run, Window::Hit)?;
            self.stage = Stage::DamageDealt;
        }
        if !self.amount.is_true() {
            return Ok(0);
        }
        if self.stage == Stage::DamageDealt {
            self.open(m, content, run, Window::DamageDealt)?;
            self.stage = Stage::DamageTaken;
        }
        if self.stage == Stage::DamageTaken {
            self.open(m, content, run, Window::DamageTaken)?;
            self.stage = Stage::HealthLost;
        }
        self.open(m, content, run, Window::HealthLost)?;
        Ok(self.amount.floor())
    }
}
