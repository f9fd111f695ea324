//! Takes a test's steps on a game.

use std::collections::{BTreeMap, VecDeque};

use super::plan::{Input, Pick, Planned, Who};
use crate::engine::base::EntityKind;
use crate::engine::base::Id;
use crate::engine::base::name::{fold, quoted};
use crate::engine::base::{AbilityId, CardKind, Problem, ZoneId};
use crate::engine::executor::{Choice, Question, Use};
use crate::engine::game::{Action, Context, Edit, EntitySetup, Game, PlayError, Step};
use crate::engine::model::Content;
use crate::engine::state::{Cause, ChangeKind, EntityId, FieldChange, Thing, Turn};
use crate::formats::Span;

const LOG_LINES: usize = 40;

pub(super) type Watcher<'a> = &'a mut dyn FnMut(&Game, Step);

pub(super) struct Trial<'a> {
    pub game: Game,
    watcher: Option<Watcher<'a>>,
    /// Those since the last `ExpectSignals`.
    pub signals: Vec<String>,
    /// What REVEAL has shown, and to whom.
    pub revealed: Vec<(CardKind, Option<EntityId>)>,
    /// How many of those each entity's last `ExpectRevealed` covered.
    pub revealed_seen: BTreeMap<EntityId, usize>,
    /// What each entity entered as, by which its label still finds it after BECOME.
    entered: Vec<EntityKind>,
    log: VecDeque<String>,
    cut: bool,
    cause: Option<Cause>,
}

/// Why a step did not go through.
pub(super) enum Halt {
    /// The game would not have it.
    Refused(String),
    /// The test is at fault.
    Mistake(String),
}

impl From<PlayError> for Halt {
    fn from(error: PlayError) -> Self {
        Self::Refused(error.to_string())
    }
}

impl<'a> Trial<'a> {
    pub fn new(content: &Content, watcher: Option<Watcher<'a>>) -> Self {
        let mut state = Game::empty(content, 0).state().clone();
        state.turn.round = 1;
        let (game, entered) = (Game::from_state(content, state), content.pack.table.into_iter().collect());
        let (signals, revealed, revealed_seen, log) = Default::default();
        Self { game, watcher, signals, revealed, revealed_seen, entered, log, cut: false, cause: None }
    }

    pub fn take(&mut self, step: &Planned<'_>, at: Span) -> Result<(), Problem> {
        let taken = match step {
            Planned::Enter(kind, side) => {
                EntitySetup::new(self.game.content(), *kind).and_then(|it| self.enter(*side, &it)).map_err(Halt::from)
            }
            Planned::Table(table) => self.game.edit(|edit| edit.lay_table(table)).map_err(Halt::from),
            Planned::Seed(_) if self.game.is_busy() => Err(PlayError::Busy.into()),
            Planned::Seed(seed) => {
                self.game.restart_generator(*seed);
                Ok(())
            }
            Planned::Do(input) => self.carry_out(input),
            Planned::Refused(input, words) => self.see_refused(input, *words),
            Planned::Expect(expectation) => return self.expect(expectation, at),
        };
        taken.map_err(|halt| match halt {
            Halt::Refused(why) => Problem::new(at, format!("this was refused: {why}")).maybe_hint(self.open_question()),
            Halt::Mistake(what) => Problem::new(at, what),
        })
    }

    pub fn check_finished(&self, at: Span) -> Result<(), Problem> {
        self.open_question()
            .map_or(Ok(()), |question| Err(Problem::new(at, "the test ends with a question open").hint(question)))
    }

    pub fn open_question(&self) -> Option<String> {
        let (question, narrator) = (self.game.question()?, self.game.narrator());
        if question.candidates().is_empty() {
            return Some(format!("{} is being asked for {}", narrator.entity(question.asked()), question.wanted()));
        }
        let candidates: Vec<_> =
            question.candidates().iter().take(LOG_LINES).map(|&candidate| narrator.choice(candidate)).collect();
        Some(format!("{} is being asked to pick among [{}]", narrator.entity(question.asked()), candidates.join(", ")))
    }

    fn enter(&mut self, side: u32, entity: &EntitySetup) -> Result<(), PlayError> {
        self.game.edit(|edit| {
            let id = edit.add_entity(side, entity)?;
            if edit.state()[id].is_player() && edit.state().turn.entity.is_none() {
                let turn = FieldChange::turn(edit.state(), Turn { entity: Some(id), ..edit.state().turn });
                edit.machine.ledger.set_field(&edit.content.pack, Edit::CAUSE, turn);
            }
            Ok(())
        })?;
        self.entered.push(entity.kind());
        Ok(())
    }

    pub fn entity(&self, Who(kind, number): Who) -> Result<EntityId, Halt> {
        let mut of_kind = self.entered.iter().enumerate().filter(|(_, entered)| **entered == kind);
        let missing =
            || Halt::Mistake(format!("no such {} has been summoned", quoted(self.game.content().about(kind).id())));
        of_kind.nth(number).map(|(index, _)| EntityId::at(index)).ok_or_else(missing)
    }

    fn target(&self, who: Option<Who>) -> Result<Option<EntityId>, Halt> {
        who.map(|who| self.entity(who)).transpose()
    }

    fn carry_out(&mut self, input: &Input) -> Result<(), Halt> {
        match input {
            Input::Start => self.game.begin_unshuffled()?,
            Input::EndTurn => self.game.begin(Action::EndTurn)?,
            Input::Run(who, script, target) => {
                let context = Context::new(self.entity(*who)?).target(self.target(*target)?);
                self.game.begin(script.bind(&self.game, context)?)?;
            }
            Input::Play(kind, target) => {
                self.game.check_idle()?;
                let (state, player) = (self.game.state(), self.game.player().ok_or(PlayError::NoTurn)?);
                let card = state.zone(player, ZoneId::HAND).iter().find(|&&card| state[card].kind() == *kind);
                self.game
                    .begin(Action::Play { card: *card.ok_or(PlayError::NotInHand)?, target: self.target(*target)? })?;
            }
            Input::Activate(who, status, target) => {
                self.game.begin(Action::Activate {
                    holder: self.entity(*who)?,
                    status: *status,
                    target: self.target(*target)?,
                })?;
            }
            Input::Use(ability, holder, target) => {
                self.game.check_idle()?;
                let (uses, target) = (self.game.abilities(), self.target(*target)?);
                let fits = |it: &Use| {
                    self.is_use_of(*it, *ability) && holder.as_ref().is_none_or(|pick| self.picks_use(pick, *it))
                };
                let uses: Vec<_> = uses.into_iter().filter(fits).collect();
                let usable = uses.iter().find(|&&it| self.game.can_use(it).is_ok());
                self.game.begin(Action::Use { what: *usable.or(uses.first()).ok_or(PlayError::NoAbility)?, target })?;
            }
            Input::Answer(picks) => {
                let picks =
                    self.choices(self.game.question().ok_or(PlayError::NoQuestion)?, picks).map_err(Halt::Refused)?;
                self.game.answer(&picks)?;
            }
            Input::Cancel => {
                self.game.cancel()?;
                self.note(Step::Idle);
                return Ok(());
            }
        }
        loop {
            let step = if self.watcher.is_some() { self.game.step() } else { self.game.resolve() };
            self.note(*step.as_ref().unwrap_or(&Step::Idle));
            match step? {
                Step::Asks if self.game.question().is_some_and(Question::is_formality) => self.game.answer(&[])?,
                Step::Asks | Step::Idle => return Ok(()),
                Step::Fired | Step::Changed => {}
            }
        }
    }

    /// Abilities of several definitions may have one id.
    fn is_use_of(&self, what: Use, ability: AbilityId) -> bool {
        let abilities = &self.game.content().pack.abilities;
        abilities[what.ability].key == abilities[ability].key
    }

    fn picks_use(&self, pick: &Pick, what: Use) -> bool {
        [Some(what.holder), what.card.map(Thing::Card)].into_iter().flatten().any(|it| self.picks(pick, it))
    }

    fn picks(&self, pick: &Pick, thing: Thing) -> bool {
        match thing {
            Thing::Card(card) => pick.card == Some(self.game.state()[card].kind()),
            Thing::Entity(entity) => pick.who.is_some_and(|who| self.entity(who).is_ok_and(|it| it == entity)),
        }
    }

    /// A different candidate for each pick.
    pub fn choices(&self, question: &Question, picks: &[Pick]) -> Result<Vec<Choice>, String> {
        let mut left = question.candidates().to_vec();
        let chosen = picks.iter().map(|pick| {
            let entity = pick.who.and_then(|who| self.entity(who).ok());
            let value = question.counter().and_then(|counter| {
                self.game.content().values(counter).iter().zip(1..).find(|(it, _)| Some(**it) == pick.value)
            });
            let plain = question.plain_choice(&pick.word);
            let place = left.iter().position(|candidate| match *candidate {
                Choice::Card(card) => self.picks(pick, card.into()),
                Choice::Entity(candidate) => entity == Some(candidate),
                Choice::Ability(number) => {
                    pick.ability.is_some_and(|it| self.is_use_of(question.abilities()[number as usize - 1], it))
                }
                Choice::Number(number) if let Some((_, named)) = value => named == number,
                Choice::Number(_) | Choice::Option(_) | Choice::Yes | Choice::No => Some(*candidate) == plain,
            });
            // A range of numbers is not listed among the candidates.
            let choice = place.map(|place| left.remove(place)).or(plain.filter(|&it| question.accepts(&[it])));
            choice.ok_or_else(|| format!("{} is not among the candidates", quoted(&pick.word)))
        });
        chosen.collect()
    }

    fn see_refused(&mut self, input: &Input, words: Option<&str>) -> Result<(), Halt> {
        let (before, was_busy) = (self.game.state().clone(), self.game.is_busy());
        let mut at_start = before.clone();
        let known = !was_busy || self.game.action_delta().revert(&mut at_start).is_ok();
        match self.carry_out(input) {
            Ok(()) => Err(Halt::Mistake("this should have been refused, but the game took it".to_owned())),
            Err(Halt::Refused(why)) if let Some(words) = words.filter(|it| !fold(&why).contains(&*fold(it))) => {
                Err(Halt::Mistake(format!("this was refused, but not with {}: {why}", quoted(words))))
            }
            Err(Halt::Refused(_))
                if known && *self.game.state() == if self.game.is_busy() { before } else { at_start } =>
            {
                Ok(())
            }
            Err(Halt::Refused(why)) => Err(Halt::Mistake(format!("this was refused ({why}), but changed the game"))),
            Err(mistake) => Err(mistake),
        }
    }

    fn note(&mut self, step: Step) {
        if let Some(watcher) = &mut self.watcher {
            watcher(&self.game, step);
        }
        let changes = self.game.changes();
        let mut then = self.game.narrator().rewind(changes);
        for change in changes {
            let narrator = then.pass(change);
            match *change.kind() {
                ChangeKind::Revealed { .. } if change.undoes() => drop(self.revealed.pop()),
                ChangeKind::Revealed { card, to } => self.revealed.extend(narrator.card_kind(card).map(|it| (it, to))),
                ChangeKind::Signal(_) if change.undoes() => drop(self.signals.pop()),
                ChangeKind::Signal(ref signal) => self.signals.push(signal.to_string()),
                ChangeKind::Entity { new: Some(arrival), .. } => self.entered.push(arrival.kind),
                ChangeKind::Entity { new: None, .. } => drop(self.entered.pop()),
                _ => {}
            }
        }
        let skipped = changes.len().saturating_sub(2 * LOG_LINES);
        let mut retelling = self.game.narrator().rewind(&changes[skipped..]);
        for change in &changes[skipped..] {
            let narrator = retelling.pass(change);
            let Some(line) = narrator.change(change) else { continue };
            let cause = Cause { statement: 0, ..*change.cause() };
            if self.cause.replace(cause) != Some(cause) {
                self.log.push_back(narrator.cause(&cause));
            }
            self.log.push_back(format!("  {line}"));
        }
        self.cause = None;
        self.cut |= skipped > 0 || self.log.len() > LOG_LINES;
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub fn into_log(self) -> Vec<String> {
        self.cut.then(|| "…".to_owned()).into_iter().chain(self.log).collect()
    }
}
