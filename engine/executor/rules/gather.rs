//! Selecting without asking.

use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Group, Machine, Pausable, Run};
use crate::engine::model::{Content, Pack};
use crate::engine::state::{GameState, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Gather {
    One(Thing),
    /// At most that many of the statement's selector argument.
    Argument(u32),
    /// That many of the selection.
    AtRandom(u32),
}

impl Op {
    /// Gathers a card or an entity. The result is 1.
    pub fn gather(thing: impl Into<Thing>) -> Self {
        Gather::One(thing.into()).into()
    }

    /// Gathers the first members of the statement's selector argument. The result is how many.
    pub fn gather_things(most: u32) -> Self {
        Gather::Argument(most).into()
    }

    /// Gathers selected cards at random. The result is how many.
    pub fn pick_at_random(count: u32) -> Self {
        Gather::AtRandom(count).into()
    }
}

impl Operation for Gather {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, m: &mut Machine, _: &Content, run: &mut Run) -> Pausable<i32> {
        m.ledger.secrets.is_showing = false;
        let count = match *self {
            Self::One(thing) => m.gather_present(Group::one(thing), 1),
            // The card of an event may have removed itself, and can still be replayed.
            Self::Argument(1..)
                if let Some(card) = run.argument.only().filter(|&it| Some(it) == run.scene.card.only()) =>
            {
                m.gather(card);
                m.state().is_present(card).into()
            }
            Self::Argument(most) => m.gather_present(run.argument, most),
            Self::AtRandom(count) => at_random(m, run, count)?,
        };
        m.check_limits().map(|()| count as i32)
    }
}

fn at_random(m: &mut Machine, run: &Run, count: u32) -> Pausable<u32> {
    let from = m.gathered_so_far() as usize;
    let among = m.gather_present(run.scene.selection, u32::MAX) as usize;
    let count = among.min(count as usize);
    m.work(count * (1 + among / 64))?;
    m.with_gathered(|m, gathered| {
        m.ledger.roll_value(&run.agent.cause, |generator| generator.pick(&mut gathered[from..], count));
        gathered.truncate(from + count);
    });
    Ok(count as u32)
}
