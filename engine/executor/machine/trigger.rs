//! Runs one trigger, or the body of one DELAY.

use super::{Event, Limit, Machine, Pausable, Pause, Run, Scene};
use crate::engine::base::{CounterId, ScriptId, limits};
use crate::engine::executor::rules::Uses;
use crate::engine::model::{BorrowedScript, Content, Effect, Hook, Origin, Pack, ScriptRef};
use crate::engine::state::{Age, Audience, Cause, ChangeKind, Course, Delayed, Listener, Secret, Thing};

#[derive(Clone, Debug)]
pub(crate) struct Trigger {
    script: ScriptRef,
    run: Run,
}

impl Machine {
    /// What the trigger makes of the event's amount, and whether it cancels it, is in `event` afterwards.
    pub(crate) fn run_trigger(&mut self, content: &Content, listener: Listener, event: &mut Event) -> Pausable {
        if self.is_resuming() {
            self.resume_trigger(content, event)
        } else {
            let hook = content.pack.hooks.get(listener.hook);
            let usage = hook.and_then(|hook| content.pack.usage_of(hook.origin));
            self.start_trigger(
                content,
                listener,
                hook,
                event,
                usage.is_some_and(|it| it.response.contains(&listener.hook)),
            )
        }
    }

    /// A DELAY has no hook. A response that `is_shown` is no secret, although its card stays hidden.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn start_trigger(
        &mut self,
        content: &Content,
        listener: Listener,
        hook: Option<&Hook>,
        event: &mut Event,
        is_shown: bool,
    ) -> Pausable {
        let pack = &*content.pack;
        event.turn_to(pack, self.state(), listener.holder);
        self.ledger.note_seen(pack, listener.holder);
        let Some(Hook { origin, effect: Effect::Trigger(trigger), .. }) = hook else {
            self.start_running(ScriptId::EMPTY, listener.holder)?;
            return self.run_delay(content, listener.age, event);
        };
        self.start_running(trigger.script, listener.holder)?;
        let script = BorrowedScript::of_content(pack, trigger.script);
        let mut run = self.run_of_holder(pack, script, *origin, listener.holder, event, is_shown);
        self.enter(script, &mut run);
        if !trigger.is_plain || pack.hides_counters {
            self.start_in_secret(pack, &mut run, trigger.queued);
        }
        if self.is_recording() {
            self.record_trigger(pack, &run);
        }
        self.advance_trigger(content, script, &mut run, event)
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    fn run_of_holder(
        &mut self,
        pack: &Pack,
        script: BorrowedScript<'_>,
        origin: Origin,
        holder: Thing,
        event: &Event,
        is_shown: bool,
    ) -> Run {
        let seen_by = self.seen_by(pack, holder.card().filter(|_| !is_shown));
        self.new_run(script, origin, seen_by, Scene::of_holder(self.state(), holder, origin).hearing(event))
    }

    /// A trigger may be set off by a secret: by what its `If` has read, or by a hidden counter or what was made of one.
    #[cold]
    fn start_in_secret(&mut self, pack: &Pack, run: &mut Run, is_queued: bool) {
        let admitted = std::mem::take(&mut self.ledger.secrets.admitted);
        let heard = run.scene.event.as_ref().map_or(Audience::Everyone, |event| self.event_seen_by(pack, event));
        self.hide_status(pack, run);
        let course = &mut self.ledger.secrets.course;
        course.way = course.way.and(admitted).and(heard);
        if pack.hides_counters {
            course.values = if is_queued { Audience::Nobody } else { run.outer.values.and(heard) };
        }
    }

    /// Only those who can see a status know that a script of it runs.
    #[cold]
    pub(crate) fn hide_status(&mut self, pack: &Pack, run: &mut Run) {
        let seen_by = self.status_seen_by(pack, run.scene.status);
        run.agent.cause.seen_by = run.agent.cause.seen_by.and(seen_by);
        if self.ledger.secrets.viewer.is_some_and(|viewer| !seen_by.includes(self.state(), viewer)) {
            self.ledger.reveal(Secret::HiddenCard);
        }
    }

    fn status_seen_by(&self, pack: &Pack, status: Option<(Thing, CounterId)>) -> Audience {
        status.map_or(Audience::Everyone, |(holder, status)| self.state().counter_audience(pack, holder, status))
    }

    /// Who knows of an event, as far as its counter decides that.
    pub(crate) fn event_seen_by(&self, pack: &Pack, event: &Event) -> Audience {
        self.status_seen_by(pack, event.counter.map(|counter| (event.target.unwrap_or(event.about).into(), counter)))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn resume_trigger(&mut self, content: &Content, event: &mut Event) -> Pausable {
        let Trigger { script, mut run } = self.unpark();
        self.advance_trigger(content, script.borrowed(&content.pack), &mut run, event)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance_trigger(
        &mut self,
        content: &Content,
        script: BorrowedScript<'_>,
        run: &mut Run,
        event: &mut Event,
    ) -> Pausable {
        if let Err(pause) = self.run_script(content, &script, run) {
            return self.park_trigger(&content.pack, pause, script, run);
        }
        if self.is_recording() {
            self.record_end(run);
        }
        self.leave(run);
        self.stop_running();
        run.hand_back(event);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn park_trigger(&mut self, pack: &Pack, pause: Pause, script: BorrowedScript<'_>, run: &Run) -> Pausable {
        self.note_pause(pack, pause, script, run);
        self.park_for(pause, Trigger { script: script.hold(), run: run.clone() })
    }

    /// A DELAY runs once, with what it kept in place of what the window would give it.
    #[inline(never)]
    fn run_delay(&mut self, content: &Content, age: Age, event: &mut Event) -> Pausable {
        let (pack, delay) = (&*content.pack, self.state().delay(age).expect("it still listens").clone());
        let mut scene =
            Scene { status: delay.status, x: delay.x, ..Scene::of(delay.holder, delay.this) }.hearing(event);
        if let Some(target) = &delay.target {
            scene.target = self.group(target.iter().copied());
            scene.original = scene.target;
        }
        if let Some(selection) = &delay.selection {
            scene.selection = self.group(selection.iter().copied());
        }
        let script = delay.script.borrowed(pack);
        let unseen = self.ledger.unseen_delay(age).unwrap_or_default();
        let mut run = self.new_run(script, delay.origin, unseen.seen_by, scene);
        self.enter(script, &mut run);
        run.start_after(delay.node);
        if let Some(tags) = &delay.tags {
            run.agent.tags = self.list_tags(tags);
        }
        self.ledger.note_read(unseen.known_to().and(unseen.course.values));
        self.ledger.secrets.course =
            Course { way: self.ledger.secrets.course.way.and(unseen.course.way), ..unseen.course };
        let slots = &mut self.stacks.numbers[run.scene.lets as usize..];
        slots.iter_mut().zip(&delay.lets).for_each(|(slot, kept)| *slot = *kept);
        for ((slot, _), members) in script.script.groups.iter().zip(&delay.groups) {
            self.set_named(&run.scene, *slot, members);
        }
        self.record_trigger(pack, &run);
        self.ledger.write(pack, &run.agent.cause, ChangeKind::Delay { delay: Delayed(delay.clone()), added: false });
        self.advance_trigger(content, script, &mut run, event)
    }

    /// Whether a trigger whose turn has come is to run, by its `If`, `To`, `PerTurn` and `PerGame`. If so, that is
    /// counted as a use.
    #[cold]
    pub(crate) fn admits(&mut self, content: &Content, listener: Listener, event: &mut Event) -> Pausable<bool> {
        let (pack, holder) = (&*content.pack, listener.holder);
        let (hook, Some(trigger)) = (&pack.hooks[listener.hook], pack.hooks[listener.hook].trigger()) else {
            return Ok(true);
        };
        let uses = Uses { quota: trigger.quota, script: trigger.script, holder, card: None };
        if trigger.to.is_some_and(|to| event.to != Some(to)) || !uses.has_one_left(self.state()) {
            return Ok(false);
        }
        event.turn_to(pack, self.state(), holder);
        let scene = Scene::of_holder(self.state(), holder, hook.origin).hearing(event);
        let cause = Cause {
            actor: Some(scene.me),
            card: scene.this,
            seen_by: self.seen_by(pack, scene.this).and(self.status_seen_by(pack, scene.status)),
            ..Cause::of(hook.origin)
        };
        // What it reads is no value of the script that it interrupts.
        let course = self.ledger.secrets.course;
        self.ledger.secrets.course.values = self.event_seen_by(pack, event);
        let holds = self.evaluate(content, &cause, |eval| eval.holds(&scene, trigger.condition.as_ref()))?;
        self.ledger.note_turning();
        if holds {
            self.ledger.secrets.admitted = self.ledger.secrets.course.way;
            uses.count_one(self, pack, &cause)?;
        }
        self.ledger.secrets.course = course;
        Ok(holds)
    }

    /// A trigger, an ability or a response cannot be set off by what it does itself.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn is_running(&self, script: ScriptId, holder: Thing) -> bool {
        self.stacks.running.contains(&(script, holder))
    }

    /// Counts a trigger, an ability or a response as running, until [`Machine::stop_running`].
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn start_running(&mut self, script: ScriptId, holder: Thing) -> Pausable {
        // A response takes twice the stack of a trigger.
        if self.stacks.running.len() + self.stacks.responding.len() >= limits::DEPTH {
            return Err(Pause::OverLimit(Limit::Triggers));
        }
        self.stacks.running.push((script, holder));
        Ok(())
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn stop_running(&mut self) {
        self.stacks.running.pop();
    }

    /// How many triggers, abilities and responses are running.
    pub(crate) fn nesting(&self) -> usize {
        self.stacks.running.len()
    }
}
