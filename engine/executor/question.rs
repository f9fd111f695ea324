//! Questions: who is asked, what happens when only one answer is possible, and what a run remembers.

use super::group::Group;
use super::{Flow, Frame, Machine, Pause};
use crate::engine::language::{Base, QuestionKey, Selector, Team};
use crate::engine::model::{Content, Origin};
use crate::engine::state::{CardId, Cause, EntityId, Thing};

/// What a game is waiting to be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    asked: EntityId,
    kind: QuestionKind,
    candidates: Vec<Choice>,
    fewest: u32,
    most: u32,
    cause: Cause,
}

/// What a [`Question`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuestionKind {
    /// An entity, for FOE, ALLY or ANYONE.
    Entity,
    /// Some of the selected cards.
    Cards,
    /// An option of CHOOSEONE.
    Option,
    /// Whether to, for MAY.
    YesOrNo,
}

/// A candidate of a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
}

/// The latest question, and where its answer stands.
#[derive(Clone, Debug)]
pub(crate) struct Asking {
    question: Question,
    /// Places among the candidates, in order.
    picks: Vec<u32>,
    open: bool,
    answered: bool,
}

/// Up to so many choices, comparing each with each is quicker than a set, and allocates nothing.
const FEW: usize = 64;

/// Whom an entity chose for a chosen selector, in this run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    pub key: QuestionKey,
    pub asker: EntityId,
    pub pick: Option<EntityId>,
}

/// An operation that asks.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choose {
    Cards { who: EntityId, fewest: u32, most: u32 },
    YesOrNo(EntityId),
}

impl Question {
    /// The player who must answer.
    pub fn asked(&self) -> EntityId {
        self.asked
    }

    /// What it is about.
    pub fn kind(&self) -> QuestionKind {
        self.kind
    }

    /// What may be picked, each at most once.
    pub fn candidates(&self) -> &[Choice] {
        &self.candidates
    }

    /// How many must be picked.
    pub fn picks(&self) -> std::ops::RangeInclusive<usize> {
        self.fewest as usize..=self.most as usize
    }

    /// The script that asks.
    pub fn cause(&self) -> &Cause {
        &self.cause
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

impl Default for Asking {
    fn default() -> Self {
        let (asked, kind, cause) = (EntityId(0), QuestionKind::YesOrNo, Cause::of(Origin::Game));
        let question = Question { asked, kind, candidates: Vec::new(), fewest: 0, most: 0, cause };
        Self { question, picks: Vec::new(), open: false, answered: false }
    }
}

impl Asking {
    #[inline]
    pub fn question(&self) -> Option<&Question> {
        self.open.then_some(&self.question)
    }

    /// Takes the answer to the open question, if it is a possible one.
    pub fn answer(&mut self, picks: &[Choice]) -> bool {
        let Question { candidates, .. } = &self.question;
        self.picks.clear();
        if picks.len() <= FEW {
            self.picks.extend((0..).zip(candidates).filter(|(_, it)| picks.contains(it)).map(|(place, _)| place));
        } else {
            let picks: indexmap::IndexSet<_> = picks.iter().collect();
            self.picks.extend((0..).zip(candidates).filter(|(_, it)| picks.contains(it)).map(|(place, _)| place));
        }
        self.answered = self.picks.len() == picks.len() && self.question.picks().contains(&picks.len());
        self.open = !self.answered;
        self.answered
    }

    pub(super) fn close(&mut self) {
        (self.open, self.answered) = (false, false);
    }

    /// Whether the activity that asks is being run again, now that the host has answered it.
    #[inline]
    pub(super) fn take_answer(&mut self) -> bool {
        std::mem::take(&mut self.answered)
    }

    pub(super) fn clear(&mut self) {
        self.question.candidates.clear();
    }

    pub(super) fn offer(&mut self, candidate: Choice) {
        self.question.candidates.push(candidate);
    }

    /// A selection can hold a card twice, as when it was drawn twice, but an answer cannot.
    fn drop_repeats(&mut self) {
        let offered = &mut self.question.candidates;
        if offered.len() > FEW || (1..offered.len()).any(|at| offered[..at].contains(&offered[at])) {
            let distinct: indexmap::IndexSet<_> = offered.drain(..).collect();
            offered.extend(distinct);
        }
    }

    pub fn picked(&self) -> impl Iterator<Item = Choice> {
        self.picks.iter().map(|&place| self.question.candidates[place as usize])
    }
}

impl Machine {
    /// Asks among the candidates on offer. Unless it pauses, the picks are in.
    pub(super) fn ask(&mut self, asker: EntityId, kind: QuestionKind, fewest: u32, most: u32) -> Flow {
        let (asked, candidates) = (self.state[asker].keeper, self.asking.question.candidates.len() as u32);
        let most = most.min(candidates);
        let fewest = fewest.min(most);
        let mut picks = std::mem::take(&mut self.asking.picks);
        picks.clear();
        picks.extend(0..if most == 0 { 0 } else { candidates });
        let open = most > 0 && fewest < candidates;
        if open && !self.state[asked].is_player() {
            self.meter.work((most * (1 + candidates / 64)) as usize);
            let count = self.roll(|generator| {
                let count = (fewest + generator.below(most - fewest + 1)) as usize;
                generator.pick(&mut picks, count);
                count
            });
            picks.truncate(count);
            picks.sort_unstable();
        }
        self.asking.picks = picks;
        self.work(candidates as usize)?;
        if !open || !self.state[asked].is_player() {
            return Ok(());
        }
        let question = &mut self.asking.question;
        (question.asked, question.kind, question.fewest, question.most, question.cause) =
            (asked, kind, fewest, most, self.run.cause);
        self.asking.open = true;
        Err(Pause::Asks)
    }

    pub(super) fn ask_yes_or_no(&mut self, asker: EntityId) -> Flow<bool> {
        if !self.asking.take_answer() {
            self.asking.clear();
            self.asking.question.candidates.extend([Choice::Yes, Choice::No]);
            self.ask(asker, QuestionKind::YesOrNo, 1, 1)?;
        }
        Ok(self.asking.picked().next() == Some(Choice::Yes))
    }

    /// What SELF answered to that question in this run, if it has been asked.
    #[inline]
    pub(super) fn remembered(&self, key: QuestionKey) -> Option<Option<EntityId>> {
        let answers = &self.answers[self.run.floors.answers as usize..];
        answers.iter().find(|answer| answer.key == key && answer.asker == self.run.env.me).map(|answer| answer.pick)
    }

    /// Makes sure that a chosen selector has its answer.
    #[inline(always)]
    pub(super) fn ask_for(&mut self, content: &Content, selector: Option<&Selector>) -> Flow {
        match selector {
            Some(selector @ Selector { base: Base::Chosen(team, key), .. }) if self.remembered(*key).is_none() => {
                self.choose_entity(content, selector, *team, *key)
            }
            _ => Ok(()),
        }
    }

    fn choose_entity(&mut self, content: &Content, selector: &Selector, team: Team, key: QuestionKey) -> Flow {
        let asker = self.run.env.me;
        if !self.asking.take_answer() {
            let mut candidates = std::mem::take(&mut self.asking.question.candidates);
            candidates.clear();
            self.evaluate(content, |eval| eval.each(selector, &mut |_, candidate| candidates.push(candidate.into())))?;
            let is_player =
                |choice: &Choice| matches!(*choice, Choice::Entity(entity) if self.state[entity].is_player());
            if team == Team::Foes
                && !self.state[self.state[asker].keeper].is_player()
                && candidates.iter().any(is_player)
            {
                candidates.retain(is_player);
            }
            self.asking.question.candidates = candidates;
            self.ask(asker, QuestionKind::Entity, 1, 1)?;
        }
        let pick =
            self.asking.picked().find_map(|pick| if let Choice::Entity(entity) = pick { Some(entity) } else { None });
        self.answers.push(Answer { key, asker, pick });
        // Each statement of the run looks through these.
        self.work(self.answers.len())
    }

    pub(super) fn choose(&mut self, content: &Content, choose: Choose) -> Flow {
        let flow = match choose {
            Choose::Cards { who, fewest, most } => self.choose_cards(content, who, fewest, most),
            Choose::YesOrNo(who) => self.ask_yes_or_no(who).and_then(|yes| self.achieved(yes.into())),
        };
        self.park(flow, || Frame::Choose(choose))
    }

    fn choose_cards(&mut self, content: &Content, who: EntityId, fewest: u32, most: u32) -> Flow {
        if !self.asking.take_answer() {
            self.asking.clear();
            let selection: Group = self.run.env.selection;
            for index in 0..selection.len() {
                if let Some(card) = self.member(selection, index).filter(|&card| self.state.is_present(card)) {
                    self.touch(&content.pack, card);
                    self.asking.offer(card.into());
                }
            }
            self.asking.drop_repeats();
            self.ask(who, QuestionKind::Cards, fewest, most)?;
        }
        let cards = self
            .asking
            .picked()
            .filter_map(|pick| if let Choice::Card(card) = pick { Some(Thing::Card(card)) } else { None });
        self.gathered.extend(cards);
        self.achieved(self.asking.picks.len() as i32)
    }
}
