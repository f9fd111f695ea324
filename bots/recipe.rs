//! A bot as data, from which any number can be made.

use std::fmt;
use std::time::Duration;

use cardscript::Content;
use cardscript::content::StrategyId;
use cardscript::text::{nearest, printable};

use super::{Bot, Greedy, Random, Search, Strategy};

/// Which bot to make, and how. It belongs to the content that it was named in, and prints as its name.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Random,
    Greedy,
    Strategy(StrategyId),
    Search(Box<Search>),
}

/// A name that is no bot's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownBot(String);

impl Recipe {
    /// `random`, `greedy`, `search` or the id of a strategy, in any letter case. `search:ID` has its playouts follow
    /// that strategy, and `search:random` chance.
    ///
    /// # Errors
    /// Says which there are.
    pub fn named(content: &Content, name: &str) -> Result<Self, UnknownBot> {
        let strategy = |id: &str, before, built_in: &[&str]| match content.find::<StrategyId>(id) {
            Some(strategy) => Ok((strategy, content.about(strategy).id())),
            None => Err(UnknownBot::new(content, before, id, built_in)),
        };
        let (name, search) = (name.trim().to_lowercase(), Search::new(0));
        let searching = |search| Kind::Search(Box::new(search));
        let (kind, name) = match name.split_once(':').map(|(bot, playouts)| (bot.trim(), playouts.trim())) {
            None if name == "random" => (Kind::Random, name),
            None if name == "greedy" => (Kind::Greedy, name),
            None if name == "search" => (searching(search), name),
            Some(("search", "random")) => (searching(search.playout_strategy(None)), "search:random".into()),
            Some(("search", id)) => {
                let (strategy, id) = strategy(id, "search:", &["random"])?;
                (searching(search.playout_strategy(Some(strategy))), format!("search:{id}"))
            }
            _ => {
                let (strategy, id) = strategy(&name, "", &["random", "greedy", "search"])?;
                (Kind::Strategy(strategy), id.into())
            }
        };
        Ok(Self { name, kind })
    }

    /// See [`Search::iterations`]. Like the next two, it leaves any other bot as it is.
    #[must_use]
    pub fn iterations(self, iterations: u32) -> Self {
        self.with(|search| search.iterations(iterations))
    }

    /// See [`Search::time`].
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        self.with(|search| search.time(time))
    }

    /// See [`Search::threads`].
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        self.with(|search| search.threads(threads))
    }

    fn with(self, change: impl FnOnce(Search) -> Search) -> Self {
        let Kind::Search(search) = self.kind else { return self };
        Self { kind: Kind::Search(Box::new(change(*search))), ..self }
    }

    /// A new bot. The same seed makes the same decisions.
    pub fn bot(&self, seed: u64) -> Box<dyn Bot + Send + Sync> {
        match &self.kind {
            Kind::Random => Box::new(Random::new(seed)),
            Kind::Greedy => Box::new(Greedy::new(seed)),
            Kind::Strategy(strategy) => Box::new(Strategy::new(*strategy, seed)),
            Kind::Search(search) => Box::new(search.seeded(seed)),
        }
    }
}

impl UnknownBot {
    /// `before` is what has to stand before each name.
    fn new(content: &Content, before: &str, name: &str, built_in: &[&str]) -> Self {
        const LISTED: usize = 12;
        let strategies = content.all::<StrategyId>().into_iter().map(|it| content.about(it).id());
        let known: Vec<_> = built_in.iter().copied().chain(strategies).collect();
        let hint = nearest(name, known.iter().copied()).map_or_else(
            || format!("Write one of {before}{}", known[..known.len().min(LISTED)].join(&format!(", {before}"))),
            |near| format!("Did you mean `{before}{near}`?"),
        );
        Self(printable(&format!("there is no bot `{before}{name}`. {hint}")).into())
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
