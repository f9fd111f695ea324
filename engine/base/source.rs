//! A file of a pack, and places in it.

use std::sync::Arc;

use super::{Location, SourceFile};
use crate::formats::{Format, Span};

/// A file of the pack.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub file: Arc<SourceFile>,
    pub format: Format,
}

impl Source {
    pub fn location(&self, span: Span) -> Location {
        Location::new(&self.file, span)
    }

    /// The place in the file of a stretch of the string at `string`.
    pub fn within(&self, string: Span, inner: Span) -> Span {
        let place = |offset| self.format.offset_in_text(&self.file.text, string, offset);
        Span::new(place(inner.start()), place(inner.end()))
    }
}
