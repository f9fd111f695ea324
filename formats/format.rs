//! The choice of a format.

use std::path::Path;

use super::{Span, hex};

/// A way to store values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Hex messages, `.hex`.
    Hex,
    /// JSON, `.json`. It needs the `json` feature.
    Json,
    /// XML, `.xml`. It needs the `xml` feature.
    Xml,
    /// The compact binary format, `.bits`.
    Bits,
    /// Bauble, `.bauble`, which is only read.
    Bauble,
}

impl Format {
    /// Every format.
    pub const ALL: &[Format] = &[Self::Hex, Self::Json, Self::Xml, Self::Bits, Self::Bauble];

    /// The format that a file's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Option<Format> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The extension of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Hex => "hex",
            Self::Json => "json",
            Self::Xml => "xml",
            Self::Bits => "bits",
            Self::Bauble => "bauble",
        }
    }

    /// Where in `source` a byte of a string stands, behind its quotes, escapes and line ends.
    ///
    /// `span` is the string's place in `source`, and `offset` counts bytes of the text that was read from it.
    pub fn offset_in_text(self, source: &str, span: Span, offset: usize) -> usize {
        let Some(written) = source.get(span.range()) else { return span.start() };
        let inside = match self {
            Self::Hex => hex::offset_in_string(written, offset),
            _ => 0,
        };
        span.start() + written.floor_char_boundary(inside)
    }
}
