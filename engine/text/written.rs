//! A designer's own `Text`, with the numbers and the arguments that it names.

use std::sync::LazyLock;

use super::writer::{Said, Writer};
use crate::engine::model::Defined;
use crate::engine::phrase::Phrase;

/// A part of a written text.
pub(super) enum Written<'t, T> {
    Words(&'t str),
    Slot(T),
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
        let about = self.content.about(id);
        let Some(text) = &about.text else { return generate(self) };
        self.said = Some(Said::default());
        generate(self);
        let amounts = self.said.take().unwrap_or_default().amounts;
        let parts = split(text, |name| amount_named(name, amounts.len()), false);
        let slots: Vec<_> = numbered(1).zip(amounts).collect();
        Some(self.written(&[id.kind_name(self.content), about.id(), "text"], &parts, &slots))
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
