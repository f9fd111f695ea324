//! What a player may do now, at what cost, and if not, why not.

use super::error::Requirement;
use super::{Action, Game, PlayError};
use crate::engine::base::{CounterId, Diagnostic, Diagnostics, Fraction, ZoneId, limits};
use crate::engine::compile::link::{Notes, Setting};
use crate::engine::compile::{errors_in, link};
use crate::engine::executor::{Eval, Machine, Obstacle, Opening, Payment, Playing, Scene, Terms, Way};
use crate::engine::language::{Topic, Window};
use crate::engine::model::{BorrowedScript, Content, ParsedTokenSet};
use crate::engine::state::{Audience, CardId, EntityId};

/// What a card costs of one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Price {
    /// That much.
    Amount(i32),
    /// All that the player has.
    X,
}

impl Game {
    /// Every action that [`Game::begin`] would take now, but for the host's scripts: each play in the hand's order and
    /// each activation, once for each target, and last the end of the turn. There is none while the game is busy or
    /// over.
    ///
    /// Once 100,000 are listed, each further play or activation is listed once, with no target, and so will ask for
    /// one. A list that has taken the work that an action may leaves out the rest.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.list_legal_actions(&mut actions);
        actions
    }

    /// Like [`Game::legal_actions`], into a list that is emptied first, so that a loop need not allocate.
    pub fn list_legal_actions(&self, actions: &mut Vec<Action>) {
        actions.clear();
        let state = self.state();
        if self.is_busy() || self.outcome().is_some() {
            return;
        }
        let Some(player) = self.player() else {
            return actions.extend((state.turn.round == 0).then_some(Action::Start));
        };
        let eval = &mut self.machine.query(&self.content);
        for &card in state.zone(player, ZoneId::HAND) {
            let opening = Opening { what: Playing::Card(card, Way::FromHand), me: player, target: None };
            list_targets(eval, opening, actions, move |target| Action::Play { card, target });
        }
        if self.machine.ledger.listeners().may_hear(Topic::Window(Window::Activated)) {
            self.list_activations(eval, player, actions);
        }
        actions.push(Action::EndTurn);
    }

    #[inline(never)]
    fn list_activations(&self, eval: &mut Eval<'_>, player: EntityId, actions: &mut Vec<Action>) {
        for (holder, entity) in self.state().entities() {
            for (status, _) in entity.counters() {
                if let Some(opening) = self.activation(player, holder, status, None) {
                    let action = |target| Action::Activate { holder, status, target };
                    list_targets(eval, opening, actions, action);
                }
            }
        }
    }

    /// Whether the current player can play a card now, at some target.
    ///
    /// # Errors
    /// Says why not, in words for that player, and as far as it may know.
    pub fn can_play(&self, card: CardId) -> Result<(), PlayError> {
        self.can_begin(self.play_of(card, None), &Action::Play { card, target: None })
    }

    /// Whether the current player can activate a status now, at some target.
    pub fn can_activate(&self, holder: EntityId, status: CounterId) -> Result<(), PlayError> {
        self.can_begin(self.activation_of(holder, status, None), &Action::Activate { holder, status, target: None })
    }

    fn can_begin(&self, opening: Result<Opening, PlayError>, action: &Action) -> Result<(), PlayError> {
        self.check_idle()?;
        let checked = check(&self.content, &self.machine, opening?, None, &mut Payment::default());
        checked.map(drop).map_err(|error| self.refusal_for_player(action, error))
    }

    /// Why an opening is refused, unless it is not, or its check reads a card hidden from the player.
    pub(super) fn open_refusal(&self, player: EntityId, opening: Opening) -> Option<PlayError> {
        let mut eval = self.machine.query(&self.content);
        let terms = opening.terms(eval.pack(), eval.state());
        let obstacle = opening.check(&mut eval, terms, &mut Payment::default()).err()?;
        eval.read()
            .includes(self.state(), player)
            .then(|| refusal(&self.content, &self.machine, opening, None, obstacle))
    }

    /// What a card costs now, with its modifiers.
    pub fn cost(&self, card: CardId) -> Vec<(CounterId, Price)> {
        let Some(it) = self.state().card(card) else { return Vec::new() };
        let mut eval = self.machine.query(&self.content);
        let costs = self.content.pack.cards[it.kind()].cost.iter();
        let price = |amount| Price::Amount(Fraction::saturating(amount).narrowed());
        costs.map(|(resource, cost)| (*resource, eval.cost(card, cost).map_or(Price::X, price))).collect()
    }

    /// Works out an expression, such as `COUNT(hand) > 2`, with that entity as SELF. It changes nothing, even if it is
    /// random.
    pub fn evaluate(&self, me: EntityId, expression: &str) -> Result<Fraction, Diagnostics> {
        let mut notes = Notes::default();
        let (expr, _) = link::formula(&self.content.pack, expression, Setting::condition(), &mut notes);
        errors_in(expression, notes)?;
        self.state().entity(me).ok_or_else(|| Diagnostic::nowhere(PlayError::Foreign("entity").to_string()))?;
        let mut eval = self.machine.query(&self.content);
        let value = eval.value(&Scene::of(me, None), &expr);
        eval.exceeded_limit().map_or(Ok(value), |limit| Err(Diagnostic::nowhere(limit.to_string()).into()))
    }

    #[inline(always)]
    pub(super) fn play_of(&self, card: CardId, target: Option<EntityId>) -> Result<Opening, PlayError> {
        let player = self.acting_player()?;
        if !self.state().card(card).is_some_and(|card| card.owner == player && card.zone() == Some(ZoneId::HAND)) {
            return Err(PlayError::NotInHand);
        }
        Ok(Opening { what: Playing::Card(card, Way::FromHand), me: player, target })
    }

    pub(super) fn activation_of(
        &self,
        holder: EntityId,
        status: CounterId,
        target: Option<EntityId>,
    ) -> Result<Opening, PlayError> {
        self.activation(self.acting_player()?, holder, status, target).ok_or(PlayError::NoAbility)
    }

    /// If the status is an ability, and a living member of the player's side holds it.
    #[inline(always)]
    fn activation(
        &self,
        player: EntityId,
        holder: EntityId,
        status: CounterId,
        target: Option<EntityId>,
    ) -> Option<Opening> {
        let (ability, it) = (self.content.pack.counters.get(status)?.ability?, self.state().entity(holder)?);
        let holds = it.side() == self.state()[player].side() && it.is_alive() && it.stored(status) != 0;
        holds.then_some(Opening { what: Playing::Ability(status, ability), me: holder, target })
    }
}

/// Lists an action once for each target that it can start with.
#[inline(always)]
fn list_targets(
    eval: &mut Eval<'_>,
    opening: Opening,
    actions: &mut Vec<Action>,
    action: impl Fn(Option<EntityId>) -> Action,
) {
    let before = actions.len();
    if before >= limits::AIMED_ACTIONS {
        actions.extend(opening.can_start(eval).then(|| action(None)));
    } else if !opening.each_target(
        eval,
        #[inline(always)]
        |target| actions.push(action(target)),
    ) {
        actions.truncate(before);
    }
    eval.start_afresh();
}

/// Checks an opening of a game that is idle, and works out what it will pay. Gives who can see the cards that
/// it read for that.
#[inline(always)]
pub(super) fn check(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    payment: &mut Payment,
) -> Result<Audience, PlayError> {
    let terms =
        if let Some(host) = host { Terms::from(host.script()) } else { opening.terms(&content.pack, machine.state()) };
    let mut eval = machine.query(content);
    match opening.check(&mut eval, terms, payment) {
        Ok(()) => Ok(eval.read()),
        Err(obstacle) => Err(refusal(content, machine, opening, host, obstacle)),
    }
}

/// It is inlined, so that the checks before it can keep the opening in registers.
#[inline(always)]
fn refusal(
    content: &Content,
    machine: &Machine,
    opening: Opening,
    host: Option<&ParsedTokenSet>,
    obstacle: Obstacle,
) -> PlayError {
    let state = machine.state();
    let own = if let Playing::Card(card, _) = opening.what { state[card].own_script() } else { host };
    refusal_of_script(content, opening.script(&content.pack, state, own), obstacle)
}

#[cold]
fn refusal_of_script(content: &Content, script: BorrowedScript<'_>, obstacle: Obstacle) -> PlayError {
    match obstacle {
        Obstacle::Forbidden => PlayError::Forbidden,
        Obstacle::NoRoom => PlayError::NoRoom,
        Obstacle::CannotAfford { counter, needed, has } => {
            let needed = Fraction::saturating(needed).narrowed();
            PlayError::CannotAfford { counter, name: content.about(counter).name().to_owned(), needed, has }
        }
        Obstacle::Requirement(statement) => {
            let text = Requirement::new(content, script.hold(), statement);
            PlayError::Requirement { statement: statement as usize, text }
        }
        Obstacle::NoCandidate => PlayError::NoTarget,
        Obstacle::NotACandidate => PlayError::WrongTarget,
        Obstacle::TakesNoTarget => PlayError::TakesNoTarget,
        Obstacle::OverLimit(limit) => PlayError::limit(limit),
    }
}
