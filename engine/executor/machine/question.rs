//! What a question looks like, and which answers it takes.

use std::ops::RangeInclusive;
use std::sync::Arc;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::engine::base::name::fold;
use crate::engine::base::{CounterId, Fraction};
use crate::engine::executor::Posed;
use crate::engine::executor::rules::Use;
use crate::engine::language::Window;
use crate::engine::model::Origin;
use crate::engine::phrase::{self, Catalogue};
use crate::engine::state::{CardId, Cause, EntityId, Thing, pick_with};

/// What a game is waiting to be told. [`Game::question_text`](crate::Game::question_text) words its prompt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub(super) asked: EntityId,
    pub(super) kind: QuestionKind,
    pub(super) shape: Shape,
    pub(super) candidates: Vec<Choice>,
    pub(super) cause: Cause,
    pub(super) subject: Option<Box<Subject>>,
}

/// What few questions need to be understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    /// The resource whose values are offered, if any are, and what a handler has added.
    Posed(Option<CounterId>, Option<Arc<Posed>>),
    Response(Occasion, Vec<Use>),
}

/// The event that a question interrupts, such as one that a player may respond to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occasion {
    /// The window that is open.
    pub window: Window,
    /// SOURCE.
    pub source: EntityId,
    /// TARGET.
    pub target: Option<EntityId>,
    /// CARD, if there is just one. It may be hidden from who is asked.
    pub card: Option<CardId>,
    /// The counter that changes, in a window about one.
    pub counter: Option<CounterId>,
    /// INTENSITY, as it is now.
    pub amount: Fraction,
}

/// What a [`Question`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum QuestionKind {
    /// An entity for FOE, ALLY or ANYONE, or any number of them for CHOOSETARGETS.
    Entity,
    /// Some of the selected cards.
    Cards,
    /// An option of CHOOSEONE or of a handler, or several.
    Option,
    /// Whether to, for MAY.
    YesOrNo,
    /// One of [`Question::numbers`], for CHOOSENUMBER.
    Number,
    /// All the candidates, which are cards, in the order wanted, for ARRANGE.
    Order,
    /// One of the named values of [`Question::counter`], as its number, for CHOOSEVALUE.
    Value,
    /// A card or an ability to respond to [`Question::occasion`] with, or none. There may be no candidate.
    Response,
}

/// A candidate of a [`Question`].
// Saves and replays store answers under these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename = "Pick")]
#[non_exhaustive]
pub enum Choice {
    /// An entity.
    Entity(EntityId),
    /// A card.
    Card(CardId),
    /// An option, from 1.
    Option(u32),
    /// Yes.
    Yes,
    /// No.
    No,
    /// A whole number.
    Number(i32),
    /// One of [`Question::abilities`], from 1.
    Ability(u32),
}

/// The form of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Some of the candidates, each at most once and in no order.
    Pick { fewest: u32, most: u32 },
    /// One number, ends included. There may be billions, so they are not listed as candidates.
    Number { lowest: i32, highest: i32 },
    /// Every candidate once, in any order.
    Order,
}

impl Shape {
    pub const ONE: Self = Self::Pick { fewest: 1, most: 1 };
}

/// Up to so many choices, comparing each with each is quicker than a set, and allocates nothing.
const FEW: usize = 64;
/// How many numbers [`Question::answers`] will list.
const LISTED_NUMBERS: u32 = 128;

impl Question {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn blank() -> Self {
        let (asked, cause) = (EntityId(0), Cause::of(Origin::Game));
        Self { asked, kind: QuestionKind::YesOrNo, shape: Shape::ONE, candidates: Vec::new(), cause, subject: None }
    }

    /// The player who must answer.
    pub fn asked(&self) -> EntityId {
        self.asked
    }

    /// What it is about.
    pub fn kind(&self) -> QuestionKind {
        self.kind
    }

    /// What may be picked, each at most once. It is empty where the question has [`Question::numbers`] instead.
    pub fn candidates(&self) -> &[Choice] {
        &self.candidates
    }

    /// The resource whose named values it offers, if it does.
    pub fn counter(&self) -> Option<CounterId> {
        if let Subject::Posed(counter, _) = self.subject.as_deref()? { *counter } else { None }
    }

    /// What its handler has added to it.
    pub(crate) fn posed(&self) -> Option<&Posed> {
        if let Subject::Posed(_, posed) = self.subject.as_deref()? { posed.as_deref() } else { None }
    }

    /// The event, if it asks for a response.
    pub fn occasion(&self) -> Option<&Occasion> {
        if let Subject::Response(occasion, _) = self.subject.as_deref()? { Some(occasion) } else { None }
    }

    /// The abilities that it offers as responses, for which [`Choice::Ability`] stands.
    pub fn abilities(&self) -> &[Use] {
        if let Some(Subject::Response(_, uses)) = self.subject.as_deref() { uses } else { &[] }
    }

    /// Whether all that can be done is to pass. It is asked so that being asked does not give a hand away.
    pub fn is_formality(&self) -> bool {
        self.kind == QuestionKind::Response && self.candidates.is_empty()
    }

    /// The numbers that may be picked, if it asks for one.
    pub fn numbers(&self) -> Option<RangeInclusive<i32>> {
        match self.shape {
            Shape::Pick { .. } | Shape::Order => None,
            Shape::Number { lowest, highest } => Some(lowest..=highest),
        }
    }

    /// What may be picked at that place, from 0. Unlike [`Question::candidates`], it serves every kind of question.
    pub fn choice(&self, place: usize) -> Option<Choice> {
        match self.shape {
            Shape::Pick { .. } | Shape::Order => self.candidates.get(place).copied(),
            Shape::Number { lowest, highest } => {
                lowest.checked_add_unsigned(place.try_into().ok()?).filter(|it| *it <= highest).map(Choice::Number)
            }
        }
    }

    /// A possible answer to any question: as many as may be picked, from the first on.
    pub fn first_answer(&self) -> Vec<Choice> {
        (0..*self.picks().end()).map_while(|place| self.choice(place)).collect()
    }

    /// What an answer must be, in words, such as "1 to 2 of the candidates, each once".
    pub fn wanted(&self) -> String {
        self.wanted_in(phrase::english())
    }

    pub(crate) fn wanted_in(&self, catalogue: &Catalogue) -> String {
        wanted_answer(catalogue, self.picks(), self.numbers().map(RangeInclusive::into_inner))
    }

    /// How many must be picked.
    pub fn picks(&self) -> RangeInclusive<usize> {
        match self.shape {
            Shape::Pick { fewest, most } => fewest as usize..=most as usize,
            Shape::Number { .. } => 1..=1,
            Shape::Order => self.candidates.len()..=self.candidates.len(),
        }
    }

    /// The script that asks.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whether that is a possible answer.
    pub fn accepts(&self, picks: &[Choice]) -> bool {
        self.read(picks, &mut Vec::new())
    }

    /// Every possible answer, unless an answer can have several picks, or is one of more than 128 numbers.
    pub fn answers(&self) -> Option<Vec<Vec<Choice>>> {
        match self.shape {
            Shape::Pick { most: 2.., .. } | Shape::Order => None,
            Shape::Pick { fewest, .. } => {
                Some(self.candidates.iter().map(|&pick| vec![pick]).chain((fewest == 0).then(Vec::new)).collect())
            }
            Shape::Number { lowest, highest } => (lowest.abs_diff(highest) < LISTED_NUMBERS)
                .then(|| (lowest..=highest).map(|number| vec![Choice::Number(number)]).collect()),
        }
    }

    /// An answer at random, as whoever is no player gives it. `below(n)` must give a number from 0 to n - 1.
    pub fn sample(&self, below: impl FnMut(u32) -> u32) -> Vec<Choice> {
        let mut picks = Vec::new();
        self.sample_into(below, &mut picks, &mut Vec::new());
        picks
    }

    /// `places` is only room to work in.
    pub(super) fn sample_into(
        &self,
        mut below: impl FnMut(u32) -> u32,
        picks: &mut Vec<Choice>,
        places: &mut Vec<u32>,
    ) {
        picks.clear();
        match self.shape {
            Shape::Pick { fewest, most } => {
                let count = (fewest + below(most - fewest + 1).min(most - fewest)) as usize;
                places.clear();
                places.extend(0..self.candidates.len() as u32);
                pick_with(below, places, count);
                places[..count].sort_unstable();
                picks.extend(places[..count].iter().map(|&place| self.candidates[place as usize]));
            }
            Shape::Order => {
                picks.extend(&self.candidates);
                pick_with(below, picks, usize::MAX);
            }
            Shape::Number { lowest, highest } => {
                let span = lowest.abs_diff(highest);
                picks.extend(self.choice(below(span.saturating_add(1)).min(span) as usize));
            }
        }
    }

    /// Whether picks are a possible answer. If so, `answer` has them, in the order of the candidates unless it asks
    /// for an order.
    pub(super) fn read(&self, picks: &[Choice], answer: &mut Vec<Choice>) -> bool {
        answer.clear();
        match self.shape {
            Shape::Pick { .. } if picks.len() <= FEW => {
                answer.extend(self.candidates.iter().filter(|it| picks.contains(it)))
            }
            Shape::Pick { .. } | Shape::Order => {
                let distinct: IndexSet<_> = picks.iter().collect();
                answer.extend(self.candidates.iter().filter(|it| distinct.contains(it)));
                if self.shape == Shape::Order && answer.len() == picks.len() {
                    answer.copy_from_slice(picks);
                }
            }
            Shape::Number { lowest, highest } => {
                let fits = |pick: &&Choice| matches!(pick, Choice::Number(it) if (lowest..=highest).contains(it));
                answer.extend(picks.first().filter(fits));
            }
        }
        answer.len() == picks.len() && self.picks().contains(&picks.len())
    }

    /// A selection can hold a card twice, as when it was drawn twice, but an answer cannot.
    pub(super) fn drop_repeats(&mut self) {
        let offered = &mut self.candidates;
        if offered.len() > FEW || (1..offered.len()).any(|at| offered[..at].contains(&offered[at])) {
            let distinct: IndexSet<_> = offered.drain(..).collect();
            offered.extend(distinct);
        }
    }

    /// Fits the shape to the candidates. If that leaves only one possible answer, it is put in `answer`.
    pub(super) fn has_only_answer(&mut self, answer: &mut Vec<Choice>) -> bool {
        answer.clear();
        match &mut self.shape {
            Shape::Pick { fewest, most } => {
                let candidates = self.candidates.len() as u32;
                *most = candidates.min(*most);
                *fewest = (*most).min(*fewest);
                answer.extend(&self.candidates[..*most as usize]);
                (*most == 0 || *fewest == candidates) && self.kind != QuestionKind::Response
            }
            Shape::Order => {
                answer.extend(&self.candidates);
                answer.len() <= 1
            }
            Shape::Number { lowest, highest } => {
                answer.push(Choice::Number(*lowest));
                lowest == highest
            }
        }
    }

    /// What a word that names no entity or card stands for, as in a card test's `Answer([yes])` or what a
    /// player types. [`Question::accepts`] tells whether it may be picked.
    pub fn plain_choice(&self, word: &str) -> Option<Choice> {
        match self.kind {
            QuestionKind::Entity | QuestionKind::Cards | QuestionKind::Order | QuestionKind::Response => None,
            QuestionKind::Option => word.parse().ok().map(Choice::Option),
            QuestionKind::Number | QuestionKind::Value => word.parse().ok().map(Choice::Number),
            QuestionKind::YesOrNo => {
                [("yes", Choice::Yes), ("no", Choice::No)].into_iter().find(|it| it.0 == fold(word)).map(|it| it.1)
            }
        }
    }
}

/// See [`Question::wanted`].
pub(crate) fn wanted_answer(
    catalogue: &Catalogue,
    picks: RangeInclusive<usize>,
    numbers: Option<(i32, i32)>,
) -> String {
    let (id, [low, high]) = match (numbers, picks.into_inner()) {
        (Some((lowest, highest)), _) => ("wanted-number", [lowest, highest].map(|it| it.to_string())),
        (None, (fewest, most)) => (
            if fewest == most { "wanted-picks" } else { "wanted-picks-between" },
            [fewest, most].map(|it| it.to_string()),
        ),
    };
    catalogue.line(id, &[("low", &low), ("high", &high)])
}

impl Choice {
    /// The entity or the card, if it is one.
    pub fn thing(self) -> Option<Thing> {
        match self {
            Self::Entity(entity) => Some(entity.into()),
            Self::Card(card) => Some(card.into()),
            Self::Option(_) | Self::Yes | Self::No | Self::Ability(_) | Self::Number(_) => None,
        }
    }
}

impl From<Thing> for Choice {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Entity(entity) => Self::Entity(entity),
            Thing::Card(card) => Self::Card(card),
        }
    }
}
