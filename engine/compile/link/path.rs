//! What each name of a selector such as `HIGHEST(hand, IT.rank).OWNER.deck` stands for.
//!
//! A pack's own names come first, wherever one of them could stand.

use super::{Expected, Linker};
use crate::engine::base::{LinkId, SelectorId, ZoneId};
use crate::engine::language::{
    Base, Known, RELATIONS, Relation, SELECTOR_FUNCTIONS, SelectorFunction, SelectorWord, Signature, Sort, words,
};
use crate::engine::model::Symbol;
use crate::engine::syntax::{Segment, Term};

/// The first name of a path.
#[derive(Clone, Copy)]
pub(super) enum Head {
    /// Of SELF.
    Step(Step),
    /// A LET name's slot.
    Named(u32, Sort),
    Function(SelectorFunction, Signature),
    Word(&'static SelectorWord),
    Game(SelectorId),
}

/// A name after a dot.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Zone(ZoneId),
    Link(LinkId, Sort),
    /// With the sort that it follows, and the sort that it gives.
    Relation(Relation, Sort, Sort),
}

impl Step {
    pub fn sort(self) -> Sort {
        match self {
            Self::Zone(_) => Sort::Cards,
            Self::Link(_, sort) | Self::Relation(_, _, sort) => sort,
        }
    }
}

impl Linker<'_> {
    fn own_step(&self, name: &str) -> Option<Step> {
        match self.find(Expected::Zone, name).or_else(|| self.find(Expected::Link, name))? {
            Symbol::Link(link) => Some(Step::Link(link, self.pack.links[link].holds)),
            zone => zone.zone().map(Step::Zone),
        }
    }

    fn own_head(&self, name: &str) -> Option<Head> {
        let named = || self.let_slot(name).and_then(|slot| Some(Head::Named(slot, self.script.group_in(slot)?)));
        // A LET may have a former id for its name, though no present one.
        named().or_else(|| self.own_step(name).map(Head::Step))
    }

    /// Whether it is a zone, a link, or the LET name of a selector.
    pub(super) fn is_own_selector(&self, name: &str) -> bool {
        self.own_head(name).is_some()
    }

    pub(super) fn step(&self, name: &str) -> Option<Step> {
        let relation = || words::find(RELATIONS, name).map(|&(it, from, to, _)| Step::Relation(it, from, to));
        self.own_step(name).or_else(relation)
    }

    pub(super) fn head(&self, Segment { name, call, .. }: &Segment) -> Option<Head> {
        let name = &name.text;
        let function = || {
            let &(function, signature) = call.as_ref().and_then(|_| words::find(SELECTOR_FUNCTIONS, name))?;
            self.pack.registry.values.find(name).is_none().then_some(Head::Function(function, signature))
        };
        let of_me = || words::find(RELATIONS, name).filter(|row| row.3).and(self.step(name)).map(Head::Step);
        let added = self.own_head(name).or_else(|| self.pack.registry.selectors.find(name).map(Head::Game));
        added.or_else(function).or_else(|| SelectorWord::named(name).map(Head::Word)).or_else(of_me)
    }

    /// Whether its first parentheses hold arguments, so that a filter goes in a second pair.
    pub(super) fn has_arguments(&self, segment: &Segment) -> bool {
        match self.head(segment) {
            Some(Head::Function(..)) => true,
            Some(Head::Game(id)) => segment.call.is_some() && !self.pack.registry.selectors[id].word.params.is_empty(),
            Some(Head::Step(_) | Head::Named(..) | Head::Word(_)) | None => false,
        }
    }

    /// The sort of a term that is a selector where an amount could stand too.
    pub(super) fn sort_of(&self, term: &Term) -> Option<Sort> {
        let sort = self.sort_as_selector(term)?;
        let is_amount = match term.ungrouped().path()? {
            [.., last] if self.is_own_selector(&last.name.text) || words::is_reserved(&last.name.text) => false,
            [Segment { name, call: None, .. }] => self.is_value(&name.text),
            [Segment { name, .. }] => self.pack.registry.values.find(&name.text).is_some(),
            [.., last] => last.call.is_none() && self.is_counter(&last.name.text),
            [] => false,
        };
        (!is_amount).then_some(sort)
    }

    /// The same where only a selector can.
    pub(super) fn sort_as_selector(&self, term: &Term) -> Option<Sort> {
        let only = match term.ungrouped().path()? {
            [only] => only,
            path => return self.step(&path.last()?.name.text).map(Step::sort),
        };
        let sort = match self.head(only)? {
            Head::Step(step) => Some(step.sort()),
            Head::Named(_, sort) => Some(sort),
            Head::Function(..) => only.terms().next().and_then(|members| self.sort_as_selector(members)),
            Head::Word(word) => self.sort_of_word(word),
            Head::Game(selector) => Some(self.pack.registry.selectors[selector].sort),
        };
        Some(sort.unwrap_or(Sort::Entities))
    }

    pub(super) fn sort_of_word(&self, word: &SelectorWord) -> Option<Sort> {
        word.sort.or(if word.base == Base::Known(Known::Outer) { self.setting.outer } else { self.setting.it })
    }
}
