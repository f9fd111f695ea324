//! Works out, on copies of a game, the numbers that a script would really use.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use super::group::Group;
use super::question::Answer;
use super::{Machine, Position, Scene};
use crate::engine::base::{CounterId, Fraction, ZoneId};
use crate::engine::language::{Base, Expr, Selector, Topic, Visible, Window};
use crate::engine::model::{Act, Arg, Call, Content, Cost, Hook, Origin, Pack, ScriptRef};
use crate::engine::state::{CardId, EntityId, Thing};
use crate::engine::syntax::Operator;

/// By node and parameter: the amount, and how it compares with what the script asked for.
pub(crate) type LiveAmounts = BTreeMap<(u32, usize), (i32, Ordering)>;

/// How many copies of the game one text may make. Past that, amounts stay as they are written.
const COPIES: u32 = 512;

pub(crate) struct Probe<'a> {
    content: &'a Content,
    /// The game as the script would find it.
    start: Machine,
    run: Runner,
    target: Option<EntityId>,
    /// Whether the receivers' triggers count.
    is_aimed: bool,
    copies: u32,
}

/// Whose script it is.
#[derive(Clone, Copy)]
struct Runner {
    origin: Origin,
    me: EntityId,
    this: Option<CardId>,
    x: i32,
}

/// One walk through a script.
struct Walk {
    machine: Machine,
    /// Every statement so far would surely run, and has been run.
    is_sure: bool,
    /// No statement has been passed over that might change what an expression reads.
    is_current: bool,
}

impl<'a> Probe<'a> {
    pub fn of_card(content: &'a Content, game: &Machine, card: CardId, target: Option<EntityId>) -> Self {
        let (pack, it) = (&*content.pack, &game.state[card]);
        let (owner, side) = (it.owner, game.state[it.owner].side());
        // The text of a card that everyone sees must not tell what only its owner knows.
        let is_open = it.zone().is_some_and(|zone| pack.zones[zone].visible == Visible::Everyone);
        let rival = game.state.entities().find(|(_, other)| is_open && other.side() != side).map(|(id, _)| id);
        let run = Runner { origin: Origin::Card(it.kind()), me: owner, this: Some(card), x: 0 };
        let target = target.filter(|&target| game.state.entity(target).is_some());
        let mut probe = Self::new(content, game, run, rival.unwrap_or(owner), target);
        for (resource, cost) in &pack.cards[it.kind()].cost {
            let has = game.state[owner].stored(*resource).max(0);
            let price = game.query(content, Scene::of(owner, Some(card))).cost(card, cost).unwrap_or(has);
            probe.run.x += if let Cost::X = cost { has } else { 0 };
            probe.start.write_counter(pack, owner.into(), *resource, |old| old - price.min(has));
        }
        if it.zone() == Some(ZoneId::HAND) {
            probe.start.place(pack, card, owner, ZoneId::PLAY, Position::Usual);
        }
        probe
    }

    pub fn of_intent(content: &'a Content, game: &Machine, entity: EntityId) -> Self {
        let (state, it) = (&game.state, &game.state[entity]);
        let run = Runner { origin: Origin::Intent(it.kind(), it.intent.unwrap_or(0)), me: entity, this: None, x: 0 };
        let mut players = state.entities().filter(|(_, other)| other.is_player() && other.is_alive());
        let (first, second) = (players.next().map(|(id, _)| id), players.next());
        let target = first.filter(|&player| second.is_none() && state[player].side() != it.side());
        let viewer = state.turn.entity.filter(|&actor| state[actor].is_player()).or(first);
        Self { is_aimed: true, ..Self::new(content, game, run, viewer.unwrap_or(entity), target) }
    }

    fn new(content: &'a Content, game: &Machine, run: Runner, viewer: EntityId, target: Option<EntityId>) -> Self {
        let mut start = Machine::new(&content.pack, game.state.clone());
        start.begin(&content.pack, Some(viewer));
        Self { content, start, run, target, is_aimed: target.is_some(), copies: COPIES }
    }

    /// With no target, an amount is known only if it is the same whichever candidate is chosen.
    pub fn amounts(&mut self, script: &ScriptRef, nodes: Range<u32>) -> LiveAmounts {
        let (mut candidates, scene) = (Vec::new(), Scene::of(self.run.me, self.run.this));
        let question = script.get(&self.content.pack).opening_question.as_ref().filter(|_| nodes.start == 0);
        if let Some(question) = question {
            self.start.query(self.content, scene).candidates(question, |candidate| candidates.push(Some(candidate)));
        }
        if candidates.is_empty() || candidates.contains(&self.target) {
            candidates = vec![self.target];
        }
        let walks = candidates.into_iter().map(|target| self.walk(script, nodes.clone(), target).unwrap_or_default());
        let agreed = walks.reduce(|mut agreed, other| {
            agreed.retain(|place, amount| other.get(place) == Some(amount));
            agreed
        });
        agreed.unwrap_or_default()
    }

    fn walk(&mut self, held: &ScriptRef, nodes: Range<u32>, target: Option<EntityId>) -> Option<LiveAmounts> {
        let (content, script) = (self.content, held.get(&self.content.pack));
        let (mut live, mut scopes, mut at) = (LiveAmounts::new(), Vec::new(), nodes.start);
        self.copies = self.copies.checked_sub(1)?;
        let mut walk = Walk { machine: self.start.clone(), is_sure: true, is_current: true };
        walk.machine.begin(&content.pack, self.start.secrets.viewer);
        walk.machine.enter(&content.pack, held.clone(), self.run.origin, self.run.me, self.run.this).ok()?;
        walk.machine.run.x = self.run.x;
        if let (Some(Selector { base: Base::Chosen(_, key), .. }), Some(_)) = (&script.opening_question, target) {
            walk.machine.answers.push(Answer { key: *key, asker: self.run.me, pick: target });
        }
        while at < nodes.end && self.copies > 0 {
            let node = &script.nodes[at as usize];
            match &node.act {
                Act::Call(call) => self.call(&mut walk, call, at, &mut live),
                Act::SetTarget(selector) => {
                    let members = self.members(&mut walk, selector).unwrap_or_default();
                    let group = walk.machine.group(members);
                    walk.machine.run.set_target(group);
                }
                Act::As(tags) => walk.machine.run.env.tags = walk.machine.list_tags(tags),
                Act::Open { .. } => scopes.push(walk.machine.run.env),
                Act::Close { .. } => walk.machine.run.env = scopes.pop()?,
                Act::Let(slot, value) => match self.value(&walk, value, None) {
                    Some(value) => walk.machine.numbers[(walk.machine.run.floors.lets + slot) as usize] = value,
                    None => (walk.is_sure, walk.is_current) = (false, false),
                },
                Act::Require(_) if at < script.opening_requirements => {}
                Act::Require(condition) => {
                    walk.is_sure &= self.value(&walk, condition, None).is_some_and(Fraction::is_true)
                }
                Act::Repeat(count) => {
                    let count = self.value(&walk, count, None).map(|count| content.pack.whole(count).max(0));
                    live.extend(count.map(|count| ((at, 0), (count, Ordering::Equal))));
                    (walk.is_sure, walk.is_current) = (false, false);
                }
                Act::ForEach(selector) => {
                    let members = self.members(&mut walk, selector).unwrap_or_default();
                    if members.iter().all(|member| member.entity().is_some()) {
                        walk.machine.run.env.target = walk.machine.group(members);
                    }
                    (walk.is_sure, walk.is_current) = (false, false);
                }
                // Those are another entity's numbers, or another day's.
                Act::By(_) | Act::Delay { .. } | Act::Grant => {
                    walk.is_current &= !matches!(node.act, Act::By(_));
                    (walk.is_sure, at) = (walk.is_sure && walk.is_current, node.end);
                }
                Act::Spend(..) => (walk.is_sure, walk.is_current) = (false, false),
                Act::Again(_) | Act::Return | Act::Reset => {}
                _ => walk.is_sure = false,
            }
            at += 1;
        }
        Some(live)
    }

    fn call(&mut self, walk: &mut Walk, call: &Call, node: u32, live: &mut LiveAmounts) {
        let content = self.content;
        let me = Thing::from(walk.machine.run.env.me);
        let recipients = call.recipients.selector().map_or(Some(vec![me]), |selector| self.members(walk, selector));
        let recipients = recipients.unwrap_or_default();
        let mut windows = content.pack.registry.commands[call.command].spec.windows;
        for (param, arg) in call.arguments.iter().enumerate() {
            let amount = match arg {
                Arg::Constant(number) => &Expr::Number(*number),
                Arg::Amount(at) => &call.amounts[*at as usize],
                _ => continue,
            };
            let windows = std::mem::take(&mut windows);
            let agreed = [true, false].into_iter().find_map(|with_theirs| {
                let mut each = recipients.iter().map(|&who| self.amount(walk, call, amount, who, windows, with_theirs));
                let first = each.next()??;
                each.all(|other| other == Some(first)).then_some(first)
            });
            live.extend(agreed.map(|agreed| ((node, param), agreed)));
        }
        let is_answered = |selector: &Selector| !is_unknown(&walk.machine, selector);
        let is_sure = walk.is_sure && call.things.iter().chain(call.recipients.selector()).all(is_answered);
        match is_sure.then(|| self.attempt(&walk.machine, |copy| copy.call(content, call).ok())).flatten() {
            Some((after, ())) => walk.machine = after,
            None => (walk.is_sure, walk.is_current) = (false, false),
        }
    }

    /// What one recipient would get.
    fn amount(
        &mut self,
        walk: &Walk,
        call: &Call,
        amount: &Expr,
        who: Thing,
        windows: &[Window],
        with_theirs: bool,
    ) -> Option<(i32, Ordering)> {
        let (content, pack, me) = (self.content, &*self.content.pack, walk.machine.run.env.me);
        let is_target = call.recipients.selector().is_some_and(|selector| selector.base == Base::Target);
        let asked = self.value(walk, amount, Some((who, is_target)))?;
        let counter = call.arguments.iter().find_map(|arg| if let Arg::Counter(it) = arg { Some(*it) } else { None });
        let with_theirs = with_theirs && (self.is_aimed || who == me.into());
        let mut amount = if counter.is_some() || windows.is_empty() { asked } else { asked.at_least_zero() };
        for &window in windows.iter().filter(|&&window| pack.is_before(window)) {
            let is_mine = matches!(window, Window::OutgoingDamage | Window::OutgoingGain);
            let is_heard = walk.machine.listeners.may_hear(Topic::Window(window).bit());
            let opens = is_heard && (is_mine || with_theirs) && (asked.is_true() || counter.is_none());
            let Some(receiver) = who.entity().filter(|_| opens) else { continue };
            let (after, ()) = self.attempt(&walk.machine, |copy| {
                if window == Window::IncomingDamage {
                    copy.drop_shields(pack, receiver);
                }
                copy.busy += 1;
                let about = if is_mine { me } else { receiver };
                copy.open_before(content, window, about, amount, |it| {
                    (it.target, it.counter) = (Some(receiver), counter)
                })
                .ok()
            })?;
            let Some(verdict) = after.verdict else { return Some((0, Ordering::Less)) };
            amount = verdict;
        }
        Some((pack.whole(amount), pack.whole(amount).cmp(&pack.whole(asked))))
    }

    fn value(&mut self, walk: &Walk, expr: &Expr, recipient: Option<(Thing, bool)>) -> Option<Fraction> {
        if expr.constant().is_some() || !walk.is_current {
            return expr.constant();
        }
        let content = self.content;
        let worked_out = self.attempt(&walk.machine, |copy| {
            let value = copy.evaluate(content, |eval| {
                if let Some((who, is_target)) = recipient {
                    eval.scene.it = who;
                    eval.scene.target = if is_target { Group::One(who) } else { eval.scene.target };
                }
                eval.value(expr)
            });
            value.ok()
        });
        worked_out.map(|(_, value)| value)
    }

    /// Where one will be chosen or drawn, it gives all who could be.
    fn members(&mut self, walk: &mut Walk, selector: &Selector) -> Option<Vec<Thing>> {
        let (content, mut selector) = (self.content, selector.clone());
        if let (Base::Random(team) | Base::Chosen(team, _), true) =
            (&selector.base, is_unknown(&walk.machine, &selector))
        {
            selector.base = Base::All(*team);
            (walk.is_sure, walk.is_current) = (false, false);
        }
        let found = self.attempt(&walk.machine, |copy| copy.select(content, &selector).ok());
        walk.is_current &= found.is_some();
        walk.is_sure &= found.is_some();
        found.map(|(copy, group)| copy.members(&group).to_vec())
    }

    /// Tries something on a copy. It fails if that asks, passes a limit, draws or touches a hidden card.
    fn attempt<T>(&mut self, machine: &Machine, work: impl FnOnce(&mut Machine) -> Option<T>) -> Option<(Machine, T)> {
        self.copies = self.copies.checked_sub(1)?;
        let mut copy = machine.clone();
        let done = work(&mut copy);
        done.filter(|_| copy.secrets.first.is_none()).map(|done| (copy, done))
    }
}

fn is_unknown(machine: &Machine, selector: &Selector) -> bool {
    match selector.base {
        Base::Chosen(_, key) => machine.remembered(key).is_none(),
        Base::Random(_) => true,
        _ => false,
    }
}

impl Machine {
    /// The script that is running, or that a question has stopped.
    pub fn running_script<'a>(&'a self, pack: &'a Pack) -> &'a crate::engine::model::Script {
        self.run.script.get(pack)
    }

    fn drop_shields(&mut self, pack: &Pack, entity: EntityId) {
        let is_shield =
            |&status: &CounterId| pack.counters[status].hooks.iter().any(|&hook| absorbs(pack, &pack.hooks[hook]));
        let shields: Vec<_> = self.state[entity].counters().map(|(status, _)| status).filter(is_shield).collect();
        for shield in shields {
            self.write_counter(pack, entity.into(), shield, |_| 0);
        }
    }
}

/// Whether a trigger pays something to take damage away, as block does, and a multiplier does not.
fn absorbs(pack: &Pack, hook: &Hook) -> bool {
    let Some(trigger) = hook.trigger().filter(|_| hook.topic == Topic::Window(Window::IncomingDamage)) else {
        return false;
    };
    let mut acts = pack.scripts[trigger.script].nodes.iter().map(|node| &node.act);
    let pays = acts.clone().any(|act| matches!(act, Act::Call(_) | Act::Spend(..)));
    pays && acts.any(|act| match act {
        Act::Call(call) => call.arguments.iter().any(|arg| matches!(arg, Arg::Intensity)),
        Act::Modify(Expr::Chain(_, rest)) => rest[0].0 == Operator::Subtract,
        Act::Modify(_) | Act::Cancel => true,
        _ => false,
    })
}
