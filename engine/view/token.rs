//! A fired token, as one viewer sees it.

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use super::{Card, Cause, Place, Viewer, is_default};
use crate::engine::game::Game;
use crate::engine::model::Origin;
use crate::engine::state::Thing;

/// A statement that has fired.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Token {
    /// The command's main name.
    pub command: String,
    /// Its token text.
    pub text: String,
    /// The script that it is part of.
    pub by: Cause,
    /// The recipients that the viewer can see, each with its amounts, such as `4` or `7/2`. In a pack with hidden
    /// counters there is none, once the script has met a secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Vec<(Recipient, Vec<String>)>,
}

/// What a token acts on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Recipient {
    /// An entity.
    Entity(u32),
    /// A card's place after the step, unless it is in no zone, and the card.
    Card(Option<Place>, Card),
}

impl Game {
    /// [`Game::token`] just after [`Step::Fired`](crate::Step::Fired), unless it is a hidden card's, or would be all
    /// that tells which way a secret sent its script.
    /// A token of the host's own script is shown only to the player who is its SELF.
    pub fn view_token(&self, viewer: impl Into<Viewer>) -> Option<Token> {
        let (sight, token) = (Sight::of(self, viewer.into()), self.token());
        let cause = token.cause();
        if token.command().is_empty()
            || !sight.knows(cause)
            || cause.origin() == Origin::Host && !sight.viewer.speaks_for(cause.actor())
            || sight.player().is_some_and(|player| !token.way_seen_by.includes(self.state(), player))
                && self.view_delta(sight.viewer).effects.is_empty()
        {
            return None;
        }
        let mut place = sight.places();
        // Where counters are hidden, what a secret has decided need not show in any change.
        let is_open =
            !self.content().pack.hides_counters || sight.is_among(token.way_seen_by.and(token.values_seen_by));
        let on = token.recipients().iter().enumerate().filter(|_| is_open).filter_map(|(index, &recipient)| {
            let seen = match recipient {
                Thing::Entity(entity) => Recipient::Entity(entity.0),
                Thing::Card(card) if sight.player().is_some_and(|player| !self.can_see(player, card)) => return None,
                Thing::Card(card) => Recipient::Card(place(card), sight.card(card)?),
            };
            Some((seen, token.amounts(index).iter().map(ToString::to_string).collect()))
        });
        let (command, text) = (token.command().to_owned(), token.to_string());
        Some(Token { command, text, by: sight.cause(cause), on: on.collect() })
    }
}
