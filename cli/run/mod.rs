//! `run`: one script, from token text to rules text, tokens and a delta.

mod plain;
mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use cardscript::content::EncounterId;
use cardscript::save::Replay;
use cardscript::script::RequiredContext;
use cardscript::text::nearest;
use cardscript::{
    Action, Choice, Content, Context, CounterId, EntityId, Game, ParsedTokenSet, QuestionKind, Setup, Step,
};

use self::report::Report;
use super::destination::{Guard, Output, in_a_format, save};
use super::output::{Done, Failure, count, delivered, note, say_json};
use super::pack::{self, ModFlag, Packs};

/// Try a script: show its rules text, each token that fires, and what changes.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardscript run \"[SETTARGET: FOE][DAMAGE: 10][APPLY: 1 poison]\"
  cardscript run \"[REQUIRES: gold >= 10][DAMAGE: 2d6]\" --set gold=10 --seed 7")]
pub(super) struct Run {
    /// Token text. The player runs it at the start of the encounter's first turn
    script: String,
    /// A resource file, or a folder of them [default: the starter game]
    #[arg(long, value_name = "PACK")]
    content: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// The encounter [default: the pack's first]
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// The seed of the shuffles and dice
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Set one of the player's counters first, to a number or a named value. It can be given several times
    #[arg(long, value_name = "COUNTER=N", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Which candidate to take when the script asks for a target, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    target: Option<NonZeroUsize>,
    /// Save the game as the script leaves it: .hex, .json, .xml or .bits
    #[arg(long, value_name = "FILE", value_parser = in_a_format())]
    save: Option<PathBuf>,
    /// Write a replay, from the start of the encounter, in one of the same formats
    #[arg(long, value_name = "FILE", value_parser = in_a_format())]
    replay: Option<PathBuf>,
    #[command(flatten)]
    guard: Guard,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn run(mut self, packs: &Packs) -> Done {
        let packs = &packs.with(&self.mods.mods);
        let content = self.load(packs)?;
        let outputs = [&self.save, &self.replay].map(|path| (path.as_deref(), Output::Stored));
        self.guard.check(packs, &[self.content.as_deref()], &outputs)?;
        let script = content.parse(&self.script)?;
        let encounter = pack::encounter(&content, self.encounter.as_deref())?;
        let mut game = Game::new(&content, Setup::encounter(&encounter), self.seed)?;
        let mut replay = Replay::new(&game);

        game.begin(Action::Start)?;
        while game.resolve()? == Step::Asks {
            answer(&mut game, None, false)?;
        }
        replay.record(&game);
        let no_turn = || Failure::Message(format!("the encounter `{encounter}` ends before any player has a turn"));
        let player = game.player().filter(|_| game.outcome().is_none()).ok_or_else(no_turn)?;
        for (name, value) in &self.set {
            set(&mut game, player, name, value)?;
            replay.record(&game);
        }

        let mut report = Report::new(&game, &script, player, encounter, self.seed);
        self.fire(&mut game, &script, player, &mut report)?;
        if self.replay.is_some() {
            replay.record(&game);
        }
        let printed = if self.json { say_json(&report) } else { report.print() };
        let saved = self.save.map(|path| save(&path, &game.save()));
        delivered(printed, [saved, self.replay.map(|path| save(&path, &replay))])
    }

    fn fire(&mut self, game: &mut Game, script: &ParsedTokenSet, player: EntityId, report: &mut Report) -> Done {
        let context = Context::new(player).target(self.opening_target(game, script, player)?);
        game.begin(script.bind(game, context)?)?;
        loop {
            match game.step().map_err(|error| report.stopped_by(&error))? {
                Step::Idle => break,
                Step::Asks => answer(game, Some(&mut self.target), report.cut_short)?,
                step => report.add(game, step),
            }
        }
        if report.cut_short {
            note("the script ran to its end, but only its first tokens and changes are shown");
        }
        if self.target.is_some() {
            note("`--target` was not needed: the script had no choice of target");
        }
        Ok(())
    }

    fn load(&self, packs: &Packs) -> Done<Content> {
        let content = packs.load(self.content.as_deref())?;
        match &self.content {
            Some(path) if self.encounter.is_none() && content.all::<EncounterId>().is_empty() => {
                if self.save.is_some() || self.replay.is_some() {
                    // It could not be loaded with the pack as it is.
                    return Err(Failure::Message("a save or a replay needs a pack that has an encounter".into()));
                }
                plain::with_encounter(packs, path, &content)
            }
            _ => Ok(content),
        }
    }

    /// Spends `--target` on the opening question. The game would not ask one that has a single candidate.
    fn opening_target(&mut self, game: &Game, script: &ParsedTokenSet, player: EntityId) -> Done<Option<EntityId>> {
        let Some(place) = self.target.take_if(|_| script.required_context() != RequiredContext::Nothing) else {
            return Ok(None);
        };
        let entities = game.state().entities().map(|(entity, _)| entity);
        let fits = |entity: &EntityId| script.bind(game, Context::new(player).target(*entity)).is_ok();
        let candidates: Vec<_> = entities.filter(fits).collect();
        let found = candidates.get(place.get() - 1).copied();
        found.map(Some).ok_or_else(|| no_such_target(game, place, candidates.into_iter().map(Choice::Entity)))
    }
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("write a counter and its value, as in `gold=10`")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn set(game: &mut Game, player: EntityId, name: &str, value: &str) -> Done {
    let content = game.content();
    let Some(counter) = content.find::<CounterId>(name) else {
        let ids = content.all::<CounterId>().into_iter().map(|counter| content.about(counter).id());
        let hint = nearest(name, ids).map(|id| format!(": did you mean `{id}`?"));
        return Err(Failure::Usage(format!("there is no counter `{name}` to set{}", hint.unwrap_or_default())));
    };
    let values = content.values(counter);
    let named = (1..).zip(values).find(|(_, it)| content.find(value) == Some(**it)).map(|(number, _)| number);
    let value = named.or(value.parse().ok()).ok_or_else(|| {
        let names: String = values.iter().map(|&it| format!(", or `{}`", content.about(it).id())).collect();
        Failure::Usage(format!("the value of `{name}` must be a whole number between ±2147483647{names}"))
    })?;
    game.edit(|edit| edit.set_counter(player, counter, value))?;
    let stored = game.state().stored(player, counter);
    if stored != value {
        note(format_args!("{name} cannot be {value}, so it is {stored}"));
    }
    Ok(())
}

/// Answers the open question with its first candidates, or spends `--target` on it. That flag is not for the start.
/// Nobody responds, since that would be another's script.
fn answer(game: &mut Game, target: Option<&mut Option<NonZeroUsize>>, quietly: bool) -> Done {
    let Some(question) = game.question() else { return Ok(()) };
    let candidates = question.candidates().iter().copied();
    if question.kind() == QuestionKind::Response {
        if !quietly && !question.is_formality() {
            let asked = game.narrator().entity(question.asked());
            note(format_args!("{asked} could respond with {}, and passes", listed(game, candidates)));
        }
        return Ok(game.answer(&[])?);
    }
    let target = target.filter(|_| question.kind() == QuestionKind::Entity);
    let hint = if target.is_some() { " (`--target N` takes another)" } else { "" };
    if let Some(place) = target.and_then(Option::take) {
        let pick = candidates.clone().nth(place.get() - 1).ok_or_else(|| no_such_target(game, place, candidates))?;
        return Ok(game.answer(&[pick])?);
    }
    let picks = question.first_answer();
    if !quietly && question.candidates().is_empty() {
        let (asked, answer) = (game.narrator().entity(question.asked()), listed(game, picks.iter().copied()));
        note(format_args!("{asked} is asked for {}, and takes {answer}", question.wanted()));
    } else if !quietly && question.kind() == QuestionKind::Order {
        note(format_args!(
            "{} keeps the order of: {}",
            game.narrator().entity(question.asked()),
            listed(game, candidates)
        ));
    } else if !quietly {
        let first = if picks.len() == 1 { "the first".to_owned() } else { format!("the first {}", picks.len()) };
        let asked = game.narrator().entity(question.asked());
        note(format_args!("{asked} takes {first} of: {}{hint}", listed(game, candidates)));
    }
    Ok(game.answer(&picks)?)
}

fn no_such_target(game: &Game, place: NonZeroUsize, candidates: impl ExactSizeIterator<Item = Choice>) -> Failure {
    let (number, colon) = (count(candidates.len(), "candidate"), if candidates.len() == 0 { "" } else { ": " });
    Failure::Usage(format!(
        "`--target {place}` is too high: the script has {number}{colon}{}",
        listed(game, candidates)
    ))
}

fn listed(game: &Game, candidates: impl ExactSizeIterator<Item = Choice>) -> String {
    const MOST: usize = 12;
    let more = (candidates.len() > MOST).then(|| "…".to_owned());
    candidates.take(MOST).map(|choice| game.narrator().choice(choice)).chain(more).collect::<Vec<_>>().join(", ")
}
