//! Names and texts that several definitions have from one, so that they are translated once.

use indexmap::IndexSet;

use super::writer::Writer;
use super::written::{Written, parameter_slot, split};
use crate::engine::base::name::{fold, title};
use crate::engine::base::{CardKind, CounterId, Id};
use crate::engine::model::{About, CardDef};
use crate::engine::phrase::Phrase;

/// How long a text may be to stand whole in the id of its message, and how many words of any other do.
const WHOLE_BYTES: usize = 48;
const FIRST_WORDS: usize = 4;

/// What stands for a text in the id of its message: its words, and a checksum unless those tell it from any other.
pub(super) fn words_id(text: &str) -> String {
    let plain = text.trim().trim_end_matches(['.', '?', '!']);
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    if (1..=WHOLE_BYTES).contains(&plain.len()) && plain.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ') {
        return words.collect::<Vec<_>>().join(" ");
    }
    let first = words.take(FIRST_WORDS).filter(|word| word.len() <= WHOLE_BYTES);
    first.map(|word| format!("{word} ")).collect::<String>() + &format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

impl<'a> Writer<'a> {
    fn card_about(&self, kind: &str, about: &About) -> Option<&'a CardDef> {
        let pack = self.pack;
        (kind == "card").then(|| pack.cards.find(about.id())).flatten().map(|it| &pack.cards[it])
    }

    /// Whether it is a card with `Each` whose `Name` is that of its cards.
    pub fn names_each(&self, kind: &str, about: &About) -> bool {
        about.is_abstract && about.name() != title(about.id()) && self.has_each(kind, about)
    }

    pub fn has_each(&self, kind: &str, about: &About) -> bool {
        about.is_abstract && self.card_about(kind, about).is_some_and(|it| !it.each.is_empty())
    }

    /// The counter that `{name}` stands for on a card of an `Each`, with its number there.
    pub fn counter_of_each(&self, about: &About, name: &str) -> Option<(CounterId, i32)> {
        let (counter, card) = (self.pack.counters.find(name)?, self.card_about("card", about)?);
        Some((counter, card.counters.iter().find(|it| it.0 == counter).map_or(0, |it| it.1)))
    }

    pub fn value_or_number(&mut self, counter: CounterId, number: i32) -> Phrase {
        match self.content.named_value(counter, number) {
            Some(value) => self.any_name(value),
            None => self.phrases.number(number),
        }
    }

    /// Whether those are the words that a card gets from those of an `Each`.
    fn is_filled_in(&self, about: &About, words: &str, of_each: &str) -> bool {
        let parts = split(of_each, |name| self.counter_of_each(about, name), false).into_iter();
        let filled = parts.map(|part| match part {
            Written::Words(words) => words.to_owned(),
            Written::Slot((counter, number)) => match self.content.named_value(counter, number) {
                Some(value) => title(self.content.about(value).id()),
                None => number.to_string(),
            },
        });
        filled.collect::<String>() == words
    }

    /// The bases from which a definition has its `Text`, the nearest first.
    pub fn text_bases(&self, kind: &str, about: &'a About) -> Vec<&'a About> {
        let (pack, mut heir) = (self.pack, about);
        let bases = about.bases.iter().rev().map_while(|&base| {
            let base = match kind {
                "card" => &pack.cards.get(CardKind::at(base as usize))?.about,
                "status" => &pack.counters.get(CounterId::at(base as usize))?.about,
                _ => return None,
            };
            let (text, its) = (std::mem::replace(&mut heir, base).text.as_ref()?, base.text.as_ref()?);
            (text == its || self.has_each(kind, base) && self.is_filled_in(about, text, its)).then_some(base)
        });
        bases.collect()
    }

    /// The name of a card of an `Each`, by the message of them all.
    pub fn name_of_each(&mut self, kind: &str, about: &About, like: Phrase, english: Phrase) -> Option<Phrase> {
        let base = about.bases.last().filter(|_| kind == "card")?;
        let base = &self.pack.cards.get(CardKind::at(*base as usize))?.about;
        if !self.names_each(kind, base) || !self.is_filled_in(about, about.name(), base.name()) {
            return None;
        }
        let mut names = IndexSet::new();
        let parts = split(base.name(), |name| self.counter_of_each(about, name), false).into_iter();
        let parts: Vec<_> = parts.map(|part| part.map(|it| names.insert_full(it).0)).collect();
        let slots = (1..).zip(names).map(|(at, (counter, number))| {
            (parameter_slot(at, self.content.about(counter).id()), self.value_or_number(counter, number))
        });
        let mut slots: Vec<_> = slots.collect();
        self.want_written(&[kind, base.id()], &parts, slots.iter().map(|it| it.0));
        slots.push(("noun", like));
        Some(self.phrases.own(&[kind, base.id()], &slots, english))
    }

    /// Abilities of one id share their messages, but for one whose words differ from the first's.
    pub fn variant(&self, kind: &str, about: &About, words: fn(&About) -> Option<&str>) -> String {
        let first = (kind == "ability").then(|| self.pack.abilities.find(&fold(about.id()))).flatten();
        let own = words(about).filter(|own| first.is_some_and(|it| words(self.content.about(it)) != Some(own)));
        own.map(words_id).unwrap_or_default()
    }
}
