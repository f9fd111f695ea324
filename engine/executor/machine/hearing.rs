//! A window in which more happens than its triggers: UNTILs end, players respond, or REDIRECT opens it again.

use super::{Agent, Event, Machine, Pausable, Run};
use crate::engine::base::{Fraction, ScriptId};
use crate::engine::executor::rules::{Loans, Responses};
use crate::engine::language::Window;
use crate::engine::model::{Content, Hook, Pack};
use crate::engine::state::{EntityId, Listener, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Hearing {
    pub(super) event: Event,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Open,
    /// With what is to be taken back after them.
    Triggers(Loans),
    Responses(Box<Responses>),
    Over,
}

/// A REDIRECT, which is remembered until its event is over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Redirected {
    /// What was running, and how deep. That tells it from those of the events around and within it.
    by: (ScriptId, Thing),
    nesting: usize,
    /// Until the window has opened again.
    onwards: Option<(EntityId, Fraction)>,
}

impl Machine {
    /// Ends the run's window, which will open again about another.
    pub(crate) fn redirect(&mut self, run: &mut Run, receiver: EntityId) {
        if let (Some(event), Some(&by)) = (&mut run.scene.event, self.stacks.running.last()) {
            event.cancelled = true;
            let onwards = Some((receiver, event.intensity));
            self.stacks.redirects.push(Redirected { by, nesting: self.nesting(), onwards });
        }
    }

    /// Those of the window that is open now, the latest first.
    fn own_redirects(&self) -> impl Iterator<Item = &Redirected> {
        self.stacks.redirects.iter().rev().take_while(|it| it.nesting > self.nesting())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn is_redirected(&self) -> bool {
        self.own_redirects().next().is_some()
    }

    /// What has redirected an event does not hear it again.
    pub(crate) fn has_redirected(&self, script: ScriptId, holder: Thing) -> bool {
        self.own_redirects().any(|it| it.by == (script, holder))
    }

    /// The event that is being responded to, if a response is being offered or played.
    #[inline]
    pub(crate) fn responded_to(&self) -> Option<&Event> {
        self.stacks.responding.last()
    }

    /// What a response has made of that event.
    #[cold]
    pub(crate) fn take_response(&mut self, run: &Run) {
        self.stacks.responding.last_mut().into_iter().for_each(|event| run.hand_back(event));
    }

    /// Lets responses have the event for as long as `respond` takes, with or without a pause.
    pub(crate) fn responding_to<T>(&mut self, event: &mut Event, respond: impl FnOnce(&mut Self) -> T) -> T {
        self.stacks.responding.push(*event);
        let responded = respond(self);
        *event = self.stacks.responding.pop().unwrap_or(*event);
        responded
    }

    /// Goes through a window, or through the rest of one whose event has been cancelled.
    #[cold]
    #[inline(never)]
    pub(super) fn hear(&mut self, content: &Content, agent: &mut Agent, event: &mut Event) -> Pausable {
        let fresh = Hearing { event: *event, stage: if event.cancelled { Stage::Over } else { Stage::Open } };
        *event =
            self.perform(|_| Ok(fresh), |m, hearing| hearing.advance(m, content, agent).map(|()| hearing.event))?;
        Ok(())
    }

    /// CardMoved is about a card's new owner, but a trigger with `From` takes it to be about the one it was taken from.
    fn find_all_listeners(&mut self, pack: &Pack, event: &Event, first: usize) {
        let trigger = |it: &Listener| pack.hooks.get(it.hook).and_then(Hook::trigger);
        let redirectors: Vec<_> = self.own_redirects().map(|it| it.by).collect();
        self.add_work(redirectors.len() * redirectors.len());
        let is_new = |it: &Listener| trigger(it).is_none_or(|own| !redirectors.contains(&(own.script, it.holder)));
        let goes_by_old_owner =
            |it: &Listener| event.taken_from.is_some() && trigger(it).is_some_and(|it| it.from.is_some());
        self.find_listeners(pack, event, first, |it| is_new(it) && !goes_by_old_owner(it));
        if let Some(about) = event.taken_from {
            self.find_listeners(pack, &Event { about, ..*event }, first, goes_by_old_owner);
        }
    }
}

impl Hearing {
    fn advance(&mut self, m: &mut Machine, content: &Content, agent: &mut Agent) -> Pausable {
        let (pack, event) = (&*content.pack, &mut self.event);
        loop {
            self.stage = match &mut self.stage {
                Stage::Open => Stage::Triggers(Loans::that_end_with(m, pack, event)?),
                Stage::Triggers(loans) => {
                    m.run_triggers(content, agent, event, |m, event, first| m.find_all_listeners(pack, event, first))?;
                    std::mem::take(loans).take_back(m, pack)?;
                    Responses::to(m, pack, event).map_or(Stage::Over, |it| Stage::Responses(Box::new(it)))
                }
                Stage::Responses(responses) => {
                    responses.advance(m, content, agent, event)?;
                    Stage::Over
                }
                Stage::Over if follow_redirect(m, pack, event) => Stage::Open,
                Stage::Over => {
                    let others = m.stacks.redirects.len() - m.own_redirects().count();
                    m.stacks.redirects.truncate(others);
                    return Ok(());
                }
            }
        }
    }
}

/// Turns the event to its new receiver, if it has one that it can happen to.
fn follow_redirect(m: &mut Machine, pack: &Pack, event: &mut Event) -> bool {
    let latest = m.is_redirected().then(|| m.stacks.redirects.last_mut()?.onwards.take()).flatten();
    let can_have_it =
        |it: EntityId| event.window == Window::IncomingGain || pack.entities[m.state()[it].kind()].has_health;
    let Some((about, intensity)) = latest.filter(|(receiver, _)| can_have_it(*receiver)) else { return false };
    *event = Event { about, target: Some(about), intensity, cancelled: false, ..*event };
    true
}
