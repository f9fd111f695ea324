//! What a game adds to expressions: values, selectors and requirements.

use std::fmt;

use super::template::{self, Part};
use super::{ActsOn, Handler, Param, Sort, Spec, Template, words};
use crate::engine::base::limits;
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
#[derive(Clone, Debug)]
#[must_use]
pub struct GameValue {
    pub(crate) word: OwnWord,
}

/// A selector, worked out by Rust: `WOUNDED`, or with arguments `WITHIN(2, SELF)`. It takes a filter as any other does.
///
/// The engine leaves out whatever it gives twice, the dead, cards that have left the game, and what is of another game
/// or sort. It must depend on nothing but its [`Reading`](crate::command::Reading).
///
/// ```
/// use cardscript::command::GameSelector;
/// use cardscript::Content;
///
/// let wounded = GameSelector::entities("WOUNDED", |reading| {
///     reading.state().entities().filter(|(_, it)| it.health() < it.max_health()).map(|(id, _)| id).collect()
/// });
/// let content = Content::builder().selector(wounded.text("wounded characters")).load_text("")?;
/// assert_eq!(content.parse("[HEAL: 2 WOUNDED]")?.text().to_string(), "The wounded characters heal 2.");
/// # Ok::<(), cardscript::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameSelector {
    pub(crate) word: OwnWord,
    pub(crate) sort: Sort,
    pub(crate) dead_too: bool,
    pub(crate) is_single: bool,
}

/// What values and selectors have in common.
#[derive(Clone)]
pub(crate) struct OwnWord {
    pub name: String,
    pub params: Vec<Param>,
    help: String,
    pub text: Option<String>,
    pub read: Handler,
}

macro_rules! own_words {
    ($($type:ident),*) => {$(
        impl $type {
            /// Adds a parameter, whose argument is written in its parentheses.
            pub fn param(mut self, param: Param) -> Self {
                self.word.params.push(param);
                self
            }

            /// Says what it is, for the reference.
            pub fn help(mut self, help: &str) -> Self {
                self.word.help = help.to_owned();
                self
            }

            /// Gives its rules text, in which `{0}` stands for the first argument. A selector's is a noun without
            /// "the", such as "foes within {0} steps".
            pub fn text(mut self, template: &str) -> Self {
                self.word.text = Some(template.to_owned());
                self
            }

            /// Its name.
            pub fn name(&self) -> &str {
                &self.word.name
            }

            /// What it is.
            pub fn summary(&self) -> &str {
                &self.word.help
            }

            /// How it is written, such as `WITHIN(steps, who)`.
            pub fn usage(&self) -> String {
                self.word.usage()
            }
        }
    )*};
}

own_words!(GameValue, GameSelector);

impl GameValue {
    /// Makes it a function of that many amounts.
    pub fn arguments(mut self, arguments: usize) -> Self {
        self.word.params = vec![Param::amount("n"); arguments.min(limits::SCRIPT_NODES)];
        self
    }

    /// How many arguments it takes, at most.
    pub fn arity(&self) -> usize {
        self.word.params.len()
    }
}

impl GameSelector {
    /// Keeps the dead among its members.
    pub fn dead_too(self) -> Self {
        Self { dead_too: true, ..self }
    }

    /// Keeps only its first member, so that its text is a singular, such as "nearest foe".
    pub fn single(self) -> Self {
        Self { is_single: true, ..self }
    }

    /// Whether it gives cards, rather than entities.
    pub fn gives_cards(&self) -> bool {
        self.sort == Sort::Cards
    }
}

impl OwnWord {
    pub fn new(name: &str, read: Handler) -> Self {
        Self { name: name.to_uppercase(), params: Vec::new(), help: String::new(), text: None, read }
    }

    pub fn usage(&self) -> String {
        let is_numbered = self.params.iter().all(|param| *param == Param::amount("n"));
        let shown = |(param, number)| if is_numbered { format!("{param}{number}") } else { format!("{param}") };
        let params: Vec<_> = self.params.iter().zip(1..).map(shown).collect();
        if params.is_empty() { self.name.clone() } else { format!("{}({})", self.name, params.join(", ")) }
    }

    pub(super) fn mistake(&self) -> Option<&'static str> {
        if !is_name(&self.name) {
            Some("a name is letters, digits and `_`, and does not start with a digit")
        } else if words::is_reserved(&self.name) {
            Some("it is a word of the language")
        } else if !self.params.is_sorted_by_key(Param::is_optional) {
            Some("its optional parameters must come last")
        } else {
            Param::unreadable(&self.params)
        }
    }
}

impl Spec {
    pub(super) fn mistake_as_requirement(&self) -> Option<&'static str> {
        let is_plain = |part: &Part<'_>| match *part {
            Part::Name(name) => self.params().iter().any(|param| param.name() == name),
            part => matches!(part, Part::Words(_)),
        };
        let is_worded = |it: Template<'_>| template::parts(&it.text, self.params()).iter().all(is_plain);
        if !matches!(self.acts_on, ActsOn::Nothing | ActsOn::Me | ActsOn::Target) {
            Some("a requirement cannot ask, so it acts on `Nothing`, `Me` or `Target`")
        } else if self.sets.is_some() || self.result_summary().is_some() || self.is_random {
            Some("a requirement sets no selector and no RESULT, and is not random")
        } else if !self.has_text() {
            Some("a requirement needs a `text`, which says what must be so")
        } else if !self.templates().all(is_worded) {
            Some("the braces of a requirement's text hold only a parameter's name")
        } else {
            Param::unreadable(self.params())
        }
    }
}

impl Param {
    /// Why a [`Reading`](crate::command::Reading) cannot be given such arguments, if it cannot.
    fn unreadable(params: &[Self]) -> Option<&'static str> {
        use super::ParamKind::{AmountOrThings, CounterOrIntensity, Signal, Test};
        let is_unreadable = |it: &Self| matches!(it.kind(), AmountOrThings | CounterOrIntensity | Signal | Test);
        params.iter().any(is_unreadable).then_some("it takes only amounts, selectors, names and texts")
    }
}

impl fmt::Debug for OwnWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.usage())
    }
}
