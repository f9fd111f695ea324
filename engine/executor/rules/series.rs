//! Several operations as one.

use crate::engine::executor::command::{Op, Operation};
use crate::engine::executor::machine::{Machine, Pausable, Run};
use crate::engine::model::{Content, Pack};
use crate::engine::state::GameState;

#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Those that are not yet done, with the next one last. None is a series itself.
    pub rest: Vec<Op>,
}

impl Op {
    /// Does those in order, each with its windows. The result, and any [picks](crate::command::Cx::picks), are the
    /// last one's.
    pub fn all(operations: impl IntoIterator<Item = Self>) -> Self {
        let mut rest: Vec<_> = operations.into_iter().flat_map(Self::into_parts).collect();
        rest.reverse();
        Series { rest }.into()
    }
}

impl Operation for Series {
    fn is_possible(&self, _: &Pack, _: &GameState) -> bool {
        true
    }

    fn advance(&mut self, m: &mut Machine, content: &Content, run: &mut Run) -> Pausable<i32> {
        let mut result = 0;
        while let Some(next) = self.rest.last() {
            // A question that cannot be put must not seem to have an earlier one's answer.
            if !m.is_resuming() && !next.is_possible(&content.pack, m.state()) {
                m.forget_picks();
            }
            result = m.operate(content, run, next.clone())?;
            self.rest.pop();
            m.step()?;
        }
        Ok(result)
    }
}
