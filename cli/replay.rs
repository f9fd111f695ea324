//! `replay`: a recorded game as a log, and whether it still goes the same way.

use std::path::PathBuf;

use cardscript::protocol::{Difference, Told, ToldEffect, Verdict};
use cardscript::save::{LoadError, Replay};
use cardscript::text::Narrator;
use cardscript::{Content, formats};
use serde_json::json;

use super::output::{BAD, BOLD, DIM, Done, Failure, GOOD, count, note, say, say_json, verdict};
use super::pack::{ModFlag, Packs, WithoutFlag, unopened};

/// Print a recorded game as a log, or run it again and name the first difference.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cardscript replay bug.hex --content my-game --verify")]
pub(super) struct Watch {
    /// A replay, in any format
    file: PathBuf,
    /// The pack that it was played with [default: the starter game]
    #[arg(long, value_name = "PACK")]
    content: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    #[command(flatten)]
    without: WithoutFlag,
    /// Run each action again, and fail at the first change that is not the recorded one
    #[arg(long)]
    verify: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Watch {
    pub fn run(self, packs: &Packs) -> Done {
        let (packs, mut replay): (_, Replay) = (packs.with(&self.mods.mods), formats::load(&self.file)?);
        replay.give_up_mods(&self.without.given_up);
        let content = packs.load(self.content.as_deref())?;
        let same_content = content.has_fingerprint(replay.fingerprint());
        // A missing mod is the whole cause, and gets an error of its own.
        if !same_content && !replay.watch(&content).is_err_and(|error| !error.missing_mods().is_empty()) {
            note(match self.content.as_deref() {
                None if packs.mods.is_empty() && self.without.given_up.is_empty() => {
                    "this replay was not recorded with the starter game as it is now: name its pack with --content"
                        .into()
                }
                pack => format!("this replay was recorded with other content than {} is now", packs.title(pack)),
            });
        }
        if self.verify { self.verify(&replay, &content) } else { self.log(&replay, &content, same_content) }
    }

    fn unreadable(&self, error: LoadError) -> Failure {
        Failure::Message(unopened(&self.file, &error))
    }

    fn verify(&self, replay: &Replay, content: &Content) -> Done {
        let found = Verdict::of(replay, content).map_err(|error| self.unreadable(error))?;
        if !found.same_content && found.difference.as_ref().is_some_and(|difference| difference.corrected) {
            note("the rules were corrected since it was recorded, which may also be the cause");
        }
        let printed = match &found.difference {
            _ if self.json => say_json(&found),
            Some(Difference { number, action, message, .. }) => {
                say(format_args!("{BAD}not verified{BAD:#}: action {number} ({action}) differs: {message}"))
            }
            None => say(format_args!("{GOOD}verified{GOOD:#}: {} as recorded", count(found.actions, "action"))),
        };
        verdict(found.ok, printed)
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
            if self.json { all.push(told) } else { print(&told, number)? }
        }
        if self.json {
            say_json(&json!({"ok": true, "same_content": same_content, "entities": entities, "actions": all}))?;
        }
        Ok(())
    }
}

fn print(told: &Told, number: usize) -> Done {
    let answers: String = told.answers.iter().map(|picks| format!(", answering [{}]", picks.join(", "))).collect();
    say(format_args!("\n{BOLD}{number}. {}{BOLD:#}{answers}", told.action))?;
    for ToldEffect { cause, statement, changes, .. } in &told.effects {
        let statement = statement.as_ref().map(|statement| format!(" {statement}")).unwrap_or_default();
        say(format_args!("  {DIM}{cause}{statement}{DIM:#}"))?;
        changes.iter().try_for_each(|change| say(format_args!("    {change}")))?;
    }
    Ok(())
}
