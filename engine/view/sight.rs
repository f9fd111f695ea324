//! Decides what a viewer sees of a state. Everything in a view is read through here.

use std::collections::BTreeMap;

use super::size::{ITEM, of_holder};
use super::{Card, Cause, Entity, Origin, Pile, Place, View, Viewer};
use crate::engine::base::{CounterId, ZoneId};
use crate::engine::game::Game;
use crate::engine::language::Visible;
use crate::engine::model::{self, Content, Defined};
use crate::engine::state;
use crate::engine::state::{Audience, CardId, EntityId, GameState};

#[derive(Clone, Copy)]
pub(super) struct Sight<'a> {
    pub content: &'a Content,
    pub state: &'a GameState,
    pub viewer: Viewer,
}

impl Game {
    /// The game as a player or the host sees it.
    pub fn view(&self, viewer: impl Into<Viewer>) -> View {
        let (sight, state) = (Sight::of(self, viewer.into()), self.state());
        View {
            round: state.turn.round,
            turn: state.turn.entity.map(|entity| entity.0),
            outcome: state.outcome,
            entities: state.entities().map(|(entity, _)| sight.entity(entity)).collect(),
        }
    }

    /// Roughly the [bytes](super::Delta::bytes) that [`Game::view`] would take, for a host that must bound them.
    pub fn view_bytes(&self, viewer: impl Into<Viewer>) -> usize {
        let (sight, state) = (Sight::of(self, viewer.into()), self.state());
        let of_entity = |(id, entity): (EntityId, &state::Entity)| {
            let ids = entity.counters().map(|(counter, _)| self.content().about(counter).id());
            of_holder(ids, None) + state.zones(id).map(|(zone, _)| sight.bytes_of_pile(id, zone)).sum::<usize>()
        };
        state.entities().map(of_entity).sum()
    }
}

impl<'a> Sight<'a> {
    pub fn of(game: &'a Game, viewer: Viewer) -> Self {
        Self { content: game.content(), state: game.state(), viewer }
    }

    pub fn id(self, defined: impl Defined) -> String {
        self.content.about(defined).id().to_owned()
    }

    fn sees(self, visible: Visible, owner: EntityId) -> bool {
        self.player().is_none_or(|player| Audience::of(visible, owner).includes(self.state, player))
    }

    pub fn sees_card(self, card: CardId) -> bool {
        self.player().is_none_or(|player| self.state.shows(&self.content.pack, card, player))
    }

    pub fn player(self) -> Option<EntityId> {
        if let Viewer::Player(player) = self.viewer { Some(player) } else { None }
    }

    fn counters(self, counters: impl Iterator<Item = (CounterId, i32)>) -> BTreeMap<String, i32> {
        counters.filter(|(_, value)| *value != 0).map(|(counter, value)| (self.id(counter), value)).collect()
    }

    pub fn entity(self, entity: EntityId) -> Entity {
        let it = &self.state[entity];
        let health = [(CounterId::HEALTH, it.health()), (CounterId::MAX_HEALTH, it.max_health())];
        Entity {
            kind: self.id(it.kind()),
            side: it.side(),
            player: it.is_player(),
            minion: it.is_minion(),
            dead: !it.is_alive(),
            intent: it.intent,
            counters: self.counters(health.into_iter().chain(it.counters())),
            zones: self.state.zones(entity).map(|(zone, _)| (self.id(zone), self.pile(entity, zone))).collect(),
        }
    }

    /// Roughly what [`Sight::pile`] would take, without making it.
    pub fn bytes_of_pile(self, owner: EntityId, zone: ZoneId) -> usize {
        let of_card = |&card: &CardId| {
            let it = &self.state[card];
            let ids = it.counters().map(|(counter, _)| self.content.about(counter).id());
            if self.sees_card(card) { of_holder(ids, it.own_script().map(|own| &*own.script().text)) } else { ITEM }
        };
        let is_open = self.sees(self.content.visibility(zone), owner);
        if is_open { self.state.zone(owner, zone).iter().map(of_card).sum() } else { 0 }
    }

    pub fn pile(self, owner: EntityId, zone: ZoneId) -> Pile {
        let cards = self.state.zone(owner, zone);
        if self.sees(self.content.visibility(zone), owner) {
            Pile::Open(cards.iter().map(|&card| self.card(card)).collect())
        } else {
            Pile::Hidden(cards.len() as u32)
        }
    }

    /// A card, if it can be seen where it lies. Even its owner does not see one that has left the game from a deck.
    pub fn card(self, card: CardId) -> Option<Card> {
        let zone = self.state.card(card)?.zone();
        let in_sight = zone.map_or(self.state.is_present(card.into()), |zone| {
            self.sees(self.content.visibility(zone), self.state[card].owner)
        });
        (self.viewer == Viewer::Host || in_sight && self.sees_card(card)).then(|| self.shown(card))
    }

    /// A card that is shown to the viewer, wherever it lies.
    pub fn shown(self, card: CardId) -> Card {
        let it = &self.state[card];
        Card {
            kind: self.id(it.kind()),
            counters: self.counters(it.counters()),
            script: it.own_script().map(ToString::to_string),
            grants: it.grants().len() as u32,
        }
    }

    pub fn place(self, card: CardId) -> Option<Place> {
        self.place_by(card, |_, _| self.state.spot(card).depth)
    }

    /// Gives [`Sight::place`] for many cards, going through each pile once.
    pub fn places(self) -> impl FnMut(CardId) -> Option<Place> {
        let mut depths = BTreeMap::new();
        move |card| {
            self.place_by(card, |owner, zone| {
                if !depths.contains_key(&card) {
                    depths.extend(self.state.zone(owner, zone).iter().copied().zip(0..));
                }
                depths[&card]
            })
        }
    }

    fn place_by(self, card: CardId, depth: impl FnOnce(EntityId, ZoneId) -> u32) -> Option<Place> {
        let it = self.state.card(card)?;
        let zone = it.zone()?;
        let depth = self.sees(self.content.visibility(zone), it.owner).then(|| depth(it.owner, zone));
        Some(Place(it.owner.0, self.id(zone), depth))
    }

    /// The game's own signal names scripts, which may be those of hidden cards.
    pub fn hears_signal(self, cause: &state::Cause) -> bool {
        self.knows(cause) && (cause.origin() != model::Origin::Game || self.viewer == Viewer::Host)
    }

    /// Whether the viewer may know which script this is: not that of a card which has been hidden since the script
    /// began, or of a status on one.
    pub fn knows(self, cause: &state::Cause) -> bool {
        let Some(card) = cause.card() else { return true };
        let Some(it) = self.state.card(card) else { return self.viewer == Viewer::Host };
        // What a card was before a TRANSFORM may never have been seen.
        let transformed = matches!(cause.origin(), model::Origin::Card(kind) if kind != it.kind());
        self.player().is_none_or(|player| cause.seen_by.includes(self.state, player))
            || it.zone().is_some() && self.sees_card(card) && (!transformed || self.sees(Visible::Owner, it.owner))
    }

    pub fn cause(self, cause: &state::Cause) -> Cause {
        let origin = match cause.origin() {
            _ if !self.knows(cause) => Origin::Hidden,
            model::Origin::Game => Origin::Game,
            model::Origin::Host => Origin::Host,
            model::Origin::Card(card) => Origin::Card(self.id(card)),
            model::Origin::Status(status) => Origin::Status(self.id(status)),
            model::Origin::Rule(rule) => Origin::Rule(self.id(rule)),
            model::Origin::Entity(entity) => Origin::Entity(self.id(entity)),
            model::Origin::Intent(_, intent) => Origin::Intent(intent),
            _ => todo!("TODO13"),
        };
        Cause(origin, cause.actor().map(|actor| actor.0))
    }
}
