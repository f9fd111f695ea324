//! Asking a bot what it would do.

use cardscript::bots::{Greedy, Random, Search, Strategy};
use cardscript::view::{Action, Viewer};
use cardscript::{Decision, EntityId, Game, PlayError};
use serde::{Deserialize, Serialize};

use super::call::{Call, Handled, defined};
use super::hosted::HostedGame;
use super::{Code, Failure, Reply};

/// The work that a bot's imagined games may take for one decision.
const EFFORT: u64 = 10_000_000;

const MOST_PLAYOUTS: u32 = 10_000;

/// One of the [bots](cardscript::bots).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Bot {
    /// Does anything legal.
    Random,
    /// Looks one action ahead.
    Greedy,
    /// Plays out at most that many games, by default 200.
    #[cfg_attr(feature = "schema", schemars(title = "Search(iterations)"))]
    Search(Option<u32>),
    /// Follows the pack's strategy of that id.
    #[cfg_attr(feature = "schema", schemars(title = "Strategy(id)"))]
    Strategy(String),
}

/// What a bot would do. It is written as the request that does it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Advice {
    /// Take this action.
    #[cfg_attr(feature = "schema", schemars(title = "Act(action)"))]
    Act(Action),
    /// Pick these candidates.
    #[cfg_attr(feature = "schema", schemars(title = "Answer(picks)"))]
    Answer(Vec<u32>),
}

/// A bot is kept from one request to the next, since it ends a turn only by noticing that it has gone on for too long.
pub(super) struct Adviser {
    made_of: (Bot, Option<u64>),
    bot: Box<dyn cardscript::Bot + Send + Sync>,
}

/// Who asks, and for whom. What one has asked must not bear on what another is told.
pub(super) type Seat = (Viewer, Option<EntityId>);

pub(super) fn advise(call: &mut Call<'_>, bot: Bot, seed: Option<u64>) -> Handled {
    if matches!(bot, Bot::Search(Some(playouts)) if playouts > MOST_PLAYOUTS) {
        return Err(Failure::new(Code::TooLarge, format!("a search has at most {MOST_PLAYOUTS} playouts")).into());
    }
    let (viewer, first_seed) = (call.viewer, call.seed(seed));
    let HostedGame { game, advisers, .. } = call.hosted()?;
    if game.is_busy() && game.question().is_none() {
        return Err(PlayError::Busy.into());
    } else if !game.is_busy() && game.outcome().is_some() {
        return Err(PlayError::Over.into());
    } else if viewer != Viewer::Host && game.decider().map(Viewer::from) != Some(viewer) {
        return Err(PlayError::NotYours.into());
    }
    let seat = (viewer, game.decider());
    let made_of = (bot, seed);
    let kept = advisers.remove(&seat).filter(|adviser| adviser.made_of == made_of);
    let adviser = advisers.entry(seat).or_insert(kept.map_or_else(|| Adviser::new(game, made_of, first_seed), Ok)?);
    let advice = adviser.bot.decide(game).and_then(|decision| match decision {
        Decision::Act(action) => game.view_action(viewer, &action).map(Advice::Act),
        Decision::Answer(picks) => game.view_answer(viewer, &picks).map(Advice::Answer),
    });
    call.say(Reply::Advice(advice.ok_or(PlayError::NoTurn)?))
}

impl Adviser {
    fn new(game: &Game, made_of: (Bot, Option<u64>), seed: u64) -> Handled<Self> {
        let bot: Box<dyn cardscript::Bot + Send + Sync> = match &made_of.0 {
            Bot::Random => Box::new(Random::new(seed)),
            Bot::Greedy => Box::new(Greedy::new(seed).effort(EFFORT)),
            Bot::Search(None) => Box::new(Search::new(seed).effort(EFFORT)),
            Bot::Search(Some(playouts)) => Box::new(Search::new(seed).iterations(*playouts).effort(EFFORT)),
            Bot::Strategy(id) => Box::new(Strategy::new(defined(game.content(), "strategy", id)?, seed).effort(EFFORT)),
        };
        Ok(Self { made_of, bot })
    }
}
