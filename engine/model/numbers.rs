//! What an experiment needs to know of definitions.

use std::collections::BTreeSet;

use super::{About, Content, Origin};
use crate::engine::base::AbilityId;

impl Content {
    /// The card, entity, status or rule that defines an ability.
    pub fn ability_origin(&self, ability: AbilityId) -> Origin {
        self.pack.abilities.get(ability).map_or(Origin::Game, |it| it.origin)
    }

    /// Every one of `Numbers`: its definition's kind as a `Patch` writes that, its id, the number's name and its value.
    /// An heir has its base's too.
    pub fn numbers(&self) -> Vec<(&'static str, &str, &str, f64)> {
        fn of<'a>(kind: &'static str, it: &'a About) -> impl Iterator<Item = (&'static str, &'a str, &'a str, f64)> {
            let numbers = it.numbers.iter().map(|(name, value)| (name, value.parts()));
            numbers.map(move |(name, (above, below))| (kind, it.id(), &**name, above as f64 / below as f64))
        }
        let pack = &self.pack;
        let mut all: Vec<_> = pack.cards.named().flat_map(|(_, it)| of("Card", &it.about)).collect();
        all.extend(pack.entities.named().flat_map(|(_, it)| of("Entity", &it.about)));
        all.extend(pack.counters.named().flat_map(|(_, it)| of("Status", &it.about)));
        // What has no base, or is only one, has its numbers just as they are written.
        let merged: BTreeSet<_> = all.iter().map(|&(kind, id, ..)| (kind, id)).collect();
        for definition in &pack.definitions {
            let (kind, id) = (definition.kind(), definition.id().map_or("", |id| id));
            let numbers = definition.numbers().iter().filter(|_| !merged.contains(&(kind, id)));
            all.extend(numbers.filter_map(|(name, value)| Some((kind, id, name.as_str(), value.trim().parse().ok()?))));
        }
        all
    }
}
