//! Decides which argument goes to which parameter.

use smallvec::SmallVec;

use super::{Expected, Linker};
use crate::engine::base::Problem;
use crate::engine::base::name::{fold, nearest, quoted};
use crate::engine::language::{Param, ParamKind, Sort, Spec, selector_names, words};
use crate::engine::syntax::{Form, Statement, Term};

/// The parameter that each argument goes to. Surplus arguments have none.
pub(super) type Roles = SmallVec<[u8; 8]>;

/// One way to read a statement's arguments, and how badly they fit that way.
struct Reading {
    roles: Roles,
    misfit: usize,
}

/// A misspelt name is likelier where a name belongs than where an amount does.
const WRONG_NAME: usize = 1;
const WRONG_AMOUNT: usize = 2;
const WRONG_SHAPE: usize = 4;

impl Linker<'_> {
    /// `None` if the arguments are in the wrong order, which has then been reported.
    pub(super) fn roles(&mut self, spec: &Spec, statement: &Statement) -> Option<Roles> {
        let best = self.best_reading(spec, statement);
        if best.misfit == 0 || self.has_too_many_problems() {
            return Some(best.roles);
        }
        let (params, terms) = (spec.params(), &statement.arguments[..]);
        let order = || 0..params.len() as u8;
        if let [who, rest @ ..] = terms
            && spec.takes_who()
            && !rest.is_empty()
            && rest.len() < params.len()
        {
            let arguments: Vec<_> = rest.iter().chain([who]).cloned().collect();
            if self.sort_of(who).is_some() && self.reading(params, &order().collect::<Roles>(), &arguments).misfit == 0
            {
                let mended = Statement { arguments, ..statement.clone() }.to_string();
                let problem = Problem::new(who.span, "whom a command acts on is written last");
                self.report(problem.hint(format!("write {}", quoted(&mended))));
                return None;
            }
        }
        // If all fits once an argument is taken to be missing, that is the one mistake.
        let without =
            |missing| self.reading(params, &order().filter(|&role| role != missing).collect::<Roles>(), terms);
        let required = order().filter(|&role| !params[usize::from(role)].is_optional());
        Some(required.map(without).find(|reading| reading.misfit == 0).unwrap_or(best).roles)
    }

    fn best_reading(&mut self, spec: &Spec, statement: &Statement) -> Reading {
        let (params, terms) = (spec.params(), &statement.arguments[..]);
        let mut order: Roles = (0..params.len() as u8).collect();
        let written = self.reading(params, &order, terms);
        let (name, amount) = match params {
            [first, second, ..] if first.kind() == ParamKind::Amount => (second.kind(), 0),
            [first, second, ..] if matches!(second.kind(), ParamKind::Amount | ParamKind::AmountOrThings) => {
                (first.kind(), 1)
            }
            _ => return written,
        };
        let is_name = name.expected().is_some();
        if !is_name && !matches!(name, ParamKind::Word | ParamKind::Cards)
            || written.misfit == 0 && (!is_name || name == ParamKind::Tags)
        {
            return written;
        }
        order.swap(0, 1);
        let swapped = self.reading(params, &order, terms);
        let is_open = |term: &Term| term.find_name(&|name| name.is_parameter()).is_some();
        if let [first, second, ..] = terms
            && (written.misfit, swapped.misfit) == (0, 0)
            && written.roles != swapped.roles
            && !is_open(first)
            && !is_open(second)
        {
            // One of `Numbers` hides a counter as an amount, and only so.
            let [amount, name] = [&terms[amount], &terms[1 - amount]];
            match (self.is_number(amount), self.is_number(name)) {
                (true, false) => return written,
                (true, true) if fold(&amount.to_string()) == fold(&name.to_string()) => return written,
                (false, true) => return swapped,
                (true, true) | (false, false) => {}
            }
            let clear = |term: &Term| match term.bare_name().and_then(|name| self.pack.counters.find(&name.text)) {
                Some(_) => quoted(&format!("SELF.{term}")),
                None => quoted(&format!("({term})")),
            };
            let message =
                format!("either {} or {} could be the amount", quoted(&first.to_string()), quoted(&second.to_string()));
            let hint = format!("write the amount as {} or {}", clear(first), clear(second));
            self.report(Problem::new(statement.span, message).hint(hint));
        }
        if swapped.misfit < written.misfit { swapped } else { written }
    }

    fn reading(&self, params: &[Param], order: &[u8], terms: &[Term]) -> Reading {
        let mut reading = Reading { roles: Roles::new(), misfit: 0 };
        for (place, &role) in order.iter().enumerate() {
            let param = &params[usize::from(role)];
            let later = || order[place + 1..].iter().map(|&role| params[usize::from(role)].kind());
            let fits_later = |term| later().any(|kind| self.misfit(kind, term) == 0);
            let Some(term) = terms.get(reading.roles.len()) else {
                reading.misfit += if param.is_optional() { 0 } else { WRONG_SHAPE };
                continue;
            };
            let misfit = self.misfit(param.kind(), term);
            let nearer_later = || !self.is_near(param.kind(), term) && later().any(|kind| self.is_near(kind, term));
            if misfit > 0 && param.is_optional() && (fits_later(term) || nearer_later()) {
                continue;
            }
            reading.roles.push(role);
            reading.misfit += misfit;
            for term in &terms[reading.roles.len()..] {
                let misfit = self.misfit(param.kind(), term);
                match param.kind() {
                    ParamKind::Signal => {}
                    ParamKind::Tags if misfit == 0 || misfit == WRONG_NAME && !fits_later(term) => {
                        reading.misfit += misfit
                    }
                    _ => break,
                }
                reading.roles.push(role);
            }
        }
        reading.misfit += (terms.len() - reading.roles.len()) * WRONG_SHAPE;
        reading
    }

    pub(super) fn misfit(&self, kind: ParamKind, term: &Term) -> usize {
        let name = term.bare_name();
        if name.is_some_and(|name| name.is_parameter()) || kind == ParamKind::Test {
            return 0;
        }
        if kind == ParamKind::AmountOrThings {
            return if self.sort_of(term).is_some() { 0 } else { self.misfit(ParamKind::Amount, term) };
        }
        let sort = if kind.is_selector() { self.sort_as_selector(term) } else { self.sort_of(term) };
        let name = name.map(|name| name.text.as_str());
        let fits = match (kind, name) {
            (ParamKind::Amount, Some(name)) => self.is_value(name),
            (ParamKind::Amount, None) => sort.is_none() && !matches!(term.form, Form::Text(_)),
            (ParamKind::Entities, _) => sort == Some(Sort::Entities),
            (ParamKind::Cards, _) => {
                sort == Some(Sort::Cards) || name.is_some_and(|name| name.eq_ignore_ascii_case("self"))
            }
            (ParamKind::Things, _) => sort.is_some(),
            (ParamKind::Word | ParamKind::Signal | ParamKind::Text | ParamKind::Intent, Some(_)) => true,
            (ParamKind::Text | ParamKind::Intent, None) => matches!(term.form, Form::Text(_)),
            (ParamKind::Keyword(keywords), Some(name)) => words::is_among(name, keywords),
            (ParamKind::CounterOrIntensity, Some(name)) if name.eq_ignore_ascii_case("intensity") => true,
            (_, Some(name)) => kind.expected().is_some_and(|expected| self.find(expected, name).is_some()),
            (_, None) => false,
        };
        match (fits, name) {
            (true, _) => 0,
            (false, None) => WRONG_SHAPE,
            (false, Some(_)) if kind == ParamKind::Amount => WRONG_AMOUNT,
            (false, Some(_)) => WRONG_NAME,
        }
    }

    /// Whether the term starts with a misspelling of something that the parameter takes.
    fn is_near(&self, kind: ParamKind, term: &Term) -> bool {
        let known = match kind {
            // A stored script's deleted names are no problems, so nothing would bound the search.
            _ if self.has_too_many_problems() || self.notes.deleted.is_some() => return false,
            ParamKind::Keyword(keywords) => keywords.to_vec(),
            ParamKind::Entities => selector_names(Sort::Entities).collect(),
            ParamKind::Cards | ParamKind::Things => self.selector_names(),
            _ => kind.expected().map(|expected| expected.names(self.pack)).unwrap_or_default(),
        };
        term.path().is_some_and(|path| nearest(&path[0].name.text, known).is_some())
    }
}

impl ParamKind {
    /// The kind of definition that it names, if it names one.
    pub(crate) fn expected(self) -> Option<Expected> {
        Some(match self {
            Self::Counter | Self::CounterOrHealth | Self::CounterOrIntensity => Expected::Counter,
            Self::Status => Expected::Status,
            Self::Values => Expected::Resource,
            Self::Link => Expected::Link,
            Self::Zone => Expected::Zone,
            Self::Card => Expected::Card,
            Self::Entity => Expected::Entity,
            Self::Event => Expected::Event,
            Self::Window => Expected::Window,
            Self::Tags => Expected::Tag,
            _ => return None,
        })
    }
}
