//! Runs actions.
//!
//! An activity, such as a script, a window or a draw, is a small value with a stage. It runs on the Rust stack for as
//! long as nothing pauses. A pause unwinds it, and each activity [parks](Machine::park) itself as a [`Frame`], to go on
//! from its stage later. So a paused game is plain data, and one that never pauses pays nothing for being able to.
//!
//! The rule for an activity is: move to the next stage first, then call what may pause. A check of the state belongs
//! inside a stage, or going on would make it again, after triggers have changed the answer.

mod call;
mod cards;
mod command;
mod counters;
mod cx;
mod deaths;
mod eval;
mod group;
mod health;
mod hurry;
mod journal;
mod listeners;
mod making;
mod meter;
mod modifiers;
mod op;
mod opening;
mod play;
mod probe;
mod question;
mod run;
mod script;
mod secrets;
mod select;
mod token;
mod turns;
mod window;

use std::collections::VecDeque;

pub use command::{Command, Reading};
pub use cx::Cx;
pub(crate) use eval::{Eval, Scene};
pub use meter::Limit;
pub use op::{Next, Op, Position};
pub(crate) use opening::{Obstacle, Price};
pub(crate) use probe::{LiveAmounts, Probe};
pub use question::{Choice, Question, QuestionKind};
pub(crate) use secrets::{Secret, Secrets};
pub use token::ExecutableToken;

use self::listeners::{Listener, Listeners};
use self::run::{Env, Run};
use crate::engine::base::{Fraction, TagId};
use crate::engine::model::{Content, Origin, Pack};
use crate::engine::state::{CardId, Change, EntityId, GameState, Thing};

/// A game's state, and the action that is under way.
#[derive(Debug)]
pub(crate) struct Machine {
    pub state: GameState,
    /// Follows from the state.
    listeners: Listeners,
    /// The changes of the latest action, of which the host has been shown the first `shown`.
    pub journal: Vec<Change>,
    pub shown: usize,
    /// Whether to pause at each token.
    pub stepping: bool,
    pub token: ExecutableToken,
    pub asking: question::Asking,
    pub secrets: secrets::Secrets,
    meter: meter::Meter,

    /// The parked activities, innermost last.
    frames: Vec<Frame>,
    /// The script that is running, and those that it runs inside.
    run: Run,
    outer_runs: Vec<Run>,
    /// What the open scopes and loops restore.
    scopes: Vec<Env>,
    passes: Vec<script::Pass>,
    /// For each run: its LET values, what its opening has worked out, and its statement's amounts.
    numbers: Vec<Fraction>,
    answers: Vec<question::Answer>,
    /// The members of every [`Group`], and the tags of every AS. They are emptied between turns.
    members: Vec<Thing>,
    tags: Vec<TagId>,
    /// What the running statements have made, drawn or picked.
    gathered: Vec<Thing>,
    /// The open windows, and who has yet to hear them.
    events: Vec<window::Event>,
    waiting: Vec<Listener>,
    queue: VecDeque<turns::Queued>,
    /// Cards being played that nothing has moved since they went to `play`.
    unmoved: Vec<CardId>,
    /// How many statements and death checks are running.
    busy: u32,
    /// What the latest operation achieved.
    result: i32,
    /// The amount that left the latest before-window, unless it was cancelled.
    verdict: Option<Fraction>,
}

/// Why the activities stopped before they were done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    Fired,
    Changed,
    Asks,
    Passed(Limit),
}

pub(crate) type Flow<T = ()> = Result<T, Pause>;

#[derive(Clone, Debug)]
enum Frame {
    Turns(turns::Turns),
    Settle(turns::Settle),
    Play(play::Play),
    Solo(play::Solo),
    Script(script::Owed),
    Firing(call::Firing),
    Window(window::Opened),
    Deaths(deaths::Deaths),
    Damage(health::Damage),
    Heal(health::Heal),
    Gain(counters::Gain),
    Draw(cards::Draw),
    Summon(making::Summon),
    Choose(question::Choose),
    /// Gives an operation's result once its after-window has closed.
    Result(i32),
    /// Gives an event's result once its window has closed.
    Emitted,
}

impl Machine {
    pub fn new(pack: &Pack, state: GameState) -> Self {
        Self::idle(Listeners::of(pack, &state), state, Vec::new(), 0, Secrets::default())
    }

    #[inline(always)]
    fn idle(listeners: Listeners, state: GameState, journal: Vec<Change>, shown: usize, secrets: Secrets) -> Self {
        let (frames, outer_runs, scopes, passes, numbers, answers) = Default::default();
        let (members, tags, gathered, events, waiting, queue, unmoved) = Default::default();
        Self {
            listeners,
            state,
            journal,
            shown,
            stepping: false,
            token: ExecutableToken::blank(),
            asking: question::Asking::default(),
            secrets,
            meter: meter::Meter::default(),
            frames,
            run: Run::IDLE,
            outer_runs,
            scopes,
            passes,
            numbers,
            answers,
            members,
            tags,
            gathered,
            events,
            waiting,
            queue,
            unmoved,
            busy: 0,
            result: 0,
            verdict: None,
        }
    }

    #[inline]
    pub fn is_busy(&self) -> bool {
        !self.frames.is_empty()
    }

    /// Starts a new journal and new limits. What is hidden from `viewer` counts as a secret.
    #[inline(always)]
    pub fn begin(&mut self, pack: &Pack, viewer: Option<EntityId>) {
        self.journal.clear();
        self.shown = 0;
        self.meter.begin(pack);
        self.secrets = secrets::Secrets::from(viewer);
        self.members.clear();
        self.tags.clear();
    }

    /// Goes on with the parked activities, until all are done or one pauses.
    pub fn drive(&mut self, content: &Content) -> Flow {
        while let Some(frame) = self.frames.pop() {
            let outer = self.frames.len();
            if let Err(pause) = self.resume(content, frame) {
                // They parked themselves from the inside out.
                self.frames[outer..].reverse();
                return Err(pause);
            }
        }
        Ok(())
    }

    #[inline]
    fn resume(&mut self, content: &Content, frame: Frame) -> Flow {
        match frame {
            Frame::Turns(turns) => self.take_turns(content, turns),
            Frame::Settle(settle) => self.settle(content, settle),
            Frame::Play(play) => self.play(content, play),
            Frame::Solo(solo) => self.solo(content, solo),
            Frame::Script(owed) => self.run_script(content, owed),
            Frame::Firing(firing) => self.resume_firing(content, firing),
            Frame::Window(opened) => self.hear(content, opened),
            Frame::Deaths(deaths) => self.check_deaths(content, deaths),
            Frame::Damage(damage) => self.damage(content, damage),
            Frame::Heal(heal) => self.heal(content, heal),
            Frame::Gain(gain) => self.gain(content, gain),
            Frame::Draw(draw) => self.draw(content, draw),
            Frame::Summon(summon) => self.summon(content, summon),
            Frame::Choose(choose) => self.choose(content, choose),
            Frame::Result(result) => self.achieved(result),
            Frame::Emitted => self.emitted(&content.pack),
        }
    }

    /// Keeps an activity for later, if it has paused.
    #[inline(always)]
    fn park(&mut self, flow: Flow, frame: impl FnOnce() -> Frame) -> Flow {
        if flow.is_err() {
            self.frames.push(frame());
        }
        flow
    }

    /// Ends an operation.
    #[inline]
    fn achieved(&mut self, result: i32) -> Flow {
        self.result = result;
        Ok(())
    }

    /// Forgets the action that is under way, but not its changes.
    fn abandon(&mut self) {
        self.run = Run::IDLE;
        self.asking.close();
        self.busy = 0;
        self.frames.clear();
        self.outer_runs.clear();
        self.scopes.clear();
        self.passes.clear();
        self.numbers.clear();
        self.answers.clear();
        self.gathered.clear();
        self.events.clear();
        self.waiting.clear();
        self.queue.clear();
        self.unmoved.clear();
    }
}

/// Between actions the stacks are empty or stale, so a clone starts with none.
impl Clone for Machine {
    #[inline(always)]
    fn clone(&self) -> Self {
        if self.uses_stacks() {
            return self.clone_busy();
        }
        Self::idle(self.listeners.clone(), self.state.clone(), self.journal.clone(), self.shown, self.secrets)
    }

    fn clone_from(&mut self, source: &Self) {
        self.state.clone_from(&source.state);
        self.listeners.clone_from(&source.listeners);
        self.journal.clone_from(&source.journal);
        (self.shown, self.secrets) = (source.shown, source.secrets);
        if self.uses_stacks() || source.uses_stacks() {
            self.take_up(source);
        }
    }
}

impl Machine {
    #[inline]
    fn uses_stacks(&self) -> bool {
        self.is_busy() || self.run.cause.origin != Origin::Game
    }

    #[inline(never)]
    fn clone_busy(&self) -> Self {
        let mut clone =
            Self::idle(self.listeners.clone(), self.state.clone(), self.journal.clone(), self.shown, self.secrets);
        clone.take_up(self);
        clone
    }

    fn take_up(&mut self, other: &Self) {
        macro_rules! copy {
            ($($field:ident)*) => {
                // The pattern makes the compiler say if a field is missed.
                let Self { state: _, listeners: _, journal: _, shown: _, secrets: _, $($field),* } = other;
                $(self.$field.clone_from($field);)*
            };
        }
        copy!(stepping token asking meter frames run outer_runs scopes passes numbers answers members tags gathered
            events waiting queue unmoved busy result verdict);
    }
}

/// Counts through the stages of an activity that runs them in order.
#[derive(Clone, Copy, Debug, Default)]
struct Stages(u8);

impl Stages {
    /// Whether that stage is still to run. Asking moves past it.
    #[inline(always)]
    fn reach(&mut self, stage: u8) -> bool {
        let due = self.0 <= stage;
        if due {
            self.0 = stage + 1;
        }
        due
    }
}
