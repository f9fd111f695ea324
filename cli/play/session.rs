//! The game on the table, with all that led to it.

use cardscript::save::Opened;
use cardscript::text::Language;
use cardscript::{Content, Decision, EntityId, Game, PlayError, Step};

use super::words::Shown;
use crate::story::log::Log;

/// Undo goes back to a clone of the game rather than using its own history, so that it reaches across a reload.
pub(super) struct Session {
    game: Game,
    /// Never empty. Those after `now` can be redone.
    moments: Vec<Moment>,
    now: usize,
    /// Those of the action that is under way.
    decisions: Vec<Decision>,
    log: Log,
    /// Whether the bot began that action.
    by_bot: bool,
    /// Without one, people play every player.
    has_bot: bool,
    /// Whether an action stops after each token.
    pub stepping: bool,
    pub language: Language,
}

/// An idle game, and how it came from the one before.
struct Moment {
    game: Game,
    how: How,
    by_bot: bool,
    log: Log,
}

pub(super) enum How {
    Played(Vec<Decision>),
    Edited,
    /// Begun, loaded or carried over to other content.
    Anew,
}

impl Session {
    pub fn new(game: Game, has_bot: bool, language: Language) -> Self {
        let first = Moment { game: idle(&game), how: How::Anew, by_bot: false, log: Log::default() };
        let (decisions, log) = Default::default();
        Self { game, moments: vec![first], now: 0, decisions, log, by_bot: false, has_bot, stepping: false, language }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn shown(&self) -> Shown<'_> {
        Shown { game: &self.game, language: &self.language, viewer: self.viewer() }
    }

    /// The log of each action, oldest first.
    pub fn logs(&self) -> impl DoubleEndedIterator<Item = &Log> + Clone {
        self.logs_from(0)
    }

    /// The logs of the viewer's latest whole action and of all since, or of the whole game if it has had none.
    pub fn news(&self) -> impl DoubleEndedIterator<Item = &Log> + Clone {
        let viewer = self.viewer();
        self.logs_from((0..=self.now).rfind(|&moment| self.moments[moment].log.actor() == viewer).unwrap_or(0))
    }

    fn logs_from(&self, moment: usize) -> impl DoubleEndedIterator<Item = &Log> + Clone {
        self.moments[moment..=self.now].iter().map(|moment| &moment.log).chain([&self.log])
    }

    /// The games in which the viewer was to act, oldest first, but for those with an earlier pack.
    pub fn own_turns(&self) -> impl DoubleEndedIterator<Item = &Game> {
        let (viewer, games) = (self.viewer(), self.moments[..=self.now].iter().map(|moment| &moment.game));
        games.filter(move |game| game.player() == viewer && game.content() == self.game.content())
    }

    /// Whose cards are on the screen.
    pub fn viewer(&self) -> Option<EntityId> {
        let entities = self.game.state().entities().filter(|(_, it)| !it.is_table());
        let first = entities.clone().find(|(_, it)| it.is_player()).or(entities.clone().next()).map(|(id, _)| id);
        let latest = || self.game.decider().or(self.moments[self.now].game.player());
        if self.has_bot { first } else { latest().or(first) }
    }

    /// Whether an action has stopped between two tokens.
    pub fn is_paused(&self) -> bool {
        self.game.is_busy() && self.game.question().is_none()
    }

    pub fn waits_for_bot(&self) -> bool {
        let goes_on = self.game.question().is_some() || !self.game.is_busy() && self.game.outcome().is_none();
        self.has_bot && goes_on && self.game.decider().is_some_and(|decider| Some(decider) != self.viewer())
    }

    pub fn decide_for_bot(&mut self, decision: Decision, is_cut_short: bool) -> Result<(), PlayError> {
        if let (true, Some(bot)) = (is_cut_short, self.game.decider()) {
            self.log.cut_short(Shown::to_nobody(&self.game, &self.language), bot);
        }
        self.take(decision, true)
    }

    pub fn decide(&mut self, decision: Decision) -> Result<(), PlayError> {
        self.take(decision, false)
    }

    /// Passes while whoever is at the keyboard is asked for a response and has none. Nobody else can tell.
    pub fn pass_formalities(&mut self, seated: Option<EntityId>) -> Result<(), PlayError> {
        while self.game.question().is_some_and(|it| it.is_formality() && Some(it.asked()) == seated) {
            self.decide(Decision::Answer(Vec::new()))?;
        }
        Ok(())
    }

    fn take(&mut self, mut decision: Decision, by_bot: bool) -> Result<(), PlayError> {
        // A card test plays the first of a kind in the hand, and must leave the rest in the same order.
        if let Decision::Act(action) = &mut decision {
            *action = super::menu::as_listed(&self.game, action.clone());
        }
        match &decision {
            Decision::Act(action) => {
                // The game's own refusal may name a hidden card, and a preview's does not.
                self.game.begin(action).map_err(|why| self.game.preview(action).err().unwrap_or(why))?;
                self.by_bot = by_bot;
                self.log.begin(Shown::to_nobody(&self.game, &self.language), action);
            }
            Decision::Answer(picks) => {
                if let Some(question) = self.game.question().filter(|question| question.accepts(picks)) {
                    self.log.answer(Shown::to_nobody(&self.game, &self.language), question, picks);
                }
                self.game.answer(picks)?;
            }
        }
        self.decisions.push(decision);
        self.go_on(self.stepping)
    }

    /// Runs one token, or else as far as a question or the action's end.
    pub fn go_on(&mut self, one_token: bool) -> Result<(), PlayError> {
        loop {
            let step = self.game.step().inspect_err(|_| self.abandon())?;
            let fired = step == Step::Fired;
            self.log.step(Shown::to_nobody(&self.game, &self.language), fired && self.stepping);
            if !self.game.is_busy() {
                let decisions = std::mem::take(&mut self.decisions);
                // A game that was loaded in the middle of an action has not seen it begin.
                let whole = matches!(decisions.first(), Some(Decision::Act(_)));
                self.keep(if whole { How::Played(decisions) } else { How::Anew });
                return Ok(());
            } else if self.game.question().is_some() || fired && one_token {
                return Ok(());
            }
        }
    }

    fn keep(&mut self, how: How) {
        let (log, by_bot) = (std::mem::take(&mut self.log), std::mem::take(&mut self.by_bot));
        self.moments.truncate(self.now + 1);
        self.moments.push(Moment { game: idle(&self.game), how, by_bot, log });
        self.now += 1;
    }

    fn abandon(&mut self) {
        self.game = self.moments[self.now].game.clone();
        (self.decisions, self.log, self.by_bot) = Default::default();
    }

    /// Puts another game on the table, in a way that can be undone.
    pub fn replace(&mut self, game: Game, how: How, headline: &str) {
        self.abandon();
        self.log.headline(headline);
        if matches!(how, How::Edited) {
            self.log.step(Shown::to_nobody(&game, &self.language), false);
        }
        self.game = game;
        self.keep(how);
    }

    /// Takes back the action that is under way, or else a person's latest, with what the bot did since.
    pub fn undo(&mut self) -> Result<(), String> {
        if self.game.is_busy() && !self.by_bot {
            self.abandon();
            return Ok(());
        }
        let latest = (1..=self.now).rfind(|&moment| !self.moments[moment].by_bot);
        self.go_to(latest.ok_or("There is nothing to undo.")? - 1)
    }

    pub fn redo(&mut self) -> Result<(), String> {
        let later = self.moments.get(self.now + 2..).ok_or("There is nothing to redo.")?;
        self.go_to(self.now + 1 + later.iter().take_while(|moment| moment.by_bot).count())
    }

    fn go_to(&mut self, moment: usize) -> Result<(), String> {
        self.carry(moment, &self.game.content().clone())?;
        self.now = moment;
        self.abandon();
        Ok(())
    }

    /// Goes on with other content. An action that is under way is taken back, unless only words have changed.
    pub fn carry_over(&mut self, content: &Content) -> Result<(), String> {
        self.carry(self.now, content)?;
        match Game::load(content, &self.game.save()) {
            // Its decisions so far belong to the earlier content.
            Ok((game, Opened::Exactly)) if game.is_busy() => (self.game, self.decisions) = (game, Vec::new()),
            _ => self.abandon(),
        }
        Ok(())
    }

    fn carry(&mut self, moment: usize, content: &Content) -> Result<(), String> {
        let moment = &mut self.moments[moment];
        if moment.game.content() != content {
            moment.game = Game::load(content, &moment.game.save()).map_err(|error| error.to_string())?.0;
            moment.how = How::Anew;
        }
        Ok(())
    }

    /// The games since the latest load or reload, oldest first, each one action or edit on from the last.
    pub fn unbroken(&self) -> impl Iterator<Item = &Game> {
        let start = (0..=self.now).rfind(|&moment| matches!(self.moments[moment].how, How::Anew)).unwrap_or(0);
        self.moments[start..=self.now].iter().map(|moment| &moment.game)
    }

    /// The decisions up to the end of a person's latest action, as far back as nothing else came between, with the game
    /// that they began in and the one that the last action began in.
    pub fn played(&self) -> Option<(&Game, Vec<Decision>, &Game)> {
        let decisions = |moment: usize| match &self.moments[moment].how {
            How::Played(decisions) => Some(decisions),
            _ => None,
        };
        let start = (0..=self.now).rfind(|&moment| decisions(moment).is_none())?;
        let last = (start + 1..=self.now).rfind(|&moment| !self.moments[moment].by_bot)?;
        let all = (start + 1..=last).filter_map(decisions).flatten().cloned().collect();
        Some((&self.moments[start].game, all, &self.moments[last - 1].game))
    }
}

/// The game as it was before the action that is under way, if any.
fn idle(game: &Game) -> Game {
    let mut game = game.clone();
    let _ = game.cancel();
    game
}
