//! Rules text and names, for a client that has no content.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Viewer, is_default};
use crate::engine::base::{CounterId, IntoMap, ZoneId, limits};
use crate::engine::language::Visible;
use crate::engine::model::Content;
use crate::engine::phrase::{PieceKind, RulesText};
use crate::engine::text::InLanguage;

/// [Rules text](crate::text::RulesText) in pieces. It prints as one paragraph.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Text {
    /// Together they are the whole text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pieces: Vec<Piece>,
    /// What its keywords stand for and what it summons, each as a term and its text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reminders: Vec<(String, Vec<Piece>)>,
}

/// A stretch of a [`Text`], and what it stands for unless it is plain.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(title = "Piece(text, mark)"))]
pub struct Piece(pub String, #[serde(default, skip_serializing_if = "is_default")] pub Option<Mark>);

/// What a [`Piece`] stands for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Mark {
    /// A number.
    Amount,
    /// A live number that triggers have raised.
    Raised,
    /// One that they have lowered.
    Lowered,
    /// The status of that id.
    Status(String),
    /// That resource, or `HEALTH`.
    Resource(String),
    /// That kind of card.
    Card(String),
    /// That kind of entity.
    Entity(String),
    /// That zone.
    Zone(String),
    /// A keyword, with the index of its [reminder](Text::reminders).
    Keyword(u32),
}

/// What players call the pack's counters and zones, by their ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Glossary {
    /// The tag of the language that it and its view are in.
    pub language: String,
    /// Those that the viewer could ever see.
    pub counters: BTreeMap<String, Term>,
    /// The name of each zone.
    pub zones: BTreeMap<String, String>,
}

/// A resource or a status.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Term {
    /// What players call it.
    pub name: String,
    /// A status's text as it is printed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: Text,
    /// What players call each of its named values, from the one that is 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub values: Vec<String>,
}

impl Text {
    pub(super) fn of(content: &Content, text: &RulesText) -> Self {
        let reminders = text.reminders().iter().map(|it| (it.term().to_string(), pieces(content, it.text())));
        Self { pieces: pieces(content, text), reminders: reminders.collect() }
    }
}

fn pieces(content: &Content, text: &RulesText) -> Vec<Piece> {
    let mark = |kind| {
        Some(match kind {
            PieceKind::Plain => return None,
            PieceKind::Amount(Ordering::Equal) => Mark::Amount,
            PieceKind::Amount(Ordering::Greater) => Mark::Raised,
            PieceKind::Amount(Ordering::Less) => Mark::Lowered,
            PieceKind::Status(it) => Mark::Status(content.about(it).id().to_owned()),
            PieceKind::Resource(it) => Mark::Resource(content.about(it).id().to_owned()),
            PieceKind::Card(it) => Mark::Card(content.about(it).id().to_owned()),
            PieceKind::Entity(it) => Mark::Entity(content.about(it).id().to_owned()),
            PieceKind::Zone(it) => Mark::Zone(content.about(it).id().to_owned()),
            PieceKind::Keyword(place) => Mark::Keyword(place as u32),
        })
    };
    text.pieces().map(|piece| Piece(piece.text().to_owned(), mark(piece.kind()))).collect()
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.pieces.iter().map(|piece| &*piece.0).collect::<String>())
    }
}

impl Glossary {
    /// Once its texts and values come to 16 MiB, the rest have only their names.
    pub(super) fn of(words: InLanguage<'_, Content>, viewer: Viewer) -> Self {
        let (content, mut bytes) = (words.of, 0);
        let is_seen = |it: &CounterId| viewer == Viewer::Host || content.pack.counters[*it].visible != Visible::Nobody;
        let counters = content.all().into_iter().filter(is_seen).map(|counter| {
            let mut term = Term { name: words.name(counter), text: Text::default(), values: Vec::new() };
            if bytes <= limits::VIEW_BYTES {
                if content.is_status(counter) {
                    term.text = Text::of(content, &words.status_text(counter));
                }
                term.values = content.values(counter).iter().map(|&value| words.name(value)).collect();
                bytes += term.bytes();
            }
            (content.about(counter).id().to_owned(), term)
        });
        let zones = content.all::<ZoneId>().into_iter().map(|it| (content.about(it).id().to_owned(), words.name(it)));
        Self { language: words.catalogue.tag.to_string(), counters: counters.into_map(), zones: zones.into_map() }
    }
}
