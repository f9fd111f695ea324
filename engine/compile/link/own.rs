//! The arguments of a game's own values, selectors and requirements.

use super::Linker;
use super::argument::{Arguments, terms_for};
use super::matching::Roles;
use crate::engine::base::{CommandId, Problem, SelectorId, ValueId};
use crate::engine::language::{ActsOn, Arg, Base, Expr, Given, OwnWord, Param, ParamKind, Selector, Sort};
use crate::engine::syntax::{Name, Statement, Term};

impl Linker<'_> {
    #[inline(never)]
    pub(super) fn game_value(&mut self, value: ValueId, name: &Name, terms: &[Term]) -> Option<Expr> {
        Some(Expr::Game(value, self.in_parentheses(&self.pack.registry.values[value].word, name, terms)?))
    }

    #[inline(never)]
    pub(super) fn game_selector(&mut self, id: SelectorId, name: &Name, terms: &[Term]) -> Option<Selector> {
        let selector = &self.pack.registry.selectors[id];
        let (given, varies) = self.whether_it_varies(|linker| linker.in_parentheses(&selector.word, name, terms));
        Some(Selector { varies, ..Selector::new(Base::Game(id, given?), selector.sort) })
    }

    pub(super) fn game_requirement(&mut self, id: CommandId, statement: &Statement, roles: &Roles) -> Option<Expr> {
        let spec = &self.pack.registry.commands[id].spec;
        let given = spec.params().iter().enumerate().map(|(role, param)| match terms_for(role, roles, statement) {
            [] if spec.takes_who() && role + 1 == spec.params().len() => Some(Given::Members(match spec.acts_on {
                ActsOn::Target => self.target(statement.span),
                _ => Selector::entities(Base::ME),
            })),
            terms => self.given(param, terms),
        });
        Some(Expr::Holds(id, given.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?))
    }

    fn in_parentheses(&mut self, word: &OwnWord, name: &Name, terms: &[Term]) -> Option<Box<[Given]>> {
        let params = &word.params;
        if terms.len() > params.len() || params.get(terms.len()).is_some_and(|param| !param.is_optional()) {
            self.report(wrong_count(word, name));
            return None;
        }
        // All are linked, even if one fails.
        let mut given = Vec::with_capacity(params.len());
        for (at, param) in params.iter().enumerate() {
            given.push(self.given(param, terms.get(at..=at).unwrap_or_default()));
        }
        given.into_iter().collect()
    }

    fn given(&mut self, param: &Param, terms: &[Term]) -> Option<Given> {
        match (param.kind(), terms) {
            (_, []) => {
                Some(param.default.map_or(Given::Name(Arg::Missing), |it| Given::Amount(Expr::Number(it.into()))))
            }
            (ParamKind::Amount, [term, ..]) => Some(Given::Amount(self.expression(term))),
            _ => self.given_name_or_selector(param.kind(), terms),
        }
    }

    #[inline(never)]
    fn given_name_or_selector(&mut self, kind: ParamKind, terms: &[Term]) -> Option<Given> {
        let sort = match kind {
            ParamKind::Entities => Some(Sort::Entities),
            ParamKind::Cards => Some(Sort::Cards),
            ParamKind::Things => None,
            _ => return self.argument(kind, terms, &mut Arguments::default()).map(Given::Name),
        };
        self.selector_term(&terms[0], sort).map(Given::Members)
    }
}

fn wrong_count(word: &OwnWord, name: &Name) -> Problem {
    let (fewest, most) = (word.params.iter().filter(|it| !it.is_optional()).count(), word.params.len());
    let noun = if word.params.iter().all(|it| it.kind() == ParamKind::Amount) { "amount" } else { "argument" };
    let count = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    let message = format!("{} takes {count} {noun}{}", word.name, if most == 1 { "" } else { "s" });
    Problem::new(name.span, message).hint(format!("it is written `{}`", word.usage()))
}
