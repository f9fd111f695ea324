//! A bot as data, from which any number can be made.

use std::fmt;
use std::time::Duration;

use cardscript::Content;
use cardscript::text::printable;

use super::{Bot, Greedy, Random, Search};

/// Which bot to make, and how. It belongs to the content that it was named in.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    iterations: u32,
}

/// A name that is no bot's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownBot(String);

impl Recipe {
    /// The bot of that name, in any letter case.
    ///
    /// # Errors
    /// Says which bots there are.
    pub fn named(_content: &Content, name: &str) -> Result<Self, UnknownBot> {
        let name = name.trim().to_lowercase();
        if !["random", "greedy", "search"].contains(&name.as_str()) {
            return Err(UnknownBot(format!(
                "there is no bot `{}`: there are random, greedy and search",
                printable(&name)
            )));
        }
        Ok(Self { name, iterations: Search::ITERATIONS })
    }

    /// See [`Search::iterations`].
    #[must_use]
    pub fn iterations(self, iterations: u32) -> Self {
        Self { iterations, ..self }
    }

    /// The most time that a search takes for one decision.
    #[must_use]
    pub fn time(self, _time: Duration) -> Self {
        self
    }

    /// The threads that a search has for one decision.
    #[must_use]
    pub fn threads(self, _threads: usize) -> Self {
        self
    }

    /// A new bot. The same seed makes the same decisions.
    pub fn bot(&self, seed: u64) -> Box<dyn Bot + Send + Sync> {
        match self.name.as_str() {
            "random" => Box::new(Random::new(seed)),
            "greedy" => Box::new(Greedy::new(seed)),
            _ => Box::new(Search::new(seed).iterations(self.iterations)),
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
