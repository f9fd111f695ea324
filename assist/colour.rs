//! Highlighting.

use std::collections::BTreeMap;
use std::ops::Range;

use cardscript::editor::NameKind;
use serde::Serialize;

use super::Document;
use super::scan::{Role, scan};
use super::slot::Slot;

/// What a stretch of a file is highlighted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Colour {
    /// A comment.
    Comment,
    /// A string that is no script.
    Text,
    /// A number.
    Number,
    /// One of the language's own words.
    Keyword,
    /// A command, an alias, a rule or an ability.
    Command,
    /// The name of a property.
    Property,
    /// A resource, a status, a link or one of `Numbers`.
    Counter,
    /// A card, an entity or another definition.
    Definition,
    /// An event or a window.
    Event,
    /// A tag, a zone or a named value.
    Label,
}

impl Document<'_> {
    /// In order, and none over the end of a line.
    pub fn colours(self) -> Vec<(Range<usize>, Colour)> {
        // A whole word comes before its parts.
        let mut names = BTreeMap::new();
        self.mentions().for_each(|it| _ = names.entry(it.location().range().end).or_insert(it.kind()));
        let (text, mut colours) = (self.text, Vec::new());
        for token in scan(text, self.is_bauble) {
            let colour = match (token.role, names.get(&token.bytes.end)) {
                (Role::Comment, _) => Colour::Comment,
                (Role::Text, _) => Colour::Text,
                (Role::Command, _) | (_, Some(NameKind::Alias | NameKind::Rule | NameKind::Ability)) => Colour::Command,
                (_, Some(NameKind::Resource | NameKind::Status | NameKind::Link | NameKind::Number)) => Colour::Counter,
                (_, Some(NameKind::Event | NameKind::Window)) => Colour::Event,
                (_, Some(NameKind::Tag | NameKind::Zone | NameKind::Value)) => Colour::Label,
                (_, Some(_)) => Colour::Definition,
                _ if text[token.bytes.start..].starts_with(|c: char| c.is_ascii_digit()) => Colour::Number,
                (Role::Word(Slot::Properties(_)), _) => Colour::Property,
                (Role::Word(Slot::Words(_) | Slot::Modified) | Role::Argument(_), _) => Colour::Keyword,
                _ => continue,
            };
            let mut at = token.bytes.start;
            for line in text[token.bytes].split(['\r', '\n']) {
                colours.extend((!line.is_empty()).then_some((at..at + line.len(), colour)));
                at += line.len() + 1;
            }
        }
        colours
    }
}
