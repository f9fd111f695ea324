//! What the host can ask a game to do.

use super::{Game, PlayError, Step};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::executor::{Obstacle, Scene};
use crate::engine::model::{ParsedTokenSet, Place, ScriptRef};
use crate::engine::state::{CardId, EntityId};

/// One atomic thing to do.
///
/// A `target` answers the script's opening question. Without one, the question is asked if it has several answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Shuffles every deck, opens EncounterStart, and goes on to the first player's turn.
    Start,
    /// Plays a card from the current player's hand.
    Play {
        /// The card.
        card: CardId,
        /// Whom it is aimed at.
        target: Option<EntityId>,
    },
    /// Runs the `Activated` trigger of a status.
    Activate {
        /// The current player, or one of its side.
        holder: EntityId,
        /// The status.
        status: CounterId,
        /// Whom it is aimed at.
        target: Option<EntityId>,
    },
    /// Ends the turn, and goes on until a player is to act.
    EndTurn,
    /// Runs a script of the host's.
    Run(ExecutableTokenSet),
}

/// What a script needs from outside: who runs it, and perhaps on whom and as which card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Context {
    pub(crate) me: EntityId,
    pub(crate) target: Option<EntityId>,
    pub(crate) card: Option<CardId>,
}

/// A script with its context, ready to [run](Action::Run). It is checked again when it begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExecutableTokenSet {
    pub(crate) script: ParsedTokenSet,
    pub(crate) context: Context,
}

impl Context {
    /// That entity is SELF.
    #[inline]
    pub fn new(me: EntityId) -> Self {
        Self { me, target: None, card: None }
    }

    /// Answers the script's opening question.
    #[inline]
    pub fn target(self, target: impl Into<Option<EntityId>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Makes that card THIS, for a script that was checked as a card's.
    pub fn card(self, card: CardId) -> Self {
        Self { card: Some(card), ..self }
    }
}

impl ParsedTokenSet {
    /// Gives the script its context.
    ///
    /// # Errors
    /// If the context does not fit the script or the game, or the script is a trigger's.
    #[inline(always)]
    pub fn bind(&self, game: &Game, context: Context) -> Result<ExecutableTokenSet, PlayError> {
        game.check_context(self, context)?;
        Ok(ExecutableTokenSet { script: self.clone(), context })
    }
}

impl ExecutableTokenSet {
    /// Whether it has no opening question left to ask.
    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.context.target.is_some() || self.script.script().opening_question.is_none()
    }

    /// Its script.
    pub fn script(&self) -> &ParsedTokenSet {
        &self.script
    }

    /// Its context.
    pub fn context(&self) -> Context {
        self.context
    }
}

impl From<ExecutableTokenSet> for Action {
    #[inline]
    fn from(ready: ExecutableTokenSet) -> Self {
        Self::Run(ready)
    }
}

impl From<&ExecutableTokenSet> for Action {
    fn from(ready: &ExecutableTokenSet) -> Self {
        Self::Run(ready.clone())
    }
}

impl From<&Action> for Action {
    fn from(action: &Action) -> Self {
        action.clone()
    }
}

impl Game {
    /// Checks an action and makes it the one under way. Nothing runs until [`Game::step`] or [`Game::resolve`].
    ///
    /// # Errors
    /// Says why the action is refused. The game is then unchanged.
    #[inline]
    pub fn begin(&mut self, action: impl Into<Action>) -> Result<(), PlayError> {
        self.begin_action(action.into())
    }

    fn begin_action(&mut self, action: Action) -> Result<(), PlayError> {
        self.check_idle()?;
        let flow = match action {
            Action::Start if self.state().turn.round > 0 => return Err(PlayError::AlreadyStarted),
            Action::Start => {
                self.start(true);
                Ok(())
            }
            Action::Play { card, target } => {
                let player = self.acting_player()?;
                let price = self.check_play(player, card, target)?;
                self.open_journal(Some(player));
                self.machine.begin_play(&self.content.pack, card, player, target, &price)
            }
            Action::Activate { holder, status, target } => {
                let player = self.acting_player()?;
                let (ability, price) = self.check_activation(player, holder, status, target)?;
                self.open_journal(Some(player));
                self.machine.begin_ability(&self.content.pack, holder, status, ability, target, &price)
            }
            Action::EndTurn => {
                let player = self.acting_player()?;
                self.open_journal(Some(player));
                self.machine.begin_end_of_turn();
                Ok(())
            }
            Action::Run(ExecutableTokenSet { ref script, context }) => {
                self.check_context(script, context)?;
                self.open_journal(Some(context.me));
                self.machine.begin_script(&self.content.pack, script.clone(), context.me, context.card, context.target)
            }
        };
        self.machine.secrets.chosen = !matches!(action, Action::Start | Action::Run(_));
        self.transcript.action = Some(action);
        self.check(flow).map(drop)
    }

    /// What `begin` and `resolve` would do, but with nothing parked or kept unless it pauses.
    #[inline(always)]
    pub(super) fn run_at_once(
        &mut self,
        ExecutableTokenSet { script, context }: ExecutableTokenSet,
    ) -> Result<Step, PlayError> {
        self.check_idle()?;
        self.check_context(&script, context)?;
        self.open_journal(Some(context.me));
        self.machine.stepping = false;
        let held = ScriptRef::Host(script);
        let flow = self.machine.run_at_once(&self.content, &held, context.me, context.card, context.target);
        if let (Err(_), ScriptRef::Host(script)) = (flow, held) {
            self.transcript.action = Some(Action::Run(ExecutableTokenSet { script, context }));
        }
        self.stop(flow, true)
    }

    /// Card tests start with the decks as they are written.
    pub(crate) fn start(&mut self, shuffle: bool) {
        let first_player = self.state().entities().find(|(_, entity)| entity.is_player());
        self.open_journal(first_player.map(|(player, _)| player));
        self.machine.begin_encounter(shuffle);
    }

    #[inline(always)]
    pub(super) fn open_journal(&mut self, viewer: Option<EntityId>) {
        self.machine.begin(&self.content.pack, viewer);
        self.step_start = 0;
        self.transcript.steps = 0;
        self.transcript.serial = self.transcript.serial.wrapping_add(1);
        self.transcript.answers.clear();
        self.transcript.picks.clear();
    }

    #[inline]
    pub(crate) fn check_idle(&self) -> Result<(), PlayError> {
        match (self.is_busy(), self.outcome()) {
            (true, _) => Err(PlayError::Busy),
            (_, Some(_)) => Err(PlayError::Over),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn acting_player(&self) -> Result<EntityId, PlayError> {
        self.player().ok_or(PlayError::NoTurn)
    }

    #[inline(always)]
    fn check_context(&self, script: &ParsedTokenSet, context: Context) -> Result<(), PlayError> {
        let is_usual =
            *script.content() == self.content && context.card.is_none() && matches!(script.place(), Place::Host);
        if is_usual && self.machine.is_plainly_aimed(script.script(), context.me, context.target) {
            return Ok(());
        }
        self.check_any_context(script, context)
    }

    #[inline(never)]
    fn check_any_context(
        &self,
        script: &ParsedTokenSet,
        Context { me, target, card }: Context,
    ) -> Result<(), PlayError> {
        if *script.content() != self.content {
            return Err(PlayError::Foreign("script"));
        } else if self.state().entity(me).is_none() {
            return Err(PlayError::Foreign("entity"));
        } else if card.is_some_and(|card| self.state().card(card).is_none()) {
            return Err(PlayError::Foreign("card"));
        } else if !matches!(script.place(), Place::Host | Place::Card | Place::Intent) {
            return Err(PlayError::WrongPlace(script.place()));
        }
        let checked =
            self.machine.query(&self.content, Scene::of(me, card)).check_target(script.script(), target, false);
        checked.map_err(|obstacle: Obstacle| self.refusal(obstacle, script.script()))
    }

    pub(super) fn is_in_hand(&self, player: EntityId, card: CardId) -> bool {
        self.state().card(card).is_some_and(|card| card.owner == player && card.zone() == Some(ZoneId::HAND))
    }
}
