//! `replay`: a recorded game as a log, and whether it still goes the same way.

use std::path::PathBuf;

use cardscript::save::{LoadError, Recorded, Replay, VerifyError};
use cardscript::text::{Narrator, printable};
use cardscript::{Content, GameState, GameStateDelta, formats};
use serde::Serialize;
use serde_json::json;

use super::output::{BAD, BOLD, DIM, Done, Failure, GOOD, count, note, say, say_json, verdict};
use super::pack::Packs;

/// Print a recorded game as a log, or run it again and name the first difference.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript replay bug.hex --content my-game --verify")]
pub(super) struct Watch {
    /// A replay, in any format
    file: PathBuf,
    /// The pack that it was played with [default: the starter game]
    #[arg(long, value_name = "PACK")]
    content: Option<PathBuf>,
    /// Run each action again, and fail at the first change that is not the recorded one
    #[arg(long)]
    verify: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

/// One action of the log.
#[derive(Serialize)]
struct Told {
    action: String,
    answers: Vec<Vec<String>>,
    effects: Vec<Effect>,
}

/// Changes in a row with one cause.
#[derive(Serialize)]
struct Effect {
    cause: String,
    statement: Option<String>,
    changes: Vec<String>,
}

impl Watch {
    pub fn run(self, packs: &Packs) -> Done {
        let replay: Replay = formats::load(&self.file)?;
        let content = packs.load(self.content.as_deref())?;
        let same_content = content.has_fingerprint(replay.fingerprint());
        if !same_content {
            note(match &self.content {
                None => "this replay was not recorded with the starter game as it is now: name its pack with --content"
                    .into(),
                Some(pack) => format!("this replay was recorded with other content than {} is now", pack.display()),
            });
        }
        if self.verify {
            self.verify(&replay, &content, same_content)
        } else {
            self.log(&replay, &content, same_content)
        }
    }

    fn unreadable(&self, error: LoadError) -> Failure {
        Failure::Message(format!("{}: {error}", self.file.display()))
    }

    fn verify(&self, replay: &Replay, content: &Content, same_content: bool) -> Done {
        let differs = match replay.verify(content) {
            Err(VerifyError::Unreadable(error)) => return Err(self.unreadable(error)),
            verified => verified.err(),
        };
        if !same_content && matches!(differs, Some(VerifyError::Differs { corrected: true, .. })) {
            note("the rules were corrected since it was recorded, which may also be the cause");
        }
        let printed = match &differs {
            _ if self.json => {
                let difference = differs.as_ref().map(|differs| match differs {
                    VerifyError::Differs { number, action, difference, .. } => {
                        json!({"number": number, "action": action, "message": difference})
                    }
                    other => json!({"message": other.to_string()}),
                });
                let (ok, actions) = (differs.is_none(), replay.len());
                say_json(&json!({"ok": ok, "same_content": same_content, "actions": actions, "difference": difference}))
            }
            Some(differs) => say(format_args!("{BAD}not verified{BAD:#}: {differs}")),
            None => say(format_args!("{GOOD}verified{GOOD:#}: {} as recorded", count(replay.len(), "action"))),
        };
        verdict(differs.is_none(), printed)
    }

    fn log(&self, replay: &Replay, content: &Content, same_content: bool) -> Done {
        let playback = replay.watch(content).map_err(|error| self.unreadable(error))?;
        let (mut state, mut all) = (playback.state().clone(), Vec::new());
        let narrator = Narrator::new(content, &state);
        let entities = state.entities().filter(|(_, it)| !it.is_table()).map(|(id, it)| {
            let health = format!(", health {} of {}", it.health(), it.max_health());
            let health = if content.has_health(it.kind()) || it.max_health() > 0 { &health } else { "" };
            format!("{}: side {}{health}", narrator.entity(id), it.side())
        });
        let entities: Vec<_> = entities.collect();
        entities.iter().filter(|_| !self.json).try_for_each(say)?;
        for (number, recorded) in (1..).zip(playback) {
            let told = Told::of(content, &mut state, &recorded.map_err(|error| self.unreadable(error))?);
            if self.json { all.push(told) } else { told.print(number)? }
        }
        if self.json {
            say_json(&json!({"ok": true, "same_content": same_content, "entities": entities, "actions": all}))?;
        }
        Ok(())
    }
}

impl Told {
    /// It moves the state on one change at a time, so that a card has the name that it had at that moment.
    fn of(content: &Content, state: &mut GameState, recorded: &Recorded) -> Self {
        if let Some(jump) = recorded.jump() {
            state.clone_from(jump);
        }
        let mut effects = Vec::<Effect>::new();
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
                _ => effects.extend((!changes.is_empty()).then_some(Effect { cause, statement, changes })),
            }
        }
        // A card is picked before what is then done to it.
        let before = Narrator::new(content, state).rewind(recorded.delta().changes());
        let narrator = before.narrator();
        let answers = recorded.answers().iter().map(|picks| picks.iter().map(|&pick| narrator.choice(pick)).collect());
        Self { action: recorded.to_string(), answers: answers.collect(), effects }
    }

    fn print(&self, number: usize) -> Done {
        let answers: String = self.answers.iter().map(|picks| format!(", answering [{}]", picks.join(", "))).collect();
        say(format_args!("\n{BOLD}{number}. {}{BOLD:#}{answers}", self.action))?;
        for Effect { cause, statement, changes } in &self.effects {
            let statement = statement.as_ref().map(|statement| format!(" {statement}")).unwrap_or_default();
            say(format_args!("  {DIM}{cause}{statement}{DIM:#}"))?;
            changes.iter().try_for_each(|change| say(format_args!("    {change}")))?;
        }
        Ok(())
    }
}
