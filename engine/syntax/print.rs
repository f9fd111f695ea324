//! A syntax tree back to token text that reads as the same tree.

use std::fmt::{self, Display, Write};

use super::{Form, Operator, Segment, Statement, Term};

impl Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('[')?;
        match &self.command.text {
            name if name.bytes().any(|byte| byte.is_ascii_lowercase()) => f.write_str(&name.to_ascii_uppercase())?,
            name => f.write_str(name)?,
        }
        for (index, argument) in self.arguments.iter().enumerate() {
            f.write_str(if index == 0 { ": " } else { " " })?;
            argument.fmt(f)?;
        }
        f.write_char(']')
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.form {
            Form::Number(digits) | Form::Dice(digits) => f.write_str(digits),
            Form::Text(text) => write!(f, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            Form::Path(path) => joined(f, path, "."),
            Form::Group(inner) => write!(f, "({inner})"),
            Form::Negate(inner) => write!(f, "-{inner}"),
            Form::Not(inner) => write!(f, "NOT {inner}"),
            Form::Chain(first, rest) => {
                first.fmt(f)?;
                rest.iter().try_for_each(|(operator, term)| write!(f, "{operator}{term}"))
            }
        }
    }
}

impl Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.text)?;
        let Some(arguments) = &self.call else { return Ok(()) };
        f.write_char('(')?;
        joined(f, arguments, ", ")?;
        f.write_char(')')?;
        self.second.iter().try_for_each(|filter| write!(f, "({filter})"))
    }
}

fn joined(f: &mut fmt::Formatter<'_>, parts: &[impl Display], between: &str) -> fmt::Result {
    for (index, part) in parts.iter().enumerate() {
        f.write_str(if index == 0 { "" } else { between })?;
        part.fmt(f)?;
    }
    Ok(())
}

impl Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Or => " OR ",
            Self::And => " AND ",
            Self::Equal => " = ",
            Self::NotEqual => " != ",
            Self::Less => " < ",
            Self::AtMost => " <= ",
            Self::Greater => " > ",
            Self::AtLeast => " >= ",
            Self::Is => " IS ",
            Self::IsNot => " IS NOT ",
            Self::In => " IN ",
            Self::Range => "~",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        })
    }
}
