//! Steps through a script's nodes: scopes, requirements and loops.

use std::sync::Arc;

use super::deaths::Deaths;
use super::group::Group;
use super::run::Env;
use super::window::Tags;
use super::{Choice, Flow, Frame, Machine, QuestionKind};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::language::{Expr, Selector, Sort, Window};
use crate::engine::model::{Act, Call, Content, Node, Pack, Script, ScriptRef};
use crate::engine::state::{ChangeKind, Delay, Delayed, Grant, Granted, Thing};

/// What is still to do for the statement that ran last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owed {
    Nothing,
    /// Telling the host that it fired.
    Report,
    /// That, and then checking for deaths, which flow commands do not.
    Deaths,
}

/// A loop that is under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    outside: Env,
    members: Group,
    done: u32,
    passes: u32,
}

impl Machine {
    /// Runs the current run's script to its end.
    pub(super) fn run_script(&mut self, content: &Content, mut owed: Owed) -> Flow {
        let flow = self.with_script(|machine, script| machine.run_nodes(content, script, &mut owed));
        self.park(flow, || Frame::Script(owed))
    }

    #[inline(never)]
    pub(super) fn run_nodes(&mut self, content: &Content, held: &ScriptRef, owed: &mut Owed) -> Flow {
        let script = held.get(&content.pack);
        let mut eventful = *owed != Owed::Nothing || self.stepping || self.has_fallen();
        loop {
            if eventful && !self.finish_statement(content, owed)? {
                return Ok(());
            }
            *owed = Owed::Nothing;
            if !(self.stepping || self.listeners.dying) && self.hurry(&content.pack, &script.nodes) {
                (*owed, eventful) = (Owed::Deaths, true);
                continue;
            }
            let node = &script.nodes[self.run.at as usize];
            match &node.act {
                Act::Return => return Ok(()),
                Act::Call(call) => self.run_call(content, node, call, owed)?,
                _ => self.steer(content, held, script, node, owed)?,
            }
            // The Lost triggers of a SPEND check for deaths themselves, which may have ended this run.
            eventful = self.stepping || self.listeners.dying || matches!(node.act, Act::Spend(..));
        }
    }

    #[inline(never)]
    fn run_call(&mut self, content: &Content, node: &Node, call: &Call, owed: &mut Owed) -> Flow {
        self.run.cause.statement = node.statement;
        self.ask_for(content, call.things.as_ref())?;
        self.ask_for(content, call.recipients.selector())?;
        (self.run.at, *owed) = (self.run.at + 1, Owed::Deaths);
        self.call(content, call)
    }

    #[inline]
    fn has_fallen(&self) -> bool {
        self.run.mortal.is_some_and(|entity| !self.state[entity].is_alive())
    }

    /// Says whether the run goes on.
    fn finish_statement(&mut self, content: &Content, owed: &mut Owed) -> Flow<bool> {
        self.show_token()?;
        if std::mem::replace(owed, Owed::Report) == Owed::Deaths && self.busy == 0 && self.listeners.dying {
            self.check_deaths(content, Deaths::new())?;
        }
        self.show_news()?;
        Ok(!self.has_fallen())
    }

    /// Runs a node that is no registered command. One that asks is run again from its start when it has its answer.
    #[inline(never)]
    fn steer(&mut self, content: &Content, held: &ScriptRef, script: &Script, node: &Node, owed: &mut Owed) -> Flow {
        let at = self.run.at;
        self.run.cause.statement = node.statement;
        if !matches!(node.act, Act::Close { .. }) {
            self.step()?;
        }
        let mut next = at + 1;
        match &node.act {
            Act::SetTarget(selector) => {
                let target = self.ask_and_select(content, selector)?;
                self.run.set_target(target);
                self.fired(target, None);
                *owed = Owed::Deaths;
            }
            Act::Require(_) if at < self.run.checked => self.fired(Group::NOBODY, Some(Fraction::ONE)),
            Act::Require(condition) => {
                let holds = self.amount(content, condition)?.is_true();
                self.require(holds, node, &mut next);
            }
            Act::Else => {
                next = self.run.otherwise(node, at);
                self.fired(Group::NOBODY, Some(self.run.failed.into()));
            }
            Act::Open { saves, .. } => self.scopes.extend(saves.then_some(self.run.env)),
            Act::Close { saves, leaves_for } => {
                if let Some(outside) = self.scopes.pop_if(|_| *saves) {
                    self.run.env = outside;
                }
                next = self.run.close(*leaves_for, at);
            }
            Act::Modify(amount) => {
                let amount = self.amount(content, amount)?;
                self.modify(amount);
                self.fired(Group::NOBODY, Some(amount));
                *owed = Owed::Deaths;
            }
            Act::Spend(amount, counter) => return self.spend(content, node, amount, *counter, owed),
            _ => next = self.steer_seldom(content, held, script, node, owed)?,
        }
        self.run.at = next;
        Ok(())
    }

    /// Gives the next node.
    #[inline(never)]
    fn steer_seldom(
        &mut self,
        content: &Content,
        held: &ScriptRef,
        script: &Script,
        node: &Node,
        owed: &mut Owed,
    ) -> Flow<u32> {
        let (pack, at) = (&*content.pack, self.run.at);
        let (mut next, mut members, mut value) = (at + 1, Group::NOBODY, None);
        match &node.act {
            Act::Again(start) => return Ok(self.next_pass(&script.nodes[*start as usize], *start)),
            Act::Let(slot, amount) => {
                let amount = *value.insert(self.amount(content, amount)?);
                self.numbers[(self.run.floors.lets + slot) as usize] = amount;
            }
            Act::As(tags) => self.run.env.tags = self.list_tags(tags),
            Act::Cancel => self.run.event.into_iter().for_each(|event| self.events[event as usize].cancelled = true),
            Act::May => {
                let yes = self.ask_yes_or_no(self.run.env.me)?;
                self.require(yes, node, &mut next);
                return Ok(next);
            }
            Act::ChooseOne => next = self.choose_option(content, script, node)?,
            Act::Repeat(count) => {
                let count = pack.whole(self.amount(content, count)?).max(0);
                (next, value) = (self.first_pass(node, members, count as u32), Some(count.into()));
            }
            Act::ForEach(selector) | Act::By(selector) => {
                members = self.ask_and_select(content, selector)?;
                next = self.first_pass(node, members, members.len());
            }
            Act::Delay { window, keeps_target, keeps_selection } => {
                self.delay(pack, held, *window, *keeps_target, *keeps_selection)?;
                next = node.end + 1;
            }
            Act::Grant => {
                members = self.run.env.selection;
                self.grant(pack, Grant { script: held.clone(), node: at })?;
                next = node.end + 1;
            }
            Act::Finish => next = script.nodes.len() as u32 - 1,
            _ => {}
        }
        if matches!(node.act, Act::Let(..) | Act::As(_) | Act::Cancel) {
            *owed = Owed::Deaths;
        }
        self.fired(members, value);
        Ok(next)
    }

    #[inline(always)]
    fn ask_and_select(&mut self, content: &Content, selector: &Selector) -> Flow<Group> {
        self.ask_for(content, Some(selector))?;
        self.select(content, selector)
    }

    #[inline(always)]
    fn require(&mut self, holds: bool, node: &Node, next: &mut u32) {
        *next = self.run.require(holds, node, self.run.at);
        self.fired(Group::NOBODY, Some(holds.into()));
    }

    fn spend(&mut self, content: &Content, node: &Node, amount: &Expr, counter: CounterId, owed: &mut Owed) -> Flow {
        let (at, me) = (self.run.at, self.run.env.me);
        let checked = at < self.run.checked;
        let amount =
            if checked { self.numbers[(self.run.floors.opening + at) as usize] } else { self.amount(content, amount)? };
        let amount = content.pack.whole(amount).max(0);
        let pays = self.state[me].is_alive() && (checked || self.state[me].stored(counter) >= amount);
        (self.run.at, self.run.failing, *owed) = (if pays { at + 1 } else { node.end }, !pays, Owed::Report);
        self.fired(Group::of(pays.then_some(me)), Some(amount.into()));
        if pays { self.pay(content, counter, amount) } else { Ok(()) }
    }

    fn first_pass(&mut self, node: &Node, members: Group, passes: u32) -> u32 {
        self.passes.push(Pass { outside: self.run.env, members, done: 0, passes });
        self.next_pass(node, self.run.at)
    }

    /// Starts the next pass of the loop that `node` opens `at`, or leaves the loop.
    fn next_pass(&mut self, node: &Node, at: u32) -> u32 {
        let Some(pass) = self.passes.last_mut() else { return node.end + 1 };
        let Pass { outside, members, done, passes } = *pass;
        pass.done += 1;
        (self.run.env, self.run.failing) = (outside, false);
        match (&node.act, self.member(members, done)) {
            (Act::ForEach(Selector { sort: Sort::Cards, .. }), Some(card)) => self.run.env.selection = Group::One(card),
            (Act::ForEach(_), Some(entity)) => self.run.set_target(Group::One(entity)),
            (Act::By(_), Some(Thing::Entity(entity))) => self.run.env.me = entity,
            _ => {}
        }
        self.run.cause.actor = Some(self.run.env.me);
        if done < passes {
            return at + 1;
        }
        self.passes.pop();
        node.end + 1
    }

    /// Gives the node at which the chosen option opens, or the end if none is on offer.
    fn choose_option(&mut self, content: &Content, script: &Script, node: &Node) -> Flow<u32> {
        let first = self.run.at + 1;
        let after = |&option: &u32| Some(script.nodes[option as usize].end + 1);
        let options = || std::iter::successors(Some(first), after).take_while(|&option| option < node.end);
        if !self.asking.take_answer() {
            self.asking.clear();
            for (number, option) in (1..).zip(options()) {
                let Act::Open { requirements, .. } = script.nodes[option as usize].act else { continue };
                let leading = &script.nodes[option as usize + 1..][..requirements as usize];
                if self.evaluate(content, |eval| eval.meets(leading, &[], &mut |_| {}).is_ok())? {
                    self.asking.offer(Choice::Option(number));
                }
            }
            self.ask(self.run.env.me, QuestionKind::Option, 1, 1)?;
        }
        let Some(Choice::Option(number)) = self.asking.picked().next() else { return Ok(node.end) };
        Ok(options().nth(number as usize - 1).unwrap_or(node.end))
    }

    fn delay(
        &mut self,
        pack: &Pack,
        script: &ScriptRef,
        window: Window,
        keeps_target: bool,
        keeps_selection: bool,
    ) -> Flow {
        let run = &self.run;
        let delay = Delay {
            age: self.state.clock,
            holder: run.env.me,
            window,
            script: script.clone(),
            node: run.at,
            origin: run.cause.origin,
            this: run.cause.card,
            status: run.status,
            target: keeps_target.then(|| self.members(&run.env.target).to_vec()),
            selection: keeps_selection.then(|| self.members(&run.env.selection).to_vec()),
            tags: matches!(run.env.tags, Tags::Listed { .. }).then(|| self.tag_list(pack, run.env.tags).to_vec()),
            lets: self.numbers[run.floors.lets as usize..run.floors.opening as usize].to_vec(),
            x: run.x,
        };
        self.keep(delay.size())?;
        self.write(pack, ChangeKind::Delay { delay: Delayed(Arc::new(delay)), added: true });
        Ok(())
    }

    fn grant(&mut self, pack: &Pack, grant: Grant) -> Flow {
        let selection = self.run.env.selection;
        self.steps(selection.len().into())?;
        self.keep(selection.len() as usize)?;
        for index in 0..selection.len() {
            if let Some(member @ Thing::Card(card)) =
                self.member(selection, index).filter(|&card| self.state.is_present(card))
            {
                self.touch(pack, member);
                self.write(pack, ChangeKind::Grant { card, grant: Granted(grant.clone()), added: true });
            }
        }
        Ok(())
    }
}
