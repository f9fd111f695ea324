//! `simulate`: bots play an encounter many times, to tell whether a card is too strong.

mod compare;
mod html;
mod matchup;
mod report;
mod statistics;
mod summary;
mod tally;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use cardscript::{CardSetup, Content, EntitySetup, Game, Setup, ZoneId, bots};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

use self::compare::Pairs;
pub(super) use self::matchup::BotName;
use self::matchup::Matchup;
use self::summary::Summary;
use self::tally::Tally;
use super::destination::{Guard, Output, in_a_format, save, write};
use super::output::{Done, Failure, delivered, say, say_json, tell};
use super::pack::{self, ModFlag, Packs};

/// Let bots play an encounter many times, and report win rates and how each card did.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardscript simulate --bot greedy --games 2000 --html report.html
  cardscript simulate my-game --bot search,greedy --compare my-game-nerfed")]
pub(super) struct Simulate {
    /// A resource file, or a folder of them. Left out, it is the starter game.
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// The encounter to play. Left out, it is the pack's first.
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Who plays. Several names are for sides 1, 2 and so on, and the last is for the rest.
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "greedy", ignore_case = true)]
    bot: Vec<BotName>,
    /// The playouts that `search` makes for each decision.
    #[arg(long, value_name = "N", default_value_t = bots::Search::ITERATIONS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    iterations: u32,
    /// How many games to play.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Each game depends only on this and on its number.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of the first game, to split a run over machines.
    #[arg(long, value_name = "N", default_value_t = 0)]
    first_game: u64,
    /// Left out, it uses every core. The results are the same with any number.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Replace the deck of side 1's leader with these cards.
    #[arg(long, value_name = "CARD,…", value_delimiter = ',')]
    deck: Vec<String>,
    /// Add these cards to that deck.
    #[arg(long, value_name = "CARD,…", value_delimiter = ',')]
    add: Vec<String>,
    /// Take one of each of these cards out of that deck.
    #[arg(long, value_name = "CARD,…", value_delimiter = ',')]
    remove: Vec<String>,
    /// Also play another version of the pack on the same seeds, and say what changed. It gets each `--mod` too.
    #[arg(long, value_name = "OTHER_PACK")]
    compare: Option<PathBuf>,
    /// Also play with this mod on top, on the same seeds, and say what changed. It can be given several times.
    #[arg(long, value_name = "PACK")]
    compare_mod: Vec<PathBuf>,
    /// Print the results as one JSON object.
    #[arg(long)]
    json: bool,
    /// Write the table of cards.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a self-contained page with charts.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the first game that passed a limit as a replay, or if none did, the first game.
    #[arg(long, value_name = "FILE", value_parser = in_a_format())]
    replay: Option<PathBuf>,
    #[command(flatten)]
    guard: Guard,
}

/// What a share of the games came to: for the pack, for the other version, and for the pairs.
type Totals = (Tally, Tally, Pairs);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Simulate {
    pub fn run(self, packs: &Packs) -> Done {
        let last = self
            .first_game
            .checked_add(self.games)
            .ok_or(Failure::Usage("--first-game and --games are too large".into()))?;
        let packs = packs.with(&self.mods.mods);
        let content = packs.load(self.pack.as_deref())?;
        let encounter = pack::encounter(&content, self.encounter.as_deref())?;
        let matchup = self.matchup(&content, &encounter)?;
        let (packs, other) = (&packs.with(&self.compare_mod), self.compare.as_deref().or(self.pack.as_deref()));
        let compares = self.compare.is_some() || !self.compare_mod.is_empty();
        let other = compares.then(|| self.matchup(&packs.load(other)?, &encounter)).transpose()?;
        let outputs = [
            (self.csv.as_deref(), Output::Report),
            (self.html.as_deref(), Output::Report),
            (self.replay.as_deref(), Output::Stored),
        ];
        self.guard.check(packs, &[self.pack.as_deref(), self.compare.as_deref()], &outputs)?;

        let (tally, other_tally, pairs) = self.play(self.first_game..last, &matchup, other.as_ref())?;
        let mut summary = Summary::new(&matchup, &encounter, &tally);
        summary.interrupted = tally.games < self.games;
        summary.compared = other.map(|other| Box::new(pairs.compare(Summary::new(&other, &encounter, &other_tally))));
        if summary.interrupted {
            tell(format_args!("interrupted after {} of {} games", tally.games, self.games));
        }
        let printed = if self.json { say_json(&summary) } else { say(report::text(&summary)) };
        let recorded = tally.failures.first().map_or(self.first_game, |failed| failed.game);
        let csv = self.csv.map(|path| write(&path, report::csv(&summary)?));
        let html = self.html.map(|path| write(&path, html::page(&summary)));
        delivered(printed, [csv, html, self.replay.map(|path| save(&path, &matchup.record(recorded)?))])
    }

    fn matchup(&self, content: &Content, encounter: &str) -> Done<Matchup> {
        let mut setup = Setup::encounter(encounter);
        let leader = content.find(encounter).and_then(|encounter| content.sides(encounter).first()?.first());
        if let Some(&leader) = leader {
            setup = setup.led_by(1, self.with_deck(content, EntitySetup::new(content, leader)?)?);
        }
        Ok(Matchup {
            start: Game::new(content, setup, 0)?,
            seed: self.seed,
            bots: self.bot.clone(),
            iterations: self.iterations,
        })
    }

    fn with_deck(&self, content: &Content, mut leader: EntitySetup) -> Done<EntitySetup> {
        if !self.deck.is_empty() {
            leader.cards_mut().retain(|(zone, _)| *zone != ZoneId::DECK);
        }
        for card in self.deck.iter().chain(&self.add) {
            leader = leader.card(ZoneId::DECK, CardSetup::named(content, card.trim())?);
        }
        for card in &self.remove {
            let kind = CardSetup::named(content, card.trim())?.kind();
            let place = leader.cards().iter().position(|(zone, card)| *zone == ZoneId::DECK && card.kind() == kind);
            leader
                .cards_mut()
                .remove(place.ok_or_else(|| Failure::Message(format!("the deck has no `{card}` left to remove")))?);
        }
        Ok(leader)
    }

    fn play(&self, games: Range<u64>, matchup: &Matchup, other: Option<&Matchup>) -> Done<Totals> {
        // Without the handler, Ctrl-C just ends the program.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        let progress = ProgressBar::new(self.games);
        if let Ok(style) = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left") {
            progress.set_style(style);
        }
        let shown = !progress.is_hidden();
        let play_one = |(mut totals, mut game): (Box<Totals>, Box<Game>), number| {
            let (tally, other_tally, pairs) = &mut *totals;
            let ending = matchup.play(number, &mut game, tally);
            if let Some(other) = other {
                pairs.add(ending, other.play(number, &mut game, other_tally));
            }
            if shown {
                progress.inc(1);
            }
            (totals, game)
        };
        let merge = |one: Totals, other: Totals| (one.0.merge(other.0), one.1.merge(other.1), one.2.merge(other.2));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let totals = pool.map_err(|error| Failure::Message(error.to_string()))?.install(|| {
            let games = games.into_par_iter().take_any_while(|_| !INTERRUPTED.load(Ordering::Relaxed));
            games
                .fold(|| (Box::default(), Box::new(matchup.start.clone())), play_one)
                .map(|(totals, _)| *totals)
                .reduce(Totals::default, merge)
        });
        progress.finish_and_clear();
        Ok(totals)
    }
}
