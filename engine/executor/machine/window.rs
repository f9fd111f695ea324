//! Opens windows, and finds who hears them.

use super::activity::Frame;
use super::{Agent, Event, Machine, Pausable, apart};
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::rules::Queued;
use crate::engine::language::{Topic, Window};
use crate::engine::model::{Content, Effect, Hook, Origin, Pack};
use crate::engine::state::{Age, CardId, EntityId, GameState, Listener, Thing};

/// An open window while the game is paused.
#[derive(Clone, Debug)]
pub(crate) struct ParkedWindow {
    pub(super) event: Event,
    /// Who hears it: the machine's waiting listeners from `first` on. Those before `next` have heard it.
    first: usize,
    next: usize,
}

impl Machine {
    /// Opens a window, and gives what its triggers make of the amount, unless they cancel the event.
    ///
    /// `detail` fills in the rest of the event, which is only built if somebody may hear it.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn open(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
        amount: Fraction,
        detail: impl FnOnce(&mut Event),
    ) -> Pausable<Option<Fraction>> {
        self.open_and_read(content, agent, (window, target, amount), detail, |_| {})
    }

    /// The same. If anyone has heard it, `read` is shown what they have left of the event.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn open_and_read(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        (window, target, amount): (Window, EntityId, Fraction),
        detail: impl FnOnce(&mut Event),
        read: impl FnOnce(&Event),
    ) -> Pausable<Option<Fraction>> {
        // A bit never leaves this mask, so a window that was open when the game paused is sure to get past it.
        if !self.ledger.listeners().may_hear(Topic::Window(window)) {
            return Ok(Some(amount));
        }
        self.ledger.secrets.opened |= Topic::Window(window).bit();
        let about = Event::about(agent, window, target);
        if !self.ledger.listeners().may_hear_of(Topic::Window(window), about) && !self.is_resuming() {
            return Ok(Some(amount));
        }
        let mut event = Event::new(agent, window, target, amount);
        detail(&mut event);
        self.announce(content, agent, &mut event)?;
        read(&event);
        Ok((!event.cancelled).then_some(event.intensity))
    }

    /// The same, for a before-window in which REDIRECT can change the receiver.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn open_for(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        (window, counter): (Window, Option<CounterId>),
        receiver: &mut EntityId,
        amount: Fraction,
    ) -> Pausable<Option<Fraction>> {
        let detail = move |event: &mut Event| event.counter = counter;
        self.open_and_read(content, agent, (window, *receiver, amount), detail, |event| *receiver = event.about)
    }

    /// The same, for a before-window whose event has no detail.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn open_before(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
        amount: Fraction,
    ) -> Pausable<Option<Fraction>> {
        self.open(content, agent, window, target, amount, |_| {})
    }

    /// The same, for an after-window. Its amount is 1, unless `detail` gives another.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn open_after(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
        detail: impl FnOnce(&mut Event),
    ) -> Pausable {
        self.open(content, agent, window, target, Fraction::ONE, detail).map(drop)
    }

    /// CardMoved is about a card's new owner, but a trigger with `From` takes it to be about the old one.
    #[cold]
    pub(crate) fn open_for_taken_card(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        [old_owner, owner]: [EntityId; 2],
        detail: impl FnOnce(&mut Event),
    ) -> Pausable {
        let mut event = Event::new(agent, Window::CardMoved, owner, Fraction::ONE);
        event.taken_from = Some(old_owner);
        self.ledger.secrets.opened |= Topic::Window(event.window).bit();
        detail(&mut event);
        self.hear(content, agent, &mut event)
    }

    /// Most windows are only their triggers. `hearing.rs` goes through the others.
    #[inline(never)]
    fn announce(&mut self, content: &Content, agent: &mut Agent, event: &mut Event) -> Pausable {
        let is_more = match self.stacks.frames.last() {
            None => self.ledger.listeners().may_have_sequel(event.window),
            Some(parked) => matches!(parked, Frame::Hearing(_)),
        };
        if !is_more {
            self.run_triggers(content, agent, event, |m, event, first| {
                m.find_listeners(&content.pack, event, first, |_| true)
            })?;
            if !event.cancelled {
                return Ok(());
            }
        }
        if is_more || self.is_redirected() {
            self.hear(content, agent, event)?;
        }
        if event.cancelled {
            self.record_cancel();
        }
        Ok(())
    }

    /// Runs those whom `find` adds to the waiting, which it is told where they start among.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn run_triggers(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        event: &mut Event,
        find: impl FnOnce(&mut Self, &Event, usize),
    ) -> Pausable {
        let (mut first, mut next) = (self.stacks.waiting.len(), self.stacks.waiting.len());
        let mut found_at = Some(self.ledger.written());
        if self.is_resuming() {
            ParkedWindow { event: *event, first, next } = self.unpark();
            found_at = None;
        } else {
            find(self, event, first);
            if self.stacks.waiting.len() == first {
                return self.check_limits();
            }
            self.step()?;
            self.observe(|observer, m| observer.open(m, &content.pack, event));
        }
        while next < self.stacks.waiting.len() && !event.cancelled {
            let is_unchanged = found_at == Some(self.ledger.written());
            if let Err(pause) = self.tell(content, agent, next, event, is_unchanged) {
                return self.park_for(pause, ParkedWindow { event: *event, first, next });
            }
            next += 1;
        }
        self.stacks.waiting.truncate(first);
        Ok(())
    }

    /// Adds the wanted of those who hear an event to the waiting, and puts all from `first` in the order they run.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn find_listeners(
        &mut self,
        pack: &Pack,
        event: &Event,
        first: usize,
        is_wanted: impl Fn(&Listener) -> bool,
    ) {
        let (state, waiting) = (self.ledger.state(), &mut self.stacks.waiting);
        let card = event.card.only().and_then(Thing::card);
        self.ledger.listeners().each_candidate(
            Topic::Window(event.window).key(),
            event.about,
            card,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |listener, is_about_it| {
                self.meter.add_work(1);
                if is_wanted(listener) && hears(pack, state, listener, event, is_about_it) {
                    waiting.push(*listener);
                }
            },
        );
        if waiting.len() > first + 1 {
            waiting[first..].sort_unstable_by_key(Listener::rank);
        }
    }

    /// Runs the waiting listener at that place, if it is due. Unless the game has changed since it was found, it is
    /// sure to be still listening.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn tell(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        at: usize,
        event: &mut Event,
        is_unchanged: bool,
    ) -> Pausable {
        let (pack, listener) = (&*content.pack, self.stacks.waiting[at]);
        let hook = pack.hooks.get(listener.hook);
        if self.is_resuming() {
            self.resume_trigger(content, event)?;
        } else if (is_unchanged || self.still_listens(pack, listener, event))
            && self.is_due(content, agent, listener, hook, event)?
        {
            self.start_trigger(content, listener, hook, event, false)?;
        } else {
            return Ok(());
        }
        self.observe(move |observer, m| observer.heard(m, pack, &m.stacks.waiting[at], event));
        Ok(())
    }

    /// Whether a listener whose turn has come is to run now. One that is `Queued` joins the queue instead.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn is_due(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        listener: Listener,
        hook: Option<&Hook>,
        event: &mut Event,
    ) -> Pausable<bool> {
        let Some(Hook { effect: Effect::Trigger(trigger), .. }) = hook else {
            return self.show_changes(agent).map(|()| true);
        };
        if !trigger.is_plain && trigger.queued {
            self.queue.push_back(Queued::Trigger(apart(listener), *event));
            return self.step().map(|()| false);
        } else if self.is_running(trigger.script, listener.holder) {
            return Ok(false);
        }
        self.show_changes(agent)?;
        if trigger.is_plain { Ok(true) } else { self.admits(content, apart(listener), event) }
    }

    /// Those cards, which are in order, have changed hands or become others, so what they had yet to do is dropped.
    #[cold]
    pub fn drop_triggers_of(&mut self, cards: &[CardId]) {
        self.drop_triggers(|listener| listener.holder.card().is_some_and(|card| cards.binary_search(&card).is_ok()));
    }

    /// The same for those of a holder's definition, which it has lost.
    pub(crate) fn drop_own_triggers(&mut self, pack: &Pack, holder: Thing) {
        let is_own = |hook: &Hook| matches!(hook.origin, Origin::Card(_) | Origin::Entity(_));
        self.drop_triggers(|listener| listener.holder == holder && pack.hooks.get(listener.hook).is_some_and(is_own));
    }

    fn drop_triggers(&mut self, is_dropped: impl Fn(&Listener) -> bool) {
        self.add_work((self.queue.len() + self.stacks.waiting.len()) / 8);
        let queued =
            self.queue.iter_mut().filter_map(|it| if let Queued::Trigger(it, _) = it { Some(it) } else { None });
        for listener in self.stacks.waiting.iter_mut().chain(queued) {
            if is_dropped(listener) {
                listener.age = Age::NEVER;
            }
        }
    }

    /// Whether one who heard a window open is still there to run.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn still_listens(&self, pack: &Pack, listener: Listener, event: &Event) -> bool {
        let state = self.state();
        can_listen(state, listener.holder, event)
            && match (pack.hooks.get(listener.hook).map(|hook| hook.origin), listener.holder) {
                (None, _) => state.delay(listener.age).is_some(),
                (Some(Origin::Status(status)), holder) => state.age(holder, status) == listener.age,
                (Some(_), Thing::Card(card)) => state[card].face.age == listener.age,
                (Some(_), Thing::Entity(_)) => listener.age != Age::NEVER,
            }
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn hears(pack: &Pack, state: &GameState, listener: &Listener, event: &Event, is_about_it: bool) -> bool {
    let holder = listener.holder;
    if listener.age >= event.too_young || !can_listen(state, holder, event) {
        return false;
    }
    // A DELAY has no hook to narrow it.
    let Some(hook) = pack.hooks.get(listener.hook) else { return true };
    hook.matches(event)
        && hook.is_within(state, holder)
        && (is_about_it || hook.concerns(state, holder, event.subject_for(pack, state, state.owner(holder))))
}

/// The dead hear only their own Died.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn can_listen(state: &GameState, holder: Thing, event: &Event) -> bool {
    let owner = state.owner(holder);
    (state[owner].is_alive() || event.window == Window::Died && event.about == owner)
        && (holder.card().is_none() || state.is_present(holder))
}
