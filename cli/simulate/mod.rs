//! `simulate`: bots play an encounter many times, to tell whether a card is too strong.

mod charts;
mod html;
mod outline;
mod tables;
mod text;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use cardscript::formats::SheetFormat;
use cardscript::simulation::{Batch, Error, Experiment, Plan, Results};
use indicatif::{ProgressBar, ProgressStyle};

use super::destination::{Guard, Output, in_a_format, save, write};
use super::output::{Done, Failure, delivered, say, say_json, tell};
use super::pack::{self, ModFlag, Packs};

/// Let bots play an encounter many times, and report win rates and what each card is worth.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cardscript simulate --encounter deepest_seam --rank --html report.html
  cardscript simulate --encounter deepest_seam --sweep windmill.damage=4..9
  cardscript simulate my-game --bot search,greedy --rotate --compare my-game-nerfed")]
pub(super) struct Simulate {
    /// A resource file, or a folder of them. Left out, it is the starter game.
    pack: Option<PathBuf>,
    #[command(flatten)]
    mods: ModFlag,
    /// The encounter to play. Left out, it is the pack's first.
    #[arg(long, value_name = "ID")]
    encounter: Option<String>,
    /// Who plays: random, greedy, search, a strategy's id, or search:ID. Several names are for sides 1, 2 and so on,
    /// and the last is for the rest.
    #[arg(long, value_name = "NAME", value_delimiter = ',', default_value = "greedy")]
    bot: Vec<String>,
    /// The most playouts that `search` makes for each decision.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    iterations: Option<u32>,
    /// The milliseconds that `search` has for each decision. The run is then not repeatable.
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    time: Option<u64>,
    /// Move the bots one seat on after each game, and report on each bot and each seat.
    #[arg(long)]
    rotate: bool,
    /// How many games to play. For a ranking it is the most for each card, and for a sweep, the games at each value.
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
    /// Change one of `Numbers` for this run, as in jab.damage=7. It can be given several times.
    #[arg(long, value_name = "ID.NUMBER=VALUE", conflicts_with = "replay")]
    set: Vec<String>,
    /// Play at each value of a number, as in jab.damage=4..9 or jab.damage=4,4.5,5.
    #[arg(long, value_name = "ID.NUMBER=VALUES")]
    sweep: Option<String>,
    /// Measure what each card of side 1, or of the market, adds, by playing the same seeds without it.
    #[arg(long)]
    rank: bool,
    /// Measure what each card with this tag would add.
    #[arg(long, value_name = "TAG")]
    rank_adding: Option<String>,
    /// The zones that --rank takes cards from, or the one that --rank-adding adds them to.
    #[arg(long, value_name = "ZONE,…", value_delimiter = ',')]
    rank_in: Vec<String>,
    /// Also play another version of the pack on the same seeds, and say what changed. It gets each `--mod` and
    /// `--set` too.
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

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Simulate {
    pub fn run(self, packs: &Packs) -> Done {
        if self.csv.as_deref().and_then(SheetFormat::of_path).is_some_and(|format| format != SheetFormat::Csv) {
            return Err(Failure::Usage("the table is written as CSV, so give `--csv` a `.csv` file".into()));
        }
        let packs = packs.with(&self.mods.mods);
        let mut experiment = Experiment::new(self.plan(), packs.modded(), |it| pack::load(&it, self.pack.as_deref()))?;
        let (packs, other) = (&packs.with(&self.compare_mod), self.compare.as_deref().or(self.pack.as_deref()));
        if self.compare.is_some() || !self.compare_mod.is_empty() {
            experiment = experiment.compare(packs.modded(), |it| pack::load(&it, other))?;
        }
        let outputs = [
            (self.csv.as_deref(), Output::Report),
            (self.html.as_deref(), Output::Report),
            (self.replay.as_deref(), Output::Stored),
        ];
        self.guard.check(packs, &[self.pack.as_deref(), self.compare.as_deref()], &outputs)?;

        let report = experiment.report(&self.play(&experiment)?)?;
        if report.interrupted {
            tell(format_args!("interrupted after {} of {} games", report.games, self.games));
        }
        let printed = if self.json { say_json(&report) } else { say(text::page(&report)) };
        let recorded = report.failures.first().map_or(self.first_game, |failed| failed.game);
        let csv = self.csv.map(|path| write(&path, text::csv(&report)?));
        let html = self.html.map(|path| write(&path, html::page(&report)));
        delivered(printed, [csv, html, self.replay.map(|path| save(&path, &experiment.replay(recorded)?))])
    }

    fn plan(&self) -> Plan {
        Plan {
            encounter: self.encounter.clone(),
            bots: self.bot.clone(),
            iterations: self.iterations,
            time: self.time,
            rotate: self.rotate,
            games: self.games,
            first_game: self.first_game,
            seed: self.seed,
            deck: self.deck.clone(),
            add: self.add.clone(),
            remove: self.remove.clone(),
            set: self.set.clone(),
            sweep: self.sweep.clone(),
            rank: self.rank,
            rank_adding: self.rank_adding.clone(),
            rank_in: self.rank_in.clone(),
        }
    }

    fn play(&self, experiment: &Experiment) -> Done<Results> {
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
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build();
        let (pool, mut results) = (pool.map_err(|error| Failure::Message(error.to_string()))?, Results::default());
        while !INTERRUPTED.load(Ordering::Relaxed)
            && let Some(batch) = experiment.next(&results)?
        {
            let taken = AtomicU64::new(0);
            for part in pool.broadcast(|_| experiment.play(&batch, share(&batch, &taken, &progress))) {
                results.merge(part)?;
            }
        }
        progress.finish_and_clear();
        Ok(results)
    }
}

/// Each thread takes the next game that none has taken.
fn share<'a>(batch: &'a Batch, taken: &'a AtomicU64, progress: &'a ProgressBar) -> impl Iterator<Item = u64> + 'a {
    let is_shown = !progress.is_hidden();
    std::iter::from_fn(move || {
        let game = batch.games.start.checked_add(taken.fetch_add(1, Ordering::Relaxed))?;
        let goes_on = game < batch.games.end && !INTERRUPTED.load(Ordering::Relaxed);
        if goes_on && is_shown {
            progress.inc(1);
        }
        goes_on.then_some(game)
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Pack(mistakes) => Self::Mistakes(mistakes),
            Error::Plan(fault) => Self::Usage(fault),
            error => Self::Message(error.to_string()),
        }
    }
}
