//! Expands aliases in place, and pairs each statement with its command.

use super::Linker;
use super::keywords::KeywordId;
use crate::engine::base::name::{called_now, did_you_mean, fold, quoted};
use crate::engine::base::{AliasId, CommandId, Problem, limits};
use crate::engine::model::{Alias, Symbol};
use crate::engine::syntax::{Form, Item, Name, Operator, Segment, Statement, Term};
use crate::formats::Span;

pub(super) enum Expanded {
    Statement(Statement, CommandId, Option<AliasId>, Option<KeywordId>),
    Scope(Vec<Expanded>, Option<KeywordId>),
    /// Reported already.
    Broken(String),
}

/// One use of an alias.
struct Use<'a> {
    parameters: &'a [String],
    arguments: &'a [Term],
    at: Span,
}

impl Linker<'_> {
    pub(super) fn expand(&mut self, items: Vec<Item>, scopes: usize, into: &mut Vec<Expanded>) {
        for item in items {
            match item {
                _ if self.nodes > limits::SCRIPT_NODES || self.has_too_many_problems() => return,
                Item::Broken(text) => into.push(Expanded::Broken(text)),
                Item::Scope(_, at) if scopes == limits::DEPTH => {
                    self.report(Problem::new(at, format!("scopes nest at most {} deep", limits::DEPTH)));
                }
                Item::Scope(items, at) => {
                    let mut inner = Vec::with_capacity(items.len());
                    self.spend(1, at);
                    self.expand(items, scopes + 1, &mut inner);
                    into.push(Expanded::Scope(inner, self.keywords.expanding));
                }
                Item::Statement(statement) => self.expand_statement(statement, scopes, into),
            }
        }
    }

    fn expand_statement(&mut self, statement: Statement, scopes: usize, into: &mut Vec<Expanded>) {
        let (pack, name) = (self.pack, &statement.command);
        let (nodes, depth) = statement.arguments.iter().map(Term::size).fold((1, 0), |a, b| (a.0 + b.0, a.1.max(b.1)));
        self.spend(nodes, statement.span);
        self.script.depth = self.script.depth.max(depth as u32 + 1);
        let problem = if depth > limits::DEPTH {
            Some(Problem::new(statement.span, format!("parentheses nest at most {} deep", limits::DEPTH)))
        } else if let Some(stray) = statement.arguments.iter().find_map(|term| self.stray_parameter(term)) {
            Some(stray)
        } else if let Some(alias) = pack.aliases.find(&name.text).or_else(|| self.former_alias(&name.text)) {
            self.mention(name.span, Symbol::Alias(alias));
            match self.check_use(alias, &statement) {
                Ok(()) => return self.expand_alias(alias, &statement, scopes, into),
                Err(problem) => problem,
            }
        } else if let Some(command) = pack.registry.commands.find(&name.text) {
            return into.push(Expanded::Statement(statement, command, self.alias, self.keywords.expanding));
        } else if self.only_counts {
            None
        } else {
            let commands = pack.registry.commands().flat_map(|spec| spec.names()).map(String::as_str);
            let known = commands.chain(pack.aliases.named().map(|(_, alias)| alias.about.id()));
            let problem = Problem::missing(name.span, "command", &name.text);
            let condition = name.text.eq_ignore_ascii_case("if").then(|| "a condition is `[REQUIRES: …]`".into());
            let renamed = pack.aliases.find_former(&name.text).map(|it| called_now(pack.aliases[it].about.id()));
            Some(problem.maybe_hint(renamed.or(condition).or_else(|| did_you_mean(&name.text, known))))
        };
        problem.into_iter().for_each(|problem| self.report(problem));
        into.push(Expanded::Broken(statement.to_string()));
    }

    /// A command comes first, since a script is stored with its aliases expanded.
    fn former_alias(&self, name: &str) -> Option<AliasId> {
        let is_wanted = self.notes.takes_former_ids && self.pack.registry.commands.find(name).is_none();
        is_wanted.then(|| self.pack.aliases.find_former(name))?
    }

    /// A `$name` that nothing will replace.
    pub(super) fn stray_parameter(&self, term: &Term) -> Option<Problem> {
        let checked = self.callers_names.and(self.expanding.first()).map(|&alias| &self.pack.aliases[alias].parameters);
        let is_stray = |name: &Name| !checked.is_some_and(|known| known.iter().any(|it| *it == fold(&name.text[1..])));
        let name = term.find_name(&|name| name.is_parameter() && is_stray(name))?;
        Some(match (checked, self.alias) {
            (None, None) => Problem::new(name.span, format!("{} means something only in an alias", quoted(&name.text))),
            _ => Problem::missing(name.span, "parameter", &name.text)
                .maybe_hint(did_you_mean(&name.text[1..], checked.into_iter().flatten().map(String::as_str))),
        })
    }

    /// `Err(None)` is a mistake that another check reports.
    fn check_use(&self, alias: AliasId, statement: &Statement) -> Result<(), Option<Problem>> {
        let id = |alias: &AliasId| self.pack.aliases[*alias].about.id();
        let parameters = &self.pack.aliases[alias].parameters;
        if let Some(first) = self.expanding.iter().position(|&outer| outer == alias) {
            let cycle = &self.expanding[first..];
            // Every alias is checked by itself, so the first one of a cycle can speak for all.
            let speaks = self.callers_names.is_some() && first == 0 && cycle.iter().min() == Some(&alias);
            let path = cycle.iter().chain([&alias]).map(id).collect::<Vec<_>>().join(" → ");
            let problem = Problem::new(statement.span, format!("an alias cannot use itself: {path}"));
            Err(speaks.then_some(problem))
        } else if self.expanding.len() == limits::DEPTH {
            Err(Some(Problem::new(statement.span, format!("aliases nest at most {} deep", limits::DEPTH))))
        } else if parameters.len() != statement.arguments.len() {
            let (wanted, given) = (parameters.len(), statement.arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            let message = format!("{} takes {wanted} argument{plural}, not {given}", quoted(id(&alias)));
            let usage = format!("[{}{}{}]", id(&alias), if wanted == 0 { "" } else { ": " }, parameters.join(" "));
            Err(Some(Problem::new(statement.span, message).hint(format!("write {}", quoted(&usage)))))
        } else {
            Ok(())
        }
    }

    fn expand_alias(&mut self, alias: AliasId, statement: &Statement, scopes: usize, into: &mut Vec<Expanded>) {
        let Alias { about, parameters, body } = &self.pack.aliases[alias];
        let outer = self.alias.replace(alias);
        self.expanding.push(alias);
        let body =
            self.substitute_items(body, &Use { parameters, arguments: &statement.arguments, at: statement.span });
        if about.text.is_some() && self.keywords.expanding.is_none() {
            let before = into.len();
            self.keywords.begin(alias, statement);
            self.expand(body, scopes, into);
            self.keywords.end(into.len() - before);
        } else {
            self.expand(body, scopes, into);
        }
        self.expanding.pop();
        self.alias = outer;
    }

    fn substitute_items(&mut self, items: &[Item], call: &Use<'_>) -> Vec<Item> {
        // What the arguments add is counted again once it is in place. Counting it here too stops it from being built.
        let before = self.nodes;
        let substituted = items.iter().map(|item| match item {
            Item::Broken(text) => Item::Broken(text.clone()),
            Item::Scope(items, _) => Item::Scope(self.substitute_items(items, call), call.at),
            Item::Statement(statement) => Item::Statement(Statement {
                command: Name { text: statement.command.text.clone(), span: call.at },
                arguments: statement.arguments.iter().map(|term| self.substitute(term, call, true)).collect(),
                span: call.at,
            }),
        });
        let substituted = substituted.collect();
        if self.nodes <= limits::SCRIPT_NODES {
            self.nodes = before;
        }
        substituted
    }

    fn argument_for(&mut self, name: &Name, call: &Use<'_>) -> Option<Term> {
        let parameter = fold(name.text.strip_prefix('$')?);
        let argument = &call.arguments[call.parameters.iter().position(|known| *known == parameter)?];
        (self.nodes <= limits::SCRIPT_NODES && self.spend(argument.size().0, call.at)).then(|| argument.clone())
    }

    /// An argument that has operators goes in parentheses, unless it stands `alone`.
    fn substitute(&mut self, term: &Term, call: &Use<'_>, alone: bool) -> Term {
        if let Some(argument) = term.bare_name().and_then(|name| self.argument_for(name, call)) {
            let loose = !alone && matches!(argument.form, Form::Chain(..) | Form::Not(_) | Form::Negate(_));
            return if loose { Term { span: argument.span, form: Form::Group(Box::new(argument)) } } else { argument };
        }
        let form = match &term.form {
            Form::Group(inner) => Form::Group(Box::new(self.substitute(inner, call, true))),
            Form::Negate(inner) => Form::Negate(Box::new(self.substitute(inner, call, false))),
            Form::Not(inner) => Form::Not(Box::new(self.substitute(inner, call, false))),
            Form::Path(path) => Form::Path(self.substitute_path(path, call)),
            Form::Chain(first, rest) => {
                let first = Box::new(self.substitute(first, call, false));
                let mut operands = Vec::with_capacity(rest.len());
                for (operator, term) in rest {
                    operands.push((*operator, self.substitute(term, call, false)));
                }
                Form::Chain(first, operands)
            }
            plain => plain.clone(),
        };
        Term { form, span: call.at }
    }

    /// In `$who(IT IS undead).HEALTH`, the argument's names take the parameter's place.
    fn substitute_path(&mut self, path: &[Segment], call: &Use<'_>) -> Vec<Segment> {
        let mut substituted = Vec::with_capacity(path.len());
        for Segment { name, call: terms, second } in path {
            // A loop, since an iterator's frames would be on the stack at every depth.
            let mut inside = Vec::new();
            for term in terms.iter().flatten() {
                inside.push(self.substitute(term, call, true));
            }
            let mut names = match self.argument_for(name, call) {
                None => vec![Segment::bare(Name { text: name.text.clone(), span: call.at })],
                Some(Term { form: Form::Path(names), .. }) => names,
                Some(other) => {
                    self.report(Problem::new(
                        other.span,
                        format!("{} must be a name or a selector", quoted(&other.to_string())),
                    ));
                    vec![Segment::bare(Name { text: "SELF".into(), span: call.at })]
                }
            };
            if let (Some(last), Some(_)) = (names.last_mut(), terms) {
                if inside.len() == 1 && self.has_arguments(last) {
                    add_second(last, inside);
                } else {
                    last.call = Some(both_filters(last.call.take().unwrap_or_default(), inside));
                }
                if let Some(second) = second {
                    add_second(last, vec![self.substitute(second, call, true)]);
                }
            }
            substituted.append(&mut names);
        }
        substituted
    }
}

fn add_second(segment: &mut Segment, filter: Vec<Term>) {
    let earlier = segment.second.take().map(|earlier| *earlier);
    segment.second = both_filters(earlier.into_iter().collect(), filter).pop().map(Box::new);
}

fn both_filters(mut first: Vec<Term>, mut second: Vec<Term>) -> Vec<Term> {
    let group = |term: Term| Term { span: term.span, form: Form::Group(Box::new(term)) };
    if let (1, 1) = (first.len(), second.len()) {
        let (first, second) = (group(first.remove(0)), group(second.remove(0)));
        return vec![Term { span: first.span, form: Form::Chain(Box::new(first), vec![(Operator::And, second)]) }];
    }
    first.append(&mut second);
    first
}
