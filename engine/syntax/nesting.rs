//! Refuses text that is too deep or too large, before the recursive parser sees it.

use crate::engine::base::{Problem, limits};
use crate::formats::Span;

/// No node takes more words and signs to write than `[A: (b), -c]` spends on one.
const MARKS_A_NODE: usize = 4;

pub(super) fn check(text: &str, formula: bool) -> Result<(), Problem> {
    let (mut scopes, mut parentheses, mut marks) = (0_usize, 0_usize, 0);
    let (mut in_statement, mut in_word) = (formula, false);
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        let here = Span::new(at, at + 1);
        match (byte, in_statement) {
            (b'#', false) => at += text[at..].find(['\n', '\r']).unwrap_or(text.len() - at),
            (b'<' | b'{', false) => scopes += 1,
            (b'>' | b'}', false) => scopes = scopes.saturating_sub(1),
            (b'"', true) => match closing_quote(&text[at..]) {
                Some(length) => at += length,
                None => return Err(Problem::new(here, "this quote is never closed")),
            },
            (b'(', true) => parentheses += 1,
            (b')', true) => parentheses = parentheses.saturating_sub(1),
            (b'[' | b']', _) if !formula => (in_statement, parentheses) = (byte == b'[', 0),
            _ => {}
        }
        let letter = byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
        marks += usize::from(!(byte.is_ascii_whitespace() || letter && in_word));
        in_word = letter;
        if scopes > limits::DEPTH {
            return Err(too_deep(here, "scopes"));
        } else if parentheses > limits::DEPTH {
            return Err(too_deep(here, "parentheses"));
        } else if marks > MARKS_A_NODE * limits::SCRIPT_NODES {
            return Err(Problem::new(here, format!("a script has at most {} nodes", limits::SCRIPT_NODES)));
        }
        at += 1;
    }
    Ok(())
}

/// How far on the quote is that closes the one which `text` starts with.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut escaped = true;
    text.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    })
}

pub(super) fn too_deep(at: Span, what: &str) -> Problem {
    Problem::new(at, format!("{what} nest at most {} deep", limits::DEPTH))
}
