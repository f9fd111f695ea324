//! Paints cards and entities with the numbers that they have now.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::paint::{Alike, Face, Painter, Printer};
use super::sight::Sight;
use super::{Card, Entity, Intent, Refusal, Viewer};
use crate::engine::base::{CardKind, CounterId, IntoMap, ZoneId, limits};
use crate::engine::game::{Game, LiveTexts, PlayError, Readings};
use crate::engine::state::{Audience, CardId, EntityId, Thing};
use crate::engine::text::InLanguage;

/// In a hand of up to so many, even cards that are alike have dry runs of their own, since a place can matter.
const HAND: usize = 64;

pub(super) struct Live<'a> {
    printer: &'a Printer<'a>,
    game: &'a Game,
    texts: RefCell<LiveTexts<'a>>,
    readings: Readings,
    marked: BTreeSet<CardId>,
    cards: Alike<Likeness, Face>,
}

/// The last is the card itself, if it is like no other.
type Likeness = (CardKind, Vec<(CounterId, i32)>, EntityId, Option<ZoneId>, Option<CardId>);

impl<'a> Live<'a> {
    /// The game is one [at rest](Game::at_rest), and the printer's is the one that it was made from.
    pub fn new(printer: &'a Printer<'a>, game: &'a Game, viewer: Viewer) -> Self {
        let texts = InLanguage { of: game, catalogue: printer.game.catalogue }.live_texts().within(limits::VIEW_WORK);
        let readings = Readings::new(game, Sight::of(game, viewer).player());
        Self { printer, game, texts: texts.into(), marked: readings.marked_cards(), readings, cards: Alike::new() }
    }

    pub fn sight(&self, viewer: Viewer) -> Sight<'_> {
        Sight::of(self.game, viewer).painted(self)
    }

    fn modified(&self, sight: Sight<'_>, holder: Thing) -> BTreeMap<String, i32> {
        self.readings.modified(holder).map(|(counter, value)| (sight.id(counter), value)).into_map()
    }

    fn face(&self, sight: Sight<'_>, id: CardId) -> Face {
        let card = &sight.state[id];
        let is_in_hand = card.zone() == Some(ZoneId::HAND) && sight.state.zone(card.owner, ZoneId::HAND).len() <= HAND;
        let alone = (is_in_hand || self.marked.contains(&id)).then_some(id);
        let likeness = (card.kind(), sight.counters_seen(id.into()).collect(), card.owner, card.zone(), alone);
        self.cards.get(sight.state, id, likeness, || {
            let texts = &mut *self.texts.borrow_mut();
            Face {
                name: self.printer.words().name(card.kind()),
                text: self.printer.text(&texts.card(id, None)),
                statuses: self.printer.statuses(sight, id.into(), |status, _| texts.status(id.into(), status, None)),
            }
        })
    }

    /// That an action is under way is no reason, since a view does not tell.
    fn why(&self, sight: Sight<'_>, id: CardId) -> Option<Refusal> {
        let (card, words) = (&sight.state[id], self.printer.words());
        let is_to_play = card.zone() == Some(ZoneId::HAND) && sight.state[card.owner].is_player();
        let error = match self.game.outcome() {
            _ if !is_to_play || !sight.viewer.speaks_for(Some(card.owner)) => return None,
            Some(_) => PlayError::Over,
            None if self.game.player() == Some(card.owner) => self.readings.refusal(id)?,
            None => return Some(Refusal { text: words.catalogue.line("refusal-out-of-turn", &[]), culprit: None }),
        };
        Some(Refusal { text: words.refusal(&error), culprit: words.culprit(&error) })
    }
}

impl Painter for Live<'_> {
    fn printer(&self) -> &Printer<'_> {
        self.printer
    }

    fn card(&self, sight: Sight<'_>, id: CardId, card: &mut Card) {
        let (it, audience) = (&sight.state[id], self.game.machine.ledger.audience(&sight.content.pack, id));
        if !sight.is_among(audience) {
            return self.printer.card(sight, id, card);
        }
        // Each card that nobody sees would take a copy of the game of its own.
        let has_live_text =
            audience.includes(sight.state, it.owner) && (it.zone().is_some() || is_own(sight, it.owner));
        let face = if has_live_text { self.face(sight, id) } else { self.printer.face(sight, id) };
        Face { name: card.name, text: card.text, statuses: card.statuses } = face;
        card.cost = self.readings.cost(id).map(|(counter, amount)| (sight.id(counter), amount)).into_map();
        (card.modified, card.why) = (self.modified(sight, id.into()), self.why(sight, id).map(Box::new));
    }

    fn entity(&self, sight: Sight<'_>, id: EntityId, entity: &mut Entity) {
        let texts = &mut *self.texts.borrow_mut();
        (entity.name, entity.text) = self.printer.kind(sight.state[id].kind());
        if !sight.content.pack.entities[sight.state[id].kind()].hooks.is_empty() {
            entity.text = self.printer.text(&texts.entity(id));
        }
        entity.modified = self.modified(sight, id.into());
        entity.statuses = self.printer.statuses(sight, id.into(), |status, _| texts.status(id.into(), status, None));
        entity.intends = Intent::of(texts, sight.viewer, id).map(Box::new);
    }
}

/// A card in no zone is worded as its owner would see it, which only that may be told.
fn is_own(sight: Sight<'_>, owner: EntityId) -> bool {
    sight.is_among(Audience::Only(owner))
}
