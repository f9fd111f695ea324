//! What changes of a view with no change of its own, as a live number does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Card, Change, Entity, Glossary, Intent, Pile, Refusal, Text, View};
use crate::engine::base::IntoMap;

/// Sets something that is worked out rather than stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Redraw {
    /// A property of the card with that handle, if the view has it.
    #[cfg_attr(feature = "schema", schemars(title = "Card(handle, property)"))]
    Card(u32, Property),
    /// A property of an entity.
    #[cfg_attr(feature = "schema", schemars(title = "Entity(number, property)"))]
    Entity(u32, Property),
    /// The dead, in the order in which they died.
    Fallen(Vec<u32>),
    /// The glossary, in another language.
    Glossary(Glossary),
}

/// The new value of the property of that name, of a [`Card`] or an [`Entity`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Property {
    /// What players call it.
    Name(String),
    /// Its live text.
    Text(Text),
    /// All its modified values.
    Modified(BTreeMap<String, i32>),
    /// The live text of one of its `statuses`, unless it has lost that.
    #[cfg_attr(feature = "schema", schemars(title = "Status(status, text)"))]
    Status(String, Option<Text>),
    /// A card's cost.
    Cost(BTreeMap<String, Option<i32>>),
    /// Why a card cannot be played.
    Why(Option<Box<Refusal>>),
    /// What an entity will do next.
    Intends(Option<Box<Intent>>),
}

/// What a redraw sets. They are sent in this order, however their deltas were joined.
type Key = (Subject, u8, String);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    View,
    Entity(u32),
    Card(u32),
}

/// What it takes to join a delta's last redraws with later ones, so that nothing shows of the view in between. Only
/// the host has it, and it is no part of the delta's value.
#[derive(Clone, Default)]
pub(super) struct Basis {
    /// What each of them replaces.
    replaced: BTreeMap<Key, Redraw>,
    /// The handles that have left the view.
    pub gone: BTreeSet<u32>,
}

impl PartialEq for Basis {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Basis {}

impl fmt::Debug for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

/// The redraws that are to end a delta.
#[derive(Default)]
pub(super) struct Pending {
    redraws: BTreeMap<Key, Redraw>,
    basis: Basis,
}

impl Pending {
    pub fn new(redraws: Vec<Redraw>, basis: Basis) -> Self {
        Self { redraws: redraws.into_iter().map(|it| (it.key(), it)).into_map(), basis }
    }

    /// Those that make one view the other, if they differ in no more than what is worked out.
    pub fn between(old: &View, new: &View) -> Self {
        let mut pending = Self::default();
        pending.compare(&old.fallen, &new.fallen, Redraw::Fallen);
        for (number, (old, new)) in (0..).zip(old.entities.iter().zip(&new.entities)) {
            let of = |property| Redraw::Entity(number, property);
            pending.compare(&old.name, &new.name, |it| of(Property::Name(it)));
            pending.compare(&old.text, &new.text, |it| of(Property::Text(it)));
            pending.compare(&old.modified, &new.modified, |it| of(Property::Modified(it)));
            pending.compare_statuses(&old.statuses, &new.statuses, of);
            pending.compare(&old.intends, &new.intends, |it| of(Property::Intends(it)));
        }
        let earlier = old.cards().into_map();
        for (handle, old, new) in new.cards().filter_map(|(handle, new)| Some((handle, earlier.get(&handle)?, new))) {
            let of = |property| Redraw::Card(handle, property);
            pending.compare(&old.name, &new.name, |it| of(Property::Name(it)));
            pending.compare(&old.text, &new.text, |it| of(Property::Text(it)));
            pending.compare(&old.modified, &new.modified, |it| of(Property::Modified(it)));
            pending.compare_statuses(&old.statuses, &new.statuses, of);
            pending.compare(&old.cost, &new.cost, |it| of(Property::Cost(it)));
            pending.compare(&old.why, &new.why, |it| of(Property::Why(it)));
        }
        pending
    }

    pub fn compare<T: Clone + PartialEq>(&mut self, old: &T, new: &T, redraw: impl Fn(T) -> Redraw) {
        if old != new {
            let (old, new) = (redraw(old.clone()), redraw(new.clone()));
            self.basis.replaced.insert(old.key(), old);
            self.redraws.insert(new.key(), new);
        }
    }

    fn compare_statuses(
        &mut self,
        old: &BTreeMap<String, Text>,
        new: &BTreeMap<String, Text>,
        of: impl Fn(Property) -> Redraw,
    ) {
        for id in old.keys().chain(new.keys().filter(|id| !old.contains_key(*id))) {
            self.compare(&old.get(id), &new.get(id), |text| of(Property::Status(id.clone(), text.cloned())));
        }
    }

    /// Those cards have left the view, so nothing more is to be said of them.
    pub fn lose(&mut self, handles: &BTreeSet<u32>) {
        handles.iter().for_each(|&handle| self.forget(handle));
        self.basis.gone.extend(handles);
    }

    /// A later change replaces the cards that it carries.
    pub fn pass(&mut self, change: &Change) {
        if let Change::Moved(_, _, Some(card)) | Change::Card(_, Some(card)) = change {
            card.handle.into_iter().for_each(|handle| self.forget(handle));
        } else if let Change::Shuffled(_, _, pile) = change {
            pile.cards().filter_map(|card| card.handle).for_each(|handle| self.forget(handle));
        }
    }

    fn forget(&mut self, handle: u32) {
        let all = (Subject::Card(handle), 0, String::new())..(Subject::Card(handle), u8::MAX, String::new());
        for (key, _) in self.redraws.extract_if(all, |_, _| true) {
            self.basis.replaced.remove(&key);
        }
    }

    /// Takes in a later one. If it only puts back what an earlier one replaced, neither is left.
    pub fn add(&mut self, redraw: Redraw, its: &mut Basis) {
        let key = redraw.key();
        if self.redraws.remove(&key).is_none() {
            self.basis.replaced.extend(its.replaced.remove_entry(&key));
        } else if self.basis.replaced.get(&key) == Some(&redraw) {
            return drop(self.basis.replaced.remove(&key));
        }
        self.redraws.insert(key, redraw);
    }

    pub fn finish(self) -> (Vec<Redraw>, Basis) {
        (self.redraws.into_values().collect(), self.basis)
    }
}

impl Redraw {
    fn key(&self) -> Key {
        let (subject, property) = match self {
            Self::Glossary(_) => return (Subject::View, 0, String::new()),
            Self::Fallen(_) => return (Subject::View, 1, String::new()),
            Self::Entity(number, property) => (Subject::Entity(*number), property),
            Self::Card(handle, property) => (Subject::Card(*handle), property),
        };
        let rank = match property {
            Property::Name(_) => 0,
            Property::Text(_) => 1,
            Property::Modified(_) => 2,
            Property::Status(id, _) => return (subject, 3, id.clone()),
            Property::Cost(_) => 4,
            Property::Why(_) => 5,
            Property::Intends(_) => 6,
        };
        (subject, rank, String::new())
    }
}

impl View {
    pub(super) fn redraw(&mut self, redraws: &[Redraw]) -> Option<()> {
        let mut of_cards = BTreeMap::<_, Vec<_>>::new();
        for redraw in redraws {
            match redraw {
                Redraw::Card(handle, property) => of_cards.entry(Some(*handle)).or_default().push(property),
                Redraw::Entity(number, property) => self.entities.get_mut(*number as usize)?.set(property.clone())?,
                Redraw::Fallen(fallen) => self.fallen.clone_from(fallen),
                Redraw::Glossary(glossary) => self.glossary.clone_from(glossary),
            }
        }
        if of_cards.is_empty() {
            return Some(());
        }
        let piles = self.entities.iter_mut().flat_map(|entity| entity.zones.values_mut());
        let cards = piles.filter_map(|pile| if let Pile::Open(cards) = pile { Some(cards) } else { None }).flatten();
        cards.flatten().try_for_each(|card| {
            of_cards.remove(&card.handle).into_iter().flatten().try_for_each(|property| card.set(property.clone()))
        })
    }
}

impl Card {
    fn set(&mut self, property: Property) -> Option<()> {
        match property {
            Property::Name(name) => self.name = name,
            Property::Text(text) => self.text = text,
            Property::Modified(modified) => self.modified = modified,
            Property::Status(id, text) => set_status(&mut self.statuses, id, text),
            Property::Cost(cost) => self.cost = cost,
            Property::Why(why) => self.why = why,
            Property::Intends(_) => return None,
        }
        Some(())
    }
}

impl Entity {
    fn set(&mut self, property: Property) -> Option<()> {
        match property {
            Property::Name(name) => self.name = name,
            Property::Text(text) => self.text = text,
            Property::Modified(modified) => self.modified = modified,
            Property::Status(id, text) => set_status(&mut self.statuses, id, text),
            Property::Intends(intent) => self.intends = intent,
            Property::Cost(_) | Property::Why(_) => return None,
        }
        Some(())
    }
}

fn set_status(statuses: &mut BTreeMap<String, Text>, id: String, text: Option<Text>) {
    match text {
        Some(text) => statuses.insert(id, text),
        None => statuses.remove(&id),
    };
}
