//! Token text to a syntax tree. Nothing here knows what a name means.

mod expression;
mod mistake;
mod nesting;
mod print;
mod read;

pub(crate) use read::{read_formula, read_script};

use smallvec::SmallVec;

use crate::formats::Span;

/// A part of a script.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Statement(Statement),
    Scope(Vec<Item>, Span),
    /// Text that could not be read. It has been reported.
    Broken(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub command: Name,
    pub arguments: Vec<Term>,
    pub span: Span,
}

impl Statement {
    /// A copy with that word as one more argument.
    pub fn with_word(&self, word: &str) -> Self {
        let (mut longer, span) = (self.clone(), self.span);
        let form = Form::Path(vec![Segment::bare(Name { text: word.to_owned(), span })]);
        longer.arguments.push(Term { form, span });
        longer
    }
}

/// A name as written. An alias's parameter keeps its `$`.
#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

/// An argument, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Number(String),
    Dice(String),
    Text(String),
    /// Never empty.
    Path(Vec<Segment>),
    Group(Box<Term>),
    Negate(Box<Term>),
    Not(Box<Term>),
    /// Operators of one precedence, side by side, so that a long sum is not a deep tree.
    Chain(Box<Term>, Vec<(Operator, Term)>),
}

/// One name of `ALLFOES(IT.HEALTH < 10).hand`, with its filter or its arguments.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub name: Name,
    pub call: Option<Vec<Term>>,
    /// What second parentheses hold: the filter of a selector whose first hold its arguments.
    pub second: Option<Box<Term>>,
}

impl Segment {
    pub fn bare(name: Name) -> Self {
        Self { name, call: None, second: None }
    }

    /// Everything in its parentheses.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.call.iter().flatten().chain(self.second.as_deref())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Is,
    IsNot,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precedence {
    Or,
    And,
    Comparison,
    Range,
    Sum,
    Product,
}

impl Operator {
    pub fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Range => Precedence::Range,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Remainder => Precedence::Product,
            _ => Precedence::Comparison,
        }
    }
}

impl Name {
    pub fn is_parameter(&self) -> bool {
        self.text.starts_with('$')
    }
}

impl Term {
    /// The name, if that is all there is.
    pub fn bare_name(&self) -> Option<&Name> {
        match self.path()? {
            [Segment { name, call: None, .. }] => Some(name),
            _ => None,
        }
    }

    pub fn path(&self) -> Option<&[Segment]> {
        match &self.form {
            Form::Path(path) => Some(path),
            _ => None,
        }
    }

    /// What stands inside any parentheses around the whole.
    pub fn ungrouped(&self) -> &Term {
        match &self.form {
            Form::Group(inner) => inner.ungrouped(),
            _ => self,
        }
    }

    /// The first name at any depth that is `wanted`.
    pub fn find_name(&self, wanted: &dyn Fn(&Name) -> bool) -> Option<&Name> {
        match &self.form {
            Form::Number(_) | Form::Dice(_) | Form::Text(_) => None,
            Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => inner.find_name(wanted),
            Form::Chain(first, rest) => {
                first.find_name(wanted).or_else(|| rest.iter().find_map(|(_, term)| term.find_name(wanted)))
            }
            Form::Path(path) => path.iter().find_map(|part| {
                if wanted(&part.name) { Some(&part.name) } else { part.terms().find_map(|term| term.find_name(wanted)) }
            }),
        }
    }

    /// The nodes of the tree, and how deep its parentheses and signs nest.
    pub fn size(&self) -> (usize, usize) {
        // A long word is copied wherever an alias repeats it, so it counts as several.
        let weight = |word: &str| 1 + word.len() / 32;
        let (mut size, mut waiting) = ((0, 0), SmallVec::<[_; 8]>::from_elem((self, 0), 1));
        while let Some((term, depth)) = waiting.pop() {
            let nodes = match &term.form {
                Form::Number(digits) | Form::Dice(digits) => weight(digits),
                Form::Text(text) => 1 + text.len() / 16,
                Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => {
                    waiting.push((inner, depth + 1));
                    1
                }
                Form::Path(path) => {
                    waiting.extend(path.iter().flat_map(Segment::terms).map(|term| (term, depth + 1)));
                    path.iter().map(|part| weight(&part.name.text)).sum()
                }
                Form::Chain(first, rest) => {
                    waiting.extend(rest.iter().map(|(_, term)| term).chain([&**first]).map(|term| (term, depth)));
                    0
                }
            };
            size = (size.0 + nodes, depth.max(size.1));
        }
        size
    }
}
