//! Keeps track of what one run of a preview has left open, and says where something would hang on that.
//!
//! A blank stands for any card, and a card that has been shuffled for any of those that it was shuffled with. Such a
//! *veiled* card can be drawn and counted, since that goes the same whichever it is. The run halts where one is read or
//! acted on, or where a trigger or a modifier would count if another card lay in its place.

use std::collections::{BTreeMap, BTreeSet};

use super::lurking::Lurking;
use super::ways::{Foreseen, Way};
use super::{Stop, Untold};
use crate::engine::base::IntoMap;
use crate::engine::base::limits;
use crate::engine::executor::Machine;
use crate::engine::executor::record::Glance;
use crate::engine::model::Pack;
use crate::engine::state::{CardId, Change, ChangeKind, EntityId, Fact, FieldChange, GameState, Pile, Spot, Thing};

/// Where a run can be followed no further.
#[derive(Clone, Copy)]
pub(super) struct Halt {
    /// How many changes come before it.
    at: usize,
    pub why: Stop,
    /// It could go on if it knew that entity's pick.
    pub for_intent_of: Option<EntityId>,
}

/// Each `usize` says since when, as a length of the journal.
pub(super) struct Veil<'a> {
    pack: &'a Pack,
    viewer: Option<EntityId>,
    /// As the changes that it has passed leave it.
    state: GameState,
    /// The piles that have been shuffled or been given a card at random. Whatever comes to them later is shuffled too.
    piles: BTreeSet<Pile>,
    shuffled: BTreeMap<CardId, usize>,
    lurking: Lurking<'a>,
    /// A script may hold a veiled card that it did not find by its place, and that may really lie elsewhere.
    strayed: Option<usize>,
    /// A veiled card has been moved, or a pile shuffled.
    stirred: Option<usize>,
    /// Whose picks have been left open.
    intents: BTreeMap<EntityId, usize>,
    /// For the [`Way`], as far as that gets.
    changes: Vec<Foreseen>,
    open: Vec<(usize, Untold)>,
    ends: Vec<(usize, Untold, i32)>,
    passed: Option<Stop>,
}

impl Halt {
    pub fn new(at: usize, why: Stop) -> Self {
        Self { at, why, for_intent_of: None }
    }

    fn for_card(at: usize) -> Self {
        Self::new(at, Stop::HiddenCard)
    }

    fn for_intent(at: usize, entity: EntityId) -> Self {
        Self { at, why: Stop::RandomDraw, for_intent_of: Some(entity) }
    }
}

impl<'a> Veil<'a> {
    pub fn new(pack: &'a Pack, state: GameState, viewer: Option<EntityId>, lurking: Lurking<'a>) -> Self {
        let (piles, shuffled, strayed, stirred, intents, changes, open, ends, passed) = Default::default();
        Self { pack, viewer, state, piles, shuffled, lurking, strayed, stirred, intents, changes, open, ends, passed }
    }

    pub fn work(&self) -> i64 {
        self.lurking.work
    }

    /// After the latest step that it has passed.
    pub fn halt_here(&self, why: Stop) -> Halt {
        Halt::new(self.changes.len(), why)
    }

    /// Goes through all that the machine has done since the last time.
    pub fn pass_step(&mut self, m: &mut Machine) -> Option<Halt> {
        let log = m.glances.as_ref().map(|it| std::mem::take(&mut *it.log())).unwrap_or_default();
        let (from, secrets, mut halts) = (self.changes.len(), &mut m.ledger.secrets, Vec::new());
        let (first, opened) = (secrets.first.take(), std::mem::take(&mut secrets.opened));
        halts.extend(secrets.has_read.then(|| Halt::for_card(first.map_or(from, |(_, at)| at))));
        if !log.picks.is_empty() || m.state().generator.ways() != self.state.generator.ways() {
            self.passed.get_or_insert(Stop::RandomDraw);
        }
        for (entity, at) in log.picks {
            self.intents.entry(entity).or_insert(at);
            self.open.push((at, Untold::Intent(entity)));
        }
        self.lurking.moves.clear();
        halts.extend(m.ledger.journal()[from..].iter().filter_map(|change| self.pass(change)));
        halts.extend(log.glances.into_iter().filter_map(|(glance, at)| self.halt_for(glance, at)));
        halts.extend(self.lurking.hears_since(opened).map(Halt::for_card));
        halts.extend((self.work() > limits::WORK).then(|| Halt::for_card(from)));
        // What came before this step did not hang on it.
        halts.into_iter().map(|it| Halt { at: it.at.max(from), ..it }).min_by_key(|it| it.at)
    }

    pub fn into_way(self, halt: Option<Halt>) -> Way {
        let (mut changes, end) = (self.changes, halt.map_or(usize::MAX, |it| it.at));
        changes.truncate(end);
        changes.retain(|it| !matches!(it.change.kind, ChangeKind::Generator { .. }));
        let open = self.open.into_iter().filter(|(at, _)| *at < end).map(|(_, untold)| untold).collect();
        let ends = self.ends.into_iter().filter(|(at, ..)| *at < end).map(|(_, untold, end)| (untold, end)).into_map();
        Way { changes, open, ends, passed: self.passed, halt }
    }

    fn pass(&mut self, change: &Change) -> Option<Halt> {
        let (at, is_veiled, halt) = (self.changes.len(), self.is_veiled(&change.kind), self.halt_before(change));
        let mut is_to_bottom = false;
        if let ChangeKind::Moved { card, old, new } = change.kind {
            is_to_bottom = self.pass_move(change, card, [old, new], is_veiled);
        } else {
            self.state.apply(change);
        }
        if let ChangeKind::Shuffled { owner, zone, .. } = change.kind {
            self.shuffle((owner, zone), at);
        } else if let ChangeKind::Counter { holder: Thing::Entity(entity), counter, new, .. } = change.kind {
            self.ends.push((at, Untold::counter(entity, counter), new));
        } else if let ChangeKind::Delay { ref delay, added: false } = change.kind
            && delay.0.cards().next().is_some()
        {
            self.strayed.get_or_insert(at);
        }
        self.changes.push(Foreseen { change: change.clone(), is_veiled, is_to_bottom });
        halt
    }

    /// Says whether the card goes to the bottom of a zone.
    fn pass_move(&mut self, change: &Change, card: CardId, spots: [Spot; 2], is_veiled: bool) -> bool {
        let (at, [from, to]) = (self.changes.len(), spots.map(|spot| pile_at(&self.state, spot)));
        if is_veiled {
            self.stir(at + 1, Stop::HiddenCard);
            self.lurking.note(card, &self.state[card], at);
            self.lurking.moves.push((at, spots.map(|it| it.whereabouts.zone())));
        }
        self.state.apply(change);
        for pile @ (owner, zone) in from.into_iter().chain(to) {
            self.ends.push((at, Untold::zone(pile), self.state.piles.len(owner, zone) as i32));
        }
        // In a preview, the generator's own numbers go only to places in piles.
        let is_at_random = self.changes.last().is_some_and(|it| matches!(it.change.kind, ChangeKind::Generator { .. }));
        match to {
            Some(pile) if self.piles.contains(&pile) => self.note_shuffled(card, at + 1),
            Some(pile) if is_at_random => self.shuffle(pile, at),
            Some(_) | None if is_veiled => self.lurking.note(card, &self.state[card], at + 1),
            Some(_) | None => {}
        }
        to.is_some_and(|(owner, zone)| spots[1].depth + 1 == self.state.piles.len(owner, zone))
    }

    fn stir(&mut self, since: usize, by: Stop) {
        self.stirred.get_or_insert(since);
        self.passed.get_or_insert(by);
    }

    /// The change at that place has put a pile in an order that chance decides.
    fn shuffle(&mut self, pile @ (owner, zone): Pile, at: usize) {
        self.stir(at + 1, Stop::RandomDraw);
        self.strayed.get_or_insert(at + 1);
        if self.piles.insert(pile) {
            self.open.push((at, Untold::zone(pile)));
            self.state.piles.get(owner, zone).to_vec().into_iter().for_each(|card| self.note_shuffled(card, at + 1));
        }
    }

    fn note_shuffled(&mut self, card: CardId, since: usize) {
        self.shuffled.entry(card).or_insert(since);
        self.lurking.note(card, &self.state[card], since);
    }

    fn veiled_since(&self, card: CardId) -> Option<usize> {
        let is_blank = self.state.card(card).is_some_and(|it| it.kind() == self.pack.cards.stand_in());
        if is_blank { Some(0) } else { self.shuffled.get(&card).copied() }
    }

    fn is_veiled(&self, change: &ChangeKind) -> bool {
        let is_veiled = |card| self.veiled_since(card).is_some();
        match *change {
            ChangeKind::Field(FieldChange::Intent { entity, .. })
            | ChangeKind::Fact { fact: Fact::InARow { entity }, .. } => self.is_pick_open(entity),
            ChangeKind::Fact { fact, .. } => fact.things().into_iter().flatten().filter_map(Thing::card).any(is_veiled),
            ChangeKind::Kept { holder, .. } => holder.card().is_some_and(is_veiled),
            ChangeKind::Delay { ref delay, .. } => delay.0.cards().any(is_veiled),
            ChangeKind::Shuffled { .. } | ChangeKind::Generator { .. } => true,
            ChangeKind::Counter { .. }
            | ChangeKind::Field(_)
            | ChangeKind::Moved { .. }
            | ChangeKind::Entity { .. }
            | ChangeKind::Card { .. }
            | ChangeKind::Script { .. }
            | ChangeKind::Grant { .. }
            | ChangeKind::Signal(_)
            | ChangeKind::Data(_)
            | ChangeKind::Revealed { .. } => change.subject().and_then(Thing::card).is_some_and(is_veiled),
        }
    }

    fn is_pick_open(&self, entity: EntityId) -> bool {
        self.intents.get(&entity).is_some_and(|&since| since <= self.changes.len())
    }

    fn halt_before(&self, change: &Change) -> Option<Halt> {
        let at = self.changes.len();
        if let ChangeKind::Field(FieldChange::Turn { new, .. }) = change.kind {
            return new.entity.filter(|&it| self.is_pick_open(it)).map(|it| Halt::for_intent(at, it));
        }
        // A reset or an UNTIL can change a hidden counter with no script to read it. What a newcomer starts with is
        // no secret.
        let ChangeKind::Counter { holder, counter, .. } = change.kind else { return None };
        let is_hidden = |viewer| !self.state.counter_audience(self.pack, holder, counter).includes(&self.state, viewer);
        (self.pack.hides_counters && self.viewer.is_some_and(is_hidden) && !self.is_newcomer(holder))
            .then(|| Halt::for_card(at))
    }

    /// Whether the latest changes have only brought it in and given it counters.
    fn is_newcomer(&self, holder: Thing) -> bool {
        let own = self.changes.iter().rev().map(|it| &it.change.kind).take_while(|it| it.subject() == Some(holder));
        own.take(self.pack.counters.len() + 1)
            .any(|it| matches!(it, ChangeKind::Entity { old: None, .. } | ChangeKind::Card { old: None, .. }))
    }

    /// For a glance that came after that many changes.
    fn halt_for(&mut self, glance: Glance, at: usize) -> Option<Halt> {
        let for_intent = |(&entity, &since): (_, &usize)| (since <= at).then(|| Halt::for_intent(since, entity));
        let since = match glance {
            Glance::Card(card) => self.veiled_since(card),
            Glance::Place(card) => {
                let (since, it) = (self.veiled_since(card).filter(|&since| since <= at)?, &self.state[card]);
                // It may be about to move, and object.
                self.lurking.note(card, it, at);
                // Whose card it is may be a secret.
                let is_shared = it.zone().is_some_and(|zone| self.state.piles.is_shared(zone));
                let may_be_anyones = is_shared || self.state.table() == Some(it.owner);
                if may_be_anyones { Some(since) } else { self.strayed.map(|strayed| strayed.max(since)) }
            }
            Glance::Intent(entity) => return self.intents.get_key_value(&entity).and_then(for_intent),
            Glance::State if self.stirred.is_some_and(|since| since <= at) => self.stirred,
            Glance::State => return self.intents.iter().find_map(for_intent),
            Glance::Modified(topic) => self.lurking.modifies_since(topic),
        };
        since.filter(|&since| since <= at).map(Halt::for_card)
    }
}

pub(super) fn pile_at(state: &GameState, spot: Spot) -> Option<Pile> {
    spot.whereabouts.zone().map(|zone| (state.piles.holder(spot.owner, zone), zone))
}
