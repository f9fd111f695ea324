//! Copies of a game that hold only what one viewer may know: with the rest blank, or guessed at.
//!
//! Whatever is worked out in such a copy cannot tell of what it does not hold.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Ledger;
use super::forget::Forgetting;
use super::mixing::Mixed;
use crate::engine::base::{CardKind, CounterId, Id, TagId, ZoneId};
use crate::engine::language::Visible;
use crate::engine::model::Pack;
use crate::engine::state::{Age, Card, CardId, EntityId, Face, Generator, Look, Unseen, Whereabouts};

/// A hidden card, as the viewer may know it.
struct Guess {
    number: CardId,
    /// In whose pool it is. Until they are shared out, the first of some mixed pools stands for them all.
    owner: EntityId,
    /// If all that is known is its tags.
    tagged: Option<Vec<TagId>>,
    card: Card,
}

impl Ledger {
    /// A copy in which each card hidden from the viewer, but for `shown`, is a blank with no cost, script, trigger or
    /// modifier, and so is each hidden counter. A viewer of `None` sees what everyone does.
    pub fn blanked(&self, pack: &Pack, viewer: Option<EntityId>, shown: Option<CardId>) -> Self {
        let (mut copy, how) = (self.without_journal(), Forgetting { pack, viewer, goes_on: false });
        copy.is_onlookers = viewer.is_none();
        copy.forget_unseen(how);
        copy.forget_facts_of(how, |_, card| Some(card) != shown && self.is_unknown_to(pack, card, viewer));
        copy.forget_counters(how);
        let held: BTreeSet<_> = copy.state.delays.iter().flat_map(|delay| delay.cards()).collect();
        let is_gone_unseen =
            |&card: &CardId| !self.state.is_present(card.into()) && self.is_unknown_to(pack, card, viewer);
        let named = held.iter().copied().chain(self.state.entities.iter().filter_map(|entity| entity.card));
        for card in self.hidden_from(pack, viewer).chain(named.filter(is_gone_unseen)).filter(|&it| Some(it) != shown) {
            copy.put_in_place_of(card, blank(pack, self.state[card].face.age));
            card.in_mut(&mut copy.state).owner = self.pool_of(pack, card);
            if self.state[card].whereabouts == Whereabouts::Loose && !held.contains(&card) {
                card.in_mut(&mut copy.state).whereabouts = Whereabouts::Gone;
            }
        }
        copy.loose.retain(|&card| copy.state.is_present(card.into()));
        copy.take_all_as_known();
        if copy.memory.is_some() {
            copy.remember(|memory| memory.sightings.clear());
        }
        copy.start_again(pack);
        copy
    }

    /// Deals the cards hidden from the viewer afresh among their owners' hidden places, but for those that it has
    /// `seen` or has in sight. What was done to them unseen is forgotten, and so are hidden counters and the DELAYs of
    /// which the viewer knows too little. Gives the cards that may now be others.
    ///
    /// If something outside the state names hidden cards, as a paused script does, their numbers must stay `in_place`.
    /// It is then what each card is that changes, so that having selected one tells nothing.
    pub fn deal_afresh(
        &mut self,
        pack: &Pack,
        viewer: EntityId,
        seen: &BTreeSet<CardId>,
        in_place: bool,
        generator: &mut Generator,
    ) -> Vec<CardId> {
        let how = Forgetting { pack, viewer: Some(viewer), goes_on: true };
        self.forget_unseen(how);
        let is_hidden = |ledger: &Self, card| !seen.contains(&card) && ledger.is_unknown_to(pack, card, how.viewer);
        self.forget_facts_of(how, is_hidden);
        for entity in (0..self.state.entities.len()).map(EntityId::at) {
            entity.in_mut(&mut self.state).card = self.state[entity].card.filter(|&card| !is_hidden(self, card));
        }
        let sighted = self.sightings(viewer).filter(|it| is_hidden(self, it.card));
        let sighted: BTreeMap<_, _> = sighted.map(|it| (it.card, it.look.clone())).collect();
        let offered = seen.iter().filter(|&&card| self.is_unknown_to(pack, card, how.viewer));
        let offered = offered.map(|&card| (card, Arc::new(Look::of(&self.state[card]))));
        self.account_for(pack, viewer, offered.chain(sighted.clone()).collect());
        for (&card, look) in &sighted {
            let shown = self.card_like(pack, card, Some(look));
            self.put_in_place_of(card, shown);
        }
        // Only now, since this goes by what the cards are.
        self.scatter_sighted(viewer, seen, generator);
        let is_known = |card: &CardId| seen.contains(card) || sighted.contains_key(card);
        let look = |card| self.unseen_by(card, viewer).map(|it| it.look.clone());
        let gone = self.memory.iter().flat_map(|memory| memory.cards.iter()).map(|(card, _)| card);
        let gone = gone.filter(|&card| !self.state.is_present(card.into()) && self.unseen_by(card, viewer).is_some());
        let hidden = self.hidden_from(pack, how.viewer).chain(gone).filter(|card| !is_known(card));
        let hidden: Vec<_> = hidden.map(|card| (card, look(card))).collect();
        let mixed = self.mixed_for(viewer);
        let mut guesses: Vec<_> =
            hidden.iter().map(|(card, look)| self.guess(how, &mixed, *card, look.as_ref())).collect();
        // Sorting forgets where they lay.
        guesses.sort_by(|one, other| {
            (one.owner, &one.tagged).cmp(&(other.owner, &other.tagged)).then(order(&one.card, &other.card))
        });
        for guess in &mut guesses {
            if let Some(tags) = &guess.tagged {
                let kinds = pack.cards_tagged(tags).0.collect();
                guess.card = self.any_card(pack, kinds, guess.card.face.age, generator);
            }
        }
        if !mixed.is_empty() {
            let is_known = |card: &CardId| is_known(card) || !self.is_unknown_to(pack, *card, how.viewer);
            let known = self.present_cards().filter(|card| self.state[*card].zone().is_some()).filter(is_known);
            let known = known.map(|card| (self.state[card].kind(), self.pool_of(pack, card))).collect();
            self.unmix(pack, &mixed, known, &mut guesses, generator);
        }
        shuffle_each_owners(&mut guesses, generator);

        let mut places: Vec<_> = hidden.into_iter().map(|(card, _)| card).collect();
        places.sort_by_key(|&card| (self.pool_of(pack, card), !self.lies_face_down(pack, card)));
        self.lay_face_down_first(pack, &places, &mut guesses, generator);
        let numbers = places.iter().zip(&guesses).map(|(&place, guess)| (place, guess.number)).collect();
        for (&place, guess) in places.iter().zip(guesses) {
            self.put_in_place_of(place, guess.card);
            place.in_mut(&mut self.state).owner = self.owner_if_gone(pack, place);
        }
        self.guess_owners(pack, viewer, generator);
        if !in_place {
            self.renumber(&numbers);
        }
        self.forget_counters(how);
        self.take_all_as_known();
        self.start_again(pack);
        places.extend(sighted.into_keys());
        places
    }

    /// Whose a card that left the game unseen may be taken to be. Another's owner stays.
    fn owner_if_gone(&self, pack: &Pack, card: CardId) -> EntityId {
        if self.state.is_present(card.into()) { self.state[card].owner } else { self.pool_of(pack, card) }
    }

    /// What a viewer takes a card for, if anything has been done to it that the viewer has not seen.
    pub(super) fn unseen_by(&self, card: CardId, viewer: EntityId) -> Option<&Unseen> {
        self.unseen(card).filter(|unseen| !unseen.seen_by.includes(&self.state, viewer))
    }

    /// Shares out the guesses of mixed pools, given the kinds and the pools of the cards that the viewer knows.
    fn unmix(
        &self,
        pack: &Pack,
        mixed: &Mixed,
        mut known: Vec<(CardKind, EntityId)>,
        guesses: &mut [Guess],
        generator: &mut Generator,
    ) {
        let mut places = BTreeMap::<_, BTreeMap<_, _>>::new();
        mixed.iter().for_each(|(&pool, &first)| _ = places.entry(first).or_default().insert(pool, 0));
        known.sort_unstable_by_key(|&(kind, pool)| (mixed.get(&pool), kind, pool));
        for together in guesses.chunk_by_mut(|one, next| one.owner == next.owner) {
            let first = together[0].owner;
            let Some(mut places) = places.remove(&first) else { continue };
            together.iter().for_each(|guess| *places.entry(self.pool_of(pack, guess.number)).or_default() += 1);
            let from = known.partition_point(|(_, pool)| mixed.get(pool) < Some(&first));
            let to = known.partition_point(|(_, pool)| mixed.get(pool) <= Some(&first));
            generator.shuffle(together);
            let pools = self.share_out(together.iter().map(|it| it.card.kind()), places, &known[from..to], generator);
            together.iter_mut().zip(pools).for_each(|(guess, pool)| guess.owner = pool);
        }
        guesses.sort_by_key(|guess| guess.owner);
    }

    /// Moves each card that a viewer knows to be somewhere in a pile to any hidden place there, but for those of the
    /// cards that it has `seen`.
    pub fn scatter_sighted(&mut self, viewer: EntityId, seen: &BTreeSet<CardId>, generator: &mut Generator) {
        let (placed, adrift): (Vec<_>, Vec<_>) = self.sightings(viewer).partition(|it| it.is_placed);
        let [placed, adrift] = [placed, adrift].map(|all| all.iter().map(|it| it.card).collect::<BTreeSet<_>>());
        self.scatter(&(&adrift - seen), |card| !placed.contains(&card) && !seen.contains(&card), generator);
    }

    /// Moves cards that a viewer has been shown about, since it has not been told where in their piles they lie:
    /// among their own places, or among all those of cards that `may_move`.
    pub fn scatter(&mut self, cards: &BTreeSet<CardId>, may_move: impl Fn(CardId) -> bool, generator: &mut Generator) {
        let (pile, mut replaced) = (|&card: &CardId| self.pile_of(card), BTreeMap::new());
        for (owner, zone) in cards.iter().filter_map(pile).collect::<BTreeSet<_>>() {
            let moves = |card: &CardId| cards.contains(card) || may_move(*card);
            let mut moving: Vec<_> = self.state.piles.get(owner, zone).iter().copied().filter(moves).collect();
            moving.sort_by(|one, next| match [one, next].map(|it| cards.contains(it)) {
                [true, true] => order(&self.state[*one], &self.state[*next]),
                [one, next] => one.cmp(&next),
            });
            generator.shuffle(&mut moving);
            let places = self.state.piles.get_mut(owner, zone).iter_mut().filter(|card| moves(card));
            replaced.extend(places.zip(moving).map(|(place, card)| (std::mem::replace(place, card), card)));
        }
        self.keep_by_place(&replaced);
    }

    /// Those that are in the game, by owner and place.
    pub fn hidden_from(&self, pack: &Pack, viewer: Option<EntityId>) -> impl Iterator<Item = CardId> {
        self.present_cards().filter(move |&card| self.is_unknown_to(pack, card, viewer))
    }

    fn put_in_place_of(&mut self, place: CardId, card: Card) {
        let place = place.in_mut(&mut self.state);
        *place = Card { owner: place.owner, whereabouts: place.whereabouts, ..card };
    }

    /// Gives cards one another's numbers.
    fn renumber(&mut self, numbers: &BTreeMap<CardId, CardId>) {
        let (state, renumber) = (&mut self.state, |card: &mut CardId| *card = *numbers.get(card).unwrap_or(card));
        let cards: Vec<_> = numbers.iter().map(|(&old, &new)| (new, state[old].clone())).collect();
        let pile = |card: &Card| card.zone().map(|zone| (state.piles.holder(card.owner, zone), zone));
        let piles: BTreeSet<_> = cards.iter().filter_map(|(_, card)| pile(card)).collect();
        cards.into_iter().for_each(|(number, card)| *number.in_mut(state) = card);
        piles.into_iter().for_each(|(owner, zone)| state.piles.get_mut(owner, zone).iter_mut().for_each(renumber));
        self.loose.iter_mut().for_each(renumber);
        self.loose.sort_unstable();
        self.keep_by_place(numbers);
    }

    fn guess(&mut self, mut how: Forgetting<'_>, mixed: &Mixed, number: CardId, look: Option<&Look>) -> Guess {
        let (mut owner, mut card) = (self.pool_of(how.pack, number), self.card_like(how.pack, number, look));
        // Whether it is the viewer's own must make no difference.
        if let Some(&first) = mixed.get(&owner) {
            (owner, how.viewer) = (first, None);
        }
        if how.pack.hides_counters {
            self.forget_counters_of(how, &mut card, owner);
        }
        Guess {
            number,
            owner,
            tagged: if let Some(Look::Tagged(tags)) = look { Some(tags.clone()) } else { None },
            card,
        }
    }

    /// A card as it looked, or with no look as it is. No view shows its X or its destination, so those are forgotten.
    fn card_like(&mut self, pack: &Pack, card: CardId, look: Option<&Look>) -> Card {
        let age = self.state[card].face.age;
        match look {
            None => Card { x: 0, destination: None, ..self.state[card].clone() },
            Some(Look::Known { kind, counters, script, grants }) => {
                let mut card = self.card_with(pack, Face { kind: *kind, age }, counters);
                card.edit_own_effects(|own| (own.script, own.grants) = (script.clone(), grants.clone()));
                card
            }
            Some(Look::Tagged(_)) => blank(pack, age),
        }
    }

    /// A new card of one of those kinds, or if there is none, of any.
    fn any_card(&mut self, pack: &Pack, kinds: Vec<CardKind>, age: Age, generator: &mut Generator) -> Card {
        let any = || pack.cards.iter().filter(|(_, card)| !card.about.is_abstract).map(|(kind, _)| kind).collect();
        let kinds = if kinds.is_empty() { any() } else { kinds };
        let kind = kinds.get(generator.below(kinds.len() as u32) as usize).copied().unwrap_or(pack.cards.stand_in());
        self.card_with(pack, Face { kind, age }, &[&pack.never_zero[..], &pack.cards[kind].counters].concat())
    }

    fn card_with(&mut self, pack: &Pack, face: Face, counters: &[(CounterId, i32)]) -> Card {
        let mut card = Card::new(face, EntityId(0));
        for &(counter, value) in counters {
            let is_status = pack.counters[counter].is_status;
            card.counters.set(counter, value, if is_status { self.state.clock } else { Age::NONE });
            self.state.tick();
        }
        card
    }

    /// Whether a hidden card is so only by its `FaceDown`.
    fn lies_face_down(&self, pack: &Pack, card: CardId) -> bool {
        self.state[card].zone() == Some(ZoneId::PLAY) && pack.zones[ZoneId::PLAY].visible == Visible::Everyone
    }

    /// What lies face down can only be a card that is played so. Each owner's places of that sort come first.
    fn lay_face_down_first(
        &mut self,
        pack: &Pack,
        places: &[CardId],
        guesses: &mut [Guess],
        generator: &mut Generator,
    ) {
        let is_face_down = |kind: CardKind| pack.cards[kind].face_down;
        let mut searched = 0;
        for (at, &place) in places.iter().enumerate() {
            if !self.lies_face_down(pack, place) {
                continue;
            }
            searched = searched.max(at);
            let is_own = |guess: &Guess| guess.owner == self.state[place].owner;
            searched += guesses[searched..].iter().take_while(|it| is_own(it) && !is_face_down(it.card.kind())).count();
            if guesses.get(searched).is_some_and(is_own) {
                guesses.swap(at, searched);
                searched += 1;
            } else {
                let kinds = pack.cards.iter().map(|(kind, _)| kind).filter(|&kind| is_face_down(kind)).collect();
                guesses[at].card = self.any_card(pack, kinds, guesses[at].card.face.age, generator);
            }
        }
    }
}

/// By what they are, so that it tells nothing of where they lay.
fn order(one: &Card, other: &Card) -> std::cmp::Ordering {
    let rest = |card: &Card| (card.grants().len(), card.face.age);
    one.kind().cmp(&other.kind()).then_with(|| one.counters().cmp(other.counters())).then(rest(one).cmp(&rest(other)))
}

fn blank(pack: &Pack, age: Age) -> Card {
    Card::new(Face { kind: pack.cards.stand_in(), age }, EntityId(0))
}

fn shuffle_each_owners(guesses: &mut [Guess], generator: &mut Generator) {
    guesses.chunk_by_mut(|one, next| one.owner == next.owner).for_each(|own| generator.shuffle(own));
}
