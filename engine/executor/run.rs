//! One run of one script.

use super::group::Group;
use super::listeners::Listener;
use super::window::Tags;
use super::{Flow, Machine};
use crate::engine::base::{CounterId, Fraction, ScriptId};
use crate::engine::model::{Node, Origin, Pack, Script, ScriptRef};
use crate::engine::state::{CardId, Cause, EntityId, Thing};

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
#[derive(Clone, Copy, Debug)]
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
    pub const IDLE: Self = Self {
        script: ScriptRef::EMPTY,
        at: 0,
        env: Env { me: EntityId(0), target: Group::NOBODY, selection: Group::NOBODY, tags: Tags::Of(Origin::Game) },
        cause: Cause::of(Origin::Game),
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
        floors: Floors { lets: 0, opening: 0, amounts: 0, answers: 0, scopes: 0, passes: 0 },
    };

    /// A requirement `at` that node holds or fails. Like the next two, it gives the node to go on with.
    #[inline(always)]
    pub fn require(&mut self, holds: bool, node: &Node, at: u32) -> u32 {
        self.failing = !holds;
        if holds { at + 1 } else { node.end }
    }

    /// ELSE. Skipping is not failing, so any later ELSE of the chain skips too.
    #[inline(always)]
    pub fn otherwise(&self, node: &Node, at: u32) -> u32 {
        if self.failed { at + 1 } else { node.end }
    }

    #[inline(always)]
    pub fn close(&mut self, leaves_for: Option<u32>, at: u32) -> u32 {
        self.failed = std::mem::take(&mut self.failing);
        leaves_for.unwrap_or(at + 1)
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
    /// Makes a new run the current one, until [`Machine::leave`].
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        pack: &Pack,
        script: ScriptRef,
        origin: Origin,
        me: EntityId,
        this: Option<CardId>,
    ) -> Flow {
        let flow = self.enter_lent(script.get(pack), origin, me, this);
        if let ScriptRef::Content(id) = script {
            self.run.cause.script = id;
        }
        self.run.script = script;
        flow
    }

    /// For a run whose script is [lent out](Machine::with_script) from the start.
    #[inline(always)]
    pub(super) fn enter_lent(&mut self, script: &Script, origin: Origin, me: EntityId, this: Option<CardId>) -> Flow {
        self.meter.note_start(origin);
        // Most runs start from none, which need not be kept.
        if !matches!(self.run.cause.origin, Origin::Game) {
            self.suspend();
        }
        // Field by field, since building a whole run and moving it here takes twice as long.
        let run = &mut self.run;
        (run.env.me, run.env.target, run.env.selection, run.env.tags) =
            (me, Group::NOBODY, Group::of(this), Tags::Of(origin));
        (run.cause.origin, run.cause.script, run.cause.statement) = (origin, ScriptId(0), Cause::NO_STATEMENT);
        (run.cause.actor, run.cause.card) = (Some(me), this);
        (run.status, run.listener, run.event, run.mortal) = (None, None, None, None);
        (run.original, run.drawn, run.summoned) = (Group::NOBODY, Group::NOBODY, Group::NOBODY);
        (run.at, run.x, run.result, run.checked) = (0, 0, 0, 0);
        (run.failing, run.failed, run.token.unreported) = (false, false, false);
        let (lets, amounts) = (self.numbers.len() as u32, (self.numbers.len() + script.lets.len()) as u32);
        let (answers, scopes, passes) = (self.answers.len() as u32, self.scopes.len() as u32, self.passes.len() as u32);
        run.floors = Floors { lets, opening: amounts, amounts, answers, scopes, passes };
        if script.lets.is_empty() { Ok(()) } else { self.make_room(script.lets.len()) }
    }

    fn suspend(&mut self) {
        let script = std::mem::replace(&mut self.run.script, ScriptRef::EMPTY);
        self.outer_runs.push(Run { script, ..self.run });
    }

    #[cold]
    fn make_room(&mut self, lets: usize) -> Flow {
        self.numbers.resize(self.numbers.len() + lets, Fraction::ZERO);
        self.work(lets)
    }

    #[inline(always)]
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
    #[inline(always)]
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
