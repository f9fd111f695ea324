//! Runs a statement that FORTHERUN governs.

use super::{Machine, Pausable, Run, commands};
use crate::engine::model::{BorrowedScript, Content, Lasting};
use crate::engine::state::Keeper;

/// How long the journal was when the statement began.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ForTheRun(usize);

impl Machine {
    /// What it did is made to last only once it has ended, so that stepping makes no difference to the journal.
    #[inline(never)]
    pub(super) fn for_the_run(
        &mut self,
        content: &Content,
        run: &mut Run,
        script: &BorrowedScript<'_>,
        statement: &Lasting,
    ) -> Pausable {
        self.perform(
            |m| Ok(ForTheRun(m.ledger.written())),
            |m, &mut ForTheRun(from)| {
                match *statement {
                    Lasting::Handle(ref it, ref handler) => commands::call_handler(m, content, run, it, handler)?,
                    Lasting::Move(position, zone, ref it) => {
                        commands::move_cards(m, content, run, it, zone, position, it.call.things.is_some())?
                    }
                    Lasting::Grant => m.grant(&content.pack, run, script)?,
                }
                let by = if matches!(statement, Lasting::Move(..)) { Keeper::Move } else { Keeper::Statement };
                m.ledger.keep_changes(&content.pack, &run.agent.cause, from, by);
                m.work(0)
            },
        )
    }
}
