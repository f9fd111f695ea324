//! Fires a command: finds its recipients, works out their amounts, and then acts on each.

use super::{Group, Machine, Pausable, Run};
use crate::engine::base::Fraction;
use crate::engine::language::{Selector, Sets};
use crate::engine::model::{Amounts, AtHand, Call, Content, Invocation, Recipients};
use crate::engine::state::Thing;

/// How far a statement has got through the run's recipients.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Firing {
    next: u32,
    total: i64,
}

impl Machine {
    /// `act` is given each recipient with its place among them, and gives its result. After a pause, `go_on` finishes
    /// with the recipient that was at hand.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn fire(
        &mut self,
        content: &Content,
        run: &mut Run,
        invocation: &Invocation,
        go_on: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
        act: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
    ) -> Pausable {
        if self.is_resuming() {
            let firing = self.resume_firing(run, go_on)?;
            return self.fire_at_rest(content, run, invocation, firing, act);
        }
        self.prepare(content, run, invocation)?;
        let mut firing = Firing { next: 0, total: 0 };
        // Most statements have one entity to act on, and setting up a loop would cost them as much as acting does.
        if !self.is_watched()
            && run.recipients.len() == 1
            && let who @ Thing::Entity(_) = self.member(&run.recipients, 0)
        {
            self.step()?;
            self.fire_at(run, who, &mut firing, &act)?;
            self.end_firing(run, invocation, firing);
            return Ok(());
        } else if self.is_watched() {
            self.observe_firing(content, run, invocation);
        }
        // Each recipient is a step, and so is a statement that has none.
        self.steps(run.recipients.len().max(1).into())?;
        self.fire_at_rest(content, run, invocation, firing, act)
    }

    #[inline(never)]
    fn fire_at_rest(
        &mut self,
        content: &Content,
        run: &mut Run,
        invocation: &Invocation,
        mut firing: Firing,
        act: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
    ) -> Pausable {
        while firing.next < run.recipients.len() {
            let (who, before) = (self.member(&run.recipients, firing.next), firing.total);
            if self.is_watched() {
                self.record_recipient(who, firing.next);
                self.glance_at_recipient(content, invocation, who);
            }
            // Each sort of recipient gets code of its own.
            match who {
                Thing::Entity(entity) => self.fire_at(run, entity.into(), &mut firing, &act)?,
                Thing::Card(card) => {
                    if self.state().is_present(card.into()) {
                        self.ledger.note_seen(&content.pack, card.into());
                    }
                    self.fire_at(run, card.into(), &mut firing, &act)?;
                }
            }
            if self.is_recording() {
                self.record_result((firing.total - before) as i32);
            }
        }
        self.end_firing(run, invocation, firing);
        Ok(())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fire_at(
        &mut self,
        run: &mut Run,
        who: Thing,
        firing: &mut Firing,
        act: &impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
    ) -> Pausable {
        let Firing { next, total } = *firing;
        match act(self, run, who, next) {
            Ok(result) => *firing = Firing { next: next + 1, total: total + i64::from(result) },
            Err(pause) => return self.park_for(pause, Firing { next, total }),
        }
        Ok(())
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn end_firing(&mut self, run: &mut Run, invocation: &Invocation, firing: Firing) {
        self.hold_deaths(false);
        run.agent.unreported &= self.is_stepping();
        if invocation.has_result {
            run.scene.result = firing.total;
        }
    }

    #[cold]
    #[inline(never)]
    fn resume_firing(
        &mut self,
        run: &mut Run,
        go_on: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
    ) -> Pausable<Firing> {
        let mut firing: Firing = self.unpark();
        let before = firing.total;
        self.fire_at(run, self.member(&run.recipients, firing.next), &mut firing, &go_on)?;
        self.record_result((firing.total - before) as i32);
        Ok(firing)
    }

    /// Like [`Machine::fire`], for a command whose operations may gather something.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn fire_gathering(
        &mut self,
        content: &Content,
        run: &mut Run,
        invocation: &Invocation,
        go_on: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
        act: impl Fn(&mut Self, &mut Run, Thing, u32) -> Pausable<i32>,
    ) -> Pausable {
        if !self.is_resuming() {
            run.gathered = self.gathered_so_far();
        }
        self.fire(content, run, invocation, go_on, act)?;
        if invocation.may_gather_strays {
            self.drop_strays(run, invocation.call.sets);
        }
        self.set_gathered(run, invocation.call.sets);
        Ok(())
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn prepare(&mut self, content: &Content, run: &mut Run, invocation: &Invocation) -> Pausable {
        match invocation.at_hand {
            AtHand::Target => run.recipients = run.scene.target,
            AtHand::Me => run.recipients = Group::one(run.scene.me),
            AtHand::Search => self.find_recipients(content, run, &invocation.call)?,
        }
        match invocation.amounts {
            Amounts::Constant => {}
            Amounts::Shared => self.work_out_shared_amounts(content, run, &invocation.call)?,
            Amounts::ForEach | Amounts::ForEachTarget => self.work_out_amounts(content, run, invocation)?,
        }
        run.agent.unreported = true;
        self.hold_deaths(true);
        Ok(())
    }

    #[inline(never)]
    fn find_recipients(&mut self, content: &Content, run: &mut Run, call: &Call) -> Pausable {
        if let Some(things) = &call.things {
            self.select_argument(content, run, call, things)?;
        }
        run.recipients = match &call.recipients {
            Recipients::None => Group::one(run.scene.me),
            Recipients::Each(selector) | Recipients::Chooser(selector) => self.select(content, run, selector)?,
        };
        if let Recipients::Chooser(_) = call.recipients {
            run.recipients = Group::of(self.first_living(run.recipients));
        }
        Ok(())
    }

    #[inline(never)]
    fn select_argument(&mut self, content: &Content, run: &mut Run, call: &Call, things: &Selector) -> Pausable {
        // A question makes the statement start again, so all are asked before anything is drawn.
        self.choose(content, run, things)?;
        if let Some(recipients) = call.recipients.selector() {
            self.choose(content, run, recipients)?;
        }
        run.argument = self.select(content, run, things)?;
        Ok(())
    }

    /// The dead are passed over, but a command with no recipients runs even if SELF is dead.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn reaches(&self, call: &Call, recipient: Thing) -> bool {
        self.state().is_present(recipient)
            || matches!(call.recipients, Recipients::None)
            || call.dead_too && recipient.entity().is_some()
    }

    /// Stacks up the amounts of each recipient, which are 0 for one that is passed over.
    #[inline(never)]
    fn work_out_amounts(&mut self, content: &Content, run: &mut Run, invocation: &Invocation) -> Pausable {
        let (call, target) = (&*invocation.call, run.scene.target);
        self.stacks.numbers.truncate(run.marks.amounts as usize);
        self.work(run.recipients.len() as usize * call.amounts.len())?;
        for index in 0..run.recipients.len() {
            let recipient = self.member(&run.recipients, index);
            if invocation.amounts == Amounts::ForEachTarget {
                run.scene.target = Group::one(recipient);
            }
            for amount in &call.amounts {
                let is_reached = self.reaches(call, recipient);
                let amount = if is_reached { self.value_for(content, run, amount, recipient)? } else { Fraction::ZERO };
                self.stacks.numbers.push(amount);
            }
        }
        run.scene.target = target;
        Ok(())
    }

    #[inline(never)]
    fn work_out_shared_amounts(&mut self, content: &Content, run: &Run, call: &Call) -> Pausable {
        self.stacks.numbers.truncate(run.marks.amounts as usize);
        for amount in &call.amounts {
            let amount = self.value(content, run, amount)?;
            self.stacks.numbers.push(amount);
        }
        Ok(())
    }

    /// A basic operation's amount for the recipient at that place.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn amount_for(&self, run: &Run, invocation: &Invocation, index: u32) -> Fraction {
        if invocation.amounts == Amounts::Constant {
            return invocation.constant;
        }
        self.stacks.numbers[(run.marks.amounts + invocation.row_of(index)) as usize]
    }

    /// What [`Call::amounts`] came to for the recipient at that place.
    #[inline]
    pub(crate) fn varying_amounts(&self, run: &Run, invocation: &Invocation, index: u32) -> &[Fraction] {
        let each = invocation.call.amounts.len();
        let first = run.marks.amounts as usize + invocation.row_of(index) as usize * each;
        self.stacks.numbers.get(first..first + each).unwrap_or_default()
    }

    #[cold]
    fn observe_firing(&mut self, content: &Content, run: &Run, invocation: &Invocation) {
        self.record_statement(&content.pack, run);
        let call = &invocation.call;
        if self.glances.is_some() {
            self.glance_at_arguments(&content.pack, run, call);
        }
        self.observe(|observer, m| {
            let reached = (0..).zip(m.members(&run.recipients)).filter(|(_, who)| m.reaches(call, **who));
            let amounts = reached.map(|(index, who)| (*who, m.varying_amounts(run, invocation, index)));
            observer.fire(&content.pack, run.at, call, amounts);
        });
    }

    /// A selector holds entities or cards, whatever a game's own command has gathered.
    #[inline(never)]
    fn drop_strays(&mut self, run: &Run, sets: Option<Sets>) {
        let is_stray = |thing: &mut Thing| thing.entity().is_some() != sets.is_some_and(Sets::is_entities);
        self.stacks.gathered.extract_if(run.gathered as usize.., is_stray).for_each(drop);
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn set_gathered(&mut self, run: &mut Run, sets: Option<Sets>) {
        let Some(sets) = sets else { return self.stacks.gathered.truncate(run.gathered as usize) };
        let group = self.group_gathered(run.gathered);
        match sets {
            Sets::Selection | Sets::NewCards => run.scene.selection = group,
            Sets::Drawn => run.scene.drawn = group,
            Sets::Summoned => run.scene.summoned = group,
            Sets::Target => run.scene.set_target(group),
        }
    }
}
