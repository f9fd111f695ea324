//! Cuts any text into tokens, half-typed text too, and follows what belongs at each place.

use std::ops::Range;

use cardscript::editor::Vocabulary;

use super::slot::{Slot, plain};

pub(crate) struct Token {
    pub bytes: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Comment,
    /// A string that is no script.
    Text,
    /// A word outside scripts.
    Word(Slot),
    Command,
    /// A word of an expression, or of the command that the token at that index names.
    Argument(Option<usize>),
}

/// An open bracket.
struct Frame<'a> {
    bracket: char,
    slot: Slot,
    /// The word before a `(`, or the latest key of a map.
    owner: &'a str,
    /// The first word inside it.
    first: &'a str,
    place: usize,
    in_value: bool,
}

pub(crate) fn is_letter(c: char) -> bool {
    c == '_' || c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c)
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_letter(c)).unwrap_or(text.len())
}

pub(crate) fn scan(text: &str, is_bauble: bool) -> Vec<Token> {
    let (mut tokens, mut frames, mut at) = (Vec::new(), Vec::<Frame<'_>>::new(), 0);
    let (mut word, mut binding_type, mut in_binding) = ("", "", false);
    while let Some(c) = text[at..].chars().next() {
        let rest = &text[at..];
        if c == '\n' && (frames.is_empty() || starts_definition(&rest[1..], is_bauble)) {
            (frames, binding_type, in_binding) = (Vec::new(), "", false);
        }
        let slot = match frames.last() {
            None if is_bauble && !in_binding => Slot::Id,
            None => Slot::Words(Vocabulary::Messages.words()),
            Some(frame) if frame.bracket == '(' && plain(frame.owner) == "patch" => {
                Slot::of_patch(frame.first, frame.place - usize::from(is_bauble && frames.len() == 1))
            }
            Some(frame) if frame.bracket == '(' => Slot::of_datum(frame.owner, frame.place),
            Some(frame) if frame.in_value => frame.slot.of_key(frame.owner),
            Some(frame) => frame.slot,
        };
        let mut push = |length, role| {
            tokens.push(Token { bytes: at..at + length, role });
            length
        };
        at += match c {
            _ if rest.starts_with(if is_bauble { "//" } else { "#" }) => {
                push(rest.find(['\r', '\n']).unwrap_or(rest.len()), Role::Comment)
            }
            '/' if is_bauble && rest.starts_with("/*") => {
                push(rest.find("*/").map_or(rest.len(), |end| end + 2), Role::Comment)
            }
            '"' | '\'' | '#' if !rest.starts_with("#[") => {
                let length = literal_length(rest, is_bauble);
                match slot {
                    Slot::Script | Slot::Formula => {
                        script(text, at + 1..at + length, slot == Slot::Script, &mut tokens)
                    }
                    _ => drop(push(length, Role::Text)),
                }
                length
            }
            _ if is_letter(c) => {
                word = &rest[..word_length(rest)];
                match frames.last_mut() {
                    Some(frame) if frame.bracket == '{' && !frame.in_value => frame.owner = word,
                    Some(frame) if frame.first.is_empty() => frame.first = word,
                    None if in_binding => binding_type = word,
                    _ => {}
                }
                push(word.len(), Role::Word(slot))
            }
            _ if rest.starts_with("::") => 2,
            '(' | '[' | '{' => {
                let (bracket, slot) = match (c, slot) {
                    ('[', _) if text[..at].ends_with('#') => ('{', Slot::Properties(None)),
                    ('{', _) if frames.is_empty() => (c, Slot::properties(binding_type)),
                    _ => (c, slot),
                };
                // In Bauble the id stands before the brackets.
                let place = usize::from(is_bauble && frames.is_empty());
                frames.push(Frame { bracket, slot, owner: word, first: "", place, in_value: false });
                1
            }
            _ => {
                match (c, frames.last_mut()) {
                    (')' | ']' | '}', _) => drop(frames.pop()),
                    (',', Some(frame)) => (frame.place, frame.in_value) = (frame.place + 1, false),
                    (':' | '=', Some(frame)) => frame.in_value = frame.bracket == '{',
                    (':' | '=', None) => in_binding = true,
                    _ => {}
                }
                c.len_utf8()
            }
        };
    }
    tokens
}

/// Whether a line begins a definition, whatever was left open before it.
fn starts_definition(line: &str, is_bauble: bool) -> bool {
    let (word, rest) = line.split_at(word_length(line));
    match is_bauble {
        true => {
            !word.is_empty() && (word == "copy" || rest.starts_with(" = ") && rest[3..].starts_with(char::is_uppercase))
        }
        false => rest.starts_with('(') && Vocabulary::Messages.words().iter().any(|known| plain(known) == plain(word)),
    }
}

/// The length of a string or a raw value. One that is never closed ends before the next definition.
pub(crate) fn literal_length(text: &str, is_bauble: bool) -> usize {
    let (bytes, mut depth, mut at) = (text.as_bytes(), 0, 1);
    if bytes[0] == b'#' && !text.starts_with("#{") {
        return text.find(|c: char| c.is_whitespace() || ",)]}".contains(c)).unwrap_or(text.len());
    }
    while let Some(&byte) = bytes.get(at) {
        match (bytes[0], byte) {
            (_, b'\n') if starts_definition(&text[at + 1..], is_bauble) => return at,
            (b'#', b'{') => depth += 1,
            (b'#', b'}') if depth == 1 => return at + 1,
            (b'#', b'}') => depth -= 1,
            (b'#', _) => {}
            (_, b'\\') => at += 1,
            (quote, _) if byte == quote => return at + 1,
            _ => {}
        }
        at += 1;
    }
    text.len()
}

/// Token text, as it is written in a string.
fn script(text: &str, bytes: Range<usize>, has_statements: bool, tokens: &mut Vec<Token>) {
    let (mut at, mut role, mut is_quoted) = (bytes.start, (!has_statements).then_some(Role::Argument(None)), false);
    while let Some(c) = text[at..bytes.end].chars().next() {
        let (rest, mut length) = (&text[at..bytes.end], c.len_utf8());
        match c {
            '\\' if rest[1..].starts_with(['n', 'r', 't']) => length = 2,
            '"' => is_quoted = !is_quoted && role.is_some(),
            _ if is_quoted => {}
            '[' => role = Some(Role::Command),
            ']' => role = None,
            '#' if role.is_none() => {
                length = rest.split(['\r', '\n']).next().and_then(|line| line.split("\\n").next()).map_or(1, str::len);
                tokens.push(Token { bytes: at..at + length, role: Role::Comment });
            }
            _ if is_letter(c) => {
                length = word_length(rest);
                tokens.extend(role.map(|role| Token { bytes: at..at + length, role }));
                if role == Some(Role::Command) {
                    role = Some(Role::Argument(Some(tokens.len() - 1)));
                }
            }
            _ => {}
        }
        at += length;
    }
}
