//! Checks each argument against its parameter.

use super::matching::Roles;
use super::{Expected, Linker};
use crate::engine::base::name::{did_you_mean, fold, quoted};
use crate::engine::base::{CounterId, Problem};
use crate::engine::language::{ActsOn, Expr, Param, ParamKind, Selector, Sets, Sort, Spec, words};
use crate::engine::model::{Arg, Signal, SignalValue, Symbol};
use crate::engine::syntax::{Form, Name, Statement, Term};

/// A statement's arguments, as [`Call`](crate::engine::model::Call) holds them.
#[derive(Default)]
pub(super) struct Arguments {
    pub each: Vec<Arg>,
    pub amounts: Vec<Expr>,
    pub things: Option<Selector>,
}

pub(super) fn terms_for<'a>(role: usize, roles: &'a Roles, statement: &'a Statement) -> &'a [Term] {
    let is_it = |&other: &u8| usize::from(other) == role;
    let first = roles.iter().position(is_it).unwrap_or(roles.len());
    &statement.arguments[first..first + roles[first..].iter().take_while(|other| is_it(other)).count()]
}

impl Linker<'_> {
    /// Reports a selector that is meant to say whom a command acts on, where the command cannot be told.
    pub(super) fn check_for_whom(&mut self, spec: &Spec, statement: &Statement, roles: &Roles) -> Option<()> {
        if spec.takes_who() {
            return Some(());
        }
        // Where something has to stand, a selector is more likely a slip for that.
        let is_spare = |place: usize, term: &Term| match roles.get(place).map(|&role| &spec.params()[usize::from(role)])
        {
            None => true,
            Some(param) if param.kind() == ParamKind::Tags => {
                place > 0 && term.bare_name().is_none_or(|name| self.find(Expected::Tag, &name.text).is_none())
            }
            Some(param) => param.is_optional() && param.kind() == ParamKind::Amount,
        };
        let mut spare = statement.arguments.iter().enumerate().filter(|(place, term)| is_spare(*place, term));
        let Some((term, sort)) = spare.find_map(|(_, term)| Some((term, self.sort_of(term)?))) else { return Some(()) };
        let (command, text) = (&statement.command.text, term.to_string());
        let step = |word: &str| quoted(&format!("[{word}: {text}]"));
        let instead = match sort {
            _ if spec.params().iter().any(|param| param.kind().is_selector()) => String::new(),
            Sort::Entities if spec.acts_on == ActsOn::Selection => ", and acts on the selected cards".to_owned(),
            Sort::Entities => format!("; for someone else to do it, put {} before it", step("BY")),
            Sort::Cards if spec.acts_on == ActsOn::Selection || spec.sets == Some(Sets::Selection) => {
                format!("; to say which cards, put {} before it", step("CARDTARGET"))
            }
            Sort::Cards if spec.sets == Some(Sets::NewCards) && term.bare_name().is_some() => {
                format!("; to put the cards there, follow it with {}", step("MOVE"))
            }
            Sort::Cards => String::new(),
        };
        let problem = Problem::new(term.span, format!("{} is one argument too many", quoted(&text)));
        self.report(problem.hint(format!("it is written `{}`{instead}", spec.usage_as(command))));
        None
    }

    /// Reports a missing or a surplus argument.
    pub(super) fn check_count(&mut self, spec: &Spec, statement: &Statement, roles: &Roles) -> Option<()> {
        let command = &statement.command.text;
        let is_missing = |(role, param): &(usize, &Param)| !param.is_optional() && !roles.contains(&(*role as u8));
        let problem = if let Some(surplus) = statement.arguments.get(roles.len()) {
            Problem::new(surplus.span, format!("{} is one argument too many", quoted(&surplus.to_string())))
        } else if let Some((_, param)) = spec.params().iter().enumerate().find(is_missing) {
            Problem::new(statement.span, format!("{} needs {}", command.to_uppercase(), param.kind().description()))
        } else {
            return Some(());
        };
        self.report(problem.hint(format!("it is written `{}`", spec.usage_as(command))));
        None
    }

    /// Links the arguments of these parameters, all of them even if one fails.
    pub(super) fn arguments(&mut self, params: &[Param], statement: &Statement, roles: &Roles) -> Option<Arguments> {
        let mut linked = Arguments { each: Vec::with_capacity(params.len()), ..Arguments::default() };
        // In the order written, so that random amounts are drawn in that order.
        let mut order: Roles = (0..params.len() as u8).collect();
        order.sort_by_key(|role| roles.iter().position(|other| other == role));
        linked.each.resize(params.len(), Arg::Missing);
        let mut sound = true;
        for role in order.into_iter().map(usize::from) {
            let arg = match terms_for(role, roles, statement) {
                [] => Some(params[role].default.map_or(Arg::Missing, |default| Arg::Constant(default.into()))),
                terms => self.argument(params[role].kind(), terms, &mut linked),
            };
            sound &= arg.is_some();
            linked.each[role] = arg.unwrap_or(Arg::Missing);
        }
        sound.then_some(linked)
    }

    pub(super) fn argument(&mut self, kind: ParamKind, terms: &[Term], linked: &mut Arguments) -> Option<Arg> {
        let term = &terms[0];
        let mut amount = |expr: Expr| {
            expr.constant().map(Arg::Constant).unwrap_or_else(|| {
                linked.amounts.push(expr);
                Arg::Amount(linked.amounts.len() as u32 - 1)
            })
        };
        match kind {
            ParamKind::AmountOrThings if self.sort_of(term).is_some() => {
                self.argument(ParamKind::Things, terms, linked)
            }
            ParamKind::Amount | ParamKind::AmountOrThings => Some(amount(self.expression(term))),
            ParamKind::Text | ParamKind::Intent => self.text(kind, term),
            ParamKind::Test => Some(amount(self.target_test(term))),
            ParamKind::Entities | ParamKind::Cards | ParamKind::Things => {
                linked.things = Some(self.selector_argument(kind, term)?);
                Some(Arg::Things)
            }
            ParamKind::Tags => {
                let tags: Vec<_> =
                    terms.iter().map(|term| self.name_for(kind, term).and_then(|name| self.tag(name))).collect();
                tags.into_iter().collect::<Option<_>>().map(Arg::Tags)
            }
            ParamKind::Signal => self.signal(terms, linked),
            _ => self.name_for(kind, term).and_then(|name| self.named(kind, name)),
        }
    }

    pub(super) fn selector_argument(&mut self, kind: ParamKind, term: &Term) -> Option<Selector> {
        let sort = match kind {
            ParamKind::Entities => Some(Sort::Entities),
            ParamKind::Cards => Some(Sort::Cards),
            _ => None,
        };
        // It is worked out once, before there is a recipient for IT to be.
        let it = self.setting.it.take();
        let selector = self.whole_selector(term, sort);
        self.setting.it = it;
        selector
    }

    fn name_for<'t>(&mut self, kind: ParamKind, term: &'t Term) -> Option<&'t Name> {
        if term.bare_name().is_none() {
            self.report(Problem::new(
                term.span,
                format!("{} should be {}", quoted(&term.to_string()), kind.description()),
            ));
        }
        term.bare_name().filter(|name| !name.is_parameter())
    }

    fn text(&mut self, kind: ParamKind, term: &Term) -> Option<Arg> {
        let text = match &term.form {
            Form::Text(text) => text,
            _ => &self.name_for(kind, term)?.text,
        };
        let intents = &self.pack.intents;
        if kind == ParamKind::Intent && !intents.contains(&*fold(text)) && !self.has_too_many_problems() {
            let problem = Problem::warning(term.span, format!("no intent has the `Name` {}", quoted(text)));
            self.report(problem.maybe_hint(did_you_mean(text, intents.iter().map(String::as_str))));
        } else if kind == ParamKind::Intent {
            self.notes.set_intents.push(fold(text).into_owned());
        }
        Some(Arg::Word(text.as_str().into()))
    }

    fn named(&mut self, kind: ParamKind, name: &Name) -> Option<Arg> {
        match kind {
            ParamKind::Word => return Some(Arg::Word(name.text.as_str().into())),
            ParamKind::Keyword(keywords) => return self.keyword_among(keywords, name),
            ParamKind::CounterOrIntensity if name.text.eq_ignore_ascii_case("intensity") => {
                if !self.setting.before_window {
                    self.misplaced(Problem::new(name.span, "INTENSITY can be changed only in a before-window"));
                }
                return Some(Arg::Intensity);
            }
            ParamKind::Card => return self.card(name).map(Arg::Card),
            _ => {}
        }
        Some(match self.lookup(kind.expected()?, name)? {
            Symbol::Counter(CounterId::HEALTH) if kind == ParamKind::Counter => {
                self.report(
                    Problem::new(name.span, "this command cannot change HEALTH").hint("use HEAL, LOSEHEALTH or SET"),
                );
                return None;
            }
            Symbol::Counter(counter) if kind == ParamKind::Values && self.pack.counters[counter].values.is_empty() => {
                let problem = Problem::new(name.span, format!("{} has no `Values` to choose from", quoted(&name.text)));
                self.report(problem.hint("list their names, as in `Resource(suit, {Values: [clubs, hearts]})`"));
                return None;
            }
            Symbol::Counter(counter) => Arg::Counter(counter),
            Symbol::Link(link) => Arg::Link(link),
            Symbol::Zone(zone) => Arg::Zone(zone),
            Symbol::Entity(entity) => Arg::Entity(entity),
            Symbol::Event(event) if kind == ParamKind::Event => Arg::Event(event),
            window => Arg::Window(window.window()?),
        })
    }

    fn keyword_among(&mut self, keywords: &[&str], name: &Name) -> Option<Arg> {
        let found = keywords.iter().position(|keyword| words::is_among(&name.text, &[keyword]));
        if found.is_none() {
            let problem =
                Problem::new(name.span, format!("{} is not one of {}", quoted(&name.text), keywords.join(", ")));
            self.report(problem.maybe_hint(did_you_mean(&name.text, keywords.iter().copied())));
        }
        found.map(Arg::Keyword)
    }

    fn signal(&mut self, terms: &[Term], linked: &mut Arguments) -> Option<Arg> {
        let name = self.name_for(ParamKind::Signal, &terms[0]);
        let first = linked.amounts.len() as u32;
        let values = terms[1..].iter().map(|term| match &term.form {
            Form::Text(text) => SignalValue::Text(text),
            _ => {
                linked.amounts.push(self.expression(term));
                SignalValue::Amount(0)
            }
        });
        let values: Vec<_> = values.collect();
        Some(Arg::Signal(Signal::new(&name?.text, values), first))
    }
}
