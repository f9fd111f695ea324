//! Takes the same from two pools, as block does from itself and from damage.

use super::{Adjust, Modify};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::model::{Content, Pack};
use crate::engine::state::GameState;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Drain {
    /// Counters of SELF. `None` is INTENSITY.
    pools: [Option<CounterId>; 2],
    drained: i64,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Measure,
    First,
    Second,
}

impl Op {
    /// Takes the smaller of two counters of SELF from both. `None` is INTENSITY, which is rounded first.
    /// The result is the amount taken.
    pub fn drain(one: Option<CounterId>, other: Option<CounterId>) -> Self {
        Drain::new([one, other]).into()
    }
}

impl Drain {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(pools: [Option<CounterId>; 2]) -> Self {
        Self { pools, drained: 0, stage: Stage::Measure }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take(&self, m: &mut Machine, content: &Content, run: &mut Run, pool: Option<CounterId>) -> Pausable<i32> {
        match pool {
            Some(counter) => {
                let take = Adjust::remove(run.scene.me.into(), counter, self.drained);
                m.operate(content, run, take.on_its_holder(&content.pack, m.state()))
            }
            None => {
                let left = level(m, &content.pack, run, None).saturating_sub(self.drained);
                Modify(Fraction::saturating(left)).advance(m, content, run)
            }
        }
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn level(m: &Machine, pack: &Pack, run: &Run, pool: Option<CounterId>) -> i64 {
    match pool {
        Some(counter) => m.state()[m.state().holder_of(pack, run.scene.me, counter)].stored(counter).into(),
        None if let Some(event) = &run.scene.event => pack.wide(event.intensity),
        None => 0,
    }
}

impl Operation for Drain {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let [first, second] = self.pools;
        if self.stage == Stage::Measure {
            // Taking from each pool is an operation, and so a step.
            m.steps(2)?;
            if m.state()[run.scene.me].is_alive() {
                self.drained = level(m, &content.pack, run, first).min(level(m, &content.pack, run, second)).max(0);
            }
            self.stage = Stage::First;
        }
        if self.stage == Stage::First {
            self.take(m, content, run, first)?;
            self.stage = Stage::Second;
        }
        self.take(m, content, run, second)?;
        Ok(Fraction::saturating(self.drained).narrowed())
    }
}
