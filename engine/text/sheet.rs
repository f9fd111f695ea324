//! A pack's cards in a spreadsheet, beside their rules text.

use crate::engine::compile::sheet;
use crate::engine::model::Content;
use crate::formats::{Error, SheetFormat};

impl Content {
    /// The bytes of a spreadsheet with a row for each `Card` as it is written, and its rules text in a `#` column.
    /// Including that file gives the same cards.
    ///
    /// # Errors
    /// If there are no cards, if one does not fit in its cells, or without the `sheets` feature.
    pub fn card_sheet(&self, format: SheetFormat) -> Result<Vec<u8>, Error> {
        let rules_text = |id: &str| self.find(id).map(|card| self.card_text(card).to_string()).unwrap_or_default();
        sheet::write(format, &self.pack.definitions, rules_text)
    }
}
