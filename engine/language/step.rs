//! The steps of a card test, as they are stored in any format.

use serde::{Deserialize, Serialize};

use super::entries::{Listed, read_word, read_words};
use super::schema::{Entity, Table, Word, is_default};
use crate::formats::Spanned;

/// A step of a card test.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    Player(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Entity>),
    Foe(Word, #[serde(default, skip_serializing_if = "is_default")] Box<Entity>),
    Seed(#[serde(serialize_with = "crate::engine::save::write_seed")] u64),
    Start,
    Run(Word, Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    Play(Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    Activate(Word, Word, #[serde(default, skip_serializing_if = "is_default")] Option<Word>),
    EndTurn,
    Answer(#[serde(deserialize_with = "read_words")] Vec<Word>),
    Cancel,
    Expect(Word, Word),
    ExpectZone(Word, Word, Vec<Spanned<Listed>>),
    ExpectQuestion(Word, #[serde(deserialize_with = "read_words")] Vec<Word>),
    ExpectOutcome(#[serde(deserialize_with = "read_word")] Word),
    ExpectSignals(Vec<String>),
    ExpectText(Word, String),
    Refused(Box<Spanned<Step>>, #[serde(default, skip_serializing_if = "is_default")] Option<String>),
    Rejects(Word, #[serde(default, skip_serializing_if = "is_default")] Option<String>),
    Table(Box<Table>),
    /// The ability's id, its holder or its card, and the target.
    Use(
        Word,
        #[serde(default, skip_serializing_if = "is_default")] Option<Word>,
        #[serde(default, skip_serializing_if = "is_default")] Option<Word>,
    ),
    ExpectTurn(Word),
    ExpectPlayable(Vec<Spanned<Listed>>),
    ExpectRevealed(Word, Vec<Spanned<Listed>>),
    ExpectKept(Word, Vec<Spanned<Listed>>),
}

impl Step {
    /// Its script or condition, or the status that it activates.
    pub fn token_text(&self) -> Option<&Word> {
        match self {
            Self::Refused(step, _) => step.token_text(),
            Self::Run(_, text, _) | Self::Activate(_, text, _) | Self::Expect(_, text) | Self::Rejects(text, _) => {
                Some(text)
            }
            _ => None,
        }
    }
}
