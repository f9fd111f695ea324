//! What a host needs to lay out a table.

use crate::engine::base::{CounterId, Fraction, Location};
use crate::engine::executor::Scene;
use crate::engine::game::Game;
use crate::engine::language::Best;
use crate::engine::model::{Content, Standalone};
use crate::engine::state::{Card, CardId, Cause, EntityId, GameState, Thing, Whereabouts};

impl Game {
    /// The seed that it began with.
    pub fn seed(&self) -> u64 {
        self.state().generator.seed()
    }

    /// The work that the latest action has taken so far, for a bot that must bound its own. One may take 30,000,000.
    pub fn work(&self) -> u64 {
        self.machine.work_done().max(0) as u64
    }

    /// An entity's `Score`, with all that is hidden counted. There is none in a pack without one, or past a limit.
    pub fn score(&self, entity: EntityId) -> Option<Fraction> {
        self.formula_for(entity, &self.content.pack.settings.scoring.as_ref()?.score)
    }

    /// With that entity as SELF, unless it is the table or a limit is passed.
    pub(super) fn formula_for(&self, entity: EntityId, formula: &Standalone) -> Option<Fraction> {
        self.state().entity(entity).filter(|it| !it.is_table())?;
        let mut eval = self.machine.query(&self.content);
        let value = eval.standalone(&Scene::of(entity, None), formula);
        eval.exceeded_limit().is_none().then_some(value)
    }

    /// Whether an entity can see which card this is, by its zone's visibility and `FaceDown`.
    pub fn can_see(&self, viewer: EntityId, card: CardId) -> bool {
        let state = self.state();
        state.entity(viewer).is_some()
            && state.card(card).is_some()
            && state.shows(&self.content.pack, card, viewer)
            && self.machine.ledger.audience(&self.content.pack, card).includes(state, viewer)
    }

    /// Whether an entity can see a counter of a holder, by its `Visible` and by whether it sees a card that holds it.
    pub fn can_see_counter(&self, viewer: EntityId, holder: impl Into<Thing>, counter: CounterId) -> bool {
        let (state, pack, holder) = (self.state(), &self.content.pack, holder.into());
        state.has(holder)
            && pack.counters.get(counter).is_some()
            && holder.card().is_none_or(|card| self.can_see(viewer, card))
            && state.counter_audience(pack, holder, counter).includes(state, viewer)
    }

    /// Whether it could see a card that lay there among that owner's: where a move took it from, or a play will put it.
    pub fn could_see(&self, viewer: EntityId, card: CardId, owner: EntityId, whereabouts: Whereabouts) -> bool {
        let (state, pack) = (self.state(), &self.content.pack);
        state.has(viewer.into())
            && state.has(card.into())
            && state.audience_at(pack, card, owner, whereabouts).includes(state, viewer)
    }
}

impl Content {
    /// The token text of the statement that caused a change, if it is one of the content's.
    pub fn statement(&self, cause: &Cause) -> Option<&str> {
        self.pack.scripts.get(cause.script)?.statement_text(cause.statement)
    }

    /// Where that statement is written. For one of an alias, that is where the alias is used.
    pub fn statement_location(&self, cause: &Cause) -> Option<Location> {
        let (script, sources) = (self.pack.scripts.get(cause.script)?, &self.pack.sources);
        let written = script.statements.get(cause.statement as usize)?;
        Some(sources.location(sources.within(script.source?, written.source)))
    }

    /// Whether its `Best` is `Lowest`.
    pub fn lowest_score_wins(&self) -> bool {
        self.pack.settings.scoring.as_ref().is_some_and(|it| it.best == Best::Lowest)
    }

    /// Whether a counter is a status with an `Activated` trigger.
    pub fn is_ability(&self, counter: CounterId) -> bool {
        self.pack.counters.get(counter).is_some_and(|counter| counter.activated.is_some())
    }
}

impl GameState {
    /// Whether two cards in one zone can be shown as a stack: they have the same definition, counters, script, grants
    /// and destination, and no DELAY waits with either.
    pub fn cards_are_alike(&self, one: CardId, other: CardId) -> bool {
        let (Some(first), Some(second)) = (self.card(one), self.card(other)) else { return false };
        let plain = |card: &Card| (card.kind(), card.owner, card.whereabouts, card.destination);
        let is_awaited = |card| self.delays.iter().flat_map(|delay| delay.cards()).any(|held| held == card);
        one == other
            || plain(first) == plain(second)
                && first.counters().eq(second.counters())
                && first.own_effects == second.own_effects
                && !is_awaited(one)
                && !is_awaited(other)
    }
}
