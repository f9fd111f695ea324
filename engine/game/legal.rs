//! What a player may do now, at what cost, and if not, why not.

use super::{Action, Game, PlayError};
use crate::engine::base::{CounterId, Diagnostic, Diagnostics, Fraction, HookId, ZoneId};
use crate::engine::compile::link::{Notes, Setting};
use crate::engine::compile::{errors_in, link};
use crate::engine::executor;
use crate::engine::executor::{Eval, Obstacle, Scene};
use crate::engine::model::{PlainPlay, Script};
use crate::engine::state::{CardId, EntityId};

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
    /// each activation, once for each target, and last the end of the turn. There is none while the game is busy or over.
    pub fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.list_legal_actions(&mut actions);
        actions
    }

    /// Like [`Game::legal_actions`], into a list that is emptied first, so that a loop need not allocate.
    pub fn list_legal_actions(&self, actions: &mut Vec<Action>) {
        actions.clear();
        let (state, pack) = (self.state(), &*self.content.pack);
        if self.check_idle().is_err() {
            return;
        }
        let Some(player) = self.player() else {
            return actions.extend((state.turn.round == 0).then_some(Action::Start));
        };
        for &card in state.zone(player, ZoneId::HAND) {
            let play = |target| Action::Play { card, target };
            match self.machine.plain_play(pack, card) {
                Some(PlainPlay { cost: Some((counter, cost)), .. })
                    if *cost > state[player].stored(*counter).max(0) => {}
                Some(PlainPlay { aim: None, .. }) => actions.push(play(None)),
                Some(PlainPlay { aim: Some(team), .. }) => {
                    team.members(state, player).for_each(|it| actions.push(play(Some(it))))
                }
                None => self.list_plays(player, card, actions),
            }
        }
        if self.machine.may_have_abilities() {
            self.list_activations(player, actions);
        }
        actions.push(Action::EndTurn);
    }

    #[inline(never)]
    fn list_plays(&self, player: EntityId, card: CardId, actions: &mut Vec<Action>) {
        let script = self.machine.card_script(&self.content.pack, card);
        let mut eval = self.machine.query(&self.content, Scene::of(player, Some(card)));
        if eval.price(card, script, false).is_ok() {
            aim(&mut eval, script, actions, |target| Action::Play { card, target });
        }
    }

    #[inline(never)]
    fn list_activations(&self, player: EntityId, actions: &mut Vec<Action>) {
        let state = self.state();
        let side = state[player].side();
        for (holder, entity) in state.entities().filter(|(_, entity)| entity.side() == side && entity.is_alive()) {
            for (status, script) in entity.counters().filter_map(|(status, _)| Some((status, self.ability(status)?.1)))
            {
                self.machine.query_ability(&self.content, holder, status, |eval| {
                    if eval.opening_price(script, executor::Price::default()).is_ok() {
                        aim(eval, script, actions, |target| Action::Activate { holder, status, target });
                    }
                });
            }
        }
    }

    /// Whether the current player can play a card now, at some target.
    ///
    /// # Errors
    /// Says why not, in words for a player.
    pub fn can_play(&self, card: CardId) -> Result<(), PlayError> {
        self.check_idle()?;
        self.check_play(self.acting_player()?, card, None).map(drop)
    }

    /// Whether the current player can activate a status now, at some target.
    pub fn can_activate(&self, holder: EntityId, status: CounterId) -> Result<(), PlayError> {
        self.check_idle()?;
        self.check_activation(self.acting_player()?, holder, status, None).map(drop)
    }

    /// What a card costs now, with its modifiers.
    pub fn cost(&self, card: CardId) -> Vec<(CounterId, Price)> {
        let Some(it) = self.state().card(card) else { return Vec::new() };
        let mut eval = self.machine.query(&self.content, Scene::of(it.owner, Some(card)));
        let costs = self.content.pack.cards[it.kind()].cost.iter();
        costs.map(|(resource, cost)| (*resource, eval.cost(card, cost).map_or(Price::X, Price::Amount))).collect()
    }

    /// Works out an expression, such as `COUNT(hand) > 2`, with that entity as SELF. It changes nothing, even if it is random.
    pub fn evaluate(&self, me: EntityId, expression: &str) -> Result<Fraction, Diagnostics> {
        let mut notes = Notes::default();
        let (expr, _) = link::formula(&self.content.pack, expression, Setting::condition(), &mut notes);
        errors_in(expression, notes)?;
        self.state().entity(me).ok_or_else(|| Diagnostic::nowhere(PlayError::Foreign("entity").to_string()))?;
        let mut eval = self.machine.query(&self.content, Scene::of(me, None));
        let value = eval.value(&expr);
        eval.passed().map_or(Ok(value), |limit| Err(Diagnostic::nowhere(limit.to_string()).into()))
    }

    pub(super) fn check_play(
        &self,
        player: EntityId,
        card: CardId,
        target: Option<EntityId>,
    ) -> Result<executor::Price, PlayError> {
        if !self.is_in_hand(player, card) {
            return Err(PlayError::NotInHand);
        }
        if let Some(&PlainPlay { cost, aim }) = self.machine.plain_play(&self.content.pack, card) {
            let me = &self.state()[player];
            let is_aimed = match (aim, target.map(|target| self.state().entity(target))) {
                (Some(team), Some(Some(target))) => team.includes(me.side(), target),
                (aim, target) => aim.is_none() && target.is_none(),
            };
            if is_aimed && cost.is_none_or(|(counter, cost)| cost <= me.stored(counter)) {
                let mut price = executor::Price::default();
                if let Some(cost) = cost {
                    price.costs.push(cost);
                }
                return Ok(price);
            }
        }
        let script = self.machine.card_script(&self.content.pack, card);
        let mut eval = self.machine.query(&self.content, Scene::of(player, Some(card)));
        let price =
            eval.price(card, script, false).and_then(|price| eval.check_target(script, target, true).map(|()| price));
        price.map_err(|obstacle| self.refusal(obstacle, script))
    }

    #[inline]
    fn ability(&self, status: CounterId) -> Option<(HookId, &Script)> {
        let pack = &self.content.pack;
        let hook = pack.counters.get(status)?.ability?;
        Some((hook, &pack.scripts[pack.hooks[hook].trigger()?.script]))
    }

    pub(super) fn check_activation(
        &self,
        player: EntityId,
        holder: EntityId,
        status: CounterId,
        target: Option<EntityId>,
    ) -> Result<(HookId, executor::Price), PlayError> {
        let side = self.state()[player].side();
        let holds =
            self.state().entity(holder).is_some_and(|it| it.side() == side && it.is_alive() && it.stored(status) != 0);
        let (ability, script) = self.ability(status).filter(|_| holds).ok_or(PlayError::NoAbility)?;
        let price = self.machine.query_ability(&self.content, holder, status, |eval| {
            let price = eval.opening_price(script, executor::Price::default())?;
            eval.check_target(script, target, true).map(|()| price)
        });
        price.map(|price| (ability, price)).map_err(|obstacle| self.refusal(obstacle, script))
    }

    #[cold]
    pub(super) fn refusal(&self, obstacle: Obstacle, script: &Script) -> PlayError {
        match obstacle {
            Obstacle::Forbidden => PlayError::Forbidden,
            Obstacle::CannotAfford { counter, needed, has } => {
                PlayError::CannotAfford { counter, name: self.content.about(counter).name().to_owned(), needed, has }
            }
            Obstacle::Requirement(statement) => PlayError::Requirement {
                statement: statement as usize,
                text: crate::engine::text::requirement(&self.content.pack, script, statement).to_string(),
            },
            Obstacle::NoCandidate => PlayError::NoTarget,
            Obstacle::NotACandidate => PlayError::WrongTarget,
            Obstacle::TakesNoTarget => PlayError::TakesNoTarget,
            Obstacle::Passed(limit) => PlayError::Limit { limit, scripts: Vec::new() },
        }
    }
}

/// Lists an action once for each candidate of its script's opening question.
#[inline]
fn aim(eval: &mut Eval<'_>, script: &Script, actions: &mut Vec<Action>, action: impl Fn(Option<EntityId>) -> Action) {
    let before = actions.len();
    match &script.opening_question {
        None => actions.push(action(None)),
        Some(question) => eval.candidates(question, |target| actions.push(action(Some(target)))),
    }
    if eval.passed().is_some() {
        actions.truncate(before);
    }
}
