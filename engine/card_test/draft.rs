//! The text of a card test for some decisions: the state before them, the decisions, and what the last action did.

use std::collections::BTreeSet;

use crate::engine::base::{CounterId, EntityKind, ZoneId};
use crate::engine::executor::{Choice, Question};
use crate::engine::game::{Action, Decision, Game};
use crate::engine::language::schema::Definition;
use crate::engine::model::Defined;
use crate::engine::state::{CardId, ChangeKind, Entity, EntityId, FieldChange, GameStateDelta, Outcome, Thing};
use crate::formats::{Value, hex};

/// A decision, with the game that it was taken in and what followed.
pub(super) struct Taken<'a> {
    pub before: Game,
    pub decision: &'a Decision,
    pub delta: GameStateDelta,
}

/// Which cards a set-up lists.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cards {
    /// Those that the decisions move or change, which makes the shorter test.
    Touched,
    All,
}

pub(super) struct Draft<'a> {
    /// Never empty.
    taken: &'a [Taken<'a>],
    start: &'a Game,
    end: &'a Game,
    left_out: BTreeSet<CardId>,
}

impl Taken<'_> {
    pub fn is_action(&self) -> bool {
        matches!(self.decision, Decision::Act(_))
    }
}

fn changes<'a>(taken: &'a [Taken<'_>]) -> impl Iterator<Item = &'a ChangeKind> {
    taken.iter().flat_map(|taken| taken.delta.changes()).map(|change| change.kind())
}

/// A word, or else a quoted string.
fn word(text: impl Into<String>) -> String {
    Value::text(text).to_string()
}

fn joined(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

impl<'a> Draft<'a> {
    pub fn new(taken: &'a [Taken<'a>], end: &'a Game, cards: Cards) -> Self {
        let start = &taken[0].before;
        let mut left_out: BTreeSet<_> =
            start.state().cards().map(|(card, _)| card).filter(|_| cards == Cards::Touched).collect();
        for change in changes(taken) {
            if let ChangeKind::Moved { card, .. }
            | ChangeKind::Card { card, .. }
            | ChangeKind::Counter { holder: Thing::Card(card), .. } = change
            {
                left_out.remove(card);
            }
        }
        Self { taken, start, end, left_out }
    }

    /// The game's own seed, if the test begins where the encounter did, and so draws the same numbers.
    pub fn exact_seed(&self) -> Option<u64> {
        (self.start.state().turn.round == 0).then(|| self.start.seed())
    }

    pub fn is_random(&self) -> bool {
        changes(self.taken).any(|change| matches!(change, ChangeKind::Generator { .. } | ChangeKind::Shuffled { .. }))
    }

    pub fn text(&self, name: &str, seed: u64) -> String {
        let seeded = self.is_random().then(|| format!("Seed({seed})"));
        let decisions = self.taken.iter().flat_map(|taken| self.steps(taken));
        let steps = seeded.into_iter().chain(self.set_up()).chain(decisions).chain(self.expectations());
        let text = format!("Test({}, [{}])", word(name), joined(steps));
        let laid_out = hex::messages(&text).next().and_then(Result::ok).map(|test| hex::to_readable(&test));
        laid_out.unwrap_or(text)
    }

    fn id(&self, id: impl Defined) -> &str {
        self.end.content.about(id).id()
    }

    /// The dead stay out of a set-up. What is summoned later goes by its id and number.
    fn label(&self, entity: EntityId) -> String {
        let (start, end) = (self.start.state(), self.end.state());
        let (kind, is_set_up) = (start.entity(entity).unwrap_or(&end[entity]).kind(), start.entity(entity).is_some());
        let is_counted = |other| start.entity(other).map_or(!is_set_up, |other| other.is_alive() && is_set_up);
        let earlier = end.entities().take(entity.number());
        let earlier = earlier.filter(|(id, it)| start.entity(*id).unwrap_or(it).kind() == kind && is_counted(*id));
        word(match (is_set_up, earlier.count() + 1) {
            (true, 1) => self.id(kind).to_owned(),
            (true, number) => format!("{}_{number}", self.id(kind)),
            (false, number) => format!("{}#{number}", self.id(kind)),
        })
    }

    fn listed(&self, cards: &[CardId]) -> Vec<CardId> {
        cards.iter().copied().filter(|card| !self.left_out.contains(card)).collect()
    }

    fn card_ids(&self, game: &Game, cards: &[CardId]) -> String {
        joined(cards.iter().map(|&card| word(self.id(game.state()[card].kind()))))
    }

    fn set_up(&self) -> Vec<String> {
        let mut living: Vec<_> = self.start.state().entities().filter(|(_, entity)| entity.is_alive()).collect();
        // A test begins in the turn of its first player.
        if let Some(player) = self.start.player().map(|player| &self.start.state()[player]) {
            living.sort_by_key(|(_, entity)| entity.side() != player.side());
        }
        living.into_iter().map(|(id, entity)| self.entity(id, entity)).collect()
    }

    fn entity(&self, id: EntityId, entity: &Entity) -> String {
        let defined = &self.start.content.pack.entities[entity.kind()];
        let (step, side) = if entity.is_player() { ("Player", 1) } else { ("Foe", 2) };
        let mut properties =
            Vec::from_iter((!entity.is_table()).then(|| format!("Base: {}", word(self.id(entity.kind())))));
        if entity.side() != side && !entity.is_table() {
            properties.push(format!("Side: {}", entity.side()));
        }
        if (entity.health, entity.max_health) != (defined.health, defined.max_health.unwrap_or(defined.health)) {
            properties.push(format!("Health: {}, MaxHealth: {}", entity.health, entity.max_health));
        }
        let counters = entity.counters.by_age();
        if counters[..] != defined.counters[..] {
            let counters = counters.iter().map(|&(counter, value)| format!("{}: {value}", word(self.id(counter))));
            properties.push(format!("Counters: {{{}}}", joined(counters)));
        }
        let zones =
            self.start.state().zones(id).map(|(zone, cards)| (zone, self.listed(cards))).filter(|it| !it.1.is_empty());
        let zones = joined(
            zones.map(|(zone, cards)| format!("{}: [{}]", word(self.id(zone)), self.card_ids(self.start, &cards))),
        );
        if !zones.is_empty() || !defined.zones.is_empty() {
            properties.push(format!("Zones: {{{zones}}}"));
        }
        if entity.is_table() {
            return format!("Table({{{}}})", joined(properties));
        }
        let acts = changes(self.taken)
            .any(|it| matches!(it, ChangeKind::Field(FieldChange::Turn { new, .. }) if new.entity == Some(id)));
        if acts && defined.intents.len() > 1 && self.exact_seed().is_none() {
            properties.extend(entity.intent().and_then(|next| self.only_intent(entity.kind(), next)));
        }
        format!("{step}({}, {{{}}})", self.label(id), joined(properties))
    }

    /// A set-up cannot say which intent is next, but it can leave an entity no other.
    fn only_intent(&self, kind: EntityKind, next: usize) -> Option<String> {
        let intent = self.start.content.pack.definitions.iter().find_map(|definition| match definition {
            Definition::Entity(id, entity) if id.value == self.id(kind) => entity.intents.as_ref()?.get(next),
            _ => None,
        });
        Some(format!("Intents: [{}]", hex::line(intent?).ok()?))
    }

    fn steps(&self, Taken { before, decision, .. }: &Taken<'_>) -> Vec<String> {
        let aimed = |target: Option<EntityId>| target.map(|it| format!(", {}", self.label(it))).unwrap_or_default();
        vec![match decision {
            // A test's `Start` shuffles nothing.
            Decision::Act(Action::Start) => {
                let shuffles =
                    before.zones_to_shuffle().into_iter().filter(|&(id, zone)| before.state().piles.len(id, zone) > 1);
                let shuffles = shuffles.map(|(id, zone)| {
                    let zone = if zone == ZoneId::DECK { String::new() } else { format!(": {}", self.id(zone)) };
                    format!("Run({}, \"[SHUFFLE{zone}]\")", self.label(id))
                });
                return shuffles.chain(["Start()".to_owned()]).collect();
            }
            Decision::Act(Action::Use { what, target }) => {
                let holder = what.card.map(|card| self.card_ids(before, &[card]));
                let holder = holder.unwrap_or_else(|| self.label(before.state().owner(what.holder)));
                format!("Use({}, {holder}{})", word(self.id(what.ability)), aimed(*target))
            }
            Decision::Answer(_) if before.question().is_some_and(Question::is_formality) => return Vec::new(),
            Decision::Act(Action::EndTurn) => "EndTurn()".to_owned(),
            Decision::Act(Action::Play { card, target }) => {
                format!("Play({}{})", self.card_ids(before, &[*card]), aimed(*target))
            }
            Decision::Act(Action::Activate { holder, status, target }) => {
                format!("Activate({}, {}{})", self.label(*holder), word(self.id(*status)), aimed(*target))
            }
            Decision::Act(Action::Run(run)) => {
                let script = word(run.script.to_string());
                format!("Run({}, {script}{})", self.label(run.context.me), aimed(run.context.target))
            }
            Decision::Answer(picks) => {
                let picks = picks.iter().map(|&pick| match pick {
                    Choice::Entity(entity) => self.label(entity),
                    Choice::Option(number) => number.to_string(),
                    Choice::Ability(number) if let Some(question) = before.question() => {
                        word(self.id(question.abilities()[number as usize - 1].ability))
                    }
                    _ => word(before.narrator().choice(pick)),
                });
                format!("Answer([{}])", joined(picks))
            }
        }]
    }

    fn expectations(&self) -> Vec<String> {
        let last = &self.taken[self.taken.iter().rposition(Taken::is_action).unwrap_or(0)..];
        let mut steps = Vec::new();
        for (id, entity) in self.end.state().entities() {
            let (mut conditions, mut zones) = (self.changed_counters(last, id), Vec::new());
            let content = &self.end.content;
            for zone in
                content.all::<ZoneId>().into_iter().filter(|&it| content.is_shared_zone(it) == entity.is_table())
            {
                let pile = |game: &Game| {
                    self.listed(game.state().entity(id).map_or(&[], |_| game.state().piles.get(id, zone)))
                };
                let cards = pile(self.end);
                let (ids, name) = (self.card_ids(self.end, &cards), self.id(zone));
                conditions.extend(self.changed_card_counters(last, zone, &cards));
                if ids == self.card_ids(&last[0].before, &pile(&last[0].before)) {
                    continue;
                }
                // Hardly any other seed would give the same order.
                let is_left_to_chance = changes(last).any(|change| {
                    let enters_deck =
                        matches!(change, ChangeKind::Moved { new, .. } if new.whereabouts.zone() == Some(ZoneId::DECK));
                    matches!(change, ChangeKind::Shuffled { .. }) || zone == ZoneId::DECK && enters_deck
                });
                if is_left_to_chance {
                    conditions.push(format!("COUNT({name}) = {}", cards.len()));
                } else {
                    zones.push(format!("ExpectZone({}, {}, [{ids}])", self.label(id), word(name)));
                }
            }
            if !conditions.is_empty() {
                steps.push(format!("Expect({}, {})", self.label(id), word(conditions.join(" AND "))));
            }
            steps.extend(zones);
        }
        let signals = joined(self.taken.iter().flat_map(|it| it.delta.signals()).map(|it| word(it.to_string())));
        steps.extend((!signals.is_empty()).then(|| format!("ExpectSignals([{signals}])")));
        steps.extend(self.end.outcome().map(|outcome| match outcome {
            Outcome::Won(side) => format!("ExpectOutcome({side})"),
            Outcome::Draw => "ExpectOutcome(Draw)".to_owned(),
            Outcome::Defeat => "ExpectOutcome(Defeat)".to_owned(),
        }));
        if steps.is_empty() {
            let living = self.end.state().entities().filter(|(_, it)| it.is_alive() && !it.is_table());
            steps.extend(living.map(|(id, it)| format!("Expect({}, \"HEALTH = {}\")", self.label(id), it.health)));
        }
        steps
    }

    /// Those that the action wrote to, even if they came back, and those that a modifier makes read differently.
    fn changed_counters(&self, last: &[Taken<'_>], entity: EntityId) -> Vec<String> {
        let written = |counter| {
            changes(last).filter(|change| change.subject() == Some(entity.into())).any(|change| {
                matches!(change, ChangeKind::Counter { counter: other, .. } if *other == counter)
                    || matches!(change, ChangeKind::Entity { .. }) && counter == CounterId::HEALTH
            })
        };
        let was_there = last[0].before.state().entity(entity).is_some_and(Entity::is_alive);
        let is_its = |it: &CounterId| self.end.content.is_shared_resource(*it) == self.end.state()[entity].is_table();
        let counters = self.end.content.all::<CounterId>().into_iter().filter(is_its);
        counters
            .map(|it| (it, self.end.counter(entity, it)))
            .filter(|&(counter, now)| written(counter) || was_there && last[0].before.counter(entity, counter) != now)
            .map(|(counter, now)| format!("{} = {now}", self.id(counter)))
            .collect()
    }

    /// A test cannot name one card, so each is a sum over its like in the zone.
    fn changed_card_counters(&self, last: &[Taken<'_>], zone: ZoneId, cards: &[CardId]) -> BTreeSet<String> {
        let kind = |card: CardId| self.end.state()[card].kind();
        let sums = changes(last).filter_map(|change| {
            let &ChangeKind::Counter { holder: Thing::Card(card), counter, .. } = change else { return None };
            let alike = cards.iter().filter(|&&other| kind(other) == kind(card));
            let sum: i64 = alike.map(|&other| i64::from(self.end.counter(other, counter))).sum();
            let (zone, id, counter) = (self.id(zone), self.id(kind(card)), self.id(counter));
            cards.contains(&card).then(|| format!("{zone}(IT IS {id}).{counter} = {sum}"))
        });
        sums.collect()
    }
}
