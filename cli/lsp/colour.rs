//! Semantic tokens.

use std::collections::BTreeMap;

use cardscript::editor::NameKind;
use lsp_types::Position;

use super::scan::{Role, scan};
use super::slot::Slot;
use super::workspace::View;

pub(super) const TYPES: [&str; 10] =
    ["comment", "string", "number", "keyword", "function", "property", "variable", "class", "event", "enumMember"];

impl View<'_> {
    /// Five numbers for each line of a token, as the protocol packs them.
    pub fn colours(&self) -> Vec<u32> {
        // A whole word comes before its parts.
        let mut names = BTreeMap::new();
        self.mentions().for_each(|it| _ = names.entry(it.location().range().end).or_insert(it.kind()));
        let (text, mut data, mut last) = (self.text.as_str(), Vec::new(), Position::default());
        for token in scan(text, self.is_bauble) {
            let colour = match (token.role, names.get(&token.bytes.end)) {
                (Role::Comment, _) => "comment",
                (Role::Text, _) => "string",
                (Role::Command, _) | (_, Some(NameKind::Alias | NameKind::Rule | NameKind::Ability)) => "function",
                (_, Some(NameKind::Resource | NameKind::Status | NameKind::Link | NameKind::Number)) => "variable",
                (_, Some(NameKind::Event | NameKind::Window)) => "event",
                (_, Some(NameKind::Tag | NameKind::Zone | NameKind::Value)) => "enumMember",
                (_, Some(_)) => "class",
                _ if text[token.bytes.start..].starts_with(|c: char| c.is_ascii_digit()) => "number",
                (Role::Word(Slot::Properties(_)), _) => "property",
                (Role::Word(Slot::Words(_) | Slot::Modified) | Role::Argument(_), _) => "keyword",
                _ => continue,
            };
            let (colour, mut at) = (TYPES.iter().position(|known| *known == colour).unwrap_or(0), token.bytes.start);
            for line in text[token.bytes].split(['\r', '\n']) {
                let start = self.text.position(at);
                at += line.len() + 1;
                if !line.is_empty() {
                    let column = start.character - if start.line == last.line { last.character } else { 0 };
                    data.extend([start.line - last.line, column, line.encode_utf16().count() as u32, colour as u32, 0]);
                    last = start;
                }
            }
        }
        data
    }
}
