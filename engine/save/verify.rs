//! Runs a replay's actions again, and compares what they change.

use super::error::{At, LoadError};
use super::playback::Recorded;
use super::reader::SaveReader;
use super::replay::Replay;
use super::restore::Purpose;
use super::writer::SaveWriter;
use crate::engine::base::name::printable;
use crate::engine::game::{Action, Game, Narrator};
use crate::engine::model::{Content, Origin};
use crate::engine::state::{Change, ChangeKind, GameState};
use crate::formats;

/// Why [`Replay::verify`] did not reach the end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The replay cannot be read with this content.
    #[error(transparent)]
    Unreadable(#[from] LoadError),
    /// An action now goes another way.
    #[error("action {number} ({action}) differs: {difference}")]
    #[non_exhaustive]
    Differs {
        /// Its place in the replay, from 1.
        number: usize,
        /// What it is.
        action: String,
        /// The first thing that differs.
        difference: String,
        /// Whether the engine's rules have been corrected since the action was recorded. With the same content that is
        /// the cause, and `difference` says so.
        corrected: bool,
    },
}

impl Replay {
    /// Runs every action again with its answers, and gives the game as it ends. Edits are made as they were recorded.
    ///
    /// # Errors
    /// Names the first change that is not the recorded one. A change may have another cause.
    pub fn verify(&self, content: &Content) -> Result<Game, VerifyError> {
        let recording = self.recording();
        let mut reader = SaveReader::new(content, recording.content);
        let same_content = reader.same_content;
        let mut open = |state: &GameState| {
            reader.state(&SaveWriter(content).state(state), Purpose::Play).map(|state| Game::from_state(content, state))
        };
        let mut playback = self.watch(content)?;
        let mut game = open(playback.state()).at("State")?;
        for (index, entry) in recording.actions.iter().enumerate() {
            let Some(recorded) = playback.next().transpose()? else { break };
            if let Some(state) = recorded.jump() {
                game = open(state).at(format_args!("Actions.{index}.State"))?;
            }
            let Some(action) = recorded.action() else {
                let after = open(playback.state()).map_err(|error| LoadError::new(format_args!("it leaves {error}")));
                game = after.at(format_args!("Actions.{index}"))?;
                continue;
            };
            if let Err(mut difference) = run_again(&mut game, action, &recorded, playback.state()) {
                let (action, corrected) =
                    (recorded.to_string(), entry.rules.unwrap_or(recording.rules).were_corrected());
                if corrected && same_content {
                    difference += "; the rules were corrected since it was recorded";
                }
                return Err(VerifyError::Differs { number: index + 1, action, difference, corrected });
            }
        }
        Ok(game)
    }
}

fn run_again(game: &mut Game, action: &Action, recorded: &Recorded, recorded_end: &GameState) -> Result<(), String> {
    let refused = |error| format!("it is refused now: {error}");
    game.act(action).map_err(refused)?;
    let mut answers = (1..).zip(recorded.answers());
    let mut unanswered = None;
    while game.question().is_some() && unanswered.is_none() {
        match answers.next().map(|(number, picks)| (number, game.answer(picks))) {
            None => unanswered = Some("it now asks a question that it did not".to_owned()),
            Some((number, Err(error))) => unanswered = Some(format!("answer {number} is refused now: {error}")),
            Some(_) => drop(game.resolve().map_err(refused)?),
        }
    }

    // A change that differs comes before, and often explains, a question that does.
    let (then, now) = (recorded.delta().changes(), game.journal());
    // A stuck game tells why in words, which have the ids of the day in them.
    let is_why = |it: &Change| it.cause.origin == Origin::Game && matches!(it.kind, ChangeKind::Signal(_));
    let alike = then.iter().zip(now).take_while(|(then, now)| then.kind == now.kind || is_why(then) && is_why(now));
    let alike = alike.count();
    match (then.get(alike), now.get(alike), unanswered, answers.next()) {
        (_, None, Some(unanswered), _) => Err(unanswered),
        (None, None, None, Some((number, _))) => Err(format!("question {number} is no longer asked")),
        (None, None, None, None) => Ok(()),
        _ => {
            let (content, then, now) = (game.content(), &then[alike..], &now[alike..]);
            let line = |end, rest: &[Change]| {
                rest.first().map(|change| Narrator::new(content, end).rewind(rest).pass(change).change(change))
            };
            let (lines, then, now) = ((line(recorded_end, then), line(game.state(), now)), then.first(), now.first());
            // Some changes have no line, and some differ in what their lines leave out.
            let are_alike = lines.0 == lines.1;
            let told = |line: Option<Option<String>>, change: Option<&Change>| match change {
                None => "nothing".to_owned(),
                Some(change) => line.flatten().filter(|_| !are_alike).unwrap_or_else(|| as_stored(content, change)),
            };
            Err(format!("change {} was {}, and is now {}", alike + 1, told(lines.0, then), told(lines.1, now)))
        }
    }
}

fn as_stored(content: &Content, change: &Change) -> String {
    let line = formats::hex::line(&SaveWriter(content).change(&change.kind)).unwrap_or_default();
    printable(line.trim_end()).into_owned()
}
