//! Reads counters, costs and `Playable` through their modifiers.

use smallvec::SmallVec;

use super::eval::{Eval, Scene};
use super::group::Group;
use super::listeners::Listener;
use crate::engine::base::{CounterId, Fraction, limits};
use crate::engine::language::{Expr, Topic};
use crate::engine::model::{Cost, Effect, Origin};
use crate::engine::state::{CardId, Thing};

impl Eval<'_> {
    #[inline]
    pub fn counter(&mut self, holder: Thing, counter: CounterId) -> i32 {
        self.peek(holder);
        let stored = self.machine.state.stored(holder, counter);
        if !self.machine.listeners.may_hear(Topic::Resource(counter).bit()) {
            return stored;
        }
        let (value, bounds) =
            (self.modified(Topic::Resource(counter), holder, stored.into()), &self.pack.counters[counter]);
        self.pack.whole(value).clamp(bounds.min, bounds.max)
    }

    /// What one resource of a card's cost comes to, unless it is X.
    #[inline]
    pub fn cost(&mut self, card: CardId, cost: &Cost) -> Option<i32> {
        let Cost::Amount { amount, depth } = cost else { return None };
        self.spend(1);
        let mut value = amount.constant().unwrap_or_else(|| {
            let scene = Scene::of(self.machine.state[card].owner, Some(card));
            self.within(scene, *depth, |eval| eval.value(amount)).unwrap_or(Fraction::ZERO)
        });
        if self.machine.listeners.may_hear(Topic::Cost.bit()) {
            value = self.modified(Topic::Cost, card.into(), value);
        }
        Some(self.pack.whole(value).max(0))
    }

    pub(super) fn total_cost(&mut self, card: CardId) -> i32 {
        self.peek(card.into());
        let costs = &self.pack.cards[self.machine.state[card].kind()].cost;
        costs.iter().filter_map(|(_, cost)| self.cost(card, cost)).fold(0, i32::saturating_add)
    }

    #[inline]
    pub(super) fn is_playable(&mut self, card: CardId) -> bool {
        !self.machine.listeners.may_hear(Topic::Playable.bit()) || {
            let value = self.modified(Topic::Playable, card.into(), Fraction::ONE);
            self.pack.whole(value) != 0
        }
    }

    fn modified(&mut self, topic: Topic, whose: Thing, mut value: Fraction) -> Fraction {
        if self.modifying.contains(&topic) || !self.spend(0) {
            return value;
        }
        let (pack, machine) = (self.pack, self.machine);
        let owner = machine.state.owner(whose);
        let shelves = machine.listeners.candidates(topic, owner, whose.card());
        self.spent.work -= shelves.iter().map(|shelf| shelf.len() as i64).sum::<i64>();
        let applies = |it: &&Listener| {
            machine.is_in_force(pack, it, owner) && machine.concerns(&pack.hooks[it.hook], it.holder, owner)
        };
        let mut modifiers: SmallVec<[&Listener; 8]> = shelves.into_iter().flatten().filter(applies).collect();
        modifiers.sort_unstable();
        self.modifying.push(topic);
        for modifier in modifiers {
            let hook = &pack.hooks[modifier.hook];
            let Effect::Modifier { condition, becomes, depth } = &hook.effect else { continue };
            let scene = Scene {
                target: Group::One(owner.into()),
                card: Group::of(whose.card()),
                so_far: value,
                ..self.scene_of(modifier)
            };
            self.peek(modifier.holder);
            self.spend(1);
            value = self
                .within(scene, *depth, |eval| eval.holds(condition.as_ref()).then(|| eval.value(becomes)))
                .flatten()
                .unwrap_or(value);
        }
        self.modifying.pop();
        value
    }

    fn holds(&mut self, condition: Option<&Expr>) -> bool {
        condition.is_none_or(|condition| self.value(condition).is_true())
    }

    fn scene_of(&self, modifier: &Listener) -> Scene {
        let (state, this) = (&self.machine.state, modifier.holder.card());
        let status = if let Origin::Status(status) = self.pack.hooks[modifier.hook].origin {
            Some((modifier.holder, status))
        } else {
            None
        };
        Scene { status, x: this.map_or(0, |card| state[card].x), ..Scene::of(state.owner(modifier.holder), this) }
    }

    /// Works out another definition's expression, unless a limit has been passed.
    fn within<T>(&mut self, scene: Scene, depth: u32, work_out: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += depth;
        self.spent.too_deep |= self.depth as usize > limits::DEPTH + 1;
        let outer = std::mem::replace(&mut self.scene, scene);
        let value = self.spend(0).then(|| work_out(self));
        (self.scene, self.depth) = (outer, self.depth - depth);
        value
    }
}
