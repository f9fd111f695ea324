//! A fired token, as one viewer sees it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::paint::Printer;
use super::sight::Sight;
use super::{Card, Cause, Place, Viewer, is_default};
use crate::engine::executor::ExecutableToken;
use crate::engine::game::Game;
use crate::engine::model::Origin;
use crate::engine::state::{self, Audience, CardId, Thing};
use crate::engine::text::InLanguage;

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
    /// The recipients that the viewer can see, each with its amounts, such as `4`, `3.5` or `7/3`. In a pack with hidden
    /// counters there is none, once the script has met a secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Vec<(Recipient, Vec<String>)>,
}

/// What a token acts on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "a card is matched as it is in a `Candidate`")]
pub enum Recipient {
    /// An entity.
    #[cfg_attr(feature = "schema", schemars(title = "Entity(number)"))]
    Entity(u32),
    /// A card's place after the step, unless it is in no zone, and the card.
    #[cfg_attr(feature = "schema", schemars(title = "Card(place, card)"))]
    Card(Option<Place>, Card),
}

impl Game {
    /// [`Game::token`] just after [`Step::Fired`](crate::Step::Fired), unless it is a hidden card's, or would be all
    /// that tells which way a secret sent its script.
    /// A token of the host's own script is shown only to the player who is its SELF.
    pub fn view_token(&self, viewer: impl Into<Viewer>) -> Option<Token> {
        self.in_english().view_token(viewer)
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::view_token`].
    pub fn view_token(self, viewer: impl Into<Viewer>) -> Option<Token> {
        let printer = Printer::new(self);
        let (sight, token) = (printer.sight(viewer.into()), self.of.token());
        let is_told = !token.command().is_empty()
            && sight.knows_script(token.cause())
            && (sight.is_among(token.way_seen_by) || !self.view_changes(sight.viewer).effects.is_empty());
        is_told.then(|| sight.token(token).0)
    }
}

impl Sight<'_> {
    /// Whether the viewer may hear what a script does. The host's own is only for the player who is its SELF.
    pub fn knows_script(self, cause: &state::Cause) -> bool {
        self.knows(cause) && (cause.origin() != Origin::Host || self.viewer.speaks_for(cause.actor()))
    }

    /// Where counters are hidden, what a secret has decided need not show in any change.
    pub fn knows_amounts(self, token: &ExecutableToken, since: Audience) -> bool {
        !self.content.pack.hides_counters || self.is_among(token.way_seen_by.and(token.values_seen_by).and(since))
    }

    /// With what each of its recipients stands for.
    pub fn token(self, token: &ExecutableToken) -> (Token, BTreeMap<Thing, Recipient>) {
        let (mut place, mut on, mut recipients) = (self.places(), Vec::new(), BTreeMap::new());
        let is_open = self.knows_amounts(token, Audience::Everyone);
        for (index, &thing) in token.recipients().iter().enumerate().filter(|_| is_open) {
            if let Some(seen) = self.recipient(thing, &mut place) {
                on.push((seen.clone(), token.amounts(index).iter().map(ToString::to_string).collect()));
                recipients.insert(thing, seen);
            }
        }
        let (command, text) = (token.command().to_owned(), token.to_string());
        (Token { command, text, by: self.cause(token.cause()), on }, recipients)
    }

    pub fn recipient(self, thing: Thing, place: impl FnOnce(CardId) -> Option<Place>) -> Option<Recipient> {
        match thing {
            Thing::Entity(entity) => Some(Recipient::Entity(entity.0)),
            Thing::Card(card) => self.card(card).map(|it| Recipient::Card(place(card), it)),
        }
    }
}
