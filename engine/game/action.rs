//! What the host can ask a game to do.

use smallvec::SmallVec;

use super::refusal::check;
use super::{Game, PlayError};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::executor::{Opening, Payment, Playing, Use};
use crate::engine::model::{Origin, ParsedTokenSet, Place};
use crate::engine::state::{Audience, CardId, Cause, EntityId};

/// One atomic thing to do.
///
/// A `target` answers the script's opening question. Without one, the question is asked if it has several answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
// A plain tag is quicker to branch on. It is no promise.
#[cfg_attr(not(doc), repr(u32))]
pub enum Action {
    /// Shuffles every deck and `Shuffled` zone, opens EncounterStart, and goes on to the first player's turn.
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
    /// Uses one of the current player's [abilities](Game::abilities).
    Use {
        /// The ability, its holder and its card.
        what: Use,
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn bind(&self, game: &Game, context: Context) -> Result<ExecutableTokenSet, PlayError> {
        game.check_script(self, context)?;
        Ok(ExecutableTokenSet { script: self.clone(), context })
    }
}

impl ExecutableTokenSet {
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

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn begin_action(&mut self, action: Action) -> Result<(), PlayError> {
        self.check_idle()?;
        self.task.payment = Payment::default();
        let mut read;
        let (viewer, action) = match action {
            Action::Start if self.state().turn.round > 0 => return Err(PlayError::AlreadyStarted),
            Action::Start => return self.begin_start(),
            Action::Play { card, target } => {
                let opening = self.play_of(card, target)?;
                read = self.begin_play(opening)?;
                if self.hides_own_hand() {
                    read = Audience::Nobody;
                }
                (opening.me, Action::Play { card, target })
            }
            Action::Activate { holder, status, target } => {
                read = self.begin_activation(holder, status, target)?;
                (self.acting_player()?, Action::Activate { holder, status, target })
            }
            Action::Use { what, target } => {
                read = self.begin_use(what, target)?;
                (self.acting_player()?, Action::Use { what, target })
            }
            Action::EndTurn => {
                let player = self.player_with_a_turn_to_end()?;
                read = self.check_end_of_turn(player)?;
                self.task.begin_end_of_turn();
                (player, Action::EndTurn)
            }
            Action::Run(ExecutableTokenSet { script, context }) => {
                let opening;
                (opening, read) = self.check_script(&script, context)?;
                self.task.begin_play(opening);
                (context.me, Action::Run(ExecutableTokenSet { script, context }))
            }
        };
        let chosen = !matches!(action, Action::Run(_));
        drop(self.transcript.action.replace(action));
        self.open_journal(Some(viewer));
        self.machine.ledger.secrets.chosen = chosen;
        if read != Audience::Everyone {
            self.machine.ledger.note_read(read);
        }
        Ok(())
    }

    /// The decks are shuffled before the first step: a save that is made there holds them so.
    #[inline(never)]
    fn begin_start(&mut self) -> Result<(), PlayError> {
        if self.state().is_between_fights() {
            return Err(PlayError::BetweenFights);
        }
        self.begin_unshuffled()?;
        for (owner, zone) in self.zones_to_shuffle() {
            self.machine.ledger.shuffle(&self.content.pack, &Cause::of(Origin::Game), owner, zone);
        }
        self.transcript.action = Some(Action::Start);
        Ok(())
    }

    pub(crate) fn zones_to_shuffle(&self) -> SmallVec<[(EntityId, ZoneId); 8]> {
        let (state, pack, mut all) = (self.state(), &*self.content.pack, SmallVec::new());
        let mut add = |owner| {
            let has_deck = state.piles.holder(owner, ZoneId::DECK) == owner;
            all.extend(has_deck.then_some((owner, ZoneId::DECK)));
            if pack.shuffles_more {
                let zones = state.zones(owner).map(|(zone, _)| zone);
                all.extend(zones.filter(|&it| it != ZoneId::DECK && pack.zones[it].shuffled).map(|it| (owner, it)));
            }
        };
        state.entities().filter(|(_, it)| !it.is_table()).for_each(|(id, _)| add(id));
        state.table().into_iter().for_each(add);
        all
    }

    /// Card tests start with the decks as they are written.
    pub(crate) fn begin_unshuffled(&mut self) -> Result<(), PlayError> {
        self.check_idle()?;
        self.task.begin_encounter();
        self.open_journal(self.first_player());
        self.transcript.action = None;
        Ok(())
    }

    fn first_player(&self) -> Option<EntityId> {
        self.state().entities().find(|(_, entity)| entity.is_player()).map(|(player, _)| player)
    }

    /// Gives who can see the cards that its check has read.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn begin_play(&mut self, opening: Opening) -> Result<Audience, PlayError> {
        let read = check(&self.content, &self.machine, opening, None, &mut self.task.payment)?;
        self.task.begin_play(opening);
        Ok(read)
    }

    #[inline(never)]
    fn begin_activation(
        &mut self,
        holder: EntityId,
        status: CounterId,
        target: Option<EntityId>,
    ) -> Result<Audience, PlayError> {
        self.begin_play(self.activation_of(holder, status, target)?)
    }

    #[inline(never)]
    fn begin_use(&mut self, what: Use, target: Option<EntityId>) -> Result<Audience, PlayError> {
        self.begin_play(self.use_of(what, target)?)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn open_journal(&mut self, viewer: Option<EntityId>) {
        self.machine.begin(&self.content.pack, viewer);
        self.step_start = 0;
        self.begin_events(0);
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
        if let Some(player) = self.player() { Ok(player) } else { Err(PlayError::NoTurn) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn player_with_a_turn_to_end(&self) -> Result<EntityId, PlayError> {
        if self.state().is_between_fights() { Err(PlayError::BetweenFights) } else { self.acting_player() }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_script(&self, script: &ParsedTokenSet, context: Context) -> Result<(Opening, Audience), PlayError> {
        let Context { me, target, card } = context;
        if *script.content() != self.content {
            return Err(PlayError::Foreign("script"));
        } else if !self.state().has(me.into()) {
            return Err(PlayError::Foreign("entity"));
        } else if card.is_some_and(|card| !self.state().has(card.into())) {
            return Err(PlayError::Foreign("card"));
        } else if !script.place().suits_a_card() && !matches!(script.place(), Place::Intent) {
            return Err(PlayError::WrongPlace(script.place()));
        }
        let opening = Opening { what: Playing::Host(card), me, target };
        check(&self.content, &self.machine, opening, Some(script), &mut Payment::default()).map(|read| (opening, read))
    }
}
