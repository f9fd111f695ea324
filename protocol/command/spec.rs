//! How a host's command describes itself.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use cardscript::command;
use serde::Deserialize;

/// A command's names, parameters, recipients and words.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Spec {
    /// What scripts call it.
    name: String,
    /// Its other names.
    #[serde(default)]
    also: Vec<String>,
    /// Its parameters, without `who`.
    #[serde(default)]
    params: Vec<Param>,
    /// Whom it acts on. Without this it runs once.
    acts_on: Option<ActsOn>,
    /// Whether `who` may be cards as well as entities.
    #[serde(default)]
    cards_too: bool,
    /// Whether it runs for dead recipients too.
    #[serde(default)]
    dead_too: bool,
    /// Whether chance decides what it does, so that it cannot be part of a `Pay`.
    #[serde(default)]
    at_random: bool,
    /// Whether it puts the selected cards in a zone, or to some other use.
    #[serde(default)]
    places_cards: bool,
    /// Whether it plays the selected cards at the target.
    #[serde(default)]
    aims_cards: bool,
    /// The selector that it leaves holding what its operations made, drew or picked.
    sets: Option<Sets>,
    /// What RESULT counts after it. Without this it leaves RESULT as it is.
    result: Option<String>,
    /// What it does, for the reference.
    help: Option<String>,
    /// Its rules text, such as `Deal {n damage} {to who}`.
    text: Option<String>,
    /// The English of its prompts, options and errors, for translators.
    #[serde(default)]
    says: Vec<String>,
}

/// A parameter of a command.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct Param {
    /// What the handler, the rules text and error messages call it.
    name: String,
    /// What may be written for it, by default an amount.
    kind: Option<ParamKind>,
    /// Whether scripts may leave it out.
    #[serde(default)]
    optional: bool,
    /// The amount that scripts mean by leaving it out.
    default: Option<i32>,
}

/// Declares an enum with some variants of the engine's of that name, and any more of its own.
macro_rules! mirror {
    ($(
        $(#[$doc:meta])*
        $name:ident {
            $($(#[$means:meta])* $variant:ident,)*
            $(+ $(#[$adds:meta])* $own:ident($type:ty) => $make:expr,)?
        }
    )*) => {$(
        $(#[$doc])*
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        enum $name {
            $($(#[$means])* $variant,)*
            $($(#[$adds])* $own($type),)?
        }

        impl From<$name> for command::$name {
            fn from(mirrored: $name) -> Self {
                match mirrored {
                    $($name::$variant => Self::$variant,)*
                    $($name::$own(value) => Self::$own($make(value)),)?
                }
            }
        }
    )*};
}

mirror! {
    /// Whom a command acts on. All but `Selection` add a last, optional parameter `who`.
    ActsOn {
        /// On `who`, or else on SELF.
        Me,
        /// On `who`, or else on the target, which the script must have set.
        Target,
        /// Like `Target`, but with no target set it acts on FOE, except in a trigger.
        TargetOrFoe,
        /// Like `Target`, but with no target set it acts on SELF, except in a trigger.
        TargetOrMe,
        /// On the first of `who` that is alive, or else on SELF.
        Chooser,
        /// On each selected card.
        Selection,
    }

    /// A selector that a command sets.
    Sets {
        /// `CARDS`.
        Selection,
        /// `CARDS`, as cards that are in no zone yet.
        NewCards,
        /// `DRAWN`.
        Drawn,
        /// `SUMMONED`.
        Summoned,
        /// `TARGET`.
        Target,
    }

    /// What may be written for a parameter.
    ParamKind {
        /// An expression.
        Amount,
        /// A resource, a status or MAXHEALTH.
        Counter,
        /// Any counter, HEALTH too.
        CounterOrHealth,
        /// A status.
        Status,
        /// A resource that has `Values`.
        Values,
        /// A link.
        Link,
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
        /// One tag or more.
        Tags,
        /// Any name.
        Word,
        /// A selector of entities.
        Entities,
        /// A selector of cards.
        Cards,
        /// A selector of entities or of cards.
        Things,
        +
        /// One of these words.
        Keyword(Vec<String>) => keywords,
    }
}

impl Spec {
    pub(super) fn into_spec(self) -> command::Spec {
        use command::Spec as Made;
        let mut spec = Made::new(&self.name);
        spec = self.also.iter().map(String::as_str).fold(spec, Made::also);
        spec = self.params.into_iter().map(Param::into_param).fold(spec, Made::param);
        spec = self.acts_on.map(Into::into).into_iter().fold(spec, Made::acts_on);
        spec = self.sets.map(Into::into).into_iter().fold(spec, Made::sets);
        spec = self.result.as_deref().into_iter().fold(spec, Made::result);
        spec = self.help.as_deref().into_iter().fold(spec, Made::help);
        spec = self.text.as_deref().into_iter().fold(spec, Made::text);
        spec = self.says.iter().map(String::as_str).fold(spec, Made::says);
        let flags = [
            (self.cards_too, Made::cards_too as fn(Made) -> Made),
            (self.dead_too, Made::dead_too),
            (self.at_random, Made::at_random),
            (self.places_cards, Made::places_cards),
            (self.aims_cards, Made::aims_cards),
        ];
        flags.into_iter().filter(|(is_set, _)| *is_set).fold(spec, |spec, (_, set)| set(spec))
    }
}

impl Param {
    fn into_param(self) -> command::Param {
        let param = command::Param::new(word(&self.name), self.kind.unwrap_or(ParamKind::Amount).into());
        self.default.into_iter().fold(if self.optional { param.optional() } else { param }, command::Param::or)
    }
}

fn word(word: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    keep(&KEPT, word, || Box::leak(word.into()))
}

fn keywords(words: Vec<String>) -> &'static [&'static str] {
    static KEPT: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
    let words: Vec<_> = words.iter().map(|it| word(&it.to_uppercase())).collect();
    keep(&KEPT, &words, || words.clone().leak())
}

/// A parameter's words last as long as the program. Each is kept once, however often its command is added.
fn keep<T: Ord + ?Sized>(kept: &Mutex<BTreeSet<&'static T>>, it: &T, leak: impl FnOnce() -> &'static T) -> &'static T {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    let it = kept.get(it).copied().unwrap_or_else(leak);
    kept.insert(it);
    it
}
