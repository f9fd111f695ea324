//! A preview, as one viewer sees it.

use serde::{Deserialize, Serialize};

use super::paint::Printer;
use super::seeing::Seeing;
use super::{Action, Delta, Viewer, is_default};
use crate::engine::game::{self, Game, PlayError, Stop};
use crate::engine::model::Content;
use crate::engine::text::InLanguage;

/// A [preview](crate::Preview), as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Preview {
    /// What the action is sure to change. It applies to the viewer's view.
    pub delta: Delta,
    /// Why it stops short, or else why it leaves something untold.
    pub stop: Stop,
    /// What it has gone past without telling it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub untold: Vec<Untold>,
    /// Whether it stops before the action's end, so that anything may follow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stops_short: bool,
}

/// What may change in more ways than a [`Preview`] tells. `least` and `most` are what a number can have come to where
/// the preview ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Untold {
    /// An entity's counter as it is stored, health too.
    #[non_exhaustive]
    Counter { entity: u32, counter: String, least: i32, most: i32 },
    /// Which cards lie in a zone, in what order, or what becomes of them. Its number is how many.
    #[non_exhaustive]
    Zone { owner: u32, zone: String, least: i32, most: i32 },
    /// Whether an entity lives.
    Life(u32),
    /// An entity's next intent.
    Intent(u32),
    /// How the encounter ends, or whether it does.
    Outcome,
    /// Anything else, such as a summoning or a signal.
    Other,
}

impl Game {
    /// Like [`Game::preview`], for an action that this viewer may begin.
    pub fn preview_as(&self, viewer: impl Into<Viewer>, action: &Action) -> Result<Preview, PlayError> {
        self.in_english().preview_as(viewer, action)
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::preview_as`].
    pub fn preview_as(self, viewer: impl Into<Viewer>, action: &Action) -> Result<Preview, PlayError> {
        let (game, viewer) = (self.of, viewer.into());
        let preview = game.preview(game.permit(viewer, action)?).map_err(|error| viewer.redact(error))?;
        let delta = Delta::seen(Seeing::from_now(&Printer::new(self), viewer), preview.delta().changes());
        let untold = preview.untold().iter().map(|&it| Untold::of(game.content(), it)).collect();
        Ok(Preview { delta, stop: preview.stop(), untold, stops_short: preview.stops_short() })
    }
}

impl Untold {
    /// It was worked out from what the action's player may know, so nothing of it has to be left out.
    fn of(content: &Content, untold: game::Untold) -> Self {
        match untold {
            game::Untold::Counter { entity, counter, least, most } => {
                Self::Counter { entity: entity.0, counter: content.about(counter).id().to_owned(), least, most }
            }
            game::Untold::Zone { owner, zone, least, most } => {
                Self::Zone { owner: owner.0, zone: content.about(zone).id().to_owned(), least, most }
            }
            game::Untold::Life(entity) => Self::Life(entity.0),
            game::Untold::Intent(entity) => Self::Intent(entity.0),
            game::Untold::Outcome => Self::Outcome,
            game::Untold::Other => Self::Other,
        }
    }
}
