//! The flow commands: scopes, requirements and loops, and putting a scope off for later.
//!
//! Each counts its step, and those that can jump give the place of the next instruction.

use std::sync::Arc;

use super::{Choice, Group, Machine, Pausable, QuestionKind, Run, Shape, Tags};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::live::Fork;
use crate::engine::executor::rules::{Adjust, can_spend};
use crate::engine::language::{Expr, Selector, Window};
use crate::engine::model::{Alternative, BorrowedScript, Content, Instruction, Lowered, Pack};
use crate::engine::state::{Audience, ChangeKind, Delay, Delayed, EntityId, Grant, Granted, Thing, UnseenDelay};

/// An open scope or loop, with what it puts back when it ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scope {
    me: EntityId,
    target: Group,
    selection: Group,
    tags: Tags,
    /// What a loop goes over, if it does, and how many passes it has begun of how many.
    members: Group,
    begun: u32,
    passes: u32,
}

impl Scope {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn of(run: &Run, members: Group, passes: u32) -> Self {
        let (scene, tags) = (&run.scene, run.agent.tags);
        Self { me: scene.me, target: scene.target, selection: scene.selection, tags, members, begun: 0, passes }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn restore(&self, run: &mut Run) {
        run.act_as(self.me);
        (run.scene.target, run.scene.selection, run.agent.tags) = (self.target, self.selection, self.tags);
    }
}

impl Machine {
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn open_scope(&mut self, run: &Run, saves: bool) -> Pausable {
        if saves {
            self.stacks.scopes.push(Scope::of(run, Group::NOBODY, 0));
        }
        self.step()
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn close_scope(&mut self, run: &mut Run, saves: bool) {
        if saves && let Some(scope) = self.stacks.scopes.pop() {
            scope.restore(run);
        }
        run.failed = std::mem::take(&mut run.failing);
    }

    #[inline(never)]
    pub(super) fn name_value(&mut self, content: &Content, run: &mut Run, slot: u32, value: &Expr) -> Pausable {
        self.step()?;
        let value = self.value(content, run, value)?;
        self.set_slot(&run.scene, slot, value);
        self.observe(|observer, _| observer.number(run.at, 1, value));
        self.note_token(&content.pack, run, Group::NOBODY, Some(value));
        Ok(())
    }

    /// A requirement holds or fails, unless a dry run supposes the other.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn decide(&mut self, run: &mut Run, holds: bool) -> bool {
        let holds = self.suppose(Fork::At(run.at), holds);
        run.failing = !holds;
        self.ledger.note_turning();
        holds
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn require(
        &mut self,
        content: &Content,
        run: &mut Run,
        condition: &Expr,
        skip_to: u32,
    ) -> Pausable<u32> {
        self.step()?;
        let holds = run.at < run.checked || {
            let holds = self.value(content, run, condition)?.is_true();
            self.decide(run, holds)
        };
        self.note_token(&content.pack, run, Group::NOBODY, Some(holds.into()));
        Ok(if holds { run.at + 1 } else { skip_to })
    }

    #[inline(never)]
    pub(super) fn spend(
        &mut self,
        content: &Content,
        run: &mut Run,
        counter: CounterId,
        amount: &Expr,
        skip_to: u32,
    ) -> Pausable<u32> {
        if self.is_resuming() {
            return self.resume_operation(content, run).map(|_| run.at + 1);
        }
        self.step()?;
        let (me, was_checked) = (run.scene.me, run.at < run.checked);
        let amount = match was_checked {
            true => self.stacks.numbers[run.spends() + run.at as usize],
            false => self.value(content, run, amount)?,
        };
        let (amount, state) = (content.pack.rounded(amount).at_least_zero(), self.state());
        let payer = state.holder_of(&content.pack, me, counter);
        let pays = state[me].is_alive() && (was_checked || can_spend(&state[payer], counter, amount.parts().0));
        self.ledger.note_counter(&content.pack, payer.into(), counter);
        self.observe(|observer, _| observer.number(run.at, 0, amount));
        let pays = self.decide(run, pays);
        self.note_token(&content.pack, run, Group::of(pays.then_some(me)), Some(amount));
        if pays {
            self.operate(content, run, Adjust::pay(payer, counter, amount.narrowed())).map(|_| run.at + 1)
        } else {
            Ok(skip_to)
        }
    }

    #[inline(never)]
    pub(super) fn may(
        &mut self,
        content: &Content,
        run: &mut Run,
        code: &[Lowered],
        requirements: u32,
        skip_to: u32,
    ) -> Pausable<u32> {
        self.ask(&run.agent.cause, run.scene.me, QuestionKind::YesOrNo, |m, offered| {
            offered.extend(m.would_meet(content, run, code, run.at, requirements)?.then_some(Choice::Yes));
            offered.push(Choice::No);
            Ok(Shape::ONE)
        })?;
        let yes = self.picked().next() == Some(Choice::Yes);
        self.step()?;
        let yes = self.decide(run, yes);
        self.note_token(&content.pack, run, Group::NOBODY, Some(yes.into()));
        Ok(if yes { run.at + 1 } else { skip_to })
    }

    /// Whether that many requirements after that place would hold. Nobody is offered what they could not go on with.
    fn would_meet(&mut self, content: &Content, run: &Run, code: &[Lowered], after: u32, count: u32) -> Pausable<bool> {
        let requirements = &code[after as usize + 1..][..count as usize];
        self.evaluate(content, &run.agent.cause, |eval| eval.would_meet(&run.scene, requirements))
    }

    /// ELSE. Skipping is not failing, so any later ELSE of the chain skips too.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn otherwise(&mut self, pack: &Pack, run: &mut Run, skip_to: u32) -> Pausable<u32> {
        self.step()?;
        self.note_token(pack, run, Group::NOBODY, Some(run.failed.into()));
        Ok(if run.failed { run.at + 1 } else { skip_to })
    }

    /// Asks for that many of the options that can be gone on with.
    fn ask_for_options(
        &mut self,
        content: &Content,
        run: &Run,
        code: &[Lowered],
        options: &[Alternative],
        count: impl FnOnce(&mut Self) -> Pausable<u32>,
    ) -> Pausable {
        self.ask(&run.agent.cause, run.scene.me, QuestionKind::Option, |m, offered| {
            let count = count(m)?;
            for (number, option) in (1..).zip(options) {
                let is_open = m.would_meet(content, run, code, option.start, option.requirements)?;
                offered.extend(is_open.then_some(Choice::Option(number)));
            }
            Ok(Shape::Pick { fewest: count, most: count })
        })
    }

    #[inline(never)]
    pub(super) fn choose_some(
        &mut self,
        content: &Content,
        run: &mut Run,
        code: &[Lowered],
        (count, first, options): &(Expr, u32, Box<[Alternative]>),
    ) -> Pausable {
        self.ask_for_options(content, run, code, options, |m| Ok(content.pack.count(m.value(content, run, count)?)))?;
        self.step()?;
        let (picks, mut picked) = (self.picked().collect::<Vec<_>>(), 0);
        for (place, option) in (0..).zip(options) {
            let is_picked = picks.get(picked) == Some(&Choice::Option(place + 1));
            picked += usize::from(is_picked);
            let runs = self.suppose(Fork::At(option.start), is_picked);
            self.set_slot(&run.scene, first + place, runs.into());
        }
        self.ledger.note_turning();
        self.note_token(&content.pack, run, Group::NOBODY, Some(Fraction::saturating(picked as i64)));
        Ok(())
    }

    /// WHILE, before each pass.
    #[inline(never)]
    pub(super) fn pass_if(
        &mut self,
        content: &Content,
        run: &mut Run,
        condition: &Expr,
        skip_to: u32,
    ) -> Pausable<u32> {
        self.step()?;
        let holds = self.value(content, run, condition)?.is_true();
        self.ledger.note_turning();
        self.stacks.scopes.extend(holds.then(|| Scope::of(run, Group::NOBODY, 0)));
        self.note_token(&content.pack, run, Group::NOBODY, Some(holds.into()));
        Ok(if holds { run.at + 1 } else { skip_to })
    }

    /// Ends a pass of the WHILE at that place.
    #[inline(never)]
    pub(super) fn end_pass(&mut self, run: &mut Run, start: u32) -> u32 {
        self.stacks.scopes.pop().expect("a loop's scope is open").restore(run);
        if std::mem::take(&mut run.failing) { run.at + 1 } else { start }
    }

    #[inline(never)]
    pub(super) fn choose_one(
        &mut self,
        content: &Content,
        run: &mut Run,
        code: &[Lowered],
        options: &[Alternative],
        skip_to: u32,
    ) -> Pausable<u32> {
        self.ask_for_options(content, run, code, options, |_| Ok(1))?;
        self.step()?;
        let picked = self.picked().find_map(|pick| if let Choice::Option(number) = pick { Some(number) } else { None });
        let number = self.suppose_one_of(Fork::At(run.at), picked.unwrap_or(0), options.len() as u32 + 1);
        self.ledger.note_turning();
        self.note_token(&content.pack, run, Group::NOBODY, None);
        Ok(number.checked_sub(1).map_or(skip_to, |place| options[place as usize].start))
    }

    #[inline(never)]
    pub(super) fn repeat(&mut self, content: &Content, run: &mut Run, count: &Expr, head: &Lowered) -> Pausable<u32> {
        self.step()?;
        let count = content.pack.count(self.value(content, run, count)?);
        self.observe(|observer, _| observer.number(run.at, 0, Fraction::saturating(count.into())));
        let next = self.first_pass(run, head, Group::NOBODY, count);
        self.note_token(&content.pack, run, Group::NOBODY, Some(Fraction::saturating(count.into())));
        Ok(next)
    }

    /// FOREACH or BY.
    #[inline(never)]
    pub(super) fn loop_over(
        &mut self,
        content: &Content,
        run: &mut Run,
        over: &Selector,
        head: &Lowered,
    ) -> Pausable<u32> {
        let members = self.select(content, run, over)?;
        self.step()?;
        let next = self.first_pass(run, head, members, members.len());
        self.note_token(&content.pack, run, members, None);
        Ok(next)
    }

    fn first_pass(&mut self, run: &mut Run, head: &Lowered, members: Group, passes: u32) -> u32 {
        let passes = if passes > 0 { passes } else { self.suppose(Fork::At(run.at), false).into() };
        self.ledger.note_turning();
        self.stacks.scopes.push(Scope::of(run, members, passes));
        self.next_pass(run, run.at, head)
    }

    /// Starts the next pass of the loop whose `head` is at that place, or leaves the loop.
    #[inline(never)]
    pub(super) fn next_pass(&mut self, run: &mut Run, at: u32, head: &Lowered) -> u32 {
        let scope = self.stacks.scopes.last_mut().expect("a loop's scope is open");
        scope.restore(run);
        run.failing = false;
        if scope.begun == scope.passes {
            self.stacks.scopes.pop();
            return head.skip_to;
        }
        let (members, pass) = (scope.members, scope.begun);
        scope.begun += 1;
        if pass < members.len() {
            match (self.member(&members, pass), matches!(head.instruction, Instruction::By(_))) {
                (Thing::Entity(entity), true) => run.act_as(entity),
                (entity @ Thing::Entity(_), false) => run.scene.set_target(Group::one(entity)),
                (card @ Thing::Card(_), _) => run.scene.selection = Group::one(card),
            }
        }
        at + 1
    }

    #[inline(never)]
    pub(super) fn delay(
        &mut self,
        pack: &Pack,
        run: &mut Run,
        script: &BorrowedScript<'_>,
        window: Window,
        keeps_target: bool,
        keeps_selection: bool,
    ) -> Pausable {
        self.step()?;
        let (scene, agent) = (&run.scene, &run.agent);
        let (mut lets, slots) =
            (self.stacks.numbers[scene.lets as usize..run.spends()].to_vec(), &script.script.groups);
        slots.iter().for_each(|(slot, _)| lets[*slot as usize] = Fraction::ZERO);
        let delay = Delay {
            age: self.state().clock,
            holder: scene.me,
            window,
            script: script.hold(),
            node: run.at,
            origin: agent.cause.origin,
            this: scene.this,
            status: scene.status,
            target: keeps_target.then(|| self.members(&scene.target).to_vec()),
            selection: keeps_selection.then(|| self.members(&scene.selection).to_vec()),
            tags: matches!(agent.tags, Tags::Listed { .. }).then(|| self.tags(pack, agent.tags).to_vec()),
            lets,
            groups: slots.iter().map(|(slot, _)| self.named(scene, *slot).to_vec()).collect(),
            x: scene.x,
        };
        self.check_room_to_keep(delay.size())?;
        let (seen_by, mut course) = (self.ledger.script_seen_by(pack, &agent.cause), self.ledger.secrets.course);
        // Its X may have come from a hidden counter.
        let keeps_nothing = !delay.keeps_values() && !pack.hides_counters;
        course.values = if keeps_nothing { Audience::Everyone } else { self.ledger.who_tracks(pack, &delay) };
        self.ledger.note_delay(delay.age, UnseenDelay { seen_by, course });
        self.note_token(pack, run, Group::NOBODY, None);
        self.ledger.write(pack, &run.agent.cause, ChangeKind::Delay { delay: Delayed(Arc::new(delay)), added: true });
        Ok(())
    }

    #[inline(never)]
    pub(super) fn grant(&mut self, pack: &Pack, run: &mut Run, script: &BorrowedScript<'_>) -> Pausable {
        let (selection, grant) = (run.scene.selection, Granted(Grant { script: script.hold(), node: run.at }));
        self.steps(1 + i64::from(selection.len()))?;
        self.check_room_to_keep(selection.len() as usize)?;
        self.note_token(pack, run, selection, None);
        for index in 0..selection.len() {
            if let Thing::Card(card) = self.member(&selection, index)
                && self.state().is_present(card.into())
            {
                self.ledger.note_seen(pack, card.into());
                let grant = grant.clone();
                self.ledger.write(pack, &run.agent.cause, ChangeKind::Grant { card, grant, added: true });
            }
        }

        Ok(())
    }
}
