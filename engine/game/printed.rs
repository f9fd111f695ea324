//! What a host needs to know of definitions to show no more than matters.

use crate::engine::base::{CardKind, CounterId};
use crate::engine::language::Expr;
use crate::engine::model::Content;

impl Content {
    /// What a kind of card has of a counter when it is made.
    pub fn printed_counter(&self, card: CardKind, counter: CounterId) -> i32 {
        let listed = self.pack.cards.get(card).and_then(|card| card.counters.iter().find(|it| it.0 == counter));
        listed.map_or_else(|| self.starting_counter(counter), |it| it.1)
    }

    /// Whether a resource has `Resets`, and so is on every entity, even the table.
    pub fn resets(&self, counter: CounterId) -> bool {
        self.pack.counters.get(counter).is_some_and(|counter| counter.resets)
    }

    /// The counter that the pack's `Score` is, if it is no more than that.
    pub fn scored_counter(&self) -> Option<CounterId> {
        if let Expr::Own(counter) = self.pack.settings.scoring.as_ref()?.score.expr { Some(counter) } else { None }
    }

    /// Whether a kind of card responds by being shown, which costs nothing.
    pub fn is_shown_to_respond(&self, card: CardKind) -> bool {
        self.pack.cards.get(card).is_some_and(|card| card.usage.is_shown())
    }
}
