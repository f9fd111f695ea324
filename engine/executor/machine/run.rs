//! One run of one script.

use super::{Event, Group, Machine};
use crate::engine::base::EntityKind;
use crate::engine::base::{CounterId, Fraction, TagId};
use crate::engine::language::Window;
use crate::engine::model::{BorrowedScript, Origin, Pack};
use crate::engine::state::{Audience, CardId, Cause, Course, EntityId, GameState, Thing};

/// Where a script has got to. The play or the trigger that runs the script owns this.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub agent: Agent,
    pub scene: Scene,
    /// The instruction that is running, or is next. A script's nodes have the same numbers as its instructions.
    pub(super) at: u32,
    pub(super) ending: Ending,
    /// The run stops if this entity dies.
    pub mortal: Option<EntityId>,
    /// Whether a requirement is failing the scope that is about to close, and whether the last one to close failed.
    pub(super) failing: bool,
    pub(super) failed: bool,
    /// How many instructions at the start are opening requirements that have been checked already.
    pub(super) checked: u32,
    /// Those of the statement that is firing, or fired last.
    pub recipients: Group,
    /// What that statement's selector parameter gave.
    pub argument: Group,
    /// The mark from which what is gathered is that statement's.
    pub gathered: u32,
    pub(super) marks: Marks,
    /// That of the run around it, which goes on afterwards.
    pub(super) outer: Course,
}

/// Who does something, and as part of what: all that a change or a window needs to know of a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent {
    pub cause: Cause,
    pub tags: Tags,
    /// The host has yet to be told that the statement fired.
    pub unreported: bool,
}

/// What the words of an expression stand for.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub me: EntityId,
    pub this: Option<CardId>,
    /// Whether THIS is being played, and does not just hold a trigger or an ability.
    pub is_a_play: bool,
    pub selection: Group,
    pub target: Group,
    pub original: Group,
    pub card: Group,
    pub drawn: Group,
    pub summoned: Group,
    pub x: i32,
    /// It is held to the bounds of a number only when it is read.
    pub result: i64,
    /// Where its LET values start among the machine's numbers.
    pub lets: u32,
    pub status: Option<(Thing, CounterId)>,
    /// A trigger's own copy. What it makes of it goes back to the window afterwards.
    pub event: Option<Event>,
}

/// The tags of the events that a script causes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tags {
    Of(Origin),
    /// Those of an AS, as a stretch of the machine's list of tags.
    Listed {
        start: u32,
        len: u32,
    },
    /// The same, for IncomingSummon, which also has those of the kind that is coming.
    Coming {
        start: u32,
        len: u32,
        kind: EntityKind,
    },
}

/// What is still to do for the statement that ran last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Nothing,
    /// Showing it to the host.
    Show,
    /// That, and checking for deaths.
    ShowAndCheckDeaths,
}

/// Where a run's own part of each of the machine's stacks starts. Its numbers are its LET values from `Scene::lets`,
/// then one for each opening requirement that has been checked, and then its statement's amounts from `amounts`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    pub amounts: u32,
    pub answers: u32,
    pub scopes: u32,
}

impl Agent {
    /// The engine itself, as when the turn moves on.
    pub const GAME: Self = Self { cause: Cause::of(Origin::Game), tags: Tags::Of(Origin::Game), unreported: false };
}

impl Scene {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn of(me: EntityId, this: Option<CardId>) -> Self {
        Self {
            me,
            this,
            is_a_play: false,
            selection: Group::of(this),
            target: Group::NOBODY,
            original: Group::NOBODY,
            card: Group::NOBODY,
            drawn: Group::NOBODY,
            summoned: Group::NOBODY,
            x: 0,
            result: 0,
            lets: 0,
            status: None,
            event: None,
        }
    }

    /// That of a trigger or a modifier of that origin.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn of_holder(state: &GameState, holder: Thing, origin: Origin) -> Self {
        let status = if let Origin::Status(status) = origin { Some((holder, status)) } else { None };
        let (me, this, x) = match holder {
            Thing::Entity(entity) => (entity, None, 0),
            Thing::Card(card) => (state[card].owner, Some(card), state[card].x),
        };
        Self { status, x, ..Self::of(me, this) }
    }

    /// With what a window starts a trigger with.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn hearing(self, event: &Event) -> Self {
        let (target, card) = (Group::of(event.target), event.card);
        let selection = if self.this.is_none() { card } else { self.selection };
        Self { event: Some(*event), card, target, original: target, selection, ..self }
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(super) fn set_target(&mut self, target: Group) {
        self.target = target;
        if self.original.is_empty() {
            self.original = target;
        }
    }
}

impl Run {
    /// Where the amounts of its opening requirements start among the machine's numbers.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn spends(&self) -> usize {
        (self.marks.amounts - self.checked) as usize
    }

    /// What it has made of its event goes back to the window's.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn hand_back(&self, event: &mut Event) {
        if let Some(own) = &self.scene.event {
            (event.intensity, event.cancelled) = (own.intensity, own.cancelled);
            if let Window::IncomingPlay | Window::IncomingMove = own.window {
                (event.target, event.to) = (own.target, own.to);
            }
        }
    }

    /// Makes another entity SELF.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn act_as(&mut self, me: EntityId) {
        (self.scene.me, self.agent.cause.actor) = (me, Some(me));
    }

    /// What follows a script is its owner's own doing, whatever statement, BY or AS the script ended in.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn return_to(&mut self, me: EntityId) {
        self.act_as(me);
        let agent = &mut self.agent;
        (agent.cause.statement, agent.tags, agent.unreported) =
            (Cause::NO_STATEMENT, Tags::Of(agent.cause.origin), false);
    }

    /// Starts at the body of the DELAY or the GRANT at that node.
    pub fn start_after(&mut self, node: u32) {
        self.at = node + 1;
    }
}

impl Machine {
    /// A run at the start of its script, which must [enter](Machine::enter) before anything else does.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn new_run(&self, script: BorrowedScript<'_>, origin: Origin, seen_by: Audience, scene: Scene) -> Run {
        let numbers = self.stacks.numbers.len() as u32;
        let cause = Cause { script: script.id, actor: Some(scene.me), card: scene.this, seen_by, ..Cause::of(origin) };
        let (answers, scopes) = (self.stacks.answers.len() as u32, self.stacks.scopes.len() as u32);
        Run {
            agent: Agent { cause, tags: Tags::Of(origin), unreported: false },
            at: 0,
            ending: Ending::Nothing,
            mortal: None,
            failing: false,
            failed: false,
            checked: 0,
            recipients: Group::NOBODY,
            argument: Group::NOBODY,
            gathered: 0,
            outer: self.ledger.secrets.course,
            marks: Marks { amounts: numbers, answers, scopes },
            scene: Scene { lets: numbers, ..scene },
        }
    }

    /// Who sees the card that a script belongs to, if it does to one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn seen_by(&self, pack: &Pack, card: Option<CardId>) -> Audience {
        if let Some(card) = card { self.ledger.audience(pack, card) } else { Audience::Everyone }
    }

    /// Gives a run its part of the stacks, until [`Machine::leave`].
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn enter(&mut self, script: BorrowedScript<'_>, run: &mut Run) {
        self.meter.note_start(&run.agent.cause.origin);
        self.ledger.secrets.course.values = Audience::Everyone;
        let lets = script.script.lets.len();
        if lets > 0 {
            self.make_room_for(lets);
            run.marks.amounts += lets as u32;
        }
    }

    #[cold]
    fn make_room_for(&mut self, lets: usize) {
        self.stacks.numbers.resize(self.stacks.numbers.len() + lets, Fraction::ZERO);
        self.meter.add_work(lets);
    }

    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub(crate) fn leave(&mut self, run: &Run) {
        self.ledger.secrets.course = run.outer;
        self.stacks.numbers.truncate(run.scene.lets as usize);
        self.stacks.answers.truncate(run.marks.answers as usize);
        self.stacks.scopes.truncate(run.marks.scopes as usize);
    }

    /// Leaves a run and enters another in its place, which keeps its answers.
    pub(crate) fn enter_instead(&mut self, run: &mut Run, script: BorrowedScript<'_>, scene: Scene) {
        let answers = std::mem::replace(&mut run.marks.answers, self.stacks.answers.len() as u32);
        self.leave(run);
        *run =
            Run { mortal: run.mortal, ..self.new_run(script, run.agent.cause.origin, run.agent.cause.seen_by, scene) };
        self.enter(script, run);
        run.marks.answers = answers;
    }

    /// Tells a new run that its opening requirements are met, and what each is to spend.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn set_opening_spends(&mut self, run: &mut Run, spends: &[i32]) {
        for &amount in spends {
            self.stacks.numbers.push(amount.into());
            (run.checked, run.marks.amounts) = (run.checked + 1, run.marks.amounts + 1);
        }
    }

    pub(crate) fn tags_for_summoning(&mut self, pack: &Pack, own: Tags, kind: EntityKind) -> Tags {
        let (start, own) = (self.stacks.tags.len() as u32, self.tags(pack, own).to_vec());
        self.list_tags(&own);
        Tags::Coming { start, len: own.len() as u32, kind }
    }

    pub(crate) fn list_tags(&mut self, tags: &[TagId]) -> Tags {
        let start = self.stacks.tags.len() as u32;
        self.stacks.tags.extend_from_slice(tags);
        self.meter.add_work(tags.len());
        Tags::Listed { start, len: tags.len() as u32 }
    }

    #[inline]
    pub(crate) fn tags<'a>(&'a self, pack: &'a Pack, tags: Tags) -> &'a [TagId] {
        match tags {
            Tags::Of(origin) => pack.tags_of(origin),
            Tags::Listed { start, len } | Tags::Coming { start, len, .. } => {
                &self.stacks.tags[start as usize..][..len as usize]
            }
        }
    }
}
