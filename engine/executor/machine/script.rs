//! The loop that runs a script's instructions.

use super::run::Ending;
use super::{Flow, Group, Machine, Run};
use crate::engine::executor::command::handle;
use crate::engine::executor::rules::{
    Adjust, Damage, Drain, Draw, Gain, Gather, Heal, Move, check_deaths, first_living,
};
use crate::engine::model::{BorrowedScript, Content, Instruction, Lowered};

impl Machine {
    /// Runs a script from where the run has got to, to its end.
    pub(crate) fn run_script(&mut self, content: &Content, script: BorrowedScript<'_>, run: &mut Run) -> Flow {
        let code = &script.get(&content.pack).code;
        let in_statement = run.ending == Ending::Nothing && self.is_resuming();
        let mut needs_ending = !in_statement && (run.ending != Ending::Nothing || self.stepping || self.has_died(run));
        loop {
            if needs_ending && !self.end_statement(content, run)? {
                return Ok(());
            }
            let lowered = &code[run.at as usize];
            run.agent.cause.statement = lowered.statement;
            let Some(next) = self.execute(content, script, run, lowered)? else { return Ok(()) };
            run.at = next;
            // The Lost triggers of a SPEND check for deaths themselves, which may have ended this run.
            let spent = matches!(lowered.instruction, Instruction::Spend(..));
            needs_ending = self.stepping || self.ledger.summary().dying || spent;
            if needs_ending {
                run.ending = if lowered.checks_deaths { Ending::ShowAndCheckDeaths } else { Ending::Show };
            }
        }
    }

    /// Gives the next instruction's place, unless the script has ended. An instruction that pauses is run again.
    #[inline(always)]
    fn execute(
        &mut self,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        lowered: &Lowered,
    ) -> Flow<Option<u32>> {
        let pack = &*content.pack;
        let &Lowered { skip_to, .. } = lowered;
        // Each recipient gets the operation that the closure makes for it, if it makes one.
        macro_rules! each {
            ($call:expr, |$m:pat_param, $run:pat_param, $it:pat_param| $operation:expr) => {
                self.fire(
                    content,
                    run,
                    $call,
                    #[inline(always)]
                    move |m, run, it| {
                        let ($m, $run, $it) = (&*m, &*run, it);
                        let operation = $operation;
                        m.operate(content, run, operation)
                    },
                )?
            };
        }
        match lowered.instruction {
            Instruction::Damage(ref call, amount) => {
                each!(call, |m, run, it| it.who.entity().map(|who| Damage::dealt(who, m.amount_for(run, it, amount))))
            }
            Instruction::LoseHealth(ref call, amount) => {
                each!(call, |m, run, it| it.who.entity().map(|who| Damage::lost(who, m.amount_for(run, it, amount))))
            }
            Instruction::Heal(ref call, amount) => {
                each!(call, |m, run, it| it.who.entity().map(|who| Heal::new(who, m.amount_for(run, it, amount))))
            }
            Instruction::Draw(ref call, amount) => each!(call, |m, run, it| {
                it.who.entity().map(|who| Draw::new(who, pack.count(m.amount_for(run, it, amount))))
            }),
            Instruction::Gain(counter, ref call, amount) => {
                each!(call, |m, run, it| Some(Gain::new(it.who, counter, m.amount_for(run, it, amount))))
            }
            Instruction::Set(counter, ref call, amount) => {
                each!(call, |m, run, it| Some(Adjust::set(it.who, counter, pack.whole(m.amount_for(run, it, amount)))))
            }
            Instruction::Remove(counter, ref call, amount) => each!(call, |m, run, it| {
                Some(Adjust::remove(it.who, counter, pack.whole(m.amount_for(run, it, amount))))
            }),
            Instruction::RemoveStacks(ref call, amount) => each!(call, |m, run, it| {
                let amount = amount.map(|amount| pack.whole(m.amount_for(run, it, amount)));
                let amount = amount.unwrap_or_else(|| run.scene.stacks(m.state()));
                run.scene.status.map(|(holder, status)| Adjust::remove(holder, status, amount))
            }),
            Instruction::Drain(ref call, pools) => each!(call, |_, _, _| Some(Drain::new(pools))),
            Instruction::Move(position, zone, ref call) => each!(call, |m, run, it| {
                // With new owners named and none of them alive, nothing moves.
                let owner = call.things.as_ref().map_or(Some(None), |_| first_living(m, run.things).map(Some));
                it.who.card().zip(owner).map(|(card, owner)| Move::new(card, zone, position, owner))
            }),
            Instruction::Select(ref call, amount) => {
                each!(call, |m, run, it| Some(Gather::Things(pack.count(m.amount_for(run, it, amount)))))
            }
            Instruction::Handle(ref call, ref handler) => {
                self.fire(content, run, call, |m, run, it| handle(m, content, run, call, handler, it))?
            }

            Instruction::SetTarget(ref selector) => {
                self.step()?;
                let target = self.select(content, run, selector)?;
                run.scene.set_target(target);
                self.fired(run, target, None);
            }
            Instruction::Let(slot, ref value) => self.name_value(content, run, slot, value)?,
            Instruction::As(ref tags) => {
                self.step()?;
                run.agent.tags = self.list_tags(tags);
                self.fired(run, Group::NOBODY, None);
            }
            Instruction::Modify(ref amount) => {
                self.step()?;
                let amount = self.value(content, run, amount)?;
                run.scene.event.iter_mut().for_each(|event| event.modify(amount));
                self.fired(run, Group::NOBODY, Some(amount));
            }
            Instruction::Cancel => {
                self.step()?;
                run.scene.event.iter_mut().for_each(|event| event.cancelled = true);
                self.fired(run, Group::NOBODY, None);
            }

            Instruction::Require(ref condition) => return self.require(content, run, condition, skip_to).map(Some),
            Instruction::Spend(counter, ref amount) => {
                return self.spend(content, run, counter, amount, skip_to).map(Some);
            }
            Instruction::May => return self.may(run, skip_to).map(Some),
            Instruction::Else => return self.otherwise(run, skip_to).map(Some),
            Instruction::ChooseOne(ref options) => {
                return self.choose_one(content, run, code_of(content, script), options, skip_to).map(Some);
            }
            Instruction::Repeat(ref count) => return self.repeat(content, run, count, lowered).map(Some),
            Instruction::ForEach(ref members) | Instruction::By(ref members) => {
                return self.loop_over(content, run, members, lowered).map(Some);
            }
            Instruction::Delay { window, keeps_target, keeps_selection } => {
                self.delay(pack, run, script, window, keeps_target, keeps_selection)?
            }
            Instruction::Grant => self.grant(pack, run, script)?,
            Instruction::Jump => {
                self.step()?;
                self.fired(run, Group::NOBODY, None);
            }

            Instruction::Open { saves } => self.open_scope(run, saves)?,
            Instruction::Close { saves } => self.close_scope(run, saves),
            Instruction::Again(start) => {
                self.step()?;
                return Ok(Some(self.next_pass(run, start, &code_of(content, script)[start as usize])));
            }
            Instruction::Return => return Ok(None),
        }
        Ok(Some(skip_to))
    }

    #[inline(always)]
    fn has_died(&self, run: &Run) -> bool {
        run.mortal.is_some_and(|entity| !self.state()[entity].is_alive())
    }

    /// What is seldom needed between two statements. It says whether the run goes on.
    #[inline(never)]
    fn end_statement(&mut self, content: &Content, run: &mut Run) -> Flow<bool> {
        self.show_token(&mut run.agent)?;
        if run.ending == Ending::ShowAndCheckDeaths {
            if self.is_resuming() || self.stacks.depth == 0 && self.ledger.summary().dying {
                check_deaths(self, content, &mut run.agent)?;
            }
            run.ending = Ending::Show;
        }
        self.show_changes(&mut run.agent)?;
        run.ending = Ending::Nothing;
        self.observe(|observer, _| observer.between_statements());
        Ok(!self.has_died(run))
    }

    /// Deaths wait from a call with `true` until the matching one with `false`.
    #[inline(always)]
    pub(crate) fn hold_deaths(&mut self, held: bool) {
        self.stacks.depth = if held { self.stacks.depth + 1 } else { self.stacks.depth - 1 };
    }
}

#[inline(always)]
fn code_of<'a>(content: &'a Content, script: BorrowedScript<'a>) -> &'a [Lowered] {
    &script.get(&content.pack).code
}
