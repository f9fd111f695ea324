//! Reads values through their modifiers.

use smallvec::SmallVec;

use super::once::Place;
use super::{Agent, Eval, Event, Group, Machine, Scene};
use crate::engine::base::{AbilityId, CounterId, Fraction, limits};
use crate::engine::language::{Topic, Window};
use crate::engine::model::{Content, Modifier, Pack, Standalone};
use crate::engine::state::{Audience, CardId, EntityId, Listener, Thing};

/// A value that modifiers may change.
#[derive(Clone, Copy)]
pub(crate) struct Modified {
    pub topic: Topic,
    /// TARGET and CARD.
    pub entity: EntityId,
    pub card: Option<CardId>,
    pub ability: Option<AbilityId>,
    /// The resource of a cost, and whether the cost lists it.
    pub resource: Option<(CounterId, bool)>,
    /// SOURCE.
    pub chooser: Option<EntityId>,
}

/// A copy to hand to a rare call. If that had the address of the original, the common case would have to keep it in
/// memory, and the compiler could not leave out what does not apply to it.
#[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
pub(crate) fn apart<T: Copy>(value: T) -> T {
    std::hint::black_box(value)
}

/// What the modifiers have made of a value.
struct Verdict {
    value: Fraction,
    has_applied: bool,
}

fn unnoted(_: &Listener, _: Fraction) {}

impl Modified {
    /// Whether SELF may choose that entity.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn targetable(scene: &Scene, entity: EntityId) -> Self {
        let played = scene.this.filter(|_| scene.is_a_play);
        Self { chooser: Some(scene.me), ..Self::of(Topic::Targetable, entity, played) }
    }
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(topic: Topic, entity: EntityId, card: Option<CardId>) -> Self {
        Self { topic, entity, card, ability: None, resource: None, chooser: None }
    }

    /// Whether a modifier's `Counter` and `Ability` take it in.
    fn is_for(&self, pack: &Pack, modifier: &Modifier) -> bool {
        let is_named = |key: &str| self.ability.is_some_and(|ability| *pack.abilities[ability].key == *key);
        modifier.ability.as_deref().is_none_or(is_named)
            && self.resource.is_none_or(|(resource, is_listed)| modifier.counter.map_or(is_listed, |it| it == resource))
    }
}

impl Machine {
    /// A counter with its modifiers, or 0 if either id is not this game's.
    pub fn read(&self, content: &Content, holder: Thing, counter: CounterId) -> i32 {
        self.query(content).read_any(holder, counter)
    }
}

impl Eval<'_> {
    /// A counter of a holder, either of which may be another game's. If its modifiers fail, it is as stored.
    pub(crate) fn read_any(&mut self, holder: Thing, counter: CounterId) -> i32 {
        let is_known = self.state().has(holder) && self.pack().counters.get(counter).is_some();
        let holder = self.state().holder_of(self.pack(), holder, counter);
        if !is_known {
            return 0;
        }
        let value = self.counter(holder, counter);
        if self.is_within_limits() { value } else { self.state().stored(holder, counter) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn may_be_modified(&self, topic: Topic) -> bool {
        self.machine.ledger.listeners().may_hear(topic)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn counter(&mut self, holder: Thing, counter: CounterId) -> i32 {
        self.note_read(holder);
        let stored = self.state().stored(holder, counter);
        if self.may_be_modified(Topic::Resource(counter)) {
            self.modified_counter(holder, counter, stored)
        } else {
            stored
        }
    }

    #[cold]
    #[inline(never)]
    fn modified_counter(&mut self, holder: Thing, counter: CounterId, stored: i32) -> i32 {
        let (pack, owner) = (self.pack(), self.state().owner(holder));
        self.note_counter(holder, counter);
        let is_most_health = counter == CounterId::MAX_HEALTH;
        if is_most_health && !pack.entities[self.state()[owner].kind()].has_health {
            return 0;
        }
        let verdict = self.judge(&Modified::of(Topic::Resource(counter), owner, holder.card()), stored.into(), unnoted);
        let value = pack.counters[counter].bound(pack.wide(verdict.value));
        if is_most_health && verdict.has_applied { value.max(1) } else { value }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn modified(&mut self, what: &Modified, written: Fraction) -> Fraction {
        self.judge(what, written, unnoted).value
    }

    /// Whether a value that is 1 by itself is left other than 0.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn allows(&mut self, what: Modified) -> bool {
        !self.may_be_modified(what.topic) || self.is_left(&apart(what))
    }

    #[cold]
    #[inline(never)]
    fn is_left(&mut self, what: &Modified) -> bool {
        self.pack().rounded(self.modified(what, Fraction::ONE)).is_true()
    }

    /// The modifier behind a value that is not [allowed](Eval::allows).
    pub(crate) fn forbidder(&mut self, what: &Modified) -> Option<Listener> {
        let pack = self.pack();
        self.culprit(what, Fraction::ONE, |value| !pack.rounded(value).is_true())
    }

    /// The modifier from which on a value stands in the way, unless it would by itself. Of several, it is the first
    /// with a `Why`, or else the first.
    #[cold]
    pub(crate) fn culprit(
        &mut self,
        what: &Modified,
        written: Fraction,
        is_in_the_way: impl Fn(Fraction) -> bool,
    ) -> Option<Listener> {
        let (pack, mut culprits) = (self.pack(), Vec::new());
        self.judge(
            what,
            written,
            |modifier, value| {
                if is_in_the_way(value) { culprits.push(*modifier) } else { culprits.clear() }
            },
        );
        let says_why = |it: &&Listener| pack.hooks[it.hook].modifier().is_some_and(|it| it.why.is_some());
        culprits.iter().find(says_why).or(culprits.first()).copied().filter(|_| !is_in_the_way(written))
    }

    /// Whether SELF may choose it.
    pub(crate) fn is_targetable(&mut self, scene: &Scene, entity: EntityId) -> bool {
        self.allows(Modified::targetable(scene, entity))
    }

    /// Whether a modifier of `CanEndTurn` lets a player end its turn.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_end_turn(&mut self, player: EntityId) -> bool {
        self.allows(Modified::of(Topic::CanEndTurn, player, None))
    }

    /// The modifier that does not.
    pub fn holds_up_turn(&mut self, player: EntityId) -> Option<Listener> {
        self.forbidder(&Modified::of(Topic::CanEndTurn, player, None))
    }

    /// `note` is shown each modifier that applies, with what it leaves.
    #[inline(never)]
    fn judge(&mut self, what: &Modified, value: Fraction, mut note: impl FnMut(&Listener, Fraction)) -> Verdict {
        let (pack, state, key, owner) = (self.pack(), self.state(), what.topic.key(), what.entity);
        let mut verdict = Verdict { value, has_applied: false };
        // Within its own modifiers, a value reads as it is stored.
        if self.extras.as_ref().is_some_and(|extras| extras.open.contains(&key)) || !self.is_within_limits() {
            return verdict;
        }
        self.note_modified(key);
        let (listeners, mut modifiers) = (self.machine.ledger.listeners(), SmallVec::<[&Listener; 8]>::new());
        listeners.each_candidate(
            key,
            owner,
            what.card,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |modifier, is_about_it| {
                self.work -= 1;
                if (is_about_it || pack.hooks[modifier.hook].concerns(state, modifier.holder, owner))
                    && self.is_in_force(modifier, owner)
                {
                    modifiers.push(modifier);
                }
            },
        );
        if modifiers.is_empty() {
            return verdict;
        }
        modifiers.sort_unstable_by_key(|modifier| modifier.rank());

        self.extras().open.push(key);
        for listener in &modifiers {
            let hook = &pack.hooks[listener.hook];
            let Some(modifier) = hook.modifier().filter(|it| what.is_for(pack, it)) else { continue };
            let (read, so_far) = (self.read(), verdict.value);
            let becomes = self.once_for_a_modifier(listener, |eval, place| {
                let mut scene = Scene::of_holder(state, listener.holder, hook.origin);
                (scene.target, scene.card) = (Group::one(owner), Group::of(what.card));
                // A modifier has no other word of an event than SOURCE, so any window will do.
                scene.event = what.chooser.map(|it| Event::new(&Agent::GAME, Window::Activated, it, Fraction::ONE));
                eval.apply_modifier(modifier, &scene, place, so_far)
            });
            if let Some(value) = becomes {
                verdict = Verdict { value, has_applied: true };
                note(listener, value);
            }
            // That a hidden card or status has modified something must not show, as it would if that were a read.
            if listener.holder.card().is_some_and(|card| self.machine.ledger.is_hidden(pack, card))
                || pack.hides_counters && self.is_of_hidden_status(listener)
            {
                self.extras().read = read;
            }
        }
        self.extras().open.pop();
        verdict
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn apply_modifier(&mut self, it: &Modifier, scene: &Scene, place: Place, so_far: Fraction) -> Option<Fraction> {
        self.spend(1);
        let mut applies = false;
        let value = self.within(it.depth, so_far, |eval| {
            eval.extras().remembered.place = place;
            applies = it.condition.as_ref().is_none_or(|condition| eval.value(scene, condition).is_true());
            if applies { eval.value(scene, &it.becomes) } else { so_far }
        });
        applies.then_some(value)
    }

    #[cold]
    fn is_of_hidden_status(&self, modifier: &Listener) -> bool {
        let (pack, state) = (self.pack(), self.state());
        let status = pack.hidden_status(pack.hooks[modifier.hook].origin);
        let seen_by = status.map_or(Audience::Everyone, |it| state.counter_audience(pack, modifier.holder, it));
        self.machine.ledger.secrets.viewer.is_some_and(|viewer| !seen_by.includes(state, viewer))
    }

    /// The dead modify no value but their own.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_in_force(&self, modifier: &Listener, whose: EntityId) -> bool {
        let (state, holder) = (self.state(), modifier.holder);
        let owner = state.owner(holder);
        (holder.card().is_none() || state.is_present(holder))
            && (owner == whose || state[owner].is_alive())
            && self.pack().hooks[modifier.hook].is_within(state, holder)
    }

    /// Whether an `If` holds, or there is none.
    pub(crate) fn holds(&mut self, scene: &Scene, condition: Option<&Standalone>) -> bool {
        condition.is_none_or(|condition| self.standalone(scene, condition).is_true())
    }

    /// Works out an expression that stands by itself, which is a step.
    pub(crate) fn standalone(&mut self, scene: &Scene, it: &Standalone) -> Fraction {
        self.spend(1);
        self.within(it.depth, Fraction::ZERO, |eval| eval.value(scene, &it.expr))
    }

    /// Works out another definition's expression, of that depth and with that VALUE. Past a limit it gives `so_far`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn within(
        &mut self,
        depth: u32,
        so_far: Fraction,
        work_out: impl FnOnce(&mut Self) -> Fraction,
    ) -> Fraction {
        let extras = self.extras();
        extras.depth += depth;
        let outer = (std::mem::replace(&mut extras.so_far, so_far), std::mem::take(&mut extras.remembered.place));
        if extras.depth as usize > limits::DEPTH + 1 {
            // With no step left, everything else stops too.
            (extras.too_deep, self.steps) = (true, -1);
        }
        let value = if self.is_within_limits() { work_out(self) } else { so_far };
        let extras = self.extras();
        (extras.depth, (extras.so_far, extras.remembered.place)) = (extras.depth - depth, outer);
        value
    }
}
