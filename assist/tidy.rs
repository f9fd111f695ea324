//! Formatting.

use cardscript::formats::{DEPTH_LIMIT, hex};

use super::Document;
use super::scan::literal_length;

impl Document<'_> {
    /// Text that does not parse is left as it is. So is text in which U+FFFD may stand for what only the editor has.
    pub fn tidied(self) -> Option<String> {
        let text = Some(self.text).filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))?;
        if self.is_bauble { indented(text) } else { hex::reformat(text).ok() }
    }
}

/// Bauble with each line indented one level more than the line that opened its bracket.
fn indented(text: &str) -> Option<String> {
    let (mut out, mut open, mut level, mut rest) = (String::new(), Vec::new(), 0, text.trim_start());
    while let Some(c) = rest.chars().next() {
        let length = match c {
            '"' | '#' if !rest.starts_with("#[") => {
                // One that was cut short may go on, and its blanks are content.
                let closer = if c == '"' {
                    "\""
                } else if rest.starts_with("#{") {
                    "}"
                } else {
                    ""
                };
                Some(literal_length(rest, true)).filter(|&end| rest[1..end].ends_with(closer))?
            }
            '/' if rest.starts_with("//") => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/")? + 2,
            _ => c.len_utf8(),
        };
        match c {
            '(' | '[' | '{' if open.len() > DEPTH_LIMIT => return None,
            '(' | '[' | '{' => open.push(level),
            ')' | ']' | '}' => drop(open.pop()?),
            '\r' | '\n' => out.truncate(out.trim_end_matches([' ', '\t']).len()),
            _ => {}
        }
        out += &rest[..length];
        rest = &rest[length..];
        if c == '\n' {
            rest = rest.trim_start_matches([' ', '\t']);
            level = open.last().map_or(0, |outer| outer + usize::from(!rest.starts_with([')', ']', '}'])));
            out += &"    ".repeat(level);
        }
    }
    open.is_empty().then_some(out)
}
