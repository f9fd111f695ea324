//! Runs one trigger, or the body of one DELAY.

use super::{Event, Flow, Limit, Machine, Pause, Run, Scene};
use crate::engine::base::{HookId, ScriptId, limits};
use crate::engine::language::Whom;
use crate::engine::model::{Content, Pack, ScriptRef};
use crate::engine::state::{ChangeKind, Delayed, Listener, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    script: ScriptRef,
    run: Run,
}

impl Machine {
    /// What the trigger makes of the event's amount, and whether it cancels it, is in `event` afterwards.
    #[inline(always)]
    pub(crate) fn run_trigger(&mut self, content: &Content, listener: &Listener, event: &mut Event) -> Flow {
        let pack = &*content.pack;
        let mut trigger = if self.is_resuming() { self.unpark() } else { self.enter_trigger(pack, listener, event)? };
        if let Err(pause) = self.run_script(content, trigger.script.borrowed(), &mut trigger.run) {
            self.note_pause(pack, pause, trigger.script.borrowed(), &trigger.run);
            self.park(trigger);
            return Err(pause);
        }
        self.leave(&trigger.run);
        self.stop_running();
        if let Some(own) = &trigger.run.scene.event {
            (event.intensity, event.cancelled) = (own.intensity, own.cancelled);
        }
        Ok(())
    }

    #[inline(always)]
    fn enter_trigger(&mut self, pack: &Pack, listener: &Listener, event: &mut Event) -> Flow<Trigger> {
        self.start_running(listener.hook, listener.holder)?;
        if let Whom::TurnTaker | Whom::Everyone = event.window.row().about {
            let subject = event.subject_for(pack, self.state(), self.state().owner(listener.holder));
            (event.source, event.target) = (subject, Some(subject));
        }
        self.ledger.touch(pack, listener.holder);
        let Some(hook) = pack.hooks.get(listener.hook) else { return Ok(self.enter_delay(pack, listener, event)) };
        let script = ScriptRef::Content(hook.trigger().map_or(ScriptId::EMPTY, |trigger| trigger.script));
        let mut run = self.enter(
            pack,
            script.borrowed(),
            hook.origin,
            Scene::of_holder(self.state(), listener.holder, hook.origin),
        );
        run.scene.hear(event);
        Ok(Trigger { script, run })
    }

    /// A DELAY runs once, with what it kept in place of what the window would give it.
    #[inline(never)]
    fn enter_delay(&mut self, pack: &Pack, listener: &Listener, event: &Event) -> Trigger {
        let delay = self.state().delay(listener.age).expect("it still listens").clone();
        let mut scene = Scene { status: delay.status, x: delay.x, ..Scene::of(delay.holder, delay.this) };
        scene.hear(event);
        if let Some(target) = &delay.target {
            scene.target = self.group(target.iter().copied());
            scene.original = scene.target;
        }
        if let Some(selection) = &delay.selection {
            scene.selection = self.group(selection.iter().copied());
        }
        let mut run = self.enter(pack, delay.script.borrowed(), delay.origin, scene);
        run.start_after(delay.node);
        if let Some(tags) = &delay.tags {
            run.agent.tags = self.list_tags(tags);
        }
        let slots = &mut self.stacks.numbers[run.scene.lets as usize..];
        slots.iter_mut().zip(&delay.lets).for_each(|(slot, kept)| *slot = *kept);
        let script = delay.script.clone();
        self.ledger.write_rare(pack, &run.agent.cause, ChangeKind::Delay { delay: Delayed(delay), added: false });
        Trigger { script, run }
    }

    /// Counts a trigger or an ability as running, until [`Machine::stop_running`].
    #[inline(always)]
    pub(crate) fn start_running(&mut self, hook: HookId, holder: Thing) -> Flow {
        if self.stacks.running.len() >= limits::DEPTH {
            return Err(Pause::Passed(Limit::Triggers));
        }
        self.stacks.running.push((hook, holder));
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn stop_running(&mut self) {
        self.stacks.running.pop();
    }

    /// Whether what is running is no trigger, nor inside one.
    pub(crate) fn is_outermost(&self) -> bool {
        self.stacks.running.is_empty()
    }
}
