//! How a designer has a bot play.

use super::{About, Content, Origin, Pack, Standalone};
use crate::engine::base::{Id, StrategyId, TagId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Strategy {
    pub about: About,
    pub tactics: Vec<Tactic>,
    pub judge: Option<Standalone>,
}

#[derive(Clone, Debug)]
pub(crate) struct Tactic {
    pub does: Move,
    /// What is played, used or responded with, or what asks.
    pub named: Named,
    /// What THIS must be.
    pub card: Option<Named>,
    pub condition: Option<Standalone>,
    pub prefer: Option<Standalone>,
    /// The answer to a question that offers no card or entity.
    pub with: Option<Standalone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Play,
    Use,
    EndTurn,
    Respond,
    Answer,
}

/// Some definitions, by their ids and tags.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Named {
    pub is_any: bool,
    /// An ability stands for all that have its id.
    pub origins: Vec<Origin>,
    pub tags: Vec<TagId>,
}

impl Named {
    /// Heirs count as their bases, as they do after IS.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn includes(&self, pack: &Pack, origin: Origin) -> bool {
        fn is<I: Id>(id: I, about: &About, named: I) -> bool {
            id.index() == named.index() || about.bases.contains(&(named.index() as u32))
        }
        for &named in &self.origins {
            let names_it = match (origin, named) {
                (Origin::Card(it), Origin::Card(named)) => is(it, &pack.cards[it].about, named),
                (Origin::Status(it), Origin::Status(named)) => is(it, &pack.counters[it].about, named),
                (Origin::Entity(it) | Origin::Intent(it, _), Origin::Entity(named)) => {
                    is(it, &pack.entities[it].about, named)
                }
                (Origin::Ability(it), Origin::Ability(named)) => {
                    it == named || pack.abilities[it].key == pack.abilities[named].key
                }
                (it, named) => it == named,
            };
            if names_it {
                return true;
            }
        }
        self.is_any || self.tags.iter().any(|tag| pack.tags_of(origin).contains(tag))
    }

    /// How many names it has, which is the work of [`Named::includes`].
    pub fn len(&self) -> usize {
        self.origins.len() + self.tags.len()
    }
}

impl Content {
    /// The strategy of its `Playouts`, by which a search plays games out.
    pub fn playout_strategy(&self) -> Option<StrategyId> {
        self.pack.settings.playouts
    }
}
