//! Writes out the cards of each `Each`.

use super::loader::Loader;
use super::read::Read;
use crate::engine::base::limits;
use crate::engine::base::name::{fold, is_name, quoted, title};
use crate::engine::language::schema::{Amounts, Card, Definition, Word};
use crate::formats::Spanned;

impl Loader {
    /// For each definition, the cards of its `Each`, so far with only their ids and counters.
    pub(super) fn write_out_each(&mut self, reads: &[Read]) -> Vec<Vec<Definition>> {
        let mut room = limits::DEFINITIONS.saturating_sub(reads.len());
        let written = reads.iter().map(|read| {
            let Definition::Card(id, card) = &read.definition else { return Vec::new() };
            let cards = if card.each.0.is_empty() { Vec::new() } else { self.each(id, card, room) };
            room -= cards.len();
            cards
        });
        written.collect()
    }

    fn each(&mut self, id: &Word, card: &Card, room: usize) -> Vec<Definition> {
        let (errors, mut count) = (self.report.errors, 1usize);
        for (counter, values) in &card.each.0 {
            if values.is_empty() {
                self.error(values.span, format!("`Each` needs a value or more for {}", quoted(counter)));
            }
            for value in values.iter().filter(|it| !is_name(it) && it.parse::<u32>().is_err()) {
                self.error(value.span, "a value in `Each` is a name from some `Values`, or a whole number from 0 up");
            }
            count = count.saturating_mul(values.len());
        }
        let fits = count <= room && self.count_nodes(count.saturating_mul(card.each.0.len()), id.span);
        if count > room {
            let limit = format!("a pack has at most {} definitions, with those of each `Each`", limits::DEFINITIONS);
            self.error(id.span, limit);
        }
        let count = if fits && self.report.errors == errors { count } else { 0 };
        (0..count).map(|number| numbered(id, card, number)).collect()
    }
}

/// The first counter changes slowest.
fn numbered(id: &Word, card: &Card, mut number: usize) -> Definition {
    let pick = |(counter, values): &(Word, Spanned<Vec<Word>>)| {
        let value = values[number % values.len()].clone();
        number /= values.len();
        (counter.clone(), value)
    };
    let mut counters: Vec<_> = card.each.0.iter().rev().map(pick).collect();
    counters.reverse();
    let one = Card { base: Some(id.clone()), counters: Amounts(counters), ..Card::default() };
    Definition::Card(id_with(id, &one), Box::new(one))
}

fn id_with(id: &Word, one: &Card) -> Word {
    let value = one.counters.0.iter().fold(id.value.clone(), |id, (_, value)| format!("{id}_{}", value.value));
    Spanned { value, span: id.span }
}

/// A card that has been written out, with the words of its base, which other heirs do not have.
pub(super) fn one_of_each(base: &Definition, one: &Definition) -> Definition {
    let mut named = one.clone();
    if let (Definition::Card(_, base), Definition::Card(_, one)) = (base, &mut named) {
        (one.name, one.plural, one.article) = (base.name.clone(), base.plural.clone(), base.article.clone());
    }
    named
}

/// Puts the values of the card as it was written out into the words and the data of what it has come to.
pub(super) fn fill_in(whole: &mut Definition, one: &Definition) {
    if let (Definition::Card(_, whole), Definition::Card(_, one)) = (whole, one) {
        for words in [&mut whole.name, &mut whole.plural, &mut whole.text].into_iter().flatten() {
            *words = with_values(words, &one.counters, title);
        }
        whole.data.change_texts(|text| with_values(text, &one.counters, str::to_owned));
    }
}

/// Other braces stay, for rules text to fill.
fn with_values(words: &str, counters: &Amounts, shown: fn(&str) -> String) -> String {
    let mut parts = words.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |filled, part| {
        let value = |(name, rest)| Some((&counters.0.iter().find(|it| fold(&it.0) == fold(name))?.1, rest));
        match part.split_once('}').and_then(value) {
            Some((value, rest)) => filled + &shown(value) + rest,
            None => filled + "{" + part,
        }
    })
}
