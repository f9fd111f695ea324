//! Who listens to what. It all follows from the state, so it is never saved and no delta mentions it.

use super::{Age, CardId, Delay, EntityId, GameState, Thing};
use crate::engine::base::{CounterId, HookId, Id, clone_reusing};
use crate::engine::language::{Topic, Window};
use crate::engine::model::{Filing, Pack, Reach};

/// A trigger, a modifier or a DELAY, attached to its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Listener {
    /// [`Listener::DELAY`] stands for the delay of that age.
    pub hook: HookId,
    pub age: Age,
    order: u64,
    pub holder: Thing,
}

impl Listener {
    pub const DELAY: HookId = HookId(u32::MAX);

    /// Listeners sort by topic, and then in the order they run. No two have both the same age and the same hook.
    #[inline(always)]
    pub fn rank(&self) -> u128 {
        u128::from(self.order) << 64 | u128::from(self.age.0) << 32 | u128::from(self.hook.0)
    }

    #[inline(always)]
    fn key(&self) -> u32 {
        (self.order >> 32) as u32
    }
}

/// Listeners are shelved by whom they listen to, so that an event about one entity never looks at another's.
///
/// A mask has the [bit](Topic::bit) of each topic that may be heard. A bit can outlive its listeners, which costs only
/// time.
#[derive(Debug, Default)]
pub(crate) struct Listeners {
    /// The mask of all the shelves, from which no bit is ever taken.
    mask: u64,
    /// The mask of those that are no entity's.
    mask_elsewhere: u64,
    of_entities: Vec<Shelf>,
    of_cards: Vec<Shelf>,
    of_anyone: Shelf,
}

clone_reusing!(Listeners { mask, mask_elsewhere, of_entities, of_cards, of_anyone });

#[derive(Debug, Default)]
struct Shelf {
    listeners: Vec<Listener>,
    mask: u64,
}

clone_reusing!(Shelf { listeners, mask });

/// Up to this length, looking at each listener is quicker than halving the shelf.
const SHORT_SHELF: usize = 8;

/// Something whose listeners come and go together.
#[derive(Clone, Copy)]
pub(super) enum Holding<'a> {
    /// Its rules, and its definition's hooks.
    Entity(EntityId),
    Card(CardId),
    Status(Thing, CounterId, Age),
    Delay(&'a Delay),
}

impl Listeners {
    /// Whether anyone may be listening to a topic.
    #[inline(always)]
    pub fn may_hear(&self, topic: Topic) -> bool {
        self.mask & topic.bit() != 0
    }

    /// Whether anyone may be listening to a topic about that entity or its cards.
    #[inline(always)]
    pub fn may_hear_of(&self, topic: Topic, entity: EntityId) -> bool {
        (self.mask_elsewhere | self.of_entities.get(entity.index()).map_or(0, |shelf| shelf.mask)) & topic.bit() != 0
    }

    /// Visits those who may listen to the topic of that key, about an entity and a card, each with whether it is sure
    /// to be about them. For the others, the hook's `Of` has yet to be checked.
    #[inline(always)]
    pub fn each_candidate<'a>(
        &'a self,
        key: u32,
        entity: EntityId,
        card: Option<CardId>,
        mut visit: impl FnMut(&'a Listener, bool),
    ) {
        if let Some(shelf) = self.of_entities.get(entity.index()) {
            shelf.each(key, &mut visit, true);
        }
        if self.mask_elsewhere != 0 {
            if let Some(card) = card
                && let Some(shelf) = self.of_cards.get(card.index())
            {
                shelf.each(key, &mut visit, true);
            }
            self.of_anyone.each(key, &mut visit, false);
        }
    }

    /// Attaches or detaches, and says how much work that was.
    #[inline(always)]
    pub(super) fn set(&mut self, pack: &Pack, state: &GameState, holding: Holding<'_>, attached: bool) -> usize {
        match holding {
            Holding::Status(holder, status, age) => {
                let status = &pack.counters[status];
                if status.ability.is_some() {
                    self.mask |= Topic::Window(Window::Activated).bit();
                }
                self.set_hooks(pack, state, &status.hooks, holder, age, attached)
            }
            Holding::Card(card) => {
                let face = state[card].face;
                self.set_hooks(pack, state, &pack.cards[face.kind].hooks, card.into(), face.age, attached)
            }
            Holding::Entity(entity) => {
                // With a shelf from the start, copying one game over another keeps that shelf's memory.
                grown(&mut self.of_entities, entity.index());
                let it = &state[entity];
                let rules = pack.rules.iter().filter(|(_, rule)| it.player || !rule.players_only);
                let hooks = rules.map(|(_, rule)| &rule.hooks).chain([&pack.entities[it.kind].hooks]);
                hooks.map(|hooks| self.set_hooks(pack, state, hooks, entity.into(), it.age, attached)).sum()
            }
            Holding::Delay(delay) => {
                let filing = Filing::new(Topic::Window(delay.window), 0, None);
                let (age, holder) = (delay.age, delay.holder.into());
                let listener = Listener { order: filing.order, age, hook: Listener::DELAY, holder };
                self.shelve(pack, state, &filing, listener, attached)
            }
        }
    }

    #[inline(always)]
    fn set_hooks(
        &mut self,
        pack: &Pack,
        state: &GameState,
        hooks: &[HookId],
        holder: Thing,
        age: Age,
        attached: bool,
    ) -> usize {
        let mut work = 0;
        for &hook in hooks {
            let filing = &pack.hooks[hook].filing;
            work += self.shelve(pack, state, filing, Listener { order: filing.order, age, hook, holder }, attached);
        }
        work
    }

    #[inline(always)]
    fn shelve(&mut self, pack: &Pack, state: &GameState, filing: &Filing, listener: Listener, attached: bool) -> usize {
        if attached {
            self.mask |= filing.bit;
        }
        let shelf = match (listener.holder, filing.on_entity, filing.on_card) {
            (Thing::Entity(entity), Reach::Holder, _) => grown(&mut self.of_entities, entity.index()),
            (Thing::Entity(entity), Reach::TurnTaker, _) => {
                grown(&mut self.of_entities, state.turn_taker(pack, entity).index())
            }
            (Thing::Card(card), _, Reach::Holder) => {
                self.mask_elsewhere |= filing.bit;
                grown(&mut self.of_cards, card.index())
            }
            (Thing::Entity(_), Reach::Anyone, _) | (Thing::Card(_), _, Reach::TurnTaker | Reach::Anyone) => {
                self.mask_elsewhere |= filing.bit;
                &mut self.of_anyone
            }
        };
        let moved = if attached { shelf.add(listener, filing.bit) } else { shelf.remove(listener, filing.bit) };
        // Shifting listeners along is much quicker than running anything.
        1 + moved / 32
    }
}

impl Shelf {
    #[inline(always)]
    fn each<'a>(&'a self, key: u32, visit: &mut impl FnMut(&'a Listener, bool), is_about_it: bool) {
        let mut listeners = &*self.listeners;
        if listeners.len() > SHORT_SHELF {
            listeners = &listeners[listeners.partition_point(|listener| listener.key() < key)..];
        }
        for listener in listeners {
            if listener.key() > key {
                break;
            } else if listener.key() == key {
                visit(listener, is_about_it);
            }
        }
    }

    /// The place of the first listener that is not before that one.
    #[inline(always)]
    fn place(&self, listener: &Listener) -> usize {
        if self.listeners.len() > SHORT_SHELF {
            return self.listeners.partition_point(|other| other.rank() < listener.rank());
        }
        let mut place = 0;
        while place < self.listeners.len() && self.listeners[place].rank() < listener.rank() {
            place += 1;
        }
        place
    }

    /// Like `remove`, it says how many others it moved.
    #[inline(always)]
    fn add(&mut self, listener: Listener, bit: u64) -> usize {
        let place = self.place(&listener);
        self.listeners.insert(place, listener);
        self.mask |= bit;
        self.listeners.len() - place - 1
    }

    #[inline(always)]
    fn remove(&mut self, listener: Listener, bit: u64) -> usize {
        let place = self.place(&listener);
        if place >= self.listeners.len() {
            return 0;
        }
        debug_assert_eq!(self.listeners[place], listener);
        let has_topic = |place: usize| self.listeners.get(place).is_some_and(|other| other.key() == listener.key());
        if !has_topic(place + 1) && !has_topic(place.wrapping_sub(1)) {
            self.mask &= !bit | Topic::SHARED_BITS;
        }
        self.listeners.remove(place);
        self.listeners.len() - place
    }
}

#[inline(always)]
fn grown(shelves: &mut Vec<Shelf>, index: usize) -> &mut Shelf {
    #[cold]
    fn grow(shelves: &mut Vec<Shelf>, index: usize) -> &mut Shelf {
        shelves.resize_with(index, Shelf::default);
        shelves.push_mut(Shelf::default())
    }
    if index < shelves.len() { &mut shelves[index] } else { grow(shelves, index) }
}
