//! `play`: a playtest table in the terminal.
//!
//! A [`Session`] is the game and its past, an [`App`] turns keys into what is done to it, and `screen` draws both.

mod answers;
mod app;
mod bots;
mod files;
mod guesses;
mod hint;
mod inspector;
mod keys;
mod menu;
mod pages;
mod piles;
mod preview;
mod prompt;
mod screen;
mod session;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use cardscript::{Game, Setup};

use self::app::App;
use self::bots::{Bots, Budget};
use self::files::{Home, how_opened, load_game};
use super::destination::Guard;
use super::output::{Done, Failure};
use super::pack::{self, LanguageFlag, ModFlag, Packs, WithoutFlag};
use super::watch::Watch;

/// Play an encounter in the terminal. Saving a file of the pack or a mod updates the running game.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardscript play
  cardscript play my-game --encounter cave --seed 7
  cardscript play content/hearts --bot search --time 1000
  cardscript play content/duel --hotseat")]
pub(super) struct Play {
    /// A resource file, or a folder of them. Left out, it is the starter game.
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// The encounter to play. Left out, it is the pack's first.
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// The same seed and the same moves give the same game.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Who plays for the players after the first: random, greedy, search, a strategy's id, or search:ID.
    #[arg(long, value_name = "NAME", default_value = "greedy")]
    bot: String,
    #[command(flatten)]
    budget: Budget,
    /// People take turns at this keyboard, and none sees another's hand.
    #[arg(long, conflicts_with = "bot")]
    hotseat: bool,
    /// Go on from a saved game.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["encounter", "seed"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    without: WithoutFlag,
    #[command(flatten)]
    language: LanguageFlag,
    #[command(flatten)]
    guard: Guard,
}

impl Play {
    pub fn run(self, packs: &Packs) -> Done {
        let packs = &packs.with(&self.mods.mods);
        let watch = Watch::new(packs, self.pack.as_slice());
        let content = packs.load(self.pack.as_deref())?;
        let language = self.language.of(&content)?;
        let bots = Bots::new((!self.hotseat).then(|| self.bot.clone()), self.budget);
        bots.check(&content).map_err(Failure::Usage)?;
        let encounter = pack::encounter(&content, self.encounter.as_deref());
        let loaded = self
            .load
            .as_ref()
            .map(|file| load_game(&content, file, &self.without))
            .transpose()
            .map_err(Failure::Message)?;
        let encounter = if loaded.is_some() { encounter.unwrap_or_default() } else { encounter? };
        let (game, opened) = match loaded {
            Some((game, opened)) => (game, Some(opened)),
            None => (Game::new(&content, Setup::encounter(&encounter), self.seed)?, None),
        };
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Err(Failure::Message(
                "`play` needs a terminal. Without one, `cardscript run` tries token text, \
                 and `cardscript serve` lets a program play"
                    .to_owned(),
            ));
        }
        let (pack, without) = (self.pack.clone(), self.without.clone());
        let mut home = Home { packs, pack, folder: PathBuf::new(), encounter, guard: self.guard, without };
        if opened.is_some() {
            home.recognise(&game);
        }
        let has_dropped = game.dropped_action().is_some();
        let mut app = App::new(game, bots, language, home);
        if let Some(opened) = opened {
            app.notice = Ok(format!("Loaded: {}", how_opened(opened, has_dropped && app.notice.is_ok())));
        }
        terminal::run(&mut app, watch)
    }
}
