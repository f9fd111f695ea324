//! A state to its stored form.

use super::data::Plain;
use super::field::Field;
use super::header::Seed;
use super::scripts::{source_of, statement_at};
use super::stored::{self, Entries};
use crate::engine::base::{CounterId, ScriptId};
use crate::engine::model::{Content, Defined, Origin, ParsedTokenSet, Place, ScriptRef};
use crate::engine::state::{Age, CardId, Counters, Delay, EntityId, GameState, Grant, Outcome, Thing, Whereabouts};

/// Names things by their ids in this content.
#[derive(Clone, Copy)]
pub(super) struct SaveWriter<'a>(pub &'a Content);

impl SaveWriter<'_> {
    pub fn id(self, id: impl Defined) -> String {
        self.0.about(id).id().to_owned()
    }

    pub fn state(self, state: &GameState) -> stored::State {
        stored::State { brought: self.brought(state), ..self.state_without_past(state) }
    }

    /// For one that is only compared with another, or edited.
    pub fn state_without_past(self, state: &GameState) -> stored::State {
        let mut entities: Vec<_> = state.entities().map(|(id, _)| self.entity(state, id)).collect();
        for (id, card) in state.cards() {
            match (card.whereabouts, entities.get_mut(card.owner.number())) {
                (Whereabouts::Loose, Some(owner)) => owner.loose.push(self.card(state, id)),
                (Whereabouts::Gone, Some(owner)) => owner.gone.push(self.card(state, id)),
                _ => {}
            }
        }
        let fallen: Vec<_> = state.fallen().into_iter().map(|entity| entity.0).collect();
        stored::State {
            seed: Seed(state.generator.seed()),
            drawn: state.generator.drawn(),
            clock: state.clock.0,
            round: state.turn.round,
            turn: state.turn.entity.map(|entity| entity.0),
            outcome: state.outcome.map(Into::into),
            entities,
            delays: state.delays.iter().map(|delay| self.delay(delay)).collect(),
            facts: state.facts.iter().map(|(fact, value)| (fact.write(self), value)).collect(),
            fallen: if fallen.is_sorted() { Vec::new() } else { fallen },
            data: Plain(state.data().clone()),
            brought: None,
            kept: state.keeping.changed().map(|(holder, kept)| (holder.into(), self.kept(kept))).collect(),
        }
    }

    fn entity(self, state: &GameState, id: EntityId) -> stored::Entity {
        let entity = &state[id];
        let owner = |card: CardId| Some(state[card].owner.0).filter(|owner| *owner != id.0);
        let pile = |cards: &[CardId]| {
            cards.iter().map(|&card| stored::Card { owner: owner(card), ..self.card(state, card) }).collect()
        };
        stored::Entity {
            kind: self.id(entity.kind()),
            side: entity.side(),
            health: entity.health(),
            max_health: entity.max_health(),
            player: entity.is_player(),
            minion: entity.is_minion(),
            dead: entity.life.dead,
            felled_by: entity.life.felled_by.map(|entity| entity.0),
            leader: (entity.leader > id).then_some(entity.leader.0),
            card: entity.card.map(|card| card.0),
            intent: entity.intent,
            age: Some(entity.age.0),
            counters: self.entries(entity.counters()),
            ages: self.ages(&entity.counters),
            zones: self.entries(state.zones(id).map(|(zone, cards)| (zone, pile(cards)))),
            loose: Vec::new(),
            gone: Vec::new(),
        }
    }

    pub fn card(self, state: &GameState, id: CardId) -> stored::Card {
        let card = &state[id];
        stored::Card {
            kind: self.id(card.kind()),
            id: Some(id.0),
            owner: None,
            age: Some(card.face.age.0),
            x: card.x,
            destination: card.destination.map(|zone| self.id(zone)),
            counters: self.entries(card.counters()),
            ages: self.ages(&card.counters),
            script: card.own_script().map(|script| self.script(script)),
            grants: card.grants().iter().map(|grant| self.grant(grant)).collect(),
        }
    }

    pub fn entries<V>(self, entries: impl IntoIterator<Item = (impl Defined, V)>) -> Entries<V> {
        Entries(entries.into_iter().map(|(id, value)| (self.id(id).into(), value)).collect())
    }

    fn ages(self, counters: &Counters) -> Entries<u32> {
        self.entries(counters.held().filter(|held| held.age != Age::NONE).map(|held| (held.counter, held.age.0)))
    }

    pub fn delay(self, delay: &Delay) -> stored::Delay {
        let lets = delay.lets.iter().map(|value| match value.parts() {
            (whole, 1) => whole.to_string(),
            (numerator, denominator) => format!("{numerator}/{denominator}"),
        });
        stored::Delay {
            holder: delay.holder.0,
            origin: self.origin(delay.origin),
            body: self.body(&delay.script, delay.node, delay.origin),
            age: Some(delay.age.0),
            this: delay.this.map(|card| card.0),
            status: delay.status.map(|(holder, status): (Thing, CounterId)| (holder.into(), self.id(status))),
            target: delay.target.iter().flatten().filter_map(|thing| Some(thing.entity()?.0)).collect(),
            selection: delay.selection.iter().flatten().filter_map(|thing| Some(thing.card()?.0)).collect(),
            tags: delay.tags.as_ref().map(|tags| tags.iter().map(|&tag| self.id(tag)).collect()),
            lets: lets.collect(),
            groups: delay.groups.iter().map(|group| group.iter().map(|&it| it.into()).collect()).collect(),
            x: delay.x,
        }
    }

    pub fn grant(self, grant: &Grant) -> stored::Body {
        self.body(&grant.script, grant.node, Origin::Host)
    }

    fn body(self, held: &ScriptRef, node: u32, likely: Origin) -> stored::Body {
        let pack = &self.0.pack;
        let from = if let ScriptRef::Content(id) = held { self.source(*id, likely) } else { None };
        let script = held.get(pack);
        stored::Body {
            text: script.text.clone(),
            place: self.place(script.place),
            statement: statement_at(pack, held, node),
            from,
        }
    }

    pub fn source(self, script: ScriptId, likely: Origin) -> Option<stored::Source> {
        source_of(&self.0.pack, script, likely).map(|(origin, number)| (self.origin(origin), number))
    }

    pub fn script(self, script: &ParsedTokenSet) -> stored::Script {
        stored::Script { text: script.to_string(), place: SaveWriter(script.content()).place(script.place()) }
    }

    fn place(self, place: Place) -> stored::Place {
        let name = |window| self.0.window_name(window).to_owned();
        match place {
            Place::Host => stored::Place::Host,
            Place::Card => stored::Place::Card,
            Place::Intent => stored::Place::Intent,
            Place::Status(window) => stored::Place::Status(name(window)),
            Place::CardTrigger(window) => stored::Place::CardTrigger(name(window)),
            Place::Trigger(window) => stored::Place::Trigger(name(window)),
            Place::Script(origin) => stored::Place::Script(self.origin(origin)),
            Place::Pay(origin) => stored::Place::Pay(self.origin(origin)),
        }
    }

    pub fn origin(self, origin: Origin) -> stored::Origin {
        match origin {
            Origin::Game => stored::Origin::Game,
            Origin::Host => stored::Origin::Host,
            Origin::Card(card) => stored::Origin::Card(self.id(card)),
            Origin::Status(status) => stored::Origin::Status(self.id(status)),
            Origin::Rule(rule) => stored::Origin::Rule(self.id(rule)),
            Origin::Entity(entity) => stored::Origin::Entity(self.id(entity)),
            Origin::Intent(entity, intent) => stored::Origin::Intent(self.id(entity), intent),
            Origin::Ability(ability) => {
                stored::Origin::Ability(Box::new(self.origin(self.0.pack.abilities[ability].origin)), self.id(ability))
            }
        }
    }
}

impl From<Thing> for stored::Thing {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Entity(entity) => Self::Entity(entity.0),
            Thing::Card(card) => Self::Card(card.0),
        }
    }
}

impl From<Outcome> for stored::Outcome {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won(side) => Self::Won(side),
            Outcome::Draw => Self::Draw,
            Outcome::Defeat => Self::Defeat,
        }
    }
}
