//! A designer's own `Text`, with the numbers and the arguments that it names.

use std::sync::LazyLock;

use super::writer::{Said, Writer};
use crate::engine::base::name::fold;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::model::Defined;
use crate::engine::phrase::Phrase;
use indexmap::IndexSet;

/// A part of a written text.
pub(super) enum Written<'t, T> {
    Words(&'t str),
    Slot(T),
}

/// What braces in a `Text` can name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Braced<'a> {
    Amount(usize),
    /// One of its `Numbers`.
    Number(&'a str, Fraction),
    /// A counter of its `Each`.
    Counter(CounterId, i32),
}

impl<'t, T> Written<'t, T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Written<'t, U> {
        match self {
            Self::Words(words) => Written::Words(words),
            Self::Slot(slot) => Written::Slot(change(slot)),
        }
    }
}

/// What a translation calls numbered slots, from `first` on: `n1`, `n2` and so on.
pub(super) fn numbered<'a>(first: usize) -> impl Iterator<Item = &'a str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| (0..100).map(|number| format!("n{number}")).collect());
    NAMES[first..].iter().map(|name| name.as_str())
}

/// What a translation calls an alias's parameter: its name, or `p1` and so on if that is not just ASCII letters.
pub(super) fn parameter_slot(place: usize, name: &str) -> &str {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| (0..100).map(|number| format!("p{number}")).collect());
    let is_plain = !name.starts_with('_') && name.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    NAMES.get(place).filter(|_| !is_plain).map_or(name, |it| it)
}

/// Splits a text at each `{name}` that `find` knows, and at each `$name` if it `takes_dollars`. All else is words.
pub(super) fn split<T>(text: &str, find: impl Fn(&str) -> Option<T>, takes_dollars: bool) -> Vec<Written<'_, T>> {
    let (mut parts, mut done) = (Vec::new(), 0);
    for (at, mark) in text.match_indices(['{', '$']).filter(|it| takes_dollars || it.1 == "{") {
        let rest = &text[at + 1..];
        let rest = if takes_dollars && mark == "{" { rest.strip_prefix('$').unwrap_or(rest) } else { rest };
        let (name, after) = rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
        let after = if mark == "{" { after.strip_prefix('}') } else { Some(after) };
        if let Some((after, slot)) = after.filter(|_| at >= done).and_then(|after| Some((after, find(name)?))) {
            parts.extend([Written::Words(&text[done..at]), Written::Slot(slot)]);
            done = text.len() - after.len();
        }
    }
    parts.push(Written::Words(&text[done..]));
    parts
}

/// The place among a script's amounts that `{1}` and the like name.
pub(super) fn amount_named(name: &str, amounts: usize) -> Option<usize> {
    let number = name.parse::<usize>().ok().filter(|_| !name.starts_with('0'))?;
    (number <= amounts.min(numbered(1).count())).then(|| number - 1)
}

impl<'a> Writer<'a> {
    /// What `generate` makes, unless the definition has a `Text`. That can name the amounts which it comes upon.
    pub fn text_or(&mut self, id: impl Defined, generate: impl FnOnce(&mut Self) -> Option<Phrase>) -> Option<Phrase> {
        let (kind, about) = (id.kind_name(self.content), self.content.about(id));
        if about.text.is_none() {
            return generate(self);
        }
        let outer = self.said.replace(Said::default());
        generate(self);
        let amounts = std::mem::replace(&mut self.said, outer).unwrap_or_default().amounts;
        self.said.iter_mut().for_each(|outer| outer.amounts.extend(&amounts));

        let mut heirs = [vec![about], self.text_bases(kind, about)].concat();
        let first = heirs.pop()?;
        let is_of_each = self.has_each(kind, first);
        let find = |name: &str| {
            let of_each = is_of_each.then(|| self.counter_of_each(about, name)).flatten();
            let number = || about.numbers.get_key_value(&*fold(name)).map(|(name, it)| Braced::Number(name, *it));
            let amount = amount_named(name, amounts.len()).map(Braced::Amount);
            amount.or(of_each.map(|(counter, number)| Braced::Counter(counter, number))).or_else(number)
        };
        let mut slots: Vec<_> = numbered(1).zip(amounts.iter().copied()).collect();
        let mut named = IndexSet::new();
        let parts = split(first.text.as_deref()?, find, false).into_iter().map(|part| {
            part.map(|it| if let Braced::Amount(at) = it { at } else { slots.len() + named.insert_full(it).0 })
        });
        let parts: Vec<_> = parts.collect();
        slots.extend((1..).zip(named).filter_map(|(at, it)| match it {
            Braced::Amount(_) => None,
            Braced::Number(name, number) => Some((parameter_slot(at, name), self.phrases.number(number))),
            Braced::Counter(counter, number) => {
                Some((parameter_slot(at, self.content.about(counter).id()), self.value_or_number(counter, number)))
            }
        }));
        let variant = self.variant(kind, about, |it| it.text.as_deref());
        let text = self.written(&[kind, first.id(), "text", &variant], &parts, &slots);
        // An heir may have a translation of its own all the same.
        Some(heirs.iter().rev().fold(text, |text, heir| {
            self.allow_like(&[kind, heir.id(), "text"], &[kind, first.id(), "text"]);
            self.phrases.own(&[kind, heir.id(), "text"], &slots, text)
        }))
    }

    /// Each slot of the parts is a place among `slots`.
    pub fn written(&mut self, id: &[&str], parts: &[Written<'_, usize>], slots: &[(&'a str, Phrase)]) -> Phrase {
        self.want_written(id, parts, slots.iter().map(|slot| slot.0));
        let parts = parts.iter().map(|part| match *part {
            Written::Words(words) => ("", self.phrases.verbatim(words)),
            Written::Slot(at) => ("", slots[at].1),
        });
        let parts: Vec<_> = parts.collect();
        let english = self.phrases.sequence(&parts);
        self.phrases.own(id, slots, english)
    }
}
