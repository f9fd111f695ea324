//! The request that tells an action as a player would.

use cardscript::Decision;
use serde::Serialize;

use super::decisions::{before_the_last, decision};
use crate::protocol::call::{Call, Handled, entity};
use crate::protocol::{Advice, Code, Failure, Reply};
use crate::story::log::Log;
use crate::story::passage::Kind;
use crate::story::readers::Words;
use crate::story::words::{self, Shown};

/// An action, as a player would tell it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Story {
    /// One for each decision in it, and for each turn that starts.
    pub passages: Vec<Passage>,
    /// Who has won, if it has ended the game.
    pub verdict: Option<String>,
}

/// A decision or the start of a turn, with what came of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Passage {
    /// Such as "Hero plays Jab on Rat". It may be empty.
    pub head: String,
    /// Whether it is a turn that starts.
    pub is_turn: bool,
    /// What came of it.
    pub parts: Vec<PassagePart>,
}

/// The changes to one number, the cards that went one way, or another thing that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PassagePart {
    /// The name of whom it is about, if the text leaves that out.
    pub subject: String,
    /// Such as "Health 9 → 6".
    pub text: String,
    /// The names of the other cards and statuses that caused it.
    pub by: Vec<String>,
}

pub(in crate::protocol) fn narrate(call: &mut Call<'_>, decisions: Vec<Advice>, reader: Option<u32>) -> Handled {
    let (mut game, _, last) = before_the_last(call, &decisions)?;
    let reader = reader.map(|number| entity(game.state(), number)).transpose()?;
    if let Some(reader) = reader.filter(|&it| !game.state()[it].is_player()) {
        return Err(Failure::new(Code::NoPlayer, format!("there is no player {}", reader.number())).into());
    }
    let (language, mut log) = (&call.language(game.content()), Log::default());
    for advice in last {
        match decision(&game, advice)? {
            Decision::Act(action) => {
                game.begin(&action).map(|()| log.begin(Shown::to_nobody(&game, language), &action))?
            }
            Decision::Answer(picks) => {
                if let Some(question) = game.question().filter(|question| question.accepts(&picks)) {
                    log.answer(Shown::to_nobody(&game, language), question, &picks);
                }
                game.answer(&picks)?;
            }
        }
        while game.is_busy() && game.question().is_none() {
            game.step()?;
            log.step(Shown::to_nobody(&game, language), false);
        }
    }
    let read = |words: &Words| words.read_by(reader).map(str::to_owned);
    // The moment between two rounds is nobody's turn.
    let passages = log.story.passages.iter().filter(|it| !it.who.is_empty() || !it.parts.is_empty()).map(|passage| {
        let parts = passage.parts.iter().filter_map(|part| {
            let by = part.by.iter().filter_map(read).collect();
            Some(PassagePart { subject: part.subject.clone(), text: read(&part.words)?, by })
        });
        let head = passage.head.as_ref().filter(|_| !passage.who.is_empty()).and_then(read).unwrap_or_default();
        Passage { is_turn: passage.kind == Kind::Turn && !head.is_empty(), head, parts: parts.collect() }
    });
    let game = Shown::to_nobody(&game, language);
    let cut = Passage { head: game.say("too-long-to-log", &[]), is_turn: false, parts: Vec::new() };

    let passages = passages.chain(log.is_full().then_some(cut)).collect();
    call.say(Reply::Story(Story { passages, verdict: game.outcome().map(|it| words::verdict(game, it)) }))
}
