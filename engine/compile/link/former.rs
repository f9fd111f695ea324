//! Former ids: a stored script is given the present ones, and any other script is told of them.

use super::{Expected, Linker, Notes};
use crate::engine::base::IntoMap;
use crate::engine::base::name::{called_now, fold};
use crate::engine::language::words;
use crate::engine::model::{Pack, Place, Symbol};
use crate::formats::names::Hint;

impl Expected {
    /// What had that name before it was renamed.
    fn find_former(self, pack: &Pack, name: &str) -> Option<Symbol> {
        let id = match self {
            Self::Counter | Self::Resource | Self::Status => pack.counters.find_former(name).map(Symbol::Counter),
            Self::Zone => pack.zones.find_former(name).map(Symbol::Zone),
            Self::Card => pack.cards.find_former(name).map(Symbol::Card),
            Self::Entity => pack.entities.find_former(name).map(Symbol::Entity),
            Self::Event | Self::Window => pack.events.find_former(name).map(Symbol::Event),
            Self::Tag => pack.tags.find_former(name).map(Symbol::Tag),
            Self::Link => pack.links.find_former(name).map(Symbol::Link),
            Self::Value => None,
        };
        self.find(pack, id?.about(pack)?.id())
    }
}

/// For a name that is the former id of one of those kinds.
pub(crate) fn renamed(pack: &Pack, kinds: &[Expected], name: &str) -> Option<Hint> {
    Some(called_now(kinds.iter().find_map(|kind| kind.find_former(pack, name))?.about(pack)?.id()))
}

/// A stored script's text with the present ids in place of former ones, if it has any. Only linking tells an id from a
/// signal, a LET name or a namesake of another kind.
pub(crate) fn with_present_ids(pack: &Pack, text: &str, place: Place) -> Option<String> {
    if !has_former_ids(pack) {
        return None;
    }
    let mut notes = Notes { deleted: Some(Vec::new()), takes_former_ids: true, ..Notes::default() };
    super::script(pack, text, place, &mut notes);
    // After IS a word may name a tag as well as a definition. The tag is mentioned last, and so decides.
    let named = notes.mentions.iter().map(|(at, symbol)| ((at.start(), at.end()), symbol)).into_map();
    let (mut present, mut copied) = (String::new(), 0);
    for ((start, end), &symbol) in named {
        let (Some(word), Some(about)) = (text.get(start..end), symbol.about(pack)) else { continue };
        let counted = words::counting(word).filter(|_| symbol.counter().is_some());
        let word = counted.map_or(word, |(_, _, counter)| counter);
        // What an alias names has the place of the whole statement that used it.
        if start >= copied && fold(word) != fold(about.id()) && is_former_id(pack, symbol, word) {
            present.extend([&text[copied..end - word.len()], about.id()]);
            copied = end;
        }
    }
    (copied > 0).then(|| present + &text[copied..])
}

fn has_former_ids(pack: &Pack) -> bool {
    let Pack { counters, zones, cards, entities, events, tags, links, aliases, .. } = pack;
    counters.has_former_names()
        || zones.has_former_names()
        || cards.has_former_names()
        || entities.has_former_names()
        || events.has_former_names()
        || tags.has_former_names()
        || links.has_former_names()
        || aliases.has_former_names()
}

fn is_former_id(pack: &Pack, symbol: Symbol, word: &str) -> bool {
    let kind = match symbol {
        Symbol::Counter(_) => Expected::Counter,
        Symbol::Zone(_) => Expected::Zone,
        Symbol::Card(_) => Expected::Card,
        Symbol::Entity(_) => Expected::Entity,
        Symbol::Event(_) => Expected::Event,
        Symbol::Tag(_) => Expected::Tag,
        Symbol::Link(_) => Expected::Link,
        Symbol::Alias(alias) => return pack.aliases.find_former(word) == Some(alias),
        Symbol::Window(_) | Symbol::Value(_) => return false,
    };
    kind.find_former(pack, word) == Some(symbol)
}

impl Linker<'_> {
    /// What a name of the script stands for.
    pub(super) fn find(&self, expected: Expected, name: &str) -> Option<Symbol> {
        self.find_former(expected, name).or_else(|| expected.find(self.pack, name))
    }

    pub(super) fn find_former(&self, expected: Expected, name: &str) -> Option<Symbol> {
        self.notes.takes_former_ids.then(|| expected.find_former(self.pack, name))?
    }

    pub(super) fn is_counter(&self, name: &str) -> bool {
        self.find(Expected::Counter, name).is_some()
    }
}
