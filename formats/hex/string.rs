//! Strings and their escapes.

use std::fmt::Write;

use crate::formats::text::{plain_char, written_offset};

/// The first character that `written` stands for, and the bytes that it takes. `None` for a faulty `\u{…}`.
pub(in crate::formats) fn next_char(written: &str) -> Option<(char, usize)> {
    let Some(escaped) = written.strip_prefix('\\') else { return plain_char(written) };
    if let Some(code) = escaped.strip_prefix("u{") {
        let digits = code.bytes().take(7).position(|byte| !byte.is_ascii_hexdigit())?;
        let c = char::from_u32(u32::from_str_radix(&code[..digits], 16).ok()?)?;
        return code[digits..].starts_with('}').then_some((c, digits + 4));
    }
    plain_char(escaped).map(|(c, length)| match c {
        'n' => ('\n', 2),
        'r' => ('\r', 2),
        't' => ('\t', 2),
        _ => (c, length + 1),
    })
}

/// The text of a string as written with its quotes, or the offset of a faulty escape.
pub(super) fn unquote(written: &str) -> Result<String, usize> {
    let mut rest = &written[1..written.len() - 1];
    let mut text = String::with_capacity(rest.len());
    while let Some(special) = rest.bytes().position(|byte| matches!(byte, b'\\' | b'\r')) {
        text.push_str(&rest[..special]);
        rest = &rest[special..];
        let (c, length) = next_char(rest).ok_or(written.len() - 1 - rest.len())?;
        text.push(c);
        rest = &rest[length..];
    }
    text.push_str(rest);
    Ok(text)
}

/// Where in a word or a quoted string the byte `offset` of its text is written.
pub(in crate::formats) fn offset_in_string(written: &str, offset: usize) -> usize {
    match written.starts_with(['"', '\'']) {
        true => 1 + written_offset(&written[1..], offset, next_char),
        false => offset,
    }
}

/// Writes `text` in quotes. A line end stays one if `keep_lines`.
pub(super) fn quote(text: &str, keep_lines: bool, out: &mut String) {
    out.push('"');
    for c in text.chars() {
        match c {
            '\n' if keep_lines => out.push(c),
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            '"' | '\\' => out.extend(['\\', c]),
            // Other programs split lines at the two separators.
            _ if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                let _ = write!(out, "{}", c.escape_unicode());
            }
            _ => out.push(c),
        }
    }
    out.push('"');
}
