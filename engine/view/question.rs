//! A question, as the one who is asked sees and answers it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::live::Live;
use super::paint::Printer;
use super::sight::Sight;
use super::{Ability, Card, Cause, Place, Viewer, is_default};
use crate::engine::executor;
use crate::engine::executor::{Choice, QuestionKind};
use crate::engine::game::{Game, PlayError};
use crate::engine::state::CardId;
use crate::engine::text::InLanguage;

/// What a game is waiting to be told. [`Game::answer_as`] takes indexes into its candidates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Question {
    /// The player who must answer.
    pub asked: u32,
    /// The script that asks.
    pub by: Cause,
    /// What it asks, in words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prompt: String,
    /// What it is about.
    pub kind: QuestionKind,
    /// The fewest candidates to pick.
    pub fewest: u32,
    /// The most.
    pub most: u32,
    /// Cards are sorted by place and then by id, so that their order tells nothing of a hidden zone's.
    pub candidates: Vec<Candidate>,
    /// Each candidate in words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub options: Vec<String>,
    /// The lowest and the highest, if it asks for a number. Those from one to the other are then its candidates,
    /// which are not listed: index 0 is the lowest.
    #[serde(default, skip_serializing_if = "is_default")]
    pub numbers: Option<(i32, i32)>,
    /// Whether the order of the picks is the answer, with the first on top.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ordered: bool,
    /// The event, if it asks for a response. No pick passes, and there may be no candidate.
    #[serde(default, skip_serializing_if = "is_default")]
    pub occasion: Option<Occasion>,
    /// The event that it interrupts, if it asks for a response or a trigger that the viewer can see asks it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupts: Option<Occasion>,
}

/// An [event](crate::Occasion) that a question interrupts, as far as the viewer may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Occasion {
    /// The window that is open.
    pub window: String,
    /// SOURCE.
    pub source: u32,
    /// TARGET.
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<u32>,
    /// CARD with its place, if there is just one and the viewer can see it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<(Option<Place>, Card)>,
    /// The counter that changes, unless it is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counter: Option<String>,
    /// INTENSITY, such as `4` or `7/2`, unless a secret may have had a part in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub amount: Option<String>,
    /// In words.
    pub text: String,
}

/// Something to pick.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "most are cards")]
pub enum Candidate {
    /// An entity.
    #[cfg_attr(feature = "schema", schemars(title = "Entity(number)"))]
    Entity(u32),
    /// A card's place, unless it is in no zone, and the card, which is shown even if it is hidden.
    #[cfg_attr(feature = "schema", schemars(title = "Card(place, card)"))]
    Card(Option<Place>, Card),
    /// An option of CHOOSEONE, from 1, and its rules text.
    #[cfg_attr(feature = "schema", schemars(title = "Option(number, text)"))]
    Option(u32, String),
    /// Yes.
    Yes,
    /// No.
    No,
    /// A named value of CHOOSEVALUE: its number, its id, and what players call it.
    #[cfg_attr(feature = "schema", schemars(title = "Value(number, id, name)"))]
    Value(i32, String, String),
    /// An ability to respond with, and its words.
    #[cfg_attr(feature = "schema", schemars(title = "Ability(ability, text)"))]
    Ability(Ability, String),
}

impl Game {
    /// The open question, for the player who is asked or for the host. Others may know only who is asked.
    pub fn view_question(&self, viewer: impl Into<Viewer>) -> Option<Question> {
        self.in_english().view_question(viewer)
    }

    /// Like [`Game::answer`], with indexes into the candidates of this viewer's [`Game::view_question`].
    pub fn answer_as(&mut self, viewer: impl Into<Viewer>, picks: &[u32]) -> Result<(), PlayError> {
        self.answer(&self.picks_as(viewer, picks)?)
    }

    /// The choices that those indexes stand for.
    pub fn picks_as(&self, viewer: impl Into<Viewer>, picks: &[u32]) -> Result<Vec<Choice>, PlayError> {
        let viewer = viewer.into();
        let question = self.question_for(viewer)?;
        let candidates = self.candidates(question, viewer, |_| String::new());
        // Only listed candidates are shown in another order than the question's own.
        let choice = |place| candidates.get(place).map(|(_, choice)| *choice).or_else(|| question.choice(place));
        let picks: Option<Vec<_>> = picks.iter().map(|&pick| choice(pick as usize)).collect();
        picks.ok_or_else(|| PlayError::wrong_answer(question))
    }

    /// A card as [`Game::bare_view`] would have it, if the viewer can see it or is asked to pick it.
    pub fn bare_card(&self, viewer: impl Into<Viewer>, card: CardId) -> Option<Card> {
        let sight = Sight::of(self, viewer.into());
        let is_offered =
            || self.question_for(sight.viewer).is_ok_and(|it| it.candidates().contains(&Choice::Card(card)));
        sight.card(card).or_else(|| is_offered().then(|| sight.shown(card)))
    }

    fn question_for(&self, viewer: Viewer) -> Result<&executor::Question, PlayError> {
        let question = self.question().ok_or(PlayError::NoQuestion)?;
        if viewer.speaks_for(Some(question.asked())) { Ok(question) } else { Err(PlayError::NotYours) }
    }

    pub(super) fn candidates(
        &self,
        question: &executor::Question,
        viewer: Viewer,
        text: impl Fn(Choice) -> String,
    ) -> Vec<(Candidate, Choice)> {
        let sight = Sight::of(self, viewer);
        let mut place = sight.places();
        let mut seen = |choice| {
            Some(match choice {
                Choice::Entity(entity) => Candidate::Entity(entity.0),
                Choice::Card(card) => Candidate::Card(place(card), sight.shown(card)),
                Choice::Option(number) => Candidate::Option(number, text(choice)),
                Choice::Yes => Candidate::Yes,
                Choice::No => Candidate::No,
                Choice::Number(number) => {
                    Candidate::Value(number, sight.value(question.counter()?, number)?, text(choice))
                }
                Choice::Ability(number) => {
                    let what = *question.abilities().get(number as usize - 1)?;
                    let text = if sight.sees_ability(what) { text(choice) } else { String::new() };
                    Candidate::Ability(sight.ability(what, &mut place), text)
                }
            })
        };
        let mut candidates: Vec<_> = question.candidates().iter().filter_map(|&it| Some((seen(it)?, it))).collect();
        // Grants show only in a card's text, which must not come in a hidden zone's order either.
        let grants = |choice: &Choice| {
            let grants = if let Choice::Card(card) = *choice { self.state()[card].grants() } else { &[] };
            grants.iter().map(|it| (&it.script.get(&self.content().pack).text, it.node))
        };
        // An answer is read without the words, so they must not decide the order.
        candidates.sort_by(|(one, this), (other, that)| match (one, other) {
            (Candidate::Ability(one, _), Candidate::Ability(other, _)) => one.cmp(other),
            _ => one.cmp(other).then_with(|| grants(this).cmp(grants(that))),
        });
        candidates
    }

    fn occasion(&self, occasion: &executor::Occasion, sight: Sight<'_>, text: String) -> Occasion {
        let executor::Occasion { window, source, target, card, counter, amount: intensity } = *occasion;
        let card = card.filter(|&card| sight.player().is_none_or(|player| self.can_see(player, card)));
        let is_open = sight.sees_counter_of(occasion);
        let has_amount = is_open && (sight.player().is_none() || self.is_interrupted_amount_known());
        Occasion {
            window: self.content().window_name(window).to_owned(),
            source: source.0,
            target: target.map(|target| target.0),
            card: card.map(|card| (sight.place(card), sight.shown(card))),
            counter: counter.filter(|_| is_open).map(|counter| sight.id(counter)),
            amount: has_amount.then(|| intensity.to_string()),
            text,
        }
    }
}

impl Sight<'_> {
    /// Whether the event is about no hidden counter.
    pub fn sees_counter_of(self, occasion: &executor::Occasion) -> bool {
        occasion.counter.is_none_or(|it| self.sees_counter(occasion.target.unwrap_or(occasion.source).into(), it))
    }
}

impl InLanguage<'_, Game> {
    /// See [`Game::view_question`].
    pub fn view_question(self, viewer: impl Into<Viewer>) -> Option<Question> {
        let (game, viewer, text) = (self.of, viewer.into(), self.choice_texts());
        let question = game.question_for(viewer).ok()?;
        let (at_rest, printer) = (game.at_rest(false), Printer::new(self));
        let live = Live::new(&printer, &at_rest, viewer);
        let (sight, is_response) = (live.sight(viewer), question.kind() == QuestionKind::Response);
        let mut candidates = game.candidates(question, viewer, |choice| text(choice).into_string());
        for (candidate, choice) in &mut candidates {
            if let (Candidate::Card(_, card), Choice::Card(id)) = (candidate, choice) {
                *card = sight.shown(*id);
            }
        }
        // What a hidden trigger answers would tell which it is.
        let interrupts = game.interrupted().filter(|_| is_response || sight.knows(question.cause()));
        let interrupts =
            interrupts.map(|it| game.occasion(&it, sight, self.interrupted_text().unwrap_or_default().into_string()));
        let words = |(candidate, choice): &(Candidate, Choice)| match candidate {
            Candidate::Option(_, words) | Candidate::Value(.., words) | Candidate::Ability(_, words) => words.clone(),
            Candidate::Entity(_) | Candidate::Card(..) | Candidate::Yes | Candidate::No => text(*choice).into_string(),
        };
        Some(Question {
            asked: question.asked().0,
            by: sight.cause(question.cause()),
            kind: question.kind(),
            options: candidates.iter().map(words).collect(),
            prompt: self.question_text().unwrap_or_default().into_string(),
            fewest: *question.picks().start() as u32,
            most: *question.picks().end() as u32,
            candidates: candidates.into_iter().map(|(seen, _)| seen).collect(),
            numbers: question.numbers().map(RangeInclusive::into_inner),
            ordered: question.kind() == QuestionKind::Order,
            occasion: interrupts.clone().filter(|_| is_response),
            interrupts,
        })
    }
}
