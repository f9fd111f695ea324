//! Amounts and conditions.

use super::selector::usage;
use super::setting::Formula;
use super::{Expected, Linker, renamed};
use crate::engine::base::name::{did_you_mean, fold, quoted};
use crate::engine::base::{Fraction, Problem};
use crate::engine::language::{Expr, PerMember, RELATIONS, Signature, Sort, words};
use crate::engine::model::Symbol;
use crate::engine::syntax::{Form, Name, Operator, Precedence, Segment, Term};
use crate::formats::Span;

impl Linker<'_> {
    // This and `chain` recurse as deep as an expression nests, so they keep their frames small.
    pub(super) fn expression(&mut self, term: &Term) -> Expr {
        match &term.form {
            Form::Group(inner) => self.expression(inner),
            Form::Negate(inner) => negated(self.expression(inner)),
            Form::Not(inner) => denied(self.expression(inner)),
            Form::Chain(first, rest) => self.chain(first, rest),
            Form::Path(path) => self.path_value(path, term).unwrap_or(Expr::INVALID),
            Form::Number(digits) => Expr::Number(self.number(digits, term.span)),
            Form::Dice(dice) => self.dice(dice, term.span),
            Form::Text(_) => self.invalid(term.span, "a text is not an amount").unwrap_or(Expr::INVALID),
        }
    }

    fn chain(&mut self, first: &Term, rest: &[(Operator, Term)]) -> Expr {
        let is_test = |operator| matches!(operator, Operator::Is | Operator::IsNot | Operator::In);
        self.check_chain(first, rest);
        let (first, rest) = match rest {
            [(operator, what), rest @ ..] if is_test(*operator) => (self.test(first, *operator, what), rest),
            _ => (self.expression(first), rest),
        };
        let mut operands = Vec::with_capacity(rest.len());
        for (operator, term) in rest {
            if is_test(*operator) {
                self.invalid(term.span, "only a selector can stand before IS or IN");
            } else {
                operands.push((*operator, self.expression(term)));
            }
        }
        folded(first, operands)
    }

    fn check_chain(&mut self, first: &Term, rest: &[(Operator, Term)]) {
        let [(operator, second), more @ ..] = rest else { return };
        let at = Span::new(first.span.start(), second.span.end().max(first.span.end()));
        if *operator == Operator::Range {
            self.random(at);
        } else if operator.precedence() == Precedence::Comparison && !more.is_empty() {
            let problem = Problem::warning(at, "this comparison gives 1 or 0, which is then compared again");
            self.report(problem.hint("join two comparisons with AND"));
        }
    }

    fn invalid(&mut self, at: Span, message: &str) -> Option<Expr> {
        self.report(Problem::new(at, message));
        None
    }

    pub(super) fn random(&mut self, at: Span) {
        self.traits.random = true;
        match self.setting.formula {
            Some(Formula::Cost) => self.report(Problem::new(at, "a cost cannot be random")),
            Some(Formula::Modifier) => self.report(Problem::new(at, "a modifier cannot be random")),
            Some(Formula::If) => {
                self.report(Problem::new(at, "an `If` cannot be random").hint("put `[CHANCE: …]` in the script"))
            }
            Some(Formula::Score | Formula::TieBreak) => self.report(Problem::new(at, "a score cannot be random")),
            Some(Formula::Strategy) => self
                .report(Problem::new(at, "a strategy cannot be random").hint("options that tie are picked at random")),
            None if self.setting.in_pay => {
                self.report(Problem::new(at, "`Pay` cannot be random").hint("move this to the `Script`"))
            }
            Some(Formula::Condition) | None => {}
        }
    }

    fn number(&mut self, digits: &str, at: Span) -> Fraction {
        Fraction::from_decimal(digits).unwrap_or_else(|nearest| {
            self.too_long(at, "use at most 18 digits, or write a fraction such as `1/3`");
            nearest
        })
    }

    /// A script in a save must still open, and nobody can mend it there.
    fn too_long(&mut self, at: Span, hint: &str) {
        if self.notes.deleted.is_none() {
            self.report(Problem::new(at, "this number is too long to be held exactly").hint(hint));
        }
    }

    fn dice(&mut self, dice: &str, at: Span) -> Expr {
        self.random(at);
        let mut number = |digits| {
            let (Ok(number) | Err(number)) = Fraction::from_decimal(digits);
            if number.whole().is_none() {
                self.too_long(at, "there are at most 2147483647 dice, with at most as many sides");
            }
            number.floor().unsigned_abs()
        };
        let (count, sides) =
            dice.split_once(['d', 'D']).map_or((0, 0), |(count, sides)| (number(count), number(sides)));
        if sides == 0 {
            self.invalid(at, "a die has at least one side");
        }
        Expr::Dice { count, sides }
    }

    /// Whether a bare name is an amount.
    pub(super) fn is_value(&self, name: &str) -> bool {
        self.is_counter(name)
            || self.let_slot(name).is_some_and(|slot| self.script.group_in(slot).is_none())
            || self.number_named(name).is_some()
            || self.pack.values.find(name).is_some()
            || words::find(words::VALUES, name).is_some()
            || words::counting(name).is_some()
            || !self.is_own_selector(name) && self.pack.registry.values.find(name).is_some()
            || self.callers_names.is_some_and(|known| known(&fold(name)))
    }

    fn path_value(&mut self, path: &[Segment], term: &Term) -> Option<Expr> {
        if self.sort_of(term).is_some() {
            self.selector_as_amount(term);
            return None;
        }
        match path {
            [Segment { name, call: None, .. }] => self.word(name),
            [Segment { second: Some(filter), .. }] => self.invalid(filter.span, "only a selector can have a filter"),
            [Segment { name, call: Some(arguments), .. }] => self.function(name, arguments),
            [owners @ .., last] => self.property(owners, last),
            [] => None,
        }
    }

    fn selector_as_amount(&mut self, term: &Term) {
        let text = term.to_string();
        let hint = format!(
            "count it with {}, or read a counter of it: {}",
            quoted(&format!("COUNT({text})")),
            quoted(&format!("{text}.…"))
        );
        self.report(Problem::new(term.span, format!("{} is a selector, not an amount", quoted(&text))).hint(hint));
    }

    fn property(&mut self, owners: &[Segment], Segment { name, call, .. }: &Segment) -> Option<Expr> {
        let selector = self.selector(owners, None);
        if call.is_some() {
            return self.no_step(name);
        }
        let cards = selector.as_ref().map(|selector| selector.sort == Sort::Cards);
        match &*fold(&name.text) {
            "cost" if cards == Some(false) => self.invalid(name.span, "only cards have a COST"),
            "cost" if self.setting.formula == Some(Formula::Cost) => {
                self.invalid(name.span, "a cost cannot read a COST")
            }
            "cost" => Some(Expr::Cost(Box::new(selector?))),
            "intent" => self.invalid(name.span, "INTENT can only be tested for a tag, with IS"),
            word @ ("index" | "score") if !self.is_counter(word) => match word {
                "index" => Some(Expr::Index(Box::new(selector?))),
                _ if cards == Some(true) => self.invalid(name.span, "only entities have a SCORE"),
                _ => self.check_score(name.span).and(selector).map(|it| Expr::Score(Box::new(it))),
            },
            _ if !self.is_counter(&name.text) && !name.is_parameter() && !self.has_too_many_problems() => {
                let own = [Expected::Counter, Expected::Zone, Expected::Link].map(|it| it.names(self.pack)).concat();
                let known = [own, words::PROPERTIES.to_vec(), words::names(RELATIONS).collect()];
                let problem = Problem::missing(name.span, "resource, status or zone", &name.text)
                    .hint(Expected::Counter.advice(self.pack, &name.text));
                let meant = renamed(self.pack, Expected::BARE, &name.text);
                self.report(problem.maybe_hint(meant.or_else(|| did_you_mean(&name.text, known.concat()))));
                None
            }
            _ => match self.counter(name)? {
                counter if counter.is_health() && cards == Some(true) => {
                    self.invalid(name.span, "cards have no health")
                }
                counter => Some(self.counter_of(selector?, counter)),
            },
        }
    }

    fn check_score(&mut self, at: Span) -> Option<()> {
        let problem = match (&self.pack.settings.scoring, self.setting.formula) {
            (_, Some(Formula::Score)) => Problem::new(at, "`Score` cannot read SCORE, which is itself"),
            (Some(_), _) => return Some(()),
            (None, _) => Problem::new(at, "the pack has no `Score`").hint("write `Settings({Score: \"points\"})`"),
        };
        self.report(problem);
        None
    }

    fn word(&mut self, name: &Name) -> Option<Expr> {
        if let Some(slot) = self.let_slot(&name.text) {
            self.traits.needs_run = true;
            return Some(Expr::Let(slot));
        } else if self.is_counter(&name.text) {
            return self.counter(name).map(|counter| self.bare_counter(counter, name.span));
        } else if let Some(value) = self.pack.values.find(&name.text) {
            self.mention(name.span, Symbol::Value(value));
            return Some(Expr::Number(self.pack.values[value].number.into()));
        } else if let Some((prefix, of_target, counter)) = words::counting(&name.text) {
            let start = if self.alias.is_some() { 0 } else { prefix.len() };
            let counter =
                Name { text: counter.to_owned(), span: Span::new(name.span.start() + start, name.span.end()) };
            let counter = self.counter(&counter)?;
            let Some(target) = of_target.then(|| self.target(name.span)) else {
                return Some(self.bare_counter(counter, name.span));
            };
            return Some(self.counter_of(target, counter));
        }
        let Some(word) = words::find(words::VALUES, &name.text) else { return self.function(name, &[]) };
        self.check_word(name, word.needs);
        Some((word.meaning)())
    }

    fn function(&mut self, name: &Name, arguments: &[Term]) -> Option<Expr> {
        if name.text.eq_ignore_ascii_case(words::COUNT) {
            let [term] = arguments else {
                return self.invalid(name.span, "COUNT takes one selector, as in `COUNT(hand)`");
            };
            return self.selector_term(term, None).map(|selector| Expr::Count(Box::new(selector)));
        }
        let Some(&(function, fewest, most)) = words::find(words::FUNCTIONS, &name.text) else {
            return match self.pack.registry.values.find(&name.text) {
                Some(value) => self.game_value(value, name, arguments),
                None if arguments.is_empty() => self.unknown_value(name, false),
                None => self.function_of_members(name, arguments),
            };
        };
        let mut linked = Vec::with_capacity(arguments.len());
        for argument in arguments {
            linked.push(self.expression(argument));
        }
        if !(fewest..=most).contains(&linked.len()) {
            let (more, plural) = (if most > fewest { " or more" } else { "" }, if fewest == 1 { "" } else { "s" });
            return self
                .invalid(name.span, &format!("{} takes {fewest}{more} amount{plural}", name.text.to_uppercase()));
        }
        let constants: Option<Vec<_>> = linked.iter().map(Expr::constant).collect();
        Some(match constants {
            Some(known) => Expr::Number(function.apply(known.len(), |index| known[index])),
            None => Expr::Function(function, linked.into()),
        })
    }

    /// SUM, MOST, LEAST or EMPTYPILES.
    #[inline(never)]
    fn function_of_members(&mut self, name: &Name, arguments: &[Term]) -> Option<Expr> {
        if let Some(&aggregate) = words::find(words::AGGREGATES, &name.text) {
            let [members, value] = arguments else {
                self.report(usage(name, Signature::PER_MEMBER));
                return None;
            };
            let mut members = self.selector_term(members, None)?;
            // A value that is the same for all is a way to count them.
            let (value, varies) = self.for_each_member(members.sort, value, None);
            members.varies |= varies;
            return Some(Expr::Aggregate(aggregate, Box::new(PerMember { members, value })));
        } else if !name.text.eq_ignore_ascii_case(words::EMPTY_PILES) {
            return self.unknown_value(name, true);
        }
        let Some(zone) = arguments[0].bare_name().filter(|_| arguments.len() == 1) else {
            return self.invalid(name.span, "EMPTYPILES takes one shared zone, as in `EMPTYPILES(market)`");
        };
        match self.zone(zone)? {
            id if self.pack.zones[id].shared => Some(Expr::EmptyPiles(id)),
            _ => {
                self.invalid(zone.span, &format!("EMPTYPILES needs a `Shared` zone, and {} is not", quoted(&zone.text)))
            }
        }
    }

    fn unknown_value(&mut self, name: &Name, called: bool) -> Option<Expr> {
        if self.is_forgiven(name) || self.has_too_many_problems() {
            return None;
        }
        let (pack, text) = (self.pack, name.text.as_str());
        let problem = match Expected::describe(pack, text) {
            _ if called && self.is_value(text) => {
                Problem::new(name.span, format!("{} takes no arguments", quoted(text)))
                    .hint("multiply with `*`, or put a space before a `(` that starts the next argument")
            }
            Some(it) => Problem::new(name.span, format!("{} is {it}, not an amount", quoted(text))),
            None if called => Problem::missing(name.span, "function", text),
            None if words::is_reserved(text) => Problem::new(name.span, format!("{} is not an amount", quoted(text))),
            None => Problem::missing(name.span, "resource, status or value", text)
                .hint(Expected::Counter.advice(pack, text)),
        };
        let mut known = if called { words::function_names().collect() } else { Expected::Counter.names(pack) };
        known.extend(self.lets.slots(self.setting.first_let).map(|slot| self.script.lets[slot as usize].as_str()));
        known.extend(self.numbers.into_iter().flat_map(|it| it.keys()).map(String::as_str));
        known.extend(Expected::Value.names(pack));
        known.extend(pack.registry.values().map(|value| value.name()).chain(words::names(words::VALUES)));
        let counted = words::COUNTING.iter().filter(|_| text.len() > 10).flat_map(|(prefix, _)| {
            Expected::Counter.names(pack).into_iter().map(move |counter| format!("{prefix}{counter}"))
        });
        let counted: Vec<_> = counted.collect();
        known.extend(counted.iter().map(String::as_str).chain(self.selector_names()));
        let hint = match text.strip_prefix(['d', 'D']) {
            _ if let Some(hint) = renamed(pack, Expected::BARE, text) => Some(hint),
            Some(sides) if sides.parse::<u32>().is_ok() => Some(format!("one die is `1d{sides}`").into()),
            _ if [Expected::Tag, Expected::Card, Expected::Entity].iter().any(|it| it.find(pack, text).is_some()) => {
                Some(format!("IS tests for it, as in {}", quoted(&format!("IT IS {text}"))).into())
            }
            _ if self.script.lets.iter().any(|made| fold(made) == fold(text)) => {
                Some("a LET name ends with its scope, and a grant sees none from around it".into())
            }
            _ => did_you_mean(text, known.into_iter().filter(|known| fold(known) != fold(text))),
        };
        self.report(problem.maybe_hint(hint));
        None
    }
}

fn negated(inner: Expr) -> Expr {
    inner.constant().map_or_else(|| Expr::Negate(Box::new(inner)), |number| Expr::Number(-number))
}

pub(super) fn denied(inner: Expr) -> Expr {
    inner.constant().map_or_else(|| Expr::Not(Box::new(inner)), |number| Expr::Number((!number.is_true()).into()))
}

/// Works out the constants at the start of a chain.
fn folded(mut first: Expr, rest: Vec<(Operator, Expr)>) -> Expr {
    let mut rest = rest.into_iter().peekable();
    while let Some(number) =
        rest.peek().and_then(|(operator, right)| operator.apply(first.constant()?, right.constant()?))
    {
        first = Expr::Number(number);
        rest.next();
    }
    if rest.peek().is_none() { first } else { Expr::Chain(Box::new(first), rest.collect()) }
}
