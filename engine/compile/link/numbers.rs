//! Puts a definition's `Numbers` in place of their names.
//!
//! The script's text then has the numbers themselves, so a grant, a save or a changed copy needs no definition to mean
//! the same.

use super::Linker;
use super::matching::Roles;
use crate::engine::base::Fraction;
use crate::engine::base::name::fold;
use crate::engine::language::{ParamKind, Spec};
use crate::engine::syntax::{Form, Operator, Statement, Term};
use crate::formats::Span;

impl Linker<'_> {
    pub(super) fn number_named(&self, name: &str) -> Option<Fraction> {
        self.numbers.filter(|numbers| !numbers.is_empty())?.get(&*fold(name)).copied()
    }

    pub(super) fn is_number(&self, term: &Term) -> bool {
        term.bare_name().is_some_and(|name| self.number_named(&name.text).is_some())
    }

    /// The statement with its numbers, if there are any to put in. Where a name is wanted, the name stays.
    pub(super) fn with_numbers(&mut self, spec: &Spec, statement: &Statement, roles: &Roles) -> Option<Statement> {
        self.numbers.filter(|numbers| !numbers.is_empty())?;
        let mut statement = statement.clone();
        for (place, (term, &role)) in statement.arguments.iter_mut().zip(roles).enumerate() {
            let is_amount = match spec.params()[usize::from(role)].kind() {
                ParamKind::Amount | ParamKind::AmountOrThings => true,
                ParamKind::Signal => place > 0 && roles[place - 1] == role,
                kind => kind.is_selector() && term.bare_name().is_none(),
            };
            if is_amount {
                self.put_numbers(term);
            }
        }
        Some(statement)
    }

    pub(super) fn put_numbers(&mut self, term: &mut Term) {
        if let Some((name, number)) = term.bare_name().and_then(|name| Some((name, self.number_named(&name.text)?))) {
            self.notes.numbers.push(name.clone());
            term.form = written(number, term.span);
            return;
        }
        match &mut term.form {
            Form::Number(_) | Form::Dice(_) | Form::Text(_) => {}
            Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => self.put_numbers(inner),
            Form::Chain(first, rest) => {
                self.put_numbers(first);
                for (operator, operand) in rest {
                    if !matches!(operator, Operator::Is | Operator::IsNot | Operator::In) {
                        self.put_numbers(operand);
                    }
                }
            }
            Form::Path(path) => {
                for segment in path {
                    for inner in segment.call.iter_mut().flatten().chain(segment.second.as_deref_mut()) {
                        self.put_numbers(inner);
                    }
                }
            }
        }
    }
}

fn written(number: Fraction, span: Span) -> Form {
    let (term, (above, below)) = (|form| Box::new(Term { form, span }), number.parts());
    let mut form = Form::Number(above.unsigned_abs().to_string());
    if above < 0 {
        form = Form::Negate(term(form));
    }
    if below > 1 {
        form = Form::Chain(term(form), vec![(Operator::Divide, *term(Form::Number(below.to_string())))]);
    }
    if matches!(form, Form::Number(_)) { form } else { Form::Group(term(form)) }
}
