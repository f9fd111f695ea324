//! Decides what a viewer sees of a state. Everything in a view is read through here.

use std::collections::BTreeMap;

use super::paint::Painter;
use super::{Card, Cause, Entity, Origin, Viewer};
use crate::engine::base::{CounterId, Fraction, IntoMap, ZoneId};
use crate::engine::game::Game;
use crate::engine::language::Visible;
use crate::engine::model::{self, Content, Defined};
use crate::engine::state;
use crate::engine::state::{Audience, CardId, EntityId, Fact, GameState, Thing};

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub content: &'a Content,
    pub state: &'a GameState,
    pub viewer: Viewer,
    pub painter: Option<&'a dyn Painter>,
    /// The place in the journal of the next change to the state, by which its cards have their handles.
    pub at: usize,
}

impl Game {
    /// Each player's `Score`, unless it reads what is hidden from the viewer. Once the game is over, all are told.
    pub fn scores(&self, viewer: impl Into<Viewer>) -> Vec<(EntityId, Fraction)> {
        self.known_scores(Sight::of(self, viewer.into()).player().filter(|_| self.outcome().is_none()))
    }

    /// Whether a viewer may know which script a cause is: not that of a card or a status which is hidden from it.
    pub fn knows_cause(&self, viewer: impl Into<Viewer>, cause: &state::Cause) -> bool {
        Sight::of(self, viewer.into()).knows(cause)
    }
}

impl<'a> Sight<'a> {
    /// The place after every change.
    pub const NOW: usize = usize::MAX;

    pub fn of(game: &'a Game, viewer: Viewer) -> Self {
        Self::new(game.content(), game.state(), viewer)
    }

    pub fn new(content: &'a Content, state: &'a GameState, viewer: Viewer) -> Self {
        Self { content, state, viewer, painter: None, at: Self::NOW }
    }

    pub fn id(self, defined: impl Defined) -> String {
        self.content.about(defined).id().to_owned()
    }

    pub fn player(self) -> Option<EntityId> {
        if let Viewer::Player(player) = self.viewer { Some(player) } else { None }
    }

    pub fn is_among(self, audience: Audience) -> bool {
        self.player().is_none_or(|player| audience.includes(self.state, player))
    }

    pub fn sees_card(self, card: CardId) -> bool {
        self.is_among(self.state.audience(&self.content.pack, card))
    }

    /// Given that it sees the holder.
    pub fn sees_counter(self, holder: Thing, counter: CounterId) -> bool {
        self.is_among(self.state.counter_audience(&self.content.pack, holder, counter))
    }

    /// Without health.
    pub fn counters_seen(self, holder: Thing) -> impl Iterator<Item = (CounterId, i32)> + use<'a> {
        let held = self.state.counters(holder).held().map(|held| (held.counter, held.value));
        held.filter(move |(counter, _)| self.sees_counter(holder, *counter))
    }

    /// What a view has of an entity's counter. It is 0 if the view leaves it out.
    pub fn counter(self, entity: EntityId, counter: CounterId) -> i32 {
        match counter {
            CounterId::MAX_HEALTH => self.state.health_cap(entity),
            _ if self.sees_counter(entity.into(), counter) => self.state.stored(entity, counter),
            _ => 0,
        }
    }

    /// The id of the named value that a counter's number stands for, if it does for one.
    pub fn value(self, counter: CounterId, number: i32) -> Option<String> {
        let place = usize::try_from(number).ok()?.checked_sub(1)?;
        self.content.values(counter).get(place).map(|&value| self.id(value))
    }

    fn counters(self, counters: impl Iterator<Item = (CounterId, i32)>) -> BTreeMap<String, i32> {
        counters.filter(|(_, value)| *value != 0).map(|(counter, value)| (self.id(counter), value)).into_map()
    }

    fn values(self, holder: Thing) -> BTreeMap<String, String> {
        let named = |(counter, number)| self.value(counter, number).map(|value| (self.id(counter), value));
        self.counters_seen(holder).filter_map(named).into_map()
    }

    /// Without its zones, of which one that enters has none.
    pub fn entity(self, entity: EntityId) -> Entity {
        let (it, holder) = (&self.state[entity], entity.into());
        let health = [CounterId::HEALTH, CounterId::MAX_HEALTH].map(|counter| (counter, self.counter(entity, counter)));
        let (zones, name, text, modified, statuses, intends) = Default::default();
        let stored = Entity {
            kind: self.id(it.kind()),
            side: it.side(),
            player: it.is_player(),
            minion: it.is_minion(),
            dead: !it.is_alive(),
            intent: it.intent,
            counters: self.counters(health.into_iter().chain(self.counters_seen(holder))),
            values: self.values(holder),
            silenced: self.state.facts.holds(Fact::Silenced { holder }),
            skips: self.skips(entity),
            order: self.order(entity),
            zones,
            name,
            text,
            modified,
            statuses,
            intends,
        };
        self.paint_entity(entity, stored)
    }

    pub fn skips(self, entity: EntityId) -> u32 {
        saturated(self.state.fact(Fact::Skips { entity }))
    }

    pub fn order(self, entity: EntityId) -> Option<u32> {
        self.state.facts.holds(Fact::Row { entity }).then(|| saturated(self.state.row_key(entity)))
    }

    pub fn extra_turns(self) -> Vec<u32> {
        self.state.facts.extra_turns().into_iter().map(|entity| entity.0).collect()
    }

    pub fn next(self) -> Option<u32> {
        self.state.facts.goes_next().map(|(entity, _)| entity.0)
    }

    /// Whether views say which piles a zone started with.
    pub fn shows_stock(self, zone: ZoneId) -> bool {
        self.content.is_stacked(zone) && self.content.visibility(zone) == Visible::Everyone
    }

    /// A card, if it can be seen where it lies. Even its owner does not see one that has left the game from a deck.
    pub fn card(self, card: CardId) -> Option<Card> {
        self.state.card(card)?;
        let in_sight = self.state.is_present(card.into()) && self.sees_card(card);
        (self.viewer == Viewer::Host || in_sight).then(|| self.shown(card))
    }

    /// A card that is shown to the viewer, wherever it lies.
    pub fn shown(self, card: CardId) -> Card {
        let (it, holder) = (&self.state[card], card.into());
        let (name, cost, text, modified, statuses, why) = Default::default();
        let stored = Card {
            kind: self.id(it.kind()),
            counters: self.counters(self.counters_seen(holder)),
            values: self.values(holder),
            script: it.own_script().map(ToString::to_string),
            grants: it.grants().len() as u32,
            silenced: self.state.facts.holds(Fact::Silenced { holder }),
            owner: self.pile_of(card).filter(|(holder, _)| *holder != it.owner).map(|_| it.owner.0),
            count: None,
            handle: self.handle(card),
            name,
            cost,
            text,
            modified,
            statuses,
            why,
        };
        self.paint_card(card, stored)
    }

    /// The game's own signal names scripts, which may be those of hidden cards.
    pub fn hears_signal(self, cause: &state::Cause) -> bool {
        self.knows(cause) && (cause.origin() != model::Origin::Game || self.viewer == Viewer::Host)
    }

    /// Whether the viewer may know which script this is: not that of a card which has been hidden since the script
    /// began, of a status on one, or of a status that is hidden itself.
    pub fn knows(self, cause: &state::Cause) -> bool {
        if self.content.pack.hidden_status(cause.origin()).is_some() {
            return self.is_among(cause.seen_by);
        }
        let Some(card) = cause.card() else { return true };
        let Some(it) = self.state.card(card) else { return self.viewer == Viewer::Host };
        // What a card was before a TRANSFORM may never have been seen.
        let transformed = matches!(cause.origin(), model::Origin::Card(kind) if kind != it.kind());
        self.is_among(cause.seen_by)
            || it.zone().is_some() && self.sees_card(card) && (!transformed || self.is_among(Audience::Only(it.owner)))
    }

    pub fn cause(self, cause: &state::Cause) -> Cause {
        let origin = if self.knows(cause) { Origin::of(self.content, cause.origin()) } else { Origin::Hidden };
        Cause(origin, cause.actor().map(|actor| actor.0))
    }
}

impl Origin {
    pub(super) fn of(content: &Content, origin: model::Origin) -> Self {
        match origin {
            model::Origin::Game => Self::Game,
            model::Origin::Host => Self::Host,
            model::Origin::Card(card) => Self::Card(content.about(card).id().to_owned()),
            model::Origin::Status(status) => Self::Status(content.about(status).id().to_owned()),
            model::Origin::Rule(rule) => Self::Rule(content.about(rule).id().to_owned()),
            model::Origin::Entity(entity) => Self::Entity(content.about(entity).id().to_owned()),
            model::Origin::Intent(_, intent) => Self::Intent(intent),
            model::Origin::Ability(ability) => Self::Ability(content.about(ability).id().to_owned()),
        }
    }
}

fn saturated(number: i64) -> u32 {
    number.clamp(0, u32::MAX.into()) as u32
}
