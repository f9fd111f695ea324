//! Watches a replay from its changes alone.

use std::fmt;

use super::change::Line;
use super::error::{At, LoadError, Loaded};
use super::reader::SaveReader;
use super::replay::{Entry, Replay};
use super::restore::Purpose;
use crate::engine::base::name::printable;
use crate::engine::executor::Choice;
use crate::engine::game::{Action, Narrator};
use crate::engine::model::Content;
use crate::engine::state::{Change, EntityId, GameState, GameStateDelta};

/// Goes through a [`Replay`], applying each delta to its [state](Playback::state). It ends after an error.
#[derive(Debug)]
pub struct Playback<'a> {
    reader: SaveReader,
    entries: &'a [Entry],
    done: usize,
    state: GameState,
}

/// One action or edit of a [`Replay`]. It prints as a line for a log, such as `hero plays strike at slime`.
#[derive(Clone, Debug)]
pub struct Recorded {
    jump: Option<GameState>,
    action: Option<Action>,
    answers: Vec<Vec<Choice>>,
    delta: GameStateDelta,
    line: String,
}

impl Replay {
    /// Plays it back without running a script, so the content's rules may have changed.
    ///
    /// # Errors
    /// If the content lacks one of its mods. Here or on the way: if the content has lost an id that the changes use, or
    /// they do not fit each other.
    pub fn watch(&self, content: &Content) -> Result<Playback<'_>, LoadError> {
        let recording = self.recording();
        let mut reader = SaveReader::of_file(content, recording.content, &recording.mods)?;
        let state = reader.state(&recording.state, Purpose::Watch).at("State")?;
        Ok(Playback { reader, entries: &recording.actions, done: 0, state })
    }
}

impl Playback<'_> {
    /// The state after the actions so far.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    pub(super) fn last_state(mut self) -> Option<GameState> {
        self.all(|recorded| recorded.is_ok()).then_some(self.state)
    }

    fn play(&mut self, entry: &Entry) -> Loaded<Recorded> {
        let jump =
            entry.state.as_ref().map(|state| self.reader.state(state, Purpose::Watch)).transpose().at("State")?;
        if let Some(state) = &jump {
            self.state = state.clone();
        }
        let action = entry.action.as_ref().map(|action| self.reader.action(action)).transpose().at("Action")?;
        let delta = self.reader.delta(&entry.changes).at("Changes")?;
        let line = self.describe(action.as_ref(), &delta);
        if let Err(mismatch) = delta.apply(&mut self.state) {
            let changes = entry.changes.iter().enumerate().filter(|(_, line)| !matches!(line, Line::Cause(..)));
            let index = changes.map(|(index, _)| index).nth(mismatch.index).unwrap_or_default();
            return Err(LoadError::new("this change does not fit the state before it")).at(index).at("Changes");
        }
        if let Err(error) = self.state.check_references().map_err(LoadError::from) {
            delta.revert(&mut self.state).ok();
            return Err(LoadError::new(format_args!("after these changes, {}", error.message()))).at("Changes");
        }
        let answers = entry.answers.clone();
        Ok(Recorded { jump, action, answers, delta, line })
    }

    fn describe(&self, action: Option<&Action>, delta: &GameStateDelta) -> String {
        let content = &self.reader.content;
        let narrator = Narrator::new(content, &self.state);
        let player = self.state.turn.entity.map_or("nobody".to_owned(), |player| narrator.entity(player));
        let at = |target: Option<EntityId>| target.map(|it| format!(" at {}", narrator.entity(it))).unwrap_or_default();
        let line = match action {
            None if delta.is_empty() => "the game goes on from here".to_owned(),
            None if delta.changes().iter().all(Change::undoes) => "the host undoes an action".to_owned(),
            None => "the host changes the game".to_owned(),
            Some(Action::Start) => "the encounter starts".to_owned(),
            Some(Action::Play { card, target }) => format!("{player} plays {}{}", narrator.card(*card), at(*target)),
            Some(Action::Activate { holder, status, target }) => {
                format!("{} activates {}{}", narrator.entity(*holder), content.about(*status).id(), at(*target))
            }
            Some(Action::Use { what, target }) => {
                let card = what.card.map(|card| format!(" on {}", narrator.card(card))).unwrap_or_default();
                format!("{player} uses {}{card}{}", content.about(what.ability).id(), at(*target))
            }
            Some(Action::EndTurn) => format!("{player} ends the turn"),
            Some(Action::Run(run)) => {
                format!("{} runs {}{}", narrator.entity(run.context.me), run.script, at(run.context.target))
            }
        };
        printable(&line).into_owned()
    }
}

impl Iterator for Playback<'_> {
    type Item = Result<Recorded, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let entries = self.entries;
        let played = self.play(entries.get(self.done)?).at(self.done).at("Actions");
        self.done = if played.is_ok() { self.done + 1 } else { entries.len() };
        Some(played)
    }
}

impl Recorded {
    /// The state that it starts from, if that is not where the one before it ended: something went unrecorded.
    pub fn jump(&self) -> Option<&GameState> {
        self.jump.as_ref()
    }

    /// The action, unless it was an edit, an undo or a redo.
    pub fn action(&self) -> Option<&Action> {
        self.action.as_ref()
    }

    /// The answer to each of its questions, in order.
    pub fn answers(&self) -> &[Vec<Choice>] {
        &self.answers
    }

    /// All that it changed.
    pub fn delta(&self) -> &GameStateDelta {
        &self.delta
    }
}

impl fmt::Display for Recorded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line)
    }
}
