//! The files that the table reads and writes: the pack, saves, replays and card tests.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use cardscript::content::EncounterId;
use cardscript::formats::{self, Value};
use cardscript::save::{Opened, Replay, Save};
use cardscript::{Content, Diagnostics, Game};

use super::app::{App, Told};
use super::session::How;
use super::words::subject;
use crate::cli::destination::{Guard, Output, save};
use crate::cli::output::Failure;
use crate::cli::pack::{Packs, WithoutFlag, unopened};
use crate::cli::zipped::is_zip;

/// Where a game came from.
pub(super) struct Home<'a> {
    pub packs: &'a Packs,
    /// Without one, it is the embedded starter game.
    pub pack: Option<PathBuf>,
    /// What the names of saves and replays are relative to.
    pub folder: PathBuf,
    pub encounter: String,
    pub guard: Guard,
    pub without: WithoutFlag,
}

pub(super) fn load_game(content: &Content, file: &Path, without: &WithoutFlag) -> Result<(Game, Opened), String> {
    let mut save: Save = formats::load(file).map_err(|why| why.to_string())?;
    save.give_up_mods(&without.given_up);
    Game::load(content, &save).map_err(|why| unopened(file, &why))
}

pub(super) fn how_opened(opened: Opened, is_begun_again: bool) -> String {
    format!("{opened}{}.", if is_begun_again { ", which has been begun again" } else { "" })
}

impl Home<'_> {
    pub fn load(&self) -> Result<Content, Diagnostics> {
        self.packs.load(self.pack.as_deref())
    }

    /// A save does not name its encounter, so this looks for one that begins with the game's entities.
    pub fn recognise(&mut self, game: &Game) {
        let entities = game.state().entities().filter(|(_, it)| !it.is_table());
        let (content, kinds) = (game.content(), entities.map(|(_, entity)| entity.kind()));
        let mut all: Vec<_> =
            content.all::<EncounterId>().into_iter().map(|it| (content.sides(it).concat(), it)).collect();
        all.retain(|(first, _)| kinds.clone().take(first.len()).eq(first.iter().copied()));
        let best = all.iter().max_by_key(|(first, it)| (content.about(*it).id() == self.encounter, first.len()));
        if let Some((_, encounter)) = best {
            content.about(*encounter).id().clone_into(&mut self.encounter);
        }
    }

    /// The first of `save-1.hex`, `save-2.hex`… that does not exist. Inside the pack it is a hidden file.
    pub fn free_name(&self, stem: &str) -> String {
        let mut names = (1..).map(|number| format!("{stem}-{number}.hex"));
        let is_free = |name: &str| !self.folder.join(name).exists();
        let name = names.find(|name| is_free(name) && is_free(&format!(".{name}"))).unwrap_or_default();
        if self.check(Guard::default(), &self.folder.join(&name)).is_ok() { name } else { format!(".{name}") }
    }

    fn check(&self, guard: Guard, file: &Path) -> Result<(), String> {
        guard.check(self.packs, &[self.pack.as_deref()], &[(Some(file), Output::Stored)]).map_err(Failure::into_message)
    }

    fn write(&self, name: &str, value: &impl serde::Serialize, insists: bool) -> Result<(), String> {
        let file = self.folder.join(name);
        self.check(self.guard, &file)?;
        if file.exists() && !insists {
            return Err("That file exists. Press enter again to replace it.".to_owned());
        }
        save(&file, value).map_err(Failure::into_message)
    }
}

impl App<'_> {
    pub fn save(&mut self, name: &str, insists: bool) -> Told {
        self.home.write(name, &self.game().save(), insists)?;
        name.clone_into(&mut self.recall.saved);
        Ok(format!("Saved {name}. Load it with o, or with `play --load`."))
    }

    pub fn load(&mut self, name: &str) -> Told {
        let (game, opened) = load_game(self.game().content(), &self.home.folder.join(name), &self.home.without)?;
        self.home.recognise(&game);
        self.lay_out(game, How::Anew, &format!("loaded {name}"))?;
        let is_begun_again = self.game().dropped_action().is_some() && self.start().is_ok();
        Ok(format!("Loaded {name}: {}", how_opened(opened, is_begun_again)))
    }

    pub fn write_replay(&mut self, name: &str, insists: bool) -> Told {
        let mut games = self.session.unbroken();
        let mut replay = Replay::new(games.next().unwrap_or(self.game()));
        games.for_each(|game| replay.record(game));
        if replay.is_empty() {
            return Err("Nothing has been played since the game was loaded or the pack changed.".to_owned());
        }
        self.home.write(name, &replay, insists)?;
        Ok(format!("Wrote {name}. `cardscript replay` plays it back."))
    }

    /// Writes the latest action as a card test, in a new file.
    pub fn write_test(&mut self) -> Told {
        let nothing = "Play something first: a test needs an action since the last load, reload or edit.";
        let (start, decisions, before) = self.session.played().ok_or(nothing)?;
        let (subject, home) = (subject(before, &decisions), self.home.packs.topmost(self.home.pack.as_deref()));
        let file = |suffix: &str| {
            let name = format!("test-{}{suffix}.hex", subject.replace(' ', "-"));
            match home {
                Some(pack) if pack.is_dir() => pack.join(name),
                Some(pack) => pack.with_file_name(name),
                None => self.home.folder.join(name),
            }
        };
        let suffixes = (1..).map(|number| if number == 1 { String::new() } else { format!("-{number}") });
        let mut places =
            suffixes.map(|suffix| (file(&suffix), format!("{subject} as played{}", suffix.replace('-', " "))));
        let is_free = |(file, name): &(PathBuf, String)| {
            file.symlink_metadata().is_err() && self.latest.tests().all(|test| test.name() != name)
        };
        let (file, name) = places.find(is_free).unwrap_or_default();
        let test = start.write_test(&name, &decisions).map_err(|why| format!("No test was written: {why}."))?;

        let (include, next) = match home {
            Some(pack) if pack.is_dir() => (String::new(), "It passes."),
            Some(pack) if !self.home.packs.mods.is_empty() || is_zip(pack) => {
                (String::new(), "It passes; give that file to `cardscript test` as one more `--mod`.")
            }
            Some(pack) => {
                let name = Value::text(pack.file_name().unwrap_or_default().to_string_lossy());
                (format!("IncludeResource({name})\n\n"), "It passes; give that file to `cardscript test`.")
            }
            None => (String::new(), "It passes; give that file to `cardscript test --mod`."),
        };
        let written =
            File::create_new(&file).and_then(|mut new| new.write_all(format!("{include}{test}\n").as_bytes()));
        written.map_err(|why| format!("{}: {why}", file.display()))?;
        Ok(format!("Wrote {}. {next}", file.display()))
    }
}
