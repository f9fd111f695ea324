//! The host's handle on a game.

mod action;
mod culprit;
mod data;
mod decision;
mod edit;
mod error;
mod events;
mod export;
mod history;
mod imagine;
mod legal;
mod narrator;
mod position;
mod preview;
mod printed;
mod queries;
mod readings;
mod refusal;
mod rerun;
mod secrets;
mod setup;
mod strategy;
mod stuck;
mod text;
mod watch;

use std::ops::Range;

pub use action::{Action, Context, ExecutableTokenSet};
pub use culprit::Culprit;
pub use decision::Decision;
pub use edit::Edit;
pub use error::{PlayError, Reason};
pub use legal::Price;
pub use narrator::{Narrator, Retelling};
pub use preview::{Preview, Stop, Untold};
pub(crate) use readings::Readings;
pub(crate) use setup::check_key;
pub use setup::{CardSetup, EntitySetup, Setup};
pub use strategy::Suggestion;
pub(crate) use text::LiveTexts;

use crate::engine::base::{CounterId, clone_reusing};
use crate::engine::executor::record::Recording;
use crate::engine::executor::summon::seat_table;
use crate::engine::executor::{Choice, ExecutableToken, Limit, Machine, Pause, Question, Task};
use crate::engine::model::Content;
use crate::engine::state::{Change, EntityId, GameState, GameStateDelta, Ledger, Outcome, OwnData, Thing};

/// One encounter: its state, and the action that is under way.
///
/// A game is plain data. It can be cloned at any step or question, and the clone goes on just as it does.
/// Every action is atomic: one that is refused, cancelled or passes a limit leaves the game as it was.
///
/// ```
/// use cardscript::{Action, Content, Game, Setup, Step};
///
/// let content = Content::builder().load_text(r#"
///     Card(jab, {Script: "[DAMAGE: 6]"})
///     Entity(hero, {Player, Health: 30, Zones: {hand: [jab]}})
///     Entity(rat, {Health: 5})
///     Encounter(cellar, {Sides: [[hero], [rat]]})
/// "#)?;
/// let mut game = Game::new(&content, Setup::encounter("cellar"), 7)?;
/// game.act(Action::Start)?;
///
/// game.begin(game.legal_actions().remove(0))?;
/// while let step @ (Step::Fired | Step::Changed) = game.step()? {
///     println!("{step:?}: {:?}", game.changes());
/// }
/// assert_eq!(game.outcome(), Some(cardscript::Outcome::Won(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Game {
    pub(crate) content: Content,
    pub(crate) machine: Machine,
    task: Task,
    /// Where in the journal the latest step's changes start.
    step_start: usize,
    /// What the host has done to the latest action. Doing it again gives this very game.
    pub(crate) transcript: Transcript,
    history: history::History,
    watched: watch::Watched,
}

/// Between actions the machine holds nothing but the ledger, so that is all that is copied.
impl Clone for Game {
    #[inline]
    fn clone(&self) -> Self {
        let history = if self.history.is_kept() { self.history.clone() } else { history::History::default() };
        self.copy_with(history, self.watched.clone(), self.machine.recording.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { content, machine, task, step_start, transcript, history, watched } = source;
        self.content.clone_from(content);
        self.machine.ledger.clone_from(&machine.ledger);
        (self.machine.shown, self.step_start) = (machine.shown, *step_start);
        if self.is_busy() || source.is_busy() {
            self.machine.copy_action_from(machine);
            self.task.clone_from(task);
        }
        self.machine.recording.clone_from(&machine.recording);
        self.transcript.clone_from(transcript);
        if self.history.is_kept() || history.is_kept() {
            self.history.clone_from(history);
        }
        self.watched.clone_from(watched);
    }
}

#[derive(Debug, Default)]
pub(crate) struct Transcript {
    /// The action that is under way, or else the one that made the journal or that loading dropped, if any.
    pub action: Option<Action>,
    /// For each question so far: how often the host stepped before it, and its part of `picks`.
    pub answers: Vec<(u32, Range<usize>)>,
    pub picks: Vec<Choice>,
    /// How often the host has stepped since the start or the latest answer.
    pub steps: u32,
    /// Whether it was a step that came upon the open question.
    pub asked_in_step: bool,
    /// Tells one journal from the next.
    pub serial: u32,
}

clone_reusing!(Transcript { action, answers, picks, steps, asked_in_step, serial });

/// Where [`Game::step`] or [`Game::resolve`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// A statement fired: see [`Game::token`] and [`Game::changes`]. A statement that sets off triggers is shown
    /// with its first changes, so after the triggers of its before-windows, and any more follow as `Changed`.
    Fired,
    /// Something else changed, such as a cost, a death or a new turn: see [`Game::changes`].
    Changed,
    /// A [question](Game::question) waits for its answer.
    Asks,
    /// No action is under way.
    Idle,
}

impl Game {
    /// A game that has run no script yet. [`Action::Start`] starts it.
    pub fn new(content: &Content, mut setup: Setup, seed: u64) -> Result<Self, PlayError> {
        let data = std::mem::take(&mut setup.data);
        let (is_between_fights, (table, entities)) = (setup.is_between_fights, setup.entities(content)?);
        let mut game = Self::empty(content, seed);
        game.edit(|edit| {
            data.into_iter().try_for_each(|(path, value)| edit.set_data(path, value))?;
            edit.set_up(table, entities.into_iter().map(Ok))?;
            if is_between_fights {
                edit.begin_between_fights();
            }
            Ok(())
        })?;
        game.forget_journal();
        Ok(game)
    }

    /// With nothing but the data that the content declares, and a bare table if it has one.
    pub(crate) fn empty(content: &Content, seed: u64) -> Self {
        let pack = &*content.pack;
        let mut state = GameState::new(pack, pack.table.map(|_| EntityId(0)), seed);
        state.data = OwnData::at_first(&pack.registry);
        let mut game = Self::from_state(content, state);
        seat_table(&mut game.machine.ledger, pack, Edit::CAUSE);
        game.forget_journal();
        game
    }

    /// The state must be one that this content could have led to.
    pub(crate) fn from_state(content: &Content, state: GameState) -> Self {
        Self::of(content, Ledger::new(&content.pack, state, None))
    }

    pub(crate) fn of(content: &Content, ledger: Ledger) -> Self {
        let (machine, (transcript, history, watched)) = (Machine::new(ledger), Default::default());
        Self { content: content.clone(), machine, task: Task::default(), step_start: 0, transcript, history, watched }
    }

    /// A copy with those in place of its own. An idle one is built where it is to lie, since a game is long to move.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn copy_with(&self, history: history::History, watched: watch::Watched, recording: Option<Box<Recording>>) -> Self {
        if self.is_busy() {
            self.idle_copy(history, watched, recording).with_action_of(self)
        } else {
            self.idle_copy(history, watched, recording)
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn idle_copy(&self, history: history::History, watched: watch::Watched, recording: Option<Box<Recording>>) -> Self {
        let (content, transcript, step_start) = (self.content.clone(), self.transcript.clone(), self.step_start);
        let machine = Machine::idle(self.machine.ledger.clone(), self.machine.shown, recording);
        Self { content, machine, task: Task::default(), step_start, transcript, history, watched }
    }

    #[cold]
    #[inline(never)]
    fn with_action_of(mut self, other: &Self) -> Self {
        self.machine.copy_action_from(&other.machine);
        self.task.clone_from(&other.task);
        self
    }

    /// The definitions that it is played with.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Its entities, cards and turn, as they are now.
    #[inline]
    pub fn state(&self) -> &GameState {
        self.machine.state()
    }

    /// A counter as scripts read it, with its modifiers.
    pub fn counter(&self, holder: impl Into<Thing>, counter: CounterId) -> i32 {
        self.machine.read(&self.content, holder.into(), counter)
    }

    /// How the encounter ended, once it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state().outcome
    }

    /// The player whose turn it is.
    #[inline]
    pub fn player(&self) -> Option<EntityId> {
        self.state().turn.entity.filter(|&entity| self.state()[entity].is_player())
    }

    /// Whether an action is under way.
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.task.is_under_way() || self.machine.is_cut_short()
    }

    /// Begins an action and resolves it.
    #[inline]
    pub fn act(&mut self, action: impl Into<Action>) -> Result<Step, PlayError> {
        self.begin(action)?;
        self.resolve()
    }

    /// Goes on as far as the next token or change. Every change comes with `Fired` or `Changed`.
    ///
    /// # Errors
    /// If a limit is passed, the action is rolled back, and [`Game::changes`] takes back all that has been shown of it.
    /// Only a game that is [stuck](Game::stuck) ends instead.
    pub fn step(&mut self) -> Result<Step, PlayError> {
        self.transcript.steps += u32::from(self.is_busy() && self.question().is_none());
        match self.advance(true)? {
            Step::Asks | Step::Idle if !self.changes().is_empty() => Ok(Step::Changed),
            step => Ok(step),
        }
    }

    /// Goes on as far as a question or the action's end, so it gives `Asks` or `Idle`. Errors are those of
    /// [`Game::step`].
    #[inline]
    pub fn resolve(&mut self) -> Result<Step, PlayError> {
        self.advance(false)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn advance(&mut self, stepping: bool) -> Result<Step, PlayError> {
        self.begin_events(self.machine.shown);
        self.go_on(stepping)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn go_on(&mut self, stepping: bool) -> Result<Step, PlayError> {
        self.run(stepping).or_else(|limit| self.watch_after(|game| game.fail_or_give_up(limit, stepping)))
    }

    /// Past a limit, the action is left where it stopped.
    fn run(&mut self, stepping: bool) -> Result<Step, Limit> {
        self.step_start = self.machine.shown;
        self.machine.set_stepping(stepping);
        let host = if let Some(Action::Run(ready)) = &self.transcript.action { Some(&ready.script) } else { None };
        if !self.is_busy() {
            return Ok(Step::Idle);
        }
        let is_asking = self.machine.question().is_some();
        let mut flow = if is_asking { Err(Pause::Asks) } else { self.machine.enter_action() };
        if flow.is_ok() {
            flow = self.task.advance(&mut self.machine, &self.content, host);
            self.machine.leave_action();
        }
        let step = match flow {
            Ok(()) => Step::Idle,
            Err(Pause::Fired) => Step::Fired,
            Err(Pause::Changed) => Step::Changed,
            Err(Pause::Asks) if is_asking => Step::Asks,
            Err(Pause::Asks) => {
                self.transcript.asked_in_step = stepping;
                Step::Asks
            }
            Err(Pause::OverLimit(limit)) => return Err(limit),
        };
        self.machine.shown = self.machine.ledger.written();
        self.keep_watch();
        if step == Step::Idle {
            self.add_to_history();
        }
        Ok(step)
    }

    fn roll_back(&mut self) {
        self.machine.recording.iter_mut().for_each(|it| it.abandon());
        self.machine.roll_back(&self.content.pack);
        self.task = Task::default();
        self.show_journal();
    }

    /// Makes the whole journal the latest step, and the work of no action.
    fn show_journal(&mut self) {
        self.transcript.action = None;
        (self.step_start, self.machine.shown) = (0, self.machine.ledger.written());
        self.keep_watch();
    }

    /// The changes of the latest action or edit, whether or not the host has been shown them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn journal(&self) -> &[Change] {
        self.machine.ledger.action()
    }

    /// The question that waits for its answer.
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        self.machine.question()
    }

    /// Whether a question is open, and the host last called [`Game::step`] rather than [`Game::resolve`]. A save keeps
    /// this, so that a host can go on in the same way after the answer.
    pub fn is_stepping(&self) -> bool {
        self.question().is_some() && self.machine.is_stepping()
    }

    /// Answers the open question. The action goes on at the next [`Game::step`] or [`Game::resolve`].
    ///
    /// # Errors
    /// A wrong answer is refused, and the question stays open.
    pub fn answer(&mut self, picks: &[Choice]) -> Result<(), PlayError> {
        let asked = self.question().ok_or(PlayError::NoQuestion)?.asked();
        if !self.machine.answer(picks) {
            return Err(self.question().map_or(PlayError::NoQuestion, PlayError::wrong_answer));
        }
        self.machine.ledger.secrets.overheard |= self.machine.ledger.secrets.viewer != Some(asked);
        let Transcript { answers, picks: all, steps, .. } = &mut self.transcript;
        answers.push((std::mem::take(steps), all.len()..all.len() + picks.len()));
        all.extend_from_slice(picks);
        Ok(())
    }

    /// Abandons the action that is under way. [`Game::changes`] takes back all that has been shown of it.
    pub fn cancel(&mut self) -> Result<(), PlayError> {
        if !self.is_busy() {
            return Err(PlayError::NothingToCancel);
        }
        self.begin_events(0);
        self.roll_back();
        Ok(())
    }

    /// The token that the latest [`Step::Fired`] fired. Before any has, it is blank.
    pub fn token(&self) -> &ExecutableToken {
        self.machine.token()
    }

    /// What the latest step, resolve, cancel, edit, undo or redo changed.
    ///
    /// [`Game::begin`] empties it. An answer, and a call that is refused outright, leave it as it was.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.machine.ledger.journal()[self.step_start..self.machine.shown]
    }

    /// [`Game::changes`], as a delta to keep.
    pub fn delta(&self) -> GameStateDelta {
        GameStateDelta(self.changes().to_vec())
    }

    /// All that the latest action has changed so far.
    pub fn action_delta(&self) -> GameStateDelta {
        let unshown = self.machine.ledger.written() - self.machine.shown;
        GameStateDelta(self.journal()[..self.journal().len() - unshown].to_vec())
    }
}
