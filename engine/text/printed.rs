//! The text of definitions, as a card would be printed.

use super::language::InLanguage;
use super::writer::Writer;
use crate::engine::base::{AbilityId, CardKind, CounterId, EntityKind, RuleId, ZoneId};
use crate::engine::language::{Pattern, Window};
use crate::engine::model::{Act, CardDef, Content, EntityDef, Intent, Script};
use crate::engine::phrase::{Catalogue, Phrase, RulesText, say};

/// How many kinds of entity a text describes, with what those summon in turn.
const MOST_SUMMONED: usize = 16;

/// One of an entity's intents, as [`Content::intents`] lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IntentText {
    /// Its `Name`, or nothing.
    pub name: String,
    /// Its weight, unless the entity takes its intents in turn.
    pub weight: Option<u32>,
    /// What it does.
    pub text: RulesText,
    /// All of that, with when it comes: "Turn 1, Slap: Deal 5 damage."
    pub line: RulesText,
}

/// An id that the content lacks has no text. [`Content::in_language`] gives these in other languages.
impl Content {
    /// A card's `Text`, or else what its script, triggers, modifiers and destination do, and what it summons.
    pub fn card_text(&self, card: CardKind) -> RulesText {
        self.in_english(self).card_text(card)
    }

    /// A card's printed cost, such as "2 Energy". It is empty for a card with none.
    pub fn cost_text(&self, card: CardKind) -> RulesText {
        self.in_english(self).cost_text(card)
    }

    /// A status's `Text`, or else what its triggers and modifiers do, with "you" as its holder.
    pub fn status_text(&self, status: CounterId) -> RulesText {
        self.in_english(self).status_text(status)
    }

    /// What an entity's own triggers and modifiers do. See also [`Content::intents`].
    pub fn entity_text(&self, entity: EntityKind) -> RulesText {
        self.in_english(self).entity_text(entity)
    }

    /// What an entity starts with, such as "12 Health, 2 Power".
    pub fn stats_text(&self, entity: EntityKind) -> RulesText {
        self.in_english(self).stats_text(entity)
    }

    /// An entity's intents, in the order written.
    pub fn intents(&self, entity: EntityKind) -> Vec<IntentText> {
        self.in_english(self).intents(entity)
    }

    /// An ability's `Text`, or else what it does, and when and how often it can be used. It leaves out the `Cost`.
    pub fn ability_text(&self, ability: AbilityId) -> RulesText {
        self.in_english(self).ability_text(ability)
    }

    /// An ability's printed cost. It is empty for one with none.
    pub fn ability_cost_text(&self, ability: AbilityId) -> RulesText {
        self.in_english(self).ability_cost_text(ability)
    }

    /// The name that a number has among a resource's `Values`, or else the number.
    pub fn value_text(&self, counter: CounterId, number: i32) -> String {
        self.in_english(self).value_text(counter, number)
    }

    /// What a rule does, with "you" as each entity that it holds for.
    pub fn rule_text(&self, rule: RuleId) -> RulesText {
        self.in_english(self).rule_text(rule)
    }
}

impl<'a> InLanguage<'a, Content> {
    /// See [`Content::card_text`].
    pub fn card_text(self, card: CardKind) -> RulesText {
        self.word(|w| w.printed_card(card))
    }

    /// See [`Content::cost_text`].
    pub fn cost_text(self, card: CardKind) -> RulesText {
        self.word(|w| w.costs(&w.pack.cards.get(card)?.cost))
    }

    /// See [`Content::ability_text`].
    pub fn ability_text(self, ability: AbilityId) -> RulesText {
        self.word(|w| w.ability(ability, None))
    }

    /// See [`Content::ability_cost_text`].
    pub fn ability_cost_text(self, ability: AbilityId) -> RulesText {
        self.word(|w| w.ability_cost(ability))
    }

    /// See [`Content::value_text`].
    pub fn value_text(self, counter: CounterId, number: i32) -> String {
        self.of.named_value(counter, number).map_or_else(|| number.to_string(), |value| self.name(value))
    }

    /// See [`Content::status_text`].
    pub fn status_text(self, status: CounterId) -> RulesText {
        self.word(|w| w.status(status))
    }

    /// See [`Content::entity_text`].
    pub fn entity_text(self, entity: EntityKind) -> RulesText {
        self.word(|w| w.entity_hooks(entity))
    }

    /// See [`Content::stats_text`].
    pub fn stats_text(self, entity: EntityKind) -> RulesText {
        self.word(|w| w.stats(w.pack.entities.get(entity)?))
    }

    /// See [`Content::intents`].
    pub fn intents(self, entity: EntityKind) -> Vec<IntentText> {
        let Some(definition) = self.of.pack.entities.get(entity) else { return Vec::new() };
        let total = total_weight(definition);
        let intents = definition.intents.iter().enumerate().map(|(at, intent)| IntentText {
            name: self.word(|w| w.intent_name(entity, at)).into_string(),
            weight: (definition.pattern == Pattern::Random).then_some(intent.weight),
            text: self.word(|w| w.intent(entity, at)),
            line: self.word(|w| Some(w.intent_line(entity, at, total))),
        });
        intents.collect()
    }

    /// See [`Content::rule_text`].
    pub fn rule_text(self, rule: RuleId) -> RulesText {
        self.word(|w| w.rule(rule))
    }

    /// When a DELAY for that window runs.
    pub(crate) fn next_time(self, window: Window) -> String {
        self.word(|w| Some(w.plain_moment(window, w.scene.me, true))).into_string()
    }

    /// So many of a counter, such as "1 Coin" or "2 Energy".
    pub fn count_text(self, count: i32, counter: CounterId) -> String {
        self.word(|w| w.pack.counters.get(counter).map(|_| w.count(counter, count))).into_string()
    }

    pub(super) fn word(self, phrase: impl FnOnce(&mut Writer<'a>) -> Option<Phrase>) -> RulesText {
        let mut w = Writer::new(self.of);
        let text = phrase(&mut w);
        w.finish(self.catalogue, text)
    }
}

/// What an opening requirement asks for, such as "Gold ≥ 10".
pub(crate) fn requirement(content: &Content, catalogue: &Catalogue, script: &Script, statement: u32) -> RulesText {
    let mut w = Writer::at(content, script.place);
    let condition = match script.statements.get(statement as usize).map(|it| &script.nodes[it.node as usize].act) {
        Some(Act::Require(condition)) => w.condition(condition),
        _ => say!(w, "you-are-alive"),
    };
    w.finish(catalogue, condition)
}

fn total_weight(entity: &EntityDef) -> i32 {
    entity.intents.iter().fold(0, |total, intent| total.saturating_add_unsigned(intent.weight))
}

impl<'a> Writer<'a> {
    pub fn printed_card(&mut self, kind: CardKind) -> Option<Phrase> {
        let card = self.pack.cards.get(kind)?;
        let text = self.defined_rules(kind);
        if card.about.text.is_some() {
            return text;
        }
        let all = [text, self.held(card.counters.iter().copied()), self.abilities(&card.abilities), self.summons()];
        self.paragraphs(all)
    }

    /// A card's `Text`, or else the rules of its definition but for its abilities, which come after all else.
    pub fn defined_rules(&mut self, kind: CardKind) -> Option<Phrase> {
        let card = &self.pack.cards[kind];
        self.text_or(kind, |w| {
            let rules = w.card_rules(card, &w.pack.scripts[card.script]);
            // A `Text` can name their amounts.
            card.about.text.iter().for_each(|_| _ = w.abilities(&card.abilities));
            rules
        })
    }

    pub fn card_rules(&mut self, card: &'a CardDef, script: &'a Script) -> Option<Phrase> {
        let face_down = card.face_down.then(|| say!(self, "played-face-down"));
        let script = self.played(&card.usage, script, ["also-play-in-response", "only-play-in-response"]);
        let hooks = self.hooks(&card.hooks);
        let fate = match card.destination {
            ZoneId::DISCARD => None,
            ZoneId::PLAY => Some(say!(self, "stays-in-play")),
            ZoneId::EXILE => Some(say!(self, "exiled-after-play")),
            zone => Some(say!(self, "goes-after-play", place = self.zone_of(self.scene.me, zone))),
        };
        self.paragraphs([face_down, script, hooks, fate])
    }

    /// A card's own counters. Every card has a resource's `Min`, so that goes without saying.
    pub fn held(&mut self, counters: impl Iterator<Item = (CounterId, i32)>) -> Option<Phrase> {
        let content = self.content;
        let counters = counters.filter(|&(counter, count)| count != content.starting_counter(counter));
        let (named, counted): (Vec<_>, _) = counters.partition(|&(it, count)| content.named_value(it, count).is_some());
        let named = self.counts(named.into_iter()).map(|stats| say!(self, "stats", stats));
        let counted = self.counts(counted.into_iter()).map(|counters| say!(self, "has-counters", counters));
        self.paragraphs([named, counted])
    }

    fn count(&mut self, counter: CounterId, count: i32) -> Phrase {
        say!(self, "counted", amount = self.phrases.number(count), noun = self.counter(counter))
    }

    pub fn counts(&mut self, counters: impl Iterator<Item = (CounterId, i32)>) -> Option<Phrase> {
        let counts = counters.map(|(it, count)| self.held_value(it, count).unwrap_or_else(|| self.count(it, count)));
        let counts: Vec<_> = counts.collect();
        self.phrases.joined("list", counts)
    }

    pub fn status(&mut self, id: CounterId) -> Option<Phrase> {
        let status = self.pack.counters.get(id)?;
        self.text_or(id, |w| {
            let all = [w.hooks(&status.hooks), w.hooks(status.activated.as_slice()), w.abilities(&status.abilities)];
            w.paragraphs(all)
        })
    }

    pub fn entity_hooks(&mut self, entity: EntityKind) -> Option<Phrase> {
        let definition = self.pack.entities.get(entity)?;
        self.speak_of(entity);
        let all = [self.hooks(&definition.hooks), self.abilities(&definition.abilities)];
        self.paragraphs(all)
    }

    pub fn rule(&mut self, rule: RuleId) -> Option<Phrase> {
        let rule = self.pack.rules.get(rule)?;
        let all = [self.hooks(&rule.hooks), self.abilities(&rule.abilities)];
        self.paragraphs(all)
    }

    fn stats(&mut self, entity: &EntityDef) -> Option<Phrase> {
        let most = entity.max_health.map(|most| (CounterId::MAX_HEALTH, most));
        let health = [(CounterId::HEALTH, entity.health)].into_iter().chain(most).filter(|_| entity.has_health);
        self.counts(health.chain(entity.counters.iter().copied()))
    }

    pub fn intent(&mut self, entity: EntityKind, at: usize) -> Option<Phrase> {
        self.speak_of(entity);
        self.script_text(&self.pack.scripts[self.pack.entities[entity].intents[at].script])
    }

    pub fn intent_name(&mut self, entity: EntityKind, at: usize) -> Option<Phrase> {
        let definition = &self.pack.entities[entity];
        let name = Some(definition.intents[at].about.name()).filter(|name| !name.is_empty())?;
        let english = self.phrases.verbatim(name);
        Some(self.phrases.own(&["intent", definition.about.id(), name], &[], english))
    }

    /// Its `If` and its `InARow`.
    fn intent_limits(&mut self, entity: EntityKind, intent: &Intent) -> Option<Phrase> {
        self.speak_of(entity);
        let condition = intent.condition.as_ref().map(|it| say!(self, "only-if", condition = self.condition(&it.expr)));
        let most = intent.in_a_row.map(|most| self.so_many_times(0_i32.saturating_add_unsigned(most).into()));
        let most = most.map(|times| say!(self, "in-a-row", times));
        self.phrases.joined("notes", condition.into_iter().chain(most))
    }

    pub fn intent_line(&mut self, entity: EntityKind, at: usize, total: i32) -> Phrase {
        let definition = &self.pack.entities[entity];
        let when = match definition.pattern {
            _ if definition.intents.len() == 1 => say!(self, "each-turn"),
            Pattern::Random => {
                let weight = self.phrases.number(0_i32.saturating_add_unsigned(definition.intents[at].weight));
                say!(self, "odds", weight, total = self.phrases.number(total))
            }
            // One that is passed over takes no turn.
            Pattern::Cycle => say!(
                self,
                if definition.is_choosy { "in-step" } else { "in-turn" },
                n = self.phrases.number(at as i32 + 1)
            ),
        };
        let when = self.intent_name(entity, at).map_or(when, |name| say!(self, "named-turn", when, name));
        // An only intent comes whatever they say.
        let limits = self.intent_limits(entity, &definition.intents[at]).filter(|_| definition.intents.len() > 1);
        let when = limits.map_or(when, |note| say!(self, "noun-with-note", noun = when, note));
        let text = self.intent(entity, at).unwrap_or_else(|| say!(self, "sentence", body = self.do_nothing().phrase));
        say!(self, "explained", term = when, text)
    }

    /// What the text so far summons, in brackets.
    pub fn summons(&mut self) -> Option<Phrase> {
        let all = self.describe_summoned().into_iter();
        let all: Vec<_> = all.map(|(term, text)| Some(say!(self, "reminder", term, text))).collect();
        self.paragraphs(all)
    }

    /// The name and the whole text of each kind that has been summoned, and not yet described.
    pub fn describe_summoned(&mut self) -> Vec<(Phrase, Phrase)> {
        let mut all = Vec::new();
        while let Some(&kind) = self.summoned.get_index(all.len()).filter(|_| all.len() < MOST_SUMMONED) {
            let Some(entity) = self.pack.entities.get(kind) else { break };
            self.live.clear();
            self.live_hooks.clear();
            self.let_values.clear();
            (self.held_stacks, self.asking, self.result) = Default::default();
            let stats = match self.stats(entity) {
                Some(stats) => say!(self, if entity.minion { "minion-with" } else { "stats" }, stats),
                None => say!(self, if entity.minion { "minion-without-health" } else { "without-health" }),
            };
            let (mut parts, total) = (vec![Some(stats), self.entity_hooks(kind)], total_weight(entity));
            parts.extend((0..entity.intents.len()).map(|at| Some(self.intent_line(kind, at, total))));
            parts.push(
                (entity.pattern == Pattern::Cycle && entity.intents.len() > 1).then(|| say!(self, "starts-over")),
            );
            all.push((self.entity(kind), self.paragraphs(parts).unwrap_or(stats)));
        }
        self.summoned.clear();
        all
    }
}
