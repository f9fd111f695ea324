//! Runs scripts, and keeps all that an action needs while it is under way.

mod activity;
mod asking;
mod blow;
mod boost;
mod commands;
mod event;
mod expression;
mod firing;
mod flow;
mod group;
mod hearing;
mod lasting;
mod members;
mod meter;
mod modifier;
mod noting;
mod once;
mod own;
mod question;
mod run;
mod script;
mod selector;
mod slots;
mod tactic;
mod token;
mod trigger;
mod watching;
mod window;

use std::collections::VecDeque;

pub(crate) use activity::{Pausable, Pause};
pub use boost::Boost;
pub(super) use event::Event;
pub(crate) use expression::Eval;
pub(super) use group::Group;
pub use meter::Limit;
pub(super) use modifier::Modified;
pub(crate) use modifier::apart;
pub(crate) use question::wanted_answer;
pub use question::{Choice, Occasion, Question, QuestionKind};
pub(super) use question::{Shape, Subject};
pub(crate) use run::Scene;
pub(super) use run::{Agent, Run, Tags};
pub(crate) use tactic::Consideration;
pub use token::ExecutableToken;

use super::live::Observer;
use super::record::{Glances, Recording};
use super::rules::Queued;
use crate::engine::base::{Fraction, ScriptId, TagId, clone_reusing};
use crate::engine::model::Pack;
use crate::engine::state::{CardId, EntityId, GameState, Ledger, Listener, Thing};

/// A game's state, and the action that is under way.
#[derive(Debug)]
pub(crate) struct Machine {
    pub ledger: Ledger,
    /// How many of the journal's changes the host has been shown.
    pub shown: usize,
    watching: watching::Watching,
    meter: meter::Meter,
    asking: asking::Asking,
    token: token::LatestToken,
    stacks: Stacks,
    /// What waits for the end of the card, ability, intent, host's script or turn window.
    pub(super) queue: VecDeque<Queued>,
    /// Cards being played that nothing has moved since they went to `play`.
    pub(super) unmoved: Vec<CardId>,
    /// The card whose REPLAY is running.
    pub(super) replaying: Option<CardId>,
    /// Only a dry run has one. It steps, so that only a stepping machine has to look for it.
    pub(super) observer: Option<Box<Observer>>,
    /// Only a game that has asked for events has one.
    pub recording: Option<Box<Recording>>,
    /// Only a preview has them.
    pub glances: Option<Box<Glances>>,
    /// The host lends this for one decision.
    pub boosts: Option<Vec<Boost>>,
}

/// What the activities under way keep, the innermost last. They keep their memory from one action to the next.
#[derive(Debug, Default)]
struct Stacks {
    /// The activities that a pause has parked, the outermost last.
    frames: Vec<activity::Frame>,
    /// The open scopes and loops.
    scopes: Vec<flow::Scope>,
    /// For each run: its LET values, what its opening SPENDs came to, and its statement's amounts.
    numbers: Vec<Fraction>,
    /// For each run, whom it has chosen.
    answers: Vec<asking::Answer>,
    /// What the running statements have made, drawn or picked.
    gathered: Vec<Thing>,
    /// For each open window, who hears it.
    waiting: Vec<Listener>,
    /// The triggers, abilities and responses that are running, each as its script and its holder.
    running: Vec<(ScriptId, Thing)>,
    /// The events that are being responded to, as the responses so far have left them.
    responding: Vec<Event>,
    redirects: Vec<hearing::Redirected>,
    /// How many statements and checks for deaths are running. Deaths wait until there is none.
    depth: u32,
    /// The members of every [`Group`], and the tags of every AS. These only grow, until a turn or an action begins.
    members: Vec<Thing>,
    tags: Vec<TagId>,
    /// Who has been felled since then, each with the script that did it, the latest last.
    blows: Vec<(EntityId, Agent)>,
}

impl Machine {
    /// With no action under way.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(ledger: Ledger) -> Self {
        Self::idle(ledger, 0, None)
    }

    /// The same, as it is after an action.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn idle(ledger: Ledger, shown: usize, recording: Option<Box<Recording>>) -> Self {
        let (watching, meter, asking, token, stacks, queue, unmoved, replaying, observer, glances) = Default::default();
        Self {
            ledger,
            shown,
            watching,
            meter,
            asking,
            token,
            stacks,
            queue,
            unmoved,
            replaying,
            observer,
            recording,
            glances,
            boosts: None,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn state(&self) -> &GameState {
        self.ledger.state()
    }

    /// Starts a new journal and new limits. What is hidden from `viewer` counts as a secret.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn begin(&mut self, pack: &Pack, viewer: Option<EntityId>) {
        self.ledger.begin(viewer);
        self.shown = 0;
        self.meter.begin(pack);
        self.forget_groups();
    }

    /// Starts new limits for an action that has been rolled back, and goes on with its journal.
    pub fn try_again(&mut self, pack: &Pack) {
        self.ledger.try_again();
        self.meter.begin(pack);
        self.forget_groups();
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn forget_groups(&mut self) {
        self.stacks.blows.clear();
        self.stacks.members.clear();
        self.stacks.tags.clear();
    }

    /// Takes back the whole action. The journal becomes the inverse of what the host had been shown of it.
    pub fn roll_back(&mut self, pack: &Pack) {
        self.ledger.roll_back(pack, std::mem::take(&mut self.shown));
        self.abandon();
    }

    fn abandon(&mut self) {
        let Stacks {
            frames,
            scopes,
            numbers,
            answers,
            gathered,
            waiting,
            running,
            responding,
            redirects,
            depth,
            members: _,
            tags: _,
            blows: _,
        } = &mut self.stacks;
        frames.clear();
        scopes.clear();
        numbers.clear();
        answers.clear();
        gathered.clear();
        waiting.clear();
        running.clear();
        responding.clear();
        redirects.clear();
        *depth = 0;
        self.asking.close();
        self.meter.forget_failure();
        self.queue.clear();
        self.unmoved.clear();
        self.replaying = None;
    }

    /// Takes over another's action for a dry run, which steps and has limits of its own.
    pub(super) fn go_on_from(&mut self, other: &Self) {
        let meter = self.meter.clone();
        self.copy_action_from(other);
        self.ledger.go_on_from(&other.ledger);
        self.meter = meter;
        self.set_stepping(true);
        self.meter.add_work(self.stacks.members.len() + self.stacks.numbers.len() + self.stacks.waiting.len());
    }

    /// Copies what only an action under way has use for.
    #[cold]
    pub fn copy_action_from(&mut self, other: &Self) {
        let Self {
            ledger: _,
            shown: _,
            watching: _,
            meter,
            asking,
            token,
            stacks,
            queue,
            unmoved,
            replaying,
            observer: _,
            recording: _,
            glances: _,
            boosts: _,
        } = other;
        self.replaying = *replaying;
        self.set_stepping(other.is_stepping());
        self.meter.clone_from(meter);
        self.asking.clone_from(asking);
        self.token.clone_from(token);
        self.stacks.clone_from(stacks);
        self.queue.clone_from(queue);
        self.unmoved.clone_from(unmoved);
    }
}

clone_reusing!(Stacks {
    frames,
    scopes,
    numbers,
    answers,
    gathered,
    waiting,
    running,
    responding,
    redirects,
    depth,
    members,
    tags,
    blows
});
