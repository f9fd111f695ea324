//! Rules text. A [`Writer`] turns nodes into clauses, each command through its own template, and `layout` punctuates
//! them.

mod amount;
mod argument;
mod call;
mod condition;
mod english;
mod flow;
mod hook;
pub(crate) mod in_game;
mod layout;
mod modifier;
mod noun;
mod pool;
mod rules_text;
mod writer;

use std::cmp::Ordering;

pub use rules_text::{Piece, PieceKind, RulesText};

use self::layout::{Clause, Form, Head, Line};
use self::noun::Noun;
use self::writer::Writer;
use crate::engine::base::{CardKind, CounterId, EntityKind, RuleId, ZoneId};
use crate::engine::model::{Act, CardDef, Content, Cost, Pack, ParsedTokenSet, Place, Script};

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
}

/// An id that the content lacks has no text.
impl Content {
    /// A card's `Text`, or else what its script, triggers, modifiers and destination do.
    pub fn card_text(&self, card: CardKind) -> RulesText {
        let Some(card) = self.pack.cards.get(card) else { return RulesText::default() };
        let mut w = Writer::new(&self.pack, Noun::you());
        w.whole_card(card, None).held(card.counters.iter().copied().filter(|_| card.about.text.is_none()));
        w.out
    }

    /// A card's printed cost, such as "2 Energy". It is empty for a card with none.
    pub fn cost_text(&self, card: CardKind) -> RulesText {
        let mut w = Writer::new(&self.pack, Noun::you());
        for (index, (resource, cost)) in self.pack.cards.get(card).iter().flat_map(|card| &card.cost).enumerate() {
            let name = w.put_if(index > 0, ", ").aside(|w| w.counter(*resource));
            let amount =
                if let Cost::Amount { amount, .. } = cost { amount } else { &crate::engine::language::Expr::X };
            let trailing = w.counted(amount, Ordering::Equal, &name, false);
            w.add(&trailing);
        }
        w.out
    }

    /// A status's `Text`, or else what its triggers and modifiers do, with "you" as its holder.
    pub fn status_text(&self, status: CounterId) -> RulesText {
        let Some(status) = self.pack.counters.get(status) else { return RulesText::default() };
        let written = status.about.text.as_deref().map(RulesText::plain);
        written.unwrap_or_else(|| {
            Writer::new(&self.pack, Noun::you()).aside(|w| w.hooks(&status.hooks).hooks(status.ability.as_slice()))
        })
    }

    /// What an entity's own triggers and modifiers do. See also [`Content::intents`].
    pub fn entity_text(&self, entity: EntityKind) -> RulesText {
        let Some(definition) = self.pack.entities.get(entity) else { return RulesText::default() };
        Writer::of_entity(&self.pack, entity).aside(|w| w.hooks(&definition.hooks))
    }

    /// What an entity starts with, such as "12 Health, 2 Power".
    pub fn stats_text(&self, entity: EntityKind) -> RulesText {
        let Some(entity) = self.pack.entities.get(entity) else { return RulesText::default() };
        let most = entity.max_health.map(|most| (CounterId::MAX_HEALTH, most));
        let counters = [(CounterId::HEALTH, entity.health)].into_iter().chain(most).chain(entity.counters.clone());
        Writer::new(&self.pack, Noun::you()).aside(|w| w.counts(counters))
    }

    /// An entity's intents, in the order written.
    pub fn intents(&self, entity: EntityKind) -> Vec<IntentText> {
        let Some(definition) = self.pack.entities.get(entity) else { return Vec::new() };
        let intents = definition.intents.iter().map(|intent| IntentText {
            name: intent.about.name.clone(),
            weight: (definition.pattern == crate::engine::language::Pattern::Random).then_some(intent.weight),
            text: layout::paragraph(&Writer::of_entity(&self.pack, entity).script(&self.pack.scripts[intent.script])),
        });
        intents.collect()
    }

    /// What a rule does, with "you" as each entity that it holds for.
    pub fn rule_text(&self, rule: RuleId) -> RulesText {
        let Some(rule) = self.pack.rules.get(rule) else { return RulesText::default() };
        Writer::new(&self.pack, Noun::you()).aside(|w| w.hooks(&rule.hooks))
    }
}

impl ParsedTokenSet {
    /// Its rules text.
    pub fn text(&self) -> RulesText {
        let script = self.script();
        layout::paragraph(&Writer::at(&self.content().pack, script.place).script(script))
    }
}

/// What an opening requirement asks for, such as "Gold ≥ 10".
pub(crate) fn requirement(pack: &Pack, script: &Script, statement: u32) -> RulesText {
    let written = script.statements.get(statement as usize);
    let Some(Act::Require(condition)) = written.map(|written| &script.nodes[written.node as usize].act) else {
        return RulesText::plain("you are alive");
    };
    Writer::at(pack, script.place).aside(|w| w.condition(condition))
}

impl<'a> Writer<'a> {
    /// For a script whose holder is not known.
    fn at(pack: &'a Pack, place: Place) -> Self {
        let mut w = Self::new(pack, Noun::you());
        if let Place::Status(window) | Place::CardTrigger(window) | Place::Trigger(window) = place {
            w.enter_window(window, Noun::you());
        }
        if let Place::Status(_) | Place::Trigger(_) = place {
            w.scene.selection = Noun::one("that card");
        }
        w
    }

    /// A player is "you", and any other entity goes by its name.
    fn of_entity(pack: &'a Pack, entity: EntityKind) -> Self {
        let mut w = Self::new(pack, Noun::you());
        if !pack.entities[entity].player {
            let me = Noun { text: w.aside(|w| w.entity(entity)), is_me: true, ..Noun::default() };
            w.scene = writer::Scene::of(me);
        }
        w
    }

    /// A card's opening conditions are said apart, since it cannot be played without them.
    fn script(&mut self, script: &'a Script) -> Vec<Line> {
        let mut lines = self.scope(script, 0..script.nodes.len() as u32);
        let is_opening =
            |line: &&Line| line.node < script.opening_requirements && matches!(line.form, Form::Head(Head::If, _));
        let count = lines.iter().take_while(is_opening).count();
        if script.place == Place::Card && count > 0 {
            let mut text = RulesText::default();
            for line in lines.drain(..count) {
                if let Form::Head(_, condition) = line.form {
                    text.put(if text.is_empty() { "play only if " } else { " and " }).add(&condition);
                }
            }
            lines.insert(0, Line { node: 0, form: Form::Do(Clause::statement(text), 1) });
        }
        lines
    }

    /// `Text` describes the definition's script, so it gives way to a card's `own`.
    fn whole_card(&mut self, card: &'a CardDef, own: Option<&'a Script>) -> &mut Self {
        if let (Some(text), None) = (&card.about.text, own) {
            return self.put(text);
        }
        let lines = self.script(own.unwrap_or(&self.pack.scripts[card.script]));
        self.live.clear();
        self.put_if(card.face_down, "Played face down.").out.add_sentences(&layout::paragraph(&lines));
        let fate = self.hooks(&card.hooks).aside(|w| match card.destination {
            ZoneId::DISCARD => w,
            ZoneId::PLAY => w.put("Stays in play."),
            ZoneId::EXILE => w.put("Exiled after play."),
            zone => w.put("Goes to your ").zone(zone).put(" after play."),
        });
        self.out.add_sentences(&fate);
        self
    }

    /// A card's own counters.
    fn held(&mut self, counters: impl Iterator<Item = (CounterId, i32)>) -> &mut Self {
        let counts = self.aside(|w| w.counts(counters.filter(|(_, count)| *count != 0)));
        if !counts.is_empty() {
            self.out.add_sentence(RulesText::plain("has ").add(&counts));
        }
        self
    }

    fn counts(&mut self, counters: impl Iterator<Item = (CounterId, i32)>) -> &mut Self {
        counters.enumerate().fold(self, |w, (index, (counter, count))| {
            w.put_if(index > 0, ", ").number(count).put(" ").counter(counter)
        })
    }
}
