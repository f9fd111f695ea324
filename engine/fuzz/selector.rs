//! Selectors, and the names that go with entities and cards.

use super::script::ArgumentWriter;
use crate::engine::base::CounterId;
use crate::engine::compile::link::Expected;
use crate::engine::language::words::Prerequisite;
use crate::engine::language::{Base, Operand, SELECTOR_FUNCTIONS, SelectorWord, Sort, selector_names, words};

impl<'a> ArgumentWriter<'a> {
    pub fn sort(&mut self) -> Sort {
        self.tape.among([Sort::Entities, Sort::Cards])
    }

    /// A statement's whole argument, which alone may ask. It is worked out before there is a recipient for IT.
    pub fn whole_selector(&mut self, sort: Sort) -> String {
        let it = self.setting.it.take();
        let selector = if sort == Sort::Entities && self.tape.one_in(3) {
            let chosen = self.tape.pick(words_that(sort, asks)).unwrap_or("FOE");
            self.filtered(chosen.to_owned(), sort)
        } else {
            self.selector(sort)
        };
        self.setting.it = it;
        selector
    }

    pub fn selector(&mut self, sort: Sort) -> String {
        let base = if self.setting.it == Some(sort) && self.tape.one_in(2) {
            Some("IT".to_owned())
        } else if let Some(word) = self.latest_result(sort) {
            Some(word.to_owned())
        } else if self.tape.one_in(12) {
            self.function_of_selectors(sort)
        } else if sort == Sort::Entities || self.tape.one_in(3) {
            self.tape.pick(self.selector_words(sort)).map(str::to_owned)
        } else {
            None
        };
        let base = base.unwrap_or_else(|| if sort == Sort::Cards { self.zone() } else { "SELF".to_owned() });
        self.filtered(base, sort)
    }

    /// Those that mean something here, and ask nothing.
    fn selector_words(&self, sort: Sort) -> Vec<&'static str> {
        words_that(sort, |word| self.setting.allows(word.needs) && !asks(word))
    }

    /// DRAWN or SUMMONED, half the time that one can be used. Few scripts get that far, so with only an even share
    /// among the words they would hardly ever be written.
    fn latest_result(&mut self, sort: Sort) -> Option<&'static str> {
        let is_result = |needs| matches!(needs, Some(Prerequisite::EarlierDraw | Prerequisite::EarlierSummon));
        let words = words_that(sort, |word| is_result(word.needs) && self.setting.allows(word.needs));
        if !words.is_empty() && self.tape.one_in(2) { self.tape.pick(words) } else { None }
    }

    fn function_of_selectors(&mut self, sort: Sort) -> Option<String> {
        let pack = &self.content.pack;
        let is_free = |name| pack.zones.find(name).is_none() && pack.registry.values.find(name).is_none();
        let (name, (_, signature)) = self.tape.pick(SELECTOR_FUNCTIONS.iter().filter(|(name, _)| is_free(name)))?;
        let operands = signature.operands().take(signature.fewest).map(|operand| match operand {
            Operand::Selector => self.selector(sort),
            Operand::Value => self.for_each_member(sort, Self::amount),
            _ => todo!("TODO13"),
        });
        Some(format!("{name}({})", operands.collect::<Vec<_>>().join(", ")))
    }

    fn for_each_member(&mut self, sort: Sort, write: impl FnOnce(&mut Self) -> String) -> String {
        let outer = self.setting.it.replace(sort);
        let written = write(self);
        self.setting.it = outer;
        written
    }

    fn zone(&mut self) -> String {
        let zone = self.name(Expected::Zone).unwrap_or("deck");
        if self.tape.one_in(3) { format!("{}.{zone}", self.selector(Sort::Entities)) } else { zone.to_owned() }
    }

    fn filtered(&mut self, base: String, sort: Sort) -> String {
        if !self.tape.one_in(5) {
            return base;
        }
        let condition = |w: &mut Self| if w.tape.one_in(2) { format!("IT IS {}", w.quality(sort)) } else { w.amount() };
        format!("{base}({})", self.for_each_member(sort, condition))
    }

    /// What may follow IS.
    pub fn quality(&mut self, sort: Sort) -> &'a str {
        let entities = sort == Sort::Entities;
        let named = match self.tape.below(3) {
            0 => None,
            1 => self.name(Expected::Tag),
            _ => self.name(if entities { Expected::Entity } else { Expected::Card }),
        };
        let tests =
            words::TESTS.iter().filter(|(_, (_, only))| only.is_none_or(|only| only == sort)).map(|(name, _)| *name);
        let selectors = self.selector_words(sort).into_iter().filter(|name| words::is_among(name, words::AFTER_IS));
        named.or_else(|| self.tape.pick(tests.chain(selectors))).unwrap_or("FOE")
    }

    /// A counter that such a holder can have. The content's own come first.
    pub fn counter(&mut self, sort: Sort, health_too: bool) -> Option<&'a str> {
        let content = self.content;
        let fits = |&counter: &CounterId| match sort {
            Sort::Cards => !counter.is_health(),
            Sort::Entities => health_too || counter != CounterId::HEALTH,
        };
        self.tape.pick(content.all().into_iter().rev().filter(fits)).map(|counter| content.about(counter).id())
    }
}

fn words_that(sort: Sort, fit: impl Fn(&SelectorWord) -> bool) -> Vec<&'static str> {
    selector_names(sort).filter(|name| SelectorWord::named(name).is_some_and(&fit)).collect()
}

fn asks(word: &SelectorWord) -> bool {
    matches!(word.base, Base::Chosen(..))
}
