//! What an experiment needs to know of definitions.

use std::collections::BTreeSet;

use super::{About, Content, Origin};
use crate::engine::base::AbilityId;

/// One of a definition's `Numbers`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Number<'a> {
    /// The definition's kind, as a `Patch` writes that.
    pub kind: &'static str,
    /// The definition's id.
    pub id: &'a str,
    /// What its scripts call the number.
    pub name: &'a str,
    /// What it is.
    pub value: f64,
}

impl Content {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        let pack = &self.pack;
        let nodes: usize = pack.scripts.iter().map(|(_, script)| script.nodes.len()).sum();
        let text: usize = pack.sources.files.iter().map(|source| source.file.text.len()).sum();
        1024 * (pack.definitions.len() + pack.cards.len()) + 256 * nodes + 4 * text
    }

    /// The card, entity, status or rule that defines an ability.
    pub fn ability_origin(&self, ability: AbilityId) -> Origin {
        self.pack.abilities.get(ability).map_or(Origin::Game, |it| it.origin)
    }

    /// Every one of `Numbers`. An heir has its base's too.
    pub fn numbers(&self) -> Vec<Number<'_>> {
        fn of<'a>(kind: &'static str, it: &'a About) -> impl Iterator<Item = Number<'a>> {
            let numbers = it.numbers.iter().map(|(name, value)| (name, value.parts()));
            numbers.map(move |(name, (above, below))| Number {
                kind,
                id: it.id(),
                name,
                value: above as f64 / below as f64,
            })
        }
        let pack = &self.pack;
        let mut all: Vec<_> = pack.cards.named().flat_map(|(_, it)| of("Card", &it.about)).collect();
        all.extend(pack.entities.named().flat_map(|(_, it)| of("Entity", &it.about)));
        all.extend(pack.counters.named().flat_map(|(_, it)| of("Status", &it.about)));
        // What has no base, or is only one, has its numbers just as they are written.
        let merged: BTreeSet<_> = all.iter().map(|it| (it.kind, it.id)).collect();
        for definition in &pack.definitions {
            let (kind, id) = (definition.kind(), definition.id().map_or("", |id| id));
            let numbers = definition.numbers().iter().filter(|_| !merged.contains(&(kind, id)));
            all.extend(
                numbers.filter_map(|(name, value)| Some(Number { kind, id, name, value: value.trim().parse().ok()? })),
            );
        }
        all
    }
}
