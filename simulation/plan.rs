//! What an experiment is to be, as data.

use cardscript::content::Defined;
use cardscript::text::nearest;
use cardscript::{Content, Diagnostics, PlayError};
use serde::{Deserialize, Serialize};

/// What to play. Each field is the flag of `cardscript simulate` that has its name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    /// The encounter's id, or else it is the pack's first.
    pub encounter: Option<String>,
    /// Names that [`Recipe::named`](crate::bots::Recipe::named) takes, for sides 1, 2 and so on. The last is for the
    /// rest.
    pub bots: Vec<String>,
    /// The most playouts that `search` makes for each decision.
    pub iterations: Option<u32>,
    /// The milliseconds that `search` has for each decision. That needs a clock, and games are then not repeatable.
    pub time: Option<u64>,
    /// Whether the bots move one seat on from each game to the next.
    pub rotate: bool,
    /// How many games to play of each version. A ranking may need fewer.
    pub games: u64,
    /// The number of the first game.
    pub first_game: u64,
    /// Each game depends only on this and on its number.
    pub seed: u64,
    /// Cards that replace the deck of side 1's leader.
    pub deck: Vec<String>,
    /// Cards to add to that deck.
    pub add: Vec<String>,
    /// Cards to take out of that deck, one of each.
    pub remove: Vec<String>,
    /// Changes to `Numbers`, such as `jab.damage=7`.
    pub set: Vec<String>,
    /// A number and the values to play it at: `jab.damage=4..9`, or `jab.damage=4,4.5,5`.
    pub sweep: Option<String>,
    /// Whether to measure each card of side 1, or of the market, by taking it away.
    pub rank: bool,
    /// A tag, to measure each card that has it by adding it.
    pub rank_adding: Option<String>,
    /// The zones that a ranking takes cards from, or the one that it adds them to.
    pub rank_in: Vec<String>,
}

/// Why an experiment cannot be set up or go on.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The pack does not load.
    #[error("{0}")]
    Pack(#[from] Diagnostics),
    /// The plan makes no sense as it is written.
    #[error("{0}")]
    Plan(String),
    /// The plan does not fit the pack.
    #[error("{0}")]
    Setup(String),
    /// The results are of another experiment, or lack a game, or have one twice.
    #[error("{0}")]
    Results(&'static str),
}

impl Default for Plan {
    /// 1,000 games by `greedy`.
    fn default() -> Self {
        Self {
            encounter: None,
            bots: vec!["greedy".to_owned()],
            iterations: None,
            time: None,
            rotate: false,
            games: 1000,
            first_game: 0,
            seed: 0,
            deck: Vec::new(),
            add: Vec::new(),
            remove: Vec::new(),
            set: Vec::new(),
            sweep: None,
            rank: false,
            rank_adding: None,
            rank_in: Vec::new(),
        }
    }
}

impl Plan {
    pub(super) fn ranks(&self) -> bool {
        self.rank || self.rank_adding.is_some()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let questions = [self.rank, self.rank_adding.is_some(), self.sweep.is_some()];
        let faults = [
            (self.games == 0, "there must be a game to play"),
            (self.bots.is_empty(), "there must be a bot to play"),
            (self.first_game.checked_add(self.games).is_none(), "--first-game and --games are too large"),
            (
                questions.iter().filter(|&&asked| asked).count() > 1,
                "a run asks one question: give one of --rank, --rank-adding and --sweep",
            ),
            (!self.rank_in.is_empty() && !self.ranks(), "--rank-in needs --rank or --rank-adding"),
            (self.rank_in.len() > 1 && self.rank_adding.is_some(), "--rank-adding adds cards to just one zone"),
        ];
        faults.iter().find(|(is_so, _)| *is_so).map_or(Ok(()), |(_, fault)| Err(Error::Plan((*fault).to_owned())))
    }
}

impl From<PlayError> for Error {
    fn from(error: PlayError) -> Self {
        Self::Setup(error.to_string())
    }
}

/// The end of a message about a wrong name.
pub(super) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map(|near| format!(": did you mean `{near}`?")).unwrap_or_default()
}

pub(super) fn named<I: Defined>(content: &Content, noun: &str, id: &str) -> Result<I, Error> {
    content.find(id.trim()).ok_or_else(|| {
        let known = content.all::<I>().into_iter().map(|it| content.about(it).id());
        Error::Setup(format!("there is no {noun} `{id}`{}", hint(id, known)))
    })
}
