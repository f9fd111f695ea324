//! Turning a file's bytes into text.

use super::{Error, FILE_LIMIT};

/// A file's text: UTF-8, or UTF-16 by its byte-order mark. The mark is removed.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > FILE_LIMIT {
        return Err(Error::too_large());
    }
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        let message = format!("line {line} is not valid {} text", encoding.name());
        return Err(Error::new(message).with_hint("save the file with the encoding UTF-8"));
    }
    Ok(text.into_owned())
}

/// A line of a stream, which is always UTF-8. A byte-order mark stays, and the readers pass over it.
pub fn decode_line(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|_| Error::new("the line is not UTF-8 text"))
}

/// Whether `c` may stand between messages. A byte-order mark may, as joined files and text from elsewhere hold one.
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{feff}')
}

/// The length of the string that `written` begins with, quotes included. It is all of it if the string never ends.
pub(super) fn string_length(written: &[u8]) -> usize {
    let mut at = 1;
    while written.get(at).is_some_and(|&byte| byte != written[0]) {
        at += if written[at] == b'\\' { 2 } else { 1 };
    }
    written.len().min(at + 1)
}

/// The first character of `text`, with CRLF as one line end, and the bytes that it takes.
pub(super) fn plain_char(text: &str) -> Option<(char, usize)> {
    if text.starts_with("\r\n") { Some(('\n', 2)) } else { text.chars().next().map(|c| (c, c.len_utf8())) }
}

/// The first character of a string with JSON's escapes, and the bytes that it takes. `None` for a faulty escape.
pub(super) fn json_char(text: &str) -> Option<(char, usize)> {
    let Some(escaped) = text.strip_prefix('\\') else { return plain_char(text) };
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u").filter(|digits| !digits.starts_with('+'))?;
        u16::from_str_radix(digits, 16).ok()
    };
    let c = match escaped.chars().next()? {
        'u' => {
            let c = char::decode_utf16([unit(0)?].into_iter().chain(unit(6))).next()?.ok()?;
            return Some((c, 6 * c.len_utf16()));
        }
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'b' => '\u{8}',
        'f' => '\u{c}',
        c @ ('"' | '\\' | '/') => c,
        _ => return None,
    };
    Some((c, 2))
}

/// How many bytes of `written` stand for the first `offset` bytes of its text.
///
/// `next_char` gives the character that its argument begins with, and the bytes in which that is written.
pub(super) fn written_offset(written: &str, offset: usize, next_char: fn(&str) -> Option<(char, usize)>) -> usize {
    let (mut at, mut read) = (0, 0);
    while let Some((c, length)) = written.get(at..).and_then(next_char) {
        read += c.len_utf8();
        if read > offset {
            break;
        }
        at += length;
    }
    at
}

/// The error for a character that a format has no use for here, if it is one that is hard to see or easy to paste.
pub(super) fn pasted_character(c: char) -> Option<Error> {
    let code = format!("U+{:04X}", u32::from(c));
    let (what, hint) = match c {
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
            (format!("the curly quote `{c}`"), "type a straight quote, `\"`")
        }
        '\u{a0}' | '\u{202f}' | '\u{2007}' => (format!("a no-break space ({code})"), "type an ordinary space"),
        '\0' => ("a zero byte".into(), "if the file is UTF-16, save it as UTF-8 or with a byte-order mark"),
        ' ' | '\t' | '\r' | '\n' => return None,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' => {
            (format!("an invisible character ({code})"), "delete it")
        }
        _ if c.is_control() || c.is_whitespace() => (format!("an invisible character ({code})"), "delete it"),
        _ => return None,
    };
    Some(Error::new(format!("{what} cannot stand here")).with_hint(hint))
}
