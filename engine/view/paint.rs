//! Gives cards and entities what it takes to draw them, as they are printed.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use super::sight::Sight;
use super::{Card, Entity, Text, Viewer};
use crate::engine::base::{CardKind, CounterId, EntityKind, IntoMap, limits};
use crate::engine::game::Game;
use crate::engine::language::Visible;
use crate::engine::model::Content;
use crate::engine::phrase::RulesText;
use crate::engine::state::{Audience, CardId, Cause, EntityId, GameState, Handles, OwnEffects, Thing};
use crate::engine::text::InLanguage;

/// Adds to what is stored of a card or an entity. A [`Sight`] without one shows only that.
pub(super) trait Painter {
    fn printer(&self) -> &Printer<'_>;
    fn card(&self, sight: Sight<'_>, id: CardId, card: &mut Card);
    fn entity(&self, sight: Sight<'_>, id: EntityId, entity: &mut Entity);
}

/// Paints with no live number, so that a card looks the same whenever in an action it is painted.
pub(super) struct Printer<'a> {
    pub game: InLanguage<'a, Game>,
    pub handles: &'a Handles,
    cards: Alike<Likeness, Face>,
    entities: RefCell<HashMap<EntityKind, (String, Text)>>,
    /// The bytes of all that has been painted. Past the limit, nothing more is.
    spent: Cell<usize>,
}

/// The last is whether everyone sees the card.
type Likeness = (CardKind, Vec<(CounterId, i32)>, bool);

/// The words of a card.
#[derive(Clone)]
pub(super) struct Face {
    pub name: String,
    pub text: Text,
    pub statuses: BTreeMap<String, Text>,
}

/// Works something out once for cards that are alike: by a key, and in a row by their own scripts and grants.
pub(super) struct Alike<K, T>(RefCell<HashMap<(K, bool), Latest<T>>>);

type Latest<T> = (Option<Box<OwnEffects>>, T);

impl<K: Eq + Hash, T: Clone> Alike<K, T> {
    pub fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, state: &GameState, card: CardId, key: K, work_out: impl FnOnce() -> T) -> T {
        let own = &state[card].own_effects;
        let key = (key, own.is_some());
        if let Some((_, known)) = self.0.borrow().get(&key).filter(|(others, _)| others == own) {
            return known.clone();
        }
        let value = work_out();
        self.0.borrow_mut().insert(key, (own.clone(), value.clone()));
        value
    }
}

impl<'a> Printer<'a> {
    pub fn new(game: InLanguage<'a, Game>) -> Self {
        let handles = game.of.handles();
        Self { game, handles, cards: Alike::new(), entities: RefCell::default(), spent: Cell::new(0) }
    }

    /// Of the game as it is now.
    pub fn sight(&self, viewer: Viewer) -> Sight<'_> {
        Sight::of(self.game.of, viewer).painted(self)
    }

    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    pub fn is_spent(&self) -> bool {
        self.spent() > limits::VIEW_BYTES
    }

    pub fn spend(&self, bytes: usize) {
        self.spent.set(self.spent().saturating_add(bytes));
    }

    pub fn words(&self) -> InLanguage<'a, Content> {
        self.game.content()
    }

    pub fn text(&self, text: &RulesText) -> Text {
        Text::of(self.game.of.content(), text)
    }

    /// The text of each status that the viewer sees a holder have.
    pub fn statuses(
        &self,
        sight: Sight<'_>,
        holder: Thing,
        mut word: impl FnMut(CounterId, i32) -> RulesText,
    ) -> BTreeMap<String, Text> {
        let held = sight.counters_seen(holder).filter(|(counter, _)| sight.content.is_status(*counter));
        let mut room = limits::VIEW_BYTES.checked_sub(self.spent());
        let texts = held.map(|(status, stacks)| {
            let text = room.map(|_| self.text(&word(status, stacks))).unwrap_or_default();
            room = room.and_then(|room| room.checked_sub(text.bytes()));
            (sight.id(status), text)
        });
        texts.into_map()
    }

    fn printed_statuses(&self, sight: Sight<'_>, holder: Thing) -> BTreeMap<String, Text> {
        self.statuses(sight, holder, |status, stacks| self.words().live_status(status, stacks, Default::default()))
    }

    pub fn face(&self, sight: Sight<'_>, id: CardId) -> Face {
        let (card, pack) = (&sight.state[id], &sight.content.pack);
        let is_open = sight.state.audience(pack, id) == Audience::Everyone;
        self.cards.get(sight.state, id, (card.kind(), sight.counters_seen(id.into()).collect(), is_open), || {
            // As in live text, a card that everyone sees says the same to all.
            let may_show = |counter: CounterId| match pack.counters[counter].visible {
                Visible::Everyone => true,
                Visible::Owner => !is_open && sight.sees_counter(id.into(), counter),
                Visible::Nobody => false,
            };
            let text = self.words().live_card(card, Vec::new(), Default::default(), may_show);
            // A grant takes time even if it says nothing.
            self.spend(card.grants().len());
            let (name, statuses) = (self.words().name(card.kind()), self.printed_statuses(sight, id.into()));
            Face { name, text: self.text(&text), statuses }
        })
    }

    /// Its name and its text.
    pub fn kind(&self, kind: EntityKind) -> (String, Text) {
        let word = || (self.words().name(kind), self.text(&self.words().entity_text(kind)));
        self.entities.borrow_mut().entry(kind).or_insert_with(word).clone()
    }
}

impl Painter for Printer<'_> {
    fn printer(&self) -> &Printer<'_> {
        self
    }

    fn card(&self, sight: Sight<'_>, id: CardId, card: &mut Card) {
        Face { name: card.name, text: card.text, statuses: card.statuses } = self.face(sight, id);
        card.cost = super::printed::cost(sight.content, sight.state[id].kind());
    }

    fn entity(&self, sight: Sight<'_>, id: EntityId, entity: &mut Entity) {
        (entity.name, entity.text) = self.kind(sight.state[id].kind());
        entity.statuses = self.printed_statuses(sight, id.into());
    }
}

impl<'a> Sight<'a> {
    pub fn painted(self, painter: &'a dyn Painter) -> Self {
        Self { painter: Some(painter), ..self }
    }

    /// The host may know which card is which, and so follows each from first to last.
    pub fn handle(self, card: CardId) -> Option<u32> {
        let handles = self.painter?.printer().handles;
        match self.viewer {
            Viewer::Host => Some(card.0 + 1),
            Viewer::Player(it) => handles.of(card, self.state.entity(it).map(|_| self.state.keeper(it)), self.at),
        }
    }

    /// What players call the definition whose script that is.
    pub fn name(self, cause: &Cause) -> String {
        self.painter.map(|it| it.printer().words().name_of(cause.origin())).unwrap_or_default()
    }

    pub fn paint_card(self, id: CardId, mut card: Card) -> Card {
        if let Some(painter) = self.painter.filter(|it| !it.printer().is_spent()) {
            painter.card(self, id, &mut card);
            painter.printer().spend(card.painted_bytes());
        }
        card
    }

    pub fn paint_entity(self, id: EntityId, mut entity: Entity) -> Entity {
        if let Some(painter) = self.painter.filter(|it| !it.printer().is_spent()) {
            painter.entity(self, id, &mut entity);
            painter.printer().spend(entity.painted_bytes());
        }
        entity
    }
}
