//! Rules text.

use super::content::{CardKind, Content};

impl Content {
    /// A card's `Text`, or else its script.
    pub(crate) fn card_text(&self, card: CardKind) -> String {
        let card = &self.pack.cards[card];
        card.about.text.clone().unwrap_or_else(|| self.pack.scripts[card.script].text.clone())
    }
}
