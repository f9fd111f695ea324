//! Asks questions: who answers, when nobody needs to, and what a run remembers of the answers.

use std::sync::Arc;

use super::activity::Frame;
use super::{Choice, Eval, Machine, Occasion, Pausable, Pause, Question, QuestionKind, Run, Scene, Shape, Subject};
use crate::engine::base::Fraction;
use crate::engine::executor::Posed;
use crate::engine::executor::rules::Settling;
use crate::engine::language::{QuestionKey, Selector, Team};
use crate::engine::model::{BorrowedScript, Content, Pack, ScriptRef};
use crate::engine::state::{Audience, Cause, EntityId, Secrets};

/// The latest question, and where its answer stands. It keeps its memory from one question to the next.
#[derive(Clone, Debug)]
pub(super) struct Asking {
    question: Question,
    stage: Stage,
    picks: Vec<Choice>,
    /// Room for sampling to work in.
    places: Vec<u32>,
    /// The script that asks, while the question is open.
    script: Option<ScriptRef>,
    /// Where its LET values start among the machine's numbers.
    lets: u32,
    /// Who knows all that the scripts around it have read, rolled and been answered.
    around: Audience,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Closed,
    Open,
    /// The host has answered, and what asked is about to be run again.
    Answered,
}

/// Which of the values that a paused script holds are no secret.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    /// Its LET values and its RESULT.
    pub own: bool,
    /// What its event tells it.
    pub event: bool,
}

/// Whom an entity chose for a chosen selector, in one run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Answer {
    key: QuestionKey,
    asker: EntityId,
    pick: Option<EntityId>,
}

impl Default for Asking {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn default() -> Self {
        let (picks, places, script, lets, around) = Default::default();
        Self { question: Question::blank(), stage: Stage::Closed, picks, places, script, lets, around }
    }
}

impl Asking {
    pub fn close(&mut self) {
        (self.stage, self.script) = (Stage::Closed, None);
    }

    /// The innermost run tells first, and it is the one that asks.
    pub fn note_script(&mut self, script: BorrowedScript<'_>, run: &Run) {
        if self.script.is_none() {
            (self.script, self.lets, self.around) = (Some(script.hold()), run.scene.lets, Audience::Everyone);
        }
        self.around = self.around.and(run.outer.values);
    }
}

impl Machine {
    /// The question that waits for the host.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn question(&self) -> Option<&Question> {
        (self.asking.stage == Stage::Open).then_some(&self.asking.question)
    }

    /// The event of the innermost window that the question has paused.
    pub fn interrupted(&self, pack: &Pack) -> Option<Occasion> {
        let asked = self.question()?.asked;
        let event = self.stacks.frames.iter().find_map(|frame| match frame {
            Frame::ParkedWindow(window) => Some(window.event),
            Frame::Hearing(hearing) => Some(hearing.event),
            _ => None,
        });
        event.map(|event| event.occasion(pack, self.state(), asked))
    }

    pub fn asking_script(&self) -> Option<&ScriptRef> {
        self.asking.script.as_ref()
    }

    /// A LET value of the script that asks.
    pub fn asking_value(&self, slot: u32) -> Option<Fraction> {
        self.stacks.numbers.get((self.asking.lets + slot) as usize).copied()
    }

    /// What the player who is asked may know of the values that the asking script holds. Whether a hidden card has had
    /// a part in them must make no difference to that.
    pub fn known_to_asked(&self, pack: &Pack) -> Known {
        let (player, secrets, state) = (self.asking.question.asked, self.ledger.secrets, self.state());
        let is_ambushed = state.might_answer_unseen(pack, &Secrets { viewer: Some(player), ..secrets });
        // A roll is no secret from whoever must answer for it.
        let knows_all = secrets.viewer == Some(player) && !secrets.has_read && !secrets.overheard && !is_ambushed;
        let own = secrets.course.values.includes(state, player) && !(is_ambushed && pack.ambushes().modify());
        let is_queued = self.stacks.frames.iter().any(|it| matches!(it, Frame::Settling(Settling::Trigger(..))));
        let event = own && !is_ambushed && !is_queued && self.asking.around.includes(state, player);
        Known { own: knows_all || own, event: knows_all || event }
    }

    /// Closes a question for a response, so that it is posed again as the game then is. That has limits of its own.
    pub fn withdraw_question(&mut self, pack: &Pack) {
        self.asking.stage = Stage::Closed;
        self.meter.begin(pack);
    }

    /// Whether what has asked is being run again with its answer.
    pub(crate) fn is_answered(&self) -> bool {
        self.asking.stage == Stage::Answered
    }

    /// Takes the answer to the open question, if it is a possible one.
    pub fn answer(&mut self, picks: &[Choice]) -> bool {
        let asking = &mut self.asking;
        let is_possible = asking.question.read(picks, &mut asking.picks);
        if is_possible {
            (asking.stage, asking.script) = (Stage::Answered, None);
        }
        is_possible
    }

    /// Asks a question whose candidates and shape `pose` gives. Unless that pauses, [`Machine::picked`] has the answer.
    ///
    /// After a pause the caller is run again, and this then returns at once.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn ask(
        &mut self,
        cause: &Cause,
        asker: EntityId,
        kind: QuestionKind,
        pose: impl FnOnce(&mut Self, &mut Vec<Choice>) -> Pausable<Shape>,
    ) -> Pausable {
        if std::mem::replace(&mut self.asking.stage, Stage::Closed) == Stage::Answered {
            self.note_answer(Audience::Only(self.asking.question.asked));
            return Ok(());
        }
        let mut candidates = std::mem::take(&mut self.asking.question.candidates);
        candidates.clear();
        self.asking.question.subject = None;
        let (shape, asked) = (pose(self, &mut candidates)?, self.state().keeper(asker));
        let subject = self.asking.question.subject.take();
        self.asking.question = Question { asked, kind, shape, candidates, cause: *cause, subject };
        self.find_answer()
    }

    /// For while a question is being posed.
    pub(crate) fn set_subject(&mut self, subject: Subject) {
        self.asking.question.subject = Some(Box::new(subject));
    }

    /// Gives the open question a handler's words, or takes them away.
    pub fn word_question(&mut self, posed: Option<Arc<Posed>>) {
        if posed.is_some() || self.asking.question.posed().is_some() {
            self.set_subject(Subject::Posed(self.asking.question.counter(), posed));
        }
    }

    /// An opening answer has been redirected.
    pub(crate) fn change_answer(&mut self, run: &Run, key: QuestionKey, pick: Option<EntityId>) {
        let mut own = self.stacks.answers[run.marks.answers as usize..].iter_mut();
        if let Some(answer) = own.find(|it| it.key == key && it.asker == run.scene.me) {
            answer.pick = pick;
        }
    }

    fn find_answer(&mut self) -> Pausable {
        self.work(self.asking.question.candidates.len())?;
        let Asking { question, stage, picks, places, .. } = &mut self.asking;
        if matches!(question.kind, QuestionKind::Cards | QuestionKind::Order) {
            question.drop_repeats();
        }
        if question.has_only_answer(picks) {
            return Ok(());
        } else if self.ledger.state()[question.asked].is_player() {
            *stage = Stage::Open;
            return Err(Pause::Asks);
        }
        self.ledger.roll(&question.cause, |generator| question.sample_into(|it| generator.below(it), picks, places));
        self.meter.add_work(picks.len() * (1 + question.candidates.len() / 64));
        self.note_answer(Audience::Nobody);
        Ok(())
    }

    /// Whom a script aims at is open, as its token is.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn note_answer(&mut self, known_to: Audience) {
        if self.asking.question.kind != QuestionKind::Entity {
            self.ledger.note_value(known_to);
        }
    }

    /// Whoever was asked to pick among cards, and did have to, has seen those that it picked. In a game with a table,
    /// or for ARRANGE, it keeps them all in sight.
    pub(crate) fn show_picked(&mut self, pack: &Pack) {
        let Asking { question, picks, .. } = &self.asking;
        let is_arranged = question.kind == QuestionKind::Order && picks.len() > 1;
        let was_asked =
            is_arranged || picks.len() < question.candidates.len() || question.picks().start() < question.picks().end();
        for card in picks.iter().filter(|_| was_asked).filter_map(|pick| pick.thing()?.card()) {
            if self.ledger.audience(pack, card) == Audience::Nobody {
                self.ledger.show_in_place(pack, card, Audience::Only(question.asked));
            }
        }
        let keeps_sight = is_arranged || self.ledger.state().table().is_some();
        if was_asked && (keeps_sight || self.ledger.secrets.is_showing) {
            let cards = |all: &[Choice]| all.iter().filter_map(|it| it.thing()?.card()).collect::<Vec<_>>();
            let shown = if keeps_sight { cards(&question.candidates) } else { Vec::new() };
            self.ledger.remember_picks(pack, question.asked, &shown, &cards(picks));
        }
    }

    /// The answer to the latest question.
    #[inline]
    pub(crate) fn picked(&self) -> impl Iterator<Item = Choice> {
        self.asking.picks.iter().copied()
    }

    pub(crate) fn forget_picks(&mut self) {
        self.asking.picks.clear();
    }

    /// Whom SELF has chosen for a chosen selector, asking if it has not. For any other selector, nobody.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn choose(&mut self, content: &Content, run: &Run, selector: &Selector) -> Pausable<Option<EntityId>> {
        let Some((_, key)) = selector.question() else { return Ok(None) };
        for answer in &self.stacks.answers[run.marks.answers as usize..] {
            if answer.key == key && answer.asker == run.scene.me {
                return Ok(answer.pick);
            }
        }
        self.ask_for_entity(content, run, selector, key)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn remember(&mut self, asker: EntityId, key: QuestionKey, pick: Option<EntityId>) {
        self.stacks.answers.push(Answer { key, asker, pick });
    }

    #[inline(never)]
    fn ask_for_entity(
        &mut self,
        content: &Content,
        run: &Run,
        selector: &Selector,
        key: QuestionKey,
    ) -> Pausable<Option<EntityId>> {
        let (cause, asker) = (&run.agent.cause, run.scene.me);
        self.ask(cause, asker, QuestionKind::Entity, |m, offered| {
            m.evaluate(content, cause, |eval| eval.offer(&run.scene, selector, offered)).map(|()| Shape::ONE)
        })?;
        let pick = self.picked().find_map(|pick| pick.thing()?.entity());
        self.remember(asker, key, pick);
        // Each statement of the run looks through these.
        self.work(self.stacks.answers.len()).map(|()| pick)
    }
}

impl Eval<'_> {
    /// The entities among which SELF chooses. For FOE, whoever is no player prefers players.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn offer(&mut self, scene: &Scene, selector: &Selector, offered: &mut Vec<Choice>) {
        let state = self.state();
        self.each_candidate(scene.me, selector, || scene, |candidate| offered.push(Choice::Entity(candidate)));
        let is_player = |choice: &Choice| matches!(*choice, Choice::Entity(entity) if state[entity].is_player());
        let prefers =
            matches!(selector.question(), Some((Team::Foes, _))) && !state[state.keeper(scene.me)].is_player();
        if offered.len() > 1 && prefers && offered.iter().any(is_player) {
            offered.retain(is_player);
        }
    }
}
