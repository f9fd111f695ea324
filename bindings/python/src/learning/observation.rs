//! A player's view as a row of numbers. It is given the view and not the game, so it can tell nothing else.

use std::collections::HashMap;

use cardscript::content::Defined;
use cardscript::view::{self, Pile, View};
use cardscript::{CardKind, Content, CounterId, EntityKind, QuestionKind, ZoneId};

use super::actions::Actions;
use super::picking::Picking;
use super::slots::Slots;

const QUESTIONS: [(QuestionKind, &str); 8] = [
    (QuestionKind::Entity, "entity"),
    (QuestionKind::Cards, "cards"),
    (QuestionKind::Option, "option"),
    (QuestionKind::YesOrNo, "yes_or_no"),
    (QuestionKind::Number, "number"),
    (QuestionKind::Order, "order"),
    (QuestionKind::Value, "value"),
    (QuestionKind::Response, "response"),
];

/// A later intent counts as the last of these.
const INTENTS: u32 = 8;

/// What the player who decides knows of its decision.
pub struct Deciding<'a> {
    pub picking: &'a Picking,
    pub question: Option<Asked>,
}

pub struct Asked {
    pub kind: QuestionKind,
    pub fewest: usize,
    pub most: usize,
    /// The id of the card that asks, if the player may know it.
    pub by: Option<String>,
    pub occasion: Option<view::Occasion>,
}

/// Where each number goes.
pub struct Observation {
    pub names: Vec<String>,
    cards: Ids,
    kinds: Ids,
    counters: Ids,
    /// By counter, where its named values start among those of all counters.
    values: HashMap<String, (usize, usize)>,
    slots: Vec<Slot>,
    game: usize,
    question: Question,
}

/// The place of each id among its kind.
type Ids = HashMap<String, usize>;

struct Slot {
    flags: usize,
    intent: usize,
    kind: usize,
    counters: usize,
    values: usize,
    zones: HashMap<String, Zone>,
}

struct Zone {
    size: usize,
    count: usize,
    top: usize,
    counters: usize,
}

struct Question {
    kind: usize,
    bounds: usize,
    by: usize,
    card: usize,
    source: usize,
    target: usize,
    taken: usize,
}

fn ids<I: Defined>(content: &Content) -> Vec<String> {
    content.all::<I>().into_iter().map(|id| content.about(id).id().to_owned()).collect()
}

/// Adds a block of numbers, and gives the place of its first.
fn add(names: &mut Vec<String>, block: &str, parts: impl IntoIterator<Item: AsRef<str>>) -> usize {
    let first = names.len();
    names.extend(parts.into_iter().map(|part| format!("{block}.{}", part.as_ref())));
    first
}

impl Observation {
    pub fn new(content: &Content, slots: &Slots, actions: &Actions) -> Self {
        let (cards, kinds, counters) =
            (ids::<CardKind>(content), ids::<EntityKind>(content), ids::<CounterId>(content));
        let (mut value_names, mut values, mut all) = (Vec::new(), HashMap::new(), Vec::new());
        for (counter, id) in content.all::<CounterId>().into_iter().zip(&counters) {
            let named = content.values(counter).iter().map(|&value| content.about(value).id());
            values.insert(id.clone(), (add(&mut value_names, id, named), content.values(counter).len()));
        }
        let names = &mut all;
        let game = add(names, "game", ["round", "reversed", "over", "deciding"]);
        let slot = |(name, has_zones): (String, bool)| {
            let mut add = |block: &str, parts: &[String]| add(names, &format!("{name}{block}"), parts);
            let zones = content.all::<ZoneId>().into_iter();
            let zones = zones.filter(|&zone| has_zones && content.is_shared_zone(zone) == (name == "table"));
            Slot {
                flags: add("", &["present", "me", "turn", "dead", "silenced", "skips"].map(str::to_owned)),
                intent: add(".intent", &Vec::from_iter((0..INTENTS).map(|it| it.to_string()))),
                kind: add(".kind", &kinds),
                counters: add(".counter", &counters),
                values: add(".value", &value_names),
                zones: (zones.map(|zone| content.about(zone).id()))
                    .map(|id| {
                        let size = add(&format!(".{id}"), &["size".to_owned()]);
                        let [count, top] = ["count", "top"].map(|block| add(&format!(".{id}.{block}"), &cards));
                        (id.to_owned(), Zone { size, count, top, counters: add(&format!(".{id}.counter"), &counters) })
                    })
                    .collect(),
            }
        };
        let (each_slot, slot_names) = (slots.names().map(slot).collect(), || slots.names().map(|(name, _)| name));
        let question = Question {
            kind: add(names, "question.kind", QUESTIONS.map(|(_, name)| name)),
            bounds: add(names, "question", ["fewest", "most", "picked", "lowest", "highest", "amount"]),
            by: add(names, "question.by", &cards),
            card: add(names, "question.card", &cards),
            source: add(names, "question.source", slot_names()),
            target: add(names, "question.target", slot_names()),
            taken: add(names, "taken", &actions.names),
        };
        let [cards, kinds, counters] = [cards, kinds, counters].map(|ids| ids.into_iter().zip(0..).collect());
        Self { names: all, cards, kinds, counters, values, slots: each_slot, game, question }
    }

    /// Fills a row of zeros in. `slots` has the entity of each slot.
    pub fn write(&self, row: &mut [f32], view: &View, me: u32, slots: &[Option<u32>], deciding: Option<Deciding<'_>>) {
        let mut row = Row(row);
        let flags = [view.reversed, view.outcome.is_some(), deciding.is_some()].map(f32::from);
        row.put(self.game, [view.round as f32].into_iter().chain(flags));
        for (slot, &number) in self.slots.iter().zip(slots).filter_map(|(slot, it)| Some((slot, it.as_ref()?))) {
            let entity = &view.entities[number as usize];
            let flags = [true, number == me, view.turn == Some(number), entity.dead, entity.silenced].map(f32::from);
            row.put(slot.flags, flags.into_iter().chain([entity.skips as f32]));
            row.add(slot.intent, entity.intent.map(|it| it.min(INTENTS - 1) as usize), 1.0);
            row.add(slot.kind, self.kinds.get(&entity.kind).copied(), 1.0);
            for (counter, &value) in &entity.counters {
                row.add(slot.counters, self.counters.get(counter).copied(), value as f32);
                let named = self.values.get(counter).filter(|(_, count)| (1..=*count as i32).contains(&value));
                row.add(slot.values, named.map(|(first, _)| first + value as usize - 1), 1.0);
            }
            for (zone, pile) in entity.zones.iter().filter_map(|(id, pile)| Some((slot.zones.get(id)?, pile))) {
                self.write_pile(&mut row, zone, pile);
            }
        }
        if let Some(deciding) = deciding {
            self.write_decision(&mut row, slots, deciding);
        }
    }

    fn write_pile(&self, row: &mut Row<'_>, zone: &Zone, pile: &Pile) {
        if let Pile::Hidden(size) = *pile {
            row.put(zone.size, [size as f32]);
        }
        let Pile::Open(cards) = pile else { return };
        // From the bottom up, so that the topmost card of a kind has the last word.
        for (depth, card) in cards.iter().enumerate().rev() {
            let count = card.as_ref().and_then(|card| card.count).unwrap_or(1) as f32;
            row.add(zone.size, Some(0), count);
            let Some((card, &kind)) = card.as_ref().and_then(|it| Some((it, self.cards.get(&it.kind)?))) else {
                continue;
            };
            row.add(zone.count, Some(kind), count);
            row.put(zone.top + kind, [1.0 / (depth + 1) as f32]);
            for (counter, &value) in &card.counters {
                row.add(zone.counters, self.counters.get(counter).copied(), value as f32 * count);
            }
        }
    }

    fn write_decision(&self, row: &mut Row<'_>, slots: &[Option<u32>], Deciding { picking, question }: Deciding<'_>) {
        let at = &self.question;
        picking.taken.iter().for_each(|&action| row.add(at.taken, Some(action as usize), 1.0));
        let Some(Asked { kind, fewest, most, by, occasion }) = question else { return };
        let (lowest, highest) = picking.numbers.unwrap_or_default();
        let amount = occasion.as_ref().and_then(|it| it.amount.as_deref()).and_then(number).unwrap_or(0.0);
        row.add(at.kind, QUESTIONS.iter().position(|it| it.0 == kind), 1.0);
        row.put(
            at.bounds,
            [fewest as f32, most as f32, picking.picks.len() as f32, lowest as f32, highest as f32, amount],
        );
        row.add(at.by, by.and_then(|id| self.cards.get(&id).copied()), 1.0);
        let Some(occasion) = occasion else { return };
        let slot = |entity: Option<u32>| slots.iter().position(|it| it.is_some() && *it == entity);
        row.add(at.card, occasion.card.and_then(|(_, card)| self.cards.get(&card.kind).copied()), 1.0);
        row.add(at.source, slot(Some(occasion.source)), 1.0);
        row.add(at.target, slot(occasion.target), 1.0);
    }
}

/// An amount as a view writes it, such as `3.5` or `1/3`.
fn number(amount: &str) -> Option<f32> {
    let (numerator, denominator) = amount.split_once('/').unwrap_or((amount, "1"));
    Some(numerator.parse::<f32>().ok()? / denominator.parse::<f32>().ok()?)
}

/// Its numbers stay within the range of a counter.
struct Row<'a>(&'a mut [f32]);

impl Row<'_> {
    fn put(&mut self, first: usize, numbers: impl IntoIterator<Item = f32>) {
        self.0[first..]
            .iter_mut()
            .zip(numbers)
            .for_each(|(place, it)| *place = it.clamp(i32::MIN as f32, i32::MAX as f32));
    }

    fn add(&mut self, block: usize, place: Option<usize>, amount: f32) {
        if let Some(place) = place {
            self.put(block + place, [self.0[block + place] + amount]);
        }
    }
}
