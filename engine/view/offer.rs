//! The legal actions, with what a client needs to show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Action, Viewer, is_default};
use crate::engine::base::{ZoneId, limits};
use crate::engine::game;
use crate::engine::game::{Game, Price};
use crate::engine::phrase::RulesText;
use crate::engine::state::{CardId, EntityId};
use crate::engine::text::InLanguage;

/// A legal action.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// What to send back to take it.
    pub action: Action,
    /// What players call the card or the status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Its rules text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// What the text's keywords stand for and what it summons, each as a term and its text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<(String, String)>,
    /// A card's cost now, by resource. `None` is X.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: BTreeMap<String, Option<i32>>,
}

impl Game {
    /// [`Game::legal_actions`], for the current player or the host. Another player has none.
    /// Once their names, texts and costs come to 16 MiB, the rest have only their action.
    pub fn offers(&self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        self.in_english().offers(viewer)
    }

    fn cost_by_id(&self, sight: Sight<'_>, card: CardId) -> BTreeMap<String, Option<i32>> {
        let amount = |price| if let Price::Amount(amount) = price { Some(amount) } else { None };
        self.cost(card).into_iter().map(|(of, price)| (sight.id(of), amount(price))).collect()
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::offers`].
    pub fn offers(self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        let game = self.of;
        let sight = Sight::of(game, viewer.into());
        let actions = if sight.viewer.speaks_for(game.player()) { game.legal_actions() } else { Vec::new() };
        let (mut texts, mut costs) = (self.live_texts(), BTreeMap::new());
        let (number, mut bytes) = (|target: Option<EntityId>| target.map(|target| target.0), 0);
        let hand = game.player().map_or(&[][..], |player| game.state().zone(player, ZoneId::HAND));
        let depths: BTreeMap<_, _> = hand.iter().copied().zip(0..).collect();
        let offer = |action: game::Action| {
            let mut offer = Offer::bare(match action {
                game::Action::Start => Action::Start,
                game::Action::EndTurn => Action::EndTurn,
                game::Action::Run(_) => return None,
                game::Action::Activate { holder, status, target } => {
                    Action::Activate(holder.0, sight.id(status), number(target))
                }
                game::Action::Play { card, target } => Action::Play(depths[&card], number(target)),
                _ => todo!("TODO13"),
            });
            match action {
                _ if bytes > limits::VIEW_BYTES => {}
                game::Action::Activate { holder, status, target } => {
                    offer.name = self.content().name(status);
                    offer.say(texts.status(holder.into(), status, target));
                }
                // A pack may hide a hand even from its owner.
                game::Action::Play { card, target } if sight.sees_card(card) => {
                    offer.name = self.content().name(game.state()[card].kind());
                    offer.say(texts.card(card, target));
                    offer.cost = costs.entry(card).or_insert_with(|| game.cost_by_id(sight, card)).clone();
                }
                game::Action::Play { .. } | game::Action::Start | game::Action::EndTurn | game::Action::Run(_) => {}
                _ => todo!("TODO13"),
            }
            bytes += offer.bytes();
            Some(offer)
        };
        actions.into_iter().filter_map(offer).collect()
    }
}

impl Offer {
    fn bare(action: Action) -> Self {
        Self { action, name: String::new(), text: String::new(), reminders: Vec::new(), cost: BTreeMap::new() }
    }

    fn say(&mut self, text: RulesText) {
        self.reminders = text.reminders().iter().map(|it| (it.term().to_string(), it.text().to_string())).collect();
        self.text = text.into_string();
    }
}
