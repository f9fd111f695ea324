//! Fills in a template: its slots for a translation, and beside them its English.

use smallvec::SmallVec;

use super::call::Filling;
use super::noun::Noun;
use super::quantity::Quantity;
use crate::engine::language::template::{self, DECK, Part, SELECTED, THIS_STATUS};
use crate::engine::phrase::{Phrase, say};

/// The adjectives that a counted noun may start with, and that languages decline by themselves.
pub(super) const ADJECTIVES: [&str; 2] = ["different", "random"];

#[derive(Default)]
pub(super) struct Filled<'a> {
    slots: SmallVec<[(&'a str, Phrase); 4]>,
    english: SmallVec<[(&'a str, Phrase); 8]>,
}

impl<'a> Filled<'a> {
    pub fn add_slot(&mut self, slot: &'a str, phrase: Phrase) {
        self.slots.push((slot, phrase));
        self.english.push(("", phrase));
    }
}

/// The adjective that a noun starts with, if it does, and the rest.
pub(super) fn split_adjective(noun: &str) -> Option<(&str, &str)> {
    noun.split_once(' ').filter(|(first, _)| ADJECTIVES.contains(first))
}

/// What `{of each who}`, `{to the first who}` and `{into some entity}` make of their argument.
#[derive(Clone, Copy)]
pub(super) enum Quantifier {
    Each,
    First,
    Some,
}

/// The words before a name in braces, without the quantifier that they may end in.
pub(super) fn quantified(words: &str) -> (&str, Option<Quantifier>) {
    let ends = [("each", Quantifier::Each), ("the first", Quantifier::First), ("some", Quantifier::Some)];
    let split = |(end, quantifier)| {
        let kept = words.strip_suffix(end).filter(|kept| kept.is_empty() || kept.ends_with(' '))?;
        Some((kept.trim_end(), Some(quantifier)))
    };
    ends.into_iter().find_map(split).unwrap_or((words, None))
}

/// The parameter in braces that a noun starts with, if more follows, and the rest.
pub(super) fn split_tags(noun: &str) -> Option<(&str, &str)> {
    noun.strip_prefix('{')?.split_once("} ")
}

impl<'a> Filling<'_, 'a> {
    /// With the verb that a clause starts with, and the words after that.
    pub fn start(&mut self, verb: Option<(&str, &str)>) -> Filled<'a> {
        let mut filled = Filled::default();
        if let Some((verb, words)) = verb {
            let (verb, more) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
            filled.english.push(("deed", self.w.phrases.english_verb(verb)));
            self.add_words(&mut filled, more);
            self.add_words(&mut filled, words);
        }
        filled
    }

    pub fn finish(&mut self, id: &[&str], filled: Filled<'a>) -> Phrase {
        let english = self.w.phrases.sequence(&filled.english);
        self.w.phrases.own(id, &filled.slots, english)
    }

    /// What stands between `<` and `>`. One part by itself needs no message.
    pub fn fill_noun(&mut self, id: &[&str], parts: &[Part<'_>]) -> Phrase {
        let mut filled = Filled::default();
        self.fill(&mut filled, parts);
        match (parts, filled.slots.first().copied()) {
            ([_], Some((_, only))) => return only,
            (_, first) => filled.slots.extend(first.map(|(_, first)| ("noun", first))),
        }
        self.finish(id, filled)
    }

    pub fn fill(&mut self, filled: &mut Filled<'a>, mut parts: &[Part<'_>]) {
        while let [part, rest @ ..] = parts {
            parts = rest;
            let (Some(slot), part) = (part.slot(), *part) else {
                let Part::Words(words) = part else { continue };
                self.add_words(filled, words);
                continue;
            };
            let Some(mut quantity) = self.slot(filled, slot, part) else {
                self.take_back(filled, |words| words.strip_suffix(' ').map(|kept| (kept, "")));
                continue;
            };
            let mut english = self.english(filled, part, quantity.noun);
            // "damage to all foes equal to your Block".
            if let (Some(_), [Part::Words(" "), next @ (Part::Optional(_, name) | Part::Each(_, name)), rest @ ..]) =
                (quantity.around, parts)
            {
                parts = rest;
                if let Some(other) = self.slot(filled, name, *next) {
                    let (space, other) = (self.w.phrases.verbatim(" "), self.english(filled, *next, other.noun));
                    english = self.w.phrases.sequence(&[("noun", english), ("", space), ("", other)]);
                }
            }
            quantity.noun.phrase = english;
            let is_first = filled.english.is_empty();
            filled.english.push((if is_first { "noun" } else { "" }, self.w.whole(quantity)));
        }
    }

    fn slot(&mut self, filled: &mut Filled<'a>, name: &str, part: Part<'_>) -> Option<Quantity> {
        let quantity =
            if let Part::Whose(owner, None) = part { Quantity::of(self.owner(owner)) } else { self.part(part)? };
        let params = self.spec.params().iter().map(|param| param.name());
        let slot = params.chain([SELECTED, THIS_STATUS, DECK, "who"]).find(|known| *known == name);
        filled.slots.extend(slot.map(|slot| (slot, self.w.whole(quantity))));
        Some(quantity)
    }

    fn english(&mut self, filled: &mut Filled<'a>, part: Part<'_>, noun: Noun) -> Phrase {
        match part {
            Part::Optional(words, _) if quantified(words).0.is_empty() => noun.phrase,
            Part::Optional(words, _) | Part::Each(words, _) => {
                let parts = [self.w.phrases.verbatim(quantified(words).0), self.w.phrases.verbatim(" "), noun.phrase];
                self.w.phrases.sequence(&parts.map(|part| ("", part)))
            }
            Part::Does(_, verb) => {
                let deed = self.start(Some((verb, ""))).english;
                say!(self.w, "told", subject = self.w.subject(noun), deed = self.w.phrases.sequence(&deed))
            }
            Part::Whose(_, None) => {
                let owner = self.w.subject(noun);
                say!(
                    self.w,
                    "whose",
                    owner = if noun.is_long { say!(self.w, "bracketed", inside = owner) } else { owner }
                )
            }
            // "the effect of it" is "its effect".
            Part::Name(_) if noun.is_pronoun => {
                let owned = self.take_back(filled, |words| {
                    let (kept, owned) = words.strip_suffix(" of ")?.rsplit_once("the ")?;
                    (!owned.contains(' ')).then_some((kept, owned))
                });
                owned.map_or(noun.phrase, |owned| self.w.whose(noun, owned))
            }
            _ => noun.phrase,
        }
    }

    fn add_words(&mut self, filled: &mut Filled<'a>, words: &str) {
        if !words.is_empty() {
            filled.english.push((WORDS, self.w.phrases.verbatim(words)));
        }
    }

    /// Splits the template's latest words into what stays and what is given back.
    fn take_back(&mut self, filled: &mut Filled<'a>, split: fn(&str) -> Option<(&str, &str)>) -> Option<Phrase> {
        let (_, last) = filled.english.last_mut().filter(|(slot, _)| *slot == WORDS)?;
        let (kept, taken) = self.w.phrases.split_verbatim(*last, split)?;
        *last = kept;
        Some(taken)
    }

    /// The noun of `{n a random {tag} card}`.
    pub fn counted_noun(&mut self, noun: &str, is_countable: bool) -> Phrase {
        if let Some((adjective, rest)) = split_adjective(noun) {
            let noun = self.counted_noun(rest, is_countable);
            return self.w.adjective(adjective, noun);
        } else if let Some((tags, rest)) = split_tags(noun).and_then(|(name, rest)| Some((self.tags(name)?, rest))) {
            let noun = self.counted_noun(rest, is_countable);
            return self.w.tagged(&tags, noun);
        }
        let parts = template::parts(noun, self.spec.params());
        let last = parts.len().saturating_sub(1);
        let phrases = parts.into_iter().enumerate().filter_map(|(at, part)| match part {
            Part::Words(words) if at == last => Some(("noun", self.w.phrases.english_noun(words, is_countable))),
            part => Some((if at == last { "noun" } else { "" }, self.part(part).map(|it| self.w.whole(it))?)),
        });
        match phrases.collect::<SmallVec<[_; 4]>>()[..] {
            [(_, english)] if !noun.contains('{') => self.w.phrases.own(&["noun", noun], &[], english),
            [(_, only)] => only,
            ref several => self.w.phrases.sequence(several),
        }
    }
}

/// Marks a template's own words among its English.
const WORDS: &str = "words";
