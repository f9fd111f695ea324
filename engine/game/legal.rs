//! What a player may do now, and at what cost.

use super::refusal::{check, refusal};
use super::{Action, Culprit, Game, PlayError};
use crate::engine::base::{CounterId, Diagnostic, Diagnostics, Fraction, ZoneId, limits};
use crate::engine::compile::link::{Notes, Setting};
use crate::engine::compile::{errors_in, link};
use crate::engine::executor::{Eval, Opening, Payment, Playing, Scene, Use, Way, apart, each_use};
use crate::engine::language::{Topic, Window};

use crate::engine::state::{Audience, CardId, Entity, EntityId};

/// What a card or an ability costs of one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Price {
    /// That much.
    Amount(i32),
    /// All that the player has.
    X,
}

impl Game {
    /// Every action that [`Game::begin`] would take now, but for the host's scripts: each play in the hand's order,
    /// each activation and each use of an ability, once for each target, and last the end of the turn. There is none
    /// while the game is busy or over.
    ///
    /// Once 100,000 are listed, each further one is listed once, with no target, and so will ask for one.
    /// A list that has taken the work that an action may leaves out the rest.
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
            return actions.extend((state.turn.round == 0 && !state.is_between_fights()).then_some(Action::Start));
        };
        let eval = &mut self.machine.query(&self.content);
        self.list_plays_and_uses(eval, player, actions);
        if !state.is_between_fights() && (actions.is_empty() || eval.may_end_turn(player)) {
            actions.push(Action::EndTurn);
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn list_plays_and_uses(&self, eval: &mut Eval<'_>, player: EntityId, actions: &mut Vec<Action>) {
        for &card in self.state().zone(player, ZoneId::HAND) {
            let opening = Opening { what: Playing::Card(card, Way::FromHand), me: player, target: None };
            list_targets(eval, opening, actions, move |target| Action::Play { card, target });
        }
        if self.may_activate() {
            self.list_activations(eval, player, actions);
        }
        if self.content.pack.abilities.len() > 0 {
            self.list_uses(eval, player, actions);
        }
    }

    #[inline(never)]
    fn list_uses(&self, eval: &mut Eval<'_>, player: EntityId, actions: &mut Vec<Action>) {
        each_use(
            &self.content.pack,
            self.state(),
            player,
            |_| true,
            |what| {
                let opening = what.opening(self.state(), player, None);
                list_targets(eval, opening, actions, |target| Action::Use { what, target });
            },
        );
    }

    /// The abilities that the current player has, whether or not it can use them now: its own, its allies', and then
    /// the table's.
    pub fn abilities(&self) -> Vec<Use> {
        let mut uses = Vec::new();
        if let Some(player) = self.player() {
            each_use(&self.content.pack, self.state(), player, |_| true, |it| uses.push(it));
        }
        uses
    }

    #[inline(never)]
    fn list_activations(&self, eval: &mut Eval<'_>, player: EntityId, actions: &mut Vec<Action>) {
        for (status, opening) in self.activations(player) {
            list_targets(eval, opening, actions, |target| Action::Activate { holder: opening.me, status, target });
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn may_activate(&self) -> bool {
        self.machine.ledger.listeners().may_hear(Topic::Window(Window::Activated))
    }

    /// The statuses that a player could activate, if they can start.
    pub(super) fn activations(&self, player: EntityId) -> impl Iterator<Item = (CounterId, Opening)> {
        let held =
            self.state().entities().flat_map(|(holder, it)| it.counters().map(move |(status, _)| (holder, status)));
        held.filter_map(move |(holder, status)| Some((status, self.activation(player, holder, status, None)?)))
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

    /// Whether the current player can use an ability now, at some target.
    pub fn can_use(&self, what: Use) -> Result<(), PlayError> {
        self.can_begin(self.use_of(what, None), &Action::Use { what, target: None })
    }

    /// Whether the current player can end its turn now.
    pub fn can_end_turn(&self) -> Result<(), PlayError> {
        self.check_idle()?;
        let checked = self.check_end_of_turn(self.player_with_a_turn_to_end()?);
        checked.map(drop).map_err(|error| self.refusal_for_player(&Action::EndTurn, error))
    }

    /// Gives who can see the cards that it has read.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn check_end_of_turn(&self, player: EntityId) -> Result<Audience, PlayError> {
        if !self.machine.ledger.listeners().may_hear(Topic::CanEndTurn) {
            return Ok(Audience::Everyone);
        }
        let (read, refusal) = self.judge_end_of_turn(player);
        refusal.map_or(Ok(read), Err)
    }

    #[inline(never)]
    pub(super) fn judge_end_of_turn(&self, player: EntityId) -> (Audience, Option<PlayError>) {
        let (eval, mut others) = (&mut self.machine.query(&self.content), Vec::new());
        let Some(modifier) = eval.holds_up_turn(player) else { return (eval.read(), None) };
        let read = eval.read();
        self.list_plays_and_uses(eval, player, &mut others);
        let by = || Culprit::new(&self.content, self.state(), modifier.hook, modifier.holder);
        (read, (!others.is_empty()).then(by).map(|by| PlayError::CannotEndTurn { why: by.why(), by }))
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
        self.price(Opening { what: Playing::Card(card, Way::Supposed), me: it.owner, target: None })
    }

    /// What one of the current player's abilities costs now, with its modifiers.
    pub fn ability_cost(&self, what: Use) -> Vec<(CounterId, Price)> {
        self.use_of(what, None).map(|opening| self.price(opening)).unwrap_or_default()
    }

    pub(crate) fn price(&self, opening: Opening) -> Vec<(CounterId, Price)> {
        let mut eval = self.machine.query(&self.content);
        // What modifiers have made of it before they failed is no price.
        let prices = opening.prices(&mut eval).into_iter().filter(|_| eval.exceeded_limit().is_none());
        let price = |amount| Price::Amount(Fraction::saturating(amount).narrowed());
        prices.map(|(resource, amount)| (resource, amount.map_or(Price::X, price))).collect()
    }

    /// Works out an expression, such as `COUNT(hand) > 2`, with that entity as SELF. It changes nothing, even if it is
    /// random.
    pub fn evaluate(&self, me: EntityId, expression: &str) -> Result<Fraction, Diagnostics> {
        let mut notes = Notes::default();
        let setting = Setting::condition().on_table(self.state().entity(me).is_some_and(Entity::is_table));
        let expr = link::formula(&self.content.pack, expression, setting, None, &mut notes).expr;
        errors_in(expression, notes)?;
        self.state().entity(me).ok_or_else(|| Diagnostic::nowhere(PlayError::Foreign("entity").to_string()))?;
        let mut eval = self.machine.query(&self.content);
        let value = eval.value(&Scene::of(me, None), &expr);
        let Some(limit) = eval.exceeded_limit() else { return Ok(value) };
        Err(Diagnostic::nowhere(eval.failure().map_or_else(|| limit.to_string(), |it| it.to_string())).into())
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn play_of(&self, card: CardId, target: Option<EntityId>) -> Result<Opening, PlayError> {
        let player = self.acting_player()?;
        if !self.state().card(card).is_some_and(|card| card.owner == player && card.zone() == Some(ZoneId::HAND)) {
            return Err(PlayError::NotInHand);
        }
        Ok(Opening { what: Playing::Card(card, Way::FromHand), me: player, target })
    }

    pub(super) fn use_of(&self, what: Use, target: Option<EntityId>) -> Result<Opening, PlayError> {
        let player = self.acting_player()?;
        let has_it = what.belongs_to(&self.content.pack, self.state(), player);
        has_it.then(|| what.opening(self.state(), player, target)).ok_or(PlayError::NoAbility)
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn activation(
        &self,
        player: EntityId,
        holder: EntityId,
        status: CounterId,
        target: Option<EntityId>,
    ) -> Option<Opening> {
        let (ability, it) = (self.content.pack.counters.get(status)?.activated?, self.state().entity(holder)?);
        let holds = it.side() == self.state()[player].side() && it.is_alive() && it.stored(status) != 0;
        holds.then_some(Opening { what: Playing::Ability(status, ability), me: holder, target })
    }
}

/// Lists an action once for each target that it can start with.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn list_targets(
    eval: &mut Eval<'_>,
    opening: Opening,
    actions: &mut Vec<Action>,
    action: impl Fn(Option<EntityId>) -> Action,
) {
    let before = actions.len();
    if before >= limits::AIMED_ACTIONS {
        actions.extend(apart(opening).can_start(eval).then(|| action(None)));
    } else if !opening.each_target(
        eval,
        #[cfg_attr(not(target_family = "wasm"), inline(always))]
        |target| actions.push(action(target)),
    ) {
        actions.truncate(before);
    }
    eval.start_on_next();
}
