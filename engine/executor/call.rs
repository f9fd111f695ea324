//! Fires a registered command: its recipients, their amounts, and its handler for each.

use super::group::Group;
use super::run::Token;
use super::{Cx, Flow, Frame, Machine, Next, Op};
use crate::engine::base::Fraction;
use crate::engine::language::{Base, Basic, Meaning, Sets};
use crate::engine::model::{Act, Call, Content, Recipients};
use crate::engine::state::Thing;

/// A statement that is firing. Its recipients are the run's [`Token`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Firing {
    pub recipient: u32,
    pub progress: Progress,
    /// Whether the operation that is running is this recipient's last.
    is_last: bool,
    total: i32,
    /// Where its part of [`Machine::gathered`] starts.
    pub gathered: u32,
}

/// How far a handler has got with one recipient.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    pub stage: u32,
    pub last: i32,
    pub memory: [i32; 4],
}

impl Firing {
    /// Takes the result of an operation.
    #[inline]
    fn advance(&mut self, result: i32) {
        if self.is_last {
            self.total = self.total.saturating_add(result);
            (self.recipient, self.progress) = (self.recipient + 1, Progress::default());
        } else {
            (self.progress.stage, self.progress.last) = (self.progress.stage + 1, result);
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn call(&mut self, content: &Content, call: &Call) -> Flow {
        let things = match &call.things {
            Some(selector) => self.select(content, selector)?,
            None => Group::NOBODY,
        };
        let recipients = match &call.recipients {
            Recipients::None => Group::One(self.run.env.me.into()),
            Recipients::Each(selector) => self.select(content, selector)?,
            Recipients::Chooser(selector) => {
                let all = self.select(content, selector)?;
                Group::of(self.members(&all).iter().copied().find(|&member| self.state.is_present(member)))
            }
        };
        self.run.token = Token { recipients, things, unreported: true };
        if !call.amounts.is_empty() {
            self.work_out_amounts(content, call, recipients)?;
        }
        self.busy += 1;
        let gathered = self.gathered.len() as u32;
        self.fire(
            content,
            call,
            Firing { recipient: 0, progress: Progress::default(), is_last: false, total: 0, gathered },
        )
    }

    #[inline]
    fn is_reached(&self, call: &Call, recipient: Thing) -> bool {
        self.state.is_present(recipient) || matches!(call.recipients, Recipients::None)
    }

    fn work_out_amounts(&mut self, content: &Content, call: &Call, recipients: Group) -> Flow {
        self.numbers.truncate(self.run.floors.amounts as usize);
        self.work(recipients.len() as usize * call.amounts.len())?;
        let are_the_target = call.recipients.selector().is_some_and(|selector| matches!(selector.base, Base::Target));
        for index in 0..recipients.len() {
            let recipient = self.member(recipients, index).filter(|&recipient| self.is_reached(call, recipient));
            for amount in &call.amounts {
                let amount = match (recipient, self.plain(amount)) {
                    (None, _) => Fraction::ZERO,
                    (_, Some(plain)) => plain,
                    (Some(recipient), None) => self.evaluate(content, |eval| {
                        eval.scene.it = recipient;
                        if are_the_target {
                            eval.scene.target = Group::One(recipient);
                        }
                        eval.value(amount)
                    })?,
                };
                self.numbers.push(amount);
            }
        }
        Ok(())
    }

    pub(super) fn resume_firing(&mut self, content: &Content, mut firing: Firing) -> Flow {
        firing.advance(self.result);
        self.with_script(|machine, script| match &script.get(&content.pack).nodes[machine.run.at as usize - 1].act {
            Act::Call(call) => machine.fire(content, call, firing),
            _ => Ok(()),
        })
    }

    #[inline(always)]
    fn fire(&mut self, content: &Content, call: &Call, mut firing: Firing) -> Flow {
        let meaning = &content.pack.registry.commands[call.command].meaning;
        let recipients = self.run.token.recipients;
        // Each operation is a step, and so is a statement that has none.
        while let Some(who) = self.member(recipients, firing.recipient) {
            self.step()?;
            if firing.progress.stage == 0 && !self.is_reached(call, who) {
                firing.recipient += 1;
                continue;
            }
            self.touch(&content.pack, who);
            let cx = &mut Cx { content, machine: self, call, firing: &mut firing, who };
            let next = match meaning {
                Meaning::Handler(handler) => super::command::run(handler, cx),
                Meaning::Basic(Basic::Damage) => Next::Last(Op::damage(cx.who(), cx.amount(0))),
                Meaning::Basic(Basic::Gain) => Next::Last(Op::gain(cx.who(), cx.counter(1), cx.amount(0))),
                Meaning::Basic(Basic::Set) => Next::Last(Op::set(cx.who(), cx.counter(1), cx.whole(0))),
                Meaning::Keyword(_) => Next::Done(0),
            };
            firing.is_last = !matches!(next, Next::Call(_));
            match next {
                Next::Done(result) => self.result = result,
                Next::Last(op) | Next::Call(op) => {
                    let flow = self.perform(content, call, op);
                    self.park(flow, || Frame::Firing(firing))?;
                }
            }
            firing.advance(self.result);
        }
        if recipients.is_empty() {
            self.step()?;
        }
        self.busy -= 1;
        self.run.token.unreported &= self.stepping;
        if call.has_result {
            self.run.result = firing.total;
        }
        match call.sets {
            None => self.gathered.truncate(firing.gathered as usize),
            Some(sets) => self.set_gathered(sets, firing.gathered as usize),
        }
        Ok(())
    }

    fn set_gathered(&mut self, sets: Sets, from: usize) {
        // A selector holds entities or cards, whatever a game's own command has gathered.
        let strays = self.gathered.extract_if(from.., |thing| thing.entity().is_some() != (sets == Sets::Summoned));
        strays.for_each(drop);
        let group = self.group_gathered(from);
        match sets {
            Sets::Selection | Sets::NewCards => self.run.env.selection = group,
            Sets::Drawn => self.run.drawn = group,
            Sets::Summoned => self.run.summoned = group,
        }
    }
}
