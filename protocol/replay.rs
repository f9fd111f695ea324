//! The requests that record, watch and verify a replay.

use cardscript::save::{Recorded, Replay, VerifyError};
use cardscript::text::{Narrator, printable};
use cardscript::{Content, Game, GameState, GameStateDelta};
use serde::Serialize;

use super::Reply;
use super::call::{Call, Handled};
use super::failure::Fault;

/// About as many actions and changes as one reply has room for.
const MOST_CHANGES: usize = 50_000;

/// One action or edit of a replay, in English words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Told {
    /// What was done, such as `hero plays strike at slime`.
    pub action: String,
    /// The picks of each answer.
    pub answers: Vec<Vec<String>>,
    /// What came of it.
    pub effects: Vec<ToldEffect>,
}

/// Changes in a row with one cause, in English words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ToldEffect {
    /// The script, and who ran it.
    pub cause: String,
    /// The statement's token text.
    pub statement: Option<String>,
    /// A line for each.
    pub changes: Vec<String>,
}

/// Whether a replay still goes the same way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// Whether it does.
    pub ok: bool,
    /// Whether it was recorded with this content.
    pub same_content: bool,
    /// How many actions and edits it has.
    pub actions: usize,
    /// The first that differs.
    pub difference: Option<Difference>,
}

/// An action of a replay that now goes another way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Difference {
    /// Its place in the replay, from 1.
    pub number: usize,
    /// What it is.
    pub action: String,
    /// The first thing that differs.
    pub message: String,
    /// Whether the engine's rules have been corrected since it was recorded.
    #[serde(skip)]
    pub corrected: bool,
}

/// A replay in the making.
pub(super) struct Recording {
    replay: Replay,
    changes: usize,
}

impl Recording {
    /// Comes after every change to the game.
    pub fn follow(&mut self, game: &Game) {
        if self.changes <= MOST_CHANGES && !game.is_busy() {
            self.changes += 1 + game.action_delta().changes().len();
            if self.changes <= MOST_CHANGES {
                self.replay.record(game);
            }
        }
    }
}

pub(super) fn record(call: &mut Call<'_>, on: bool) -> Handled {
    let hosted = call.hosted()?;
    hosted.recording = on.then(|| Recording { replay: Replay::new(&hosted.game), changes: 0 });
    Ok(())
}

pub(super) fn replay(call: &mut Call<'_>) -> Handled {
    let none = || Fault::invalid("the game is not being recorded: send `Record(true)` first");
    let Recording { replay, changes } = call.hosted()?.recording.as_ref().ok_or_else(none)?;
    let replay = Box::new(replay.clone());
    if *changes > MOST_CHANGES {
        call.say(Reply::Warning(format!("the recording stopped at its limit of {MOST_CHANGES} changes")))?;
    }
    call.say(Reply::Recorded(replay))
}

pub(super) fn watch(call: &mut Call<'_>, mut replay: Box<Replay>) -> Handled {
    replay.give_up_mods(&call.without().among(replay.mods()));
    let content = call.pack()?;
    let playback = replay.watch(&content)?;
    let mut state = playback.state().clone();
    let told = playback.map(|recorded| Ok(Told::of(&content, &mut state, &recorded?)));
    call.say(Reply::Watched(told.collect::<Handled<_>>()?))
}

pub(super) fn verify(call: &mut Call<'_>, mut replay: Box<Replay>) -> Handled {
    replay.give_up_mods(&call.without().among(replay.mods()));
    call.say(Reply::Verified(Verdict::of(&replay, &call.pack()?)?))
}

impl Verdict {
    /// Runs every action again.
    ///
    /// # Errors
    /// If the replay cannot be read with this content.
    pub fn of(replay: &Replay, content: &Content) -> Result<Self, cardscript::save::LoadError> {
        let difference = match replay.verify(content) {
            Ok(_) => None,
            Err(VerifyError::Unreadable(error)) => return Err(error),
            Err(VerifyError::Differs { number, action, difference, corrected }) => {
                Some(Difference { number, action, message: difference, corrected })
            }
        };
        let same_content = content.has_fingerprint(replay.fingerprint());
        Ok(Self { ok: difference.is_none(), same_content, actions: replay.len(), difference })
    }
}

impl Told {
    /// It moves the state before the action on, one change at a time, so that a card has the name that it had then.
    pub fn of(content: &Content, state: &mut GameState, recorded: &Recorded) -> Self {
        if let Some(jump) = recorded.jump() {
            state.clone_from(jump);
        }
        let mut effects = Vec::<ToldEffect>::new();
        for run in recorded.delta().changes().chunk_by(|one, next| one.cause() == next.cause()) {
            let cause = Narrator::new(content, state).cause(run[0].cause());
            let statement = content.statement(run[0].cause()).map(|statement| printable(statement).into_owned());
            let lines = run.iter().filter_map(|change| {
                GameStateDelta::from_iter([change.clone()]).apply(state).ok()?;
                Narrator::new(content, state).change(change)
            });
            let changes: Vec<_> = lines.collect();
            match effects.last_mut() {
                Some(last) if (&last.cause, &last.statement) == (&cause, &statement) => last.changes.extend(changes),
                _ => effects.extend((!changes.is_empty()).then_some(ToldEffect { cause, statement, changes })),
            }
        }
        // A replay does not hold the moment of an answer, so what the action has transformed gets both its names.
        let after = Narrator::new(content, state);
        let before = after.rewind(recorded.delta().changes());
        let name = |&pick: &_| match [before.narrator(), after].map(|narrator| narrator.choice(pick)) {
            [was, is] if was == is => was,
            [was, is] => format!("{was} → {is}"),
        };
        let answers = recorded.answers().iter().map(|picks| picks.iter().map(name).collect());
        Self { action: recorded.to_string(), answers: answers.collect(), effects }
    }
}
