//! The typed parameters of commands.

use std::fmt;

/// One parameter of a command. Its place among the parameters is how [`Cx`](crate::command::Cx) reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Param {
    name: &'static str,
    kind: ParamKind,
    optional: bool,
    pub(crate) default: Option<i32>,
}

/// What may be written for a [`Param`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParamKind {
    /// An expression.
    Amount,
    /// A resource, a status or MAXHEALTH.
    Counter,
    /// Any counter, HEALTH too.
    CounterOrHealth,
    /// Any counter, or in a before-window INTENSITY.
    CounterOrIntensity,
    /// A status.
    Status,
    /// A resource that has `Values`.
    Values,
    /// A link. A selector beside it must give what the link holds.
    Link,
    /// An intent's `Name`, as a word or in quotes.
    Intent,
    /// A quoted text.
    Text,
    /// A zone's name.
    Zone,
    /// A card's id.
    Card,
    /// An entity's id.
    Entity,
    /// An event that the content declares.
    Event,
    /// A window or a declared event.
    Window,
    /// One tag or more.
    Tags,
    /// One of these words.
    Keyword(&'static [&'static str]),
    /// Any name.
    Word,
    /// A selector of entities.
    Entities,
    /// A selector of cards.
    Cards,
    /// A selector of entities or of cards.
    Things,
    /// An expression or a selector. Only LET takes one.
    AmountOrThings,
    /// A name, then any number of amounts and quoted texts.
    Signal,
    /// What may follow `IS`, with or without `NOT`. Only IFTARGET takes one.
    Test,
}

impl Param {
    /// A parameter that must be given.
    pub const fn new(name: &'static str, kind: ParamKind) -> Self {
        Self { name, kind, optional: false, default: None }
    }

    /// An expression that must be given.
    pub const fn amount(name: &'static str) -> Self {
        Self::new(name, ParamKind::Amount)
    }

    /// Lets scripts leave it out.
    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Lets scripts leave an amount out, and mean `default`.
    pub const fn or(self, default: i32) -> Self {
        Self { default: Some(default), ..self.optional() }
    }

    /// What the reference and error messages call it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What may be written for it.
    pub fn kind(&self) -> ParamKind {
        self.kind
    }

    /// Whether scripts may leave it out.
    pub fn is_optional(&self) -> bool {
        self.optional
    }
}

/// As the reference shows it: `n`, `[n]`, `tag…`, `[TOP|BOTTOM]`.
impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = match self.kind {
            ParamKind::Keyword(words) => words.join("|"),
            ParamKind::Tags => format!("{}…", self.name),
            ParamKind::Signal => format!("{} value…", self.name),
            ParamKind::Test => format!("[NOT] {}", self.name),
            ParamKind::Text => format!("\"{}\"", self.name),
            _ => self.name.to_owned(),
        };
        if self.optional { write!(f, "[{shown}]") } else { f.write_str(&shown) }
    }
}

impl ParamKind {
    pub(crate) fn is_selector(self) -> bool {
        matches!(self, Self::Entities | Self::Cards | Self::Things)
    }

    /// What a message calls such an argument.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Amount => "an amount",
            Self::AmountOrThings => "an amount or a selector",
            Self::Values => "a resource with `Values`",
            Self::Link => "a link",
            Self::Intent => "an intent's name",
            Self::Text => "a text in quotes",
            Self::Counter | Self::CounterOrHealth => "a resource or a status",
            Self::CounterOrIntensity => "a counter or INTENSITY",
            Self::Status => "a status",
            Self::Zone => "a zone",
            Self::Card => "a card",
            Self::Entity => "an entity",
            Self::Event => "an event",
            Self::Window => "a window",
            Self::Tags => "a tag",
            Self::Keyword(_) => "a keyword",
            Self::Word | Self::Signal => "a name",
            Self::Entities => "a selector of entities",
            Self::Cards => "a selector of cards",
            Self::Things => "a selector",
            Self::Test => "a word that can follow IS",
        }
    }
}
