//! Makes each definition whole: it applies the patches, and lays each heir over its base.

use std::borrow::Cow;
use std::collections::HashMap;

use super::each::{fill_in, one_of_each};
use super::loader::Loader;
use super::read::Read;
use crate::engine::base::limits;
use crate::engine::base::name::{fold, quoted};
use crate::engine::language::property::{How, Property};
use crate::engine::language::schema::{Definition, Word};
use crate::formats::{Span, hex};

/// The properties that an heir does not have from its base.
const OWN: [&str; 7] = ["Name", "Plural", "Article", "Upgrade", "Abstract", "Each", "FormerIds"];

/// A definition, or a card of an `Each`, with all that it inherits.
pub(super) struct Member<'a> {
    pub definition: Cow<'a, Definition>,
    /// The place of its base among the members, if it could inherit from that.
    pub base: Option<usize>,
    /// Whether it is one of the cards of its base's `Each`.
    pub is_of_each: bool,
    /// A faulty part of it or of a base was left out, so what it lacks is no mistake of its own.
    pub damaged: bool,
    /// Only a patch names it.
    pub is_implied: bool,
}

/// A member in the making.
#[derive(Default)]
struct Draft {
    /// Its place among the definitions as written. A card of an `Each` has one only if something adds to it.
    written: Option<usize>,
    /// What it comes to, if that is more than is written.
    whole: Option<Definition>,
    base: Option<usize>,
    is_of_each: bool,
    damaged: bool,
}

impl Draft {
    fn definition<'a>(&'a self, reads: &'a [Read]) -> &'a Definition {
        self.whole.as_ref().unwrap_or_else(|| &reads[self.written.unwrap_or_default()].definition)
    }
}

/// Definitions of one kind with the same id have the same.
pub(super) type Key = (&'static str, String);

impl Definition {
    pub(super) fn key(&self, id: &str) -> Key {
        (self.kind(), fold(id).into_owned())
    }

    pub(super) fn own_key(&self) -> Option<Key> {
        self.id().map(|id| self.key(id))
    }

    /// What a copy of it counts as against the pack's nodes. Many heirs of one large base must not take more than a
    /// pack could have written out.
    pub(super) fn weight(&self) -> usize {
        hex::line(self).map_or(usize::MAX, |line| line.len() / 16)
    }

    /// Itself, with an heir's id and properties over it.
    pub(super) fn under(mut self, heir: &Self) -> Self {
        self.lay(heir, Property::merge_if_given);
        // A card of an `Each` stays defined there, whatever adds to it.
        if self.own_key() != heir.own_key() {
            self.id_mut().into_iter().zip(heir.id()).for_each(|(id, its)| id.clone_from(its));
        }
        self
    }

    fn inheritance(&self) -> Self {
        let mut left = self.clone();
        left.lay(self, |it| if OWN.iter().any(|own| it.is(own)) { How::Clear } else { How::Skip });
        left
    }
}

impl Loader {
    /// Each definition in the order written, with the cards of an `Each` after it. The definitions are left patched.
    pub(super) fn members<'a>(&mut self, reads: &'a mut [Read]) -> Vec<Member<'a>> {
        let mut drafts = self.drafts(reads);
        let mut inheritances = HashMap::new();
        for at in self.find_bases(&mut drafts, reads) {
            let inherited = drafts[at].base.filter(|_| !self.has_too_many_nodes()).and_then(|base| {
                let (whole, own) = (drafts[base].definition(reads), drafts[at].definition(reads));
                let (weight, inheritance) = inheritances.entry(base).or_insert_with(|| {
                    let inheritance = whole.inheritance();
                    (inheritance.weight(), inheritance)
                });
                let place = own.id().map_or(Span::default(), |id| id.span);
                let of_each = drafts[at].is_of_each.then(|| one_of_each(whole, own));
                // A card of an `Each` is weighed once it is filled in.
                let weight = if of_each.is_some() { 0 } else { *weight };
                self.count_nodes(weight, place).then(|| of_each.iter().fold(inheritance.clone(), Definition::under))
            });
            let base = drafts[at].base.filter(|_| inherited.is_some());
            let is_base_damaged = base.is_some_and(|base| drafts[base].damaged);
            let draft = &mut drafts[at];
            (draft.base, draft.damaged) = (base, is_base_damaged);
            let mut whole = match draft.written.map(|written| &mut reads[written]) {
                Some(read) => {
                    self.apply_patches(read, inherited.as_ref());
                    draft.damaged |= read.damaged;
                    inherited.map(|inherited| inherited.under(&read.definition))
                }
                None => inherited,
            };
            if let Some((whole, one)) = whole.as_mut().zip(draft.whole.as_ref()) {
                fill_in(whole, one);
                self.count_nodes(whole.weight(), one.id().map_or(Span::default(), |id| id.span));
            }
            draft.whole = whole.or(draft.whole.take());
        }
        let reads = &*reads;
        let members = drafts.into_iter().map(|Draft { written, whole, base, is_of_each, damaged }| {
            let read = &reads[written.unwrap_or_default()];
            let definition = whole.map_or(Cow::Borrowed(&read.definition), Cow::Owned);
            Member { definition, base, is_of_each, damaged, is_implied: read.is_implied && !is_of_each }
        });
        members.collect()
    }

    /// A card with the id of one of an `Each` adds to that, and is no member of its own.
    fn drafts(&mut self, reads: &[Read]) -> Vec<Draft> {
        let of_each = self.write_out_each(reads);
        let mut added: HashMap<_, _> = of_each.iter().flatten().map(|card| (card.own_key(), None)).collect();
        let mut drafts = Vec::with_capacity(reads.len());
        for (written, (read, cards)) in reads.iter().zip(of_each).enumerate() {
            match (!added.is_empty()).then(|| added.get_mut(&read.definition.own_key())).flatten() {
                Some(addition @ None) => *addition = Some(written),
                _ => drafts.push(Draft { written: Some(written), ..Draft::default() }),
            }
            drafts.extend(cards.into_iter().map(|it| Draft { whole: Some(it), is_of_each: true, ..Draft::default() }));
        }
        for draft in drafts.iter_mut().filter(|draft| draft.is_of_each) {
            draft.written = added.get_mut(&draft.definition(reads).own_key()).and_then(Option::take);
            if let Some(Definition::Card(id, card)) = draft.written.map(|written| &reads[written].definition)
                && (card.base.is_some() || !card.each.0.is_empty())
            {
                let message = format!("{} adds to a card of an `Each`, so it has no `Base` or `Each`", quoted(id));
                self.error(id.span, message);
            }
        }
        drafts
    }

    /// Gives the drafts in an order in which each comes after its base.
    fn find_bases(&mut self, drafts: &mut [Draft], reads: &[Read]) -> Vec<usize> {
        let all: Vec<_> = drafts.iter().map(|draft| draft.definition(reads)).collect();
        let has_bases = all.iter().any(|it| it.base().is_some());
        let named = all.iter().enumerate().rev().filter(|_| has_bases).filter_map(|(at, it)| Some((it.own_key()?, at)));
        let named: HashMap<_, _> = named.collect();
        let bases: Vec<_> = all.iter().map(|it| named.get(&it.key(it.base()?)).copied()).collect();
        let depths = (0..all.len()).map(|at| {
            let chain = || std::iter::successors(bases[at], |&base| bases[base]).take(limits::DEPTH + 1);
            let depth = chain().count();
            if let Some(base) = all[at].base().filter(|_| depth > limits::DEPTH) {
                self.too_many_bases(base, at, &chain().collect::<Vec<_>>(), &all);
            }
            depth
        });
        let depths: Vec<_> = depths.collect();
        for (at, draft) in drafts.iter_mut().enumerate() {
            draft.base = bases[at].filter(|_| depths[at] <= limits::DEPTH);
        }
        let mut order: Vec<_> = (0..drafts.len()).collect();
        order.sort_by_key(|&at| depths[at]);
        order
    }

    fn too_many_bases(&mut self, written: &Word, heir: usize, chain: &[usize], all: &[&Definition]) {
        let message = match chain.iter().position(|&base| base == heir) {
            Some(last) => {
                let circle = [heir].into_iter().chain(chain[..=last].iter().copied());
                let ids: Vec<_> = circle.filter_map(|it| Some(all[it].id()?.as_str())).collect();
                format!("a definition cannot be its own base: {}", ids.join(" → "))
            }
            // Those of the circle speak for themselves.
            None if chain[..limits::DEPTH].contains(&chain[limits::DEPTH]) => return,
            None => format!("bases nest at most {} deep", limits::DEPTH),
        };
        self.error(written.span, message);
    }
}
