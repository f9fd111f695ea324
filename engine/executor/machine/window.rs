//! Opens windows, and finds who hears them.

use super::{Agent, Flow, Group, Machine, Tags};
use crate::engine::base::{CounterId, Fraction, ZoneId};
use crate::engine::executor::rules::Queued;
use crate::engine::language::{Of, Topic, Whom, Window};
use crate::engine::model::{Content, Hook, Origin, Pack};
use crate::engine::state::{Age, Candidates, EntityId, GameState, Listener, Thing};

/// What a window tells its triggers.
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

/// An open window while the game is paused.
#[derive(Clone, Debug)]
pub(crate) struct ParkedWindow {
    event: Event,
    audience: Audience,
}

/// Who hears a window: the machine's waiting listeners from `first` on. Those before `next` have heard it.
#[derive(Clone, Copy, Debug)]
struct Audience {
    first: u32,
    next: u32,
}

impl Event {
    /// The agent is its source. With no actor, as when a turn starts, the target is that too.
    #[inline(always)]
    pub fn new(agent: &Agent, window: Window, target: EntityId, intensity: Fraction) -> Self {
        Self {
            window,
            about: Self::about(agent, window, target),
            source: agent.cause.actor.unwrap_or(target),
            target: Some(target),
            card: Group::of(agent.cause.card),
            counter: None,
            from: None,
            to: None,
            tags: agent.tags,
            intensity,
            cancelled: false,
            too_young: Age(u32::MAX),
        }
    }

    #[inline(always)]
    fn about(agent: &Agent, window: Window, target: EntityId) -> EntityId {
        if window.row().about == Whom::Source { agent.cause.actor.unwrap_or(target) } else { target }
    }

    #[inline(always)]
    pub fn modify(&mut self, amount: Fraction) {
        self.intensity = self.window.admit(amount);
    }

    /// Whom it is about for a listener of that owner's. Windows of turns and rounds can be about several at once.
    #[inline(always)]
    pub(super) fn subject_for(&self, pack: &Pack, state: &GameState, owner: EntityId) -> EntityId {
        match self.window.row().about {
            Whom::Everyone => owner,
            Whom::TurnTaker if state.turn_taker(pack, owner) == self.about => owner,
            Whom::TurnTaker | Whom::Source | Whom::Target => self.about,
        }
    }
}

impl Hook {
    /// Whether its `Of` takes in that entity.
    #[inline(always)]
    pub(super) fn concerns(&self, state: &GameState, holder: Thing, subject: EntityId) -> bool {
        let owner = state.owner(holder);
        match self.of {
            None | Some(Of::Me) => subject == owner,
            Some(Of::Allies) => state[subject].side() == state[owner].side(),
            Some(Of::Foes) => state[subject].side() != state[owner].side(),
            Some(Of::Anyone) => true,
        }
    }

    /// Whether a card that holds it is where its `In` says.
    #[inline(always)]
    pub(super) fn is_within(&self, state: &GameState, holder: Thing) -> bool {
        let is_there =
            |zone: Option<ZoneId>| self.within.is_empty() || zone.is_some_and(|it| self.within.contains(&it));
        holder.card().is_none_or(|card| is_there(state[card].zone()))
    }

    /// Whether an event is what its `Counter`, `From` and `To` ask for.
    #[inline(always)]
    fn matches(&self, event: &Event) -> bool {
        fn fits<T: PartialEq>(wanted: Option<T>, actual: Option<T>) -> bool {
            wanted.is_none() || wanted == actual
        }
        let trigger = self.trigger();
        trigger.is_some_and(|it| fits(it.counter, event.counter) && fits(it.from, event.from) && fits(it.to, event.to))
    }
}

impl Machine {
    /// Opens a window, and gives what its triggers make of the amount, unless they cancel the event.
    ///
    /// `detail` fills in the rest of the event, which is only built if somebody may hear it.
    #[inline(always)]
    pub(crate) fn open(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
        amount: Fraction,
        detail: impl FnOnce(&mut Event),
    ) -> Flow<Option<Fraction>> {
        // A bit never leaves this mask, so a window that was open when the game paused is sure to get past it.
        if !self.ledger.listeners().may_hear(Topic::Window(window)) {
            return Ok(Some(amount));
        }
        let about = Event::about(agent, window, target);
        if !self.ledger.listeners().may_hear_of(Topic::Window(window), about) && !self.is_resuming() {
            return Ok(Some(amount));
        }
        let mut event = Event::new(agent, window, target, amount);
        detail(&mut event);
        self.announce(content, agent, &mut event)?;
        Ok((!event.cancelled).then_some(event.intensity))
    }

    /// Opens a window whose event has no detail.
    #[inline(always)]
    pub(crate) fn open_with(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
        amount: Fraction,
    ) -> Flow<Option<Fraction>> {
        self.open(content, agent, window, target, amount, |_| {})
    }

    /// Opens an after-window whose event has no amount either.
    #[inline(always)]
    pub(crate) fn open_plain(
        &mut self,
        content: &Content,
        agent: &mut Agent,
        window: Window,
        target: EntityId,
    ) -> Flow {
        self.open(content, agent, window, target, Fraction::ONE, |_| {}).map(drop)
    }

    #[inline(never)]
    fn announce(&mut self, content: &Content, agent: &mut Agent, event: &mut Event) -> Flow {
        let mut audience = if self.is_resuming() {
            let parked: ParkedWindow = self.unpark();
            *event = parked.event;
            parked.audience
        } else {
            let first = self.stacks.waiting.len() as u32;
            self.find_listeners(&content.pack, event);
            if self.stacks.waiting.len() == first as usize {
                return self.work(0);
            }
            self.step()?;
            self.observe(|observer, m| observer.open(m, &content.pack, event));
            Audience { first, next: first }
        };
        if let Err(pause) = self.run_listeners(content, agent, event, &mut audience.next) {
            return self.park_for(pause, ParkedWindow { event: *event, audience });
        }
        self.stacks.waiting.truncate(audience.first as usize);
        Ok(())
    }

    /// Adds those who hear an event to the waiting, in the order they run.
    #[inline(always)]
    fn find_listeners(&mut self, pack: &Pack, event: &Event) {
        let (state, waiting) = (self.ledger.state(), &mut self.stacks.waiting);
        let card = event.card.only().and_then(Thing::card);
        let Candidates { own, of_card, of_anyone } =
            self.ledger.listeners().candidates(Topic::Window(event.window), event.about, card);
        let hears = |listener: &Listener| {
            let hook = pack.hooks.get(listener.hook);
            listener.age < event.too_young
                && can_listen(state, listener.holder, event)
                && hook.is_none_or(|hook| hook.matches(event) && hook.is_within(state, listener.holder))
        };
        let first = waiting.len();
        own.iter().filter(|it| hears(it)).for_each(|it| waiting.push(*it));
        if of_card.len() + of_anyone.len() > 0 {
            let concerns = |it: &&Listener| {
                let subject = event.subject_for(pack, state, state.owner(it.holder));
                pack.hooks.get(it.hook).is_none_or(|hook| hook.concerns(state, it.holder, subject))
            };
            waiting.extend(of_card.iter().chain(of_anyone.iter().filter(concerns)).filter(|it| hears(it)));
            waiting[first..].sort_unstable();
        }
        self.meter.add_work(own.len() + of_card.len() + of_anyone.len());
    }

    #[inline(always)]
    fn run_listeners(&mut self, content: &Content, agent: &mut Agent, event: &mut Event, next: &mut u32) -> Flow {
        while let Some(&listener) = self.stacks.waiting.get(*next as usize).filter(|_| !event.cancelled) {
            if self.is_resuming() || self.is_due(&content.pack, agent, &listener, event)? {
                self.run_trigger(content, &listener, event)?;
                self.observe(|observer, m| observer.heard(m, &content.pack, &listener, event));
            }
            *next += 1;
        }
        Ok(())
    }

    /// Whether a listener whose turn has come is to run now. One that is `Queued` joins the queue instead.
    #[inline(always)]
    fn is_due(&mut self, pack: &Pack, agent: &mut Agent, listener: &Listener, event: &Event) -> Flow<bool> {
        if !self.still_listens(pack, listener, event) {
            return Ok(false);
        } else if pack.hooks.get(listener.hook).and_then(Hook::trigger).is_some_and(|trigger| trigger.queued) {
            self.queue.push_back(Queued::Trigger(*listener, *event));
            return self.step().map(|()| false);
        }
        // A trigger cannot set itself off while it runs. A dry run must not tell what a hidden card would do.
        if listener.hook != Listener::DELAY && self.stacks.running.contains(&(listener.hook, listener.holder))
            || self.stepping && self.observer.is_some() && self.ledger.is_hidden(pack, listener.holder)
        {
            return Ok(false);
        }
        self.show_changes(agent).map(|()| true)
    }

    /// Whether one who heard a window open is still there to run.
    #[inline(always)]
    pub(crate) fn still_listens(&self, pack: &Pack, listener: &Listener, event: &Event) -> bool {
        let state = self.state();
        can_listen(state, listener.holder, event)
            && match (pack.hooks.get(listener.hook).map(|hook| hook.origin), listener.holder) {
                (None, _) => state.delay(listener.age).is_some(),
                (Some(Origin::Status(status)), holder) => state.age(holder, status) == listener.age,
                (Some(_), Thing::Card(card)) => state[card].face.age == listener.age,
                (Some(_), Thing::Entity(_)) => true,
            }
    }
}

/// The dead hear only their own Died.
#[inline(always)]
fn can_listen(state: &GameState, holder: Thing, event: &Event) -> bool {
    let owner = state.owner(holder);
    (state[owner].is_alive() || event.window == Window::Died && event.about == owner)
        && (holder.card().is_none() || state.is_present(holder))
}
