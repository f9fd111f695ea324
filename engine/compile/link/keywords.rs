//! Notes where a script uses an alias that has a `Text`, and with what, so that rules text can say it as a keyword.

use super::alias::Expanded;
use super::{Linker, Notes};
use crate::engine::base::AliasId;
use crate::engine::language::ParamKind;
use crate::engine::model::{Act, AliasArgument, AliasUse, AliasValue};
use crate::engine::syntax::{Statement, Term};

/// A place among [`Keywords::all`].
pub(super) type KeywordId = u32;

#[derive(Default)]
pub(super) struct Keywords {
    all: Vec<Keyword>,
    pub expanding: Option<KeywordId>,
}

struct Keyword {
    statement: Statement,
    linked: AliasUse,
    /// How many items of its scope it came to that have yet to be linked.
    items_left: usize,
    /// How many scopes are around it, once linking has come to it.
    scopes: Option<usize>,
    /// A RESET in it takes in what stands before it, so it has no nodes of its own.
    resets: bool,
}

impl Keywords {
    pub fn begin(&mut self, alias: AliasId, statement: &Statement) {
        let linked = AliasUse { alias, nodes: 0..0, arguments: Vec::new() };
        self.expanding = Some(self.all.len() as KeywordId);
        self.all.push(Keyword { statement: statement.clone(), linked, items_left: 0, scopes: None, resets: false });
    }

    pub fn end(&mut self, items: usize) {
        if let Some(id) = self.expanding.take() {
            self.all[id as usize].items_left = items;
        }
    }

    pub fn linked(self) -> Box<[AliasUse]> {
        let whole = self.all.into_iter().filter(|it| !it.resets && it.items_left == 0 && !it.linked.nodes.is_empty());
        whole.map(|it| it.linked).collect()
    }
}

impl Linker<'_> {
    /// Gives the keyword that an item is part of, and the item's first node.
    pub(super) fn enter_item(&mut self, item: &Expanded) -> Option<(usize, u32)> {
        let (Expanded::Statement(.., Some(id)) | Expanded::Scope(_, Some(id))) = *item else { return None };
        let (id, node) = (id as usize, self.script.nodes.len() as u32);
        if self.keywords.all[id].scopes.is_none() {
            let terms = self.keywords.all[id].statement.arguments.clone();
            let arguments = terms.iter().map(|term| AliasArgument { value: self.value_of(term), places: Vec::new() });
            let (arguments, keyword) = (arguments.collect(), &mut self.keywords.all[id]);
            (keyword.linked.arguments, keyword.linked.nodes.start, keyword.scopes) =
                (arguments, node, Some(self.scopes));
        }
        Some((id, node))
    }

    pub(super) fn leave_item(&mut self, item: &Expanded, entered: Option<(usize, u32)>) {
        let Some((id, node)) = entered else { return };
        let (keyword, script) = (&mut self.keywords.all[id], &self.script);
        if keyword.scopes == Some(self.scopes) {
            keyword.resets |= script.nodes.get(node as usize).is_some_and(|node| matches!(node.act, Act::Reset));
            keyword.items_left = keyword.items_left.saturating_sub(1);
            keyword.linked.nodes.end = script.nodes.len() as u32;
        }
        let written = script.statements.last().filter(|written| written.node == node);
        let (Expanded::Statement(statement, ..), Some(written)) = (item, written) else { return };
        // An argument keeps its own place in the text, and all else of the expansion has the place of the whole use.
        for (term, &role) in statement.arguments.iter().zip(&written.roles).filter(|it| it.0.span != statement.span) {
            if let Some(at) = keyword.statement.arguments.iter().position(|given| given.span == term.span) {
                keyword.linked.arguments[at].places.push((node, role.into()));
            }
        }
    }

    /// It is linked on the side, so that a `Text` makes no difference to what a script does or is warned of.
    fn value_of(&mut self, term: &Term) -> AliasValue {
        let mut notes = Notes::default();
        let mut aside = Linker::new(self.pack, self.script.place, self.setting, &mut notes);
        let mut term = term.clone();
        self.put_numbers(&mut term);
        let term = &term;
        (aside.script.groups, aside.script.unpicked) = (std::mem::take(&mut self.script.groups), self.script.unpicked);
        let groups = aside.script.groups.len();
        std::mem::swap(&mut aside.lets, &mut self.lets);
        // A name that is no amount would be a mistake here, with a slow search for a near one.
        let is_word = term.bare_name().is_some() && aside.misfit(ParamKind::Amount, term) > 0;
        let value = match aside.sort_of(term) {
            Some(_) => aside.selector_term(term, None).map(AliasValue::Things),
            None if is_word => None,
            None => Some(AliasValue::Amount(aside.expression(term))),
        };
        std::mem::swap(&mut aside.lets, &mut self.lets);
        aside.script.groups.truncate(groups);
        self.script.groups = aside.script.groups;
        value.filter(|_| !notes.has_errors()).unwrap_or_else(|| AliasValue::Word(term.to_string()))
    }
}
