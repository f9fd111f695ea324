//! The grammar's flat runs of operands and operators to a tree, by precedence.

use std::iter::Peekable;

use pest::iterators::{Pair, Pairs};

use super::read::{Rule, name, span, word};
use super::{Form, Operator, Precedence, Segment, Term, nesting};
use crate::engine::diagnostic::Problem;
use crate::engine::limits;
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

impl Run<'_> {
    /// Reads on while operators bind more tightly than `floor`.
    fn tighter_than(&mut self, floor: Option<Precedence>, depth: usize) -> Read<Term> {
        let mut left = self.operand(depth)?;
        while let Some(level) = self.next_operator().map(Operator::precedence).filter(|&level| Some(level) > floor) {
            let mut rest = Vec::new();
            while let Some(operator) = self.next_operator().filter(|operator| operator.precedence() == level) {
                self.parts.next();
                rest.push((operator, self.tighter_than(Some(level), depth)?));
            }
            let span = Span::new(left.span.start(), rest.last().map_or(left.span, |(_, last)| last.span).end());
            left = Term { form: Form::Chain(Box::new(left), rest), span };
        }
        Ok(left)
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
            _ => path.push(Segment { name: name(&part)?, call: None }),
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
