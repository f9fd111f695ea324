//! Opens windows, and runs the triggers that hear them.

use std::sync::Arc;

use super::group::Group;
use super::listeners::{Listener, turn_taker};
use super::run::Run;
use super::script::Owed;
use super::turns::Queued;
use super::{Flow, Frame, Limit, Machine, Pause};
use crate::engine::base::{CounterId, EventId, Fraction, TagId, ZoneId, limits};
use crate::engine::language::{Of, Topic, Window};
use crate::engine::model::{Content, Hook, Origin, Pack, ScriptRef};
use crate::engine::state::{Age, ChangeKind, Delay, Delayed, EntityId, Thing};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub window: Window,
    pub about: EntityId,
    pub source: EntityId,
    pub target: Option<EntityId>,
    pub card: Group,
    pub counter: Option<CounterId>,
    pub from: Option<ZoneId>,
    pub to: Option<ZoneId>,
    pub tags: Tags,
    pub intensity: Fraction,
    pub cancelled: bool,
    /// Listeners of this age or younger do not hear it.
    pub too_young: Age,
}

/// The tags of the events that a script causes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tags {
    Of(Origin),
    /// Those of an AS, as a stretch of [`Machine::tags`].
    Listed {
        start: u32,
        len: u32,
    },
}

/// A window whose event is the last of [`Machine::events`], and whose listeners end [`Machine::waiting`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Opened {
    first: u32,
    next: u32,
    in_trigger: bool,
}

impl Machine {
    /// An event that the current run causes, with an intensity of 1.
    #[inline(always)]
    pub(super) fn event(&self, window: Window, about: EntityId) -> Event {
        Event {
            window,
            about,
            source: self.run.cause.actor.unwrap_or(about),
            target: Some(about),
            card: Group::of(self.run.cause.card),
            counter: None,
            from: None,
            to: None,
            tags: self.run.env.tags,
            intensity: Fraction::ONE,
            cancelled: false,
            too_young: Age(u32::MAX),
        }
    }

    /// Opens a window. `detail` fills in its event, which is only built if somebody may hear it.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        content: &Content,
        window: Window,
        about: EntityId,
        detail: impl FnOnce(&mut Event),
    ) -> Flow {
        if !self.listeners.may_hear_of(Topic::Window(window), about) {
            return Ok(());
        }
        let mut event = self.event(window, about);
        detail(&mut event);
        self.announce(content, &event)
    }

    /// Opens a window with an amount. [`Machine::verdict`] then holds what became of it.
    #[inline(always)]
    pub(super) fn open_before(
        &mut self,
        content: &Content,
        window: Window,
        about: EntityId,
        amount: Fraction,
        detail: impl FnOnce(&mut Event),
    ) -> Flow {
        self.verdict = Some(amount);
        self.open(content, window, about, |event| {
            event.intensity = amount;
            detail(event);
        })
    }

    fn announce(&mut self, content: &Content, event: &Event) -> Flow {
        let (pack, first) = (&*content.pack, self.waiting.len());
        let card = if let Group::One(Thing::Card(card)) = event.card { Some(card) } else { None };
        let [own, of_card, of_anyone] = self.listeners.candidates(Topic::Window(event.window), event.about, card);
        let looked_at = own.len() + of_card.len() + of_anyone.len();
        for listener in own {
            if self.hears(pack, listener, event) {
                self.waiting.push(*listener);
            }
        }
        if looked_at > own.len() {
            let mut waiting = std::mem::take(&mut self.waiting);
            waiting.extend(of_card.iter().chain(of_anyone).filter(|listener| self.hears(pack, listener, event)));
            waiting[first..].sort_unstable();
            self.waiting = waiting;
        }
        self.work(looked_at)?;
        if self.waiting.len() == first {
            return Ok(());
        }
        self.step()?;
        self.events.push(*event);
        self.hear(content, Opened { first: first as u32, next: first as u32, in_trigger: false })
    }

    #[inline(always)]
    fn hears(&self, pack: &Pack, listener: &Listener, event: &Event) -> bool {
        let owner = self.state.owner(listener.holder);
        let subject = if self.takes_as_own(pack, owner, event) { owner } else { event.about };
        if listener.age >= event.too_young || !self.can_listen(listener.holder, event) {
            return false;
        }
        let Some(hook) = pack.hooks.get(listener.hook) else { return subject == owner };
        fn fits<T: PartialEq>(wanted: Option<T>, actual: Option<T>) -> bool {
            wanted.is_none() || wanted == actual
        }
        let narrowed = hook
            .trigger()
            .is_some_and(|it| fits(it.counter, event.counter) && fits(it.from, event.from) && fits(it.to, event.to));
        let about_itself = hook.of.is_none() && event.window.is_about_a_card() && listener.holder.card().is_some();
        narrowed
            && self.is_within(hook, listener.holder)
            && (about_itself || self.concerns(hook, listener.holder, subject))
    }

    /// Whether the window is about this listener's owner, whoever it was opened for.
    #[inline]
    fn takes_as_own(&self, pack: &Pack, owner: EntityId, event: &Event) -> bool {
        event.window.is_about_everyone()
            || event.window.is_about_a_turn() && turn_taker(pack, &self.state, owner) == event.about
    }

    /// The dead hear only their own Died.
    #[inline]
    fn can_listen(&self, holder: Thing, event: &Event) -> bool {
        let owner = self.state.owner(holder);
        (self.state[owner].is_alive() || event.window == Window::Died && event.about == owner)
            && (holder.card().is_none() || self.state.is_present(holder))
    }

    /// The dead modify no value but their own.
    pub(super) fn is_in_force(&self, pack: &Pack, modifier: &Listener, whose: EntityId) -> bool {
        let (holder, owner) = (modifier.holder, self.state.owner(modifier.holder));
        (holder.card().is_none() || self.state.is_present(holder))
            && (owner == whose || self.state[owner].is_alive())
            && self.is_within(&pack.hooks[modifier.hook], holder)
    }

    #[inline]
    fn is_within(&self, hook: &Hook, holder: Thing) -> bool {
        hook.within.is_empty()
            || holder.card().is_none_or(|card| self.state[card].zone().is_some_and(|zone| hook.within.contains(&zone)))
    }

    /// Whether a hook's `Of` takes in that entity.
    #[inline]
    pub(super) fn concerns(&self, hook: &Hook, holder: Thing, subject: EntityId) -> bool {
        let owner = self.state.owner(holder);
        match hook.of {
            None | Some(Of::Me) => subject == owner,
            Some(Of::Anyone) => true,
            Some(of) => (self.state[subject].side() == self.state[owner].side()) == (of == Of::Allies),
        }
    }

    /// Whether one who heard a window open is still there to run.
    pub(super) fn still_listens(&self, pack: &Pack, listener: &Listener, event: &Event) -> bool {
        self.can_listen(listener.holder, event)
            && match (pack.hooks.get(listener.hook).map(|hook| hook.origin), listener.holder) {
                (None, _) => self.state.delay(listener.age).is_some(),
                (Some(Origin::Status(status)), holder) => self.state.age(holder, status) == listener.age,
                (_, Thing::Card(card)) => self.state[card].face.age == listener.age,
                (_, Thing::Entity(_)) => true,
            }
    }

    pub(super) fn hear(&mut self, content: &Content, mut opened: Opened) -> Flow {
        let flow = self.run_listeners(content, &mut opened);
        self.park(flow, || Frame::Window(opened))
    }

    fn run_listeners(&mut self, content: &Content, opened: &mut Opened) -> Flow {
        let (pack, top) = (&*content.pack, self.events.len() - 1);
        loop {
            if std::mem::take(&mut opened.in_trigger) {
                self.leave();
            }
            let event = &self.events[top];
            let Some(&listener) = self.waiting.get(opened.next as usize).filter(|_| !event.cancelled) else { break };
            if !self.still_listens(pack, &listener, event) {
                opened.next += 1;
            } else if pack.hooks.get(listener.hook).and_then(Hook::trigger).is_some_and(|trigger| trigger.queued) {
                self.queue.push_back(Queued::Trigger(listener, *event));
                opened.next += 1;
                self.step()?;
            } else if self.is_running(&listener) {
                opened.next += 1;
            } else {
                self.show_news()?;
                (opened.next, opened.in_trigger) = (opened.next + 1, true);
                self.run_trigger(content, listener)?;
            }
        }
        self.verdict = self.events.pop().filter(|event| !event.cancelled).map(|event| event.intensity);
        self.waiting.truncate(opened.first as usize);
        Ok(())
    }

    fn is_running(&self, listener: &Listener) -> bool {
        let is_it = |run: &Run| run.listener.is_some_and(|it| it.hook == listener.hook && it.holder == listener.holder);
        listener.hook != Listener::DELAY && (is_it(&self.run) || self.outer_runs.iter().any(is_it))
    }

    /// Enters and runs a trigger for the last of [`Machine::events`]. The caller leaves it.
    pub(super) fn run_trigger(&mut self, content: &Content, listener: Listener) -> Flow {
        let (pack, top) = (&*content.pack, self.events.len() - 1);
        if top >= limits::DEPTH {
            return Err(Pause::Passed(Limit::Triggers));
        }
        let owner = self.state.owner(listener.holder);
        if self.events[top].window.is_about_everyone() || self.events[top].window.is_about_a_turn() {
            let whose = if self.takes_as_own(pack, owner, &self.events[top]) { owner } else { self.events[top].about };
            (self.events[top].source, self.events[top].target) = (whose, Some(whose));
        }
        self.touch(pack, listener.holder);
        match pack.hooks.get(listener.hook) {
            Some(hook) => {
                self.enter_trigger(pack, hook, listener.holder)?;
                self.run.listener = Some(listener);
            }
            None => self.state.delay(listener.age).cloned().map_or(Ok(()), |delay| self.enter_delay(pack, delay))?,
        }
        self.run_script(content, Owed::Nothing)
    }

    pub(super) fn enter_trigger(&mut self, pack: &Pack, hook: &Hook, holder: Thing) -> Flow {
        let script = hook.trigger().map_or(ScriptRef::EMPTY, |trigger| ScriptRef::Content(trigger.script));
        self.enter(pack, script, hook.origin, self.state.owner(holder), holder.card())?;
        self.face_window();
        self.run.x = holder.card().map_or(0, |card| self.state[card].x);
        if let Origin::Status(status) = hook.origin {
            self.run.status = Some((holder, status));
        }
        Ok(())
    }

    /// Gives a new run what its window starts it with.
    #[inline(always)]
    fn face_window(&mut self) {
        let top = self.events.len() - 1;
        self.run.event = Some(top as u32);
        self.run.set_target(Group::of(self.events[top].target));
        if self.run.cause.card.is_none() {
            self.run.env.selection = self.events[top].card;
        }
    }

    #[inline(never)]
    fn enter_delay(&mut self, pack: &Pack, delay: Arc<Delay>) -> Flow {
        self.enter(pack, delay.script.clone(), delay.origin, delay.holder, delay.this)?;
        self.face_window();
        (self.run.at, self.run.status, self.run.x) = (delay.node + 1, delay.status, delay.x);
        if let Some(target) = &delay.target {
            self.run.env.target = self.group(target.iter().copied());
            self.run.original = self.run.env.target;
        }
        if let Some(selection) = &delay.selection {
            self.run.env.selection = self.group(selection.iter().copied());
        }
        if let Some(tags) = &delay.tags {
            self.run.env.tags = self.list_tags(tags);
        }
        let slots = &mut self.numbers[self.run.floors.lets as usize..];
        slots.iter_mut().zip(&delay.lets).for_each(|(slot, kept)| *slot = *kept);
        self.write(pack, ChangeKind::Delay { delay: Delayed(delay), added: false });
        Ok(())
    }

    pub(super) fn list_tags(&mut self, tags: &[TagId]) -> Tags {
        let start = self.tags.len() as u32;
        self.tags.extend_from_slice(tags);
        self.meter.work(tags.len());
        Tags::Listed { start, len: tags.len() as u32 }
    }

    pub(super) fn tag_list<'a>(&'a self, pack: &'a Pack, tags: Tags) -> &'a [TagId] {
        match tags {
            Tags::Of(origin) => pack.tags_of(origin),
            Tags::Listed { start, len } => &self.tags[start as usize..][..len as usize],
        }
    }

    /// MODIFY. Only a gain can be negative.
    #[inline]
    pub(super) fn modify(&mut self, amount: Fraction) {
        if let Some(event) = self.run.event.map(|event| &mut self.events[event as usize]) {
            event.intensity = if event.window.is_about_a_counter() { amount } else { amount.at_least_zero() };
        }
    }

    pub(super) fn emit(&mut self, content: &Content, event: EventId, about: EntityId, amount: Fraction) -> Flow {
        // An after-window has no later moment at which its amount is rounded.
        let amount = if content.pack.events[event].before { amount } else { content.pack.whole(amount).into() };
        let selection = self.run.env.selection;
        let flow = self.open_before(content, Window::Event(event), about, amount, |event| event.card = selection);
        self.park(flow, || Frame::Emitted)?;
        self.emitted(&content.pack)
    }

    pub(super) fn emitted(&mut self, pack: &Pack) -> Flow {
        self.achieved(self.verdict.map_or(0, |amount| pack.whole(amount)))
    }

    /// Ends an operation with an after-window.
    #[inline(always)]
    pub(super) fn achieved_after(&mut self, result: i32, flow: Flow) -> Flow {
        self.park(flow, || Frame::Result(result))?;
        self.achieved(result)
    }
}
