//! What belongs at a place in a resource file.

use cardscript::editor::{NameKind as Kind, Vocabulary};

use super::noun;

/// A list holds what its elements do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    /// Anything: a number, a label, text for players.
    Free,
    /// The host's data, whose keys are no properties.
    Data,
    /// The id of a definition.
    Id,
    Words(&'static [&'static str]),
    /// A property's name. A template may have those of any type.
    Properties(Option<&'static [&'static str]>),
    Names(&'static [Kind]),
    /// What a modifier changes.
    Modified,
    /// A map from these names to that.
    Keys(&'static [Kind], &'static Slot),
    Script,
    Formula,
}

pub(crate) const COUNTERS: &[Kind] = &[Kind::Resource, Kind::Status];
const CARD: Slot = Slot::Names(&[Kind::Card]);
const ZONE: Slot = Slot::Names(&[Kind::Zone]);
const VALUE: Slot = Slot::Names(&[Kind::Value]);
const ABILITY: Slot = Slot::Names(&[Kind::Ability]);

impl Slot {
    pub fn properties(owner: &str) -> Self {
        Self::Properties(Vocabulary::properties(owner))
    }

    /// The value of a key, in a map that stands at this slot.
    pub fn of_key(self, name: &str) -> Self {
        match self {
            Self::Keys(_, value) => *value,
            Self::Data => self,
            // A list of cards that is written with counts.
            Self::Names(_) => Self::Free,
            _ => self.of_property(name),
        }
    }

    fn of_property(self, name: &str) -> Self {
        match &*plain(name) {
            "script" | "pay" => Self::Script,
            "if" | "becomes" | "score" | "tiebreaks" | "judge" | "prefer" | "with" => Self::Formula,
            "play" | "card" => Self::Names(&[Kind::Card, Kind::Tag]),
            "use" => Self::Names(&[Kind::Ability, Kind::Status, Kind::Tag]),
            "respond" => Self::Names(&[Kind::Card, Kind::Ability, Kind::Tag]),
            "answer" => Self::Names(&[Kind::Card, Kind::Ability, Kind::Status, Kind::Rule, Kind::Entity, Kind::Tag]),
            "playouts" => Self::Names(&[Kind::Strategy]),
            "cost" => Self::Keys(COUNTERS, &Self::Formula),
            "counters" | "each" => Self::Keys(COUNTERS, &VALUE),
            "numbers" => Self::Keys(&[Kind::Number], &Self::Free),
            "values" => Self::Id,
            "data" => Self::Data,
            "add" | "replace" => self,
            "zones" => Self::Keys(&[Kind::Zone], &CARD),
            "tags" => Self::Names(&[Kind::Tag]),
            "on" => Self::Names(&[Kind::Window, Kind::Event]),
            "counter" => Self::Names(COUNTERS),
            "value" => Self::Modified,
            "ability" => ABILITY,
            "upgrade" => CARD,
            "base" if self == Self::properties("card") => CARD,
            "base" if self == Self::properties("status") => Self::Names(&[Kind::Status]),
            "base" | "sides" => Self::Names(&[Kind::Entity]),
            "destination" | "overflow" | "from" | "to" | "in" => ZONE,
            list @ ("triggers" | "modifiers" | "intents" | "tactics") => Self::properties(list.trim_end_matches('s')),
            "abilities" => Self::properties("ability"),
            one @ ("response" | "table") => Self::properties(one),
            other => Vocabulary::choices(other).map_or(Self::Free, Self::Words),
        }
    }

    /// The datum at that place of a patch of that kind.
    pub fn of_patch(kind: &str, place: usize) -> Self {
        const KINDS: &[Kind] = &[
            Kind::Card,
            Kind::Status,
            Kind::Entity,
            Kind::Resource,
            Kind::Zone,
            Kind::Rule,
            Kind::Event,
            Kind::Tag,
            Kind::Link,
            Kind::Alias,
            Kind::Encounter,
            Kind::Strategy,
        ];
        match (place, KINDS.iter().find(|it| noun(**it) == plain(kind))) {
            (0, _) => Self::Words(Vocabulary::Patched.words()),
            (1, Some(target)) => Self::Names(std::slice::from_ref(target)),
            _ => Self::properties(kind),
        }
    }

    /// The datum at that place of a message or a test's step.
    pub fn of_datum(owner: &str, place: usize) -> Self {
        match (&*plain(owner), place) {
            ("settings" | "table", _) => Self::properties(owner),
            ("test", _) | ("refused", 0) => Self::Words(Vocabulary::Steps.words()),
            ("alias", 2) | ("run", 1) | ("rejects", 0) => Self::Script,
            ("expect", 1) => Self::Formula,
            ("player" | "foe", 1) => Self::properties("entity"),
            ("play" | "expecttext" | "expectplayable", 0) | ("use" | "expectrevealed", 1) | ("expectzone", 2) => CARD,
            ("answer", 0) | ("expectquestion", 1) => Self::Names(&[Kind::Card, Kind::Ability, Kind::Value]),
            ("use", 0) => ABILITY,
            ("expectoutcome", 0) => Self::Words(&["Draw", "Defeat", "None"]),
            ("expectzone", 1) => ZONE,
            ("activate", 1) => Self::Names(&[Kind::Status]),
            ("alias", 0) => Self::Id,
            ("alias", 1) => Self::Free,
            ("alias", 3) => Self::properties(owner),
            (_, 0) if Vocabulary::properties(owner).is_some() => Self::Id,
            (_, 1) if Vocabulary::properties(owner).is_some() => Self::properties(owner),
            _ => Self::Free,
        }
    }
}

/// Names of types and properties match whatever their letter case and underscores.
pub(crate) fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
