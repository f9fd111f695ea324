//! Abilities, as a client names them.

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Place, is_default};
use crate::engine::executor::Use;
use crate::engine::game::{Action, Game};
use crate::engine::state::CardId;

/// An ability, as one holder has it for one card or for none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Ability {
    /// Its id. It is empty if it would tell of a hidden card or status.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// The entity that holds it, or that owns the card which does. The table holds a rule for the game.
    pub holder: u32,
    /// The card that it concerns.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<Place>,
}

impl Sight<'_> {
    /// Whether the viewer can see what has the ability.
    pub fn knows_ability(self, what: Use) -> bool {
        let status = self.content.pack.hidden_status(self.content.pack.abilities[what.ability].origin);
        what.holder.card().is_none_or(|card| self.sees_card(card))
            && status.is_none_or(|status| self.sees_counter(what.holder, status))
    }

    /// Whether it can also see the card that the ability concerns.
    pub fn sees_ability(self, what: Use) -> bool {
        self.knows_ability(what) && what.card.is_none_or(|card| self.sees_card(card))
    }

    pub fn ability(self, what: Use, place: impl FnMut(CardId) -> Option<Place>) -> Ability {
        let id = if self.knows_ability(what) { self.id(what.ability) } else { String::new() };
        Ability { id, holder: self.state.owner(what.holder).0, card: what.card.and_then(place) }
    }

    /// What [`Action::Use`](super::Action::Use) counts among: the current player's abilities that the viewer can see,
    /// and then those of the rest that can be used. So no index tells of one that cannot.
    pub fn abilities(self, game: &Game) -> Vec<Use> {
        let (mut seen, hidden): (Vec<_>, Vec<_>) = game.abilities().into_iter().partition(|it| self.sees_ability(*it));
        if !hidden.is_empty() {
            let used = |action| if let Action::Use { what, .. } = action { Some(what) } else { None };
            let mut usable: Vec<_> = game.legal_actions().into_iter().filter_map(used).collect();
            usable.dedup();
            seen.extend(usable.into_iter().filter(|it| !self.sees_ability(*it)));
        }
        seen
    }
}
