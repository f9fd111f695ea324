//! One run of one script.

use super::group::Group;
use super::listeners::Listener;
use super::window::Tags;
use super::{Flow, Machine};
use crate::engine::content::{CounterId, Pack, ScriptId};
use crate::engine::fraction::Fraction;
use crate::engine::script::ScriptRef;
use crate::engine::state::{CardId, Cause, EntityId, Origin, Thing};

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub script: ScriptRef,
    /// The next node.
    pub at: u32,
    pub env: Env,
    /// Its card is THIS.
    pub cause: Cause,
    pub status: Option<(Thing, CounterId)>,
    /// For a trigger: who it is, and its event's place in [`Machine::events`].
    pub listener: Option<Listener>,
    pub event: Option<u32>,
    /// The run stops if this entity dies.
    pub mortal: Option<EntityId>,
    pub x: i32,
    pub result: i32,
    pub original: Group,
    pub drawn: Group,
    pub summoned: Group,
    /// Whether a requirement is failing the scope that is about to close, and whether the last one to close failed.
    pub failing: bool,
    pub failed: bool,
    /// The nodes before this one are opening requirements that have been checked already.
    pub checked: u32,
    /// The statement that is firing, or fired last.
    pub token: Token,
    pub floors: Floors,
}

/// What a scope restores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Env {
    pub me: EntityId,
    pub target: Group,
    pub selection: Group,
    pub tags: Tags,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub recipients: Group,
    /// What its selector parameter gave.
    pub things: Group,
    /// The host has not been told that it fired.
    pub unreported: bool,
}

/// Where a run's own part of each stack starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Floors {
    pub lets: u32,
    /// What the opening requirements and the costs came to.
    pub opening: u32,
    pub amounts: u32,
    pub answers: u32,
    pub scopes: u32,
    pub passes: u32,
}

impl Run {
    /// What is "running" when no script is.
    pub fn idle() -> Self {
        Self { cause: Cause::of(Origin::Game), ..Self::new(ScriptRef::EMPTY, Origin::Game, EntityId(0), None) }
    }

    #[inline]
    pub fn new(script: ScriptRef, origin: Origin, me: EntityId, this: Option<CardId>) -> Self {
        let id = if let ScriptRef::Content(id) = script { id } else { ScriptId(0) };
        Self {
            script,
            at: 0,
            env: Env { me, target: Group::NOBODY, selection: Group::of(this), tags: Tags::Of(origin) },
            cause: Cause { origin, script: id, statement: Cause::NO_STATEMENT, actor: Some(me), card: this },
            status: None,
            listener: None,
            event: None,
            mortal: None,
            x: 0,
            result: 0,
            original: Group::NOBODY,
            drawn: Group::NOBODY,
            summoned: Group::NOBODY,
            failing: false,
            failed: false,
            checked: 0,
            token: Token { recipients: Group::NOBODY, things: Group::NOBODY, unreported: false },
            floors: Floors::default(),
        }
    }

    #[inline]
    pub fn set_target(&mut self, target: Group) {
        self.env.target = target;
        if self.original.is_empty() {
            self.original = target;
        }
    }
}

impl Machine {
    /// Makes a run the current one, until [`Machine::leave`].
    #[inline]
    pub(super) fn enter(&mut self, pack: &Pack, mut run: Run) -> Flow {
        self.meter.note_start(run.cause.origin);
        let (lets, count) = (self.numbers.len() as u32, run.script.get(pack).lets.len());
        let (answers, scopes, passes) = (self.answers.len() as u32, self.scopes.len() as u32, self.passes.len() as u32);
        run.floors =
            Floors { lets, opening: lets + count as u32, amounts: lets + count as u32, answers, scopes, passes };
        // Most runs start from none, which need not be kept.
        match self.run.cause.origin {
            Origin::Game => self.run = run,
            _ => self.outer_runs.push(std::mem::replace(&mut self.run, run)),
        }
        if count == 0 {
            return Ok(());
        }
        self.numbers.resize(self.numbers.len() + count, Fraction::ZERO);
        self.work(count)
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        let floors = self.run.floors;
        self.numbers.truncate(floors.lets as usize);
        self.answers.truncate(floors.answers as usize);
        self.scopes.truncate(floors.scopes as usize);
        self.passes.truncate(floors.passes as usize);
        match self.outer_runs.pop() {
            Some(outer) => self.run = outer,
            None => self.rest(),
        }
    }

    /// Resets what is read of a run while none is running.
    #[inline]
    fn rest(&mut self) {
        let run = &mut self.run;
        (run.script, run.cause, run.env.tags) = (ScriptRef::EMPTY, Cause::of(Origin::Game), Tags::Of(Origin::Game));
        (run.listener, run.event, run.result, run.token.unreported) = (None, None, 0, false);
    }

    /// Lends out the current run's script, without touching the shared count of one from the host.
    #[inline(always)]
    pub(super) fn with_script(&mut self, activity: impl FnOnce(&mut Self, &ScriptRef) -> Flow) -> Flow {
        let (script, depth) = (std::mem::replace(&mut self.run.script, ScriptRef::EMPTY), self.outer_runs.len());
        let flow = activity(self, &script);
        // After a pause, another run may be the current one.
        self.outer_runs.get_mut(depth).unwrap_or(&mut self.run).script = script;
        flow
    }

    /// Changes made while this lasts are the host's edits.
    pub fn as_host<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> T {
        self.run.cause = Cause::of(Origin::Host);
        let edited = edit(self);
        self.rest();
        edited
    }
}
