//! Scopes, and the flow commands that govern the rest of one.

use std::fmt::Write;

use super::alias::Expanded;
use super::{Linker, Setting, Traits};
use crate::engine::base::{CommandId, Problem, limits};
use crate::engine::language::{Keyword, Meaning};
use crate::engine::model::{Act, Written};
use crate::engine::syntax::Statement;
use crate::formats::Span;

/// A loop, DELAY or GRANT whose body runs to the end of its scope.
struct Body {
    node: usize,
    outside: Setting,
    lets: usize,
}

impl Linker<'_> {
    fn keyword(&self, item: &Expanded) -> Option<Keyword> {
        let Expanded::Statement(_, command, ..) = item else { return None };
        match self.pack.registry.commands[*command].meaning {
            Meaning::Keyword(keyword) => Some(keyword),
            Meaning::Basic(_) | Meaning::Handler(_) | Meaning::Requirement(_) => None,
        }
    }

    /// The items of one scope. It may start with ELSE if it `follows_a_scope`.
    pub(super) fn scope_body(&mut self, mut items: &[Expanded], mut follows_a_scope: bool) {
        while let Some(reset) = items.iter().position(|item| self.keyword(item) == Some(Keyword::Reset)) {
            self.scope(false, |linker| linker.stretch(&items[..reset], follows_a_scope));
            self.stretch(&items[reset..=reset], false);
            (items, follows_a_scope) = (&items[reset + 1..], false);
        }
        self.stretch(items, follows_a_scope);
    }

    fn scope(&mut self, written: bool, body: impl FnOnce(&mut Self)) {
        let (outside, lets) = (self.setting, self.lets.len());
        self.push(Act::Open { written, requirements: 0 });
        self.script.text.extend(written.then_some('<'));
        self.scopes += 1;
        body(self);
        self.scopes -= 1;
        self.script.text.extend(written.then_some('>'));
        self.push(Act::Close);
        self.setting = outside.after(self.setting);
        self.lets.truncate(lets);
    }

    /// Items with no RESET between them.
    fn stretch(&mut self, items: &[Expanded], follows_a_scope: bool) {
        let mut bodies = Vec::new();
        let mut choosing = false;
        for (index, item) in items.iter().enumerate() {
            let keyword_use = self.enter_item(item);
            match item {
                Expanded::Broken(text) => self.doubt(text),
                Expanded::Scope(inner, _) => {
                    let before = index.checked_sub(1).map(|before| &items[before]);
                    let follows = !choosing && matches!(before, Some(Expanded::Scope(..) | Expanded::Broken(_)));
                    self.scope(true, |linker| linker.scope_body(inner, follows));
                }
                Expanded::Statement(statement, command, alias, _) => {
                    self.alias = *alias;
                    let keyword = self.keyword(item);
                    let at = statement.span;
                    if std::mem::take(&mut choosing) {
                        self.report(
                            Problem::new(at, "only scopes can follow CHOOSEONE").hint("put each option in `<…>`"),
                        );
                    } else if keyword == Some(Keyword::Else) && (index > 0 || !follows_a_scope) {
                        let message = "ELSE must be first in a scope that directly follows another, outside CHOOSEONE";
                        self.misplaced(Problem::new(at, message).hint("write `<[REQUIRES: …]…><[ELSE]…>`"));
                    } else if keyword == Some(Keyword::ChooseOne) && index + 1 == items.len() {
                        self.misplaced(Problem::new(at, "CHOOSEONE has no options").hint("write `[CHOOSEONE]<…><…>`"));
                    }
                    choosing = keyword == Some(Keyword::ChooseOne);
                    self.items_left = items.len() - index - 1;
                    bodies.extend(self.add_statement(statement, *command));
                    self.alias = None;
                }
            }
            self.leave_item(item, keyword_use);
        }
        bodies.into_iter().rev().for_each(|body| self.end_body(body));
    }

    fn add_statement(&mut self, statement: &Statement, command: CommandId) -> Option<Body> {
        let body = Body { node: self.script.nodes.len(), outside: self.setting, lets: self.lets.len() };
        self.traits = Traits::default();
        let Some((act, roles, numbered)) = self.statement(statement, command) else {
            if let Meaning::Keyword(_) = self.pack.registry.commands[command].meaning {
                self.doubt(&statement.to_string());
            }
            return None;
        };
        let opens = act.opens();
        self.push(act);
        let start = self.script.text.len();
        let _ = write!(self.script.text, "{}", numbered.as_ref().unwrap_or(statement));
        let text = Span::new(start, self.script.text.len());
        self.script.statements.push(Written { command, text, source: statement.span, roles, node: body.node as u32 });
        self.is_random.push(self.traits.random);
        self.loops += usize::from(opens);
        if opens && self.loops == limits::DEPTH + 1 {
            let message = format!("REPEAT, WHILE, FOREACH, BY, DELAY and GRANT nest at most {} deep", limits::DEPTH);
            self.report(Problem::new(statement.span, message));
        }
        opens.then_some(body)
    }

    fn end_body(&mut self, body: Body) {
        if matches!(self.script.nodes[body.node].act, Act::Delay { .. } | Act::Grant) {
            self.push(Act::Return);
            self.setting = body.outside;
        } else {
            self.push(Act::Again(body.node as u32));
            self.setting = body.outside.after(self.setting);
        }
        self.lets.truncate(body.lets);
        self.loops -= 1;
    }
}
