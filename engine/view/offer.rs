//! The legal actions, with what a client needs to show them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Action, Viewer, is_default};
use crate::engine::game;
use crate::engine::game::{Game, Price};
use crate::engine::state::EntityId;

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
    /// A card's cost now, by resource. `None` is X.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: BTreeMap<String, Option<i32>>,
}

impl Game {
    /// [`Game::legal_actions`], for the current player or the host. Another player has none.
    pub fn offers(&self, viewer: impl Into<Viewer>) -> Vec<Offer> {
        let sight = Sight::of(self, viewer.into());
        let actions = if sight.viewer.speaks_for(self.player()) { self.legal_actions() } else { Vec::new() };
        actions.iter().filter_map(|action| self.offer(sight, action)).collect()
    }

    fn offer(&self, sight: Sight<'_>, action: &game::Action) -> Option<Offer> {
        let bare = |action| Offer { action, name: String::new(), text: String::new(), cost: BTreeMap::new() };
        let number = |target: Option<EntityId>| target.map(|target| target.0);
        Some(match *action {
            game::Action::Start => bare(Action::Start),
            game::Action::EndTurn => bare(Action::EndTurn),
            game::Action::Run(_) => return None,
            game::Action::Activate { holder, status, target } => Offer {
                name: self.content().about(status).name().to_owned(),
                text: self.content().status_text(status).to_string(),
                ..bare(Action::Activate(holder.0, sight.id(status), number(target)))
            },
            game::Action::Play { card, target } => {
                let action = Action::Play(self.state().spot(card).depth, number(target));
                // A pack may hide a hand even from its owner.
                if sight.card(card).is_none() {
                    return Some(bare(action));
                }
                let amount = |price| if let Price::Amount(amount) = price { Some(amount) } else { None };
                Offer {
                    action,
                    name: self.content().about(self.state()[card].kind()).name().to_owned(),
                    text: self.card_text(card, target).to_string(),
                    cost: self.cost(card).into_iter().map(|(of, price)| (sight.id(of), amount(price))).collect(),
                }
            }
        })
    }
}
