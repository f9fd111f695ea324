//! The loop that runs a script's instructions.

use super::run::Ending;
use super::{Group, Machine, Pausable, Run, apart, commands};
use crate::engine::executor::rules::check_deaths;
use crate::engine::model::{BorrowedScript, Content, Instruction, Lowered};

impl Machine {
    /// Runs a script from where the run has got to, to its end.
    pub(crate) fn run_script(&mut self, content: &Content, script: &BorrowedScript<'_>, run: &mut Run) -> Pausable {
        let code = &*script.script.code;
        let is_plain = run.ending == Ending::Nothing && !self.is_watched() && !self.has_died(run);
        if !is_plain && !self.pick_up(content, script, run)? {
            return Ok(());
        }
        loop {
            let Some(lowered) = code.get(run.at as usize) else { return Ok(()) };
            run.agent.cause.statement = lowered.statement;
            let Some(next) = self.execute(content, script, run, lowered)? else { return Ok(()) };
            run.at = next;
            if self.is_watched() || self.ledger.summary().dying {
                run.ending = if lowered.checks_deaths { Ending::ShowAndCheckDeaths } else { Ending::Show };
                if !self.end_statement(content, run)? {
                    return Ok(());
                }
            }
        }
    }

    /// Sees to what comes before the next statement, unless the run paused inside one. It says whether it goes on.
    #[cold]
    fn pick_up(&mut self, content: &Content, script: &BorrowedScript<'_>, run: &mut Run) -> Pausable<bool> {
        if !self.is_resuming() {
            self.record_script(script);
        }
        if run.ending == Ending::Nothing && self.is_resuming() { Ok(true) } else { self.end_statement(content, run) }
    }

    /// Gives the next instruction's place, unless the script has ended. An instruction that pauses is run again.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn execute(
        &mut self,
        content: &Content,
        script: &BorrowedScript<'_>,
        run: &mut Run,
        lowered: &Lowered,
    ) -> Pausable<Option<u32>> {
        match lowered.instruction {
            Instruction::Damage(ref it) => commands::damage(self, content, run, it)?,
            Instruction::LoseHealth(ref it) => commands::lose_health(self, content, run, it)?,
            Instruction::Heal(ref it) => commands::heal(self, content, run, it)?,
            Instruction::Draw(ref it) => commands::draw(self, content, run, it)?,
            Instruction::Gain(counter, ref it) => commands::gain(self, content, run, it, counter)?,
            Instruction::Lend(counter, until, ref it) => commands::lend(self, content, run, it, counter, until)?,
            Instruction::Set(counter, ref it) => commands::set(self, content, run, it, counter)?,
            Instruction::Remove(counter, ref it) => commands::remove(self, content, run, it, counter)?,
            Instruction::RemoveStacks(ref it) => commands::remove_stacks(self, content, run, it)?,
            Instruction::ClearStacks(ref it) => commands::clear_stacks(self, content, run, it)?,
            Instruction::Drain(ref pools, ref it) => commands::drain(self, content, run, it, pools)?,
            Instruction::Move(position, zone, ref it) => {
                commands::move_cards(self, content, run, it, zone, position, it.call.things.is_some())?
            }
            Instruction::Select(ref it) => commands::select(self, content, run, it)?,
            Instruction::Replay(ref it) => commands::replay(self, content, run, it)?,
            Instruction::Handle(ref it, ref handler) => commands::call_handler(self, content, run, it, handler)?,
            Instruction::ForTheRun(ref statement) => self.for_the_run(content, run, apart(script), statement)?,

            Instruction::SetTarget(ref selector) => {
                let target = self.select(content, run, selector)?;
                self.step()?;
                run.scene.set_target(target);
                self.note_token(&content.pack, run, target, None);
            }
            Instruction::Let(slot, ref value) => self.name_value(content, run, slot, value)?,
            Instruction::Name(slot, ref members) => self.name_members(content, run, slot, members)?,
            Instruction::Until(slot) => self.begin_until(&content.pack, run, slot)?,
            Instruction::As(ref tags) => {
                self.step()?;
                run.agent.tags = self.list_tags(tags);
                self.note_token(&content.pack, run, Group::NOBODY, None);
            }
            Instruction::Modify(ref amount) => {
                self.step()?;
                // Its amount hangs on the event, so text shows only the stacks in it as a number.
                self.observe(|observer, m| {
                    if let Some((holder, status)) = run.scene.status {
                        observer.number(run.at, 0, m.state().stored(holder, status).into());
                    }
                });
                let amount = self.value(content, run, amount)?;
                self.modify_event(&content.pack, run, amount);
                self.note_token(&content.pack, run, Group::NOBODY, Some(amount));
            }
            Instruction::Cancel => {
                self.step()?;
                run.scene.event.iter_mut().for_each(|event| event.cancelled = true);
                self.note_token(&content.pack, run, Group::NOBODY, None);
            }

            Instruction::Require(ref condition) => {
                return self.require(content, run, condition, lowered.skip_to).map(Some);
            }
            Instruction::Spend(counter, ref amount) => {
                let next = self.spend(content, run, counter, amount, lowered.skip_to)?;
                // Its Lost triggers check for deaths themselves, which may have ended this run.
                return Ok((self.is_watched() || self.ledger.summary().dying || !self.has_died(run)).then_some(next));
            }
            Instruction::May(requirements) => {
                return self.may(content, run, &script.script.code, requirements, lowered.skip_to).map(Some);
            }
            Instruction::Else => return self.otherwise(&content.pack, run, lowered.skip_to).map(Some),
            Instruction::ChooseOne(ref options) => {
                return self.choose_one(content, run, &script.script.code, options, lowered.skip_to).map(Some);
            }
            Instruction::ChooseSome(ref choice) => self.choose_some(content, run, &script.script.code, choice)?,
            Instruction::While(ref condition) => {
                return self.pass_if(content, run, condition, lowered.skip_to).map(Some);
            }
            Instruction::Repeat(ref count) => return self.repeat(content, run, count, lowered).map(Some),
            Instruction::ForEach(ref members) | Instruction::By(ref members) => {
                return self.loop_over(content, run, members, lowered).map(Some);
            }
            Instruction::Delay { window, keeps_target, keeps_selection } => {
                self.delay(&content.pack, run, apart(script), window, keeps_target, keeps_selection)?
            }
            Instruction::Grant => self.grant(&content.pack, run, apart(script))?,
            Instruction::Jump => {
                self.step()?;
                self.note_token(&content.pack, run, Group::NOBODY, None);
            }

            Instruction::Open { saves } => self.open_scope(run, saves)?,
            Instruction::OpenIfPicked { slot, saves } => {
                if self.slot(&run.scene, slot).is_true() {
                    return self.open_scope(run, saves).map(|()| Some(run.at + 1));
                }
            }
            Instruction::Close { saves } => self.close_scope(run, saves),
            Instruction::Again(start) => {
                self.step()?;
                return Ok(Some(self.next_pass(run, start, &script.script.code[start as usize])));
            }
            Instruction::AgainWhile(start) => return Ok(Some(self.end_pass(run, start))),
            Instruction::Return => return Ok(None),
        }
        // For what governs nothing, this is just the next place.
        Ok(Some(lowered.skip_to))
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn has_died(&self, run: &Run) -> bool {
        matches!(run.mortal, Some(entity) if !self.state()[entity].is_alive())
    }

    /// What is seldom needed between two statements. It says whether the run goes on.
    #[inline(never)]
    fn end_statement(&mut self, content: &Content, run: &mut Run) -> Pausable<bool> {
        if self.is_recording() && !self.is_resuming() {
            self.record_end_of_statement();
        }
        self.show_token(&mut run.agent)?;
        if run.ending == Ending::ShowAndCheckDeaths {
            if self.is_resuming() || self.stacks.depth == 0 && self.ledger.summary().dying {
                check_deaths(self, content, &mut run.agent)?;
            }
            run.ending = Ending::Show;
        }
        self.show_changes(&mut run.agent)?;
        run.ending = Ending::Nothing;
        let goes_on = !self.has_died(run);
        self.observe(|observer, _| observer.between_statements(goes_on.then_some(run.at)));
        Ok(goes_on)
    }

    /// Deaths wait from a call with `true` until the matching one with `false`.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn hold_deaths(&mut self, held: bool) {
        self.stacks.depth = if held { self.stacks.depth + 1 } else { self.stacks.depth - 1 };
    }
}
