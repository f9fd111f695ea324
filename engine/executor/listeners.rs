//! Who listens to what. It all follows from the state, so it is never saved and no delta mentions it.

use std::cmp::Reverse;

use crate::engine::base::{CounterId, HookId, Id, clone_reusing};
use crate::engine::language::{Of, Topic, Window};
use crate::engine::model::Pack;
use crate::engine::state::{Age, CardId, ChangeKind, Delay, EntityId, GameState, Thing, Whereabouts};

/// A trigger, a modifier or a DELAY, attached to its holder. They sort by topic, then in the order they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Listener {
    key: u32,
    priority: Reverse<i32>,
    pub age: Age,
    /// [`Listener::DELAY`] stands for the delay of that age.
    pub hook: HookId,
    pub holder: Thing,
}

impl Listener {
    pub const DELAY: HookId = HookId(u32::MAX);
}

/// Listeners are shelved by whom they listen to, so that an event about one entity never looks at another's.
#[derive(Debug, Default)]
pub(super) struct Listeners {
    /// A bit for each topic that anyone has listened to. A bit may outlive its listeners.
    heard: u64,
    /// The same, for those that are not on an entity's shelf.
    heard_elsewhere: u64,
    of_entities: Vec<Shelf>,
    of_cards: Vec<Shelf>,
    of_anyone: Shelf,
    /// Someone may be alive at 0 health.
    pub dying: bool,
    /// A side may be out.
    pub sides_changed: bool,
    /// How many cards are in no zone.
    pub loose_cards: u32,
    /// The grants, and the [sizes](Delay::size) of the delays.
    pub kept: usize,
}

clone_reusing!(Listeners {
    heard,
    heard_elsewhere,
    of_entities,
    of_cards,
    of_anyone,
    dying,
    sides_changed,
    loose_cards,
    kept
});

#[derive(Debug, Default)]
struct Shelf {
    listeners: Vec<Listener>,
    /// A bit for each of their topics. On a long shelf, a bit may outlive its listeners.
    heard: u64,
}

clone_reusing!(Shelf { listeners, heard });

const SHORT_SHELF: usize = 8;

/// Something whose listeners come and go together.
#[derive(Clone, Copy)]
pub(super) enum Holding<'a> {
    Entity(EntityId),
    Card(CardId),
    Status(Thing, CounterId, Age),
    Delay(&'a Delay),
}

impl Listeners {
    pub fn of(pack: &Pack, state: &GameState) -> Self {
        let loose_cards = state.cards().filter(|(_, card)| card.whereabouts == Whereabouts::Loose).count() as u32;
        let grants = state.cards().map(|(_, card)| card.grants().len());
        let kept = grants.chain(state.delays.iter().map(|delay| delay.size())).sum();
        let mut listeners = Self { dying: true, sides_changed: true, loose_cards, kept, ..Self::default() };
        let entities = state.entities().map(|(id, entity)| (Holding::Entity(id), Thing::Entity(id), &entity.counters));
        let cards = state.cards().map(|(id, card)| (Holding::Card(id), Thing::Card(id), &card.counters));
        for (holding, holder, counters) in entities.chain(cards) {
            listeners.set(pack, state, holding, true);
            for held in counters.held() {
                listeners.set(pack, state, Holding::Status(holder, held.counter, held.age), true);
            }
        }
        for delay in &state.delays {
            listeners.set(pack, state, Holding::Delay(delay), true);
        }
        listeners
    }

    /// Whether anyone may be listening to one of these topics.
    #[inline]
    pub fn may_hear(&self, bits: u64) -> bool {
        self.heard & bits != 0
    }

    /// Whether anyone may be listening to a topic about that entity or its cards.
    #[inline(always)]
    pub fn may_hear_of(&self, topic: Topic, entity: EntityId) -> bool {
        let own = || self.of_entities.get(entity.index()).map_or(0, |shelf| shelf.heard);
        self.may_hear(topic.bit()) && (self.heard_elsewhere | own()) & topic.bit() != 0
    }

    /// The listeners to a topic about an entity and perhaps a card. Each list is in order.
    #[inline(always)]
    pub fn candidates(&self, topic: Topic, entity: EntityId, card: Option<CardId>) -> [&[Listener]; 3] {
        let (key, bit) = (topic.key(), topic.bit());
        let own = with_key(self.of_entities.get(entity.index()), key, bit);
        if self.heard_elsewhere & bit == 0 {
            return [own, &[], &[]];
        }
        [
            own,
            with_key(card.and_then(|card| self.of_cards.get(card.index())), key, bit),
            with_key(Some(&self.of_anyone), key, bit),
        ]
    }

    /// Attaches or detaches, and says how much work that was.
    pub fn set(&mut self, pack: &Pack, state: &GameState, holding: Holding<'_>, attached: bool) -> usize {
        if let Holding::Entity(entity) = holding {
            // With a shelf from the start, copying one game over another keeps that shelf's memory.
            grown(&mut self.of_entities, entity.index());
        }
        if matches!(holding, Holding::Status(_, status, _) if pack.counters[status].ability.is_some()) {
            self.heard |= Topic::Window(Window::Activated).bit();
        }
        let mut work = 0;
        let mut hooks = |hooks: &[HookId], holder, age| {
            for &id in hooks {
                let hook = &pack.hooks[id];
                let listener =
                    Listener { key: hook.topic.key(), priority: Reverse(hook.priority), age, hook: id, holder };
                work += self.shelve(subject(pack, state, hook.topic, hook.of, holder), hook.topic, listener, attached);
            }
        };
        match holding {
            Holding::Status(holder, status, age) => hooks(&pack.counters[status].hooks, holder, age),
            Holding::Card(card) => hooks(&pack.cards[state[card].kind()].hooks, card.into(), state[card].face.age),
            Holding::Entity(entity) => {
                let arrival = state[entity].arrival;
                let rules = pack.rules.iter().filter(|(_, rule)| arrival.player || !rule.players_only);
                rules.for_each(|(_, rule)| hooks(&rule.hooks, entity.into(), arrival.age));
                hooks(&pack.entities[arrival.kind].hooks, entity.into(), arrival.age);
            }
            Holding::Delay(delay) => {
                let (topic, holder) = (Topic::Window(delay.window), delay.holder.into());
                let listener =
                    Listener { key: topic.key(), priority: Reverse(0), age: delay.age, hook: Listener::DELAY, holder };
                work = self.shelve(subject(pack, state, topic, None, holder), topic, listener, attached);
            }
        }
        work
    }

    #[inline(always)]
    fn shelve(&mut self, subject: Option<Thing>, topic: Topic, listener: Listener, attached: bool) -> usize {
        let Shelf { listeners: shelf, heard } = match subject {
            Some(Thing::Entity(entity)) => grown(&mut self.of_entities, entity.index()),
            Some(Thing::Card(card)) => grown(&mut self.of_cards, card.index()),
            None => &mut self.of_anyone,
        };
        let bit = topic.bit();
        (self.heard, *heard) = (self.heard | bit, *heard | bit);
        if !matches!(subject, Some(Thing::Entity(_))) {
            self.heard_elsewhere |= bit;
        }
        // On a short shelf, the key alone nearly always finds the place.
        let first = if shelf.len() <= SHORT_SHELF {
            shelf.iter().take_while(|other| other.key < listener.key).count()
        } else {
            0
        };
        let found = match shelf.get(first) {
            Some(other) if *other == listener => Ok(first),
            Some(other) if other.key <= listener.key => shelf.binary_search(&listener),
            _ => Err(first),
        };
        match (found, attached) {
            (Err(place), true) if place == shelf.len() => shelf.push(listener),
            (Err(place), true) => shelf.insert(place, listener),
            (Ok(place), false) => drop(shelf.remove(place)),
            _ => {}
        }
        // A bit that several topics share stays.
        if !attached
            && shelf.len() <= SHORT_SHELF
            && topic.has_own_bit()
            && shelf.iter().all(|other| other.key != listener.key)
        {
            *heard &= !bit;
        }
        // Shifting listeners along is much quicker than running anything.
        1 + shelf.len().saturating_sub(found.unwrap_or_else(|place| place)) / 32
    }
}

fn grown(shelves: &mut Vec<Shelf>, index: usize) -> &mut Shelf {
    if shelves.len() <= index {
        shelves.resize_with(index + 1, Shelf::default);
    }
    &mut shelves[index]
}

#[inline(always)]
fn with_key(shelf: Option<&Shelf>, key: u32, bit: u64) -> &[Listener] {
    let Some(Shelf { listeners: shelf, .. }) = shelf.filter(|shelf| shelf.heard & bit != 0) else { return &[] };
    let first = match shelf.len() {
        0..=SHORT_SHELF => shelf.iter().take_while(|listener| listener.key < key).count(),
        _ => shelf.partition_point(|listener| listener.key < key),
    };
    &shelf[first..][..shelf[first..].iter().take_while(|listener| listener.key == key).count()]
}

/// The only entity or card that a listener can hear about, if there is just one.
fn subject(pack: &Pack, state: &GameState, topic: Topic, of: Option<Of>, holder: Thing) -> Option<Thing> {
    let window = if let Topic::Window(window) = topic { Some(window) } else { None };
    match (holder, of) {
        (Thing::Card(_), None) if window.is_none_or(|window| window.is_about_a_card()) => Some(holder),
        (Thing::Entity(entity), None | Some(Of::Me)) => match window {
            Some(window) if window.is_about_everyone() => None,
            Some(window) if window.is_about_a_turn() => Some(turn_taker(pack, state, entity).into()),
            _ => Some(holder),
        },
        // A card's owner can change.
        _ => None,
    }
}

/// Whose turns an entity hears as its own: a minion without intents has its leader's.
pub(super) fn turn_taker(pack: &Pack, state: &GameState, entity: EntityId) -> EntityId {
    let it = &state[entity];
    if it.is_minion() && pack.entities[it.kind()].intents.is_empty() { it.leader } else { entity }
}

impl ChangeKind {
    /// What the change detaches, and what it attaches.
    pub(super) fn holdings(&self) -> (Option<Holding<'_>>, Option<Holding<'_>>) {
        let (holding, had, has) = match *self {
            Self::Counter { holder, counter, old, new, age } if age != Age::NONE => {
                (Holding::Status(holder, counter, age), old != 0, new != 0)
            }
            Self::Entity { entity, old, new } => (Holding::Entity(entity), old.is_some(), new.is_some()),
            Self::Card { card, old, new, .. } => (Holding::Card(card), old.is_some(), new.is_some()),
            Self::Delay { ref delay, added } => (Holding::Delay(&delay.0), !added, added),
            _ => return (None, None),
        };
        (had.then_some(holding), has.then_some(holding))
    }
}
