//! Places and files as the protocol names them: lines and UTF-16 units, and URIs.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// A file's text without its byte-order mark, which is how the library counts bytes.
#[derive(Clone)]
pub(super) struct Text {
    pub text: String,
    /// Whether the editor's own text begins with the mark, so that it counts as a column.
    marked: bool,
    line_starts: Vec<usize>,
}

impl Text {
    pub fn new(whole: &str) -> Self {
        let text = whole.strip_prefix('\u{feff}').unwrap_or(whole);
        let ends = text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|(at, _)| at + 1)).collect();
        Self { text: text.to_owned(), marked: text.len() < whole.len(), line_starts }
    }

    pub fn replace(&mut self, range: lsp_types::Range, new: &str) {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        let mark = if self.marked && range.start != Position::default() { "\u{feff}" } else { "" };
        *self = Self::new(&[mark, &self.text[..start], new, &self.text[end.max(start)..]].concat());
    }

    /// A position past a line's end means that end, as the protocol says.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.text.len() };
        let mut units = usize::from(self.marked && start == 0);
        let is_past = |c: char| {
            units += c.len_utf16();
            units > position.character as usize || matches!(c, '\r' | '\n')
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.text[self.line_starts[line]..offset];
        let units = if before.is_ascii() { before.len() } else { before.encode_utf16().count() };
        Position::new(line as u32, units as u32 + u32::from(self.marked && line == 0))
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }
}

/// The path of a `file:` URI.
pub(super) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file:")?).decode_utf8().ok()?;
    let path = path.strip_prefix("//").filter(|rest| rest.starts_with('/')).unwrap_or(&path);
    Some(path.strip_prefix('/').filter(|drive| cfg!(windows) && drive.get(1..2) == Some(":")).unwrap_or(path).into())
}

pub(super) fn uri_of(path: &Path) -> Option<Uri> {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
}
