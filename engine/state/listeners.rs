//! Who listens to what. It all follows from the state, so it is never saved and no delta mentions it.

use std::collections::BTreeMap;

use super::{Age, CardId, Delay, EntityId, Fact, GameState, Thing};
use crate::engine::base::{CounterId, HookId, Id, clone_reusing, limits};
use crate::engine::language::{Of, Topic, Window};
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

    /// One that is on no shelf, as a response is.
    pub fn new(hook: HookId, age: Age, holder: Thing) -> Self {
        Self { hook, age, order: 0, holder }
    }

    /// Listeners sort by topic, and then in the order they run. No two have both the same age and the same hook.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn rank(&self) -> u128 {
        u128::from(self.order) << 64 | u128::from(self.age.0) << 32 | u128::from(self.hook.0)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
    /// The mask of all the shelves, from which no bit is ever taken. It also has what a hidden card might hear.
    mask: u64,
    /// The mask of those that are no entity's.
    mask_elsewhere: u64,
    /// The windows in which more may happen than their triggers: responses, or what an UNTIL takes back.
    sequels: u64,
    of_entities: Vec<Shelf>,
    of_cards: Vec<Shelf>,
    /// Those of later cards that have any. Most of a long game's cards have left it, and must cost a copy nothing.
    of_far_cards: BTreeMap<CardId, Shelf>,
    of_anyone: Shelf,
    /// How many triggers and modifiers are attached.
    count: usize,
}

const NEAR_CARDS: usize = 256;

/// What becomes of a listener.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelving {
    Remove,
    Add,
    /// To a shelf that will be sorted afterwards.
    Append,
}

clone_reusing!(Listeners { mask, mask_elsewhere, sequels, of_entities, of_cards, of_far_cards, of_anyone, count });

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
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn may_hear(&self, topic: Topic) -> bool {
        self.mask & topic.bit() != 0
    }

    /// Whether a response or an UNTIL may wait for a window.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn may_have_sequel(&self, window: Window) -> bool {
        self.sequels & Topic::Window(window).bit() != 0
    }

    pub(super) fn expect_sequel(&mut self, window: Window) {
        let bit = Topic::Window(window).bit();
        (self.mask, self.mask_elsewhere, self.sequels) =
            (self.mask | bit, self.mask_elsewhere | bit, self.sequels | bit);
    }

    /// Whether anyone may be listening to a topic about that entity or its cards.
    #[cfg_attr(not(any(debug_assertions, target_family = "wasm")), inline(always))]
    pub fn may_hear_of(&self, topic: Topic, entity: EntityId) -> bool {
        (self.mask_elsewhere | self.of_entities.get(entity.index()).map_or(0, |shelf| shelf.mask)) & topic.bit() != 0
    }

    pub fn all(&self) -> impl Iterator<Item = &Listener> {
        let shelves = self.of_entities.iter().chain(&self.of_cards).chain(self.of_far_cards.values());
        shelves.chain([&self.of_anyone]).flat_map(|shelf| &shelf.listeners)
    }

    /// Visits those who may listen to the topic of that key, about an entity and a card, each with whether it is sure
    /// to be about them. For the others, the hook's `Of` has yet to be checked.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
                && let Some(shelf) = self.of_cards.get(card.index()).or_else(|| self.far_shelf(card))
            {
                shelf.each(key, &mut visit, true);
            }
            self.of_anyone.each(key, &mut visit, false);
        }
    }

    /// Has every window opened and every value looked up, whoever listens.
    pub(super) fn expect_anything(&mut self) {
        self.mask = u64::MAX;
    }

    /// An action goes on into the windows that it paused in only if their bits are still in the mask.
    pub(super) fn keep_mask_of(&mut self, other: &Self) {
        self.mask |= other.mask;
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn far_shelf(&self, card: CardId) -> Option<&Shelf> {
        if card.index() < NEAR_CARDS { None } else { self.of_far_cards.get(&card) }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn are_too_many(&self) -> bool {
        self.count > limits::LISTENERS
    }

    /// Just those of these holdings, or enough to be too many. The mask keeps its bits.
    pub(super) fn anew<'a>(&self, pack: &Pack, state: &GameState, holdings: impl Iterator<Item = Holding<'a>>) -> Self {
        let mut anew = Self { mask: self.mask | pack.ambushes().windows(), ..Self::default() };
        // Reading a hidden counter has to be noted, which is done where modifiers are looked for.
        anew.mask |= if pack.hides_counters { Topic::Resource(CounterId::HEALTH).bit() } else { 0 };
        let awaited = state.facts.lent(EntityId(0)).filter_map(|(it, _)| match it {
            Fact::Lent { window, .. } => Some(window),
            _ => None,
        });
        pack.responses.iter().map(|(window, _)| *window).chain(awaited).for_each(|it| anew.expect_sequel(it));
        for holding in holdings {
            if !anew.are_too_many() {
                anew.shelve_all(pack, state, holding, Shelving::Append);
            }
        }
        let shelves = anew.of_entities.iter_mut().chain(&mut anew.of_cards).chain(anew.of_far_cards.values_mut());
        shelves.chain([&mut anew.of_anyone]).for_each(|shelf| shelf.listeners.sort_unstable_by_key(Listener::rank));
        anew
    }

    /// Attaches or detaches, and says how much work that was.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn set(&mut self, pack: &Pack, state: &GameState, holding: Holding<'_>, attached: bool) -> usize {
        self.shelve_all(pack, state, holding, if attached { Shelving::Add } else { Shelving::Remove })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shelve_all(&mut self, pack: &Pack, state: &GameState, holding: Holding<'_>, how: Shelving) -> usize {
        match holding {
            Holding::Status(holder, status, age) => {
                let status = &pack.counters[status];
                if status.activated.is_some() {
                    self.mask |= Topic::Window(Window::Activated).bit();
                }
                self.set_hooks(pack, state, &status.hooks, holder, age, how)
            }
            Holding::Card(card) => {
                let face = state[card].face;
                let hooks = state.unless_silenced(card, &pack.cards[face.kind].hooks);
                self.set_hooks(pack, state, hooks, card.into(), face.age, how)
            }
            Holding::Entity(entity) => {
                // With a shelf from the start, copying one game over another keeps that shelf's memory.
                grown(&mut self.of_entities, entity.index());
                let it = &state[entity];
                let rules = pack.rules.iter().filter(|(_, rule)| it.holds(rule));
                let own = state.unless_silenced(entity, &pack.entities[it.kind].hooks);
                let hooks = rules.map(|(_, rule)| &rule.hooks[..]).chain([own]);
                let set = |hooks| self.set_hooks(pack, state, hooks, entity.into(), it.age, how);
                if how == Shelving::Remove { hooks.rev().map(set).sum() } else { hooks.map(set).sum() }
            }
            Holding::Delay(delay) => {
                let of = state[delay.holder].is_table().then_some(Of::Anyone);
                let filing = Filing::new(Topic::Window(delay.window), 0, of);
                let (age, holder) = (delay.age, delay.holder.into());
                let listener = Listener { order: filing.order, age, hook: Listener::DELAY, holder };
                self.shelve(pack, state, &filing, listener, how)
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set_hooks(
        &mut self,
        pack: &Pack,
        state: &GameState,
        hooks: &[HookId],
        holder: Thing,
        age: Age,
        how: Shelving,
    ) -> usize {
        // What has left the game has no listeners.
        if holder.card().is_some() && !state.is_present(holder) {
            return 0;
        }
        self.count = if how == Shelving::Remove { self.count - hooks.len() } else { self.count + hooks.len() };
        let mut work = 0;
        for place in 0..hooks.len() {
            // Taking them off from the last costs no more than putting them on did.
            let hook = hooks[if how == Shelving::Remove { hooks.len() - 1 - place } else { place }];
            let filing = &pack.hooks[hook].filing;
            work += self.shelve(pack, state, filing, Listener { order: filing.order, age, hook, holder }, how);
        }
        work
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shelve(&mut self, pack: &Pack, state: &GameState, filing: &Filing, listener: Listener, how: Shelving) -> usize {
        if how != Shelving::Remove {
            self.mask |= filing.bit;
        }
        let shelf = match (listener.holder, filing.on_entity, filing.on_card) {
            (Thing::Entity(entity), Reach::Holder, _) => grown(&mut self.of_entities, entity.index()),
            (Thing::Entity(entity), Reach::TurnTaker, _) => {
                grown(&mut self.of_entities, state.turn_taker(pack, entity).index())
            }
            (Thing::Card(card), _, Reach::Holder) => {
                self.mask_elsewhere |= filing.bit;
                if card.index() >= NEAR_CARDS {
                    return self.shelve_far(card, filing, listener, how);
                }
                grown(&mut self.of_cards, card.index())
            }
            (Thing::Entity(_), Reach::Anyone, _) | (Thing::Card(_), _, Reach::TurnTaker | Reach::Anyone) => {
                self.mask_elsewhere |= filing.bit;
                &mut self.of_anyone
            }
        };
        shelf.set(listener, filing.bit, how)
    }

    #[cold]
    fn shelve_far(&mut self, card: CardId, filing: &Filing, listener: Listener, how: Shelving) -> usize {
        let shelf = self.of_far_cards.entry(card).or_default();
        let work = shelf.set(listener, filing.bit, how);
        if shelf.listeners.is_empty() {
            self.of_far_cards.remove(&card);
        }
        work
    }
}

impl Shelf {
    /// Says how much work it was.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn set(&mut self, listener: Listener, bit: u64, how: Shelving) -> usize {
        let moved = match how {
            Shelving::Remove => self.remove(listener, bit),
            Shelving::Add => self.insert(self.place(&listener), listener, bit),
            Shelving::Append => self.insert(self.listeners.len(), listener, bit),
        };
        // Shifting listeners along is much quicker than running anything.
        1 + moved / 32
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn insert(&mut self, place: usize, listener: Listener, bit: u64) -> usize {
        self.listeners.insert(place, listener);
        self.mask |= bit;
        self.listeners.len() - place - 1
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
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
        // The youngest is often the last, and then there is nothing to shift.
        if place + 1 == self.listeners.len() {
            self.listeners.truncate(place)
        } else {
            _ = self.listeners.remove(place)
        }
        self.listeners.len() - place
    }
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn grown(shelves: &mut Vec<Shelf>, index: usize) -> &mut Shelf {
    #[cold]
    fn grow(shelves: &mut Vec<Shelf>, index: usize) -> &mut Shelf {
        shelves.resize_with(index, Shelf::default);
        shelves.push_mut(Shelf::default())
    }
    if index < shelves.len() { &mut shelves[index] } else { grow(shelves, index) }
}
