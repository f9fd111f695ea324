//! Selectors, and the names that go with entities and cards.

use super::script::ArgumentWriter;
use crate::engine::base::CounterId;
use crate::engine::compile::link::Expected;
use crate::engine::language::words::Prerequisite;
use crate::engine::language::{
    Base, Operand, RELATIONS, SELECTOR_FUNCTIONS, SelectorWord, Sort, selector_names, words,
};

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
        let base = if self.setting.outer == Some(sort) && !self.tape.one_in(3) {
            Some("OUTER".to_owned())
        } else if self.setting.it == Some(sort) && self.tape.one_in(2) {
            Some("IT".to_owned())
        } else if let Some(word) = self.latest_result(sort) {
            Some(word.to_owned())
        } else if let Some(own) = self.game_selector(sort) {
            Some(own)
        } else if self.tape.one_in(4) {
            self.derived(sort)
        } else if sort == Sort::Entities || self.tape.one_in(3) {
            self.tape.pick(self.selector_words(sort)).map(str::to_owned)
        } else {
            None
        };
        let base = base.unwrap_or_else(|| if sort == Sort::Cards { self.zone() } else { "SELF".to_owned() });
        self.filtered(base, sort)
    }

    /// One that is made from others, or has a name of the script's or the pack's.
    fn derived(&mut self, sort: Sort) -> Option<String> {
        match self.tape.below(6) {
            0 | 1 => self.let_name(Some(sort)).or_else(|| self.link(sort)),
            2 | 3 => {
                let &(name, (_, from, _, of_me)) = self.tape.pick(RELATIONS.iter().filter(|(_, row)| row.2 == sort))?;
                Some(if of_me && !self.tape.one_in(2) {
                    name.to_owned()
                } else {
                    format!("{}.{name}", self.selector(from))
                })
            }
            _ => self.function_of_selectors(sort),
        }
    }

    pub fn let_name(&mut self, sort: Option<Sort>) -> Option<String> {
        self.tape.pick(self.lets[self.setting.first_let..].iter().filter(|it| it.1 == sort)).map(|it| it.0.clone())
    }

    fn link(&mut self, sort: Sort) -> Option<String> {
        let (_, link) = self.tape.pick(self.content.pack.links.iter().filter(|(_, link)| link.holds == sort))?;
        let holders = self.tape.one_in(2).then(|| self.sort()).map(|sort| self.selector(sort) + ".");
        Some(holders.unwrap_or_default() + link.about.id())
    }

    /// Those that mean something here, and ask nothing.
    fn selector_words(&self, sort: Sort) -> Vec<&'static str> {
        words_that(sort, |word| self.setting.allows(word.needs) && !asks(word))
    }

    /// DRAWN, SUMMONED or UNPICKED, half the time that one can be used. Few scripts get that far, so with only an even
    /// share among the words they would hardly ever be written.
    fn latest_result(&mut self, sort: Sort) -> Option<&'static str> {
        let is_result = |needs| {
            matches!(needs, Some(Prerequisite::EarlierDraw | Prerequisite::EarlierSummon | Prerequisite::EarlierPick))
        };
        let words = words_that(sort, |word| is_result(word.needs) && self.setting.allows(word.needs));
        if !words.is_empty() && self.tape.one_in(2) { self.tape.pick(words) } else { None }
    }

    fn function_of_selectors(&mut self, sort: Sort) -> Option<String> {
        let (name, (_, signature)) = self.tape.pick(SELECTOR_FUNCTIONS)?;
        let operands = signature.operands().take(signature.fewest + self.tape.below(2)).map(|operand| match operand {
            Operand::Selector => self.selector(sort),
            Operand::Value => self.for_each_member(sort, Self::amount),
            Operand::Amount => self.amount(),
        });
        Some(format!("{name}({})", operands.collect::<Vec<_>>().join(", ")))
    }

    pub fn for_each_member(&mut self, sort: Sort, write: impl FnOnce(&mut Self) -> String) -> String {
        let around = self.setting;
        (self.setting.it, self.setting.outer) = (Some(sort), around.it);
        let written = write(self);
        self.setting = around;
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
        let condition = |w: &mut Self| match w.tape.below(4) {
            0 | 1 => w.amount(),
            _ if w.setting.outer == Some(sort) => "IT IS NOT OUTER".to_owned(),
            _ => format!("IT IS {}", w.quality(sort)),
        };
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
