//! Healing.

use super::max_health::read_max_health;
use crate::engine::base::Fraction;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::executor::record::{self, Impact};
use crate::engine::language::Window;
use crate::engine::model::{Content, Pack};
use crate::engine::state::{EntityId, GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heal {
    receiver: EntityId,
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    IncomingHeal(Fraction),
    /// With the health gained.
    Healed(i32),
}

impl Op {
    /// Healing. The result is the health gained.
    pub fn heal(who: impl Into<Thing>, amount: impl Into<Fraction>) -> Self {
        Self::of(who.into().entity().map(|receiver| Heal::new(receiver, amount.into())))
    }
}

impl Heal {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(receiver: EntityId, amount: Fraction) -> Self {
        Self { receiver, stage: Stage::IncomingHeal(amount.at_least_zero()) }
    }
}

impl Operation for Heal {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, pack: &Pack, state: &GameState) -> bool {
        state.has_health(pack, self.receiver)
    }

    fn meant(&self) -> Option<Impact> {
        let Stage::IncomingHeal(amount) = self.stage else { return None };
        Some(Impact::meant(record::Operation::Heal, self.receiver, amount))
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let pack = &*content.pack;
        loop {
            match self.stage {
                Stage::IncomingHeal(amount) => {
                    let amount =
                        m.open_for(content, &mut run.agent, (Window::IncomingHeal, None), &mut self.receiver, amount)?;
                    let (amount, cause) = (amount.map_or(0, |amount| pack.whole(amount)), &run.agent.cause);
                    let most = read_max_health(m, content, cause, self.receiver)?;
                    let gained = m.ledger.give_health(pack, cause, self.receiver, amount, most);
                    m.note_impact(self.receiver, amount.into(), gained);
                    self.stage = Stage::Healed(gained);
                }
                Stage::Healed(0) => return Ok(0),
                Stage::Healed(gained) => {
                    m.open_after(content, &mut run.agent, Window::Healed, self.receiver, |it| {
                        it.intensity = gained.into()
                    })?;
                    return Ok(gained);
                }
            }
        }
    }
}
