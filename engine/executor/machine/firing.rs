//! Fires a command: finds its recipients, works out their amounts, and then acts on each.

use super::{Flow, Group, Machine, Run};
use crate::engine::base::Fraction;
use crate::engine::executor::command::{Op, Operation};
use crate::engine::language::{Base, Sets};
use crate::engine::model::{Amount, Call, Content, Recipients};
use crate::engine::state::Thing;

/// How far a statement has got through the run's recipients.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Firing {
    next: u32,
    total: i32,
    /// The mark from which what is gathered is this statement's.
    gathered: u32,
}

/// One of a statement's recipients.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipient {
    pub who: Thing,
    /// Its place among them.
    pub index: u32,
    /// The mark from which what is gathered is this statement's.
    pub gathered: u32,
}

impl Machine {
    /// `act` gives the result for one recipient.
    #[inline(always)]
    pub(super) fn fire(
        &mut self,
        content: &Content,
        run: &mut Run,
        call: &Call,
        act: impl Fn(&mut Self, &mut Run, Recipient) -> Flow<i32>,
    ) -> Flow {
        let mut firing = if self.is_resuming() { self.unpark() } else { self.prepare(content, run, call)? };
        while let Some(who) = self.member(run.recipients, firing.next) {
            let recipient = Recipient { who, index: firing.next, gathered: firing.gathered };
            let is_due = self.is_resuming() || {
                self.step()?;
                self.reaches(call, who) && {
                    self.ledger.touch(&content.pack, who);
                    true
                }
            };
            if is_due {
                let result = act(self, run, recipient).inspect_err(|_| self.park(firing))?;
                firing.total = firing.total.saturating_add(result);
            }
            firing.next += 1;
        }
        // Each recipient is a step, and so is a statement that has none.
        if firing.next == 0 {
            self.step()?;
        }
        self.hold_deaths(false);
        run.agent.unreported &= self.stepping;
        if call.has_result {
            run.scene.result = firing.total;
        }
        match call.sets {
            None => self.stacks.gathered.truncate(firing.gathered as usize),
            Some(sets) => self.set_gathered(run, sets, firing.gathered),
        }
        Ok(())
    }

    #[inline(always)]
    fn prepare(&mut self, content: &Content, run: &mut Run, call: &Call) -> Flow<Firing> {
        if call.things.is_some() {
            self.select_things(content, run, call)?;
        }
        run.recipients = match &call.recipients {
            Recipients::None => Group::One(run.scene.me.into()),
            Recipients::Each(selector) => self.select(content, run, selector)?,
            Recipients::Chooser(selector) => {
                let all = self.select(content, run, selector)?;
                Group::of(self.members(&all).iter().copied().find(|&member| self.state().is_present(member)))
            }
        };
        if !call.amounts.is_empty() {
            self.work_out_amounts(content, run, call)?;
        }
        self.observe(|observer, m| observer.fire(&content.pack, run.at, call, m.fired_amounts(run, call)));
        run.agent.unreported = true;
        self.hold_deaths(true);
        Ok(Firing { next: 0, total: 0, gathered: self.gathered_so_far() })
    }

    #[inline(never)]
    fn select_things(&mut self, content: &Content, run: &mut Run, call: &Call) -> Flow {
        // A question makes the statement start again, so all are asked before anything is drawn.
        for selector in call.things.iter().chain(call.recipients.selector()) {
            self.choose(content, run, selector)?;
        }
        run.things = call.things.as_ref().map_or(Ok(Group::NOBODY), |things| self.select(content, run, things))?;
        Ok(())
    }

    /// The dead are passed over, but a command with no recipients runs even if SELF is dead.
    #[inline(always)]
    fn reaches(&self, call: &Call, recipient: Thing) -> bool {
        self.state().is_present(recipient) || matches!(call.recipients, Recipients::None)
    }

    #[inline(never)]
    fn work_out_amounts(&mut self, content: &Content, run: &mut Run, call: &Call) -> Flow {
        self.stacks.numbers.truncate(run.marks.amounts as usize);
        self.work(run.recipients.len() as usize * call.amounts.len())?;
        let (target, mut index) = (run.scene.target, 0);
        let are_the_target = call.recipients.selector().is_some_and(|selector| matches!(selector.base, Base::TARGET));
        while let Some(recipient) = self.member(run.recipients, index) {
            if are_the_target {
                run.scene.target = Group::One(recipient);
            }
            for amount in &call.amounts {
                let amount = match self.reaches(call, recipient) {
                    true => {
                        self.evaluate(content, &run.agent.cause, |eval| eval.value_for(&run.scene, amount, recipient))?
                    }
                    false => Fraction::ZERO,
                };
                self.stacks.numbers.push(amount);
            }
            index += 1;
        }
        run.scene.target = target;
        Ok(())
    }

    /// A basic operation's amount for one recipient.
    #[inline(always)]
    pub(super) fn amount_for(&self, run: &Run, recipient: Recipient, amount: Amount) -> Fraction {
        match amount {
            Amount::Constant(amount) => amount,
            Amount::Varying => self.stacks.numbers[(run.marks.amounts + recipient.index) as usize],
        }
    }

    /// What [`Call::amounts`] came to for the recipient at that place.
    #[inline]
    pub(crate) fn varying_amounts(&self, run: &Run, call: &Call, index: u32) -> &[Fraction] {
        let each = call.amounts.len();
        let first = run.marks.amounts as usize + index as usize * each;
        self.stacks.numbers.get(first..first + each).unwrap_or_default()
    }

    /// Each recipient that the statement reaches, with its varying amounts.
    fn fired_amounts<'a>(&'a self, run: &'a Run, call: &'a Call) -> impl Iterator<Item = (Thing, &'a [Fraction])> {
        let reached = (0..).zip(self.members(&run.recipients)).filter(|(_, who)| self.reaches(call, **who));
        reached.map(|(index, who)| (*who, self.varying_amounts(run, call, index)))
    }

    #[inline(never)]
    fn set_gathered(&mut self, run: &mut Run, sets: Sets, from: u32) {
        // A selector holds entities or cards, whatever a game's own command has gathered.
        let is_stray = |thing: &Thing| thing.entity().is_some() != (sets == Sets::Summoned);
        if self.gathered(from).iter().any(is_stray) {
            self.stacks.gathered.extract_if(from as usize.., |thing| is_stray(thing)).for_each(drop);
        }
        let group = self.group_gathered(from);
        match sets {
            Sets::Selection | Sets::NewCards => run.scene.selection = group,
            Sets::Drawn => run.scene.drawn = group,
            Sets::Summoned => run.scene.summoned = group,
        }
    }

    /// Runs an operation, if there is one and it is possible, and gives its result. While the machine is resuming,
    /// it goes on with the one that was parked instead.
    #[inline(always)]
    pub(crate) fn operate(&mut self, content: &Content, run: &mut Run, operation: Option<impl Operation>) -> Flow<i32> {
        if self.is_resuming() {
            return self.resume_operation(content, run);
        }
        let Some(mut operation) = operation.filter(|it| it.is_possible(&content.pack, self.state())) else {
            return Ok(0);
        };
        let flow = operation.advance(self, content, run);
        if flow.is_err() {
            self.park::<Op>(operation.into());
        }
        flow
    }

    #[cold]
    fn resume_operation(&mut self, content: &Content, run: &mut Run) -> Flow<i32> {
        let mut operation: Op = self.unpark();
        let flow = operation.advance(self, content, run);
        flow.inspect_err(|_| self.park(operation))
    }
}
