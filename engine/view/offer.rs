//! The actions of the current player, with what a client needs to show them.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Ability, Action, Culprit, Viewer, is_default};
use crate::engine::base::{CounterId, IntoMap, ZoneId, limits};
use crate::engine::executor::{Opening, Playing, Use, Way};
use crate::engine::game;
use crate::engine::game::{Game, Price};
use crate::engine::phrase::RulesText;
use crate::engine::state::EntityId;
use crate::engine::text::InLanguage;

/// Each reason may take as many steps as an action.
const MOST_REFUSED: usize = 1000;

/// An action that is legal, or else [refused](Game::refused).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Offer {
    /// What to send back to take it.
    pub action: Action,
    /// What players call the card, the status or the ability.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its rules text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// What the text's keywords stand for and what it summons, each as a term and its text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<(String, String)>,
    /// A card's or an ability's cost now, by resource. `None` is X.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: BTreeMap<String, Option<i32>>,
    /// The ability, if it uses one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ability: Option<Ability>,
    /// Why it is refused, if it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: String,
    /// What is behind that, if a status, a rule, a card or an entity is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub culprit: Option<Culprit>,
}

impl Game {
    /// [`Game::legal_actions`], for the current player or the host. Another player has none.
    /// Once their names, texts and costs come to 16 MiB, the rest have only their action.
    pub fn offers(&self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        self.in_english().offers(viewer)
    }

    /// What [`Game::offers`] leaves out, each with its reason: the first 1,000 of the cards in the hand and the
    /// abilities that the viewer can see, and the end of the turn.
    pub fn refused(&self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        self.in_english().refused(viewer)
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::offers`].
    pub fn offers(self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        let sight = Sight::of(self.of, viewer.into());
        if sight.viewer.speaks_for(self.of.player()) { self.offer(sight, self.of.legal_actions()) } else { Vec::new() }
    }

    /// See [`Game::refused`].
    pub fn refused(self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        let (game, sight) = (self.of, Sight::of(self.of, viewer.into()));
        let is_to_act = |&player: &EntityId| sight.viewer.speaks_for(Some(player)) && game.check_idle().is_ok();
        let Some(player) = game.player().filter(is_to_act) else { return Vec::new() };
        let (mut cards, mut uses) = (HashSet::new(), HashSet::new());
        for action in game.legal_actions() {
            if let game::Action::Play { card, .. } = action {
                cards.insert(card);
            } else if let game::Action::Use { what, .. } = action {
                uses.insert(what);
            }
        }
        let hand = game.state().zone(player, ZoneId::HAND).iter().copied();
        let plays = hand.filter(|&card| sight.sees_card(card) && !cards.contains(&card)).map(|card| {
            let opening = Opening { what: Playing::Card(card, Way::FromHand), me: player, target: None };
            (game::Action::Play { card, target: None }, opening)
        });
        let unusable = game.abilities().into_iter().filter(|&what| sight.sees_ability(what) && !uses.contains(&what));
        let unusable =
            unusable.map(|what| (game::Action::Use { what, target: None }, what.opening(game.state(), player, None)));
        let refusal = game.refusals_for(player);
        let refused = plays.chain(unusable).take(MOST_REFUSED).map(|(action, opening)| (action, refusal(opening)));
        let (actions, errors): (_, Vec<_>) =
            refused.chain(game.can_end_turn().err().map(|error| (game::Action::EndTurn, error))).unzip();
        let with_reason = |(offer, error)| Offer {
            why: self.content().refusal(&error),
            culprit: self.content().culprit(&error),
            ..offer
        };
        self.offer(sight, actions).into_iter().zip(errors).map(with_reason).collect()
    }

    fn offer(self, sight: Sight<'_>, actions: Vec<game::Action>) -> Vec<Offer> {
        let (game, state, player) = (self.of, self.of.state(), self.of.player());
        let (mut texts, mut place, mut bytes) = (self.live_texts(), sight.places(), 0);
        let hand = player.map_or(&[][..], |player| state.zone(player, ZoneId::HAND));
        let depths = hand.iter().copied().zip(0..).into_map();
        let indexes: HashMap<Use, _> = sight.abilities(game).into_iter().zip(0..).collect();
        let by_id = |cost: Vec<(CounterId, Price)>| -> BTreeMap<_, _> {
            let amount = |price| if let Price::Amount(amount) = price { Some(amount) } else { None };
            cost.into_iter().map(|(of, price)| (sight.id(of), amount(price))).into_map()
        };
        // An action is listed once for each target.
        let (mut of_cards, mut of_uses) = (BTreeMap::new(), HashMap::new());
        let offer = |action: game::Action| {
            let (depth, index) = (|card| depths.get(&card).copied(), |what| indexes.get(&what).copied());
            let mut offer = Offer::bare(Action::of(sight, &action, depth, index)?);
            match action {
                _ if bytes > limits::VIEW_BYTES => {}
                game::Action::Activate { holder, status, target } if sight.sees_counter(holder.into(), status) => {
                    offer.name = self.content().name(status);
                    offer.say(texts.status(holder.into(), status, target));
                }
                // A pack may hide a hand even from its owner.
                game::Action::Play { card, target } if sight.sees_card(card) => {
                    offer.name = self.content().name(state[card].kind());
                    offer.say(texts.card(card, target));
                    offer.cost = of_cards.entry(card).or_insert_with(|| by_id(game.cost(card))).clone();
                }
                game::Action::Use { what, target } => {
                    offer.ability = Some(sight.ability(what, &mut place));
                    if sight.knows_ability(what) {
                        offer.name = self.content().name(what.ability);
                    }
                    if sight.sees_ability(what) {
                        let opening = what.opening(state, player?, None);
                        offer.say(texts.ability(what, target));
                        offer.cost = of_uses.entry(what).or_insert_with(|| by_id(game.price(opening))).clone();
                    }
                }
                game::Action::Play { .. } | game::Action::Activate { .. } => {}
                game::Action::Start | game::Action::EndTurn | game::Action::Run(_) => {}
            }
            bytes += offer.bytes();
            Some(offer)
        };
        actions.into_iter().filter_map(offer).collect()
    }
}

impl Offer {
    fn bare(action: Action) -> Self {
        let (name, text, reminders, cost, ability, why, culprit) = Default::default();
        Self { action, name, text, reminders, cost, ability, why, culprit }
    }

    fn say(&mut self, text: RulesText) {
        self.reminders = text.reminders().iter().map(|it| (it.term().to_string(), it.text().to_string())).collect();
        self.text = text.into_string();
    }
}
