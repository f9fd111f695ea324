//! A game's own values, selectors and requirements, and its handlers' words.

use super::noun::Noun;
use super::writer::Writer;
use super::written::{Written, numbered, parameter_slot, split};
use crate::engine::base::name::title;
use crate::engine::base::{CommandId, Fraction, SelectorId, ValueId};
use crate::engine::executor::{Slot, Words};
use crate::engine::language::{Arg, Base, Given, OwnWord, Param, Sort, Spec, Template, WordedArgument, Wording};
use crate::engine::phrase::{Phrase, say};
use crate::engine::state::Thing;

/// Splits a text at `{0}`, `{1}` and so on, as far as it has that many slots and a translation can name them.
fn by_number(text: &str, slots: usize) -> Vec<Written<'_, usize>> {
    split(text, |name| name.parse().ok().filter(|at| *at < slots), false)
}

fn by_name<'t>(text: &'t str, params: &[Param]) -> Vec<Written<'t, usize>> {
    split(text, |name| params.iter().position(|param| param.name() == name), false)
}

fn slots_of<'a>(params: &[Param]) -> impl Iterator<Item = &'a str> {
    params.iter().enumerate().map(|(at, param)| parameter_slot(at + 1, param.name()))
}

/// One with no text reads as its name, and then its arguments.
fn template_of(word: &OwnWord) -> String {
    let argument = |at| {
        let before = if at == 0 {
            " of "
        } else if at + 1 == word.params.len() {
            " and "
        } else {
            ", "
        };
        format!("{before}{{{at}}}")
    };
    let made_up = || (0..word.params.len()).map(argument).fold(title(&word.name.to_lowercase()), |all, it| all + &it);
    word.text.clone().unwrap_or_else(made_up)
}

impl<'a> Writer<'a> {
    #[inline(never)]
    pub fn game_value(&mut self, value: ValueId, arguments: &[Given]) -> Phrase {
        self.own_word("value", &self.pack.registry.values[value].word, arguments)
    }

    #[inline(never)]
    pub fn game_selector(&mut self, selector: SelectorId, arguments: &[Given]) -> Noun {
        let selector = &self.pack.registry.selectors[selector];
        let noun = self.own_word("selector", &selector.word, arguments);
        if selector.is_single {
            return Noun { is_long: true, ..Noun::one(say!(self, "the", noun)) };
        }
        let members = say!(self, "plural", noun);
        self.the_members(members)
    }

    /// What follows "if".
    #[inline(never)]
    pub fn game_requirement(&mut self, command: CommandId, arguments: &[Given]) -> Phrase {
        let spec = &self.pack.registry.commands[command].spec;
        let template = spec.template(&self.wording_of(spec, arguments));
        self.want_requirement(spec, &template);
        let (id, parts) = (["command", spec.name(), &template.case], by_name(&template.text, spec.params()));
        self.filled(&id, &parts, slots_of(spec.params()), spec.params(), arguments)
    }

    fn wording_of(&self, spec: &Spec, arguments: &[Given]) -> Wording {
        let worded = |given: &Given| {
            let mut it = WordedArgument::default();
            match given {
                Given::Name(Arg::Missing) => return None,
                Given::Amount(amount) => {
                    it.number = amount.constant();
                    it.is_negative = self.has_minus(amount) || it.number.is_some_and(|it| it < Fraction::ZERO);
                }
                Given::Members(members) => {
                    it.is_me = members.is_just(&Base::ME);
                    it.zone = if let Base::Zone(_, zone) = members.base { Some(zone) } else { None };
                }
                Given::Name(name) => {
                    (it.counter, it.zone, it.keyword) = (name.counter(), name.zone(), name.keyword());
                    it.is_shared = super::wording::is_shared(self.content, name);
                }
            }
            Some(it)
        };
        let who =
            if let (Some(Given::Members(who)), true) = (arguments.last(), spec.takes_who()) { Some(who) } else { None };
        Wording {
            arguments: arguments.iter().map(worded).collect(),
            on_me: who.is_some_and(|who| who.is_just(&Base::ME)),
            on_cards: who.is_some_and(|who| who.sort == Sort::Cards),
            new_cards: false,
            from: None,
            window: self.scene.only_window(),
        }
    }

    fn own_word(&mut self, kind: &str, word: &OwnWord, arguments: &[Given]) -> Phrase {
        let template = template_of(word);
        self.filled(&[kind, &word.name], &by_number(&template, arguments.len()), numbered(0), &word.params, arguments)
    }

    fn filled(
        &mut self,
        id: &[&str],
        parts: &[Written<'_, usize>],
        slots: impl Iterator<Item = &'a str>,
        params: &[Param],
        arguments: &[Given],
    ) -> Phrase {
        let mut phrases = Vec::with_capacity(arguments.len());
        for (argument, param) in arguments.iter().zip(params) {
            phrases.push(self.given(argument, param));
        }
        // An argument is spelled out once, or nested values would double the text at each level.
        let (mut said, mut english) = (vec![false; arguments.len()], Vec::new());
        for part in parts {
            let phrase = match *part {
                Written::Words(words) => self.phrases.verbatim(words),
                Written::Slot(at) if std::mem::replace(&mut said[at], true) => self.again(&arguments[at], phrases[at]),
                Written::Slot(at) => phrases[at],
            };
            english.push(("", phrase));
        }
        let (english, slots) = (self.phrases.sequence(&english), slots.zip(phrases).collect::<Vec<_>>());
        self.phrases.own(id, &slots, english)
    }

    fn given(&mut self, argument: &Given, param: &Param) -> Phrase {
        match argument {
            Given::Amount(amount) => self.argument(amount),
            Given::Members(members) => self.noun(members).phrase,
            Given::Name(name) => self.named(name, &[], param).unwrap_or_else(|| self.phrases.verbatim("")),
        }
    }

    #[inline(never)]
    fn again(&mut self, argument: &Given, phrase: Phrase) -> Phrase {
        match argument {
            Given::Amount(amount) if !self.is_terse(amount) => self.that("noun-amount").phrase,
            Given::Members(members) if !members.is_just(&Base::ME) => self.that(members.sort.member()).phrase,
            Given::Amount(_) | Given::Members(_) | Given::Name(_) => phrase,
        }
    }

    /// A prompt or an option. `name` gives that of an entity or a card, unless the reader may not know it.
    pub fn handlers_words(&mut self, words: &Words, name: &dyn Fn(&mut Self, Thing) -> Option<Phrase>) -> Phrase {
        let slot = |(id, slot): (_, &Slot)| match slot {
            Slot::Number(number) => (id, self.phrases.number(*number)),
            Slot::Text(text) => (id, self.quotation(SAYING, text)),
            Slot::Name(thing) => (
                id,
                name(self, *thing).unwrap_or_else(|| {
                    let sort = if thing.card().is_some() { Sort::Cards } else { Sort::Entities };
                    say!(self, "a", noun = say!(self, sort.member()))
                }),
            ),
        };
        let slots: Vec<_> = numbered(0).zip(&words.slots).map(slot).collect();
        let id = super::family::words_id(&words.english);
        self.written(&[SAYING, &id], &by_number(&words.english, slots.len()), &slots)
    }

    pub fn want_requirement(&mut self, spec: &Spec, template: &Template<'_>) {
        let parts = by_name(&template.text, spec.params());
        self.want_written(&["command", spec.name(), &template.case], &parts, slots_of(spec.params()));
    }

    pub fn want_own_words(&mut self) {
        let (registry, most) = (&self.pack.registry, numbered(0).count());
        let values = registry.values().map(|it| ("value", &it.word));
        for (kind, word) in values.chain(registry.selectors().map(|it| ("selector", &it.word))) {
            let (template, count) = (template_of(word), word.params.len().min(most));
            self.want_written(&[kind, &word.name], &by_number(&template, count), numbered(0).take(count));
        }
        for saying in registry.commands().flat_map(|spec| &spec.sayings) {
            let parts = by_number(saying, most);
            let used = parts.iter().filter_map(|part| if let Written::Slot(at) = part { Some(at + 1) } else { None });
            let slots = numbered(0).take(used.max().unwrap_or(0));
            self.want_written(&[SAYING, &super::family::words_id(saying)], &parts, slots);
        }
    }
}

/// What the ids of a handler's words start with.
pub(super) const SAYING: &str = "says";
