//! Monte Carlo search, over games in which what is hidden is imagined anew each time.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use cardscript::content::StrategyId;
use cardscript::{EntityId, Game};

use super::effort::Effort;
use super::lookahead::Trial;
use super::options::{key, options};
use super::playout::Playout;
use super::race::Race;
use super::strategy::is_legal;
use super::{Bot, Decision, Greedy, Random};

/// Plays out many [imagined](Game::imagine) games after each decision, and takes the one that does best.
#[derive(Clone, Debug)]
pub struct Search {
    greedy: Greedy,
    /// Unless it is set, the pack's `Playouts`.
    playouts: Option<Option<StrategyId>>,
    budget: Budget,
}

#[derive(Clone, Copy, Debug)]
struct Budget {
    iterations: Option<u32>,
    time: Option<Duration>,
    threads: usize,
}

/// The fewest games by which a decision is judged. Where the iterations do not reach, those that look worst one action
/// ahead get none.
const FEWEST_GAMES: usize = 4;
/// The most games that are imagined at once, and the most decisions that are played out.
const MOST_GAMES: usize = 64;
const MOST_RUNNERS: usize = 48;
/// The most playouts where only time is given.
const MOST_ITERATIONS: u32 = 1_000_000;
/// The work after which a search with neither iterations nor time starts no more games, so that one with long playouts
/// is not slow.
const USUAL_WORK: u64 = 1_000_000;
const MOST_WORK_OF_A_PLAYOUT: u64 = 10_000_000;

impl Search {
    /// The most playouts for each decision of a new bot. It makes fewer where they are long.
    pub const ITERATIONS: u32 = 200;

    /// The same seed makes the same decisions, on any number of threads.
    pub fn new(seed: u64) -> Self {
        Self { greedy: Greedy::new(seed), playouts: None, budget: Budget { iterations: None, time: None, threads: 1 } }
    }

    /// Sets the most playouts for each decision. Its strength and its time grow with them.
    #[must_use]
    pub fn iterations(self, iterations: u32) -> Self {
        Self { budget: Budget { iterations: Some(iterations.max(1)), ..self.budget }, ..self }
    }

    /// Has it start no playout once a decision has taken so long. Without [iterations](Self::iterations), that alone
    /// ends the search. Its decisions then hang on the machine's speed. WebAssembly has no clock, so there it does
    /// nothing.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Self { budget: Budget { time: (!cfg!(target_family = "wasm")).then_some(time), ..self.budget }, ..self }
    }

    /// Shares out the playouts of each decision among so many threads.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { budget: Budget { threads, ..self.budget }, ..self }
    }

    /// Has it stop playing out once that has taken so much [work](Game::work) for one decision.
    #[must_use]
    pub fn effort(self, work: u64) -> Self {
        Self { greedy: self.greedy.effort(work), ..self }
    }

    /// Has its playouts follow that strategy, or with `None` chance, in place of the pack's `Playouts`.
    #[must_use]
    pub fn playout_strategy(self, strategy: Option<StrategyId>) -> Self {
        Self { playouts: Some(strategy), ..self }
    }

    /// Another with the same settings.
    pub(super) fn seeded(&self, seed: u64) -> Self {
        let mut search = self.clone();
        search.greedy.random = Random::new(seed);
        search
    }

    fn best(&mut self, game: &Game, me: EntityId) -> Option<Decision> {
        let clock = self.budget.time.map(|time| (Instant::now(), time));
        if let Some([(_, only)]) = options(game).as_deref() {
            return Some(only.clone());
        }
        let strategy = self.playouts.unwrap_or(game.content().playout_strategy());
        self.greedy.judge = strategy;
        let (mut lookahead, random) = self.greedy.look_ahead(game, me);
        let playout = Playout::new(&lookahead.imagined, me, strategy);
        let favourite = playout.follow(&lookahead.imagined, random).filter(|it| is_legal(game, it));
        let favoured = favourite.as_ref().map(|it| key(game, it));
        let mut trials = lookahead.trials(game, favourite, random);
        // Answers that are too many to list have been tried in numbers, and differ by little.
        let is_wide = game.question().is_some_and(|it| it.answers().is_none());
        let room = (self.budget.iterations() / FEWEST_GAMES).min(MOST_RUNNERS) / if is_wide { 4 } else { 1 };
        let (room, mut places) = (room.max(2), 0..);
        trials.retain(|it| places.next() < Some(room) || Some(it.key) == favoured);
        let race = Race::new(trials.len(), trials.iter().position(|it| Some(it.key) == favoured));
        let running = Running { game, playout, trials: &trials, seed: random.seed(), budget: self.budget, clock };
        let winner = running.finish(race, lookahead.effort)?;
        Some(trials.swap_remove(winner).decision)
    }
}

impl Bot for Search {
    fn decide(&mut self, game: &Game) -> Option<Decision> {
        self.greedy.begin(game).map_or_else(|decision| decision, |me| self.best(game, me))
    }

    fn turns_cut_short(&self) -> u32 {
        self.greedy.turns_cut_short()
    }
}

impl Budget {
    fn work(self) -> u64 {
        if self.iterations.is_none() && self.time.is_none() { USUAL_WORK } else { u64::MAX }
    }

    fn iterations(self) -> usize {
        self.iterations.unwrap_or(if self.time.is_some() { MOST_ITERATIONS } else { Search::ITERATIONS }) as usize
    }
}

/// The playouts of one decision.
struct Running<'a> {
    game: &'a Game,
    playout: Playout,
    trials: &'a [Trial],
    seed: u64,
    budget: Budget,
    clock: Option<(Instant, Duration)>,
}

impl Running<'_> {
    fn finish(&self, mut race: Race, mut effort: Effort) -> Option<usize> {
        let (iterations, at_first, mut done, mut spent) = (self.budget.iterations(), effort.0, 0, self.time_spent());
        loop {
            let runners = race.runners();
            let games =
                (race.games() / 4).clamp(FEWEST_GAMES, MOST_GAMES).min((iterations - done) / runners.len().max(1));
            if runners.len() < 2 || games == 0 || !effort.is_left() || spent >= 1.0 {
                return race.winner();
            }
            let seeds = (race.games()..race.games() + games).map(|it| self.seed.wrapping_add(it as u64));
            let imagined: Vec<_> = seeds.map(|seed| effort.imagine(self.game, self.playout.me, seed)).collect();
            // Each has its own share, so that the order in which threads get to them changes nothing.
            let share = (effort.0 / (games * runners.len()) as u64).clamp(1, MOST_WORK_OF_A_PLAYOUT);
            let results = self.each(games * runners.len(), |at| {
                let (mut effort, trial) = (Effort(share), &self.trials[runners[at % runners.len()]]);
                (self.playout.play(&imagined[at / runners.len()], trial, &mut effort), share - effort.0)
            });
            results.chunks_exact(runners.len()).for_each(|game| race.add(game.iter().map(|it| it.0)));
            effort.spend(results.iter().fold(0, |sum, it| sum.saturating_add(it.1)));
            done += results.len();
            let work = (at_first - effort.0) as f64 / self.budget.work() as f64;
            spent = self.time_spent().max(done as f64 / iterations as f64).max(work);
            race.judge(spent);
        }
    }

    /// As a share of its time.
    fn time_spent(&self) -> f64 {
        self.clock.map_or(0.0, |(start, time)| start.elapsed().div_duration_f64(time).min(1.0))
    }

    /// The results of so many jobs, or of the first ones if time runs out.
    fn each<T: Send + Sync>(&self, jobs: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (next, results): (_, Vec<_>) = (AtomicUsize::new(0), (0..jobs).map(|_| OnceLock::new()).collect());
        let work = || {
            while let at = next.fetch_add(1, Ordering::Relaxed)
                && at < jobs
                && self.time_spent() < 1.0
            {
                results[at].get_or_init(|| job(at));
            }
        };
        std::thread::scope(|scope| {
            // Where no thread can be had, this one does it all.
            (1..self.budget.threads.min(jobs)).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, work));
            work();
        });
        results.into_iter().map_while(OnceLock::into_inner).collect()
    }
}
