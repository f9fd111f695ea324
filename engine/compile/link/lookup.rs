//! Finds what a name means, or says what it might have meant.

use super::{Linker, renamed};
use crate::engine::base::name::{did_you_mean, fold, nearest, quoted};
use crate::engine::base::{CardKind, CounterId, Problem, TagId, ZoneId, limits};
use crate::engine::language::schema::{Listed, Word};
use crate::engine::language::{Window, words};
use crate::engine::model::{About, Pack, Symbol};
use crate::engine::syntax::Name;
use crate::formats::names::worth_searching;
use crate::formats::{Span, Spanned};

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
    Link,
    /// A name in some `Values`.
    Value,
}

impl Expected {
    /// The kinds of definition that a script names with nothing before them.
    pub const BARE: &[Self] = &[Self::Counter, Self::Zone, Self::Link];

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
            Self::Link => pack.links.find(name).map(Symbol::Link),
            Self::Value => pack.values.find(name).map(Symbol::Value),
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
            Self::Link => &mut pack.links.named().map(|(_, it)| &it.about),
            Self::Value => &mut pack.values.named().map(|(_, it)| &it.about),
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
            Self::Link => ("a", "link"),
            Self::Value => ("a", "named value"),
        }
    }

    /// For a name that is near no other: those that there are, if they are few, and how to declare it.
    pub(super) fn advice(self, pack: &Pack, name: &str) -> String {
        const FEW: usize = 12;
        if let Some(hint) = misplaced(name).filter(|_| self == Self::Counter) {
            return hint;
        }
        let (plural, declarations): (_, &[_]) = match self {
            Self::Counter => ("resources and statuses", &["Resource", "Status"]),
            Self::Resource => ("resources", &["Resource"]),
            Self::Status => ("statuses", &["Status"]),
            Self::Zone => ("zones", &["Zone"]),
            Self::Card => ("cards", &["Card"]),
            Self::Entity => ("entities", &["Entity"]),
            Self::Event | Self::Window => ("events", &["Event"]),
            Self::Tag => ("tags", &["Tag"]),
            Self::Link => ("links", &["Link"]),
            Self::Value => ("named values", &[]),
        };
        let health = if self == Self::Entity { ", {Health: 10}" } else { "" };
        let ways: Vec<_> = declarations.iter().map(|kind| quoted(&format!("{kind}({name}{health})"))).collect();
        let listing = if self == Self::Tag { ", or list it in some `Tags`" } else { "" };
        let is_taken = self == Self::Value || Self::describe(pack, name).is_some() || words::is_reserved(name);
        let declare = (!is_taken).then(|| format!("to add this one, write {}{listing}", ways.join(" or ")));
        let mut names = self.names(pack);
        // The windows of the manual are many, and a pack's own are few.
        names.retain(|known| self != Self::Window || Window::named(known).is_none());
        names.retain(|known| self != Self::Counter || pack.counters.find(known).is_some_and(|it| !it.is_health()));
        let known = match names.len() {
            0 if self == Self::Window => "write a window such as OwnerStartsTurn".to_owned(),
            0 => format!("the pack has no {plural}"),
            1..=FEW => format!("the {plural} are {}", names.join(", ")),
            _ => format!("the {plural} include {}", names[..FEW / 2].join(", ")),
        };
        [known].into_iter().chain(declare).collect::<Vec<_>>().join("; ")
    }

    /// What a name is, for a message that says it should be something else.
    pub(super) fn describe(pack: &Pack, name: &str) -> Option<String> {
        let kinds = [
            Self::Resource,
            Self::Status,
            Self::Zone,
            Self::Card,
            Self::Entity,
            Self::Event,
            Self::Window,
            Self::Tag,
            Self::Link,
            Self::Value,
        ];
        let (article, noun) = kinds.into_iter().find(|kind| kind.find(pack, name).is_some())?.noun();
        Some(format!("{article} {noun}"))
    }
}

pub(crate) fn resolve(pack: &Pack, expected: Expected, name: &str, at: Span) -> Result<Symbol, Problem> {
    let found = resolve_base(pack, expected, name, at)?;
    let (about, first) = match found {
        Symbol::Card(card) => (&pack.cards[card].about, pack.cards[card].each.first()),
        Symbol::Entity(entity) => (&pack.entities[entity].about, None),
        Symbol::Counter(counter) => (&pack.counters[counter].about, None),
        _ => return Ok(found),
    };
    match first.map(|&first| quoted(pack.cards[first].about.id())) {
        _ if !about.is_abstract => Ok(found),
        Some(first) => Err(Problem::new(at, format!("{} stands for several cards", quoted(name)))
            .hint(format!("name one of those of its `Each`, such as {first}"))),
        None => Err(Problem::new(at, format!("{} is `Abstract`, so there can be none in a game", quoted(name)))
            .hint("name one that has it as its `Base`")),
    }
}

/// The cards of a list, with its counts and those of any `Each` written out. `named` is told of each id, and says
/// whether to go on.
pub(crate) fn listed(
    pack: &Pack,
    list: &[Spanned<Listed>],
    mut named: impl FnMut(&Word, Result<Symbol, Problem>) -> bool,
) -> Vec<CardKind> {
    let mut cards = Vec::new();
    for part in list {
        let ids = match &part.value {
            Listed::One(id) => vec![(Spanned { value: id.clone(), span: part.span }, 1)],
            Listed::Counted(counts) => counts.0.iter().map(|(id, count)| (id.clone(), **count as usize)).collect(),
        };
        for (id, count) in ids {
            let several = pack.cards.find(&id).filter(|&card| !pack.cards[card].each.is_empty());
            let mut found =
                several.map_or_else(|| resolve(pack, Expected::Card, &id, id.span), |it| Ok(Symbol::Card(it)));
            let one = found.as_ref().ok().and_then(|it| it.card());
            let mut kinds = several.map_or(one.as_slice(), |card| &pack.cards[card].each);
            let more = kinds.len().saturating_mul(count);
            if more > 1 && more > limits::CARDS.saturating_sub(cards.len()) {
                (found, kinds) =
                    (Err(Problem::new(id.span, format!("a game has at most {} cards", limits::CARDS))), &[]);
            }
            cards.extend(kinds.iter().cycle().take(more));
            if !named(&id, found) {
                return cards;
            }
        }
    }
    cards
}

/// Like [`resolve`], where it may be `Abstract`.
pub(crate) fn resolve_base(pack: &Pack, expected: Expected, name: &str, at: Span) -> Result<Symbol, Problem> {
    expected.find(pack, name).ok_or_else(|| {
        let (article, noun) = expected.noun();
        let problem = match Expected::describe(pack, name) {
            Some(it) => Problem::new(at, format!("{} is {it}, not {article} {noun}", quoted(name))),
            None => Problem::missing(at, noun, name),
        };
        let meant = renamed(pack, &[expected], name).or_else(|| did_you_mean(name, expected.names(pack)));
        problem.hint(meant.unwrap_or_else(|| match expected {
            Expected::Status if pack.counters.find(name).is_some() => "`GAIN` and `SET` change any counter".into(),
            _ => expected.advice(pack, name).into(),
        }))
    })
}

/// How to write a word of the language that stands where it cannot. Declaring it would only hide the word.
pub(super) fn misplaced(name: &str) -> Option<String> {
    let word = name.to_uppercase();
    let hint = match &*word {
        "SCORE" => "it follows a selector and a dot, as in `SELF.SCORE`".to_owned(),
        "COST" | "INDEX" | "OWNER" => format!("it follows a selector and a dot, as in `THIS.{word}`"),
        "MOST" => "`MOST` gives an amount: for the members, write `HIGHEST`".to_owned(),
        "LEAST" => "`LEAST` gives an amount: for the members, write `LOWEST`".to_owned(),
        _ => return None,
    };
    Some(hint)
}

impl Linker<'_> {
    pub(super) fn lookup(&mut self, expected: Expected, name: &Name) -> Option<Symbol> {
        if name.is_parameter() || self.has_too_many_problems() {
            return None;
        }
        match expected {
            _ if let Some(symbol) = self.find_former(expected, &name.text) => return self.mention(name.span, symbol),
            Expected::Card if self.is_deleted(expected, name) => return Some(Symbol::Card(self.pack.cards.stand_in())),
            Expected::Entity if self.is_deleted(expected, name) => {
                return Some(Symbol::Entity(self.pack.entities.stand_in()));
            }
            _ => {}
        }
        match resolve(self.pack, expected, &name.text, name.span) {
            Ok(symbol) => self.mention(name.span, symbol),
            Err(problem) => {
                self.report(problem);
                None
            }
        }
    }

    /// Whether a stored script names what the pack no longer has, which is then noted.
    pub(super) fn is_deleted(&mut self, expected: Expected, name: &Name) -> bool {
        let deleted = self.notes.deleted.as_mut().filter(|_| expected.find(self.pack, &name.text).is_none());
        deleted.map(|deleted| deleted.push((self.script.nodes.len() as u32, name.text.clone()))).is_some()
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
