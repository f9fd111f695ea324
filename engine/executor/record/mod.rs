//! Keeps the events of an action, for a game that has asked for them. Any other pays one test at each place that would
//! tell of something.

mod event;
mod glances;
mod noting;

pub use event::{Event, Impact, Operation, Play, Trigger, Way};
pub(crate) use glances::{Glance, Glances};

use crate::engine::base::limits;
use crate::engine::model::ScriptRef;
use crate::engine::state::Change;

/// The events of the latest step, but for the changes, which the journal has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recording {
    /// Each with the length of the journal when it happened.
    marks: Vec<(usize, Event)>,
    /// Where in the journal the step starts.
    start: usize,
    bytes: usize,
    /// What is under way, the innermost last.
    open: Vec<Open>,
    /// How many ends the host was waiting for before this step.
    owed: usize,
    /// Tells one step from the next.
    pub serial: u64,
}

#[derive(Clone, Debug)]
struct Open {
    /// None, if it was skipped.
    event: Option<Event>,
    part: Part,
    /// The operation that has begun and has yet to come to something.
    impact: Option<Impact>,
}

#[derive(Clone, Debug)]
enum Part {
    /// A play or a trigger, with the script that it is running.
    Run(Option<ScriptRef>),
    Statement,
}

impl Recording {
    /// A step begins at that place of the journal.
    #[cold]
    pub fn begin_step(&mut self, start: usize) {
        self.marks.clear();
        (self.start, self.bytes, self.owed, self.serial) = (start, 0, self.under_way().count(), self.serial + 1);
    }

    /// The action is taken back, so all that the step tells is the end of what the host had heard begin.
    #[cold]
    pub fn abandon(&mut self) {
        self.open.clear();
        (self.marks, self.start, self.bytes) = (vec![(0, Event::End); self.owed], 0, 0);
    }

    /// Makes what is under way the events of a step that starts at that place, for a host that has only now asked.
    pub fn catch_up(&mut self, start: usize) {
        self.begin_step(start);
        self.marks = self.under_way().map(|event| (start, event.clone())).collect();
    }

    /// The plays, triggers and statements that have begun and not ended, the outermost first.
    pub fn under_way(&self) -> impl Iterator<Item = &Event> {
        self.open.iter().filter_map(|it| it.event.as_ref())
    }

    /// The step's events, given the journal up to its end.
    pub fn events(&self, journal: &[Change]) -> Vec<Event> {
        let (mut events, mut from) = (Vec::new(), self.start.min(journal.len()));
        for (at, event) in self.marks.iter().map(|(at, event)| (*at, Some(event))).chain([(journal.len(), None)]) {
            let to = at.clamp(from, journal.len());
            events.extend(journal[from..to].iter().cloned().map(Event::Change).chain(event.cloned()));
            from = to;
        }
        events
    }

    fn has_room(&self) -> bool {
        self.bytes <= limits::VIEW_BYTES
    }

    fn mark(&mut self, at: usize, event: Event) {
        let own = if let Event::Statement(token) = &event { token.bytes() } else { 0 };
        let had_room = self.has_room();
        self.bytes += size_of::<(usize, Event)>() + own;
        self.marks.push((at, event));
        self.marks.extend((had_room && !self.has_room()).then_some((at, Event::Skipped)));
    }

    fn begin(&mut self, at: usize, part: Part, event: Option<Event>) {
        let event = event.filter(|_| self.has_room());
        event.iter().for_each(|event| self.mark(at, event.clone()));
        self.open.push(Open { event, part, impact: None });
    }

    fn end_statement(&mut self, at: usize) {
        self.end_if(at, |part| matches!(part, Part::Statement));
    }

    /// A run can stop in the middle of a statement, as when its entity dies.
    fn end_run(&mut self, at: usize) {
        self.end_statement(at);
        self.end_if(at, |_| true);
    }

    fn end_if(&mut self, at: usize, is_due: impl FnOnce(&Part) -> bool) {
        if let Some(Open { event: Some(_), .. }) = self.open.pop_if(|it| is_due(&it.part)) {
            self.mark(at, Event::End);
        }
    }
}
