//! The numbers of the actions, which depend only on the pack and the encounter.

use cardscript::content::Defined;
use cardscript::{AbilityId, CardKind, Content, CounterId, ZoneId};

use super::slots::Slots;

/// Ends the turn, passes, or picks no more.
pub const DONE: u32 = 0;
pub const YES: u32 = 1;
pub const NO: u32 = 2;
/// A card or an ability that the player may pick but not see.
pub const HIDDEN: u32 = 3;

/// How many actions stand for a place in a list. A longer list takes several picks, like the digits of a number.
pub const PLACES: u32 = 32;

pub struct Actions {
    pub names: Vec<String>,
    pub cards: Numbered<CardKind>,
    pub abilities: Numbered<AbilityId>,
    pub statuses: Numbered<CounterId>,
    pub zones: Numbered<ZoneId>,
    pub first_slot: u32,
    pub first_place: u32,
}

/// Definitions that have an action each.
pub struct Numbered<I> {
    first: u32,
    ids: Vec<I>,
}

impl Actions {
    pub fn new(content: &Content, slots: &Slots) -> Self {
        let mut names = Vec::from(["done", "yes", "no", "hidden"].map(str::to_owned));
        let cards = Numbered::add(&mut names, content, "card", |_| true);
        let abilities = Numbered::add(&mut names, content, "ability", |_| true);
        let statuses = Numbered::add(&mut names, content, "status", |status| content.is_ability(status));
        let zones = Numbered::add(&mut names, content, "zone", |_| true);
        let first_slot = names.len() as u32;
        names.extend(slots.names().map(|(name, _)| format!("entity:{name}")));
        let first_place = names.len() as u32;
        names.extend((0..PLACES).map(|place| format!("place:{place}")));
        Self { names, cards, abilities, statuses, zones, first_slot, first_place }
    }
}

impl<I: Defined + Ord> Numbered<I> {
    fn add(names: &mut Vec<String>, content: &Content, noun: &str, keep: impl Fn(I) -> bool) -> Self {
        let (first, mut ids) = (names.len() as u32, content.all::<I>());
        ids.retain(|&id| keep(id));
        ids.sort();
        names.extend(ids.iter().map(|&id| format!("{noun}:{}", content.about(id).id())));
        Self { first, ids }
    }

    pub fn of(&self, id: I) -> u32 {
        self.ids.binary_search(&id).map_or(HIDDEN, |at| self.first + at as u32)
    }
}

/// How many of a list's places one action stands for, so that there are actions for all.
pub fn stride(places: u64) -> u64 {
    std::iter::successors(Some(1), |stride| Some(stride * u64::from(PLACES)))
        .find(|&stride| places.div_ceil(stride) <= PLACES.into())
        .unwrap_or(1)
}
