//! The grammar's flat runs of operands and operators to a tree, by precedence.

use std::iter::Peekable;

use pest::iterators::{Pair, Pairs};

use super::read::{Rule, name, span, word};
use super::{Form, Operator, Precedence, Segment, Term, nesting};
use crate::engine::base::{Problem, limits};
use crate::formats::Span;

type Read<T> = Result<T, Problem>;

pub(super) fn read(expression: Pair<'_, Rule>, depth: usize) -> Read<Term> {
    let whole = span(&expression);
    Run { parts: expression.into_inner().peekable(), whole }.tighter_than(None, depth)
}

struct Run<'a> {
    parts: Peekable<Pairs<'a, Rule>>,
    whole: Span,
}

/// Operators of one precedence, of which the last waits for its operand.
struct OpenChain {
    first: Term,
    rest: Vec<(Operator, Term)>,
    waiting: Operator,
}

impl OpenChain {
    fn end_with(mut self, last: Term) -> Term {
        let span = Span::new(self.first.span.start(), last.span.end());
        self.rest.push((self.waiting, last));
        Term { form: Form::Chain(Box::new(self.first), self.rest), span }
    }
}

impl Run<'_> {
    /// Reads on while operators bind more tightly than `floor`. It does not recurse for each precedence, or 64
    /// parentheses would overflow a small stack.
    fn tighter_than(&mut self, floor: Option<Precedence>, depth: usize) -> Read<Term> {
        let mut open: Vec<OpenChain> = Vec::new();
        loop {
            let mut term = self.operand(depth)?;
            let next = self.next_operator().filter(|operator| Some(operator.precedence()) > floor);
            let level = next.map(Operator::precedence);
            while let Some(chain) = open.pop_if(|chain| Some(chain.waiting.precedence()) > level) {
                term = chain.end_with(term);
            }
            let Some(operator) = next else { return Ok(term) };
            self.parts.next();
            match open.last_mut().filter(|chain| Some(chain.waiting.precedence()) == level) {
                Some(chain) => chain.rest.push((std::mem::replace(&mut chain.waiting, operator), term)),
                None => open.push(OpenChain { first: term, rest: Vec::new(), waiting: operator }),
            }
        }
    }

    fn next_operator(&mut self) -> Option<Operator> {
        self.parts.peek().map(|pair| operator(pair.as_str()))
    }

    fn operand(&mut self, depth: usize) -> Read<Term> {
        let pair = self.parts.next().ok_or_else(|| Problem::new(self.whole, "this expression stops short"))?;
        let at = span(&pair);
        if depth > limits::DEPTH {
            return Err(nesting::too_deep(at, "parentheses and signs"));
        }
        let (sign, inner): (fn(_) -> _, _) = match pair.as_rule() {
            Rule::minus => (Form::Negate, self.operand(depth + 1)?),
            Rule::not => (Form::Not, self.tighter_than(Some(Precedence::And), depth + 1)?),
            _ => return primary(pair, depth).map(|form| Term { form, span: at }),
        };
        Ok(Term { span: Span::new(at.start(), inner.span.end()), form: sign(Box::new(inner)) })
    }
}

fn primary(pair: Pair<'_, Rule>, depth: usize) -> Read<Form> {
    match pair.as_rule() {
        Rule::number => word(&pair).map(Form::Number),
        Rule::dice => word(&pair).map(Form::Dice),
        Rule::text => Ok(Form::Text(unquoted(pair.as_str()))),
        Rule::path => path(pair, depth),
        _ => {
            let at = span(&pair);
            let inner = pair.into_inner().next().ok_or_else(|| Problem::new(at, "these parentheses are empty"))?;
            Ok(Form::Group(Box::new(read(inner, depth + 1)?)))
        }
    }
}

fn path(pair: Pair<'_, Rule>, depth: usize) -> Read<Form> {
    let mut path: Vec<Segment> = Vec::with_capacity(1);
    for part in pair.into_inner() {
        match path.last_mut() {
            Some(last) if part.as_rule() == Rule::call => {
                let mut arguments = Vec::new();
                for argument in part.into_inner() {
                    arguments.push(read(argument, depth + 1)?);
                }
                last.call = Some(arguments);
            }
            Some(last) if part.as_rule() == Rule::filter => {
                last.second = part.into_inner().next().map(|it| read(it, depth + 1)).transpose()?.map(Box::new);
            }
            _ => path.push(Segment::bare(name(&part)?)),
        }
    }
    Ok(Form::Path(path))
}

/// Inside quotes, `\` makes the next character stand for itself.
fn unquoted(text: &str) -> String {
    let mut characters = text[1..text.len() - 1].chars();
    std::iter::from_fn(|| characters.next().and_then(|c| if c == '\\' { characters.next() } else { Some(c) })).collect()
}

fn operator(text: &str) -> Operator {
    match text {
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        "~" => Operator::Range,
        "=" | "==" => Operator::Equal,
        "!=" | "≠" => Operator::NotEqual,
        "<" => Operator::Less,
        "<=" | "≤" => Operator::AtMost,
        ">" => Operator::Greater,
        ">=" | "≥" => Operator::AtLeast,
        _ if text.eq_ignore_ascii_case("and") => Operator::And,
        _ if text.eq_ignore_ascii_case("or") => Operator::Or,
        _ if text.eq_ignore_ascii_case("is") => Operator::Is,
        _ if text.eq_ignore_ascii_case("in") => Operator::In,
        _ => Operator::IsNot,
    }
}
