//! Finds what a name means, or says what it might have meant.

use super::Linker;
use crate::engine::base::name::{did_you_mean, fold, nearest, quoted};
use crate::engine::base::{CardKind, CounterId, Problem, TagId, ZoneId};
use crate::engine::language::Window;
use crate::engine::model::{About, Pack, Symbol};
use crate::engine::syntax::Name;
use crate::formats::Span;
use crate::formats::names::worth_searching;

/// The kind of definition that a name should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Counter,
    Resource,
    Status,
    Zone,
    Card,
    Entity,
    Event,
    Window,
    Tag,
}

impl Expected {
    pub fn find(self, pack: &Pack, name: &str) -> Option<Symbol> {
        let counter = |status| pack.counters.find(name).filter(|&id| pack.counters[id].is_status == status);
        match self {
            Self::Counter => pack.counters.find(name).map(Symbol::Counter),
            Self::Resource => counter(false).filter(|id| !id.is_health()).map(Symbol::Counter),
            Self::Status => counter(true).map(Symbol::Counter),
            Self::Zone => pack.zones.find(name).map(Symbol::Zone),
            Self::Card => pack.cards.find(name).map(Symbol::Card),
            Self::Entity => pack.entities.find(name).map(Symbol::Entity),
            Self::Event => pack.events.find(name).map(Symbol::Event),
            Self::Tag => pack.tags.find(name).map(Symbol::Tag),
            Self::Window => Self::Event.find(pack, name).or_else(|| Window::named(name).map(Symbol::Window)),
        }
    }

    /// The names to suggest, which in a huge pack are not all of them.
    pub fn names(self, pack: &Pack) -> Vec<&str> {
        let counters = pack.counters.named();
        let all: &mut dyn Iterator<Item = &About> = match self {
            Self::Counter => &mut counters.map(|(_, it)| &it.about),
            Self::Resource => {
                &mut counters.filter(|(id, it)| !it.is_status && !id.is_health()).map(|(_, it)| &it.about)
            }
            Self::Status => &mut counters.filter(|(_, it)| it.is_status).map(|(_, it)| &it.about),
            Self::Zone => &mut pack.zones.named().map(|(_, it)| &it.about),
            Self::Card => &mut pack.cards.named().map(|(_, it)| &it.about),
            Self::Entity => &mut pack.entities.named().map(|(_, it)| &it.about),
            Self::Event | Self::Window => &mut pack.events.named().map(|(_, it)| &it.about),
            Self::Tag => &mut pack.tags.named().map(|(_, it)| it),
        };
        let windows = Window::BUILT_IN.iter().filter(|_| self == Self::Window).map(|(_, name)| *name);
        worth_searching(all.map(About::id)).chain(windows).collect()
    }

    fn noun(self) -> (&'static str, &'static str) {
        match self {
            Self::Counter => ("a", "resource or status"),
            Self::Resource => ("a", "resource"),
            Self::Status => ("a", "status"),
            Self::Zone => ("a", "zone"),
            Self::Card => ("a", "card"),
            Self::Entity => ("an", "entity"),
            Self::Event => ("an", "event"),
            Self::Window => ("a", "window"),
            Self::Tag => ("a", "tag"),
        }
    }

    /// What a name is, for a message that says it should be something else.
    pub(super) fn describe(pack: &Pack, name: &str) -> Option<String> {
        let kinds =
            [Self::Resource, Self::Status, Self::Zone, Self::Card, Self::Entity, Self::Event, Self::Window, Self::Tag];
        let (article, noun) = kinds.into_iter().find(|kind| kind.find(pack, name).is_some())?.noun();
        Some(format!("{article} {noun}"))
    }
}

pub(crate) fn resolve(pack: &Pack, expected: Expected, name: &str, at: Span) -> Result<Symbol, Problem> {
    expected.find(pack, name).ok_or_else(|| {
        let (article, noun) = expected.noun();
        let problem = match Expected::describe(pack, name) {
            Some(it) => Problem::new(at, format!("{} is {it}, not {article} {noun}", quoted(name))),
            None => Problem::missing(at, noun, name),
        };
        let problem = match expected {
            Expected::Status if pack.counters.find(name).is_some() => {
                problem.hint("`GAIN` and `SET` change any counter")
            }
            Expected::Zone if pack.zones.len() <= 12 => {
                problem.hint(format!("the zones are {}", expected.names(pack).join(", ")))
            }
            Expected::Tag => problem.hint("a tag exists once it is listed in some `Tags`, or declared with `Tag(…)`"),
            _ => problem,
        };
        problem.maybe_hint(did_you_mean(name, expected.names(pack)))
    })
}

impl Linker<'_> {
    pub(super) fn lookup(&mut self, expected: Expected, name: &Name) -> Option<Symbol> {
        if name.is_parameter() || self.has_too_many_problems() {
            return None;
        }
        match resolve(self.pack, expected, &name.text, name.span) {
            Ok(symbol) => self.mention(name.span, symbol),
            Err(problem) => {
                self.report(problem);
                None
            }
        }
    }

    pub(super) fn mention(&mut self, at: Span, symbol: Symbol) -> Option<Symbol> {
        self.notes.mentions.push((at, symbol));
        Some(symbol)
    }

    pub(super) fn counter(&mut self, name: &Name) -> Option<CounterId> {
        self.lookup(Expected::Counter, name)?.counter()
    }

    pub(super) fn zone(&mut self, name: &Name) -> Option<ZoneId> {
        self.lookup(Expected::Zone, name)?.zone()
    }

    pub(super) fn tag(&mut self, name: &Name) -> Option<TagId> {
        self.lookup(Expected::Tag, name)?.tag()
    }

    pub(super) fn card(&mut self, name: &Name) -> Option<CardKind> {
        self.lookup(Expected::Card, name)?.card()
    }

    pub(super) fn let_slot(&self, name: &str) -> Option<u32> {
        self.lets.find(name, self.setting.first_let)
    }

    /// Whether an unknown name may be a LET name that is out of sight for a reason already reported, or not ours.
    pub(super) fn is_forgiven(&self, name: &Name) -> bool {
        let folded = fold(&name.text);
        name.is_parameter()
            || self.callers_names.is_some_and(|known| known(&folded))
            || self.doubtful.iter().flatten().any(|word| *word == folded)
    }

    pub(super) fn doubt(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        // With no window to go by, what a DELAY governs is checked for the one in which most words have a meaning.
        if words.clone().next().is_some_and(|command| nearest(command, ["DELAY", "REPLAY", "PLAY"]) == Some("DELAY")) {
            self.setting = self.setting.in_window(Window::IncomingGain, self.pack);
        }
        // A LET's name is one of the two words after the command.
        self.doubtful.get_or_insert_default().extend(words.skip(1).take(2).map(|word| fold(word).into_owned()));
    }
}
