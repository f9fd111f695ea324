//! Values that a game adds to expressions.

use std::fmt;

use super::{Handler, words};
use crate::engine::base::name::is_name;

/// A word for expressions, worked out by Rust: `MISSINGHEALTH`, or with arguments `CLAMP(a, b, c)`.
///
/// It must depend on nothing but its [`Reading`](crate::command::Reading), or games stop being repeatable.
///
/// ```
/// use cardscript::command::GameValue;
/// use cardscript::Content;
///
/// let wounds = GameValue::new("WOUNDS", |reading| {
///     reading.state().entity(reading.me()).map_or(0, |me| me.max_health() - me.health()).into()
/// });
/// let content = Content::builder().value(wounds.text("your missing health")).load_text("")?;
/// content.parse("[DAMAGE: WOUNDS/2]")?;
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct GameValue {
    name: String,
    arguments: usize,
    help: String,
    pub(crate) text: Option<String>,
    pub(crate) read: Handler,
}

impl GameValue {
    pub(crate) fn of(name: &str, read: Handler) -> Self {
        Self { name: name.to_uppercase(), arguments: 0, help: String::new(), text: None, read }
    }

    /// Makes it a function of that many amounts.
    pub fn arguments(self, arguments: usize) -> Self {
        Self { arguments, ..self }
    }

    /// Says what it is, for the reference.
    pub fn help(self, help: &str) -> Self {
        Self { help: help.to_owned(), ..self }
    }

    /// Gives its rules text, in which `{0}` stands for the first argument.
    pub fn text(self, template: &str) -> Self {
        Self { text: Some(template.to_owned()), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many arguments it takes.
    pub fn arity(&self) -> usize {
        self.arguments
    }

    /// What it is.
    pub fn summary(&self) -> &str {
        &self.help
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        if !is_name(&self.name) {
            Some("a name is letters, digits and `_`, and does not start with a digit")
        } else {
            words::is_reserved(&self.name).then_some("it is a word of the language")
        }
    }
}

impl fmt::Debug for GameValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameValue").field("name", &self.name).finish_non_exhaustive()
    }
}
