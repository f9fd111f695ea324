//! Finds what each definition is based on, and writes out the cards of each `Each`.
//!
//! Nothing is merged beforehand. A definition is checked from its *layers*, the furthest base first, so that a mistake
//! is shown in the file that has it.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use smallvec::SmallVec;

use super::loader::Loader;
use super::read::Read;
use crate::engine::base::name::{fold, is_name, quoted, title};
use crate::engine::base::{Problem, limits};
use crate::engine::language::schema::{Ability, Amounts, Card, Definition, Word};
use crate::formats::Spanned;

/// A definition with all that it is made of.
pub(super) struct Member<'a> {
    pub read: &'a Read,
    /// Its bases, then itself, and then any card that adds to it.
    all: SmallVec<[&'a Read; 1]>,
    bases: usize,
    /// Whether it is one of the cards of its base's `Each`.
    pub is_of_each: bool,
}

/// Properties of one kind of definition, each with where it was read.
pub(super) type Layers<'a, T> = SmallVec<[(&'a Read, &'a T); 1]>;

impl<'a> Member<'a> {
    pub fn layers<T>(&self, properties: fn(&Definition) -> Option<&T>) -> Layers<'a, T> {
        self.all.iter().filter_map(|read| Some((*read, properties(&read.definition)?))).collect()
    }

    /// Those of its layers that are no base's, from which alone it has its name.
    pub fn own<'l, L>(&self, layers: &'l [L]) -> &'l [L] {
        &layers[self.bases..]
    }

    /// Itself, and any card that adds to it.
    pub fn reads(&self) -> impl Iterator<Item = &'a Read> {
        self.own(&self.all).iter().copied()
    }

    pub fn bases(&self) -> impl DoubleEndedIterator<Item = &'a Word> {
        self.all[..self.bases].iter().filter_map(|read| read.definition.id())
    }
}

impl Definition {
    pub(super) fn base(&self) -> Option<&Word> {
        match self {
            Self::Card(_, it) => it.base.as_ref(),
            Self::Entity(_, it) => it.base.as_ref(),
            Self::Status(_, it) => it.base.as_ref(),
            _ => None,
        }
    }

    pub(super) fn abilities(&self) -> &[Spanned<Ability>] {
        match self {
            Self::Card(_, it) => &it.abilities,
            Self::Entity(_, it) => it.abilities.as_deref().unwrap_or_default(),
            Self::Status(_, it) => &it.abilities,
            Self::Rule(_, it) => &it.abilities,
            _ => &[],
        }
    }

    pub(super) fn card(&self) -> Option<&Card> {
        if let Self::Card(_, card) = self { Some(card) } else { None }
    }

    /// Definitions of one kind with the same id have the same.
    fn key(&self, id: &str) -> (Discriminant<Self>, String) {
        (discriminant(self), fold(id).into_owned())
    }
}

impl Loader {
    /// For each definition, the cards of its `Each`.
    pub(super) fn write_out_each(&mut self, definitions: &[Read]) -> Vec<Vec<Read>> {
        let mut room = limits::DEFINITIONS.saturating_sub(definitions.len());
        let written = definitions.iter().map(|read| {
            let Definition::Card(id, card) = &read.definition else { return Vec::new() };
            let cards = if card.each.0.is_empty() { Vec::new() } else { self.each(read, id, card, room) };
            room -= cards.len();
            cards
        });
        written.collect()
    }

    fn each(&mut self, read: &Read, id: &Word, card: &Card, room: usize) -> Vec<Read> {
        self.turn_to(read);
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
        // Each card has a copy of its words.
        let words = [&card.name, &card.text].into_iter().flatten().map(String::len).sum::<usize>();
        self.count_nodes(count.min(room).saturating_mul(card.each.0.len() + words / 32), id.span);
        if count > room {
            let limit = format!("a pack has at most {} definitions, with those of each `Each`", limits::DEFINITIONS);
            self.error(id.span, limit);
        }
        let count = if self.report.errors > errors { 0 } else { count };
        (0..count).map(|number| read.with(one_of_each(id, card, number))).collect()
    }

    /// Each definition in the order written, with the cards of an `Each` after it. One that adds to such a card is
    /// among that card's layers.
    pub(super) fn members<'a>(&mut self, definitions: &'a [Read], of_each: &'a [Vec<Read>]) -> Vec<Member<'a>> {
        let key = |read: &Read| read.definition.id().map(|id| read.definition.key(id));
        let mut added: HashMap<_, _> = of_each.iter().flatten().filter_map(key).map(|key| (key, None)).collect();
        let mut members = Vec::with_capacity(definitions.len());
        for (read, cards) in definitions.iter().zip(of_each) {
            match (!added.is_empty()).then(|| key(read)).flatten().and_then(|key| added.get_mut(&key)) {
                Some(addition @ None) => *addition = Some(self.addition(read)),
                _ => members.push((read, false)),
            }
            members.extend(cards.iter().map(|card| (card, true)));
        }
        let has_bases = members.iter().any(|(read, _)| read.definition.base().is_some());
        let named = members.iter().rev().filter(|_| has_bases).filter_map(|(read, _)| Some((key(read)?, *read)));
        let named: HashMap<_, _> = named.collect();
        let own = |read: &'a Read| {
            let addition = (!added.is_empty()).then(|| *added.get(&key(read)?)?).flatten();
            [read].into_iter().chain(addition)
        };
        let members = members.into_iter().map(|(read, is_of_each)| {
            let base = |read: &&Read| named.get(&read.definition.key(read.definition.base()?)).copied();
            let mut bases: Vec<_> = std::iter::successors(base(&read), base).take(limits::DEPTH + 1).collect();
            if bases.len() > limits::DEPTH {
                self.too_many_bases(read, &std::mem::take(&mut bases));
            }
            let mut all: SmallVec<_> = bases.into_iter().rev().flat_map(own).collect();
            let bases = all.len();
            all.extend(own(read));
            Member { read, all, bases, is_of_each }
        });
        members.collect()
    }

    fn addition<'a>(&mut self, read: &'a Read) -> &'a Read {
        if let Definition::Card(id, card) = &read.definition
            && (card.base.is_some() || !card.each.0.is_empty())
        {
            self.turn_to(read);
            self.error(id.span, format!("{} adds to a card of an `Each`, so it has no `Base` or `Each`", quoted(id)));
        }
        read
    }

    fn too_many_bases(&mut self, read: &Read, bases: &[&Read]) {
        let circle = bases.iter().position(|base| std::ptr::eq(*base, read));
        let is_in_circle = |base: &&Read| std::ptr::eq(*base, bases[limits::DEPTH]);
        let message = match circle {
            Some(last) => {
                let ids = [read].into_iter().chain(bases[..=last].iter().copied()).filter_map(|it| it.definition.id());
                format!("a definition cannot be its own base: {}", ids.map(|id| &***id).collect::<Vec<_>>().join(" → "))
            }
            // Those of the circle speak for themselves.
            None if bases[..limits::DEPTH].iter().any(is_in_circle) => return,
            None => format!("bases nest at most {} deep", limits::DEPTH),
        };
        self.turn_to(read);
        read.definition.base().into_iter().for_each(|base| self.problem(Problem::new(base.span, message.clone())));
    }

    /// A property as the last layer that gives it has it. Problems are then reported in that layer's file.
    pub(super) fn latest<'a, T, P>(
        &mut self,
        layers: &[(&Read, &'a T)],
        property: impl Fn(&'a T) -> Option<P>,
    ) -> Option<P> {
        let (read, found) = layers.iter().rev().find_map(|(read, it)| Some((read, property(it)?)))?;
        self.turn_to(read);
        Some(found)
    }

    /// What `check` makes of each layer's list, one after another.
    pub(super) fn joined<'a, T, P, R>(
        &mut self,
        layers: &[(&Read, &'a T)],
        list: impl Fn(&'a T) -> &'a [P],
        mut check: impl FnMut(&mut Self, &'a [P]) -> Vec<R>,
    ) -> Vec<R>
    where
        P: 'a,
    {
        let mut joined = Vec::new();
        for (read, properties) in layers.iter().filter(|(_, it)| !list(it).is_empty()) {
            self.turn_to(read);
            // Many heirs of one large base must not take more than a pack could have written out.
            if layers.len() == 1 || self.count_nodes(list(properties).len(), read.span) {
                joined.extend(check(self, list(properties)));
            }
        }
        joined
    }
}

/// The first counter changes slowest.
fn one_of_each(id: &Word, card: &Card, mut number: usize) -> Definition {
    let pick = |(counter, values): &(Word, Spanned<Vec<Word>>)| {
        let value = values[number % values.len()].clone();
        number /= values.len();
        (counter.clone(), value)
    };
    let mut counters: Vec<_> = card.each.0.iter().rev().map(pick).collect();
    counters.reverse();
    let own_id = counters.iter().fold(id.value.clone(), |id, (_, value)| format!("{id}_{}", value.value));
    let filled = |words: &Option<String>| words.as_ref().map(|words| with_values(words, &counters));
    let (name, plural, text) = (filled(&card.name), filled(&card.plural), filled(&card.text));
    let (base, article, counters) = (Some(id.clone()), card.article.clone(), Amounts(counters));
    let one = Card { base, name, plural, article, text, counters, ..Card::default() };
    Definition::Card(Spanned { value: own_id, span: id.span }, Box::new(one))
}

/// Other braces stay, for rules text to fill.
fn with_values(words: &str, counters: &[(Word, Word)]) -> String {
    let mut parts = words.split('{');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |filled, part| {
        let value = |(name, rest)| Some((&counters.iter().find(|it| fold(&it.0) == fold(name))?.1, rest));
        match part.split_once('}').and_then(value) {
            Some((value, rest)) => filled + &title(value) + rest,
            None => filled + "{" + part,
        }
    })
}
