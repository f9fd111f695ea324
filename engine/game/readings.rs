//! Modified counters, costs and refusals for many things at once, as far as one viewer may know them.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::refusal::check;
use super::{Game, PlayError};
use crate::engine::base::{CounterId, Fraction, limits};
use crate::engine::executor::{Eval, Opening, Payment, Playing, Way};
use crate::engine::language::Topic;
use crate::engine::state::{CardId, EntityId, Thing};

/// A reading that meets a secret has no value, and neither has any once they have taken their work.
pub(crate) struct Readings {
    /// With blanks for what is hidden from the viewer.
    game: Game,
    viewer: Option<EntityId>,
    /// Those that have a modifier in the pack.
    modifiable: BTreeSet<CounterId>,
    work_left: Cell<i64>,
}

impl Game {
    /// [`Game::counter`] as a view has it: hidden cards and statuses modify nothing. A hidden one is `None`.
    pub fn known_counter(&self, viewer: EntityId, holder: impl Into<Thing>, counter: CounterId) -> Option<i32> {
        let holder = holder.into();
        self.can_see_counter(viewer, holder, counter).then(|| {
            let is_modifiable = self.content.pack.hooks.iter().any(|(_, hook)| hook.topic == Topic::Resource(counter));
            let modified = || Readings::new(self, Some(viewer)).modified(holder).find(|it| it.0 == counter);
            is_modifiable.then(modified).flatten().map_or_else(|| self.state().stored(holder, counter), |it| it.1)
        })
    }
}

impl Readings {
    /// With no viewer, nothing is hidden.
    pub fn new(game: &Game, viewer: Option<EntityId>) -> Self {
        let (pack, game) = (&game.content.pack, game.blanked(viewer));
        // All resources share one bit.
        let has_any = game.machine.ledger.listeners().may_hear(Topic::Resource(CounterId::HEALTH));
        let topics = pack.hooks.iter().take(if has_any { usize::MAX } else { 0 }).map(|(_, hook)| hook.topic);
        let modifiable = topics.filter_map(|topic| if let Topic::Resource(it) = topic { Some(it) } else { None });
        Self { modifiable: modifiable.collect(), game, viewer, work_left: limits::VIEW_WORK.into() }
    }

    /// The cards that a link, a use or the like sets apart from others of their kind.
    pub fn marked_cards(&self) -> BTreeSet<CardId> {
        self.game.state().facts.iter().flat_map(|(fact, _)| fact.things()).filter_map(|it| it?.card()).collect()
    }

    fn read<T>(&self, read: impl FnOnce(&mut Eval<'_>) -> T) -> (T, bool) {
        let mut eval = self.game.machine.query(&self.game.content);
        eval.add_work((limits::WORK - self.work_left.get()) as usize + 1);
        let value = read(&mut eval);
        self.work_left.set(eval.work_left().max(-1));
        let is_open = self.viewer.is_none() || eval.read().includes(self.game.state(), self.viewer);
        (value, is_open && eval.exceeded_limit().is_none())
    }

    /// The counters that read otherwise than they are stored. A view has MAXHEALTH as health has followed it.
    pub fn modified(&self, holder: Thing) -> impl Iterator<Item = (CounterId, i32)> {
        let (pack, state) = (&self.game.content.pack, self.game.state());
        let is_its_own = move |&counter: &CounterId| match holder {
            Thing::Entity(entity) => pack.counters[counter].shared == state[entity].is_table(),
            // An entity's modifier is for its cards too, though most have no use for its resource.
            Thing::Card(_) => pack.puts_on_cards(counter) || state.stored(holder, counter) != 0,
        };
        let is_seen = move |&counter: &CounterId| {
            self.viewer.is_none() || state.counter_audience(pack, holder, counter).includes(state, self.viewer)
        };
        let counters = self.modifiable.iter().copied().take_while(|_| self.spend(1));
        counters.filter(|it| !it.is_health()).filter(is_its_own).filter(is_seen).filter_map(move |counter| {
            let (value, is_known) = self.read(|eval| eval.counter(holder, counter));
            (is_known && value != state.stored(holder, counter)).then_some((counter, value))
        })
    }

    fn spend(&self, work: i64) -> bool {
        self.work_left.set((self.work_left.get() - work).max(-1));
        self.work_left.get() >= 0
    }

    /// X has no value either.
    pub fn cost(&self, card: CardId) -> impl Iterator<Item = (CounterId, Option<i32>)> {
        let (prices, is_known) = self.read(|eval| self.playing(card, Way::Supposed).prices(eval));
        let amount = move |amount: i64| is_known.then(|| Fraction::saturating(amount).narrowed());
        prices.into_iter().map(move |(counter, price)| (counter, price.and_then(amount)))
    }

    /// Why its owner could not play a card of its hand in its turn.
    pub fn refusal(&self, card: CardId) -> Option<PlayError> {
        let opening = self.playing(card, Way::FromHand);
        let (checked, is_known) =
            self.read(|eval| opening.check(eval, opening.terms(eval.pack(), eval.state()), &mut Payment::default()));
        checked.err().filter(|_| is_known)?;
        let error = check(&self.game.content, &self.game.machine, opening, None, &mut Payment::default()).err()?;
        self.viewer.is_none_or(|viewer| !self.game.tells_of_a_counter(viewer, opening, &error)).then_some(error)
    }

    fn playing(&self, card: CardId, way: Way) -> Opening {
        Opening { what: Playing::Card(card, way), me: self.game.state()[card].owner, target: None }
    }
}
