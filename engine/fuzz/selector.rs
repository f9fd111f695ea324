//! Selectors, and the names that go with entities and cards.

use super::script::Writer;
use crate::engine::base::CounterId;
use crate::engine::compile::link::{Expected, Formula, Target};
use crate::engine::language::Sort;

impl<'a> Writer<'a> {
    pub fn sort(&mut self) -> Sort {
        self.tape.among([Sort::Entities, Sort::Cards])
    }

    /// A statement's whole argument, which alone may ask. It is worked out before there is a recipient for IT.
    pub fn whole_selector(&mut self, sort: Sort) -> String {
        let it = self.setting.it.take();
        let selector = if sort == Sort::Entities && self.tape.one_in(3) {
            let chosen = self.tape.among(["FOE", "ALLY", "ANYONE"]);
            self.filtered(chosen.to_owned(), sort)
        } else {
            self.selector(sort)
        };
        self.setting.it = it;
        selector
    }

    pub fn selector(&mut self, sort: Sort) -> String {
        let (setting, random) = (self.setting, self.may_be_random());
        let it = ("IT", setting.it == Some(sort));
        let base = match sort {
            _ if it.1 && self.tape.one_in(2) => Some("IT"),
            Sort::Entities => self.tape.word(&[
                ("SELF", true),
                ("ALLFOES", true),
                ("ALLALLIES", true),
                ("EVERYONE", true),
                ("LEADER", true),
                ("RANDOMFOE", random),
                ("RANDOMALLY", random),
                ("TARGET", setting.target != Target::None),
                ("ORIGINAL", setting.original),
                ("SOURCE", setting.window.is_some()),
                ("SUMMONED", setting.summoned),
            ]),
            Sort::Cards if self.tape.one_in(3) => self.tape.word(&[
                ("CARDS", true),
                ("THIS", setting.has_this()),
                ("CARD", self.has_card()),
                ("DRAWN", setting.drawn),
            ]),
            Sort::Cards => None,
        };
        let base = base.map_or_else(|| self.zone(), str::to_owned);
        self.filtered(base, sort)
    }

    fn zone(&mut self) -> String {
        let zone = self.name(Expected::Zone).unwrap_or("deck");
        if self.tape.one_in(3) { format!("{}.{zone}", self.selector(Sort::Entities)) } else { zone.to_owned() }
    }

    fn filtered(&mut self, base: String, sort: Sort) -> String {
        if !self.tape.one_in(5) {
            return base;
        }
        let outer = self.setting.it.replace(sort);
        let filter = if self.tape.one_in(2) { format!("IT IS {}", self.quality(sort)) } else { self.amount() };
        self.setting.it = outer;
        format!("{base}({filter})")
    }

    fn has_card(&self) -> bool {
        self.setting.window.is_some() || self.setting.formula == Some(Formula::Modifier)
    }

    /// What may follow IS.
    pub fn quality(&mut self, sort: Sort) -> &'a str {
        let (setting, entities) = (self.setting, sort == Sort::Entities);
        let named = match self.tape.below(3) {
            0 => None,
            1 => self.name(Expected::Tag),
            _ => self.name(if entities { Expected::Entity } else { Expected::Card }),
        };
        let words = [
            ("FOE", true),
            ("ALLY", true),
            ("PLAYER", entities),
            ("MINION", entities),
            ("DEAD", entities),
            ("SELF", entities),
            ("TARGET", entities && setting.target != Target::None),
            ("SOURCE", entities && setting.window.is_some()),
            ("THIS", !entities && setting.has_this()),
            ("CARD", !entities && self.has_card()),
        ];
        named.or_else(|| self.tape.word(&words)).unwrap_or("FOE")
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
