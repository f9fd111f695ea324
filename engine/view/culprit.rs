//! What is behind a refusal, as a client has it.

use serde::{Deserialize, Serialize};

use super::Origin;
use crate::engine::game::PlayError;
use crate::engine::model::Content;
use crate::engine::text::InLanguage;

/// The [status, rule, card or entity](crate::Culprit) behind a refusal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Culprit {
    /// Its definition.
    pub origin: Origin,
    /// What players call it.
    pub name: String,
    /// The entity that it is, that has it, or whose card does.
    pub holder: u32,
}

impl InLanguage<'_, Content> {
    /// [`PlayError::culprit`], to send along with [`InLanguage::refusal`].
    pub fn culprit(self, error: &PlayError) -> Option<Culprit> {
        let it = error.culprit()?;
        Some(Culprit { origin: Origin::of(self.of, it.origin()), name: it.name(Some(self)), holder: it.owner().0 })
    }
}
