//! Says what is wrong with text that the grammar refused, in a designer's words.

use pest::Parser;
use pest::error::InputLocation;

use super::nesting::closing_quote;
use super::read::{Grammar, Rule};
use crate::engine::base::Problem;
use crate::engine::base::name::{is_name, quoted};
use crate::formats::Span;

const SHAPE: &str = "a statement is `[COMMAND]` or `[COMMAND: arguments]`";

const MISSPELT: [(&str, &str); 3] = [("=>", ">="), ("=<", "<="), ("<>", "!=")];

pub(super) fn in_statement(text: &str, at: Span) -> Problem {
    let Some(inside) = text[1..].strip_suffix(']') else {
        let opening = Span::new(at.start(), at.start() + 1);
        return Problem::new(opening, "this `[` is never closed").hint("end the statement with `]`");
    };
    let command = inside.split(|c: char| c == ':' || c.is_whitespace()).find(|word| !word.is_empty());
    match command {
        None => Problem::new(at, "this statement has no command").hint(SHAPE),
        Some(_) if inside.trim_start().starts_with(':') => {
            Problem::new(at, "this statement has no command").hint(SHAPE)
        }
        Some(command) if is_name(command) && !inside.trim_start()[command.len()..].trim_start().starts_with(':') => {
            let rest = inside.trim_start()[command.len()..].trim();
            Problem::new(at, format!("a `:` is missing after {}", quoted(command)))
                .hint(format!("write {}", quoted(&format!("[{command}: {rest}]"))))
        }
        Some(_) => {
            let problem = unreadable(Rule::statement, text);
            Problem { span: Span::new(at.start() + problem.span.start(), at.start() + problem.span.end()), ..problem }
        }
    }
}

pub(super) fn in_formula(text: &str) -> Problem {
    if text.trim().is_empty() {
        return Problem::new(Span::new(0, text.len()), "this expression is empty");
    }
    unreadable(Rule::formula, text)
}

fn unreadable(rule: Rule, text: &str) -> Problem {
    if let Some(problem) = foreign_character(text) {
        return problem;
    }
    let stop = match Grammar::parse(rule, text).map_err(|error| error.location) {
        Err(InputLocation::Pos(at) | InputLocation::Span((at, _))) => at,
        Ok(_) => 0,
    };
    let start = text.len() - text[stop..].trim_start().len();
    let rest = &text[start..];
    let length = match rest.find(|c: char| !c.is_alphanumeric() && c != '_') {
        Some(0) => rest.chars().next().map_or(0, char::len_utf8),
        length => length.unwrap_or(rest.len()),
    };
    let (found, at) = (&rest[..length], Span::new(start, start + length));
    match found {
        "" | "]" => Problem::new(at, "a number or a name is missing here"),
        "+" => Problem::new(at, "`+` needs a number or a name before it").hint("a positive amount has no sign"),
        "," => {
            Problem::new(at, "`,` is out of place here").hint("spaces separate arguments, and decimals have a point")
        }
        _ if found.starts_with(|c: char| c.is_ascii_digit()) && !found.bytes().all(|byte| byte.is_ascii_digit()) => {
            Problem::new(at, format!("{} is neither a number nor a name", quoted(found)))
                .hint("put a space after the number")
        }
        _ => Problem::new(at, format!("{} is out of place here", quoted(found))),
    }
}

/// A character from a word processor or another language, or a parenthesis without its partner.
fn foreign_character(text: &str) -> Option<Problem> {
    let (mut open, mut quoted_until) = (Vec::new(), 0);
    for (at, c) in text.char_indices() {
        let here = Span::new(at, at + c.len_utf8());
        let instead = |hint: &str| {
            Some(Problem::new(here, format!("{} means nothing in a script", quoted(&text[here.range()]))).hint(hint))
        };
        match c {
            _ if at < quoted_until => {}
            '"' => quoted_until = at + closing_quote(&text[at..])? + 1,
            '“' | '”' | '„' | '‘' | '’' => {
                return instead("this is a curly quote: text stands in straight quotes, `\"`");
            }
            '\'' => return instead("text stands in double quotes, `\"`"),
            '−' | '–' | '—' => return instead("this is a typographic dash: write `-`"),
            '×' => return instead("write `*`"),
            '&' => return instead("write `AND`"),
            '|' => return instead("write `OR`"),
            '!' if !text[at..].starts_with("!=") => return instead("write `NOT`"),
            _ if let Some((wrong, right)) = MISSPELT.iter().find(|(wrong, _)| text[at..].starts_with(wrong)) => {
                let problem = Problem::new(Span::new(at, at + wrong.len()), format!("`{wrong}` is no comparison"));
                return Some(problem.hint(format!("write `{right}`")));
            }
            '%' if text[at + 1..].trim_start().starts_with(']') => {
                return Some(
                    Problem::new(here, "`%` is a remainder, and needs a number after it")
                        .hint("write a percentage without it"),
                );
            }
            '(' => open.push(here),
            ')' if open.pop().is_none() => return Some(Problem::new(here, "this `)` closes nothing")),
            _ => {}
        }
    }
    open.pop().map(|at| Problem::new(at, "this `(` is never closed"))
}

pub(super) fn stray(text: &str, at: Span) -> Problem {
    let text = text.trim_end();
    let at = Span::new(at.start(), at.start() + text.len());
    Problem::new(at, format!("{} stands outside any statement", quoted(text)))
        .hint(format!("{SHAPE}, and `#` starts a comment"))
}

pub(super) fn closing(open: Option<&str>, close: &str, at: Span) -> Option<Problem> {
    match open {
        None => Some(Problem::new(at, format!("this `{close}` closes no scope"))),
        Some(open) if partner(open) == close => None,
        Some(open) => {
            Some(Problem::new(at, format!("a scope that opens with `{open}` closes with `{}`", partner(open))))
        }
    }
}

pub(super) fn unclosed(open: &str, at: Span) -> Problem {
    Problem::new(at, format!("this `{open}` is never closed")).hint(format!("end the scope with `{}`", partner(open)))
}

fn partner(open: &str) -> &'static str {
    if open == "<" { ">" } else { "}" }
}
