//! The host's handle on a game.

mod action;
mod edit;
mod error;
mod history;
mod imagine;
mod legal;
mod narrator;
mod preview;
mod setup;
mod table;
mod text;

use std::ops::Range;

pub use action::{Action, Context, ExecutableTokenSet};
pub use edit::Edit;
pub use error::PlayError;
pub use legal::Price;
pub use narrator::Narrator;
pub use preview::{Preview, Stop};
pub use setup::{CardSetup, EntitySetup, Setup};

use crate::engine::base::{CounterId, clone_reusing};
use crate::engine::executor::{Choice, ExecutableToken, Flow, Limit, Machine, Pause, Question};
use crate::engine::model::Content;
use crate::engine::state::{Change, EntityId, GameState, GameStateDelta, Outcome, Thing};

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
    /// Where in the journal the latest step's changes start.
    step_start: usize,
    /// What the host has done to the action that is under way. Doing it again gives this very game.
    pub(crate) transcript: Transcript,
    history: history::History,
}

clone_reusing!(Game { content, machine, step_start, transcript, history });

#[derive(Debug, Default)]
pub(crate) struct Transcript {
    pub action: Option<Action>,
    /// The action that made the journal, once it has ended.
    pub finished: Option<Action>,
    /// For each question so far: how often the host stepped before it, and its part of `picks`.
    pub answers: Vec<(u32, Range<usize>)>,
    pub picks: Vec<Choice>,
    /// How often the host has stepped since the start or the latest answer.
    pub steps: u32,
    /// Tells one journal from the next.
    pub serial: u32,
}

clone_reusing!(Transcript { action, finished, answers, picks, steps, serial });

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
    pub fn new(content: &Content, setup: Setup, seed: u64) -> Result<Self, PlayError> {
        let mut game = Self::from_state(content, GameState::new(seed));
        let entities = setup.entities(content)?;
        game.edit(|edit| entities.iter().try_for_each(|(side, entity)| edit.add_entity(*side, entity).map(drop)))?;
        game.forget_journal();
        Ok(game)
    }

    /// The state must be one that this content could have led to.
    pub(crate) fn from_state(content: &Content, state: GameState) -> Self {
        let (transcript, history) = Default::default();
        Self {
            content: content.clone(),
            machine: Machine::new(&content.pack, state),
            step_start: 0,
            transcript,
            history,
        }
    }

    /// The definitions that it is played with.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Its entities, cards and turn, as they are now.
    #[inline]
    pub fn state(&self) -> &GameState {
        &self.machine.state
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
        self.machine.is_busy()
    }

    /// Begins an action and resolves it.
    #[inline]
    pub fn act(&mut self, action: impl Into<Action>) -> Result<Step, PlayError> {
        self.take(action.into())
    }

    fn take(&mut self, action: Action) -> Result<Step, PlayError> {
        match action {
            Action::Run(ready) if ready.is_settled() => self.run_at_once(ready),
            action => self.begin(action).and_then(|()| self.resolve()),
        }
    }

    /// Goes on as far as the next token or change. Every change comes with `Fired` or `Changed`.
    ///
    /// # Errors
    /// If a limit is passed, the action is rolled back, and [`Game::changes`] takes back all that has been shown of it.
    pub fn step(&mut self) -> Result<Step, PlayError> {
        self.transcript.steps += u32::from(self.is_busy() && self.question().is_none());
        match self.advance(true)? {
            Step::Asks | Step::Idle if !self.changes().is_empty() => Ok(Step::Changed),
            step => Ok(step),
        }
    }

    /// Goes on as far as a question or the action's end, so it gives `Asks` or `Idle`. Errors are those of [`Game::step`].
    #[inline]
    pub fn resolve(&mut self) -> Result<Step, PlayError> {
        self.advance(false)
    }

    #[inline]
    fn advance(&mut self, stepping: bool) -> Result<Step, PlayError> {
        let was_busy = self.is_busy();
        (self.step_start, self.machine.stepping) = (self.machine.shown, stepping);
        let flow = if self.question().is_some() { Err(Pause::Asks) } else { self.machine.drive(&self.content) };
        self.stop(flow, was_busy)
    }

    /// Hands back to the host.
    #[inline(always)]
    fn stop(&mut self, flow: Flow, was_busy: bool) -> Result<Step, PlayError> {
        let step = match self.check(flow)? {
            None => Step::Idle,
            Some(Pause::Asks) => Step::Asks,
            Some(Pause::Fired) => {
                self.machine.describe_token(&self.content.pack);
                Step::Fired
            }
            Some(_) => Step::Changed,
        };
        self.machine.shown = self.machine.journal.len();
        if step == Step::Idle && was_busy {
            self.finish();
        }
        Ok(step)
    }

    /// Rolls back an action that has passed a limit.
    #[inline(always)]
    fn check(&mut self, flow: Flow) -> Result<Option<Pause>, PlayError> {
        if let Err(Pause::Passed(limit)) = flow { Err(self.fail(limit)) } else { Ok(flow.err()) }
    }

    #[cold]
    fn fail(&mut self, limit: Limit) -> PlayError {
        let scripts = self.machine.looping_scripts(&self.content);
        self.roll_back();
        PlayError::Limit { limit, scripts }
    }

    fn roll_back(&mut self) {
        self.machine.roll_back(&self.content.pack);
        self.transcript.action = None;
        self.show_journal();
    }

    /// Makes the whole journal the latest step.
    fn show_journal(&mut self) {
        self.transcript.finished = None;
        (self.step_start, self.machine.shown) = (0, self.machine.journal.len());
    }

    /// The question that waits for its answer.
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        self.machine.asking.question()
    }

    /// Answers the open question. The action goes on at the next [`Game::step`] or [`Game::resolve`].
    ///
    /// # Errors
    /// A wrong answer is refused, and the question stays open.
    pub fn answer(&mut self, picks: &[Choice]) -> Result<(), PlayError> {
        let (asked, wanted) = self.question().map(|it| (it.asked(), it.picks())).ok_or(PlayError::NoQuestion)?;
        if !self.machine.asking.answer(picks) {
            return Err(PlayError::WrongAnswer { fewest: *wanted.start(), most: *wanted.end() });
        }
        self.machine.secrets.overheard |= self.machine.secrets.viewer != Some(asked);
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
        self.roll_back();
        Ok(())
    }

    /// The token that the latest [`Step::Fired`] fired. Before any has, it is blank.
    pub fn token(&self) -> &ExecutableToken {
        &self.machine.token
    }

    /// What the latest step, resolve, cancel, edit, undo or redo changed.
    ///
    /// [`Game::begin`] empties it. An answer, and a call that is refused outright, leave it as it was.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.machine.journal[self.step_start..self.machine.shown]
    }

    /// [`Game::changes`], as a delta to keep.
    pub fn delta(&self) -> GameStateDelta {
        GameStateDelta(self.changes().to_vec())
    }

    /// All that the latest action has changed so far.
    pub fn action_delta(&self) -> GameStateDelta {
        GameStateDelta(self.machine.journal[..self.machine.shown].to_vec())
    }

    /// Whether the latest action has made a random draw, or touched a card that was hidden from its player.
    /// Cancelling or undoing it after that would let the player peek.
    pub fn has_revealed(&self) -> bool {
        self.machine.secrets.first.is_some()
    }
}
