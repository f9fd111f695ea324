//! One decision, made by one numbered action after another.
//!
//! The first action says what to do. Where that leaves several moves, the next tells them apart by the first trait in
//! which they differ, and so on. Every trait is something that the player sees.

use cardscript::{Action, CardId, Choice, Decision, EntityId, Game, Use, view};

use super::actions::{Actions, DONE, HIDDEN, NO, PLACES, YES, stride};
use super::slots::Slots;

#[derive(Clone, Default)]
pub struct Picking {
    /// The actions that can be taken now, in order.
    pub legal: Vec<u32>,
    /// Those that have been taken for this decision.
    pub taken: Vec<u32>,
    /// What has been picked of a question's candidates.
    pub picks: Vec<Choice>,
    /// The lowest and the highest of the numbers that are left, if the question asks for one.
    pub numbers: Option<(i64, i64)>,
    /// The moves that are left, each with the action that keeps it.
    moves: Vec<(Move, u32)>,
    scratch: Vec<Action>,
}

#[derive(Clone)]
enum Move {
    Act(Action),
    Pick(Choice),
    PickNoMore,
}

/// What a move has for one trait.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Trait {
    Action(u32),
    Entity(EntityId),
    Place(u32),
    /// Cards that look alike count as one.
    Looks(Box<view::Card>),
}

/// What to do, the four traits of its card, the four of a card that holds its ability, who holds that, and its target.
const TRAITS: usize = 11;

/// A game, for the player who has to decide.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub game: &'a Game,
    pub player: EntityId,
    pub actions: &'a Actions,
    pub slots: &'a Slots,
}

impl Picking {
    pub fn clear(&mut self) {
        self.legal.clear();
        self.taken.clear();
        self.picks.clear();
        self.moves.clear();
        self.numbers = None;
    }

    /// Starts on the decision that the game waits for.
    pub fn start(&mut self, seat: Seat<'_>) {
        self.clear();
        match seat.game.question().map(|question| question.numbers()) {
            Some(Some(numbers)) => self.offer_numbers(seat, (*numbers.start()).into(), (*numbers.end()).into()),
            Some(None) => self.offer_candidates(seat),
            None => {
                seat.game.list_legal_actions(&mut self.scratch);
                self.moves.extend(self.scratch.drain(..).map(|action| (Move::Act(action), DONE)));
                self.offer(seat, 0);
            }
        }
    }

    /// Takes a legal action, and gives the decision if that completes it.
    pub fn take(&mut self, seat: Seat<'_>, action: u32) -> Option<Decision> {
        self.taken.push(action);
        if let Some((lowest, highest)) = self.numbers {
            let stride = stride((highest - lowest + 1) as u64) as i64;
            let lowest = lowest + i64::from(action - seat.actions.first_place) * stride;
            self.offer_numbers(seat, lowest, highest.min(lowest + stride - 1));
            return (self.legal.len() == 1).then(|| Decision::Answer(vec![Choice::Number(lowest as i32)]));
        }
        self.moves.retain(|(_, kept_by)| *kept_by == action);
        let ((first, _), others) = self.moves.split_first()?;
        let differs = |&which: &usize| {
            let first = seat.read(first, which);
            others.iter().any(|(other, _)| seat.read(other, which) != first)
        };
        if let Some(which) = (0..TRAITS).filter(|_| !others.is_empty()).find(differs) {
            self.offer(seat, which);
            return None;
        }
        match self.moves.swap_remove(0).0 {
            Move::Act(action) => return Some(Decision::Act(action)),
            Move::PickNoMore => {}
            Move::Pick(choice) => {
                self.picks.push(choice);
                if self.picks.len() < *seat.game.question()?.picks().end() {
                    self.offer_candidates(seat);
                    return None;
                }
            }
        }
        Some(Decision::Answer(std::mem::take(&mut self.picks)))
    }

    fn offer_numbers(&mut self, seat: Seat<'_>, lowest: i64, highest: i64) {
        let count = (highest - lowest + 1) as u64;
        self.numbers = Some((lowest, highest));
        self.legal = (seat.actions.first_place..).take(count.div_ceil(stride(count)) as usize).collect();
    }

    fn offer_candidates(&mut self, seat: Seat<'_>) {
        let Some(question) = seat.game.question() else { return };
        let (mut picked, wanted) = (self.picks.clone(), question.picks());
        picked.sort_unstable();
        let is_open = |choice: &&Choice| picked.len() < *wanted.end() && picked.binary_search(choice).is_err();
        let picks = question.candidates().iter().filter(is_open).map(|&choice| Move::Pick(choice));
        self.moves.clear();
        self.moves
            .extend(picks.chain((picked.len() >= *wanted.start()).then_some(Move::PickNoMore)).map(|it| (it, DONE)));
        self.offer(seat, 0);
    }

    /// Gives each move its action for one trait. What has no action of its own is picked by its place among the like.
    fn offer(&mut self, seat: Seat<'_>, which: usize) {
        let traits: Vec<_> = self.moves.iter().map(|(it, _)| seat.read(it, which)).collect();
        let has_entity = traits.iter().any(|it| matches!(it, Trait::Entity(_)));
        let side = seat.game.state()[seat.player].side();
        let slots = if has_entity { seat.slots.fill(&seat.game.bare_view(seat.player), side) } else { Vec::new() };
        let places_fit = traits.iter().all(|it| !matches!(it, Trait::Place(PLACES..)));
        let own = |it: &Trait| match *it {
            Trait::Action(action) => Some(action),
            Trait::Entity(entity) => {
                let slot = slots.iter().position(|it| *it == Some(entity.number() as u32))?;
                Some(seat.actions.first_slot + slot as u32)
            }
            Trait::Place(place) => places_fit.then(|| seat.actions.first_place + place),
            Trait::Looks(..) => None,
        };
        let mut listed: Vec<_> = traits.iter().filter(|it| own(it).is_none()).collect();
        listed.sort();
        listed.dedup();
        let stride = stride(listed.len() as u64) as usize;
        let by_place = |it| seat.actions.first_place + (listed.partition_point(|other| *other < it) / stride) as u32;
        for ((_, action), it) in self.moves.iter_mut().zip(&traits) {
            *action = own(it).unwrap_or_else(|| by_place(it));
        }
        self.legal.clear();
        self.legal.extend(self.moves.iter().map(|(_, action)| *action));
        self.legal.sort_unstable();
        self.legal.dedup();
    }
}

/// What a move involves.
#[derive(Default)]
struct Parts {
    card: Option<CardId>,
    /// Whether that is a candidate of a question, which is shown even if it is hidden.
    is_shown: bool,
    holder: Option<cardscript::Thing>,
    target: Option<EntityId>,
}

impl Seat<'_> {
    fn read(self, it: &Move, which: usize) -> Trait {
        let (what, Parts { card, is_shown, holder, target }) = self.parts(it);
        let read = match which {
            0 => Some(what),
            1..=4 => card.and_then(|card| self.read_card(card, is_shown, which - 1)),
            5..=8 => holder.and_then(|holder| self.read_card(holder.card()?, false, which - 5)),
            9 => holder.and_then(|holder| holder.entity()).map(Trait::Entity),
            _ => target.map(Trait::Entity),
        };
        read.unwrap_or(Trait::Action(DONE))
    }

    fn parts(self, it: &Move) -> (Trait, Parts) {
        let plain = |what| (what, Parts::default());
        let of_card = |card, is_shown, target| {
            (self.kind(card, is_shown), Parts { card: Some(card), is_shown, holder: None, target })
        };
        let of_use = |what: Use, target| {
            let is_known = self.game.knows_ability(self.player, what);
            let action = if is_known { self.actions.abilities.of(what.ability) } else { HIDDEN };
            (Trait::Action(action), Parts { card: what.card, is_shown: false, holder: Some(what.holder), target })
        };
        match *it {
            Move::Act(Action::Play { card, target }) => of_card(card, false, target),
            Move::Act(Action::Use { what, target }) => of_use(what, target),
            Move::Act(Action::Activate { holder, status, target }) => {
                let parts = Parts { holder: Some(holder.into()), target, ..Parts::default() };
                (Trait::Action(self.actions.statuses.of(status)), parts)
            }
            Move::Pick(Choice::Card(card)) => of_card(card, true, None),
            Move::Pick(Choice::Ability(number)) => {
                let what = self.game.question().and_then(|it| it.abilities().get(number as usize - 1));
                what.map_or(plain(Trait::Action(HIDDEN)), |&what| of_use(what, None))
            }
            Move::Pick(Choice::Entity(entity)) => plain(Trait::Entity(entity)),
            Move::Pick(Choice::Option(number)) => plain(Trait::Place(number - 1)),
            Move::Pick(Choice::Number(value)) => plain(Trait::Place(value as u32 - 1)),
            Move::Pick(Choice::Yes) => plain(Trait::Action(YES)),
            Move::Pick(Choice::No) => plain(Trait::Action(NO)),
            Move::Act(_) | Move::Pick(_) | Move::PickNoMore => plain(Trait::Action(DONE)),
        }
    }

    fn kind(self, card: CardId, is_shown: bool) -> Trait {
        let is_seen = is_shown || self.game.can_see(self.player, card);
        Trait::Action(if is_seen { self.actions.cards.of(self.game.state()[card].kind()) } else { HIDDEN })
    }

    /// Its kind, whose pile it lies in, its zone, and last its looks, or its place if it is hidden.
    fn read_card(self, card: CardId, is_shown: bool, which: usize) -> Option<Trait> {
        let Self { game, player, .. } = self;
        let (state, it) = (game.state(), &game.state()[card]);
        let is_shared = it.zone().is_some_and(|zone| game.content().is_shared_zone(zone));
        Some(match which {
            0 => self.kind(card, is_shown),
            1 => Trait::Entity(state.table().filter(|_| is_shared).unwrap_or(it.owner())),
            2 => Trait::Action(self.actions.zones.of(it.zone()?)),
            _ => match game.bare_card(player, card) {
                Some(looks) => Trait::Looks(Box::new(looks)),
                None => Trait::Place(state.zone(it.owner(), it.zone()?).iter().position(|it| *it == card)? as u32),
            },
        })
    }
}
