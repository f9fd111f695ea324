//! The text of strings and raw values, and where each of its bytes is written.

use std::ops::Range;

use crate::formats::text::{json_char, plain_char, written_offset};

/// The text of a string as written with its quotes, or the offset of a faulty escape.
pub(super) fn unquote(written: &str) -> Result<String, usize> {
    let (mut text, mut at) = (String::new(), 1);
    while at < written.len() - 1 {
        let (c, length) = json_char(&written[at..]).ok_or(at)?;
        text.push(c);
        at += length;
    }
    Ok(text)
}

/// The text of `#word` or of a block, without its braces and the blanks next to them.
pub(super) fn raw_text(written: &str) -> String {
    written[content(written)].replace("\r\n", "\n")
}

fn content(written: &str) -> Range<usize> {
    let block = &written[1..];
    let middle = block.trim_start_matches('{');
    // The block's own braces are those that stay open throughout: one in `#{{a}{b}}`, two in `#{{ a }}`.
    let mut depth = block.len() - middle.len();
    let mut own = depth;
    for byte in middle.trim_end_matches('}').bytes() {
        depth = (depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        own = own.min(depth);
    }
    let inside = block.get(own..block.len() - own).unwrap_or_default();
    let start = 1 + own + inside.len() - inside.trim_start().len();
    start..start + inside.trim().len()
}

/// Where in a written value the byte `offset` of its text stands.
pub(in crate::formats) fn offset_in_value(written: &str, offset: usize) -> usize {
    match written.bytes().next() {
        Some(b'"') => 1 + written_offset(&written[1..], offset, json_char),
        Some(b'#') => {
            let content = content(written);
            content.start + written_offset(&written[content], offset, plain_char)
        }
        // Text that was pasted from another file has only the link to point at.
        Some(b'$') => 0,
        _ => offset,
    }
}
