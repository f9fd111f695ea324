//! The bots at the table: the one that plays the other players, and the one that gives hints.
//!
//! Each thinks on a thread of its own about a copy of the game, so the screen and the keys stay alive.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use cardscript::bots::{Recipe, UnknownBot};
use cardscript::{Bot, Content, Decision, Game, QuestionKind};

/// What `search` has for a decision, unless it is told otherwise.
const TIME: Duration = Duration::from_millis(400);
/// The least that a bot's move takes, so that a person can follow it.
const PACE: Duration = Duration::from_millis(300);
/// A response is asked for after most plays, and is mostly passed.
const PACE_OF_A_RESPONSE: Duration = Duration::from_millis(50);
/// It is longer than [`TIME`], or a quick move would tell that the bot had no choice.
const PACE_OF_SEARCH: Duration = Duration::from_millis(500);

/// How long `search` thinks, as a bot and for a hint.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Budget {
    /// The most playouts of `search` for one decision. Without --time, its moves then follow from the seed.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub iterations: Option<u32>,
    /// The most milliseconds that `search` takes for one decision. With neither flag, it is 400.
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    pub time: Option<u32>,
}

type AnyBot = Box<dyn Bot + Send + Sync>;

pub(super) struct Bots {
    /// Without one, people play every player.
    name: Option<String>,
    budget: Budget,
    /// The bot between two decisions, with the content that it was made for.
    resting: Option<(AnyBot, Content)>,
}

/// A decision that is being made. Dropping it leaves its thread to end by itself.
pub(super) struct Thought {
    pub is_hint: bool,
    began: Instant,
    pace: Duration,
    coming: Receiver<Conclusion>,
    thread: thread::JoinHandle<()>,
}

pub(super) struct Conclusion {
    pub decision: Option<Decision>,
    /// Whether a cap has made the bot end its turn.
    pub is_cut_short: bool,
    bot: (AnyBot, Content),
}

impl Budget {
    fn recipe(self, content: &Content, name: &str) -> Result<Recipe, UnknownBot> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let recipe = Recipe::named(content, name)?.threads(cores);
        let recipe = self.iterations.into_iter().fold(recipe, Recipe::iterations);
        Ok(match (self.time, self.iterations) {
            (Some(time), _) => recipe.time(Duration::from_millis(time.into())),
            (None, Some(_)) => recipe,
            (None, None) => recipe.time(TIME),
        })
    }
}

impl Bots {
    pub fn new(name: Option<String>, budget: Budget) -> Self {
        Self { name, budget, resting: None }
    }

    pub fn has_one(&self) -> bool {
        self.name.is_some()
    }

    /// Whether the pack has the bot's strategy.
    pub fn check(&self, content: &Content) -> Result<(), String> {
        self.name.iter().try_for_each(|name| Recipe::named(content, name).map(drop)).map_err(|why| why.to_string())
    }

    /// The next decision is that of a new bot.
    pub fn forget(&mut self) {
        self.resting = None;
    }

    pub fn think(&mut self, game: &Game) -> Result<Thought, UnknownBot> {
        let recipe = self.budget.recipe(game.content(), self.name.as_deref().unwrap_or_default())?;
        let resting = self.resting.take().filter(|(_, content)| content == game.content());
        let pace = match game.question() {
            _ if recipe.to_string().split(':').next() == Some("search") => PACE_OF_SEARCH,
            Some(question) if question.kind() == QuestionKind::Response => PACE_OF_A_RESPONSE,
            _ => PACE,
        };
        Ok(Thought { pace, ..Thought::new(resting.map_or_else(|| recipe.bot(game.seed()), |(bot, _)| bot), game) })
    }

    /// Each hint has a bot of its own, so that asking changes no other decision.
    pub fn hint(&self, game: &Game) -> Result<Thought, UnknownBot> {
        let bot = self.budget.recipe(game.content(), "search")?.bot(game.seed());
        Ok(Thought { is_hint: true, ..Thought::new(bot, game) })
    }

    /// Waits for it. There is none if the bot has panicked.
    pub fn conclude(&mut self, thought: Thought) -> Option<(Decision, bool)> {
        let Conclusion { decision, is_cut_short, bot } = thought.coming.recv().ok()?;
        if !thought.is_hint {
            self.resting = Some(bot);
        }
        Some((decision?, is_cut_short))
    }
}

impl Thought {
    fn new(mut bot: AnyBot, game: &Game) -> Self {
        let (game, (done, coming)) = (game.clone(), mpsc::channel());
        let thread = thread::spawn(move || {
            let cut_short = bot.turns_cut_short();
            let decision = bot.decide(&game);
            let is_cut_short = bot.turns_cut_short() > cut_short;
            let _ = done.send(Conclusion { decision, is_cut_short, bot: (bot, game.content().clone()) });
        });
        Self { is_hint: false, began: Instant::now(), pace: Duration::ZERO, coming, thread }
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn is_due(&self) -> bool {
        self.thread.is_finished() && self.age() >= self.pace
    }
}
