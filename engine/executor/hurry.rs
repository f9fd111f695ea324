//! Runs a stretch of nodes that cannot pause, with none of the bookkeeping that pausing needs.
//!
//! It must do just what the general path would, steps included. Stepping never hurries, so the invariant that stepping
//! and resolving agree checks that.

use super::Machine;
use super::counters::COUNTER_WINDOWS;
use super::group::Group;
use super::health::DAMAGE_WINDOWS;
use crate::engine::base::{CounterId, Id};
use crate::engine::language::Basic;
use crate::engine::model::{Act, Call, Node, Pack, Shortcut};
use crate::engine::state::{Age, ChangeKind, EntityId, Thing};

impl Machine {
    /// Goes on from the run's next node for as long as it can. Says whether it stopped because someone is dying.
    #[inline(always)]
    pub(super) fn hurry(&mut self, pack: &Pack, nodes: &[Node]) -> bool {
        let (mut at, mut steps, mut dying) = (self.run.at, self.meter.ration, false);
        while steps > 0 {
            let node = &nodes[at as usize];
            at = match &node.act {
                Act::Call(call @ Call { shortcut: Some(shortcut), .. }) => {
                    let Some(more) = self.take_shortcut(pack, node, call, shortcut, steps) else { break };
                    steps -= more;
                    if self.listeners.dying {
                        (at, steps, dying) = (at + 1, steps - 1, true);
                        break;
                    }
                    at + 1
                }
                Act::SetTarget(selector) => {
                    let Some(target) = self.known(selector) else { break };
                    self.run.set_target(target);
                    at + 1
                }
                Act::Require(condition) if at >= self.run.checked => {
                    let Some(holds) = self.plain(condition) else { break };
                    self.run.require(holds.is_true(), node, at)
                }
                Act::Else => self.run.otherwise(node, at),
                Act::Open { saves: false, .. } => at + 1,
                Act::Close { saves: false, leaves_for } => {
                    steps += 1;
                    self.run.close(*leaves_for, at)
                }
                _ => break,
            };
            steps -= 1;
        }
        (self.run.at, self.meter.ration) = (at, steps);
        dying
    }

    /// Gives the steps that it took beyond the statement's own.
    #[inline(always)]
    fn take_shortcut(&mut self, pack: &Pack, node: &Node, call: &Call, shortcut: &Shortcut, steps: i64) -> Option<i64> {
        let is_damage = shortcut.operation == Basic::Damage;
        if self.listeners.may_hear(if is_damage { DAMAGE_WINDOWS } else { COUNTER_WINDOWS }) {
            return None;
        }
        let amount = match shortcut.amount {
            Ok(constant) => constant,
            Err(place) => pack.whole(self.plain(&call.amounts[place as usize])?),
        };
        let recipients =
            if shortcut.on_target { self.run.env.target } else { self.known(call.recipients.selector()?)? };
        let (result, more) = match recipients {
            Group::One(only) if is_damage => (self.hurt(pack, node, only.entity()?, amount), 0),
            Group::One(only) => (self.adjust(pack, node, shortcut, only.entity()?, amount), 0),
            many if i64::from(many.len()) > steps => return None,
            many => (self.do_to_all(pack, node, shortcut, many, amount), many.len().saturating_sub(1).into()),
        };
        if call.has_result {
            self.run.result = result;
        }
        Some(more)
    }

    #[inline(never)]
    fn do_to_all(&mut self, pack: &Pack, node: &Node, shortcut: &Shortcut, group: Group, amount: i32) -> i32 {
        let Group::Many { start, len } = group else { return 0 };
        (start..start + len).fold(0, |total: i32, member| {
            total.saturating_add(match self.members[member as usize] {
                Thing::Entity(entity) if shortcut.operation == Basic::Damage => self.hurt(pack, node, entity, amount),
                Thing::Entity(entity) => self.adjust(pack, node, shortcut, entity, amount),
                Thing::Card(_) => 0,
            })
        })
    }

    #[inline(always)]
    fn hurt(&mut self, pack: &Pack, node: &Node, entity: EntityId, amount: i32) -> i32 {
        let health = &mut self.state.entities[entity.index()].health;
        // The dead have no health, and health that does not run out changes nothing but itself.
        if 0 < amount && amount < *health {
            let old = *health;
            *health = old - amount;
            self.record_counter(node, entity, CounterId::HEALTH, old, old - amount);
            return amount;
        }
        -self.change_with_care(pack, node, entity, CounterId::HEALTH, Basic::Gain, -amount.max(0))
    }

    #[inline(always)]
    fn adjust(&mut self, pack: &Pack, node: &Node, shortcut: &Shortcut, entity: EntityId, amount: i32) -> i32 {
        let (it, counter) = (&mut self.state.entities[entity.index()], shortcut.counter);
        // Nor does a counter that neither comes nor goes, and stays within its bounds.
        if let (true, Some(stored)) = (it.is_alive(), it.counters.value_mut(counter)) {
            let (old, new) =
                (*stored, if shortcut.operation == Basic::Set { amount } else { stored.wrapping_add(amount) });
            if 0 < old && 0 < new && new != old && (shortcut.min..=shortcut.max).contains(&new) {
                *stored = new;
                self.record_counter(node, entity, counter, old, new);
                return new - old;
            }
        }
        self.change_with_care(pack, node, entity, counter, shortcut.operation, amount)
    }

    #[inline(always)]
    fn record_counter(&mut self, node: &Node, entity: EntityId, counter: CounterId, old: i32, new: i32) {
        if let Some(change) =
            self.record(|| ChangeKind::Counter { holder: entity.into(), counter, old, new, age: Age::NONE })
        {
            change.cause.statement = node.statement;
        }
    }

    #[inline(never)]
    fn change_with_care(
        &mut self,
        pack: &Pack,
        node: &Node,
        entity: EntityId,
        counter: CounterId,
        operation: Basic,
        amount: i32,
    ) -> i32 {
        self.run.cause.statement = node.statement;
        let value = |old: i32| if operation == Basic::Set { amount } else { old.saturating_add(amount) };
        if self.state[entity].is_alive() { self.write_counter(pack, entity.into(), counter, value) } else { 0 }
    }
}
